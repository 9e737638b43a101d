"""Runs the rows of a scenario file on a board."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from typing import NamedTuple

from game.core.errors import InputError, MismatchError
from game.core.i18n import _
from game.search.run import SearchRun
from game.subjects.grid.files.scenarios import ScenarioRow
from game.subjects.grid.model.board import WALL, Board
from game.subjects.grid.model.graph import BoardGraph
from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.model.trips import Trip

_MOST_ROWS_NAMED = 8


class RowOutcome(NamedTuple):
    row: int
    expected: float
    cost: float | None
    expanded: int
    match: bool
    gave_up: bool = False


def with_row(setup: GridSetup, rows: Sequence[ScenarioRow], number: int) -> GridSetup:
    """Returns the setup with the markers and the published length of one row."""
    if not 0 <= number < len(rows):
        text = _("There is no row {row}. Choose from 0 to {last}.")
        raise InputError(text.format(row=number, last=len(rows) - 1))
    row = rows[number]
    if _is_blocked(setup.board, row):
        text = _("Row {row} starts or ends on a wall, or off the board, so it can’t match.")
        raise MismatchError(text.format(row=number))
    board = replace(setup.board, start=row.start, goal=row.goal, bomb=None)
    return replace(setup, board=board, published=row.published, history=None)


def trips_of(rows: Sequence[ScenarioRow]) -> list[Trip]:
    return [Trip(row.start, row.goal, row.published) for row in rows]


class ScenarioCheck:
    """A check of every row of a scenario, using the setup's first search."""

    def __init__(self, setup: GridSetup, rows: Sequence[ScenarioRow]) -> None:
        self._setup = setup
        self._rows = rows
        self.outcomes: list[RowOutcome] = []

    def steps(self) -> Generator[float, None, None]:
        """Checks the rows in small steps, and yields the fraction of the rows that is done."""
        board = self._setup.board.with_markers_off_walls()
        graph, search = BoardGraph(board, self._setup.rules), self._setup.searches[0]
        for row in self._rows:
            outcome = RowOutcome(row.number, row.length, None, 0, match=False)
            if not _is_blocked(board, row):
                run = SearchRun(graph, search, (row.start, row.goal))
                while not run.finished:
                    run.advance(8 if search.is_any_angle else 1024)
                    yield len(self.outcomes) / len(self._rows)
                gave_up, expanded = bool(run.failure), len(run.expanded)
                match = row.published.matches(run.cost) and not gave_up
                outcome = RowOutcome(row.number, row.length, run.cost, expanded, match, gave_up)
            self.outcomes.append(outcome)
            yield len(self.outcomes) / len(self._rows)

    @property
    def misses(self) -> list[RowOutcome]:
        return [outcome for outcome in self.outcomes if not outcome.match]

    def summary(self) -> list[str]:
        """Returns a line of totals, then one for each of the first few rows that don't match."""
        total, misses = len(self.outcomes), self.misses
        whole = _("{search} matched {matched:,} of {total:,} published lengths.").format(
            search=self._setup.searches[0].title, matched=total - len(misses), total=total
        )
        lines = [whole, *map(_describe_miss, misses[:_MOST_ROWS_NAMED])]
        if (more := len(misses) - _MOST_ROWS_NAMED) > 0:
            lines.append(_("Other rows that don’t match: {count:,}.").format(count=more))
        return lines


def _is_blocked(board: Board, row: ScenarioRow) -> bool:
    return any(cell not in board or board[cell] == WALL for cell in (row.start, row.goal))


def _describe_miss(miss: RowOutcome) -> str:
    if not miss.expanded:
        text = _("Row {row} starts or ends on a wall, or off the board, so it can’t match.")
    elif miss.gave_up:
        text = _(
            "Row {row}: the search stopped early, and the published length is {expected:.10g}."
        )
    elif miss.cost is None:
        text = _("Row {row}: no path was found, and the published length is {expected:.10g}.")
    else:
        text = _(
            "Row {row}: the path costs {cost:.10g}, and the published length is {expected:.10g}."
        )
    return text.format(**miss._asdict())
