"""Finds a search's convention, by trying each candidate on a few tiny boards."""

import ast
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from time import monotonic
from typing import Any

from game.recorder.entries import Entry
from game.recorder.program import Program, Result
from game.recorder.recognition import Attempts, call_text
from game.recorder.searches.answers import READINGS, NotAPathError, Reading, read_path
from game.recorder.searches.calling import Call, Convention, Role
from game.recorder.searches.candidates import (
    grid_conventions,
    has_usual_names,
    has_walled_maze,
    layouts,
    symbol_pairs,
)
from game.recorder.searches.cases import FLOOR, Case, Point
from game.recorder.searches.judge import FOUR, SIDES_NEEDED, SQUEEZE, first_illegal
from game.recorder.searches.stand_ins import Problem

_LINES_FOR_A_PROBE = 60_000
_UNORDERED = re.compile(r"'[<>]=?' not supported between instances of ('\w+') and \1")
_BREADTH_FIRST = re.compile(r"bfs|breadth", re.I)

# A wall is in the straight way on each. Between them they need every direction and shape.
_PROBES = [
    Case.parse(text)
    for text in (
        "S.. .## ..E",
        "##### #S#E# #.#.# #...# #####",
        "##### #E..# ###.# #S..# #####",
        "E.. ##. S..",
        "S#E ...",
        ".S .# .E",
        "E#S. .##. .... ....",
        "...# S#.E .#.. ....",
    )
]
_DIAGONAL_PROBES = [
    Case.parse(text)
    for text in ("S# #E", "#S E#", "E# #S", "S# .E", "S. #E", "#S E.", "S.. ... ..E", ".S E.")
]
_WEIGHTED_PROBES = Case.parse("S9E ..."), Case.parse("S. 9. E.")
_LEGAL, _PLAUSIBLE = 2, 1  # points for a probe
_CLEAR = 4
_WALLED_IN = 4  # the points for the two probes that have a wall all round


class Recogniser:
    def __init__(
        self, program: Program, attempts: Attempts, choices: dict[str, str], moves: str
    ) -> None:
        """`choices` are the user's corrections. A graph or a problem gets these `moves`."""
        self._program, self._attempts, self._choices = program, attempts, choices
        self._moves = moves
        self._deadline = monotonic() + program.seconds

    def recognise(self, entry: Entry) -> Convention | None:
        chosen = self._choices.get("arguments")
        possible = [each for each in layouts(entry) if chosen in (None, ", ".join(each))]
        for roles in possible:
            plain = Convention(entry, roles, moves=self._choices.get("moves", self._moves))
            if not plain.takes_grid and (found := self._with_graph(plain)):
                return found
        return self._with_grid(entry, [each for each in possible if Role.GRID in each])

    def _with_graph(self, convention: Convention) -> Convention | None:
        """Using the graph makes the convention clear, unless it expects another kind of graph."""
        if not _mentions_graph(self._program.tree, convention):
            return None
        results, was_used, asks_for_costs = [], False, False
        for probe in _PROBES:
            call = Call(self._program, convention, probe)
            if isinstance(call.graph, Problem):
                call.graph.notice_sums()
            results.append(self._run(call, convention))
            was_used |= call.graph.was_used
            asks_for_costs |= call.graph.was_asked_for_costs
            if results[-1].is_costly:
                return (
                    convention
                    if was_used or _is_documented(convention)
                    else self._attempts.give_up()
                )
        score, reading = _best_reading(convention, results)
        if not score and "arguments" not in self._choices:
            is_misused = all(isinstance(each.error, AttributeError | TypeError) for each in results)
            has_other_answer = any(_is_other_answer(each, convention) for each in results)
            if is_misused or has_other_answer or not (was_used or _is_documented(convention)):
                return None
        found = convention._replace(reading=reading)
        is_blind = _BREADTH_FIRST.search(convention.entry.name) and not self._avoids_weights(found)
        return found._replace(is_weighted=asks_for_costs and not is_blind)

    def _with_grid(
        self, entry: Entry, possible: Sequence[tuple[Role, ...]], prints: bool = False
    ) -> Convention | None:
        best: tuple[int, Convention] | None = None
        for each in self._grid_candidates(entry, possible):
            candidate = each._replace(prints=prints)
            results: list[Result] = []
            for probe in _PROBES:
                results.append(self._run(Call(self._program, candidate, probe), candidate))
                if results[-1].is_costly or monotonic() > self._deadline:
                    return (
                        self._with_moves(best[1]) if best and best[0] else self._attempts.give_up()
                    )
                if len(results) == 3 and not _best_reading(candidate, results)[0]:
                    break
            score, reading = _best_reading(candidate, results)
            # What is printed may be the cells visited, so only real paths count as evidence.
            score *= not prints or score >= _LEGAL * (len(_PROBES) - 1)
            if best is None or score > best[0]:
                best = score, candidate._replace(reading=reading)
            if score == _LEGAL * len(_PROBES):
                break
        # A search for mazes with an outer wall needs no bounds, so it isn't wrong to have none.
        least = _WALLED_IN + 1 if has_walled_maze(self._program.tree) else _CLEAR
        if best and (best[0] >= least or self._choices.keys() & {"walls", "cells"}):
            return self._with_moves(best[1])
        if not prints:
            return self._with_grid(entry, possible, prints=True)
        usual = next(self._grid_candidates(entry, possible), None)
        return usual and (self._if_it_ignores_walls(usual) or self._if_it_always_raises(usual))

    def _if_it_always_raises(self, convention: Convention) -> Convention | None:
        """With the usual names, an error that no way of calling could cause is its own fault."""
        for probe in _PROBES if has_usual_names(convention) else ():
            error = Call(self._program, convention, probe).run(_LINES_FOR_A_PROBE).error
            is_typo = isinstance(error, NameError) and not self._program.may_define(error.name)
            if is_typo or (isinstance(error, TypeError) and _UNORDERED.match(str(error))):
                return convention
        return None

    def _grid_candidates(
        self, entry: Entry, possible: Sequence[tuple[Role, ...]]
    ) -> Iterator[Convention]:
        tree, cells = self._program.tree, self._choices.get("cells")
        symbols = symbol_pairs(tree, entry)
        with suppress(KeyError, ValueError, TypeError):
            wall, floor = json.loads(self._choices["walls"])
            symbols = [(wall, floor)] if len({wall, floor}) == 2 else symbols
        for roles in possible:
            for each in grid_conventions(tree, entry, roles, symbols):
                if cells in (None, cells_text(each.is_xy)):
                    yield each

    def _if_it_ignores_walls(self, convention: Convention) -> Convention | None:
        """A search that walks from end to end, and reads no cell, is clear and wrong."""
        read: list[Point] = []
        for probe in _PROBES[:3]:
            call = Call(self._program, convention, probe, lambda x, y: read.append((x, y)))
            path = _path(call.run(_LINES_FOR_A_PROBE), probe, convention, Reading())
            bare = probe._replace(cells=bytes([FLOOR]) * len(probe.cells))
            if read or not path or first_illegal(bare, SQUEEZE, path):
                return None
        return self._with_moves(convention, _DIAGONAL_PROBES[-2:])

    def _with_moves(
        self, convention: Convention, probes: Sequence[Case] = (*_DIAGONAL_PROBES, *_PROBES)
    ) -> Convention:
        """Finds the strictest moves that allow all of its paths."""
        if (chosen := self._choices.get("moves")) in SIDES_NEEDED:
            return convention._replace(moves=chosen)
        walks = [
            (probe, path)
            for probe in probes
            if (path := self._path_on(probe, convention))
            and not first_illegal(probe, SQUEEZE, path)
        ]
        fitting = (
            moves
            for moves in SIDES_NEEDED
            if not any(first_illegal(probe, moves, path) for probe, path in walks)
        )
        return convention._replace(moves=next(fitting, FOUR))

    def _avoids_weights(self, convention: Convention) -> bool:
        paths = ((probe, self._path_on(probe, convention)) for probe in _WEIGHTED_PROBES)
        return all(
            path and all(probe.cost_at(*cell) == FLOOR for cell in path) for probe, path in paths
        )

    def _path_on(self, probe: Case, convention: Convention) -> list[Point] | None:
        if monotonic() > self._deadline:
            return None
        result = Call(self._program, convention, probe).run(_LINES_FOR_A_PROBE)
        return _path(result, probe, convention, convention.reading)

    def _run(self, call: Call, convention: Convention) -> Result:
        self._attempts.note(text := call_text(convention.entry, convention.roles))
        self._attempts.note(text, result := call.run(_LINES_FOR_A_PROBE))
        return result


def cells_text(is_xy: bool) -> str:
    return "x, y" if is_xy else "row, column"


def _is_documented(convention: Convention) -> bool:
    entry = convention.entry
    return (entry.name, entry.required) == ("search", ["graph", "start", "goal"])


def _mentions_graph(module: ast.Module, convention: Convention) -> bool:
    words = r"neighbou?rs" if Role.GRAPH in convention.roles else r"get_?successors"
    names = (getattr(node, "attr", "") for node in ast.walk(module))
    return _is_documented(convention) or any(re.fullmatch(words, each, re.I) for each in names)


def _is_other_answer(result: Result, convention: Convention) -> bool:
    """Says whether it returned something like a cost or a set, which is not meant as a path."""
    if isinstance(result.value, int | float):
        return bool(result.value > 0)
    try:
        read_path(result.value, _PROBES[0], convention.is_xy, Reading())
    except NotAPathError:
        return True
    return False


def _path(
    result: Result, probe: Case, convention: Convention, reading: Reading
) -> list[Point] | None:
    with suppress(NotAPathError):
        return read_path(result.value, probe, convention.is_xy, reading)
    return None


def _best_reading(convention: Convention, results: Sequence[Result]) -> tuple[int, Reading]:
    def points(reading: Reading, probe: Case, result: Any) -> int:
        if not (path := _path(result, probe, convention, reading)):
            return 0
        if not first_illegal(probe, SQUEEZE, path):
            return _LEGAL
        has_ends = (path[0], path[-1]) == (probe.start, probe.goal) and not reading.omits_ends
        return _PLAUSIBLE * (has_ends and len(path) > 2 and all(probe.cost_at(*at) for at in path))

    readings = READINGS if any(each.value is not None for each in results) else READINGS[:1]
    scores = [
        sum(points(reading, *each) for each in zip(_PROBES, results, strict=False))
        for reading in readings
    ]
    return max(scores), readings[scores.index(max(scores))]
