"""The table of searches. The menu, the command line, the race and the tests all read it."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, ClassVar

from game.core.errors import RunError
from game.core.i18n import N_, _
from game.search.algorithms import ALGORITHMS, Algorithm, Optimal, QueueOrder
from game.search.fronts import Front, Leg, Steps
from game.search.searches import cheapest_first
from game.student.code import OwnCode
from game.subjects.grid.model.rules import Heuristic, Moves, Rules
from game.subjects.grid.model.searches import any_angle, guarantees, listings
from game.subjects.grid.model.searches.dstar_lite import dstar_lite
from game.subjects.grid.model.searches.jump_point import jump_point


class Weights(Enum):
    COUNTED = auto()
    PARTLY_COUNTED = auto()  # counted, but far from the goal the heuristic outweighs them
    IGNORED = auto()


class Family(Enum):
    """A group of the search menu."""

    TEXTBOOK = N_("Textbook")
    GAMES = N_("Games")
    SWARMS = N_("Swarms")


@dataclass(frozen=True, eq=False, kw_only=True)
class Search(Algorithm):
    """An algorithm, with what the grid says of it and shows."""

    weights: Weights
    guarantee: guarantees.GuaranteeCheck
    listing: listings.Listing
    # Explains why a cell was chosen. May use {cell}, {g}, {h}, {f}, {estimate}, {round}, {limit}.
    why: str
    about: str = ""  # one short line, for the menu
    only_moves: Moves | None = None
    is_any_angle: bool = False
    is_field: bool = False  # it searches from the goal, and gives every cell an arrow
    walks: bool = False  # it plans while it walks, and its path is the walk
    family: Family = Family.TEXTBOOK
    is_own: ClassVar[bool] = False  # a user's code, of which only expansions and a path are known

    @property
    def title(self) -> str:
        return _(self.label)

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


def on_grid(
    algorithm: Algorithm,
    weights: Weights,
    listing: listings.Listing,
    why: str,
    reason: str = "",
    **more: Any,
) -> Search:
    """Returns an algorithm's row. `reason` is for a guarantee that no board can change."""
    guarantee = guarantees.on_a_board(algorithm.optimal, reason)
    return Search(
        **vars(algorithm), weights=weights, guarantee=guarantee, listing=listing, why=why, **more
    )


def flow_field(leg: Leg) -> Steps:
    """Runs Dijkstra's search from the goal, over every cell that can reach it."""
    front = yield from leg.use_front(Front, backward=True)
    front.goals.clear()
    yield from cheapest_first(front)


_BY_TOTAL = N_(
    "Expanding **{cell}**: its f = {g} + {estimate} {equals} **{f}** is the lowest in the queue."
)
_BY_COST = N_("Expanding **{cell}**: its cost so far, **{f}**, is the lowest in its queue.")
_BY_COST_TO_GOAL = N_(
    "Expanding **{cell}**: its cost to the goal, **{f}**, is the lowest in the queue."
)
_BY_SUM = N_("Expanding **{cell}**: its total so far, **{f}**, is the lowest in its queue.")
_BIASED = N_("It ranks cells by a sum that has h in it, and not by their cost alone.")

_TABLE = (
    on_grid(
        ALGORITHMS["astar"],
        Weights.COUNTED,
        listings.A_STAR,
        _BY_TOTAL,
        about=N_("Adds the cost so far to an estimate of the rest"),
    ),
    on_grid(
        ALGORITHMS["dijkstra"],
        Weights.COUNTED,
        listings.DIJKSTRA,
        _BY_COST,
        N_("It always takes the cheapest cell next, so it can’t miss a cheaper path."),
        about=N_("Takes the cell with the lowest cost so far"),
    ),
    on_grid(
        ALGORITHMS["bfs"],
        Weights.IGNORED,
        listings.BREADTH_FIRST,
        N_("Expanding **{cell}**: it has waited longest in the queue."),
        about=N_("Takes the cell with the fewest moves from the start"),
    ),
    on_grid(
        ALGORITHMS["dfs"],
        Weights.IGNORED,
        listings.DEPTH_FIRST,
        N_("Expanding **{cell}**: it is the newest cell on the stack."),
        N_("It keeps the first path that it finds, however long."),
        about=N_("Goes on in one direction, and goes back when it must"),
    ),
    on_grid(
        ALGORITHMS["greedy"],
        Weights.IGNORED,
        listings.GREEDY,
        N_("Expanding **{cell}**: with h = **{h}**, it seems the nearest to the goal."),
        N_("It moves towards the goal without counting the cost so far."),
        about=N_("Takes the cell that seems nearest to the goal"),
    ),
    *(
        on_grid(
            ALGORITHMS[name],
            Weights.PARTLY_COUNTED,
            code,
            _BY_SUM,
            _BIASED,
            about=about,
            family=Family.SWARMS,
        )
        for name, code, about in (
            ("swarm", listings.SWARM, N_("Spreads from the start, and is pulled towards the goal")),
            (
                "convergent-swarm",
                listings.CONVERGENT_SWARM,
                N_("A swarm that is pulled much more strongly"),
            ),
            (
                "bidirectional-swarm",
                listings.BIDIRECTIONAL_SWARM,
                N_("Two swarms, one from each end"),
            ),
        )
    ),
    on_grid(
        ALGORITHMS["bidirectional-dijkstra"],
        Weights.COUNTED,
        listings.BIDIRECTIONAL_DIJKSTRA,
        _BY_COST,
        N_("It stops only when the two sides can’t meet by a cheaper path."),
        about=N_("Searches from both ends until the two sides meet"),
    ),
    Search(
        "jps",
        N_("Jump point search"),
        jump_point,
        weights=Weights.IGNORED,
        guarantee=guarantees.for_jump_point,
        listing=listings.JUMP_POINT,
        why=N_("Expanding jump point **{cell}**: its f = **{f}** is the lowest in the queue."),
        only_moves=Moves.EIGHT,
        adds_h=True,
        jumps=True,
        about=N_("A* that jumps over open floor"),
        family=Family.GAMES,
    ),
    on_grid(
        ALGORITHMS["iterative-deepening"],
        Weights.IGNORED,
        listings.ITERATIVE_DEEPENING,
        N_("Round {round} goes to depth **{limit}**. Expanding **{cell}**, at depth {f}."),
        about=N_("Repeats depth-first, one move deeper each time"),
    ),
    on_grid(
        ALGORITHMS["ida-star"],
        Weights.COUNTED,
        listings.IDA_STAR,
        N_("Round {round} allows f up to **{limit}**. Expanding **{cell}**, whose f is {f}."),
        about=N_("Repeats depth-first, with a higher limit on f each time"),
    ),
    Search(
        "theta-star",
        N_("Theta*"),
        any_angle.theta_star,
        weights=Weights.IGNORED,
        guarantee=guarantees.for_any_angle,
        listing=listings.THETA_STAR,
        why=N_(
            "Expanding **{cell}**, with the lowest f, {f}. Which neighbours can its parent see?"
        ),
        only_moves=Moves.EIGHT,
        adds_h=True,
        is_any_angle=True,
        about=N_("A* whose path may go at any angle"),
        family=Family.GAMES,
    ),
    on_grid(
        Algorithm("flow-field", N_("Flow field"), flow_field, optimal=Optimal.ALWAYS),
        Weights.COUNTED,
        listings.FLOW_FIELD,
        _BY_COST_TO_GOAL,
        N_("It finds the cheapest path to the goal from every cell."),
        is_field=True,
        about=N_("Gives every cell an arrow, for a crowd to follow"),
        family=Family.GAMES,
    ),
    Search(
        "dstar-lite",
        N_("D* Lite"),
        dstar_lite,
        weights=Weights.COUNTED,
        guarantee=guarantees.for_walker,
        listing=listings.DSTAR_LITE,
        why=_BY_COST_TO_GOAL,
        adds_h=True,
        walks=True,
        about=N_("Walks in fog, and repairs its plan as it sees more"),
        family=Family.GAMES,
    ),
)
SEARCHES = {search.name: search for search in _TABLE}
DEFAULT_SEARCH = SEARCHES["astar"]


WINDOW_OR_JSON_ONLY = N_("Trips and whole scenarios use Stepwell’s searches only.")
_CHECK_INSTEAD = N_("Check tries your search on thousands of boards.")


@dataclass(frozen=True, eq=False)
class OwnSearch(Search):
    """A user's own search. Only a timeline that has the user's consent runs the code."""

    code: OwnCode = field(kw_only=True)
    is_own = True

    @property
    def title(self) -> str:
        return self.label

    def __eq__(self, other: object) -> bool:
        return isinstance(other, OwnSearch) and self.code == other.code

    def __hash__(self) -> int:
        return hash(self.code)


def own_search(code: OwnCode) -> OwnSearch:
    name = f"{code.name}:{code.function}" if code.function else code.name
    return OwnSearch(
        name,
        name if len(name) <= 28 else f"…{name[-27:]}",
        _refuse,
        QueueOrder.OLDEST,
        weights=Weights.COUNTED,
        guarantee=guarantees.on_a_board(Optimal.NOT_PROMISED, _CHECK_INSTEAD),
        listing=listings.Listing(""),
        why="",
        code=code,
    )


def _refuse(leg: Leg) -> Steps:
    raise RunError(_(WINDOW_OR_JSON_ONLY))
