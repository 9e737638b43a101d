"""The bird in Play. It perches, watches the held disk, points out a hint and celebrates.

It moves only when something has happened, so that an idle window draws nothing.
"""

import math

from game.subjects.hanoi.model.rules import Move
from game.subjects.hanoi.view.bird import Pose
from game.subjects.hanoi.view.peg_layout import DiskCentres, PegLayout
from game.subjects.hanoi.view.tween import standing_on
from game.ui.geometry import Point, bezier
from game.ui.motion import Motion, ease_in_out, span

_FLIGHT_SECONDS, _CHEER_SECONDS = 0.5, 2.4
_HOPS, _BEATS_A_SECOND = 4, 5
_POINTING_BEAT = 0.2  # at which the wing is raised


class Companion:
    def __init__(self) -> None:
        self._peg = 0
        self._perch: object = None  # a peg, or a disk
        self._left_from: Point = (0, 0)  # as shares of the stage, which may be resized
        self._left_at = -math.inf
        self._feet: Point = (0, 0)

    def pose(
        self,
        motion: Motion,
        layout: PegLayout,
        centres: DiskCentres,
        *,
        flag: int | None,
        held: int | None,
        busy_pegs: set[int | None],
        hint: Move | None,
        won_at: float | None,
    ) -> Pose:
        """`busy_pegs` are those that the held disk is over, which the bird keeps away from."""
        if hint:
            perch, to = hint, standing_on(layout, centres[hint.disk])
            looks_at = layout.peg_x(hint.target)
        else:
            if self._peg in busy_pegs or self._peg not in layout.pegs:
                free = (peg for peg in layout.pegs if peg not in busy_pegs)
                self._peg = min(free, key=lambda peg: abs(peg - self._peg))
            on_flag = self._peg == flag
            to = (
                layout.flag_top(self._peg) if on_flag else (layout.peg_x(self._peg), layout.peg_top)
            )
            perch, looks_at = None, centres[held][0] if held else layout.area.centre_x + 1
        pose = self._flying(motion, layout, perch or self._peg, to)
        is_flying = pose.feet != to
        heading = to[0] - pose.feet[0] if is_flying and to[0] != pose.feet[0] else looks_at - to[0]
        pose = pose._replace(facing=motion.toward((self, "facing"), math.copysign(1, heading)))
        if is_flying:
            return pose
        if won_at is not None:
            return _cheering(pose, motion.progress(won_at, _CHEER_SECONDS), layout)
        return pose._replace(spread=1, beat=_POINTING_BEAT) if hint else pose

    def _flying(self, motion: Motion, layout: PegLayout, perch: object, to: Point) -> Pose:
        area = layout.area
        if self._perch is not None and perch != self._perch:
            self._left_from, self._left_at = self._feet, motion.now
        self._perch, progress = perch, motion.progress(self._left_at, _FLIGHT_SECONDS)
        feet = to
        if progress < 1:
            x = area.x + self._left_from[0] * area.width
            y = area.y + self._left_from[1] * area.height
            apex = min(y, to[1]) - 50 * layout.zoom
            feet = bezier((x, y), (x, apex), (to[0], apex), to, ease_in_out(progress))
        self._feet = (feet[0] - area.x) / area.width, (feet[1] - area.y) / area.height
        spread = min(span(progress, 0, 0.1), 1 - span(progress, 0.9, 1))
        return Pose(feet, 1, spread, progress * _FLIGHT_SECONDS * _BEATS_A_SECOND)


def _cheering(pose: Pose, progress: float, layout: PegLayout) -> Pose:
    if not 0 < progress < 1:
        return pose
    hop = abs(math.sin(progress * _HOPS * math.pi)) * (1 - progress / 2)
    x, y = pose.feet
    return pose._replace(
        feet=(x, y - 34 * layout.zoom * hop),
        spread=min(1, 3 * hop),
        beat=progress * _CHEER_SECONDS * _BEATS_A_SECOND,
    )
