"""The lists and stacks that a solver is given, which tell what it does with them."""

import re
from collections.abc import Callable, Iterable
from typing import Any, SupportsIndex

from game.student.recorder.program import parameters

_PUSH = re.compile(r"(push|append|add|put|place|insert)(_?dis[ck])?", re.I)
_POP = re.compile(r"(pop|remove|take)(_?(dis[ck]|top))?", re.I)
_NAME = re.compile(r"\w*(name|label|id|index)", re.I)


class Peg(list[Any]):
    """A list of disks that tells when one is taken or added."""

    def __init__(
        self, disks: Iterable[int], name: str, changed: Callable[[bool, Any], None]
    ) -> None:
        super().__init__(disks)
        self.name, self._changed = name, changed
        self.has_changed = False

    def note(self, was_added: bool, disk: Any) -> None:
        self.has_changed = True
        self._changed(was_added, disk)

    def pop(self, at: SupportsIndex = -1) -> Any:
        self.note(False, disk := super().pop(at))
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
        self.note(True, disk)

    def __eq__(self, other: object) -> bool:
        """Two pegs are not the same just because both are empty."""
        return self is other if isinstance(other, Peg) else super().__eq__(other)


def is_stack_class(kind: type) -> bool:
    has_methods = all(any(map(each.fullmatch, dir(kind))) for each in (_PUSH, _POP))
    return has_methods or bool(re.search("stack|peg|rod|tower|pole", kind.__name__, re.I))


def own_stack(kind: type, peg: Peg, disks: int, is_filled: bool) -> Any:
    """Makes one of the file's own stacks, which passes each change on to a peg."""
    push, pop = (next(filter(each.fullmatch, dir(kind)), None) for each in (_PUSH, _POP))
    required, optional = parameters(kind)
    names = required + [each for each in optional[:1] if _NAME.fullmatch(each)]
    values = [peg.name if _NAME.fullmatch(each) else disks for each in names]
    if not (push and pop):
        stack = kind(*values)
        lists = [name for name, each in vars(stack).items() if each == []]
        vars(stack).update(dict.fromkeys(lists[:1], peg) if is_filled else {})
        return stack

    def pushed(stack: Any, disk: Any) -> Any:
        value = getattr(kind, push)(stack, disk)
        if not is_filling and (is_filled or peg.has_changed or peg.name != "A"):
            peg.note(True, disk)
        return value

    def popped(stack: Any, *args: Any) -> Any:
        peg.note(False, value := getattr(kind, pop)(stack, *args))
        return value

    is_filling = True
    stack = type(kind.__name__, (kind,), {push: pushed, pop: popped})(*values)
    for disk in peg if is_filled else ():
        pushed(stack, disk)
    is_filling = False
    return stack


class Log(list[Any]):
    def __init__(self, added: Callable[[Any], None]) -> None:
        super().__init__()
        self._added = added

    def append(self, item: Any) -> None:
        super().append(item)
        self._added(item)
