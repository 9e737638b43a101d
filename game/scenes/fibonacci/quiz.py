"""What Predict asks in Fibonacci: the value that is about to come."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random

from game.algorithms.fibonacci.methods import Action, Step
from game.algorithms.fibonacci.tree import Sum
from game.i18n import N_, _
from game.playback.fibonacci import FibonacciTimeline
from game.scenes.workbench.predict import Verdict
from game.ui.canvas import Canvas
from game.ui.commands import Command, Section
from game.ui.geometry import Rect
from game.ui.theme import CARD_RADIUS
from game.ui.widgets.buttons import Button
from game.ui.widgets.widget import CONTROL_HEIGHT, GAP, Interaction, Widget

CARDS_WITH_ANSWER = ("stack", "cache")  # cards
_CHOICES = 4


def should_ask(timeline: FibonacciTimeline, position: int) -> bool:
    """Says whether a step adds: it returns from a call that made calls, or turns the loop."""
    step = timeline.step(position)[0]
    if step is None or step.hit:
        return False
    return step.act is Action.TURN or (
        step.act is Action.RETURN and not timeline.is_loop and not timeline.trees[0].is_leaf(step.n)
    )


def argument(timeline: FibonacciTimeline, position: int) -> int:
    """Returns the n of the Fibonacci number that is asked for."""
    return timeline.setup.base + position + 1 if timeline.is_loop else _step(timeline, position).n


def question(timeline: FibonacciTimeline, position: int) -> str:
    if timeline.is_loop:
        return _("The loop is about to turn. **What will b become?**")
    text = _("**fib({n})** is about to return. **What is its value?**")
    return text.format(n=argument(timeline, position))


def choices(asked: Sum) -> list[int]:
    """Returns the answer among likely mistakes, in rising order."""
    n, a, b, answer = asked
    mistakes = sorted(
        {a, b, 2 * a, answer + 1, answer + 2, answer + a, max(0, answer - 1)} - {answer}
    )
    return sorted([answer, *Random(n).sample(mistakes, _CHOICES - 1)])


def judge(asked: Sum, guess: int) -> Verdict:
    n, a, b, value = asked
    right = guess == value
    if right:
        text = _("**Right!** fib({n}) = {a:,} + {b:,} = **{value:,}**.")
    else:
        text = _(
            "**Not quite:** fib({n}) is fib({first}) + fib({second}), "
            "which is {a:,} + {b:,} = **{value:,}**."
        )
    return Verdict(right, text.format(n=n, first=n - 1, second=n - 2, a=a, b=b, value=value))


def _step(timeline: FibonacciTimeline, position: int) -> Step:
    step = timeline.step(position)[0]
    assert step
    return step


class Answers(Widget):
    """The choices, on a sheet at the foot of the stage."""

    def __init__(self, asked: Callable[[], Sum], answer: Callable[[Verdict], None]) -> None:
        def label(index: int) -> str:
            return f"{'ABCD'[index]}:  {choices(asked())[index]:,}"

        def choose(index: int) -> None:
            answer(judge(asked(), choices(asked())[index]))

        commands = [
            Command(partial(label, index), partial(choose, index), keys=(key,))
            for index, key in enumerate("ABCD")
        ]
        self._commands, self._asked = commands, asked
        self._buttons = [Button(command, padding=16) for command in commands]
        self._buttons[0].focused_first = True

    @property
    def shortcuts(self) -> Section:
        """A choice of one digit answers to that digit too."""
        commands = [
            replace(command, keys=(*command.keys, str(value))) if value < 10 else command
            for command, value in zip(self._commands, choices(self._asked()), strict=True)
        ]
        return Section(N_("Predict"), commands)

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        """Puts the choices in the legend's place, in two rows if one is too short."""
        width = max(button.width(canvas) for button in self._buttons)
        columns = _CHOICES if _CHOICES * (width + GAP) + GAP <= rect.width else 2
        height = _CHOICES // columns * (CONTROL_HEIGHT + GAP) + GAP
        self.rect = rect.cut_bottom(max(height, rect.height))[0]
        left, top, *_size = Rect.around(self.rect.centre, columns * (width + GAP) + GAP, height)
        for index, button in enumerate(self._buttons):
            row, column = divmod(index, columns)
            x, y = left + column * (width + GAP), top + row * (CONTROL_HEIGHT + GAP)
            button.place(canvas, Rect(x + GAP, y + GAP, width, CONTROL_HEIGHT))
        return [self, *self._buttons]

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        canvas.rect(self.rect, canvas.theme.background, CARD_RADIUS)
        canvas.outline(self.rect, canvas.theme.path, CARD_RADIUS, 1.5)
