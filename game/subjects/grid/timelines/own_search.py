"""Runs a user's search on a board in a child process, and shows it as any other search's trace."""

from base64 import b64encode
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from time import monotonic, sleep
from typing import Any, cast

import numpy as np

from game.core.errors import RunError
from game.core.i18n import _, local
from game.search.fronts import Leg, Steps, uint_array
from game.search.revisiting import ObservedFront
from game.search.space import Nodes
from game.student.code import OwnCode
from game.student.recorder.protocol import JobKind, News
from game.student.recorder.searches.judge import Offence
from game.student.runner import Ending, trouble
from game.student.trial import Calling, Refusal, Trial, missing_import
from game.subjects.grid.model.board import Cell
from game.subjects.grid.model.graph import BoardGraph
from game.subjects.grid.model.rules import Moves
from game.subjects.grid.model.searches.table import OwnSearch
from game.subjects.grid.model.setup import GridSetup, refusal
from game.subjects.grid.model.trace import SearchTrace

_SECONDS_BEFORE_STARTING = 0.04  # so that a stroke does not start a process in every frame


@dataclass
class _Observation:
    """It is apart from the trace, because a search's generator must not hold its trace."""

    code: OwnCode
    trials: list[Trial] = field(default_factory=list)  # one for each leg
    lines: Any = field(default_factory=uint_array)  # of each step
    legal_path: Nodes = field(default_factory=lambda: np.empty(0, np.uintc))


class OwnTrace(SearchTrace):
    def __init__(self, graph: BoardGraph, search: OwnSearch) -> None:
        self.code, self._seen = search.code, _Observation(search.code)
        super().__init__(graph, replace(search, run=partial(_observe, self._seen)))

    def stop(self) -> None:
        for trial in self._seen.trials:
            trial.stop()

    @property
    def calling(self) -> Calling | None:
        return next((trial.calling for trial in self._seen.trials), None)

    @property
    def refusal(self) -> Refusal | None:
        return next((trial.refusal for trial in self._seen.trials), None)

    @property
    def has_seen_expansions(self) -> bool:
        """Says whether its steps are expansions. If not, they are only the cells that it read."""
        return self._ending.get("evidence") != "looked at"

    @property
    def is_over_limit(self) -> bool:
        return bool(self._ending.get("limit"))

    @property
    def legal_path(self) -> Nodes:
        """Returns the part of an illegal path that comes before its fault."""
        return self._seen.legal_path

    @property
    def illegal_step(self) -> list[Cell]:
        """Returns the cell that is to blame, after the one before it if there is one."""
        cells = [Cell(*each) for each in self._ending.get("cells", ())]
        return cells[-1:] if self._ending.get("offence") == Offence.NOT_TO_GOAL else cells

    @property
    def is_illegal(self) -> bool:
        return "offence" in self._ending

    @property
    def is_blameless(self) -> bool:
        """Says whether it has no path to show only because of how it is written."""
        return bool(self._ending.keys() & {"misfit", "pathless"})

    def line(self, step: int) -> int | None:
        """Returns the user's line that made a step."""
        return self._seen.lines[step - 1] if 0 < step <= self.step_count else None

    @property
    def last_line(self) -> int | None:
        return self.refusal.line if self.refusal else self._ending.get("line")

    @property
    def _ending(self) -> Ending:
        return next((trial.ending for trial in reversed(self._seen.trials) if trial.ending), {})


def own_moves(setup: GridSetup, traces: Sequence[OwnTrace]) -> Moves | None:
    """Returns the moves that a search on a grid makes, if the board should change to them."""
    named = (trace.calling.value("moves") for trace in traces if trace.calling)
    moves = max(map(Moves, filter(None, named)), key=list(Moves).index, default=None)
    is_new = moves and moves is not setup.rules.moves and not refusal(setup.searches, moves)
    return moves if is_new else None


def cell_text(x: int, y: int, calling: Calling | None) -> str:
    """Names a cell so that it can't be misread by someone whose code has the row first."""
    if calling and calling.value("cells") == "row, column":
        return _("(row {row}, column {column})").format(row=y, column=x)
    return f"({x}, {y})"


def assumptions(calling: Calling) -> str:
    """Returns the boards and moves that a search is written for, as phrases between commas."""
    assumed = calling.traits["assumptions"]
    width, height = assumed.get("size", (0, 0))
    phrases = {
        "size": _("on boards of {width}×{height} only").format(width=width, height=height),
        "square": _("on square boards only"),
        "least_side": _("on boards of at least {side}×{side}").format(
            side=assumed.get("least_side")
        ),
        "most_side": _("on boards of at most {side}×{side}").format(side=assumed.get("most_side")),
        "walled": _("inside an outer wall"),
        "corners": _("from the top left to the bottom right"),
        "gaps": _("through gaps in that wall"),
        "one_way": _("on mazes with exactly one way through"),
        "no_walls": _("with weights and no walls"),
        "forward": _("moving only right and down"),
    }
    named = assumed.keys() - ({"square", "least_side"} if "size" in assumed else set())
    return _(", ").join(phrase for name, phrase in phrases.items() if name in named)


def mistake(ending: Ending, seconds: float, calling: Calling | None) -> str | None:
    """Returns a sentence about what went wrong in one call, whatever the right answer is."""
    if ending.get("misfit") and calling:
        text = _("This board doesn’t suit your search, which works {assumptions}.")
        return text.format(assumptions=assumptions(calling))
    if ending.get("pathless"):
        if ending["length"] is None:
            return _("Your search says that there is a path, but gives none to draw.")
        text = _("Your search gives a length of {cost}, but no path to draw.")
        return text.format(cost=local(f"{round(ending['length'], 2):g}"))
    if "offence" not in ending:
        is_an_answer = ending.get("accident") is False and not ending.get("limit")
        return None if is_an_answer else trouble(ending, seconds)
    texts = {
        Offence.NOT_FROM_START: _("The path begins at {cell}, which is not the start."),
        Offence.OFF_BOARD: _("The path steps from {before} to {cell}, which is off the board."),
        Offence.WALL: _("The path steps from {before} into the wall at {cell}."),
        Offence.JUMP: _("The path jumps from {before} to {cell}, which is not a neighbour."),
        Offence.DIAGONAL: _(
            "The path goes diagonally from {before} to {cell}, but only 4 directions are allowed."
        ),
        Offence.CORNER: _("The path cuts the corner of a wall between {before} and {cell}."),
        Offence.NOT_TO_GOAL: _("The path ends at {cell}, which is not the goal."),
        Offence.NOT_A_PATH: _("The search returned {value}, which is not a path."),
        Offence.NOT_JOINED: _("The cells that it marks don’t join the start to the goal."),
        Offence.IMPOSSIBLE: _("Your search says that there is one."),
    }
    places = [cell_text(x, y, calling) for x, y in ending["cells"]] or [""]
    return texts[ending["offence"]].format(before=places[0], cell=places[-1], value=ending["value"])


def _observe(seen: _Observation, leg: Leg) -> Steps:
    graph, waiting = cast(BoardGraph, leg.space), deque[Sequence[Any]]()
    front = yield from leg.use_front(ObservedFront)
    begins = monotonic() + _SECONDS_BEFORE_STARTING
    while monotonic() < begins:
        sleep(0.001)
        yield None
    cells = b64encode(graph.board.terrain.tobytes()).decode()
    ends = graph.cell(front.root), graph.cell(front.target)
    board = graph.board.width, graph.board.height, cells, *ends
    trial = Trial(
        seen.code, JobKind.WATCH_SEARCH, waiting.append, board=board, moves=graph.rules.moves
    )
    seen.trials.append(trial)
    while trial.ending is None:
        trial.read()
        while waiting:
            kind, x, y, *line = waiting.popleft()
            if kind == News.PATH:
                front.route.append(graph.node(Cell(x, y)))
            else:
                seen.lines.extend(line)
                yield front.observe(graph.node(Cell(x, y)))
        yield None
    if trial.refusal:
        raise RunError(trial.refusal.text)
    if reason := mistake(trial.ending, seen.code.seconds, trial.calling):
        earlier = [leg.previous.path] if leg.previous else []
        seen.legal_path = np.concatenate([*earlier, np.frombuffer(front.route, np.uintc)])
        if trial.calling and "error" in trial.ending:
            missing = missing_import(trial.calling.traits, seen.code.seconds)
            reason = missing.text if missing else reason
        raise RunError(reason)
    front.has_arrived = bool(front.route)
