"""Makes one finger on a touch screen act as the mouse, and two fingers pan and pinch."""

import math
from collections.abc import Hashable, Iterator
from enum import Enum, auto

from game.ui.events import Event, Hover, MouseButton, Pinch, Press, Release, Signal
from game.ui.geometry import Point, between

_LONGEST_TAP = 8  # layout units
_SMALLEST_PINCH = 1.1  # two fingers that only pan never stay exactly as far apart
_HELD = frozenset({MouseButton.LEFT})


class _Phase(Enum):
    LANDED = auto()  # nothing is pressed yet, since a second finger may be about to land
    DRAGGING = auto()
    PANNING = auto()
    PINCHING = auto()


class Touch:
    def __init__(self) -> None:
        self._fingers: dict[Hashable, Point] = {}
        self._phase = _Phase.LANDED
        self._landed_at: Point = (0, 0)
        self._first_spread = 1.0

    def down(self, finger: Hashable, at: Point) -> Iterator[Event]:
        self._fingers[finger] = at
        if len(self._fingers) == 1:
            self._phase, self._landed_at = _Phase.LANDED, at
            return
        if self._phase is _Phase.DRAGGING:
            yield Signal.DRAG_CANCELLED
        self._phase, self._first_spread = _Phase.PANNING, self._midpoint_and_spread()[1]

    def move(self, finger: Hashable, at: Point) -> Iterator[Event]:
        if finger not in self._fingers:
            return
        if len(self._fingers) > 1:
            yield self._pinch(finger, at)
            return
        self._fingers[finger] = at
        if self._phase is _Phase.LANDED and math.dist(self._landed_at, at) > _LONGEST_TAP:
            self._phase = _Phase.DRAGGING
            yield Press(self._landed_at, MouseButton.LEFT, swiping=True)
        if self._phase is _Phase.DRAGGING:
            yield Hover(at, _HELD)

    def up(self, finger: Hashable, at: Point) -> Iterator[Event]:
        if self._fingers.pop(finger, None) is None or self._fingers:
            return
        if self._phase is _Phase.LANDED:
            yield Press(self._landed_at, MouseButton.LEFT)
            yield Release(self._landed_at, MouseButton.LEFT)
        elif self._phase is _Phase.DRAGGING:
            yield Release(at, MouseButton.LEFT)
        yield Signal.POINTER_LEFT  # or the touched widget would stay highlighted

    def forget_fingers(self) -> None:
        self._fingers.clear()

    def _pinch(self, finger: Hashable, to: Point) -> Pinch:
        (x, y), spread = self._midpoint_and_spread()
        self._fingers[finger] = to
        middle, new_spread = self._midpoint_and_spread()
        if self._phase is _Phase.PANNING:
            spread = self._first_spread
            if max(spread, new_spread) / min(spread, new_spread) > _SMALLEST_PINCH:
                self._phase = _Phase.PINCHING
        factor = new_spread / spread if self._phase is _Phase.PINCHING else 1
        return Pinch(middle, middle[0] - x, middle[1] - y, factor)

    def _midpoint_and_spread(self) -> tuple[Point, float]:
        """Returns the point between the first two fingers, and how far apart they are."""
        first, second, *_others = self._fingers.values()
        return between(first, second, 0.5), max(1, math.dist(first, second))
