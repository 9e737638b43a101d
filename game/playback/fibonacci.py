"""A Fibonacci run, or two side by side, as a timeline."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.algorithms.fibonacci.methods import Action, Stack, Step, steps
from game.algorithms.fibonacci.setup import FibonacciSetup, Method
from game.algorithms.fibonacci.tree import FibonacciTree
from game.playback.timeline import StepReader, Timeline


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
        return (
            1
            + (tree.method is Method.MEMOIZED and not step.hit)
            + (not (tree.is_leaf(step.n) or step.hit))
        )


def _reader(tree: FibonacciTree) -> Callable[[int], Step]:
    """Only plain recursion is too long to keep whole."""
    if tree.method is Method.RECURSIVE:
        return StepReader(partial(steps, tree)).__getitem__
    return list(steps(tree)).__getitem__
