"""Speeds: three presets that each scene defines, or a number of steps per second."""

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
    until: int | None = None  # the position at which the run takes another pace

    def rate(self, speed: Speed) -> float:
        presets = {Preset.SLOW: self.slow, Preset.AVERAGE: self.average, Preset.FAST: self.fast}
        return presets[speed] if isinstance(speed, Preset) else speed

    def faster(self, speed: Speed, length: int) -> Speed | None:
        rate = self.rate(speed)
        return next((each for each in self._speeds(length) if self.rate(each) > rate), None)

    def slower(self, speed: Speed, length: int) -> Speed | None:
        rate = self.rate(speed)
        return next((each for each in self._speeds(length)[::-1] if self.rate(each) < rate), None)

    def _speeds(self, length: int) -> list[Speed]:
        """Returns the speeds to choose from, slowest first.

        They continue past the presets, until the whole run takes about a second.
        """
        speeds: list[Speed] = [self.slow / 4, self.slow / 2, *Preset]
        rate = self.fast
        while rate < length or rate == self.fast:
            rate *= 2 if rate < 500 else 10
            speeds.append(float(f"{rate:.2g}"))
        return speeds
