"""The sentence and the inspector's cards for a user's solver."""

from game.core.i18n import _, grouped
from game.recursion.recorded_tree import shortened
from game.subjects.hanoi.model.calls import first_move
from game.subjects.hanoi.model.own_solver import SolverTimeline
from game.subjects.hanoi.model.rules import peg_name
from game.subjects.hanoi.view.sentences import at_the_goal, format_move
from game.workbench import debugger
from game.workbench.cards import Card, Row, Rows
from game.workbench.sentence import quoted

_LONGEST_QUOTED = 200  # characters
_MOST_ROWS = 8


def about(timeline: SolverTimeline, made: int) -> str:
    if made < timeline.length:
        text = _("Move {number:,} takes **disk {disk}** from **{source}** to **{target}**.")
        move = format_move(text, timeline.judge.move(made), number=made + 1)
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
    fewest, remark = solver.par, ""
    if moves > fewest:
        remark = _("It can be done in {fewest:,}.").format(fewest=fewest)
    elif solver.is_shortest(start):
        remark = _("No solution is shorter.")
    return f"{at_the_goal(moves)} {remark}".rstrip()


def stack_card(timeline: SolverTimeline, move: int) -> Card:
    frames = timeline.stack(move)

    def row(index: int) -> Row:
        frame = frames[index]
        return Row(shortened(frame.call, 28, ")"), _("line {line}").format(line=frame.line))

    heights = range(3, min(timeline.puzzle.disks + 1, _MOST_ROWS))
    return debugger.stack_card(_("Call stack"), len(frames), row, heights)


def moves_card(timeline: SolverTimeline, made: int) -> Card:
    """Lists the user's moves beside those of a shortest solution, from the move that is next."""
    claims, start = timeline.judge.claims, timeline.puzzle.start
    plan = timeline.solver.plan(start) if timeline.solver.ready else None

    def row(index: int) -> Row:
        best = first_move(plan, start, index) if plan else None
        own = _arrow(*claims[index][:2]) if index < len(claims) else "–"
        return Row(f"{grouped(index + 1)}  {own}", _arrow(*best[1:]) if best else "–")

    count = min(max(len(claims), plan.length if plan else 0) - made, 1000)
    empty = _("No move is left.")
    body = Rows(count, lambda wanted: [row(made + each) for each in wanted], _MOST_ROWS, empty)
    return Card("moves", _("Your moves · a shortest solution"), body, minor=True)


def _arrow(source: int, target: int) -> str:
    return f"{peg_name(source)} → {peg_name(target)}"
