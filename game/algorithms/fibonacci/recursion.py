"""Plain recursive Fibonacci, as a generator of its calls and returns."""

from collections.abc import Generator
from typing import NamedTuple

from game.algorithms.fibonacci.setup import FibonacciSetup, fibonacci


class Frame(NamedTuple):
    """An open call and its locals."""

    n: int
    a: int | None = None
    b: int | None = None


Stack = tuple[Frame, ...]


class Call(NamedTuple):
    n: int
    stack: Stack  # after the call, outermost first


class Return(NamedTuple):
    n: int
    value: int
    stack: Stack  # after the caller has stored the value


Step = Call | Return


def recurse(setup: FibonacciSetup, skip: int = 0) -> Generator[Step, None, int]:
    """The run's steps, less the first `skip`. A call that ends before them is never entered."""

    def fib(n: int, callers: Stack, skip: int) -> Generator[Step, None, int]:
        if skip >= setup.steps(n):
            return fibonacci(n)
        if skip <= 0:
            yield Call(n, (*callers, Frame(n)))
        if setup.is_leaf(n):
            value = min(n, 1)
        else:
            a = yield from fib(n - 1, (*callers, Frame(n)), skip - 1)
            b = yield from fib(n - 2, (*callers, Frame(n, a)), skip - 1 - setup.steps(n - 1))
            value = a + b
        yield Return(n, value, _stored(callers, value))
        return value

    return fib(setup.n, (), skip)


def _stored(callers: Stack, value: int) -> Stack:
    if not callers:
        return ()
    n, a, _b = callers[-1]
    return (*callers[:-1], Frame(n, value) if a is None else Frame(n, a, value))
