"""Bars of controls: one that overflows into a menu, and a cache for any bar."""

from collections.abc import Callable, Sequence

from game.core.i18n import N_
from game.ui.canvas import Canvas, RenderCache
from game.ui.geometry import Rect
from game.ui.motion import Memo
from game.ui.widgets.buttons import Button
from game.ui.widgets.menus import Dropdown, Menu
from game.ui.widgets.widget import GAP, Host, Widget, place_row, row_width, states


class Toolbar(Widget):
    def __init__(
        self,
        host: Host,
        left: Sequence[Widget],
        right: Sequence[Widget],
        minor: Sequence[Widget] = (),
    ) -> None:
        """On a small screen, the `minor` controls are the first to move into the menu."""
        self._left, self._right, self._minor = left, right, minor
        self._hidden: list[Widget] = []
        self.guests: Sequence[Widget] = ()  # have no room elsewhere, and are always in its menu
        self.elsewhere = ""  # the label of a command that has a button elsewhere for now
        self._more = Dropdown(
            N_("More controls"),
            lambda anchor: Menu([tool.menu_commands(host) for tool in self._hidden], anchor),
            icon="ellipsis",
        )

    def state(self) -> object:
        return states(self._left), states(self._right), self.guests, self.elsewhere

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        """Places the controls. If they don't all fit, the last ones move into the menu."""
        tools = [
            tool
            for tool in (*self._left, *self._right)
            if not (isinstance(tool, Button) and tool.command.label == self.elsewhere)
        ]
        shown, more = tools, []
        if self.guests or row_width(canvas, tools) + GAP > rect.width:
            shown, more = [], [self._more]
            for tool in sorted(tools, key=lambda tool: canvas.is_compact and tool in self._minor):
                if row_width(canvas, [*shown, tool, *more]) + GAP <= rect.width:
                    shown.append(tool)
                elif not canvas.is_compact:  # which has no room to waste
                    break
        self._hidden = [*(tool for tool in tools if tool not in shown), *self.guests]
        left = [tool for tool in self._left if tool in shown]
        right = [*(tool for tool in self._right if tool in shown), *more]
        right_end, _rest = rect.cut_right(row_width(canvas, right))
        for tool in self._hidden:
            tool.rect = rect.cut_right(self._more.width(canvas))[0]  # its popup opens here
        return place_row(canvas, left, rect) + place_row(canvas, right, right_end)


class CachedBar(Widget):
    """Caches a bar by its `state`. Any `animated` part is drawn over it in every frame."""

    def __init__(self, bar: Widget) -> None:
        self._bar = bar
        self._memo = Memo[list[Widget]]()
        self.static_parts: list[Widget] = []
        self._render_cache = RenderCache()
        self._layouts = 0

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        def place() -> list[Widget]:
            self.rect, parts = rect, self._bar.place(canvas, rect)
            self.static_parts = [part for part in parts if not part.animated]
            self._layouts += 1
            return [self, *parts]

        is_same = canvas.is_steady and rect == self.rect
        key = self._memo.key if is_same else (rect, canvas.bounds, canvas.state, self._bar.state())
        return self._memo.get(canvas.motion, key, place)

    def draw_static_parts(self, canvas: Canvas, pointed: object, draw: Callable[[], None]) -> None:
        """`pointed` stands for what the pointer is doing to them."""
        self._render_cache.draw(canvas, self.rect, (self._layouts, pointed), draw)
