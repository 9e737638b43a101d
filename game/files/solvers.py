"""Reads a user's Hanoi solver, or a list of moves."""

import re

from game.algorithms.functions.own_code import OwnCode
from game.algorithms.hanoi.judging import SolverSetup, listed_moves, puzzle_of
from game.errors import InputError
from game.files.functions import checked_source, is_python
from game.files.own_code import read_code
from game.files.source import Source, decode, errors_prefixed_with, opening
from game.i18n import _

_LETTER_MOVE = re.compile(r"(?:.*\W)?[ABC]\s*(?:-+>|=>|→|\bto\b[ \w]*?)\s*[ABC]\W*")


def read_solver(source: Source, function: str = "", pegs: int = 3) -> SolverSetup:
    """A list of moves gets as many disks as it takes from the first peg."""
    if is_python(source):
        return SolverSetup(read_code(source, function))
    with errors_prefixed_with(source.name):
        text = checked_source(decode(source.data))
        if not (claims := listed_moves(text, pegs)):
            raise InputError(_("No line of it is a move, such as A C."))
    file = source.path and source.path.absolute()
    puzzle = puzzle_of(claims)
    code = OwnCode(text, file.name if file else "moves.txt", file)
    return SolverSetup(code, puzzle, is_move_list=True)


def is_move_list(source: Source) -> bool:
    """Says whether it begins with lines such as "A -> C", which no board has."""
    lines = [line.strip() for line in opening(source.data).splitlines()[:8] if line.strip()]
    return sum(bool(_LETTER_MOVE.fullmatch(line[-80:])) for line in lines) > len(lines) / 2
