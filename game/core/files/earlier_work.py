"""Keeps work that was replaced on the stage, as ordinary saved files in the data folder."""

import hashlib
import json
import re
from collections.abc import Hashable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from game.core.files.data_folder import DataFolder

MOST_FILES = 20  # for each scene
MOST_MEGABYTES = 100  # for each scene

# The second folder is a fallback, so that the autosave is never the only copy.
_FOLDERS = ("earlier", "autosave")
_TIME = "%Y%m%d-%H%M%S-%f"
_NAME = re.compile(
    r"\w+-(?P<time>\d{8}-\d{6}-\d{6})-(?P<digest>\w{12})(-(?P<worth>[012])-(?P<core>\w{12}))?\.json"
)
# Two files that differ only in these keys hold the same work.
_NOT_WORK = ("step", "attempt", "watching", "writer", "worth")


class Worth(IntEnum):
    """How much of some work the user made. Work never pushes out work that is worth more."""

    GIVEN = 0  # such as a maze, an example or a file, with at most other options
    SMALL = 1  # such as a moved marker, or a few walls on a lesson's page
    MADE = 2


class EarlierFile(NamedTuple):
    kept_at: datetime
    path: Path
    digest: str
    worth: Worth
    core: str  # a digest of its drawing or its code alone


def earlier_files(folder: DataFolder, scene: str) -> list[EarlierFile]:
    """Returns a scene's files, the latest first."""
    found = []
    for path in _saved_files(folder, scene):
        if name := _NAME.fullmatch(path.name):
            with suppress(ValueError):
                kept_at = datetime.strptime(name["time"], _TIME).replace(tzinfo=UTC)
                worth, digest = Worth(int(name["worth"] or Worth.MADE)), name["digest"]
                found.append(EarlierFile(kept_at, path, digest, worth, name["core"] or digest))
    return sorted(found, reverse=True)


class EarlierWork:
    """Adds to one scene's files. Use it only on the data folder's thread.

    Each file has a name of its own, so two copies of the program need no lock for this.
    """

    def __init__(self, folder: DataFolder, scene: str) -> None:
        self._folder, self._scene = folder, scene
        self._unwritten: dict[EarlierFile, bytes] = {}
        self._latest: dict[Hashable, EarlierFile] = {}

    def keep(self, saved_file: bytes, worth: Worth) -> None:
        """Takes a file, and holds it until `write` succeeds."""
        self._unwritten[self._entry(saved_file, worth)] = saved_file
        for file in _surplus({file: len(data) for file, data in self._unwritten.items()}):
            del self._unwritten[file]

    def write(self) -> bool:
        """Writes the files that `keep` took, and says whether that succeeded."""
        for file, data in list(self._unwritten.items()):
            if not self._add(file, data):
                return False
            del self._unwritten[file]
            self._prune()
        return True

    def keep_latest(self, series: Hashable, saved_file: bytes, worth: Worth) -> bool:
        """Writes work that is still changing, in place of the last file of its series."""
        if not self.write():
            return False
        file, last = self._entry(saved_file, worth), self._latest.get(series)
        files = earlier_files(self._folder, self._scene)
        same = [each for each in files if each.digest == file.digest and each.worth >= worth]
        # A file that was kept for another reason must not join the series, and go with it.
        added = None if same else self._add(file, saved_file)
        if not (same or added):
            return False
        if last not in same:
            self.drop_latest(series)
        if added:
            self._latest[series] = added
            self._prune()
        return True

    def drop_latest(self, series: Hashable) -> None:
        if last := self._latest.pop(series, None):
            with suppress(OSError):
                last.path.unlink()

    def _entry(self, saved_file: bytes, worth: Worth) -> EarlierFile:
        """Work that comes back and is kept again is worth no less than it was."""
        digest, core = _digests(saved_file)
        known = *self._unwritten, *earlier_files(self._folder, self._scene)
        worth = max([worth, *(each.worth for each in known if each.digest == digest)])
        now = datetime.now(UTC)
        name = f"{self._scene}-{now:{_TIME}}-{digest}-{worth:d}-{core}.json"
        return EarlierFile(now, Path(name), digest, worth, core)

    def _add(self, file: EarlierFile, data: bytes) -> EarlierFile | None:
        for place in _FOLDERS:
            if self._folder.path and self._folder.write(f"{place}/{file.path}", data):
                return file._replace(path=self._folder.path / place / file.path)
        return None

    def _prune(self) -> None:
        sizes = {}
        for file in earlier_files(self._folder, self._scene):
            with suppress(OSError):
                sizes[file] = file.path.stat().st_size
        for file in _surplus(sizes):
            with suppress(OSError):
                file.path.unlink()


def _surplus(sizes: dict[EarlierFile, int]) -> Iterator[EarlierFile]:
    """Yields duplicates, and the files over the limits: the least worth, and then the oldest."""
    now, ranks = datetime.now(UTC), dict[EarlierFile, tuple[Worth, Worth]]()
    # A file from the future was kept before the clock was put back.
    recency = {file: (file.kept_at <= now, file.kept_at) for file in sizes}
    for file in sorted(sizes, key=lambda each: (each.worth, recency[each]), reverse=True):
        if any(each.digest == file.digest for each in ranks):
            yield file
        else:  # one drawing that is kept with many options counts in full only once
            is_repeat = any(each.core == file.core for each in ranks)
            ranks[file] = Worth.GIVEN if is_repeat else file.worth, file.worth
    size = 0
    ranked = sorted(ranks, key=lambda each: (ranks[each], recency[each]), reverse=True)
    for count, file in enumerate(ranked):
        size += sizes[file]
        if count >= MOST_FILES or (count and size > MOST_MEGABYTES * 10**6):
            yield file


def _saved_files(folder: DataFolder, scene: str) -> Iterator[Path]:
    for place in _FOLDERS:
        with suppress(OSError):
            yield from (folder.path / place).glob(f"{scene}-*.json") if folder.path else ()


def _digests(saved_file: bytes) -> tuple[str, str]:
    """Returns a digest of the work, and one of only its board and its code, if it has those."""
    work = core = saved_file
    with suppress(ValueError, AttributeError, TypeError, RecursionError):  # it may be damaged
        values = {key: each for key, each in json.loads(saved_file).items() if key not in _NOT_WORK}
        work = core = json.dumps(values).encode()
        searches = [each for each in values.get("algorithms", ()) if isinstance(each, dict)]
        made = [values.get("rows"), *(each.get("source") for each in (values, *searches))]
        core = json.dumps(made).encode() if any(made) else work
    return hashlib.sha256(work).hexdigest()[:12], hashlib.sha256(core).hexdigest()[:12]
