"""The player, which gives every scene its play, pause, step, rewind and seek on a timeline."""

import math
from collections.abc import Callable
from enum import StrEnum
from typing import Any, NamedTuple

from game.core.timeline import END, Moment, Timeline

FORWARDS, BACKWARDS = 1, -1

# A single step takes at most STEP_SECONDS. Queued steps speed up, by CATCH_UP_SECONDS.
STEP_SECONDS = 0.5
CATCH_UP_SECONDS = 0.1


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
        rate: float = getattr(self, speed) if isinstance(speed, Preset) else speed
        return rate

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


class Player:
    def __init__(self, timeline: Timeline[Any, Any], pace: Callable[[], Pace]) -> None:
        self._timeline = timeline
        self.pace = pace
        self.speed: Speed = Preset.AVERAGE
        self.direction = FORWARDS
        self.playing = False
        self.moment = Moment(0)
        self._before_tick = self.moment
        self._stepping_to: int | None = None
        self._pending_seek: Moment | None = None  # a target that is not computed yet
        self._by_line = False
        self._shown: tuple[object, Moment] = None, self.moment  # a frame asks for it many times
        self.barrier: int | None = None  # a position at which going forwards stops

    @property
    def timeline(self) -> Timeline[Any, Any]:
        return self._timeline

    @timeline.setter
    def timeline(self, timeline: Timeline[Any, Any]) -> None:
        """Closes the old timeline, and removes its barrier."""
        if timeline is not self._timeline:
            self._timeline.close()
        self._timeline, self.barrier = timeline, None

    @property
    def position(self) -> int:
        return self.moment.position

    @property
    def rate(self) -> float:
        return self.pace().rate(self.speed)

    @property
    def at_start(self) -> bool:
        return self.place == Moment(0)

    @property
    def at_end(self) -> bool:
        return self.timeline.complete and self.place.position >= self.timeline.length

    @property
    def moving(self) -> bool:
        return self.playing or self._stepping_to is not None or self._before_tick != self.moment

    @property
    def reversing(self) -> bool:
        return self.moment < self._before_tick

    @property
    def place(self) -> Moment:
        """Returns the moment that the player is stepping or seeking to, or else the current one.

        Input acts from this moment, so it never has to wait.
        """
        if self._stepping_to is not None:
            return Moment(self._stepping_to)
        return self._pending_seek or self.moment

    @property
    def line(self) -> int | None:
        """Returns the line of this step, from 0, at which line stepping has stopped, or None."""
        position, phase = self.moment
        return round(phase * self.timeline.lines(position)) - 1 if self._by_line and phase else None

    def shown(self, blend: float) -> Moment:
        """Returns the moment to draw, which is the fraction `blend` through the latest tick."""
        if blend >= 1:
            return self.moment
        if (tick := (self._before_tick, self.moment, blend)) != self._shown[0]:
            between = self._before_tick.shifted(self._before_tick.steps_to(self.moment) * blend)
            earliest, latest = sorted((self._before_tick, self.moment))
            self._shown = tick, min(max(between, earliest), latest)
        return self._shown[1]

    def load(self, timeline: Timeline[Any, Any], position: int = 0) -> None:
        self.timeline = timeline
        self.jump(position)

    def jump(self, position: int, phase: float = 0.0) -> None:
        """Moves to a position and pauses."""
        self.pause()
        self.seek(position, phase)

    def play(self, direction: int = FORWARDS) -> None:
        """Plays from here, or from the opposite end if nothing is left in this direction."""
        if self.at_end if direction == FORWARDS else self.at_start:
            self.seek(0 if direction == FORWARDS else END)
        self.direction = direction
        self.playing = True
        self._by_line = False
        self._stepping_to = None

    def pause(self) -> None:
        self.playing = False
        self._stepping_to = None

    def step(self, direction: int) -> None:
        """Starts a smooth move to the next whole step. Quickly repeated calls add up."""
        if self._stepping_to is not None:
            origin = self._stepping_to
        else:
            origin = self.position if direction == FORWARDS else self.moment.begun
        self.playing = self._by_line = False
        self._pending_seek = None
        self._stepping_to = min(max(origin + direction, 0), self.timeline.length)

    def step_line(self, direction: int) -> None:
        position, phase = min(self.place, Moment(self.timeline.length))
        if direction == BACKWARDS and not phase:
            position, phase = position - 1, 1
        if 0 <= position < self.timeline.length:
            lines = self.timeline.lines(position)
            done = round(phase * lines, 6)
            line = math.floor(done) + 1 if direction == FORWARDS else math.ceil(done) - 1
            self.stop_at_line(position, line - 1)

    def stop_at_line(self, position: int, line: int) -> None:
        self.jump(*Moment(position).shifted((line + 1) / self.timeline.lines(position)))
        self._by_line = True

    def seek(self, position: int, phase: float = 0.0) -> None:
        """Moves to a position without pausing. A position past the end means the end."""
        wanted = max(Moment(position, phase), Moment(0))
        self.moment = self._before_tick = min(wanted, Moment(self.timeline.length))
        self._pending_seek = wanted if wanted > self.moment and not self.timeline.complete else None
        self._by_line = False
        self._stepping_to = None

    def catch_up(self) -> None:
        """Repeats a seek that went past the computed steps, since the timeline may have grown."""
        if self._pending_seek is not None:
            self.seek(*self._pending_seek)

    def tick(self, seconds: float) -> None:
        self._before_tick = self.moment
        self._move(seconds)
        if self.barrier is not None and self._before_tick < Moment(self.barrier) <= self.moment:
            self.jump(self.barrier)

    def _move(self, seconds: float) -> None:
        if self._stepping_to is not None:
            left = abs(self.moment.steps_to(Moment(self._stepping_to)))
            rate = max(min(self.rate, 8), 1 / STEP_SECONDS, (left - 1) / CATCH_UP_SECONDS)
            if self._move_towards(self._stepping_to, rate, seconds, more_steps_queued=left > 1):
                self._stepping_to = None
        elif self.playing and self._pending_seek is None:
            end = self.timeline.length if self.direction == FORWARDS else 0
            if self._move_towards(end, self.rate, seconds):
                self.playing = self.direction == FORWARDS and not self.timeline.complete

    def _move_towards(
        self, position: int, rate: float, seconds: float, more_steps_queued: bool = False
    ) -> bool:
        """Moves towards a position, and says whether it has arrived."""
        destination = limit = Moment(position)
        forwards = destination > self.moment
        finale, until = self.pace()[-2:]
        if until is not None and forwards and self.moment < Moment(until):
            limit = min(destination, Moment(until))
        if finale and self.timeline.complete and not more_steps_queued:
            last_step = Moment(self.timeline.length - 1)
            if self.moment > last_step or (forwards and self.moment == last_step):
                rate = 1 / finale
            elif forwards:
                limit = min(destination, last_step)
        if forwards:
            self.moment = min(self.moment.shifted(rate * seconds), limit)
        else:
            self.moment = max(self.moment.shifted(-rate * seconds), limit)
        return self.moment == destination
