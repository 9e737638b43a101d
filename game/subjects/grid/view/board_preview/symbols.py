"""The preview's list of symbols, each with its count and its meaning."""

from collections.abc import Callable
from functools import partial

from game.core.i18n import N_, _, ngettext
from game.core.platform import platform
from game.subjects.grid.files.boards.legend import Meaning, colour_of, is_colour
from game.subjects.grid.model.board import FLOOR, WALL, WEIGHTS, Marker
from game.subjects.grid.view.board_preview.corrections import Corrections
from game.subjects.grid.view.drawing import tiles
from game.subjects.grid.view.drawing.details import marker_color
from game.ui.canvas import Align, Canvas
from game.ui.commands import Command
from game.ui.events import MouseButton
from game.ui.fonts import BODY, CODE, COUNTER, SMALL
from game.ui.geometry import Point, Rect, clamp
from game.ui.paragraph import shortened
from game.ui.theme import Color, Theme
from game.ui.widgets.buttons import Button, interaction_fill
from game.ui.widgets.text_field import TextField
from game.ui.widgets.widget import GAP, Interaction, Widget

OpenMenu = Callable[[list[Command], Widget], None]

_ROW = 40  # as far as scrolling goes
_CHIP_WIDTH, _CHOICE_WIDTH, _WEIGHT_WIDTH, _GUTTER = 56, 160, 44, 12
_USUAL_WEIGHT = 3
_TITLES: dict[Meaning, str] = {
    WALL: N_("Wall"),
    FLOOR: N_("Floor"),
    _USUAL_WEIGHT: N_("Weight"),
    Marker.START: N_("Start"),
    Marker.GOAL: N_("Goal"),
    Marker.BOMB: N_("Bomb"),
}


def _kind(meaning: Meaning) -> Meaning:
    """Returns the entry of the menu that a meaning belongs to. All weights share one."""
    return meaning if meaning in _TITLES else _USUAL_WEIGHT


def _color(theme: Theme, meaning: Meaning) -> Color:
    if isinstance(meaning, Marker):
        return marker_color(theme, meaning)
    return tiles.palette(theme)[int(tiles.TERRAIN_SHADES[meaning])]


class _MeaningButton(Button):
    def __init__(self, symbol: str, corrections: Corrections, open_menu: OpenMenu) -> None:
        def choice(kind: Meaning) -> Command:
            def choose() -> None:
                corrections.set_meaning(symbol, self.meaning if is_chosen() else kind)

            def is_chosen() -> bool:
                return _kind(self.meaning) == kind

            return Command(_TITLES[kind], choose, chosen=is_chosen)

        super().__init__(
            Command(
                lambda: _(_TITLES[_kind(self.meaning)]),
                lambda: open_menu([choice(kind) for kind in _TITLES], self),
                about=lambda: _("What {symbol} means").format(symbol=_shown(symbol)),
            )
        )
        self._symbol = symbol
        self._corrections = corrections

    @property
    def meaning(self) -> Meaning:
        return self._corrections.meaning(self._symbol)

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        theme, (x, y) = canvas.theme, (self.rect.x, self.rect.centre_y)
        canvas.rect(self.rect, interaction_fill(theme.raised, theme, interaction), self.radius)
        if self._corrections.is_in_doubt(self._symbol):
            canvas.outline(self.rect, theme.warning, self.radius, 1.5)
        swatch = Rect.around((x + 17, y), 13, 13)
        canvas.rect(swatch, _color(theme, self.meaning), 3)
        if self.meaning == FLOOR:  # it is nearly the colour of the button
            canvas.outline(swatch, theme.muted, 3)
        title = shortened(canvas, self.command.title, BODY, self.rect.width - 56)
        canvas.text(title, (x + 31, y), BODY, theme.text)
        canvas.icon("chevron-down", (self.rect.right - 16, y), 16, theme.muted)


class _SymbolRow:
    def __init__(
        self, symbol: str, corrections: Corrections, open_menu: OpenMenu, submit: Callable[[], None]
    ) -> None:
        self._symbol, self._corrections = symbol, corrections
        self._button = _MeaningButton(symbol, corrections, open_menu)
        self._weight = TextField("", N_("The cost of entering these cells"), submit)
        self._weight.edited = self._take_weight
        self._shown_weight: Meaning | None = None
        self.rect = Rect()

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        self.rect, choice = rect, rect.cut_right(_CHOICE_WIDTH)[0]
        if _kind(meaning := self._button.meaning) != _USUAL_WEIGHT:
            return self._button.place(canvas, choice)
        if meaning != self._shown_weight:
            self._shown_weight = meaning
            self._weight.fill(str(meaning))
        weight, choice = choice.cut_right(_WEIGHT_WIDTH, 4)
        return self._button.place(canvas, choice) + self._weight.place(canvas, weight)

    def draw(self, canvas: Canvas) -> None:
        theme, symbol, y = canvas.theme, self._symbol, self.rect.centre_y
        chip, rest = self.rect.cut_right(_CHOICE_WIDTH)[1].cut_left(_CHIP_WIDTH, GAP)
        if is_colour(symbol):
            canvas.rect(chip, colour_of(symbol), Widget.radius)
            canvas.outline(chip, theme.line, Widget.radius)
        else:
            text = _shown(symbol)
            style = COUNTER if len(text) <= 4 and symbol != " " else CODE
            canvas.rect(chip, theme.background, Widget.radius)
            text = shortened(canvas, text, style, chip.width - 6)
            canvas.text(text, chip.centre, style, theme.text, Align.CENTRE)
        count = self._corrections.reading.sheet.counts[symbol]
        cells = ngettext("{count:,} cell", "{count:,} cells", count).format(count=count)
        if canvas.text(cells, (rest.x, y), SMALL, theme.muted) < rest.width - 28:
            canvas.icon("move-right", (rest.right - 14, y), 14, theme.muted)

    def _take_weight(self) -> None:
        if (text := self._weight.text.strip()) in map(str, WEIGHTS):
            self._shown_weight = int(text)
            self._corrections.set_meaning(self._symbol, int(text))


class SymbolList(Widget):
    """Shows as many rows as fit, and scrolls to the others."""

    scrolls = True
    scroll_per_notch = _ROW

    def __init__(
        self, corrections: Corrections, open_menu: OpenMenu, submit: Callable[[], None]
    ) -> None:
        self._corrections = corrections
        self._new_row = partial(
            _SymbolRow, corrections=corrections, open_menu=open_menu, submit=submit
        )
        self._rows: dict[str, _SymbolRow] = {}
        self._shown: list[_SymbolRow] = []
        # The symbols that need an answer come first, if they would otherwise be out of sight.
        self._leading = list(corrections.unknown)
        self._first = 0.0

    @property
    def count(self) -> int:
        return len(self._corrections.reading.sheet.counts)

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        room = max(1, int((rect.height + GAP) // (canvas.control_height + GAP)))
        symbols, placed = list(self._corrections.reading.sheet.counts), super().place(canvas, rect)
        if self.count > room:
            leading = set(self._leading)
            symbols.sort(key=lambda symbol: symbol not in leading)
            rect = rect.cut_right(_GUTTER)[1]
        self._first = clamp(self._first, 0, max(0, self.count - room))
        self._shown = []
        for symbol in symbols[round(self._first) :][:room]:
            if symbol not in self._rows:
                self._rows[symbol] = self._new_row(symbol)
            slot, rect = rect.cut_top(canvas.control_height, GAP)
            self._shown.append(self._rows[symbol])
            placed += self._rows[symbol].place(canvas, slot)
        for part in placed[1:]:
            part.scrolled_by = self
        return placed

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        for row in self._shown:
            row.draw(canvas)
        if (hidden := self.count - len(self._shown)) > 0:
            track = self.rect.cut_right(6)[0]
            height = max(24, track.height * len(self._shown) / self.count)
            top = track.y + (track.height - height) * self._first / hidden
            canvas.rect(track._replace(y=top, height=height), canvas.theme.muted, 3)

    def scroll(self, at: Point, right: float, down: float, eased: bool = False) -> None:
        self._first -= down / _ROW

    def turn_page(self, pages: int) -> None:
        self._first += pages * len(self._shown)

    def press(self, at: Point, button: MouseButton) -> None:
        self.drag(at)

    def drag(self, to: Point) -> None:
        if to[0] > self.rect.right - 2 * _GUTTER:
            share = (to[1] - self.rect.y) / self.rect.height
            self._first = share * self.count - len(self._shown) / 2


def _shown(symbol: str) -> str:
    """Returns a symbol's label: a word if it is blank, or its number if no font has it."""
    if symbol == " ":
        return _("space")
    if len(symbol) == 1 and not (symbol.isprintable() and platform().can_draw(symbol)):
        return f"U+{ord(symbol):04X}"
    return symbol
