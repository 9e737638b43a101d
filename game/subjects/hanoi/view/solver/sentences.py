"""The sentence under the stage of a user's solver."""

from game.core.i18n import _, ngettext
from game.subjects.hanoi.model.own_solver import SolverTimeline
from game.subjects.hanoi.model.rules import peg_name
from game.workbench.sentence import quoted

_LONGEST_QUOTED = 200  # characters


def about(timeline: SolverTimeline, made: int) -> str:
    if made < timeline.length:
        disk, source, target = timeline.judge.move(made)
        text = _("Move {number:,} takes **disk {disk}** from **{source}** to **{target}**.")
        move = text.format(
            number=made + 1, disk=disk, source=peg_name(source), target=peg_name(target)
        )
        return f"{move} {_origin(timeline, made)}".rstrip()
    if not timeline.complete:
        return _("Your solver is running…")
    if not timeline.fault:
        return _about_solution(timeline)
    parts = [quoted(timeline.fault, _LONGEST_QUOTED)]
    if timeline.judge.why_illegal:
        parts.append(_origin(timeline, made))
    if timeline.best_move(made):
        parts.append(_("The green arrow shows a right move."))
    return " ".join(filter(None, parts))


def _origin(timeline: SolverTimeline, move: int) -> str:
    if stack := timeline.stack(move):
        text = _("It comes from line {line}, in **{call}**.")
        return text.format(line=stack[0].line, call=quoted(stack[0].call))
    line = timeline.line(move)
    return _("It is on line {line}.").format(line=line) if line else ""


def _about_solution(timeline: SolverTimeline) -> str:
    moves, solver, start = timeline.length, timeline.solver, timeline.puzzle.start
    text = ngettext(
        "Every disk is at the goal, after **{moves:,} move**.",
        "Every disk is at the goal, after **{moves:,} moves**.",
        moves,
    )
    fewest, remark = solver.plan(start).length, ""
    if moves > fewest:
        remark = _("It can be done in {fewest:,}.").format(fewest=fewest)
    elif solver.is_shortest(start):
        remark = _("No solution is shorter.")
    return f"{text.format(moves=moves)} {remark}".rstrip()
