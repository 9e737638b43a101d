"""What a reader has found so far. Every format fills in one of these."""

import re
from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import lru_cache

from game.core.errors import InputError
from game.core.i18n import _
from game.subjects.graph.model.graph import (
    LARGEST_NUMBER,
    LONGEST_NAME,
    MOST_EDGES,
    MOST_NODES,
    Edge,
    Graph,
    Point,
)

NUMBER = r"[-+−]?(?:[0-9]++(?:[.,][0-9]++)?+\.?|\.[0-9]++)(?:[eE][-+]?[0-9]++)?"
is_number = re.compile(NUMBER).fullmatch
MOST_LINES, MOST_CELLS = 2 * MOST_EDGES, 2_500_000  # a file may give each way of an edge
_PART = re.compile("[A-Z]?[a-z]+|[A-Z]+|[0-9]+")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([,. ])[0-9]{3}(?:\1[0-9]{3})*+(?!\1)[.,][0-9]++")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")
# What columns, keys and attributes are called. The likeliest is first.
SOURCES = "source", "from", "src", "origin", "start", "node1", "u"
TARGETS = "target", "to", "dst", "dest", "destination", "end", "node2", "v"
COSTS = "cost", "weight", "length", "distance", "dist", "len", "km", "w", "value"


class Draft:
    def __init__(self, is_trial: bool = False, is_cut: bool = False) -> None:
        self.is_trial = is_trial  # it only shows whether the file is a graph
        self.is_cut = is_cut  # from the start of a large file
        self.nodes: dict[str, int] = {}
        self.edges: list[Edge] = []
        self.h: dict[str, float] = {}
        self.lines_of_h: dict[str, int] = {}
        self.positions: dict[int, Point] = {}
        self.ends: dict[str, tuple[list[str], int]] = {}  # "start" and "goal", with their line
        self.line = 0  # that is being read, or 0
        self.lists_each_way = False  # as a dictionary does, for an undirected edge
        self.directed: bool | None = None  # as a flag or a line of the file says
        self.is_sure: bool | None = None  # that it is a graph; None leaves it to the edges
        self.remarks: list[str] = []
        self.doubts: dict[str, str] = {}
        self._line_without_cost: int | None = None
        self._has_costs = False
        self._cost_keys: set[str] = set()

    def node(self, name: str) -> int:
        if (node := self.nodes.get(name)) is None:
            if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
                Graph((name,)).check()
            node = self.nodes[name] = len(self.nodes)
            if node >= MOST_NODES:
                raise too_large()
        return node

    def edge(self, source: str, target: str, cost: str | None, one_way: bool) -> None:
        if self.is_trial and cost and (self.lists_each_way or is_number(cost)):
            cost = "2"  # a wrong cost still makes an edge
        value = number(cost) if cost else 1
        if not 0 <= value <= LARGEST_NUMBER:
            Graph((source, target), (Edge(0, 1, value, one_way),)).check()
        self.edges.append(Edge(self.node(source), self.node(target), value, one_way))
        if len(self.edges) > MOST_LINES:
            raise too_large()
        if cost:
            self._has_costs = True
        elif self._line_without_cost is None:
            self._line_without_cost = self.line
        if self._has_costs and self._line_without_cost is not None:
            text = _("Some edges have no cost, so they cost 1.")
            self.doubts.setdefault(text, on_line(self._line_without_cost, text))

    def cost_in(self, values: Mapping[str, str]) -> str | None:
        """Chooses the cost among an edge's columns or attributes, apart from its ends."""
        if (key := key_for(COSTS, tuple(values))) is None:
            numbers = [key for key, each in values.items() if is_number(each)]
            if len(numbers) != 1 or re.search(r"(?i)id$|key|index|time|date|year", numbers[0]):
                if numbers := [each for each in numbers if each.lower() != "id"]:
                    text = _("{name} isn’t named cost or weight, so it was not used.")
                    self.doubt(text, name=numbers[0][:40])
                return None
            key = numbers[0]
        if key not in self._cost_keys:
            self._cost_keys.add(key)
            self.remarks += [_("costs from {name}").format(name=key[:40])] * (
                len(self._cost_keys) < 4
            )
        return values[key]

    def trying(self) -> AbstractContextManager[None]:
        """In a trial, a line with a mistake is passed over."""
        return suppress(InputError) if self.is_trial else nullcontext()

    def doubt(self, message: str, **values: object) -> None:
        """Only the first doubt of each kind is kept."""
        if message not in self.doubts:
            self.doubts[message] = on_line(self.line, message.format(**values))

    def add_h(self, name: str, h: float) -> None:
        if self.h.setdefault(name, h) != h:
            raise InputError(_("{node} has two values of h. Keep one.").format(node=name[:40]))
        Graph((name,), h=(h,)).check()
        self.lines_of_h[name] = self.line

    def describe(self, name: str, values: Mapping[str, str]) -> None:
        """Adds a node, with any h and position among its attributes."""
        node, is_box = self.node(name), "w" in values  # whose h is its height
        if h := values.get("heuristic") or (not is_box and values.get("h")):
            self.add_h(name, number(h))
        if is_number(x := values.get("x", "")) and is_number(y := values.get("y", "")):
            self.positions[node] = number(x), number(y)

    def use_labels(self, labels: Mapping[str, str]) -> None:
        """Names the nodes as a drawing of the file would, if that keeps them apart."""
        names = [labels.get(name) or name for name in self.nodes]
        are_legal = all(len(each) <= LONGEST_NAME and each.isprintable() for each in names)
        if are_legal and len(set(names)) == len(names):
            self.h = {labels.get(name) or name: h for name, h in self.h.items()}
            self.nodes = {name: node for node, name in enumerate(names)}


def number(text: str) -> float:
    if match := _GROUPED.fullmatch(text):
        text = text.replace(match[1], "")
    if not is_number(text):
        raise InputError(_("{text!r} isn’t a number.").format(text=text[:40]))
    if _THOUSANDS.fullmatch(text):
        message = _("{text} could be {whole} or {decimal}. Write one of those.")
        raise InputError(
            message.format(text=text, whole=text.replace(",", ""), decimal=text.replace(",", "."))
        )
    value = float(text.replace(",", ".").replace("−", "-").rstrip("."))
    return int(value) if value.is_integer() and abs(value) <= LARGEST_NUMBER else value


@lru_cache(maxsize=256)
def key_for(words: tuple[str, ...], keys: tuple[str, ...]) -> str | None:
    """Finds a key such as "Source", or else "source_id" or "FromNodeId"."""
    parts = {key: [each.lower() for each in _PART.findall(key)] for key in keys}
    whole = (key for word in words for key in keys if word == "".join(parts[key]))
    partly = (key for word in words for key in keys if word[1:] and word in parts[key])
    return next(whole, next(partly, None))


def on_line(line: int, message: str) -> str:
    return _("Line {line}: {message}").format(line=line, message=message) if line else message


def too_large() -> InputError:
    text = _("A graph has at most {nodes:,} nodes and {edges:,} edges.")
    return InputError(text.format(nodes=MOST_NODES, edges=MOST_EDGES))
