"""Which Fibonacci number is being worked out, and how."""

from dataclasses import dataclass
from enum import StrEnum

from game.errors import InputError
from game.i18n import _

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
