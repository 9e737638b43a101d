"""The three ways to a Fibonacci number, as generators of their steps and as a timeline."""

from collections.abc import Callable, Generator, Iterator
from enum import Enum, auto
from functools import partial
from itertools import islice
from typing import NamedTuple

from game.core.timeline import StepReader, Timeline
from game.subjects.calls.model.fibonacci import FibonacciSetup, FibonacciTree, Method, fibonacci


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


class RunState(NamedTuple):
    """One run, after some steps."""

    tree: FibonacciTree
    made: int
    latest: Step | None

    @property
    def over(self) -> bool:
        return self.made == self.tree.steps

    @property
    def stack(self) -> Stack:
        return self.latest.stack if self.latest else ()

    @property
    def calls(self) -> int:
        """Every call so far has either returned, which was a second step, or is still open."""
        if self.tree.method is Method.LOOP:
            return min(1, self.made)
        return (self.made + len(self.stack)) // 2

    @property
    def repeats(self) -> int:
        """Counts the calls whose argument had been met before."""
        if self.tree.method is Method.LOOP:
            return 0
        return self.calls - self.tree.first_calls(self.made)


class FibonacciTimeline(Timeline[list[RunState], list[Step | None]]):
    """In a step, each run that is still going makes one."""

    def __init__(self, setup: FibonacciSetup) -> None:
        self.setup = setup
        self.trees = [FibonacciTree(setup.n, setup.base, method) for method in setup.methods]
        self._runs = [(tree, tree.steps, _reader(tree)) for tree in self.trees]
        self._length = max(tree.steps for tree in self.trees)

    @property
    def length(self) -> int:
        return self._length

    @property
    def is_loop(self) -> bool:
        return self.setup.methods == (Method.LOOP,)

    def step(self, position: int) -> list[Step | None]:
        return [read(position) if position < length else None for _tree, length, read in self._runs]

    def state(self, position: int) -> list[RunState]:
        return [
            RunState(tree, made := min(position, length), read(made - 1) if made else None)
            for tree, length, read in self._runs
        ]

    def lines(self, position: int) -> int:
        """A call goes through the tests at the top of the code, as far as one that it passes."""
        tree, step = self.trees[0], self.step(position)[0]
        if self.setup.comparing or step is None or step.act is not Action.CALL:
            return 1
        if tree.method is Method.LOOP:
            return 2
        misses_cache = tree.method is Method.MEMOIZED and not step.hit
        return 1 + misses_cache + (not (tree.is_leaf(step.n) or step.hit))


def _reader(tree: FibonacciTree) -> Callable[[int], Step]:
    """Only plain recursion is too long to keep whole."""
    if tree.method is Method.RECURSIVE:
        return StepReader(partial(steps, tree)).__getitem__
    return list(steps(tree)).__getitem__
