"""A route that the player draws from the start, one cell at a time."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from game.subjects.grid.model.board import WALL, Board, Cell, line_between
from game.subjects.grid.model.rules import DIAGONAL_COST, OPEN_SIDES_NEEDED, Moves


@dataclass(frozen=True)
class DrawnRoute:
    board: Board
    moves: Moves
    cells: tuple[Cell, ...]

    @property
    def head(self) -> Cell:
        return self.cells[-1]

    @cached_property
    def last_leg_start(self) -> int:
        """Returns the index of the bomb, or 0 until the route has reached it."""
        bomb = self.board.bomb
        return self.cells.index(bomb) if bomb in self.cells else 0

    @property
    def needs_bomb(self) -> bool:
        return self.board.bomb is not None and not self.last_leg_start

    @property
    def is_finished(self) -> bool:
        return self.head == self.board.goal and not self.needs_bomb

    @cached_property
    def cost(self) -> float:
        return sum(self._cost(*move) for move in pairwise(self.cells))

    @property
    def is_legal(self) -> bool:
        are_moves = all(self.can_move(*move) for move in pairwise(self.cells))
        return are_moves and self.cells[:1] == (self.board.start,)

    def can_move(self, cell: Cell, to: Cell) -> bool:
        across, down = abs(to.x - cell.x), abs(to.y - cell.y)
        if max(across, down) != 1 or not self._is_open(to):
            return False
        open_sides = self._is_open(Cell(to.x, cell.y)) + self._is_open(Cell(cell.x, to.y))
        return across != down or open_sides >= OPEN_SIDES_NEEDED[self.moves]

    def moved_to(self, cell: Cell) -> "DrawnRoute":
        """Backs up to a cell of the last leg, or adds a neighbour. Otherwise it stays the same."""
        return self._followed([cell], cuts_corners=False)

    def dragged_to(self, target: Cell) -> "DrawnRoute":
        """Goes straight towards a cell, as far as the first wall. It cuts corners where it may."""
        if (route := self._followed([target], cuts_corners=True)).head == target:
            return route
        line = list(line_between(self.head, self.board.clamped(target)))[1:]
        return self._followed(line, cuts_corners=True)

    def backed_up(self) -> "DrawnRoute":
        return replace(self, cells=self.cells[: max(1, len(self.cells) - 1)])

    def _followed(self, line: Iterable[Cell], cuts_corners: bool) -> "DrawnRoute":
        """Goes to each cell in turn, until one can't be reached or the route is finished.

        The leg after the bomb may cross the one before it, as it must to leave a dead end.
        """
        start, needs_bomb = self.last_leg_start, self.needs_bomb
        done, leg = list(self.cells[:start]), list(self.cells[start:])
        on_leg = set(leg)
        for cell in line:
            if leg[-1] == self.board.goal and not needs_bomb:
                break
            if cell in on_leg:
                while leg[-1] != cell:
                    on_leg.discard(leg.pop())
                continue
            if not self.can_move(leg[-1], cell):
                break
            if cuts_corners and len(leg) > 1 and self._is_worth_cutting(leg[-2], leg[-1], cell):
                on_leg.discard(leg.pop())
            if needs_bomb and cell == self.board.bomb:
                done, leg, on_leg, needs_bomb = leg, [], set(), False
            leg.append(cell)
            on_leg.add(cell)
        return replace(self, cells=(*done, *leg))

    def _is_worth_cutting(self, before: Cell, corner: Cell, after: Cell) -> bool:
        """A pointer can't move exactly diagonally, so two moves round a corner become one."""
        by_corner = self._cost(before, corner) + self._cost(corner, after)
        return self.can_move(before, after) and self._cost(before, after) < by_corner

    def _cost(self, cell: Cell, to: Cell) -> float:
        is_diagonal = cell.x != to.x and cell.y != to.y
        return int(self.board.terrain[to.y, to.x]) * (DIAGONAL_COST if is_diagonal else 1)

    def _is_open(self, cell: Cell) -> bool:
        return cell in self.board and bool(self.board.terrain[cell.y, cell.x] != WALL)
