"""Keeps the data folder, which is in memory, in the browser's local storage.

That storage is written at once, so nothing is on its way when a tab is closed, and all tabs see the
same. It holds only about 5 MB, so each file is compressed.
"""

import base64
import json
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from game.core.files.atomic import replacing

FOLDER = Path("/data")
_EARLIER = "earlier/"


class Storage:
    def __init__(self, store: Any, folder: Path = FOLDER) -> None:
        self.folder, self._store = folder, store
        self.may_have_changed = False
        self.is_refused = False
        self._stamps: dict[str, object] = {}  # of each file, as it is in the storage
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
                continue
            data = text.encode(errors="replace")  # the data folder sets aside what is damaged
            with suppress(ValueError, zlib.error):
                data = zlib.decompress(base64.b64decode(text))
            with replacing(file) as draft:
                draft.write(data)
            self._stamps[name] = _stamp(file)

    def push(self) -> None:
        """Stores what has changed. Earlier work is first, before its autosave is replaced."""
        self.may_have_changed = False
        files = (each for each in self.folder.rglob("*.json") if each.is_file())
        stamps = {each.relative_to(self.folder).as_posix(): _stamp(each) for each in files}
        for name in self._stamps.keys() - stamps.keys():
            self._store.remove(name)
            del self._stamps[name]
        changed = [name for name, stamp in stamps.items() if stamp != self._stamps.get(name)]
        for name in sorted(changed, key=lambda name: not name.startswith(_EARLIER)):
            self._stamps[name] = stamps[name]  # it is not tried again until it changes
            self._put(name)

    def _put(self, name: str) -> None:
        """When the storage is full, the largest earlier work gives way. It stays until a reload."""
        text = base64.b64encode(zlib.compress((self.folder / name).read_bytes(), 3)).decode()
        if not self._store.put(name, text):
            self.is_refused = True
            longer_than = len(text) * name.startswith(_EARLIER)
            self._store.putInPlaceOf(name, text, _EARLIER, longer_than)


def _stamp(file: Path) -> object:
    status = file.stat()
    return status.st_ino, status.st_mtime_ns
