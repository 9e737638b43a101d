"""Keeps work that the user will come back to: a half-played puzzle, or the sandbox's board."""

import hashlib
from contextlib import suppress
from typing import Any

from game.core.document import Document, document_json, parse_document
from game.core.files.data_folder import DataFolder


class WaitingWork:
    """Holds one document for each key, as an ordinary saved file."""

    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self._known: dict[str, Document[Any] | None] = {}

    def get(self, key: str) -> Document[Any] | None:
        if key in self._known:
            return self._known[key]
        return self._folder.read(_file(key), parse_document)

    def put(self, key: str, document: Document[Any]) -> None:
        self._known[key] = document
        file = _file(key)
        self._folder.persist(file, lambda: self._folder.write(file, document_json(document)))

    def drop(self, key: str) -> None:
        if key not in self._known or self._known[key]:
            self._known[key] = None
            self._folder.persist(_file(key), lambda: self._delete(key))

    def _delete(self, key: str) -> bool:
        if self._folder.path:
            with suppress(OSError):
                (self._folder.path / _file(key)).unlink()
        return True


def _file(key: str) -> str:
    return f"waiting/{hashlib.sha256(key.encode()).hexdigest()[:16]}.json"
