"""Opens a file or pasted text in its scene. Input that is refused changes no scene."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.core.document import Document
from game.core.errors import InputError
from game.core.files.earlier_work import Worth
from game.core.files.source import Source, errors_prefixed_with, read_source
from game.core.i18n import N_, _
from game.puzzles.sharing import is_puzzle_line
from game.recursion.setup import FunctionSetup
from game.student.code import OwnCode
from game.student.files import code_of, is_python
from game.subjects.grid.files.boards.options import ReadOptions
from game.subjects.grid.files.boards.reader import read_board
from game.subjects.grid.files.boards.reading import BoardReading
from game.subjects.grid.files.boards.sheet import Form
from game.subjects.grid.files.scenarios import check_fits, is_scenario, map_beside, read_scenario
from game.subjects.grid.model.board import Board
from game.subjects.grid.model.rules import Moves
from game.subjects.grid.model.setup import GridSetup, moves_for
from game.subjects.grid.view.scenario import ScenarioDialog
from game.ui.commands import Command
from game.ui.services import Services
from game.ui.widgets.buttons import Button, Kind
from game.ui.widgets.dialog import Dialog, TextBlock
from game.workbench.filing import folders
from game.workbench.filing.opening import read_document_or_board
from game.workbench.filing.saved import parse_document
from game.workbench.lessons.lesson import is_lesson, read_lesson
from game.workbench.lessons.tutor import Tutor
from game.workbench.manager import SceneManager
from game.workbench.subjects import VOCABULARY

_MOST_UNKNOWN = 15  # different characters in a drawing


class Opener:
    """Reads files and text, on any thread.

    Each read method returns a function that shows what it read. Both the method and the function
    may raise InputError.
    """

    def __init__(self, scenes: SceneManager, services: Services, tutor: Tutor) -> None:
        self._tutor = tutor
        self._scenes = scenes
        self._services = services
        self.last_board: BoardReading | None = None  # that was opened, to read differently
        self._as_opened: tuple[Board, object] | None = None  # that board, and its work's identity
        self._moves_instead_of: dict[Moves, Moves] = {}  # the moves that a map replaced

    def read_file(self, file: Path) -> Callable[[], None]:
        return self._read(read_file(file))

    def read_earlier_work(self, file: Path) -> Callable[[], None]:
        """Reads a file of earlier work.

        The data folder may delete the file later, so the work is opened as the user's own, and is
        autosaved.
        """
        with errors_prefixed_with(file.name):
            document = parse_document(read_file(file).data)
        return partial(self.show, document, _("Your earlier work is back on the stage."), None)

    def read_text(self, text: str) -> Callable[[], None]:
        if not text.strip():
            raise InputError(_("There is no text to paste. Copy a board first."))
        return self._read(Source(_("Pasted text"), text.encode(errors="replace")))

    def _read(self, source: Source) -> Callable[[], None]:
        if is_lesson(source):
            return partial(self._tutor.begin, read_lesson(source, VOCABULARY))
        if is_scenario(source):
            return self._read_scenario(source)
        if isinstance(opened := read_document_or_board(source), BoardReading):
            _check_is_grid(opened)
            return partial(self.offer_board, opened)
        note = _("Opened {file}.").format(file=source.name)
        if source.path is None:
            is_puzzle = is_puzzle_line(source)
            note = _("Opened the pasted puzzle.") if is_puzzle else _("Opened the pasted text.")
        show = partial(self.show, opened, note, source.path)
        if isinstance(opened.content, FunctionSetup) and is_python(source):
            return partial(self._offer_code, code_of(opened.content), show)
        return show

    def _offer_code(self, code: OwnCode, show_as_call_tree: Callable[[], None]) -> None:
        """A search that is opened in the sandbox runs there, and so does a solver in Hanoi."""
        scene = self._scenes.subject
        if not (scene and not scene.in_lesson and scene.take_code(code)):
            show_as_call_tree()

    def _read_scenario(self, source: Source) -> Callable[[], None]:
        """Reads a scenario.

        Its map is the file of the same name without .scen, or else the board on the stage.
        """
        rows, map_file = read_scenario(source), map_beside(source)
        reading = map_file and read_board(read_file(map_file), ReadOptions(needs_ends=False))

        def ask() -> None:
            setup, host = (
                self._with_board(reading) if reading else self._grid(),
                self._services.host,
            )
            check_fits(rows, setup.board, source.name)
            setup = replace(setup, rules=replace(setup.rules, moves=Moves.EIGHT))
            name = map_file.name if map_file else _("the board on the stage")
            host.open(ScenarioDialog(host, setup, rows, name, partial(self._show_row, map_file)))

        return ask

    def offer_board(self, reading: BoardReading) -> None:
        """Opens a board, or first shows its preview if there is anything to ask."""
        if reading.refusal or reading.doubts:
            self._preview(reading, self._show_board)
        else:
            self._show_board(reading)

    def note_board(self, reading: BoardReading) -> None:
        """Call this once a reading is on the stage."""
        now = self._scenes.grid.snapshot()
        self.last_board, self._as_opened = reading, (now.setup.board, now.work_id)

    def read_differently(self) -> None:
        assert self.last_board
        self._preview(self.last_board, self._show_again)

    def _preview(self, reading: BoardReading, accept: Callable[[BoardReading], None]) -> None:
        from game.subjects.grid.view.board_preview.dialog import (
            BoardPreview,
        )  # most launches don't need it

        self._services.host.open(BoardPreview(reading, self._services, accept))

    def _show_board(self, reading: BoardReading) -> None:
        self.show(Document("grid", self._with_board(reading)), reading.note, reading.source.path)
        self.note_board(reading)

    def _show_again(self, reading: BoardReading) -> None:
        """Opens another reading of the last board. If that replaces edits, it offers to undo."""
        assert self._as_opened
        self._tutor.leave()
        grid, host, before = (
            self._scenes.grid,
            self._services.host,
            (self.last_board, self._as_opened),
        )
        (board, work_id), now = self._as_opened, grid.snapshot()
        self._show_board(reading)
        is_edit = now.work_id is work_id or now.worth is Worth.MADE
        if not is_edit or now.setup.board in (board, reading.board):
            return

        def undo() -> None:
            host.close()
            self._services.messages.dismiss()
            grid.undo.commands[0].action()
            self.last_board, self._as_opened = before

        text = _("You had changed the board. The new reading doesn’t have your changes.")
        buttons = [
            Button(Command(N_("Undo"), undo, "undo-2")),
            Button(Command(N_("Keep the new reading"), host.close), Kind.PRIMARY),
        ]
        host.open(Dialog(N_("Your changes were replaced"), [TextBlock(lambda: [text])], buttons))

    def _grid(self) -> GridSetup:
        self._scenes.autosave.resume(self._scenes.grid)
        return self._scenes.grid.setup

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
        self.show(Document("grid", setup), note, map_file)

    def show(self, document: Document[object], note: str, file: Path | None) -> None:
        self._tutor.leave()
        scene = self._scenes.named(document.scene)
        self._scenes.show(scene)
        if file:
            scene.borrow(document)
            scene.note_opened(file)
        else:
            scene.open(document)
        if note:
            self._services.messages.show(note)


def _check_is_grid(reading: BoardReading) -> None:
    """Refuses text such as prose, which no choice in the preview could make a board of."""
    sheet, unknown = reading.sheet, reading.unknown
    is_ragged = sheet.padding > sheet.codes.size / 4
    is_prose = len(unknown) > (_MOST_UNKNOWN // 3 if is_ragged else _MOST_UNKNOWN)
    if (
        sheet.form is Form.DRAWING
        and unknown
        and (is_prose or (sheet.height == 1 and len(unknown) > 1))
    ):
        (cell,) = sheet.find(unknown, most=1)
        cause = _("unknown symbol {symbol!r}, and this doesn’t look like a board.")
        with errors_prefixed_with(reading.source.name):
            raise sheet.refusal(cell, cause.format(symbol=sheet.symbol_at(cell)))


def read_file(file: Path) -> Source:
    """Reads a file, and labels it with its name without the folder.

    It refuses a pipe or a device, which could keep the window waiting for ever.
    """
    if folders.exists(file) and not (file.is_file() or file.is_dir()):
        raise InputError(_("{file} isn’t an ordinary file.").format(file=file))
    return read_source(str(file.absolute()))._replace(name=file.name)
