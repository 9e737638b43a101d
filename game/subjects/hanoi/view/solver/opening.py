"""The commands that bring a user's solver to its scene, from that scene or from the game."""

from game.core.document import Document
from game.core.files.source import Source
from game.core.i18n import N_
from game.student.code import OwnCode
from game.student.files import starter
from game.student.recorder.entries import looks_like_a_solver
from game.subjects.hanoi.files import read_solver
from game.subjects.hanoi.model.judging import SolverSetup
from game.ui.commands import Command
from game.workbench.navigation import Navigation

SCENE = "solver"


def solver_commands(navigation: Navigation) -> list[Command]:
    def use(source: Source) -> None:
        _open(navigation, read_solver(source))

    def ask_for_new() -> None:
        new = Source("my_hanoi.py", starter("solver"))
        navigation.ask_for_new_file(N_("Save a new solver"), new, use)

    return [
        Command(
            N_("Open a solver…"),
            lambda: navigation.ask_for_file(N_("Open your solver, or a list of moves"), use),
            "folder-open",
        ),
        Command(N_("New solver…"), ask_for_new, "plus"),
    ]


def take_solver(navigation: Navigation, code: OwnCode) -> bool:
    """Opens the code if it looks like a solver, and says whether it did."""
    if is_solver := code.looks_like(looks_like_a_solver):
        _open(navigation, SolverSetup(code))
    return is_solver


def _open(navigation: Navigation, setup: SolverSetup) -> None:
    navigation.open_document(Document(SCENE, setup), setup.code.file)
