"""The common form of all text boards: a rectangle of symbols that have no meaning yet."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from game.algorithms.grid.board import Cell, check_size
from game.errors import InputError
from game.files.boards.spans import Span
from game.i18n import N_

PADDING = "\0"  # what NumPy puts after a short row


@dataclass(frozen=True)
class Sheet:
    codes: NDArray[np.uint32]  # each cell's symbol, by row and column
    kind: str  # the untranslated start of the note, with a place for the width and the height
    notes: list[str]
    written: Callable[[Cell], str]  # a cell as the user wrote it
    refusal: Callable[[Cell, str], InputError]  # makes an error with the cell's line and column

    @property
    def width(self) -> int:
        return len(self.codes[0])

    @property
    def height(self) -> int:
        return len(self.codes)

    def noting(self, note: str) -> "Sheet":
        return replace(self, notes=[note, *self.notes])

    def census(self) -> dict[str, int]:
        """Returns how often each symbol appears."""
        counts = np.bincount(self.codes.ravel())
        return {chr(code): int(counts[code]) for code in np.flatnonzero(counts)}

    def find(self, symbols: list[str], most: int) -> list[Cell]:
        """Returns up to `most` cells that hold any of the symbols, in reading order."""
        if not symbols:
            return []
        found = np.flatnonzero(np.isin(self.codes, [ord(symbol) for symbol in symbols]))
        return [Cell(index % self.width, index // self.width) for index in found[:most].tolist()]

    def translated(self, values: dict[str, int]) -> NDArray[np.uint8]:
        table = np.zeros(ord(max(values)) + 1, np.uint8)
        table[[ord(symbol) for symbol in values]] = list(values.values())
        return table[self.codes]


def codes_of(rows: list[str], width: int) -> NDArray[np.uint32]:
    return np.array(rows, f"U{width}").view(np.uint32).reshape(len(rows), width)


def packed_sheet(rows: list[Span]) -> Sheet:
    """Returns a sheet in which each character is a cell."""
    width = max((len(row.text) for row in rows), default=0)
    check_size(width, len(rows))
    return Sheet(
        codes_of([row.text for row in rows], width),
        N_("{width}×{height} text board"),
        notes=[],
        written=lambda cell: rows[cell.y].text[cell.x],
        refusal=lambda cell, cause: rows[cell.y].refusal(cell.x, cause),
    )
