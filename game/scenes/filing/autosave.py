"""Keeps each scene's work in the data folder, and brings it back."""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from game.errors import InputError
from game.files.saved.scenes import parse_work, work_json
from game.playback.work import Work
from game.scenes.shell.workbench import Workbench
from game.ui.desk import Desk

INTERVAL = 1.5  # seconds
_ON_TRIAL_FOR = 3  # seconds after it comes back, work is blamed for any error


class Autosave:
    def __init__(self, desk: Desk) -> None:
        self._folder = desk.data_folder
        self._motion = desk.motion
        self._kept: dict[Workbench[Any], Work[Any] | None] = {}  # what each file is known to hold
        self._due = 0.0
        self._on_trial: tuple[Workbench[Any], float] | None = None
        # A slow disk mustn't hold up a frame. Work never changes, so the thread can share it.
        self._writer = ThreadPoolExecutor(max_workers=1)
        self._writing: list[Future[None]] = []

    def resume(self, scene: Workbench[Any]) -> None:
        """The first time that a scene shows."""
        if scene in self._kept:
            return
        self._kept[scene], self._on_trial = None, (scene, self._motion.now + _ON_TRIAL_FOR)
        if work := self._folder.read(_file(scene), lambda data: _parse(data, scene)):
            scene.open(work)
            scene.undo.history.clear()
            self._kept[scene] = scene.saved()
        else:
            scene.borrowed, self._on_trial = scene.saved().content, None

    def has_work_of(self, scene: Workbench[Any]) -> bool:
        return self._kept.get(scene) is not None

    def keep_up(self) -> None:
        if self._motion.now >= self._due and all(write.done() for write in self._writing):
            self._due = self._motion.now + INTERVAL
            self._save_changes(closing=False)
            if self._on_trial and self._motion.now > self._on_trial[1]:
                self._on_trial = self._on_trial if self._on_trial[0].computing else None

    def close(self) -> None:
        """Returns once everything is on the disk."""
        self._save_changes(closing=True)
        self.wait()

    def rescue(self) -> None:
        """After an unexpected error. Work that may have caused it mustn't do so at every launch."""
        with suppress(Exception):
            self.wait()
        if self._on_trial and (self._motion.now < self._on_trial[1] or self._on_trial[0].computing):
            self._folder.set_aside(_file(self._on_trial[0]))
            del self._kept[self._on_trial[0]]
        for scene in self._kept:
            with suppress(Exception):  # one scene's state may be what is broken
                self._save_if_changed(scene, closing=True)
                self.wait()

    def wait(self) -> None:
        while self._writing:
            self._writing.pop().result()

    def _save_changes(self, closing: bool) -> None:
        self.wait()
        for scene in self._kept:
            self._save_if_changed(scene, closing)

    def _save_if_changed(self, scene: Workbench[Any], closing: bool) -> None:
        if closing:
            scene.settle()
        work, kept = scene.lent or scene.saved(), self._kept[scene]
        if work.content == scene.borrowed:
            return
        scene.borrowed = None
        # A run that is only playing on isn't worth writing a large board out for.
        playing_on = kept and work.content == kept.content and scene.player.playing and not closing
        if work != kept and not playing_on:
            self._writing.append(self._writer.submit(self._write, scene, work))

    def _write(self, scene: Workbench[Any], work: Work[Any]) -> None:
        if self._folder.path is None or self._folder.write(_file(scene), work_json(work)):
            self._kept[scene] = work


def _file(scene: Workbench[Any]) -> str:
    return f"autosave/{scene.name}.json"


def _parse(data: bytes, scene: Workbench[Any]) -> Work[Any]:
    if (work := parse_work(data)).scene != scene.name:
        raise InputError(work.scene)
    return work
