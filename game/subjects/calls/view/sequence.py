"""The stage for the loop: the sequence, with its two running values moving along it."""

import math
from collections.abc import Callable

from game.core.i18n import _
from game.core.timeline import Moment
from game.subjects.calls.model.fibonacci import fibonacci
from game.subjects.calls.model.fibonacci_steps import FibonacciTimeline
from game.ui.canvas import Align, Canvas
from game.ui.events import Cursor, MouseButton
from game.ui.fonts import CODE, Face, Style
from game.ui.geometry import Point, Rect, between, clamp
from game.ui.motion import ease_in_out, span
from game.ui.theme import CARD_RADIUS, mix
from game.ui.widgets.widget import Interaction, Widget
from game.workbench.legend import Legend, Swatch

_HEIGHT, _GAP, _ROW = 56, 10, 96


class SequenceStage(Widget):
    radius = CARD_RADIUS

    def __init__(
        self,
        view_state: Callable[[], tuple[FibonacciTimeline, Moment]],
        seek: Callable[[int], None],
    ) -> None:
        self._view_state = view_state
        self._seek = seek
        self.legend: Legend
        self._view = Rect()
        self._style = CODE
        self.cells: list[Rect] = []  # from the base, to the one after n

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        theme, timeline = canvas.theme, self._view_state()[0]
        setup = timeline.setup
        key = [
            Swatch(_("Held in a and b"), theme.accent),
            Swatch(_("Forgotten"), theme.raised),
            Swatch(_("Not computed yet"), theme.line, hollow=True),
        ]
        self.legend = Legend(canvas, key, rect)
        self._view = view = rect.cut_bottom(self.legend.height)[1].inset(16, 3).moved(0, 3)
        count, longest = setup.n - setup.base + 2, str(fibonacci(setup.n + 1))
        self._style = Style(Face.MONO, 22 if len(longest) < 5 else 15)
        width = max(76, round(canvas.measure(longest, self._style)) + 20)
        columns = min(count, max(1, int((view.width + _GAP) // (width + _GAP))))
        height = math.ceil(count / columns) * _ROW
        # A sequence taller than the stage scrolls to keep the running values in the middle.
        top = view.centre_y - (self._turns() / columns + 0.5) * _ROW
        top = clamp(top, view.bottom - height, view.y)
        if height <= view.height:
            top = view.centre_y - height / 2
        left = view.centre_x - (columns * (width + _GAP) - _GAP) / 2
        first = Rect(left, round(top) + 30, width, _HEIGHT)
        places = (divmod(index, columns) for index in range(count))
        self.cells = [first.moved(column * (width + _GAP), row * _ROW) for row, column in places]
        return super().place(canvas, rect)

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        theme, (timeline, moment), turns = canvas.theme, self._view_state(), self._turns()
        begun = clamp(Moment(0).steps_to(moment))
        returned = clamp(Moment(timeline.length - 1).steps_to(moment))
        canvas.rect(self.rect, theme.panel, self.radius)
        self.legend.draw(canvas)
        with canvas.clipped(self._view.inset(-8, 0)):
            for index, cell in enumerate(self.cells):
                if cell.overlaps(self._view):
                    self._draw_cell(canvas, cell, timeline.setup.base + index, index - turns, begun)
            answer = self.cells[-2]
            with canvas.faded(returned):
                canvas.outline(answer.inset(-4), theme.path, 14, 2.5)
            with canvas.faded(begun):
                for offset, name in enumerate("ab"):
                    self._draw_tag(canvas, name, turns + offset)

    def cursor(self, at: Point) -> Cursor:
        return Cursor.ARROW if self._cell_at(at) is None else Cursor.HAND

    def press(self, at: Point, button: MouseButton) -> None:
        """Goes to the turn that works that number out."""
        if (index := self._cell_at(at)) is not None:
            self._seek(max(1, index))

    def _cell_at(self, at: Point) -> int | None:
        cells = self.cells if self._view.holds(at) else ()
        return next((index for index, cell in enumerate(cells) if cell.holds(at)), None)

    def _turns(self) -> float:
        """Returns the turns of the loop so far, with the current one eased."""
        timeline, (position, phase) = self._view_state()
        return clamp(position - 1 + ease_in_out(phase), 0, timeline.length - 2)

    def _draw_cell(self, canvas: Canvas, cell: Rect, n: int, ahead: float, begun: float) -> None:
        """`ahead` is how many places it lies beyond a."""
        theme = canvas.theme
        known, held = begun * (1 - span(ahead, 1, 2)), span(ahead, -1, 0)
        lit = known * held
        canvas.rect(cell, mix(theme.panel, mix(theme.raised, theme.accent, held), known), 10)
        if known < 1:
            canvas.outline(cell, mix(theme.line, theme.accent, lit), 10, 1.5)
        ink = theme.on_accent if lit > 0.5 else theme.muted
        canvas.text(f"fib({n})", (cell.centre_x, cell.y + 15), CODE, ink, Align.CENTRE)
        with canvas.faded(known):
            value = str(fibonacci(n))
            canvas.text(value, (cell.centre_x, cell.y + 37), self._style, ink, Align.CENTRE)

    def _draw_tag(self, canvas: Canvas, name: str, index: float) -> None:
        here, onward = self.cells[math.floor(index)], self.cells[math.ceil(index)]
        x, y = between((here.centre_x, here.y), (onward.centre_x, onward.y), index % 1)
        canvas.circle((x, y - 17), 11, canvas.theme.path)
        canvas.text(name, (x, y - 18), Style(Face.MONO, 14), canvas.theme.on_accent, Align.CENTRE)
