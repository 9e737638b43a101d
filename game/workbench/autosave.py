"""Saves each scene's work as it changes, brings it back, and keeps whatever is replaced."""

import secrets
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from game.core.document import FORMATS, Document, document_in, document_json, saved_fields
from game.core.errors import InputError
from game.core.files.earlier_work import EarlierWork, Worth
from game.ui.services import Services
from game.workbench.workbench import Workbench

INTERVAL = 1.5  # seconds
_SUSPECT_SECONDS = 3  # seconds during which restored work is taken to be the cause of any error
_LESSON = "lesson"  # the series, in Earlier work, of what is drawn on the page that shows

_Bench = Workbench[Any]


class _Stored(NamedTuple):
    document: Document[Any]
    worth: Worth
    writer: str  # tells one running copy of the program from another


class Autosave:
    """Saves and restores each scene's work.

    A document is immutable, so the data folder's thread can write it while the user continues.
    """

    def __init__(self, services: Services) -> None:
        self._folder = services.data_folder
        self._motion = services.motion
        self._background = services.background
        self._saved: dict[_Bench, Document[Any] | None] = {}  # for each scene that has been shown
        self._resumed: set[_Bench] = set()
        self._offered: dict[_Bench, Document[Any]] = {}  # the last that was sent to be written
        self._earlier = {name: EarlierWork(self._folder, name) for name in FORMATS}
        self._suspect_until: dict[_Bench, float] = {}
        self._due = 0.0
        self._writer = secrets.token_hex(8)
        for name in FORMATS:
            self._folder.preload(_file(name))

    def resume(self, scene: _Bench) -> None:
        """Brings a scene's work back, the first time that it shows."""
        if scene in self._saved:
            return
        self._saved[scene], self._suspect_until[scene] = None, self._motion.now + _SUSPECT_SECONDS
        if stored := self._folder.read(_file(scene.name), partial(_parse, scene)):
            scene.open(stored.document)
            scene.worth = stored.worth if stored.writer else scene.worth  # old files don't say
            if scene.code:
                scene.code.note_resumed()
            scene.undo.history.clear()
            self._saved[scene] = self._offered[scene] = scene.saved()
        else:
            scene.mark_as_borrowed()
            del self._suspect_until[scene]
        self._resumed.add(scene)

    def saved(self, scene: _Bench) -> Document[Any] | None:
        """Returns the work in a scene's autosave, once any write has ended."""
        self._folder.wait()
        return self._saved[scene]

    def update(self) -> None:
        # Two threads that write at once would both take time from the frames.
        if self._motion.now >= self._due and not (self._folder.is_busy or self._background.is_busy):
            self._due = self._motion.now + INTERVAL
            self._folder.retry()
            for scene in self._saved:
                if not self._is_suspect(scene):
                    self._suspect_until.pop(scene, None)
                self._save(scene, at_any_step=not scene.player.playing)

    def close(self) -> None:
        for scene in self._saved:
            scene.cancel_gesture()  # a stroke's last moves may not be on the board yet
            self._save(scene)

    def rescue(self, current: object) -> bool:
        """Saves after an unexpected error. Returns True if the disk then has everything."""
        outcomes = []
        self._folder.retry()
        for scene in self._saved:
            outcomes.append(False)
            with suppress(Exception):  # one scene's state may be what is broken
                # Work that has just come back must not cause the error at every launch.
                if scene is current and self._is_suspect(scene):
                    self._folder.set_aside(_file(scene.name))
                    outcomes[-1] = True
                else:
                    self._save(scene)
                    self._folder.wait()
                    jobs = (scene, _LESSON), (scene, self._writer), self._earlier[scene.name]
                    outcomes[-1] = not any(map(self._folder.has_failed, jobs))
        return all(outcomes)

    def keep(self, scene: _Bench) -> None:
        """Keeps the work that is about to be replaced, if the scene has been shown."""
        if scene not in self._resumed:
            return
        self._suspect_until.pop(scene, None)
        self._save(scene)
        if self._folder.path and (work := scene.work_to_keep()):
            (document, worth), earlier = work, self._earlier[scene.name]
            self._folder.submit(lambda: earlier.keep(document_json(document), worth))
            self._folder.persist(earlier, earlier.write)

    def _is_suspect(self, scene: _Bench) -> bool:
        """Says whether work is unchanged, and was restored a moment ago or is still computing."""
        if scene not in self._suspect_until:
            return False
        recent = self._motion.now < self._suspect_until[scene] or scene.computing
        saved = self._saved[scene]
        return saved is None or (recent and _is_same(scene, saved, scene.saved()))

    def _save(self, scene: _Bench, at_any_step: bool = True) -> None:
        """A lesson's page is saved in Earlier work, since the autosave has the user's own work."""
        if scene.in_lesson:
            (document, worth), at_any_step = scene.work_to_keep() or (None, scene.worth), False
        else:
            document, worth = scene.own_work(), scene.worth
        last = self._offered.get(scene)
        if (
            not document
            or document == last
            or (not at_any_step and _is_same(scene, last, document))
        ):
            return
        self._offered[scene] = document
        if scene.in_lesson:
            job = partial(self._keep_latest, _LESSON, document, worth)
            self._folder.persist((scene, _LESSON), job)
        elif self._folder.path is None:
            self._saved[scene] = document
        else:
            job = partial(self._write, scene, document, worth)
            self._folder.persist((scene, self._writer), job)

    def _write(self, scene: _Bench, document: Document[Any], worth: Worth) -> bool:
        """The autosave is replaced only once all the work that came before is safe."""
        earlier, replace = self._earlier[scene.name], partial(self._replace, scene, document, worth)
        if document == self._saved[scene] or (earlier.write() and self._folder.locked(replace)):
            earlier.drop_latest(self._writer)
            return True
        self._keep_latest(self._writer, document, worth)  # the autosave may stay out of reach
        return False

    def _replace(self, scene: _Bench, document: Document[Any], worth: Worth) -> bool:
        folder, file = self._folder, _file(scene.name)
        if folder.changed_elsewhere(file):  # by another copy of the program
            if _is_same(scene, self._saved[scene], document):
                return True  # a new step is not worth replacing its edits for
            # One file is kept for each copy, or two copies in use at once would fill Earlier work.
            other = folder.read(file, partial(_parse, scene), waits=True)
            if other and not self._keep_latest(other.writer, other.document, other.worth):
                folder.forget(file)
                return False
        if not folder.write(file, document_json(document, writer=self._writer, worth=worth)):
            return False
        self._saved[scene] = document
        return True

    def _keep_latest(self, series: str, document: Document[Any], worth: Worth) -> bool:
        return self._earlier[document.scene].keep_latest(series, document_json(document), worth)


def _is_same(scene: _Bench, one: Document[Any] | None, other: Document[Any]) -> bool:
    """Says whether two documents have the same work, apart from the step and the timer."""
    return one is not None and scene.work.edits_in(one.content) == scene.work.edits_in(
        other.content
    )


def _file(scene: str) -> str:
    return f"autosave/{scene}.json"


def _parse(scene: _Bench, data: bytes) -> _Stored:
    if (document := document_in(fields := saved_fields(data))).scene != scene.name:
        raise InputError(document.scene)
    worth = Worth(min(fields.count("worth", int(Worth.MADE)), Worth.MADE))
    return _Stored(document, worth, fields.get("writer", str, ""))
