"""Easing, and the clock that the interface's own small animations run on."""

import math
from collections.abc import Callable, Hashable
from typing import Generic, NamedTuple, TypeVar

from game.ui.geometry import clamp, lerp

_Made = TypeVar("_Made")
QUICK = 0.14
GENTLE = 0.22


def ease_out(t: float) -> float:
    return 1 - (1 - t) ** 3


def ease_in_out(t: float) -> float:
    return (1 - math.cos(math.pi * t)) / 2


def overshoot(t: float) -> float:
    """Eases to a little past 1, and then back to 1."""
    return 1 + 2.7 * (t - 1) ** 3 + 1.7 * (t - 1) ** 2


def span(t: float, start: float, end: float) -> float:
    """Returns how far `t` is from start to end, limited to between 0 and 1."""
    return clamp((t - start) / (end - start))


class _Tween(NamedTuple):
    origin: float
    target: float
    began: float


class Motion:
    """The animation clock. Reading a value that is still changing requests another frame."""

    def __init__(self) -> None:
        self.now = 0.0
        self.reduced = False  # every animation jumps to its end
        self.blend = 1.0  # how far through the latest tick the frame falls
        self._next_frame = 0.0
        self._tweens: dict[Hashable, _Tween] = {}
        self._last_frame: dict[Hashable, _Tween] = {}

    @property
    def frame_due(self) -> bool:
        return self.now >= self._next_frame

    def begin_frame(self) -> None:
        """Forgets any value that the last frame didn't read."""
        self._last_frame, self._tweens = self._tweens, {}
        self._next_frame = math.inf

    def request_frame(self, at: float = 0.0) -> None:
        self._next_frame = min(self._next_frame, at)

    def record(self, make: Callable[[], _Made]) -> tuple[_Made, dict[Hashable, _Tween], bool]:
        """Returns a function's result, the values that it read, and whether all were at rest."""
        outer, next_frame = self._tweens, self._next_frame
        self._last_frame.update(outer)
        self._tweens, self._next_frame = {}, math.inf
        try:
            return make(), self._tweens, self._next_frame == math.inf
        finally:
            outer.update(self._tweens)
            self._tweens = outer
            self.request_frame(next_frame)

    def keep(self, tweens: dict[Hashable, _Tween]) -> None:
        """Keeps recorded values for one more frame, as if they had been read again."""
        self._tweens.update(tweens)

    def progress(self, began: float, seconds: float) -> float:
        """Returns a value that rises evenly from 0 to 1 in the `seconds` after `began`."""
        if self.reduced and self.now >= began:
            return 1
        if self.now < began + seconds:
            self.request_frame(began)
        return clamp((self.now - began) / seconds)

    def toward(self, key: Hashable, target: float, seconds: float = QUICK) -> float:
        """Returns a value that eases to each new target. It starts at its first target."""
        tween = self._tweens.get(key) or self._last_frame.get(key)
        tween = None if self.reduced else tween
        if tween is None or (tween.target == target and self.now >= tween.began + seconds):
            self._tweens[key] = tween or _Tween(target, target, -math.inf)
            return target
        value = lerp(tween.origin, tween.target, ease_out(self.progress(tween.began, seconds)))
        if target != tween.target:
            tween = _Tween(value, target, self.now)
            self.request_frame()
        self._tweens[key] = tween
        return value


class Memo(Generic[_Made]):
    """Keeps a layout or a drawing for as long as its key is the same and nothing in it moves."""

    _made: _Made

    def __init__(self) -> None:
        self.key: object = None
        self._tweens: dict[Hashable, _Tween] = {}
        self._is_settled = False

    def get(self, motion: Motion, key: object, make: Callable[[], _Made]) -> _Made:
        if self._is_settled and key == self.key:
            motion.keep(self._tweens)
        else:
            self._made, self._tweens, self._is_settled = motion.record(make)
            self.key = key
        return self._made
