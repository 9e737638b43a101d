"""Lays out a lesson's page from the top, at one size of text, and draws its words."""

from collections.abc import Callable, Sequence
from functools import partial

from game.ui.canvas import Align, Canvas
from game.ui.fonts import CODE, Style
from game.ui.geometry import Point, Rect
from game.ui.paragraph import Paragraph
from game.ui.theme import Color, mix
from game.ui.widgets.buttons import Button
from game.ui.widgets.widget import GAP, Tip, Widget
from game.workbench.code_view import wrapped_lines
from game.workbench.lessons.progress import LessonProgress
from game.workbench.lessons.text import Block, BlockKind, blocks

_INDENT = 20  # of an item's text
_CHOICE_PADDING = 12
_BETWEEN_CONTROLS = 6


class ChoiceButton(Button):
    """A button whose label wraps. The layout gives it its words."""

    words: Paragraph
    has_own_row = False

    def tip(self) -> Tip | None:
        """It would cover the next choice."""
        return None

    def _draw_content(self, canvas: Canvas, style: Style, ink: Color) -> None:
        top = self.rect.centre_x - self.words.width / 2, self.rect.centre_y - self.words.height / 2
        if self.has_own_row:
            top = self.rect.x + _CHOICE_PADDING, top[1]
        self.words.draw(canvas, top, ink)


class PageLayout:
    def __init__(
        self,
        canvas: Canvas,
        progress: LessonProgress,
        controls: Sequence[Widget],
        width: float,
        style: Style,
    ) -> None:
        """`controls` are the choices, or a text field and its button."""
        self._canvas, self._progress, self._width, self._style = canvas, progress, width, style
        self._parts: list[tuple[float, Callable[[Canvas, Point], None]]] = []  # each with its top
        self.height = 0.0
        self.slots: list[Rect] = []  # of the controls, while the question is open
        page, say = progress.page, progress.say
        if page.title:
            heading = self._words(say(page.title), width, Style(style.strong.face, style.size + 2))
            self._add(
                heading.height, lambda canvas, at: heading.draw(canvas, at, canvas.theme.text)
            )
        for block in blocks(say(page.text), progress.lesson.has_markup):
            self._add_code(block.text) if block.kind is BlockKind.CODE else self._add_words(block)
        if task := say(page.done if progress.is_done and page.done else page.task):
            self._add_note(task, is_task=True)
        if not progress.is_answered:
            self._add_controls(controls)
        if progress.feedback:
            self._add_note(progress.feedback, is_task=False)
        self.height -= self._gap

    @property
    def _gap(self) -> float:
        return max(5, self._style.size - 7)

    def draw(self, canvas: Canvas, corner: Point) -> None:
        for top, draw in self._parts:
            draw(canvas, (corner[0], corner[1] + top))

    def _add(self, height: float, draw: Callable[[Canvas, Point], None]) -> None:
        self._parts.append((self.height, draw))
        self.height += height + self._gap

    def _words(self, text: str, width: float, style: Style | None = None) -> Paragraph:
        has_code, text = self._progress.lesson.has_markup, text.replace("\n", " ")
        return Paragraph(self._canvas, text, style or self._style, width, True, has_code)

    def _add_words(self, block: Block) -> None:
        indent, style = _INDENT * bool(block.marker), self._style
        words = self._words(block.text, self._width - indent)

        def draw(canvas: Canvas, at: Point) -> None:
            marker_at = at[0] + indent - 6, at[1] + style.line_height / 2
            canvas.text(block.marker, marker_at, style, canvas.theme.muted, Align.RIGHT)
            words.draw(canvas, (at[0] + indent, at[1]), canvas.theme.text)

        self._add(words.height, draw)

    def _add_code(self, source: str) -> None:
        style = CODE._replace(size=max(12, self._style.size - 2))
        columns = int((self._width - 16) / (self._canvas.measure("0" * 40, style) / 40))
        lines = wrapped_lines(source, columns)
        height = len(lines) * style.line_height + 10

        def draw(canvas: Canvas, at: Point) -> None:
            canvas.rect(Rect(*at, self._width, height), canvas.theme.background, 6)
            for row, line in enumerate(lines):
                y = at[1] + 5 + (row + 0.5) * style.line_height
                canvas.text(line, (at[0] + 8, y), style, canvas.theme.text)

        self._add(height, draw)

    def _add_note(self, text: str, is_task: bool) -> None:
        words = self._words(text, self._width - 42)
        self._add(words.height + 14, partial(self._draw_note, words, is_task))

    def _draw_note(self, words: Paragraph, is_task: bool, canvas: Canvas, at: Point) -> None:
        theme, is_done = canvas.theme, self._progress.is_done
        color, icon = theme.warning, "lightbulb"
        if is_task:
            done = canvas.motion.toward((id(self._progress), "done"), is_done)
            color, icon = (
                mix(theme.accent, theme.good, done),
                "circle-check" if is_done else "circle",
            )
        canvas.rect(Rect(*at, self._width, words.height + 14), theme.tint(color), 8)
        canvas.icon(icon, (at[0] + 17, at[1] + 17), 16, color)
        words.draw(canvas, (at[0] + 33, at[1] + 7), theme.text)

    def _add_controls(self, controls: Sequence[Widget]) -> None:
        x, y = 0.0, self.height + GAP - self._gap
        for width, height in self._sizes(controls):
            if x + width > self._width:
                x, y = 0, self.slots[-1].bottom + _BETWEEN_CONTROLS
            self.slots.append(Rect(x, y, width, height))
            x += width + _BETWEEN_CONTROLS
        self.height = self.slots[-1].bottom + self._gap

    def _sizes(self, controls: Sequence[Widget]) -> list[tuple[float, float]]:
        """Short choices stand side by side. If one is long, each has a row of its own."""
        choices = [each for each in controls if isinstance(each, ChoiceButton)]
        if not choices:
            button = controls[-1].width(self._canvas)
            field = self._width - button - _BETWEEN_CONTROLS
            return [(field, self._canvas.control_height), (button, self._canvas.control_height)]
        for each in choices:
            each.words = self._words(each.command.title, self._width - 2 * _CHOICE_PADDING)
        widths = [max(56, each.words.width + 2 * _CHOICE_PADDING) for each in choices]
        is_long = max(widths) > self._width / 2
        for each in choices:
            each.has_own_row = is_long
        return [
            (
                self._width if is_long else width,
                max(self._canvas.control_height, each.words.height + 10),
            )
            for each, width in zip(choices, widths, strict=True)
        ]
