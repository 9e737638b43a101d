"""The inspector for a user's solver."""

from game.core.i18n import _, grouped
from game.recursion.recorded_tree import shortened
from game.subjects.hanoi.model.calls import run
from game.subjects.hanoi.model.own_solver import SolverTimeline
from game.subjects.hanoi.model.rules import peg_name
from game.workbench import debugger
from game.workbench.cards import Card, Row, Rows

_MOST_ROWS = 8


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
