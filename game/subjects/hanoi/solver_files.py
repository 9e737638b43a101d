"""The fields of a user's saved solver, or list of moves."""

import re

from game.core.errors import InputError
from game.core.files.source import Source, decode, errors_prefixed_with, opening
from game.core.files.versioned_json import Fields
from game.core.i18n import _
from game.student.code import OwnCode
from game.student.files import checked_source, is_python, read_code
from game.student.saved import saved_code, write_code
from game.subjects.hanoi import files
from game.subjects.hanoi.model.judging import SolverSetup, listed_moves, puzzle_of


def write(setup: SolverSetup) -> dict[str, object]:
    kind = {"move_list": setup.is_move_list}
    return files.write_puzzle(setup.puzzle) | kind | write_code(setup.code)


def read(fields: Fields) -> SolverSetup:
    puzzle, is_move_list = files.read_puzzle(fields), fields.get("move_list", bool, False)
    if not (is_move_list or (puzzle.is_full_tower and puzzle.pegs == 3)):
        raise fields.refusal("from")
    return SolverSetup(saved_code(fields), puzzle, is_move_list)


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
