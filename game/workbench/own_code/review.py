"""The stage that shows only code: it waits for Run, or says why there is nothing to play."""

from collections.abc import Callable
from typing import NamedTuple

from game.core.i18n import N_, _
from game.recursion.recorded_tree import shortened
from game.student.code import OwnCode
from game.ui.canvas import Canvas
from game.ui.commands import Command
from game.ui.fonts import BODY, HEADING, SMALL
from game.ui.geometry import Rect
from game.ui.paragraph import Paragraph
from game.ui.theme import CARD_RADIUS
from game.ui.widgets.buttons import Button, Kind
from game.ui.widgets.widget import Interaction, Widget
from game.workbench.cards import Scroller
from game.workbench.code_view import LINE_HEIGHT, CodeView
from game.workbench.scene import Thumbnail

_PADDING, _GAP = 20, 8
_MOST_LINES, _MOST_COLUMNS = 12, 40  # of a thumbnail


class Notice(NamedTuple):
    title: str
    text: str
    source: str
    error_line: int | None = None
    offers_run: bool = False
    above: str = ""  # a call, which is code too, or code that the user should add


def asking_to_run(code: OwnCode, is_sandboxed: bool) -> Notice:
    text = _(
        "Read it first. Like any Python program, it can read and change your "
        "files. Stepwell’s limits stop mistakes, but they are no sandbox: they do"
        " not stop harmful code."
    )
    if is_sandboxed:
        text = _(
            "Read it first. It runs apart from this page, and can’t use the network or your "
            "saved work."
        )
    elif code.file:
        place = _("It can also run the Python files in {folder}.")
        text += " " + place.format(folder=shortened(str(code.file.parent), 200))
    return Notice(
        _("Run this code?"),
        text,
        code.source,
        offers_run=True,
        above=code.call and f">>> {code.call}",
    )


class CodeReview(Scroller):
    radius = CARD_RADIUS
    focusable = scrolls = True
    scroll_per_notch = 3 * LINE_HEIGHT
    row_height = LINE_HEIGHT

    def __init__(
        self, notice: Callable[[], Notice], run: Callable[[], None], cancel: Callable[[], None]
    ) -> None:
        self._notice = notice
        self._run = Button(Command(N_("Run this code"), run, "play"), Kind.PRIMARY, padding=18)
        self._cancel = Button(Command(N_("Cancel"), cancel))

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        notice, inside = self._notice(), rect.inset(_PADDING, 14)
        width = self._run.width(canvas) + self._cancel.width(canvas) + _GAP
        buttons, words = inside.cut_right(width * notice.offers_run, 20)
        if canvas.is_compact:
            buttons, inside = rect.inset(10).cut_bottom(
                canvas.control_height * notice.offers_run, 6
            )
            words, buttons = inside, buttons.moved(0, -2).cut_right(width)[0]
        self._words = Paragraph(
            canvas, notice.text, SMALL if canvas.is_compact else BODY, words.width
        )
        self._sheet = inside.cut_top(34 + self._words.height, 10)[1]
        self._code = self._sheet.inset(12, 8)
        self._view = view = CodeView(
            notice.source, notice.error_line, is_error=True, above=notice.above
        )
        view.heights(canvas, self._code.width)
        self.apply_to(view, self._code.height)
        run, cancel = buttons.cut_top(canvas.control_height + 4)[0].cut_right(
            self._run.width(canvas), _GAP
        )
        placed = self._cancel.place(canvas, cancel) + self._run.place(canvas, run)
        return super().place(canvas, rect) + placed * notice.offers_run

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        theme, (x, y) = (
            canvas.theme,
            self.rect.inset(*((10, 10) if canvas.is_compact else (_PADDING, 14)))[:2],
        )
        canvas.rect(self.rect, theme.panel, self.radius)
        canvas.text(self._notice().title, (x, y + 14), HEADING, theme.text)
        self._words.draw(canvas, (x, y + 34), theme.muted)
        canvas.rect(self._sheet, theme.background, 8)
        with canvas.clipped(self._sheet):
            self._view.draw(canvas, self._code)

    def key(self, chord: str) -> bool:
        by = {"Up": -1, "Down": 1, "PageUp": -15, "PageDown": 15}.get(chord, 0)
        self.first_row += by
        return bool(by)


def source_thumbnail(source: str, caption: str) -> Thumbnail:
    """Draws each of the first lines as a bar, which shows the shape of the code."""
    lines = [line.expandtabs(4) for line in source.split("\n") if line.strip()][:_MOST_LINES]

    def draw(canvas: Canvas, rect: Rect) -> None:
        area = rect.inset(10, 8)
        across, down = area.width / _MOST_COLUMNS, area.height / _MOST_LINES
        for row, line in enumerate(lines):
            first, last = (
                min(_MOST_COLUMNS, n) for n in (len(line) - len(line.lstrip()), len(line))
            )
            color = canvas.theme.accent if line.lstrip().startswith("def ") else canvas.theme.line
            bar = Rect(
                area.x + first * across, area.y + row * down, (last - first) * across, down - 2
            )
            canvas.rect(bar, color, 2)

    return Thumbnail(shortened(caption, 22), draw)
