"""Keeps the data folder, which is in memory, in the browser's local storage.

That storage is written at once, so nothing is on its way when a tab is closed, and all tabs see the
same. It holds only about 5 MB, so each file is compressed.
"""

import base64
import json
import zlib
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Any

from game.core.files.atomic import replacing

FOLDER = Path("/data")


class Storage:
    def __init__(self, store: Any, folder: Path = FOLDER) -> None:
        self.folder, self._store = folder, store
        self.may_have_changed = False
        self.is_refused = False
        self._stamps: dict[str, object] = {}  # of each file, as it was last offered or taken
        self._stored: dict[str, str] = {}  # each text that is in the storage
        self._copies: set[str] = set()  # earlier work that must be stored before an autosave is
        self.pull()

    def pull(self) -> None:
        """Takes what another tab has stored."""
        for name, text in json.loads(self._store.changes()).items():
            if ".." in name or name.startswith("/"):  # other pages of this host share the storage
                continue
            (file := self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            if text is None:
                file.unlink(missing_ok=True)
                self._stamps.pop(name, None)
                self._stored.pop(name, None)
                continue
            data = text.encode(errors="replace")  # the data folder sets aside what is damaged
            with suppress(ValueError, zlib.error):
                data = zlib.decompress(base64.b64decode(text))
            with replacing(file) as draft:
                draft.write(data)
            self._stamps[name], self._stored[name] = _stamp(file), text

    def push(self) -> None:
        """Stores what has changed. Earlier work is first, before its autosave is replaced."""
        self.may_have_changed = False
        files = (each for each in self.folder.rglob("*.json") if each.is_file())
        stamps = {each.relative_to(self.folder).as_posix(): _stamp(each) for each in files}
        changed = [name for name, stamp in stamps.items() if stamp != self._stamps.get(name)]
        self._stamps = stamps  # a file that is refused is not tried again until it changes
        self._copies = {*self._copies, *filter(_is_earlier, changed)} & stamps.keys()
        for name in sorted(changed, key=_is_earlier, reverse=True):
            if name == f"autosave/{_scene(name)}.json":
                self._replace_autosave(name)
            else:
                self._put(name)
        # A deleted file may be the last version of one that was refused.
        unsafe = {*map(_scene, self._copies - self._stored.keys())}
        for name in self._stored.keys() - stamps.keys():
            if _scene(name) not in unsafe:
                self._remove(name)

    def _replace_autosave(self, name: str) -> None:
        """It may be all that is stored of some work, so it stays until that work's copy is safe."""
        copies = {each for each in self._copies if _scene(each) == _scene(name)}
        is_safe = all(each in self._stored or self._put(each, copies) for each in copies)
        if (is_safe or name not in self._stored) and self._put(name, copies) and is_safe:
            self._copies -= {*sorted(copies)[:-1]}  # the latest may be of what was just stored

    def _put(self, name: str, spared: Collection[str] = ()) -> bool:
        """When the storage is full, deleted files give way, and then the largest earlier work.

        That work stays in memory until a reload. If the room is still too little, nothing goes.
        """
        text = base64.b64encode(zlib.compress((self.folder / name).read_bytes(), 3)).decode()
        stored, least = self._stored, len(text) * _is_earlier(name)
        deleted = stored.keys() - self._stamps.keys()
        earlier = filter(_is_earlier, stored.keys() - deleted - {*spared})
        larger = (each for each in earlier if len(stored[each]) > least)
        ways = [*sorted(larger, key=lambda each: len(stored[each])), *deleted]
        removed: dict[str, str] = {}
        while not self._write(name, text):
            if not ways:
                self.is_refused = True
                for each in removed.items():
                    self._write(*each)
                return False
            other = ways.pop()
            self.is_refused |= other not in deleted
            removed[other] = self._remove(other)
        return True

    def _write(self, name: str, text: str) -> bool:
        if is_written := bool(self._store.put(name, text)):
            self._stored[name] = text
        return is_written

    def _remove(self, name: str) -> str:
        self._store.remove(name)
        return self._stored.pop(name)


def _is_earlier(name: str) -> bool:
    return name.startswith("earlier/")


def _scene(name: str) -> str:
    return Path(name).stem.partition("-")[0]


def _stamp(file: Path) -> object:
    status = file.stat()
    return status.st_ino, status.st_mtime_ns
