"""The choices that last from one launch to the next."""

from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from game.core.errors import InputError
from game.core.files.data_folder import DataFolder
from game.core.files.versioned_json import Fields, read_versioned_json, versioned_json

_FILE, _FORMAT, _VERSION = "settings.json", "stepwell-settings", 1
_MOST_RECENT_FILES = 10

_Value = TypeVar("_Value")


class Settings:
    """The saved settings. An invalid value counts as unset, and an unknown setting is kept."""

    def __init__(self, folder: DataFolder) -> None:
        self.folder = folder
        self._values = self._stored()

    def get(self, name: str, default: _Value) -> _Value:
        try:
            return Fields(self._values).get(name, type(default), default)
        except InputError:
            return default

    def set(self, name: str, value: object) -> None:
        self._values[name] = value
        store = partial(self._store, name, dict(self._values))
        self.folder.persist((_FILE, name), partial(self.folder.locked, store))

    @property
    def recent_files(self) -> list[Path]:
        """Returns the recent files, the latest first."""
        names: list[object] = self.get("recent", [])
        return [Path(name) for name in names if isinstance(name, str) and "\0" not in name]

    def add_recent_file(self, file: Path) -> None:
        files = dict.fromkeys([file.absolute(), *self.recent_files])
        self.set("recent", [str(each) for each in files][:_MOST_RECENT_FILES])

    def _store(self, name: str, known: dict[str, Any]) -> bool:
        """Saves one setting.

        It reads the file first, because another copy of the program may have changed other
        settings.
        """
        values = known | self._stored() | {name: known[name]}
        return self.folder.write(_FILE, versioned_json(_FORMAT, _VERSION, values))

    def _stored(self) -> dict[str, Any]:
        fields = self.folder.read(
            _FILE, lambda data: read_versioned_json(data, _FORMAT, _VERSION), waits=True
        )
        return dict(fields.values) if fields else {}
