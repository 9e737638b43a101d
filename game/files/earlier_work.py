"""Keeps work that was replaced on the stage, as ordinary saved files in the data folder."""

import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from game.files.folders import DataFolder

MOST_FILES = 20  # for each scene
MOST_MEGABYTES = 100  # for each scene

# The second folder is a fallback, so that the autosave is never the only copy.
_FOLDERS = ("earlier", "autosave")
_TIME = "%Y%m%d-%H%M%S-%f"
_NAME = re.compile(r"\w+-(?P<time>\d{8}-\d{6}-\d{6})-(?P<digest>\w{12})\.json")
# Two files that differ only in these keys hold the same work.
_NOT_WORK = ("step", "attempt", "watching")


class EarlierFile(NamedTuple):
    kept_at: datetime
    path: Path
    digest: str


def earlier_files(folder: DataFolder, scene: str) -> list[EarlierFile]:
    """Returns a scene's files, the latest first."""
    found = []
    for path in _saved_files(folder, scene):
        if name := _NAME.fullmatch(path.name):
            with suppress(ValueError):
                kept_at = datetime.strptime(name["time"], _TIME).replace(tzinfo=UTC)
                found.append(EarlierFile(kept_at, path, name["digest"]))
    return sorted(found, reverse=True)


def keep(folder: DataFolder, scene: str, saved_file: bytes) -> Path | None:
    """Adds a file, then removes its duplicates and the oldest files over the limits.

    Returns its path, or None if it could not be written.
    """
    others, digest = earlier_files(folder, scene), _digest(saved_file)
    name = f"{scene}-{datetime.now(UTC):{_TIME}}-{digest}.json"
    place = next((each for each in _FOLDERS if folder.write(f"{each}/{name}", saved_file)), None)
    if place is None or folder.path is None:
        return None
    count, size = 1, len(saved_file)
    for other in others:
        with suppress(OSError):
            if other.digest != digest:
                count, size = count + 1, size + other.path.stat().st_size
            should_delete = (
                other.digest == digest or count > MOST_FILES or size > MOST_MEGABYTES * 10**6
            )
            if should_delete and other.path.name != name:
                other.path.unlink()
    return folder.path / place / name


def _saved_files(folder: DataFolder, scene: str) -> Iterator[Path]:
    for place in _FOLDERS:
        with suppress(OSError):
            yield from (folder.path / place).glob(f"{scene}-*.json") if folder.path else ()


def _digest(saved_file: bytes) -> str:
    with suppress(
        ValueError, AttributeError, RecursionError
    ):  # another process may have damaged it
        document = {
            key: value for key, value in json.loads(saved_file).items() if key not in _NOT_WORK
        }
        saved_file = json.dumps(document).encode()
    return hashlib.sha256(saved_file).hexdigest()[:12]
