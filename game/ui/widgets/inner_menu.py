"""A menu inside a dialog. The window has only one popup, so the dialog places this itself."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from game.core.i18n import N_
from game.ui.canvas import Canvas
from game.ui.commands import Command
from game.ui.events import MouseButton
from game.ui.geometry import Point, Rect
from game.ui.widgets.menus import Menu
from game.ui.widgets.widget import Host, Widget

_PAGE = 9  # items
_STEPS = {"Down": 1, "Tab": 1, "Up": -1, "Shift+Tab": -1}


class InnerMenu(Widget):
    """While it is open, it lies under its items and over all else, so that a click closes it."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._menu: Menu | None = None
        self._anchor: Widget | None = None
        self._items: list[Widget] = []

    def open(self, commands: Sequence[Command], anchor: Widget, first: int = 0) -> None:
        def run(command: Command) -> None:
            self.close()
            command.action()

        items = [replace(each, action=partial(run, each)) for each in commands[first:][:_PAGE]]
        following = first + _PAGE if first + _PAGE < len(commands) else 0
        more = Command(N_("More…"), partial(self.open, commands, anchor, following))
        self._menu = Menu([items, [more] * (len(commands) > _PAGE)], anchor, stays_open=True)
        self._anchor = anchor

    def close(self) -> bool:
        """Returns True if it was open."""
        was_open, self._menu = self._menu is not None, None
        if self._host.focused in self._items:
            self._host.focused = self._anchor
        return was_open

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        if self._menu is None:
            return []
        sheet, *self._items = self._menu.place(canvas, rect)
        return [*super().place(canvas, rect), sheet, *self._items]

    def press(self, at: Point, button: MouseButton) -> None:
        self.close()

    def key(self, chord: str) -> bool:
        if self._menu is None:
            return False
        focused, items = self._host.focused, self._items
        if by := _STEPS.get(chord):
            index = items.index(focused) + by if focused in items else min(0, by)
            self._host.focused = items[index % len(items)]
        elif chord == "Enter" and focused not in items:
            self.close()
        else:
            return False
        return True
