"""Slow, plain answers to check ours against. They share no code with the product."""

import functools
import math
import random
from collections import deque
from fractions import Fraction
from itertools import count, pairwise

import networkx

from game.core.files.source import Source
from game.search.space import Ties
from game.subjects.grid.files.boards.reader import read_board
from game.subjects.grid.model import shapes
from game.subjects.grid.model.board import Board, Cell
from game.subjects.grid.model.rules import HEURISTICS, Moves, Rules


def hanoi_neighbours(pegs, peg_count=3, rule="classic"):
    """Crossings are tuples of pegs, smallest disk first."""
    for disk, source in enumerate(pegs):
        for target in range(peg_count):
            hop = "ABCDEFGH"[source] + "ABCDEFGH"[target]
            if hop not in {"adjacent": "AB BA BC CB", "cyclic": "AB BC CA"}.get(rule, hop):
                continue
            if target != source and not {source, target} & set(pegs[:disk]):
                yield (*pegs[:disk], target, *pegs[disk + 1 :])


def hanoi_distances(start, peg_count=3, rule="classic"):
    distances, queue = {start: 0}, deque([start])
    while queue:
        position = queue.popleft()
        for neighbour in hanoi_neighbours(position, peg_count, rule):
            if neighbour not in distances:
                distances[neighbour] = distances[position] + 1
                queue.append(neighbour)
    return distances


def traced_fibonacci(n, base, memoized=False):
    """The value; and after each call and each return, the stack, and the cache's hits and size."""
    stack, trace = [], []

    def note():
        info = body.cache_info() if memoized else None
        trace.append((list(stack), info and (info.hits, info.currsize)))

    def fib(n):
        stack.append(n)
        note()
        value = body(n)
        stack.pop()
        note()
        return value

    def body(n):
        return (1 if base else n) if n <= base + 1 else fib(n - 1) + fib(n - 2)

    body = functools.cache(body) if memoized else body
    return fib(n), trace


def board_of(rows):
    return read_board(Source("board", rows.replace("/", "\n").encode())).board


def painted(board, cells, value):
    return shapes.painted(board, shapes.stroke(cells, 1), value)


@functools.cache
def random_board(seed):
    dice = random.Random(seed)
    width, height = dice.randint(2, 11), dice.randint(2, 11)
    terrain = [0, 1, 1, 1] + [dice.randint(2, 9)] * dice.choice([0, 0, 2])
    cells = bytearray(dice.choice(terrain) for _ in range(width * height))
    places = dice.sample(range(width * height), dice.choice([2, 2, 3]))
    for place in places:
        cells[place] = max(1, cells[place])
    return Board(width, height, bytes(cells), *(Cell(i % width, i // width) for i in places))


def random_rules(seed, search):
    dice = random.Random(f"rules {seed}")
    return Rules(
        search.only_moves or dice.choice(list(Moves)),
        dice.choice([None, *HEURISTICS.values()]),
        dice.choice([0, 0.5, 1, 1, 1, 1.5, 4]),
        "".join(dice.sample("URDL", 4)),
        dice.choice(list(Ties)),
    )


def open_neighbours(board, cell, moves="4", order="URDL"):
    def is_open(dx, dy):
        at = Cell(cell[0] + dx, cell[1] + dy)
        return at in board and board[at] != 0

    straight = {"U": (0, -1), "R": (1, 0), "D": (0, 1), "L": (-1, 0)}
    diagonal = {"U": (1, -1), "R": (1, 1), "D": (-1, 1), "L": (-1, -1)}
    free_sides_needed = {"4": 3, "8": 2, "8-cut": 1, "8-squeeze": 0}[moves]
    ways = [straight[letter] for letter in order] + [
        (dx, dy)
        for dx, dy in map(diagonal.get, order)
        if is_open(dx, 0) + is_open(0, dy) >= free_sides_needed
    ]
    return [Cell(cell[0] + dx, cell[1] + dy) for dx, dy in ways if is_open(dx, dy)]


def share_within(cell, one, other):
    """Returns the share of a line that is in a cell's closed square, or None if it misses it."""
    low, high = Fraction(0), Fraction(1)
    for centre, start, end in zip(cell, one, other, strict=True):
        if start != end:
            edges = [Fraction(2 * (centre - start) + side, 2 * (end - start)) for side in (-1, 1)]
            low, high = max(low, min(edges)), min(high, max(edges))
        elif centre != start:
            return None
    return high - low if low <= high else None


def in_sight(board, one, other):
    xs, ys = (range(min(ends), max(ends) + 1) for ends in zip(one, other, strict=True))
    walls = (Cell(x, y) for x in xs for y in ys if not board[Cell(x, y)])
    return all(share_within(wall, one, other) is None for wall in walls)


def move_cost(board, cell, to):
    return board[to] * math.dist(cell, to)


def graph_of(board, moves="4"):
    graph = networkx.DiGraph()
    for cell in (Cell(x, y) for x in range(board.width) for y in range(board.height)):
        if board[cell]:
            graph.add_node(cell)
            for to in open_neighbours(board, cell, moves):
                graph.add_edge(cell, to, weight=move_cost(board, cell, to))
    return graph


@functools.cache
def cheapest_cost(board, moves="4"):
    graph = graph_of(board, moves)
    try:
        return sum(
            networkx.dijkstra_path_length(graph, *leg) for leg in pairwise(board.markers.values())
        )
    except networkx.NetworkXNoPath:
        return None


# What a move of cost c, into a cell of heuristic h, adds to a running sum; and the rank of a sum.
TEXTBOOK = {
    "bfs": (lambda c, h: 1, lambda total, h: 0),
    "dfs": (lambda c, h: 1, lambda total, h: 0),
    "dijkstra": (lambda c, h: c, lambda total, h: total),
    "astar": (lambda c, h: c, lambda total, h: total + h),
    "greedy": (lambda c, h: 0, lambda total, h: h),
    "swarm": (lambda c, h: c + h**2, lambda total, h: total),
    "convergent-swarm": (lambda c, h: c * h**7, lambda total, h: total),
}


def textbook_search(board, name, moves="4", order="URDL", ties="newest"):
    """Each expansion, and the queue that it leaves, as (cell, true cost, parent).

    The queue is a plain list, sorted every time. The heuristic is Manhattan distance.
    """
    added, rank = TEXTBOOK[name]
    direction = {"bfs": 1, "dfs": -1}.get(name, -1 if ties == "newest" else 1)
    total, known, pushed_at, done = {board.start: 0}, {board.start: (0, None)}, {}, set()
    clock = count()

    def h(cell):
        return abs(cell.x - board.goal.x) + abs(cell.y - board.goal.y)

    queue = [board.start]
    while queue:
        cell = queue[0]
        done.add(cell)
        neighbours = [] if cell == board.goal else open_neighbours(board, cell, moves, order)
        for each in reversed(neighbours) if name == "dfs" else neighbours:
            c = move_cost(board, cell, each)
            new = total[cell] + added(c, h(each))
            if each not in done and (
                name == "dfs" or each not in total or new < total[each] - 1e-6
            ):
                total[each], pushed_at[each], known[each] = (
                    new,
                    next(clock),
                    (known[cell][0] + c, cell),
                )
        queue = sorted(
            total.keys() - done,
            key=lambda c: (round(rank(total[c], h(c)), 5), direction * pushed_at[c]),
        )
        yield (cell, *known[cell]), [(each, *known[each]) for each in queue]
        if cell == board.goal:
            return
