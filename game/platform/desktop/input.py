"""Turns pygame's input events into those of `game.ui.events`."""

import math
from collections.abc import Callable, Iterable, Iterator

import pygame

from game.ui.events import (
    Composition,
    DroppedFile,
    DroppedText,
    Event,
    Hover,
    Key,
    KeyRelease,
    MouseButton,
    Press,
    Release,
    Scroll,
    Signal,
    Typed,
)
from game.ui.geometry import Point
from game.ui.screen import Screen
from game.ui.touch import Touch

_SIGNS = {"+": "+", "=": "+", "-": "-", "?": "?", "[": "[", "]": "]"}
_SIGN_KEYS = {pygame.K_PLUS: "+", pygame.K_EQUALS: "+", pygame.K_MINUS: "-"}
_KEYPAD_DIGITS = {getattr(pygame, f"K_KP{digit}"): digit for digit in "0123456789"}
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
    pygame.K_F5: "F5",
    pygame.K_F11: "F11",
    pygame.K_KP_PLUS: "+",
    pygame.K_KP_MINUS: "-",
}
# Where a layout has no Latin letter or digit on a key, the key's place names it.
_KEY_PLACES = {
    getattr(pygame, f"KSCAN_{name}"): name for name in "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
}


class Keyboard:
    """Names each key press as a chord, such as Ctrl+Shift+Z, and follows an input method."""

    def __init__(self) -> None:
        self.control_held = self.shift_held = False
        self._held: dict[int, str | None] = {}
        self._composing = ""

    def key_down(self, event: pygame.event.Event) -> Key | None:
        self._note_modifiers(event.mod)
        repeated, chord = event.scancode in self._held, _chord(event)
        self._held.setdefault(event.scancode, chord)
        return Key(chord, repeated) if chord else None

    def key_up(self, event: pygame.event.Event) -> KeyRelease | None:
        self._note_modifiers(event.mod)
        chord = self._held.pop(event.scancode, None)
        return KeyRelease(chord) if chord else None

    def typed(self, event: pygame.event.Event) -> Typed:
        self._composing = ""
        return Typed(event.text)

    def composed(self, event: pygame.event.Event) -> Composition:
        # On Linux a long composition comes in pieces, each with its own place and length.
        continues = (event.start, event.length) == (len(self._composing), len(event.text))
        before = self._composing if continues and event.text else ""
        self._composing = text = before + event.text
        return Composition(text, min(len(text), max(0, event.start + event.length)))

    def forget_held_keys(self) -> None:
        self._held.clear()
        self._note_modifiers(pygame.KMOD_NONE)

    def _note_modifiers(self, modifiers: int) -> None:
        self.control_held = _has_control(modifiers)
        self.shift_held = bool(modifiers & pygame.KMOD_SHIFT)


def _has_control(modifiers: int) -> bool:
    if modifiers & (pygame.KMOD_RALT | pygame.KMOD_MODE):  # Windows adds a left Ctrl to AltGr
        modifiers &= ~pygame.KMOD_LCTRL
    return bool(modifiers & (pygame.KMOD_CTRL | pygame.KMOD_GUI))


def _character(event: pygame.event.Event) -> str:
    """Returns what the key types. While text input is stopped, pygame misses these two cases."""
    if event.unicode == "/" and event.key == pygame.K_SLASH and event.mod & pygame.KMOD_SHIFT:
        return "?"
    if not event.unicode and event.mod & pygame.KMOD_NUM:
        return _KEYPAD_DIGITS.get(event.key, "")
    return str(event.unicode)


def _chord(event: pygame.event.Event) -> str | None:
    if event.mod & pygame.KMOD_LALT:  # these belong to the desktop
        return None
    control, character = "Ctrl+" if _has_control(event.mod) else "", _character(event)
    if character in _SIGNS:  # whether or not this layout needs Shift for it
        return control + _SIGNS[character]
    if control and event.key in _SIGN_KEYS:  # with Ctrl held, a key may give no text
        return control + _SIGN_KEYS[event.key]
    name: str | None
    if event.key in _NAMED_KEYS:
        name = _NAMED_KEYS[event.key]
    elif character.isascii() and character.isdigit():
        return control + character
    elif pygame.K_a <= event.key <= pygame.K_z:
        name = chr(event.key).upper()
    else:
        name = _KEY_PLACES.get(event.scancode)
    shift = "Shift+" if event.mod & pygame.KMOD_SHIFT else ""
    return name and control + shift + name


_LONGEST_PAUSE = 0.4  # seconds, within one stroke of the trackpad


class Wheel:
    """Tells a trackpad's scrolling, which pans a stage, from a wheel's, which zooms it."""

    def __init__(self, keyboard: Keyboard) -> None:
        self._keyboard = keyboard
        self._trackpad_until = -math.inf

    def read(self, event: pygame.event.Event, now: float) -> Scroll:
        right, down = -event.precise_x, event.precise_y
        # Only a trackpad goes sideways or by part of a notch, but it doesn't in every event.
        if from_trackpad := bool(right or down % 1 or now < self._trackpad_until):
            self._trackpad_until = now + _LONGEST_PAUSE
        # Windows reports a pinch on the trackpad as the wheel with Ctrl held.
        pans = (from_trackpad or self._keyboard.shift_held) and not self._keyboard.control_held
        return Scroll(right, down, wheel_zooms=not pans)


_SIGNALS = {
    pygame.QUIT: Signal.QUIT,
    pygame.WINDOWCLOSE: Signal.QUIT,
    pygame.WINDOWFOCUSLOST: Signal.FOCUS_LOST,
    pygame.WINDOWFOCUSGAINED: Signal.FOCUS_GAINED,
    pygame.WINDOWLEAVE: Signal.POINTER_LEFT,
    pygame.WINDOWEXPOSED: Signal.EXPOSED,
    pygame.WINDOWSIZECHANGED: Signal.EXPOSED,
}
_BUTTONS = {
    pygame.BUTTON_LEFT: MouseButton.LEFT,
    pygame.BUTTON_MIDDLE: MouseButton.MIDDLE,
    pygame.BUTTON_RIGHT: MouseButton.RIGHT,
}


class EventReader:
    def __init__(self, screen: Screen, pointer_size: Callable[[], tuple[int, int]]) -> None:
        """`pointer_size` gives the screen's size in the units of pointer events."""
        self._screen, self._pointer_size = screen, pointer_size
        self._keyboard = Keyboard()
        self._wheel = Wheel(self._keyboard)
        self._touch = Touch()

    def read(self, events: Iterable[pygame.event.Event], now: float) -> Iterator[Event]:
        for raw in events:
            if raw.type == pygame.WINDOWFOCUSLOST:
                self._keyboard.forget_held_keys()
                self._touch.forget_fingers()
            yield from self._from_touch(raw)
            if event := self._from_mouse(raw, now) or self._from_keys(raw) or _from_window(raw):
                yield event

    def _layout_point(self, pointer: Point) -> Point:
        (width, height), (across, down) = self._screen.pixel_size, self._pointer_size()
        x, y = pointer[0] * width / max(1, across), pointer[1] * height / max(1, down)
        return x / self._screen.scale, y / self._screen.scale

    def _from_mouse(self, event: pygame.event.Event, now: float) -> Event | None:
        if getattr(event, "touch", False):  # SDL repeats the first finger as the mouse
            return None
        place = self._layout_point
        match event.type:
            case pygame.MOUSEBUTTONDOWN if event.button in _BUTTONS:
                return Press(place(event.pos), _BUTTONS[event.button], self._keyboard.control_held)
            case pygame.MOUSEBUTTONUP if event.button in _BUTTONS:
                return Release(place(event.pos), _BUTTONS[event.button])
            case pygame.MOUSEMOTION:
                held = frozenset(b for n, b in _BUTTONS.items() if event.buttons[n - 1])
                return Hover(place(event.pos), held)
            case pygame.MOUSEWHEEL:
                return self._wheel.read(event, now)
        return None

    def _from_keys(self, event: pygame.event.Event) -> Event | None:
        match event.type:
            case pygame.KEYDOWN:
                return self._keyboard.key_down(event)
            case pygame.KEYUP:
                return self._keyboard.key_up(event)
            case pygame.TEXTINPUT:
                return self._keyboard.typed(event)
            case pygame.TEXTEDITING:
                return self._keyboard.composed(event)
        return None

    def _from_touch(self, event: pygame.event.Event) -> Iterator[Event]:
        match event.type:
            case pygame.FINGERDOWN:
                follow = self._touch.down
            case pygame.FINGERMOTION:
                follow = self._touch.move
            case pygame.FINGERUP:
                follow = self._touch.up
            case _:
                return
        width, height = self._pointer_size()  # a finger's place is a share of each
        at = self._layout_point((event.x * width, event.y * height))
        yield from follow((event.touch_id, event.finger_id), at)
        # Not before the finger lifts, or the controls would move from under it.
        self._screen.is_touched |= event.type == pygame.FINGERUP


def _from_window(event: pygame.event.Event) -> Event | None:
    match event.type:
        case pygame.DROPFILE:
            return DroppedFile(event.file)
        case pygame.DROPTEXT:
            return DroppedText(event.text)
    return _SIGNALS.get(event.type)
