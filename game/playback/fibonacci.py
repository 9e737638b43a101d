"""A Fibonacci run as a timeline of calls and returns."""

from collections import Counter
from functools import partial
from typing import NamedTuple

from game.algorithms.fibonacci.recursion import Stack, Step, recurse
from game.algorithms.fibonacci.setup import FibonacciSetup
from game.playback.timeline import Cursor, Timeline


class Progress(NamedTuple):
    stack: Stack
    calls: Counter[int]  # so far, by argument

    @property
    def repeated(self) -> int:
        return self.calls.total() - len(self.calls)


class FibonacciTimeline(Timeline[Progress, Step]):
    def __init__(self, setup: FibonacciSetup) -> None:
        self.setup = setup
        self._steps = Cursor(partial(recurse, setup))

    @property
    def length(self) -> int:
        return self.setup.steps(self.setup.n)

    def step(self, position: int) -> Step:
        return self._steps[position]

    def state(self, position: int) -> Progress:
        """Every call so far is on the stack, or lies under one whose value the stack holds."""
        stack = self.step(position - 1).stack if position else ()
        finished = [self.setup.n] if position == self.length else []
        finished += [frame.n - 1 for frame in stack if frame.a is not None]
        finished += [frame.n - 2 for frame in stack if frame.b is not None]
        calls = Counter(frame.n for frame in stack)
        for n in finished:
            for argument in range(self.setup.base, n + 1):
                calls[argument] += self.setup.calls_to(argument, within=n)
        return Progress(stack, +calls)
