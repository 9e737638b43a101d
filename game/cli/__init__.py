"""The command line: arguments in, and a window, JSON or a picture out."""

import sys

# pygame does without this, which takes a fifth of the launch to load and prints a warning.
sys.modules.setdefault("pkg_resources", None)  # type: ignore[arg-type]
