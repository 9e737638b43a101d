"""Popups in the middle of the window: one that must be answered, and one for long work."""

import math
from collections.abc import Callable, Generator, Sequence
from dataclasses import replace

from game.core.i18n import N_
from game.ui.canvas import Align, Canvas
from game.ui.commands import Command, Text, translate
from game.ui.fonts import BODY, COUNTER, HEADING
from game.ui.geometry import Rect, clamp
from game.ui.paragraph import Paragraph
from game.ui.theme import INK
from game.ui.widgets.buttons import Button, Kind
from game.ui.widgets.floating import draw_sheet
from game.ui.widgets.groups import Strip
from game.ui.widgets.widget import Host, Interaction, Widget

_PADDING = 20
_UNDER_TITLE = 11
_ROW_GAP = 10


def draw_backdrop(canvas: Canvas) -> None:
    with canvas.faded(0.55):
        canvas.rect(canvas.bounds, INK)


class Dialog(Widget):
    """A modal popup. Enter presses the last button. In a short window, the tallest row shrinks."""

    radius = 16
    modal = True

    def __init__(
        self,
        title: Text,
        rows: Sequence[Widget],
        buttons: Sequence[Button],
        width: float = 460,
        back: Command | None = None,
    ) -> None:
        self.back = back
        self._title = title
        self.rows = rows
        self._buttons = buttons
        self._width = width
        self._heading: Paragraph
        self._inside = Rect()

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        margin, padding = (8, 12) if canvas.is_compact else (16, _PADDING)
        width = min(self._width, rect.width - 2 * margin)
        inner, buttons = width - 2 * padding, Strip(self._buttons, Align.RIGHT)
        self._heading = Paragraph(canvas, translate(self._title), HEADING, inner)
        header, foot = self._heading.height + _UNDER_TITLE, buttons.height(canvas, inner)
        heights = [row.height(canvas, inner) for row in self.rows]
        needed = sum(height + _ROW_GAP for height in heights if height)
        needed += header + foot + 2 * padding + 4
        tallest = heights.index(max(heights))
        slack = heights[tallest] - self.rows[tallest].least_height
        heights[tallest] -= (excess := clamp(needed - rect.height + 2 * margin, 0, slack))
        self.rect = Rect.around(rect.centre, width, (needed - excess) // 2 * 2)
        self.rect = self.rect.kept_in(rect.inset(margin))
        self._inside = self.rect.inset(padding)
        footer, rest = self._inside.cut_top(header)[1].cut_bottom(foot)
        placed: list[Widget] = [self]
        for row, height in zip(self.rows, heights, strict=True):
            slot, rest = rest.cut_top(height, height and _ROW_GAP)
            placed += row.place(canvas, slot)
        return placed + buttons.place(canvas, footer)[1:]

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        draw_backdrop(canvas)
        draw_sheet(canvas, self.rect, self.radius)
        self._heading.draw(canvas, (self._inside.x, self._inside.y - 2), canvas.theme.text)

    def confirm(self, host: Host) -> None:
        self._buttons[-1].activate(host)


class TextBlock(Widget):
    """Lines of text, each wrapped. With none, it takes no room."""

    least_height = math.inf

    def __init__(self, lines: Callable[[], Sequence[str]], is_error: bool = False) -> None:
        self._lines = lines
        self._is_error = is_error

    def height(self, canvas: Canvas, width: float) -> float:
        return sum(words.height for words in self._paragraphs(canvas, width))

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        y = self.rect.y
        with canvas.clipped(self.rect):
            for words in self._paragraphs(canvas, self.rect.width):
                words.draw(
                    canvas,
                    (self.rect.x, y),
                    canvas.theme.error if self._is_error else canvas.theme.text,
                )
                y += words.height

    def _paragraphs(self, canvas: Canvas, width: float) -> list[Paragraph]:
        return [Paragraph(canvas, line, BODY, width) for line in self._lines() if line]


def ask(host: Host, title: Text, text: str, proceed: Command) -> None:
    """Opens a dialog that runs a command only if the user agrees."""

    def agree() -> None:
        host.close()
        proceed.action()

    cancel = Button(Command(N_("Cancel"), host.close, keys=("Esc",)))
    agreeing = Button(replace(proceed, action=agree, keys=("Enter",)), Kind.PRIMARY)
    host.open(Dialog(title, [TextBlock(lambda: [text])], [cancel, agreeing]))


# Each step does a little of the work, and yields the fraction done. Closing the task cancels it.
Task = Generator[float, None, None]


class _ProgressRow(Widget):
    share = 0.0

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        theme, track = canvas.theme, self.rect.cut_right(56)[1].with_height(8)
        canvas.rect(track, theme.line, 4)
        canvas.rect(track._replace(width=max(8, track.width * self.share)), theme.accent, 4)
        at = self.rect.right, self.rect.centre_y
        canvas.text(f"{self.share:.0%}", at, COUNTER, theme.text, Align.RIGHT)


class ProgressDialog(Dialog):
    """Long work, done a little in each frame, behind a bar and a Cancel button."""

    def __init__(self, title: Text, task: Task, host: Host, then: Callable[[], None]) -> None:
        """`then` is called if the task runs to its end."""
        self._bar = _ProgressRow()
        super().__init__(title, [self._bar], [Button(Command(N_("Cancel"), host.close))])
        self._task = task
        self._host = host
        self._then = then

    def compute(self, has_time: Callable[[], bool]) -> None:
        for share in self._task:
            self._bar.share = share
            if not has_time():
                return
        self._host.close()
        self._then()

    def confirm(self, host: Host) -> None:
        """Does nothing, so that Enter doesn't cancel the task."""

    def closed(self) -> None:
        self._task.close()
