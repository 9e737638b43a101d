"""A user's own search, as a row like those in the table of searches."""

from dataclasses import dataclass, field

from game.core.errors import RunError
from game.core.i18n import N_, _
from game.search.algorithms import Optimal, QueueOrder
from game.search.fronts import Leg, Steps
from game.student.code import OwnCode
from game.subjects.grid.model.searches import guarantees, listings
from game.subjects.grid.model.searches.table import Search, Weights

WINDOW_OR_JSON_ONLY = N_("Trips and whole scenarios use Stepwell’s searches only.")
_CHECK_INSTEAD = N_("Check tries your search on thousands of boards.")


@dataclass(frozen=True, eq=False)
class OwnSearch(Search):
    """It can't run by itself. Only a timeline that has the user's consent runs the code."""

    code: OwnCode = field(kw_only=True)

    @property
    def title(self) -> str:
        return self.label

    @property
    def is_own(self) -> bool:
        return True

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
