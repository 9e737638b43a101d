"""The bar along the top: the name, a tab for each scene, and the window's own commands."""

from collections.abc import Sequence

from game.core.i18n import N_
from game.ui.canvas import Align, Canvas
from game.ui.commands import Command
from game.ui.display_list import Sketch
from game.ui.fonts import BODY, Face, Style
from game.ui.geometry import Rect
from game.ui.theme import DARK, mix
from game.ui.widgets.buttons import Button, Kind, draw_highlight, icon_button
from game.ui.widgets.menus import Dropdown, Menu, menu
from game.ui.widgets.widget import Host, Interaction, Widget, place_row, row_width, states

_NAME = "Stepwell"
_NAME_STYLE = Style(Face.STRONG, 16)
_LOGO_ONLY_WIDTH = 38
_LOGO_BOUNDS = Rect(-12, -12, 24, 24)


def _draw_logo(sketch: Sketch) -> None:
    for y, half, color in (-6.5, 1.5, DARK.path), (0, 5, DARK.first_leg), (6.5, 8.5, DARK.accent):
        sketch.line((-half, y), (half, y), 5, color)


def window_icon(side: int = 64) -> Sketch:
    sketch = Sketch(_LOGO_BOUNDS, side / _LOGO_BOUNDS.width)
    _draw_logo(sketch)
    return sketch


class _Name(Button):
    """The program's logo and name. Only the logo shows when the bar is crowded."""

    def width(self, canvas: Canvas) -> float:
        return canvas.measure(_NAME, _NAME_STYLE) + 52

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        x, y = self.rect.x, self.rect.centre_y
        draw_highlight(canvas, self.rect, self.radius, interaction)
        canvas.sketch("logo", (x + 19, y), _LOGO_BOUNDS, 1, _draw_logo)
        if self.rect.width >= self.width(canvas) - 1:
            canvas.text(_NAME, (x + 40, y), _NAME_STYLE, canvas.theme.text)


class _TabButton(Button):
    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        theme, chosen = canvas.theme, self.command.chosen()
        lit = canvas.motion.toward((self, "lit"), chosen)
        draw_highlight(canvas, self.rect, self.radius, interaction)
        ink = mix(theme.muted, theme.text, max(lit, interaction.hover))
        style = BODY.strong if chosen else BODY
        canvas.text(self.command.title, self.rect.centre, style, ink, Align.CENTRE)
        underline = Rect.around((self.rect.centre_x, TopBar.HEIGHT - 1), self.rect.width * lit, 2)
        canvas.rect(underline, theme.accent)


class TopBar(Widget):
    HEIGHT = 52

    def __init__(
        self,
        host: Host,
        home: Command,
        tabs: Sequence[Command],
        tools: Sequence[Widget],
        share: Command,
    ) -> None:
        self._name = _Name(home)
        self._tabs = [_TabButton(tab, Kind.FLAT, padding=14) for tab in tabs]
        self._tools, self._share = tools, icon_button(share, Kind.FLAT)

        def scene_name() -> str:
            return next((tab.title for tab in tabs if tab.chosen()), _NAME)

        def all_tools(anchor: Widget) -> Menu:
            return Menu([[each for tool in tools for each in tool.menu_commands(host)]], anchor)

        self._scenes = Dropdown(N_("Choose a scene"), menu(tabs), value=scene_name, flat=True)
        self._menu = Dropdown(N_("Menu"), all_tools, icon="menu", flat=True)

    def state(self) -> object:
        return states(self._tabs), states(self._tools), self._share.state()

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        if canvas.is_compact:
            return super().place(canvas, rect) + self._place_compact(canvas, rect.inset(4))
        row = rect.inset(8, 0).with_height(canvas.target(34))
        others = row_width(canvas, self._tabs, gap=2) + row_width(canvas, self._tools, gap=2) + 24
        roomy = self._name.width(canvas) + others <= row.width
        name, row = row.cut_left(
            self._name.width(canvas) if roomy else canvas.target(_LOGO_ONLY_WIDTH), 12 * roomy
        )
        tools, row = row.moved(-8, 0).cut_right(row_width(canvas, self._tools, gap=2))
        return [
            *super().place(canvas, rect),
            *self._name.place(canvas, name),
            *place_row(canvas, self._tabs, row.moved(8, 0), gap=2),
            *place_row(canvas, self._tools, tools, gap=2),
        ]

    def _place_compact(self, canvas: Canvas, row: Rect) -> list[Widget]:
        corner, row = row.cut_right(self._menu.width(canvas))
        share, row = row.cut_right(canvas.control_height)
        logo, row = row.cut_left(canvas.control_height)
        for tool in self._tools:
            tool.rect = corner  # its popup opens here
        return [
            *self._name.place(canvas, logo),
            *place_row(canvas, [self._scenes], row),
            *self._share.place(canvas, share) * (not self._share.command.why_not()),
            *self._menu.place(canvas, corner),
        ]

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        canvas.rect(self.rect, canvas.theme.panel)
