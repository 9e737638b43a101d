"""What Predict asks in Hanoi: the solver's next move."""

from game.core.i18n import _, ngettext
from game.subjects.hanoi.model.rules import Move, peg_name
from game.subjects.hanoi.model.timeline import HanoiTimeline
from game.subjects.hanoi.view import sentences
from game.workbench.numerals import brief
from game.workbench.predict import Marking

CARDS_WITH_ANSWER = ("code", "stack", "map")  # the cards that would reveal the answer


def should_ask(timeline: HanoiTimeline, position: int) -> bool:
    """Says whether to ask about a move.

    Predict asks about the solver's first move, a large disk's move, and the move that starts the
    next smaller tower.
    """
    if position < timeline.solver_start:
        return False
    large = min(3, timeline.puzzle.disks)
    recent = (timeline.step(each).move.disk for each in (position, position - 1))
    return position == timeline.solver_start or any(disk >= large for disk in recent)


def question() -> str:
    return _("**What should the bird do next?** Make that move yourself.")


def judge(timeline: HanoiTimeline, position: int, move: Move) -> Marking:
    """Judges a predicted move. It is right if it leaves no more moves than the solver's does."""
    before, best, *_rest = timeline.step(position)
    if move == best:
        return Marking(True, _("**Right!** That is the bird’s move too."))
    plan = timeline.plan(position)
    solver = timeline.solver
    # Only where it guesses, and so only under the classic rule, can it take a move back.
    onward = (
        solver.plan_after(plan, before, move) if solver.guesses else solver.plan(before.after(move))
    )
    extra = 1 + onward.length - plan.length
    if extra <= 0:
        if extra:
            text = _(
                "**Right!** That is even better than the bird’s move, disk {disk} to {target}."
            )
        else:
            text = _("**Right!** That is just as good as the bird’s move, disk {disk} to {target}.")
        return Marking(True, text.format(disk=best.disk, target=peg_name(best.target)))
    cost = ngettext(
        "**No:** that would take {extra} move more.",
        "**No:** that would take {extra} moves more.",
        extra,
    )
    cost = cost.format(extra=brief(extra)) + sentences.unproven_note(timeline, before.after(move))
    return Marking(False, f"{cost} {sentences.hint(timeline, position)}")
