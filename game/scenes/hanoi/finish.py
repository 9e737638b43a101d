"""The finish: confetti, and a card that says how the game went."""

import math
from collections.abc import Sequence
from random import Random

from game.algorithms.hanoi.setup import HanoiSetup
from game.i18n import _, ngettext
from game.ui.canvas import Canvas
from game.ui.commands import Command
from game.ui.fonts import BODY, HEADING
from game.ui.geometry import Point, Rect
from game.ui.motion import GENTLE, ease_out, overshoot, span
from game.ui.theme import CANDY, INK
from game.ui.widgets.buttons import Button, Kind
from game.ui.widgets.floating import draw_sheet
from game.ui.widgets.widget import CONTROL_HEIGHT, Look, Widget, place_row, row_width

_CONFETTI_SECONDS = 2.8
_CONFETTI_PIECES = 140


def draw_confetti(canvas: Canvas, source: Point, zoom: float, began: float) -> None:
    progress = canvas.motion.progress(began, _CONFETTI_SECONDS)
    if not 0 < progress < 1:
        return
    random, t = Random(began), progress * _CONFETTI_SECONDS
    thrown = 1 - math.exp(-2.6 * t)  # the air stops each piece, and then it flutters down
    with canvas.faded(1 - span(progress, 0.7, 1)):
        for index in range(_CONFETTI_PIECES):
            angle, reach = random.uniform(-2.9, -0.9), random.uniform(60, 620) * zoom
            flutter = random.uniform(5, 11) * t + index
            x = source[0] + math.cos(angle) * reach * thrown * 1.4 + 7 * math.sin(flutter / 2)
            y = source[1] + math.sin(angle) * reach * thrown * 0.6 + 130 * zoom * (t - thrown / 2.6)
            width, height = 3 + 7 * abs(math.cos(flutter / 1.7)), 3 + 7 * abs(math.sin(flutter))
            canvas.rect(Rect.around((x, y), width, height), CANDY[index % len(CANDY)], 2)


class FinishCard(Widget):
    radius = 16

    def __init__(self, again: Command, harder: Command) -> None:
        self._again, self._harder = Button(again), Button(harder, Kind.PRIMARY)
        self._title = self._verdict = ""
        self._began = 0.0

    def report(self, setup: HanoiSetup, moves: int, began: float) -> None:
        self._began = began
        self._title = ngettext("Solved in {moves} move", "Solved in {moves} moves", moves).format(
            moves=moves
        )
        if setup.helped:
            self._verdict = _("You and the bird did it together.")
        elif moves == setup.shortest:
            self._verdict = _("Perfect! It can’t be done in fewer.")
        else:
            self._verdict = _("Well done! Can you do it in {shortest}?").format(
                shortest=setup.shortest
            )

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        """Slides in at the top of the stage, with its buttons below the words if it must."""
        buttons: Sequence[Widget] = [
            b for b in (self._again, self._harder) if not b.command.why_not()
        ]
        words = max(canvas.measure(self._title, HEADING), canvas.measure(self._verdict, BODY))
        row = row_width(canvas, buttons)
        width, height = 84 + words + 24 + row + 20, 84
        if width > rect.width - 24:
            width, height = max(84 + words, 20 + row) + 20, 124
        arrived = ease_out(canvas.motion.progress(self._began, GENTLE))
        self.rect = Rect(rect.centre_x - width / 2, rect.y + 4 + 10 * arrived, width, height)
        slot = Rect(
            self.rect.right - 20 - row,
            self.rect.y + (26 if height == 84 else 78),
            row,
            CONTROL_HEIGHT,
        )
        return [self, *place_row(canvas, buttons, slot)]

    def draw(self, canvas: Canvas, look: Look) -> None:
        theme, (x, y, _width, _height) = canvas.theme, self.rect
        with canvas.faded(canvas.motion.progress(self._began, GENTLE)):
            draw_sheet(canvas, self.rect, self.radius)
            pop = overshoot(canvas.motion.progress(self._began, 0.45))
            canvas.circle((x + 44, y + 42), 25 * pop, CANDY[1])
            canvas.icon("trophy", (x + 44, y + 42), 26 * pop, INK)
            canvas.text(self._title, (x + 84, y + 30), HEADING, theme.text)
            canvas.text(self._verdict, (x + 84, y + 55), BODY, theme.muted)
