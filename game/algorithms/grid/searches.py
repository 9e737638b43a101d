"""The searches. Each yields the nodes that it expands, in order, and keeps its notes in a Leg.

A `SearchRun` drives them: it stamps each yielded node as closed, and stops at the goal.
"""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from heapq import heappop, heappush

from game.algorithms.grid.board import Board
from game.algorithms.grid.graph import NEVER, Graph, Leg
from game.i18n import N_, _


def breadth_first(graph: Graph, leg: Leg) -> Iterator[int]:
    came_from, depth = leg.came_from, leg.cost_so_far
    frontier = deque([leg.start])
    while frontier:
        node = frontier.popleft()
        yield node
        for move in graph.moves[graph.exits[node]]:
            neighbour = node + move
            if depth[node] + 1 < depth[neighbour]:
                depth[neighbour] = depth[node] + 1
                came_from[neighbour] = node
                frontier.append(neighbour)


def depth_first(graph: Graph, leg: Leg) -> Iterator[int]:
    came_from, depth, closed = leg.came_from, leg.cost_so_far, leg.closed
    frontier = [leg.start]
    while frontier:
        node = frontier.pop()
        if closed[node] != NEVER:
            continue
        yield node
        # Pushed last to first, so that the first neighbour is the first one taken.
        for move in reversed(graph.moves[graph.exits[node]]):
            neighbour = node + move
            if closed[neighbour] == NEVER:
                depth[neighbour] = depth[node] + 1
                came_from[neighbour] = node
                frontier.append(neighbour)


def best_first(graph: Graph, leg: Leg) -> Iterator[int]:
    """Expands the node with the lowest cost plus estimate, and the newest of equals.

    With a heuristic for the estimate this is A*, and with zero it is Dijkstra's algorithm.
    """
    came_from, cost_so_far, closed = leg.came_from, leg.cost_so_far, leg.closed
    moves, exits, weights, estimate = graph.moves, graph.exits, graph.weights, leg.estimate
    # Ties are common on a grid, so the heap holds each priority once, beside a list of its nodes.
    priorities = [estimate[leg.start]]
    frontier = {priorities[0]: [leg.start]}
    while priorities:
        equals = frontier[priorities[0]]
        node = equals.pop()
        if not equals:
            del frontier[heappop(priorities)]
        if closed[node] != NEVER:
            continue
        yield node
        cost = cost_so_far[node]
        for move in moves[exits[node]]:
            neighbour = node + move
            new_cost = cost + weights[neighbour]
            if new_cost < cost_so_far[neighbour]:
                cost_so_far[neighbour] = new_cost
                came_from[neighbour] = node
                priority = new_cost + estimate[neighbour]
                if priority in frontier:
                    frontier[priority].append(neighbour)
                else:
                    frontier[priority] = [neighbour]
                    heappush(priorities, priority)


class Frontier(Enum):
    """Which waiting node a search takes next."""

    OLDEST = auto()
    NEWEST = auto()
    CHEAPEST = auto()


@dataclass(frozen=True)
class Search:
    name: str  # on the command line
    label: str
    run: Callable[[Graph, Leg], Iterator[int]]
    frontier: Frontier
    informed: bool = False  # adds the heuristic to the cost

    @property
    def title(self) -> str:
        return _(self.label)

    @property
    def weighted(self) -> bool:
        return self.frontier is Frontier.CHEAPEST

    def guarantees_shortest(self, board: Board) -> bool:
        """The fewest moves are the cheapest only where every move costs the same."""
        return self.weighted or (self.frontier is Frontier.OLDEST and not board.has_weights)


SEARCHES = {
    search.name: search
    for search in (
        Search("astar", N_("A*"), best_first, Frontier.CHEAPEST, informed=True),
        Search("dijkstra", N_("Dijkstra"), best_first, Frontier.CHEAPEST),
        Search("bfs", N_("Breadth-first"), breadth_first, Frontier.OLDEST),
        Search("dfs", N_("Depth-first"), depth_first, Frontier.NEWEST),
    )
}
DEFAULT_SEARCH = SEARCHES["astar"]
