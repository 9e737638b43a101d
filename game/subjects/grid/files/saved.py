"""The fields of a saved grid."""

import re
from dataclasses import replace

import numpy as np

from game.core.errors import InputError
from game.core.files.versioned_json import Fields
from game.core.i18n import _
from game.search.racers import MOST_RACERS
from game.search.space import Ties
from game.student.files import saved_code, write_code
from game.subjects.grid.files.boards.writer import COST_SYMBOLS
from game.subjects.grid.model.board import LONGEST_SIDE, WEIGHTS, Board, Cell, check_size
from game.subjects.grid.model.changes import (
    MOST_CHANGED_CELLS,
    MOST_CHANGES,
    BoardChange,
    BoardHistory,
)
from game.subjects.grid.model.drawn_route import DrawnRoute
from game.subjects.grid.model.mazes.table import MAZES
from game.subjects.grid.model.racers import Racer, parse_racer
from game.subjects.grid.model.rules import HEURISTICS, USUAL_SIGHT, Moves, Rules
from game.subjects.grid.model.searches.table import DEFAULT_SEARCH, SEARCHES, OwnSearch, own_search
from game.subjects.grid.model.setup import GridSetup, Origin, Published

_COSTS = {symbol: cost for cost, symbol in COST_SYMBOLS.items()}
_PAIR = re.compile(r"([0-9]{1,4}),([0-9]{1,4})")
_LONGEST_ROUTE = 200_000  # cells
_UNKNOWN = 255
_PACKED_COSTS = bytes(_COSTS.get(chr(code), _UNKNOWN) for code in range(256))
_CELL_AND_COST = re.compile(r"([0-9]{1,4}),([0-9]{1,4})=([0-9]{1,2})")


def write(setup: GridSetup) -> dict[str, object]:
    board, rules, origin, published = setup.board, setup.rules, setup.origin, setup.published
    return {
        "algorithms": list(map(_written_racer, setup.racers)),
        "moves": str(rules.moves),
        "heuristic": rules.chosen_heuristic and rules.chosen_heuristic.name,
        "heuristic_weight": rules.heuristic_weight,
        "order": rules.order,
        "ties": str(rules.ties),
        **({} if rules.sight == USUAL_SIGHT else {"sight": rules.sight or "all"}),
        "maze": origin and {"name": origin.maze.name, "seed": origin.seed},
        "published": published and published._asdict(),
        "start": list(board.start),
        "goal": list(board.goal),
        "bomb": board.bomb and list(board.bomb),
        **({"route": " ".join(f"{x},{y}" for x, y in setup.route)} if setup.route else {}),
        **({"history": _written_history(setup.history, board)} if setup.history else {}),
        "rows": _rows(board),
    }


def read(fields: Fields) -> GridSetup:
    usual = Rules()
    rules = Rules(
        fields.choice("moves", {moves: moves for moves in Moves}, usual.moves),
        fields.choice("heuristic", HEURISTICS) if fields.has("heuristic") else None,
        fields.get("heuristic_weight", float, usual.heuristic_weight),
        fields.get("order", str, usual.order),
        fields.choice("ties", {ties: ties for ties in Ties}, usual.ties),
        _sight(fields),
    )
    names = fields.items("algorithms") if fields.has("algorithms") else Fields({})
    if len(names.values) > MOST_RACERS:
        raise fields.refusal("algorithms", _("A race has at most {most}.").format(most=MOST_RACERS))
    origin = published = None
    if fields.has("maze"):
        maze = fields.part("maze")
        origin = Origin(maze.choice("name", MAZES), maze.get("seed", int))
    if fields.has("published"):
        row = fields.part("published")
        published = Published(row.count("row"), row.amount("length") if row.has("length") else None)
    racers = tuple(_racer(names, place) for place in names.values) or (Racer(DEFAULT_SEARCH),)
    setup = GridSetup(_board(fields), racers, rules, origin, published)
    if fields.has("history"):
        setup = replace(setup, history=_history(fields, setup.board))
    return _with_route(setup, fields) if fields.has("route") else setup


def _written_racer(racer: Racer) -> object:
    return write_code(racer.search.code) if isinstance(racer.search, OwnSearch) else racer.text


def _racer(names: Fields, place: str) -> Racer:
    if isinstance(names.values[place], dict):
        return Racer(own_search(saved_code(names.part(place))))
    if ":" not in (text := names.get(place, str)):
        return Racer(names.choice(place, SEARCHES))
    try:
        return parse_racer(text)
    except InputError as error:
        raise names.refusal(place, str(error)) from error


def _sight(fields: Fields) -> int | None:
    if fields.values.get("sight") == "all":
        return None
    if not (sight := fields.count("sight", USUAL_SIGHT)):
        raise fields.refusal("sight")
    return sight


def _with_route(setup: GridSetup, fields: Fields) -> GridSetup:
    pairs = [*map(_PAIR.fullmatch, fields.get("route", str).split(maxsplit=_LONGEST_ROUTE))]
    cells = tuple(Cell(int(pair[1]), int(pair[2])) for pair in pairs if pair)
    if not (all(pairs) and DrawnRoute(setup.board, setup.rules.moves, cells).is_legal):
        cause = _("A route is cells such as 3,0, from the start, each one move from the last.")
        raise fields.refusal("route", cause)
    return replace(setup.as_route_puzzle(), route=cells)


def _rows(board: Board) -> list[str]:
    """Returns the rows as text, with spaces between the cells if a weight has two digits."""
    room = 3 if np.frombuffer(board.cells, np.uint8).max() > 9 else 1
    symbols = np.array([COST_SYMBOLS[cost].rjust(room) for cost in range(WEIGHTS.stop)], f"S{room}")
    cells = np.frombuffer(board.cells, np.uint8).reshape(board.height, board.width)
    if room == 1:  # faster, and it never waits for another thread
        table = symbols.tobytes().ljust(256)
        return [row.tobytes().translate(table).decode() for row in cells]
    return [symbols.take(row).tobytes().decode() for row in cells]


def _board(fields: Fields) -> Board:
    lines = fields.items("rows")
    rows = [lines.get(place, str) for place in lines.values]
    if not rows:
        raise fields.refusal("rows")
    spaced = any(" " in row for row in rows)
    width = len(rows[0].split(maxsplit=LONGEST_SIDE) if spaced else rows[0])
    check_size(width, len(rows))
    cells = bytearray()
    for place, row in zip(lines.values, rows, strict=True):
        if spaced:
            costs = bytes(_COSTS.get(symbol, _UNKNOWN) for symbol in row.split(maxsplit=width))
        else:
            costs = row.encode(errors="replace").translate(_PACKED_COSTS)
        if len(costs) != width or _UNKNOWN in costs:
            cause = _("Each row has {width:,} cells, and a cell is #, . or a weight from 2 to 99.")
            raise lines.refusal(place, cause.format(width=width))
        cells += costs
    bomb = _cell(fields, "bomb") if fields.has("bomb") else None
    board = Board(
        width, len(rows), bytes(cells), _cell(fields, "start"), _cell(fields, "goal"), bomb
    )
    board.check_bomb()
    return board


def _cell(fields: Fields, name: str) -> Cell:
    if [type(part) for part in fields.get(name, list)] != [int, int]:
        raise fields.refusal(name, _("A cell is a pair of whole numbers, x and y."))
    return Cell(*fields.get(name, list))


def _written_history(history: BoardHistory, board: Board) -> dict[str, object]:
    """Says how the board changed under a walker or a crowd.

    The file's rows and goal are the board as it is now, and `before` lists what differed at first.
    """

    def written(change: BoardChange) -> dict[str, object]:
        ys, xs = np.divmod(change.indexes, board.width)
        cells = zip(xs.tolist(), ys.tolist(), change.values, strict=True)
        goal = {"goal": f"{change.goal.x},{change.goal.y}"} if change.goal else {}
        return {"cells": " ".join(f"{x},{y}={value}" for x, y, value in cells), **goal}

    return {
        "before": written(BoardChange.between(board, history.first, 0)),
        "changes": [{"move": change.move, **written(change)} for change in history.changes],
    }


def _history(fields: Fields, board: Board) -> BoardHistory:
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


def _change(fields: Fields, move: int, board: Board, room: int) -> BoardChange:
    places: list[int] = []
    values: list[int] = []
    for word in fields.get("cells", str, "").split(maxsplit=room):
        match = _CELL_AND_COST.fullmatch(word)
        x, y, value = map(int, match.groups()) if match else (-1, -1, 0)
        if Cell(x, y) not in board or value >= WEIGHTS.stop or len(places) == room:
            raise fields.refusal("cells", _("Each is a cell and its cost, such as 3,0=1."))
        places.append(y * board.width + x)
        values.append(value)
    goal = None
    if fields.has("goal"):
        match = _PAIR.fullmatch(fields.get("goal", str))
        if match is None or (goal := Cell(int(match[1]), int(match[2]))) not in board:
            raise fields.refusal("goal")
    return BoardChange(move, np.array(places, np.uintc).tobytes(), bytes(values), goal)
