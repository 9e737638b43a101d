"""Undo and redo."""

from collections import deque
from collections.abc import Callable
from typing import Generic, TypeVar

Snapshot = TypeVar("Snapshot")

CAPACITY_BYTES = 64_000_000


class History(Generic[Snapshot]):
    """Keeps whole snapshots, and forgets the oldest once they outgrow its capacity."""

    def __init__(self, size_of: Callable[[Snapshot], int], capacity: int = CAPACITY_BYTES) -> None:
        self._size_of = size_of
        self._room = capacity
        self._past: deque[Snapshot] = deque()
        self._future: list[Snapshot] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def record(self, before_edit: Snapshot) -> None:
        self._future.clear()
        self._remember(before_edit)

    def clear(self) -> None:
        self._room += sum(map(self._size_of, self._past))
        self._past.clear()
        self._future.clear()

    def undo(self, current: Snapshot) -> Snapshot:
        self._future.append(current)
        self._room += self._size_of(self._past[-1])
        return self._past.pop()

    def redo(self, current: Snapshot) -> Snapshot:
        self._remember(current)
        return self._future.pop()

    def _remember(self, snapshot: Snapshot) -> None:
        self._past.append(snapshot)
        self._room -= self._size_of(snapshot)
        while self._room < 0 and len(self._past) > 1:
            self._room += self._size_of(self._past.popleft())
