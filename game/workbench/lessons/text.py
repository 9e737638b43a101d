"""The text of a lesson's page: paragraphs and, from version 2, lists and blocks of code.

It is kept as one string, so that it can be translated, with a line for each block.
"""

import re
import textwrap
from collections.abc import Iterator
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

_FENCED = re.compile(r"^[ \t]*```.*\n((?:.*\n)*?)[ \t]*```[ \t]*$", re.MULTILINE)
_MARKER = re.compile(r"(-|[0-9]{1,2}\.) ")
_BEFORE_AN_ITEM = re.compile(rf"\n\s*\n|\n(?=[ \t]*{_MARKER.pattern.replace('(', '(?:')})")
_BLANK_LINE = re.compile(r"\n\s*\n")
_CODE = "    "


class BlockKind(Enum):
    PARAGRAPH = auto()
    ITEM = auto()
    CODE = auto()


class Block(NamedTuple):
    kind: BlockKind
    text: str
    marker: str = ""  # of an item


def normalised(text: str, has_markup: bool) -> str:
    """A blank line ends a paragraph, and other line breaks are spaces."""
    parts = _FENCED.split(text) if has_markup else [text]
    lines: list[str] = []
    for index, part in enumerate(parts):
        if index % 2:
            lines += (_CODE + line for line in textwrap.dedent(part.expandtabs(4)).splitlines())
        elif part.strip():
            paragraphs = (_BEFORE_AN_ITEM if has_markup else _BLANK_LINE).split(part.strip())
            lines += (" ".join(each.split()) for each in paragraphs)
    return "\n".join(lines)


def blocks(text: str, has_markup: bool) -> Iterator[Block]:
    lines = filter(None, text.split("\n"))
    for is_code, group in groupby(lines, lambda line: has_markup and line.startswith(_CODE)):
        if is_code:
            yield Block(BlockKind.CODE, "\n".join(line.removeprefix(_CODE) for line in group))
            continue
        for line in group:
            if has_markup and (item := _MARKER.match(line)):
                yield Block(BlockKind.ITEM, line[item.end() :], item[1].replace("-", "•"))
            else:
                yield Block(BlockKind.PARAGRAPH, line)
