"""Takes a search from marker to marker, and records what it does."""

from array import array
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from game.algorithms.grid.board import Board
from game.algorithms.grid.graph import NEVER, Graph, Leg
from game.algorithms.grid.searches import Search


class SearchRun:
    """Advancing `steps` expands one node. Steps count from 1, straight through the legs."""

    def __init__(self, board: Board, search: Search) -> None:
        self.board = board
        self.search = search
        self.graph = Graph(board)
        self.legs: list[Leg] = []
        self.expanded = array("i")
        self.steps = self._run()

    def _run(self) -> Iterator[int]:
        stops = [self.graph.node(cell) for cell in self.board.markers.values()]
        record = self.expanded.append
        for start, goal in pairwise(stops):
            leg = Leg(self.graph, start, goal, self.search.informed)
            self.legs.append(leg)
            closed = leg.closed
            for step, node in enumerate(self.search.run(self.graph, leg), len(self.expanded) + 1):
                closed[node] = step
                record(node)
                yield node
                if node == goal:
                    break
            else:
                return

    def finish(self) -> "SearchRun":
        for _node in self.steps:
            pass
        return self

    def legs_begun(self, step: int) -> list[Leg]:
        return [leg for leg in self.legs if leg.closed[leg.start] <= step]

    def route_at(self, step: int) -> list[int]:
        """The way from the start to the node that this step expanded."""
        *finished, current = self.legs_begun(step)
        earlier = [node for leg in finished for node in leg.path_to(leg.goal)[:-1]]
        return earlier + current.path_to(self.expanded[step - 1])

    @cached_property
    def path(self) -> list[int]:
        """The whole path, or nothing if there is none. Asking finishes the run."""
        last_leg = self.finish().legs[-1]
        return [] if last_leg.closed[last_leg.goal] == NEVER else self.route_at(len(self.expanded))

    @cached_property
    def cost(self) -> int | None:
        """The path's true cost, whatever the search ignored."""
        return self.graph.cost_of_entering(self.path[1:]) if self.path else None
