"""The sets of puzzles in the assets, and the puzzle of each day.

A day's puzzle must be the same on every computer and in every release.
"""

import hashlib
import re
import tomllib
from contextlib import suppress
from datetime import date
from functools import cache, lru_cache
from itertools import count
from typing import Any, NamedTuple

from game.core.document import Document
from game.core.errors import InputError
from game.core.i18n import N_, _
from game.core.resources import ASSETS
from game.subjects.grid.files.boards.writer import plain_board
from game.subjects.grid.model.setup import GridSetup
from game.subjects.hanoi.files import new_game
from game.subjects.hanoi.model.puzzle import Puzzle
from game.subjects.hanoi.model.rules import Position, Rule
from game.subjects.hanoi.model.solver import Solver

DAILY = "daily"
_DATED = re.compile(rf"{DAILY}-([0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}})")
# From Monday to Sunday: the disks, the pegs, the rule, and the least and the greatest par.
_WEEK = (
    (4, 3, Rule.CLASSIC, 8, 15),
    (3, 3, Rule.CYCLIC, 10, 21),
    (5, 3, Rule.CLASSIC, 14, 24),
    (5, 4, Rule.CLASSIC, 9, 13),
    (4, 3, Rule.ADJACENT, 16, 40),
    (5, 3, Rule.CLASSIC, 22, 31),
    (6, 3, Rule.CLASSIC, 30, 50),
)


class NamedPuzzle(NamedTuple):
    name: str  # on the command line
    set_title: str  # untranslated
    number: int | None  # a daily puzzle has none
    content: Puzzle | GridSetup
    par: int

    @property
    def title(self) -> str:
        return _(self.set_title) + (f" {self.number}" if self.number else "")

    @property
    def key(self) -> str:
        """Returns the name under which its best is recorded."""
        return self.content.name if isinstance(self.content, Puzzle) else self.content.route_name

    def document(self) -> Document[Any]:
        if isinstance(self.content, Puzzle):
            return new_game(self.content)
        return Document("grid", self.content.as_route_puzzle())


class PuzzleSet(NamedTuple):
    title: str  # untranslated
    about: str  # untranslated
    puzzles: list[NamedPuzzle]


@cache
def puzzle_sets() -> list[PuzzleSet]:
    values = tomllib.loads((ASSETS / "puzzles.toml").read_text(encoding="utf-8"))
    return [_puzzle_set(each) for each in values["sets"]]


def all_puzzles() -> list[NamedPuzzle]:
    return [puzzle for each in puzzle_sets() for puzzle in each.puzzles]


@lru_cache(maxsize=4)
def puzzle_of_the_day(day: date) -> NamedPuzzle:
    puzzle = daily_puzzle(day)
    name = f"{DAILY}-{day.isoformat()}"
    return NamedPuzzle(name, N_("Today’s puzzle"), None, puzzle, Solver(puzzle).par)


def puzzle_named(name: str) -> NamedPuzzle:
    wanted = name.strip().lower()
    if wanted == DAILY:
        return puzzle_of_the_day(date.today())
    if dated := _DATED.fullmatch(wanted):
        with suppress(ValueError):
            return puzzle_of_the_day(date.fromisoformat(dated[1]))
    if found := next((each for each in all_puzzles() if each.name == wanted), None):
        return found
    text = _("There is no puzzle {name!r}. Give one of {names}, daily, or daily-YYYY-MM-DD.")
    ranges = (f"{each.puzzles[0].name}…{each.puzzles[-1].number}" for each in puzzle_sets())
    raise InputError(text.format(name=name[:40], names=", ".join(ranges)))


def _puzzle_set(values: dict[str, Any]) -> PuzzleSet:
    def content(entry: dict[str, Any]) -> Puzzle | GridSetup:
        if "board" in entry:
            return GridSetup(plain_board(entry["board"]))
        rule = Rule(values.get("rule", Rule.CLASSIC))
        return Puzzle.parse(entry["from"], entry["to"], pegs=values.get("pegs", 3), rule=rule)

    puzzles = [
        NamedPuzzle(
            f"{values['name']}-{number}", values["title"], number, content(each), each["par"]
        )
        for number, each in enumerate(values["puzzles"], values.get("first", 1))
    ]
    return PuzzleSet(values["title"], values["about"], puzzles)


def daily_puzzle(day: date) -> Puzzle:
    """Draws the positions from a hash, since Python may change its random numbers."""
    disks, pegs, rule, least, most = _WEEK[day.weekday()]
    for attempt in count():
        digest = hashlib.sha256(f"stepwell {day.isoformat()} {attempt}".encode()).digest()
        start, goal = (
            Position(tuple(byte % pegs for byte in digest[first:][:disks])) for first in (0, 16)
        )
        puzzle = Puzzle(start, goal, pegs, rule)
        if start.peg_of(disks) != goal.peg_of(disks) and least <= Solver(puzzle).par <= most:
            return puzzle
    raise AssertionError
