"""Menus, and the buttons that open them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import NamedTuple

from game.core.i18n import N_, _
from game.ui.canvas import Canvas
from game.ui.commands import Command, Text, translate
from game.ui.events import MouseButton
from game.ui.fonts import BODY, LABEL, SMALL
from game.ui.geometry import Point, Rect
from game.ui.paragraph import Paragraph
from game.ui.theme import CARD_RADIUS, mix
from game.ui.widgets.buttons import ICON_SIZE, Button, draw_highlight, interaction_fill
from game.ui.widgets.floating import beside, draw_keycaps, draw_sheet, keycaps_width
from game.ui.widgets.widget import Host, Interaction, Tip, Widget

Groups = Sequence[Sequence[Command]]  # a line is drawn between one group and the next

_PADDING = 6
_GROUP_GAP = 9


class Submenu(Command):
    """A command that opens another menu in place of its own."""


class MenuItem(Button):
    def __init__(self, command: Command, stays_open: bool, explains: bool = False) -> None:
        super().__init__(command)
        self._stays_open = stays_open
        self.explains = explains and bool(command.about)

    def width(self, canvas: Canvas) -> float:
        keys = keycaps_width(canvas, self._keys(canvas))
        note = canvas.measure(self.command.description, SMALL) if self.explains else 0
        return 34 + max(canvas.measure(self.command.title, BODY) + keys, note) + 24

    def height(self, canvas: Canvas, width: float) -> float:
        title, note = self._paragraphs(canvas, width)
        words = title.height + (note.height - 3 if self.explains else 0)
        return canvas.target(words + 12)

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        theme, command, (x, y) = canvas.theme, self.command, (self.rect.x, self.rect.centre_y)
        enabled = command.why_not() is None
        draw_highlight(canvas, self.rect, self.radius, interaction if enabled else Interaction())
        ink = theme.text if enabled else mix(theme.muted, theme.panel, 0.45)
        if command.chosen():
            canvas.icon("check", (x + 17, y), ICON_SIZE, theme.accent)
        elif command.icon:
            canvas.icon(command.icon_name, (x + 17, y), ICON_SIZE, ink)
        title, note = self._paragraphs(canvas, self.rect.width)
        top = y - (title.height + (note.height - 3 if self.explains else 0)) / 2
        title.draw(canvas, (x + 34, top), ink)
        note.draw(canvas, (x + 34, top + title.height - 3), theme.muted)
        if isinstance(command, Submenu):
            canvas.icon("chevron-right", (self.rect.right - 13, y), ICON_SIZE, theme.muted)
        draw_keycaps(canvas, self._keys(canvas), (self.rect.right - 6, y))

    def _keys(self, canvas: Canvas) -> Sequence[str]:
        return () if canvas.is_for_fingers else self.command.keys[:1]

    def _paragraphs(self, canvas: Canvas, width: float) -> tuple[Paragraph, Paragraph]:
        title, note = self.command.title, self.command.description if self.explains else ""
        room = width - 50
        return Paragraph(canvas, title, BODY, room), Paragraph(canvas, note, SMALL, room)

    def tip(self) -> Tip | None:
        says_more = self.command.about and not self.explains
        return super().tip() if says_more or self.command.why_not() else None

    def activate(self, host: Host) -> None:
        if not (self._stays_open or self.command.repeats):  # such as a step, to take again
            host.close()
        super().activate(host)


class Menu(Widget):
    radius = CARD_RADIUS

    def __init__(
        self, groups: Groups, anchor: Widget, stays_open: bool = False, explains: bool = False
    ) -> None:
        """If it `explains`, each item has its description under it, and not in a tooltip."""
        self._groups = [
            [MenuItem(each, stays_open, explains) for each in group] for group in groups if group
        ]
        self._anchor = anchor

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        """Places the menu beside its anchor, within the rectangle."""
        items = [item for group in self._groups for item in group]
        anchor = self._anchor.rect
        width = max(anchor.width, *(item.width(canvas) + 2 * _PADDING for item in items))
        width = min(width, rect.width - 16)
        heights = {item: item.height(canvas, width - 2 * _PADDING) for item in items}
        height = sum(heights.values()) + (len(self._groups) - 1) * _GROUP_GAP + 2 * _PADDING
        self.rect = beside(anchor, anchor.x, width, height, rect)
        rest = self.rect.inset(_PADDING)
        for group in self._groups:
            for item in group:
                item.rect, rest = rest.cut_top(heights[item], _GROUP_GAP * (item is group[-1]))
        return [self, *items]

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        draw_sheet(canvas, self.rect, self.radius)
        for first, *_others in self._groups[1:]:
            canvas.rect(
                Rect(first.rect.x, first.rect.y - 5, first.rect.width, 1), canvas.theme.line
            )


class Dropdown(Widget):
    """Opens a popup beside itself. Shows a label, the current choice, both, or an icon alone."""

    focusable = True

    def __init__(
        self,
        about: Text,
        popup: Callable[[Widget], Widget],
        label: Text = "",
        value: Callable[[], str] = lambda: "",
        icon: str = "",
        flat: bool = False,
    ) -> None:
        self._flat = flat
        self._about = about
        self._popup = popup
        self._label = label
        self._value = value
        self._icon = icon

    @property
    def title(self) -> str:
        return (self._label and translate(self._label)) or self._value() or translate(self._about)

    def menu_commands(self, host: Host) -> Sequence[Command]:
        return [Command(lambda: f"{self.title}…", lambda: self.activate(host))]

    def state(self) -> object:
        return self._label and translate(self._label), self._value()

    def width(self, canvas: Canvas) -> float:
        words = sum(canvas.measure(text, BODY) + 6 for text in self._words(canvas))
        return round(words) + ICON_SIZE + 22 if words else canvas.target(32)

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        theme, (x, y) = canvas.theme, (self.rect.x + 12, self.rect.centre_y)
        plain = mix(theme.muted, theme.text, interaction.hover) if self._flat else theme.text
        if self._flat:
            draw_highlight(canvas, self.rect, self.radius, interaction)
        else:
            canvas.rect(self.rect, interaction_fill(theme.raised, theme, interaction), self.radius)
        words = self._words(canvas)
        for text in words:
            x += canvas.text(text, (x, y), BODY, plain if text is words[-1] else theme.muted) + 6
        ink = theme.muted if words else plain
        centre = self.rect.right - 18 if words else self.rect.centre_x, y
        canvas.icon(self._icon or "chevron-down", centre, ICON_SIZE, ink)

    def tip(self) -> Tip | None:
        return Tip(translate(self._about))

    def activate(self, host: Host) -> None:
        host.open(self._popup(self))

    def _words(self, canvas: Canvas) -> list[str]:
        words = [text for text in (self._label and translate(self._label), self._value()) if text]
        return words[-1:] if canvas.is_compact else words


def menu(*groups: Sequence[Command]) -> Callable[[Widget], Widget]:
    """Returns the popup function for a dropdown whose items never change."""
    return lambda anchor: Menu(groups, anchor)


def chooser(about: str, choices: Callable[[], Sequence[Command]]) -> Dropdown:
    """Returns a dropdown that shows which of its commands is chosen, or `about` if none is."""

    def chosen() -> str:
        return next((each.title for each in choices() if each.chosen()), translate(about))

    return Dropdown(about, lambda anchor: Menu([choices()], anchor), value=chosen)


def submenu(
    host: Host,
    label: Text,
    commands: Sequence[Command],
    make: Callable[[Groups], Menu],
    parent: Callable[[], Widget],
    icon: str = "",
    about: Text = "",
) -> Submenu:
    """Returns an item that leads to more commands. Their menu begins with the way back."""

    def show() -> None:
        back = Command(N_("Go back"), lambda: host.open(parent()), "chevron-left")
        popup = make([[back], commands])
        popup.back = back
        host.open(popup)

    def holds_choice() -> bool:
        return any(each.chosen() for each in commands)

    return Submenu(label, show, icon, chosen=holds_choice, about=about)


class Group(NamedTuple):
    heading: str  # marked with N_
    commands: Sequence[Command]


class ColumnMenu(Widget):
    """A menu of many commands, in groups with headings, and in columns side by side."""

    radius = CARD_RADIUS

    def __init__(
        self, columns: Sequence[Sequence[Group]], anchor: Widget, stays_open: bool = False
    ) -> None:
        self._anchor = anchor
        self._columns: list[list[str | Widget]] = [[] for _groups in columns]
        for rows, groups in zip(self._columns, columns, strict=True):
            for heading, commands in groups:
                rows += heading, *(MenuItem(each, stays_open) for each in commands)
        self._headings: list[tuple[str, Point]] = []

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        columns = [list(chain(*self._columns))] if canvas.is_compact else self._columns
        anchor, rows = self._anchor.rect, max(map(len, columns))
        widths = [
            max(row.width(canvas) for row in column if isinstance(row, Widget))
            for column in columns
        ]
        widths = [min(width, rect.width - 16 - 2 * _PADDING) for width in widths]
        height = canvas.control_height
        size = sum(widths) + 2 * _PADDING, rows * height + 2 * _PADDING
        self.rect = beside(anchor, anchor.x, *size, rect)
        placed: list[Widget] = [self]
        rest, self._headings = self.rect.inset(_PADDING), []
        for column, width in zip(columns, widths, strict=True):
            area, rest = rest.cut_left(width)
            for row in column:
                slot, area = area.cut_top(height)
                if isinstance(row, Widget):
                    placed += row.place(canvas, slot)
                else:
                    self._headings.append((row, (slot.x + 34, slot.centre_y + 2)))
        return placed

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        draw_sheet(canvas, self.rect, self.radius)
        for heading, at in self._headings:
            canvas.text(_(heading).upper(), at, LABEL, canvas.theme.muted)


_PAGE = 9  # items
_STEPS = {"Down": 1, "Tab": 1, "Up": -1, "Shift+Tab": -1}


class InnerMenu(Widget):
    """A menu inside a dialog. The window has only one popup, so the dialog places this itself.

    While it is open, it lies under its items and over all else, so that a click closes it.
    """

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
