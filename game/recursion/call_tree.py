"""The call tree: all that a view may know of a recursive run."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property
from typing import Generic, NamedTuple, Protocol, TypeVar


class Call(Protocol):
    """One node of a call tree. It is a small value, and its tree knows the rest."""

    @property
    def key(self) -> Hashable:
        """Returns a value that is equal for calls with the same function and arguments."""

    @property
    def depth(self) -> int:
        """Returns the number of its callers."""

    @property
    def called_at(self) -> int:
        """Returns its first step, counted from 1, or 0 if a cache saves the call."""

    @property
    def returned_at(self) -> int:
        """Returns its last step."""


AnyCall = TypeVar("AnyCall", bound=Call)


class Shape(NamedTuple):
    """The measures of the subtree under a call."""

    size: int  # calls, its own included
    leaves: int
    height: int  # levels below the call
    middle: float  # where the call stands above its leaves, if each leaf is 1 wide


class CallTree(ABC, Generic[AnyCall]):
    """A call may have any number of children. Any part can be read without the rest."""

    corrections: Mapping[AnyCall, str] = {}  # the right answer of each wrong call

    @property
    @abstractmethod
    def root(self) -> AnyCall: ...

    @abstractmethod
    def children(self, call: AnyCall) -> Sequence[AnyCall]:
        """Returns them in the order of the calls. Those that a cache saves are included."""

    @abstractmethod
    def labels(self, call: AnyCall) -> tuple[str, ...]:
        """Returns one or more ways to write the call, the longest first."""

    def result(self, call: AnyCall) -> int | str | None:
        """Returns what the call returns, or None if it returns nothing."""
        return None

    def partial_results(self, call: AnyCall, step: int) -> tuple[str, ...]:
        """Returns ways to write what an open call has got so far, the longest first."""
        return ()

    def is_repeat(self, call: AnyCall) -> bool:
        """Says whether an earlier call had the same key."""
        return False

    def is_hit(self, call: AnyCall) -> bool:
        """Says whether a cache answers the call."""
        return False

    def has_raised(self, call: AnyCall) -> bool:
        """Says whether an exception ends the call."""
        return False

    def calls_made(self, call: AnyCall) -> int:
        """Counts the calls of a subtree that no cache saves."""
        return self.shape(call).size

    def shape(self, call: AnyCall) -> Shape:
        """Measures a subtree. Calls with one key have one shape, so a huge tree takes no longer."""
        if call.key not in self._shapes:
            self._shapes[call.key] = _over([self.shape(child) for child in self.children(call)])
        return self._shapes[call.key]

    def calls_during(self, step: int) -> list[AnyCall]:
        """Returns the calls that a step is part of, outermost first."""
        stack: list[AnyCall] = []
        calls: Sequence[AnyCall] = (self.root,)
        while call := next((c for c in calls if 0 < c.called_at <= step <= c.returned_at), None):
            stack.append(call)
            calls = self.children(call)
        return stack

    def open_after(self, step: int) -> list[AnyCall]:
        """Returns the calls that have begun by a step and have not returned, outermost first."""
        return [call for call in self.calls_during(step) if step < call.returned_at]

    def innermost(self, step: int) -> AnyCall | None:
        """Returns the call that is running after a step."""
        return next(reversed(self.open_after(step)), None)

    @cached_property
    def _shapes(self) -> dict[Hashable, Shape]:
        return {}


def _over(children: list[Shape]) -> Shape:
    """Returns the shape of a call that stands midway between its first and last child."""
    if not children:
        return Shape(1, 1, 0, 0.5)
    sizes, leaves, heights, middles = zip(*children, strict=True)
    middle = (middles[0] + sum(leaves[:-1]) + middles[-1]) / 2
    return Shape(1 + sum(sizes), sum(leaves), 1 + max(heights), middle)
