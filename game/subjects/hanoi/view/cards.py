"""The Hanoi scene's inspector."""

from typing import NamedTuple

from game.core.i18n import N_, _, grouped, ngettext
from game.subjects.hanoi.model.calls import LineEvent, Purpose, SolverFrame
from game.subjects.hanoi.model.timeline import HanoiTimeline
from game.subjects.hanoi.view.code_position import CodePosition
from game.subjects.hanoi.view.sentences import format_move
from game.workbench import debugger
from game.workbench.cards import Card, Facts, Row, Rows, counts
from game.workbench.code_view import listing
from game.workbench.numerals import duration

_PURPOSES = {
    Purpose.CLEARING: N_("making room"),
    Purpose.CARRYING: N_("moving the rest"),
    Purpose.COVERING: N_("finishing"),
    Purpose.MOVING: N_("moving"),
    Purpose.STOPPING_OVER: N_("moving"),
    Purpose.SHORTENING: N_("moving"),
    Purpose.REJOINING: N_("moving"),
    Purpose.FOLLOWING: N_("finishing"),
}
_MOST_ROWS = 12
_SHORTEST_TIMED = 50  # moves


class Par(NamedTuple):
    moves: int | None  # none while it is being worked out
    caption: str


def par(timeline: HanoiTimeline) -> Par:
    solver, start = timeline.solver, timeline.puzzle.start
    is_proven = solver.ready and solver.is_shortest(start)
    caption = _("fewest") if is_proven else _("best known")
    return Par(solver.par if solver.can_plan(start) else None, caption)


def progress_card(timeline: HanoiTimeline, made: int, rate: float, shows_left: bool) -> Card:
    moves_left, (shortest, caption) = timeline.moves_left(made), par(timeline)
    figures = [
        (made, ngettext("move made", "moves made", made)),
        *[(moves_left, _("left"))] * shows_left,
        (shortest, caption),
    ]
    largest, notes = max(figure or 0 for figure, _caption in figures), []
    if timeline.setup.watching and moves_left and largest >= _SHORTEST_TIMED:
        notes.append(
            _("The rest takes {time} at this speed.").format(time=duration(moves_left / rate))
        )
    body = counts(figures, largest, notes)
    # The transport shortens long numbers, so then this is the only place to read them.
    return Card("progress", _("Progress"), body, minor=not isinstance(body, Facts))


def code_card(timeline: HanoiTimeline, view: CodePosition) -> Card:
    """Returns the card of the running code or, between runs, of the code that would run first."""
    if view.stack:
        code = listing(view.stack[-1].call.code, view.stack[-1].line)
    else:
        solved = timeline.state(view.made) == timeline.puzzle.goal
        position = 0 if solved else view.made
        known = timeline.can_plan(position)
        code = listing(timeline.plan(position).code if known else "…", None)
    return Card("code", _("Code"), code)


def stack_card(timeline: HanoiTimeline, view: CodePosition) -> Card:
    frames = view.stack[::-1]
    resuming = view.line is not None and view.line.event is LineEvent.RETURNED

    def row(index: int) -> Row:
        return Row(frames[index].call.title, _note(frames[index], resuming and not index))

    title = _("Call stack · {depth} deep").format(depth=len(frames)) if frames else _("Call stack")
    heights = range(5, min(timeline.puzzle.disks + 1, _MOST_ROWS))
    return debugger.stack_card(title, len(frames), row, heights)


def log_card(timeline: HanoiTimeline, made: int) -> Card:
    def row(number: int) -> Row:
        move = format_move(_("disk {disk}  {source} → {target}"), timeline.step(number - 1).move)
        return Row(move, grouped(number) if number < 10**7 else f"…{number % 1000:03}")

    def rows(wanted: range) -> list[Row]:
        # Oldest first, which is the way that the solver runs.
        return [row(made - index) for index in reversed(wanted)][::-1]

    body = Rows(made, rows, _MOST_ROWS, _("No moves yet."))
    return Card("moves", _("Moves · latest first"), body, minor=True)


def _note(frame: SolverFrame, resuming: bool) -> str:
    call = frame.call
    if call.smallest > 1 and call.length:  # its n counts only the disks that aren't parked
        text = ngettext("disk {smallest}", "disks {smallest}–{largest}", len(call.goal))
        return text.format(smallest=call.smallest, largest=call.largest)
    if frame.part:
        return _("continuing") if resuming else _(_PURPOSES[frame.part.purpose])
    return _("starting") if call.length else _("base case")
