"""The largest top-level call of a recording, as a call tree."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from game.core.i18n import grouped
from game.recursion.call_tree import CallTree, Shape
from game.recursion.recording import LONGEST_LABEL, NONE, OPEN, Mark, Recording
from game.recursion.tables import Table
from game.student.code import Function
from game.student.recorder.protocol import AFTER_NAME, BETWEEN_VARIABLES


class RecordedCall(NamedTuple):
    number: int  # its place in the recording
    key: int
    depth: int
    called_at: int
    returned_at: int
    siblings: int = 1  # more than 1 for a row of calls that are too small to draw apart


class Stop(NamedTuple):
    """A line that is about to run."""

    line: int | None  # None once there were too many lines to record
    variables: list[tuple[str, str]]
    printed: int  # characters so far


class Counts(NamedTuple):
    calls: int
    repeated: int
    hits: int
    open: int


class RecordedTree(CallTree[RecordedCall]):
    """It grows while its recording does."""

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self._root = recording.root
        self._before = recording.called_at[self._root]  # steps of other top-level calls

    @property
    def root(self) -> RecordedCall:
        return self.call(self._root)

    @property
    def steps(self) -> int:
        recording = self.recording
        return min(recording.returned_at[self._root] + 1, len(recording.step_call)) - self._before

    @property
    def max_depth(self) -> int:
        """Returns the most calls that are ever open at once."""
        return self.shape(self.root).height + 1

    def call(self, number: int) -> RecordedCall:
        recording, shift = self.recording, 1 - self._before
        first, last = recording.called_at[number], recording.returned_at[number]
        return RecordedCall(
            number, recording.key[number], recording.depth[number], first + shift, last + shift
        )

    def calls(self) -> Iterator[RecordedCall]:
        return map(self.call, range(self._root, self._root + self.recording.size(self._root)))

    def caller(self, call: RecordedCall) -> RecordedCall | None:
        parent = self.recording.parent[call.number]
        return None if parent == NONE else self.call(parent)

    def children(self, call: RecordedCall) -> list[RecordedCall]:
        size, child, children = self.recording.size, call.number + 1, []
        while child < call.number + size(call.number):
            children.append(self.call(child))
            child += size(child)
        return children

    def label(self, call: RecordedCall) -> str:
        return self.recording.labels[call.number]

    def short_label(self, call: RecordedCall) -> str:
        return self.recording.short_label(call.number)

    @property
    def constants(self) -> str:
        """Returns the arguments that the short labels leave out, since they never change."""
        pairs = (pair for same in self.recording.constants.values() for pair in same.items())
        return ",  ".join(dict.fromkeys(f"{name} = {text}" for name, text in pairs))

    def function(self, call: RecordedCall) -> Function:
        return self.recording.functions[self.recording.function[call.number]]

    def labels(self, call: RecordedCall) -> tuple[str, ...]:
        if call.siblings > 1:
            return f"×{grouped(call.siblings)}", "…"
        label = self.short_label(call)
        arguments = label[label.index("(") :]
        for name, _text in self.recording.arguments.get(call.number, ()):
            arguments = arguments.replace(f"({name}=", "(", 1).replace(f", {name}=", ", ", 1)
        ways, functions = [shortened(label, LONGEST_LABEL, ")")], self.recording.function
        if call.depth and functions[call.number] == functions[self.recording.parent[call.number]]:
            # Its caller shows the name, so that goes before the values do.
            ways += [label[: label.index("(")] + arguments] * (len(label) <= LONGEST_LABEL)
            ways.append(shortened(arguments, 24, ")"))
        elif call.number in self.recording.arguments:
            ways.append(shortened(label[: label.index("(")] + arguments, 16, ")"))
        else:
            ways += (shortened(label, room, ")") for room in (24, 16))
        tight = re.sub(r"'([A-Za-z]+)'", r"\1", arguments).replace(" ", "")
        ways += shortened(arguments, 14, ")"), shortened(tight, 10, ")"), shortened(tight, 7, ")")
        return tuple(dict.fromkeys(ways))

    def value(self, call: RecordedCall) -> str:
        """Returns its result, or its exception, as text."""
        return self.recording.results[call.number]

    def result(self, call: RecordedCall) -> str | None:
        """`None` is shown only for a function that also returns something else."""
        value = self.value(call)
        is_expected = self.recording.function[call.number] not in self.recording.giving_values
        if call.siblings > 1 or not value or (value == "None" and is_expected):
            return None
        return shortened(value.partition(":")[0] if self.has_raised(call) else value, LONGEST_LABEL)

    def is_repeat(self, call: RecordedCall) -> bool:
        return self._has(call, Mark.REPEAT)

    def is_hit(self, call: RecordedCall) -> bool:
        return self._has(call, Mark.HIT)

    def has_raised(self, call: RecordedCall) -> bool:
        return self._has(call, Mark.RAISED)

    def is_origin(self, call: RecordedCall) -> bool:
        """Says whether its exception began in it."""
        return self._has(call, Mark.ORIGIN)

    def times_called(self, call: RecordedCall) -> int:
        return self.recording.calls_by_key[call.key]

    def shape(self, call: RecordedCall) -> Shape:
        """Measures a subtree. Its width is in characters, and not in leaves."""
        recording, spans, number = self.recording, self.recording.spans, call.number
        left, right, size = spans.left[number], spans.right(number), recording.size(number)
        height = recording.height[number]
        if recording.returned_at[number] == OPEN:
            height = self._open_height(call)
        middle = (left + right) / 2
        if size > 1:
            level = spans.levels[call.depth + 1]
            ends = number + 1, level[bisect_left(level, number + size) - 1]
            middle = sum(spans.left[child] + spans.right(child) for child in ends) / 4
        half = spans.width[number] / 2
        return Shape(size, right - left, height, min(max(middle - left, half), right - left - half))

    def step_call(self, step: int) -> RecordedCall:
        """Returns the call that a step makes or ends."""
        entry = self.recording.step_call[self._before + step - 1]
        return self.call(entry if entry >= 0 else ~entry)

    def innermost(self, step: int) -> RecordedCall | None:
        if step < 1:
            return None
        call = self.step_call(min(step, self.steps))
        return call if step < call.returned_at else self.caller(call)

    def stack(self, step: int) -> Iterator[RecordedCall]:
        """Yields the calls that are open after a step, innermost first."""
        call = self.innermost(step)
        while call:
            yield call
            call = self.caller(call)

    def open_after(self, step: int) -> list[RecordedCall]:
        return list(self.stack(step))[::-1]

    def counts(self, step: int) -> Counts:
        step, recording, first = min(step, self.steps), self.recording, self._root
        open_calls = call.depth + 1 if (call := self.innermost(step)) else 0
        calls = (step + open_calls) // 2
        repeated, hits = (
            before[first + calls] - before[first]
            for before in (recording.repeats_before, recording.hits_before)
        )
        return Counts(calls, repeated, hits, open_calls)

    def stop_count(self, step: int) -> int:
        return len(self._stops(step))

    def stop(self, step: int, line: int | None = None) -> Stop:
        """Returns one of the lines that run after a step, or else the last of them."""
        stops = self._stops(step)
        return self._stop(stops[-1 if line is None else min(line, len(stops) - 1)])

    def callers_stop(self, call: RecordedCall) -> Stop:
        """Returns the line at which a call's caller waits for it."""
        return self._stop(self.recording.callers_stop[call.number])

    def writes_by(self, table: Table, step: int) -> int:
        """Counts a table's writes up to a step. A write shows with the step that follows it."""
        return bisect_left(table.steps, self._before + step)

    def step_of_write(self, table: Table, write: int) -> int:
        """Returns the last step before a write, or 0 if the write is outside this tree."""
        return step if 0 < (step := table.steps[write] - self._before) <= self.steps else 0

    def stop_of_write(self, table: Table, write: int) -> Stop | None:
        return None if (stop := table.stops[write]) == NONE else self._stop(stop)

    def _stops(self, step: int) -> range:
        firsts, index = self.recording.first_stop, self._before + step - 1
        if step >= self.root.returned_at:
            return range(firsts[index], firsts[index] + 1)
        last = firsts[index + 1] if index + 1 < len(firsts) else len(self.recording.stop_line)
        return range(firsts[index], last)

    def _stop(self, stop: int) -> Stop:
        recording = self.recording
        if stop > recording.last_recorded_stop:
            return Stop(None, [], recording.printed_before(stop))
        entries = recording.stop_variables[stop].split(BETWEEN_VARIABLES)
        pairs = (entry.partition(AFTER_NAME) for entry in entries if entry)
        variables = [(name, value) for name, _tab, value in pairs]
        return Stop(recording.stop_line[stop], variables, recording.printed_before(stop))

    def _open_height(self, call: RecordedCall) -> int:
        """Finds the deepest level that has a call after this one. All of those are below it."""
        levels = self.recording.spans.levels
        below = bisect_left(levels, True, call.depth + 1, key=lambda level: level[-1] < call.number)
        return below - 1 - call.depth

    def _has(self, call: RecordedCall, mark: Mark) -> bool:
        return call.siblings == 1 and bool(self.recording.marks[call.number] & mark.value)


def shortened(text: str, room: int, ending: str = "") -> str:
    return text if len(text) <= room else text[: room - 1 - len(ending)] + "…" + ending
