"""Where in the solver's code a moment falls, and stepping over or out of a call from there.

At rest the code waits on the move that is about to be made, as a debugger does.
"""

from typing import NamedTuple

from game.algorithms.hanoi.calls import CodeLine, LineEvent, SolverCall, SolverFrame, Stack
from game.playback.hanoi import HanoiTimeline
from game.playback.player import Player
from game.playback.timeline import Moment
from game.scenes.hanoi.tween import DROPPED, moves_made
from game.ui.motion import span

_FASTEST_WITH_LIVE_LINES = 0.5  # moves a second


class Viewpoint(NamedTuple):
    made: int  # moves
    line: CodeLine | None  # none where the solver isn't running

    @property
    def stack(self) -> Stack:
        return self.line.stack if self.line else ()


def viewpoint(timeline: HanoiTimeline, player: Player, moment: Moment) -> Viewpoint:
    position, phase = moment
    if player.line is not None:
        before, after = timeline.script(position)
        return Viewpoint(position + (player.line >= len(before)), (before + after)[player.line])
    made = moves_made(timeline, moment)
    if made > position and player.playing and player.rate <= _FASTEST_WITH_LIVE_LINES:
        after = timeline.script(position).after
        if (index := int(span(phase, DROPPED, 1) * (len(after) + 1))) < len(after):
            return Viewpoint(made, after[index])
    stack = timeline.step(made).stack if made < timeline.length else ()
    if stack and not phase and made == timeline.run_bounds(made).start:
        return Viewpoint(made, CodeLine(LineEvent.ENTERED, (SolverFrame(stack[0].call, None, 0),)))
    return Viewpoint(made, CodeLine(LineEvent.MOVING, stack) if stack else None)


def step_out(timeline: HanoiTimeline, player: Player) -> None:
    """Runs on until the innermost call has returned."""
    if stack := viewpoint(timeline, player, player.place).stack:
        _finish_call(timeline, player, stack[-1].first + stack[-1].call.length, len(stack) - 1)


def step_over(timeline: HanoiTimeline, player: Player) -> None:
    """Runs the whole of the call that is about to begin, or else the next line or move."""
    made, line = viewpoint(timeline, player, player.place)
    if line and player.line is not None:
        *_callers, frame = line.stack
        if (
            line.event is LineEvent.CALLING
            and frame.part
            and isinstance(frame.part.what, SolverCall)
        ):
            done = made - timeline.run_bounds(player.position).start
            _finish_call(timeline, player, done + frame.part.what.length, len(line.stack))
        else:
            player.step_line(1)
    elif line:
        run = timeline.run_bounds(made)
        beginning = [
            frame for frame in timeline.step(made).stack[1:] if frame.first == made - run.start
        ]
        player.jump(min(run.stop, made + (beginning[0].call.length if beginning else 1)))


def _finish_call(timeline: HanoiTimeline, player: Player, end: int, depth: int) -> None:
    """`end` counts the run's moves, and `depth` the calls that stay open."""
    by_line, now = player.line, player.place.position
    run = timeline.run_bounds(now)
    end = min(run.stop, run.start + end)
    if by_line is not None:
        step = max(now, end - 1)
        before, after = timeline.script(step)
        first = max(by_line + 1 if step == now else 0, len(before) if end > step else 0)
        for index, line in list(enumerate(before + after))[first:]:
            if len(line.stack) <= depth:
                player.stop_at_line(step, index)
                return
    player.jump(end)
