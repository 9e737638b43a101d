"""`stepwell grid`."""

from argparse import Namespace
from dataclasses import replace
from typing import TYPE_CHECKING

from game.algorithms.grid.board import DEFAULT_SIZE, WALL, Board, Cell, Marker
from game.algorithms.grid.mazes import MAZES, new_seed
from game.algorithms.grid.run import SearchRun
from game.algorithms.grid.searches import DEFAULT_SEARCH, SEARCHES
from game.algorithms.grid.setup import GridSetup
from game.cli.request import Request
from game.errors import InputError
from game.files.boards import read_board
from game.i18n import _
from game.playback.grid import MazeTimeline

if TYPE_CHECKING:
    from game.scenes.manager import SceneManager
    from game.scenes.shell.workbench import Workbench


class GridRequest(Request):
    def __init__(self, flags: Namespace) -> None:
        _check_combination(flags)
        self.notes: list[str] = []
        self._searches = [SEARCHES[name] for name in flags.algorithm]
        self._moves = flags.moves
        self._maze: dict[str, object] = {}
        given = {marker: cell for marker in Marker if (cell := getattr(flags, marker)) is not None}
        if flags.file is None:
            board = Board.empty(*(flags.size or DEFAULT_SIZE))
        else:
            board, note = read_board(flags.file)
            self.notes.append(note)
        self._board = _with_markers(board, given)
        if flags.maze:
            self._build_maze(flags.maze, flags.seed, given)

    def report(self, step: int) -> dict[str, object]:
        board = self._board
        runs = {search: SearchRun(board, search) for search in self._searches}
        certain = (run for search, run in runs.items() if search.guarantees_shortest(board))
        cheapest = (next(certain, None) or SearchRun(board, DEFAULT_SEARCH)).cost
        return {
            "scene": "grid",
            "width": board.width,
            "height": board.height,
            "moves": self._moves,
            "start": board.start,
            "goal": board.goal,
            "bomb": board.bomb,
            **self._maze,
            "optimal_cost": cheapest,
            "runs": [_run_report(runs[search].finish(), cheapest) for search in self._searches],
        }

    def open_in(self, scenes: "SceneManager", under_way: bool) -> "Workbench":
        scenes.grid.open(GridSetup(self._board, self._searches[0]))
        return scenes.grid

    def _build_maze(self, name: str, seed: int | None, given: dict[Marker, Cell]) -> None:
        maze = MazeTimeline(self._board, MAZES[name], new_seed() if seed is None else seed)
        self._board, self._maze = maze.board, {"maze": name, "seed": maze.seed}
        if seed is None:
            self.notes.append(_("{maze} maze, --seed {seed}").format(maze=name, seed=maze.seed))
        for marker, cell in given.items():
            if (moved := self._board.markers[marker]) != cell:
                note = _("--{marker} is on a wall of the maze, and moved to {x},{y}")
                self.notes.append(note.format(marker=marker, x=moved.x, y=moved.y))


def _check_combination(flags: Namespace) -> None:
    if flags.file is not None and (flags.size or flags.maze):
        raise InputError(
            _(
                "{flag} makes a new board, so it can’t go with a file. Leave out one or the other."
            ).format(flag="--size" if flags.size else "--maze")
        )
    if flags.seed is not None and not flags.maze:
        raise InputError(_("--seed is for a maze. Add --maze, or leave it out."))
    if len(flags.algorithm) > 1 and (flags.export or not flags.json):
        raise InputError(
            _("A window or a picture shows one algorithm. Name one, or use --json alone.")
        )


def _with_markers(board: Board, given: dict[Marker, Cell]) -> Board:
    markers = board.markers | given
    board = replace(
        board, start=markers[Marker.START], goal=markers[Marker.GOAL], bomb=markers.get(Marker.BOMB)
    )
    for marker, cell in given.items():
        if board[cell] == WALL:
            raise InputError(
                _("--{marker} {x},{y} is on a wall. Choose a free cell.").format(
                    marker=marker, x=cell.x, y=cell.y
                )
            )
    return board


def _run_report(run: SearchRun, cheapest: int | None) -> dict[str, object]:
    return {
        "algorithm": run.search.name,
        "found": bool(run.path),
        "cost": run.cost,
        "path": [run.graph.cell(node) for node in run.path],
        "expanded": len(run.expanded),
        "optimal": bool(run.path) and run.cost == cheapest,
        "guaranteed": run.search.guarantees_shortest(run.board),
    }
