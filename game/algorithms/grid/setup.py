"""What is on the pathfinding stage: a board, and the search that will cross it."""

from dataclasses import dataclass, field

from game.algorithms.grid.board import DEFAULT_SIZE, Board
from game.algorithms.grid.searches import DEFAULT_SEARCH, Search


@dataclass(frozen=True)
class GridSetup:
    board: Board = field(default_factory=lambda: Board.empty(*DEFAULT_SIZE))
    search: Search = DEFAULT_SEARCH
