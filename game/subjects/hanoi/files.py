"""Hanoi's files: a saved game, a saved solver, a list of moves, and a puzzle as a line.

A run of the solver is saved as its length, since it may have 2⁶⁴ moves. So the solver's choices
are part of the format, and the position that the run reached is saved too, to check them.
"""

import re
from dataclasses import replace
from typing import Any

from game.core.document import Document, Format
from game.core.errors import InputError
from game.core.files.puzzle_line import LEAD, puzzle_text
from game.core.files.source import Source, decode, errors_prefixed_with, opening
from game.core.files.versioned_json import Fields
from game.core.i18n import _
from game.student.code import OwnCode
from game.student.files import checked_source, is_python, read_code, saved_code, write_code
from game.subjects.hanoi.model.calls import run
from game.subjects.hanoi.model.judging import SolverSetup, listed_moves, puzzle_of
from game.subjects.hanoi.model.puzzle import Puzzle
from game.subjects.hanoi.model.rules import Move, Position, Rule, peg_name
from game.subjects.hanoi.model.timeline import (
    Attempt,
    AttemptId,
    Game,
    HanoiSetup,
    HanoiTimeline,
    Segment,
    SolverRun,
)

_FLAGS = ("scrambled", "begun", "hinted", "helped", "won", "set_best")
_LETTER_MOVE = re.compile(r"(?:.*\W)?[ABC]\s*(?:-+>|=>|→|\bto\b[ \w]*?)\s*[ABC]\W*")
_LINE = re.compile(
    rf"hanoi\s+([0-9]{{1,2}})\s+({'|'.join(Rule)})\s+([A-Z]{{1,99}})\s+([A-Z]{{1,99}})\b",
    re.IGNORECASE,
)


def write_puzzle(puzzle: Puzzle) -> dict[str, object]:
    return {
        "pegs": puzzle.pegs,
        "rule": puzzle.rule,
        "from": str(puzzle.start),
        "to": str(puzzle.goal),
    }


def _write(game: Game) -> dict[str, object]:
    return {
        **write_puzzle(game.setup.puzzle),
        "watching": game.setup.watching,
        "moves": [_written(segment) for segment in game.setup.played],
        "attempt": {name: value for name, value in vars(game.attempt).items() if name != "id"},
    }


def _read_puzzle(fields: Fields) -> Puzzle:
    return Puzzle.parse(
        fields.get("from", str),
        fields.get("to", str),
        len(fields.get("from", str)),
        fields.get("pegs", int, 3),
        fields.choice("rule", {rule: rule for rule in Rule}, Rule.CLASSIC),
    )


def _read(fields: Fields) -> Game:
    puzzle = _read_puzzle(fields)
    moves = fields.items("moves") if fields.has("moves") else Fields({})
    setup = replace(_replayed(puzzle, moves), watching=fields.get("watching", bool, False))
    attempt = fields.part("attempt") if fields.has("attempt") else Fields({})
    flags = {name: attempt.get(name, bool, False) for name in _FLAGS}
    return Game(setup, Attempt(seconds=attempt.amount("seconds", 0.0), id=AttemptId(), **flags))


def _written(segment: Segment) -> object:
    if isinstance(segment, Move):
        return peg_name(segment.source) + peg_name(segment.target)
    return {"solver": segment.moves, "reaches": str(segment.reaches)}


def _replayed(puzzle: Puzzle, moves: Fields) -> HanoiSetup:
    """Replays the saved moves, and checks each against the rules."""
    played: list[Segment] = []
    timeline = HanoiTimeline(HanoiSetup(puzzle))
    for place, move in moves.values.items():
        if isinstance(move, str):
            played.append(_by_hand(moves, place, puzzle, timeline.state(timeline.length)))
        else:
            played.append(_by_solver(moves.part(place), timeline))
        timeline.append(played[-1])
    return HanoiSetup(puzzle, tuple(played))


def _by_solver(saved: Fields, so_far: HanoiTimeline) -> SolverRun:
    plan, start = so_far.plan(so_far.length), so_far.state(so_far.length)
    if not 0 < (count := saved.count("solver")) <= plan.length:
        raise saved.refusal("solver", _("The solver does not make that many moves from there."))
    position = next((each.before for each in run(plan, start, count)), so_far.puzzle.goal)
    if saved.get("reaches", str).upper() != str(position):
        cause = _("The solver reaches {position}.").format(position=position)
        raise saved.refusal("reaches", cause)
    return SolverRun(count, position)


def _by_hand(moves: Fields, place: str, puzzle: Puzzle, position: Position) -> Move:
    names, letters = [peg_name(peg) for peg in range(puzzle.pegs)], moves.get(place, str).upper()
    if len(letters) != 2 or not set(letters) <= set(names):
        raise moves.refusal(place, _("A move is two pegs’ letters, such as AC."))
    source, target = map(names.index, letters)
    move = Move(position.top(source) or 0, source, target)
    if reason := position.refusal(move, puzzle.rule):
        raise moves.refusal(place, reason)
    return move


def _expand_stage(stage: Fields) -> dict[str, Any]:
    """Turns a lesson's stage, which may give only a number of disks, into a saved file's keys."""
    puzzle = Puzzle.parse(
        stage.get("from", str, "") or None,
        stage.get("to", str, "") or None,
        stage.get("disks", int) if stage.has("disks") else None,
        stage.get("pegs", int, 3),
    )
    watching = stage.has("step") and not stage.has("moves")
    return {"watching": watching, **stage.values, "from": str(puzzle.start), "to": str(puzzle.goal)}


def _write_solver(setup: SolverSetup) -> dict[str, object]:
    kind = {"move_list": setup.is_move_list}
    return write_puzzle(setup.puzzle) | kind | write_code(setup.code)


def _read_solver(fields: Fields) -> SolverSetup:
    puzzle, is_move_list = _read_puzzle(fields), fields.get("move_list", bool, False)
    if not (is_move_list or (puzzle.is_full_tower and puzzle.pegs == 3)):
        raise fields.refusal("from")
    return SolverSetup(saved_code(fields), puzzle, is_move_list)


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


def looks_like_moves(source: Source) -> bool:
    """Says whether it begins with lines such as "A -> C", which no board has."""
    lines = [line.strip() for line in opening(source.data).splitlines()[:8] if line.strip()]
    return sum(bool(_LETTER_MOVE.fullmatch(line[-80:])) for line in lines) > len(lines) / 2


def new_game(puzzle: Puzzle) -> Document[Game]:
    return Document("hanoi", Game(HanoiSetup(puzzle), Attempt()))


def hanoi_line(puzzle: Puzzle) -> str:
    return f"{LEAD} hanoi {puzzle.name}"


def read_moves_or_line(source: Source) -> Document[Any] | None:
    if is_python(source):
        return None
    if looks_like_moves(source):
        return Document("solver", read_solver(source))
    if not (line := _LINE.match(puzzle_text(source) or "")):
        return None
    pegs, rule, start, goal = line.groups()
    with errors_prefixed_with(source.name):
        return new_game(Puzzle.parse(start, goal, len(start), int(pegs), Rule(rule.lower())))


GAME_FORMAT = Format(
    _read,
    _write,
    "disks pegs rule from to moves watching",
    _expand_stage,
    work=lambda saved: [saved["moves"]],
)
SOLVER_FORMAT = Format(
    _read_solver,
    _write_solver,
    "disks pegs rule from to source name function choices move_list",
    _expand_stage,
    work=lambda saved: [saved["source"]],
)
