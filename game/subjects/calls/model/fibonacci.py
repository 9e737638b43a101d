"""A Fibonacci run's setup, and its call tree from formulas: any part is known without the rest."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from typing import NamedTuple

from game.core.errors import InputError
from game.core.i18n import _
from game.recursion.call_tree import CallTree

BASES = (0, 1)
LARGEST_N = 90


class Method(StrEnum):
    RECURSIVE = "recursive"
    MEMOIZED = "memoized"
    LOOP = "loop"


@dataclass(frozen=True)
class FibonacciSetup:
    n: int = 7
    base: int = 1  # the leaves are fib(base) and fib(base + 1)
    method: Method = Method.RECURSIVE
    comparing: bool = False  # recursive beside memoized, whatever the method

    def __post_init__(self) -> None:
        if self.base not in BASES:
            raise InputError(_("The sequence starts at fib(0) or fib(1). Choose base 0 or 1."))
        if self.n not in self.arguments:
            text = _("n can’t be {n}. Choose from {least} to {most}.")
            raise InputError(text.format(n=self.n, least=self.base, most=LARGEST_N))

    @property
    def arguments(self) -> range:
        return range(self.base, LARGEST_N + 1)

    @property
    def methods(self) -> tuple[Method, ...]:
        return (Method.RECURSIVE, Method.MEMOIZED) if self.comparing else (self.method,)


@cache
def fibonacci(n: int) -> int:
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


class Sum(NamedTuple):
    """How one Fibonacci number is made: fib(n) = a + b = value."""

    n: int
    a: int
    b: int
    value: int


class FibonacciCall(NamedTuple):
    """A call's place in the tree of plain recursion. Under memoizing, most are never reached."""

    n: int
    depth: int
    leaves_before: int
    called_at: int  # the step that makes the call, or 0 if the cache saves it
    returned_at: int
    first: bool  # no earlier call has this argument

    @property
    def key(self) -> int:
        return self.n

    @property
    def saved(self) -> bool:
        return not self.called_at


@dataclass(frozen=True)
class FibonacciTree(CallTree[FibonacciCall]):
    n: int
    base: int
    method: Method = Method.RECURSIVE

    @property
    def root(self) -> FibonacciCall:
        return self._call(self.n, 0, 0, 1)

    @property
    def depth(self) -> int:
        """Returns the most calls that are ever open at once."""
        return 1 if self.method is Method.LOOP else max(1, self.n - self.base)

    @property
    def calls(self) -> int:
        return 1 if self.method is Method.LOOP else self.steps // 2

    @property
    def steps(self) -> int:
        """Counts the steps: one for each call, each return, and each turn of the loop."""
        return self.n - self.base + 2 if self.method is Method.LOOP else self.root.returned_at

    @property
    def cache_hits(self) -> int:
        return self.calls - self.first_calls(self.steps) if self.method is Method.MEMOIZED else 0

    def innermost(self, step: int) -> FibonacciCall | None:
        if self.method is Method.LOOP:  # its one call lasts for the whole run
            return self.root._replace(returned_at=self.steps) if 0 < step < self.steps else None
        return super().innermost(step)

    def is_leaf(self, n: int) -> bool:
        return n <= self.base + 1

    def sum(self, n: int) -> Sum:
        return Sum(n, fibonacci(n - 1), fibonacci(n - 2), fibonacci(n))

    def labels(self, call: FibonacciCall) -> tuple[str, ...]:
        return f"fib({call.n})", f"f({call.n})", f"f{call.n}"

    def result(self, call: FibonacciCall) -> int:
        return fibonacci(call.n)

    def partial_results(self, call: FibonacciCall, step: int) -> tuple[str, ...]:
        back = [
            self.result(child) for child in self.children(call) if 0 < child.returned_at <= step
        ]
        if not back:
            return ()
        a, b = (*map(str, back), "?")[:2]
        return f"{a}+{b}", "a+b" if len(back) == 2 else "a+?"

    def calls_made(self, call: FibonacciCall) -> int:
        return (call.returned_at - call.called_at + 1) // 2

    def is_repeat(self, call: FibonacciCall) -> bool:
        return not call.first

    def is_hit(self, call: FibonacciCall) -> bool:
        return self.method is Method.MEMOIZED and not (call.first or call.saved)

    def leaves(self, n: int) -> int:
        return fibonacci(n + 1 - self.base)

    def plain_calls(self, n: int) -> int:
        """Counts the calls that fib(n) makes under plain recursion, itself included."""
        return 2 * self.leaves(n) - 1

    def first_calls(self, step: int) -> int:
        """Counts the different arguments that have been met by this step.

        They are those down the left side, and then the second leaf, two steps after the first.
        """
        return min(step, self.depth) + (not self.is_leaf(self.n) and step >= self.depth + 2)

    def calls_to(self, argument: int) -> int:
        """Counts the calls to fib(argument) in the whole run."""
        if argument == self.n:
            return 1
        if self.method is Method.MEMOIZED:
            return 1 + (self.base < argument < self.n - 1)
        # The other leaf makes no calls, so fib(base) is reached only from two above it.
        return fibonacci(self.n - argument + (-1 if argument == self.base else 1))

    @lru_cache(maxsize=2048)  # noqa: B019 (keeping a tree alive costs three values)
    def children(self, call: FibonacciCall) -> tuple[FibonacciCall, ...]:
        if self.is_leaf(call.n):
            return ()
        runs = not (call.saved or self.is_hit(call))
        n, depth, before = call.n, call.depth + 1, call.leaves_before
        left = self._call(n - 1, depth, before, runs * (call.called_at + 1))
        return left, self._call(
            n - 2, depth, before + self.leaves(n - 1), runs * (left.returned_at + 1)
        )

    def _call(self, n: int, depth: int, leaves_before: int, called_at: int) -> FibonacciCall:
        first = leaves_before <= (n == self.base)
        if self.method is Method.MEMOIZED:
            calls = max(1, 2 * (n - self.base) - 1) if first else 1
        else:
            calls = self.plain_calls(n)
        return FibonacciCall(
            n, depth, leaves_before, called_at, called_at and called_at + 2 * calls - 1, first
        )
