"""Notes the user's call stack at the moment of a move."""

import inspect
import sys
from types import FrameType
from typing import Any

from game.student.recorder.channel import Channel
from game.student.recorder.program import Program
from game.student.recorder.protocol import NO_FRAME, News
from game.student.recorder.solvers.pegs import Peg

_DEEPEST_KEPT = 100  # frames


class Stacks:
    """Gives each call stack a number. A frame is sent once for each line at which it is seen."""

    def __init__(self, channel: Channel, program: Program) -> None:
        self._channel, self._program = channel, program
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
                self._channel.events.append((News.FRAME, number, call, frame.f_lineno))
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
