"""The Hanoi scene's inspector."""

from collections.abc import Sequence
from typing import NamedTuple

from game.algorithms.hanoi.calls import Event, Frame, Purpose
from game.algorithms.hanoi.rules import peg_name
from game.i18n import N_, _, ngettext
from game.playback.hanoi import HanoiTimeline
from game.scenes.hanoi.viewpoint import Viewpoint
from game.scenes.shell.cards import Card, Code, Facts, Row, Rows, counts
from game.scenes.shell.numerals import brief, duration
from game.ui.commands import Command

_PURPOSES = {
    Purpose.CLEARING: N_("clearing"),
    Purpose.CARRYING: N_("crossing"),
    Purpose.COVERING: N_("following"),
    Purpose.MOVING: N_("moving"),
    Purpose.STOPPING_OVER: N_("moving"),
    Purpose.SHORTENING: N_("moving"),
}
_MOST_ROWS = 12
_SHORTEST_TIMED = 50  # moves


class Par(NamedTuple):
    moves: int | None  # none while it is being worked out
    caption: str


def par(timeline: HanoiTimeline) -> Par:
    solver, start = timeline.solver, timeline.puzzle.start
    if not solver.ready:
        return Par(solver.plan(start).length if solver.can_plan(start) else None, _("par"))
    return Par(
        solver.plan(start).length, _("shortest") if solver.is_shortest(start) else _("best known")
    )


def progress_card(timeline: HanoiTimeline, made: int, rate: float) -> Card:
    to_go, (shortest, caption) = timeline.to_go(made), par(timeline)
    figures = [
        (made, ngettext("move made", "moves made", made)),
        (to_go, _("to go")),
        (shortest, caption),
    ]
    largest, notes = max(made, to_go or 0, shortest or 0), []
    if timeline.setup.watching and to_go and largest >= _SHORTEST_TIMED:
        notes.append(_("The rest takes {time} at this speed.").format(time=duration(to_go / rate)))
    body = counts(figures, largest, notes)
    # The transport shortens long numbers, so then this is the only place to read them.
    return Card("progress", _("Progress"), body, minor=not isinstance(body, Facts))


def code_card(timeline: HanoiTimeline, view: Viewpoint, tools: Sequence[Command]) -> Card:
    """Between runs, it has the code that the solver would start with."""
    if view.stack:
        code = Code(view.stack[-1].call.code, view.stack[-1].line)
    else:
        solved = timeline.state(view.made) == timeline.puzzle.goal
        position = 0 if solved else view.made
        known = timeline.solver.can_plan(timeline.state(position))
        code = Code(timeline.plan(position).code if known else "…", None)
    return Card("code", _("Code"), code, tools)


def stack_card(timeline: HanoiTimeline, view: Viewpoint, tools: Sequence[Command]) -> Card:
    frames = view.stack[::-1]
    rows = [Row(frame.call.title, _stage(frame)) for frame in frames[: _MOST_ROWS + 1]]
    if view.line and view.line.event is Event.RETURNED:
        rows[0] = rows[0]._replace(note=_("resuming"))
    title = _("Call stack · {depth} deep").format(depth=len(frames)) if frames else _("Call stack")
    return Card(
        "stack",
        title,
        Rows(rows, min(timeline.puzzle.disks + 1, _MOST_ROWS), _("No call is open."), least=5),
        tools,
    )


def log_card(timeline: HanoiTimeline, made: int) -> Card:
    rows = []
    for position in range(max(0, made - _MOST_ROWS - 1), made):
        disk, source, target = timeline.step(position).move
        text = _("disk {disk}  {source} → {target}")
        move = text.format(disk=disk, source=peg_name(source), target=peg_name(target))
        rows.append(
            Row(move, brief(position + 1) if position < 10**7 else f"…{(position + 1) % 1000:03}")
        )
    return Card(
        "moves",
        _("Moves · latest first"),
        Rows(rows[::-1], _MOST_ROWS, _("No moves yet.")),
        minor=True,
    )


def _stage(frame: Frame) -> str:
    if frame.part:
        return _(_PURPOSES[frame.part.purpose])
    return _("starting") if frame.call.length else _("base case")
