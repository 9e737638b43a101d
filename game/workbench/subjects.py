"""The subjects that the window has, in the order of their tabs."""

from typing import Any

from game.subjects.calls.view.fibonacci.subject import FIBONACCI
from game.subjects.calls.view.function.subject import TRACE
from game.subjects.grid.view.subject import GRID
from game.subjects.hanoi.view.solver.subject import SOLVER
from game.subjects.hanoi.view.subject import HANOI
from game.workbench.lessons.lesson import Vocabulary
from game.workbench.subject import Subject

_ALL: tuple[Subject[Any], ...] = HANOI, SOLVER, FIBONACCI, TRACE, GRID
SUBJECTS: dict[str, Subject[Any]] = {subject.scene.name: subject for subject in _ALL}
VOCABULARY = {
    name: Vocabulary({key: fact.kind for key, fact in subject.facts.items()}, subject.cards)
    for name, subject in SUBJECTS.items()
}
