"""Registers the scene of a user's solver. Its card on the home screen is the Tower of Hanoi's."""

from game.subjects.hanoi.view.solver.scene import SolverScene
from game.workbench.subject import Fact, Subject, common_facts

_FACTS: dict[str, Fact[SolverScene]] = {
    **common_facts(),
    "disks": Fact(int, lambda scene: scene.setup.puzzle.disks),
    "solved": Fact(bool, lambda scene: scene.player.at_end and scene.timeline.fault is None),
}

SOLVER = Subject(SolverScene, None, _FACTS, cards=("check", "code", "stack", "calling", "moves"))
