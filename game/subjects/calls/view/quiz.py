"""What Predict asks in a call tree: which call comes next, or what is returned."""

from functools import lru_cache
from random import Random

from game.core.i18n import _, grouped
from game.recursion.recorded_tree import RecordedCall, RecordedTree, shortened
from game.subjects.calls.model.fibonacci import Sum
from game.subjects.calls.model.fibonacci_steps import Action, FibonacciTimeline, Step
from game.workbench.predict import MOST_CHOICES, Marking, Question
from game.workbench.sentence import quoted

CARDS_WITH_ANSWER = ("stack", "cache")
_NEARBY = 12  # steps on each side, whose calls give the wrong choices
_LONGEST_CHOICE = 30


def question_with_choices(
    text: str, choices: list[str], answer: str, truth: str, **names: object
) -> Question:
    """The `truth` is told after any choice. Both it and the text are filled in with `names`."""

    def judge(index: int) -> Marking:
        start = _("**Right!**") if choices[index] == answer else _("**No.**")
        return Marking(choices[index] == answer, f"{start} {truth.format(**names)}")

    return Question(text.format(**names), choices, judge)


def has_fibonacci_question(timeline: FibonacciTimeline, position: int) -> bool:
    """Says whether a step adds: it returns from a call that made calls, or turns the loop.

    It also asks for the second call of a pair, if the first had calls of its own.
    """
    step = timeline.step(position)[0]
    if step and is_about_call(timeline, position):
        return step.stack[-2].a is not None and not timeline.trees[0].is_leaf(step.n + 1)
    if step is None or step.hit:
        return False
    return step.act is Action.TURN or (
        step.act is Action.RETURN and not timeline.is_loop and not timeline.trees[0].is_leaf(step.n)
    )


def is_about_call(timeline: FibonacciTimeline, position: int) -> bool:
    return position > 0 and _step(timeline, position).act is Action.CALL


def argument(timeline: FibonacciTimeline, position: int) -> int:
    """Returns the n of the Fibonacci number that is asked for."""
    return timeline.setup.base + position + 1 if timeline.is_loop else _step(timeline, position).n


def fibonacci_question(timeline: FibonacciTimeline, position: int) -> Question:
    n = argument(timeline, position)
    if is_about_call(timeline, position):
        return _which_call(n)
    text = _("**fib({n})** is about to return. **What is its value?**").format(n=n)
    if timeline.is_loop:
        text = _("The loop is about to repeat. **What will b become?**")
    values = _likely_sums(asked := timeline.trees[0].sum(n))
    return Question(
        text, [grouped(each) for each in values], lambda at: _judge_sum(asked, values[at])
    )


def _which_call(n: int) -> Question:
    first = n - Random(n).randrange(min(n, 2) + 1)
    calls = [f"fib({each})" for each in range(first, first + MOST_CHOICES)]
    text = _("**fib({first})** has returned to fib({caller}). **Which call comes next?**")
    truth = _("fib({caller}) has fib({first}), and still needs **fib({n})**.")
    return question_with_choices(text, calls, f"fib({n})", truth, caller=n + 2, first=n + 1, n=n)


def _likely_sums(asked: Sum) -> list[int]:
    """Returns the answer among likely mistakes, in rising order."""
    n, a, b, answer = asked
    mistakes = sorted(
        {a, b, 2 * a, answer + 1, answer + 2, answer + a, max(0, answer - 1)} - {answer}
    )
    return sorted([answer, *Random(n).sample(mistakes, MOST_CHOICES - 1)])


def _judge_sum(asked: Sum, guess: int) -> Marking:
    n, a, b, value = asked
    right = guess == value
    if right:
        text = _("**Right!** fib({n}) = {a:,} + {b:,} = **{value:,}**.")
    else:
        text = _(
            "**No:** fib({n}) is fib({first}) + fib({second}), which is {a:,} + {b:,}"
            " = **{value:,}**."
        )
    return Marking(right, text.format(n=n, first=n - 1, second=n - 2, a=a, b=b, value=value))


def _step(timeline: FibonacciTimeline, position: int) -> Step:
    step = timeline.step(position)[0]
    assert step
    return step


def has_function_question(tree: RecordedTree, position: int) -> bool:
    """It asks at every third step, so that there is time to see each answer."""
    return 0 < position < tree.steps and position % 3 == 1 and len(_choices(tree, position)) > 1


def function_question(tree: RecordedTree, position: int) -> Question:
    call, choices = tree.step_call(position + 1), _choices(tree, position)
    is_call, caller = call.called_at == position + 1, tree.caller(call)
    names = {
        "call": quoted(tree.short_label(call)),
        "caller": quoted(tree.short_label(caller)) if caller else "",
        "value": quoted(tree.value(call)),
        "line": tree.stop(position).line or "?",
    }
    if is_call:
        text = _("**{caller}** is at line {line}. **Which call comes next?**")
        truth = _("Line {line} of {caller} calls **{call}**.")
    else:
        text = _("**{call}** is about to return. **What is its value?**")
        truth = _("{call} returns **{value}**.")
    return question_with_choices(text, choices, _written(tree, call, is_call), truth, **names)


@lru_cache(maxsize=16)
def _choices(tree: RecordedTree, position: int) -> list[str]:
    """Returns the answer among what nearby calls are or return, in a fixed order."""
    call = tree.step_call(position + 1)
    is_call = call.called_at == position + 1
    if not is_call and (tree.result(call) is None or tree.has_raised(call)):
        return []
    steps = range(max(1, position - _NEARBY), min(tree.steps, position + _NEARBY) + 1)
    nearby = map(tree.step_call, sorted(steps, key=lambda step: abs(step - position)))
    usable = (
        each for each in nearby if is_call or not (tree.has_raised(each) or not tree.result(each))
    )
    texts = dict.fromkeys(_written(tree, each, is_call) for each in (call, *usable))
    choices = [*texts][:MOST_CHOICES]
    Random(position).shuffle(choices)
    return choices


def _written(tree: RecordedTree, call: RecordedCall, is_call: bool) -> str:
    return shortened(tree.short_label(call) if is_call else tree.value(call), _LONGEST_CHOICE)
