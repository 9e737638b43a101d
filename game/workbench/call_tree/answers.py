"""Predict's questions about a call tree, and the row of choices that answers them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from game.core.i18n import N_
from game.ui.canvas import Canvas
from game.ui.commands import Command, Section
from game.ui.geometry import Rect
from game.ui.theme import CARD_RADIUS
from game.ui.widgets.buttons import Button
from game.ui.widgets.widget import CONTROL_HEIGHT, GAP, Interaction, Widget
from game.workbench.legend import Legend
from game.workbench.predict import Verdict

MOST_CHOICES = 4
_LETTERS = "ABCD"


class Question(NamedTuple):
    text: str
    choices: Sequence[str]
    judge: Callable[[int], Verdict]  # takes the index of a choice


class Answers(Widget):
    """The choices, on a sheet at the foot of the stage."""

    def __init__(self, asked: Callable[[], Question], answer: Callable[[Verdict], None]) -> None:
        def label(index: int) -> str:
            return f"{_LETTERS[index]}:  {''.join(asked().choices[index : index + 1])}"

        def choose(index: int) -> None:
            answer(asked().judge(index))

        self._asked = asked
        self._commands = [
            Command(partial(label, index), partial(choose, index), keys=(key,))
            for index, key in enumerate(_LETTERS)
        ]
        self._buttons = [Button(command, padding=16) for command in self._commands]
        self._buttons[0].focused_first = True

    @property
    def shortcuts(self) -> Section:
        """A choice of one digit answers to that digit too."""
        commands = [
            replace(command, keys=(*command.keys, text)) if text in list("0123456789") else command
            for command, text in zip(self._commands, self._asked().choices, strict=False)
        ]
        return Section(N_("Predict"), commands)

    def over_legend(
        self, canvas: Canvas, placed: list[Widget], stage: Widget, legend: Legend
    ) -> list[Widget]:
        """Returns the widgets of a page, with the choices in the place of the stage's legend."""
        foot = stage.rect.cut_bottom(legend.height)[0]
        legend.placed.clear()
        kept = [each for each in placed if each is stage or not each.rect.overlaps(foot)]
        return kept + self.place(canvas, foot)

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        """Puts the choices in one row, or in more if one is too short."""
        buttons = self._buttons[: len(self._asked().choices)]
        width = max(button.width(canvas) for button in buttons)
        fitting = (n for n in (len(buttons), 2) if n * (width + GAP) + GAP <= rect.width)
        columns = next(fitting, 1)
        height = -(-len(buttons) // columns) * (CONTROL_HEIGHT + GAP) + GAP
        self.rect = rect.cut_bottom(max(height, rect.height))[0]
        left, top, *_size = Rect.around(self.rect.centre, columns * (width + GAP) + GAP, height)
        for index, button in enumerate(buttons):
            row, column = divmod(index, columns)
            x, y = left + column * (width + GAP), top + row * (CONTROL_HEIGHT + GAP)
            button.place(canvas, Rect(x + GAP, y + GAP, width, CONTROL_HEIGHT))
        return [self, *buttons]

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        canvas.rect(self.rect, canvas.theme.background, CARD_RADIUS)
        canvas.outline(self.rect, canvas.theme.path, CARD_RADIUS, 1.5)
