"""One frame of the fixed-timestep loop. The platform says when each begins."""

import time
from collections.abc import Callable

from game.core.files.settings import Settings
from game.puzzles.screen import Puzzles
from game.ui.events import Signal
from game.ui.screen import Screen
from game.workbench.shell.shell import Shell

Clock = Callable[[], float]

TICK = 1 / 120
LONGEST_CATCH_UP = 0.25  # seconds; the rest of a longer stall is skipped
# Deadlines for optional work, in seconds from the start of a frame.
WORK_BEFORE_DRAWING = 0.0005
DETAIL_WHILE_DRAWING = 0.005
WORK_AFTER_DRAWING = 0.013
LEAST_WORK = 0.001


class App:
    def __init__(
        self,
        screen: Screen,
        settings: Settings,
        clock: Clock = time.perf_counter,
        stopwatch: Clock = time.perf_counter,
    ) -> None:
        """`clock` advances the animation, and `stopwatch` limits the work in a frame."""
        self.screen = screen
        self.shell = Shell(screen, settings, Puzzles)
        self.running = True
        self._clock = clock
        self._stopwatch = stopwatch
        self._last_frame = clock()
        self._time_since_tick = 0.0

    def restart_clock(self) -> None:
        """Keeps the next frame from catching up with the time that a launch took."""
        self._last_frame = self._clock()

    def frame(self) -> None:
        now, began = self._clock(), self._stopwatch()
        elapsed, self._last_frame = min(now - self._last_frame, LONGEST_CATCH_UP), now
        motion = self.shell.motion
        motion.now += elapsed
        self._read_input()

        has_long_work = self._compute(until=began + WORK_BEFORE_DRAWING)
        ticks, self._time_since_tick = divmod(self._time_since_tick + elapsed, TICK)
        for _tick in range(int(ticks)):
            self.shell.tick(TICK)
        motion.blend = self._time_since_tick / TICK

        if motion.frame_due:
            self.shell.draw(lambda: self._stopwatch() < began + DETAIL_WHILE_DRAWING)
            self.screen.present(self.shell.controls.cursor, self.shell.controls.caret)
        # Long work gets the time left after drawing, and a minimum so that it keeps advancing.
        if has_long_work or not self.shell.is_steady:
            self._compute(until=max(began + WORK_AFTER_DRAWING, self._stopwatch() + LEAST_WORK))

    def _compute(self, until: float) -> bool:
        """Returns True if any work asked how much time it has."""
        was_asked = False

        def has_time() -> bool:
            nonlocal was_asked
            was_asked = True
            return self._stopwatch() < until

        self.shell.compute(has_time)
        return was_asked

    def _read_input(self) -> None:
        for event in self.screen.events(self.shell.motion.now):
            if event is Signal.QUIT:
                self.running = False
            else:
                self.shell.handle(event)
        self.running &= not self.shell.wants_to_quit
