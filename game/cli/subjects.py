"""The subjects that the command line has. Nothing here imports pygame."""

from argparse import Namespace
from collections.abc import Callable
from typing import Any, NamedTuple

from game.cli.scene_flags import Flag, fibonacci_flags, grid_flags, hanoi_flags, trace_flags
from game.core.document import Document
from game.core.errors import InputError
from game.core.i18n import N_, _
from game.subjects.calls.command import FibonacciRequest, TraceRequest
from game.subjects.grid.command import GridRequest
from game.subjects.hanoi.command import HanoiRequest, SolverRequest
from game.workbench.request import Request


class SubjectCommand(NamedTuple):
    about: str  # marked with N_
    flags: Callable[[], list[Flag]]
    request: Callable[[Namespace, Document[Any] | None], Request]
    has_list: bool = True  # it takes --list
    takes_board: bool = False  # it takes the name of a board's file


def _hanoi_request(flags: Namespace, saved: Document[Any] | None) -> Request:
    if saved and saved.scene == SolverRequest.scene:
        return SolverRequest(flags, saved)
    if saved and flags.solver:
        raise InputError(_("--solver starts a new game. Leave out the file, or --solver."))
    return SolverRequest(flags) if flags.solver else HanoiRequest(flags, saved)


def command_of(scene: str) -> str:
    """Returns the name of the command whose flags a scene takes."""
    return HanoiRequest.scene if scene == SolverRequest.scene else scene


SUBJECTS = {
    HanoiRequest.scene: SubjectCommand(
        N_("play or watch the Tower of Hanoi"), hanoi_flags, _hanoi_request
    ),
    FibonacciRequest.scene: SubjectCommand(
        N_("grow the Fibonacci call tree"), fibonacci_flags, FibonacciRequest, has_list=False
    ),
    TraceRequest.scene: SubjectCommand(
        N_("run a Python function, and grow its call tree"), trace_flags, TraceRequest
    ),
    GridRequest.scene: SubjectCommand(
        N_("search a grid"), grid_flags, GridRequest, takes_board=True
    ),
}
