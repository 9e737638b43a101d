"""No right search on a graph is accused, and each planted mistake shows on a small graph."""

import networkx as nx
import pytest

from game.student.code import OwnCode
from game.student.graph_run import GraphRun
from game.student.recorder.graphs.cases import GraphCase, Trait, graph_cases
from game.student.recorder.graphs.judge import Order, begins_as
from game.workbench.filing.commands import FileCommands
from tests.driver import Driver
from tests.own_code import graph_learners as learners
from tests.own_code.learners import CS188, GRAPH_A_STAR, changed
from tests.own_code.test_checking_searches import check
from tests.scenes.test_own_code import card

STACK = changed(learners.CLASS_BFS, "bfs", "dfs", "pop(0)", "pop()")
RIGHT = {
    "indexed lists": (learners.DIJKSTRA, "[[(node, cost)]]|{node: [(node, cost)]}"),
    "the cost first": (changed(learners.DIJKSTRA, "v, w in", "w, v in"), "(cost, node)"),
    "a class": (learners.CLASS_BFS, "one-way edges were left out"),
    "marks when it pushes": (STACK, "add_edge"),
    "globals": (learners.GLOBAL_DFS, "Stepwell set graph"),
    "a printed path": (learners.A_STAR, "{node: {node: cost}}"),
    "prints each try": (
        changed(
            learners.A_STAR,
            "                heapq.heappush",
            '                print("Trying", to, "at", g + cost)\n                heapq.heappush',
        ),
        "{node: {node: cost}}",
    ),
    "returns its visits": (learners.LISTING_DFS, "{node: [node]}"),
    "asks first for a path": (learners.PATHS_CLASS, "can’t be reached were left out"),
    "a script": (learners.SCRIPT, "Stepwell set"),
    "costs in a second list": (
        changed(
            learners.DIJKSTRA,
            "adj, source",
            "adj, cost, source",
            "in adj[u]",
            "in zip(adj[u], cost[u])",
        ),
        "[node]",
    ),
    "an array": (
        "import numpy\n"
        + changed(
            learners.DIJKSTRA, "in adj[u]", "in [(v, adj[u, v]) for v in adj[u].nonzero()[0]]"
        ),
        "numpy",
    ),
    "a matrix": (learners.MATRIX, "Stepwell set matrix"),
    "edges, counted from 1": (learners.EDGE_LIST, "1, 2, 3"),
    "node objects": (learners.NODE_OBJECTS, "Node(…)"),
    "vertex objects": (learners.VERTEX_OBJECTS, "add_edge"),
    "networkx": (learners.NETWORKX, "networkx"),
    "only for trees": (learners.TREE_DFS, "not trees were left out"),
    "Stepwell's graph": (GRAPH_A_STAR, "5,000 boards"),
    "a problem": (CS188, "5,000 boards"),
}
NEVER_LOWERS = changed(learners.DIJKSTRA, "d + w < dist[v]", "dist[v] == float('inf')")
DFS_IN_A_QUEUE = changed(
    CS188,
    "uniformCostSearch",
    "depthFirstSearch",
    "PriorityQueue",
    "Queue",
    ", 0), 0)",
    ", 0))",
    "), cost + step)",
    "))",
    "cost + step",
    "0",
)
WRONG = {
    "never lowers a distance": (NEVER_LOWERS, "wrong-distance", 3),
    "skips a node that it has seen": (changed(learners.EDGE_LIST, "min(dist[b], dist[a] + cost)", "dist[b] if dist[b] < 10**9 else min(10**9, dist[a] + cost)"), "wrong-distance", 3),
    "under a plain name": (changed(NEVER_LOWERS, "dijkstra", "shortest"), "wrong-distance", 3),
    "breadth-first with a stack": (changed(learners.CLASS_BFS, "pop(0)", "pop()"), "wrong-order", 4),
    "depth-first with a queue": (changed(learners.CLASS_BFS, "bfs", "dfs"), "wrong-order", 4),
    "prints a node twice": (changed(learners.CLASS_BFS, "        seen.add(to)", "        pass", 'print(node, end=" ")', "seen.add(node); print(node)"), "wrong-order", 3),
    "marks nothing": (changed(learners.TREE_DFS, '"B": []', '"B": ["A"]'), "raised", 2),
    "ignores the cost so far": (changed(learners.A_STAR, "g + cost + heuristics", "cost + heuristics"), "not-shortest", 4),
    "tests the goal too soon": (changed(GRAPH_A_STAR, "            new = g", "            if to == goal: return path + [to]\n            new = g"), "not-shortest", 3),
    "a problem, in a queue": (DFS_IN_A_QUEUE, "wrong-order", 5),
}  # fmt: skip


def parsed(text):
    """Returns the graph of a counterexample, and its other lines."""
    graph, fields = nx.DiGraph(), {}
    for line in text.split("\n"):
        match line.split():
            case ["node:", name]:
                graph.add_node(name)
            case [key, value, *_] if key.endswith(":"):
                fields[key[:-1]] = value
            case [a, "->", b, cost]:
                graph.add_edge(a, b, weight=int(cost))
            case [a, b, cost]:
                graph.add_weighted_edges_from([(a, b, int(cost)), (b, a, int(cost))])
    return graph, fields


@pytest.mark.parametrize(("source", "words"), RIGHT.values(), ids=RIGHT)
def test_a_right_search_passes(source, words):
    report = check(source).report
    assert report.verdict == "passed", report.message
    assert "graphs." in report.message
    assert any(each in report.message for each in words.split("|"))


@pytest.mark.parametrize(("source", "fault", "most_nodes"), WRONG.values(), ids=WRONG)
def test_a_mistake_shows_on_a_small_graph(source, fault, most_nodes):
    report = check(source).report
    assert (report.verdict, report.fault) == ("failed", fault), report.message
    graph, fields = parsed(report.counterexample["graph"])
    assert len(graph) <= most_nodes
    if fault == "not-shortest":
        least = nx.dijkstra_path_length(graph, fields["start"], fields["goal"])
        assert report.counterexample["expected"] == least < report.counterexample["got"]


def test_plain_python_gives_the_same_wrong_distance():
    found = check(NEVER_LOWERS).report.counterexample
    graph, fields = parsed(found["graph"])
    graph, start, names = nx.relabel_nodes(graph, int), int(fields["start"]), {}
    exec(NEVER_LOWERS, names)
    rows = [[(to, each["weight"]) for to, each in graph[at].items()] for at in range(len(graph))]
    given = names["dijkstra"](len(graph), rows, start)
    least = nx.single_source_dijkstra_path_length(graph, start)
    assert (found["expected"], found["got"]) in {(least[at], given[at]) for at in least}
    assert found["expected"] != found["got"]


def test_the_window_checks_it_and_opens_the_graph(tmp_path, monkeypatch):
    opened, file = [], tmp_path / "mine.py"
    monkeypatch.setattr(FileCommands, "open_text", lambda _self, text: opened.append(text))
    file.write_text(NEVER_LOWERS)
    app = Driver("grid", "--algorithm", file).wait(0.5)
    assert "takes a graph" in card(app, "check").body.text
    app.keys("Ctrl+K").wait(0.5)
    assert card(app, "check").body.badge.text == "Wrong distance"
    app.click("Show that graph")
    assert [len(parsed(each)[0]) for each in opened] == [3]


def test_a_search_inside_another_problem_is_not_judged():
    source = changed(learners.GLOBAL_DFS, 'dfs("A")', "def has_cycle():\n    dfs('A')")
    assert check(source).report.verdict == "unrecognised"


def test_the_judge_agrees_with_networkx():
    for case in list(graph_cases())[::7]:
        graph = nx.DiGraph()
        graph.add_nodes_from(range(case.size))
        graph.add_weighted_edges_from(case.arcs)
        least = nx.single_source_dijkstra_path_length(graph, case.start)
        assert case.distances() == [least.get(at, float("inf")) for at in graph]
        assert (Trait.CYCLE in case.traits) != nx.is_directed_acyclic_graph(graph)
        assert (Trait.MESH in case.traits) != nx.is_forest(graph.to_undirected())
        assert all(case.h[a] <= cost + case.h[b] for a, b, cost in case.arcs)
        assert begins_as(Order.DEPTH, case, list(nx.dfs_preorder_nodes(graph, case.start)))
        assert begins_as(Order.BREADTH, case, list(nx.bfs_tree(graph, case.start)))


def test_an_order_of_the_other_search_is_refused():
    fork = GraphCase(5, ((0, 1, 1), (0, 2, 1), (1, 3, 1), (2, 4, 1)), 0, None)
    assert not begins_as(Order.DEPTH, fork, [0, 1, 2, 3, 4])
    assert not begins_as(Order.BREADTH, fork, [0, 1, 3, 2, 4])


NAMES = ["Home", "Old town", "Bridge", "Park", "Island"]
ROADS = [(0, 1, 2), (0, 2, 7), (1, 2, 3), (2, 3, 1.5)]
ARCS = [arc for a, b, cost in ROADS for arc in ((a, b, cost), (b, a, cost))]


def run(source, arcs=ARCS, goal=3, h=()):
    running = GraphRun(OwnCode(source, "a.py"), NAMES, arcs, 0, goal, h)
    while not running.is_over:
        running.trial.read(1)
    return running


@pytest.mark.parametrize(
    "source", [learners.A_STAR, GRAPH_A_STAR, CS188], ids=["table", "graph", "problem"]
)
def test_a_run_gives_the_path_and_the_expansions(source):
    done = run(source, h=[6, 4, 1, 0, 0])
    assert (done.failure, done.path, done.order) == (None, [0, 1, 2, 3], [0, 1, 2])


def test_a_run_gives_distances_or_an_order():
    assert run(learners.DIJKSTRA, goal=None).distances == {0: 0, 1: 2, 2: 5, 3: 6.5}
    assert run(learners.CLASS_BFS, goal=None).order == [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("source", "arcs", "goal", "words"),
    [
        (learners.CLASS_BFS, ROADS, 3, "one-way edge"),
        (learners.A_STAR, ARCS, None, "needs a goal"),
        (learners.MATRIX, ARCS, None, "Line 7 raised ValueError"),
        ("def search(graph, start, goal):\n    return [start, goal]", ARCS, 3, "from Home to Park"),
        ("def search(graph, start, goal):\n    return 1 / 0", ARCS, 3, "ZeroDivisionError"),
        ("x = 1", ARCS, 3, "no function"),
    ],
    ids=range(6),
)
def test_a_run_says_what_went_wrong(source, arcs, goal, words):
    done = run(source, arcs, goal)
    assert words in done.failure
    assert done.path is None


def test_a_search_of_a_dictionary_gets_graphs_after_its_boards():
    source = """
import heapq

def dijkstra(graph, start, goal):
    heap, best = [(0, start, [start])], {start: 0}
    while heap:
        cost, node, path = heapq.heappop(heap)
        if node == goal:
            return path
        for after, step in graph[node]:
            if after not in best or cost + step < best[after]:
                best[after] = cost + step
                heapq.heappush(heap, (cost + step, after, path + [after]))
"""
    assert check(source).report.fault is None
    wrong = check(changed(source, " or cost + step < best[after]", "")).report
    assert (wrong.fault, "graph" in wrong.counterexample) == ("not-shortest", True)


def test_a_pass_of_a_yes_or_no_names_the_function_that_makes_the_path():
    source = """\
def bfs(graph, start, goal):
    seen, queue = {start}, [start]
    while queue:
        for to in graph[queue.pop(0)]:
            if to == goal:
                return True
            if to.upper() not in seen:
                seen.add(to)
                queue.append(to)
    return False
def best_path(world):
    return world.walk() if bfs(world.graph, world.start, world.goal) else []
"""
    report = check(source).report
    assert report.verdict == "passed" and "did not check best_path" in report.message
