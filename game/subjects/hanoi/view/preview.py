"""The Tower of Hanoi in miniature, for the home screen."""

from game.core.timeline import Moment
from game.subjects.hanoi.model.puzzle import Puzzle
from game.subjects.hanoi.model.setup import HanoiSetup
from game.subjects.hanoi.model.timeline import HanoiTimeline
from game.subjects.hanoi.view import view
from game.subjects.hanoi.view.controller import PACE
from game.subjects.hanoi.view.peg_layout import PegLayout
from game.subjects.hanoi.view.tween import animation_frame
from game.ui.canvas import Canvas
from game.ui.geometry import Rect

_FIRST_MOMENT = 19.375

DEMONSTRATION = HanoiSetup(Puzzle.parse(disks=5), watching=True)


class HanoiPreview:
    def __init__(self) -> None:
        self._timeline = HanoiTimeline(DEMONSTRATION)

    def __call__(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        moment = Moment(0).shifted((_FIRST_MOMENT + seconds * PACE.average) % self._timeline.length)
        puzzle = DEMONSTRATION.puzzle
        layout = PegLayout(area, puzzle.disks, puzzle.pegs)
        view.draw_pegs(canvas, layout, puzzle.goal.tower_peg())
        view.draw_animation_frame(canvas, layout, animation_frame(layout, self._timeline, moment))
