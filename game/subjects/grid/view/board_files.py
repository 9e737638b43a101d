"""Opens boards and scenarios in the sandbox, and copies its board and its path."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.core.document import Document
from game.core.files.earlier_work import Worth
from game.core.files.source import Source, errors_prefixed_with, read_file
from game.core.i18n import N_, _
from game.subjects.grid.files.boards.options import ReadOptions
from game.subjects.grid.files.boards.reader import BoardReading, read_board, try_reading
from game.subjects.grid.files.boards.sheet import Medium
from game.subjects.grid.files.boards.writer import board_text, lost_in_text, path_text
from game.subjects.grid.files.scenarios import check_fits, is_scenario, map_beside, read_scenario
from game.subjects.grid.model.board import Board
from game.subjects.grid.model.rules import Moves
from game.subjects.grid.model.setup import GridSetup, moves_for
from game.subjects.grid.view.modes.mode import Mode
from game.subjects.grid.view.trips import ScenarioDialog
from game.ui.commands import Command
from game.ui.widgets.buttons import Button, Kind
from game.ui.widgets.dialog import Dialog, ProgressDialog, TextBlock
from game.workbench.controller import OwnFiles
from game.workbench.workbench import Workbench

_MOST_UNKNOWN = 15  # different characters in a drawing


class BoardFiles:
    def __init__(self, bench: Workbench[GridSetup], mode: Callable[[], Mode]) -> None:
        self._bench, self._mode = bench, mode
        self._services, self._navigation = bench.services, bench.navigation
        self.last_board: BoardReading | None = None  # that was opened, to read differently
        self._as_opened: tuple[Board, object] | None = None  # that board, and its work's identity
        self._moves_instead_of: dict[Moves, Moves] = {}  # the moves that a map replaced

        def needs_grid() -> str | None:
            is_showing = bench.navigation.is_showing(bench.name)
            return None if is_showing else _("Only the grid has a board.")

        again = Command(
            N_("Read it differently…"),
            self._read_differently,
            "scan-search",
            why_not=lambda: None if self.last_board else _("Open or paste a board first."),
            about=N_("Change what the symbols mean in the board that you opened last"),
        )
        copying = [
            Command(N_("Copy the board as text"), self._copy, "copy", ("Ctrl+C",), needs_grid),
            Command(
                N_("Copy the path as text"),
                self._copy_path,
                "route",
                ("Ctrl+Shift+P",),
                lambda: needs_grid() or mode().why_no_path(),
            ),
        ]
        self.own_files = OwnFiles(self._read, self._last_name, [again], copying)

    def adopt(self, reading: BoardReading, may_ask: bool) -> None:
        """Takes over a board that the command line has opened, and asks about any doubt."""
        self._note_board(reading)
        if reading.doubts and may_ask:
            self._read_differently()

    def _last_name(self) -> str:
        path = self.last_board and self.last_board.source.path
        return path.name if path else ""

    def _read(self, source: Source) -> Callable[[], None]:
        if is_scenario(source):
            return self._read_scenario(source)
        _check_is_grid(reading := try_reading(source, ReadOptions()))
        return partial(self._offer_board, reading)

    def _read_scenario(self, source: Source) -> Callable[[], None]:
        """Reads a scenario.

        Its map is the file of the same name without .scen, or else the board on the stage.
        """
        rows, map_file = read_scenario(source), map_beside(source)
        reading = map_file and read_board(read_file(map_file), ReadOptions(needs_ends=False))

        def ask() -> None:
            host = self._services.host
            setup = self._with_board(reading) if reading else self._grid()
            check_fits(rows, setup.board, source.name)
            setup = setup.with_moves(Moves.EIGHT)
            name = map_file.name if map_file else _("the board on the stage")
            host.open(ScenarioDialog(host, setup, rows, name, partial(self._show_row, map_file)))

        return ask

    def _offer_board(self, reading: BoardReading) -> None:
        """Opens a board, or first shows its preview if there is anything to ask."""
        if reading.refusal or reading.doubts:
            self._preview(reading, self._show_board)
        else:
            self._show_board(reading)

    def _note_board(self, reading: BoardReading) -> None:
        """Call this once a reading is on the stage."""
        now = self._bench.snapshot()
        self.last_board, self._as_opened = reading, (now.setup.board, now.work_id)

    def _read_differently(self) -> None:
        assert self.last_board
        self._preview(self.last_board, self._show_again)

    def _preview(self, reading: BoardReading, accept: Callable[[BoardReading], None]) -> None:
        # Most launches don't need it.
        from game.subjects.grid.view.board_preview.dialog import BoardPreview

        self._services.host.open(BoardPreview(reading, self._services, accept))

    def _show_board(self, reading: BoardReading) -> None:
        document = Document("grid", self._with_board(reading))
        self._navigation.open_document(document, reading.source.path, reading.note)
        self._note_board(reading)

    def _show_again(self, reading: BoardReading) -> None:
        """Opens another reading of the last board. If that replaces edits, it offers to undo."""
        assert self._as_opened
        self._navigation.leave_lesson()
        host, before = self._services.host, (self.last_board, self._as_opened)
        (board, work_id), now = self._as_opened, self._bench.snapshot()
        self._show_board(reading)
        is_edit = now.work_id is work_id or now.worth is Worth.MADE
        if not is_edit or now.setup.board in (board, reading.board):
            return

        def undo() -> None:
            host.close()
            self._services.messages.dismiss()
            self._bench.undo.commands[0].action()
            self.last_board, self._as_opened = before

        text = _("You had changed the board. The new reading doesn’t have your changes.")
        buttons = [
            Button(Command(N_("Undo"), undo, "undo-2")),
            Button(Command(N_("Keep the new reading"), host.close), Kind.PRIMARY),
        ]
        host.open(Dialog(N_("Your changes were replaced"), [TextBlock(lambda: [text])], buttons))

    def _grid(self) -> GridSetup:
        self._navigation.resume(self._bench.name)
        return self._bench.setup

    def _with_board(self, reading: BoardReading) -> GridSetup:
        """Returns the current setup with a new board.

        The searches and their options stay as they are. Moves that a map sets last only until a
        board that is not a map is opened.
        """
        now = self._grid()
        if reading.moves and reading.moves is not now.rules.moves:
            self._moves_instead_of = {reading.moves: now.rules.moves}
        moves = reading.moves or self._moves_instead_of.pop(now.rules.moves, now.rules.moves)
        moves = moves_for(now.searches, moves)
        return GridSetup(reading.board, now.racers, replace(now.rules, moves=moves))

    def _show_row(self, map_file: Path | None, setup: GridSetup, note: str) -> None:
        self._navigation.open_document(Document("grid", setup), map_file, note)

    def _copy(self) -> None:
        def copy() -> None:
            board = self._bench.setup.board
            note = " ".join(filter(None, [_("Copied the board as text."), lost_in_text(board)]))
            self._put_on_clipboard(partial(board_text, board), note)

        if task := self._mode().pending_task():
            host = self._services.host
            host.open(ProgressDialog(N_("Building the maze"), task, host, copy))
        else:
            copy()

    def _copy_path(self) -> None:
        graph, nodes = self._mode().path
        note = _("Copied the path of {search}, as one x,y for each line.")
        self._put_on_clipboard(
            lambda: path_text(*graph.xs_and_ys(nodes)),
            note.format(search=self._bench.setup.named_racers[0].title),
        )

    def _put_on_clipboard(self, write: Callable[[], str], note: str) -> None:
        refusal = _("There is no clipboard here. Save the board as text instead.")
        self._services.copy(write, note, refusal)


def _check_is_grid(reading: BoardReading) -> None:
    """Refuses text such as prose, which no choice in the preview could make a board of."""
    sheet, unknown = reading.sheet, reading.unknown
    is_ragged = sheet.padding > sheet.codes.size / 4
    is_prose = len(unknown) > (_MOST_UNKNOWN // 3 if is_ragged else _MOST_UNKNOWN)
    is_a_line = sheet.height == 1 and len(unknown) > 1
    if sheet.form is Medium.DRAWING and (is_prose or is_a_line):
        (cell,) = sheet.find(unknown, most=1)
        cause = _("unknown symbol {symbol!r}, and this doesn’t look like a board.")
        with errors_prefixed_with(reading.source.name):
            raise sheet.refusal(cell, cause.format(symbol=sheet.symbol_at(cell)))
