"""The cell cursor, with which the keyboard edits the board."""

from collections.abc import Callable

from game.subjects.grid.model.board import Board, Cell
from game.subjects.grid.view.editing.editor import Editor, Tool
from game.workbench.zoomable import ARROWS


class CellCursor:
    def __init__(self, editor: Editor, board: Callable[[], Board]) -> None:
        self._editor = editor
        self._board = board
        self._cell: Cell | None = None

    @property
    def cell(self) -> Cell:
        """Returns the cursor's cell, which is the start until the cursor is moved."""
        board = self._board()
        return board.clamped(self._cell or board.start)

    def key(self, chord: str) -> bool:
        """Handles a key, and says whether it was used.

        The arrows move the cursor, and paint with Shift. Enter paints, or picks up or drops a
        marker.
        """
        editor, cell, arrow = self._editor, self.cell, chord.removeprefix("Shift+")
        if chord == "Enter":
            self._enter(cell)
        elif arrow in ARROWS:
            if chord == arrow and not editor.carried:
                editor.stop()
            elif not editor.in_stroke and editor.tool is not Tool.FILL:
                editor.start(cell, None, erases_walls=False)
            right, down = ARROWS[arrow]
            self._cell = self._board().clamped(Cell(cell.x + right, cell.y + down))
            editor.move(self._cell)
            editor.apply()
        return chord == "Enter" or arrow in ARROWS

    def _enter(self, cell: Cell) -> None:
        editor, self._cell = self._editor, cell
        marker = next((each for each, at in self._board().markers.items() if at == cell), None)
        was_carrying = editor.carried
        if not was_carrying:
            editor.start(cell, marker)
        if was_carrying or not marker:
            editor.stop()
