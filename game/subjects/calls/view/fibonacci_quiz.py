"""What Predict asks in Fibonacci: the call or the value that is about to come."""

from random import Random

from game.core.i18n import _, grouped
from game.subjects.calls.model.fibonacci import Sum
from game.subjects.calls.model.fibonacci_steps import Action, FibonacciTimeline, Step
from game.workbench.predict import Marking, Question

CARDS_WITH_ANSWER = ("stack", "cache")
_CHOICES = 4


def should_ask(timeline: FibonacciTimeline, position: int) -> bool:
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


def question(timeline: FibonacciTimeline, position: int) -> Question:
    n = argument(timeline, position)
    if is_about_call(timeline, position):
        return _which_call(n)
    text = _("**fib({n})** is about to return. **What is its value?**").format(n=n)
    if timeline.is_loop:
        text = _("The loop is about to repeat. **What will b become?**")
    values = choices(asked := timeline.trees[0].sum(n))
    return Question(text, [grouped(each) for each in values], lambda at: judge(asked, values[at]))


def _which_call(n: int) -> Question:
    def judge_call(index: int) -> Marking:
        start = _("**Right!**") if arguments[index] == n else _("**No.**")
        text = _("fib({caller}) has fib({first}), and still needs **fib({n})**.")
        return Marking(arguments[index] == n, f"{start} {text.format(**names)}")

    first = n - Random(n).randrange(min(n, 2) + 1)
    arguments, names = range(first, first + _CHOICES), {"caller": n + 2, "first": n + 1, "n": n}
    text = _("**fib({first})** has returned to fib({caller}). **Which call comes next?**")
    return Question(text.format(**names), [f"fib({each})" for each in arguments], judge_call)


def choices(asked: Sum) -> list[int]:
    """Returns the answer among likely mistakes, in rising order."""
    n, a, b, answer = asked
    mistakes = sorted(
        {a, b, 2 * a, answer + 1, answer + 2, answer + a, max(0, answer - 1)} - {answer}
    )
    return sorted([answer, *Random(n).sample(mistakes, _CHOICES - 1)])


def judge(asked: Sum, guess: int) -> Marking:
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
