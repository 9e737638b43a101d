from collections import Counter

import pytest

from game.algorithms.fibonacci.recursion import Call, Frame, recurse
from game.algorithms.fibonacci.setup import FibonacciSetup
from game.playback.fibonacci import FibonacciTimeline
from tests.oracles import traced_fibonacci

SETUPS = [FibonacciSetup(n, base) for base in (0, 1) for n in range(base, 13)]


@pytest.mark.parametrize(("base", "calls"), [(1, 109), (0, 177)])
def test_fib_10_takes_the_published_number_of_calls(base, calls):
    steps = list(recurse(FibonacciSetup(10, base)))
    assert steps[-1].value == 55
    assert sum(isinstance(step, Call) for step in steps) == calls


@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_every_step_agrees_with_an_instrumented_function(setup):
    value, trace = traced_fibonacci(setup.n, setup.base)
    timeline = FibonacciTimeline(setup)
    assert timeline.length == len(trace)
    assert timeline.step(len(trace) - 1).value == value
    assert setup.depth == max(map(len, trace))
    calls, depth = Counter(), 0
    for position, stack in enumerate(trace, 1):
        if len(stack) > depth:
            calls[stack[-1]] += 1
        depth, state = len(stack), timeline.state(position)
        assert [frame.n for frame in state.stack] == stack
        assert state.calls == calls
        assert state.repeated == sum(count - 1 for count in calls.values())


def test_a_frame_holds_the_values_that_have_come_back():
    stacks = [step.stack for step in recurse(FibonacciSetup(4))]
    assert stacks[5] == (Frame(4), Frame(3, a=1, b=1))
    assert stacks[6] == (Frame(4, a=2),)
    assert stacks[8] == (Frame(4, a=2, b=1),)
