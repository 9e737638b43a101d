"""Finds what a file writes for a wall, an open cell, the start and the goal."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain, permutations, product
from math import inf
from typing import Any

from game.student.recorder.entries import Entry
from game.student.recorder.program import Program, constructor_code
from game.student.recorder.searches.convention import NO_MARKS, Assumptions, Convention
from game.student.recorder.searches.own_mazes import is_maze, is_symbol
from game.student.recorder.searches.uses import truth_tests
from game.student.recorder.syntax import (
    NO_VALUE,
    definitions,
    is_ordering,
    literal,
    name_called,
    nodes_of,
    with_callees,
)

Pair = tuple[Any, Any]

USUAL_SYMBOLS: list[Pair] = [(1, 0), (0, 1), ("#", "."), ("#", " ")]  # wall and floor
_START_MARKS, _GOAL_MARKS = (*"SsAOP@", 2, "2"), (*"EGBXFTDegox*$", 3, 2, 9, "3", 1)
_WALL, _FLOOR, _START, _GOAL = (
    re.compile(rf"(cell_|tile_)?({names})(_\w+)?", re.I)
    for names in (
        "walls?|obstacle|block|blocked|barrier",
        "empty|open|free|floor|space|path|passage|road",
        "start|source|entrance",
        "goal|end|exit|target|finish|final|destination",
    )
)
_EVERY_SIDE: list[Pair] = [(15, 0), (0, 15)]  # where a cell has a bit for each of its sides
_MOST_CONSTANTS = 7
_MOST_STATES = 8
_LARGEST_FIXED_SIDE = 50
_CARVES = re.compile(r"carve|(break|remove)_?wall|prim|kruskal|wilson", re.I)


class Symbols:
    def __init__(self, program: Program, entry: Entry) -> None:
        self._program, self._entry = program, entry
        self._nodes = program.nodes_reached(entry)
        self.mazes = list(_mazes(program.tree))  # that the file writes out
        self._own_size = [(len(maze[0]), len(maze)) for maze in self.mazes[:1]]
        self._counts = Counter(cell for maze in self.mazes[:1] for row in maze for cell in row)
        trees = program.tree, *program.modules.trees
        links = (e for tree in trees for e in definitions(tree) if "neighb" in e.name.lower())
        self._linking = with_callees(chain.from_iterable(map(ast.walk, links)), trees)
        every = dict.fromkeys([*ast.walk(program.tree), *self._nodes, *self._linking])
        self._tests = nodes_of(ast.Compare, every)
        self._constants = self._find_constants()

    def walls_and_floors(self) -> list[Pair]:
        """A symbol that the code only writes marks a visited cell, and may act as a wall too."""
        if self._entry.is_adapter("grid"):
            return [USUAL_SYMBOLS[0], *self._guesses()]
        if self.has_masks:
            return [*_EVERY_SIDE, *USUAL_SYMBOLS]
        shown = [each for each, times in self._counts.most_common() if times > 1]
        guesses = self._guesses()
        if len(shown) > 1:
            every = dict.fromkeys([*guesses, *permutations(shown[:3], 2)])
            return [pair for pair in every if {*pair} <= {*shown}] + self._named_pairs()
        written = {self._value_written(each) for each in self._nodes}
        usual = {wall for wall, _floor in USUAL_SYMBOLS + self._named_pairs()}
        usual |= {wall for wall, _floor in guesses if _WALL.fullmatch(str(wall))}
        return [pair for pair in guesses if pair[0] in usual or pair[0] not in written]

    def marks(self, needs_start: bool, needs_goal: bool) -> list[Pair]:
        """Returns the symbols that might stand for the ends, on the board."""
        once = [each for each, times in self._counts.items() if times == 1]
        # Any file has small numbers, so one is a mark only if the code looks for it.
        tests = [each for each in self._tests if not is_ordering(each)]
        sought = [self._value_of(side) for each in tests for side in each.comparators]
        known = [*once, *(each for each in self._constants if type(each) is str or each in sought)]
        unusual = [*once, *(each for each in self._in_cells if each not in self._counts)]
        starts, goals = (
            [*self._values_named(name), *(each for each in usual if each in known), *unusual]
            for name, usual in ((_START, _START_MARKS), (_GOAL, _GOAL_MARKS))
        )
        starts, goals = [*dict.fromkeys(starts)], [*dict.fromkeys(goals)]
        both = [(start, goal) for start, goal in product(starts, goals) if start != goal]
        if needs_start and needs_goal:
            pairs = [*both[:6], NO_MARKS, *((None, each) for each in goals[:3])]
            pairs += ((each, None) for each in starts[:1])
        elif needs_goal:
            pairs = [*((None, each) for each in goals[:4]), *both[:1], NO_MARKS]
        elif needs_start:
            pairs = [*((each, None) for each in starts[:4]), *both[:1], NO_MARKS]
        else:
            pairs = [NO_MARKS, *both[:1]]
        return list(dict.fromkeys(pairs))

    def assumptions(self, wall: Any) -> list[Assumptions]:
        """Returns the most that the code may assume, as far as its own mazes and tests show."""
        is_square = all(len(maze) == len(maze[0]) for maze in self.mazes)
        found = [Assumptions(square=is_square, least_side=3)]
        tests = nodes_of(ast.Compare, [*self._nodes, *self._linking])
        # With no test of its bounds, it relies on a wall, unless its own maze plainly has none.
        counting = {e for each in nodes_of(ast.While, self._nodes) for e in ast.walk(each.test)}
        least = 0.6 if not any(map(_is_a_bound, {*tests} - counting)) else 1
        has_walled_maze = any(_is_walled(each, wall, least) for each in self.mazes)
        if has_walled_maze or (least < 1 and not self.mazes):
            found.insert(0, found[0]._replace(walled=True))
        # A whole file may have its maze's size anywhere, and an exercise may promise a wall.
        is_whole = self._entry.is_whole_file
        found[:0] = [found[0]._replace(walled=True)] * (is_whole and not (self.mazes or found[1:]))
        own = self._own_size if is_whole else []
        sizes = own or self._fixed_sizes(tests)
        unshaped = [each._replace(square=False, least_side=0) for each in found]
        fixed = [each._replace(size=size) for size in sizes for each in unshaped]
        return fixed + found if own else found + fixed

    def untried(self, convention: Convention) -> list[str]:
        """Returns what its own maze has more than once, and it tests for, but no board has."""
        if convention.is_weighted or convention.node_class or convention.takes_graph:
            return []
        sought = self._compared_with_cells() - {
            convention.wall,
            convention.floor,
            *convention.marks,
        }
        return [repr(each) for each, times in self._counts.items() if times > 1 and each in sought]

    @cached_property
    def wall_states(self) -> list[Pair]:
        """Returns each field and value that may make a node a wall, with its value in a floor.

        A field that the search sets, such as `visited`, acts as a wall without being one.
        """
        named, others = list[Pair](), list[Pair]()
        for test in self._tests:
            other, name = test.comparators[0], _field(test.left)
            if not name or is_ordering(test) or (value := self._value_of(other)) is NO_VALUE:
                continue
            words = ast.unparse(other).rpartition(".")[2].strip("'")
            is_for_links = test in self._linking and test not in self._nodes
            if _WALL.fullmatch(words) or words in ("#", "BLACK") or is_for_links:
                named.append(((name, value), None))
            if test in self._nodes and (is_symbol(value) or hasattr(value, "_value_")):
                unlike = "?" if isinstance(value, str) else int(not value)
                others += ((name, value), unlike), ((name, unlike), value)
        for name in filter(None, map(_field, truth_tests(self._nodes))):
            others += ((name, True), False), ((name, False), True)
        written = {_field(e) for e in self._nodes if isinstance(getattr(e, "ctx", 0), ast.Store)}
        others = [each for each in others if each[0][0] not in written]
        return [*dict.fromkeys(named)][:2] + [*dict.fromkeys(others)][:_MOST_STATES]

    @property
    def texts(self) -> set[str]:
        """Returns the texts and attributes in the search, and each letter of a short text."""
        values = [getattr(each, "attr", getattr(each, "value", 0)) for each in self._nodes]
        texts = {each for each in values if isinstance(each, str)}
        return texts.union(*(each for each in texts if len(each) == 4 and each.isupper()))

    @cached_property
    def may_seek_any_edge(self) -> bool:
        """Says whether it has a test such as `row == 0 or column == 0 or …`."""
        lists = (each.values for each in self._nodes if isinstance(each, ast.BoolOp))
        texts = (" ".join(map(ast.unparse, each)) for each in lists if len(each) > 2)
        return any(each.count("==") > 1 for each in texts)

    @cached_property
    def starts_in_a_gap(self) -> bool:
        """Says whether it first queues the cell beside the top left corner, as a textbook does."""
        calls = nodes_of(ast.Call, (getattr(each, "value", each) for each in self._entry.node.body))
        return any([*map(literal, each.args)] in ([(0, 1)], [(1, 0)]) for each in calls)

    @cached_property
    def looks_in_the_top_row(self) -> bool:
        loops = nodes_of(ast.For, self._nodes)
        return any(re.fullmatch(r"enumerate\(\w+\[0]\)", ast.unparse(e.iter)) for e in loops)

    @property
    def among_costs(self) -> list[Any]:
        """Returns what may be a wall on a board of costs: each value that is tested for."""
        tests = (each for each in nodes_of(ast.Compare, self._nodes) if not is_ordering(each))
        sides = (each.comparators[0] for each in tests)
        values = (inf if "inf" in ast.unparse(e).lower() else self._value_of(e) for e in sides)
        return [each for each in dict.fromkeys(values) if is_symbol(each) or each is inf]

    @property
    def has_masks(self) -> bool:
        masks = (each for each in self._nodes if isinstance(getattr(each, "op", 0), ast.BitAnd))
        return any(isinstance(getattr(each, "left", 0), ast.Subscript) for each in masks)

    def table_sides(self, in_all_the_file: bool) -> list[int]:
        """Returns each fixed length that it gives to a list, which no larger board would fit."""
        nodes = list(ast.walk(self._program.tree)) if in_all_the_file else self._nodes
        counts = [e.right for e in nodes_of(ast.BinOp, nodes) if isinstance(e.left, ast.List)]
        ranges = nodes_of(ast.Call, (each.iter for each in nodes_of(ast.comprehension, nodes)))
        counts += (each.args[0] for each in ranges if each.args)
        lengths = [*map(self._value_of if in_all_the_file else literal, counts)]
        sides = sorted(each for each in lengths if type(each) is int and each > 3)
        return sides if len(sides) > 1 else []  # one alone may be the number of directions

    @property
    def makes_mazes(self) -> bool:
        return any(_CARVES.search(each.name) for each in definitions(self._program.tree))

    @property
    def _in_cells(self) -> list[Any]:
        """Returns what a function looks for in every cell, as it would to find an end."""
        loops = (each for each in nodes_of(ast.For, self._nodes) if name_called(each.iter))
        inner = (each.body[0] for each in loops if isinstance(each.body[0], ast.For))
        branches = [each.body[0] for each in inner]
        branches += [each for first in branches for each in getattr(first, "orelse", ())]
        asked = [getattr(each, "test", None) for each in branches]
        calls = nodes_of(ast.Call, self._nodes)
        asked += (e.args[0] for e in calls if "where" in name_called(e) and e.args)
        tests = (each for each in asked if isinstance(each, ast.Compare))
        return [*filter(is_symbol, (self._value_of(each.comparators[0]) for each in tests))]

    def _fixed_sizes(self, tests: list[ast.Compare]) -> list[tuple[int, int]]:
        """Returns the size that the code writes out as numbers, if it seems to."""
        numbers = {number for each in self._nodes for number in _numbers_in(each)}
        sizes = [size for size in self._own_size if all({n, n - 1} & numbers for n in size)]
        match [literal(each.comparators[0]) for each in tests if _numbers_in(each.comparators[0])]:
            case [[int(last), other]] if last == other > 3:  # its goal, inside an outer wall or not
                sizes = sizes or [(last + 2, last + 2), (last + 1, last + 1)]
        bounds = filter(is_ordering, tests)
        sides = sorted({number for each in bounds for number in _numbers_in(each) if number > 4})
        if not self.mazes and len(sides) == 1:
            sizes = [(sides[0] + sides[0] % 10 // 9,) * 2]  # 9 is likelier the last index of 10
        return [each for each in sizes if max(each) <= _LARGEST_FIXED_SIDE]

    def _guesses(self) -> list[Pair]:
        constants = [each for each in self._constants if each not in (*"SGE",)][:_MOST_CONSTANTS]
        usual = sorted(USUAL_SYMBOLS, key=lambda pair: (pair[0] == "#") != ("#" in constants))
        # A file may never spell out the space that is an open cell.
        pairs = [*self._named_pairs(), *product(self._values_named(_WALL), " "), *usual]
        reads_digits = "int" in map(name_called, self._nodes)
        for each in constants:
            wall, floor = ("#", ".") if isinstance(each, str) else (1, 0)
            pairs += (each, floor), (wall, each), *[(each, "1")] * reads_digits
        pairs += permutations(constants, 2)
        alike = (pair for pair in pairs if isinstance(pair[0], str) == isinstance(pair[1], str))
        tested = self._compared_with_cells()
        tested -= {*map(self._value_written, self._nodes)} - {0, 1}
        different = (pair for pair in dict.fromkeys(alike) if pair[0] != pair[1])
        return sorted(different, key=tested.isdisjoint)

    def _compared_with_cells(self) -> set[Any]:
        tests = (e for e in nodes_of(ast.Compare, self._nodes) if isinstance(e.left, ast.Subscript))
        return {self._value_of(each.comparators[0]) for each in tests}

    def _named_pairs(self) -> list[Pair]:
        return list(product(self._values_named(_WALL), self._values_named(_FLOOR)))

    def _values_named(self, pattern: re.Pattern[str]) -> list[Any]:
        """Returns the constants with such a name, in the file or in one of its classes."""
        scopes = self._program.first_names, *map(vars, self._program.classes().values())
        found = (getattr(each, "_member_map_", None) for each in self._program.classes().values())
        named = (
            value
            for scope in (*filter(None, found), *scopes)
            for name, value in scope.items()
            if pattern.fullmatch(name) and (is_symbol(value) or hasattr(value, "_value_"))
        )
        return list(dict.fromkeys(named))[:2]

    def _value_of(self, written: ast.expr) -> Any:
        value, names = self._program.own_calls.constant(written), self._program.first_names
        if value is NO_VALUE and isinstance(written, ast.Attribute):
            owner = ast.unparse(written.value).replace("self", self._entry.owner)
            value = getattr(names.get(owner), written.attr, NO_VALUE)
        elif value is NO_VALUE and isinstance(written, ast.Name) and written.id.isupper():
            value = (self._program.modules.constants | names).get(written.id, NO_VALUE)
        if type(value) is float and value.is_integer():
            return int(value)
        value = tuple(value) if isinstance(value, list | set | dict) else value
        with suppress(TypeError):
            return [value, hash(value)][0]
        return NO_VALUE

    def _value_written(self, node: ast.AST) -> Any:
        match node:
            case ast.Assign([ast.Subscript()], written):
                value = self._program.own_calls.constant(written)
                return value if is_symbol(value) else None
        return None

    def _find_constants(self) -> list[Any]:
        """Returns the small values that are compared with something, the function's own first."""
        own_calls, tree = self._program.own_calls, self._program.tree
        tests = nodes_of(ast.Compare, self._nodes)
        tests.sort(key=lambda test: not isinstance(test.left, ast.Subscript))
        tests += self._tests
        sides: list[Any] = [side for test in tests for side in (*test.comparators, test.left)]
        sides += [*self._entry.node.args.defaults, *own_calls.assigned.values()]
        sides += nodes_of(ast.Constant, ast.walk(tree))
        found: list[Any] = []
        memberships = (test for test in tests if isinstance(test.ops[0], ast.In | ast.NotIn))
        groups = [test.comparators[0] for test in memberships]
        for side in sides:
            for part in getattr(own_calls.resolved(side), "elts", [side])[:4]:
                value = self._value_of(part)
                found += [*value] if type(value) is str and side in groups else [value]
        for kind in self._program.classes().values():  # it may be from another file
            found += getattr(constructor_code(kind), "co_consts", ())
        return list(dict.fromkeys(filter(is_symbol, found)))


def _field(node: ast.AST) -> str:
    """Returns the name in `cell.name` or in `cell["name"]`, or else ""."""
    match node:
        case ast.Attribute(_, name) | ast.Subscript(_, ast.Constant(str() as name)):
            return name
    return ""


def _mazes(tree: ast.Module) -> Iterator[list[list[Any]]]:
    """One in a docstring comes last, since it may only be a drawing."""
    remarks = {each.value for each in nodes_of(ast.Expr, ast.walk(tree))}
    for node in sorted(ast.walk(tree), key=lambda each: each in remarks):
        value = literal(node) if isinstance(node, ast.List | ast.Tuple | ast.Constant) else None
        if isinstance(node, ast.FunctionDef | ast.Module):  # it may append its rows in turn
            calls = (getattr(each, "value", None) for each in node.body)
            value = [literal(*e.args[:1]) for e in calls if e and name_called(e) == "append"]
        rows: Any = value.strip("\n").splitlines() if isinstance(value, str) else value
        if is_maze(rows):
            yield [list(row) for row in rows]


def _is_walled(maze: list[list[Any]], wall: Any, share: float) -> bool:
    """An entrance and an exit may be gaps in the outer wall."""
    outer = [*maze[0], *maze[-1], *(row[at] for row in maze[1:-1] for at in (0, -1))]
    return outer.count(wall) >= share * (len(outer) - 2)


def _is_a_bound(test: ast.Compare) -> bool:
    """Says whether it may test that a cell is on the board, as `len(queue) > 0` does not."""
    sides = [test.left, *test.comparators]
    calls = [name_called(part) for side in sides for part in ast.walk(side)]
    has_edge = any(literal(each) in (-1, 0, 1) for each in sides)
    is_a_limit = has_edge != ("len" in calls) or len(sides) > 2
    return "range" in calls or (is_ordering(test) and is_a_limit)


def _numbers_in(node: ast.AST) -> list[int]:
    if isinstance(node, ast.Compare):
        parts = [node.left, *node.comparators]
    else:
        parts = node.args if isinstance(node, ast.Call) else getattr(node, "elts", [])
    return [value for value in map(literal, parts) if type(value) is int]
