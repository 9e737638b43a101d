"""Parses a level's JSON, or Tiled's XML into the form of its JSON, within limits of memory."""

import json
from array import array
from typing import Any, NoReturn
from xml.parsers import expat

from game.core.errors import InputError
from game.core.files.source import decode
from game.core.i18n import _
from game.subjects.grid.files.boards.levels.layers import refusing_damage, too_large

Element = dict[str, Any]

_MOST_ELEMENTS = 200_000
_MOST_TILE_ELEMENTS = 600_000  # in the oldest form, each cell is an element
_LONGEST_TAG = 1 << 20  # bytes
_FED_AT_ONCE = 1 << 18
_LAYER_TYPES = {"layer": "tilelayer", "objectgroup": "objectgroup", "group": "group"}
_LISTED = "tileset", "tile", "object", "chunk", "property"
_SHAPES = "ellipse", "capsule", "polyline", "text"
_MOST_BYTES = 24 << 20
_MOST_MEMORY = 200 << 20
# Roughly the bytes that Python takes for the value that each of these characters stands for.
_MEMORY = {b",": 40, b"[": 90, b"{": 200, b'"': 30}


def parse_map(data: bytes) -> Element:
    root = parse_xml(data)
    if root["tag"] != "map":
        raise InputError(_("It is XML, but not a Tiled map. Give a .tmx file."))
    return root


class _Builder:
    def __init__(self) -> None:
        self.open: list[Element] = [{}]
        self.root: Element = {}
        self.events = 0
        self._elements = self._tiles = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        parent, self.events = self.open[-1], self.events + 1
        if tag == "tile" and "text" in parent:
            self._tiles += 1
            parent.setdefault("gids", array("I")).append(int(attributes.get("gid", 0)))
            self.open.append({})
        else:
            self._elements += 1
            self.open.append(self._element(tag, attributes, parent))
        if self._elements > _MOST_ELEMENTS or self._tiles > _MOST_TILE_ELEMENTS:
            raise too_large()

    def text(self, text: str) -> None:
        self.events += 1
        if "text" in (node := self.open[-1]) and not text.isspace():
            node["text"] += text.encode("ascii", "replace")

    def end(self, tag: str) -> None:
        if "text" in (node := self.open.pop()) and tag in ("data", "chunk"):
            text = node.pop("text")
            node["data"] = node.pop("gids", text)

    def _element(self, tag: str, attributes: dict[str, str], parent: Element) -> Element:
        node: Element = {**attributes, "tag": tag}
        node.pop("text", None)
        self.root = self.root or node
        if tag in ("data", "properties"):  # JSON has their contents in the parent itself
            node = parent
            node.update(attributes)
        if tag in ("data", "chunk"):
            node["text"] = bytearray()
        if tag in _LAYER_TYPES:
            node["type"] = _LAYER_TYPES[tag]
            parent.setdefault("layers", []).append(node)
        elif tag in _LISTED:
            parent.setdefault("properties" if tag == "property" else f"{tag}s", []).append(node)
        elif tag in _SHAPES:
            parent["shape"] = tag
        elif tag == "polygon":
            pairs = [pair.split(",") for pair in node["points"].split()]
            parent[tag] = [{"x": x, "y": y} for x, y in pairs]
            self._elements += len(pairs)
        elif tag == "image":
            parent |= {"imagewidth": node.get("width"), "imageheight": node.get("height")}
        return node


@refusing_damage()
def parse_xml(data: bytes) -> Element:
    def refuse_entity(*_declaration: object) -> NoReturn:
        raise InputError(_("It defines XML entities or defaults, which Tiled never writes."))

    builder, parser = _Builder(), expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.text
    parser.EntityDeclHandler = parser.AttlistDeclHandler = refuse_entity
    try:
        silent = 0  # bytes since the parser last found anything, all of which it is holding
        for first in range(0, len(data), _FED_AT_ONCE):
            events = builder.events
            parser.Parse(data[first : first + _FED_AT_ONCE], False)
            silent = silent + _FED_AT_ONCE if builder.events == events else 0
            if silent > _LONGEST_TAG:
                raise too_large()
        parser.Parse(b"", True)
    except expat.ExpatError as error:
        text = _("Line {line}, column {column}: the XML is broken or not complete.")
        raise InputError(text.format(line=error.lineno, column=error.offset + 1)) from error
    return builder.root


def parse_json(data: bytes) -> Any:
    text_memory = len(data) * (1 if data.isascii() else 4)
    memory = text_memory + sum(data.count(mark) * size for mark, size in _MEMORY.items())
    if len(data) > _MOST_BYTES or memory > _MOST_MEMORY:
        raise too_large()
    try:
        return json.loads(decode(data))
    except json.JSONDecodeError as error:
        text = _("Line {line}, column {column}: the JSON is broken or not complete.")
        raise InputError(text.format(line=error.lineno, column=error.colno)) from error
    except (ValueError, RecursionError) as error:
        raise too_large() from error
