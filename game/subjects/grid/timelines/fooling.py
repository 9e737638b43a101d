"""Looks for a small board on which one of our own searches misses the shortest path."""

from collections.abc import Generator

from game.search.run import SearchRun
from game.student.recorder.searches.cases import USUAL_COUNT, Case, cases, shrunk
from game.student.recorder.searches.judge import cheapest_cost
from game.subjects.grid.model.board import Board
from game.subjects.grid.model.graph import Graph
from game.subjects.grid.model.rules import Rules
from game.subjects.grid.model.searches.table import Search
from game.subjects.grid.timelines.check import board_of

_LONGEST_SIDE = 32  # a factor just above 1 needs a long path to go wrong
_MOST_SHRUNK = 5  # boards, of which the smallest is shown
_MOST_TRIED_FOR_MORE = 400  # after the first that fools it


class Fooling:
    def __init__(self, search: Search, rules: Rules, weights_first: bool) -> None:
        self.board: Board | None = None
        self.tried = 0
        self._search, self._rules = search, rules
        self._kinds = (True, False) if weights_first else (False, True)

    def steps(self) -> Generator[float, None, None]:
        """Yields the fraction done. It sets `board` if it finds one."""
        found: list[Case] = []
        for index, weighted in enumerate(self._kinds):
            last = USUAL_COUNT
            for number, case in enumerate(cases(weighted, longest_side=_LONGEST_SIDE)):
                self.tried += 1
                yield (share := (index + (number / USUAL_COUNT) ** 3) / len(self._kinds))
                if self._is_fooled(case):
                    found.append(case)
                    last = min(last, number + _MOST_TRIED_FOR_MORE)
                if len(found) == _MOST_SHRUNK or number >= last:
                    break
            if found:
                break
        smallest: list[Case] = []
        for case in found:
            for smaller in shrunk(case, self._is_fooled):
                smallest.append(smaller)
                yield share
        if found:
            self.board = board_of(min(found + smallest, key=lambda each: each.size))

    def _is_fooled(self, case: Case) -> bool:
        if (least := cheapest_cost(case, self._rules.moves)) is None:
            return False
        cost = SearchRun(Graph(board_of(case), self._rules), self._search).cost
        return cost is not None and cost > least + 1e-6
