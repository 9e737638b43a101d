"""Says whether a search is sure to find the shortest path, given its rules and the terrain.

A reason names everything that can make it miss, since it is also read as the cause of a miss.
"""

import math
from collections.abc import Callable, Sequence

import numpy as np

from game.core.i18n import _, local
from game.search.algorithms import Guarantee, Optimal
from game.subjects.grid.model.board import Board
from game.subjects.grid.model.rules import Heuristic, Moves, Rules
from game.subjects.grid.model.searches.any_angle import USUAL_HEURISTIC

_ONE = 1 + 1e-9  # with room for rounding


GuaranteeCheck = Callable[[Board, Rules], Guarantee]


def on_a_board(optimal: Optimal, reason: str) -> GuaranteeCheck:
    """Returns the check of a general search. `reason` is used if no board can change the answer."""
    if optimal is Optimal.WITH_EQUAL_COSTS:
        return _for_breadth_first
    if optimal is Optimal.WITH_SOUND_HEURISTIC:
        return _for_a_star
    return lambda board, rules: Guarantee(optimal is Optimal.ALWAYS, _(reason))


def _for_breadth_first(board: Board, rules: Rules) -> Guarantee:
    is_uniform, is_straight = board.has_uniform_cost, rules.moves is Moves.FOUR
    if is_uniform and is_straight:
        reason = _("It finds the fewest moves, and here every move costs the same.")
    elif is_straight:
        reason = _("It finds the fewest moves, but here some cells cost more than others.")
    elif is_uniform:
        reason = _("It finds the fewest moves, but a diagonal costs more than a straight one.")
    else:
        reason = _("It finds the fewest moves, but weights and diagonals make some cost more.")
    return Guarantee(is_uniform and is_straight, reason)


def _for_a_star(board: Board, rules: Rules) -> Guarantee:
    cheapest_cell, _highest = board.weight_range
    return _heuristic_guarantee(rules, rules.heuristic_weight, cheapest_cell)


def for_jump_point(board: Board, rules: Rules) -> Guarantee:
    by_length = _heuristic_guarantee(rules, 1, 1)
    if board.has_uniform_cost:
        return by_length
    reason = _("It jumps over weights without looking at them.")
    return Guarantee(False, reason if by_length.holds else f"{reason} {by_length.reason}")


def for_any_angle(board: Board, rules: Rules) -> Guarantee:
    reasons = [_("It straightens the path, but does not try every straight line.")]
    if not board.has_uniform_cost:
        reasons.append(_("It does not look at weights."))
    # Octile distance is farthest from a straight line's length at an angle of 22.5°.
    slopes = [0, math.tan(math.pi / 8), 1]
    if rules.heuristic_weight * _steepest(rules.chosen_heuristic or USUAL_HEURISTIC, slopes) > _ONE:
        reasons.append(_("Its heuristic can be more than the length of a straight line."))
    return Guarantee(False, " ".join(reasons))


def for_walker(board: Board, rules: Rules) -> Guarantee:
    if rules.sight is None or rules.sight >= max(board.width, board.height) - 1:
        return Guarantee(True, _("It sees the whole board from the start."))
    return Guarantee(
        False, _("It sees only the cells near it, so it may see a wall or a weight too late.")
    )


def _heuristic_guarantee(rules: Rules, weight: float, cheapest_cell: float) -> Guarantee:
    """Says whether the heuristic, with its factor, guarantees the shortest path, and why.

    Each heuristic is a norm, so it is consistent if it overestimates no single move. One that
    fails this may still never overestimate on this board, so no reason says that it does.
    """
    excess = _steepest(rules.heuristic, [0] if rules.moves is Moves.FOUR else [0, 1])
    excess /= cheapest_cell
    holds, holds_unweighted = weight * excess <= _ONE, excess <= _ONE
    if holds and holds_unweighted:
        reason = _(
            "{heuristic} distance is consistent: no move lowers it by more than the move costs."
        )
    elif holds:
        reason = _("Multiplied by {weight}, {heuristic} distance is consistent.")
    elif holds_unweighted:
        reason = _(
            "Multiplied by {weight}, {heuristic} distance may not be consistent: "
            "a move may lower it by more than the move costs."
        )
    else:
        reason = _(
            "{heuristic} distance may not be consistent: "
            "a diagonal move can lower it by more than the move’s length."
        )
    return Guarantee(
        holds, reason.format(heuristic=rules.heuristic.title, weight=local(f"{weight:.15g}"))
    )


def _steepest(heuristic: Heuristic, slopes: Sequence[float]) -> float:
    """Returns the most that a heuristic gives for a line of length 1 at any of these slopes."""
    down = np.array(slopes, float)
    return float((heuristic.distance(np.ones_like(down), down) / np.hypot(1, down)).max())
