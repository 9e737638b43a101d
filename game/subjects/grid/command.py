"""The `stepwell grid` command, and `stepwell check search`."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from game.core.document import Document
from game.core.errors import InputError
from game.core.files.source import Source, read_source
from game.core.i18n import N_, _
from game.core.terminal import run_with_progress
from game.search.racers import MOST_RACERS
from game.search.space import Ties
from game.subjects.grid.files.boards.options import ReadOptions
from game.subjects.grid.files.boards.reader import BoardReading, try_reading
from game.subjects.grid.files.scenario_check import ScenarioCheck, trips_of, with_row
from game.subjects.grid.files.scenarios import (
    ScenarioRow,
    check_fits,
    is_scenario,
    map_beside,
    read_scenario,
)
from game.subjects.grid.flags import grid_flags
from game.subjects.grid.model.board import DEFAULT_SIZE, WALL, Board, Cell, Marker
from game.subjects.grid.model.mazes.table import MAZES
from game.subjects.grid.model.racers import Racer
from game.subjects.grid.model.rules import HEURISTICS, Moves, Rules
from game.subjects.grid.model.searches.table import WINDOW_OR_JSON_ONLY
from game.subjects.grid.model.setup import GridSetup, Origin, moves_for
from game.subjects.grid.model.trace import expansion_table
from game.subjects.grid.model.trips import USUAL_SEED, Comparison
from game.subjects.grid.reports import print_comparison, print_scenario_check, run_report
from game.subjects.grid.timelines.check import SearchCheck
from game.subjects.grid.timelines.maze import MazeTimeline
from game.subjects.grid.timelines.own_search import own_moves
from game.subjects.grid.timelines.search import SearchTimeline
from game.workbench.request import CheckKind, Request, Subcommand, overrides
from game.workbench.values import Flag, choice, new_seed

if TYPE_CHECKING:
    from game.subjects.grid.view.controller import GridController

_MOST_CELLS_WITHOUT_BAR = 250_000  # a larger maze takes long enough to need a progress bar
_READING_FLAGS = "walls", "legend", "cell", "layer"
_NOT_FOR_TRIPS = "scenario", "start", "goal", "bomb", "export", "save", "list", "run", "step"


class GridRequest(Request):
    scene = "grid"

    def __init__(
        self, flags: Namespace, opened: Document[GridSetup] | BoardReading | None = None
    ) -> None:
        super().__init__(flags, opened if isinstance(opened, Document) else None)
        self.reading = opened if isinstance(opened, BoardReading) else None
        if isinstance(opened, BoardReading):
            if opened.refusal:
                raise InputError(opened.refusal)
            self.warnings += opened.warnings
            setup = GridSetup(opened.board, rules=Rules(opened.moves or Moves.FOUR))
        else:
            size = flags.size or DEFAULT_SIZE
            setup = opened.content if opened else GridSetup(Board.empty(*size))
        given = _given_markers(flags)
        self.setup = _with_options(setup, flags).with_board(_with_markers(setup.board, given))
        _check_combination(flags, self.setup)
        self.rows: list[ScenarioRow] = []  # the scenario's rows, if there is one
        if flags.maze:
            self._build_maze(flags.maze, flags.seed, given)
        if flags.scenario is not None:
            self._read_scenario(flags.scenario, flags.row)
        if isinstance(opened, BoardReading):
            note = opened.note_with(self.setup.board.markers if self.rows else given)
            # Each row of a scenario has markers of its own.
            self.notes.insert(0, opened.about if self.rows and flags.row is None else note)
        if self.setup.route and replace(self.setup, route=None) != replace(setup, route=None):
            self.setup = replace(self.setup, route=None)  # the flags have made another puzzle
        self._wants_a_run = flags.run or (flags.export and flags.export.suffix.lower() == ".gif")
        self._is_numbered = bool(flags.numbered)
        self.trust(flags, is_named=flags.algorithm)
        limit = overrides(seconds=flags.time_limit)
        self.setup = self.setup.with_code(
            lambda code: replace(code, **limit).choosing(moves=flags.moves)
        )
        for code in self.setup.own_code:
            self.check_may_run(flags, code.name)
            if flags.trips or (self.rows and flags.row is None):
                raise InputError(_(WINDOW_OR_JSON_ONLY))
        if self.setup.own_code and (flags.json or flags.list or flags.export):
            self._use_own_moves()
        self._timeline = SearchTimeline(self.setup, self.is_trusted)

    def document(self, step: int) -> Document[GridSetup]:
        """Returns the scene. If a step or a run is wanted before a route is drawn, it searches."""
        is_undrawn = self.setup.route is not None and len(self.setup.route) == 1
        if is_undrawn and (step or self._wants_a_run):
            return Document(self.scene, replace(self.setup, route=None), step)
        return Document(self.scene, self.setup, step)

    def report(self, step: int) -> dict[str, object]:
        board, origin, timeline = self.setup.board, self.setup.origin, self._timeline
        scenario = {}
        if row := self.setup.comparable:
            scenario = {"row": row.row, "expected": row.length or 0, "match": self.matches()}
        return {
            "scene": "grid",
            "width": board.width,
            "height": board.height,
            "moves": self.setup.rules.moves,
            "start": board.start,
            "goal": board.goal,
            "bomb": board.bomb,
            **({"maze": origin.maze.name, "seed": origin.seed} if origin else {}),
            **scenario,
            "optimal_cost": timeline.cheapest.cost,
            "runs": [
                run_report(racer, trace, timeline.cheapest)
                for racer, trace in zip(self.setup.named_racers, timeline.traces, strict=True)
            ],
            "warnings": self.warnings,
        }

    def listing(self) -> Iterator[str]:
        return expansion_table(self._timeline.traces[0])

    def matches(self) -> bool:
        published = self.setup.comparable
        return not published or all(
            published.matches(trace.cost) and not trace.failure for trace in self._timeline.traces
        )

    def run_batch(self, flags: Namespace) -> bool | None:
        if flags.trips:
            origin = self.setup.origin if flags.maze else None
            seed = origin.seed if origin else USUAL_SEED if flags.seed is None else flags.seed
            return print_comparison(Comparison(self.setup, flags.trips, seed), flags.json)
        if not self.rows or flags.row is not None:
            return None
        if self.setup.is_race:
            return print_comparison(Comparison(self.setup, trips_of(self.rows)), flags.json)
        return print_scenario_check(ScenarioCheck(self.setup, self.rows), flags.json)

    def apply_to(self, controller: "GridController", may_ask: bool) -> None:
        controller.tools.options.shows_order = self._is_numbered
        if self.reading:
            controller.boards.adopt(self.reading, may_ask)

    def _use_own_moves(self) -> None:
        """Runs the user's searches on a tiny board, to learn if and how they can be called."""
        racers = tuple(racer for racer in self.setup.racers if racer.search.is_own)
        (tiny := SearchTimeline(GridSetup(Board.empty(2, 2), racers), may_run=True)).compute()
        for trace in tiny.own_traces:
            if trace.refusal:
                raise InputError(f"{trace.code.name}: {trace.refusal.text}")
        if moves := own_moves(self.setup, tiny.own_traces):
            self.setup = self.setup.with_moves(moves)
            self.notes.append(_("Your search uses --moves {moves}.").format(moves=moves))

    def _read_scenario(self, name: str, row: int | None) -> None:
        source = read_source(name)
        self.rows = read_scenario(source)
        check_fits(self.rows, self.setup.board, source.name)
        if self.setup.rules.moves is not Moves.EIGHT:
            self.notes.append(_("The published lengths are for --moves 8."))
        if row is not None:
            self.setup = with_row(self.setup, self.rows, row)

    def _build_maze(self, name: str, seed: int | None, given: dict[Marker, Cell]) -> None:
        origin = Origin(MAZES[name], new_seed() if seed is None else seed)
        maze = MazeTimeline(self.setup.board, *origin)
        if len(self.setup.board.cells) > _MOST_CELLS_WITHOUT_BAR:
            run_with_progress(maze.finishing(), _("Building the maze"))
        board = maze.board
        self.setup = replace(self.setup, board=board, origin=origin)
        if seed is None:
            self.notes.append(_("{maze} maze, --seed {seed}").format(maze=name, seed=origin.seed))
        for marker, cell in given.items():
            if (moved := board.markers[marker]) != cell:
                note = _("--{marker} is on a wall of the maze, and moved to {x},{y}")
                self.notes.append(note.format(marker=marker, x=moved.x, y=moved.y))


def _request(flags: Namespace, opened: Document[GridSetup] | Source | None) -> GridRequest:
    if not isinstance(opened, Source):
        if opened and any(getattr(flags, name) is not None for name in _READING_FLAGS):
            text = _("This is a saved file. Leave out --walls, --legend, --cell and --layer.")
            raise InputError(f"{flags.file}: {text}")
        return GridRequest(flags, opened)
    if flags.scene == "open" and flags.scenario is None and is_scenario(opened):
        if (beside := map_beside(opened)) is None:
            text = _(
                "{file} is a scenario, and its map isn’t beside it. "
                "Give the map, and this file after --scenario."
            )
            raise InputError(text.format(file=opened.name))
        flags.file, flags.scenario = str(beside), flags.file
        opened = read_source(flags.file)
    return GridRequest(flags, try_reading(opened, _read_options(flags)))


def _is_plainly_a_board(source: Source) -> bool:
    try:
        reading = try_reading(source, ReadOptions())
    except InputError:
        return False
    return not (reading.refusal or reading.doubts)


def _read_options(flags: Namespace) -> ReadOptions:
    return ReadOptions(
        flags.walls,
        flags.legend or {},
        flags.cell,
        flags.layer,
        _given_markers(flags),
        needs_ends=flags.scenario is None,
        squeezes=flags.moves == Moves.SQUEEZE,
    )


def _given_markers(flags: Namespace) -> dict[Marker, Cell]:
    return {marker: cell for marker in Marker if (cell := getattr(flags, marker)) is not None}


def _with_options(setup: GridSetup, flags: Namespace) -> GridSetup:
    racers: tuple[Racer, ...] = flags.algorithm or setup.racers
    searches = [racer.search for racer in racers]
    usual_moves = setup.rules.moves if flags.scenario is None else Moves.EIGHT
    changes = overrides(
        moves=Moves(flags.moves or moves_for(searches, usual_moves)),
        chosen_heuristic=HEURISTICS.get(flags.heuristic),
        heuristic_weight=flags.heuristic_weight,
        order=flags.order,
        ties=flags.ties and Ties(flags.ties),
    )
    if flags.sight:
        changes["sight"] = None if flags.sight == "all" else flags.sight
    history = setup.history if searches == list(setup.searches) else None
    return replace(setup, racers=racers, rules=replace(setup.rules, **changes), history=history)


def _check_combination(flags: Namespace, setup: GridSetup) -> None:
    has_file, has_scenario = flags.file is not None, flags.scenario is not None
    every_row, racers = has_scenario and flags.row is None, len(setup.searches)
    new_board = _(
        "{flag} makes a new board, so it can’t be used with a file. Leave out one or the other."
    )
    needs_file = _("{flag} is for a board’s file. Name the file, or leave it out.")
    not_for_trips = _("--trips chooses its own trips, and prints a table. Leave out {flag}.")
    prints = flags.json or flags.trips or every_row
    racing = _("A window, a picture or a saved file races at most {most} algorithms. Name fewer.")
    too_slow = _("A link can build a maze of at most {most:,} cells. Build it, and share that.")
    refusals = [
        (has_file and flags.size, new_board.format(flag="--size")),
        (
            flags.from_link and flags.maze and len(setup.board.cells) > _MOST_CELLS_WITHOUT_BAR,
            too_slow.format(most=_MOST_CELLS_WITHOUT_BAR),
        ),
        (has_file and flags.maze, new_board.format(flag="--maze")),
        (
            flags.seed is not None and not (flags.maze or flags.trips),
            _("--seed is for a maze or for trips. Add --maze or --trips, or leave it out."),
        ),
        *(
            (getattr(flags, name) is not None and not has_file, needs_file.format(flag=f"--{name}"))
            for name in _READING_FLAGS
        ),
        (
            flags.row is not None and not has_scenario,
            _("--row is a row of a scenario. Add --scenario FILE."),
        ),
        (has_scenario and not has_file, _("--scenario needs its map. Name that file too.")),
        (
            has_scenario and (flags.start or flags.goal or flags.bomb),
            _("A scenario places the markers. Leave out --start, --goal and --bomb."),
        ),
        (
            every_row and (flags.export or flags.save or flags.list),
            _("--export, --save and --list show one row of a scenario. Add --row K."),
        ),
        *(
            (flags.trips and getattr(flags, name), not_for_trips.format(flag=f"--{name}"))
            for name in _NOT_FOR_TRIPS
        ),
        (
            flags.list and racers > 1,
            _("--list prints the expansions of one algorithm. Name only one."),
        ),
        (
            racers > MOST_RACERS and (flags.export or flags.save or not prints),
            racing.format(most=MOST_RACERS),
        ),
    ]
    for applies, reason in refusals:
        if applies:
            raise InputError(reason)


def _with_markers(board: Board, given: dict[Marker, Cell]) -> Board:
    board = board.with_markers(given)
    for marker, cell in given.items():
        if board[cell] == WALL:
            text = _("--{marker} {x},{y} is on a wall. Choose a free cell.")
            raise InputError(text.format(marker=marker, x=cell.x, y=cell.y))
    board.check_bomb()
    return board


def _moves_flag() -> list[Flag]:
    about = _("the moves that are allowed (default 4; on a list of lists, the search’s own moves)")
    return [choice("--moves", list(Moves), about)]


def _check_moves(flags: Namespace) -> None:
    if flags.moves and flags.kind != "search":
        raise InputError(_("--moves is for a search. Leave it out."))


GRID_COMMAND = Subcommand(
    GridRequest.scene,
    N_("search a grid"),
    grid_flags,
    _request,
    ["--algorithm astar,dijkstra --run", "--maze wilson --seed 7 --save maze.txt"],
    file_about=N_("a board, or - for standard input"),
    is_sure_of=_is_plainly_a_board,
)
SEARCH_CHECK = CheckKind(
    lambda code, flags: SearchCheck(code.choosing(moves=flags.moves), Moves(flags.moves or "4")),
    _moves_flag,
    _check_moves,
)
