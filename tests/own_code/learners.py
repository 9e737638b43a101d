"""Solvers and searches as learners write them, each right, and mistakes to plant in them."""

GRID_BFS = """\
from collections import deque
def bfs(maze, start, goal):
    queue, came = deque([start]), {start: None}
    while queue:
        cell = queue.popleft()
        if cell == goal:
            path = []
            while cell is not None:
                path.append(cell)
                cell = came[cell]
            return path[::-1]
        for dr, dc in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
            r, c = cell[0] + dr, cell[1] + dc
            if 0 <= r < len(maze) and 0 <= c < len(maze[0]) and maze[r][c] != 1:
                if (r, c) not in came:
                    came[r, c] = cell
                    queue.append((r, c))
    return None
"""

GRAPH_A_STAR = """\
import heapq
def search(graph, start, goal):
    heap, best = [(0, 0, [start])], {start: 0}
    while heap:
        f, g, path = heapq.heappop(heap)
        cell = path[-1]
        if cell == goal:
            return path
        if g > best[cell]:
            continue
        for to in graph.neighbors(cell):
            new = g + graph.cost(cell, to)
            if to not in best or new < best[to]:
                best[to] = new
                h = abs(to[0] - goal[0]) + abs(to[1] - goal[1])
                heapq.heappush(heap, (new + h, new, path + [to]))
    return None
"""

CS188 = """\
import util
def uniformCostSearch(problem):
    fringe, closed = util.PriorityQueue(), set()
    fringe.push((problem.getStartState(), [], 0), 0)
    while not fringe.isEmpty():
        state, actions, cost = fringe.pop()
        if problem.isGoalState(state):
            return actions
        if state not in closed:
            closed.add(state)
            for to, action, step in problem.getSuccessors(state):
                fringe.push((to, actions + [action], cost + step), cost + step)
    return []
"""

EVERY_PATH = """\
def shortest(grid, start, end, path=()):
    r, c = start
    if not (0 <= r < len(grid) and 0 <= c < len(grid[0])) or grid[r][c] or start in path:
        return None
    if start == end:
        return [*path, end]
    around = (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)
    found = [shortest(grid, each, end, (*path, start)) for each in around]
    return min(filter(None, found), key=len, default=None)
"""

PRINTING = """\
def hanoi(n, source, spare, target):
    if n == 0:
        return
    hanoi(n - 1, source, target, spare)
    print("Move disk", n, "from", source, "to", target)
    hanoi(n - 1, spare, source, target)
"""

PRINT = 'print("Move disk", n, "from", source, "to", target)'
DIRECTIONS = "[(0, 1), (1, 0), (0, -1), (-1, 0)]"
EIGHT = "[(a, b) for a in (-1, 0, 1) for b in (-1, 0, 1)]"


def changed(source, *pairs):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    return source


LISTS = changed(PRINTING, PRINT, "target.append(source.pop())")
YIELDING = changed(PRINTING, PRINT, "yield source, target", "    hanoi(", "    yield from hanoi(")
NUMBERS = """\
def move(a, b, k):
    if k:
        move(a, 6 - a - b, k - 1)
        print(a, b)
        move(6 - a - b, b, k - 1)
"""
ADJACENT = """\
def hanoi(n, left, middle, right):
    if n:
        hanoi(n - 1, left, middle, right)
        print(left, "->", middle)
        hanoi(n - 1, right, middle, left)
        print(middle, "->", right)
        hanoi(n - 1, left, middle, right)
"""
ITERATIVE = """\
def solve(n):
    names = "ABC" if n % 2 else "ACB"
    for m in range(1, 2**n):
        print(names[(m & m - 1) % 3], names[((m | m - 1) + 1) % 3])
"""
