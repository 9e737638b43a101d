"""Saves a scene, exports a picture of it, or shares it as a link."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from game.core.document import FORMATS, check_save, save, suffixes
from game.core.i18n import N_, _
from game.core.link import link_to
from game.ui.commands import Command
from game.ui.services import Services
from game.ui.widgets.dialog import ProgressDialog, Task
from game.ui.widgets.groups import Strip, segments
from game.workbench.filing import filming
from game.workbench.filing.chooser import FileRequest, Refuse
from game.workbench.filing.filming import FrameRenderer
from game.workbench.filing.picker import FilePicker
from game.workbench.manager import SceneManager
from game.workbench.workbench import Workbench


class Saving:
    def __init__(
        self,
        scenes: SceneManager,
        services: Services,
        picker: FilePicker,
        frame_renderer: Callable[[], FrameRenderer],
    ) -> None:
        self._scenes, self._services, self._picker = scenes, services, picker
        self._frame_renderer = frame_renderer
        self._waiting_save: ProgressDialog | None = None
        self._stage_only = False

        def why_not() -> str | None:
            return None if scenes.bench else _("Open a scene first.")

        self.commands = [
            Command(N_("Save…"), self.ask_to_save, "save", ("Ctrl+S",), why_not),
            Command(N_("Export a picture…"), self._ask_to_export, "image", ("Ctrl+E",), why_not),
        ]
        self.share = Command(N_("Share a link"), self._copy_link, "link", why_not=why_not)

    def _copy_link(self) -> None:
        def copy() -> None:
            write = partial(link_to, scene.saved(), site)
            self._services.copy(write, note, _("There is no clipboard here."))

        scene, site = self._current_workbench(), self._services.screen.site
        note = _("Copied the link. It opens this scene, at this step.")
        if not site:
            note = _("Copied the link. Paste it into Stepwell, or after the address of its page.")
        self._when_ready(scene, copy)

    def ask_to_save(self, suffix: str = ".json") -> None:
        scene = self._current_workbench()

        def write(file: Path, refuse: Refuse) -> None:
            def report(loss: str | None) -> None:
                self._picker.remember(file)
                if not self._services.screen.page:
                    scene.note_saved(file)
                self._services.messages.show(f"{_saved_as(file)} {loss or ''}".rstrip())

            run = self._services.background.run
            self._when_ready(scene, lambda: run(partial(save, scene.saved(), file), report, refuse))

        endings = tuple(dict.fromkeys((suffix, *suffixes(scene.name))))
        check = partial(check_save, scene.saved(), is_edited=True)
        name = self._name_to_offer(suffix)
        chooser = self._picker.choose(
            FileRequest(N_("Save"), N_("Save"), write, endings, name, check)
        )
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
            self._picker.folder = file.parent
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
        chooser = self._picker.choose(FileRequest(title, N_("Export"), export, endings, name))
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
        is_taken = any(each.last_name() == stem + suffix for each in self._scenes.own_files)
        return f"{stem}-2{suffix}" if is_taken else stem + suffix

    def finish(self) -> None:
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

    def _current_workbench(self) -> Workbench[Any]:
        assert self._scenes.bench
        return self._scenes.bench


def _saved_as(file: Path) -> str:
    return _("Saved as {file}.").format(file=file)
