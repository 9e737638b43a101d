"""The File menu, opening, and the ways from one scene to another."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from game.core.document import Document, parse_document
from game.core.errors import InputError
from game.core.files.atomic import replacing
from game.core.files.puzzle_line import puzzle_text
from game.core.files.settings import Settings
from game.core.files.source import Source, errors_prefixed_with, read_file
from game.core.i18n import N_, _
from game.core.link import fragment_in
from game.student.code import OwnCode
from game.student.files import is_python, read_code
from game.ui.commands import Command, Gesture, Section
from game.ui.services import Services
from game.ui.widgets.menus import Dropdown, Menu
from game.workbench.filing.chooser import FileRequest, Refuse
from game.workbench.filing.earlier import EarlierWorkDialog
from game.workbench.filing.filming import FrameRenderer
from game.workbench.filing.picker import FilePicker
from game.workbench.filing.saving import Saving
from game.workbench.lessons.lesson import read_lesson
from game.workbench.lessons.tutor import Tutor
from game.workbench.manager import SceneManager
from game.workbench.subject import claimant, is_lesson, read_document, subcommands
from game.workbench.undo import Reason


class FileCommands:
    """This is what the scenes know as their `Navigation`. Refused input changes no scene."""

    def __init__(
        self,
        scenes: SceneManager,
        services: Services,
        settings: Settings,
        tutor: Tutor,
        frame_renderer: Callable[[], FrameRenderer],
    ) -> None:
        self._scenes = scenes
        self._services = services
        self._tutor = tutor
        self._picker = FilePicker(services, settings)
        self.saving = Saving(scenes, services, self._picker, frame_renderer)
        self._open_command = Command(N_("Open…"), self.ask_to_open, "folder-open", ("Ctrl+O",))
        self.open_link: Callable[[str], None]  # is given by the command line, which a link is
        self._earlier = Command(N_("Earlier work…"), self._ask_for_earlier_work, "history")
        self._paste = Command(
            N_("Paste a link, a board or code"), self.paste, "clipboard-paste", ("Ctrl+V",)
        )
        self.menu = Dropdown(
            N_("Open, save and export"),
            lambda anchor: Menu(self._groups(), anchor),
            N_("File"),
            flat=True,
        )

    @property
    def shortcuts(self) -> Section:
        drop = Gesture(N_("Drop it on the window"), N_("Open a file"))
        return Section(N_("Files"), [each for group in self._groups() for each in group], [drop])

    def is_showing(self, scene: str) -> bool:
        return self._scenes.current is self._scenes.benches[scene]

    def show_named(self, scene: str) -> None:
        self._scenes.show(self._scenes.benches[scene])

    def resume(self, scene: str) -> None:
        self._scenes.autosave.resume(self._scenes.benches[scene])

    def leave_lesson(self) -> None:
        self._tutor.leave()

    def open_document(self, document: Document[Any], file: Path | None, note: str = "") -> None:
        self._tutor.leave()
        self._scenes.show(bench := self._scenes.benches[document.scene])
        if file:
            bench.borrow(document)
            bench.note_opened(file)
        else:
            bench.open(document)
        if note:
            self._services.messages.show(note)

    def paste(self) -> None:
        if (text := self._services.screen.paste()) is not None:
            self.open_text(text)

    def open_file(self, name: str) -> None:
        self._open(Path(name), self._services.refuse)

    def open_text(self, text: str) -> None:
        self._services.background.run(
            partial(self._read_text, text), self._show, self._services.refuse
        )

    def add_recent_file(self, file: Path) -> None:
        self._picker.remember(file)

    def _groups(self) -> list[list[Command]]:
        opening = (command for each in self._scenes.own_files for command in each.opening)
        copying = (command for each in self._scenes.own_files for command in each.copying)
        code = self._scenes.bench and self._scenes.bench.code
        editing = code.edit_commands() if code else ()
        return [
            [self._open_command, *opening, *editing, self._earlier, *self.saving.commands],
            [self.saving.share, *copying, self._paste],
        ]

    def _read(self, source: Source) -> Callable[[], None]:
        """Reads on any thread, and returns a function that shows what it read."""
        if is_lesson(source):
            return partial(self._tutor.begin, read_lesson(source))
        bench = self._scenes.bench
        expected = bench.name if bench and not is_python(source) else ""
        command = claimant(source, subcommands().values(), expected)
        if files := command and self._scenes.benches[command.name].extras.files:
            return files.read(source)
        if (document := read_document(source)) is None:
            return self._scenes.own_files[0].read(source)
        note = _("Opened {file}.").format(file=source.name)
        if source.path is None:
            is_puzzle = puzzle_text(source) is not None
            note = _("Opened the pasted puzzle.") if is_puzzle else _("Opened the pasted text.")
        show = partial(self.open_document, document, source.path, note)
        return partial(self._offer_code, read_code(source), show) if is_python(source) else show

    def _read_text(self, text: str) -> Callable[[], None]:
        if not text.strip():
            raise InputError(_("There is no text to paste. Copy a board first."))
        source = Source(_("Pasted text"), text.encode(errors="replace"))
        if not is_python(source) and (fragment := fragment_in(text)):
            return partial(self.open_link, fragment)
        return self._read(source)

    def _read_earlier_work(self, file: Path) -> Callable[[], None]:
        """The data folder may delete the file later, so the work is opened as the user's own."""
        with errors_prefixed_with(file.name):
            document = parse_document(read_file(file).data)
        note = _("Your earlier work is back on the stage.")
        return partial(self.open_document, document, None, note)

    def _offer_code(self, code: OwnCode, show_as_call_tree: Callable[[], None]) -> None:
        """A search that is opened in the sandbox runs there, and so does a solver in Hanoi."""
        bench = self._scenes.bench
        if not (bench and not bench.in_lesson and bench.extras.take_code(code)):
            show_as_call_tree()

    def _open(self, file: Path, refuse: Refuse) -> None:
        def show(opened: Callable[[], None]) -> None:
            self._show(opened)
            self.add_recent_file(file)

        self._services.background.run(lambda: self._read(read_file(file)), show, refuse)

    def _show(self, opened: Callable[[], None]) -> None:
        """Shows what was read, ending whatever the user began while it was being read."""
        self._services.host.close()
        self._services.host.cancel_drag()
        opened()

    def ask_to_open(self) -> None:
        self._picker.pick(N_("Open a board, Python code, a saved file or a lesson"), self._open)

    def ask_for_file(self, title: str, use: Callable[[Source], None]) -> None:
        def read(file: Path, refuse: Refuse) -> None:
            self._services.background.run(partial(read_file, file), partial(self._use, use), refuse)

        self._picker.pick(title, read)

    def ask_for_new_file(self, title: str, new: Source, use: Callable[[Source], None]) -> None:
        def create(file: Path) -> Source:
            with replacing(file) as draft:
                draft.write(new.data)
            return Source(file.name, new.data, file.absolute())

        def announce(source: Source) -> None:
            self._use(use, source)
            text = _("Saved as {file}. Change it in your own editor.")
            self._services.messages.show(text.format(file=source.path))

        def write(file: Path, refuse: Refuse) -> None:
            self._services.background.run(partial(create, file), announce, refuse)

        def run(typed: str) -> None:
            use(new._replace(data=typed.encode()))
            if scene := self._scenes.bench:
                scene.trust(scene.setup)
                scene.load(scene.setup, Reason.RESTORE)

        if page := self._services.screen.page:
            page.edit_code(new.name, new.data.decode(), run)
        else:
            self._picker.choose(
                FileRequest(title, N_("Save"), write, (Path(new.name).suffix,), new.name)
            )

    def _use(self, use: Callable[[Source], None], source: Source) -> None:
        self._show(partial(use, source))
        if source.path:
            self.add_recent_file(source.path)

    def _ask_for_earlier_work(self) -> None:
        def open_file(file: Path) -> None:
            self._services.host.close()
            read = partial(self._read_earlier_work, file)
            self._services.background.run(read, self._show, self._services.refuse)

        self._services.host.open(EarlierWorkDialog(self._scenes, self._services, open_file))

    def ask_to_save(self, suffix: str = ".json") -> None:
        self.saving.ask_to_save(suffix)
