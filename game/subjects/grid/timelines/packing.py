"""Packs a board for the undo history, as the cells in which it differs from its neighbour."""

from dataclasses import replace

import numpy as np

from game.core.history import Packed
from game.subjects.grid.model.setup import GridSetup

_OVERHEAD = 2000  # bytes
_BYTES_A_CHANGE = 5


def pack_setup(setup: GridSetup, neighbour: GridSetup) -> Packed[GridSetup]:
    board, changes = setup.board, setup.history.changes if setup.history else ()
    overhead = _OVERHEAD + 8 * len(changes) + sum(len(each.places) for each in changes[-1:])
    if setup.history and not (neighbour.history and neighbour.history.first is setup.history.first):
        overhead += len(board.cells)
    cells, others = (np.frombuffer(each.board.cells, np.uint8) for each in (setup, neighbour))
    differs = cells != others if len(cells) == len(others) else None
    if differs is None or np.count_nonzero(differs) * _BYTES_A_CHANGE >= len(cells):
        copy = replace(setup, board=replace(board))  # a new board has nothing cached
        return Packed(lambda _neighbour: copy, overhead + len(cells))
    places = np.flatnonzero(differs).astype(np.uintc)
    values, outline = cells[places], replace(setup, board=replace(board, cells=b""))

    def unpack(neighbour: GridSetup) -> GridSetup:
        restored = np.frombuffer(neighbour.board.cells, np.uint8).copy()
        restored[places] = values
        return replace(outline, board=replace(outline.board, cells=restored.tobytes()))

    return Packed(unpack, overhead + _BYTES_A_CHANGE * len(places))
