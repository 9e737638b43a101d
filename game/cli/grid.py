"""`stepwell grid`."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from game.algorithms.grid.board import DEFAULT_SIZE, WALL, Board, Cell, Marker
from game.algorithms.grid.mazes.table import MAZES, new_seed
from game.algorithms.grid.replay import expansion_table
from game.algorithms.grid.rules import HEURISTICS, Moves, Rules, Ties
from game.algorithms.grid.run import SearchRun
from game.algorithms.grid.searches.table import SEARCHES
from game.algorithms.grid.setup import MOST_RACERS, GridSetup, Origin, moves_for
from game.cli.request import Request
from game.errors import InputError
from game.files.boards.reader import read_board
from game.files.source import read_source
from game.i18n import _
from game.playback.grid.maze import MazeTimeline
from game.playback.grid.search import SearchTimeline

if TYPE_CHECKING:
    from game.scenes.manager import SceneManager
    from game.scenes.shell.workbench import Workbench


class GridRequest(Request):
    def __init__(self, flags: Namespace) -> None:
        _check_combination(flags)
        self.notes: list[str] = []
        searches = tuple(SEARCHES[name] for name in flags.algorithm)
        rules = Rules(
            Moves(flags.moves or moves_for(searches, Moves.FOUR)),
            HEURISTICS.get(flags.heuristic),
            flags.heuristic_weight,
            flags.order,
            Ties(flags.ties),
        )
        given = {marker: cell for marker in Marker if (cell := getattr(flags, marker)) is not None}
        if flags.file is None:
            board = Board.empty(*(flags.size or DEFAULT_SIZE))
        else:
            board, note, _moves = read_board(read_source(flags.file))
            self.notes.append(note)
        self._setup = GridSetup(_with_markers(board, given), searches, rules)
        if flags.maze:
            self._build_maze(flags.maze, flags.seed, given)

    def report(self, step: int) -> dict[str, object]:
        board, origin, timeline = self._setup.board, self._setup.origin, SearchTimeline(self._setup)
        return {
            "scene": "grid",
            "width": board.width,
            "height": board.height,
            "moves": self._setup.rules.moves,
            "start": board.start,
            "goal": board.goal,
            "bomb": board.bomb,
            **({"maze": origin.maze.name, "seed": origin.seed} if origin else {}),
            "optimal_cost": timeline.cheapest.cost,
            "runs": [_run_report(run, timeline.cheapest) for run in timeline.runs],
        }

    def listing(self) -> Iterator[str]:
        return expansion_table(SearchTimeline(self._setup).replays[0])

    def open_in(self, scenes: "SceneManager", under_way: bool) -> "Workbench[GridSetup]":
        scenes.grid.edit(self._setup)
        return scenes.grid

    def _build_maze(self, name: str, seed: int | None, given: dict[Marker, Cell]) -> None:
        origin = Origin(MAZES[name], new_seed() if seed is None else seed)
        board = MazeTimeline(self._setup.board, *origin).board
        self._setup = replace(self._setup, board=board, origin=origin)
        if seed is None:
            self.notes.append(_("{maze} maze, --seed {seed}").format(maze=name, seed=origin.seed))
        for marker, cell in given.items():
            if (moved := board.markers[marker]) != cell:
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
    if len(flags.algorithm) > 1 and flags.list:
        raise InputError(_("--list prints the expansions of one algorithm. Name only one."))
    if len(flags.algorithm) > MOST_RACERS and (flags.export or not flags.json):
        text = _(
            "A window or a picture races at most {most} algorithms. Name fewer, or use --json."
        )
        raise InputError(text.format(most=MOST_RACERS))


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
    if board.bomb in (board.start, board.goal):
        raise InputError(
            _("The bomb can’t share a cell with the start or the goal. Move one of them.")
        )
    return board


def _run_report(run: SearchRun, cheapest: SearchRun) -> dict[str, object]:
    return {
        "algorithm": run.search.name,
        "found": run.found,
        "cost": run.cost,
        "path": run.graph.coordinates(run.path),
        "expanded": len(run.expanded),
        "optimal": run.excess(cheapest) == 0,
        "guaranteed": run.guarantee.holds,
    }
