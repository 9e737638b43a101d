"""Reads a graph as people type it, one line at a time."""

import io
import re
from collections import Counter
from collections.abc import Iterator

from game.core.errors import InputError
from game.core.i18n import _
from game.subjects.graph.files.draft import (
    COSTS,
    MOST_CELLS,
    NUMBER,
    Draft,
    is_number,
    number,
    too_large,
)
from game.subjects.graph.files.matrix import read_matrix
from game.subjects.graph.files.tables import read_table
from game.subjects.graph.files.words import Row, cells, hidden, names, read_pairs, shown

_MOST_ROWS, _LONGEST_LINE = 1600, 1 << 20  # of a matrix, and in bytes
_SETTING = re.compile(
    r"(?i)\s*(start|goal|node|vertice|h|heuristic)(?:[ _](?:state|node))?s?\s*[:=](.*)"
)
_ARROW = re.compile(r"(<-{1,3}>|<=>|↔|-{1,3}>|=>|→|<-{1,3}|←|--|[–—]|(?<= )-(?= ))")
_DASHED = re.compile(
    rf"([^\s,;<-]++)-([^\s,;:=(>-]++)(?:(?:[\s,;:=(]++|(?<![0-9])-)({NUMBER})\)?)?[\s,;]*+"
)
_COST_ON_ARROW = re.compile(rf"([^-]++)-++\(?({NUMBER})\)?(-++>?)(.*)")
_LIST = re.compile(r"([^:,;\t]++):(?=\s|$|[^:]*+$)(.*)")
_NEIGHBOUR = re.compile(rf"(.+?)(?:[\s:=(]++({NUMBER})\)?)?")
_ATTRIBUTES = re.compile(r"\{(?:'weight': ([^,{}]*+))?\}$")  # as networkx saves a list of edges
_NO_DATA = re.compile(
    r"[\s,;]*+|[\s|]*+:?--[-:|\s]*+|(?i:end(?: of input)?|(?:nodes|vertices|edges) ?[:=] ?[0-9]*+)"
)
_EDGE = re.compile(r"[^\s:,;-]++ ?(?:<?-++>?|[→–]) ?[^\s>-]")
_ONE_H = re.compile(rf"[^\s:=,;]++[\s:=,;]++{NUMBER}[\s,;]*+")
_NAMED_COST = re.compile(
    rf"(?<=[\w\0])(?:[ ,(\[]++(?:cost|weight) ?[:=]| \(cost| ?\[| =) ?({NUMBER})[)\]]?$"
)
_ODD_NAME = re.compile(r"\s[-(\[]?[0-9]|[:=>\[]|  |\([^)]*$| (?:cost|weight)$")
_DIRECTION = re.compile(r"(?i)(un)?directed(?: graph)?[\s,;:]*+")
_TWO_LETTERS = re.compile(r"([^\W\d_])(?!\1)[^\W\d_]")
_SHORT_EDGES = re.compile(rf"(?:[^\W\d_]{{2}} ++{NUMBER}(?:[,;] *+|$)){{2,}}+")


def read_typed(data: bytes, draft: Draft) -> None:
    plain: list[Row] = []  # every line, as cells
    rows: list[Row] = []
    lists: list[tuple[int, str, str, bool | None]] = []
    size, table = 0, None
    for line in _lines_of_edges(data, draft):
        if match := _DIRECTION.fullmatch(line):
            draft.directed = not match[1] if draft.directed is None else draft.directed
            continue
        row = Row(draft.line, cells(re.sub(r"^[(\[](.*)[)\]],?$", r"\1", line)))
        if not any(row.cells):
            continue
        plain += [row] * (len(plain) < _MOST_ROWS)
        # In a table, a dash or a colon is part of a name.
        shape = {*line} & {*",;\t"}, len(row.cells)
        is_in_table = shape[0] and shape == table and not re.search("->|→", line)
        if not is_in_table and (parts := _edges_on(line)):
            lists += [(draft.line, *each) for each in parts]
        else:
            rows.append(row)
            table = shape
        if (size := size + len(row.cells)) > MOST_CELLS:
            raise too_large()
    if lists and read_matrix(plain, draft, must_be_hollow=True):
        return  # its dashes meant no edge
    lines = len(rows) + len(lists)
    rows = sorted(rows + _rows_of(lists, draft), key=lambda row: row.line)
    has_heading = b"\n# GMT " in data[:4096]  # as networkx begins an adjacency list
    read_table(_without_h(_with_names_apart(rows, draft), draft), draft, has_heading)
    _doubt_long_names(rows, data, draft)
    # In a file of settings, such as YAML, no value is also a key.
    has_no_way_on = {c for r in rows for c in r.cells[:1]}.isdisjoint(
        c for r in rows for c in r.cells[1:2]
    )
    if len(draft.edges) < lines / 2 or (draft.lists_each_way and lists and has_no_way_on):
        draft.is_sure = False


def _with_names_apart(rows: list[Row], draft: Draft) -> list[Row]:
    """Reads `SA 2` as `S A 2`, if all names are then one letter and the edges meet."""

    def is_short(row: Row) -> bool:
        is_pair = row.one_way is None and len(row.filled) == 2 and is_number(row.cells[1])
        return bool(is_pair and _TWO_LETTERS.fullmatch(row.cells[0]))

    names = [name for row in rows if not is_short(row) for name in row.filled[:2]]
    names += [
        *draft.nodes,
        *draft.h,
        *(name for each, _line in draft.ends.values() for name in each),
    ]
    if not (short := [row for row in rows if is_short(row)]) or short[0].cells[0] in names:
        return rows
    uses = Counter([*names, *(letter for row in short for letter in row.cells[0])])
    meet = len(rows) == 1 or all(max(uses[each] for each in row.cells[0]) > 1 for row in short)
    if not (meet and all(len(name) == 1 for name in names)):
        draft.line, name = short[0].line, short[0].cells[0]
        text = _("{name!r} was read as one name. If it is two, put a space between them.")
        draft.doubt(text, name=name)
        return rows
    name = short[0].cells[0]
    draft.remarks.append(_("{name} read as {edge}").format(name=name, edge="–".join(name)))
    return [r._replace(cells=[*r.cells[0], r.cells[1]]) if is_short(r) else r for r in rows]


def _without_h(rows: list[Row], draft: Draft) -> list[Row]:
    """Reads rows such as `S 3` as h, if all the other rows are edges between such names."""
    pairs = [row for row in rows if len(row.filled) == 2 and is_number(row.filled[1])]
    if not 0 < len(pairs) < len(rows):
        return rows
    lines = {row.line for row in pairs}
    edges = [row for row in rows if row.line not in lines]
    ends = {name for row in edges for name in row.filled[:2]}
    if any(map(is_number, ends)) or not all(row.filled[0] in ends for row in pairs):
        return rows
    for row in pairs:
        draft.line = row.line
        with draft.trying():
            draft.add_h(row.filled[0], number(row.filled[1]))
    draft.line = pairs[0].line
    draft.doubt(_("This line, and any like it, was read as a node and its h."))
    return edges


def _lines_of_edges(data: bytes, draft: Draft) -> Iterator[str]:
    """Reads the settings, and gives the other lines that have something on them."""
    before, is_under_h = "", False
    for draft.line, raw in enumerate(io.BytesIO(data), 1):
        if len(raw) > _LONGEST_LINE:
            raise InputError(_("This line is too long."))
        line = hidden(_ATTRIBUTES.sub(r"\1", raw.decode().rstrip("\n")))
        if _NO_DATA.fullmatch(line):
            continue
        # After "g: a, b", the line "h: a" is about a node.
        is_node = re.match("[a-z]:h:|[A-Z]:H:", before[:2] + line[:2]) and "=" not in line
        before = line
        if line.startswith("h(") or (is_under_h and _ONE_H.fullmatch(line)):
            read_pairs(line, draft)
        elif not is_node and read_setting(line, draft):
            is_under_h = line[0] in "hH" and line.rstrip(" \t,;").endswith(":")
        elif _SHORT_EDGES.fullmatch(line):
            yield from re.split(r"[,;] *+(?![0-9])", line)
        else:
            yield _NAMED_COST.sub(r" \1", line)


def _doubt_long_names(rows: list[Row], data: bytes, draft: Draft) -> None:
    """A name such as "B 2" is more likely a line that was cut in the wrong place."""
    odd = set(filter(_ODD_NAME.search, draft.nodes))
    for row in rows if odd else ():
        for name in filter(odd.__contains__, row.cells[:2]):
            words = re.split(r"\W+", name)
            is_mixed = words[0].isdigit() or words[-1] in COSTS or draft.nodes.keys() & words
            if is_mixed or len(row.filled) < 3:
                if f'"{name}"'.encode() not in data:
                    draft.line = row.line
                    text = _("{name!r} was read as one name. If it is, put it in quotes.")
                    draft.doubt(text, name=name)
                return


def read_setting(line: str, draft: Draft) -> bool:
    """Returns False unless the line gives the start, the goals, some h or some nodes."""
    if line.startswith("\0") and len(filled := Row(0, cells(line)).filled) == 1:
        line = filled[0]  # a spreadsheet put the whole line in quotes
    if not (match := _SETTING.fullmatch(line)):
        return False
    word, rest = match[1].lower(), match[2]
    with draft.trying():
        if word in ("node", "vertice"):
            for name in names(rest):
                draft.node(name)
        elif word in ("start", "goal"):
            given = [] if rest.strip().lower() == "none" else names(rest)
            draft.ends[word] = draft.ends.get(word, ([], 0))[0] + given, draft.line
        else:
            read_pairs(rest, draft)
    return True


def _edges_on(line: str) -> list[tuple[str, str, bool | None]]:
    """Reads a line such as `A-B 2, B-C 3`. In `a-1,b-1`, the dashes are parts of two names."""
    pieces = [each.strip() for each in re.split(r";|,(?![0-9]++(?:[,;]|$))", line)]
    parts = [part for each in pieces if _EDGE.match(each) and (part := _joined(each))]
    is_clear = len(parts) > 2 or all(arrow or len(rest.split()) > 1 for _head, rest, arrow in parts)
    if len(parts) == len(pieces) and is_clear:
        return parts
    return [part] if (part := _joined(line)) else []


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
    has_lists = any(rest.strip() for _line, _head, rest, _arrow in lists)
    rows = []
    for line, head, rest, arrow in lists:
        draft.line, source, rest = line, shown(head), rest.strip(" \t,;[]{}")
        if arrow is None and len(head.split()) == 2 and is_number(rest):  # A B: 2
            rows.append(Row(line, [*cells(head), rest]))
            continue
        if not (rest or has_lists):  # a heading
            draft.doubt(_("This line isn’t an edge, so it was skipped."))
        elif arrow is None or not rest:
            draft.lists_each_way = True
            with draft.trying():
                draft.node(source)
        for item in _neighbours(source, rest, arrow, heads):
            rows.append(Row(line, [source, *map(shown, item)], arrow is not False))
    return rows


def _neighbours(source: str, rest: str, arrow: bool | None, heads: set[str]) -> list[list[str]]:
    """Returns each name, with its cost if it has one."""
    words, is_numbered = rest.split(), bool(is_number(source))
    if len(words) > 1 and all(re.fullmatch(rf"[^,:]++[,:]{NUMBER}", each) for each in words):
        return [re.split("[,:]", each, maxsplit=1) for each in words]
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
