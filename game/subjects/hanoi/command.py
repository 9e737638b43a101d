"""The `stepwell hanoi` command, and `stepwell check hanoi`."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from game.core.document import Document
from game.core.errors import InputError
from game.core.files.puzzle_line import puzzle_text
from game.core.files.source import (
    Source,
    decode,
    errors_prefixed_with,
    opening,
    read_source,
)
from game.core.i18n import N_, _
from game.core.terminal import print_note
from game.student.files import checked_source, is_python, split_function
from game.subjects.hanoi.files import looks_like_moves, read_solver, write_puzzle
from game.subjects.hanoi.model.calls import run
from game.subjects.hanoi.model.check import SolverCheck, check_move_list
from game.subjects.hanoi.model.judging import SolverSetup
from game.subjects.hanoi.model.own_solver import SolverTimeline
from game.subjects.hanoi.model.puzzle import DEFAULT_DISKS, Puzzle
from game.subjects.hanoi.model.rules import DISK_COUNTS, PEG_COUNTS, Move, Position, Rule, peg_name
from game.subjects.hanoi.model.solver import Solver
from game.subjects.hanoi.model.timeline import Attempt, Game, HanoiSetup, HanoiTimeline
from game.workbench import values
from game.workbench.request import CheckKind, Request, Subcommand, overrides
from game.workbench.values import Flag, choice


class HanoiRequest(Request):
    scene = "hanoi"

    def __init__(self, flags: Namespace, saved: Document[Game] | None = None) -> None:
        self._puzzle = _puzzle_for(flags, saved.content.setup.puzzle if saved else None)
        kept = saved if saved and saved.content.setup.puzzle == self._puzzle else None
        super().__init__(flags, kept)
        if saved and not kept and saved.content.setup.played:
            self.notes.append(_("This is another puzzle, so the saved moves are left out."))
        self._game = kept.content if kept else Game(HanoiSetup(self._puzzle), Attempt())
        self._wants_a_run = flags.run or (flags.export and flags.export.suffix.lower() == ".gif")

    def document(self, step: int) -> Document[Game]:
        """Returns the game. If a step or a run is wanted and no move is saved, the solver plays."""
        setup, attempt = self._game
        if not setup.played and (step or self._wants_a_run):
            setup = replace(setup, watching=True)
        return Document(self.scene, Game(setup, attempt), step)

    def report(self, step: int) -> dict[str, object]:
        puzzle, timeline = self._puzzle, HanoiTimeline(self.document(step).content.setup)
        timeline.compute()
        step = min(step, timeline.length)
        return _puzzle_report(puzzle) | {
            "length": timeline.solver.par,
            "optimal": timeline.solver.is_shortest(puzzle.start),
            "step": step,
            "position": str(timeline.state(step)),
        }

    def listing(self) -> Iterator[str]:
        start = self._puzzle.start
        return (_move_line(each.move) for each in run(Solver(self._puzzle).plan(start), start))


def _move_line(move: Move) -> str:
    """Scripts read these lines, so they are the same in every language."""
    return f"Move disk {move.disk} from {peg_name(move.source)} to {peg_name(move.target)}"


def _puzzle_report(puzzle: Puzzle) -> dict[str, object]:
    return {"scene": "hanoi", "disks": puzzle.disks, **write_puzzle(puzzle)}


def _puzzle_for(flags: Namespace, saved: Puzzle | None) -> Puzzle:
    start, goal, rule = vars(flags)["from"], flags.to, flags.rule and Rule(flags.rule)
    given = overrides(start=start, goal=goal, disks=flags.disks, pegs=flags.pegs, rule=rule)
    if saved is None:
        return Puzzle.parse(**given)
    kept = overrides(start=_short_text(saved.start), pegs=saved.pegs, rule=saved.rule)
    if saved.goal.tower_peg() != saved.pegs - 1:  # otherwise the goal stays the last peg
        kept["goal"] = _short_text(saved.goal)
    if max(len(start or ""), len(goal or "")) <= 1:
        kept["disks"] = saved.disks
    return Puzzle.parse(**kept | given)


def _short_text(position: Position) -> str:
    """Returns a position as text. A tower is one letter, which suits any number of disks."""
    return str(position)[: None if position.tower_peg() is None else 1]


class SolverRequest(Request):
    scene = "solver"

    def __init__(self, flags: Namespace, saved: Document[SolverSetup] | None = None) -> None:
        super().__init__(flags, saved)
        if saved and not flags.solver:
            setup = saved.content
        else:
            name, function = split_function(flags.solver)
            setup = read_solver(read_source(name), function, flags.pegs or 3)
        puzzle = _puzzle_for(flags, setup.puzzle)
        if not (setup.is_move_list or (puzzle.is_full_tower and puzzle.pegs == 3)):
            text = _(
                "A solver moves a full tower on three pegs. Leave out --pegs, --from and --to."
            )
            raise InputError(text)
        code = replace(setup.code, **overrides(seconds=flags.time_limit)).choosing(rule=flags.rule)
        self._setup = replace(setup, code=code, puzzle=puzzle)
        self.trust(flags, is_named=flags.solver)
        if not setup.is_move_list:
            self.check_may_run(flags, code.name)
            with errors_prefixed_with(code.name):
                if flags.solver or flags.json or flags.list or flags.export:
                    code.check()

    def document(self, step: int) -> Document[SolverSetup]:
        return Document(self.scene, self._setup, step)

    def report(self, step: int) -> dict[str, object]:
        timeline = self._timeline
        judge, puzzle, step = timeline.judge, timeline.puzzle, min(step, timeline.length)
        is_solved = timeline.fault is None
        return _puzzle_report(puzzle) | {
            "length": len(judge.claims),
            "optimal": is_solved and judge.legal <= timeline.solver.par,
            "step": step,
            "position": str(timeline.state(step)),
            "solved": is_solved,
            "fault": timeline.fault,
        }

    def listing(self) -> Iterator[str]:
        timeline = self._timeline
        if timeline.fault:
            print_note(timeline.fault)
        return (_move_line(timeline.judge.move(each)) for each in range(timeline.length))

    @cached_property
    def _timeline(self) -> SolverTimeline:
        (timeline := SolverTimeline(self._setup, may_run=True)).compute()
        if timeline.refusal:
            raise InputError(f"{self._setup.code.name}: {timeline.refusal.text}")
        return timeline


def _flags() -> list[Flag]:
    between = _("from {least} to {most} (default {usual})").format
    disks = between(least=DISK_COUNTS[0], most=DISK_COUNTS[-1], usual=DEFAULT_DISKS)
    pegs = between(least=PEG_COUNTS[0], most=PEG_COUNTS[-1], usual=PEG_COUNTS[0])
    start = _("each disk’s peg, largest disk first (default all on A)")
    return [
        Flag("--disks", "N", values.integer, disks),
        Flag("--pegs", "P", values.integer, pegs),
        choice("--rule", list(Rule), _("which moves are allowed")),
        Flag("--from", "POSITION", str, start),
        Flag("--to", "POSITION", str, _("the same for the goal (default all on the last peg)")),
        Flag("--solver", "FILE[:FUNCTION]", str, _("your Python solver, or a list of moves")),
    ]


def _request(flags: Namespace, saved: Document[Any] | None) -> Request:
    if saved and saved.scene == SolverRequest.scene:
        return SolverRequest(flags, saved)
    if saved and flags.solver:
        raise InputError(_("--solver starts a new game. Leave out the file, or --solver."))
    return SolverRequest(flags) if flags.solver else HanoiRequest(flags, saved)


def _read_as_moves(source: Source, flags: Namespace) -> Document[SolverSetup] | None:
    """With --disks, plain text is a list of moves, though a table of weights can look the same."""
    is_text = not (is_python(source) or opening(source.data).lstrip().startswith("{"))
    if flags.disks is not None and is_text and puzzle_text(source) is None:
        with suppress(InputError):
            return Document("solver", read_solver(source, pegs=flags.pegs or 3))
    return None


def _check_disks(flags: Namespace) -> None:
    if flags.disks is not None:
        if flags.kind != "hanoi":
            raise InputError(_("--disks is for a list of moves. Leave it out."))
        Puzzle.parse(disks=flags.disks)


HANOI_COMMAND = Subcommand(
    HanoiRequest.scene,
    N_("play or watch the Tower of Hanoi"),
    _flags,
    _request,
    ["--disks 5 --run", "--from ACC --to CAA --list"],
    other_scenes=[SolverRequest.scene],
    read=_read_as_moves,
    is_sure_of=looks_like_moves,
)
SOLVER_CHECK = CheckKind(
    lambda code, _flags: SolverCheck(code),
    lambda: [Flag("--disks", "N", values.integer, _("how many disks a list of moves is for"))],
    _check_disks,
    lambda source, flags: check_move_list(
        checked_source(decode(source.data)), flags.disks, flags.promise
    ),
)
