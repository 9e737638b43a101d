"""Positions and legal moves. Pegs count from 0, and disks from 1, the smallest."""

from dataclasses import dataclass
from string import ascii_uppercase
from typing import NamedTuple, Self

from game.errors import InputError
from game.i18n import _

PEGS = 3


def peg_name(peg: int) -> str:
    return ascii_uppercase[peg]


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
        """The usual notation, which puts the largest disk first."""
        return "".join(peg_name(peg) for peg in reversed(self.pegs))

    @property
    def disks(self) -> int:
        return len(self.pegs)

    def peg_of(self, disk: int) -> int:
        return self.pegs[disk - 1]

    def stack(self, peg: int) -> list[int]:
        """The disks on a peg, from the bottom up."""
        return [disk for disk in range(self.disks, 0, -1) if self.peg_of(disk) == peg]

    def top(self, peg: int) -> int | None:
        return self.pegs.index(peg) + 1 if peg in self.pegs else None

    def tower_peg(self, disks: int | None = None) -> int | None:
        """The peg that holds all the disks, or all of the smallest `disks`, if one does."""
        return self.pegs[0] if len(set(self.pegs[:disks])) == 1 else None

    def refusal(self, move: Move) -> str | None:
        """Why the move is illegal, or None if it is legal."""
        if move.source == move.target or self.top(move.source) != move.disk:
            return _("Only the top disk of a peg can move, and only to another peg.")
        below = self.top(move.target)
        if below is not None and below < move.disk:
            return _("Disk {large} is larger than disk {small}, so it can’t go on top.").format(
                large=move.disk, small=below
            )
        return None

    def after(self, move: Move) -> "Position":
        if reason := self.refusal(move):
            raise InputError(reason)
        return Position((*self.pegs[: move.disk - 1], move.target, *self.pegs[move.disk :]))
