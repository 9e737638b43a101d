"""Saves each scene's work as it changes, brings it back, and keeps whatever is replaced."""

import secrets
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from game.errors import InputError
from game.files import earlier_work
from game.files.saved.scenes import SCENES, document_json, parse_document
from game.playback.document import Document
from game.scenes.workbench.workbench import Workbench
from game.ui.services import Services

INTERVAL = 1.5  # seconds
_SUSPECT_SECONDS = 3  # seconds during which restored work is taken to be the cause of any error

Subject = Workbench[Any]


class Autosave:
    """Saves and restores each scene's work.

    A document is immutable, so the data folder's thread can write it while the user continues.
    """

    def __init__(self, services: Services) -> None:
        self._folder = services.data_folder
        self._motion = services.motion
        self._background = services.background
        self._saved: dict[Subject, Document[Any] | None] = {}  # for each scene that has been shown
        self._suspect_until: dict[Subject, float] = {}
        self._due = 0.0
        self._writer = secrets.token_hex(8).encode()  # tells this copy of the program from others
        self._kept_from: dict[tuple[str, bytes | None], Path | None] = {}  # by scene and writer
        for name in SCENES:
            self._folder.preload(_file(name))

    def resume(self, scene: Subject) -> None:
        """Brings a scene's work back, the first time that it shows."""
        if scene in self._saved:
            return
        self._saved[scene], self._suspect_until[scene] = None, self._motion.now + _SUSPECT_SECONDS
        if document := self._folder.read(_file(scene.name), partial(_parse, scene)):
            scene.open(document)
            scene.note_resumed()
            scene.undo.history.clear()
            self._saved[scene] = scene.saved()
        else:
            scene.mark_as_borrowed()
            del self._suspect_until[scene]
        scene.on_replace = partial(self._keep, scene)

    def saved(self, scene: Subject) -> Document[Any] | None:
        """Returns the work in a scene's autosave, once any write has ended."""
        self._folder.wait()
        return self._saved[scene]

    def update(self) -> None:
        # Two threads that write at once would both take time from the frames.
        if self._motion.now >= self._due and not (self._folder.is_busy or self._background.is_busy):
            self._due = self._motion.now + INTERVAL
            for scene in self._saved:
                if not self._is_suspect(scene):
                    self._suspect_until.pop(scene, None)
                self._save(scene, at_any_step=not scene.player.playing)

    def close(self) -> None:
        for scene in self._saved:
            self._save(scene)

    def rescue(self, current: object) -> bool:
        """Saves after an unexpected error. Returns True if the disk then has everything."""
        outcomes = []
        for scene in self._saved:
            outcomes.append(False)
            with suppress(Exception):  # one scene's state may be what is broken
                # Work that has just come back must not cause the error at every launch.
                if scene is current and self._is_suspect(scene):
                    self._folder.set_aside(_file(scene.name))
                    outcomes[-1] = True
                else:
                    self._save(scene)
                    outcomes[-1] = scene.own_work() in (None, self.saved(scene))
        return all(outcomes)

    def _keep(self, scene: Subject, document: Document[Any] | None) -> None:
        self._suspect_until.pop(scene, None)
        self._save(scene)
        if document:
            self._folder.submit(
                lambda: earlier_work.keep(self._folder, document.scene, document_json(document))
            )

    def _is_suspect(self, scene: Subject) -> bool:
        """Says whether work is unchanged, and was restored a moment ago or is still computing."""
        if scene not in self._suspect_until:
            return False
        recent = self._motion.now < self._suspect_until[scene] or scene.computing
        return self._saved[scene] is None or (recent and self._is_saved(scene, scene.saved()))

    def _is_saved(self, scene: Subject, document: Document[Any]) -> bool:
        """Says whether the autosave has this work, apart from its step and its timer."""
        saved = self._saved[scene]
        return saved is not None and scene.edits_in(saved.content) == scene.edits_in(
            document.content
        )

    def _save(self, scene: Subject, at_any_step: bool = True) -> None:
        if (document := scene.own_work()) and (at_any_step or not self._is_saved(scene, document)):
            self._folder.submit(partial(self._write, scene, document))

    def _write(self, scene: Subject, document: Document[Any]) -> None:
        folder, file = self._folder, _file(scene.name)
        if document == self._saved[scene]:
            return
        if folder.changed_elsewhere(file):  # by another copy of the program
            if self._is_saved(scene, document):  # a new step is not worth replacing its edits for
                return
            self._keep_other_copys_work(scene.name)
        folder.write(_writer_file(scene.name), self._writer)
        if folder.path is None or folder.write(file, document_json(document)):
            self._saved[scene] = document

    def _keep_other_copys_work(self, scene: str) -> None:
        """Copies the work of another running copy of the program to Earlier work.

        It keeps one file for each copy, or two copies in use at once would fill Earlier work.
        """
        folder = self._folder
        writer = folder.read(_writer_file(scene), bytes, waits=True)
        kept = folder.read(_file(scene), partial(earlier_work.keep, folder, scene), waits=True)
        if kept and writer not in (None, self._writer):  # version 1.0.0 does not name itself
            if older := self._kept_from.get((scene, writer)):
                with suppress(OSError):
                    older.unlink()
            self._kept_from[scene, writer] = kept


def _writer_file(scene: str) -> str:
    return f"writers/{scene}.txt"


def _file(scene: str) -> str:
    return f"autosave/{scene}.json"


def _parse(scene: Subject, data: bytes) -> Document[Any]:
    if (document := parse_document(data)).scene != scene.name:
        raise InputError(document.scene)
    return document
