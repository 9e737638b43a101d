"""The shape of a run's call tree, from formulas: any part of it is known without the rest."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from game.algorithms.fibonacci.setup import Method


@cache
def fibonacci(n: int) -> int:
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


class Site(NamedTuple):
    """A call's place in the tree of plain recursion. Under memoizing, most are never reached."""

    n: int
    depth: int
    leaves_before: int
    called_at: int  # the step that makes the call, or 0 if the cache saves it
    returned_at: int
    first: bool  # no earlier call has this argument

    @property
    def saved(self) -> bool:
        return not self.called_at


@dataclass(frozen=True)
class CallTree:
    n: int
    base: int
    method: Method = Method.RECURSIVE

    @property
    def root(self) -> Site:
        return self._site(self.n, 0, 0, 1)

    @property
    def depth(self) -> int:
        """The most calls that are ever open at once."""
        return 1 if self.method is Method.LOOP else max(1, self.n - self.base)

    @property
    def calls(self) -> int:
        return 1 if self.method is Method.LOOP else self.steps // 2

    @property
    def steps(self) -> int:
        """Each call and each return is one, and so is each turn of the loop."""
        return self.n - self.base + 2 if self.method is Method.LOOP else self.root.returned_at

    @property
    def cache_hits(self) -> int:
        return self.calls - self.first_calls(self.steps) if self.method is Method.MEMOIZED else 0

    def is_leaf(self, n: int) -> bool:
        return n <= self.base + 1

    def is_hit(self, site: Site) -> bool:
        return self.method is Method.MEMOIZED and not (site.first or site.saved)

    def leaves(self, n: int) -> int:
        return fibonacci(n + 1 - self.base)

    def plain_calls(self, n: int) -> int:
        """The calls that fib(n) makes under plain recursion, itself included."""
        return 2 * self.leaves(n) - 1

    def first_calls(self, step: int) -> int:
        """How many different arguments have been met by this step.

        They are those down the left side, and then the second leaf, two steps after the first.
        """
        return min(step, self.depth) + (not self.is_leaf(self.n) and step >= self.depth + 2)

    def calls_to(self, argument: int) -> int:
        """How many times fib(argument) is called in the whole run."""
        if argument == self.n:
            return 1
        if self.method is Method.MEMOIZED:
            return 1 + (self.base < argument < self.n - 1)
        # The other leaf makes no calls, so fib(base) is reached only from two above it.
        return fibonacci(self.n - argument + (-1 if argument == self.base else 1))

    @lru_cache(maxsize=2048)  # noqa: B019 (keeping a tree alive costs three values)
    def children(self, site: Site) -> tuple[Site, ...]:
        if self.is_leaf(site.n):
            return ()
        runs = not (site.saved or self.is_hit(site))
        n, depth, before = site.n, site.depth + 1, site.leaves_before
        left = self._site(n - 1, depth, before, runs * (site.called_at + 1))
        return left, self._site(
            n - 2, depth, before + self.leaves(n - 1), runs * (left.returned_at + 1)
        )

    def open_after(self, step: int) -> list[Site]:
        """The calls on the stack, outermost first."""
        stack: list[Site] = []
        sites: tuple[Site, ...] = (self.root,)
        while site := next(
            (each for each in sites if 0 < each.called_at <= step < each.returned_at), None
        ):
            stack.append(site)
            sites = self.children(site)
        return stack

    def _site(self, n: int, depth: int, leaves_before: int, called_at: int) -> Site:
        first = leaves_before <= (n == self.base)
        if self.method is Method.MEMOIZED:
            calls = max(1, 2 * (n - self.base) - 1) if first else 1
        else:
            calls = self.plain_calls(n)
        return Site(
            n, depth, leaves_before, called_at, called_at and called_at + 2 * calls - 1, first
        )
