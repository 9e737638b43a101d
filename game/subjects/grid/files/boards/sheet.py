"""What every format gives: a rectangle of symbols, which a legend then turns into a board."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.core.errors import InputError
from game.core.i18n import _
from game.subjects.grid.files.boards.legend import PADDING, Meanings
from game.subjects.grid.files.boards.options import Doubt
from game.subjects.grid.files.boards.regions import (
    COUNTED_AT_ONCE,
    BoolMask,
    border_of,
    count_codes,
)
from game.subjects.grid.model.board import Cell, Marker
from game.subjects.grid.model.rules import Moves

Codes = NDArray[np.uint16]

MOST_SYMBOLS = 60_000


class Medium(Enum):
    DRAWING = auto()  # a character for each cell
    TABLE = auto()
    PICTURE = auto()
    LEVEL = auto()


class Proposal(NamedTuple):
    """Other meanings for some of the symbols."""

    changes: Meanings
    reason: str  # the text of the doubt, if the evidence favours it
    points: int = 0  # of evidence that only its proposer can see


def _refusal_at(cell: Cell, cause: str) -> InputError:
    return InputError(_("Cell {x},{y}: {cause}").format(x=cell.x, y=cell.y, cause=cause))


@dataclass(frozen=True, eq=False)
class Sheet:
    codes: Codes  # for each cell, by row and column, the index of its symbol
    symbols: Sequence[str]
    form: Medium
    kind: str  # the untranslated start of the note, with a place for the width and the height
    notes: Sequence[str] = ()
    doubts: Sequence[Doubt] = ()
    refusal: Callable[[Cell, str], InputError] = _refusal_at  # says where the cell is in the file
    # What the format itself says. With no legend, the usual rules for text apply.
    legend: Meanings | None = None
    is_certain: bool = False  # no evidence can put its legend in doubt
    proposals: Sequence[Proposal] = ()
    markers: Mapping[Marker, Cell] = field(default_factory=dict)
    spots: Mapping[str, Cell] = field(default_factory=dict)  # the middle of each single blob
    spare_numbers: Sequence[int] = ()  # written beside the board, which may be its ends
    moves: Moves | None = None
    # What the user may choose differently.
    symbol_named: Callable[[str], str] = str  # finds the symbol that a legend's entry is about
    cell_pixels: int | None = None
    layer: str | None = None
    layers: Sequence[str] = ()

    @property
    def width(self) -> int:
        return len(self.codes[0])

    @property
    def height(self) -> int:
        return len(self.codes)

    def noting(self, note: str) -> "Sheet":
        return replace(self, notes=[note, *self.notes])

    def doubting(self, doubt: Doubt) -> "Sheet":
        return replace(self, doubts=[*self.doubts, doubt])

    def part(self, ys: Sequence[int], xs: Sequence[int]) -> "Sheet":
        return replace(
            self,
            codes=self.codes.take(ys, 0).take(xs, 1),
            refusal=lambda cell, cause: self.refusal(Cell(xs[cell.x], ys[cell.y]), cause),
        )

    @cached_property
    def counts(self) -> dict[str, int]:
        """Returns how many cells hold each symbol, commonest first. It leaves the padding out."""
        return self.counts_in(self.codes.ravel())

    @cached_property
    def padding(self) -> int:
        return self.codes.size - sum(self.counts.values())

    def counts_in(self, codes: Codes) -> dict[str, int]:
        counts = count_codes(codes, len(self.symbols))
        present = sorted(np.flatnonzero(counts).tolist(), key=lambda code: -counts[code])
        found = {self.symbols[code]: int(counts[code]) for code in present}
        found.pop(PADDING, None)
        return found

    def share(self, symbol: str) -> float:
        return self.counts.get(symbol, 0) / self.codes.size

    @cached_property
    def border_counts(self) -> dict[str, int]:
        return self.counts_in(border_of(self.codes))

    def border_share(self, *symbols: str) -> float:
        length = max(1, 2 * (self.width + self.height - 2))
        return sum(self.border_counts.get(symbol, 0) for symbol in symbols) / length

    def mask(self, symbols: Collection[str]) -> BoolMask:
        wanted = set(symbols)
        return np.array([symbol in wanted for symbol in self.symbols])[self.codes]

    def find(self, symbols: Collection[str], most: int) -> list[Cell]:
        """Returns up to `most` cells that hold any of the symbols, in reading order."""
        flags, cells, index = self.mask(symbols).tobytes() if symbols else b"", list[Cell](), -1
        while len(cells) < most and (index := flags.find(True, index + 1)) >= 0:
            cells.append(Cell(index % self.width, index // self.width))
        return cells

    def symbol_at(self, cell: Cell) -> str:
        return self.symbols[int(self.codes[cell.y, cell.x])]


class _Numbering(dict[str, int]):
    def __missing__(self, symbol: str) -> int:
        check_symbol_count(len(self) + 1)
        self[symbol] = code = len(self)
        return code


def encode_rows(rows: Iterable[Iterable[str]], width: int, height: int) -> tuple[Codes, list[str]]:
    """Returns the codes and the symbols of a sheet. A short row is padded."""
    numbering, codes = _Numbering({PADDING: 0}), np.zeros((height, width), np.uint16)
    for y, row in enumerate(rows):
        numbers = list(map(numbering.__getitem__, row))
        codes[y, : len(numbers)] = numbers
    return codes, list(numbering)


def encode_numbers(values: NDArray[np.uint32]) -> tuple[Codes, list[int]]:
    """Returns a code for each value, and the value that each code stands for."""
    distinct = np.empty(0, np.uint32)
    for first in range(0, values.size, COUNTED_AT_ONCE):
        distinct = np.union1d(distinct, values.ravel()[first : first + COUNTED_AT_ONCE])
        check_symbol_count(len(distinct))
    return np.searchsorted(distinct, values).astype(np.uint16), distinct.tolist()


def check_symbol_count(count: int) -> None:
    if count > MOST_SYMBOLS:
        text = _("It has more than {most:,} different symbols, so it isn’t a board.")
        raise InputError(text.format(most=MOST_SYMBOLS))
