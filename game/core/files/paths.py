"""The names of files, as a user types them."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from game.core.errors import InputError
from game.core.i18n import _


def expanded(name: str) -> Path:
    """Returns the path, with a leading ~ as the home folder. Windows' shells leave that to us."""
    path = Path(name)
    if not name.startswith("~") or os.path.lexists(path.parts[0]):
        return path
    # On Windows any ~name counts as a user's folder, but it may be a file, such as ~$maze.csv.
    home = Path(os.path.expanduser(path.parts[0]))  # noqa: PTH111 (Path's own can raise)
    return home.joinpath(*path.parts[1:]) if os.path.isdir(home) else path  # noqa: PTH112


def is_one_place(one: Path, other: Path) -> bool:
    """Says whether writing to two paths would write one file, which may not exist yet."""
    places = [os.path.realpath(each) for each in (one, other)]
    if sys.platform in ("win32", "darwin"):
        places = [each.casefold() for each in places]
    return places[0] == places[1]


def names_a_kind(file: Path) -> bool:
    """Says whether a name ends as level.tmx does, and not as maze-1.2 or “week 3. trees” do."""
    ending = file.suffix[1:]
    return ending.isascii() and ending.isalnum() and ending[0].isalpha()


def check_kind(file: Path, suffixes: Sequence[str]) -> None:
    if file.suffix.lower() in suffixes:
        return
    if names_a_kind(file):
        text = _("Stepwell can’t write this as a {kind} file. Give a name that ends in {endings}.")
    else:
        text = _("Can’t save as {file}. Give a name that ends in {endings}.")
    raise InputError(text.format(file=file, kind=file.suffix, endings=" / ".join(suffixes)))
