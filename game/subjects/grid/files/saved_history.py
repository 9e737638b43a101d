"""The field of a saved grid that says how the board changed under a walker or a crowd.

The file's rows and goal are the board as it is now, and `before` lists what differed at first.
"""

import re

import numpy as np

from game.core.files.versioned_json import Fields
from game.core.i18n import _
from game.subjects.grid.model.board import WEIGHTS, Board, Cell
from game.subjects.grid.model.changes import MOST_CHANGED_CELLS, MOST_CHANGES, BoardHistory, Change

_CELL = re.compile(r"([0-9]{1,4}),([0-9]{1,4})=([0-9]{1,2})")
_GOAL = re.compile(r"([0-9]{1,4}),([0-9]{1,4})")


def write(history: BoardHistory, board: Board) -> dict[str, object]:
    def written(change: Change) -> dict[str, object]:
        ys, xs = np.divmod(change.indexes, board.width)
        cells = zip(xs.tolist(), ys.tolist(), change.values, strict=True)
        goal = {"goal": f"{change.goal.x},{change.goal.y}"} if change.goal else {}
        return {"cells": " ".join(f"{x},{y}={value}" for x, y, value in cells), **goal}

    return {
        "before": written(Change.between(board, history.first, 0)),
        "changes": [{"move": change.move, **written(change)} for change in history.changes],
    }


def read(fields: Fields, board: Board) -> BoardHistory:
    part = fields.part("history")
    items = part.items("changes")
    if len(items.values) > MOST_CHANGES:
        raise part.refusal("changes")
    changes, room = [], MOST_CHANGED_CELLS
    for each in map(items.part, items.values):
        changes.append(change := _change(each, each.count("move"), board, room))
        room -= len(change.values)
        if change.move <= (changes[-2].move if len(changes) > 1 else 0):
            raise each.refusal("move", _("Each change comes after a later move than the last."))
    first = _change(part.part("before"), 0, board, MOST_CHANGED_CELLS).applied_to(board)
    if (history := BoardHistory(first, tuple(changes))).last != board:
        raise part.refusal("changes", _("They don’t lead to the board in this file."))
    return history


def _change(fields: Fields, move: int, board: Board, room: int) -> Change:
    places: list[int] = []
    values: list[int] = []
    for word in fields.get("cells", str, "").split(maxsplit=room):
        match = _CELL.fullmatch(word)
        x, y, value = map(int, match.groups()) if match else (-1, -1, 0)
        if Cell(x, y) not in board or value >= WEIGHTS.stop or len(places) == room:
            raise fields.refusal("cells", _("Each is a cell and its cost, such as 3,0=1."))
        places.append(y * board.width + x)
        values.append(value)
    goal = None
    if fields.has("goal"):
        match = _GOAL.fullmatch(fields.get("goal", str))
        if match is None or (goal := Cell(int(match[1]), int(match[2]))) not in board:
            raise fields.refusal("goal")
    return Change(move, np.array(places, np.uintc).tobytes(), bytes(values), goal)
