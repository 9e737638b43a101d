"""Reads GraphML as a stream, since the tree of a street map would not fit in memory."""

import math
from xml.parsers import expat

from game.core.errors import InputError
from game.core.i18n import _
from game.subjects.graph.files.draft import Draft, number

_EARTH = 6_371_009  # its radius in metres, as OSMnx has it
_DEEPEST = 100


def read_graphml(data: bytes, draft: Draft) -> None:
    reader = _Reader(draft)
    try:
        reader.parser.Parse(data.lstrip() if data[:99].lstrip().startswith(b"<?") else data, True)
    except (expat.ExpatError, ValueError, LookupError) as error:
        draft.line = getattr(error, "lineno", 0)
        raise InputError(_("This isn’t valid XML, or the file is cut short.")) from error
    draft.line = 0
    if "crs" in reader.about:
        _project(draft, reader.about["crs"].lower())
    else:
        draft.use_labels(reader.labels)


class _Reader:
    def __init__(self, draft: Draft) -> None:
        self.draft, self.one_way = draft, False
        self.keys: dict[str, str] = {}
        self.defaults: dict[str, dict[str, str]] = {"node": {}, "edge": {}}
        self.about: dict[str, str] = {}
        self.labels: dict[str, str] = {}
        self.tags: list[tuple[str, dict[str, str]]] = []
        self.values = [self.about]  # of the graph, and then of each open node or edge
        self.text: list[str] = []
        self.parser = expat.ParserCreate()
        self.parser.buffer_text = True
        self.parser.StartElementHandler, self.parser.EndElementHandler = self._open, self._close
        self.parser.CharacterDataHandler = self.text.append
        self.parser.EntityDeclHandler = self._refuse

    def _refuse(self, *_details: object) -> None:
        raise InputError(_("Stepwell doesn’t read hyperedges, XML entities or such deep nesting."))

    def _open(self, tag: str, attributes: dict[str, str]) -> None:
        tag, self.draft.line = tag.rpartition(":")[2], self.parser.CurrentLineNumber
        self.tags.append((tag, attributes))
        if tag in ("data", "default", "NodeLabel", "EdgeLabel", "node", "edge"):
            self.text.clear()
        if tag in ("node", "edge"):
            self.values.append(self.defaults[tag].copy())
            if tag == "node":
                self.draft.node(attributes.get("id", ""))
        elif tag == "key":
            self.keys[attributes.get("id", "")] = attributes.get("attr.name", "").lower()
        elif tag == "graph":
            self.one_way = attributes.get("edgedefault") == "directed"
        elif tag == "Geometry":  # yEd gives a node's corner
            for axis, side in ("x", "width"), ("y", "height"):
                corner, size = (number(attributes.get(each, "0")) for each in (axis, side))
                self.values[-1][axis] = str(corner + size / 2)
        if tag == "hyperedge" or len(self.tags) > _DEEPEST:
            self._refuse()

    def _close(self, _tag: str) -> None:
        tag, attributes = self.tags.pop()
        if tag == "data":
            key = attributes.get("key", "")
            self.values[-1][self.keys.get(key) or key.lower()] = "".join(self.text).strip()
        elif tag == "default" and self.tags:
            key_tag = self.tags[-1][1]
            for kind, defaults in self.defaults.items():
                if key_tag.get("for", "all") in (kind, "all"):
                    defaults[key_tag.get("attr.name", "").lower()] = "".join(self.text).strip()
        elif tag in ("NodeLabel", "EdgeLabel"):
            self.values[-1].setdefault("label", "".join(self.text).strip())
            self.text.clear()
        elif tag == "node":
            values, name = self.values.pop(), attributes.get("id", "")
            self.draft.describe(name, values)
            if label := values.get("label") or values.get("name"):
                self.labels[name] = label
        elif tag == "edge":
            values = self.values.pop()
            if "osmid" in values and "length" in values:
                values = {"length": values["length"]}
            # Some programs put the cost on the tag itself.
            values |= {key: attributes[key] for key in ("weight", "cost") if key in attributes}
            cost = self.draft.cost_in(values)
            one_way = attributes.get("directed", "true" if self.one_way else "") in ("true", "1")
            self.draft.edge(
                attributes.get("source", ""), attributes.get("target", ""), cost, one_way
            )


def _project(draft: Draft, crs: str) -> None:
    """Turns a map's positions into metres, in which no edge is longer than its cost."""
    points = draft.positions
    if len(points) < len(draft.nodes) or not points:
        return
    across = down = 1.0
    if "4326" in crs or "longlat" in crs:
        down = math.radians(_EARTH)
        across = down * math.cos(math.radians(min(90, max(abs(y) for _x, y in points.values()))))
    scale = 1.0
    for source, target, cost, _one_way in draft.edges:
        (x, y), (to_x, to_y) = points[source], points[target]
        straight = math.hypot((x - to_x) * across, (y - to_y) * down)
        if straight / 2 < cost < straight:  # rounded; a far lower cost is not a length
            scale = min(scale, cost / straight)
    scale *= 1 - 1e-7
    west, north = min(x for x, _y in points.values()), max(y for _x, y in points.values())
    for node, (x, y) in points.items():
        points[node] = (x - west) * across * scale, (north - y) * down * scale
