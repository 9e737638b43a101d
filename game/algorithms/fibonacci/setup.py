"""Which Fibonacci number is being worked out, and the size of its call tree."""

from dataclasses import dataclass
from functools import cache

from game.errors import InputError
from game.i18n import _

BASES = (0, 1)
LARGEST_N = 12


@cache
def fibonacci(n: int) -> int:
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


@dataclass(frozen=True)
class FibonacciSetup:
    n: int = 7
    base: int = 1  # the leaves are fib(base) and fib(base + 1)

    def __post_init__(self) -> None:
        if self.base not in BASES:
            raise InputError(_("The sequence starts at fib(0) or fib(1). Choose base 0 or 1."))
        if self.n not in self.arguments:
            raise InputError(
                _("n can’t be {n}. Choose from {least} to {most}.").format(
                    n=self.n, least=self.base, most=LARGEST_N
                )
            )

    @property
    def arguments(self) -> range:
        return range(self.base, LARGEST_N + 1)

    @property
    def depth(self) -> int:
        """The most calls that are ever open at once."""
        return max(1, self.n - self.base)

    def is_leaf(self, n: int) -> bool:
        return n <= self.base + 1

    def leaves(self, n: int) -> int:
        return fibonacci(n + 1 - self.base)

    def calls(self, n: int) -> int:
        """The calls that fib(n) makes, itself included."""
        return 2 * self.leaves(n) - 1

    def steps(self, n: int) -> int:
        """Each call and each return is a step."""
        return 2 * self.calls(n)

    def calls_to(self, argument: int, within: int) -> int:
        """How many times fib(argument) is called in the course of fib(within)."""
        if argument >= within:
            return int(argument == within)
        # The other leaf makes no calls, so this one is reached from two above it only.
        return fibonacci(within - argument + (-1 if argument == self.base else 1))
