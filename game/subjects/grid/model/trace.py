"""The search trace: everything that a view may know of a search, at any step.

It hides how the search keeps its records. A cell may be expanded many times, in many rounds, and a
path is a list of waypoints. Steps count from 1, and step 0 is the state before the first.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.subjects.grid.model.board import Cell
from game.subjects.grid.model.frontiers import FrontierEntries
from game.subjects.grid.model.fronts import NOWHERE, Front, Leg
from game.subjects.grid.model.graph import Graph, Nodes
from game.subjects.grid.model.histories import CellInfo, FrontHistory, Round, history_of
from game.subjects.grid.model.rules import Ties
from game.subjects.grid.model.run import SearchRun
from game.subjects.grid.model.searches.dstar_lite import WalkerFront
from game.subjects.grid.model.searches.guarantees import Guarantee
from game.subjects.grid.model.searches.table import QueueOrder, Search
from game.subjects.grid.model.sight import LinesOfSight
from game.subjects.grid.model.walk import Walk

__all__ = [
    "Bookmark",
    "CellInfo",
    "NeighbourCheck",
    "Round",
    "SearchState",
    "SearchTrace",
    "Side",
    "Visits",
]

_NO_NODES = np.empty(0, np.uintc)


class NeighbourCheck(NamedTuple):
    """What one expansion did with one neighbour."""

    cell: Cell
    queued: CellInfo | None  # None if the search skipped it
    known: bool  # it was already in the queue
    closed: bool


class SightLine(NamedTuple):
    start: Cell
    end: Cell
    is_clear: bool


class Side(NamedTuple):
    """The tree of routes that grows from one marker. A two-sided search has two at a time."""

    root: Cell
    target: Cell
    backward: bool
    has_partner: bool


class Visits(NamedTuple):
    """The cells that one side has expanded in its current round."""

    leg: int
    first_step: int
    last_step: int
    steps: NDArray[np.intc]  # by row and column; a step after the last means "not expanded"


class Bookmark(NamedTuple):
    """Marks a state for a later comparison, without keeping its search in memory."""

    step: int
    round: Round | None
    queued: list[int]  # the number of entries that each side has queued


class SearchTrace:
    """Runs a search on demand, and reads its steps. Asking for a result finishes the search."""

    def __init__(self, graph: Graph, search: Search) -> None:
        self.graph = graph
        self.search = search
        self._run = SearchRun(graph, search)
        self._histories: dict[Front, FrontHistory[Front]] = {}
        self._counts: tuple[int, NDArray[np.intc]] | None = None

    # Running the search.

    def advance(self, steps: int) -> None:
        """Makes at most this many more steps."""
        run = self._run
        run.advance(steps)
        if run.legs:
            recent = np.frombuffer(run.expanded[-2:], np.uintc)  # one of each side
            for history in self._sides(run.legs[-1]):
                history.update(len(run.expanded), recent)

    @property
    def step_count(self) -> int:
        """Returns the number of expansions so far."""
        return len(self._run.expanded)

    @property
    def finished(self) -> bool:
        return self._run.finished

    @property
    def failure(self) -> str | None:
        """Returns why the search was stopped before its end, if it was."""
        return self._run.failure

    @property
    def guarantee(self) -> Guarantee:
        return self._run.guarantee

    @property
    def uses_heuristic(self) -> bool:
        return any(leg.forward.informed for leg in self._run.legs[:1])

    # Reading the result.

    @property
    def found(self) -> bool:
        return self._run.found

    @property
    def cost(self) -> float | None:
        return self._run.cost

    @property
    def path(self) -> Nodes:
        """Returns the waypoints from the start to the goal, or an empty array if no path exists."""
        return self._run.path

    @property
    def path_length(self) -> float:
        """Returns what the path would cost if no cell had a weight."""
        return self._run.length

    @property
    def leg_paths(self) -> list[Nodes]:
        """Returns the waypoints of each leg that was tried. A leg with no path has none."""
        return [leg.path for leg in self._run.finish().legs]

    def excess(self, cheapest: "SearchTrace") -> float | None:
        """Returns how much more the path costs than the cheapest by grid moves, as a fraction."""
        excess = self._run.excess(cheapest._run)
        return excess and max(0, excess)

    def saving(self, cheapest: "SearchTrace") -> float:
        """Returns how much less it costs, as a fraction. Only straight legs can cost less."""
        return max(0, -(self._run.excess(cheapest._run) or 0))

    @property
    def walk(self) -> Walk | None:
        """Returns the walk so far, if this search is a walker that has set out."""
        fronts = (leg.forward for leg in self._run.legs[:1])
        return next((each.walker.walk for each in fronts if isinstance(each, WalkerFront)), None)

    # Reading the steps.

    def state(self, step: int, withheld: int = 0) -> "SearchState":
        """Returns the state after a step.

        `withheld` is how many of the step's last queued cells to leave out, for line stepping.
        """
        return SearchState(self, step, withheld)

    def expansion(self, step: int) -> CellInfo:
        return self._history_at(step).expanded_cell(self._run.expanded[step - 1], step)

    def expansions(self) -> Iterator[tuple[int, CellInfo]]:
        """Yields each step's number and cell. It runs the search further when it needs to."""
        step = 0
        while step < self.step_count or not self.finished:
            if step == self.step_count:
                self.advance(64)
            else:
                yield (step := step + 1), self.expansion(step)

    def expanded_nodes(self, after: int, until: int) -> Nodes:
        """Returns the nodes expanded after step `after`, up to and including step `until`."""
        return np.frombuffer(self._run.expanded[max(0, after) : max(0, until)], np.uintc)

    def side(self, step: int) -> Side:
        """Describes the side that made a step."""
        front, cell = self._history_at(step).front, self.graph.cell
        has_partner = len(self._legs(step)[-1].fronts) > 1
        return Side(cell(front.root), cell(front.target), front.backward, has_partner)

    def expansion_counts(self, step: int) -> NDArray[np.intc]:
        """Returns how often each node was expanded up to a step. The next call overwrites it."""
        counted, counts = self._counts or (0, np.zeros(len(self.graph.weights), np.intc))
        step = min(step, self.step_count)
        if step < counted - step:
            counted, counts = 0, np.zeros_like(counts)
        sign = np.intc(1 if step > counted else -1)
        np.add.at(counts, self.expanded_nodes(*sorted((counted, step))), sign)
        self._counts = step, counts
        return counts

    def sight_lines(self, step: int) -> list[SightLine]:
        """Returns the lines that a step of Theta* looks along: from a parent to each neighbour."""
        info, node = self.expansion(step), self.graph.node
        origin = info.parent or info.cell
        return [
            SightLine(origin, check.cell, self._sight.is_clear(node(origin), node(check.cell)))
            for check in self.checks(step)
            if not check.closed
        ]

    @cached_property
    def _sight(self) -> LinesOfSight:
        return LinesOfSight(self.graph)

    def leg_index(self, step: int) -> int:
        """Returns 0 for a step in the first leg, and 1 for a step in the leg after the bomb."""
        return max(0, len(self._legs(step)) - 1)

    def checks(self, step: int) -> list[NeighbourCheck]:
        """Returns what a step did with each neighbour in turn, or each jump point it queued."""
        history, node = self._history_at(step), self._run.expanded[step - 1]
        if node == history.front.last or self.search.walks:
            return []
        first, last = history.queued_by(step - 1), history.queued_by(step)
        queued = {
            history.front.queued[place]: history.queued_cell(place) for place in range(first, last)
        }
        neighbours = [node + offset for offset, _length in self.graph.moves_from(node)]
        if self.search.frontier is QueueOrder.NEWEST:
            neighbours.reverse()
        earlier, steps = history.waiting(step - 1, first).nodes, history.expansion_steps(step)
        return [
            NeighbourCheck(
                self.graph.cell(each), queued.get(each), each in earlier, bool(steps[each] < step)
            )
            for each in (queued if self.search.jumps else neighbours)
        ]

    def _sides(self, leg: Leg) -> list[FrontHistory[Front]]:
        for front in leg.fronts:
            if front not in self._histories:
                self._histories[front] = history_of(front)
        return [self._histories[front] for front in leg.fronts]

    def _legs(self, step: int) -> list[Leg]:
        """Returns the legs that have begun by a step. The first has begun at step 0."""
        first, later = self._run.legs[:1], self._run.legs[1:]
        return first + [leg for leg in later if self._sides(leg)[0].first_step <= step]

    def _history_at(self, step: int) -> FrontHistory[Front]:
        """Returns the history of the side that made a step."""
        node, sides = self._run.expanded[step - 1], self._sides(self._legs(step)[-1])
        return next(history for history in sides if history.has_expanded(node, step))


class SearchState:
    """The state of a search after one step. Each part is computed when it is first needed."""

    def __init__(self, trace: SearchTrace, step: int, withheld: int = 0) -> None:
        self.trace = trace
        self.step = min(step, trace.step_count)
        self.over = trace.finished and self.step == trace.step_count
        self._withheld = withheld
        self._legs = trace._legs(self.step)
        self._sides_by_leg = [trace._sides(leg) for leg in self._legs]
        self._sides = self._sides_by_leg[-1] if self._legs else []

    @property
    def round(self) -> Round | None:
        """Returns the round that this step is in, or None before the first step."""
        return self._sides[0].round(self.step) if self.step else None

    @property
    def is_two_sided(self) -> bool:
        return len(self._sides) > 1

    @property
    def leg_starts(self) -> list[int]:
        """Returns the first step of each leg that has begun."""
        return [sides[0].first_step for sides in self._sides_by_leg]

    @cached_property
    def visits(self) -> list[Visits]:
        visits = []
        for leg, next_start in enumerate([*self.leg_starts[1:], self.step + 1][: len(self._legs)]):
            sides, last = self._sides_by_leg[leg], next_start - 1
            first = sides[0].round(last).first_step
            for history in sides:
                steps = self.trace.graph.by_cell(history.expansion_steps(last))
                visits.append(Visits(leg, first, last, steps))
        return visits

    @cached_property
    def routes(self) -> list[Nodes]:
        """Returns the finished legs, and the way to the latest cell that each side expanded."""
        routes = [leg.path for leg in self._legs[:-1]]
        nodes = self.trace.expanded_nodes(self.step - 2, self.step).tolist()
        latest_first = list(zip(reversed(nodes), (self.step, self.step - 1), strict=False))
        for history in self._sides:
            if latest := next((each for each in latest_first if history.has_expanded(*each)), None):
                routes.append(history.route(*latest))
        return routes

    @property
    def cost_so_far(self) -> float:
        finished = sum(leg.totals.cost for leg in self._legs[:-1])
        return finished + self.trace.expansion(self.step).g if self.step else 0

    @cached_property
    def frontier(self) -> Nodes:
        """Returns the nodes that are waiting, on every side."""
        return np.concatenate([_NO_NODES, *(each.nodes for each in self._waiting.values())])

    def queue(self, limit: int, mid_step: bool = False) -> list[CellInfo]:
        """Returns the first `limit` cells of a queue, in the order in which they will leave it.

        It is the queue of the side whose turn is next or, with `mid_step`, of this step's side.
        """
        if (history := self._queue_history(mid_step)) is None:
            return []
        rule, newest = self.trace.search.frontier, self.trace.graph.rules.ties is Ties.NEWEST
        places = self._waiting[history].places
        order = np.arange(len(places))
        if rule is QueueOrder.NEWEST or (rule is QueueOrder.LOWEST and newest):
            order = order[::-1]
        if rule is QueueOrder.LOWEST:
            priorities = np.frombuffer(history.front.queued_rank)[places]
            order = order[np.argsort(priorities[order], kind="stable")]
        return [history.queued_cell(place) for place in places[order[:limit]].tolist()]

    def queue_length(self, mid_step: bool = False) -> int:
        history = self._queue_history(mid_step)
        return len(self._waiting[history].nodes) if history else 0

    def candidate(self, cell: Cell) -> CellInfo | None:
        """Describes a cell in the queue that the next step takes from, or returns None."""
        graph = self.trace.graph
        if cell not in graph.board or (history := self._next_history()) is None:
            return None
        nodes, places = self._waiting[history]
        found = places[nodes == graph.node(cell)].tolist()
        return history.queued_cell(found[0]) if found else None

    def candidate_ranks(self, limit: int) -> list[float]:
        """Returns the f of up to `limit` cells in the queue that the next step takes from.

        The list is empty when the next step begins a leg or a round.
        """
        if (history := self._next_history()) is None:
            return []
        places = self._waiting[history].places[:limit].tolist()
        return [history.front.rank_at(place) for place in places]

    def latest_links(self, limit: int) -> NDArray[np.intp]:
        """Returns each side's latest queue entries, as rows of a parent and a node."""
        links = [
            (history.front.queued_parent[place], history.front.queued[place])
            for sides in self._sides_by_leg
            for history in sides
            for place in range(1, self._queued_count(history))[-limit:]
        ]
        return np.array(links, np.intp).reshape(-1, 2)

    def cells(self, nodes: NDArray[np.intp]) -> dict[int, CellInfo]:
        """Describes those of the nodes that have been reached, on the latest leg to reach each."""
        cells, last_steps = {}, [*(start - 1 for start in self.leg_starts[1:]), self.step]
        for sides, last in zip(self._sides_by_leg, last_steps, strict=False):
            waiting = set()  # in a round, a node that is queued again has better values
            for history in sides if sides is self._sides else ():
                queued, places = self._waiting[history]
                for place in places[_is_among(queued, nodes)].tolist():
                    cells[history.front.queued[place]] = history.queued_cell(place)
                    waiting.add(history.front.queued[place])
            for history in sides:
                steps = history.expansion_steps(last)[nodes]
                is_expanded = steps <= last
                for node, step in zip(
                    nodes[is_expanded].tolist(), steps[is_expanded].tolist(), strict=True
                ):
                    if not (self.trace.search.has_rounds and node in waiting):
                        cells[node] = history.expanded_cell(node, step)
        return cells

    def cell(self, cell: Cell) -> CellInfo | None:
        node = self.trace.graph.node(cell)
        return self.cells(np.array([node])).get(node) if cell in self.trace.graph.board else None

    def times_expanded(self, cell: Cell) -> int:
        return int(self.trace.expansion_counts(self.step)[self.trace.graph.node(cell)])

    def offsets_to_parents(self, nodes: NDArray[np.intp]) -> NDArray[np.intp]:
        """Returns what leads from each expanded node to its parent, and 0 for any other node.

        It is for a search that has one side, and expands a node once.
        """
        if not self.step:
            return np.zeros_like(nodes)
        history = self._sides[0]
        parents = np.frombuffer(history.front.came_from, np.uintc)[nodes]
        has_parent = (history.expansion_steps(self.step)[nodes] <= self.step) & (parents != NOWHERE)
        return np.where(has_parent, parents - nodes, 0)

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark(self.step, self.round, [self._queued_count(side) for side in self._sides])

    def nodes_changed_since(self, other: Bookmark) -> Nodes | None:
        """Returns the nodes that `cells` may describe differently, or None if any of them may."""
        if other.round != self.round or len(other.queued) != len(self._sides):
            return None
        changed = [self.trace.expanded_nodes(*sorted((other.step, self.step)))]
        for history, queued in zip(self._sides, other.queued, strict=True):
            first, last = sorted((queued, self._queued_count(history)))
            changed.append(np.frombuffer(history.front.queued[first:last], np.uintc))
        return np.concatenate(changed)

    @cached_property
    def _waiting(self) -> dict[FrontHistory[Front], FrontierEntries]:
        return {side: side.waiting(self.step, self._queued_count(side)) for side in self._sides}

    def _queued_count(self, history: FrontHistory[Front]) -> int:
        is_withheld = self._withheld and history is self.trace._history_at(self.step)
        return history.queued_by(self.step) - (self._withheld if is_withheld else 0)

    def _queue_history(self, mid_step: bool) -> FrontHistory[Front] | None:
        if mid_step:
            return self.trace._history_at(self.step)
        if not self._sides:
            return None
        steps_in_leg = self.step - self._sides[0].first_step + 1 if self.step else 0
        return self._sides[steps_in_leg % len(self._sides)]

    def _next_history(self) -> FrontHistory[Front] | None:
        """Returns the history of the side that makes the next step, or None if it starts a leg."""
        history = self.trace._history_at(self.step + 1)
        return history if history in self._sides else None


def _is_among(values: Nodes, wanted: NDArray[np.intp]) -> NDArray[np.bool_]:
    """Does what `np.isin` does, in a small part of its time when few values are wanted."""
    if len(wanted) > 32:
        return np.isin(values, wanted)
    found: NDArray[np.bool_] = np.asarray((values[:, None] == wanted).any(axis=1))
    return found
