"""Each way in which people write a search is passed when right, and failed when broken."""

import re
from itertools import product
from textwrap import dedent

import pytest

from game.student.code import OwnCode
from game.student.recorder.searches.cases import cases, is_trap
from game.subjects.grid.model.rules import Moves
from game.subjects.grid.timelines.check import SearchCheck
from tests.own_code.learners import DIRECTIONS, EIGHT, GRID_BFS, changed
from tests.own_code.test_checking_searches import IN_BOUNDS, check, flood

OPEN = f"{IN_BOUNDS} and maze[r][c] != 1"
BODY = "".join(f"    {line}\n" for line in GRID_BFS.splitlines()[2:])

NODES = f"""\
from collections import deque
class Spot:
    def __init__(self, row, col, width, total_rows):
        self.row, self.col, self.total_rows, self.color = row, col, total_rows, 'white'
    def make_barrier(self): self.color = 'black'
    def make_path(self): self.color = 'purple'
    def update_neighbors(self, grid):
        around = [(self.row + dr, self.col + dc) for dr, dc in {DIRECTIONS}]
        inside = [grid[r][c] for r, c in around if 0 <= r < self.total_rows and 0 <= c < self.total_rows]
        self.neighbors = [each for each in inside if each.color != 'black']
def algorithm(draw, grid, start, end):
    queue, came = deque([start]), {{start: None}}
    while queue:
        cell = queue.popleft()
        if cell is end:
            while cell := came[cell]:
                cell.make_path()
            return True
        for to in cell.neighbors:
            if to not in came:
                came[to] = cell
                queue.append(to)
        draw()
    return False
"""
FROM_A_FILE = """\
from collections import deque
class Maze:
    def __init__(self, filename):
        self.rows = open(filename).read().splitlines()
        places = {each: (r, c) for r, row in enumerate(self.rows) for c, each in enumerate(row)}
        self.start, self.goal, self.solution = places['A'], places['B'], None
    def solve(self):
        maze, start, goal = self.rows, self.start, self.goal
""" + changed(BODY, "!= 1", "in ' B'", "return path[::-1]", "self.solution = ([], path[-2::-1]); return", "return None", "raise Exception('no solution')")  # fmt: skip
RAT = f"""\
N = 4
def solve(maze):
    sol = [[0] * N for _ in range(N)]
    if not walk(maze, 0, 0, sol):
        print('No way')
        return False
    for row in sol:
        print(*row)
    return True
def walk(maze, x, y, sol):
    if not (0 <= x < N and 0 <= y < N and maze[x][y] == 1) or sol[x][y]:
        return False
    sol[x][y] = 1
    if x == y == N - 1 or any(walk(maze, x + dx, y + dy, sol) for dx, dy in {DIRECTIONS}):
        return True
    sol[x][y] = 0
    return False
"""
BY_MARKER = changed(GRID_BFS, "start, goal", "start", "cell == goal", "maze[cell[0]][cell[1]] == 'E'", "!= 1", "!= '#'")  # fmt: skip
COSTS = f"""\
import heapq
def dijkstra(grid, start, goal):
    heap, done = [(0, [start])], set()
    while heap:
        cost, path = heapq.heappop(heap)
        if path[-1] == goal:
            return path
        if path[-1] not in done:
            done.add(path[-1])
            for r, c in ((path[-1][0] + dr, path[-1][1] + dc) for dr, dc in {DIRECTIONS}):
                if 0 <= r < len(grid) and 0 <= c < len(grid[0]):
                    heapq.heappush(heap, (cost + grid[r][c], [*path, (r, c)]))
"""
TYPED = f"""\
import sys
def main():
    h, w = map(int, input().split())
    a = [sys.stdin.readline().strip() for _ in range(h)]
    far, waiting = {{(0, 0): 1}}, [(0, 0)]
    while waiting:
        y, x = waiting.pop(0)
        for r, c in ((y + dr, x + dc) for dr, dc in {DIRECTIONS}):
            if 0 <= r < h and 0 <= c < w and a[r][c] == '1' and (r, c) not in far:
                far[r, c] = far[y, x] + 1
                waiting.append((r, c))
    print(far.get((h - 1, w - 1), -1))
main()
"""
TYPED_ENDS = changed(TYPED, "    a = [", "    sy, sx = map(int, input().split())\n    gy, gx = map(int, input().split())\n    a = [", "(0, 0)", "(sy - 1, sx - 1)", "(h - 1, w - 1)", "(gy - 1, gx - 1)")  # fmt: skip
IN_MAIN = changed(TYPED, "h, w = map(int, input().split())", "h, w = 5, 6", "a = [sys.stdin.readline().strip() for _ in range(h)]", "maze = ['110111', '011101', '110001', '101111', '111001']", "a[r]", "maze[r]")  # fmt: skip
BY_SETTERS = f"""\
class Table:
    def __init__(self): self.all = {{}}
    def __getitem__(self, at): return self.all.get((at[0], at[1]))
    def __setitem__(self, at, value): self.all[at] = value
class Maze:
    def __init__(self, num_rows, num_cols):
        self.table, self.shape = Table(), (num_rows, num_cols)
    def set_wall(self, row, col): self.table[row, col] = '*'
    def set_start(self, row, col): self.first = row, col
    def set_exit(self, row, col): self.last = row, col
    def find_path(self):
        stack = [self.first]
        while stack and stack[-1] != self.last:
            self.table[stack[-1]] = 'x'
            around = ((stack[-1][0] + dr, stack[-1][1] + dc) for dr, dc in {DIRECTIONS})
            free = [(r, c) for r, c in around if 0 <= r < self.shape[0] and 0 <= c < self.shape[1] and not self.table[r, c]]
            if free:
                stack.append(free[0])
            else:
                self.table[stack.pop()] = 'o'
        return bool(stack)
"""
POINT = "class Point:\n    def __init__(self, x=0, y=0):\n        self.x, self.y = x, y\n"
WORLD = "class World:\n    def __init__(self, width, height):\n        self.width, self.height, self.walls = width, height, []\n    def allows(self, r, c):\n        return 0 <= r < self.width and 0 <= c < self.height and (r, c) not in self.walls\n"  # fmt: skip
TILE = "class Tile:\n    def __init__(self, x, y, ground):\n        self.ground, self.seen = ground, False\n"
ROOM = "class Room:\n    def __init__(self):\n        self.walls = dict.fromkeys(['top', 'right', 'bottom', 'left'], True)\n"  # fmt: skip
ONLY_A_COST = changed(COSTS, "return path", "return cost")


def by_sides(sides, is_open):
    return changed(GRID_BFS, f"dr, dc in {DIRECTIONS}", f"(dr, dc), side in zip({DIRECTIONS}, {sides})", OPEN, is_open)  # fmt: skip


# Each with words that its pass must have.
WAYS = {
    "nodes with neighbours": (NODES, "on square boards only.*cells that it marks"),
    "a class that takes the maze": ("from collections import deque\nclass Solver:\n    def __init__(self, maze):\n        self.maze = maze\n    def solve(self, start, goal):\n        maze = self.maze\n" + BODY, ""),
    "a class that takes a file's name": (FROM_A_FILE, "leaves out the start"),
    "a set of obstacles": (changed(GRID_BFS, "maze, start, goal", "start, goal, obstacles, rows, cols", OPEN, "0 <= r < rows and 0 <= c < cols and (r, c) not in obstacles"), ""),
    "a function for walls": (changed(GRID_BFS, "maze, start, goal", "start, goal, is_wall", OPEN, "not is_wall(r, c)"), ""),
    "a global board": ("maze = [[0, 0, 1, 0], [0, 1, 0, 0], [0, 0, 0, 0]]\nW = len(maze[0])\n" + changed(GRID_BFS, "maze, start", "start", "len(maze[0])", "W"), "set .*maze"),
    "a goal that is marked": (BY_MARKER, "'#' for a wall"),
    "a rat that prints its table": (RAT, "from the top left to the bottom right"),
    "a rat that prints its maze first": (changed(RAT, "    sol = [[0]", "    for row in maze: print(*row)\n    sol = [[0]", "'No way'", "'There is no way'", "        return False\n    for row in sol", "        return\n    for row in sol"), "top left"),
    "only a length": (changed(GRID_BFS, "path[::-1]", "len(path) - 1", "return None", "return -1"), "only a length"),
    "only whether": (changed(GRID_BFS, "path[::-1]", "True", "return None", "return False", "path", "a", "came", "b"), "only whether"),
    "an outer wall": ("maze = ['####', '#..#', '#..#', '####']\n" + changed(GRID_BFS, f"{IN_BOUNDS} and ", "", "!= 1", "!= '#'"), "inside an outer wall"),
    "one size": ("maze = [[0] * 5] * 5\nmaze = [[0, 0, 1, 0, 0], [0, 1, 0, 0, 0], [0, 0, 0, 0, 0], [0, 0, 0, 0, 0], [0, 0, 0, 1, 0]]\n" + changed(GRID_BFS, "len(maze[0])", "5", "len(maze)", "5"), "5×5 only"),
    "a method that takes the maze first": ("from collections import deque\nclass Solver:\n    def load(self, maze, start, goal):\n        self.all = maze, start, goal\n    def solve(self):\n        maze, start, goal = self.all\n" + BODY, ""),
    "a method that prepares it first": ("from collections import deque\nclass Solver:\n    def __init__(self, maze, start, goal):\n        self.given = maze, start, goal\n    def link(self):\n        self.all = self.given\n    def solve(self):\n        maze, start, goal = self.all\n" + BODY + "it = Solver([[0, 0], [0, 0]], (0, 0), (1, 1))\nit.link()\nit.solve()", ""),
    "a maze from its own function": ("def create_maze():\n    return [[0, 0, 1], [0, 1, 0], [0, 0, 0]]\n" + changed(GRID_BFS, "maze, start, goal):", "start, goal):\n    maze = create_maze()"), "set maze"),
    "a maze that its class writes out": ("from collections import deque\nclass Solver:\n    def __init__(self):\n        self.maze = [[0, 0, 1], [0, 1, 0], [0, 0, 0]]\n        self.copy = [row[:] for row in self.maze]\n    def solve(self, start, goal):\n        maze = self.copy\n" + BODY, "set maze"),
    "a rat whose name begins with print": (changed(RAT, "solve", "printPath", "walk", "printHelper"), "top left"),
    "a maze that it makes with a size": ("def init_maze(size):\n    return [[0] * size] * size\n" + changed(GRID_BFS, "maze, start, goal):", "start, goal):\n    maze = init_maze(size=9)"), "set maze"),
    "a file with no line end": (changed(FROM_A_FILE, "splitlines()", "split('\\n')"), ""),
    "no function": ("from collections import deque\nmaze, start, goal = [[0, 0, 1, 0], [0, 1, 0, 0], [0, 0, 0, 0]], (0, 0), (2, 2)\n" + dedent(changed(BODY, "return path[::-1]", "print(path[::-1]); break", "return None", "pass")), "set goal, maze, start"),
    "a list of goals": (changed(GRID_BFS, "start, goal", "start, goals", "cell == goal", "cell in goals"), ""),
    "a start in a named tuple": ("from collections import namedtuple\nSTART = namedtuple('Point', 'r c')(0, 0)\n" + changed(GRID_BFS, "start, goal):", "goal):\n    start = START.r, START.c"), "set START"),
    "ends that it writes out": (changed(GRID_BFS, "maze, start, goal):", "maze):\n    start, goal = (0, 1), (7, 6)"), "set start, goal"),
    "a file that it names": (changed(FROM_A_FILE, "self, filename", "self", "open(filename)", "open('maze.txt')"), "set maze.txt"),
    "ends inside an outer wall": (changed(GRID_BFS, "maze, start, goal):", "maze):\n    start, goal = (1, 1), (len(maze) - 2, len(maze[0]) - 2)"), "inside an outer wall"),
    "a path that it only draws": (changed(GRID_BFS, "return path[::-1]", "return"), "its variable"),
    "two lists of coordinates": (changed(GRID_BFS, "maze, start, goal):", "ox, oy, sx, sy, gx, gy):\n    start, goal = (sx, sy), (gx, gy)", OPEN, "(r, c) not in zip(ox, oy)", "path[::-1]", "[float(x) for x, _ in path], [y for _, y in path]"), ""),
    "nodes with a kind": (changed(NODES, "def make_barrier(self): self.color = 'black'", "", "'black'", "'wall'"), ""),
    "a limit that suits large boards": (changed(GRID_BFS, "while queue:", "while queue and len(came) < (len(maze) // 4 * (len(maze[0]) // 4) + 2 * (len(maze) > 2 < len(maze[0]))) * 99:"), "at least 3×3"),
    "every path in one text": (changed(GRID_BFS, "path[::-1]", "' '.join(''.join('DU'[b[0] < a[0]] if a[1] == b[1] else 'RL'[b[1] < a[1]] for b, a in zip(path, path[1:]))[::-1] + more for more in ('', 'RL'))", "return None", "return ''"), ""),
    "costs and no walls": (COSTS, "numbers are costs"),
    "a board that is typed": (TYPED, r"only a length.*set input\(\)"),
    "typed ends, counted from one": (TYPED_ENDS, r"boards\. Stepwell read only a length"),
    "several typed cases": (changed(TYPED, "\nmain()", "\nfor _ in range(int(input())): main()", ".strip()", ".split()"), "top left"),
    "a printed yes or no": (changed(TYPED, "far.get((h - 1, w - 1), -1)", "'Yes' if (h - 1, w - 1) in far else 'No'"), "only whether"),
    "a maze in its main": (IN_MAIN, "6×5 only.*set maze"),
    "a maze that is built by its methods": (BY_SETTERS, "cells that it marks"),
    "an object with no class": (changed(GRID_BFS, "maze, start, goal):", "maze):\n    start, goal = maze.start, maze.get_goal()", OPEN, "0 <= r < maze.height and 0 <= c < maze.width and maze.cells[r][c] != 1"), "set cells, get_goal, height, start, width"),
    "an object that is known by its methods": (WORLD + changed(GRID_BFS, OPEN, "maze.allows(r, c)"), "set height, walls, width"),
    "an object that its class takes": ("from collections import deque\n" + WORLD + "class Solver:\n    def __init__(self, world):\n        self.world = world\n    def solve(self, start, goal):\n" + changed(BODY, OPEN, "self.world.allows(r, c)"), "walls"),
    "ends of its own class": (POINT + changed(GRID_BFS, "goal):", "goal):\n    start, goal = ((each.x, each.y) for each in (start, goal))"), ""),
    "any way out": (changed(GRID_BFS, "start, goal", "start", "cell == goal", "0 in cell or cell[0] == len(maze) - 1 or cell[1] == len(maze[0]) - 1"), "through gaps"),
    "a text that it splits": (changed(GRID_BFS, "goal):", "goal):\n    maze = maze.splitlines()", "!= 1", "!= '#'"), ""),
    "a limit to its depth": (changed(GRID_BFS, "goal):", "goal, max_depth):", "while queue", "while queue and len(came) <= max_depth"), ""),
    "a switch that has no default": (changed(GRID_BFS, "goal):", "goal, slanting):", "cell == goal", "cell == goal or slanting"), "slanting=0"),
    "names in another language": (changed(GRID_BFS, "len(maze[0])", "leveys", "len(maze)", "korkeus", "maze, start", "korkeus, leveys, maze, start", "maze", "kartta"), "korkeus=rows, leveys=columns"),
    "its own list of moves": (changed(GRID_BFS, "goal):", "goal, moves):", DIRECTIONS, "moves") + f"bfs([[0]], (0, 0), (0, 0), {DIRECTIONS})", ""),
    "a size in a pair": (changed(GRID_BFS, "maze, start, goal", "start, goal, walls, size", OPEN, "0 <= r < size[0] and 0 <= c < size[1] and (r, c) not in walls"), ""),
    "a set of open cells": (changed(GRID_BFS, "maze, start", "floor, start", OPEN, "(r, c) in floor"), ""),
    "one long list": (changed(GRID_BFS, "maze, start", "maze, width, height, start", OPEN, "0 <= r < height and 0 <= c < width and not maze[r * width + c]"), ""),
    "cells with a value": (TILE + changed(GRID_BFS, "[c] != 1", "[c].ground != 'lava'"), "set ground"),
    "cells that are dictionaries": (changed(GRID_BFS, "[c] != 1", "[c]['dry']"), "set dry"),
    "cells with a table of walls": (ROOM + by_sides("['right', 'bottom', 'left', 'top']", "not maze[cell[0]][cell[1]].walls[side]"), ""),
    "a dictionary of open sides": (by_sides("'ESWN'", "maze[cell][side]"), ""),
    "a bit for each side": (by_sides("[2, 4, 8, 1]", "not maze[cell[0]][cell[1]] & side"), "15 for a wall"),
    "costs, and a number for a wall": (changed(COSTS, "len(grid[0]):", "len(grid[0]) and grid[r][c] != -1:"), r"boards\. Its numbers are costs"),
    "costs, and an endless one for a wall": (changed(COSTS, "len(grid[0]):", "len(grid[0]) and grid[r][c] != float('inf'):"), r"boards\. Its numbers are costs"),
    "yes or no, as words": (changed(GRID_BFS, "path[::-1]", "'YES'", "return None", "return 'NO'", "path", "a", "came", "b"), "only whether"),
    "a path that a helper draws": (changed(GRID_BFS, "return path[::-1]", "show(path); return", "path", "a", "came", "b") + "def show(path):\n    return len(path)", "its variable path"),
    "ends that are dictionaries": (changed(GRID_BFS, "goal):", "goal):\n    start, goal = ((each['x'], each['y']) for each in (start, goal))", "path[::-1]", "[{'x': r, 'y': c} for r, c in path[::-1]]"), ""),
    "several exits": (changed(GRID_BFS, "start, goal", "start, exits", "cell == goal", "cell in exits"), ""),
    "a name that misleads": ("from collections import deque\nclass Solver:\n    def __init__(self, maze, map_code):\n        self.maze = maze\n    def solve(self, start, goal):\n        maze = self.maze\n" + BODY, ""),
    "a game that it is part of": ("from collections import deque\nclass Solver:\n    def __init__(self, game):\n        self.others = game.level.players\n    def bfs(self, maze, start, goal):\n" + changed(BODY, "!= 1", "!= 1 and (r, c) not in self.others"), "For game, it was given a stand-in with no data"),
    "a global that its main sets": (changed(GRID_BFS, "cell == goal", "cell == goal and PHASE") + "def main():\n    global PHASE\n    PHASE = 1", "set PHASE"),
    "marks of its own": (changed(GRID_BFS, "maze, start, goal):", "maze):\n    start, goal = mouse(maze), cheese(maze)", "!= 1", "!= 'x'") + "".join(f"def {name}(maze):\n    for r in range(len(maze)):\n        for c in range(len(maze[0])):\n            if maze[r][c] == {name[0]!r}: return r, c\n" for name in ("mouse", "cheese")), "'x' for a wall"),
    "cells that count from one": (changed(GRID_BFS, "maze, start, goal", "start, goal, obstacles, rows, cols", OPEN, "1 <= r <= rows and 1 <= c <= cols and (r, c) not in obstacles"), ""),
    "a table of a fixed size": (changed(GRID_BFS, "    while queue", "    seen = [[0] * 10 for _ in range(10)]\n    while queue", "came[r, c] = cell", "came[r, c], seen[r][c] = cell, 1"), "at most 10×10"),
    "a table of estimates": ("heuristic = [[2, 1], [1, 0]]\n" + changed(GRID_BFS, "came[r, c] = cell", "came[r, c] = cell; heuristic[r][c]"), "set heuristic"),
    "steps that it numbers": (changed(GRID_BFS, "return path[::-1]", "return [[a.index((r, c)) if (r, c) in a else -1 for c in range(len(maze[0]))] for r in range(len(maze))]", "path", "a"), ""),
    "a table on one line": (changed(RAT, "for row in sol:\n        print(*row)", "print(*sum(sol, []))", "sol", "a", "ave", "solve"), "cells that it marks"),
    "nodes that take the size to find their neighbours": (changed(NODES, "(self, grid)", "(self, grid, rows, cols)", "r < self.total_rows", "r < rows", "c < self.total_rows", "c < cols"), "cells that it marks"),
    "an object that knows its bounds": (changed(GRID_BFS, OPEN, "maze.in_bounds(r, c) and maze.tiles[r][c] != 1"), "set in_bounds, tiles"),
    "a table of colours beside it": ("palette = ['#FFFFFF', '#000000', '#00FF00']\n" + BY_MARKER.replace("came[r, c] = cell", "came[r, c] = cell; palette[0]"), "'#' for a wall"),
    "a switch that has a default": (changed(GRID_BFS, "goal):", "goal, diagonal=False):"), "diagonal=False"),
    "a rat that may end in a wall": (changed(RAT, "    if not (0 <= x", "    if x == y == N - 1:\n        sol[x][y] = 1\n        return True\n    if not (0 <= x"), "bottom right. The goal was always open"),
    "heights that are digits": (changed(GRID_BFS, "!= 1", "!= 'X' and int(maze[r][c])", "path[::-1]", "path[::-1], 1", "return None", "return 'failure', 0"), "'1' for an open cell"),
    "a figure that it unpacks": ("import matplotlib.pyplot as plt\n" + changed(GRID_BFS, "goal):", "goal):\n    figure, axes = plt.subplots()"), "matplotlib"),
    "cells that it yields, and then its path": (changed(GRID_BFS, "cell = queue.popleft()", "cell = queue.popleft(); yield cell", "return path[::-1]", "yield path[::-1]; return", "return None", "yield []"), ""),
    "calls that Python has just room for": (changed(GRID_BFS, "    queue, came", "    down(990 if len(maze) > 8 else 0)\n    queue, came") + "def down(n):\n    return n and down(n - 1)", ""),
    "names of searches in a global": ("GRAPH_MODES = ('bfs', 'a_star')\n" + changed(GRID_BFS, "queue.popleft()", "queue.popleft() if 'bfs' in GRAPH_MODES else queue.pop()"), r"open cell\.$"),
    "a stack, and the first of its neighbours": (changed(GRID_BFS, "bfs", "solve", "queue", "stack", "stack.popleft()", "[stack.pop()].pop(0)"), "not always the shortest"),
    "a list of paths": (changed(GRID_BFS, "return path[::-1]", "return [path[::-1]] * 3", "return None", "return []"), "only one of them"),
    "sizes under other names": (changed(GRID_BFS, "goal):", "goal, long, high):", "len(maze[0])", "long", "len(maze)", "high") + "bfs([[0] * 9] * 6, (0, 0), (1, 1), 9, 6)", "long=columns, high=rows"),
    "a goal that may be a wall": (changed(GRID_BFS, "maze[r][c] != 1", "(maze[r][c] != 1 or (r, c) == goal)"), "into a wall too"),
    "a drawing": ("import turtle\npen = turtle.Turtle()\n" + changed(GRID_BFS, "cell = queue.popleft()", "cell = queue.popleft(); pen.goto(cell)"), "Drawing with turtle was left out"),
}  # fmt: skip


@pytest.mark.parametrize(("source", "words"), WAYS.values(), ids=WAYS)
def test_a_right_search_passes_and_names_what_it_assumes(source, words):
    report = check(source).report
    assert report.verdict == "passed" and re.search(words, report.message), report.message


@pytest.mark.parametrize("way", WAYS)
def test_one_that_never_goes_up_is_failed(way):
    report = check(changed(WAYS[way][0], ", (-1, 0)]", "]")).report
    assert report.verdict == "failed", report.message
    board, expected, _got = report.counterexample.values()
    assert expected == flood(board)


WRONG = {
    "nodes on a stack": (changed(NODES, "algorithm", "bfs", "popleft", "pop"), "not-shortest"),
    "a marked goal, and a stack": (changed(BY_MARKER, "popleft", "pop"), "not-shortest"),
    "a marked goal, and no walls": (changed(BY_MARKER, " and maze[r][c] != '#'", "") + "MAZE = ['S.#', '..#', '#.E']", "illegal"),
    "a marked goal, and only its own marks for walls": (
        changed(BY_MARKER, "!= '#'", "!= 'v'", "for dr, dc", "maze[cell[0]][cell[1]] = 'v'\n        for dr, dc") + "MAZE = ['S.#', '..#', '#.E']", "illegal",
    ),
    "no walls, and backwards": (changed(GRID_BFS, " and maze[r][c] != 1", "", "path[::-1]", "path"), "illegal"),
    "square, though its own maze is not": (changed(GRID_BFS, "len(maze[0])", "len(maze)") + "maze = [[0, 0, 0, 1], [0, 1, 0, 0], [0, 0, 0, 0]]", "missed-path"),
    "right and down, and wrong": (changed(GRID_BFS, DIRECTIONS, "[(0, 1), (1, 0)]", "while queue", "while True"), "raised"),
    "a plain name with a queue": (changed(GRID_BFS, "bfs", "solve", "queue.append(", "queue.appendleft("), "not-shortest"),
    "misses a turn at the far corner": (changed(GRID_BFS, "came[r, c] = cell", "came[r, c] = cell\n                    if (r + 1, c + 1) == (len(maze), len(maze[0])) != (goal[0] + 1, goal[1] + 1): break"), "missed-path"),
    "a typed board, and too few steps": (changed(TYPED, "while waiting", "while waiting and len(far) < 40"), "missed-path"),
    "built by its methods, and always says yes": (changed(BY_SETTERS, "return bool(stack)", "return True"), "illegal"),
    "only a cost, and gives up on a long way": (changed(ONLY_A_COST, "while heap", "while heap and len(done) < 60"), "missed-path"),
    "not written yet": ("def bfs(maze, start, goal):\n    pass", "missed-path"),
    "throws every path away": (changed(GRID_BFS, "path[::-1]", "path[::-1] if path[0] == start else []"), "missed-path"),
    "lacks an import": (changed(GRID_BFS, "from collections import deque\n", "", "maze, start, goal):", "maze):\n    start, goal = (0, 0), (len(maze) - 1, len(maze[0]) - 1)"), "raised"),
    "hangs on a large maze": (changed(GRID_BFS, "    return None", "    while len(came) > 60: pass"), "over-limit"),
}  # fmt: skip


@pytest.mark.parametrize(("source", "fault"), WRONG.values(), ids=WRONG)
def test_a_mistake_is_not_hidden_by_another_way_to_call_it(source, fault):
    report = check(source).report
    assert (report.verdict, report.fault) == ("failed", fault), report.message


ON_A_TABLE = """\
import heapq
def dijkstra(graph, start, goal):
    heap, costs, came = [(0, start)], {start: 0}, {start: None}
    while heap:
        cost, cell = heapq.heappop(heap)
        for to, step in graph[cell].items():
            if to not in costs or cost + step < costs[to]:
                costs[to], came[to] = cost + step, cell
                heapq.heappush(heap, (cost + step, to))
    return came
"""
TABLES = {
    "costs by cell": ON_A_TABLE,
    "pairs": changed(ON_A_TABLE, "graph[cell].items()", "graph.get(cell, [])"),
    "cells": changed(ON_A_TABLE, "to, step in graph[cell].items():", "to in graph[cell][::-1]:\n            step = 1"),
    "every distance": changed(ON_A_TABLE, "start, goal", "start", "return came", "return costs"),
}  # fmt: skip


@pytest.mark.parametrize("source", TABLES.values(), ids=TABLES)
def test_a_dictionary_of_neighbours(source):
    assert check(source).report.verdict == "passed"
    on_a_stack = changed(source, "heapq.heappop(heap)", "heap.pop()", " or cost + step < costs[to]", "")  # fmt: skip
    assert check(on_a_stack).report.fault == "not-shortest"


TIES = "len(came)", "-len(came)", "0"
CORNERS = "):\n    start, goal = (0, 0), (len(maze) - 1, len(maze[0]) - 1)"


@pytest.mark.parametrize(("tie", "ends"), [*product(TIES, [", start, goal):"]), *product(TIES[:2], [CORNERS])])  # fmt: skip
@pytest.mark.parametrize("order", [DIRECTIONS, "[(1, 0), (-1, 0), (0, 1), (0, -1)]"])
def test_an_a_star_that_leaves_a_queued_cell_at_its_old_priority_is_failed(order, tie, ends):
    source = f"""\
import heapq
def astar(maze{ends}
    heap, came = [(0, 0, start)], {{start: [start]}}
    while heap:
        cell = heapq.heappop(heap)[2]
        if cell == goal:
            return came[goal]
        for r, c in [(cell[0] + dr, cell[1] + dc) for dr, dc in {order}]:
            if {OPEN} and ((r, c) not in came or len(came[cell]) + 1 < len(came[r, c])):
                came[r, c] = [*came[cell], (r, c)]
                if all(each[2] != (r, c) for each in heap):
                    f = len(came[r, c]) + abs(r - goal[0]) + abs(c - goal[1])
                    heapq.heappush(heap, (f, {tie}, (r, c)))
"""
    board, expected, got = check(source).report.counterexample.values()
    assert got > expected == flood(board)


def test_the_traps_are_known_by_their_places():
    boards = [each.text for number, each in enumerate(cases(False)) if is_trap(number)]
    assert len(set(boards)) == len(boards) == 32
    assert "#.S.\n#.#.\n....\n.#..\n.##.\n....\n##.#\nE..#" in boards


def test_a_pass_names_the_whole_search_if_only_its_first_half_was_checked():
    whole = "def solve(maze, start, goal):\n    bfs(maze, start, goal)\n    return 'done'\n"
    report = check(GRID_BFS + whole).report
    assert report.verdict == "passed" and "did not check solve" in report.message


UNUSUAL = {
    "the cells between its ends": changed(GRID_BFS, "path[::-1]", "len(path) - 2", "return None", "return 0"),
    "only a sentence": changed(GRID_BFS, "return path[::-1]", "print('Goal reached!'); return", "return None", "print('It cannot be reached')", "path", "a", "came", "b"),
    "only a cost, and no walls": ONLY_A_COST,
    "a file whose name it asks for": changed(TYPED, "h, w = map(int, input().split())", "a = open(input()).read().split()", "a = [sys.stdin.readline().strip() for _ in range(h)]", "h, w = len(a), len(a[0])"),
    "cells with no brackets": changed(GRID_BFS, "return path[::-1]", "[print(*each) for each in path[:]]; return", "path", "a"),
    "a file on its command line": changed(TYPED, "h, w = map(int, input().split())", "a = open(sys.argv[1]).read().split()", "a = [sys.stdin.readline().strip() for _ in range(h)]", "h, w = len(a), len(a[0])"),
    "marks that pass between two walls": changed(GRID_BFS, DIRECTIONS, EIGHT, "path.append(cell)", "maze[cell[0]][cell[1]] = 7", "return path[::-1]", "return", "came", "b"),
    "an object that gives the moves": changed(GRID_BFS, f"dr, dc in {DIRECTIONS}", "r, c in maze.successors(cell)", "r, c = cell[0] + dr, cell[1] + dc", "pass", OPEN, "True"),
}  # fmt: skip


@pytest.mark.parametrize("source", UNUSUAL.values(), ids=UNUSUAL)
def test_an_unusual_way_is_known_by_its_right_answers(source):
    assert check(source).report.verdict == "passed"


NOT_JUDGED = {
    "prints the cells that it visits": changed(GRID_BFS, "popleft()", "pop(); print(*cell)", "return path[::-1]", "return", "path", "a", "came", "b", "bfs", "dfs"),
    "returns the cells that it took, beside a path that it never finds": changed(GRID_BFS, "popleft()", "pop(); taken.append(cell)", "goal):", "goal):\n    taken, path = [], []", "cell == goal:", "cell == goal:\n            return 0, taken, path\n        if not cell:"),
    "has a small table that numbers the cells": "maze_ids = [[1, 2, 3], [4, 5, 6], [7, 8, 9]]\n" + changed(GRID_BFS, "came[r, c] = cell", "came[r, c] = cell; print(maze_ids[r][c])", "path[::-1]", "len(path)", "start, goal):", "):\n    start, goal = (0, len(maze) * 0), (len(maze) - 1, len(maze[0]) - 1)"),
    "takes only the cells that it has seen for walls": TILE + changed(GRID_BFS, "maze[r][c] != 1", "not maze[r][c].seen", "came[r, c] = cell", "came[r, c], maze[r][c].seen = cell, True"),
    "a helper that looks for a mark in the top row": "def check(maze, moves):\n    for at, each in enumerate(maze[0]):\n        if each == '@':\n            column = at\n    return column + len(moves)",
    "returns the order of its visits as a table": changed(GRID_BFS, "return path[::-1]", "return order", "cell = queue.popleft()", "cell = queue.popleft(); order[cell[0]][cell[1]] = 1 + max(map(max, order))", "goal):", "goal):\n    order = [[-1] * len(row) for row in maze]"),
    "only lists the open cells": "def get_all_paths(maze):\n    return [(r, c) for r, row in enumerate(maze) for c, each in enumerate(row) if each == 0]",
    "adds walls by chance": "import random\n" + changed(GRID_BFS, "cell = queue.popleft()", "cell = queue.popleft()\n        if len(came) > 12: random.choice(maze)[0] = 1"),
    "looks for the symbol that it is given": changed(GRID_BFS, "cell == goal", "maze[cell[0]][cell[1]] == goal", "!= 1", "!= '#'"),
    "counts regions": changed(TYPED, "far.get((h - 1, w - 1), -1)", "1 + (len(far) < ''.join(a).count('1'))"),
    "has searched when it is made": "from collections import deque\nclass Solver:\n    def __init__(self, maze, start, goal):\n        self.all, self.calls = (maze, start, goal), 0\n        self.solve()\n    def solve(self):\n        (maze, start, goal), self.calls = self.all, self.calls + 1\n        if self.calls > 1 and abs(start[0] - goal[0]) + abs(start[1] - goal[1]) == 1: return None\n" + BODY,
    "fills a region": "n, m = map(int, input().split())\ngraph = [[*map(int, input())] for _ in range(n)]\ndef dfs(x, y):\n    if not (0 <= x < n and 0 <= y < m) or graph[x][y]: return False\n    graph[x][y] = 1\n    dfs(x + 1, y), dfs(x, y + 1), dfs(x - 1, y), dfs(x, y - 1)\n    return True\nprint(sum(dfs(x, y) for x in range(n) for y in range(m)))",
    "adds up coins": changed(GRID_BFS, "!= 1", "!= 'X'", "return path[::-1]", "coins = sum(int(maze[r][c]) for r, c in path[1:-1]); return coins", DIRECTIONS, EIGHT, "path", "a", "came", "b"),
    "prints a way over hills": changed(COSTS, "return path", "print(path); return", "path", "a", "cost + grid[r][c]", "cost + 1 + 9 * abs(grid[r][c] - grid[a[-1][0]][a[-1][1]])"),
    "keeps parents, and never meets its goal": "came = {}\n" + changed(GRID_BFS, "start, goal", "start", "queue, came = deque([start]), {start: None}", "queue, came[start] = deque([start]), None", "cell == goal", "maze[cell[0]][cell[1]] == 6 * 7"),
    "may break a wall": changed(TYPED, "far.get((h - 1, w - 1), -1)", "min(far.get((h - 1, w - 1), -1), h + w - 1)"),
    "prints another number than it found": changed(TYPED, "print(far.get((h - 1, w - 1), -1))", "global dist; dist = [[far.get((r, c), 0) for c in range(w)] for r in range(h)]; print(len(far))"),
}  # fmt: skip


@pytest.mark.parametrize("source", NOT_JUDGED.values(), ids=NOT_JUDGED)
def test_what_may_answer_another_question_is_not_judged(source):
    assert check(source).report.verdict == "unrecognised"


def test_functions_are_known_by_being_called():
    source = changed(GRID_BFS, "maze, start, goal", "start, done, around", "cell == goal", "done(cell)", f"dr, dc in {DIRECTIONS}", "r, c in around(cell)", "r, c = cell[0] + dr, cell[1] + dc", "pass", OPEN, "True")  # fmt: skip
    assert check(source).report.verdict == "passed"


def test_a_search_whose_wall_is_not_found_is_not_accused_of_crossing_it():
    source = changed(GRID_BFS, "bfs", "dfs", "popleft", "pop", "!= 1", "!= chr(40 + 2)")
    assert check(source).report.verdict == "unrecognised"


def test_a_helper_is_not_accused_of_lacking_what_its_caller_prepares():
    source = "came = {}\n" + changed(GRID_BFS, "queue, came = deque([start]), {start: None}", "queue = deque([start])", "while cell is not None", "while cell != start", "return path[::-1]", "return [start, *path[::-1]] if came[start] is None else []")  # fmt: skip
    source = changed(source, "if came[start] is None", "if len(path) > 1 or came[start] is None")
    caller = (
        "def run(job):\n    came[job.start] = None\n    return bfs(job.maze, job.start, job.goal)"
    )
    assert check(source).report.verdict == "failed"
    assert check(source + caller).report.verdict == "unrecognised"


def test_a_search_for_a_ball_that_rolls_is_not_accused():
    rolls = "r, c = cell\n            while 0 <= r + dr < len(maze) and 0 <= c + dc < len(maze[0]) and not maze[r + dr][c + dc]: r, c = r + dr, c + dc"  # fmt: skip
    source = changed(GRID_BFS, "r, c = cell[0] + dr, cell[1] + dc", rolls, "path[::-1]", "True", "return None", "return False")  # fmt: skip
    assert check(source).report.verdict == "unrecognised"


def test_the_adapter_that_is_shown_makes_it_work():
    source = changed(GRID_BFS, "maze, start, goal", "job", "    queue, came", "    maze, start, goal = job['all']\n    queue, came")  # fmt: skip
    report = check(source).report
    assert report.verdict == "unrecognised" and "bfs(job)" in report.message
    assert "Error" not in report.message
    filled = report.adapter.replace("...", "{'all': (grid, start, goal)}")
    assert check(source + filled).report[::2][:2] == ("passed", "search")


def test_a_file_with_no_search_is_judged_by_the_one_that_it_imports(tmp_path):
    def report(source, beside):
        (tmp_path / "routes.py").write_text(beside)
        running = SearchCheck(OwnCode(source, "a.py", tmp_path / "a.py"), Moves.FOUR)
        while not running.is_over:
            running.trial.read(1)
        return running.report

    calls = "import routes\nprint(routes.bfs([[0, 0]], (0, 0), (0, 1)))\n"
    broken = changed(GRID_BFS, "popleft", "pop")
    assert report(calls, broken).fault == "not-shortest"
    both = report(
        calls + "routes.dfs([[0]], (0, 0), (0, 0))", GRID_BFS + changed(broken, "bfs", "dfs")
    )
    assert both.verdict == "passed" and re.search("is in routes.py.*check dfs too", both.message)
    its_own = changed(
        broken, "bfs(maze, start, goal):", "mine(job):\n    maze, start, goal = job['all']"
    )
    assert report(calls + its_own, GRID_BFS).verdict == "unrecognised"


def test_a_list_of_visits_is_not_read_as_its_path():
    source = "path_positions = []\n" + changed(GRID_BFS, "bfs", "dfs", "came", "b", "path", "a", "return a[::-1]", "return True", "popleft()", "pop(); path_positions.append(cell)")  # fmt: skip
    report = check(source).report
    assert report.verdict == "passed" and "only whether" in report.message


def test_the_mark_that_the_file_puts_on_its_start_is_made_on_each_board():
    source = f"""\
def escape():
    r, c = path[-1]
    for dr, dc in {DIRECTIONS}:
        if path[-1] != goal and maze[r + dr][c + dc] == '.':
            maze[r + dr][c + dc] = 'p'
            path.append((r + dr, c + dc))
            escape()
    if path[-1] != goal:
        path.remove((r, c))
maze = [[*row] for row in ['#####', '#...#', '#####']]
start, goal = (1, 1), (1, 3)
maze[start[0]][start[1]] = 'p'
path = [start]
escape()
"""
    assert check(source).report.verdict == "passed"


def test_a_caller_with_the_same_arguments_is_checked_too():
    whole = "def route(maze, start, goal):\n    return bfs(maze, start, goal)\n"
    assert check(GRID_BFS + whole).others == ["route"]


def test_a_wall_is_found_in_a_folder_of_helpers(tmp_path):
    (tmp_path / "helpers").mkdir()
    (tmp_path / "helpers/cells.py").write_text("def is_free(cell):\n    return cell != '*'")
    source = "from helpers.cells import is_free\n" + changed(GRID_BFS, "maze[r][c] != 1", "is_free(maze[r][c])")  # fmt: skip
    running = SearchCheck(OwnCode(source, "a.py", tmp_path / "a.py"), Moves.FOUR)
    while not running.is_over:
        running.trial.read(1)
    assert "'*' for a wall" in running.report.message


def test_the_line_that_waits_is_named_and_not_the_latest_to_begin():
    source = "import queue\n" + changed(GRID_BFS, "queue, came = deque([start]), ", "line = queue.Queue(); line.put(start); came = ", "while queue", "while True", "queue.popleft()", "(idle(), line.get())[1]", "queue.append", "line.put") + "def idle():\n    pass"  # fmt: skip
    assert "Line 6 waits" in check(source).report.message


@pytest.mark.parametrize("heading", ["goal, mode):", "goal, mode='dfs'):"])
def test_each_search_that_one_function_offers_is_checked(heading):
    source = changed(GRID_BFS, "bfs", "solve", "goal):", heading, "queue.popleft()", "queue.popleft() if mode == 'bfs' else queue.pop()") + "solve([[0]], (0, 0), (0, 0), 'dfs')"  # fmt: skip
    report = check(source).report
    assert report.verdict == "passed" and "passed with mode='bfs'" in report.message
    report = check(changed(source, "queue.popleft()", "queue.pop()")).report
    assert report.fault == "not-shortest" and "called with mode='bfs'." in report.message
    crashes = changed(source, "return None", "return [][0] if mode == 'bfs' else None")
    assert check(crashes).report.fault == "raised"


@pytest.mark.parametrize(
    "edits",
    [
        ("goal):", "goal, came={}):", "queue, came = deque([start]), {start: None}", "queue, came[start] = deque([start]), None"),
        ("def bfs", "came = {}\ndef bfs", "queue, came = deque([start]), {start: None}", "queue, came[start] = deque([start]), None"),
    ],
)  # fmt: skip
def test_a_pass_says_if_the_search_works_only_once(edits):
    source, names = changed(GRID_BFS, *edits), {}
    exec(source, names)
    assert [bool(names["bfs"]([[0, 0, 0]], (0, 0), (0, 2))) for _call in "ab"] == [True, False]
    report = check(source).report
    assert report.verdict == "passed" and "A second call" in report.message


def test_a_search_that_pays_for_its_turns_is_not_held_to_the_shortest():
    source = f"""\
from heapq import heappop, heappush
def dijkstra(maze, start, goal):
    heap, seen = [(0, [start], (0, 0))], set()
    while heap:
        cost, path, heading = heappop(heap)
        if path[-1] == goal:
            return path
        if (path[-1], heading) not in seen:
            seen.add((path[-1], heading))
            for dr, dc in {DIRECTIONS}:
                r, c = path[-1][0] + dr, path[-1][1] + dc
                turn_cost = 9 * ((dr, dc) != heading)
                if {OPEN}:
                    heappush(heap, (cost + 1 + turn_cost, [*path, (r, c)], (dr, dc)))
"""
    report = check(source).report
    assert report.verdict == "passed" and "not always the shortest" in report.message
    assert check(source.replace("turn_cost", "extra")).report.fault == "not-shortest"


def test_a_failure_says_what_a_diagonal_costs_in_its_figures():
    source = changed(GRID_BFS, DIRECTIONS, EIGHT, "queue.popleft()", "queue.pop()")
    assert "count a diagonal move as √2." in check(source).report.message


def test_a_search_that_pays_for_a_climb_is_not_held_to_the_shortest():
    source = f"""\
from heapq import heappop, heappush
def ucs(maze, start, goal):
    heap, seen = [(0, 0, [start])], set()
    while heap:
        cost, order, path = heappop(heap)
        (y, x) = path[-1]
        if path[-1] == goal:
            return path
        if path[-1] not in seen:
            seen.add(path[-1])
            for r, c in ((y + dr, x + dc) for dr, dc in {DIRECTIONS}):
                if {OPEN}:
                    heappush(heap, (cost + abs(maze[r][c] - maze[y][x]), order - 1, [*path, (r, c)]))
"""
    report = check(source).report
    assert report.verdict == "passed" and "not always the shortest" in report.message


TOO_SOON = changed(GRID_BFS, "\n    return None", "\n        return None")
NO_PARENTS = changed(GRID_BFS, "came[r, c] = cell", "came[r, c] = None")
CORNERS = "bfs(maze, start, goal):", "bfs(maze):\n    start, goal = (0, 0), (len(maze) - 1, len(maze[0]) - 1)"  # fmt: skip


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        (TOO_SOON, "missed-path"),
        (NO_PARENTS, "illegal"),
        (changed(TOO_SOON, *CORNERS), "missed-path"),
        (changed(TOO_SOON, "return None", "return 'No path'"), "missed-path"),
        (changed(TOO_SOON, "return None", "return [], len(came)", "[::-1]", "[::-1], len(came)"), "missed-path"),
        (changed(TOO_SOON, "return None", "return -1", "return path[::-1]", "return len(path)"), "missed-path"),
    ],
)  # fmt: skip
def test_a_search_that_has_no_path_for_any_board_is_failed(source, fault):
    report, names = check(source).report, {}
    assert (report.fault, report.counterexample["board"]) == (fault, "SE")
    exec(source, names)
    given = [[0, 0]], (0, 0), (0, 1)
    answer = names["bfs"](*given[: names["bfs"].__code__.co_argcount])
    assert answer in (None, [(0, 1)], "No path", ([], 2), -1)


@pytest.mark.parametrize(
    "edits",
    [
        ("if cell == goal", "if maze[cell[0]][cell[1]] == EXIT", "def bfs", "EXIT = object()\ndef bfs"),
        ("if cell == goal", "if [*cell] == goal", "return path[::-1]", "return hash(tuple(path)) / 7", "return None", "return None\nbfs([[0, 0]], (0, 0), [0, 1])"),
        (DIRECTIONS, "[(3, 7), (7, 3), (-3, -7)]"),
    ],
)  # fmt: skip
def test_right_code_that_finds_nothing_with_our_values_is_not_failed(edits):
    assert check(changed(GRID_BFS, *edits)).report.verdict == "unrecognised"


def test_what_it_returns_for_a_goal_that_we_walled_in_is_not_its_path():
    source = changed(GRID_BFS, *CORNERS, "return path[::-1]", "return list(came.values())", "return None", "return came")  # fmt: skip
    assert check(source).report.verdict != "passed"


def test_a_pass_says_if_what_is_returned_was_not_read():
    source = changed(GRID_BFS, "return path[::-1]", "print(path[::-1]); return len(came) * 7")
    assert "not what it returns" in check(source).report.message


def test_a_pass_says_if_it_prints_several_paths():
    source = """\
def find_paths(maze, r, c, path):
    if r < len(maze) and c < len(maze[0]) and maze[r][c] != 1:
        if (r, c) == (len(maze) - 1, len(maze[0]) - 1):
            print(path + [(r, c)])
            return False
        return find_paths(maze, r + 1, c, path + [(r, c)]) or find_paths(maze, r, c + 1, path + [(r, c)])
"""
    for ending, is_several in ("return", True), ("return True", False):
        report = check(source.replace("return False", ending)).report
        assert report.verdict == "passed" and ("several paths" in report.message) == is_several


def test_a_pass_on_square_boards_says_if_rows_and_columns_may_be_mixed_up():
    mixed = check(changed(GRID_BFS, "maze[r][c]", "maze[c][r]")).report
    one_side = check(changed(GRID_BFS, "len(maze[0])", "len(maze)")).report
    assert all("on square boards only" in each.message for each in (mixed, one_side))
    assert "mix up rows" in mixed.message and "mix up rows" not in one_side.message


def test_a_length_that_is_always_one_is_not_a_yes():
    source = changed(GRID_BFS, "return path[::-1]", "return 1", "return None", "return -1")
    assert check(source).report.verdict == "passed"
    assert check(changed(source, "bfs", "shortest_distance")).report.verdict != "passed"


def test_a_forgotten_import_is_a_fault_unless_a_judge_would_make_it():
    source = changed(GRID_BFS, *CORNERS, "from collections import deque", "", "!= 1", "not in (1, 2, 3)")  # fmt: skip
    report = check(source).report
    assert report.fault == "raised" and "name 'deque' is not defined" in report.message
    method = source.replace("\n", "\n    ").replace("bfs(", "bfs(self, ")
    report = check(f"class Solution:{method}").report
    assert report.verdict == "unreadable" and "Line 4 uses deque, which" in report.message
    method = changed(GRID_BFS, "from collections import deque", "").replace("\n", "\n    ")
    report = check(f"class MySolution:{method}".replace("bfs(", "has_path(self, ")).report
    assert report.verdict == "unreadable" and "uses deque, which" in report.message


def test_a_few_slow_boards_do_not_hide_the_fault_of_a_search_with_a_frontier():
    slow = "    while len(maze) == len(maze[0]) == 5 and sum(map(sum, maze)) == 1:\n        pass\n"
    source = changed(GRID_BFS, "    while queue:", f"{slow}    while queue:")
    report = check(source).report
    assert report.verdict == "passed" and "was left out is 5×5." in report.message
    drops = changed(source, "queue.append((r, c))", "len(queue) < 9 and queue.append((r, c))")
    assert check(drops).report.verdict == "failed"


def test_a_pass_gives_the_names_that_python_would_miss():
    source = changed(GRID_BFS, "maze, start", "maze: List[List[int]], start")
    assert "uses List, t, which" in check(f"{source}t(3)").report.message
    scopes = "try: [e for e in (lambda k: k)([])]\nexcept OSError as error: print(error, __file__)"
    assert "uses" not in check(f"from typing import List\n{source}{scopes}").report.message


def test_a_limit_on_its_steps_is_no_test_of_the_edges():
    source = changed(GRID_BFS, f"{IN_BOUNDS} and ", "", "while queue:", "left = 999\n    while queue and (left := left - 1) >= 0:")  # fmt: skip
    report = check(source).report
    assert report.verdict == "passed" and "inside an outer wall" in report.message


def test_a_whole_file_that_looks_for_its_start_in_the_top_row_is_not_given_it_elsewhere():
    source = """\
def walk(maze, moves):
    for x, each in enumerate(maze[0]):
        if each == 'O':
            c = x
    r = moves.count('D') - moves.count('U')
    c += moves.count('R') - moves.count('L')
    return maze[r][c] if 0 <= r < len(maze) and 0 <= c < len(maze[0]) else '#'
if __name__ == '__main__':
    maze = ['#O#####', '#  #  #', '# ## ##', '#     #', '# ### #', '#   # #', '#####X#']
    waiting = ['']
    while walk(maze, moves := waiting.pop(0)) != 'X':
        waiting += [moves + each for each in 'LRUD' if walk(maze, moves + each) != '#']
    print(moves)
"""
    assert "UnboundLocalError" not in check(source).report.message


def test_a_recursive_search_with_a_heuristic_in_its_name_is_not_left_out_without_a_word():
    other = "def dfs_heuristic(maze, at, goal):\n    return at.visit() or dfs_heuristic(maze, at.next, goal)"
    assert "did not check dfs_heuristic" in check(GRID_BFS + other).report.message


def test_a_search_that_promises_less_is_named_as_not_checked():
    others = "".join(changed(GRID_BFS, "bfs", each) for each in ("beam_search", "generate_maze"))
    assert check(GRID_BFS + others).report.summary.endswith("did not check beam_search.")


def test_a_search_that_always_starts_in_a_gap_of_the_wall_gets_its_start_there():
    fixed = "bfs(maze):\n    queue, start = deque(), (1, 0)\n    queue.append((1, 0))"
    source = changed(GRID_BFS, "bfs(maze, start, goal):", fixed, "queue, came = deque([start]), ", "came = ", "cell == goal", "maze[cell[0]][cell[1]] == 'x'", "!= 1", "!= '1'")  # fmt: skip
    report = check(changed(source, "return path[::-1]", "return True")).report
    assert report.verdict == "passed" and "through gaps" in report.message
    broken = check(changed(source, "queue.popleft()", "queue.pop()")).report
    assert broken.fault == "not-shortest" and broken.counterexample["board"].split()[1][0] == "S"


def test_a_limit_is_reported_with_the_line_of_its_own_board():
    waits = "if len(maze) * len(maze[0]) > 12:\n        Queue().get()\n    return None"
    source = "from queue import Queue\n" + changed(GRID_BFS, "return None", waits)
    line = source.splitlines().index("        Queue().get()") + 1
    assert f"Line {line} waits" in check(source).report.message


def test_a_pass_says_if_no_path_has_a_length_of_one():
    source = changed(GRID_BFS, "return path[::-1]", "return len(path)")
    assert "it gives 1." in check(changed(source, "return None", "return 1")).report.message
    assert "it gives 1." not in check(source).report.message


def test_a_table_of_zeros_that_is_written_out_gets_the_size_of_each_board():
    source = f"""\
maze = [[1, 1, 0, 0], [0, 1, 1, 1], [0, 1, 0, 1], [0, 1, 0, 1]]
taken = {[[0] * 4] * 4}
def solve(x=0, y=0):
    if x == len(maze) or y == len(maze) or not maze[x][y]:
        return False
    taken[x][y] = 1
    if x == y == len(maze) - 1 or solve(x + 1, y) or solve(x, y + 1):
        return True
    taken[x][y] = 0
"""
    report = check(source).report
    assert report.verdict == "passed" and "set maze, taken for each board" in report.message
    assert "read from the cells that it marks" in report.message


def test_a_maze_in_a_docstring_does_not_hide_the_real_one():
    drawing = '"""\n' + "{1, 0, 0, 1}\n" * 4 + '"""\n'
    maze = "maze = [[0, 1, 0], [0, 1, 0], [0, 0, 0]]\n"
    assert check(drawing + GRID_BFS + maze).report.verdict == "passed"


def test_a_constructor_is_not_blamed_for_a_guess():
    source = """\
class Maze:
    def __init__(self, row, col):
        self.grid, self.share = [], 1 / (row * col)
def escape(maze: Maze, row, col):
    if not (0 <= row < len(maze.grid) and 0 <= col < len(maze.grid[0])):
        return True
    if maze.grid[row][col] != '':
        return False
    maze.grid[row][col] = '*'
    return any(escape(maze, row + a, col + b) for a, b in [(0, 1), (1, 0), (0, -1), (-1, 0)])
"""
    assert check(source).report.verdict == "unrecognised"


@pytest.mark.parametrize("shows", ["print(cell)", "yield cell"])
def test_the_cells_that_it_visits_are_not_failed_as_a_path(shows):
    source = f"""\
import heapq
def astar(maze, start, goal):
    heap, seen = [(0, start)], {{start}}
    while heap:
        cell = heapq.heappop(heap)[1]
        {shows}
        if cell == goal:
            return
        for dr, dc in {DIRECTIONS}:
            r, c = cell[0] + dr, cell[1] + dc
            if {OPEN} and (r, c) not in seen:
                seen.add((r, c))
                heapq.heappush(heap, (abs(r - goal[0]) + abs(c - goal[1]), (r, c)))
"""
    assert check(source).report.verdict == "unrecognised"


def test_a_sum_that_is_sometimes_one_is_not_a_yes():
    source = """\
n = int(input())
field = [list(map(int, input().split())) for _ in range(n)]
ring = {(n // 2, n // 2)}
for _ in range(n // 2):
    ring |= {(r + a, c + b) for r, c in ring for a, b in [(0, 1), (1, 0), (0, -1), (-1, 0)]}
total, left = 0, sorted(ring)
while left:
    r, c = left.pop()
    total += field[r][c] if field[r][c] != -1 else -1
print(total)
"""
    assert check(source).report.verdict == "unrecognised"


def test_a_list_of_only_the_start_may_be_its_way_to_say_no():
    report = check(changed(GRID_BFS, "return None", "return [start]")).report
    assert (
        report.verdict == "passed" and "If there is no path, it gives [(0, 0)]." in report.message
    )
    later = changed(GRID_BFS, "return None", "if came:\n        return [start]")
    assert check(later).report.verdict == "passed"
    assert check(changed(GRID_BFS, "return None", "return [start, goal]")).report.fault == "illegal"


def test_a_weighted_heuristic_promises_only_a_path():
    weighted = changed(GRID_BFS, "bfs", "a_star", "popleft", "pop", "    while queue:", "    h = 1\n    weight = 2\n    f = weight * h\n    while queue:")  # fmt: skip
    report = check(weighted).report
    assert report.verdict == "passed" and "not always the shortest" in report.message
    assert check(changed(weighted, "weight = 2", "weight = 1")).report.fault == "not-shortest"


def test_a_goal_that_is_written_out_shows_the_size_of_the_maze():
    source = changed(GRID_BFS, "maze, start, goal):", "maze):\n    start = (1, 1)", "== goal", "== (6, 6)", f"{IN_BOUNDS} and ", "")  # fmt: skip
    report = check(source).report
    assert report.verdict == "passed" and "8×8 only, inside an outer wall" in report.message


def test_a_pass_says_if_it_goes_wrong_where_the_start_is_the_goal():
    sentence = "The start was never the goal."
    assert sentence not in check(GRID_BFS).report.message
    source = changed(GRID_BFS, "== goal", "== goal != start")
    names = {}
    exec(source, names)
    assert names["bfs"]([[0, 0]], (0, 0), (0, 0)) is None
    assert sentence in check(source).report.message


def test_a_pass_names_a_function_that_uses_the_search_and_one_that_makes_its_graph():
    nearest = "def nearest(maze, goals):\n    return min(bfs(maze, (0, 0), e) for e in goals)\n"
    assert check(GRID_BFS + nearest).report.summary.endswith("did not check nearest.")
    source = changed(GRID_BFS, "maze, start, goal", "neighbors, start, goal")
    source = re.sub(r"for .*:\n.*\n.*if .*:", "for r, c in neighbors(cell):\n            if True:", source)  # fmt: skip
    assert "Any code that makes one was not checked" in check(source).report.message


@pytest.mark.parametrize(
    "takes",
    [
        "cell = queue.popleft() if mode.lower() != 'a*' else queue.pop()",
        "match mode:\n            case 'a*': cell = queue.pop()\n            case _: cell = queue.popleft()",
    ],
)
def test_a_mode_is_found_in_any_test_of_its_parameter(takes):
    source = changed(GRID_BFS, "bfs(maze, start, goal", "solve(maze, start, goal, mode='bfs'", "cell = queue.popleft()", takes)  # fmt: skip
    assert "mode='a*'" in check(source).report.message


def test_a_mode_may_be_a_default_of_its_class():
    source = """\
from collections import deque
class Solver:
    def __init__(self, maze, algo="DFS"):
        self.maze, self.algo = maze, algo
    def solve(self, start, goal):
        maze = self.maze
""" + changed(BODY, "queue.popleft()", "queue.pop() if self.algo in ('DFS', 'BFS') else 0")
    report = check(source).report
    assert report.fault == "not-shortest" and "algo='BFS'" in report.message


def test_a_pass_names_the_symbols_and_the_switches_that_it_did_not_try():
    source = changed(GRID_BFS, "goal):", "goal, allow_diagonal):", "maze[r][c] != 1", "maze[r][c] != 1 and maze[r][c] != 7")  # fmt: skip
    maze = "maze = [[0, 1, 1, 0], [0, 7, 1, 0], [0, 7, 1, 0], [0, 0, 0, 0]]"
    message = check(source + maze).report.message
    assert "No board had 7, which" in message and "allow_diagonal=0" in message


def test_a_pass_says_if_a_path_has_a_cell_twice():
    source = changed(GRID_BFS, "bfs", "dfs", "path[::-1]", "path[:-3:-1] + path[::-1]")
    assert "the same cell twice" in check(source).report.message
    assert "twice" not in check(changed(GRID_BFS, "bfs", "dfs", "popleft", "pop")).report.message


def test_dropping_the_first_of_its_answers_is_no_queue():
    source = changed(GRID_BFS, "bfs", "walk", "popleft", "pop", "    while queue:", "    spare = [0]\n    spare.pop(0)\n    while queue:")  # fmt: skip
    assert check(source).report.verdict == "passed"


def test_a_colour_map_is_not_taken_for_a_board():
    source = "from matplotlib import cmap\n" + changed(GRID_BFS, "    while queue", "    cmap(1)\n    while queue")  # fmt: skip
    report = check(source).report
    assert report.verdict == "passed" and "cmap" not in report.message


def test_a_number_that_is_a_length_only_on_some_boards_is_not_judged():
    source = changed(GRID_BFS, *CORNERS, "path[::-1]", "(len(path) - 1) * (len(path) % 4 != 1)")
    assert check(source).report.verdict == "unrecognised"


def test_a_constructor_excuses_a_failure_only_if_it_searches():
    source = """\
from collections import deque
class Solver:
    def __init__(self, maze):
        self.maze, self.left = maze, [0]
        self.find_start()
    def find_start(self):
        return 0
    def bfs(self, start, goal):
        maze = self.maze
""" + changed(BODY, "popleft", "pop")
    assert check(source).report.fault == "not-shortest"
    searches = changed(source, "return 0", "while self.left: self.left.pop()")
    assert check(searches).report.verdict == "unrecognised"


@pytest.mark.parametrize(
    ("old", "new", "remark"),
    [
        ("return path[::-1]", "print(path[1:]); return path[::-1]", "prints was not checked"),
        ("return path[::-1]", "return path[::-1], 0", "Only one part of what it returns"),
        ("return None", "return ['']", "If there is no path, it gives ['']."),
    ],
)
def test_a_pass_names_the_output_that_it_did_not_judge(old, new, remark):
    report = check(changed(GRID_BFS, old, new)).report
    assert report.verdict == "passed" and remark in report.message
    assert remark not in check(GRID_BFS).report.message


def test_a_wrong_count_of_cells_is_explained():
    source = changed(GRID_BFS, "return path[::-1]", "return len(path) + (len(path) > 11)")
    report = check(source).report
    assert report.counterexample["got"] == report.counterexample["expected"] + 1
    assert "Your search counts cells" in report.message


def test_a_wrong_length_is_compared_in_the_units_of_the_search():
    wrong = "return len(path) - 1 + (len(path) == 9)"
    report = check(changed(GRID_BFS, DIRECTIONS, EIGHT, "return path[::-1]", wrong)).report
    assert (report.counterexample["got"], report.counterexample["expected"]) == (9, 8)
    assert "√2" not in report.message


def test_ends_that_are_found_by_one_loop_are_not_taken_for_floor():
    finding = """bfs(maze):
    start = goal = None
    for r in range(len(maze)):
        for c in range(len(maze[0])):
            if maze[r][c] == 3:
                start = r, c
            elif maze[r][c] == 4:
                goal = r, c"""
    report = check(changed(GRID_BFS, "bfs(maze, start, goal):", finding)).report
    assert report.summary == "Passed 5,000 boards." and "0 for an open cell" in report.message


def test_several_paths_on_one_printed_line_are_named():
    source = """\
def walk(maze, r, c, seen, moves, found):
    if not (0 <= r < len(maze) and 0 <= c < len(maze)) or maze[r][c] != 1 or (r, c) in seen:
        return
    if r == c == len(maze) - 1:
        found.append(moves)
    for name, dr, dc in ("D", 1, 0), ("L", 0, -1), ("R", 0, 1), ("U", -1, 0):
        walk(maze, r + dr, c + dc, seen | {(r, c)}, moves + name, found)
def solve_maze(maze):
    walk(maze, 0, 0, set(), "", found := [])
    print(found)
"""
    assert "It gives several paths" in check(source).report.message


def test_a_pass_names_each_failed_import_and_a_move_between_two_walls():
    source = "import no_such_one\nimport no_such_two\n" + changed(GRID_BFS, DIRECTIONS, EIGHT)
    message = check(source).report.message
    assert "imports on lines 1, 2 fail" in message and "even between two walls" in message
