"""What Predict asks on the grid: the next cell to be expanded."""

import math

from game.core.i18n import _
from game.search.algorithms import QueueOrder
from game.subjects.grid.model.board import Cell
from game.subjects.grid.model.trace import CellInfo, SearchState
from game.subjects.grid.timelines.search import SearchTimeline
from game.subjects.grid.view.figures import equality_sign, format_distinct, place
from game.workbench.numerals import number
from game.workbench.predict import Marking

CARDS_WITH_ANSWER = ("queue",)  # the cards that would reveal the answer
_FEWEST_STEPS_APART = 2


def should_ask(timeline: SearchTimeline, position: int) -> bool:
    """Says whether to ask about a step. Some cell in the queue must be a wrong answer."""
    if position % _FEWEST_STEPS_APART:
        return False
    ranks = timeline.traces[0].state(position).candidate_ranks(200)
    if timeline.traces[0].search.has_rounds:  # a stack takes the newest, whatever its f
        return len(ranks) > 1
    return bool(ranks) and not _is_same_rank(min(ranks), max(ranks))


def question(state: SearchState) -> str:
    side = state.trace.side(state.step + 1)
    if not side.has_partner:
        text = _("**Which cell will {search} expand next?** Pick one on the frontier.")
    elif state.trace.graph.board.bomb:
        text = _("**Which cell will the side from {root} expand next?** Pick one on its frontier.")
    elif side.backward:
        text = _("**Which cell will the goal’s side expand next?** Pick one on its frontier.")
    else:
        text = _("**Which cell will the start’s side expand next?** Pick one on its frontier.")
    return text.format(search=state.trace.search.title, root=place(side.root))


def judge(state: SearchState, cell: Cell) -> Marking | None:
    """Judges a predicted cell, or returns None if it is not in the queue.

    Any cell that has the same rank as the next one is right.
    """
    if (guess := state.candidate(cell)) is None:
        return None
    best = state.trace.expansion(state.step + 1)
    has_rounds = state.trace.search.has_rounds
    right = guess.name == best.name if has_rounds else _is_same_rank(guess.f, best.f)
    if guess.name == best.name:
        text = _("**Right!** {best} is next.")
    elif not right:
        text = _why_not(state, guess)
    elif state.trace.search.frontier is not QueueOrder.LOWEST:
        text = _("**Right!** {guess} is as deep as {best}. The neighbour order puts {best} first.")
    else:
        text = _("**Right!** {guess} has the same priority as {best}, which goes first this time.")
    names = {"guess": place(guess.name), "best": place(best.name)}
    (guess_f, best_f), g, h = format_distinct(guess.f, best.f), number(guess.g), number(guess.h)
    figures = {"guess_f": guess_f, "best_f": best_f, "g": g, "h": h}
    return Marking(right, text.format(**names, **figures, equals=equality_sign(g, h, guess_f)))


def _is_same_rank(one: float, other: float) -> bool:
    """Says whether two ranks differ by no more than the rounding of a sum."""
    return math.isclose(one, other, rel_tol=1e-14)


def _why_not(state: SearchState, guess: CellInfo) -> str:
    frontier, informed = state.trace.search.frontier, state.trace.uses_heuristic
    if frontier is QueueOrder.OLDEST:
        return _("**No:** {best} has waited longer than {guess}, and the oldest goes first.")
    if frontier is QueueOrder.NEWEST:
        return _("**No:** {best} was pushed after {guess}, and the newest goes first.")
    if state.trace.search.is_field:
        return _("**No:** {guess} is {guess_f} from the goal, and {best} only {best_f}.")
    if not informed:
        return _("**No:** {guess} costs {guess_f} to reach, and {best} only {best_f}.")
    if state.trace.search.adds_h and math.isclose(guess.f, guess.g + guess.h):
        return _("**No:** {guess} has f = {g} + {h} {equals} {guess_f}, and {best} only {best_f}.")
    return _("**No:** the priority of {guess} is {guess_f}, and that of {best} is only {best_f}.")
