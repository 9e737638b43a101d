"""Runs the code that the inspector shows for each method, and compares it with the real run."""

import sys

import pytest

from game.subjects.calls.model.fibonacci import BASES, FibonacciSetup, Method
from game.subjects.calls.model.fibonacci_steps import FibonacciTimeline
from game.subjects.calls.view.fibonacci_cards import code_card


def run_listing(source, n):
    """Returns each step: its act, its n, the value returned, and the line that runs next."""
    names, steps = {"cache": {}}, []
    exec(source, names)
    lines = source.splitlines()

    def note(frame, event, value):
        if frame.f_code is not names["fib"].__code__:
            return None
        line, variables = frame.f_lineno - 1, frame.f_locals
        if event == "call":
            steps.append(["CALL", variables["n"], None, None])
        elif event == "return":
            steps[-1][3] = line
            steps.append(["RETURN", variables["n"], value, None])
        elif "= fib(" in lines[line]:
            steps[-1][3] = line
        elif "a, b = b" in lines[line]:
            steps[-1][3] = line
            steps.append(["TURN", variables["n"], None, None])
        return note

    tracer = sys.gettrace()
    sys.settrace(note)
    try:
        names["fib"](n)
    finally:
        sys.settrace(tracer)
    return steps, names["cache"]


@pytest.mark.parametrize("base", BASES)
@pytest.mark.parametrize("method", Method)
def test_the_code_shown_makes_the_same_steps_and_lights_the_line_that_runs_next(method, base):
    for n in range(base, 10):
        timeline = FibonacciTimeline(FibonacciSetup(n, base, method))
        states = [timeline.state(made)[0] for made in range(1, timeline.length + 1)]
        cards = [code_card(state, None).body for state in states]
        shown = [
            [
                state.latest.act.name,
                state.latest.n,
                state.latest.value,
                card.live_line and card.live_line - 1,
            ]
            for state, card in zip(states, cards, strict=True)
        ]
        assert run_listing(cards[0].source, n) == (shown, dict(states[-1].latest.cache))
