"""Turns strokes, shapes and marker drags into new boards."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from itertools import groupby, pairwise
from operator import itemgetter
from typing import NamedTuple

from game.subjects.grid.model import shapes
from game.subjects.grid.model.board import FLOOR, WALL, Board, Cell, Marker, line_between
from game.ui.motion import GENTLE
from game.ui.services import Services
from game.workbench.zoomable import ARROWS

USUAL_WEIGHT = 9
BRUSH_SIZES = range(1, 26)
_MOST_POPPING = 200  # cells in a frame
_LARGEST_FILLED_AT_ONCE = 300_000  # cells of a board


class Tool(Enum):
    BRUSH = auto()
    LINE = auto()
    RECTANGLE = auto()
    FILL = auto()
    PAN = auto()


class Paint(Enum):
    WALL = auto()
    WEIGHT = auto()
    ERASE = auto()


class Painted(NamedTuple):
    was: int
    at: float


@dataclass
class _Stroke:
    holding: Marker | Paint | None  # None means the current paint
    tool: Tool
    before: Board
    first: Cell
    last: Cell
    changed: bool = False
    shape: list[shapes.Block] = field(default_factory=list)  # as it was last drawn
    ahead: list[tuple[Cell, Paint]] = field(default_factory=list)  # not yet on the board


class Editor:
    def __init__(
        self,
        services: Services,
        board: Callable[[], Board],
        change: Callable[[Board, bool], None],
        may_edit: Callable[[], bool],
    ) -> None:
        """`change` is told whether a board is the first of its stroke, which is undone as one."""
        self._motion, self._background = services.motion, services.background
        self.board = board
        self._change = change
        self._may_edit = may_edit
        self._stroke: _Stroke | None = None
        self._recently_painted: dict[Cell, Painted] = {}
        self.tool = Tool.BRUSH
        self.size = 1
        self.chosen_paint = Paint.WALL
        self.held_paint: Paint | None = None  # for as long as its key is down
        self.weight = USUAL_WEIGHT

    @property
    def paint(self) -> Paint:
        """Returns the paint that is in use, or that a new stroke would use."""
        if self._stroke and isinstance(self._stroke.holding, Paint):
            return self._stroke.holding
        return self.held_paint or self.chosen_paint

    @property
    def has_size(self) -> bool:
        return self.tool not in (Tool.FILL, Tool.PAN)

    @property
    def carried(self) -> Marker | None:
        holding = self._stroke and self._stroke.holding
        return holding if isinstance(holding, Marker) else None

    @property
    def in_stroke(self) -> bool:
        return self._stroke is not None

    def reset(self) -> Callable[[], None]:
        """Chooses the usual brush. Returns a function that brings back what was chosen."""
        before = self.tool, self.size, self.chosen_paint, self.weight
        self.tool, self.size = Tool.BRUSH, 1
        self.chosen_paint, self.weight = Paint.WALL, USUAL_WEIGHT

        def put_back() -> None:
            self.tool, self.size, self.chosen_paint, self.weight = before

        return put_back

    def recently_painted(self) -> dict[Cell, Painted]:
        """Returns the cells that were painted so recently that they are still animating."""
        since = self._motion.now - GENTLE
        self._recently_painted = {
            cell: painted for cell, painted in self._recently_painted.items() if painted.at > since
        }
        return self._recently_painted

    def start(self, cell: Cell, marker: Marker | None, erases_walls: bool = True) -> None:
        """Starts a stroke. A wall brush that starts on a wall erases, if `erases_walls` is True."""
        if not self._may_edit():
            return
        board = self.board()
        if marker is None and self.tool is Tool.FILL:
            self._fill(board, cell)
            return
        is_wall_brush = (
            self.tool is Tool.BRUSH and (self.held_paint or self.chosen_paint) is Paint.WALL
        )
        erases = erases_walls and is_wall_brush and cell in board and board[cell] == WALL
        holding = marker or (Paint.ERASE if erases else None)
        self._stroke = _Stroke(holding, self.tool, board, cell, cell)
        if marker is None:
            self.move(cell)

    def move(self, cell: Cell) -> None:
        """Records a move for `apply`.

        A mouse moves many times in a frame, and each new board is a copy.
        """
        if stroke := self._stroke:
            stroke.ahead.append((cell, self.paint))

    def apply(self) -> None:
        """Makes one new board for all the moves that have been noted."""
        if not ((stroke := self._stroke) and stroke.ahead):
            return
        board = edited = self.board()
        moves, stroke.ahead = stroke.ahead, []
        for paint, group in groupby(moves, key=itemgetter(1)):
            way = [stroke.last, *map(itemgetter(0), group)]
            if isinstance(stroke.holding, Marker):
                for cell in way[1:]:
                    edited = _dragged(edited, stroke.holding, cell)
            elif stroke.tool in (Tool.LINE, Tool.RECTANGLE):
                edited = self._with_shape(edited, stroke, way[-1], paint)
            else:
                edited = self._brushed(edited, way, paint)
            stroke.last = way[-1]
        if edited != board:
            self._change(edited, not stroke.changed)
            stroke.changed = True

    def stop(self) -> None:
        self.apply()
        self.abandon()

    def abandon(self) -> None:
        self._stroke = None

    def _value(self, paint: Paint) -> int:
        return {Paint.WALL: WALL, Paint.WEIGHT: self.weight, Paint.ERASE: FLOOR}[paint]

    def _with_shape(self, board: Board, stroke: _Stroke, to: Cell, paint: Paint) -> Board:
        """Takes the last shape away and draws the new one, so that it follows the pointer.

        A rectangle of walls is a room. One of weights, or one that erases, is solid.
        """
        ends = stroke.first, to
        if stroke.tool is Tool.LINE:
            blocks = list(shapes.line(*ends, self.size))
        else:
            first, last = map(stroke.before.clamped, ends)
            solid = [shapes.block(first, last, self.size)]
            blocks = shapes.outline(first, last, self.size) if paint is Paint.WALL else solid
        board, stroke.shape = shapes.restored(board, stroke.shape, stroke.before), blocks
        return shapes.painted(board, blocks, self._value(paint))

    def _brushed(self, board: Board, way: list[Cell], paint: Paint) -> Board:
        cells = [cell for ends in pairwise(way) for cell in line_between(*ends)]
        edited = shapes.painted(board, shapes.stroke(cells, self.size), self._value(paint))
        popping = (cell for cell in cells[-_MOST_POPPING:] if cell in board and self.size == 1)
        self._recently_painted |= {
            c: Painted(board[c], self._motion.now)
            for c in popping
            if board[c] != edited[c] and c not in board.markers.values()
        }
        return edited

    def _fill(self, board: Board, cell: Cell) -> None:
        def finish(filled: Board) -> None:
            if self.board() == board:
                self._change(filled, True)

        if cell in board:
            fill = partial(shapes.filled, board, cell, self._value(self.paint))
            if len(board.cells) <= _LARGEST_FILLED_AT_ONCE:
                finish(fill())
            else:
                self._background.run(fill, finish, lambda _error: None)


def _dragged(board: Board, marker: Marker, to: Cell) -> Board:
    """Returns the board with a marker moved. It stays on the board and off the other markers."""
    taken = [cell for other, cell in board.markers.items() if other is not marker]
    way = line_between(board.markers[marker], board.clamped(to))
    free = [cell for cell in way if cell not in taken]
    return board.with_marker(marker, free[-1]) if free else board


class CellCursor:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._cell: Cell | None = None

    @property
    def cell(self) -> Cell:
        """Returns the cursor's cell, which is the start until the cursor is moved."""
        board = self._editor.board()
        return board.clamped(self._cell or board.start)

    def key(self, chord: str) -> bool:
        """Handles a key, and says whether it was used.

        The arrows move the cursor, and paint with Shift. Enter paints, or picks up or drops a
        marker.
        """
        editor, cell, arrow = self._editor, self.cell, chord.removeprefix("Shift+")
        if chord == "Enter":
            self._enter(cell)
        elif arrow in ARROWS:
            if chord == arrow and not editor.carried:
                editor.stop()
            elif not editor.in_stroke and editor.tool is not Tool.FILL:
                editor.start(cell, None, erases_walls=False)
            right, down = ARROWS[arrow]
            self._cell = self._editor.board().clamped(Cell(cell.x + right, cell.y + down))
            editor.move(self._cell)
            editor.apply()
        return chord == "Enter" or arrow in ARROWS

    def _enter(self, cell: Cell) -> None:
        editor, self._cell = self._editor, cell
        marker = next(
            (each for each, at in self._editor.board().markers.items() if at == cell), None
        )
        was_carrying = editor.carried
        if not was_carrying:
            editor.start(cell, marker)
        if was_carrying or not marker:
            editor.stop()
