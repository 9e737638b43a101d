"""What Predict asks of any function: which call comes next, or what is returned."""

from collections.abc import Iterable
from functools import lru_cache
from random import Random

from game.core.i18n import _
from game.recursion.recorded_tree import RecordedCall, RecordedTree, shortened
from game.workbench.predict import MOST_CHOICES, Marking, Question
from game.workbench.sentence import quoted

_NEARBY = 12  # steps on each side, whose calls give the wrong choices
_LONGEST_CHOICE = 30


def has_question(tree: RecordedTree, position: int) -> bool:
    """It asks at every third step, so that there is time to see each answer."""
    return 0 < position < tree.steps and position % 3 == 1 and len(_choices(tree, position)) > 1


def question(tree: RecordedTree, position: int) -> Question:
    call, choices = tree.step_call(position + 1), _choices(tree, position)
    is_call, caller = call.called_at == position + 1, tree.caller(call)
    names = {
        "call": quoted(tree.label(call)),
        "caller": quoted(tree.label(caller)) if caller else "",
        "value": quoted(tree.value(call)),
        "line": tree.stop(position).line or "?",
    }
    if is_call:
        text = _("**{caller}** is at line {line}. **Which call comes next?**")
        truth = _("Line {line} of {caller} calls **{call}**.")
    else:
        text = _("**{call}** is about to return. **What is its value?**")
        truth = _("{call} returns **{value}**.")

    def judge(index: int) -> Marking:
        is_right = choices[index] == _written(tree, call, is_call)
        start = _("**Right!**") if is_right else _("**No.**")
        return Marking(is_right, f"{start} {truth.format(**names)}")

    return Question(text.format(**names), choices, judge)


@lru_cache(maxsize=16)
def _choices(tree: RecordedTree, position: int) -> list[str]:
    """Returns the answer among what nearby calls are or return, in a fixed order."""
    call = tree.step_call(position + 1)
    is_call = call.called_at == position + 1
    if not is_call and (tree.result(call) is None or tree.has_raised(call)):
        return []
    steps = range(max(1, position - _NEARBY), min(tree.steps, position + _NEARBY) + 1)
    nearby: Iterable[RecordedCall] = map(
        tree.step_call, sorted(steps, key=lambda step: abs(step - position))
    )
    usable = (
        each for each in nearby if is_call or not (tree.has_raised(each) or not tree.result(each))
    )
    texts = dict.fromkeys(_written(tree, each, is_call) for each in (call, *usable))
    choices = [*texts][:MOST_CHOICES]
    Random(position).shuffle(choices)
    return choices


def _written(tree: RecordedTree, call: RecordedCall, is_call: bool) -> str:
    return shortened(tree.label(call) if is_call else tree.value(call), _LONGEST_CHOICE)
