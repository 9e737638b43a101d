"""What a format's reader found, and how that becomes a board with a start and a goal."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.algorithms.grid.board import WALL, Board, Cell, Marker
from game.errors import InputError
from game.i18n import _


class BoardDraft(NamedTuple):
    terrain: NDArray[np.uint8]  # by row and column
    markers: dict[Marker, Cell]  # those that the file gave
    kind: str  # the untranslated start of the note, with a place for the width and the height
    notes: list[str]

    def finished(self) -> tuple[Board, str]:
        """Returns the board, and the note that says how it was read."""
        height, width = self.terrain.shape
        markers = dict(self.markers)
        notes = [_(self.kind).format(width=width, height=height), *self.notes]
        for marker in Marker.START, Marker.GOAL:
            if marker not in markers:
                markers[marker] = self._free_cell(markers.values(), marker is Marker.GOAL)
        start, goal, bomb = markers[Marker.START], markers[Marker.GOAL], markers.get(Marker.BOMB)
        return Board(width, height, self.terrain.tobytes(), start, goal, bomb), ", ".join(notes)

    def _free_cell(self, taken: Collection[Cell], last: bool) -> Cell:
        """Returns the first or last cell, in reading order, with neither a wall nor a marker."""
        free = self.terrain != WALL
        for x, y in taken:
            free[y, x] = False
        flags = free.tobytes()
        index = flags.rfind(True) if last else flags.find(True)
        if index < 0:
            raise InputError(
                _("There is no room for a start and a goal. Leave at least two cells free.")
            )
        y, x = divmod(index, free.shape[1])
        return Cell(x, y)
