"""Finds the line of the solver's code that belongs to a moment.

At rest the code waits on the move that is about to be made, as a debugger does.
"""

from typing import NamedTuple

from game.core.player import Player
from game.core.timeline import Moment
from game.subjects.hanoi.model.calls import LineEvent, LineVisit, SolverFrame, Stack
from game.subjects.hanoi.model.timeline import HanoiTimeline
from game.subjects.hanoi.view.tween import DROPPED, moves_made
from game.ui.motion import span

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
