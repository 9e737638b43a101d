"""Undo and redo."""

from collections import deque
from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

Snapshot = TypeVar("Snapshot")

CAPACITY_BYTES = 64_000_000


class Packed(NamedTuple, Generic[Snapshot]):
    """A snapshot, stored as a function that rebuilds it from its neighbour in the history."""

    unpack: Callable[[Snapshot], Snapshot]
    size: int  # in bytes, roughly


# Packs the first snapshot. The second is its neighbour.
Packer = Callable[[Snapshot, Snapshot], Packed[Snapshot]]


def uncompressed_packer(size_of: Callable[[Snapshot], int]) -> Packer[Snapshot]:
    """Returns a packer for snapshots that are small enough to keep as they are."""
    return lambda snapshot, _neighbour: Packed(lambda _neighbour: snapshot, size_of(snapshot))


class _PackedStack(Generic[Snapshot]):
    """A stack of snapshots, all packed except the top one. When full, it drops the oldest."""

    def __init__(self, pack: Packer[Snapshot], capacity: int) -> None:
        self.top: Snapshot | None = None
        self._pack = pack
        self._free_bytes = capacity
        self._below: deque[Packed[Snapshot]] = deque()

    def push(self, snapshot: Snapshot) -> None:
        if self.top is not None:
            self._below.append(packed := self._pack(self.top, snapshot))
            self._free_bytes -= packed.size
        self.top = snapshot
        while self._free_bytes < 0:
            self._free_bytes += self._below.popleft().size

    def pop(self) -> Snapshot:
        assert self.top is not None
        snapshot, self.top = self.top, None
        if self._below:
            unpack, size = self._below.pop()
            self.top, self._free_bytes = unpack(snapshot), self._free_bytes + size
        return snapshot

    def clear(self) -> None:
        self.top, self._free_bytes = (
            None,
            self._free_bytes + sum(packed.size for packed in self._below),
        )
        self._below.clear()


class History(Generic[Snapshot]):
    def __init__(self, pack: Packer[Snapshot], capacity: int = CAPACITY_BYTES) -> None:
        self._past, self._future = _PackedStack(pack, capacity), _PackedStack(pack, 2 * capacity)

    @property
    def can_undo(self) -> bool:
        return self._past.top is not None

    @property
    def last(self) -> Snapshot | None:
        return self._past.top

    @property
    def can_redo(self) -> bool:
        return self._future.top is not None

    def record(self, before_edit: Snapshot) -> None:
        self._future.clear()
        self._past.push(before_edit)

    def clear(self) -> None:
        self._past.clear()
        self._future.clear()

    def undo(self, current: Snapshot) -> Snapshot:
        self._future.push(current)
        return self._past.pop()

    def redo(self, current: Snapshot) -> Snapshot:
        self._past.push(current)
        return self._future.pop()
