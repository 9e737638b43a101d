"""What the file chooser lists."""

import os
import string
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import platformdirs

from game.i18n import N_


class Entry(NamedTuple):
    path: Path
    is_folder: bool


class Place(NamedTuple):
    label: str  # marked with N_
    icon: str
    folder: Path


def expanded(name: str) -> Path:
    """With ~ as a home folder, where there is one."""
    with suppress(RuntimeError):
        return Path(name).expanduser()
    return Path(name)


def working_folder() -> Path:
    try:
        return Path.cwd()
    except OSError:  # it has been deleted
        return expanded("~")


def places() -> list[Place]:
    """Those that exist, each once."""
    drives = [Path(f"{letter}:\\") for letter in string.ascii_uppercase if os.name == "nt"]
    candidates = [
        Place(N_("Home folder"), "house", expanded("~")),
        Place(N_("Desktop"), "monitor", platformdirs.user_desktop_path()),
        Place(N_("Documents"), "folder", platformdirs.user_documents_path()),
        Place(N_("Downloads"), "download", platformdirs.user_downloads_path()),
        Place(N_("Working folder"), "folder-open", working_folder()),
    ]
    unique = {place.folder: place for place in reversed(candidates) if is_folder(place.folder)}
    return [*reversed(unique.values())] + [
        Place("", "hard-drive", drive) for drive in drives if is_folder(drive)
    ]


def is_folder(path: Path) -> bool:
    with suppress(OSError, ValueError):
        return path.is_dir()
    return False


def exists(path: Path) -> bool:
    with suppress(OSError, ValueError):
        return path.exists()
    return False


def listing(folder: Path, suffixes: Collection[str]) -> list[Entry]:
    """Folders first, and nothing hidden. With no suffixes, every file. May raise OSError."""
    entries = [
        Entry(path, is_folder(path)) for path in folder.iterdir() if not path.name.startswith(".")
    ]
    wanted = (
        entry
        for entry in entries
        if entry.is_folder or not suffixes or entry.path.suffix.lower() in suffixes
    )
    return sorted(wanted, key=lambda entry: (not entry.is_folder, entry.path.name.casefold()))
