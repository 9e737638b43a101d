"""The tables of a recording. What a cell held after any write can be read at once."""

from array import array
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.student.recorder.protocol import ROW, TableLimit, TableNews

Key = int | str
Place = tuple[int, int]  # a row and a column, as they are drawn
Numbers = NDArray[np.int64]


class Table:
    """Its places are known only once the run has ended, since a dictionary's keys are sorted."""

    def __init__(self, name: str, is_dict: bool, depth: int, rolling: Sequence[str]) -> None:
        self.name, self._is_dict, self._rolling = name, is_dict, rolling
        self._depth = depth  # the subscripts that lead to a cell
        self.is_memo = False
        self._row_keys: list[tuple[Key, ...]] = []
        self._column_keys: list[Key] = []
        self._labels: dict[int, tuple[int, list[str]]] = {}
        self._way_back: list[int] = []
        # For each change of a cell, whether by a watched write or not.
        self._cells, self._texts = array("q"), list[str]()
        self._changes_at_start = 0
        self._shared: dict[str, str] = {}
        # For each write: its change and line, and the steps and the stop of the recording.
        self._changes, self.lines, self.steps, self.stops = (array("i") for _column in range(4))
        self._sources, self._first_source = array("q"), array("i", [0])

    def take(self, news: int, details: Sequence[Any], step: int, stop: int) -> None:
        if news == TableNews.WRITE:
            cell, text, line, is_memo, sources, aliases = details
            if not self._changes:
                self._changes_at_start = len(self._cells)
            text = self._shared.setdefault(text, text)
            self._cells.extend(aliases)
            self._texts += [text] * len(aliases)
            self._changes.append(len(self._cells))
            self._cells.append(cell)
            self._texts.append(text)
            self.lines.append(line)
            self.steps.append(step)
            self.stops.append(stop)
            self._sources.extend(sources)
            self._first_source.append(len(self._sources))
            self.is_memo |= is_memo
        elif news == TableNews.HOLDS:
            first, columns, texts = details
            self._cells.extend(first + each for each in columns)
            self._texts += map(self._shared.setdefault, texts, texts)
        elif news == TableNews.ROW:
            keys = details[0]
            self._row_keys.append((self._rolling[keys[0]],) if self._rolling else tuple(keys))
        elif news == TableNews.COLUMN:
            self._column_keys.append(details[0])
        elif news == TableNews.LABELS:
            self._labels.setdefault(details[0], (details[1], details[2]))
        else:
            self._way_back = details[0]

    @property
    def is_derived(self) -> bool:
        return self.is_memo or bool(self._sources)

    @property
    def writes(self) -> int:
        return len(self._changes)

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
        count = int((np.asarray(self._cells) % ROW).max()) + 1
        if not self._column_keys:
            return range(count)
        self._column_keys += range(len(self._column_keys), count)  # if some rows are lists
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
        return self._texts[self._changes[write]]

    def sources(self, write: int) -> list[Place]:
        first, end = self._first_source[write : write + 2]
        return [*map(self._place, self._sources[first:end])]

    @cached_property
    def way_back(self) -> list[Place]:
        """Code that reads every cell is printing the table, and not finding a way through it."""
        is_all = len(self._way_back) >= max(5, len(self.rows) * len(self.columns))
        return [] if is_all or self.is_memo else [*map(self._place, self._way_back)]

    @cached_property
    def longest_text(self) -> int:
        return max(map(len, self._shared))

    def text(self, place: Place, writes: int) -> str:
        """Returns what a cell holds after so many writes, or nothing if it is not there yet."""
        first = (place[0] * len(self.columns) + place[1]) * len(self._cells)
        index = int(self._history.searchsorted(first + self._changes_by(writes))) - 1
        change = int(self._history[index]) - first if index >= 0 else -1
        return self._texts[change] if change >= 0 else ""

    def written(self, writes: int, rows: Numbers, columns: Numbers) -> NDArray[np.bool_]:
        """Says for each of these rows and columns whether its cell has been written yet."""
        cells, firsts = self._first_writes
        wanted = rows[:, None] * len(self.columns) + columns
        found = cells.searchsorted(wanted).clip(max=len(cells) - 1)
        result: NDArray[np.bool_] = (cells[found] == wanted) & (firsts[found] < writes)
        return result

    def _changes_by(self, writes: int) -> int:
        if writes >= self.writes:
            return len(self._cells)
        return self._changes[writes - 1] + 1 if writes else self._changes_at_start

    def _place(self, cell: int) -> Place:
        rows, columns = self._positions
        return int(rows[cell // ROW]), int(columns[cell % ROW])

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
    def _first_writes(self) -> tuple[Numbers, NDArray[np.intp]]:
        return np.unique(self._flat[np.asarray(self._changes)], return_index=True)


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
