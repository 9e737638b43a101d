"""The planner of D* Lite (Koenig and Likhachev, 2002), which repairs its search after a change.

It searches from the goal towards the walker, on the map that the walker knows.
"""

from collections.abc import Iterator, MutableSequence, Sequence
from heapq import heappop, heappush

from game.search.fronts import PAUSE_EVERY, UNREACHED
from game.search.space import Pausable
from game.subjects.grid.model.graph import BoardGraph
from game.subjects.grid.model.rules import DIAGONAL_COST, OPEN_SIDES_NEEDED, Moves


class Planner:
    """`g` is a node's cost to the goal as last worked out. `rhs` is what its neighbours imply."""

    def __init__(self, graph: BoardGraph, known: bytearray, here: int, goal: int) -> None:
        """`known` has a weight for each node. Call `update` around any node that changes in it."""
        self.here, self.goal = here, goal
        self._graph, self._known, self._stride = graph, known, graph.stride
        # Each move's offset and length, and the offsets of the two nodes beside a diagonal.
        self._moves = [
            (dy * graph.stride + dx, DIAGONAL_COST if dx and dy else 1, dx, dy * graph.stride)
            for dx, dy in graph.rules.directions
        ]
        self._sides_needed = OPEN_SIDES_NEEDED[graph.rules.moves]
        self._is_four_way = graph.rules.moves is Moves.FOUR
        self._keys_behind_by = 0.0  # the paper's km

    def prepare(self) -> Pausable[None]:
        """Fills the tables that have an item for every node. Call it before anything else."""
        self.g = yield from self._unreached()
        self._rhs = yield from self._unreached()
        self._rhs[self.goal] = 0
        self._queue = [self._entry(self.goal)]

    def _unreached(self) -> Pausable[MutableSequence[float]]:
        """Returns a table that is fast to make and to free."""
        table = yield from self._graph.tabulate(lambda _part: UNREACHED)
        return table.data  # type: ignore[return-value]

    def around(self, node: int) -> list[int]:
        return [node, *(node + move[0] for move in self._moves)]

    def heuristic(self, node: int) -> float:
        """Returns the cost from the walker on an empty board, which never overestimates."""
        (y, x), (here_y, here_x) = divmod(node, self._stride), divmod(self.here, self._stride)
        across, down = abs(x - here_x), abs(y - here_y)
        if self._is_four_way:
            return across + down
        return max(across, down) + (DIAGONAL_COST - 1) * min(across, down)

    def move_to(self, node: int) -> None:
        """Tells it where the walker is now. The keys in the queue stay, as lower bounds."""
        self._keys_behind_by += self.heuristic(node)
        self.here = node

    def best_next(self, node: int) -> int:
        """Returns the first neighbour that is on a cheapest path to the goal."""
        known, g = self._known, self.g
        return min(self._exits(node), key=lambda move: move[1] * known[move[0]] + g[move[0]])[0]

    def update(self, node: int) -> None:
        if node != self.goal:
            known, g = self._known, self.g
            costs = (length * known[to] + g[to] for to, length in self._exits(node))
            self._rhs[node] = min(costs, default=UNREACHED)
        if self.g[node] != self._rhs[node]:
            heappush(self._queue, self._entry(node))

    def repair(self) -> Iterator[tuple[int, float] | None]:
        """Yields each node that it expands, with its cost to the goal, or None to pause."""
        queue, g, rhs, here, skipped = self._queue, self.g, self._rhs, self.here, 0
        while queue and (queue[0][:2] < self._entry(here)[:2] or g[here] != rhs[here]):
            entry = heappop(queue)
            node = entry[2]
            if g[node] == rhs[node] or entry < self._entry(node):
                if g[node] != rhs[node]:
                    heappush(queue, self._entry(node))
                if not (skipped := skipped + 1) % (PAUSE_EVERY // 16):
                    yield None
            elif g[node] > rhs[node]:
                g[node] = cost = rhs[node]
                for neighbour, length in self._exits(node):
                    if (by_node := cost + length * self._known[node]) < rhs[neighbour]:
                        rhs[neighbour] = by_node
                        heappush(queue, self._entry(neighbour))
                yield node, cost
            else:
                cost, g[node] = g[node], UNREACHED
                for each in self.around(node):
                    self.update(each)
                yield node, cost

    def _entry(self, node: int) -> tuple[float, float, int]:
        best = min(self.g[node], self._rhs[node])
        return best + self.heuristic(node) + self._keys_behind_by, best, node

    def _exits(self, node: int) -> Sequence[tuple[int, float]]:
        known, needed = self._known, self._sides_needed
        if not known[node]:
            return ()
        return [
            (node + offset, length)
            for offset, length, one, other in self._moves
            if known[node + offset]
            and (length == 1 or bool(known[node + one]) + bool(known[node + other]) >= needed)
        ]
