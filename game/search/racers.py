"""The text that names one search of a race, with its own settings, such as astar:ties=newest."""

from collections.abc import Collection, Mapping

from game.core.errors import invalid
from game.core.i18n import _
from game.search.algorithms import ALIASES

MOST_RACERS = 4  # in the window; JSON output allows any number


def split_racer(
    text: str, searches: Collection[str], settings: Mapping[str, Collection[str] | None]
) -> tuple[str, dict[str, str]]:
    """Returns the search's name and its settings. `settings` has each one's values, if it can."""
    name, *parts = (part.strip() for part in text.lower().split(":"))
    name, own = _among(ALIASES.get(name, name), searches), {}
    for part in parts:
        key, _equals, value = (each.strip() for each in part.partition("="))
        values = settings[_among(key, settings)]
        own[key] = _among(value, values) if values else value
    return name, own


def _among(text: str, names: Collection[str]) -> str:
    if text not in names:
        raise invalid(text, _("one of: {names}").format(names=", ".join(names)))
    return text
