"""Positions and legal moves. Pegs count from 0, and disks from 1, the smallest."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import permutations
from string import ascii_uppercase
from typing import NamedTuple, Self

from game.core.errors import InputError
from game.core.i18n import _

DISK_COUNTS = range(1, 65)
PEG_COUNTS = range(3, 9)


def peg_name(peg: int) -> str:
    return ascii_uppercase[peg]


def third_peg(one: int, other: int) -> int:
    """Returns the peg among A, B and C that is neither of these two."""
    return 0 + 1 + 2 - one - other


class Rule(StrEnum):
    CLASSIC = "classic"
    ADJACENT = "adjacent"  # only A↔B and B↔C
    CYCLIC = "cyclic"  # only A→B→C→A

    def allows(self, source: int, target: int) -> bool:
        if self is Rule.ADJACENT:
            return abs(source - target) == 1
        return self is Rule.CLASSIC or target == (source + 1) % 3


class Move(NamedTuple):
    disk: int
    source: int
    target: int


@dataclass(frozen=True)
class Position:
    """Each disk's peg, smallest disk first. Any such list is a legal position."""

    pegs: tuple[int, ...]

    @classmethod
    def tower(cls, disks: int, peg: int) -> Self:
        return cls((peg,) * disks)

    def __str__(self) -> str:
        """Returns the usual notation, which puts the largest disk first."""
        return "".join(peg_name(peg) for peg in reversed(self.pegs))

    @property
    def disks(self) -> int:
        return len(self.pegs)

    def peg_of(self, disk: int) -> int:
        return self.pegs[disk - 1]

    def stack(self, peg: int) -> list[int]:
        """Returns the disks on a peg, from the bottom up."""
        return [disk for disk in range(self.disks, 0, -1) if self.peg_of(disk) == peg]

    def top(self, peg: int) -> int | None:
        return self.pegs.index(peg) + 1 if peg in self.pegs else None

    def tower_peg(self) -> int | None:
        """Returns the peg that holds all the disks, or None if no peg does."""
        return self.pegs[0] if len(set(self.pegs)) == 1 else None

    def refusal(self, move: Move, rule: Rule = Rule.CLASSIC) -> str | None:
        """Returns why the move is illegal, or None if it is legal."""
        if move.source == move.target or self.top(move.source) != move.disk:
            return _("Only the top disk of a peg can move, and only to another peg.")
        if not rule.allows(move.source, move.target):
            if rule is Rule.ADJACENT:
                return _("Under this rule a disk moves only to a peg beside its own.")
            return _("Under this rule a disk moves only from A to B, from B to C, or from C to A.")
        below = self.top(move.target)
        if below is not None and below < move.disk:
            return _("Disk {large} is larger than disk {small}, so it can’t go on top.").format(
                large=move.disk, small=below
            )
        return None

    def moves(self, pegs: int) -> list[Move]:
        """Returns every move that the classic rule allows."""
        tops = [self.top(peg) or DISK_COUNTS.stop for peg in range(pegs)]
        pairs = permutations(range(pegs), 2)
        return [Move(tops[source], source, to) for source, to in pairs if tops[source] < tops[to]]

    def after(self, move: Move) -> "Position":
        if reason := self.refusal(move):
            raise InputError(reason)
        return Position((*self.pegs[: move.disk - 1], move.target, *self.pegs[move.disk :]))
