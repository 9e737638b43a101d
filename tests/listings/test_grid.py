"""Runs the code that the inspector shows for each search, and compares it with the real run."""

import math
import sys
import textwrap
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

import pytest

from game.subjects.grid.model.board import Cell
from game.subjects.grid.model.racers import racers_of
from game.subjects.grid.model.rules import Rules
from game.subjects.grid.model.searches.table import SEARCHES
from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.timelines.search import LINES_BEFORE_CHECKS, SearchTimeline
from game.subjects.grid.view.cards import code_card
from tests.oracles import board_of, in_sight, open_neighbours, random_board, random_rules

ROOT_2 = round(math.sqrt(2) * 2**32) / 2**32  # as docs/algorithms.md says
DISTANCES = {
    "manhattan": lambda dx, dy: dx + dy,
    "octile": lambda dx, dy: max(dx, dy) + (ROOT_2 - 1) * min(dx, dy),
    "euclidean": lambda dx, dy: math.sqrt(dx * dx + dy * dy),
    "chebyshev": max,
}


def distance(one, other, name="octile"):
    return DISTANCES[name](abs(one.x - other.x), abs(one.y - other.y))


class Queue(list):
    """A plain list, in which a cell that is pushed twice appears twice."""

    def __init__(self, ties, taken):
        self.ties, self.taken = ties, taken

    def push(self, cell, rank=0):
        self.append((rank, cell))

    def pop_oldest(self):
        return self._take(0)

    def pop_newest(self):
        return self._take(-1)

    def pop_lowest(self):
        lowest = [place for place, entry in enumerate(self) if entry[0] == min(self)[0]]
        return self._take(lowest[-1 if self.ties == "newest" else 0])

    def _take(self, place):
        cell = self.pop(place)[1]
        if (id(self), cell) not in self.taken:
            self.taken.append((id(self), cell))
        return cell


class Side:
    def __init__(self, setup, root, target, taken, backward=False):
        board, heuristic = (
            setup.board,
            (setup.searches[0].heuristic(setup.rules) or setup.rules.heuristic).name,
        )
        self.root, self.radius, self.expanded, self.came_from = root, 0, set(), {}
        self.queue = self.stack = Queue(setup.rules.ties, taken)
        self.g, self.f = (defaultdict(lambda: math.inf) for _ in range(2))
        self.h = lambda cell: distance(cell, target, heuristic)
        self.cost = lambda cell, nxt: distance(cell, nxt) * board[cell if backward else nxt]

    def path(self, cell):
        return [cell] if cell == self.root else [*self.path(self.came_from[cell]), cell]


def jumping_helpers(setup, came_from):
    """The pruning rules of Harabor and Grastien (2012), for moves that cut no corner."""
    board, order = setup.board, setup.rules.order

    def moved(cell, way):
        return Cell(cell.x + way[0], cell.y + way[1])

    def is_open(cell, dx, dy):
        return moved(cell, (dx, dy)) in board and board[moved(cell, (dx, dy))] != 0

    def forced(cell, way):
        (dx, dy), sides = way, (way[::-1], (-way[1], -way[0]))
        return [
            (x, y) for x, y in sides if is_open(cell, x, y) and not is_open(cell, x - dx, y - dy)
        ]

    def ways_worth_trying(cell):
        ways = [(x - cell.x, y - cell.y) for x, y in open_neighbours(board, cell, "8", order)]
        if (parent := came_from.get(cell)) is None:
            return ways
        dx, dy = ((now > was) - (now < was) for now, was in zip(cell, parent, strict=True))
        turns = [] if dx and dy else forced(cell, (dx, dy))
        worth = [(dx, dy), (dx, 0), (0, dy), *turns, *((x + dx, y + dy) for x, y in turns)]
        return [way for way in ways if way in worth]

    return {
        "moved": moved,
        "ways_worth_trying": ways_worth_trying,
        "can_move": lambda cell, way: moved(cell, way) in open_neighbours(board, cell, "8"),
        "is_diagonal": all,
        "straight_parts": lambda way: [(way[0], 0), (0, way[1])],
        "a_wall_ends_beside": forced,
    }


def run_listing(source, setup, start, goal):
    """Returns the cells expanded, the path, and the last line run for each cell and neighbour."""
    taken, last_lines = [], {}
    one, other = Side(setup, start, goal, taken), Side(setup, goal, start, taken, backward=True)
    names = vars(one) | jumping_helpers(setup, one.came_from)
    names |= {"start": start, "goal": goal, "from_start": one, "from_goal": other, "inf": math.inf}
    names |= {
        "distance": distance,
        "length": math.dist,
        "in_sight": lambda *ends: in_sight(setup.board, *ends),
        "arrow": other.came_from,
        "neighbours": lambda cell: open_neighbours(
            setup.board, cell, setup.rules.moves, setup.rules.order
        ),
        "path": lambda cell: one.path(cell) + (other.path(cell)[-2::-1]),
    }
    if setup.searches[0].is_field:
        names["path"] = lambda cell: other.path(cell)[::-1]
    main, _gap, functions = source.partition("\n\n")
    exec(functions, names)
    lines = main.splitlines()
    loop = next(number for number, line in enumerate(lines) if "for nxt" in line)
    exec(f"def search():\n{textwrap.indent(main, ' ')}", names)

    def note(frame, event, _value):
        if frame.f_code.co_name != "search":
            return None
        if (
            event == "line"
            and (line := frame.f_lineno - 2) > loop
            and lines[line].startswith("    ")
        ):
            last_lines.setdefault(len(taken), {}).setdefault(frame.f_locals.get("nxt"), []).append(
                line
            )
        return note

    tracer = sys.gettrace()
    sys.settrace(note)
    try:
        path = names["search"]()
    finally:
        sys.settrace(tracer)
    return [cell for _side, cell in taken], path, last_lines


def check(setup):
    (timeline := SearchTimeline(setup)).compute()
    run, made = timeline.traces[0], 0
    source = code_card(timeline, timeline.state(0)[0], None, []).body.source
    for nodes, (start, goal) in zip(
        run.leg_paths, pairwise(setup.board.markers.values()), strict=False
    ):
        expanded, path, lines_run = run_listing(source, setup, start, goal)
        assert expanded == [
            run.graph.cell(node) for node in run.expanded_nodes(made, made + len(expanded))
        ]
        cells = [run.graph.cell(node) for node in nodes]
        assert (path or []) == [cell for cell in cells if not run.search.jumps or cell in path]
        for step in range(1, len(expanded) + 1):
            for index, look in enumerate(timeline.checks(made + step - 1)):
                state, line = timeline.state(made + step)[0], LINES_BEFORE_CHECKS + index
                ran = [each for each in lines_run[step][look.name] if each <= push_line(source)]
                assert code_card(timeline, state, line, []).body.live_line - 1 == ran[-1]
        made += len(expanded)
    assert made == run.step_count


def push_line(source):
    return next(number for number, line in enumerate(source.splitlines()) if "push(nxt" in line)


ONE_PASS = {name: each for name, each in SEARCHES.items() if not (each.has_rounds or each.walks)}


@pytest.mark.parametrize("search", ONE_PASS.values(), ids=ONE_PASS)
def test_the_code_shown_makes_the_same_steps_and_path_and_lights_the_line_that_ran(search):
    for seed in range(150):
        check(GridSetup(random_board(seed), racers_of((search,)), random_rules(seed, search)))
    board = board_of("S.E")
    check(
        GridSetup(replace(board, goal=board.start), racers_of((search,)), random_rules(0, search))
    )


def test_an_overestimate_does_not_reopen_an_expanded_cell_in_the_code_either():
    check(GridSetup(board_of("S3.../3..#./...#E"), rules=Rules(heuristic_weight=3)))
