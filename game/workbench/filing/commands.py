"""The File menu, and the ways from one scene to another."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from game.core.document import FORMATS, Document, check_save, parse_document, save, suffixes
from game.core.errors import InputError
from game.core.files.atomic import replacing
from game.core.files.puzzle_line import puzzle_text
from game.core.files.settings import Settings
from game.core.files.source import Source, errors_prefixed_with, read_file
from game.core.i18n import N_, _
from game.core.link import fragment_in, link_to
from game.student.code import OwnCode
from game.student.files import is_python, read_code
from game.ui.commands import Command, Gesture, Section
from game.ui.services import Services
from game.ui.widgets.dialog import ProgressDialog, Task
from game.ui.widgets.groups import Strip, segments
from game.ui.widgets.menus import Dropdown, Menu
from game.workbench.controller import OwnFiles
from game.workbench.filing import filming, folders
from game.workbench.filing.chooser import FileChooser, FileRequest, Refuse
from game.workbench.filing.earlier import EarlierWorkDialog
from game.workbench.filing.filming import FrameRenderer
from game.workbench.lessons.lesson import read_lesson
from game.workbench.lessons.tutor import Tutor
from game.workbench.manager import SceneManager
from game.workbench.subject import claimant, is_lesson, read_document, subcommands
from game.workbench.undo import Reason
from game.workbench.workbench import Workbench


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
        self._settings = settings
        self._frame_renderer = frame_renderer
        self._tutor = tutor
        self._folder: Path | None = None
        self._waiting_save: ProgressDialog | None = None
        self._stage_only = False

        def needs_subject() -> str | None:
            return None if scenes.bench else _("Open a scene first.")

        self._open_command = Command(N_("Open…"), self.ask_to_open, "folder-open", ("Ctrl+O",))
        self.open_link: Callable[[str], None]  # is given by the command line, which a link is
        self._keeping = [
            Command(N_("Earlier work…"), self._ask_for_earlier_work, "history"),
            Command(N_("Save…"), self.ask_to_save, "save", ("Ctrl+S",), needs_subject),
            Command(
                N_("Export a picture…"), self._ask_to_export, "image", ("Ctrl+E",), needs_subject
            ),
        ]
        self._share = Command(N_("Share a link"), self._copy_link, "link", why_not=needs_subject)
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
        self._folder = file.absolute().parent
        if not self._services.screen.page:  # which can't open a file again by its name
            self._settings.add_recent_file(file)

    def _own_files(self) -> list[OwnFiles]:
        return [each.extras.files for each in self._scenes.benches.values() if each.extras.files]

    def _groups(self) -> list[list[Command]]:
        opening = (command for each in self._own_files() for command in each.opening)
        copying = (command for each in self._own_files() for command in each.copying)
        code = self._scenes.bench and self._scenes.bench.code
        editing = code.edit_commands() if code else ()
        return [
            [self._open_command, *opening, *editing, *self._keeping],
            [self._share, *copying, self._paste],
        ]

    def _copy_link(self) -> None:
        def copy() -> None:
            write = partial(link_to, scene.saved(), site)
            self._services.copy(write, note, _("There is no clipboard here."))

        scene, site = self._current_workbench(), self._services.screen.site
        note = _("Copied the link. It opens this scene, at this step.")
        if not site:
            note = _("Copied the link. Paste it into Stepwell, or after the address of its page.")
        self._when_ready(scene, copy)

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
            return self._own_files()[0].read(source)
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
        self._pick(N_("Open a board, Python code, a saved file or a lesson"), self._open)

    def ask_for_file(self, title: str, use: Callable[[Source], None]) -> None:
        def read(file: Path, refuse: Refuse) -> None:
            self._services.background.run(partial(read_file, file), partial(self._use, use), refuse)

        self._pick(title, read)

    def _pick(self, title: str, act: Callable[[Path, Refuse], None]) -> None:
        if page := self._services.screen.page:
            page.pick_file(lambda file: act(file, self._services.refuse))
        else:
            self._choose(FileRequest(title, N_("Open"), act))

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
            (scene := self._current_workbench()).trust(scene.setup)
            scene.load(scene.setup, Reason.RESTORE)

        if page := self._services.screen.page:
            page.edit_code(new.name, new.data.decode(), run)
        else:
            self._choose(FileRequest(title, N_("Save"), write, (Path(new.name).suffix,), new.name))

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
        scene = self._current_workbench()

        def write(file: Path, refuse: Refuse) -> None:
            def report(loss: str | None) -> None:
                self.add_recent_file(file)
                if not self._services.screen.page:
                    scene.note_saved(file)
                self._services.messages.show(f"{_saved_as(file)} {loss or ''}".rstrip())

            run = self._services.background.run
            self._when_ready(scene, lambda: run(partial(save, scene.saved(), file), report, refuse))

        endings = tuple(dict.fromkeys((suffix, *suffixes(scene.name))))
        check = partial(check_save, scene.saved(), is_edited=True)
        name = self._name_to_offer(suffix)
        chooser = self._choose(FileRequest(N_("Save"), N_("Save"), write, endings, name, check))
        if (stored := FORMATS[scene.name]).kinds:
            whole = chooser.kind(N_("The whole scene"), ".json", stored.about)
            parts = (
                chooser.kind(each.label, end, each.about) for end, each in stored.kinds.items()
            )
            chooser.options.append(Strip([segments([whole, *parts])]))

    def _ask_to_export(self) -> None:
        scene, host = self._current_workbench(), self._services.host

        def export(file: Path, refuse: Refuse) -> None:
            timeline = scene.player.timeline
            if file.suffix.lower() == ".gif" and timeline.complete and not timeline.length:
                refuse(_("There is no run to record yet. Make some moves, or choose Watch."))
                return
            self._folder = file.parent
            self._services.messages.dismiss()
            task = self._frame_renderer().export(file, scene, self._stage_only)
            done = partial(self._services.messages.show, _saved_as(file))
            host.open(ProgressDialog(N_("Exporting"), task, host, done))

        def area(label: str, stage_only: bool) -> Command:
            def why_not() -> str | None:
                is_ruled_out = chooser.suffix == ".svg" and not stage_only
                return _("An SVG shows the stage alone.") if is_ruled_out else None

            return Command(
                label,
                partial(setattr, self, "_stage_only", stage_only),
                why_not=why_not,
                chosen=lambda: (self._stage_only or chooser.suffix == ".svg") is stage_only,
            )

        scene.player.pause()
        endings = filming.suffixes_for(scene)
        title, name = N_("Export a picture"), self._name_to_offer(endings[0])
        chooser = self._choose(FileRequest(title, N_("Export"), export, endings, name))
        kinds = [
            chooser.kind(N_("This moment"), ".png", N_("A still picture, as a PNG")),
            chooser.kind(N_("The run"), ".gif", N_("An animated GIF, of at most 30 seconds")),
        ]
        if ".svg" in endings:
            about = N_("This moment as an SVG, which stays sharp at any size")
            kinds.append(chooser.kind(N_("For print"), ".svg", about))
        areas = [area(N_("Whole window"), False), area(N_("Stage alone"), True)]
        chooser.options.append(Strip([segments(kinds), segments(areas)]))

    def _name_to_offer(self, suffix: str) -> str:
        """A level or a picture that was opened as a board must stay, so its name is not offered."""
        stem = (scene := self._current_workbench()).file_stem or scene.name
        is_taken = any(each.last_name() == stem + suffix for each in self._own_files())
        return f"{stem}-2{suffix}" if is_taken else stem + suffix

    def _choose(self, request: FileRequest) -> FileChooser:
        recent = () if request.suffixes else self._settings.recent_files
        chooser = FileChooser(request, self._services, self._starting_folder(), recent)
        self._services.host.open(chooser)
        return chooser

    def finish_saving(self) -> None:
        """Completes a save that is waiting for its maze. Call this as the window closes."""
        if self._waiting_save:
            self._waiting_save.compute(has_time=lambda: True)

    def _when_ready(self, scene: Workbench[Any], save: Callable[[], None]) -> None:
        if (pending := scene.work.pending()) is None:
            save()
            return
        (title, task), host = pending, self._services.host

        def before_saving() -> Task:
            try:
                yield 0
                yield from task
            except GeneratorExit:
                self._services.messages.show(_("Cancelled. The file was not saved."))
                raise
            finally:
                self._waiting_save = None

        next(saving := before_saving())  # closing a generator that has not begun does nothing
        self._waiting_save = ProgressDialog(title, saving, host, save)
        host.open(self._waiting_save)

    def _starting_folder(self) -> Path:
        if self._services.screen.page:
            return Path()
        known = [self._folder, *(file.parent for file in self._settings.recent_files)]
        there = (folder for folder in known if folder and folders.is_folder(folder))
        return next(there, None) or folders.working_folder()

    def _current_workbench(self) -> Workbench[Any]:
        assert self._scenes.bench
        return self._scenes.bench


def _saved_as(file: Path) -> str:
    return _("Saved as {file}.").format(file=file)
