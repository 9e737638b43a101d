"""Textbook searches on a dictionary of neighbours, with exact numbers and nothing from the game."""

import math
import re
from itertools import count
from typing import NamedTuple


class Problem(NamedTuple):
    names: list
    edges: list  # source, target, cost, and whether it is one way
    h: dict
    start: str
    goals: list


class Path(NamedTuple):
    nodes: tuple
    cost: object
    age: int

    @property
    def end(self):
        return self.nodes[-1]


class Run:
    def __init__(self):
        self.taken = []
        self.queues = []  # after each step, with the next to be taken first
        self.found = None
        self.last_round = 0  # its index in `taken`
        self.is_cut_short = False


def alphabet(name):
    letters, digits = re.fullmatch(r"(\D*)(\d*)", name).groups()
    return letters.lower(), int(digits or -1)


def neighbours(problem, order="file", backward=False):
    around = {name: {} for name in problem.names}
    for source, target, cost, one_way in problem.edges:
        if backward:
            source, target = target, source
        around[source][target] = cost
        if not one_way:
            around[target][source] = cost
    arranged = {"file": list, "reverse": reversed}.get(order, lambda it: sorted(it, key=alphabet))
    return {name: {to: own[to] for to in arranged(own)} for name, own in around.items()}


def distances(problem):
    """Floyd and Warshall's table."""
    around, names = neighbours(problem), problem.names
    table = {(a, b): 0 if a == b else around[a].get(b, math.inf) for a in names for b in names}
    for via in names:
        for a, b in table:
            table[a, b] = min(table[a, b], table[a, via] + table[via, b])
    return table


def to_goal(problem):
    table = distances(problem)
    return {a: min((table[a, b] for b in problem.goals), default=math.inf) for a in problem.names}


def tie(path, ties):
    first = {"alphabetical": alphabet(path.end), "oldest": 0, "newest": -path.age}[ties]
    return first, path.age


def search(problem, name, rules, most_steps):
    if name == "bidirectional-dijkstra":
        return from_both_ends(problem, rules)
    run = Run()
    if rules.goal_test == "queued" and problem.start in problem.goals:
        run.found = Path((problem.start,), 0, 0)
        return run
    limit = {"iterative-deepening": 0, "ida-star": problem.h[problem.start]}.get(name, math.inf)
    while True:
        run.last_round = len(run.taken)
        over = one_round(run, problem, name, rules, limit, most_steps)
        run.is_cut_short = len(run.taken) == most_steps
        if run.found or run.is_cut_short or not over:
            return run
        limit = min(over)


def one_round(run, problem, name, rules, limit, most_steps):  # noqa: C901 (it is one textbook loop)
    """Returns the ranks that were over the limit."""
    around, ages, over = neighbours(problem, rules.order), count(1), []
    is_deep = name in ("dfs", "iterative-deepening", "ida-star")

    def length(path):
        return len(path.nodes) - 1 if name == "iterative-deepening" else path.cost

    def rank(path):
        h = problem.h[path.end]
        return {"astar": path.cost + h, "ida-star": path.cost + h, "greedy": h}.get(
            name, length(path)
        )

    def is_wanted(path):
        earlier = [each for each in queued if each.end == path.end]
        is_better = all(length(path) < length(each) for each in earlier)
        if rules.revisit == "cheaper":
            return is_better
        if rules.revisit != "never":
            return rules.revisit == "always" or path.end not in path.nodes[:-1]
        if name in ("bfs", "greedy"):
            return not earlier
        return path.end not in closed and (is_deep or is_better)

    queue = [Path((problem.start,), 0, 0)]
    queued, closed = list(queue), set()
    while queue and not run.found and len(run.taken) < most_steps:
        run.taken.append(path := queue.pop(0))
        closed.add(path.end)
        children = []
        if path.end in problem.goals:
            run.found = path
        for node, cost in () if run.found else around[path.end].items():
            if not is_wanted(child := Path((*path.nodes, node), path.cost + cost, next(ages))):
                continue
            if rank(child) > limit:
                over.append(rank(child))
                continue
            children.append(child)
            queued.append(child)
            if rules.goal_test == "queued" and node in problem.goals:
                run.found = child
                break
        if rules.revisit in ("never", "cheaper"):
            queue = [old for old in queue if all(old.end != new.end for new in children)]
        queue = children + queue if is_deep else queue + children
        if name in ("astar", "dijkstra", "greedy"):
            queue.sort(key=lambda each: (rank(each), tie(each, rules.ties)))
        run.queues.append(list(queue))
    return over


def from_both_ends(problem, rules):
    run, ages = Run(), count(1)
    if len(problem.goals) != 1:
        return run
    roots = problem.start, problem.goals[0]
    arounds = [neighbours(problem, rules.order, backward) for backward in (False, True)]
    best = [{root: Path((root,), 0, 0)} for root in roots]
    queues, radii, side = [list(own.values()) for own in best], [0, 0], 0
    while queues[side] and not (run.found and sum(radii) >= run.found.cost):
        run.taken.append(path := queues[side].pop(0))
        radii[side], own = path.cost, best[side]
        for node, cost in arounds[side][path.end].items():
            if node not in own or path.cost + cost < own[node].cost:
                own[node] = Path((*path.nodes, node), path.cost + cost, next(ages))
                queues[side] = [each for each in queues[side] if each.end != node] + [own[node]]
        queues[side].sort(key=lambda each: (each.cost, tie(each, rules.ties)))
        for node in path.end, *arounds[side][path.end]:
            if node in best[1 - side]:
                there, back = best[0][node], best[1][node]
                if not run.found or there.cost + back.cost < run.found.cost:
                    run.found = Path(there.nodes + back.nodes[-2::-1], there.cost + back.cost, 0)
        side = 1 - side
        run.queues.append(queues[side] + queues[1 - side])
    return run


def by_recursion(problem, order):
    """Returns the order of the usual recursive depth-first search."""
    around, visited = neighbours(problem, order), []

    def visit(node):
        visited.append(node)
        return node in problem.goals or any(visit(to) for to in around[node] if to not in visited)

    visit(problem.start)
    return visited
