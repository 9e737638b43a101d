"""The command line, which opens a window, prints JSON or saves a picture."""

import sys

# pygame works without this module, which takes a fifth of the launch time and prints a warning.
sys.modules.setdefault("pkg_resources", None)  # type: ignore[arg-type]
