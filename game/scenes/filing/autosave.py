"""Keeps each scene's work in the data folder, and brings it back."""

from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from game.errors import InputError
from game.files.saved.scenes import parse_work, work_json
from game.playback.work import Work
from game.scenes.shell.workbench import Workbench
from game.ui.desk import Desk

INTERVAL = 1.5  # seconds


class Autosave:
    def __init__(self, desk: Desk) -> None:
        self._folder = desk.data_folder
        self._motion = desk.motion
        self._kept: dict[Workbench[Any], Work[Any] | None] = {}  # what each file is known to hold
        self._due = 0.0
        # A slow disk mustn't hold up a frame. Work never changes, so the thread can share it.
        self._writer = ThreadPoolExecutor(max_workers=1)
        self._writing: list[Future[None]] = []

    def resume(self, scene: Workbench[Any]) -> None:
        """The first time that a scene shows."""
        if scene in self._kept:
            return
        self._kept[scene] = None
        if work := self._folder.read(_file(scene), lambda data: _parse(data, scene)):
            scene.open(work)
            scene.undo.history.clear()
            self._kept[scene] = scene.saved()
        else:
            scene.borrowed = scene.saved().content

    def has_work_of(self, scene: Workbench[Any]) -> bool:
        return self._kept.get(scene) is not None

    def keep_up(self) -> None:
        if self._motion.now >= self._due and all(write.done() for write in self._writing):
            self._due = self._motion.now + INTERVAL
            self._save_changes(closing=False)

    def close(self) -> None:
        """Returns once everything is on the disk."""
        self.wait()
        self._save_changes(closing=True)
        self.wait()

    def wait(self) -> None:
        while self._writing:
            self._writing.pop().result()

    def _save_changes(self, closing: bool) -> None:
        self.wait()
        for scene, kept in self._kept.items():
            if closing:
                scene.settle()
            work = scene.saved()
            if work.content == scene.borrowed:
                continue
            scene.borrowed = None
            # A run that is only playing on isn't worth writing a large board out for.
            if kept and scene.player.playing and not closing:
                work = work._replace(step=kept.step) if work.content == kept.content else work
            if work != kept:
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
