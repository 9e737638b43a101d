"""Records the reads and writes of tables. The user's variables only ever hold their own objects."""

import sys
from collections import ChainMap, OrderedDict, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from inspect import getattr_static
from types import SimpleNamespace
from typing import Any

from game.student.recorder.describing import clipped
from game.student.recorder.protocol import (
    MOST_CELL_USES,
    MOST_TABLES,
    ROW,
    Channel,
    Event,
    TableLimit,
    TableNews,
)
from game.student.recorder.recorder import Recorder
from game.student.recorder.table_syntax import Site

_DICTS = dict, defaultdict, OrderedDict
_PLAIN = int, float, str, bool, type(None)
_MOST_SOURCES = 24  # of one write
_MOST_PENDING = 20_000  # reads since a write
_WRITES_WITH_LINES = 2000  # recording the variables at each line would use up the time limit
_MISSING = object()
_TABLE, _WRITE = int(Event.TABLE), int(TableNews.WRITE)

Path = tuple[Any, ...]


class _Row:
    def __init__(self, table: "_Table", path: Path) -> None:
        self.table, self.path = table, path
        self.first = len(table.rows) * ROW  # the number of its first cell
        self.holder: Any = None
        self.known: dict[int, object] = {}  # the value that was last sent for each column
        self.twins: list[_Row] = []  # all the rows that are the same list


class _Table:
    def __init__(self, number: int, root: object) -> None:
        self.number, self.root = number, root  # kept, so that no other object gets its id
        self.rows: dict[Path, _Row] = {}
        self.columns: dict[object, int] = {}  # of a dictionary
        self.pending: list[tuple[int, int, int, int]] = []  # reads: cell, line, calls, uses left
        self.way: list[int] = []  # the cells that a way back has visited since the last write
        self.labelled: set[int] = set()  # the lines whose labels were sent


class _Cursor:
    """Follows the subscripts of one expression, and lives no longer than it."""

    __slots__ = "holder", "path", "root", "site", "watcher"

    def __init__(self, watcher: "TableWatcher", site: Site, root: Any) -> None:
        self.watcher, self.site, self.root, self.holder = watcher, site, root, root
        self.path: Path = ()

    def __getitem__(self, key: Any) -> Any:
        value, site, followed = self.holder[key], self.site, len(self.path) + 1
        if followed == site.depth:
            if site.method == "append" and followed == site.keys and type(value) is list:
                return SimpleNamespace(append=partial(self._extend_cell, key, value))
            self.watcher.note(self, key, False)
            return value
        if followed == site.keys and not site.method:
            self.watcher.table_of(self)  # so that a variable that holds a row is known as one
            return value
        if type(key) is not int and not _is_key(key):
            return value
        is_from_end = type(key) is int and key < 0 and type(self.holder) not in _DICTS
        self.path += (key + len(self.holder) if is_from_end else key,)
        self.holder = value
        is_followed = type(value) is list or (
            _is_table(value) and not (site.method and followed == site.keys)
        )
        return self if is_followed else value

    def __setitem__(self, key: Any, value: Any) -> None:
        if is_cell := len(self.path) + 1 == self.site.depth:
            self.watcher.table_of(self)
        self.holder[key] = value
        if is_cell:
            self.watcher.note(self, key, True)

    # With `__getattr__` in their place, Python would look up every attribute the slow way.
    append = property(lambda self: self._method("append"))
    get = property(lambda self: self._method("get"))

    def _method(self, name: str) -> Any:
        method = getattr(self.holder, name)

        def call(*args: Any, **kwargs: Any) -> Any:
            self.watcher.table_of(self)
            result = method(*args, **kwargs)
            self.watcher.note(self, -1 if name == "append" else args[0], name == "append")
            return result

        return call if len(self.path) + 1 == self.site.depth else method

    def _extend_cell(self, key: Any, cell: list[Any], *args: Any, **kwargs: Any) -> None:
        self.watcher.table_of(self)
        cell.append(*args, **kwargs)
        with suppress(LookupError):  # working out the item may have removed the cell
            self.watcher.note(self, key, True)


class TableWatcher:
    def __init__(self, channel: Channel, recorder: Recorder, sites: Sequence[Site]) -> None:
        self._channel, self._recorder, self._sites = channel, recorder, sites
        self._is_on = recorder.is_on
        self._tables: dict[object, _Table] = {}
        self._rows: dict[int, _Row] = {}  # by the id of their lists
        self._uses_left, self._writes = MOST_CELL_USES, 0
        self._limits: set[TableLimit] = set()  # that were reached
        self._turns = [0] * len(sites)  # the uses that were left when each loop last came round

    def watch(self, root: Any, site: int) -> Any:
        if (type(root) is list or _is_table(root)) and self._uses_left > 0 and self._is_on():
            return _Cursor(self, self._sites[site], root)
        return root

    def visit(self, number: int) -> None:
        """Notes a loop's turn, and where a way back has got to. It only looks at variables."""
        self._turns[number], site = self._uses_left, self._sites[number]
        if not (site.indices and self._is_on()):
            return
        frame = sys._getframe(1)
        names = ChainMap(frame.f_locals, frame.f_globals)
        owner, _dot, attribute = site.name.partition(".")
        root = getattr_static(names.get(owner), attribute, None) if attribute else names.get(owner)
        *path, key = keys = tuple(map(names.get, site.indices))
        if not ((table := self._tables.get(id(root))) and _is_key(keys)):
            return
        row, column = table.rows.get(tuple(path)), table.columns.get(key) if table.columns else key
        if row and column in row.known and len(table.way) < _MOST_PENDING:
            table.way.append(row.first + int(column))

    def send_ways_back(self) -> None:
        for table in self._tables.values():
            cells = dict.fromkeys(cell for cell, *_when in table.pending)
            self._send(TableNews.WAY_BACK, table, [*cells], [*dict.fromkeys(table.way)])

    def table_of(self, at: _Cursor) -> _Table | None:
        site, root = at.site, at.root
        key = (site.rolling, self._recorder.call_number) if site.rolling else id(root)
        if table := self._tables.get(key):
            return table
        row = self._rows.get(id(root)) if site.depth == 1 and not site.rolling else None
        if row and row.holder is root:
            return row.table
        if len(self._tables) == MOST_TABLES:
            self._name_limit(TableLimit.TABLES)
            return None
        table = self._tables[key] = _Table(len(self._tables), root)
        name = site.rolling[-1] if site.rolling else site.name
        self._send(TableNews.BEGIN, table, name, type(root) in _DICTS, site.depth, site.rolling)
        if not site.rolling:
            self._copy(table, (), root, root.ndim if _is_array(root) else site.depth)
        return table

    def note(self, at: _Cursor, key: Any, is_write: bool) -> None:
        """Records that a cell was just read or written."""
        holder, site = at.holder, at.site
        row = self._rows.get(id(holder))
        # Most uses are of a row of a list that is where it was, so that is kept fast.
        if row and row.holder is holder and row.path == at.path and type(key) is int:
            column, value = key + len(holder) if key < 0 else key, holder[key]
        elif found := self._find(at, key, is_write):
            row, column, value = found
        else:
            return
        if self._uses_left <= 1:
            self._spend(1)
            return
        self._uses_left -= 1
        if is_write:
            self._write(site, row, column, value)
            return
        if (known := row.known.get(column, _MISSING)) is not value and not _same(known, value):
            self._change(row, {column: value})
        if len(pending := row.table.pending) > _MOST_PENDING:
            del pending[: _MOST_PENDING // 2]
        pending.append((row.first + column, site.line, self._recorder.calls, self._uses_left))

    def _find(self, at: _Cursor, key: Any, is_write: bool) -> tuple[_Row, int, object] | None:
        holder, site, path = at.holder, at.site, at.path
        if (table := self.table_of(at)) is None:
            return None
        if type(holder) is list and type(key) is int:
            column, value = key + len(holder) if key < 0 else key, holder[key]
        elif place := self._place(table, holder, key):
            more, column, value = place
            path += more
        else:  # a slice, which may have changed any cell
            if is_write and not site.rolling and not (path and _is_array(holder)):
                self._copy(table, path, holder, getattr(holder, "ndim", 1))
            return None
        if site.rolling:
            path = (site.rolling.index(site.name), *path)
        row = (
            table.rows.get(path)
            if site.rolling or table.root is at.root
            else self._rows[id(holder)]
        )
        if row is None or (row.holder is not holder and type(holder) is list):
            row = self._row(
                table, path, holder if type(holder) is list else None, column if is_write else -1
            )
        return row, column, value

    def _write(self, site: Site, row: _Row, column: int, value: object) -> None:
        table, recorder, cell = row.table, self._recorder, row.first + column
        since = recorder.last_returned if site.is_one_call else recorder.call_number
        pending, sources = table.pending, []
        is_for_it = True
        while pending and pending[-1][2] >= since:  # the earlier reads are its callers'
            source, line, _calls, uses_left = pending.pop()
            is_for_it = is_for_it and (line == site.line or site.is_memo or not site.is_direct)
            for loop, lasting in site.loops:
                if uses_left >= self._turns[loop] and line not in lasting:
                    break
            else:
                sources += [source] * is_for_it
        if site.is_memo:
            pending.append((cell, 0, recorder.calls, 0))
        sources = [*dict.fromkeys(sources[::-1])][-_MOST_SOURCES:]
        if sources == [cell]:  # a count that only goes up comes from no other cell
            sources = []
        table.way.clear()
        row.known[column], twins = value, []
        for twin in row.twins:
            if twin is not row:
                twin.known[column] = value
                twins.append(twin.first + column)
                self._spend(1)
        text = self._text(value)
        self._channel.events.append(
            (_TABLE, _WRITE, table.number, cell, text, site.line, site.is_memo, sources, twins)
        )
        if site.line not in table.labelled:
            self._label(table, site)
        self._writes += 1
        if self._writes == _WRITES_WITH_LINES:
            recorder.end_lines()

    def _place(self, table: _Table, holder: Any, key: Any) -> tuple[Path, int, object] | None:
        """Returns the rest of the path, the column and the value, if the key is one cell's."""
        if not _is_key(key):
            return None
        if type(holder) in _DICTS:
            if key not in holder:
                return None
            is_pair = type(key) is tuple and len(key) > 1
            path, last = (key[:-1], key[-1]) if is_pair else ((), key)
            if last not in table.columns:
                table.columns[last] = len(table.columns)
                self._send(TableNews.COLUMN, table, self._key(last))
            return path, table.columns[last], holder[key]
        keys, shape = key if type(key) is tuple else (key,), getattr(holder, "shape", [len(holder)])
        if (
            len(keys) != len(shape)
            or not all(hasattr(each, "__index__") for each in keys)
            or 0 in shape
        ):
            return None
        *rest, column = (int(each) % size for each, size in zip(keys, shape, strict=True))
        return tuple(rest), column, holder[key]

    def _copy(self, table: _Table, path: Path, holder: Any, depth: int) -> None:
        """Sends all that a part of a table holds."""
        if not _is_table(holder) or self._uses_left <= 0:
            return
        is_dict = type(holder) in _DICTS
        if depth > 1:
            for key, part in [*(holder.items() if is_dict else enumerate(holder))]:
                if _is_key(key):
                    self._copy(table, (*path, key), part, depth - 1)
        elif is_dict:
            for key in [*holder][: self._uses_left]:
                if place := self._place(table, holder, key):
                    self._change(self._row(table, path + place[0], None), {place[1]: place[2]})
        elif depth:
            self._row(table, path, holder)

    def _row(self, table: _Table, path: Path, holder: Any, written: int = -1) -> _Row:
        """Returns a row, after sending what has changed in it, apart from a cell just written."""
        if (row := table.rows.get(path)) is None:
            row = table.rows[path] = _Row(table, path)
            self._send(TableNews.ROW, table, [*map(self._key, path)])
        if holder is None:
            return row
        if len(holder) >= min(self._uses_left, ROW):
            self._spend(self._uses_left)
            return row
        if type(holder) is list and row.holder is not holder:
            if row in row.twins:
                row.twins.remove(row)
            other = self._rows.get(id(holder))
            is_twin = other and other.table is table and other.holder is holder
            row.holder, row.twins = holder, other.twins if other and is_twin else []
            row.twins.append(row)
            self._rows[id(holder)] = row
        values = enumerate(holder if type(holder) is list else holder.tolist())
        self._change(row, {at: value for at, value in values if at != written})
        return row

    def _change(self, row: _Row, values: dict[int, object]) -> None:
        """Sends values that no watched write has put there."""
        row.known |= values
        self._spend(len(values))
        self._send(
            TableNews.HOLDS, row.table, row.first, [*values], [*map(self._text, values.values())]
        )
        if len(values) > 50:  # so that no batch takes a frame to read
            self._channel.flush()

    def _label(self, table: _Table, site: Site) -> None:
        table.labelled.add(site.line)
        frame: Any = sys._getframe()
        while frame.f_globals is globals():
            frame = frame.f_back
        for axis, label in enumerate(site.labels[::-1] if len(site.labels) <= 2 else ()):
            items: Any = label and frame.f_locals.get(label[0], frame.f_globals.get(label[0]))
            if (
                label
                and type(items) in (str, list, tuple)
                and all(type(each) in _PLAIN for each in items)
            ):
                texts = [
                    each[:8] if type(each) is str else self._text(each) for each in items[:5000]
                ]
                self._send(TableNews.LABELS, table, axis, label[1], texts)

    def _spend(self, uses: int) -> None:
        self._uses_left -= uses
        if self._uses_left <= 0:
            self._name_limit(TableLimit.CELLS)

    def _name_limit(self, limit: TableLimit) -> None:
        if limit not in self._limits:
            self._limits.add(limit)
            self._channel.events.append((_TABLE, TableNews.LIMIT, limit))

    def _key(self, key: Any) -> int | str:
        return int(key) if hasattr(key, "__index__") and abs(key) < 1 << 50 else self._text(key)

    def _text(self, value: Any) -> str:
        if type(value) is not int and _is_numpy_scalar(value):
            value = value.item()
        if type(value) is getattr(sys.modules.get("decimal"), "Decimal", None):
            return clipped(str(value))
        return f"{value:.6g}" if type(value) is float else self._recorder.brief(value)

    def _send(self, news: TableNews, table: _Table, *details: object) -> None:
        self._channel.events.append((_TABLE, news, table.number, *details))


def _is_table(value: object) -> bool:
    """A subclass is left out, since reading it again could run the user's own code."""
    return type(value) is list or type(value) in _DICTS or _is_array(value)


def _is_array(value: Any) -> bool:
    is_numpy = type(value) is getattr(sys.modules.get("numpy"), "ndarray", None)
    return is_numpy and value.dtype.kind in "biuf" and value.ndim > 0


def _is_numpy_scalar(value: object) -> bool:
    return issubclass(type(value), getattr(sys.modules.get("numpy"), "generic", ()))


def _is_key(key: Any) -> bool:
    """Says whether hashing and comparing it runs none of the user's code."""
    if type(key) in (tuple, frozenset):
        return all(map(_is_key, key))
    return type(key) in _PLAIN or _is_numpy_scalar(key)


def _same(known: Any, value: Any) -> bool:
    is_plain = type(value) in _PLAIN or _is_numpy_scalar(value)
    return is_plain and type(known) is type(value) and bool(known == value)
