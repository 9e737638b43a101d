"""The Tower of Hanoi in miniature, for the home screen, the puzzles and Earlier work."""

from game.core.i18n import ngettext
from game.core.timeline import Moment
from game.subjects.hanoi.model.puzzle import Puzzle
from game.subjects.hanoi.model.rules import Move, Position
from game.subjects.hanoi.model.timeline import HanoiSetup, HanoiTimeline
from game.subjects.hanoi.view import view
from game.subjects.hanoi.view.peg_layout import PegLayout
from game.subjects.hanoi.view.tween import PACE, animation_frame
from game.subjects.hanoi.view.view import disk_color
from game.ui.canvas import Canvas
from game.ui.geometry import Rect, lerp
from game.workbench.numerals import brief
from game.workbench.scene import Thumbnail

_FIRST_MOMENT = 19.375

DEMONSTRATION = HanoiSetup(Puzzle.parse(disks=5), watching=True)


class HanoiPreview:
    def __init__(self) -> None:
        self._timeline = HanoiTimeline(DEMONSTRATION)

    def __call__(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        moment = Moment(0).shifted((_FIRST_MOMENT + seconds * PACE.average) % self._timeline.length)
        puzzle = DEMONSTRATION.puzzle
        layout = PegLayout(area, puzzle.disks, puzzle.pegs, is_picture=True)
        view.draw_pegs(canvas, layout, puzzle.goal.tower_peg())
        view.draw_animation_frame(canvas, layout, animation_frame(layout, self._timeline, moment))


def game_thumbnail(setup: HanoiSetup) -> Thumbnail:
    """Returns a thumbnail of the pegs after the last move."""
    puzzle, position, moves = setup.puzzle, setup.puzzle.start, 0
    for segment in setup.played:
        if isinstance(segment, Move):
            position, moves = position.after(segment), moves + 1
        else:
            position, moves = segment.reaches, moves + segment.moves

    def draw(canvas: Canvas, rect: Rect) -> None:
        draw_position(canvas, rect.inset(6, 5), position, puzzle.pegs)

    caption = ngettext("{moves} move", "{moves} moves", moves)
    return Thumbnail(caption.format(moves=brief(moves)), draw)


def draw_position(canvas: Canvas, rect: Rect, position: Position, pegs: int) -> None:
    base, area = rect.cut_bottom(3)
    height = min(max(8, area.width / 20), area.height / position.disks)
    for peg, lane in enumerate(area.columns(pegs, 1)):
        canvas.rect(Rect.around(lane.centre, 2, lane.height), canvas.theme.line, 1)
        for level, disk in enumerate(position.stack(peg)):
            centre = lane.centre_x, lane.bottom - (level + 0.5) * height
            width = lane.width * lerp(0.25, 1, disk / position.disks)
            shape = Rect.around(centre, width, max(1, height - 1))
            canvas.rect(shape, disk_color(disk), height / 2)
    canvas.rect(base, canvas.theme.line, 1.5)
