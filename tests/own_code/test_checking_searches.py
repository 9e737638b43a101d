"""No right search is accused, and each planted mistake is caught on a small board."""

import pytest

from game.student.code import OwnCode
from game.student.recorder.searches.cases import Case, cases
from game.subjects.grid.model.rules import Moves
from game.subjects.grid.timelines.check import SearchCheck
from tests.own_code.learners import (
    CS188,
    DIRECTIONS,
    EIGHT,
    EVERY_PATH,
    GRAPH_A_STAR,
    GRID_BFS,
    changed,
)

IN_BOUNDS = "0 <= r < len(maze) and 0 <= c < len(maze[0])"


def check(source, moves=Moves.FOUR, seconds=60, **choices):
    running = SearchCheck(OwnCode(source, "a.py", seconds=seconds).choosing(**choices), moves)
    while not running.is_over:
        running.trial.read(1)
    return running


def flood(board):
    """The cheapest cost with four moves, by relaxing every cell until nothing changes."""
    cells = {(x, y): each for y, row in enumerate(board.split()) for x, each in enumerate(row)}
    best = {cell: 0 for cell, each in cells.items() if each == "S"}
    for _round in cells:
        for (x, y), each in cells.items():
            near = [
                best[at] for at in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)) if at in best
            ]
            if near and each not in "#S":
                best[x, y] = min(near) + (int(each) if each.isdigit() else 1)
    return next((best.get(cell) for cell, each in cells.items() if each == "E"))


RIGHT = {
    "rows and columns": (GRID_BFS, {"walls": "[1, 0]", "cells": "row, column", "moves": "4"}),
    "zero is a wall": (changed(GRID_BFS, "!= 1", "== 1"), {"walls": "[0, 1]"}),
    "a named wall": ("WALL = 'X'\n" + changed(GRID_BFS, "!= 1", "!= WALL"), {}),
    "x and y": (
        changed(GRID_BFS, IN_BOUNDS, "0 <= c < len(maze) and 0 <= r < len(maze[0])", "[r][c]", "[c][r]"),
        {"cells": "x, y"},
    ),
    "grid last": (
        changed(GRID_BFS, "maze, start, goal", "start, goal, maze"),
        {"arguments": "start, goal, grid"},
    ),
    "diagonals that cost one": (changed(GRID_BFS, DIRECTIONS, EIGHT), {"moves": "8-squeeze"}),
    "backwards, without the start": (
        changed(GRID_BFS, "path[::-1]", "path[:-1]", "return None", "return False"),
        {},
    ),
    "with its cost": (
        changed(GRID_BFS, "path[::-1]", "len(path), path[::-1]", "return None", "return -1, []"),
        {},
    ),
    "with another shape for no path": (changed(GRID_BFS, "path[::-1]", "1, path[::-1]", "return None", "return False, came"), {}),
    "parents": (changed(GRID_BFS, "path[::-1]", "came", "return None", "return came"), {}),
    "printed": (changed(GRID_BFS, "return path[::-1]", "print(path[::-1]); return"), {}),
    "printed, with a message": (changed(GRID_BFS, "return path[::-1]", "print(path[::-1]); return", "return None", "print('No path from', start, 'to', goal)"), {}),
    "asserts for no path": (changed(GRID_BFS, "return None", "assert False"), {}),
    "waits for Enter": (changed(GRID_BFS, "return None", "input('No path'); return ['none']"), {}),
    "NumPy": ("import numpy\n" + changed(GRID_BFS, "maze[r][c]", "maze.copy()[r, c]", "path[::-1]", "numpy.array(path[::-1])"), {}),
    "in a dictionary": (changed(GRID_BFS, "path[::-1]", "{'path': path[::-1]}"), {}),
    "depth-first in a helper": (changed(GRID_BFS, "bfs", "dfs", "popleft", "pop") + "def search(maze, start, goal): return dfs(maze, start, goal)", {"promise": "any"}),
    "CS188, with the template's last line": (changed(CS188, "return []", "util.raiseNotDefined()"), {}),
    "raises for no path": (changed(GRID_BFS, "return None", "raise ValueError('no way')"), {}),
    "a script with input": (
        GRID_BFS + "n = int(input())\nwhile True:\n    pass\nprint(bfs([[0]], (0, 0), (0, 0)))\n",
        {},
    ),
    "globals that leak": ("came = {}\n" + changed(GRID_BFS, "queue, came = deque([start]), {start: None}", "queue, came[start] = deque([start]), None"), {}),
    "a size in globals": (
        "ROWS, COLS = 7, 7\n" + changed(GRID_BFS, "len(maze[0])", "COLS", "len(maze)", "ROWS"),
        {},
    ),
    "depth-first": (changed(GRID_BFS, "bfs", "dfs", "popleft", "pop"), {"promise": "any"}),
    "graph": (GRAPH_A_STAR, {"arguments": "graph, start, goal"}),
    "a graph whose costs it never asks": (changed(GRAPH_A_STAR, "graph.cost(cell, to)", "1"), {}),
    "CS188": (CS188, {"arguments": "problem"}),
    "CS188, adding up costs that it doesn't use": (
        changed(CS188, "uniformCost", "breadthFirst", "PriorityQueue", "Queue", "0), 0)", "0))", ", cost + step)\n", ")\n"),
        {},
    ),
    "CS188, where North is up": (
        changed(CS188, "actions + [action]", "actions + ['North' if to[1] > state[1] else action]"),
        {},
    ),
}  # fmt: skip


@pytest.mark.parametrize(("source", "settings"), RIGHT.values(), ids=RIGHT)
def test_a_right_search_passes(source, settings):
    done = check(source)
    assert done.report.verdict == "passed", done.report.message
    assert done.report.message.startswith("Passed 5,000 boards.")
    assert {name: done.trial.calling.value(name) for name in settings} == settings


def test_a_right_search_that_tries_every_path_is_only_given_fewer_boards():
    report = check(EVERY_PATH).report
    assert report.verdict == "passed" and 2412 < report.cases < 5000
    assert f"{5000 - report.cases:,} boards with many ways to walk were left out" in report.message


# The fault, and the most cells that its board may have.
WRONG = {
    "wraps round": (changed(GRID_BFS, "0 <= r", "-1 <= r"), "illegal", 9),
    "has no bounds": (changed(GRID_BFS, f"{IN_BOUNDS} and ", "r >= 0 <= c and "), "raised", 4),
    "skips the first row": (changed(GRID_BFS, "0 <= r", "0 < r"), "missed-path", 2),
    "never goes up": (changed(GRID_BFS, ", (-1, 0)]", "]"), "missed-path", 2),
    "ignores walls": (changed(GRID_BFS, " and maze[r][c] != 1", ""), "illegal", 3),
    "uses a stack": (changed(GRID_BFS, "popleft", "pop"), "not-shortest", 10),
    "empties its queue": (changed(GRID_BFS, "while queue", "while True"), "raised", 3),
    "returns what it visited": (changed(GRID_BFS, "path[::-1]", "[*came][: [*came].index(goal) + 1]"), "illegal", 4),
    "returns the goal alone": (changed(GRID_BFS, "return None", "return [goal]"), "illegal", 3),
    "forgets where it was": (
        changed(GRID_BFS, "if (r, c) not in came:", "if True:", "came[r, c] = cell", "came.setdefault((r, c), cell)"),
        "over-limit", 4,
    ),
    "waits on a queue": (
        changed(GRID_BFS, "from collections import deque", "from queue import Queue", "deque([start]), {start: None}", "Queue(), {start: None}; queue.put(start)", "popleft", "get", "queue.append", "queue.put"),
        "over-limit", 3,
    ),
    "misspells a name": (changed(GRID_BFS, "came[r, c] = cell", "came[r, c] = cel"), "raised", 2),
    "squares h": (changed(GRAPH_A_STAR, "new + h,", "new + h * h,"), "not-shortest", 12),
    "multiplies h a little": (changed(GRAPH_A_STAR, "new + h,", "new + 1.3 * h,"), "not-shortest", 30),
    "never improves a cell": (changed(GRAPH_A_STAR, "graph.cost(cell, to)", "graph.cost(to, cell) * 0 + 1"), "not-shortest", 8),
    "leaves out a cell": (changed(GRAPH_A_STAR, "return path", "return path[::2] + [goal]"), "illegal", 3),
    "has a typo": (changed(GRAPH_A_STAR, "heapq.heappop", "heappop"), "raised", 2),
    "swallows the limit": (changed(GRAPH_A_STAR, "    return None", "    while 1:\n        try: f = 1\n        except: pass"), "over-limit", 3),
    "floods its output": (changed(GRAPH_A_STAR, "    return None", "    while 1: print('x' * 999)"), "over-limit", 3),
    "eats memory": (changed(GRAPH_A_STAR, "    return None", "    while 1: heap.append('x' * 10**8 + str(len(heap)))"), "over-limit", 3),
    "ranks by the last step": (changed(CS188, "), cost + step)", "), step)"), "not-shortest", 12),
    "reverses its actions": (changed(CS188, "actions + [action]", "[action] + actions", "return actions", "return actions[1:] + actions[:1]"), "illegal", 6),
    "returns its last try": (changed(CS188, "return []", "return actions"), "illegal", 4),
    "pops an empty fringe": (changed(CS188, "not fringe.isEmpty()", "True"), "raised", 3),
}  # fmt: skip


@pytest.mark.parametrize(("source", "fault", "most_cells"), WRONG.values(), ids=WRONG)
def test_a_planted_mistake_is_caught_on_a_small_board(source, fault, most_cells):
    report = check(source).report
    assert (report.verdict, report.fault) == ("failed", fault), report.message
    board, expected, got = report.counterexample.values()
    assert len(board.replace("\n", "")) <= most_cells, board
    assert expected == flood(board)
    assert got > expected if fault == "not-shortest" else got is None
    assert any(each.failed for each in report.properties)


UNKNOWN = {
    "a graph of another kind": changed(
        GRAPH_A_STAR, "graph.cost(cell, to)", "graph.edges[cell, to]"
    ),
    "only a count": changed(GRID_BFS, "path[::-1]", "len(came)"),
    "only what it visited": changed(GRAPH_A_STAR, "return path", "return set(best)"),
    "cells with methods": changed(GRID_BFS, "!= 1", ".may_enter(cell)"),
    "no function": "print(1)",
}


@pytest.mark.parametrize("source", UNKNOWN.values(), ids=UNKNOWN)
def test_an_unknown_convention_is_not_a_fault(source):
    report = check(source).report
    assert (report.verdict, report.fault, report.counterexample) == ("unrecognised", None, None)


def test_a_function_may_be_given_by_a_second_name():
    source = CS188 + changed(CS188, "uniformCost", "breadthFirst", "return []", "return actions")
    running = SearchCheck(
        OwnCode(source + "bfs = breadthFirstSearch", "a.py", function="bfs"), Moves.FOUR
    )
    while not running.is_over:
        running.trial.read(1)
    assert (running.report.function, running.report.fault) == ("breadthFirstSearch", "illegal")


def test_the_manhattan_heuristic_is_caught_on_a_grid_with_diagonal_moves():
    source = """
import heapq, math
def a_star(grid, start, goal):
    heap, done = [(0, 0, [start])], set()
    while heap:
        _f, g, path = heapq.heappop(heap)
        if path[-1] == goal:
            return path
        if path[-1] not in done:
            done.add(path[-1])
            for to in ((path[-1][0] + a, path[-1][1] + b) for a in (-1, 0, 1) for b in (-1, 0, 1)):
                if 0 <= to[0] < len(grid) and 0 <= to[1] < len(grid[0]) and not grid[to[0]][to[1]]:
                    new, h = g + math.dist(path[-1], to), HEURISTIC
                    heapq.heappush(heap, (new + h, new, [*path, to]))
"""
    assert check(changed(source, "HEURISTIC", "math.dist(to, goal)")).report.verdict == "passed"
    manhattan = "abs(to[0] - goal[0]) + abs(to[1] - goal[1])"
    assert check(changed(source, "HEURISTIC", manhattan)).report.fault == "not-shortest"


def test_the_users_choices_replace_the_guess():
    assert check(GRID_BFS, walls="[0, 1]").report.verdict == "failed"
    depth_first = changed(GRID_BFS, "bfs", "dfs", "popleft", "pop")
    assert check(depth_first, promise="shortest").report.fault == "not-shortest"
    assert (
        check(GRAPH_A_STAR, Moves.EIGHT).report.fault == "not-shortest"
    )  # Manhattan overestimates


def test_every_board_of_up_to_six_cells_is_tried_once():
    tiny = [case for case in cases(weighted=True) if len(case.cells) <= 6]
    shapes = {2: 2, 3: 2, 4: 3, 5: 2, 6: 4}  # by area
    count = sum(each * area * (area - 1) * 2 ** (area - 2) for area, each in shapes.items())
    assert len(tiny) == len(set(tiny)) == count
    assert all(Case.parse(case.text) == case for case in cases(weighted=True))
