"""What Tiled's and LDtk's levels share: choosing the layer of walls, and finding the ends."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from game.core.errors import InputError
from game.core.i18n import _
from game.subjects.grid.files.boards.options import Doubt, ReadOptions, Topic
from game.subjects.grid.files.boards.proposals import may_be_walls
from game.subjects.grid.model.board import WALL, Cell, Marker

# From the surest sign of walls to the least sure.
_WALL_NAMES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        "[ck]oll?i[sd]|碰撞|va chạm",
        "obstac|solid|block|impass|障碍|障礙",
        "wall|墙|牆|tường",
    )
]
_NOT_WALLS = re.compile(
    r"no[nt]?[ _-]?(?:colli|solid|block)|unblock|deco|shadow|back|\bbg|paper", re.IGNORECASE
)
_FLOOR = re.compile(r"(?<![a-z])(?:floor|ladder|path|road|walkable|door|grass)", re.IGNORECASE)
_GROUND = re.compile(r"\bground|floor|grass", re.IGNORECASE)
_END_NAMES = {
    Marker.START: re.compile(
        r"(?:player|hero)?[ _-]?(?:start|spawn|entrance)?(?:[ _-]?(?:point|pos))?"
    ),
    Marker.GOAL: re.compile(
        r"(?:level)?[ _-]?(?:goal|end|exit|finish|target)(?:[ _-]?(?:point|pos))?"
    ),
}
_MOST_NAMED = 12


def wall_rank(name: str) -> int | None:
    """Returns 0 for the name that most surely means walls, more for others, or else None."""
    ranks = (rank for rank, pattern in enumerate(_WALL_NAMES) if pattern.search(name))
    return None if _NOT_WALLS.search(name) else next(ranks, None)


def is_named_as_ground(name: str) -> bool:
    return bool(_NOT_WALLS.search(name) or _GROUND.search(name))


def named_as_walls(names: Sequence[str]) -> list[str]:
    """Returns the names that mean collision, or else all the others that mean walls."""
    ranks = {name: rank for name in names if (rank := wall_rank(name)) is not None}
    return [name for name, rank in ranks.items() if rank == 0] or list(ranks)


def is_named_as_floor(name: str) -> bool:
    return wall_rank(name) is None and _FLOOR.search(name) is not None


def unique_names(names: Iterable[str]) -> list[str]:
    """Returns the names, with a number after each that has been used before."""
    counts: dict[str, int] = {}
    unique = []
    for name in names:
        counts[name] = count = counts.get(name, 0) + 1
        unique.append(name if name and count == 1 else f"{name} {count}".lstrip())
    return unique


def find_layer(wanted: str, names: Sequence[str]) -> str:
    """Returns the layer of this name, in either case, and with or without its level's name."""
    for simplify in str, str.casefold, lambda name: name.rpartition("/")[2].casefold():
        for name in names:
            if simplify(name) in (wanted, wanted.casefold()):
                return name
    text = _("It has no layer {name!r}. Its layers are: {names}.")
    listed = ", ".join(names[:_MOST_NAMED]) + ", …" * (len(names) > _MOST_NAMED)
    raise InputError(text.format(name=wanted, names=listed))


def doubt_about_layer(chosen: str, other: str) -> Doubt:
    text = _("The walls are taken from the layer “{chosen}”, but they may be in “{other}”.")
    return Doubt(text.format(chosen=chosen, other=other), ReadOptions(layer=other))


def doubt_about_empty_cells() -> Doubt:
    """Returns the doubt for a layer in which only the floor is painted."""
    return Doubt(may_be_walls(["0"]), ReadOptions(legend={"0": WALL}), Topic.LEGEND)


def end_named(name: str) -> Marker | None:
    ends = (end for end, pattern in _END_NAMES.items() if pattern.fullmatch(name.lower()))
    return next(ends, None) if name.strip(" _-") else None


def ends_among(*lists: Iterable[tuple[str, Cell]]) -> tuple[dict[Marker, Cell], list[Doubt]]:
    """Finds the things that are named as the start and the goal, in the first list that has any."""
    found: dict[Marker, list[Cell]] = {}
    for things in reversed(lists):
        named = [(end, cell) for name, cell in dict.fromkeys(things) if (end := end_named(name))]
        found |= {end: [cell for each, cell in named if each is end] for end in dict(named)}
    ends = {end: cells[0] for end, cells in found.items()}
    others = {end: cells[-1] for end, cells in found.items() if cells[-1] != cells[0]}
    text = _("The level has more than one start or goal. The first one is used.")
    doubts = [Doubt(text, ReadOptions(markers=others))] if others else []
    return (ends, doubts) if len(set(ends.values())) == len(ends) else ({}, [])


@contextmanager
def refusing_damage() -> Iterator[None]:
    """Turns the error from any missing or mistyped field of a level into one refusal."""
    try:
        yield
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise InputError(_("The level is damaged. Save it again from its editor.")) from error


def too_large() -> InputError:
    return InputError(_("It is too large. Save only the layers that you need."))
