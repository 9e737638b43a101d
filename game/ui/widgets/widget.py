"""The base class of controls, which are measured, placed, drawn, and sent input."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from game.ui.canvas import Canvas
from game.ui.commands import Command
from game.ui.events import Cursor, MouseButton
from game.ui.geometry import Point, Rect
from game.ui.theme import CONTROL_RADIUS

GAP = 8


class Interaction(NamedTuple):
    """A widget's hover, press and focus state. The amounts ease between 0 and 1."""

    hover: float = 0.0
    press: float = 0.0
    pointer: Point | None = None  # the pointer's position, unless a popup is over the page
    focused: bool = False


class Tip(NamedTuple):
    text: str
    keys: tuple[str, ...] = ()
    aside: str | None = None  # such as why a control is disabled


class Host(Protocol):
    """What a widget may ask of the window that it is in."""

    focused: "Widget | None"
    popup: "Widget | None"

    @property
    def page_is_live(self) -> bool:
        """Says whether the window has the focus and no popup covers it."""

    def run(self, command: Command) -> None: ...

    def open(self, popup: "Widget") -> None: ...

    def close(self) -> None: ...

    def cancel_drag(self) -> bool: ...


class Widget:
    rect = Rect()
    radius: float = CONTROL_RADIUS
    focusable = False
    back: Command | None = None  # as a popup, what Esc does in place of closing it
    focused_first = False  # Tab comes to it first
    modal = False  # as a popup, it stays open until it is answered
    focuses_a_field = True  # as a popup, it opens with its first text field ready for typing
    scrolled_by: "Widget | None" = None  # the list that it is in, which the wheel scrolls
    animated = False  # it changes in most frames of a run
    drags_with: tuple[MouseButton, ...] = (MouseButton.LEFT,)
    scrolls = False  # a finger that slides over it scrolls it, and does not drag
    draggable = False  # a finger that slides over it drags it, even in a popup that scrolls
    least_height: float = 200  # that it shrinks to as a row, before its whole dialog scrolls
    wheel_zooms = False  # the wheel zooms it, and does not scroll
    scroll_per_notch: float = 60  # how far one notch of the wheel or the trackpad scrolls it

    def menu_commands(self, host: Host) -> Sequence[Command]:
        """Returns the commands that a menu offers when there is no room for the widget."""
        return ()

    def state(self) -> object:
        """Returns what its size and appearance depend on, besides the pointer.

        The default is a new object each time, so the widget always counts as changed.
        """
        return object()

    def width(self, canvas: Canvas) -> float:
        return 0

    def height(self, canvas: Canvas, width: float) -> float:
        """Returns the height that the widget needs as a row of a dialog."""
        return canvas.control_height

    def place(self, canvas: Canvas, rect: Rect) -> list["Widget"]:
        """Places the widget. Returns it and its parts, from the back to the front."""
        self.rect = rect
        return [self]

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        pass

    def tip(self) -> Tip | None:
        return None

    def targets(self) -> Sequence[tuple[str, Rect]]:
        """Returns the places in it that a click acts on, each named for a screen reader."""
        return ()

    def cursor(self, at: Point) -> Cursor:
        return Cursor.HAND if self.focusable else Cursor.ARROW

    def activate(self, host: Host) -> None:
        """Handles a click, or Enter while the widget has the focus."""

    def confirm(self, host: Host) -> None:
        """Handles Enter while the widget is the popup and nothing in it has the focus."""

    def closed(self) -> None:
        """Runs after the widget is closed as a popup."""

    # A press is followed by drags, wherever the pointer goes, and then a release or a cancel.

    def press(self, at: Point, button: MouseButton) -> None:
        pass

    def drag(self, to: Point) -> None:
        pass

    def release(self, at: Point) -> None:
        pass

    def cancel(self) -> None:
        pass

    def scroll(self, at: Point, right: float, down: float, eased: bool = False) -> None:
        """Moves its content by this distance."""

    def zoom(self, at: Point, factor: float, eased: bool = False) -> None:
        """Enlarges its content around a point."""

    def key(self, chord: str) -> bool:
        """Handles a key while it has the focus or is the popup. Returns True if it used the key."""
        return False


def states(widgets: Sequence[Widget]) -> list[object]:
    return [widget.state() for widget in widgets]


def row_width(canvas: Canvas, widgets: Sequence[Widget], gap: float = GAP) -> float:
    return sum(widget.width(canvas) for widget in widgets) + gap * max(0, len(widgets) - 1)


def place_row(
    canvas: Canvas, widgets: Sequence[Widget], rect: Rect, gap: float = GAP
) -> list[Widget]:
    """Places the widgets side by side from the left, each at its own width."""
    placed = []
    for widget in widgets:
        slot, rect = rect.cut_left(widget.width(canvas), gap)
        placed += widget.place(canvas, slot)
    return placed


def wrapped_rows(
    canvas: Canvas, widgets: Sequence[Widget], width: float, gap: float = GAP
) -> list[list[Widget]]:
    rows: list[list[Widget]] = []
    for widget in widgets:
        if not rows or row_width(canvas, [*rows[-1], widget], gap) > width:
            rows.append([])
        rows[-1].append(widget)
    return rows
