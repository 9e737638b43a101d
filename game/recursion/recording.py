"""Keeps the events of a run as columns, so that any step can be read at once."""

from array import array
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from enum import IntFlag
from functools import lru_cache
from typing import Any

from game.recursion.tables import Tables
from game.student.code import Function
from game.student.recorder.protocol import Event

NONE = -1
OPEN = 2**31 - 1  # the last step of a call that has not ended
_CALL, _LINE, _RETURN, _HIT_EVENT, _RAISE, _PRINT, _LINES_END, _TABLE = map(int, Event)
LONGEST_LABEL = 34  # characters in a node
_MARGIN = 4
_NARROWEST = 8
_GROWING = -1


class Mark(IntFlag):
    REPEAT = 1  # an earlier call had the same function and arguments
    HIT = 2
    RAISED = 4
    ORIGIN = 8  # its exception was raised in it, and not in a call that it made


_REPEAT, _HIT, _RAISED, _ORIGIN = map(int, Mark)


class Recording:
    """A call is its index, in the order of calling. Steps count from 0, through all the calls.

    A "stop" is a line that is about to run. The stops after a step last until the next step.
    """

    def __init__(self, functions: Sequence[Function]) -> None:
        self.functions = functions
        # For each call.
        self.function, self.key, self.parent, self.depth = (array("i") for _column in range(4))
        self.called_at, self.returned_at, self.height = (array("i") for _column in range(3))
        self.callers_stop = array("i")
        self.marks = bytearray()
        self.labels: list[str] = []
        self.results: list[str] = []
        self.repeats_before, self.hits_before = array("i", [0]), array("i", [0])
        self.spans = Spans()
        self.arguments: dict[
            int, tuple[tuple[str, str], ...]
        ] = {}  # if its label may leave some out
        # For each step: its call, or ~call for the end of one; and its first stop.
        self.step_call, self.first_stop = array("i"), array("i")
        # For each stop.
        self.stop_line = array("i")
        self.stop_variables: list[str] = []
        self.last_recorded_stop = OPEN
        # For each time that something was printed.
        self._stops_printed, self._lengths_printed = array("i"), array("i", [0])
        self.output = ""
        self.tables = Tables()
        self.root = NONE  # the top-level call that has made the most calls
        self.calls_by_key: Counter[int] = Counter()  # within the root
        self.has_exception = False
        self.giving_values: set[int] = set()  # the functions that have returned more than None
        self._seen: Counter[int] = Counter()  # within the latest top-level call
        # By function, the arguments that are passed on and have never changed within the root.
        self.constants: dict[int, dict[str, str]] = {}
        self._constants = self.constants  # within the latest top-level call
        self._root_size = 0
        self._open: list[int] = []
        self._latest_stops: list[int] = []  # of each open call
        self._texts: dict[str, str] = {}

    def size(self, call: int) -> int:
        """Counts the calls of a subtree, its own included."""
        if (end := self.returned_at[call]) == OPEN:
            return len(self.labels) - call
        return (end - self.called_at[call] + 1) // 2

    def has_recursion(self) -> bool:
        stack: list[int] = []
        for function, depth in zip(self.function, self.depth, strict=True):
            if function in stack[:depth]:
                return True
            stack[depth:] = [function]
        return False

    def printed_before(self, stop: int) -> int:
        """Returns the length of the output before a stop's line ran."""
        return self._lengths_printed[bisect_right(self._stops_printed, stop)]

    def add(self, events: Sequence[Sequence[Any]], output: str) -> None:
        self.output += output
        for event in events:
            kind = event[0]
            if kind == _LINE:
                known = self.stop_variables[self._latest_stops[-1]]
                self._stop(event[1], self._shared(event[2]) if len(event) > 2 else known, True)
            elif kind == _CALL:
                self._call(*event[1:])
            elif kind == _TABLE:
                has_line = self._open and self.last_recorded_stop == OPEN
                stop = self._latest_stops[-1] if has_line else NONE
                self.tables.take(event, len(self.step_call), stop)
            elif kind == _PRINT:
                self._stops_printed.append(len(self.stop_line))
                self._lengths_printed.append(max(event[1], self._lengths_printed[-1]))
            elif kind == _LINES_END:
                self.last_recorded_stop = len(self.stop_line) - 1
            else:
                self._end(kind, event[1], kind == _RAISE and event[2])
        self._choose_root(self._open[0] if self._open else NONE)

    def short_label(self, call: int, constants: dict[int, dict[str, str]] | None = None) -> str:
        """Leaves out a memo, and the arguments that never change. Two or more then have names."""
        if (arguments := self.arguments.get(call)) is None:
            return self.labels[call]
        same = (self.constants if constants is None else constants).get(self.function[call], {})
        changing = [(name, text) for name, text in arguments if name not in same]
        is_named = same and len(changing) > 1
        parts = [f"{name}={text}" if name and is_named else text for name, text in changing]
        written = ", ".join(parts or [text for _name, text in arguments])
        return f"{self.functions[self.function[call]].name}({written})"

    def _call(self, number: int, arguments: str, key: int, parts: Any = None) -> None:
        if not self._open:
            self._seen, self._constants = Counter(), {}
        call, function, is_repeat = len(self.labels), self.functions[number], key in self._seen
        self._seen[key] = self._seen.get(key, 0) + 1
        self.function.append(number)
        self.key.append(key)
        self.parent.append(self._open[-1] if self._open else NONE)
        self.callers_stop.append(self._latest_stops[-1] if self._open else NONE)
        self.depth.append(len(self._open))
        self.called_at.append(len(self.step_call))
        self.returned_at.append(OPEN)
        self.height.append(0)
        self.marks.append(is_repeat)
        self.labels.append(label := self._shared(f"{function.name}({arguments})"))
        self.results.append("")
        self.repeats_before.append(self.repeats_before[-1] + is_repeat)
        self.hits_before.append(self.hits_before[-1])
        if parts is not None:
            self.arguments[call] = tuple((self._shared(n), self._shared(t)) for n, t, _on in parts)
            passed = {name: text for name, text, is_passed_on in parts if is_passed_on}
            same = self._constants.setdefault(number, passed)
            for name in same.keys() - (name for name, _text in same.items() & passed.items()):
                del same[name]
            label = self.short_label(call, self._constants)
        self.spans.open(len(self._open), label)
        self._open.append(call)
        self._latest_stops.append(NONE)
        self._step(call)
        self._stop(function.line, "", False)

    def _end(self, kind: int, text: str, is_origin: bool) -> None:
        call, last = self._open.pop(), self._latest_stops.pop()
        self.returned_at[call], self.results[call] = len(self.step_call), self._shared(text)
        if kind != _RAISE and text != "None":
            self.giving_values.add(self.function[call])
        if kind == _HIT_EVENT:
            self.marks[call] |= _HIT
            self.hits_before[-1] += 1
        elif kind == _RAISE:
            self.marks[call] |= _RAISED | _ORIGIN * is_origin
            self.has_exception = True
        self.spans.close(call, text.partition(":")[0] if kind == _RAISE else text)
        self._step(~call)
        # After a return the caller's line goes on. An exception stays on the line that it leaves.
        shown = last if kind == _RAISE or not self._open else self._latest_stops[-1]
        self.stop_line.append(self.stop_line[shown])
        self.stop_variables.append(self.stop_variables[shown])
        if self._open:
            self.height[self._open[-1]] = max(self.height[self._open[-1]], self.height[call] + 1)
        else:
            self._choose_root(call)

    def _step(self, entry: int) -> None:
        self.step_call.append(entry)
        self.first_stop.append(len(self.stop_line))

    def _stop(self, line: int, variables: str, has_begun: bool) -> None:
        if has_begun and self._latest_stops[-1] == self.first_stop[self.called_at[self._open[-1]]]:
            self.stop_variables[self._latest_stops[-1]] = variables  # the def line has them too
        self._latest_stops[-1] = len(self.stop_line)
        self.stop_line.append(line)
        self.stop_variables.append(variables)

    def _choose_root(self, call: int) -> None:
        if call != NONE and (size := self.size(call)) >= self._root_size:
            self.root, self._root_size, self.calls_by_key = call, size, self._seen
            self.constants = self._constants

    def _shared(self, text: str) -> str:
        return self._texts.setdefault(text, text)


class Spans:
    """Gives each call a span across the tree, in characters, as the calls arrive.

    A call's span holds those of its children and its own label, so no two nodes can overlap.
    """

    def __init__(self) -> None:
        self.left, self.width = array("i"), array("i")  # `width` is that of its own node
        self.levels: list[array[int]] = []  # the calls at each depth, from left to right
        self._right = array("i")
        self._end = 0

    def right(self, call: int) -> int:
        """Returns where a span ends. That of an open call grows as its children arrive."""
        if (right := self._right[call]) == _GROWING:
            return max(self._end, self.left[call] + self.width[call])
        return right

    def open(self, depth: int, label: str) -> None:
        if depth == len(self.levels):
            self.levels.append(array("i"))
        self.levels[depth].append(len(self.left))
        self.left.append(self._end)
        self.width.append(_width_of(label))
        self._right.append(_GROWING)

    def close(self, call: int, result: str) -> None:
        self.width[call] = width = max(self.width[call], _width_of(result))
        if (spare := self.left[call] + width - self._end) > 0:
            # This centres its descendants. Only a narrow subtree moves, so it can't happen often.
            for descendant in range(call + 1, len(self.left)):
                self.left[descendant] += spare // 2
                self._right[descendant] += spare // 2
            self._end += spare
        self._right[call] = self._end


def character_width(text: str) -> int:
    """Returns the width of a text in characters. A Chinese one takes the room of two."""
    return len(text) + (0 if text.isascii() else sum(each >= "\u2e80" for each in text))


@lru_cache(maxsize=4096)
def _width_of(text: str) -> int:
    return max(_NARROWEST, (min(character_width(text), LONGEST_LABEL) + _MARGIN + 1) // 2 * 2)
