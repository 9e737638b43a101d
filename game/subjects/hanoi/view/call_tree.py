"""The solver's call tree, under the disks and in step with them."""

import re
from functools import lru_cache
from typing import Any

from game.core.i18n import _, ngettext
from game.core.timeline import Moment
from game.recursion.call_tree import Call, CallTree
from game.subjects.hanoi.model.calls import HanoiCall, HanoiTree
from game.subjects.hanoi.model.timeline import HanoiTimeline
from game.ui.widgets.widget import Tip
from game.workbench.call_tree.stage import TreeView
from game.workbench.call_tree.view import Secrets
from game.workbench.numerals import brief

_TOWER_CALL = re.compile(r"\w+\((\d+), (\w), (?:\w, )?(\w)\)")


class _HalfStepCall(HanoiCall):
    """Each move is two steps here, so that a call of one move is open while its disk flies."""

    @property
    def called_at(self) -> int:
        return 2 * self.moves_before + 1

    @property
    def returned_at(self) -> int:
        return 2 * (self.moves_before + self.plan.length)


class SolverTree(HanoiTree):
    """It leaves out the base cases, which move no disk."""

    @property
    def root(self) -> HanoiCall:
        return _HalfStepCall(*super().root)

    def children(self, call: HanoiCall) -> list[HanoiCall]:
        return [_HalfStepCall(*child) for child in super().children(call) if child.plan.length]

    def labels(self, call: HanoiCall) -> tuple[str, ...]:
        title = call.plan.title
        if match := _TOWER_CALL.fullmatch(title):
            disks, source, target = match.groups()
            return title, f"{disks}: {source}→{target}", f"{source}→{target}", disks
        return title, title.partition("(")[2].removesuffix(")") or title


def solver_tree(timeline: HanoiTimeline) -> SolverTree | None:
    """Returns the tree of the solver's last run, which goes on to the goal."""
    has_run = timeline.setup.watching and timeline.complete and timeline.length
    return _last_run(timeline) if has_run else None


@lru_cache(maxsize=1)
def _last_run(timeline: HanoiTimeline) -> SolverTree | None:
    first = timeline.run_bounds(timeline.length - 1).start
    stack = timeline.step(first).stack
    return SolverTree(stack[0].call, first) if stack else None


def tree_view(timeline: HanoiTimeline, moment: Moment, hides_answer: bool) -> TreeView:
    tree, step = solver_tree(timeline), 2 * moment.position + (moment.phase > 0)
    assert tree
    secrets = Secrets(hides_future=hides_answer)
    return TreeView([tree], [""], Moment(step), set(), _about, tree, secrets)


def _about(tree: CallTree[Any], call: Call) -> Tip:
    assert isinstance(call, HanoiCall)
    moves = call.plan.length
    text = ngettext("{call} makes {moves} move", "{call} makes {moves} moves", moves)
    text = text.format(call=call.plan.title, moves=brief(moves))
    return Tip(text, aside=_("Choose it to go to this call."))
