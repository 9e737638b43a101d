"""The table of expansions, for checking a run against one worked by hand."""

from collections.abc import Callable
from itertools import islice

from game.algorithms.grid.replay import Replay, expansion_table
from game.i18n import N_, _
from game.playback.player import Player
from game.scenes.grid.figures import number, place
from game.scenes.shell.cards import ROW_HEIGHT
from game.ui.canvas import Align, Canvas
from game.ui.commands import Command
from game.ui.desk import Desk
from game.ui.events import MouseButton
from game.ui.fonts import BODY, CODE, LABEL
from game.ui.geometry import Point, Rect, clamp
from game.ui.messages import Tone
from game.ui.theme import CARD_RADIUS, mix
from game.ui.widgets.buttons import Button, Kind, icon_button
from game.ui.widgets.floating import draw_sheet
from game.ui.widgets.widget import CONTROL_HEIGHT, Look, Widget, place_row, row_width

_WIDTH = 440
_COLUMN_ENDS = (0.13, 0.34, 0.49, 0.63, 0.79, 1.0)
_MOST_ROWS_COPIED = 20_000


class ExpansionTable(Widget):
    """A popup at the side of the window. A click on a row goes to that step."""

    radius = CARD_RADIUS

    def __init__(
        self, replay: Replay, player: Player, desk: Desk, area: Callable[[], Rect]
    ) -> None:
        self._replay = replay
        self._player = player
        self._desk = desk
        self._area = area
        self._buttons = [
            Button(
                Command(
                    N_("Copy"),
                    self._copy,
                    "copy",
                    ("Ctrl+C",),
                    about=N_("Copy the table, for a spreadsheet"),
                )
            ),
            icon_button(Command(N_("Close"), desk.host.close, "x", ("Esc",)), Kind.FLAT),
        ]
        self._rows = Rect()
        self._first = 0.0
        self._followed: int | None = None
        self._scrolling = False

    @property
    def _length(self) -> int:
        return len(self._replay.run.expanded)

    @property
    def _room(self) -> int:
        return int(self._rows.height // ROW_HEIGHT)

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        area = self._area()
        self.rect = Rect(rect.right - 16 - _WIDTH, area.y, _WIDTH, area.height)
        header, body = self.rect.inset(12, 10).cut_top(CONTROL_HEIGHT, 8 + ROW_HEIGHT)
        self._rows = body.cut_right(14)[1]
        if (step := self._player.moment.begun) != self._followed:
            self._followed = step
            if not self._first < step <= self._first + self._room:
                self._scroll_to(step - self._room // 2)
        buttons = header.cut_right(row_width(canvas, self._buttons))[0]
        return [self, *place_row(canvas, self._buttons, buttons)]

    def draw(self, canvas: Canvas, look: Look) -> None:
        theme, rows, now = canvas.theme, self._rows, self._player.moment.begun
        draw_sheet(canvas, self.rect, self.radius)
        canvas.text(_("Expansions"), (rows.x + 6, self.rect.y + 26), BODY.strong, theme.text)
        ends = [rows.x + (rows.width - 6) * share for share in _COLUMN_ENDS]
        for end, heading in zip(
            ends, (_("Step"), _("Cell"), "g", "h", "f", _("Parent")), strict=True
        ):
            canvas.text(heading, (end, rows.y - ROW_HEIGHT / 2), LABEL, theme.muted, Align.RIGHT)
        hovered = look.pointer and self._step_at(look.pointer)
        for index, step in enumerate(
            range(1, self._length + 1)[round(self._first) :][: self._room]
        ):
            row = Rect(rows.x, rows.y + index * ROW_HEIGHT, rows.width, ROW_HEIGHT)
            if step in (now, hovered):
                canvas.rect(
                    row, theme.selection if step == now else mix(theme.panel, theme.text, 0.06), 5
                )
            cell, g, h, f, parent = self._replay.expansion(step)
            fields = f"{step:,}", place(cell), number(g), number(h), number(f), place(parent)
            for end, text in zip(ends, fields, strict=True):
                canvas.text(
                    text,
                    (end, row.centre_y),
                    CODE,
                    theme.text if step <= now else theme.muted,
                    Align.RIGHT,
                )
        if self._length > self._room:
            height = max(24, rows.height * self._room / self._length)
            top = rows.y + (rows.height - height) * self._first / (self._length - self._room)
            canvas.rect(
                Rect(rows.right + 8, top, 6, height),
                theme.muted if self._scrolling else theme.line,
                3,
            )

    def press(self, at: Point, button: MouseButton) -> None:
        self._scrolling = at[0] > self._rows.right and at[1] > self._rows.y
        self.drag(at)

    def drag(self, to: Point) -> None:
        if self._scrolling:
            self._scroll_to(
                (to[1] - self._rows.y) / self._rows.height * self._length - self._room / 2
            )
        elif step := self._step_at(to):
            self._player.jump(step)

    def release(self, at: Point) -> None:
        self._scrolling = False

    def scroll(self, at: Point, notches: float) -> None:
        self._scroll_to(self._first - 3 * notches)

    def key(self, chord: str) -> bool:
        """The keys move through the run, and the table follows."""
        room, length = self._room, self._length
        moves = {"Up": -1, "Left": -1, "Down": 1, "Right": 1, "PageUp": -room, "PageDown": room}
        moves |= {"Home": -length, "End": length}
        if chord in moves:
            self._player.jump(self._player.moment.begun + moves[chord])
        elif chord == "Ctrl+C":
            self._copy()
        return chord in moves or chord == "Ctrl+C"

    def _step_at(self, point: Point) -> int | None:
        row = int((point[1] - self._rows.y) // ROW_HEIGHT)
        step = round(self._first) + row + 1
        return (
            step if self._rows.holds(point) and row < self._room and step <= self._length else None
        )

    def _scroll_to(self, first: float) -> None:
        self._first = clamp(first, 0, max(0, self._length - self._room))

    def _copy(self) -> None:
        rows, messages = min(self._length, _MOST_ROWS_COPIED), self._desk.messages
        lines = islice(expansion_table(self._replay, separator="\t"), rows + 1)
        if not self._desk.screen.copy("\n".join(lines) + "\n"):
            messages.show(
                _("There is no clipboard here. The command line’s --list prints the table."),
                Tone.REFUSAL,
            )
        elif rows < self._length:
            messages.show(
                _(
                    "Copied the first {rows:,} rows. The command line’s --list prints them all."
                ).format(rows=rows)
            )
        else:
            messages.show(_("Copied the table."))
