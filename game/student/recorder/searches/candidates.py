"""Lists the conventions that a function might follow. The likeliest is first."""

import ast
import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from heapq import heappop, heappush
from itertools import chain, islice, product
from math import inf

from game.student.recorder.entries import Entry
from game.student.recorder.program import Program
from game.student.recorder.searches.cases import FLOOR, WALL
from game.student.recorder.searches.convention import NO_MARKS, BoardForm, Convention
from game.student.recorder.searches.layouts import Layouts, likeliest_first
from game.student.recorder.searches.nodes import ways_to_be_walls
from game.student.recorder.searches.roles import (
    DRAWN_BOARDS,
    GOALS,
    GRAPHS,
    SIZES,
    STARTS,
    TYPED,
    Layout,
    Role,
)
from game.student.recorder.searches.symbols import USUAL_SYMBOLS, Pair, Symbols
from game.student.recorder.syntax import name_called

_MOST_ASSUMPTIONS = 4  # with and without an outer wall, and a fixed size
_MOST_FOR_COSTS = 200
_MOST_MISUSES = 16  # after which other symbols are not tried with that layout and kind
_WAIT_AFTER_MISUSE = 4
_RARE_FORMS = BoardForm.LIST_CELLS, BoardForm.STRINGS, BoardForm.FLAT, BoardForm.DICTIONARY


class Candidates:
    def __init__(self, program: Program, entry: Entry) -> None:
        self._program, self._entry = program, entry
        self.symbols = Symbols(program, entry)
        self.every_layout = Layouts(program, entry).all()
        chosen = program.choices.get("arguments")
        self.layouts = [each for each in self.every_layout if chosen in (None, each.text)]
        self._nodes = ways_to_be_walls(program, self.symbols.wall_states, self.symbols.texts)
        self._misuses: dict[object, float] = defaultdict(int)
        self._pairs, self._assumptions = self._walls_and_floors(), cache(self.symbols.assumptions)

    def __iter__(self) -> Iterator[Convention]:
        """The layouts and kinds of board take turns. Those that are likelier, or run, get more."""
        on_grids = (each for each in self.layouts if not each.has(*GRAPHS))
        waiting: list[tuple[float, int, float, Iterator[Convention]]] = []
        for place, layout in enumerate(on_grids):
            for kind, node_class in self._kinds(layout):
                plain = Convention(self._entry, layout, kind, node_class)
                wait = (1 + place / 3) * (3 if kind in _RARE_FORMS else 1)
                waiting.append((len(waiting), len(waiting), wait, self._variants(plain)))
        while waiting:
            turn, place, wait, variants = heappop(waiting)
            if (found := next(variants, None)) and self._misuses[found.shape] < _MOST_MISUSES:
                yield found
                turn += wait * (_WAIT_AFTER_MISUSE if self._misuses[found.shape] > 0 else 1)
                heappush(waiting, (turn, place, wait, variants))

    def of_costs(self) -> list[Convention]:
        """Returns the likeliest ones again, for a board whose numbers are all costs."""
        first = islice(self, _MOST_FOR_COSTS)
        drawn = (each for each in first if each.layout.has(*DRAWN_BOARDS) and not each.node_class)
        plain = (each for each in drawn if each.marks == NO_MARKS and not each.assumptions.walled)
        costs = (each._replace(wall=WALL, floor=FLOOR, is_weighted=True) for each in plain)
        return [*{each[1:]: each.assuming(no_walls=True) for each in costs}.values()]

    def note(self, convention: Convention, is_misused: bool) -> None:
        """Counts the errors of types. One call with none shows that the layout and kind may fit."""
        self._misuses[convention.shape] += 1 if is_misused else -inf

    def _variants(self, plain: Convention) -> Iterator[Convention]:
        layout = plain.layout
        has_start, has_goal = layout.has(*STARTS), layout.has(*GOALS)
        is_drawn = layout.has(*DRAWN_BOARDS) and not plain.node_class
        pairs = self._pairs if is_drawn else self._nodes.get(plain.node_class, USUAL_SYMBOLS[:1])
        marks = self.symbols.marks(not has_start, not has_goal) if is_drawn else [NO_MARKS]
        chosen = self._program.choices.get("cells")
        orders = [each for each in (False, True) if chosen in (None, cells_text(each))]
        for (wall, floor), ends, at in likeliest_first(pairs, marks, range(_MOST_ASSUMPTIONS)):
            if plain.kind is BoardForm.STRINGS and not isinstance(floor, str):
                continue
            drawn = {*ends} - {None}
            is_mixed = any(isinstance(each, str) != isinstance(floor, str) for each in drawn)
            if {wall, floor} & drawn or is_mixed or at >= len(self._assumptions(wall)):
                continue
            has_ends = (has_start or ends[0] is not None) and (has_goal or ends[1] is not None)
            assumed = self._assumptions(wall)[at]._replace(corners=not has_ends)
            if layout.has(Role.SIDE) or (plain.node_class and not assumed.size):
                assumed = assumed._replace(square=True)
            # Ends that nothing names may be inside an outer wall, or be gaps in it.
            is_vague = is_drawn and not (has_goal or at) and ends[1] is None
            walled, is_inside = assumed._replace(walled=True), has_start or ends[0] is not None
            others = [walled._replace(gaps=each) for each in ([1] if is_inside else [0, 2])]
            others *= is_vague and (not is_inside or self.symbols.may_seek_any_edge)
            if layout.has(Role.WALLS, Role.WALLS_FIRST) and not at:  # it may count from 1
                others.append(walled)
            if not (has_start or ends[0] is None) and self.symbols.looks_in_the_top_row:
                assumed = assumed._replace(corners=True)
            if not has_start and self.symbols.starts_in_a_gap:
                assumed, *others = (walled._replace(corners=True, gaps=each) for each in (3, 2))
            marked = plain._replace(wall=wall, floor=floor, marks=ends)
            for each, is_xy in product(dict.fromkeys([assumed, *others]), orders):
                yield marked._replace(is_xy=is_xy, assumptions=each)

    def _walls_and_floors(self) -> list[Pair]:
        with suppress(KeyError, ValueError, TypeError):
            wall, floor = json.loads(self._program.choices["walls"])
            if len({wall, floor}) == 2:
                return [(wall, floor)]
        return self.symbols.walls_and_floors()

    def _kinds(self, layout: Layout) -> list[tuple[BoardForm, str]]:
        if layout.has(Role.TEXT, Role.FILE):
            splits = (each for each in ast.walk(self._program.tree) if name_called(each) == "split")
            ends_matter = any(ast.unparse(each).endswith(r"('\n')") for each in splits)
            unended = [BoardForm.UNENDED] * (layout.has(Role.FILE) and ends_matter)
            from_one = [BoardForm.FROM_ONE] * bool(STARTS & {*layout.slots_of(TYPED).values()})
            texts = BoardForm.LISTS, *unended, *from_one, BoardForm.SPACED, BoardForm.COMMAS
            return [(each, "") for each in texts]
        kinds = [(BoardForm.LISTS, "")]
        if layout.has(Role.GRID):
            kinds += product((BoardForm.NODES, BoardForm.NODES_BY_CELL), self._nodes)
            every = chain(*map(ast.walk, [self._program.tree, *self._program.modules.trees]))
            words = {getattr(node, "attr", None) or getattr(node, "name", "") for node in every}
            has_text = any(type(wall) is str for wall, _floor in self._pairs[:8])
            kinds += [(BoardForm.ARRAY, "")] * bool(words & {"numpy", "shape"})
            kinds += [(BoardForm.STRINGS, "")] * has_text
            kinds += product([BoardForm.DICTIONARY] * (not self.symbols.mazes), ["", *self._nodes])
            kinds += [(BoardForm.FLAT, "")] * (layout.has(*SIZES) and not self.symbols.mazes)
        has_fields = layout.has(Role.START) and self.symbols.texts & {"y", "col", "column"}
        return [
            *kinds,
            (BoardForm.LIST_CELLS, ""),
            *[(BoardForm.NAMED_CELLS, "")] * bool(has_fields),
        ]


def cells_text(is_xy: bool) -> str:
    return "x, y" if is_xy else "row, column"
