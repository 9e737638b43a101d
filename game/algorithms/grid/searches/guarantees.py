"""Says whether a search is sure to find the shortest path, given its rules and the terrain."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from game.algorithms.grid.board import Board
from game.algorithms.grid.rules import Moves, Rules
from game.i18n import _, local


class Guarantee(NamedTuple):
    holds: bool
    reason: str


GuaranteeCheck = Callable[[Board, Rules], Guarantee]


def always(reason: str) -> GuaranteeCheck:
    return lambda board, rules: Guarantee(True, _(reason))


def never(reason: str) -> GuaranteeCheck:
    return lambda board, rules: Guarantee(False, _(reason))


def for_breadth_first(board: Board, rules: Rules) -> Guarantee:
    if not board.has_uniform_cost:
        return Guarantee(
            False, _("It finds the fewest moves, but here some cells cost more than others.")
        )
    if rules.moves is not Moves.FOUR:
        return Guarantee(
            False, _("It finds the fewest moves, but a diagonal costs more than a straight one.")
        )
    return Guarantee(True, _("It finds the fewest moves, and here every move costs the same."))


def for_a_star(board: Board, rules: Rules) -> Guarantee:
    cheapest_cell, _highest = board.weight_range
    return _heuristic_guarantee(rules, rules.heuristic_weight, cheapest_cell)


def for_jump_point(board: Board, rules: Rules) -> Guarantee:
    if not board.has_uniform_cost:
        return Guarantee(False, _("It jumps over weights without looking at them."))
    return _heuristic_guarantee(rules, 1, 1)


def for_walker(board: Board, rules: Rules) -> Guarantee:
    if rules.sight is None or rules.sight >= max(board.width, board.height) - 1:
        return Guarantee(True, _("It sees the whole board from the start."))
    return Guarantee(False, _("It sees only the cells near it, so it may walk into a dead end."))


def _heuristic_guarantee(rules: Rules, weight: float, cheapest_cell: float) -> Guarantee:
    """Says whether the heuristic, with its factor, guarantees the shortest path, and why.

    Each heuristic is a norm, so it is consistent if it overestimates no single move.
    """
    down = np.array([0.0] if rules.moves is Moves.FOUR else [0.0, 1.0])
    estimates = rules.heuristic.distance(np.ones_like(down), down)
    excess = float(
        max(h / math.hypot(1, dy) for h, dy in zip(estimates, down, strict=True)) / cheapest_cell
    )
    holds, holds_unweighted = weight * excess <= 1 + 1e-9, excess <= 1 + 1e-9
    if holds and holds_unweighted:
        reason = _("{heuristic} distance never overestimates the cost that is left.")
    elif holds:
        reason = _("Multiplied by {weight}, {heuristic} distance never overestimates.")
    elif holds_unweighted:
        reason = _("Multiplied by {weight}, {heuristic} distance can overestimate.")
    else:
        reason = _("{heuristic} distance overestimates a diagonal move.")
    return Guarantee(
        holds, reason.format(heuristic=rules.heuristic.title, weight=local(f"{weight:.15g}"))
    )
