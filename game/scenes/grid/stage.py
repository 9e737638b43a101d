"""The pathfinding stage: the board under a camera, and the pointer's way to the editor."""

import math
from collections.abc import Callable
from typing import NamedTuple

from game.algorithms.grid.board import FLOOR, WALL, Board, Marker
from game.i18n import _
from game.playback.grid import MazeTimeline, SearchTimeline
from game.playback.timeline import Moment
from game.scenes.grid import tiles, view
from game.scenes.grid.editor import Editor
from game.scenes.grid.tiles import Tiling
from game.scenes.shell.legend import Swatch
from game.scenes.shell.zoomable import ZoomableStage
from game.ui.camera import Lens
from game.ui.canvas import Canvas
from game.ui.events import MouseButton
from game.ui.fonts import BODY
from game.ui.geometry import Point, Rect
from game.ui.motion import GENTLE, Motion
from game.ui.theme import Theme
from game.ui.widgets.floating import draw_sheet
from game.ui.widgets.widget import Cursor, Look, Widget

_SMALLEST_GRAB = 7  # a marker's reach, on a board whose cells are too small to aim at


class Showing(NamedTuple):
    board: Board
    timeline: SearchTimeline | MazeTimeline
    moment: Moment
    rate: float  # steps a second, or 0 at rest

    @property
    def dead_end(self) -> bool:
        timeline = self.timeline
        over = timeline.complete and self.moment.begun == timeline.length
        return over and isinstance(timeline, SearchTimeline) and not timeline.run.path


class GridStage(ZoomableStage):
    def __init__(self, motion: Motion, editor: Editor, showing: Callable[[], Showing]) -> None:
        super().__init__(motion, closest=120)
        self._editor = editor
        self._showing = showing
        self.tiling: Tiling

    def swatches(self, theme: Theme) -> list[Swatch]:
        return _swatches(theme, self._showing().board)

    def fitted(self, canvas: Canvas) -> Lens:
        return tiles.fitted(self._showing().board, self.view.inset(6, 4).moved(0, 2), canvas.scale)

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        placed = super().place(canvas, rect)
        self.tiling = Tiling(self._showing().board, self.camera.lens, self.view, canvas.scale)
        return placed

    def draw_view(self, canvas: Canvas, look: Look) -> None:
        showing, motion = self._showing(), canvas.motion
        board, timeline, moment, rate = showing
        pop_steps = motion.toward((timeline, "pop"), max(1, rate * 0.25), GENTLE)
        if isinstance(timeline, MazeTimeline):
            view.draw_maze(canvas, self.tiling, timeline, moment, pop_steps)
        else:
            view.draw_search(
                canvas, self.tiling, timeline, moment, pop_steps, self._painted(motion)
            )
        self._draw_hover(canvas, look.pointer)
        places = {
            marker: (motion.toward((marker, "x"), x), motion.toward((marker, "y"), y))
            for marker, (x, y) in board.markers.items()
        }
        view.draw_markers(canvas, self.tiling, places)
        with canvas.faded(motion.toward((self, "dead end"), showing.dead_end, GENTLE)):
            self._draw_dead_end(canvas)

    def cursor(self, at: Point) -> Cursor:
        if self.panning or self._editor.dragging_marker or self._marker_at(at):
            return Cursor.MOVE
        return Cursor.DRAW if self._on_board(at) else Cursor.ARROW

    def press(self, at: Point, button: MouseButton) -> None:
        if button is not MouseButton.LEFT:
            super().press(at, button)
        elif self.view.holds(at):
            self._editor.start(self.tiling.cell_at(at), self._marker_at(at))

    def drag(self, to: Point) -> None:
        super().drag(to)
        self._editor.move(self.tiling.cell_at(to))

    def release(self, at: Point) -> None:
        self.cancel()

    def cancel(self) -> None:
        super().cancel()
        self._editor.stop()

    def _on_board(self, at: Point) -> bool:
        return self.view.holds(at) and self.tiling.cell_at(at) in self._showing().board

    def _marker_at(self, at: Point) -> Marker | None:
        for marker, cell in self._showing().board.markers.items():
            if (
                cell == self.tiling.cell_at(at)
                or math.dist(at, self.tiling.centre(*cell)) <= _SMALLEST_GRAB
            ):
                return marker
        return None

    def _painted(self, motion: Motion) -> list[view.Pop]:
        under = {WALL: tiles.WALL, FLOOR: tiles.FLOOR}
        return [
            view.Pop(cell, motion.progress(at, GENTLE), under.get(was, tiles.WEIGHT))
            for cell, (was, at) in self._editor.fresh_cells().items()
        ]

    def _draw_hover(self, canvas: Canvas, pointer: Point | None) -> None:
        if pointer and self._on_board(pointer) and not self.panning and self.tiling.side >= 6:
            side = self.tiling.tile_side
            tile = Rect.around(self.tiling.centre(*self.tiling.cell_at(pointer)), side, side)
            with canvas.faded(0.7):
                canvas.outline(tile, canvas.theme.text, side * 0.14, 1.5)

    def _draw_dead_end(self, canvas: Canvas) -> None:
        theme, text = canvas.theme, _("There is no path")
        width = canvas.measure(text, BODY.strong) + 58
        pill = Rect(self.rect.centre_x - width / 2, self.rect.y + 14, width, 36)
        draw_sheet(canvas, pill, 18)
        canvas.icon("triangle-alert", (pill.x + 24, pill.centre_y), 18, theme.warning)
        canvas.text(text, (pill.x + 42, pill.centre_y), BODY.strong, theme.text)


def _swatches(theme: Theme, board: Board) -> list[Swatch]:
    names = {Marker.START: _("Start"), Marker.BOMB: _("Bomb"), Marker.GOAL: _("Goal")}
    return [
        *(
            Swatch(names[m], view.marker_color(theme, m), icon=view.MARKER_ICONS[m])
            for m in board.markers
        ),
        Swatch(_("Wall"), theme.wall),
        *([Swatch(_("Weight"), tiles.palette(theme)[tiles.WEIGHT])] if board.has_weights else []),
        Swatch(_("Visited"), theme.first_leg),
        *([Swatch(_("Visited after the bomb"), theme.second_leg)] if board.bomb else []),
        Swatch(_("Frontier"), theme.frontier, hollow=True),
        Swatch(_("Path"), theme.path),
    ]
