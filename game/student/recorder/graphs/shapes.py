"""The ways to write a graph as a Python value."""
# ruff: noqa: N802 (the names of Berkeley's CS188)

from collections.abc import Callable, Iterable, Sequence
from importlib import import_module
from math import inf
from typing import Any

from game.student.recorder.graphs.cases import GraphCase
from game.student.recorder.searches.stand_ins import NO_WAY

_ROWS: dict[str, Callable[[dict[Any, float]], object]] = {
    "[node]": list,
    "{node}": set,
    "[(node, cost)]": lambda row: [*row.items()],
    "{node: cost}": dict,
    "[(cost, node)]": lambda row: [(cost, node) for node, cost in row.items()],
    "[[node, cost]]": lambda row: [[node, cost] for node, cost in row.items()],
    "[[cost, node]]": lambda row: [[cost, node] for node, cost in row.items()],
    "{node: {'weight': cost}}": lambda row: {node: {"weight": cost} for node, cost in row.items()},
}
DICTIONARIES = {f"{{node: {text}}}": row for text, row in _ROWS.items()}
LISTS = {f"[{text}]": row for text, row in _ROWS.items()}
MATRICES = {f"[[cost or {gap}]]": gap for gap in (0, inf, -1)}
EDGE_LISTS = {"[(a, b)]": (0, 1), "[(a, b, cost)]": (0, 1, 2), "[(cost, a, b)]": (2, 0, 1)}
EDGE_LISTS["[[a, b, cost]]"] = 0, 1, 2
GRAPH, PROBLEM, NETWORKX, NUMPY = "graph", "problem", "networkx", "numpy"


class Estimates(dict[Any, float]):
    """A heuristic, for code that looks it up and for code that calls it."""

    def __call__(self, node: Any, *goal: object) -> float:
        return self[node]


class EdgeCosts(dict[Any, Any]):
    """Costs by the two ends. A node alone gives a list of them, in the order of its neighbours."""

    def __missing__(self, node: Any) -> list[float]:
        if isinstance(node, tuple):
            raise KeyError(node)
        return [cost for (a, _b), cost in self.items() if a == node]


class StandIn:
    """Stepwell's `graph` and a CS188 `problem`. An action is the text of the node it leads to."""

    def __init__(self, case: GraphCase, names: Sequence[Any], expand: Callable[[Any], None]):
        self.width, self.height = case.size, 1
        self.startState = names[case.start]
        self.goal = None if case.goal is None else names[case.goal]
        self._rows, self._expand = _named_rows(case, names), expand

    def neighbors(self, node: Any) -> list[Any]:
        self._expand(node)
        return [*self._rows[node]]

    def cost(self, a: Any, b: Any) -> float:
        return self._rows[a][b]

    def getStartState(self) -> Any:
        return self.startState

    def isGoalState(self, state: Any) -> bool:
        return bool(state == self.goal)

    def getSuccessors(self, state: Any) -> list[tuple[Any, str, float]]:
        return [(to, str(to), self.cost(state, to)) for to in self.neighbors(state)]

    def getCostOfActions(self, actions: Iterable[str] | None) -> float:
        at, total = self.startState, 0.0
        for action in actions or ():
            if (to := next((each for each in self._rows[at] if str(each) == action), None)) is None:
                return NO_WAY
            at, total = to, total + self.cost(at, to)
        return NO_WAY if actions is None else total

    neighbours, get_start_state, is_goal_state = neighbors, getStartState, isGoalState
    get_successors, get_cost_of_actions = getSuccessors, getCostOfActions


def written(
    shape: str, case: GraphCase, names: Sequence[Any], expand: Callable[[Any], None]
) -> Any:
    """`expand` is told of each node whose neighbours are looked up."""
    if shape in (GRAPH, PROBLEM):
        return StandIn(case, names, expand)
    arcs = [(names[a], names[b], cost) for a, b, cost in case.arcs]
    if shape in EDGE_LISTS:
        kind = list if shape.startswith("[[") else tuple
        return [kind(arc[at] for at in EDGE_LISTS[shape]) for arc in arcs]
    if shape == NUMPY:
        return import_module(NUMPY).array(written(next(iter(MATRICES)), case, names, expand))
    if shape == NETWORKX:
        graph = import_module(NETWORKX).DiGraph()
        graph.add_nodes_from(names)
        graph.add_weighted_edges_from(arcs)
        return graph
    rows, table = (
        _named_rows(case, names),
        _watched(dict if shape in DICTIONARIES else list, expand),
    )
    if shape in DICTIONARIES:
        return table({name: DICTIONARIES[shape](row) for name, row in rows.items()})
    numbers = range(names[-1] + 1)  # with a row 0 that is not used, if nodes are counted from 1
    if shape in LISTS:
        return table(LISTS[shape](rows.get(each, {})) for each in numbers)
    gap = MATRICES[shape]
    return table([rows.get(a, {}).get(b, 0 if a == b else gap) for b in numbers] for a in numbers)


def _named_rows(case: GraphCase, names: Sequence[Any]) -> dict[Any, dict[Any, float]]:
    rows = enumerate(case.around())
    return {names[a]: {names[b]: cost for b, cost in row.items()} for a, row in rows}


def _watched(kind: Any, expand: Callable[[Any], None]) -> Any:
    class Table(kind):  # type: ignore[misc]
        def __getitem__(self, node: Any) -> Any:
            expand(node)
            return super().__getitem__(node)

        def get(self, node: Any, default: Any = None) -> Any:
            return self[node] if super().get(node) is not None else default

    return Table
