"""Does slow work with files on another thread, so that no frame waits for it."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, NamedTuple, TypeVar

from game.core.errors import InputError

_Result = TypeVar("_Result")

_LONGEST_WAIT = 0.001  # seconds


class _Job(NamedTuple):
    future: Future[Any]
    then: Callable[[Any], None]
    refuse: Callable[[str], None]


class Background:
    """Runs jobs one at a time, and hands their results to the window's thread in order."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._jobs: deque[_Job] = deque()

    @property
    def is_busy(self) -> bool:
        return bool(self._jobs)

    def run(
        self,
        job: Callable[[], _Result],
        then: Callable[[_Result], None],
        refuse: Callable[[str], None],
    ) -> None:
        """Starts a job. If it or `then` raises InputError, `refuse` gets the message."""
        self._jobs.append(_Job(self._thread.submit(job), then, refuse))

    def deliver(self, has_time: Callable[[], bool]) -> bool:
        """Passes on the results that arrive while there is time. Returns True if any arrived."""
        delivered = False
        while self._jobs and (self._jobs[0].future.done() or has_time()):
            if wait([self._jobs[0].future], _LONGEST_WAIT).done:
                (future, then, refuse), delivered = self._jobs.popleft(), True
                try:
                    then(future.result())
                except InputError as error:
                    refuse(str(error))
        return delivered
