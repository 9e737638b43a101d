"""The user's data folder. The window also works without it."""

import errno
import secrets
import time
from collections.abc import Callable, Hashable
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import Any, TypeVar

from game.core.errors import InputError
from game.core.files import locks
from game.core.files.atomic import discard_old_drafts, replacing
from game.core.files.versioned_json import NewerVersionError
from game.core.i18n import _
from game.core.platform import Job, platform

_Content = TypeVar("_Content")

LOCK = "stepwell.lock"
_PATIENCE_AT_EXIT = 20  # seconds, since nothing can be tried again later


class DataFolder:
    """Reads and writes the folder's files.

    Failures go to `notices`, from any thread, and are not raised.

    A slow disk or a locked file must not hold up a frame, so writing is a job for `persist`.
    """

    def __init__(self, path: Path | None) -> None:
        """With no path, nothing is read or saved."""
        self.path = path
        self.notices: SimpleQueue[str] = SimpleQueue()
        self._skipped_files: set[str] = set()
        self._has_reported_failure = False
        self._stamps: dict[str, object] = {}  # of each file, as it was last read or written
        self._preloaded: dict[str, bytes] = {}
        self._writer = platform().worker()
        self._jobs: list[Job[Any]] = []
        self._failed: dict[Hashable, Callable[[], bool]] = {}
        self._last_chance = 0.0  # the time until which a lock is awaited, as the program ends

    @property
    def is_busy(self) -> bool:
        return not all(job.is_done() for job in self._jobs)

    def submit(self, job: Callable[[], _Content]) -> Job[_Content]:
        """Runs a job on the folder's own thread, after the jobs before it."""
        if not self.is_busy:
            self.wait()  # raises any unexpected error from a finished job
        self._jobs.append(submitted := self._writer.submit(job))
        return submitted

    def persist(self, key: Hashable, job: Callable[[], bool]) -> None:
        """Submits a job that says whether it succeeded.

        `retry` repeats it until it does, or until a later job has the same key.
        """
        if self.path:
            self.submit(partial(self._attempt, key, job))

    def has_failed(self, key: Hashable) -> bool:
        return key in self._failed

    def retry(self) -> None:
        if self._failed or self.is_busy:  # a job that is running may yet fail
            self.submit(self._attempt_again)

    def close(self) -> None:
        """Tries what has failed for the last time, and returns once every job is done."""
        self._last_chance = time.monotonic() + _PATIENCE_AT_EXIT
        self.retry()
        self.wait()

    def wait(self) -> None:
        """Returns once every job is done."""
        jobs, self._jobs = self._jobs, []
        for job in jobs:
            job.result()

    def preload(self, name: str) -> None:
        """Reads a file before the first frame, for `read` to use if it finds the file locked."""
        self.read(name, partial(self._preloaded.__setitem__, name), waits=True)

    def read(
        self, name: str, parse: Callable[[bytes], _Content], waits: bool = False
    ) -> _Content | None:
        """Returns what a file holds. `waits` allows seconds for a lock, so it is not for a frame.

        A file that can't be read is never overwritten: it is set aside, or left as it is.
        """
        if self.path is None or name in self._skipped_files:
            return None
        file = self.path / name
        try:
            read = partial(self._read, name, file)
            data = locks.when_unlocked(read) if waits else self._read_without_waiting(name, file)
            return None if data is None else parse(data)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            self._skipped_files.add(name)
            self._report_failure(error)
        except NewerVersionError as error:
            self._skipped_files.add(name)
            text = _("{file} is not changed, and will not be updated. {reason}")
            self.notices.put(text.format(file=file, reason=error))
        except InputError:
            self.set_aside(name)
        return None

    def write(self, name: str, data: bytes) -> bool:
        """Writes a file, and says whether that succeeded."""
        if self.path is None or name in self._skipped_files:
            return False
        file = self.path / name
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            discard_old_drafts(file.parent)
            with replacing(file) as draft:
                draft.write(data)
        except (OSError, InputError) as error:
            self._report_failure(error.__cause__ if isinstance(error, InputError) else error)
            return False
        self._stamps[name] = _stamp(file)
        return True

    def locked(self, job: Callable[[], bool]) -> bool:
        """Does a job while no other copy of the program can. It may wait for seconds.

        Returns False if the job fails, or is not done because the lock can't be had.
        """
        assert self.path
        patience = max(locks.PATIENCE, self._last_chance - time.monotonic())
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            with platform().lock(self.path / LOCK, patience):
                return job()
        except OSError as error:
            self._report_failure(error)
            return False

    def forget(self, name: str) -> None:
        """Makes a file that has been read count as changed elsewhere again."""
        self._stamps.pop(name, None)

    def changed_elsewhere(self, name: str) -> bool:
        return self.path is not None and _stamp(self.path / name) != self._stamps.get(name)

    def set_aside(self, name: str) -> None:
        assert self.path
        file = self.path / name
        try:
            aside = file.rename(file.with_stem(f"{file.stem}-damaged-{secrets.token_hex(3)}"))
        except OSError as error:
            self._skipped_files.add(name)
            self._report_failure(error)
        else:
            text = _("{name} was damaged. It is renamed to {file}.")
            self.notices.put(text.format(name=file.name, file=aside))

    def _attempt(self, key: Hashable, job: Callable[[], bool]) -> None:
        if job():
            self._failed.pop(key, None)
        else:
            self._failed[key] = job

    def _attempt_again(self) -> None:
        for key, job in list(self._failed.items()):
            self._attempt(key, job)
        if not (self._failed or self._skipped_files):
            self._has_reported_failure = False

    def _read(self, name: str, file: Path) -> bytes:
        stamp, data = _stamp(file), file.read_bytes()
        self._stamps[name] = stamp
        return data

    def _read_without_waiting(self, name: str, file: Path) -> bytes | None:
        preloaded = self._preloaded.pop(name, None)
        try:
            return self._read(name, file)
        except OSError as error:
            if locks.may_be_locked(error):
                return preloaded
            raise

    def _report_failure(self, error: BaseException | None) -> None:
        if not self._has_reported_failure:
            self._has_reported_failure = True
            text = _("Your work and settings can’t be kept in {folder}: {reason}.")
            reason = getattr(error, "strerror", None) or error
            if getattr(error, "errno", None) == errno.EBUSY or isinstance(error, TimeoutError):
                reason = _("another program has a file there open")
            self.notices.put(text.format(folder=self.path, reason=reason))


def _stamp(file: Path) -> object:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size
