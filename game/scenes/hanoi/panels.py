"""What the Hanoi scene says: its sentence and its cards. Both look at the move about to be made."""

from game.algorithms.hanoi.rules import peg_name
from game.algorithms.hanoi.solver import Call, Stack, Stage, distance
from game.i18n import N_, _, ngettext
from game.playback.hanoi import HanoiTimeline
from game.scenes.shell.cards import Card, Code, Figures, Row, Rows

_HANOI = Code(
    """\
def hanoi(n, src, spare, dst):
  if n == 0: return
  hanoi(n - 1, src, dst, spare)
  dst.push(src.pop())
  hanoi(n - 1, spare, src, dst)""",
    live_line=3,
)
_GATHER = Code(
    """\
def gather(n, dst):
  if n == 0: return
  src = peg_of(n)
  if src == dst:
    return gather(n - 1, dst)
  gather(n - 1, spare)
  dst.push(src.pop())
  hanoi(n - 1, spare, src, dst)""",
    live_line=6,
)
_STAGES = {
    Stage.CLEARING: N_("first half"),
    Stage.MOVING: N_("moving"),
    Stage.COVERING: N_("second half"),
}
_LOGGED_MOVES = 12


def open_calls(timeline: HanoiTimeline, position: int) -> Stack:
    return timeline.step(position).stack if position < timeline.length else ()


def roles(stack: Stack) -> dict[int, str]:
    """The name that the code has for each peg."""
    return (
        {stack[-1].source: "src", stack[-1].spare: "spare", stack[-1].target: "dst"}
        if stack
        else {}
    )


def wrong_peg_remark(timeline: HanoiTimeline, position: int) -> str | None:
    setup, peg = timeline.setup, timeline.state(position).tower_peg()
    if peg is None or peg in (setup.start.tower_peg(), setup.goal_peg):
        return None
    return _("A fine tower! It is on {peg}, though, and the flag is on {goal}. Keep going.").format(
        peg=peg_name(peg), goal=peg_name(setup.goal_peg)
    )


def sentence(timeline: HanoiTimeline, position: int) -> str:
    if position == timeline.length:
        return _closing_sentence(timeline)
    _before, (disk, source, target), stack = timeline.step(position)
    if not stack:
        text = _("You moved **disk {disk}** from **{source}** to **{target}** next.")
    elif disk == 1:
        text = _(
            "Nothing is ever in the way of **disk {disk}**, "
            "so it moves from **{source}** to **{target}**."
        )
    else:
        text = ngettext(
            "The smaller disk is out of the way, "
            "so **disk {disk}** moves from **{source}** to **{target}**.",
            "The {smaller} smaller disks are out of the way, "
            "so **disk {disk}** moves from **{source}** to **{target}**.",
            disk - 1,
        )
    return text.format(
        disk=disk, smaller=disk - 1, source=peg_name(source), target=peg_name(target)
    )


def holding_sentence(disk: int) -> str:
    return _("Put **disk {disk}** on an empty peg, or on a larger disk.").format(disk=disk)


def cards(timeline: HanoiTimeline, position: int) -> list[Card]:
    setup, stack = timeline.setup, open_calls(timeline, position)
    figures = [
        (f"{position:,}", ngettext("move made", "moves made", position)),
        (f"{distance(timeline.state(position), setup.goal_peg):,}", _("to go")),
        (f"{setup.shortest:,}", _("shortest")),
    ]
    code = Code(_HANOI.source, None) if not stack else _GATHER if stack[-1].scattered else _HANOI
    calls = [Row(_call_text(call), _(_STAGES[call.stage])) for call in reversed(stack)]
    made = [_move_row(timeline, number) for number in range(position, 0, -1)[: _LOGGED_MOVES + 1]]
    return [
        Card("progress", _("Progress"), Figures(figures), minor=True),
        Card("code", _("Code"), code),
        Card("stack", _("Call stack"), Rows(calls, setup.disks, _("No call is open."))),
        Card("moves", _("Moves · latest first"), Rows(made, _LOGGED_MOVES, _("No moves yet."))),
    ]


def _closing_sentence(timeline: HanoiTimeline) -> str:
    moves = timeline.length
    if not moves:
        return _(
            "Move the tower to the flag. Drag the top disk, "
            "click two pegs, or type two of their letters."
        )
    if timeline.state(moves) != timeline.setup.goal:
        return wrong_peg_remark(timeline, moves) or _(
            "Move the tower to the flag, one disk at a time. "
            "A larger disk never goes on a smaller one."
        )
    return ngettext(
        "The tower has reached the flag in **{moves} move**. The shortest way takes {shortest}.",
        "The tower has reached the flag in **{moves} moves**. The shortest way takes {shortest}.",
        moves,
    ).format(moves=moves, shortest=timeline.setup.shortest)


def _call_text(call: Call) -> str:
    if call.scattered:
        return f"gather({call.disk}, {peg_name(call.target)})"
    pegs = ", ".join(map(peg_name, (call.source, call.spare, call.target)))
    return f"hanoi({call.disk}, {pegs})"


def _move_row(timeline: HanoiTimeline, number: int) -> Row:
    disk, source, target = timeline.step(number - 1).move
    what = _("disk {disk}").format(disk=disk)
    return Row(f"{what}  {peg_name(source)} → {peg_name(target)}", f"{number:,}")
