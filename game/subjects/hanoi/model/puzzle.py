"""A puzzle: pegs, a rule, a start and a goal."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self

from game.core.errors import InputError
from game.core.i18n import _
from game.subjects.hanoi.model.rules import DISK_COUNTS, PEG_COUNTS, Position, Rule, peg_name

DEFAULT_DISKS = 3


@dataclass(frozen=True)
class Puzzle:
    start: Position
    goal: Position
    pegs: int = 3
    rule: Rule = Rule.CLASSIC

    @classmethod
    def parse(
        cls,
        start: str | None = None,
        goal: str | None = None,
        disks: int | None = None,
        pegs: int = 3,
        rule: Rule = Rule.CLASSIC,
    ) -> Self:
        """Builds a puzzle from positions as users write them.

        A single letter means that every disk is on that peg.
        """
        if pegs not in PEG_COUNTS:
            text = _("There can’t be {pegs} pegs. Choose from {fewest} to {most}.")
            raise InputError(text.format(pegs=pegs, fewest=PEG_COUNTS[0], most=PEG_COUNTS[-1]))
        if pegs != 3 and rule is not Rule.CLASSIC:
            text = _("The {rule} rule needs three pegs. Use three, or the classic rule.")
            raise InputError(text.format(rule=rule))
        ends = [
            _parse_position(peg_name(usual) if text is None else text, pegs)
            for text, usual in ((start, 0), (goal, pegs - 1))
        ]
        counts = {len(end) for end in ends if len(end) > 1} | (set() if disks is None else {disks})
        count, *others = sorted(counts) or [DEFAULT_DISKS]
        if others:
            text = _(
                "The number of disks is given as both {one} and {other}. Use one number, "
                "for the positions too."
            )
            raise InputError(text.format(one=count, other=others[0]))
        if count not in DISK_COUNTS:
            text = _("A tower can’t have {disks} disks. Choose from {fewest} to {most}.")
            raise InputError(text.format(disks=count, fewest=DISK_COUNTS[0], most=DISK_COUNTS[-1]))
        first, last = (Position(end * (count // len(end))) for end in ends)
        return cls(first, last, pegs, rule)

    @property
    def disks(self) -> int:
        return self.start.disks

    @property
    def is_full_tower(self) -> bool:
        return (self.start.tower_peg(), self.goal.tower_peg()) == (0, self.pegs - 1)

    @property
    def name(self) -> str:
        """Returns a key that is unique to this puzzle, and the same in every language."""
        return f"{self.pegs} {self.rule} {self.start} {self.goal}"

    def scrambled(self, random: Random) -> Self:
        """Returns a copy with a new random start, and a tower on the last peg as its goal.

        The start is not a tower, unless there is only one disk.
        """
        goal, start = Position.tower(self.disks, self.pegs - 1), self.start
        # The largest disk never starts on its goal peg, because that would be a smaller puzzle.
        while start == self.start or (start.tower_peg() is not None and self.disks > 1):
            smaller = (random.randrange(self.pegs) for _disk in range(self.disks - 1))
            start = Position((*smaller, random.randrange(self.pegs - 1)))
        return replace(self, start=start, goal=goal)


def _parse_position(text: str, pegs: int) -> tuple[int, ...]:
    letters, names = text.strip().upper(), [peg_name(peg) for peg in range(pegs)]
    if not letters or not set(letters) <= set(names):
        reason = _(
            "{text!r} is not a position. Give each disk’s peg, from A to {last}, "
            "largest disk first."
        )
        raise InputError(reason.format(text=text, last=names[-1]))
    return tuple(names.index(letter) for letter in reversed(letters))
