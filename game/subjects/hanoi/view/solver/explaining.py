"""The sentence and the inspector's cards for a user's solver."""

from game.core.i18n import _, grouped, ngettext
from game.recursion.recorded_tree import shortened
from game.subjects.hanoi.model.calls import run
from game.subjects.hanoi.model.own_solver import SolverTimeline
from game.subjects.hanoi.model.rules import peg_name
from game.workbench import debugger
from game.workbench.cards import Card, Row, Rows
from game.workbench.sentence import quoted

_LONGEST_QUOTED = 200  # characters
_MOST_ROWS = 8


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
    fewest, remark = solver.par, ""
    if moves > fewest:
        remark = _("It can be done in {fewest:,}.").format(fewest=fewest)
    elif solver.is_shortest(start):
        remark = _("No solution is shorter.")
    return f"{text.format(moves=moves)} {remark}".rstrip()


def stack_card(timeline: SolverTimeline, move: int) -> Card:
    frames = timeline.stack(move)

    def row(index: int) -> Row:
        frame = frames[index]
        return Row(shortened(frame.call, 28, ")"), _("line {line}").format(line=frame.line))

    heights = range(3, min(timeline.puzzle.disks + 1, _MOST_ROWS))
    return debugger.stack_card(_("Call stack"), len(frames), row, heights, ())


def moves_card(timeline: SolverTimeline, made: int) -> Card:
    """Lists the user's moves beside those of a shortest solution, from the move that is next."""
    claims, start = timeline.judge.claims, timeline.puzzle.start
    plan = timeline.solver.plan(start) if timeline.solver.ready else None

    def row(index: int) -> Row:
        best = next(run(plan, start, index)).move if plan and index < plan.length else None
        own = _arrow(*claims[index][:2]) if index < len(claims) else "–"
        return Row(
            f"{grouped(index + 1)}  {own}", _arrow(best.source, best.target) if best else "–"
        )

    count = min(max(len(claims), plan.length if plan else 0) - made, 1000)
    body = Rows(
        count,
        lambda wanted: [row(made + each) for each in wanted],
        _MOST_ROWS,
        _("No move is left."),
    )
    return Card("moves", _("Your moves · a shortest solution"), body, minor=True)


def _arrow(source: int, target: int) -> str:
    return f"{peg_name(source)} → {peg_name(target)}"
