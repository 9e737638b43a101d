"""A small picture of a Hanoi game."""

from game.core.i18n import ngettext
from game.subjects.hanoi.model.rules import Move, Position
from game.subjects.hanoi.model.setup import HanoiSetup
from game.subjects.hanoi.view.view import disk_color
from game.ui.canvas import Canvas
from game.ui.geometry import Rect, lerp
from game.workbench.numerals import brief
from game.workbench.scene import Thumbnail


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
