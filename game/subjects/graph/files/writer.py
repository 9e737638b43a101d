"""Writes a graph as the text that people type."""

import json
import re
import unicodedata
from collections.abc import Sequence

from game.core.files.source import narrowed
from game.subjects.graph.files.matrix import is_value
from game.subjects.graph.model.graph import Graph

_BARE = re.compile(r"(?!(?i:none|h)$)\w+")
_NAMES_ON_A_LINE = 12


def graph_text(graph: Graph, start: int, goals: Sequence[int]) -> str:
    """Returns text that `read_graph` reads as the same graph, but for its positions."""
    names = [_quoted(name) for name in graph.names]
    lines = [f"start: {names[start]}", f"goal: {', '.join(names[g] for g in goals) or 'none'}"]
    met = dict.fromkeys(node for edge in graph.edges for node in edge[:2])
    could_be_a_matrix = len(graph.edges) < 5 and any(map(is_value, graph.names))
    if could_be_a_matrix or list(met) != list(range(len(names))):
        lines += _wrapped("node", names)
    lines += _wrapped("h", [f"{n}={written(h)}" for n, h in zip(names, graph.h, strict=False)])
    for source, target, cost, one_way in graph.edges:
        lines.append(f"{names[source]} {'-> ' * one_way}{names[target]} {written(cost)}")
    return "\n".join(lines) + "\n"


def _wrapped(word: str, items: list[str]) -> list[str]:
    firsts = range(0, len(items), _NAMES_ON_A_LINE)
    return [f"{word}: {', '.join(items[at : at + _NAMES_ON_A_LINE])}" for at in firsts]


def _quoted(name: str) -> str:
    is_plain = narrowed(unicodedata.normalize("NFC", name)) == name and "\ufffd" not in name
    return (
        name if is_plain and _BARE.fullmatch(name) else json.dumps(name, ensure_ascii=not is_plain)
    )


def written(value: float) -> str:
    return repr(float(value)).removesuffix(".0")
