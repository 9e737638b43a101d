"""Reads a graph as people type it, one line at a time, and the graph in a CS188 test."""

import io
import re

from game.core.errors import InputError
from game.core.i18n import _
from game.subjects.graph.files.draft import NUMBER, Draft, is_number, too_large
from game.subjects.graph.files.matrix import read_matrix
from game.subjects.graph.files.tables import read_table
from game.subjects.graph.files.words import Row, cells, hidden, names, read_pairs, shown
from game.subjects.graph.model.graph import MOST_EDGES, MOST_NODES

_MOST_CELLS, _MOST_ROWS, _LONGEST_LINE = 2_500_000, 1600, 1 << 20
_SETTING = re.compile(r"(?i)\s*(start|goal|node|h|heuristic)(?:[ _](?:state|node))?s?\s*[:=](.*)")
_ARROW = re.compile(r"(<-{1,3}>|<=>|↔|-{1,3}>|=>|→|<-{1,3}|←|--|[–—]|(?<= )-(?= ))")
_DASHED = re.compile(rf"([^\s,;<-]++)-([^\s,;:=(>-]++)(?:[\s,;:=(]++({NUMBER})\)?)?[\s,;]*+")
_COST_ON_ARROW = re.compile(rf"([^-]++)-++\(?({NUMBER})\)?(-++>?)(.*)")
_LIST = re.compile(r"([^:,;\t]++):(?=\s|$|[^:]*+$)(.*)")
_NEIGHBOUR = re.compile(rf"(.+?)(?:[\s:=(]++({NUMBER})\)?)?")
_ATTRIBUTES = re.compile(r"\{(?:'weight': ([^,{}]*+))?\}$")  # as networkx saves a list of edges
_NO_DATA = re.compile(r"[\s,;]*+|[\s|]*+:?--[-:|\s]*+|(?i:end(?: of input)?)")
_DIRECTION = re.compile(r"(?i)(un)?directed(?: graph)?[\s,;:]*+")


def read_typed(data: bytes, draft: Draft) -> None:
    rows: list[Row] = []
    plain: list[Row] = []
    lists: list[tuple[int, str, str, bool | None]] = []
    size, one_way = 0, False
    for draft.line, raw in enumerate(io.BytesIO(data), 1):
        line = hidden(_ATTRIBUTES.sub(r"\1", raw[:_LONGEST_LINE].decode().rstrip("\n")))
        if len(raw) > _LONGEST_LINE:
            raise InputError(_("This line is too long."))
        if _NO_DATA.fullmatch(line) or _read_setting(line, bool(lists), draft):
            continue
        if match := _DIRECTION.fullmatch(line):
            one_way = not match[1]
        elif parts := _joined(line):
            lists.append((draft.line, *parts))
            plain += [Row(draft.line, cells(line))] * (len(plain) < _MOST_ROWS)
            size += line.count(",") + line.count(" ")
        else:
            rows.append(Row(draft.line, cells(re.sub(r"^[(\[](.*)[)\]],?$", r"\1", line))))
            plain.append(rows[-1])
            size += len(rows[-1].cells)
        if size > _MOST_CELLS or len(rows) + len(lists) > MOST_EDGES + MOST_NODES:
            raise too_large()
    lines = len(rows) + len(lists)
    if lists and lines <= _MOST_ROWS and read_matrix(plain, draft, must_be_hollow=True):
        return  # its dashes meant no edge
    rows = sorted(rows + _rows_of(lists, draft), key=lambda row: row.line)
    read_table(rows, draft, one_way)
    if draft.is_trial and len(draft.edges) < lines / 2:
        draft.is_sure = False


def _read_setting(line: str, has_lists: bool, draft: Draft) -> bool:
    if line.startswith("\0") and len(filled := Row(0, cells(line)).filled) == 1:
        line = filled[0]  # a spreadsheet put the whole line in quotes
    if not (match := _SETTING.fullmatch(line)):
        return False
    word, rest = match[1].lower(), match[2]
    if word == "h" and has_lists and "=" not in rest:  # a node that is named h
        return False
    with draft.trying():
        if word == "node":
            for name in names(rest):
                draft.node(name)
        elif word in ("start", "goal"):
            given = [] if rest.strip().lower() == "none" else names(rest)
            draft.ends[word] = draft.ends.get(word, ([], 0))[0] + given, draft.line
        else:
            read_pairs(rest, draft)
    return True


def _joined(line: str) -> tuple[str, str, bool | None] | None:
    """Cuts a line at its arrow or dash, or at a colon, for which the direction is None."""
    if match := _DASHED.fullmatch(line):
        return match[1], f"{match[2]} {match[3] or ''}", False
    if match := _COST_ON_ARROW.fullmatch(line):
        return match[1], f"{match[4]}: {match[2]}", ">" in match[3]
    parts = _ARROW.split(line, 3)
    if len(parts) == 5 and is_number(parts[4].strip()) and not is_number(parts[0].strip()):
        parts[2:] = [f"{parts[2]}: {parts[4]}"]
    if len(parts) == 3 and not re.search(r"[,;\t|]|[0-9] +[0-9]", parts[0].strip(" \t")):
        source, arrow, rest = parts
        is_forward, is_back = arrow[-1] in ">→", arrow[0] in "<←"
        if is_back and not is_forward and (match := _NEIGHBOUR.fullmatch(rest.strip()[:999])):
            return match[1], f"{source}: {match[2]}" if match[2] else source, True
        if is_forward or is_back or rest.strip():
            return source, rest, is_forward and not is_back
    if match := _LIST.fullmatch(line):
        return match[1], match[2], None
    return None


def _rows_of(lists: list[tuple[int, str, str, bool | None]], draft: Draft) -> list[Row]:
    """Gives a row for each neighbour in lines such as `A -> B 2` and `A: B, C`."""
    heads = {shown(head) for _line, head, _rest, _arrow in lists}
    rows = []
    for line, head, rest, arrow in lists:
        draft.line, source, rest = line, shown(head), rest.strip(" \t,;[]{}")
        if arrow is None and len(head.split()) == 2 and is_number(rest):  # A B: 2
            rows.append(Row(line, [*cells(head), rest]))
            continue
        if arrow is None or not rest:
            draft.lists_each_way = True
            with draft.trying():
                draft.node(source)
        for item in _neighbours(source, rest, arrow, heads):
            rows.append(Row(line, [source, *map(shown, item)], arrow is not False))
    return rows


def _neighbours(source: str, rest: str, arrow: bool | None, heads: set[str]) -> list[list[str]]:
    """Returns each name, with its cost if it has one."""
    words, is_numbered = rest.split(), bool(is_number(source))
    if inside := re.findall(rf"\(([^(),]++),\s*+({NUMBER})\)", rest):
        return [list(each) for each in inside] if len(inside) == rest.count("(") else [["", rest]]
    if not is_numbered or (arrow is not None and len(words) == 2 and "," not in words[0]):
        rest = re.sub(r"(?<=[\s:=(])([0-9]++),([0-9]++)\b", "\\1\1\\2", rest)  # a decimal comma
    items = [each.strip().replace("\1", ",") for each in re.split("[,;]", rest) if each.strip()]
    if len(items) == 2 and is_number(items[1]) and not is_numbered:
        return [items]
    if len(items) == 1 and shown(rest) not in heads:
        numbers = [bool(is_number(each)) for each in words]
        if not is_numbered and len(words) > 2 and numbers == [False, True] * (len(words) // 2):
            return [words[at : at + 2] for at in range(0, len(words), 2)]
        if all(numbers) and arrow is not None:
            return [words]
        if all(numbers) or (not any(numbers) and (arrow is None or heads & set(words))):
            items = items if re.search("[:=]|\\s\\(", rest) else words
    return [_with_cost(each, source, heads) for each in items]


def _with_cost(item: str, source: str, heads: set[str]) -> list[str]:
    match = _NEIGHBOUR.fullmatch(item[:999])
    is_whole = shown(item) in heads or (" " in source and source.split()[:-1] == item.split()[:-1])
    if is_whole or not match or not match[2]:
        return [item] if not re.search("[:=]", item) else re.split("[:=]", item)
    return [match[1], match[2]]


def read_cs188(data: bytes, draft: Draft) -> None:
    """An edge is `source action target cost`, and leads one way."""
    block = ""
    for draft.line, line in enumerate(data.decode().split("\n"), 1):
        words = line.split()
        if line.rstrip().endswith('"""'):
            block = line.partition(":")[0].strip() if ":" in line else ""
        elif not words or block not in ("graph", "heuristic") or line.startswith("#"):
            continue
        elif block == "heuristic":
            read_pairs(line, draft)
        elif len(words) in (3, 4) and not words[0].endswith(":"):
            draft.edge(words[0], words[2], "".join(words[3:]) or "1", True)
        elif not _read_setting(line, False, draft):
            raise InputError(_("Write an edge as its source, action, target and cost."))
    for given, _line in draft.ends.values():
        for name in given:
            draft.node(name)
