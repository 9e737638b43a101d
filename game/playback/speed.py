"""Speeds: three presets, whose meaning is up to the scene, or a plain number of steps a second."""

from enum import StrEnum
from typing import NamedTuple


class Preset(StrEnum):
    SLOW = "slow"
    AVERAGE = "average"
    FAST = "fast"


Speed = Preset | float


class Pace(NamedTuple):
    """The presets of one run, in steps a second."""

    slow: float
    average: float
    fast: float
    finale: float = 0.0  # the seconds that the last step takes, if it has more to show

    def rate(self, speed: Speed) -> float:
        presets = {Preset.SLOW: self.slow, Preset.AVERAGE: self.average, Preset.FAST: self.fast}
        return presets[speed] if isinstance(speed, Preset) else speed

    def faster(self, speed: Speed, length: int) -> Speed | None:
        rate = self.rate(speed)
        return next((rung for rung in self._ladder(length) if self.rate(rung) > rate), None)

    def slower(self, speed: Speed, length: int) -> Speed | None:
        rate = self.rate(speed)
        return next((rung for rung in self._ladder(length)[::-1] if self.rate(rung) < rate), None)

    def _ladder(self, length: int) -> list[Speed]:
        """Goes on past the presets, until the whole run takes about a second."""
        rungs: list[Speed] = [self.slow / 4, self.slow / 2, *Preset]
        rate = self.fast
        while rate < length or rate == self.fast:
            rate *= 2 if rate < 500 else 10
            rungs.append(float(f"{rate:.2g}"))
        return rungs
