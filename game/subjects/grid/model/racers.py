"""A racer: one search, with any settings of its own, and the text that names it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from game.core.errors import invalid
from game.core.i18n import N_, _, local
from game.search.racers import split_racer
from game.search.space import Ties
from game.subjects.grid.model.rules import HEURISTICS, Heuristic, Rules
from game.subjects.grid.model.searches.table import SEARCHES, Search

TIES = {Ties.NEWEST: N_("Newest first"), Ties.OLDEST: N_("Oldest first")}
ARROWS = str.maketrans("URDL", "↑→↓←")

_SETTINGS = {"weight": None, "heuristic": HEURISTICS, "order": None, "ties": tuple(Ties)}
_FIELDS = "heuristic_weight", "chosen_heuristic", "order", "ties"  # of a racer, and of `Rules`
_NUMBER = re.compile(r"([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]+)?")


@dataclass(frozen=True)
class Racer:
    """A setting that is None is taken from the rules that all the racers share."""

    search: Search
    heuristic_weight: float | None = None
    chosen_heuristic: Heuristic | None = None
    order: str | None = None
    ties: Ties | None = None
    written: str = field(default="", compare=False)  # as the user typed it, if they did

    def rules_from(self, shared: Rules) -> Rules:
        own = {name: getattr(self, name) for name in _FIELDS}
        return replace(shared, **{name: value for name, value in own.items() if value is not None})

    @property
    def text(self) -> str:
        """Returns the text that `parse_racer` reads, such as astar:weight=2."""
        values = {
            "weight": None if self.heuristic_weight is None else f"{self.heuristic_weight:.15g}",
            "heuristic": self.chosen_heuristic and self.chosen_heuristic.name,
            "order": self.order,
            "ties": self.ties,
        }
        settings = (f":{key}={value}" for key, value in values.items() if value)
        return self.search.name + "".join(settings)

    @property
    def label(self) -> str:
        return self.written or self.text

    @property
    def title(self) -> str:
        return " · ".join(filter(None, (self.search.title, self.differences)))

    @property
    def differences(self) -> str:
        """Returns the settings that are its own and that its search uses, in words."""
        search, parts = self.search, []
        if self.chosen_heuristic and search.takes_heuristic:
            parts.append(self.chosen_heuristic.title)
        if self.heuristic_weight is not None and search.takes_factor:
            parts.append(local(f"{self.heuristic_weight:.15g}") + "×h")
        if self.order:
            parts.append(self.order.translate(ARROWS))
        if self.ties and search.takes_ties:
            parts.append(_(TIES[self.ties]))
        return " · ".join(parts)


def racers_of(searches: Iterable[Search]) -> tuple[Racer, ...]:
    return tuple(map(Racer, searches))


def spelled_out(racers: Sequence[Racer], shared: Rules) -> tuple[Racer, ...]:
    """Gives each racer the unusual shared settings that it uses, so that its name shows them.

    An order or a tie rule is left out if no racer has its own, since it then tells none apart.
    """

    def spell(racer: Racer) -> Racer:
        search = racer.search
        is_shown = {
            "heuristic_weight": search.takes_factor,
            "chosen_heuristic": search.takes_heuristic,
            "order": not search.is_own and any(each.order for each in racers),
            "ties": search.takes_ties and any(each.ties for each in racers),
        }
        added = {
            name: value
            for name in _FIELDS
            if is_shown[name] and getattr(racer, name) is None
            if (value := getattr(shared, name)) != getattr(Rules(), name)
        }
        settings = Racer(search, **added).text.removeprefix(search.name)
        return replace(racer, **added, written=racer.written and racer.written + settings)

    return tuple(map(spell, racers))


def parse_racer(text: str) -> Racer:
    name, own = split_racer(text, SEARCHES, _SETTINGS)
    if (weight := own.get("weight")) is not None and not _NUMBER.fullmatch(weight):
        raise invalid(weight, _("a number, such as 1.5"))
    racer = Racer(
        SEARCHES[name],
        None if weight is None else float(weight),
        HEURISTICS.get(own.get("heuristic", "")),
        own["order"].upper()[:40] if "order" in own else None,
        Ties(own["ties"]) if "ties" in own else None,
        text.strip(),
    )
    racer.rules_from(Rules())  # checks the factor and the order
    return racer
