"""The table of searches. The menu, the command line, the race and the tests all read it."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from game.algorithms.grid.fronts import Leg, Steps
from game.algorithms.grid.rules import Moves
from game.algorithms.grid.searches import best_first, bidirectional, blind, guarantees, listings
from game.algorithms.grid.searches.jump_point import jump_point
from game.i18n import N_, _


class Weights(Enum):
    COUNTED = auto()
    PARTLY_COUNTED = auto()  # counted, but far from the goal the heuristic outweighs them
    IGNORED = auto()


class QueueOrder(Enum):
    """The rule for which waiting node a search takes next."""

    OLDEST = auto()
    NEWEST = auto()
    LOWEST = auto()


@dataclass(frozen=True, eq=False)
class Search:
    name: str  # on the command line
    label: str
    run: Callable[[Leg], Steps]
    weights: Weights
    guarantee: guarantees.GuaranteeCheck
    listing: listings.Listing
    # Explains why a cell was chosen. May use {cell}, {g}, {h}, {f} and the {estimate} added to g.
    why: str
    frontier: QueueOrder = QueueOrder.LOWEST
    only_moves: Moves | None = None
    adds_h: bool = False  # it ranks a cell by its cost so far plus its heuristic
    jumps: bool = False
    rare: bool = False

    @property
    def title(self) -> str:
        return _(self.label)


_BY_TOTAL = N_(
    "Expanding **{cell}**: its f = {g} + {estimate} {equals} **{f}** is the lowest in the queue."
)
_BY_COST = N_("Expanding **{cell}**: its cost so far, **{f}**, is the lowest in its queue.")
_BY_SUM = N_("Expanding **{cell}**: its running sum, **{f}**, is the lowest in its queue.")
_BIASED_BY_HEURISTIC = guarantees.never(
    N_("It ranks cells by a sum that has h in it, and not by their cost alone.")
)

_TABLE = (
    Search(
        "astar",
        N_("A*"),
        best_first.a_star,
        Weights.COUNTED,
        guarantees.for_a_star,
        listings.A_STAR,
        _BY_TOTAL,
        adds_h=True,
    ),
    Search(
        "dijkstra",
        N_("Dijkstra"),
        best_first.dijkstra,
        Weights.COUNTED,
        guarantees.always(
            N_("It always takes the cheapest cell next, so no cheaper way can be left.")
        ),
        listings.DIJKSTRA,
        _BY_COST,
    ),
    Search(
        "bfs",
        N_("Breadth-first"),
        blind.breadth_first,
        Weights.IGNORED,
        guarantees.for_breadth_first,
        listings.BREADTH_FIRST,
        N_("Expanding **{cell}**: it has waited longest in the queue."),
        QueueOrder.OLDEST,
    ),
    Search(
        "dfs",
        N_("Depth-first"),
        blind.depth_first,
        Weights.IGNORED,
        guarantees.never(N_("It keeps the first way that it walks, however long.")),
        listings.DEPTH_FIRST,
        N_("Expanding **{cell}**: it is the newest cell on the stack."),
        QueueOrder.NEWEST,
    ),
    Search(
        "greedy",
        N_("Greedy best-first"),
        best_first.greedy,
        Weights.IGNORED,
        guarantees.never(N_("It heads for the goal without counting the cost so far.")),
        listings.GREEDY,
        N_("Expanding **{cell}**: with h = **{h}**, it looks the nearest to the goal."),
    ),
    Search(
        "swarm",
        N_("Swarm"),
        best_first.swarm,
        Weights.PARTLY_COUNTED,
        _BIASED_BY_HEURISTIC,
        listings.SWARM,
        _BY_SUM,
        rare=True,
    ),
    Search(
        "convergent-swarm",
        N_("Convergent Swarm"),
        best_first.convergent_swarm,
        Weights.PARTLY_COUNTED,
        _BIASED_BY_HEURISTIC,
        listings.CONVERGENT_SWARM,
        _BY_SUM,
        rare=True,
    ),
    Search(
        "bidirectional-swarm",
        N_("Bidirectional Swarm"),
        bidirectional.bidirectional_swarm,
        Weights.PARTLY_COUNTED,
        _BIASED_BY_HEURISTIC,
        listings.BIDIRECTIONAL_SWARM,
        _BY_SUM,
        rare=True,
    ),
    Search(
        "bidirectional-dijkstra",
        N_("Bidirectional Dijkstra"),
        bidirectional.bidirectional_dijkstra,
        Weights.COUNTED,
        guarantees.always(
            N_("It stops only when no cheaper meeting of the two sides can be left.")
        ),
        listings.BIDIRECTIONAL_DIJKSTRA,
        _BY_COST,
        rare=True,
    ),
    Search(
        "jps",
        N_("Jump point search"),
        jump_point,
        Weights.IGNORED,
        guarantees.for_jump_point,
        listings.JUMP_POINT,
        N_("Expanding jump point **{cell}**: its f = **{f}** is the lowest in the queue."),
        only_moves=Moves.EIGHT,
        adds_h=True,
        jumps=True,
        rare=True,
    ),
)
SEARCHES = {search.name: search for search in _TABLE}
DEFAULT_SEARCH = SEARCHES["astar"]
