"""Waits for a file that another program has open.

On Windows, a virus scanner, a search index or a cloud folder locks a new file for a moment.
"""

import errno
import sys
import time
from collections.abc import Callable, Generator
from typing import TypeVar

_Result = TypeVar("_Result")

PATIENCE = 3.0  # seconds
_PAUSE = 0.005  # short enough to be part of a frame
_LOCKS_FILES = sys.platform == "win32"


def may_be_locked(error: BaseException | None) -> bool:
    """Says whether an error may come from a lock. Windows reports one as a lack of permission."""
    codes = (errno.EBUSY, errno.EACCES) if _LOCKS_FILES else (errno.EBUSY,)
    return isinstance(error, OSError) and error.errno in codes


def attempts(action: Callable[[], _Result]) -> Generator[None, None, _Result]:
    """Repeats an action while its file is locked, and yields between one attempt and the next."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            return action()
        except OSError as error:
            if not may_be_locked(error) or time.monotonic() > deadline:
                raise
        time.sleep(_PAUSE)
        yield


def when_unlocked(action: Callable[[], _Result]) -> _Result:
    """Does an action once its file is free. This can take seconds: never call it in a frame."""
    steps = attempts(action)
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: _Result = end.value
        return result
