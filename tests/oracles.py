"""Slow, plain answers to check ours against. They share no code with the product."""

import random
from collections import deque

import networkx

from game.algorithms.grid.board import Board, Cell
from game.files.text_board import parse_text_board


def hanoi_neighbours(pegs):
    """Positions are tuples of pegs, smallest disk first."""
    for disk, source in enumerate(pegs):
        for target in range(3):
            if target != source and not {source, target} & set(pegs[:disk]):
                yield (*pegs[:disk], target, *pegs[disk + 1 :])


def hanoi_distances(goal):
    distances, queue = {goal: 0}, deque([goal])
    while queue:
        position = queue.popleft()
        for neighbour in hanoi_neighbours(position):
            if neighbour not in distances:
                distances[neighbour] = distances[position] + 1
                queue.append(neighbour)
    return distances


def traced_fibonacci(n, base):
    """The value, and the stack of arguments after each call and each return."""
    stack, trace = [], []

    def fib(n):
        stack.append(n)
        trace.append(list(stack))
        value = (1 if base else n) if n <= base + 1 else fib(n - 1) + fib(n - 2)
        stack.pop()
        trace.append(list(stack))
        return value

    return fib(n), trace


def board_of(rows):
    return parse_text_board(rows.replace("/", "\n")).board


def random_board(seed):
    dice = random.Random(seed)
    width, height = dice.randint(2, 9), dice.randint(2, 9)
    terrain = [0, 1, 1, 1] + [dice.randint(2, 9)] * dice.choice([0, 0, 2])
    cells = bytearray(dice.choice(terrain) for _ in range(width * height))
    places = dice.sample(range(width * height), dice.choice([2, 2, 3]))
    for place in places:
        cells[place] = max(1, cells[place])
    return Board(width, height, bytes(cells), *(Cell(i % width, i // width) for i in places))


def open_neighbours(board, cell):
    """Up, right, down, left."""
    x, y = cell
    around = [Cell(x, y - 1), Cell(x + 1, y), Cell(x, y + 1), Cell(x - 1, y)]
    return [each for each in around if each in board and board[each] != 0]


def graph_of(board):
    graph = networkx.DiGraph()
    for cell in (Cell(x, y) for x in range(board.width) for y in range(board.height)):
        if board[cell]:
            graph.add_node(cell)
            graph.add_weighted_edges_from(
                (cell, to, board[to]) for to in open_neighbours(board, cell)
            )
    return graph


def cheapest_cost(board):
    graph, stops = graph_of(board), list(board.markers.values())
    try:
        return sum(
            networkx.dijkstra_path_length(graph, *stops[i : i + 2]) for i in range(len(stops) - 1)
        )
    except networkx.NetworkXNoPath:
        return None


def textbook_search(board, name):
    """Each expansion, with the queue that it leaves: a plain list, sorted every time."""
    cost, pushed_at, done, clock = {board.start: 0}, {board.start: 0}, set(), 0

    def rank(cell):
        manhattan = abs(cell.x - board.goal.x) + abs(cell.y - board.goal.y)
        return {
            "bfs": (pushed_at[cell],),
            "dfs": (-pushed_at[cell],),
            "dijkstra": (cost[cell], -pushed_at[cell]),
            "astar": (cost[cell] + manhattan, -pushed_at[cell]),
        }[name]

    queue = [board.start]
    while queue:
        cell = queue[0]
        done.add(cell)
        neighbours = [] if cell == board.goal else open_neighbours(board, cell)
        for each in reversed(neighbours) if name == "dfs" else neighbours:
            new = cost[cell] + (1 if name in ("bfs", "dfs") else board[each])
            if each not in done and (name == "dfs" or each not in cost or new < cost[each]):
                clock += 1
                cost[each], pushed_at[each] = new, clock
        queue = sorted(cost.keys() - done, key=rank)
        yield cell, [(each, cost[each]) for each in queue]
        if cell == board.goal:
            return
