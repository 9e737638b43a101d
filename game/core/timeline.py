"""The timeline interface, which lets one player work with every scene."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import Generic, NamedTuple, TypeVar

State = TypeVar("State")
Step = TypeVar("Step")

# Past the end of every timeline, however long it turns out to be.
END = 1 << 256

HasTime = Callable[[], bool]

_ENDED = object()


class Moment(NamedTuple):
    """A point in a run: `position` whole steps, and `phase` of the next, from 0 up to 1."""

    position: int
    phase: float = 0.0

    @property
    def begun(self) -> int:
        """Returns the number of steps made, including one that is in progress."""
        return self.position + (self.phase > 0)

    def shifted(self, steps: float) -> "Moment":
        # The position stays an int: a float would lose precision long before 2⁶⁴.
        whole, phase = divmod(self.phase + steps, 1)
        if phase == 1:  # divmod rounds a tiny negative remainder up to this
            whole, phase = whole + 1, 0.0
        return Moment(self.position + int(whole), phase)

    def steps_to(self, other: "Moment") -> float:
        return (other.position - self.position) + (other.phase - self.phase)


class Timeline(ABC, Generic[State, Step]):
    """A run that can be read at any step, in any order, always with the same answer."""

    complete = True  # whether `length` is final

    @property
    @abstractmethod
    def length(self) -> int:
        """Returns the number of steps known so far."""

    @abstractmethod
    def state(self, position: int) -> State:
        """Returns the state after `position` steps, from 0 to `length`."""

    @abstractmethod
    def step(self, position: int) -> Step:
        """Returns the step that starts at this position."""

    def lines(self, position: int) -> int:
        """Returns how many lines of code a step runs. Each has an equal share of its phase."""
        return 1

    def compute(self, has_time: HasTime = lambda: True) -> None:
        """Computes more steps until the timeline is complete or `has_time` returns False."""

    @property
    def failure(self) -> str | None:
        """Returns why the run stopped before its end, if it did. Its steps can still be read."""
        return None

    def close(self) -> None:
        """Frees what the run holds. The player calls this when it takes another timeline."""


class StepReader(Generic[Step]):
    """Reads steps by index from a generator that can start at any step.

    It continues the generator for the next step, and restarts it for any other.
    """

    def __init__(self, start_at: Callable[[int], Iterator[Step]]) -> None:
        self._start_at = start_at
        self._steps = start_at(0)
        self._next = 0
        # A frame reads a few neighbouring steps again and again, and not in order.
        self._recent = lru_cache(maxsize=64)(self._read)

    def __getitem__(self, position: int) -> Step:
        return self._recent(position)

    def _read(self, position: int) -> Step:
        if position != self._next:
            self._steps = self._start_at(position)
        self._next = position + 1
        return next(self._steps)


def advance(steps: Iterator[object], has_time: HasTime, batch: int = 64) -> bool:
    """Runs a generator while there is time, and says whether it has ended.

    It runs at least one batch. A generator yields None to end a batch early, after work that took
    longer than a usual step.
    """
    steps = chain(steps, [_ENDED])
    while True:
        for step in islice(steps, batch):
            if step is _ENDED:
                return True
            if step is None:
                break
        if not has_time():
            return False
