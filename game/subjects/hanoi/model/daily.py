"""The puzzle of a date. It must be the same on every computer and in every release."""

import hashlib
from datetime import date
from itertools import count

from game.subjects.hanoi.model.puzzle import Puzzle
from game.subjects.hanoi.model.rules import Position, Rule
from game.subjects.hanoi.model.solver import Solver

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


def daily_puzzle(day: date) -> Puzzle:
    """Draws the positions from a hash, since Python may change its random numbers."""
    disks, pegs, rule, least, most = _WEEK[day.weekday()]
    for attempt in count():
        digest = hashlib.sha256(f"stepwell {day.isoformat()} {attempt}".encode()).digest()
        start, goal = (
            Position(tuple(byte % pegs for byte in digest[first:][:disks])) for first in (0, 16)
        )
        puzzle = Puzzle(start, goal, pegs, rule)
        if start.peg_of(disks) != goal.peg_of(disks) and least <= par_of(puzzle) <= most:
            return puzzle
    raise AssertionError


def par_of(puzzle: Puzzle) -> int:
    return Solver(puzzle).plan(puzzle.start).length
