"""The File menu."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from game.core.document import Document
from game.core.files.atomic import replacing
from game.core.files.settings import Settings
from game.core.files.source import Source
from game.core.i18n import N_, _
from game.subjects.grid.files.boards.reading import BoardReading
from game.subjects.grid.files.boards.writer import board_text, lost_in_text, path_text
from game.ui.commands import Command, Gesture, Section
from game.ui.messages import Tone
from game.ui.services import Services
from game.ui.widgets.groups import Strip, segments
from game.ui.widgets.menus import Dropdown, menu
from game.ui.widgets.progress import ProgressDialog, Task
from game.workbench.filing import filming, folders
from game.workbench.filing.chooser import FileChooser, FileRequest, Refuse
from game.workbench.filing.earlier import EarlierWorkDialog
from game.workbench.filing.filming import FrameRenderer
from game.workbench.filing.opener import Opener, read_file
from game.workbench.filing.overwriting import check_save
from game.workbench.filing.saved import save, suffixes
from game.workbench.lessons.tutor import Tutor
from game.workbench.manager import SceneManager
from game.workbench.workbench import Workbench


class FileCommands:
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
        self._opener = Opener(scenes, services, tutor)
        self._folder: Path | None = None
        self._waiting_save: ProgressDialog | None = None
        self._stage_only = False

        def needs_subject() -> str | None:
            return None if scenes.subject else _("Open a scene first.")

        def needs_grid() -> str | None:
            return None if scenes.current is scenes.grid else _("Only Pathfinding has a board.")

        files = [
            Command(N_("Open…"), self.ask_to_open, "folder-open", ("Ctrl+O",)),
            Command(
                N_("Read it differently…"),
                self._opener.read_differently,
                "scan-search",
                why_not=lambda: (
                    None if self._opener.last_board else _("Open or paste a board first.")
                ),
                about=N_("Change what the symbols mean in the board that you opened last"),
            ),
            Command(N_("Earlier work…"), self._ask_for_earlier_work, "history"),
            Command(N_("Save…"), self.ask_to_save, "save", ("Ctrl+S",), needs_subject),
            Command(
                N_("Export a picture…"), self._ask_to_export, "image", ("Ctrl+E",), needs_subject
            ),
        ]
        clipboard = [
            Command(N_("Copy the board as text"), self._copy, "copy", ("Ctrl+C",), needs_grid),
            Command(
                N_("Copy the path as text"),
                self._copy_path,
                "route",
                ("Ctrl+Shift+P",),
                lambda: needs_grid() or scenes.grid.mode.why_no_path(),
            ),
            Command(
                N_("Paste a board, a puzzle or code"),
                lambda: self.open_text(services.screen.paste()),
                "clipboard-paste",
                ("Ctrl+V",),
            ),
        ]
        self.menu = Dropdown(
            N_("Open, save and export"), menu(files, clipboard), N_("File"), flat=True
        )
        self.shortcuts = Section(
            N_("Files"),
            files + clipboard,
            [Gesture(N_("Drop it on the window"), N_("Open a file"))],
        )

    def open_file(self, name: str) -> None:
        self._open(Path(name), self._refuse)

    def open_text(self, text: str) -> None:
        self._services.background.run(
            partial(self._opener.read_text, text), self._show, self._refuse
        )

    def open_document(self, document: Document[Any], file: Path | None) -> None:
        self._opener.show(document, "", file)

    def adopt_board(self, reading: BoardReading, may_ask: bool) -> None:
        """Takes over a board that the command line has opened, and asks about any doubt."""
        self._opener.note_board(reading)
        if reading.doubts and may_ask:
            self._opener.read_differently()

    def add_recent_file(self, file: Path) -> None:
        self._folder = file.absolute().parent
        self._settings.add_recent_file(file)

    def _refuse(self, reason: str) -> None:
        self._services.messages.show(reason, Tone.REFUSAL)

    def _open(self, file: Path, refuse: Refuse) -> None:
        def show(opened: Callable[[], None]) -> None:
            self._show(opened)
            self.add_recent_file(file)

        self._services.background.run(partial(self._opener.read_file, file), show, refuse)

    def _show(self, opened: Callable[[], None]) -> None:
        """Shows what was read, ending whatever the user began while it was being read."""
        self._services.host.close()
        self._services.host.cancel_drag()
        opened()

    def ask_to_open(self) -> None:
        request = FileRequest(
            N_("Open a board, Python code, a saved file or a lesson"), N_("Open"), self._open
        )
        self._choose(request)

    def ask_for_file(self, title: str, use: Callable[[Source], None]) -> None:
        def read(file: Path, refuse: Refuse) -> None:
            self._services.background.run(partial(read_file, file), partial(self._use, use), refuse)

        self._choose(FileRequest(title, N_("Open"), read))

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

        self._choose(FileRequest(title, N_("Save"), write, (Path(new.name).suffix,), new.name))

    def _use(self, use: Callable[[Source], None], source: Source) -> None:
        self._show(partial(use, source))
        if source.path:
            self.add_recent_file(source.path)

    def _ask_for_earlier_work(self) -> None:
        def open_file(file: Path) -> None:
            self._services.host.close()
            read = partial(self._opener.read_earlier_work, file)
            self._services.background.run(read, self._show, self._refuse)

        self._services.host.open(EarlierWorkDialog(self._scenes, self._services, open_file))

    def ask_to_save(self, suffix: str = ".json") -> None:
        scene = self._current_workbench()

        def write(file: Path, refuse: Refuse) -> None:
            def report(loss: str | None) -> None:
                self.add_recent_file(file)
                scene.note_saved(file)
                self._services.messages.show(f"{_saved_as(file)} {loss or ''}".rstrip())

            run = self._services.background.run
            self._when_ready(
                scene, lambda: run(partial(save, scene.saved(), file), report, refuse), is_save=True
            )

        endings = tuple(dict.fromkeys((suffix, *suffixes(scene.name))))
        check = partial(check_save, scene.saved(), is_edited=True)
        name = self._name_to_offer(suffix)
        chooser = self._choose(FileRequest(N_("Save"), N_("Save"), write, endings, name, check))
        if ".py" in endings:
            kinds = [
                chooser.kind(N_("The whole scene"), ".json", N_("The code, the call and the step")),
                chooser.kind(N_("Python"), ".py", N_("The code alone, to change in your editor")),
            ]
            chooser.options.append(Strip([segments(kinds)]))
        elif len(endings) > 1:
            kinds = [
                chooser.kind(
                    N_("The whole scene"), ".json", N_("The board, the searches and the step")
                ),
                chooser.kind(N_("Text"), ".txt", N_("The board alone, to edit or to share")),
                chooser.kind(N_("Table"), ".csv", N_("The board alone, for a spreadsheet")),
                chooser.kind(N_("Moving AI map"), ".map", N_("Only the walls")),
                chooser.kind(
                    N_("Picture"),
                    ".png",
                    N_("The walls, the start and the goal, with a pixel for each cell"),
                ),
            ]
            chooser.options.append(Strip([segments(kinds)]))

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
            return Command(
                label,
                partial(setattr, self, "_stage_only", stage_only),
                chosen=lambda: self._stage_only is stage_only,
            )

        scene.player.pause()
        title, name = N_("Export a picture"), self._name_to_offer(filming.SUFFIXES[0])
        chooser = self._choose(FileRequest(title, N_("Export"), export, filming.SUFFIXES, name))
        kinds = [
            chooser.kind(N_("This moment"), ".png", N_("A still picture, as a PNG")),
            chooser.kind(N_("The run"), ".gif", N_("An animated GIF, of at most 30 seconds")),
        ]
        areas = [area(N_("Whole window"), False), area(N_("Stage alone"), True)]
        chooser.options.append(Strip([segments(kinds), segments(areas)]))

    def _name_to_offer(self, suffix: str) -> str:
        """A level or a picture that was opened as a board must stay, so its name is not offered."""
        scene, reading = self._current_workbench(), self._opener.last_board
        stem = scene.file_stem or scene.name
        is_taken = reading and reading.source.path and reading.source.path.name == stem + suffix
        return f"{stem}-2{suffix}" if is_taken else stem + suffix

    def _choose(self, request: FileRequest) -> FileChooser:
        recent = () if request.suffixes else self._settings.recent_files
        chooser = FileChooser(request, self._services, self._starting_folder(), recent)
        self._services.host.open(chooser)
        return chooser

    def _copy(self) -> None:
        grid = self._scenes.grid

        def copy() -> None:
            board = grid.setup.board
            note = " ".join(filter(None, [_("Copied the board as text."), lost_in_text(board)]))
            self._put_on_clipboard(partial(board_text, board), note)

        self._when_ready(grid, copy)

    def _copy_path(self) -> None:
        path = self._scenes.grid.mode.path
        assert path
        graph, nodes = path
        note = _("Copied the path of {search}, as one x,y for each line.")
        self._put_on_clipboard(
            lambda: path_text(*graph.xs_and_ys(nodes)),
            note.format(search=self._scenes.grid.setup.named_racers[0].title),
        )

    def _put_on_clipboard(self, write: Callable[[], str], note: str) -> None:
        def copy(text: str) -> None:
            if self._services.screen.copy(text):
                self._services.messages.show(note)
            else:
                self._refuse(_("There is no clipboard here. Save the board as text instead."))

        self._services.background.run(write, copy, self._refuse)

    def finish_saving(self) -> None:
        """Completes a save that is waiting for its maze. Call this as the window closes."""
        if self._waiting_save:
            self._waiting_save.compute(has_time=lambda: True)

    def _when_ready(
        self, scene: Workbench[Any], action: Callable[[], None], is_save: bool = False
    ) -> None:
        if (task := scene.pending_task()) is None:
            action()
            return

        def before_saving() -> Task:
            try:
                yield 0
                yield from task
            except GeneratorExit:
                self._services.messages.show(_("Cancelled. The file was not saved."))
                raise
            finally:
                self._waiting_save = None

        host = self._services.host
        if is_save:
            title = N_("Building the maze, to save it")
            next(saving := before_saving())  # closing a generator that has not begun does nothing
            self._waiting_save = ProgressDialog(title, saving, host, action)
        host.open(self._waiting_save or ProgressDialog(N_("Building the maze"), task, host, action))

    def _starting_folder(self) -> Path:
        known = [self._folder, *(file.parent for file in self._settings.recent_files)]
        there = (folder for folder in known if folder and folders.is_folder(folder))
        return next(there, None) or folders.working_folder()

    def _current_workbench(self) -> Workbench[Any]:
        assert self._scenes.subject
        return self._scenes.subject


def _saved_as(file: Path) -> str:
    return _("Saved as {file}.").format(file=file)
