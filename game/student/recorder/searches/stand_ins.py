"""What a search is given in place of its own board: rows, a `graph`, or a CS188 `problem`."""

from collections.abc import Callable, Iterable
from operator import index
from typing import Any

from game.student.recorder.searches.cases import Case, Point
from game.student.recorder.searches.judge import FOUR, ROOT_TWO, neighbours

# In the order in which CS188 gives its successors.
ACTIONS = {
    "North": (0, -1),
    "South": (0, 1),
    "East": (1, 0),
    "West": (-1, 0),
    "NorthEast": (1, -1),
    "SouthEast": (1, 1),
    "SouthWest": (-1, 1),
    "NorthWest": (-1, -1),
}
NO_WAY = 999_999  # what CS188 gives as the cost of illegal actions

Observer = Callable[[int, int], object]  # takes x and y


class Graph:
    """The documented way: cells are (x, y), and a call of `neighbors` is an expansion."""

    def __init__(self, case: Case, moves: str, expanded: Observer | None) -> None:
        self.width, self.height = case.width, case.height
        self.was_used = self.was_asked_for_costs = False
        self._case, self._moves, self._expanded = case, moves, expanded

    def neighbors(self, cell: Any, y: int | None = None) -> list[Point]:
        return [to for to, _cost in self._expand(cell if y is None else (cell, y))]

    neighbours = neighbors

    def cost(self, a: Point, b: Point) -> float:
        self.was_asked_for_costs = True
        (x, y), (to_x, to_y) = _cell(a), _cell(b)
        return self._case.cost_at(to_x, to_y) * (ROOT_TWO if x != to_x and y != to_y else 1)

    def estimate(self, state: Point, problem: object = None) -> float:
        """An admissible heuristic, with CS188's names. The second may be a cell, as the goal."""
        goal = _cell(problem) if isinstance(problem, tuple) else self._case.goal
        (x, y), (to_x, to_y) = _cell(state), goal
        across, down = abs(to_x - x), abs(to_y - y)
        return across + down if self._moves == FOUR else max(across, down)

    def as_table(
        self, shape: Callable[[Iterable[tuple[Point, float]]], object]
    ) -> dict[Point, Any]:
        """Returns each open cell's neighbours in this shape. To look one up is an expansion."""
        graph, case = self, self._case

        class Table(dict[Point, Any]):
            def __getitem__(self, cell: Point) -> Any:
                graph._expand(cell)
                return super().__getitem__(cell)

            def get(self, cell: Any, default: Any = None) -> Any:
                return self[cell] if cell in self else default  # noqa: SIM401

        cells = ((x, y) for y in range(case.height) for x in range(case.width))
        open_cells = (at for at in cells if case.cost_at(*at))
        return Table({at: shape(neighbours(case, self._moves, *at)) for at in open_cells})

    def _expand(self, cell: Point) -> Iterable[tuple[Point, float]]:
        x, y = _cell(cell)
        self.was_used = True
        if self._expanded:
            self._expanded(x, y)
        return neighbours(self._case, self._moves, x, y)


class Problem(Graph):
    """A search problem of Berkeley's CS188. A search returns the actions to take.

    As in that course, y counts from the bottom, so North adds 1 to it.
    """

    def __init__(self, case: Case, moves: str, expanded: Observer | None) -> None:
        top, flipped = case.height - 1, case.upside_down
        super().__init__(flipped, moves, expanded and (lambda x, y: expanded(x, top - y)))
        self.startState, self.goal = flipped.start, flipped.goal
        self.step_cost: Callable[[float], float] = lambda cost: cost

    def notice_sums(self) -> None:
        """Makes each step's cost note that it was used. Every search is handed the costs."""
        problem = self

        class Cost(float):
            def __add__(self, other: float) -> float:
                problem.was_asked_for_costs = True
                return float(self) + other

            __radd__ = __add__

        self.step_cost = Cost

    def getStartState(self) -> Point:
        self.was_used = True
        return self._case.start

    def isGoalState(self, state: Point) -> bool:
        return state == self._case.goal

    def getSuccessors(self, state: Point) -> list[tuple[Point, str, float]]:
        costs, (x, y) = dict(self._expand(state)), state
        around = (((x + dx, y - dy), action) for action, (dx, dy) in ACTIONS.items())
        return [(to, action, self.step_cost(costs[to])) for to, action in around if to in costs]

    def getCostOfActions(self, actions: Iterable[str] | None) -> float:
        self.was_asked_for_costs = True
        (x, y), total = self._case.start, 0.0
        for dx, dy in map(ACTIONS.__getitem__, actions or ()):
            x, y = x + dx, y - dy
            if not (cost := self._case.cost_at(x, y)):
                return NO_WAY
            total += cost * (ROOT_TWO if dx and dy else 1)
        return NO_WAY if actions is None else total

    # Some years of the course spell them in this way.
    get_start_state, is_goal_state = getStartState, isGoalState
    get_successors, get_cost_of_actions = getSuccessors, getCostOfActions


class NamedCell(tuple[int, int]):
    """Stands in for a cell of a class that the file lacks, or for one that is a dictionary."""

    x = row = property(lambda self: self[0])
    y = col = column = property(lambda self: self[1])

    def __getitem__(self, key: Any) -> Any:
        return getattr(self, key) if isinstance(key, str) else super().__getitem__(key)


class WatchedRow(list[Any]):
    def __init__(self, values: Iterable[Any], y: int, looked_at: Observer) -> None:
        super().__init__(values)
        self._y, self._looked_at = y, looked_at

    def __getitem__(self, key: Any) -> Any:
        value = super().__getitem__(key)
        if not isinstance(key, slice):
            self._looked_at(index(key) % len(self), self._y)
        return value

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        """A copy is a plain list, so that copying a board does not copy its observer."""
        return list, (list(self),)


class WatchedSet(set[Any]):
    def __init__(self, cells: Iterable[Any], looked_at: Callable[[Point], object]) -> None:
        super().__init__(cells)
        self._looked_at = looked_at

    def __contains__(self, cell: object) -> bool:
        self._looked_at(_cell(cell))
        return super().__contains__(cell)

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return set, (list(self),)


def _cell(value: Any) -> Point:
    try:
        x, y = value
        return index(x), index(y)
    except (TypeError, ValueError):
        raise TypeError(f"a cell is a pair of whole numbers, not {value!r:.60}") from None
