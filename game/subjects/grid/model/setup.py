"""The setup of the pathfinding scene: a board, the searches to run on it, and their rules."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from game.core.errors import InputError
from game.core.history import Packed
from game.core.i18n import _
from game.student.code import OwnCode
from game.subjects.grid.model.board import DEFAULT_SIZE, Board, Cell
from game.subjects.grid.model.changes import BoardHistory
from game.subjects.grid.model.drawn_route import DrawnRoute
from game.subjects.grid.model.mazes.table import Maze
from game.subjects.grid.model.racers import Racer, racers_of, spelled_out
from game.subjects.grid.model.rules import Moves, Rules
from game.subjects.grid.model.searches.table import DEFAULT_SEARCH, OwnSearch, Search, own_search

ROUTE_PREFIX = "route "
_OVERHEAD = 2000  # bytes, of a packed setup
_BYTES_A_CHANGE = 5


def moves_for(searches: Iterable[Search], otherwise: Moves) -> Moves:
    """Returns the moves that one of the searches requires, or `otherwise` if none requires any."""
    return next((search.only_moves for search in searches if search.only_moves), otherwise)


def refusal(searches: Iterable[Search], moves: Moves) -> str | None:
    """Returns why one of the searches can't use these moves, or None if they all can."""
    for search in searches:
        if search.only_moves not in (None, moves):
            text = _("{search} works only with moves {needed}, which cut no corner.")
            return text.format(search=search.title, needed=search.only_moves)
    return None


class Origin(NamedTuple):
    """The maze that a board's cells came from."""

    maze: Maze
    seed: int


class Published(NamedTuple):
    """The row of a scenario file that placed a board's markers."""

    row: int
    length: float | None  # None where the file says that there is no path

    def matches(self, cost: float | None) -> bool:
        """Says whether a cost equals the published length, allowing for rounding.

        Some files round to two decimal places, and others to six significant figures.
        """
        if cost is None or self.length is None:
            return cost is self.length
        return abs(cost - self.length) <= max(0.0051, 6e-6 * self.length)


@dataclass(frozen=True)
class GridSetup:
    board: Board = field(default_factory=lambda: Board.empty(*DEFAULT_SIZE))
    racers: tuple[Racer, ...] = (Racer(DEFAULT_SEARCH),)
    rules: Rules = field(default_factory=Rules)  # of every racer that has none of its own
    origin: Origin | None = None
    published: Published | None = None
    route: tuple[Cell, ...] | None = None  # what the player has drawn, if this is a puzzle
    history: BoardHistory | None = None  # how `board` changed under a walker or a crowd

    def __post_init__(self) -> None:
        if reason := refusal(self.searches, self.rules.moves):
            raise InputError(reason)

    @cached_property
    def searches(self) -> tuple[Search, ...]:
        return tuple(racer.search for racer in self.racers)

    @cached_property
    def named_racers(self) -> tuple[Racer, ...]:
        """Returns the racers whose titles and labels are to be shown."""
        return spelled_out(self.racers, self.rules)

    @property
    def own_code(self) -> list[OwnCode]:
        """Returns the code of each racer that is the user's own."""
        return [each.code for each in self.searches if isinstance(each, OwnSearch)]

    def with_code(self, change: Callable[[OwnCode], OwnCode]) -> "GridSetup":
        searches = (
            own_search(change(each.code)) if isinstance(each, OwnSearch) else each
            for each in self.searches
        )
        racers = (replace(each, search=next(searches)) for each in self.racers)
        return replace(self, racers=tuple(racers))

    def rules_of(self, racer: Racer) -> Rules:
        return racer.rules_from(self.rules)

    @property
    def is_race(self) -> bool:
        return len(self.racers) > 1

    @property
    def comparable(self) -> Published | None:
        """Returns the published result if the moves match it: eight moves that cut no corner."""
        return self.published if self.rules.moves is Moves.EIGHT else None

    def with_board(self, board: Board) -> "GridSetup":
        """Returns a copy with this board.

        It drops `origin` if the cells have changed, and `published`, `route` and `history` if
        the board differs at all.
        """
        origin = self.origin if board.cells == self.board.cells else None
        if board == self.board:
            return self
        return replace(self, board=board, origin=origin, published=None, route=None, history=None)

    def with_history(self, history: BoardHistory) -> "GridSetup":
        """Returns a copy with the history's last board. Too long a history is left out."""
        is_kept = history.changes and history.is_within_limits
        return replace(self.with_board(history.last), history=history if is_kept else None)

    def edited_at(self, move: int, shown: Board, edited: Board) -> "GridSetup":
        """Adds an edit to the history. Moving the start or the bomb begins a new history."""
        if (edited.start, edited.bomb) == (shown.start, shown.bomb):
            history = self.history or BoardHistory(self.board)
            return self.with_history(history.edited(shown, edited, move))
        if self.board.goal in (edited.start, edited.bomb):
            return self
        return self.with_board(replace(self.board, start=edited.start, bomb=edited.bomb))

    def as_route_puzzle(self) -> "GridSetup":
        """Returns a new game on this board, in which plain A* is the search to beat."""
        return GridSetup(self.board, rules=Rules(self.rules.moves), route=(self.board.start,))

    @cached_property
    def drawn_route(self) -> DrawnRoute:
        return DrawnRoute(self.board, self.rules.moves, self.route or ())

    @property
    def route_name(self) -> str:
        """Returns a key that is unique to this board as a puzzle."""
        return f"{ROUTE_PREFIX}{self.rules.moves} {self.board.fingerprint}"

    def with_moves(self, moves: Moves) -> "GridSetup":
        return replace(self, rules=replace(self.rules, moves=moves))

    def with_searches(self, searches: tuple[Search, ...]) -> "GridSetup":
        return self.with_racers(racers_of(searches))

    def with_racers(self, racers: tuple[Racer, ...]) -> "GridSetup":
        searches = tuple(racer.search for racer in racers)
        rules = replace(self.rules, moves=moves_for(searches, self.rules.moves))
        history = self.history if searches == self.searches else None
        return replace(self, racers=racers, rules=rules, history=history)


def pack_setup(setup: GridSetup, neighbour: GridSetup) -> Packed[GridSetup]:
    """Packs a setup for undo, as the cells in which its board differs from its neighbour's."""
    board, changes = setup.board, setup.history.changes if setup.history else ()
    overhead = _OVERHEAD + 8 * len(changes) + sum(len(each.places) for each in changes[-1:])
    if setup.history and not (neighbour.history and neighbour.history.first is setup.history.first):
        overhead += len(board.cells)
    cells, others = (np.frombuffer(each.board.cells, np.uint8) for each in (setup, neighbour))
    differs = cells != others if len(cells) == len(others) else None
    if differs is None or np.count_nonzero(differs) * _BYTES_A_CHANGE >= len(cells):
        copy = replace(setup, board=replace(board))  # a new board has nothing cached
        return Packed(lambda _neighbour: copy, overhead + len(cells))
    places = np.flatnonzero(differs).astype(np.uintc)
    values, outline = cells[places], replace(setup, board=replace(board, cells=b""))

    def unpack(neighbour: GridSetup) -> GridSetup:
        restored = np.frombuffer(neighbour.board.cells, np.uint8).copy()
        restored[places] = values
        return replace(outline, board=replace(outline.board, cells=restored.tobytes()))

    return Packed(unpack, overhead + _BYTES_A_CHANGE * len(places))


def blank_setup(is_upright: bool = False) -> GridSetup:
    """Returns a new sandbox, whose board has the shape of the screen."""
    if not is_upright:
        return GridSetup()
    return GridSetup(replace(Board.empty(15, 19), start=Cell(7, 14), goal=Cell(7, 4)))


def is_blank(setup: GridSetup) -> bool:
    return setup in (blank_setup(), blank_setup(is_upright=True))
