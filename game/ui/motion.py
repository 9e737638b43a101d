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
    """Eases out a little past 1 and settles back: a pop."""
    return 1 + 2.7 * (t - 1) ** 3 + 1.7 * (t - 1) ** 2


def span(t: float, start: float, end: float) -> float:
    """How far `t` is from start to end, held between 0 and 1."""
    return clamp((t - start) / (end - start))


class _Glide(NamedTuple):
    origin: float
    target: float
    began: float


@dataclass
class Reading:
    """What some drawing read from the clock."""

    glides: dict[Hashable, _Glide] = field(default_factory=dict)
    settled: bool = False  # it asked for no further frame


class Motion:
    """Whatever reads a changing value here asks, by doing so, for another frame."""

    def __init__(self) -> None:
        self.now = 0.0
        self.reduced = False  # everything cuts to its end
        self.blend = 1.0  # how far through the latest tick the frame falls
        self._next_frame = 0.0
        self._glides: dict[Hashable, _Glide] = {}
        self._last_frame: dict[Hashable, _Glide] = {}

    @property
    def frame_due(self) -> bool:
        return self.now >= self._next_frame

    def begin_frame(self) -> None:
        """Forgets any value that the last frame didn't read."""
        self._last_frame, self._glides = self._glides, {}
        self._next_frame = math.inf

    def request_frame(self, at: float = 0.0) -> None:
        self._next_frame = min(self._next_frame, at)

    @contextmanager
    def watching(self) -> Iterator[Reading]:
        """Tells, afterwards, what was read meanwhile."""
        reading, glides, next_frame = Reading(), self._glides, self._next_frame
        self._last_frame.update(glides)
        self._glides, self._next_frame = reading.glides, math.inf
        try:
            yield reading
        finally:
            reading.settled = self._next_frame == math.inf
            self._glides = glides
            self.keep(reading)
            self.request_frame(next_frame)

    def keep(self, reading: Reading) -> None:
        """Remembers its values for one more frame, as if they had been read again."""
        self._glides.update(reading.glides)

    def progress(self, began: float, seconds: float) -> float:
        """From 0 to 1 over that time, evenly."""
        if self.reduced and self.now >= began:
            return 1
        if self.now < began + seconds:
            self.request_frame(began)
        return clamp((self.now - began) / seconds)

    def toward(self, key: Hashable, target: float, seconds: float = QUICK) -> float:
        """A value that eases to each new target. It starts at its first."""
        glide = self._glides.get(key) or self._last_frame.get(key)
        glide = None if self.reduced else glide
        if glide is None or (glide.target == target and self.now >= glide.began + seconds):
            self._glides[key] = glide or _Glide(target, target, -math.inf)
            return target
        value = lerp(glide.origin, glide.target, ease_out(self.progress(glide.began, seconds)))
        if target != glide.target:
            glide = _Glide(value, target, self.now)
            self.request_frame()
        self._glides[key] = glide
        return value
