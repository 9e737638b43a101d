"""Shows a board as it was read, beside the controls that change the reading."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.core.i18n import N_, _, ngettext
from game.subjects.grid.files.boards.legend import quoted_list
from game.subjects.grid.files.boards.options import Doubt, Topic
from game.subjects.grid.files.boards.reader import BoardReading
from game.subjects.grid.view.board_preview.corrections import Corrections
from game.subjects.grid.view.board_preview.symbols import SymbolList
from game.subjects.grid.view.drawing.thumbnail import draw_still_board
from game.ui.canvas import Align, Canvas
from game.ui.commands import Command
from game.ui.fonts import BODY, CODE, HEADING
from game.ui.geometry import Rect, clamp
from game.ui.paragraph import Paragraph, shortened
from game.ui.services import Services
from game.ui.widgets.buttons import Button, Kind, icon_button
from game.ui.widgets.dialog import draw_backdrop
from game.ui.widgets.floating import draw_sheet
from game.ui.widgets.groups import Caption
from game.ui.widgets.menus import InnerMenu
from game.ui.widgets.text_field import TextField
from game.ui.widgets.widget import (
    GAP,
    Host,
    Interaction,
    Widget,
    place_row,
    row_width,
    wrapped_rows,
)

_PADDING = 24
_LARGEST = 1040, 640
_COLUMN_WIDTH = 344
_INDENT = 26
_BUTTON_GAP = 6


class _DoubtNotice(Widget):
    """One doubt, with a button for the other reading if there is one."""

    def __init__(self, doubt: Doubt, take_other: Callable[[], None] | None) -> None:
        self.text = doubt.text
        if doubt.topic is Topic.ENDS and not doubt.other:
            self.text += " " + _("You can drag the start and the goal after you open it.")
        self._buttons = (
            [Button(Command(N_("Use the other reading"), take_other))] if take_other else []
        )

    def height(self, canvas: Canvas, width: float) -> float:
        return self._words(canvas, width).height + len(self._buttons) * (
            canvas.control_height + _BUTTON_GAP
        )

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        row = rect.cut_bottom(canvas.control_height)[0].cut_left(_INDENT)[1]
        return super().place(canvas, rect) + place_row(canvas, self._buttons, row)

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        x, y, width, _height = self.rect
        canvas.icon("triangle-alert", (x + 9, y + BODY.line_height / 2), 18, canvas.theme.warning)
        self._words(canvas, width).draw(canvas, (x + _INDENT, y), canvas.theme.text)

    def _words(self, canvas: Canvas, width: float) -> Paragraph:
        return Paragraph(canvas, self.text, BODY, width - _INDENT)


class BoardPreview(Widget):
    radius = 16
    modal = True
    focuses_a_field = False

    def __init__(
        self, reading: BoardReading, services: Services, accept: Callable[[BoardReading], None]
    ) -> None:
        self._services = services
        self._accept = accept
        self.corrections = corrections = Corrections(reading, services.background)
        self._menu = InnerMenu(services.host)
        self.back = Command(N_("Cancel"), self._go_back)
        self._open = Command(N_("Open"), self._submit, keys=("Enter",), why_not=self._why_not_open)
        self._symbols = SymbolList(corrections, self._menu.open, self._submit)
        self._notices: dict[str, _DoubtNotice] = {}
        self._cell_size = TextField("", N_("The side of one cell, in pixels"), self._submit, 70)
        self._cell_size.edited = self._take_cell_size
        self._cell_size.fill(str(reading.sheet.cell_pixels))
        self._layer = Button(
            Command(
                self._layer_title,
                self._ask_for_layer,
                "layers",
                about=N_("The layer that has the walls"),
            )
        )
        self._captions = Caption(N_("Cell size in pixels")), Caption(N_("Layer"))
        self._swap = Button(
            Command(
                N_("Swap walls and floor"), corrections.swap_walls_and_floor, "arrow-left-right"
            )
        )
        self._reset = icon_button(
            Command(N_("Go back to the first reading"), self._start_again, "rotate-ccw")
        )
        self._copy = icon_button(
            Command(N_("Copy these flags for the command line"), self._copy_flags, "copy"),
            Kind.FLAT,
        )
        self._buttons = Button(replace(self.back, keys=("Esc",))), Button(self._open, Kind.PRIMARY)
        self._header = self._board_area = self._flags_area = Rect()

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        if canvas.is_compact:
            return self._place_compact(canvas, rect) + self._menu.place(canvas, canvas.bounds)
        self.rect = Rect.around(
            rect.centre, min(_LARGEST[0], rect.width - 32), min(_LARGEST[1], rect.height - 32)
        )
        self._header, rest = self.rect.inset(_PADDING, 20).cut_top(28, 14)
        footer, rest = rest.cut_bottom(canvas.control_height, 16)
        column, self._board_area = rest.cut_right(_COLUMN_WIDTH, _PADDING)
        buttons, flags = footer.cut_right(row_width(canvas, self._buttons), 16)
        placed = [self, *self._place_column(canvas, column)]
        room = flags.width - self._copy.width(canvas) - GAP
        self._flags_area = flags._replace(width=min(room, canvas.measure(self._flags, CODE)))
        if self._flags:
            placed += place_row(canvas, [self._copy], flags.moved(self._flags_area.width + GAP, 0))
        return placed + place_row(canvas, self._buttons, buttons) + self._menu.place(canvas, rect)

    def _place_compact(self, canvas: Canvas, window: Rect) -> list[Widget]:
        """It is one column, which scrolls. A phone has no use for the command line's flags."""
        self.rect = window.inset(8)._replace(height=max(window.height - 16, 624))
        self._header, rest = self.rect.inset(12).cut_top(44, 4)
        footer, rest = rest.cut_bottom(canvas.control_height, GAP)
        self._board_area, column = rest.cut_top(rest.height - 380, GAP)
        buttons = place_row(
            canvas, self._buttons, footer.cut_right(row_width(canvas, self._buttons))[0]
        )
        return [self, *self._place_column(canvas, column), *buttons]

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        theme, header, reading = canvas.theme, self._header, self.corrections.reading
        draw_backdrop(canvas)
        draw_sheet(canvas, self.rect, self.radius)
        size = _("{width}×{height} cells").format(
            width=reading.board.width, height=reading.board.height
        )
        draw_still_board(canvas, self._board_area, reading.board, self.corrections.picture_key)
        if canvas.is_compact:
            title = _("Is this how the board should look?")
            canvas.text(title, (header.x, header.y + 10), BODY.strong, theme.text)
            canvas.text(size, (header.x, header.y + 30), BODY, theme.muted)
            return
        used = canvas.text(size, (header.right, header.centre_y), BODY, theme.muted, Align.RIGHT)
        title = _("Is this how {file} should look?")
        room = header.width - used - 16 - canvas.measure(title.format(file=""), HEADING)
        title = title.format(file=shortened(canvas, reading.source.name, HEADING, room))
        if reading.source.path is None:
            title = _("Is this how the board should look?")
        canvas.text(title, (header.x, header.centre_y), HEADING, theme.text)
        flags = shortened(canvas, self._flags, CODE, self._flags_area.width + 1)
        canvas.text(flags, (self._flags_area.x, self._flags_area.centre_y), CODE, theme.muted)

    def key(self, chord: str) -> bool:
        if pages := {"PageUp": -1, "PageDown": 1}.get(chord, 0):
            self._symbols.turn_page(pages)
        return self._menu.key(chord) or bool(pages)

    def confirm(self, host: Host) -> None:
        self._submit()

    def closed(self) -> None:
        self.corrections.when_read(None)

    @property
    def _flags(self) -> str:
        return self.corrections.flags

    def _place_column(self, canvas: Canvas, column: Rect) -> list[Widget]:
        sheet = self.corrections.reading.sheet
        settings: list[Widget] = []
        if sheet.cell_pixels is not None:
            settings = [self._captions[0], self._cell_size]
        elif sheet.layer is not None:
            settings = [self._captions[1], self._layer]
        tools = [self._swap, *[self._reset] * self.corrections.is_changed]
        below = wrapped_rows(canvas, tools, column.width)
        # The notices get what is left after two symbols, so that a long one can't hide the list.
        pitch = canvas.control_height + GAP
        room = column.height - pitch * (len(below) + bool(settings) + min(2, self._symbols.count))
        placed: list[Widget] = []
        for notice in self._current_notices():
            if (height := notice.height(canvas, column.width)) <= room or not placed:
                slot, column = column.cut_top(height, 12)
                placed, room = placed + notice.place(canvas, slot), room - height - 12
        if settings:
            slot, column = column.cut_top(canvas.control_height, GAP)
            placed += place_row(canvas, settings, slot.moved(-10, 0))
        rows = clamp((column.height - pitch * len(below) + GAP) // pitch, 1, self._symbols.count)
        slot, column = column.cut_top(rows * pitch - GAP, GAP + 4)
        placed += self._symbols.place(canvas, slot)
        for row in below:
            slot, column = column.cut_top(canvas.control_height, GAP)
            placed += place_row(canvas, row, slot)
        return placed

    def _current_notices(self) -> list[_DoubtNotice]:
        corrections = self.corrections
        doubts = [Doubt(text) for text in (self._why_not_open(), self._about_unknown()) if text]
        doubts += corrections.reading.doubts
        notices = {}
        for doubt in doubts:
            take = partial(corrections.take, doubt.other) if doubt.other else None
            notices[doubt.warning] = self._notices.get(doubt.warning) or _DoubtNotice(doubt, take)
        self._notices = notices
        return list(notices.values())

    def _about_unknown(self) -> str:
        unknown = self.corrections.unknown
        text = ngettext(
            "Stepwell doesn’t know the symbol {symbols}. Choose what it means.",
            "Stepwell doesn’t know the symbols {symbols}. Choose what they mean.",
            len(unknown),
        )
        return text.format(symbols=quoted_list(unknown)) if unknown else ""

    def _why_not_open(self) -> str | None:
        if not self.corrections.reading.have_room:
            return _("There is no room for a start and a goal. Leave at least two cells free.")
        return self.corrections.problem or None

    def _go_back(self) -> None:
        if not self._menu.close():
            self._services.host.close()

    def _submit(self) -> None:
        def open_board() -> None:
            if not self._why_not_open():
                self._services.host.close()
                self._accept(self.corrections.reading)

        self.corrections.when_read(open_board)

    def _take_cell_size(self) -> None:
        text = self._cell_size.text.strip()
        if text.isdecimal() and len(text) < 6 and int(text):
            self.corrections.set_cell_pixels(int(text))

    def _start_again(self) -> None:
        self.corrections.start_again()
        self.corrections.when_read(
            lambda: self._cell_size.fill(str(self.corrections.reading.sheet.cell_pixels))
        )

    def _layer_title(self) -> str:
        return _short(self.corrections.reading.sheet.layer or "")

    def _ask_for_layer(self) -> None:
        sheet = self.corrections.reading.sheet
        choices = [
            Command(
                partial(_short, name),
                partial(self.corrections.set_layer, name),
                chosen=partial(name.__eq__, sheet.layer or ""),
            )
            for name in sheet.layers
        ]
        self._menu.open(choices, self._layer)

    def _copy_flags(self) -> None:
        if self._services.screen.copy(self._flags):
            self._copy.command = replace(
                self._copy.command, icon=partial(self._copy_icon, self._flags)
            )

    def _copy_icon(self, copied: str) -> str:
        return "check" if copied == self._flags else "copy"


def _short(name: str) -> str:
    return name if len(name) <= 24 else f"{name[:10]}…{name[-13:]}"
