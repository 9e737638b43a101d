"""The finish: confetti, and a card that says how the game went."""

import math
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from game.ui.canvas import Align, Canvas
from game.ui.commands import Command
from game.ui.fonts import BODY, HEADING
from game.ui.geometry import Point, Rect
from game.ui.motion import GENTLE, ease_out, overshoot, span
from game.ui.paragraph import Paragraph
from game.ui.sounds import Sound
from game.ui.theme import CANDY, INK, Color
from game.ui.widgets.buttons import Button, Kind
from game.ui.widgets.floating import draw_sheet
from game.ui.widgets.groups import Strip
from game.ui.widgets.widget import Interaction, Widget, place_row, row_width
from game.workbench.stars import MOST_STARS, draw_stars

_CONFETTI_SECONDS = 2.8


class _Celebration(NamedTuple):
    icon: str
    color: Color
    confetti: int  # pieces
    sound: Sound


_CELEBRATIONS = {  # by the stars won
    1: _Celebration("check", CANDY[3], 0, Sound.SUCCESS),
    2: _Celebration("star", CANDY[2], 30, Sound.SUCCESS),
    3: _Celebration("trophy", CANDY[1], 140, Sound.FINISH),
}


def finish_sound(stars: int) -> Sound:
    return _CELEBRATIONS[stars].sound


def draw_confetti(canvas: Canvas, source: Point, zoom: float, began: float, stars: int) -> None:
    progress = canvas.motion.progress(began, _CONFETTI_SECONDS)
    if not 0 < progress < 1:
        return
    random, t = Random(began), progress * _CONFETTI_SECONDS
    thrown = 1 - math.exp(-2.6 * t)  # the air stops each piece, and then it flutters down
    with canvas.faded(1 - span(progress, 0.7, 1)):
        for index in range(_CELEBRATIONS[stars].confetti):
            angle, reach = random.uniform(-2.9, -0.9), random.uniform(60, 620) * zoom
            flutter = random.uniform(5, 11) * t + index
            x = source[0] + math.cos(angle) * reach * thrown * 1.4 + 7 * math.sin(flutter / 2)
            y = source[1] + math.sin(angle) * reach * thrown * 0.6 + 130 * zoom * (t - thrown / 2.6)
            width, height = 3 + 7 * abs(math.cos(flutter / 1.7)), 3 + 7 * abs(math.sin(flutter))
            canvas.rect(Rect.around((x, y), width, height), CANDY[index % len(CANDY)], 2)


class GameResult(NamedTuple):
    title: str
    verdict: str
    record: str
    stars: int
    at: float  # when the game was won
    commands: Sequence[Command]  # the last is the one that most players want


class FinishCard(Widget):
    radius = 16

    def __init__(self, result: Callable[[], GameResult | None]) -> None:
        self._result = result
        self._buttons: dict[Command, Button] = {}
        self._lines = "", "", ""
        self._words: list[Paragraph] = []  # the lines, wrapped for a small screen
        self._stars, self._began = 1, 0.0

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        """Places the card at the top of the stage, with its buttons below the text if necessary."""
        if (result := self._result()) is None:
            return []
        self._lines, self._stars, self._began = result[:3], result.stars, result.at
        self._buttons = {
            command: self._buttons.get(command)
            or Button(command, Kind.PRIMARY if command is result.commands[-1] else Kind.RAISED)
            for command in result.commands
            if not command.why_not()
        }
        buttons = list(self._buttons.values())
        if canvas.is_compact:
            return self._place_compact(canvas, rect, buttons)
        title, *rest = self._lines
        words = max(
            canvas.measure(title, HEADING) + 84, *(canvas.measure(line, BODY) for line in rest)
        )
        row = row_width(canvas, buttons)
        width, height, row_top = 84 + words + 24 + row + 20, 100, 34
        if width > rect.width - 24:
            width, height, row_top = max(84 + words, 20 + row) + 20, 140, 96
        arrived = ease_out(canvas.motion.progress(self._began, GENTLE))
        self.rect = Rect(
            rect.centre_x - width / 2, rect.y + 4 + 10 * arrived, width, height
        ).kept_in(canvas.bounds)
        slot = Rect(self.rect.right - 20 - row, self.rect.y + row_top, row, canvas.control_height)
        return [self, *place_row(canvas, buttons, slot)]

    def _place_compact(self, canvas: Canvas, stage: Rect, row: list[Button]) -> list[Widget]:
        """On a phone that lies on its side, it has as few lines as it can, for the stage's sake."""
        width, (title, *rest) = min(stage.width - 8, 420 if canvas.is_upright else 560), self._lines
        for button in row:
            button.labelled = True
        if not canvas.is_upright:
            rest = [" ".join(filter(None, rest))]
            for button in reversed(row[:-1]):
                button.labelled = not button.command.icon or row_width(canvas, row) <= width - 24
        self._words = [Paragraph(canvas, title, HEADING, width - 96)]
        self._words += [Paragraph(canvas, line, BODY, width - 24) for line in rest]
        buttons = Strip(row, Align.RIGHT)
        foot = buttons.height(canvas, width - 24)
        height = sum(words.height for words in self._words) + foot + 30
        self.rect = Rect(stage.centre_x - width / 2, stage.y + 4, width, height).kept_in(
            canvas.bounds
        )
        return [self, *buttons.place(canvas, self.rect.inset(12).cut_bottom(foot)[0])[1:]]

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        theme, motion, (x, y, _width, _height) = canvas.theme, canvas.motion, self.rect
        title, verdict, record = self._lines
        with canvas.faded(motion.progress(self._began, GENTLE)):
            draw_sheet(canvas, self.rect, self.radius)
            if canvas.is_compact:
                stars_at, top = (self.rect.right - 46, y + 24), y + 10
                for words, ink in zip(
                    self._words, (theme.text, theme.text, theme.muted), strict=False
                ):
                    words.draw(canvas, (x + 12, top), ink)
                    top += words.height
            else:
                pop = overshoot(motion.progress(self._began, 0.45))
                celebration = _CELEBRATIONS[self._stars]
                canvas.circle((x + 44, y + 50), 25 * pop, celebration.color)
                canvas.icon(celebration.icon, (x + 44, y + 50), 26 * pop, INK)
                stars_at = (
                    x + 130 + canvas.text(title, (x + 84, y + 28), HEADING, theme.text),
                    y + 28,
                )
                canvas.text(verdict, (x + 84, y + 54), BODY, theme.text)
                canvas.text(record, (x + 84, y + 75), BODY, theme.muted)
            pops = (
                motion.progress(self._began + 0.3 + 0.18 * n, GENTLE) for n in range(MOST_STARS)
            )
            shares = [overshoot(pop) * (n < self._stars) for n, pop in enumerate(pops)]
            draw_stars(canvas, stars_at, 20, shares)
