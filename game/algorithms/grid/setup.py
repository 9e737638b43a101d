"""What is on the pathfinding stage: a board, the searches that will cross it, and their rules."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from game.algorithms.grid.board import DEFAULT_SIZE, Board
from game.algorithms.grid.mazes.table import Maze
from game.algorithms.grid.rules import Moves, Rules
from game.algorithms.grid.searches.table import DEFAULT_SEARCH, Search
from game.errors import InputError
from game.i18n import _

MOST_RACERS = 4  # on the stage; JSON takes any number


def moves_for(searches: Iterable[Search], otherwise: Moves) -> Moves:
    """The moves that one of the searches insists on, if any does."""
    return next((search.only_moves for search in searches if search.only_moves), otherwise)


def refusal(searches: Iterable[Search], moves: Moves) -> str | None:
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
    length: float | None  # none where the file says that there is no path

    def matches(self, cost: float | None) -> bool:
        """Some files round to two decimal places, and others to six figures."""
        if cost is None or self.length is None:
            return cost is self.length
        return abs(cost - self.length) <= max(0.0051, 6e-6 * self.length)


class Racer(NamedTuple):
    """One search on the stage. It may have its own heuristic, factor, order and ties."""

    search: Search
    own_rules: Rules | None = None  # its moves are not used: they belong to the whole board


def racers_of(searches: Iterable[Search]) -> tuple[Racer, ...]:
    return tuple(map(Racer, searches))


@dataclass(frozen=True)
class GridSetup:
    board: Board = field(default_factory=lambda: Board.empty(*DEFAULT_SIZE))
    racers: tuple[Racer, ...] = (Racer(DEFAULT_SEARCH),)
    rules: Rules = field(default_factory=Rules)  # of every racer that has none of its own
    origin: Origin | None = None
    published: Published | None = None

    def __post_init__(self) -> None:
        if reason := refusal(self.searches, self.rules.moves):
            raise InputError(reason)

    @property
    def searches(self) -> tuple[Search, ...]:
        return tuple(racer.search for racer in self.racers)

    def rules_of(self, racer: Racer) -> Rules:
        return replace(racer.own_rules, moves=self.rules.moves) if racer.own_rules else self.rules

    @property
    def is_race(self) -> bool:
        return len(self.searches) > 1

    @property
    def comparable(self) -> Published | None:
        """Published lengths are for eight moves that cut no corner."""
        return self.published if self.rules.moves is Moves.EIGHT else None

    def with_board(self, board: Board) -> "GridSetup":
        """Once its cells have been edited, a board is no longer the maze of its seed."""
        origin = self.origin if board.cells == self.board.cells else None
        published = self.published if board == self.board else None
        return replace(self, board=board, origin=origin, published=published)

    def with_searches(self, searches: tuple[Search, ...]) -> "GridSetup":
        rules = replace(self.rules, moves=moves_for(searches, self.rules.moves))
        return replace(self, racers=racers_of(searches), rules=rules)
