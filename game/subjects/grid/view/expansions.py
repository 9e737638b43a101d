"""The table of expansions, for checking a run against one worked by hand."""

from collections.abc import Callable
from functools import partial
from itertools import accumulate, islice

from game.core.i18n import N_, _
from game.core.player import Player
from game.subjects.grid.model.trace import SearchTrace, expansion_table
from game.subjects.grid.view.figures import place
from game.ui.canvas import Align, Canvas
from game.ui.commands import Command
from game.ui.events import MouseButton
from game.ui.fonts import CODE, LABEL
from game.ui.geometry import Point, Rect, clamp
from game.ui.messages import Tone
from game.ui.services import Services
from game.ui.theme import CARD_RADIUS, mix
from game.ui.widgets.buttons import Button, Kind, icon_button
from game.ui.widgets.dialog import ProgressDialog, Task
from game.ui.widgets.widget import Interaction, Widget, place_row, row_width
from game.workbench.cards import ROW_HEIGHT
from game.workbench.numerals import number

_MOST_ROWS_COPIED = 20_000
_MOST_ROWS_COPIED_AT_ONCE = 1000


class ExpansionTable(Widget):
    """The table, shown instead of the inspector.

    It follows the run, and a click on a row goes to that step.
    """

    radius = CARD_RADIUS
    scrolls = True
    scroll_per_notch = 3 * ROW_HEIGHT

    def __init__(
        self, trace: Callable[[], SearchTrace | None], player: Player, services: Services
    ) -> None:
        """`trace` returns None while there is no single search to list."""
        self._trace = trace
        self._player = player
        self._services = services
        self._wanted = self._scrolling = False
        self._rows = Rect()
        self._first_row = 0.0
        self._followed: int | None = None

        def why_not() -> str | None:
            reason = _(
                "The table is for one search that does not walk. "
                "It is off for a maze, a lesson and Predict."
            )
            return None if trace() else reason

        self.toggle = Command(N_("Table of expansions"), self._toggle, "table", ("L",), why_not)
        self.copy = Command(
            N_("Copy"),
            self._copy,
            "copy",
            ("Ctrl+Shift+C",),
            why_not,
            about=N_("Copy the table of expansions"),
        )
        close = Command(N_("Close the table"), self._toggle, "x", self.toggle.keys)
        self._buttons = [Button(self.copy), icon_button(close, Kind.FLAT)]

    @property
    def is_open(self) -> bool:
        return self._wanted and self._trace() is not None

    @property
    def _length(self) -> int:
        trace = self._trace()
        return min(self._player.timeline.length, trace.step_count if trace else 0)

    @property
    def _rows_in_view(self) -> int:
        return int(self._rows.height // ROW_HEIGHT)

    def width(self, canvas: Canvas) -> float:
        return clamp(canvas.bounds.width * 0.32, 330, 460)

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        header, body = rect.inset(10).cut_top(canvas.control_height, 6 + ROW_HEIGHT)
        self._rows = body.cut_right(12)[1]
        if (step := self._player.moment.begun) != self._followed:
            self._followed = step
            if not self._first_row < step <= self._first_row + self._rows_in_view:
                self._first_row = step - self._rows_in_view // 2
        if self._player.timeline.complete:
            self._scroll_to(self._first_row)
        buttons = header.cut_right(row_width(canvas, self._buttons))[0]
        return super().place(canvas, rect) + place_row(canvas, self._buttons, buttons)

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        theme, area, now = canvas.theme, self._rows, self._player.moment.begun
        canvas.rect(self.rect, theme.panel, self.radius)
        canvas.text(_("Expansions").upper(), (area.x + 4, self.rect.y + 26), LABEL, theme.muted)
        if (trace := self._trace()) is None:
            return
        steps = range(1, self._length + 1)[max(0, round(self._first_row)) :][: self._rows_in_view]
        entries = [trace.expansion(step) for step in steps]
        table: list[tuple[str, ...]] = [(_("Step"), _("Cell"), "g", "h", "f", _("Parent"))]
        for step, (cell, g, h, f, parent) in zip(steps, entries, strict=True):
            table.append((str(step), place(cell), number(g), number(h), number(f), place(parent)))
        # Each column is as wide as its longest entry in view.
        letters = list(accumulate(max(map(len, column)) + 1 for column in zip(*table, strict=True)))
        while len(letters) > 2 and canvas.measure("0" * (letters[-1] - 1), CODE) > area.width:
            letters.pop()  # a phone has no room for the last columns
        hovered = interaction.pointer and self._step_at(interaction.pointer)
        for index, (step, fields) in enumerate(zip([0, *steps], table, strict=True)):
            row = Rect(area.x, area.y + (index - 1) * ROW_HEIGHT, area.width, ROW_HEIGHT)
            if step and step in (now, hovered):
                color = theme.selection if step == now else mix(theme.panel, theme.text, 0.06)
                canvas.rect(row, color, 5)
            if step > 1 and trace.leg_index(step) > trace.leg_index(step - 1):
                canvas.rect(row._replace(height=1), theme.second_leg)  # g starts again from here
            ink = theme.text if 0 < step <= now else theme.muted
            for end, text in zip(letters, fields, strict=False):
                at = area.x + (area.width - 4) * end / letters[-1], row.centre_y
                canvas.text(text, at, CODE, ink, Align.RIGHT)
        if self._length > self._rows_in_view:
            height = max(24, area.height * self._rows_in_view / self._length)
            share = clamp(self._first_row / (self._length - self._rows_in_view))
            thumb = Rect(area.right + 7, area.y + (area.height - height) * share, 6, height)
            canvas.rect(thumb, theme.muted if self._scrolling else theme.line, 3)

    def press(self, at: Point, button: MouseButton) -> None:
        self._scrolling = at[0] > self._rows.right and at[1] > self._rows.y
        self.drag(at)

    def drag(self, to: Point) -> None:
        if self._scrolling:
            share = (to[1] - self._rows.y) / self._rows.height
            self._scroll_to(share * self._length - self._rows_in_view / 2)
        elif step := self._step_at(to):
            self._player.jump(step)

    def release(self, at: Point) -> None:
        self._scrolling = False

    def cancel(self) -> None:
        self._scrolling = False

    def scroll(self, at: Point, right: float, down: float, eased: bool = False) -> None:
        self._scroll_to(self._first_row - down / ROW_HEIGHT)

    def _toggle(self) -> None:
        self._wanted = not self._wanted

    def _step_at(self, point: Point) -> int | None:
        row = int((point[1] - self._rows.y) // ROW_HEIGHT)
        step = round(self._first_row) + row + 1
        on_a_row = self._rows.holds(point) and row < self._rows_in_view and step <= self._length
        return step if on_a_row else None

    def _scroll_to(self, first: float) -> None:
        self._first_row = clamp(first, 0, max(0, self._length - self._rows_in_view))

    def _copy(self) -> None:
        trace, host = self._trace(), self._services.host
        assert trace
        table = islice(expansion_table(trace, separator="\t"), _MOST_ROWS_COPIED + 2)
        if self._player.timeline.complete and self._length <= _MOST_ROWS_COPIED_AT_ONCE:
            self._copy_lines(list(table))
            return
        lines: list[str] = []

        def write() -> Task:
            for line in table:
                lines.append(line)
                yield min(1, len(lines) / clamp(self._length, 1, _MOST_ROWS_COPIED))

        copy = partial(self._copy_lines, lines)
        host.open(ProgressDialog(N_("Copy the table of expansions"), write(), host, copy))

    def _copy_lines(self, lines: list[str]) -> None:
        (heading, *rows), show = lines, self._services.messages.show
        if not self._services.screen.copy("\n".join([heading, *rows[:_MOST_ROWS_COPIED], ""])):
            text = _("There is no clipboard here. The command line’s --list prints the table.")
            show(text, Tone.REFUSAL)
        elif len(rows) > _MOST_ROWS_COPIED:
            text = _("Copied the first {rows:,} rows. The command line’s --list prints them all.")
            show(text.format(rows=_MOST_ROWS_COPIED))
        else:
            show(_("Copied the table."))
