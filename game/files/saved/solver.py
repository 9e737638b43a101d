"""The fields of a user's saved solver, or list of moves."""

from game.algorithms.hanoi.judging import SolverSetup
from game.files.saved import hanoi
from game.files.saved.own_code import read_code, write_code
from game.files.versioned_json import Fields


def write(setup: SolverSetup) -> dict[str, object]:
    kind = {"move_list": setup.is_move_list}
    return hanoi.write_puzzle(setup.puzzle) | kind | write_code(setup.code)


def read(fields: Fields) -> SolverSetup:
    puzzle, is_move_list = hanoi.read_puzzle(fields), fields.get("move_list", bool, False)
    if not (is_move_list or (puzzle.is_full_tower and puzzle.pegs == 3)):
        raise fields.refusal("from")
    return SolverSetup(read_code(fields), puzzle, is_move_list)
