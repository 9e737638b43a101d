"""Where the disks and the bird are at a moment. A function of the moment alone.

In a solver's step the bird carries the disk over, then flies on to the next one. So between
steps it waits on the disk that is about to move.
"""

import math
from typing import NamedTuple, Protocol

from game.core.player import Pace, Player
from game.core.timeline import Moment
from game.subjects.hanoi.model.puzzle import Puzzle
from game.subjects.hanoi.model.rules import Position
from game.subjects.hanoi.model.timeline import Turn
from game.subjects.hanoi.view.bird import Pose
from game.subjects.hanoi.view.peg_layout import DiskCentres, PegLayout
from game.ui.geometry import Point, along, bezier, lerp
from game.ui.motion import ease_in_out, span

DROPPED = 0.64  # the phase at which the bird lets go
_BEATS_PER_MOVE = 6
PACE = Pace(slow=1 / 3, average=1 / 1.2, fast=1 / 0.3)
_FASTEST_WITH_BIRD = 15  # moves a second


class MoveSource(Protocol):
    """A game's timeline, or that of a user's solver."""

    puzzle: Puzzle

    @property
    def length(self) -> int: ...

    def state(self, position: int) -> Position: ...

    def step(self, position: int) -> Turn: ...


class AnimationFrame(NamedTuple):
    disk_centres: DiskCentres  # in the order to draw them
    bird: Pose | None = None
    arc: list[Point] | None = None  # the way that the bird is taking its disk
    arc_opacity: float = 1.0


def too_fast_for_bird(player: Player) -> bool:
    return player.playing and player.rate > _FASTEST_WITH_BIRD


def moves_made(timeline: MoveSource, moment: Moment) -> int:
    """Returns the number of moves made. A move counts from when its disk lands."""
    position, phase = moment
    return position + (phase >= DROPPED and timeline.step(position).by_bird)


def animation_frame(layout: PegLayout, timeline: MoveSource, moment: Moment) -> AnimationFrame:
    position, phase = moment
    disk_centres = layout.disk_centres(timeline.state(position))
    if position == timeline.length:
        return AnimationFrame(disk_centres, _waiting_bird(layout, timeline, position))

    turn = timeline.step(position)
    disk = turn.move.disk
    start, end = disk_centres.pop(disk), layout.disk_centres(turn.before.after(turn.move))[disk]
    carried = span(phase, 0, DROPPED) if turn.by_bird else phase
    disk_centres[disk] = along(layout.route(start, end), ease_in_out(carried))

    next_perch = _waiting_bird(layout, timeline, position + 1) if phase > DROPPED else None
    onward = span(phase, DROPPED, 1)
    if not turn.by_bird:
        return AnimationFrame(disk_centres, next_perch and next_perch._replace(opacity=onward))
    spread = min(span(phase, 0, 0.06), 1 - span(phase, 0.94, 1))
    bird = Pose(
        standing_on(layout, disk_centres[disk]), _heading(turn), spread, phase * _BEATS_PER_MOVE
    )
    if onward:
        bird = _flying_on(layout, bird, next_perch, onward)
    if onward < 0.5:
        return AnimationFrame(disk_centres, bird, _arc(layout, turn), 1 - 2 * onward)
    upcoming = timeline.step(position + 1) if position + 1 < timeline.length else None
    return AnimationFrame(disk_centres, bird, upcoming and _arc(layout, upcoming), 2 * onward - 1)


def _arc(layout: PegLayout, turn: Turn) -> list[Point] | None:
    source, target = layout.peg_x(turn.move.source), layout.peg_x(turn.move.target)
    return layout.arc((source, layout.clear_y), target) if turn.by_bird else None


def _waiting_bird(layout: PegLayout, timeline: MoveSource, position: int) -> Pose | None:
    if position < timeline.length:
        turn = timeline.step(position)
        spot = layout.disk_centres(turn.before)[turn.move.disk]
        return Pose(standing_on(layout, spot), _heading(turn)) if turn.by_bird else None
    finished = timeline.state(position) == timeline.puzzle.goal
    if finished and position and timeline.step(position - 1).by_bird:
        goal = timeline.puzzle.goal
        flag = goal.tower_peg()
        top_disk = standing_on(layout, layout.disk_centres(goal)[1])
        return Pose(top_disk if flag is None else layout.flag_top(flag), facing=-1)
    return None


def _flying_on(layout: PegLayout, bird: Pose, perch: Pose | None, progress: float) -> Pose:
    """Returns the bird's pose on its way to the next perch. With none, it flies up and away."""
    (x, y), hop = bird.feet, 70 * layout.zoom
    to = perch.feet if perch else (x + bird.facing * hop, y - 2 * hop)
    apex = min(y, to[1]) - hop
    feet = bezier(bird.feet, (x, apex), (to[0], apex), to, ease_in_out(progress))
    heading = math.copysign(1, to[0] - x) if to[0] != x else bird.facing
    facing = lerp(bird.facing, heading, span(progress, 0, 0.2))
    if perch is None:
        return bird._replace(feet=feet, opacity=1 - progress)
    return bird._replace(feet=feet, facing=lerp(facing, perch.facing, span(progress, 0.8, 1)))


def standing_on(layout: PegLayout, spot: Point) -> Point:
    return spot[0], spot[1] - layout.disk_height / 2 + 1


def _heading(turn: Turn) -> float:
    return math.copysign(1, turn.move.target - turn.move.source)
