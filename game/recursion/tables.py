"""The tables of a recording. What a cell held after any write can be read at once."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import count, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.student.recorder.protocol import ROW, TableLimit, TableNews

Key = int | str
Place = tuple[int, int]  # a row and a column, as they are drawn
Numbers = NDArray[np.int64]


BRIEF = {"True": "T", "False": "F", "inf": "∞", "-inf": "-∞"}  # for a small cell
SHADES = 24  # of written cells, by the order of their values. An unwritten one has shade 0


class Table:
    """Its places are known only once the run has ended, since a dictionary's keys are sorted."""

    def __init__(self, name: str, is_dict: bool, depth: int, rolling: Sequence[str]) -> None:
        self.name, self._is_dict, self._rolling = name, is_dict, rolling
        self._depth = depth  # the subscripts that lead to a cell
        self.is_memo = False
        self._row_keys: list[tuple[Key, ...]] = []
        self._column_keys: list[Key] = []
        self._labels: dict[int, tuple[int, list[str]]] = {}
        self._read_at_end: list[int] = []
        self._way_back: list[int] = []
        self.shares_rows = False  # some of them are one list
        # For each change of a cell, whether by a watched write or not.
        self._cells, self._values = array("q"), array("i")
        self._changes_at_start = 0
        self._numbers = defaultdict[str, int](count().__next__)  # of each value's text
        # For each write: its change and line, and the steps and the stop of the recording.
        self._changes, self.lines, self.steps, self.stops = (array("i") for _column in range(4))
        self._sources, self._first_source = array("q"), array("i", [0])

    def take(self, news: int, details: Sequence[Any], step: int, stop: int) -> None:
        if news == TableNews.WRITE:
            cell, text, line, is_memo, sources, aliases = details
            if not self._changes:
                self._changes_at_start = len(self._cells)
            self.shares_rows |= bool(aliases)
            self._cells.extend([*aliases, cell])
            self._values.extend([self._numbers[text]] * (len(aliases) + 1))
            self._changes.append(len(self._cells) - 1)
            self.lines.append(line)
            self.steps.append(step)
            self.stops.append(stop)
            self._sources.extend(sources)
            self._first_source.append(len(self._sources))
            self.is_memo |= is_memo
        elif news == TableNews.HOLDS:
            first, columns, texts = details
            self._cells.extend(first + each for each in columns)
            self._values.extend(map(self._numbers.__getitem__, texts))
        elif news == TableNews.ROW:
            keys = details[0]
            self._row_keys.append((self._rolling[keys[0]],) if self._rolling else tuple(keys))
        elif news == TableNews.COLUMN:
            self._column_keys.append(details[0])
        elif news == TableNews.LABELS:
            self._labels.setdefault(details[0], (details[1], details[2]))
        else:
            self._read_at_end, self._way_back = details

    def prepare(self) -> Iterator[object]:
        """Makes its indexes one at a time, since those of a large table take several frames."""
        yield self.columns
        yield self._flat
        yield self._history
        yield self._value_shades
        yield self._shades

    @property
    def is_derived(self) -> bool:
        return self.is_memo or bool(self._sources)

    @property
    def writes(self) -> int:
        return len(self._changes)

    @property
    def reads(self) -> int:
        """Counts those that led to a write."""
        return len(self._sources)

    @cached_property
    def shape(self) -> list[int]:
        if self._is_dict:
            is_nested = self._depth > 1
            return [len(self.rows) if is_nested else len(np.unique(self._cells))]
        return [*(len({*keys}) for keys in zip(*self.rows, strict=False)), len(self.columns)]

    @cached_property
    def rows(self) -> list[tuple[Key, ...]]:
        if self._rolling:
            return [(name,) for name in self._rolling]
        return sorted(self._row_keys, key=lambda keys: [*map(_order, keys)])

    @cached_property
    def columns(self) -> Sequence[Key]:
        width = int((np.asarray(self._cells) % ROW).max()) + 1
        if not self._column_keys:
            return range(width)
        self._column_keys += range(len(self._column_keys), width)  # if some rows are lists
        return sorted(self._column_keys, key=_order)

    def label(self, is_row: bool, position: int) -> str:
        """Returns the item of a string or a list that goes with a row or a column."""
        offset, texts = self._labels.get(is_row, (0, []))
        keys = self.rows[position] if is_row else (self.columns[position],)
        index = keys[0] + offset if len(keys) == 1 and isinstance(keys[0], int) else -1
        return texts[index] if 0 <= index < len(texts) else ""

    def cell_name(self, place: Place) -> str:
        keys = *self.rows[place[0]], self.columns[place[1]]
        name, keys = (keys[0], keys[1:]) if self._rolling else (self.name, keys)
        between = "][" if self._depth > 1 else ", "
        return f"{name}[{between.join(map(str, keys))}]"

    def place(self, write: int) -> Place:
        return self._place(self._cells[self._changes[write]])

    def value(self, write: int) -> str:
        return self._texts[self._values[self._changes[write]]]

    def sources(self, write: int) -> list[Place]:
        """Returns the other cells that were read for a write."""
        own = self._cells[self._changes[write]]
        return [self._place(each) for each in self._read_for(write) if each != own]

    def old_value(self, write: int) -> str:
        """Returns what a cell held before a write, if that was read for it too."""
        change = self._changes[write]
        is_read = self._cells[change] in self._read_for(write)
        return self._text_before(self.place(write), change) if is_read else ""

    @cached_property
    def way_back(self) -> list[Place]:
        """Returns only the first, if the code jumps back in both directions to begin another."""
        way = [*map(self._place, self._way_back)]
        for at, (last, place) in enumerate(pairwise(way), 1):
            if all((b - a) * (c - b) < 0 for a, b, c in zip(way[0], last, place, strict=True)):
                return way[:at]
        return way if len(way) > 1 else []

    @cached_property
    def read_at_end(self) -> list[Place]:
        """Code that reads every cell is only printing the table."""
        is_all = len(self._read_at_end) >= max(5, len(self.rows) * len(self.columns))
        return [] if is_all or self.is_memo else [*map(self._place, self._read_at_end)]

    @cached_property
    def longest_text(self) -> int:
        return max(len(BRIEF.get(each, each)) for each in self._texts)

    def text(self, place: Place, writes: int) -> str:
        """Returns what a cell holds after so many writes, or nothing if it is not there yet."""
        return self._text_before(place, self._changes_by(writes))

    def shades(self, writes: int, rows: Numbers, columns: Numbers) -> NDArray[np.uint8]:
        """Returns a shade for each of these rows and columns."""
        firsts = (rows[:, None] * len(self.columns) + columns) * len(self._cells)
        latest = self._history.searchsorted(firsts + self._changes_by(writes)) - 1
        is_there = (latest >= 0) & (self._history[latest] >= firsts)
        shades: NDArray[np.uint8] = self._shades[latest] * is_there
        return shades

    def _read_for(self, write: int) -> Sequence[int]:
        return self._sources[self._first_source[write] : self._first_source[write + 1]]

    def _text_before(self, place: Place, changes: int) -> str:
        first = (place[0] * len(self.columns) + place[1]) * len(self._cells)
        index = int(self._history.searchsorted(first + changes)) - 1
        change = int(self._history[index]) - first if index >= 0 else -1
        return self._texts[self._values[change]] if change >= 0 else ""

    def _changes_by(self, writes: int) -> int:
        if writes >= self.writes:
            return len(self._cells)
        return self._changes[writes - 1] + 1 if writes else self._changes_at_start

    def _place(self, cell: int) -> Place:
        rows, columns = self._positions
        return int(rows[cell // ROW]), int(columns[cell % ROW])

    @cached_property
    def _texts(self) -> list[str]:
        return [*self._numbers]

    @cached_property
    def _positions(self) -> tuple[Numbers, Numbers]:
        """Returns where each row and each column is drawn, in the order that they arrived."""
        rows = {keys: at for at, keys in enumerate(self.rows)}
        across: Any = np.arange(len(self.columns))
        if self._column_keys:
            columns = {key: at for at, key in enumerate(self.columns)}
            across = [columns[each] for each in self._column_keys]
        return np.array([rows[each] for each in self._row_keys], np.int64), np.array(
            across, np.int64
        )

    @cached_property
    def _flat(self) -> Numbers:
        (rows, columns), cells = self._positions, np.asarray(self._cells)
        flat: Numbers = rows[(cells // ROW).astype(np.intp)] * len(self.columns)
        flat += columns[(cells % ROW).astype(np.intp)]
        return flat

    @cached_property
    def _history(self) -> Numbers:
        """Returns the changes, sorted by cell and then by time, each as one number."""
        return np.sort(self._flat * len(self._cells) + np.arange(len(self._cells)), kind="stable")

    @cached_property
    def _shades(self) -> NDArray[np.uint8]:
        """Returns the shade that each change of the history leaves."""
        cells, changes = np.divmod(self._history, len(self._cells))
        changes = changes.astype(np.intp)
        is_written = np.zeros(len(self._cells), bool)
        is_written[np.asarray(self._changes)] = True
        is_written = is_written[changes]
        if self._rolling:  # the older row is given what was written, and the newer starts again
            is_written |= (cells < len(self.columns)) & (changes > self._changes[0])
        else:
            is_written = np.maximum.accumulate(2 * cells + is_written) % 2 == 1
        shades: NDArray[np.uint8] = self._value_shades[changes] * is_written
        return shades

    @cached_property
    def _value_shades(self) -> NDArray[np.uint8]:
        _amounts, ranks = np.unique([*map(_amount, self._texts)], return_inverse=True)
        shades = (1 + ranks * (SHADES - 1) // max(1, ranks.max())).astype(np.uint8)
        by_change: NDArray[np.uint8] = shades[np.asarray(self._values)]
        return by_change


class Tables:
    def __init__(self) -> None:
        self._watched: list[Table] = []
        self.limit: TableLimit | None = None  # the latest that was reached

    @property
    def found(self) -> list[Table]:
        return [each for each in self._watched if each.is_derived]

    def take(self, event: Sequence[Any], step: int, stop: int) -> None:
        if event[1] == TableNews.LIMIT:
            self.limit = TableLimit(event[2])
        elif event[1] == TableNews.BEGIN:
            self._watched.append(Table(*event[3:]))
        else:
            self._watched[event[2]].take(event[1], event[3:], step, stop)


def _order(key: Key) -> tuple[int, int, str]:
    return (0, key, "") if isinstance(key, int) else (1, len(key), key)


def _amount(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return text == "True"
