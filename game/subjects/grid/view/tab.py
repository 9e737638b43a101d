"""The pathfinding sandbox's tab, and its search in miniature for the home screen."""

from game.core.i18n import N_
from game.core.timeline import Moment
from game.subjects.grid.files.boards.writer import plain_board
from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.timelines.search import SearchTimeline
from game.subjects.grid.view.controller import GridController
from game.subjects.grid.view.drawing import board_view, tiles
from game.subjects.grid.view.drawing.thumbnail import board_thumbnail
from game.subjects.grid.view.facts import FACTS
from game.subjects.grid.view.modes.search import TRACE_SECONDS
from game.ui.canvas import Canvas
from game.ui.commands import Command
from game.ui.geometry import Rect
from game.workbench.tab import HomeActions, SceneType, Tab

_TITLE = N_("Pathfinding")
_CARDS = "search", "code", "queue", "costs", "cells", "race", "maze"
_BOARD = """
...................#...........
...................#...........
...................#...........
...................#..9........
.......#######.....#.999.......
.............#......99999......
.............#......99999...#..
.............#......99999...#..
.............#.....9999999..#..
...S.........#.....9999999.E#..
.............#.....9999999..#..
.............#......99999...#..
.............#......99999.###..
.............#.......999.......
.......#######........9........
...............................
...................#...........
...................#...........
...................#...........
"""
_REST_SECONDS, _SEARCH_SECONDS = 0.5, 3.5


class GridPreview:
    def __init__(self) -> None:
        board = plain_board(_BOARD)
        self._timeline = SearchTimeline(GridSetup(board))
        self._timeline.compute()
        self._view = board_view.BoardView()

    def __call__(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        board, length = self._timeline.setup.board, self._timeline.length
        t = seconds % (2 * _REST_SECONDS + _SEARCH_SECONDS + TRACE_SECONDS) - _REST_SECONDS
        if 0 <= t < _SEARCH_SECONDS:
            moment, pop_steps = Moment(0).shifted(t / _SEARCH_SECONDS * (length - 1)), 20
        else:
            traced = (t - _SEARCH_SECONDS) / TRACE_SECONDS
            moment, pop_steps = Moment(length - 1, traced) if 0 < traced < 1 else Moment(length), 1
        tiling = tiles.Tiling(board, tiles.fitted(board, area, canvas.scale), area, canvas.scale)
        (state,) = self._timeline.state(moment.begun)
        self._view.place(tiling, board.markers)
        self._view.draw_search(canvas, self._timeline, state, board_view.Timing(moment, pop_steps))


def _home_commands(scene: GridController, home: HomeActions) -> list[Command]:
    def open_sandbox() -> None:
        home.show()
        if scene.setup.route:
            scene.routes.go_back()

    return [Command(N_("Grid"), open_sandbox, about=N_("Search a grid"))]


TAB = Tab(
    _TITLE,
    [SceneType("grid", _TITLE, GridController, board_thumbnail, FACTS, _CARDS)],
    N_("Draw walls, build mazes and race searches against each other."),
    GridPreview,
    _home_commands,
)
