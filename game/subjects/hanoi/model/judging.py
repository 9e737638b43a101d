"""Follows moves that someone else chose, as far as they are legal."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from game.core.i18n import _
from game.student.code import OwnCode
from game.student.recorder.solvers.move_text import (
    USUAL_NAMES,
    MoveStyle,
    disk_named,
    disks_to_judge,
    read_moves,
)
from game.subjects.hanoi.model.puzzle import Puzzle
from game.subjects.hanoi.model.rules import DISK_COUNTS, Move, Position, peg_name


@dataclass(frozen=True)
class SolverSetup:
    """A user's solver and its puzzle. The code is Python, or else a list of moves as text."""

    code: OwnCode
    puzzle: Puzzle = field(default_factory=Puzzle.parse)
    is_move_list: bool = False


class Claim(NamedTuple):
    """A move as it was given, which may not be possible."""

    source: int
    target: int
    disk: int = 0  # if it names one
    origin: int = 0  # its line in a list of moves, or its frame in a solver


class Judge:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.claims: list[Claim] = []
        self.legal = 0  # moves before the first illegal one
        self._positions = bytearray(puzzle.start.pegs)  # after each legal move
        self._latest = puzzle.start

    def add(self, claim: Claim) -> None:
        if self.legal == len(self.claims) and not self._refusal(claim):
            pegs, disk = self._latest.pegs, self._latest.top(claim.source) or 0
            self._latest = Position((*pegs[: disk - 1], claim.target, *pegs[disk:]))
            self._positions += bytes(self._latest.pegs)
            self.legal += 1
        self.claims.append(claim)

    def position(self, moves: int) -> Position:
        disks = self.puzzle.disks
        return Position(tuple(self._positions[moves * disks : (moves + 1) * disks]))

    def move(self, index: int) -> Move:
        """Returns a legal move, or the first illegal one. Its disk is 0 if its peg is empty."""
        source, target, *_rest = self.claims[index]
        return Move(self.position(index).top(source) or 0, source, target)

    @property
    def is_solved(self) -> bool:
        return self.legal == len(self.claims) and self._latest == self.puzzle.goal

    @property
    def why_illegal(self) -> str | None:
        if self.legal == len(self.claims):
            return None
        claim = self.claims[self.legal]
        return _("Move {number:,}, from {source} to {target}, is illegal. {reason}").format(
            number=self.legal + 1,
            source=peg_name(claim.source),
            target=peg_name(claim.target),
            reason=self._refusal(claim),
        )

    @property
    def why_unfinished(self) -> str | None:
        if self.is_solved:
            return None
        if not self.claims:
            return _("No move was made.")
        away = [
            at for at, peg in enumerate(self._latest.pegs, 1) if peg != self.puzzle.goal.peg_of(at)
        ]
        disk = max(away, default=1)
        return _("The moves end with disk {disk} on {peg}, and it should be on {goal}.").format(
            disk=disk,
            peg=peg_name(self._latest.peg_of(disk)),
            goal=peg_name(self.puzzle.goal.peg_of(disk)),
        )

    def _refusal(self, claim: Claim) -> str | None:
        if (top := self._latest.top(claim.source)) is None:
            return _("Peg {peg} has no disk.").format(peg=peg_name(claim.source))
        if claim.disk not in (0, top):
            text = _("It names disk {named}, but the top disk of {peg} is disk {top}.")
            return text.format(named=claim.disk, peg=peg_name(claim.source), top=top)
        return self._latest.refusal(Move(top, *claim[:2]), self.puzzle.rule)


def listed_moves(text: str, pegs: int = 3) -> list[Claim]:
    """Reads a move from each line that has one, by the names of pegs that fit the most lines."""
    lines = text.split("\n")

    def read(names: Sequence[str], style: MoveStyle = MoveStyle.WITH_HEADINGS) -> list[Claim]:
        return [
            Claim(*pair, disk_named(line, names), number)
            for number, line in enumerate(lines, 1)
            for pair in read_moves(_spaced(line, names), names, style)
        ]

    namings = [[chr(ord(usual[0]) + peg) for peg in range(pegs)] for usual in USUAL_NAMES]
    plain = (read(names, MoveStyle.PLAIN) for names in namings)
    claims = max(map(read, namings), key=len) or max(plain, key=len)
    disks = disks_to_judge(disks_moved(claims), claims, pegs)
    return [claim._replace(disk=disk) for claim, disk in zip(claims, disks, strict=True)]


def puzzle_of(claims: Sequence[Claim], disks: int | None = None) -> Puzzle:
    """Returns the puzzle that a list is for: it may take its tower to any peg."""
    disks = disks or min(max(1, disks_moved(claims)), DISK_COUNTS[-1])
    arrived = sum((target == 1) - (source == 1) for source, target, *_rest in claims)
    return Puzzle.parse(goal="B" if arrived == disks else None, disks=disks)


def disks_moved(claims: Sequence[Claim]) -> int:
    """Returns how many disks the first peg must have had."""
    height = lowest = 0
    for source, target, *_rest in claims:
        height += (target == 0) - (source == 0)
        lowest = min(lowest, height)
    return -lowest


def _spaced(line: str, names: Sequence[str]) -> str:
    """A line such as AC is a move too."""
    word = line.strip()
    return " ".join(word) if len(word) == 2 and set(word) <= set(names) else line
