"""Decides from their layout whether lines are a table, a drawing or perhaps no board at all."""

import re

import numpy as np

from game.core.i18n import N_, _
from game.subjects.grid.files.boards.legend import NUMBER, PADDING, is_word, number_in, symbol_of
from game.subjects.grid.files.boards.options import Doubt, Topic
from game.subjects.grid.files.boards.regions import border_of, count_codes
from game.subjects.grid.files.boards.sheet import Medium, Sheet, check_symbol_count
from game.subjects.grid.files.boards.text.spans import Span, dedented
from game.subjects.grid.files.boards.text.tables import (
    check_table_size,
    counts_up,
    split_at,
    table_sheet,
    without_spacers,
)
from game.subjects.grid.model.board import check_size

SEPARATORS = ";,\t"  # where there are semicolons, a comma is a decimal point

_ONE_CELL = re.compile(r"""\s*+["']?(?:\S|-?[1-9][0-9]?(?:\.0*)?|0\.0*)?["']?\s*+""")
_SPACED_CELLS = re.compile(rf"""(?>(?:\S|{NUMBER}|"\S"|'\S') )*""")
_LISTED_VALUES = re.compile(r"[^,]+(?:,[^,]+)+")
_SHORT_NUMBER = re.compile(r"-?[0-9]{1,6}(?:\.[0-9]+)?")
_RUN_OF_A_DIGIT = re.compile(r"([0-9])\1\1|^0[0-9]")
_ROWS_SAMPLED = 20
_MOST_NUMBERS = 100_000
_MOST_DIGITS = 5
_FEWEST_LIST_ROWS = {1: 3, 2: 3, 3: 4, 4: 9}  # by the number of columns
_FEWEST_NODES = 5
_MOST_PADDING = 0.25  # of a drawing
_PACKED_BITS = re.compile(r"(?<!\S)[01]{3}")


def sheet_of(lines: list[Span], walls: str) -> Sheet:
    rows = [line.stripped(right=b" \t") for line in dedented(lines) if not line.is_blank]
    # The commas in a list of walls, such as 0,1,29, are not walls themselves.
    sample = rows[:_ROWS_SAMPLED]
    is_list = _LISTED_VALUES.fullmatch(walls) and not any(map(_has_drawn_cells, sample))
    values = walls.split(",") if is_list else [walls]
    separators = [each for each in SEPARATORS if each not in "".join(values)]
    for separator in separators:
        if _is_separated(rows, separator):
            rows = _tab_rows(lines) if separator == "\t" else rows
            is_ended = all(row.text.endswith(separator) for row in rows)
            return without_spacers(table_sheet(rows, split_at(separator)), is_ended)

    trailing = "".join(each for each in separators if each not in walls).encode()
    rows = [row.stripped(right=trailing + b" " * bool(trailing)) for row in rows]
    if _is_spaced(rows, values) or (not walls and _is_unevenly_spaced(rows)):
        return table_sheet(rows, str.split).noting(_("spaces separate the cells"))
    drawing = packed_sheet(_unquoted(rows))
    return drawing if {" ", "_"} & set(walls) else as_meant(drawing)


def _has_drawn_cells(row: Span) -> bool:
    """Says whether symbols stand side by side between a row's commas, as in a drawing."""
    cells = set(map(symbol_of, split_at(",")(row.text))) if "," in row else ()
    return any(is_word(cell) and not cell.replace(" ", "").isalnum() for cell in cells)


def _is_separated(rows: list[Span], separator: str) -> bool:
    """Says whether the separator divides the rows into cells.

    One stray comma in a drawing is an unknown symbol, and one at a line's end is ignored.
    """
    if not any(separator in row for row in rows):
        return False
    ending = separator.encode() + b" "
    undivided = [row for row in rows if separator not in row.stripped(right=ending)]
    if 2 * len(undivided) < len(rows):
        return True
    return all(_ONE_CELL.fullmatch(row.stripped(right=ending).text) for row in undivided)


def _tab_rows(lines: list[Span]) -> list[Span]:
    """Returns the rows. A line of only tabs is a row of floor if it has as many as a full row."""
    full = max(line.text.count("\t") for line in lines if not line.is_blank)
    return [line for line in lines if not line.is_blank or line.text.count("\t") == full]


def _is_spaced(rows: list[Span], walls: list[str]) -> bool:
    top, width = rows[0].text.split(), len(rows[-1].text.split())
    check_table_size(max(width, 1), len(rows))  # as a drawing it would be wider still
    if len(top) == width - 1 and len(top) > 1 and counts_up(top):
        rows = rows[1:]  # column labels, with no corner cell above the row labels
    if width < 2 or all(_PACKED_BITS.search(row.text) for row in rows):
        return False
    touching = re.compile(f"[{re.escape(walls[0])}]{{2}}") if walls[0] and not walls[1:] else None
    for row in rows:
        cells = row.text.split()
        distinct = " ".join(set(cells)) + " "
        # Walls may be drawn side by side, but 29 is a number.
        drawn = (
            each for each in set(cells) - set(walls) if not each.isdecimal() or len(set(each)) == 1
        )
        touches = touching and touching.search(" ".join(drawn))
        if len(cells) != width or touches or not _SPACED_CELLS.fullmatch(distinct):
            return False
    return True


def _is_unevenly_spaced(rows: list[Span]) -> bool:
    """Says whether the rows are numbers between spaces, although some have more than others."""
    numbers: set[str] = set()
    is_tight, divided = True, 0
    for row in rows:
        cells = row.text.split()
        numbers.update(cells)
        is_tight &= "  " not in row.text.strip()
        divided += len(cells) > 1
        if len(numbers) > _MOST_NUMBERS or not all(map(_SHORT_NUMBER.fullmatch, set(cells))):
            return False
    # A drawing may have walls of one digit, with spaces as its floor.
    digits = set("".join(numbers))
    is_drawing = len(digits) < 2 or any(
        _RUN_OF_A_DIGIT.search(number) for number in numbers if len(digits) < 5
    )
    is_divided = len(rows) > 2 and 3 * divided >= 2 * len(rows)
    return is_divided and not is_drawing and (is_tight or len(digits) > 3)


def _unquoted(rows: list[Span]) -> list[Span]:
    """Removes the quotes that a spreadsheet puts around a drawing kept in one column."""
    if all(len(text := row.text) > 1 and text[0] == text[-1] == '"' for row in rows):
        return [Span(row.page, row.start + 1, row.end - 1) for row in rows]
    return rows


def packed_sheet(rows: list[Span]) -> Sheet:
    """Returns a sheet in which each character is a cell."""
    width = max((len(row.text) for row in rows), default=0)
    check_size(width, len(rows))
    texts = np.array([row.text for row in rows], f"U{width}")
    characters = texts.view(np.uint32).reshape(len(rows), width)
    present = np.flatnonzero(count_codes(characters, int(characters.max()) + 1))
    check_symbol_count(len(present))
    codes = np.zeros(present[-1] + 1, np.uint16)
    codes[present] = range(len(present))
    return Sheet(
        codes[characters],
        [chr(character) for character in present],
        Medium.DRAWING,
        N_("{width}×{height} text board"),
        refusal=lambda cell, cause: rows[cell.y].refusal(cell.x, cause),
    )


def as_meant(sheet: Sheet) -> Sheet:
    """Returns the drawing with one cell for each cell that its author meant."""
    if min(sheet.height, sheet.width // 2 + 1) < 3:
        return sheet
    return _with_underscores_as_walls(sheet) or _without_spacing(sheet) or sheet


def _without_spacing(sheet: Sheet) -> Sheet | None:
    """Drops every second column if all of them are blank, as where a space follows each cell."""
    is_drawn = ~sheet.mask([" ", PADDING])
    cells = is_drawn[:, ::2]
    if is_drawn[:, 1::2].any():
        return None
    if border_of(cells).mean() < 0.75 and (min(cells.shape) < 4 or cells.mean() < 0.3):
        return None
    spaced = sheet.part(range(sheet.height), range(0, sheet.width, 2))
    return spaced.noting(_("spaces separate the cells"))


def _with_underscores_as_walls(sheet: Sheet) -> Sheet | None:
    """Reads rooms that are drawn as |_|, where an underscore is the wall below its room."""
    if not {"_", "|"} <= sheet.counts.keys() <= {"_", "|", " ", "."}:
        return None
    sides, floors = sheet.mask("|"), sheet.mask("_")
    columns = np.flatnonzero(sides.any(axis=0))
    spacing = int(np.gcd.reduce(columns))
    has_outer_wall = min(sides[1:, 0].mean(), sides[1:, -1].mean()) > 0.6 and floors[0].mean() > 0.3
    if spacing < 2 or sides[0].any() or not has_outer_wall:
        return None
    check_size(sheet.width, 2 * sheet.height - 1)
    walls = np.zeros((2 * sheet.height - 1, sheet.width), np.bool_)
    walls[::2], walls[1::2] = floors, sides[1:]
    walls[::2, ::spacing] = True  # the corners of the rooms
    note = _("each _ is the wall below its room")
    return Sheet(walls.astype(np.uint16), [" ", "|"], Medium.DRAWING, sheet.kind, [note])


def with_doubts_about_shape(sheet: Sheet) -> Sheet:
    """Doubts whether it is a board at all, from its shape alone."""
    if _is_list_of_numbers(sheet):
        text = _("It looks like a list of edges or coordinates, which is not a board.")
    elif _is_adjacency_matrix(sheet):
        text = _("It looks like the table of a graph’s edges, which is not a board.")
    elif _is_ragged(sheet):
        text = _("Its rows have different lengths, so it may not be a board.")
    else:
        return sheet
    return sheet.doubting(Doubt(text, topic=Topic.SHAPE))


def _is_all_numbers(sheet: Sheet) -> bool:
    return sheet.form is Medium.TABLE and all(number_in(each) is not None for each in sheet.counts)


def _is_list_of_numbers(sheet: Sheet) -> bool:
    if sheet.form is Medium.DRAWING:  # with one number on each line
        is_narrow = sheet.width <= (_MOST_DIGITS if sheet.padding else 2) and sheet.height > 2
        return is_narrow and len(sheet.counts) > 2 and "".join(sheet.counts).isdecimal()
    is_narrow = sheet.height >= _FEWEST_LIST_ROWS.get(sheet.width, sheet.height + 1)
    if not (is_narrow and len(sheet.counts) > min(3, sheet.width) and _is_all_numbers(sheet)):
        return False
    # A short, narrow table may be weights, unless it is sorted by its first column as lists are.
    firsts = [number_in(sheet.symbols[code]) or 0 for code in sheet.codes[:, 0].tolist()]
    return sheet.width < 3 or sheet.height > 5 * sheet.width or firsts == sorted(firsts)


def _is_adjacency_matrix(sheet: Sheet) -> bool:
    """Says whether it is symmetric with zeros on its diagonal, and no mirror image of itself."""
    codes = sheet.codes
    if sheet.width != sheet.height or sheet.width < _FEWEST_NODES or not _is_all_numbers(sheet):
        return False
    is_zero = sheet.mask(["0"])
    every_node_has_an_edge = not is_zero.all(axis=1).any()
    is_symmetric = np.array_equal(codes, codes.T) and not np.array_equal(codes, codes[::-1])
    return bool(is_zero.diagonal().all() and is_symmetric and every_node_has_an_edge)


def _is_ragged(sheet: Sheet) -> bool:
    """Says whether rows are short, although floor is not written as blanks that may be left out."""
    if " " in sheet.counts:
        return False
    return sheet.padding > (_MOST_PADDING * sheet.codes.size if sheet.form is Medium.DRAWING else 0)
