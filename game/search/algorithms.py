"""The table of the general searches: how each takes from its queue, and what it guarantees."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from game.core.i18n import N_
from game.search import searches
from game.search.fronts import Leg, Steps


class QueueOrder(Enum):
    """The rule for which waiting node a search takes next."""

    OLDEST = auto()
    NEWEST = auto()
    LOWEST = auto()


class Optimal(Enum):
    """When a search is sure to find the cheapest path."""

    ALWAYS = auto()
    WITH_EQUAL_COSTS = auto()
    WITH_SOUND_HEURISTIC = auto()  # consistent, or admissible if the search may reopen a node
    NOT_PROMISED = auto()


class Guarantee(NamedTuple):
    """Whether a search is sure to find the cheapest path in one space, in that subject's words."""

    holds: bool
    reason: str


@dataclass(frozen=True, eq=False)
class Algorithm:
    name: str  # on the command line
    label: str
    run: Callable[[Leg], Steps]
    frontier: QueueOrder = QueueOrder.LOWEST
    optimal: Optimal = Optimal.NOT_PROMISED
    adds_h: bool = False  # it ranks a node by its cost so far plus its heuristic
    has_rounds: bool = False  # it starts again with a higher limit
    jumps: bool = False  # it queues nodes that are several moves away


_TABLE = (
    Algorithm(
        "astar", N_("A*"), searches.a_star, optimal=Optimal.WITH_SOUND_HEURISTIC, adds_h=True
    ),
    Algorithm("dijkstra", N_("Dijkstra"), searches.dijkstra, optimal=Optimal.ALWAYS),
    Algorithm(
        "bfs",
        N_("Breadth-first"),
        searches.breadth_first,
        QueueOrder.OLDEST,
        Optimal.WITH_EQUAL_COSTS,
    ),
    Algorithm("dfs", N_("Depth-first"), searches.depth_first, QueueOrder.NEWEST),
    Algorithm("greedy", N_("Greedy best-first"), searches.greedy),
    Algorithm("swarm", N_("Swarm"), searches.swarm),
    Algorithm("convergent-swarm", N_("Convergent Swarm"), searches.convergent_swarm),
    Algorithm("bidirectional-swarm", N_("Bidirectional Swarm"), searches.bidirectional_swarm),
    Algorithm(
        "bidirectional-dijkstra",
        N_("Bidirectional Dijkstra"),
        searches.bidirectional_dijkstra,
        optimal=Optimal.ALWAYS,
    ),
    Algorithm(
        "iterative-deepening",
        N_("Iterative deepening"),
        searches.iterative_deepening,
        QueueOrder.NEWEST,
        Optimal.WITH_EQUAL_COSTS,
        has_rounds=True,
    ),
    Algorithm(
        "ida-star",
        N_("IDA*"),
        searches.ida_star,
        QueueOrder.NEWEST,
        Optimal.WITH_SOUND_HEURISTIC,
        adds_h=True,
        has_rounds=True,
    ),
)
ALGORITHMS = {algorithm.name: algorithm for algorithm in _TABLE}
ALIASES = {"ucs": "dijkstra"}
