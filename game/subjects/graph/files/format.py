"""The forms that a graph's scene is kept in: a saved file, text, an example or a lesson's stage."""

import math
import tomllib
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from game.core.document import FileKind, Format
from game.core.errors import InputError
from game.core.files.source import Source
from game.core.files.versioned_json import Fields
from game.core.i18n import N_, _
from game.core.resources import ASSETS
from game.search.racers import MOST_RACERS
from game.student.files import saved_code, write_code
from game.subjects.graph.files.reader import read_graph
from game.subjects.graph.files.writer import graph_text, written
from game.subjects.graph.model.graph import Edge, Graph
from game.subjects.graph.model.rules import RULES, Racer, Rules, parse_racer
from game.subjects.graph.model.setup import GraphSetup

_LONGEST_ANSWER = 2000


class Example(NamedTuple):
    title: str
    about: str
    setup: GraphSetup


@cache
def example_fields() -> dict[str, dict[str, Any]]:
    examples = tomllib.loads((ASSETS / "graphs.toml").read_text(encoding="utf-8"))
    return {name: {"scene": "graph", **values} for name, values in examples.items()}


@cache
def example(name: str) -> Example:
    values = example_fields()[name]
    return Example(values["title"], values["about"], _read(Fields(_as_saved(Fields(values)))))


def usual_setup() -> GraphSetup:
    return example(next(iter(example_fields()))).setup


def _as_saved(fields: Fields) -> dict[str, Any]:
    """Returns the fields in the form of a saved file. The graph comes from `graph`, as text."""
    reading = read_graph(Source("graph", fields.get("graph", str).encode(errors="replace")))
    return _write(GraphSetup(*reading[:3])) | dict(fields.values)


def _write(setup: GraphSetup) -> dict[str, object]:
    """Numbers are joined in strings, since JSON is read with a limit on its count of values."""
    graph = setup.graph
    return {
        "nodes": list(graph.names),
        "edges": "; ".join(_joined(edge) for edge in graph.edges),
        "h": _joined(graph.h),
        "positions": "; ".join(map(_joined, graph.positions)),
        "start": graph.names[setup.start],
        "goals": [graph.names[goal] for goal in setup.goals],
        "algorithms": [write_code(it.code) if it.code else it.text for it in setup.racers],
        **{rule: value or None for rule, value in setup.rules._asdict().items()},
        "answer": setup.answer,
    }


def _joined(numbers: Iterable[float]) -> str:
    return " ".join(map(written, numbers))


def _rows(fields: Fields, name: str, width: int, count: int | None = None) -> list[tuple[Any, ...]]:
    try:
        text = fields.get(name, str, "").replace(";", " ").replace(",", " ")
        numbers = list(map(float, text.split()))
    except ValueError as error:
        raise fields.refusal(name) from error
    is_whole = len(numbers) in (0, count * width) if count else not len(numbers) % width
    if not (is_whole and all(map(math.isfinite, numbers))):
        raise fields.refusal(name)
    return list(zip(*[iter(numbers)] * width, strict=True))


def _graph(fields: Fields) -> Graph:
    names = tuple(fields.get("nodes", list))
    if not all(isinstance(name, str) for name in names) or len(set(names)) < len(names):
        raise fields.refusal("nodes")
    edges = tuple(Edge(int(a), int(b), c, bool(d)) for a, b, c, d in _rows(fields, "edges", 4))
    if not all(0 <= edge.source < len(names) > edge.target >= 0 for edge in edges):
        raise fields.refusal("edges")
    h = tuple(value for (value,) in _rows(fields, "h", 1, len(names)))
    graph = Graph(names, edges, h, tuple(_rows(fields, "positions", 2, len(names))))
    graph.check()
    sources, targets, _costs = graph.arcs
    if len(set((sources * len(names) + targets).tolist())) < len(sources):
        raise fields.refusal("edges")
    return graph


def _read(fields: Fields) -> GraphSetup:
    graph, goals, searches = _graph(fields), fields.items("goals"), fields.items("algorithms")

    def node(within: Fields, name: str) -> int:
        if (found := graph.node_named(within.get(name, str))) is None:
            raise within.refusal(name)
        return found

    def racer(place: str) -> Racer:
        if isinstance(searches.values[place], dict):
            return Racer(code=saved_code(searches.part(place)))
        return parse_racer(searches.get(place, str))

    if not 0 < len(searches.values) <= MOST_RACERS:
        raise fields.refusal("algorithms")
    rules = (
        fields.choice(field, {value: value for value in values}, "")
        for field, values in zip(Rules._fields, RULES.values(), strict=True)
    )
    return GraphSetup(
        graph,
        node(fields, "start"),
        tuple(dict.fromkeys(node(goals, place) for place in goals.values)),
        tuple(map(racer, searches.values)),
        Rules(*rules),
        "".join(filter(str.isprintable, fields.get("answer", str, "")[:_LONGEST_ANSWER])),
    )


def _as_text(setup: GraphSetup) -> bytes:
    return graph_text(setup.graph, setup.start, setup.goals).encode()


def _may_replace(old: Source, new: bytes, is_edited: bool) -> bool:
    try:
        is_ours = _as_text(GraphSetup(*read_graph(old)[:3])) == old.data
    except InputError:
        return False
    return is_ours and (is_edited or new == old.data)


def _loss(setup: GraphSetup) -> str | None:
    return _("The text leaves out where the nodes are.") if setup.graph.positions else None


def _work(values: dict[str, Any]) -> list[object]:
    searches = [each["source"] for each in values["algorithms"] if isinstance(each, dict)]
    return [*map(values.get, ("nodes", "edges", "h", "positions")), *searches]


GRAPH_FORMAT = Format(
    _read,
    _write,
    "graph example positions start goals algorithms order ties goal_test revisit",
    _as_saved,
    example_fields,
    lambda setup: len(setup.graph.names) + len(setup.graph.edges),
    _work,
    N_("The graph, the searches and the step"),
    {
        ".txt": FileKind(
            N_("Text"), N_("The graph alone, to edit or to share"), _as_text, _may_replace, _loss
        )
    },
)
