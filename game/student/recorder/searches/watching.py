"""Observes the order in which a search expands its cells. Nothing is inferred."""

import ast
import builtins
from collections.abc import Hashable, Iterator
from enum import StrEnum
from itertools import pairwise
from typing import Any

from game.student.recorder.instrument import LINE_HOOK
from game.student.recorder.program import Program
from game.student.recorder.protocol import MOST_STEPS, Limit
from game.student.recorder.searches.calling import SearchCall
from game.student.recorder.searches.cases import Point
from game.student.recorder.searches.convention import Convention
from game.student.recorder.searches.readings import as_pair
from game.student.recorder.syntax import name_called

_TAKE_HOOK = "__stepwell_take__"
_TAKING = "pop", "popleft", "heappop", "get", "get_nowait", "dequeue", "remove"
_FEWEST_FOR_A_CELL, _MOST_FOR_A_CELL = 4, 1000  # steps that the limit allows
_AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]

Step = tuple[int, int, int]  # x, y and the line


class Sighting(StrEnum):
    """What the steps of a run are."""

    EXPANDED = "expanded"
    LOOKED_AT = "looked at"


class AddTakeHooks(ast.NodeTransformer):
    """Passes whatever is taken from a list, a heap or a queue through a hook."""

    def visit_Call(self, call: ast.Call) -> ast.AST:
        self.generic_visit(call)
        name = name_called(call)
        if name == "remove" and len(call.args) == 1 and not isinstance(call.args[0], ast.Starred):
            call.args[0] = _hooked(call.args[0])
        takes = name in _TAKING and not (name in ("get", "remove") and call.args)
        return _hooked(call) if takes else call


def _hooked(value: ast.expr) -> ast.Call:
    place = ast.Constant(value.lineno), ast.Constant(value.col_offset)
    hook = ast.Call(ast.Name(_TAKE_HOOK, ast.Load()), [value, *place], [])
    return ast.fix_missing_locations(ast.copy_location(hook, value))


class _Order:
    """The cells in one part of what one line takes, while they could be a search's expansions."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.seen: set[Point] = set()
        self.repeated: Step | None = None  # it counts only if the search then reads a cell


class Watcher:
    """Make it before the first call, since the code has its hook. `begin` turns it on."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self.last_line = 0  # to run in the search's own function
        self._steps: list[Step] = []
        self._read: set[Point] = set()
        self._orders: dict[Hashable, dict[Hashable, _Order]] = {}  # by place, and then by part
        self._with_repeats: list[_Order] = []
        vars(builtins)[_TAKE_HOOK] = lambda value, line, column: value

    def begin(self, convention: Convention, call: SearchCall) -> None:
        case = call.case
        self._convention, self._case, self._nodes = convention, case, call.remains.nodes
        usual = min(MOST_STEPS, _MOST_FOR_A_CELL * len(case.cells))
        self.most_steps = max(usual, _FEWEST_FOR_A_CELL * len(case.cells))
        node, count_line = convention.entry.node, self._program.count_line
        own_lines = range(node.lineno, (node.end_lineno or 0) + 1)

        def line(number: int) -> None:
            if number in own_lines:
                self.last_line = number
            count_line(number)

        vars(builtins)[LINE_HOOK] = line
        if not convention.takes_graph:
            vars(builtins)[_TAKE_HOOK] = self._take

    def observe(self, x: int, y: int) -> None:
        """Notes an expansion of a graph, or a cell of a grid that is read."""
        while self._with_repeats:
            if step := (order := self._with_repeats.pop()).repeated:
                self._add(order.steps, step)
                order.repeated = None
        if self._case.holds(x, y) and (x, y) not in self._read:
            self._add(self._steps, (x, y, self._program.line))
            if not self._convention.takes_graph:
                self._read.add((x, y))

    def steps(self) -> tuple[Sighting, list[Step]]:
        if self._convention.takes_graph:
            return Sighting.EXPANDED, self._steps
        orders = (order for parts in self._orders.values() for order in parts.values())
        best = max(orders, key=lambda order: len(order.seen), default=None)
        # An expansion reads at most nine cells, so a line that took fewer is not the search's own.
        is_prepared = self._convention.node_class or self._convention.entry.owner  # by reading all
        if best and (is_prepared or len(best.seen) * len(_AROUND) >= len(self._read)):
            return Sighting.EXPANDED, best.steps
        return Sighting.LOOKED_AT, [each for each in self._steps if self._case.cost_at(*each[:2])]

    def _take(self, value: Any, line: int, column: int) -> Any:
        """Keeps each part that began at the start, and has only ever been next to earlier cells."""
        parts = self._orders.get((line, column))
        if parts is None or parts:
            cells = {part: self._convention.ordered(pair) for part, pair in _pairs_in(value)}
            for at, item in enumerate(value[:6] if isinstance(value, tuple) else [value]):
                if id(item) in self._nodes:
                    cells["node", at] = self._nodes[id(item)]
            if parts is None:
                starts = (part for part, cell in cells.items() if cell == self._case.start)
                parts = self._orders[line, column] = {part: _Order() for part in starts}
            for part in [*parts]:
                if part not in cells or not self._extend(parts[part], cells[part], line):
                    del parts[part]
        return value

    def _extend(self, order: _Order, cell: Point, line: int) -> bool:
        (x, y), order.repeated = cell, None
        if cell in order.seen:
            order.repeated = x, y, line
            self._with_repeats.append(order)
            del self._with_repeats[:-8]
            return True
        if order.seen and not any((x + dx, y + dy) in order.seen for dx, dy in _AROUND):
            return False
        if self._case.cost_at(x, y):  # some searches queue any cell, and test it later
            order.seen.add(cell)
            self._add(order.steps, (x, y, line))
        return True

    def _add(self, steps: list[Step], step: Step) -> None:
        if len(steps) >= self.most_steps:
            self._program.stop(Limit.STEPS)
        steps.append(step)


def _pairs_in(value: Any, depth: int = 2) -> Iterator[tuple[tuple[Any, ...], Point]]:
    """Yields each pair of numbers that could be the cell in an entry, with the way to it."""
    if pair := as_pair(value):
        yield (), pair
    if not (depth and isinstance(value, tuple | list) and value):
        return
    items = list(enumerate(value[:6])) if isinstance(value, tuple) else []
    for at, item in [*items, (-1, value[-1])]:  # a list may be a route that ends at the cell
        yield from (((at, *way), pair) for way, pair in _pairs_in(item, depth - 1))
    for at, both in enumerate(pairwise(value[:6])):
        if type(both[0]) is int and type(both[1]) is int:
            yield ("at", at), both
