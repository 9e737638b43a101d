"""Reads any past step from the records of one front. Each kind of front has its own history."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from game.search.frontiers import FrontierEntries, Frontiers, latest_of_each
from game.search.fronts import NEVER, Front
from game.search.revisiting import RevisitingFront
from game.search.routes import Routes
from game.search.space import NOWHERE, Distances, Name, Nodes

_MOST_INFOS_CACHED = 10_000
_STEPS_BETWEEN_ROUTES = 4096

AnyFront = TypeVar("AnyFront", bound=Front, covariant=True)


class NodeInfo(NamedTuple, Generic[Name]):
    """What a search knows of a node."""

    name: Name
    g: float  # the true cost of the route found from its front's root
    h: float  # the heuristic, or 0 if the search uses none
    f: float  # what the search ranks it by
    parent: Name | None


class Round(NamedTuple):
    number: int  # from 1
    first_step: int
    limit: float | None  # None for a search that has no rounds


class FrontHistory(ABC, Generic[AnyFront]):
    """Reads the past steps of one front. A "place" is an entry's index in `Front.queued`."""

    def __init__(self, front: AnyFront) -> None:
        self.front = front

    @property
    def first_step(self) -> int:
        """Returns the step that first expanded the root, or NEVER if none has yet."""
        return self.front.closed[self.front.root]

    def round(self, step: int) -> Round:
        return Round(1, self.first_step, None)

    def update(self, step: int, recent: Nodes) -> None:
        """Prepares for later reading, while the search runs. `recent` holds its latest nodes."""
        return

    @abstractmethod
    def has_expanded(self, node: int, step: int) -> bool:
        """Says whether this front expanded the node in exactly that step."""

    @abstractmethod
    def queued_by(self, step: int) -> int:
        """Counts the entries that had been queued by the end of a step."""

    @abstractmethod
    def waiting(self, step: int, queued: int) -> FrontierEntries:
        """Returns those of the first `queued` entries that were waiting after a step."""

    @abstractmethod
    def expansion_steps(self, step: int) -> NDArray[np.intc]:
        """Returns the step of each node's latest expansion in this round, up to `step`.

        A node that has not been expanded by then has a value greater than `step`.
        """

    @abstractmethod
    def expanded_info(self, node: int, step: int) -> NodeInfo[Any]:
        """Describes a node that was expanded in that step."""

    @abstractmethod
    def queued_info(self, place: int) -> NodeInfo[Any]: ...

    @abstractmethod
    def route(self, node: int, step: int) -> Nodes:
        """Returns the waypoints from the root to a node that was expanded in that step."""

    def ranks(self, places: Nodes) -> Distances:
        return np.array([self.front.rank_at(place) for place in places.tolist()])

    def _describe(self, node: int, parent: int, g: float, h: float, f: float) -> NodeInfo[Any]:
        name = self.front.space.name
        return NodeInfo(name(node), g, h, f, None if parent == NOWHERE else name(parent))


def history_of(front: Front) -> FrontHistory[Front]:
    return (
        _RevisitingHistory(front)
        if isinstance(front, RevisitingFront)
        else _SingleVisitHistory(front)
    )


class _SingleVisitHistory(FrontHistory[Front]):
    """The history of a front that expands each node at most once.

    A node's step and parent never change after it is expanded, so one table serves every step.
    """

    def __init__(self, front: Front) -> None:
        super().__init__(front)
        self._frontiers = Frontiers(front)
        self._routes = Routes(front)
        self._routes_cached_at = 0
        self._infos: dict[int, NodeInfo[Any]] = {}

    def update(self, step: int, recent: Nodes) -> None:
        self._frontiers.checkpoint(step)
        if step - self._routes_cached_at >= _STEPS_BETWEEN_ROUTES:
            self._routes_cached_at = step
            for node in recent[self.front.closed_steps[recent] != NEVER].tolist():
                self._routes.follow(node)

    def has_expanded(self, node: int, step: int) -> bool:
        return self.front.closed[node] == step

    def queued_by(self, step: int) -> int:
        return self.front.queued_by(step)

    def waiting(self, step: int, queued: int) -> FrontierEntries:
        return self._frontiers.waiting(step, queued)

    def expansion_steps(self, step: int) -> NDArray[np.intc]:
        return self.front.closed_steps

    def expanded_info(self, node: int, step: int) -> NodeInfo[Any]:
        if len(self._infos) > _MOST_INFOS_CACHED:
            self._infos.clear()
        if node not in self._infos:
            self._infos[node] = self._info(node, self.front.came_from[node], self.front.rank(node))
        return self._infos[node]

    def queued_info(self, place: int) -> NodeInfo[Any]:
        front = self.front
        return self._info(front.queued[place], front.queued_parent[place], front.queued_rank[place])

    def route(self, node: int, step: int) -> Nodes:
        return self._routes.nodes_to(node)

    def ranks(self, places: Nodes) -> Distances:
        return np.frombuffer(self.front.queued_rank)[places]

    def _info(self, node: int, parent: int, f: float) -> NodeInfo[Any]:
        g = 0.0
        if parent != NOWHERE:
            g = self._routes.cost_to(parent) + self.front.hop_cost(parent, node)
        return self._describe(node, parent, g, self.front.heuristic[node], f)


class _RevisitingHistory(FrontHistory[RevisitingFront]):
    """The history of a front that may expand a node many times."""

    def __init__(self, front: RevisitingFront) -> None:
        super().__init__(front)
        self._cached_steps: tuple[int, NDArray[np.intc]] | None = None

    @property
    def first_step(self) -> int:
        return self.front.expanded_at[0]

    def round(self, step: int) -> Round:
        index = self._round_index(step)
        first_step, _place, limit = self.front.rounds[index]
        return Round(index + 1, first_step, limit)

    def has_expanded(self, node: int, step: int) -> bool:
        return 0 < step - self.front.steps_before <= len(self.front.expanded_places)

    def queued_by(self, step: int) -> int:
        return bisect_right(self.front.queued_at, step)

    def waiting(self, step: int, queued: int) -> FrontierEntries:
        front = self.front
        first = front.rounds[self._round_index(step)].place
        entries = FrontierEntries(
            np.frombuffer(front.queued[first:queued], np.uintc),
            np.arange(first, queued, dtype=np.uintc),
        )
        nodes, places = latest_of_each(entries, front.space.scratch)
        is_open = np.frombuffer(front.expanded_at[first:queued], np.uintc)[places - first] > step
        return FrontierEntries(nodes[is_open], places[is_open])

    def expansion_steps(self, step: int) -> NDArray[np.intc]:
        if self._cached_steps is None or self._cached_steps[0] != step:
            first = self.round(step).first_step
            nodes = self._expanded_nodes(first, step)
            steps = np.full(len(self.front.closed), NEVER, np.intc)
            steps[nodes] = np.arange(first, first + len(nodes))  # numpy keeps the last of each
            self._cached_steps = step, steps
        return self._cached_steps[1]

    def expanded_info(self, node: int, step: int) -> NodeInfo[Any]:
        return self.queued_info(self._place_expanded(step))

    def queued_info(self, place: int) -> NodeInfo[Any]:
        front = self.front
        return self._describe(
            front.queued[place],
            front.queued_from[place],
            front.cost_at(place),
            front.heuristic_at(place),
            front.rank_at(place),
        )

    def route(self, node: int, step: int) -> Nodes:
        return self.front.route_of(self._place_expanded(step))

    def _round_index(self, step: int) -> int:
        return max(0, bisect_right(self.front.rounds, step, key=lambda start: start.step) - 1)

    def _place_expanded(self, step: int) -> int:
        return self.front.expanded_places[step - self.front.steps_before - 1]

    def _expanded_nodes(self, first: int, last: int) -> Nodes:
        front, before = self.front, self.front.steps_before
        places = front.expanded_places[first - before - 1 : max(0, last - before)]
        return np.frombuffer(front.queued, np.uintc)[np.frombuffer(places, np.uintc)]
