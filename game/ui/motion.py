"""Easing, and the clock that the interface's own small animations run on."""

import math
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from game.ui.geometry import clamp, lerp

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


@dataclass
class MotionUsage:
    """What some drawing read from the clock."""

    tweens: dict[Hashable, _Tween] = field(default_factory=dict)
    settled: bool = False  # it asked for no further frame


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

    @contextmanager
    def watching(self) -> Iterator[MotionUsage]:
        """Yields a record of what the block reads, which is complete when the block ends."""
        usage, tweens, next_frame = MotionUsage(), self._tweens, self._next_frame
        self._last_frame.update(tweens)
        self._tweens, self._next_frame = usage.tweens, math.inf
        try:
            yield usage
        finally:
            usage.settled = self._next_frame == math.inf
            self._tweens = tweens
            self.keep(usage)
            self.request_frame(next_frame)

    def keep(self, usage: MotionUsage) -> None:
        """Keeps the recorded values for one more frame, as if they had been read again."""
        self._tweens.update(usage.tweens)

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
