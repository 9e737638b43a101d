"""Reads a screen's pygame events."""

from collections.abc import Iterator

import pygame

from game.ui.events import (
    DroppedFile,
    DroppedText,
    Event,
    Hover,
    MouseButton,
    Press,
    Release,
    Signal,
)
from game.ui.input.keyboard import Keyboard
from game.ui.input.touch import Touch
from game.ui.input.wheel import Wheel
from game.ui.screen import Screen

_SIGNALS = {
    pygame.QUIT: Signal.QUIT,
    pygame.WINDOWCLOSE: Signal.QUIT,
    pygame.WINDOWFOCUSLOST: Signal.FOCUS_LOST,
    pygame.WINDOWFOCUSGAINED: Signal.FOCUS_GAINED,
    pygame.WINDOWLEAVE: Signal.POINTER_LEFT,
    pygame.WINDOWEXPOSED: Signal.EXPOSED,
    pygame.WINDOWSIZECHANGED: Signal.EXPOSED,
}
_BUTTONS = {button.value: button for button in MouseButton}


class EventReader:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._keyboard = Keyboard()
        self._wheel = Wheel(self._keyboard)
        self._touch = Touch()

    def read(self, now: float) -> Iterator[Event]:
        for raw in self._screen.events():
            if raw.type == pygame.WINDOWFOCUSLOST:
                self._keyboard.forget_held_keys()
                self._touch.forget_fingers()
            yield from self._from_touch(raw)
            if event := self._from_mouse(raw, now) or self._from_keys(raw) or _from_window(raw):
                yield event

    def _from_mouse(self, event: pygame.event.Event, now: float) -> Event | None:
        if getattr(event, "touch", False):  # SDL repeats the first finger as the mouse
            return None
        place = self._screen.layout_point
        match event.type:
            case pygame.MOUSEBUTTONDOWN if event.button in _BUTTONS:
                return Press(place(event.pos), _BUTTONS[event.button], self._keyboard.control_held)
            case pygame.MOUSEBUTTONUP if event.button in _BUTTONS:
                return Release(place(event.pos), _BUTTONS[event.button])
            case pygame.MOUSEMOTION:
                held = frozenset(b for b in MouseButton if event.buttons[b.value - 1])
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
        width, height = self._screen.pointer_size  # a finger's place is a share of each
        at = self._screen.layout_point((event.x * width, event.y * height))
        yield from follow((event.touch_id, event.finger_id), at)


def _from_window(event: pygame.event.Event) -> Event | None:
    match event.type:
        case pygame.DROPFILE:
            return DroppedFile(event.file)
        case pygame.DROPTEXT:
            return DroppedText(event.text)
    return _SIGNALS.get(event.type)
