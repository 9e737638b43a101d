"""Finds the line of the solver's code, and the call, that belong to a moment.

At rest the code waits on the move that is about to be made, as a debugger does.
"""

from collections.abc import Callable
from typing import NamedTuple

from game.core.player import FORWARDS, Player
from game.core.timeline import Moment
from game.subjects.hanoi.model.calls import (
    HanoiCall,
    HanoiTree,
    LineEvent,
    LineVisit,
    SolverCall,
    SolverFrame,
    Stack,
)
from game.subjects.hanoi.model.timeline import HanoiTimeline
from game.subjects.hanoi.view.tween import DROPPED, moves_made
from game.ui.motion import span
from game.workbench.debugger import Debugger, LineStop

_FASTEST_WITH_LIVE_LINES = 0.5  # moves a second


class CodePosition(NamedTuple):
    made: int  # moves
    line: LineVisit | None  # none where the solver isn't running

    @property
    def stack(self) -> Stack:
        return self.line.stack if self.line else ()


def code_position(timeline: HanoiTimeline, player: Player, moment: Moment) -> CodePosition:
    position, phase = moment
    if player.line is not None:
        before, after = timeline.script(position)
        return CodePosition(position + (player.line >= len(before)), (before + after)[player.line])
    made = moves_made(timeline, moment)
    if made > position and player.playing and player.rate <= _FASTEST_WITH_LIVE_LINES:
        after = timeline.script(position).after
        if (index := int(span(phase, DROPPED, 1) * (len(after) + 1))) < len(after):
            return CodePosition(made, after[index])
    stack = timeline.step(made).stack if made < timeline.length else ()
    if stack and not phase and made == timeline.run_bounds(made).start:
        return CodePosition(
            made, LineVisit(LineEvent.ENTERED, (SolverFrame(stack[0].call, None, 0),))
        )
    return CodePosition(made, LineVisit(LineEvent.MOVING, stack) if stack else None)


class HanoiDebugger(Debugger):
    def __init__(self, player: Player, timeline: Callable[[], HanoiTimeline]) -> None:
        super().__init__(player)
        self._timeline = timeline

    def innermost_call(self) -> HanoiCall | None:
        if not (stack := self._code_position().stack):
            return None
        return HanoiCall(stack[-1].call, len(stack) - 1, self._run().start + stack[-1].first)

    def next_call(self) -> HanoiCall | None:
        made, line = self._code_position()
        if line is None:
            return None
        if self._player.line is None:
            # The outermost call counts as begun, or one step would run the whole solution.
            tree = HanoiTree(line.stack[0].call, self._run().start)
            calls = tree.calls_during(made + 1)[1:]
            return next((call for call in calls if call.moves_before == made), None)
        part = line.stack[-1].part
        if line.event is LineEvent.CALLING and part and isinstance(part.what, SolverCall):
            return HanoiCall(part.what, len(line.stack), made)
        return None

    def step_on(self) -> None:
        made, line = self._code_position()
        if self._player.line is not None:
            self._player.step_line(FORWARDS)
        elif line:
            self._player.jump(made + 1)

    def line_stops(self, position: int) -> list[LineStop]:
        before, after = self._timeline().script(position)
        return [
            LineStop(position + moved, len(line.stack))
            for moved, lines in enumerate((before, after))
            for line in lines
        ]

    def last_step(self) -> int:
        return self._run().stop

    def _code_position(self) -> CodePosition:
        return code_position(self._timeline(), self._player, self._player.place)

    def _run(self) -> range:
        """Returns the steps of the solver's run that the code on show belongs to."""
        player = self._player
        return self._timeline().run_bounds(
            self._code_position().made if player.line is None else player.position
        )
