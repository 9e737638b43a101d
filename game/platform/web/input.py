"""Turns what `page/input.js` reports into the events of `game.ui.events`."""

from collections.abc import Iterator
from typing import Any

from game.ui.events import (
    DroppedFile,
    DroppedText,
    Event,
    Hover,
    Key,
    KeyRelease,
    MouseButton,
    Pinch,
    Press,
    Release,
    Scroll,
    Signal,
)
from game.ui.screen import Screen
from game.ui.touch import Touch

_BUTTONS = MouseButton.LEFT, MouseButton.MIDDLE, MouseButton.RIGHT  # by the page's number
_HELD = {1: MouseButton.LEFT, 2: MouseButton.RIGHT, 4: MouseButton.MIDDLE}  # by bit
_PLAIN: dict[str, Any] = {
    "key": Key,
    "key up": KeyRelease,
    "scroll": Scroll,
    "file": DroppedFile,
    "text": DroppedText,
}


class EventReader:
    def __init__(self, screen: Screen) -> None:
        self._screen, self._touch = screen, Touch()

    def read(self, kind: str, *details: Any) -> Iterator[Event]:
        if kind in _PLAIN:
            yield _PLAIN[kind](*details)
        elif kind == "signal":
            if (signal := Signal[details[0]]) in (Signal.FOCUS_LOST, Signal.DRAG_CANCELLED):
                self._touch.forget_fingers()
            yield signal
        else:
            yield from self._from_pointer(kind, *details)

    def _from_pointer(self, kind: str, x: float, y: float, *details: Any) -> Iterator[Event]:
        at = x / self._screen.zoom, y / self._screen.zoom
        event: list[Any] = [kind, *details]
        match event:
            case "press", button, with_control:
                yield Press(at, _BUTTONS[button], with_control)
            case "release", button:
                yield Release(at, _BUTTONS[button])
            case "hover", bits:
                yield Hover(at, frozenset(each for bit, each in _HELD.items() if bits & bit))
            case "pinch", factor:
                yield Pinch(at, 0, 0, factor)
            case "finger down", finger:
                yield from self._touch.down(finger, at)
            case "finger move", finger:
                yield from self._touch.move(finger, at)
            case "finger up", finger:
                yield from self._touch.up(finger, at)
                self._screen.is_touched = True
