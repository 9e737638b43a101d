from collections import Counter

import pytest

from game.subjects.calls.model.fibonacci import FibonacciSetup, FibonacciTree, Method
from game.subjects.calls.model.fibonacci_steps import Action, FibonacciTimeline, Locals, steps
from tests.oracles import traced_fibonacci

TREES = [
    *(FibonacciTree(n, base) for base in (0, 1) for n in range(base, 12)),
    *(
        FibonacciTree(n, base, Method.MEMOIZED)
        for base in (0, 1)
        for n in (*range(base, 9), 30, 90)
    ),
]


@pytest.mark.parametrize(
    ("base", "method", "calls", "hits"),
    [(1, "recursive", 109, 0), (0, "recursive", 177, 0), (0, "memoized", 19, 8)],
)
def test_fib_10_takes_the_published_number_of_calls(base, method, calls, hits):
    tree = FibonacciTree(10, base, Method(method))
    made = [step for step in steps(tree) if step.act is Action.CALL]
    assert (
        (len(made), sum(step.hit for step in made))
        == (tree.calls, tree.cache_hits)
        == (calls, hits)
    )


@pytest.mark.parametrize("tree", TREES, ids=lambda tree: f"{tree.n}-{tree.base}-{tree.method}")
def test_every_step_agrees_with_an_instrumented_function_and_with_functools_cache(tree):
    value, trace = traced_fibonacci(tree.n, tree.base, tree.method is Method.MEMOIZED)
    timeline = FibonacciTimeline(FibonacciSetup(tree.n, tree.base, tree.method))
    assert (timeline.length, timeline.step(len(trace) - 1)[0].value) == (len(trace), value)
    assert tree.depth == max(len(stack) for stack, _cache in trace)
    calls, depth = Counter(), 0
    for position, (stack, cache) in enumerate(trace, 1):
        (state,), called = timeline.state(position), len(stack) > depth
        calls.update(stack[-1:] * called)
        depth, open_calls = len(stack), tree.open_after(position)
        assert [frame.n for frame in state.stack] == [call.n for call in open_calls] == stack
        assert (state.calls, state.repeats) == (calls.total(), calls.total() - len(calls))
        if called:
            assert (open_calls[-1].called_at, open_calls[-1].first) == (
                position,
                calls[stack[-1]] == 1,
            )
            assert trace[open_calls[-1].returned_at - 1][0] == stack[:-1]
        elif cache:
            assert (state.repeats, len(state.latest.cache)) == cache
    assert {n: tree.calls_to(n) for n in calls} == calls


@pytest.mark.parametrize("base", [0, 1])
def test_the_loop_holds_two_neighbours_and_is_one_call(base):
    sequence = [0, 1]
    while len(sequence) < 92:
        sequence.append(sum(sequence[-2:]))
    for n in base, 2, 10, 90:
        tree = FibonacciTree(n, base, Method.LOOP)
        *turns, last = steps(tree)
        assert [step.stack for step in turns] == [
            (Locals(n, *sequence[i : i + 2]),) for i in range(base, n + 1)
        ]
        assert (last.value, len(turns) + 1, tree.calls) == (sequence[n], tree.steps, 1)


def test_deep_in_fib_90_a_seek_lands_where_stepping_does():
    tree, start = FibonacciTree(90, 0), 10**19
    for position, step in zip(range(start, start + 200), steps(tree, start), strict=False):
        assert next(steps(tree, position)) == step
        assert [frame.n for frame in step.stack] == [
            call.n for call in tree.open_after(position + 1)
        ]


def test_a_frame_holds_the_values_that_have_come_back():
    stacks = [step.stack for step in steps(FibonacciTree(4, 1))]
    assert stacks[5] == (Locals(4), Locals(3, a=1, b=1))
    assert stacks[6] == (Locals(4, a=2),)
    assert stacks[8] == (Locals(4, a=2, b=1),)
