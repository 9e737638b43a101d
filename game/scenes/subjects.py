"""The subjects that the window has, in the order of their tabs."""

from typing import Any

from game.files.lessons import Vocabulary
from game.scenes.fibonacci.subject import FIBONACCI
from game.scenes.grid.subject import GRID
from game.scenes.hanoi.solver.subject import SOLVER
from game.scenes.hanoi.subject import HANOI
from game.scenes.trace.subject import TRACE
from game.scenes.workbench.subject import Subject

_ALL: tuple[Subject[Any], ...] = HANOI, SOLVER, FIBONACCI, TRACE, GRID
SUBJECTS: dict[str, Subject[Any]] = {subject.scene.name: subject for subject in _ALL}
VOCABULARY = {
    name: Vocabulary({key: fact.kind for key, fact in subject.facts.items()}, subject.cards)
    for name, subject in SUBJECTS.items()
}
