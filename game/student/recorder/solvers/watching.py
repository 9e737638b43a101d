"""Watches a solver: the lists and stacks that it is given, and its call stack at each move."""

import inspect
import re
import sys
from collections.abc import Callable, Iterable
from types import FrameType
from typing import Any, SupportsIndex

from game.student.recorder.program import Program, parameters
from game.student.recorder.protocol import NO_FRAME, News

_PUSH = re.compile(r"(push|append|add|put|place|insert)(_?dis[ck])?", re.I)
_POP = re.compile(r"(pop|remove|take)(_?(dis[ck]|top))?", re.I)
_NAME = re.compile(r"\w*(name|label|id|index)", re.I)
_DEEPEST_KEPT = 100  # frames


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


class Stacks:
    """Gives each call stack a number. A frame is sent once for each line at which it is seen."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._open: list[tuple[FrameType, int, str, int]] = []  # with its line, call and number
        self._count = 0

    def current(self) -> int:
        frames: list[FrameType] = []
        frame: FrameType | None = sys._getframe()
        while frame:
            if frame.f_code.co_filename == self._program.name and frame.f_code.co_name[0] != "<":
                frames.append(frame)
            frame = frame.f_back
        return self._number(frames[:_DEEPEST_KEPT][::-1])

    def of_generator(self, generator: Any) -> int:
        """Returns the stack of a generator that has just yielded, through each `yield from`."""
        frames = []
        while getattr(generator, "gi_frame", None):
            frames.append(generator.gi_frame)
            generator = generator.gi_yieldfrom
        return self._number(frames[:_DEEPEST_KEPT])

    def _number(self, frames: list[FrameType]) -> int:
        number, is_same = NO_FRAME, True
        for depth, frame in enumerate(frames):
            known = self._open[depth] if depth < len(self._open) else None
            known = known if known and known[0] is frame else None
            is_same = is_same and known is not None and known[1] == frame.f_lineno
            if not is_same:
                call = known[2] if known else self._call_text(frame)
                self._program.channel.events.append((News.FRAME, number, call, frame.f_lineno))
                self._open[depth : depth + 1] = [(frame, frame.f_lineno, call, self._count)]
                self._count += 1
            number = self._open[depth][3]
        del self._open[len(frames) :]
        return number

    def _call_text(self, frame: FrameType) -> str:
        names, _rest, _keywords, values = inspect.getargvalues(frame)
        texts = (self._brief(values.get(name)) for name in names if name != "self")
        return f"{frame.f_code.co_name}({', '.join(texts)})"

    def _brief(self, value: object) -> str:
        value = value[0] if isinstance(value, tuple) and value and type(value[0]) is Peg else value
        if isinstance(value, Peg):
            return value.name
        is_plain = value is None or isinstance(value, int | str)
        return self._program.describer.brief(value, 20) if is_plain else "…"
