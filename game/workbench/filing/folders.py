"""What the file chooser lists."""

import os
import stat
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from game.core.files.paths import expanded
from game.core.i18n import N_
from game.core.platform import platform

_STANDARD = {
    "desktop": (N_("Desktop"), "monitor"),
    "documents": (N_("Documents"), "folder"),
    "downloads": (N_("Downloads"), "download"),
}


class FolderItem(NamedTuple):
    path: Path
    is_folder: bool


class Place(NamedTuple):
    label: str  # marked with N_
    icon: str
    folder: Path


def working_folder() -> Path:
    try:
        return Path.cwd()
    except OSError:  # it has been deleted
        return expanded("~")


def places() -> list[Place]:
    """Returns the standard folders that exist, each once, and then any drives."""
    known = platform().places()
    candidates = [
        Place(N_("Home folder"), "house", expanded("~")),
        *(Place(*words, known.pop(name)) for name, words in _STANDARD.items() if name in known),
        Place(N_("Working folder"), "folder-open", working_folder()),
    ]
    unique = {place.folder: place for place in reversed(candidates) if is_folder(place.folder)}
    return [*reversed(unique.values())] + [Place("", "hard-drive", each) for each in known.values()]


def is_folder(path: Path) -> bool:
    with suppress(OSError, ValueError):
        return path.is_dir()
    return False


def exists(path: Path) -> bool:
    with suppress(OSError, ValueError):
        return path.exists()
    return False


def listing(folder: Path, suffixes: Collection[str]) -> list[FolderItem]:
    """Returns a folder's items that are not hidden, with folders first.

    With no suffixes, it lists files of every kind. It may raise OSError.
    """
    with os.scandir(folder) as found:
        paths = [Path(each) for each in found if not _is_hidden(each)]
    entries = [FolderItem(path, is_folder(path)) for path in paths]
    wanted = (
        entry
        for entry in entries
        if entry.is_folder or not suffixes or entry.path.suffix.lower() in suffixes
    )
    return sorted(wanted, key=lambda entry: (not entry.is_folder, entry.path.name.casefold()))


def _is_hidden(entry: os.DirEntry[str]) -> bool:
    """Says whether a file is hidden, by its name or by the mark that Windows or macOS gives it."""
    if entry.name.startswith("."):
        return True
    with suppress(OSError):
        status = entry.stat(follow_symlinks=False)
        on_windows = getattr(status, "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN
        return bool(on_windows or getattr(status, "st_flags", 0) & stat.UF_HIDDEN)
    return False
