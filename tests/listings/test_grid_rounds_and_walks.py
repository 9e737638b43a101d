"""Runs the code shown for the searches that have rounds or that walk."""

import math
import sys
import textwrap
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

import pytest

from game.subjects.grid.model.board import Cell
from game.subjects.grid.model.racers import Racer
from game.subjects.grid.model.searches.table import SEARCHES
from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.timelines.search import LINES_BEFORE_CHECKS, SearchTimeline
from game.subjects.grid.view.cards import code_card
from tests.listings.test_grid import Side, distance
from tests.oracles import open_neighbours, random_board, random_rules


def table():
    return defaultdict(lambda: math.inf)


def ran(name, seed):
    search, board = SEARCHES[name], replace(random_board(seed), bomb=None)
    rules = replace(random_rules(seed, search), sight=[1, 2, None][seed % 3])
    (timeline := SearchTimeline(GridSetup(board, (Racer(search),), rules))).compute()
    source = code_card(timeline, timeline.state(0)[0], None, []).body.source
    trace = timeline.traces[0]
    cells = [*map(trace.graph.cell, trace.expanded_nodes(0, trace.step_count))]
    return timeline, source, cells, [*map(trace.graph.cell, trace.path)]


class Stack(list):
    def push(self, *entry):
        self.append(entry)

    pop_newest = list.pop


def run_rounds(source, setup):
    """Returns the path, and each expansion's cell, limit, and last line for each neighbour."""
    board, rules, lines, steps = setup.board, setup.rules, source.splitlines(), []
    names = vars(side := Side(setup, board.start, board.goal, [])) | {
        "start": board.start, "goal": board.goal, "inf": math.inf, "table": table,
        "stack": Stack(), "path": side.path,
        "neighbours": lambda cell: open_neighbours(board, cell, rules.moves, rules.order),
    }  # fmt: skip
    exec(f"def search():\n{textwrap.indent(source, ' ')}", names)

    def note(frame, event, _value):
        if frame.f_code.co_name != "search":
            return None
        text, variables = lines[line := frame.f_lineno - 2], frame.f_locals
        if event == "line" and "== goal" in text:
            steps.append((variables["cell"], variables["limit"], {}))
        elif event == "line" and text.startswith(" " * 6) and "limit = " not in text:
            steps[-1][2][variables["nxt"]] = line
        return note

    tracer = sys.gettrace()
    sys.settrace(note)
    try:
        return names["search"]() or [], steps
    finally:
        sys.settrace(tracer)


@pytest.mark.parametrize("name", ["iterative-deepening", "ida-star"])
def test_the_rounds_make_the_same_steps_and_light_the_line_that_ran(name):
    for seed in range(60):
        timeline, source, cells, path = ran(name, seed)
        if len(cells) > 1500:
            continue
        found, steps = run_rounds(source, timeline.setup)
        assert (found, [cell for cell, *_rest in steps]) == (path, cells)
        for step, (cell, limit, last_lines) in enumerate(steps, 1):
            (state,) = timeline.state(step)
            assert (state.round.limit, state.times_expanded(cell)) == (
                limit,
                cells[:step].count(cell),
            )
            lit = {
                check.name: code_card(timeline, state, line, []).body.live_line - 1
                for line, check in enumerate(timeline.checks(step - 1), LINES_BEFORE_CHECKS)
            }
            assert lit == last_lines


class KeyedQueue(dict):
    push = dict.__setitem__

    def remove(self, cell):
        self.pop(cell, None)

    def lowest(self):
        return min(self.values())

    def pop_lowest(self):
        del self[cell := min(self, key=lambda cell: (self[cell], cell[::-1]))]
        return cell


def run_walk(source, setup):
    board, rules, expanded, walked = setup.board, setup.rules, [], [setup.board.start]
    known, g = bytearray([1] * len(board.cells)), table()
    empty = replace(board, cells=bytes(known))

    def around(cell):
        return open_neighbours(empty, cell, rules.moves, rules.order)

    def cost(cell, to):
        believed = replace(board, cells=bytes(known))
        is_legal = believed[cell] and to in open_neighbours(believed, cell, rules.moves)
        return distance(cell, to) * believed[to] if is_legal else math.inf

    def look_around(here):
        cells = (Cell(*divmod(place, board.width)[::-1]) for place in range(len(known)))
        near = (cell for cell in cells if distance(cell, here, "chebyshev") <= (rules.sight or 99))
        surprises = [cell for cell in near if known[cell.y * board.width + cell.x] != board[cell]]
        for cell in surprises:
            known[cell.y * board.width + cell.x] = board[cell]
        return surprises

    names = {
        "start": board.start, "goal": board.goal, "inf": math.inf, "g": g, "rhs": table(),
        "queue": KeyedQueue(), "around": around, "cost": cost, "look_around": look_around,
        "h": lambda *ends: distance(*ends, "manhattan" if rules.moves == "4" else "octile"),
        "walk_to": lambda cell: walked.append(cell) or cell,
        "best_next": lambda cell: min(around(cell), key=lambda to: cost(cell, to) + g[to]),
    }  # fmt: skip
    main, _gap, functions = source.partition("\n\n")
    exec(functions, names)
    expand = names["expand"]
    names["expand"] = lambda cell: expanded.append(cell) or expand(cell)
    exec(main, names)
    return expanded, walked


def test_the_walker_expands_and_walks_the_same_cells():
    turned_back = 0
    for seed in range(150):
        timeline, source, cells, path = ran("dstar-lite", seed)
        expanded, walked = run_walk(source, timeline.setup)
        assert expanded == cells
        assert path == (walked if walked[-1] == timeline.setup.board.goal else [])
        turned_back += any(a == b for (a, _), (_, b) in pairwise(pairwise(walked)))
    assert turned_back
