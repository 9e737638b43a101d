"""Turns a file name that a user typed into a path."""

import os
from pathlib import Path


def expanded(name: str) -> Path:
    """Returns the path, with a leading ~ as the home folder. Windows' shells leave that to us."""
    path = Path(name)
    if not name.startswith("~") or os.path.lexists(path.parts[0]):
        return path
    # On Windows any ~name counts as a user's folder, but it may be a file, such as ~$maze.csv.
    home = Path(os.path.expanduser(path.parts[0]))  # noqa: PTH111 (Path's own can raise)
    return home.joinpath(*path.parts[1:]) if os.path.isdir(home) else path  # noqa: PTH112
