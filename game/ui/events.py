"""The input events that the program sees, and the cursors. Points are in layout units."""

from enum import Enum, auto
from typing import NamedTuple

from game.ui.geometry import Point


class MouseButton(Enum):
    LEFT = auto()
    MIDDLE = auto()
    RIGHT = auto()


class Press(NamedTuple):
    at: Point
    button: MouseButton
    with_control: bool = False  # Ctrl is held
    swiping: bool = False  # it is a finger that has begun to slide


class Release(NamedTuple):
    at: Point
    button: MouseButton


class Hover(NamedTuple):
    at: Point
    held: frozenset[MouseButton]


class Scroll(NamedTuple):
    """A scroll by the wheel or the trackpad, in notches."""

    right: float
    down: float
    wheel_zooms: bool  # it zooms a stage, and does not pan it


class Pinch(NamedTuple):
    """Two fingers have moved what is between them, and have enlarged it by a factor."""

    at: Point
    right: float
    down: float
    factor: float


class Key(NamedTuple):
    chord: str
    repeated: bool


class KeyRelease(NamedTuple):
    chord: str  # as it was when the key went down


class Typed(NamedTuple):
    text: str


class Composition(NamedTuple):
    """An input method is building this text, which is not typed yet. It is empty when that ends."""

    text: str = ""
    caret: int = 0


class DroppedFile(NamedTuple):
    name: str


class DroppedText(NamedTuple):
    text: str


class Signal(Enum):
    QUIT = auto()
    FOCUS_LOST = auto()
    FOCUS_GAINED = auto()
    POINTER_LEFT = auto()
    DRAG_CANCELLED = auto()
    EXPOSED = auto()


PointerEvent = Press | Release | Hover | Scroll | Pinch
Event = PointerEvent | Key | KeyRelease | Typed | Composition | DroppedFile | DroppedText | Signal


class Cursor(Enum):
    """The pointer's shapes, by their names in CSS."""

    ARROW = "default"
    HAND = "pointer"
    MOVE = "move"
    TEXT = "text"
    DRAW = "crosshair"
