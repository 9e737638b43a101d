"""Reads Graphviz's DOT, through pydot."""

import re
import warnings
from collections.abc import Mapping
from itertools import product
from typing import Any

from game.core.errors import InputError
from game.core.i18n import _
from game.subjects.graph.files.draft import COSTS, Draft, is_number, number

_MOST_KILOBYTES = 100  # which take pydot a few seconds
_QUOTED = r'"(?:[^"\\]|\\.)*+"'


def read_dot(data: bytes, draft: Draft) -> None:
    text = re.sub(r"(?m)^[ \t]*+```.*", "", data.decode())
    if len(data) > _MOST_KILOBYTES << 10 or _work(text) > _MOST_KILOBYTES << 10:
        message = _("DOT may have {size} KB, or less if it has subgraphs. Use GraphML for more.")
        raise InputError(message.format(size=_MOST_KILOBYTES))
    with warnings.catch_warnings(action="ignore"):
        from pydot.dot_parser import GraphParser
        from pyparsing import ParseBaseException

        try:
            graphs = GraphParser.parser.parse_string(text, parse_all=True)
        except (ParseBaseException, RecursionError) as error:
            draft.line = getattr(error, "lineno", 0)
            raise InputError(_("This isn’t valid DOT.")) from error
    if len(graphs) > 1:
        draft.doubt(_("The file has several graphs. The first is used."))
    labels: dict[str, str] = {}
    top = graphs[0].obj_dict
    _read(top, {"dir": "forward" if top["type"] == "digraph" else "none"}, labels, text, draft)
    draft.line = 0
    draft.use_labels(
        {name: label for name, label in labels.items() if not re.search(r"[\\<|]", label)}
    )


def _work(text: str) -> float:
    """pydot reads a subgraph twice, so each level of braces doubles its work."""
    work, depth = 0.0, 0
    for piece in re.findall(r"[{}]|[^{}]++", re.sub(_QUOTED, '""', text)):
        depth = min(max(depth + (piece == "{") - (piece == "}"), 0), 99)
        work += len(piece) * 2 ** (depth - 1)
    return work


def _plain(word: object) -> str:
    text = str(word)
    return text[1:-1].replace('\\"', '"').replace("\\\n", "") if text.startswith('"') else text


def _name(word: object) -> str:
    """Leaves out a port, as in `a:left`."""
    match = re.match(rf"(?s){_QUOTED}|<.*>|[^:]*", str(word))
    return _plain(match[0] if match else word)


def _read(
    graph: Mapping[str, Any],
    defaults: dict[str, str],
    labels: dict[str, str],
    text: str,
    draft: Draft,
) -> list[str]:
    """Reads a graph or a subgraph, and returns its nodes."""
    found: list[str] = []
    parts = [p for kind in ("nodes", "edges", "subgraphs") for g in graph[kind].values() for p in g]
    for part in sorted(parts, key=lambda each: each["sequence"]):
        values = {key.lower(): _plain(each) for key, each in part["attributes"].items()}
        if "points" in part:
            ends = [
                _read(end, defaults, labels, text, draft)
                if isinstance(end, Mapping)
                else [_name(end)]
                for end in part["points"]
            ]
            found += ends[0] + ends[1]
            for source, target in product(*ends):
                _edge(source, target, defaults | values, text, draft)
        elif "nodes" in part:
            found += _read(part, defaults, labels, text, draft)
        elif part["name"].lower() == "edge":
            defaults = defaults | values
        elif part["name"].lower() not in ("node", "graph"):
            found.append(name := _name(part["name"]))
            x, y, *_rest = [*values.get("pos", "").strip("!").replace(" ", "").split(","), ""]
            draft.describe(name, values | {"x": x, "y": y[1:] if y[:1] == "-" else f"-{y}"})
            if "label" in values:
                labels[name] = values["label"].strip()
    return list(dict.fromkeys(found))


def _edge(source: str, target: str, values: dict[str, str], text: str, draft: Draft) -> None:
    cost = next((values[key] for key in COSTS if key in values), None)
    label = values.get("label", values.get("xlabel", "")).strip()
    if is_number(label):
        if cost and is_number(cost) and number(cost) != number(label):
            draft.doubt(_("An edge’s label and weight differ. The label is its cost."))
        cost = label
    elif re.search("[0-9]", label) and not cost:
        draft.doubt(_("The label {text!r} isn’t a number, so its edge costs 1."), text=label[:40])
    if values["dir"] == "back":
        source, target = target, source
    try:
        draft.edge(source, target, cost, values["dir"] in ("forward", "back"))
    except InputError:  # pydot keeps no lines
        pattern = rf'(?<!\w){re.escape(source)}"?\s*-[->]\s*"?{re.escape(target)}(?!\w)'
        draft.line = text.count("\n", 0, m.start()) + 1 if (m := re.search(pattern, text)) else 0
        raise
