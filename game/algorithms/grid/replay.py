"""Reads a run as it stood after any past step, from the notes that the search kept."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.algorithms.grid.board import Cell
from game.algorithms.grid.frontiers import Frontiers, Waiting
from game.algorithms.grid.fronts import NOWHERE, Front, Leg
from game.algorithms.grid.graph import Nodes, true_cost
from game.algorithms.grid.routes import Routes
from game.algorithms.grid.rules import Ties
from game.algorithms.grid.run import SearchRun
from game.algorithms.grid.searches.table import Frontier

_MOST_ENTRIES_KEPT = 10_000
_STEPS_BETWEEN_ROUTES = 4096


class CellInfo(NamedTuple):
    """What a search knows of a cell."""

    cell: Cell
    g: float  # the true cost of the way found from its front's root
    h: float  # the heuristic, or 0 if the search uses none
    f: float  # what the search ranks it by
    parent: Cell | None


class NeighbourCheck(NamedTuple):
    """An expansion's look at one neighbour."""

    cell: Cell
    queued: CellInfo | None  # none if the search passed over it
    known: bool  # it was waiting already
    closed: bool


class Replay:
    def __init__(self, run: SearchRun) -> None:
        self.run = run
        self._routes: dict[Front, Routes] = {}
        self._followed_at = 0
        self._frontiers: dict[Front, Frontiers] = {}
        self._closed: dict[tuple[Front, int], CellInfo] = {}

    def frontiers(self, front: Front) -> Frontiers:
        if front not in self._frontiers:
            self._frontiers[front] = Frontiers(front)
        return self._frontiers[front]

    def routes(self, front: Front) -> Routes:
        if front not in self._routes:
            self._routes[front] = Routes(front)
        return self._routes[front]

    def update(self) -> None:
        """Call as the run goes on, so that no later look at it has a long log to go through."""
        step = len(self.run.expanded)
        for front in self.run.legs[-1].fronts if self.run.legs else ():
            self.frontiers(front).checkpoint(step)
        if step - self._followed_at >= _STEPS_BETWEEN_ROUTES:
            self._followed_at = step
            for recent in step - 1, step:  # one of each side, if there are two
                self.routes(self.front(recent)).follow(self.run.expanded[recent - 1])

    def legs(self, step: int) -> list[Leg]:
        """Those begun by this step. The first is begun from the start."""
        first, later = self.run.legs[:1], self.run.legs[1:]
        return first + [leg for leg in later if leg.forward.closed[leg.forward.root] <= step]

    def front(self, step: int) -> Front:
        """The one that made this step."""
        node = self.run.expanded[step - 1]
        return next(front for front in self.legs(step)[-1].fronts if front.closed[node] == step)

    def expansion(self, step: int) -> CellInfo:
        return self.closed_entry(self.front(step), self.run.expanded[step - 1])

    def expansions(self) -> Iterator[tuple[int, CellInfo]]:
        """Each step's number and entry, running the search on as far as they are asked for."""
        step, onward = 0, (node for node in self.run.steps if node is not None)
        while step < len(self.run.expanded) or next(onward, None) is not None:
            step += 1
            yield step, self.expansion(step)

    def looks(self, step: int) -> list[NeighbourCheck]:
        """At each neighbour in turn, or at each jump point that was queued."""
        run, front, node = self.run, self.front(step), self.run.expanded[step - 1]
        if node == front.last:
            return []
        first, last = front.queued_by(step - 1), front.queued_by(step)
        queued = {
            front.queued[index]: self.queued_entry(front, index) for index in range(first, last)
        }
        neighbours = [node + offset for offset, _length in run.graph.moves_from(node)]
        if run.search.frontier is Frontier.NEWEST:
            neighbours.reverse()
        earlier = self.frontiers(front).waiting(step - 1, first).nodes
        return [
            NeighbourCheck(
                run.graph.cell(each), queued.get(each), each in earlier, front.closed[each] < step
            )
            for each in (queued if run.search.jumps else neighbours)
        ]

    def closed_entry(self, front: Front, node: int) -> CellInfo:
        if len(self._closed) > _MOST_ENTRIES_KEPT:
            self._closed.clear()
        if (key := (front, node)) not in self._closed:
            self._closed[key] = self._entry(front, node, front.came_from[node], front.rank(node))
        return self._closed[key]

    def queued_entry(self, front: Front, index: int) -> CellInfo:
        return self._entry(
            front, front.queued[index], front.queued_from[index], front.queued_rank[index]
        )

    def _entry(self, front: Front, node: int, parent: int, f: float) -> CellInfo:
        cell = self.run.graph.cell
        g = 0.0
        if parent != NOWHERE:
            g = self.routes(front).cost_to(parent) + front.hop_cost(parent, node)
        return CellInfo(
            cell(node), g, front.heuristic[node], f, None if parent == NOWHERE else cell(parent)
        )


class SearchState:
    """A run after some step. Each part is worked out when it is first asked for.

    `withheld` leaves out the last few cells that the step queued, to show it line by line.
    """

    def __init__(self, replay: Replay, step: int, withheld: int = 0) -> None:
        self.replay = replay
        self.run = replay.run
        self.step = min(step, len(self.run.expanded))
        self.over = self.run.finished and self.step == len(self.run.expanded)
        self.legs = replay.legs(self.step)
        self._withheld = withheld

    @cached_property
    def routes(self) -> list[Nodes]:
        """The finished legs, and the way to the latest node that each front has expanded."""
        routes = [leg.path for leg in self.legs[:-1]]
        for front in self.legs[-1].fronts if self.step else ():
            recent = self.run.expanded[max(0, self.step - 2) : self.step]
            if closed := [node for node in recent if front.closed[node] <= self.step]:
                latest = max(closed, key=front.closed.__getitem__)
                routes.append(self.replay.routes(front).nodes_to(latest))
        return routes

    @property
    def cost_so_far(self) -> float:
        finished = sum(true_cost(*leg.weights) for leg in self.legs[:-1])
        return finished + self.replay.expansion(self.step).g if self.step else 0

    @cached_property
    def waiting(self) -> dict[Front, Waiting]:
        fronts = self.legs[-1].fronts if self.legs else ()
        return {
            front: self.replay.frontiers(front).waiting(self.step, self.queued(front))
            for front in fronts
        }

    def queued(self, front: Front) -> int:
        """How many entries the front had queued by now."""
        withheld = self._withheld if self._withheld and front is self.replay.front(self.step) else 0
        return front.queued_by(self.step) - withheld

    @property
    def next_front(self) -> Front | None:
        """The one whose turn is next."""
        if not self.legs:
            return None
        fronts = self.legs[-1].fronts
        made = self.step - fronts[0].closed[fronts[0].root] + 1 if self.step else 0
        return fronts[made % len(fronts)]

    def queue(self, limit: int, front: Front | None = None) -> list[CellInfo]:
        """The head of a front's queue, next first. By default, of the one whose turn is next."""
        if (front := front or self.next_front) is None:
            return []
        rule, newest = self.run.search.frontier, self.run.graph.rules.ties is Ties.NEWEST
        places = self.waiting[front].places
        order = np.arange(len(places))
        if rule is Frontier.NEWEST or (rule is Frontier.LOWEST and newest):
            order = order[::-1]
        if rule is Frontier.LOWEST:
            priorities = np.frombuffer(front.queued_rank)[places]
            order = order[np.argsort(priorities[order], kind="stable")]
        return [self.replay.queued_entry(front, place) for place in places[order[:limit]].tolist()]

    def entries(self, nodes: NDArray[np.intp]) -> dict[int, CellInfo]:
        """What was known by now of any of these nodes, on the latest leg to reach it."""
        entries = {}
        for leg in self.legs:
            for front in leg.fronts if leg is self.legs[-1] else ():
                queued, places = self.waiting[front]
                for place in places[np.isin(queued, nodes)].tolist():
                    entries[front.queued[place]] = self.replay.queued_entry(front, place)
            for front in leg.fronts:
                for node in nodes[front.stamps[nodes] <= self.step].tolist():
                    entries[node] = self.replay.closed_entry(front, node)
        return entries

    def entry(self, cell: Cell) -> CellInfo | None:
        node = self.run.graph.node(cell)
        return self.entries(np.array([node])).get(node)


def expansion_table(replay: Replay, separator: str = ",") -> Iterator[str]:
    """A heading, then a line for each expansion. The same in every language, for scripts."""
    yield separator.join(("step", "x", "y", "g", "h", "f", "parent_x", "parent_y"))
    for step, (cell, g, h, f, parent) in replay.expansions():
        fields = (
            step,
            *cell,
            *(f"{round(number, 6):.15g}" for number in (g, h, f)),
            *(parent or ("", "")),
        )
        yield separator.join(map(str, fields))
