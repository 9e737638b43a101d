"""The fixed-timestep loop."""

import gc
import time
from collections.abc import Callable

from game.files.settings import Settings
from game.scenes.shell.shell import Shell
from game.ui.events import Signal
from game.ui.input.reader import EventReader
from game.ui.screen import Screen

Clock = Callable[[], float]

TICK = 1 / 120
FRAME = 1 / 60
LONGEST_CATCH_UP = 0.25  # after a stall, carry on from where things were
# From the start of a frame, the times until which it may do what could wait.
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
        """The clock moves the animation on, and the stopwatch limits the work in a frame."""
        self.screen = screen
        self.shell = Shell(screen, settings)
        self.running = True
        self._clock = clock
        self._stopwatch = stopwatch
        self._reader = EventReader(screen)
        self._last_frame = clock()
        self._unspent = 0.0

    def run(self) -> None:
        gc.freeze()  # going through all that was imported would cost a collection several frames
        self._last_frame = due = self._clock()
        while self.running:
            self.frame()
            due = max(due + FRAME, self._clock())
            time.sleep(max(0.0, due - self._clock()))

    def frame(self) -> None:
        now, began = self._clock(), self._stopwatch()
        elapsed, self._last_frame = min(now - self._last_frame, LONGEST_CATCH_UP), now
        motion = self.shell.motion
        motion.now += elapsed
        self._read_input()

        self._compute(until=began + WORK_BEFORE_DRAWING)
        ticks, self._unspent = divmod(self._unspent + elapsed, TICK)
        for _tick in range(int(ticks)):
            self.shell.tick(TICK)
        motion.blend = self._unspent / TICK

        if motion.frame_due:
            areas = self.shell.draw(lambda: self._stopwatch() < began + DETAIL_WHILE_DRAWING)
            self.screen.accept_text_at(self.shell.controls.caret)
            self.screen.present(self.shell.controls.cursor, areas)
        # Long work gets what drawing left over, but never so little that it seems to have stopped.
        self._compute(until=max(began + WORK_AFTER_DRAWING, self._stopwatch() + LEAST_WORK))

    def _compute(self, until: float) -> None:
        self.shell.compute(has_time=lambda: self._stopwatch() < until)

    def _read_input(self) -> None:
        for event in self._reader.read(self.shell.motion.now):
            if event is Signal.QUIT:
                self.running = False
            else:
                self.shell.handle(event)
