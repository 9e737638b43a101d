"""A run of the Hanoi solver as a call tree. Its steps are the moves."""

from collections.abc import Hashable
from typing import NamedTuple

from game.recursion.call_tree import CallTree
from game.subjects.hanoi.model.calls import SolverCall


class HanoiCall(NamedTuple):
    """A base case makes no move, so its last step comes before its first."""

    plan: SolverCall
    depth: int
    moves_before: int

    @property
    def key(self) -> Hashable:
        plan = self.plan
        return plan.title, plan.smallest, plan.goal, plan.length

    @property
    def called_at(self) -> int:
        return self.moves_before + 1

    @property
    def returned_at(self) -> int:
        return self.moves_before + self.plan.length


class HanoiTree(CallTree[HanoiCall]):
    def __init__(self, plan: SolverCall, moves_before: int = 0) -> None:
        self._root = HanoiCall(plan, 0, moves_before)

    @property
    def root(self) -> HanoiCall:
        return self._root

    def children(self, call: HanoiCall) -> list[HanoiCall]:
        children, made = [], call.moves_before
        for _line, _purpose, part in call.plan.parts():
            if isinstance(part, SolverCall):
                children.append(HanoiCall(part, call.depth + 1, made))
            made += part.length if isinstance(part, SolverCall) else 1
        return children

    def labels(self, call: HanoiCall) -> tuple[str, ...]:
        return (call.plan.title,)
