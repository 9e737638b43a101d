"""The three ways to a Fibonacci number, as generators of their steps."""

from collections.abc import Generator, Iterator
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from game.algorithms.fibonacci.numbers import fibonacci
from game.algorithms.fibonacci.setup import Method
from game.algorithms.fibonacci.tree import FibonacciTree


class Locals(NamedTuple):
    """The local variables of an open call."""

    n: int
    a: int | None = None
    b: int | None = None


Stack = tuple[Locals, ...]


class Action(Enum):
    CALL = auto()
    TURN = auto()  # of the loop
    RETURN = auto()


class Step(NamedTuple):
    act: Action
    n: int
    stack: Stack  # after the step, outermost first
    value: int | None = None  # that is returned
    hit: bool = False  # the cache has the answer to this call
    cache: tuple[tuple[int, int], ...] = ()  # after the step, oldest first


Steps = Generator[Step, None, int]


def steps(tree: FibonacciTree, skip: int = 0) -> Iterator[Step]:
    """Yields a run's steps, except the first `skip`."""
    if tree.method is Method.RECURSIVE:
        return _recursive(tree, skip)
    # These have a few hundred steps at most, so they just run from the start.
    return islice((_memoized if tree.method is Method.MEMOIZED else _loop)(tree), skip, None)


def _recursive(tree: FibonacciTree, skip: int) -> Steps:
    """A call that ends before the first step wanted is never entered."""

    def fib(n: int, callers: Stack, skip: int) -> Steps:
        if skip >= 2 * tree.plain_calls(n):
            return fibonacci(n)
        if skip <= 0:
            yield Step(Action.CALL, n, (*callers, Locals(n)))
        if tree.is_leaf(n):
            value = min(n, 1)
        else:
            a = yield from fib(n - 1, (*callers, Locals(n)), skip - 1)
            b = yield from fib(
                n - 2, (*callers, Locals(n, a)), skip - 1 - 2 * tree.plain_calls(n - 1)
            )
            value = a + b
        yield Step(Action.RETURN, n, _stored(callers, value), value)
        return value

    return fib(tree.n, (), skip)


def _memoized(tree: FibonacciTree) -> Steps:
    cache: dict[int, int] = {}

    def fib(n: int, callers: Stack) -> Steps:
        hit = n in cache
        yield Step(Action.CALL, n, (*callers, Locals(n)), None, hit, tuple(cache.items()))
        if not hit and tree.is_leaf(n):
            cache[n] = min(n, 1)
        elif not hit:
            a = yield from fib(n - 1, (*callers, Locals(n)))
            b = yield from fib(n - 2, (*callers, Locals(n, a)))
            cache[n] = a + b
        yield Step(
            Action.RETURN, n, _stored(callers, cache[n]), cache[n], hit, tuple(cache.items())
        )
        return cache[n]

    return fib(tree.n, ())


def _loop(tree: FibonacciTree) -> Steps:
    n, a, b = tree.n, tree.base, 1
    yield Step(Action.CALL, n, (Locals(n, a, b),))
    for _turn in range(n - tree.base):
        a, b = b, a + b
        yield Step(Action.TURN, n, (Locals(n, a, b),))
    yield Step(Action.RETURN, n, (), a)
    return a


def _stored(callers: Stack, value: int) -> Stack:
    if not callers:
        return ()
    n, a, _b = callers[-1]
    return (*callers[:-1], Locals(n, value) if a is None else Locals(n, a, value))
