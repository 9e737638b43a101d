"""The table of searches. The menu, the command line, the race and the tests all read it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from game.core.i18n import N_, _
from game.subjects.grid.model.fronts import Leg, Steps
from game.subjects.grid.model.rules import Heuristic, Moves, Rules
from game.subjects.grid.model.searches import (
    any_angle,
    best_first,
    bidirectional,
    blind,
    deepening,
    guarantees,
    listings,
)
from game.subjects.grid.model.searches.dstar_lite import dstar_lite
from game.subjects.grid.model.searches.flow_field import flow_field
from game.subjects.grid.model.searches.jump_point import jump_point


class Weights(Enum):
    COUNTED = auto()
    PARTLY_COUNTED = auto()  # counted, but far from the goal the heuristic outweighs them
    IGNORED = auto()


class QueueOrder(Enum):
    """The rule for which waiting node a search takes next."""

    OLDEST = auto()
    NEWEST = auto()
    LOWEST = auto()


class Family(Enum):
    """A group of the search menu."""

    TEXTBOOK = N_("Textbook")
    GAMES = N_("Games")
    SWARMS = N_("Swarms")


@dataclass(frozen=True, eq=False)
class Search:
    name: str  # on the command line
    label: str
    run: Callable[[Leg], Steps]
    weights: Weights
    guarantee: guarantees.GuaranteeCheck
    listing: listings.Listing
    # Explains why a cell was chosen. May use {cell}, {g}, {h}, {f}, {estimate}, {round}, {limit}.
    why: str
    frontier: QueueOrder = QueueOrder.LOWEST
    only_moves: Moves | None = None
    adds_h: bool = False  # it ranks a cell by its cost so far plus its heuristic
    jumps: bool = False
    has_rounds: bool = False  # it starts again with a higher limit
    is_any_angle: bool = False
    is_field: bool = False  # it searches from the goal, and gives every cell an arrow
    walks: bool = False  # it plans while it walks, and its path is the walk
    family: Family = Family.TEXTBOOK

    @property
    def title(self) -> str:
        return _(self.label)

    @property
    def is_own(self) -> bool:
        """Says whether it is a user's code, of which only the expansions and the path are known."""
        return False

    @property
    def has_slow_steps(self) -> bool:
        """Says whether one expansion may look across the whole board."""
        return self.jumps or self.is_any_angle

    @property
    def takes_heuristic(self) -> bool:
        return self.heuristic(Rules()) is not None and not self.walks

    @property
    def takes_ties(self) -> bool:
        return self.frontier is QueueOrder.LOWEST and not self.walks

    @property
    def takes_factor(self) -> bool:
        return "w * " in self.listing.source

    def heuristic(self, rules: Rules) -> Heuristic | None:
        """Returns the heuristic that it uses under these rules, if it uses one."""
        if not re.search(r"\bh\(", self.listing.source):
            return None
        if self.walks:  # its repairs would go wrong with one that overestimates
            return Rules(rules.moves).heuristic
        usual = any_angle.USUAL_HEURISTIC if self.is_any_angle else rules.heuristic
        return rules.chosen_heuristic or usual


_BY_TOTAL = N_(
    "Expanding **{cell}**: its f = {g} + {estimate} {equals} **{f}** is the lowest in the queue."
)
_BY_COST = N_("Expanding **{cell}**: its cost so far, **{f}**, is the lowest in its queue.")
_BY_SUM = N_("Expanding **{cell}**: its total so far, **{f}**, is the lowest in its queue.")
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
            N_("It always takes the cheapest cell next, so it can’t miss a cheaper path.")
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
        guarantees.never(N_("It keeps the first path that it finds, however long.")),
        listings.DEPTH_FIRST,
        N_("Expanding **{cell}**: it is the newest cell on the stack."),
        QueueOrder.NEWEST,
    ),
    Search(
        "greedy",
        N_("Greedy best-first"),
        best_first.greedy,
        Weights.IGNORED,
        guarantees.never(N_("It moves towards the goal without counting the cost so far.")),
        listings.GREEDY,
        N_("Expanding **{cell}**: with h = **{h}**, it seems the nearest to the goal."),
    ),
    Search(
        "swarm",
        N_("Swarm"),
        best_first.swarm,
        Weights.PARTLY_COUNTED,
        _BIASED_BY_HEURISTIC,
        listings.SWARM,
        _BY_SUM,
        family=Family.SWARMS,
    ),
    Search(
        "convergent-swarm",
        N_("Convergent Swarm"),
        best_first.convergent_swarm,
        Weights.PARTLY_COUNTED,
        _BIASED_BY_HEURISTIC,
        listings.CONVERGENT_SWARM,
        _BY_SUM,
        family=Family.SWARMS,
    ),
    Search(
        "bidirectional-swarm",
        N_("Bidirectional Swarm"),
        bidirectional.bidirectional_swarm,
        Weights.PARTLY_COUNTED,
        _BIASED_BY_HEURISTIC,
        listings.BIDIRECTIONAL_SWARM,
        _BY_SUM,
        family=Family.SWARMS,
    ),
    Search(
        "bidirectional-dijkstra",
        N_("Bidirectional Dijkstra"),
        bidirectional.bidirectional_dijkstra,
        Weights.COUNTED,
        guarantees.always(N_("It stops only when the two sides can’t meet by a cheaper path.")),
        listings.BIDIRECTIONAL_DIJKSTRA,
        _BY_COST,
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
        family=Family.GAMES,
    ),
    Search(
        "iterative-deepening",
        N_("Iterative deepening"),
        deepening.iterative_deepening,
        Weights.IGNORED,
        guarantees.for_breadth_first,
        listings.ITERATIVE_DEEPENING,
        N_("Round {round} goes to depth **{limit}**. Expanding **{cell}**, at depth {f}."),
        QueueOrder.NEWEST,
        has_rounds=True,
    ),
    Search(
        "ida-star",
        N_("IDA*"),
        deepening.ida_star,
        Weights.COUNTED,
        guarantees.for_a_star,
        listings.IDA_STAR,
        N_("Round {round} allows f up to **{limit}**. Expanding **{cell}**, whose f is {f}."),
        QueueOrder.NEWEST,
        adds_h=True,
        has_rounds=True,
    ),
    Search(
        "theta-star",
        N_("Theta*"),
        any_angle.theta_star,
        Weights.IGNORED,
        guarantees.for_any_angle,
        listings.THETA_STAR,
        N_("Expanding **{cell}**, with the lowest f, {f}. Which neighbours can its parent see?"),
        only_moves=Moves.EIGHT,
        adds_h=True,
        is_any_angle=True,
        family=Family.GAMES,
    ),
    Search(
        "flow-field",
        N_("Flow field"),
        flow_field,
        Weights.COUNTED,
        guarantees.always(N_("It finds the cheapest path to the goal from every cell.")),
        listings.FLOW_FIELD,
        N_("Expanding **{cell}**: its cost to the goal, **{f}**, is the lowest in the queue."),
        is_field=True,
        family=Family.GAMES,
    ),
    Search(
        "dstar-lite",
        N_("D* Lite"),
        dstar_lite,
        Weights.COUNTED,
        guarantees.for_walker,
        listings.DSTAR_LITE,
        N_("Expanding **{cell}**: its cost to the goal, **{f}**, is the lowest in the queue."),
        adds_h=True,
        walks=True,
        family=Family.GAMES,
    ),
)
SEARCHES = {search.name: search for search in _TABLE}
ALIASES = {"ucs": "dijkstra"}
DEFAULT_SEARCH = SEARCHES["astar"]
