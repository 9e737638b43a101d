"""The lists that a solver is given, which tell what it does with them."""

from collections.abc import Callable, Iterable
from typing import Any, SupportsIndex


class Peg(list[Any]):
    """A list of disks that tells when one is taken or added."""

    def __init__(
        self, disks: Iterable[int], name: str, changed: Callable[[bool, Any], None]
    ) -> None:
        super().__init__(disks)
        self.name, self._changed = name, changed

    def pop(self, at: SupportsIndex = -1) -> Any:
        self._changed(False, disk := super().pop(at))
        return disk

    def remove(self, disk: Any) -> None:
        self.pop(self.index(disk))

    def __delitem__(self, at: Any) -> None:
        if isinstance(at, slice):
            super().__delitem__(at)
        else:
            self.pop(at)

    def append(self, disk: Any) -> None:
        self.insert(len(self), disk)

    def insert(self, at: SupportsIndex, disk: Any) -> None:
        super().insert(at, disk)
        self._changed(True, disk)

    def __eq__(self, other: object) -> bool:
        """Two pegs are not the same just because both are empty."""
        return self is other if isinstance(other, Peg) else super().__eq__(other)


class Log(list[Any]):
    def __init__(self, added: Callable[[Any], None]) -> None:
        super().__init__()
        self._added = added

    def append(self, item: Any) -> None:
        super().append(item)
        self._added(item)
