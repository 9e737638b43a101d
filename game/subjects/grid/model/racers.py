"""A racer: one search, with any settings of its own, and the text that names it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from game.core.errors import InputError
from game.core.i18n import N_, _, local
from game.search.algorithms import ALIASES
from game.search.space import Ties
from game.subjects.grid.model.rules import HEURISTICS, Heuristic, Rules
from game.subjects.grid.model.searches.table import SEARCHES, Search

TIES = {Ties.NEWEST: N_("Newest first"), Ties.OLDEST: N_("Oldest first")}
ARROWS = str.maketrans("URDL", "↑→↓←")

# Each key of the text, and the field that it sets in a racer and in `Rules`.
_FIELDS = {
    "weight": "heuristic_weight",
    "heuristic": "chosen_heuristic",
    "order": "order",
    "ties": "ties",
}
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
        own = {name: getattr(self, name) for name in _FIELDS.values()}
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
            for name in _FIELDS.values()
            if is_shown[name] and getattr(racer, name) is None
            if (value := getattr(shared, name)) != getattr(Rules(), name)
        }
        settings = Racer(search, **added).text.removeprefix(search.name)
        return replace(racer, **added, written=racer.written and racer.written + settings)

    return tuple(map(spell, racers))


def parse_racer(text: str) -> Racer:
    name, *settings = (part.strip() for part in text.lower().split(":"))
    search = SEARCHES.get(ALIASES.get(name, name)) or _refuse(name, SEARCHES)
    own: dict[str, Any] = {}
    for setting in settings:
        key, _equals, value = (part.strip() for part in setting.partition("="))
        own[_FIELDS.get(key) or _refuse(key, _FIELDS)] = _value(key, value)
    racer = Racer(search, **own, written=text.strip())
    racer.rules_from(Rules())  # checks the factor and the order
    return racer


def _value(key: str, text: str) -> object:
    match key:
        case "weight":
            if not _NUMBER.fullmatch(text):
                raise _invalid(text, _("a number, such as 1.5"))
            return float(text)
        case "heuristic":
            return HEURISTICS.get(text) or _refuse(text, HEURISTICS)
        case "ties":
            return Ties(text) if text in tuple(Ties) else _refuse(text, Ties)
    return text.upper()[:40]


def _refuse(text: str, names: Iterable[str]) -> Any:
    raise _invalid(text, _("one of: {names}").format(names=", ".join(names)))


def _invalid(text: str, wanted: str) -> InputError:
    message = _("{text!r} is not valid. Give {wanted}.")
    return InputError(message.format(text=text[:40], wanted=wanted))
