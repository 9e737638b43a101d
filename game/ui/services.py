"""The window's services that scenes use."""

from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from game.core.errors import InputError
from game.core.files.data_folder import DataFolder
from game.core.files.settings import Settings
from game.core.platform import Job, platform
from game.ui.messages import Messages, Tone
from game.ui.motion import Motion
from game.ui.screen import Screen
from game.ui.widgets.widget import Host

_Result = TypeVar("_Result")

_LONGEST_WAIT = 0.001  # seconds


class _Pending(NamedTuple):
    job: Job[Any]
    then: Callable[[Any], None]
    refuse: Callable[[str], None]


class Background:
    """Does slow jobs one at a time, apart from the frames, and hands their results on in order."""

    def __init__(self) -> None:
        self._worker = platform().worker()
        self._jobs: deque[_Pending] = deque()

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
        self._jobs.append(_Pending(self._worker.submit(job), then, refuse))

    def deliver(self, has_time: Callable[[], bool]) -> bool:
        """Passes on the results that arrive while there is time. Returns True if any arrived."""
        delivered = False
        while self._jobs and (self._jobs[0].job.is_done() or has_time()):
            if self._jobs[0].job.is_done(_LONGEST_WAIT):
                (job, then, refuse), delivered = self._jobs.popleft(), True
                try:
                    then(job.result())
                except InputError as error:
                    refuse(str(error))
        return delivered


class Services(NamedTuple):
    motion: Motion
    messages: Messages
    host: Host
    screen: Screen
    settings: Settings
    background: Background

    @property
    def data_folder(self) -> DataFolder:
        return self.settings.folder

    def refuse(self, reason: str) -> None:
        self.messages.show(reason, Tone.REFUSAL)

    def copy(self, write: Callable[[], str], note: str, refusal: str) -> None:
        """Writes text in the background, puts it on the clipboard, and says how that went."""

        def copy(text: str) -> None:
            self.messages.show(note) if self.screen.copy(text) else self.refuse(refusal)

        self.background.run(write, copy, self.refuse)
