"""The fields of a saved Hanoi game.

A run of the solver is saved as its length, since it may have 2⁶⁴ moves. So the solver's choices
are part of the format, and the position that the run reached is saved too, to check them.
"""

from dataclasses import replace
from typing import Any

from game.core.files.versioned_json import Fields
from game.core.i18n import _
from game.subjects.hanoi.model.puzzle import Puzzle
from game.subjects.hanoi.model.rules import Move, Position, Rule, peg_name
from game.subjects.hanoi.model.setup import Attempt, AttemptId, Game, HanoiSetup, Segment, SolverRun
from game.subjects.hanoi.model.timeline import HanoiTimeline

_FLAGS = ("scrambled", "begun", "helped", "won", "set_best")


def write_puzzle(puzzle: Puzzle) -> dict[str, object]:
    return {
        "pegs": puzzle.pegs,
        "rule": puzzle.rule,
        "from": str(puzzle.start),
        "to": str(puzzle.goal),
    }


def write(game: Game) -> dict[str, object]:
    return {
        **write_puzzle(game.setup.puzzle),
        "watching": game.setup.watching,
        "moves": [_written(segment) for segment in game.setup.played],
        "attempt": {name: value for name, value in vars(game.attempt).items() if name != "id"},
    }


def read_puzzle(fields: Fields) -> Puzzle:
    return Puzzle.parse(
        fields.get("from", str),
        fields.get("to", str),
        len(fields.get("from", str)),
        fields.get("pegs", int, 3),
        fields.choice("rule", {rule: rule for rule in Rule}, Rule.CLASSIC),
    )


def read(fields: Fields) -> Game:
    puzzle = read_puzzle(fields)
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
    timeline, position = HanoiTimeline(HanoiSetup(puzzle)), puzzle.start
    for place, move in moves.values.items():
        if isinstance(move, str):
            played.append(by_hand := _by_hand(moves, place, puzzle, position))
            position = position.after(by_hand)
            continue
        # Only a run of the solver needs the game so far, to continue its plan.
        timeline = HanoiTimeline(HanoiSetup(puzzle, tuple(played), watching=True), timeline)
        timeline.compute()
        run = moves.part(place)
        if not 0 < (count := run.count("solver")) <= timeline.length - timeline.solver_start:
            raise run.refusal("solver", _("The solver does not make that many moves from there."))
        position = timeline.state(timeline.solver_start + count)
        if run.get("reaches", str).upper() != str(position):
            cause = _("The solver reaches {position}.").format(position=position)
            raise run.refusal("reaches", cause)
        played.append(SolverRun(count, position))
    return HanoiSetup(puzzle, tuple(played))


def _by_hand(moves: Fields, place: str, puzzle: Puzzle, position: Position) -> Move:
    names, letters = [peg_name(peg) for peg in range(puzzle.pegs)], moves.get(place, str).upper()
    if len(letters) != 2 or not set(letters) <= set(names):
        raise moves.refusal(place, _("A move is two pegs’ letters, such as AC."))
    source, target = map(names.index, letters)
    move = Move(position.top(source) or 0, source, target)
    if reason := position.refusal(move, puzzle.rule):
        raise moves.refusal(place, reason)
    return move


def expand_stage(stage: Fields) -> dict[str, Any]:
    """Turns a lesson's stage, which may give only a number of disks, into a saved file's keys."""
    puzzle = Puzzle.parse(
        stage.get("from", str, "") or None,
        stage.get("to", str, "") or None,
        stage.get("disks", int) if stage.has("disks") else None,
        stage.get("pegs", int, 3),
    )
    watching = stage.has("step") and not stage.has("moves")
    return {"watching": watching, **stage.values, "from": str(puzzle.start), "to": str(puzzle.goal)}
