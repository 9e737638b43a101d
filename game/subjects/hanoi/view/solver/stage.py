"""Draws the disks as a user's solver moves them, and the move at which it goes wrong."""

from collections.abc import Callable

from game.core.timeline import Moment
from game.subjects.hanoi.model.judging import SolverSetup
from game.subjects.hanoi.model.own_solver import SolverTimeline
from game.subjects.hanoi.view import labels, view
from game.subjects.hanoi.view.bird import Pose
from game.subjects.hanoi.view.peg_layout import PegLayout
from game.subjects.hanoi.view.tween import (
    AnimationFrame,
    animation_frame,
    moves_made,
    standing_on,
    too_fast_for_bird,
)
from game.ui.canvas import Canvas
from game.ui.motion import GENTLE
from game.ui.theme import CARD_RADIUS
from game.ui.widgets.widget import Interaction, Widget
from game.workbench.workbench import Workbench


class SolverStage(Widget):
    radius = CARD_RADIUS

    def __init__(
        self, bench: Workbench[SolverSetup], timeline: Callable[[], SolverTimeline]
    ) -> None:
        self._bench, self._timeline = bench, timeline

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        timeline, moment = self._timeline(), self._bench.moment
        if birdless := too_fast_for_bird(self._bench.player):
            moment = Moment(moves_made(timeline, moment))
        puzzle = timeline.puzzle
        layout = PegLayout(self.rect, puzzle.disks, puzzle.pegs)
        canvas.rect(self.rect, canvas.theme.panel, self.radius)
        if (flag := puzzle.goal.tower_peg()) is None:
            labels.draw_goal(canvas, layout, puzzle)
        view.draw_pegs(canvas, layout, flag)
        labels.draw_rule(canvas, layout, puzzle.rule)
        labels.draw_stacks(canvas, layout, timeline.state(moves_made(timeline, moment)), {})
        frame = animation_frame(layout, timeline, moment)
        is_stopped = timeline.complete and moment.position == timeline.length and timeline.fault
        if is_stopped:
            frame = frame._replace(bird=_stopped_bird(layout, timeline))
        with canvas.clipped(self.rect):
            opacity = canvas.motion.toward((self, "fault"), bool(is_stopped), GENTLE)
            if is_stopped:
                with canvas.faded(opacity):
                    _draw_fault(canvas, layout, timeline)
            view.draw_animation_frame(
                canvas, layout, AnimationFrame(frame.disk_centres) if birdless else frame
            )
            if not layout.numbered:
                labels.draw_disk_numbers(canvas, layout, frame.disk_centres)


def _stopped_bird(layout: PegLayout, timeline: SolverTimeline) -> Pose | None:
    """The bird waits on the disk that it was told to move."""
    if not timeline.judge.why_illegal:
        return None
    _disk, source, target = timeline.judge.move(timeline.length)
    level = len(timeline.state(timeline.length).stack(source)) - 1
    return Pose(standing_on(layout, layout.slot(source, level)), 1 if target > source else -1)


def _draw_fault(canvas: Canvas, layout: PegLayout, timeline: SolverTimeline) -> None:
    theme, position = canvas.theme, timeline.state(timeline.length)
    if best := timeline.best_move(timeline.length):
        view.draw_move(canvas, layout, position, best, theme.good)
    if timeline.judge.why_illegal:
        move = timeline.judge.move(timeline.length)
        view.draw_move(canvas, layout, position, move, theme.error, lift=44)
        view.draw_ban(canvas, layout, layout.landing(position, move.target))
