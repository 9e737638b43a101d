"""The one place that reads pygame's input events. The rest of the program sees only these."""

from enum import Enum, auto
from typing import NamedTuple

import pygame

from game.ui.geometry import Point


class MouseButton(Enum):
    LEFT = pygame.BUTTON_LEFT
    MIDDLE = pygame.BUTTON_MIDDLE
    RIGHT = pygame.BUTTON_RIGHT


class Press(NamedTuple):
    at: Point
    button: MouseButton


class Release(NamedTuple):
    at: Point
    button: MouseButton


class Hover(NamedTuple):
    at: Point
    held: frozenset[MouseButton]


class Scroll(NamedTuple):
    notches: float  # away from the user


class Key(NamedTuple):
    chord: str
    repeated: bool


class KeyRelease(NamedTuple):
    chord: str  # as it was when the key went down


class Typed(NamedTuple):
    text: str


class DroppedFile(NamedTuple):
    name: str


class DroppedText(NamedTuple):
    text: str


class Signal(Enum):
    QUIT = auto()
    FOCUS_LOST = auto()
    FOCUS_GAINED = auto()
    POINTER_LEFT = auto()
    EXPOSED = auto()


Event = (
    Press | Release | Hover | Scroll | Key | KeyRelease | Typed | DroppedFile | DroppedText | Signal
)

_SIGNALS = {
    pygame.QUIT: Signal.QUIT,
    pygame.WINDOWCLOSE: Signal.QUIT,
    pygame.WINDOWFOCUSLOST: Signal.FOCUS_LOST,
    pygame.WINDOWFOCUSGAINED: Signal.FOCUS_GAINED,
    pygame.WINDOWLEAVE: Signal.POINTER_LEFT,
    pygame.WINDOWEXPOSED: Signal.EXPOSED,
    pygame.WINDOWSIZECHANGED: Signal.EXPOSED,
}
# The wheel also arrives as buttons 4 and 5, which are not among these.
_BUTTONS = {button.value: button for button in MouseButton}
_SIGNS = {"+": "+", "=": "+", "-": "-", "?": "?"}
_SIGN_KEYS = {pygame.K_PLUS: "+", pygame.K_EQUALS: "+", pygame.K_MINUS: "-"}
_NAMED_KEYS = {
    pygame.K_SPACE: "Space",
    pygame.K_LEFT: "Left",
    pygame.K_RIGHT: "Right",
    pygame.K_UP: "Up",
    pygame.K_DOWN: "Down",
    pygame.K_PAGEUP: "PageUp",
    pygame.K_PAGEDOWN: "PageDown",
    pygame.K_HOME: "Home",
    pygame.K_END: "End",
    pygame.K_TAB: "Tab",
    pygame.K_RETURN: "Enter",
    pygame.K_KP_ENTER: "Enter",
    pygame.K_ESCAPE: "Esc",
    pygame.K_BACKSPACE: "Backspace",
    pygame.K_DELETE: "Delete",
    pygame.K_F1: "F1",
    pygame.K_F11: "F11",
    pygame.K_KP_PLUS: "+",
    pygame.K_KP_MINUS: "-",
}
# Where a layout has no Latin letter or digit on a key, the key's place names it.
_KEY_PLACES = {
    getattr(pygame, f"KSCAN_{name}"): name for name in "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
}


class EventReader:
    def __init__(self) -> None:
        self._held_keys: dict[int, str | None] = {}

    def read(self, event: pygame.event.Event, zoom: float) -> Event | None:
        """`zoom` is the number of the window's units in one layout unit."""
        match event.type:
            case pygame.MOUSEBUTTONDOWN if event.button in _BUTTONS:
                return Press(_point(event, zoom), _BUTTONS[event.button])
            case pygame.MOUSEBUTTONUP if event.button in _BUTTONS:
                return Release(_point(event, zoom), _BUTTONS[event.button])
            case pygame.MOUSEMOTION:
                held = frozenset(b for b in MouseButton if event.buttons[b.value - 1])
                return Hover(_point(event, zoom), held)
            case pygame.MOUSEWHEEL:
                return Scroll(event.precise_y)
            case pygame.KEYDOWN:
                repeated = event.scancode in self._held_keys
                chord = _chord(event)
                self._held_keys.setdefault(event.scancode, chord)
                return Key(chord, repeated) if chord else None
            case pygame.KEYUP:
                chord = self._held_keys.pop(event.scancode, None)
                return KeyRelease(chord) if chord else None
            case pygame.WINDOWFOCUSLOST:
                self._held_keys.clear()
        return _with_text(event) or _SIGNALS.get(event.type)


def _with_text(event: pygame.event.Event) -> Event | None:
    match event.type:
        case pygame.TEXTINPUT:
            return Typed(event.text)
        case pygame.DROPFILE:
            return DroppedFile(event.file)
        case pygame.DROPTEXT:
            return DroppedText(event.text)
    return None


def _point(event: pygame.event.Event, zoom: float) -> Point:
    return event.pos[0] / zoom, event.pos[1] / zoom


def _chord(event: pygame.event.Event) -> str | None:
    if event.mod & pygame.KMOD_LALT:  # these belong to the desktop
        return None
    control = "Ctrl+" if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) else ""
    if event.unicode in _SIGNS:  # whether or not this layout needs Shift for it
        return control + _SIGNS[event.unicode]
    if control and event.key in _SIGN_KEYS:  # with Ctrl held, a key may give no text
        return control + _SIGN_KEYS[event.key]
    name: str | None
    if event.key in _NAMED_KEYS:
        name = _NAMED_KEYS[event.key]
    elif event.unicode.isascii() and event.unicode.isdigit():
        return control + str(event.unicode)
    elif pygame.K_a <= event.key <= pygame.K_z:
        name = chr(event.key).upper()
    else:
        name = _KEY_PLACES.get(event.scancode)
    shift = "Shift+" if event.mod & pygame.KMOD_SHIFT else ""
    return name and control + shift + name
