"""The `stepwell hanoi --solver` command."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from game.algorithms.hanoi.judging import SolverSetup
from game.cli.hanoi import move_line, puzzle_for, puzzle_report
from game.cli.request import Request, overrides
from game.cli.terminal import print_note
from game.errors import InputError
from game.files.own_code import split_function
from game.files.solvers import read_solver
from game.files.source import errors_prefixed_with, read_source
from game.i18n import _
from game.playback.document import Document
from game.playback.solver.timeline import SolverTimeline


class SolverRequest(Request):
    scene = "solver"

    def __init__(self, flags: Namespace, saved: Document[SolverSetup] | None = None) -> None:
        super().__init__(flags, saved)
        if saved and not flags.solver:
            setup = saved.content
        else:
            name, function = split_function(flags.solver)
            setup = read_solver(read_source(name), function, flags.pegs or 3)
        puzzle = puzzle_for(flags, setup.puzzle)
        if not (setup.is_move_list or (puzzle.is_full_tower and puzzle.pegs == 3)):
            text = _(
                "A solver moves a full tower on three pegs. Leave out --pegs, --from and --to."
            )
            raise InputError(text)
        code = replace(setup.code, **overrides(seconds=flags.time_limit)).choosing(rule=flags.rule)
        self._setup = replace(setup, code=code, puzzle=puzzle)
        self.is_trusted = bool(flags.solver or flags.trust)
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
        fewest = timeline.solver.plan(puzzle.start).length
        is_solved = timeline.fault is None
        return puzzle_report(puzzle) | {
            "length": len(judge.claims),
            "optimal": is_solved and judge.legal <= fewest,
            "step": step,
            "position": str(timeline.state(step)),
            "solved": is_solved,
            "fault": timeline.fault,
        }

    def listing(self) -> Iterator[str]:
        timeline = self._timeline
        if timeline.fault:
            print_note(timeline.fault)
        return (move_line(timeline.judge.move(each)) for each in range(timeline.length))

    @cached_property
    def _timeline(self) -> SolverTimeline:
        (timeline := SolverTimeline(self._setup, may_run=True)).compute()
        if timeline.refusal:
            raise InputError(f"{self._setup.code.name}: {timeline.refusal.text}")
        return timeline
