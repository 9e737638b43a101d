"""Names each key press as a chord, such as Ctrl+Shift+Z, and follows an input method."""

import pygame

from game.ui.events import Composition, Key, KeyRelease, Typed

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
