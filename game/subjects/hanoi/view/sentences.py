"""The sentence under the Hanoi stage, which also judges a predicted move."""

from collections.abc import Mapping

from game.core.i18n import N_, _, ngettext
from game.subjects.hanoi.model.calls import (
    LineEvent,
    LineVisit,
    Purpose,
    SolverMove,
    Stack,
    run,
)
from game.subjects.hanoi.model.rules import Move, Position, Rule, peg_name
from game.subjects.hanoi.model.timeline import HanoiTimeline
from game.subjects.hanoi.view import sentences
from game.subjects.hanoi.view.code_position import CodePosition
from game.workbench.numerals import brief
from game.workbench.predict import Marking

_RULES = {
    Rule.CLASSIC: N_("A disk can’t go on a smaller one."),
    Rule.ADJACENT: N_(
        "A disk moves only to **a peg beside its own**, and not onto a smaller disk."
    ),
    Rule.CYCLIC: N_("A disk moves only **A → B → C → A**, and not onto a smaller disk."),
}


def _best_move(timeline: HanoiTimeline, position: int) -> SolverMove | None:
    """Returns the solver's next move, or None if every disk is at its goal.

    A game can pass through the goal before its last move.
    """
    return next(run(timeline.plan(position), timeline.state(position)), None)


def about(timeline: HanoiTimeline, view: CodePosition, costs: Mapping[int, int]) -> str:
    """`costs` has the moves that were wasted from each position."""
    if view.line:
        return _about_line(view.line, timeline.puzzle.rule)
    if not timeline.complete and timeline.solver.guesses:
        return _("The bird is planning its moves.")
    if not timeline.complete:
        return _("The bird is looking through every position for the shortest solution.")
    if view.made == timeline.length:
        return _closing(timeline)
    move = timeline.step(view.made).move
    if view.made not in costs:
        return format_move(
            _("You moved **disk {disk}** from **{source}** to **{target}** next."), move
        )
    cost, better = costs[view.made], _best_move(timeline, view.made)
    wasted = ngettext(
        "You then moved disk {disk} from {source} to {target}, which **wasted {cost} move**.",
        "You then moved disk {disk} from {source} to {target}, which **wasted {cost} moves**.",
        cost,
    )
    instead = _("The arrow shows a better one: **disk {disk}** to **{target}**.")
    said = format_move(wasted, move, cost=brief(cost))
    said += unproven_note(timeline, timeline.step(view.made).before.after(move))
    return f"{said} {format_move(instead, better.move)}" if better else said


def unproven_note(timeline: HanoiTimeline, after: Position) -> str:
    """Returns words to add to a move's cost, unless the way on from it is proven shortest."""
    is_proven = timeline.solver.is_shortest(after)
    return "" if is_proven else " " + _("That compares it with the best known solution.")


def holding(disk: int, rule: Rule) -> str:
    if rule is Rule.CLASSIC:
        return _("Put **disk {disk}** on an empty peg, or on a larger disk.").format(disk=disk)
    text = _("Follow an arrow, and put **disk {disk}** on an empty peg or a larger disk.")
    return text.format(disk=disk)


def hint(timeline: HanoiTimeline, position: int) -> str:
    if (best := _best_move(timeline, position)) is None:
        return _("Every disk is at the goal already.")
    before, move, stack = best
    parts = [(call, part.purpose) for call, part, _first in stack if part]
    waiting = [call for call, purpose in parts if purpose is Purpose.CLEARING]
    call, purpose = parts[-1]
    is_searched = purpose in (Purpose.SHORTENING, Purpose.REJOINING)
    if is_searched and timeline.solver.is_shortest(before):
        text = _(
            "Move **disk {disk}** from **{source}** to **{target}**: no other move "
            "leads to a shorter solution."
        )
    elif is_searched:
        text = _(
            "Move **disk {disk}** from **{source}** to **{target}**: it leads to the "
            "best known solution."
        )
    elif purpose is Purpose.STOPPING_OVER:
        text = _(
            "Move **disk {disk}** from **{source}** to **{target}**. It will go to {home} later."
        )
    elif waiting:
        text = _(
            "Move **disk {disk}** from **{source}** to **{target}**, so that disk "
            "{larger} can move."
        )
    else:
        text = _(
            "Move **disk {disk}** from **{source}** to **{target}**: it is the "
            "largest that is not at its goal, and it is free to move."
        )
    larger = waiting[-1].largest if waiting else 0
    return format_move(text, move, larger=larger, home=peg_name(call.goal[-1]))


def wrong_peg_remark(timeline: HanoiTimeline, position: int) -> str | None:
    puzzle, peg = timeline.puzzle, timeline.state(position).tower_peg()
    flag = puzzle.goal.tower_peg()
    # Under the other rules, the shortest way itself can pass through such a tower.
    is_expected = puzzle.rule is not Rule.CLASSIC or peg in (puzzle.start.tower_peg(), flag)
    if peg is None or flag is None or is_expected:
        return None
    text = _("That is a whole tower, but it is on {peg}. The flag is on {goal}, so continue.")
    return text.format(peg=peg_name(peg), goal=peg_name(flag))


def format_move(text: str, move: Move, **more: object) -> str:
    return text.format(
        disk=move.disk, source=peg_name(move.source), target=peg_name(move.target), **more
    )


def _about_line(line: LineVisit, rule: Rule) -> str:
    call, part, _first = line.stack[-1]
    if part is None:
        if not call.length:
            text = _(
                "**{call}** has nothing to move. That is the base case, so it returns at once."
            )
        elif call.resumed:
            text = _("The moves so far were the first of **{call}**, which now continues.")
        else:
            text = ngettext(
                "**{call}** begins. It has {moves} move to make.",
                "**{call}** begins. It has {moves} moves to make.",
                call.length,
            )
        return text.format(call=call.title, moves=brief(call.length))
    if isinstance(part.what, Move):
        return _about_move(part.what, part.purpose, line.stack, rule)
    if line.event is LineEvent.RETURNED:
        text = _("**{callee}** has returned, and **{call}** continues.")
    elif part.purpose is Purpose.CLEARING:
        text = _("So that disk {disk} can move, it calls **{callee}**.")
    elif part.purpose is Purpose.FOLLOWING:
        text = _("From here, **{callee}** is the best known solution.")
    elif part.purpose is Purpose.CARRYING:
        text = _(
            "The small disks wait on one peg. **{callee}** moves the others, using the other pegs."
        )
    else:
        text = _(
            "Disk {disk} is in its place for this call, so **{callee}** moves the smaller ones."
        )
    return text.format(call=call.title, callee=part.what.title, disk=call.largest)


def _about_move(move: Move, purpose: Purpose, stack: Stack, rule: Rule) -> str:
    call, caller = stack[-1].call, stack[-2] if len(stack) > 1 else None
    called_for = caller.part.purpose if caller and caller.part else None
    if purpose is Purpose.SHORTENING:
        text = _(
            "Of all the moves, **disk {disk}** from **{source}** to **{target}** "
            "leaves the fewest to make."
        )
    elif purpose is Purpose.REJOINING:
        text = _(
            "**Disk {disk}** moves from **{source}** to **{target}**, towards the "
            "best known solution."
        )
    elif purpose is Purpose.STOPPING_OVER and rule is Rule.CLASSIC:
        text = _(
            "**Disk {disk}** goes from **{source}** to **{target}**, and later to "
            "{home}. Here that takes fewer moves in all."
        )
    elif purpose is Purpose.STOPPING_OVER:
        text = _(
            "**Disk {disk}** may not go straight from **{source}** to {home}, "
            "so it stops at **{target}**."
        )
    elif move.disk == 1 and called_for is Purpose.CLEARING:
        text = _(
            "**Disk 1** moves from **{source}** to **{target}**, so that disk {larger} can move."
        )
    elif move.disk == 1 and called_for is Purpose.COVERING:
        text = _(
            "Disk {larger} is in its place for now, so **disk 1** moves from **{source}** to "
            "**{target}**."
        )
    elif move.disk == 1:
        text = _(
            "No other disk has to move first, so **disk 1** moves from **{source}** to "
            "**{target}**."
        )
    else:
        text = ngettext(
            "The smaller disk is on another peg, so **disk {disk}** moves from "
            "**{source}** to **{target}**.",
            "The {smaller} smaller disks are on other pegs, so **disk {disk}** moves "
            "from **{source}** to **{target}**.",
            move.disk - 1,
        )
    larger, home = caller.call.largest if caller else 0, peg_name(call.goal[-1])
    return format_move(text, move, smaller=move.disk - 1, larger=larger, home=home)


def at_the_goal(moves: int) -> str:
    return ngettext(
        "Every disk is at the goal, after **{moves:,} move**.",
        "Every disk is at the goal, after **{moves:,} moves**.",
        moves,
    ).format(moves=moves)


def _closing(timeline: HanoiTimeline) -> str:
    moves, puzzle = timeline.length, timeline.puzzle
    if timeline.state(moves) == puzzle.goal:
        return at_the_goal(moves)
    if remark := wrong_peg_remark(timeline, moves):
        return remark
    if moves and (last := timeline.step(moves - 1)).by_bird:
        text = _("The bird moved **disk {disk}** from **{source}** to **{target}**. Now you move.")
        return format_move(text, last.move)
    if puzzle.goal.tower_peg() is None:
        aim = _("Make the pegs look like the goal.")
    else:
        aim = _("Move every disk to the flag.")
    is_first_game = not moves and puzzle.disks <= 3 and puzzle.is_full_tower
    how = _("Drag a disk, or choose two pegs.") * (is_first_game and puzzle.rule is Rule.CLASSIC)
    return f"{aim} {_(_RULES[puzzle.rule])} {how}".rstrip()


def judge_prediction(timeline: HanoiTimeline, position: int, move: Move) -> Marking:
    """Judges a predicted move. It is right if it leaves no more moves than the solver's does."""
    before, best, *_rest = timeline.step(position)
    if move == best:
        return Marking(True, _("**Right!** That is the bird’s move too."))
    plan, solver, after = timeline.plan(position), timeline.solver, before.after(move)
    # Only where it guesses, and so only under the classic rule, can it take a move back.
    onward = solver.plan_after(plan, before, move) if solver.guesses else solver.plan(after)
    extra = 1 + onward.length - plan.length
    if extra <= 0:
        if extra:
            text = _(
                "**Right!** That is even better than the bird’s move, disk {disk} to {target}."
            )
        else:
            text = _("**Right!** That is just as good as the bird’s move, disk {disk} to {target}.")
        return Marking(True, format_move(text, best))
    cost = ngettext(
        "**No:** that would take {extra} move more.",
        "**No:** that would take {extra} moves more.",
        extra,
    )
    cost = cost.format(extra=brief(extra)) + sentences.unproven_note(timeline, after)
    return Marking(False, f"{cost} {sentences.hint(timeline, position)}")
