"""What the pathfinding scene asks of each of its modes."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from game.core.i18n import _, grouped, language
from game.core.player import Pace
from game.core.timeline import END, Moment, Timeline
from game.search.space import Nodes
from game.subjects.grid.model.board import Board, Cell
from game.subjects.grid.model.graph import BoardGraph
from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.model.trace import SearchState, SearchTrace
from game.subjects.grid.view import sentences
from game.subjects.grid.view.drawing import key
from game.subjects.grid.view.drawing.board_view import BoardView, Timing
from game.subjects.grid.view.editor import Editor
from game.ui.canvas import Canvas
from game.ui.commands import Command
from game.ui.theme import Theme
from game.ui.widgets.dialog import Task
from game.workbench.cards import Badge, Card
from game.workbench.legend import Swatch
from game.workbench.status import Status
from game.workbench.transport import RunAction
from game.workbench.workbench import Workbench


class RunPosition(NamedTuple):
    """How far a search has been played, and whether it is playing."""

    moment: Moment = Moment(0)
    playing: bool = False


class ModeContext(NamedTuple):
    """The workbench, the editor that a sentence tells of, and the commands for the cards."""

    bench: Workbench[GridSetup]
    editor: Editor
    table: Command
    fool: Command


class Mode(ABC):
    """Has a timeline, and says how to show it."""

    timeline: Timeline[Any, Any]
    has_search = True

    def __init__(self, context: ModeContext, setup: GridSetup) -> None:
        self._context, self._bench = context, context.bench
        self._setup = setup
        self._swatches: tuple[object, list[Swatch]] = None, []

    @property
    def setup(self) -> GridSetup:
        return self._setup

    @property
    def board(self) -> Board:
        """Returns the board at this step. Only a walker or a crowd sees it change."""
        return self.setup.board

    @property
    def is_on_the_way(self) -> bool:
        """Says whether an edit would happen at this moment of a walk, and not before it."""
        return False

    def edited(self, board: Board, on_the_way: bool) -> GridSetup:
        """Returns the setup in which the user has changed the board on show to this one."""
        return self.setup.with_board(board)

    @abstractmethod
    def pace(self) -> Pace: ...

    @abstractmethod
    def sentence(self) -> str:
        """Returns the sentence that explains the current step."""

    @abstractmethod
    def cards(self, theme: Theme) -> Sequence[Card]: ...

    @abstractmethod
    def draw(self, canvas: Canvas, view: BoardView, pane: int, timing: Timing) -> None:
        """Draws the board in one pane."""

    def run_button_action(self) -> RunAction:
        again = _("Race again") if self.setup.is_race else _("Run again")
        return self._bench.plain_run(sentences.start_label(self.setup), again)

    @property
    def fade_key(self) -> Hashable:
        """Returns a value whose change makes the window fade to its new picture."""
        return None

    @property
    def states(self) -> list[SearchState]:
        """Returns the state of the search in each pane."""
        return []

    @property
    def cheapest(self) -> SearchTrace:
        """Returns the search that the others are judged by. Ask only a mode that has `states`."""
        raise NotImplementedError

    @property
    def has_no_path(self) -> bool:
        return bool(self.states) and all(
            state.over and not (state.trace.found or state.trace.failure) for state in self.states
        )

    @property
    def checked_cell(self) -> Cell | None:
        """Returns the neighbour at which line stepping has stopped."""
        return None

    @property
    def single_trace(self) -> SearchTrace | None:
        """Returns the trace, if exactly one search is on the stage."""
        return None

    @property
    def search_position(self) -> RunPosition:
        """Returns where a search would carry on after an edit. A finished one stays finished."""
        player, timeline = self._bench.player, self.timeline
        if timeline.complete and player.place.begun >= timeline.length:
            return RunPosition(Moment(END))
        moment = player.place if player.playing else Moment(player.place.begun)
        return RunPosition(moment, player.playing)

    def adjust(self, setup: GridSetup) -> bool:
        """Takes a changed setup without starting again. Returns False if it cannot."""
        return setup == self.setup

    @property
    def writes_numbers(self) -> bool:
        """Says whether large cells have the search's numbers in them."""
        return bool(self.states)

    def swatches(self, theme: Theme) -> list[Swatch]:
        if (made_from := (theme, language(), self.setup)) != self._swatches[0]:
            self._swatches = made_from, key.swatches(theme, self.setup)
        return self._swatches[1]

    def verdict(self, pane: int, theme: Theme) -> Badge | None:
        return None

    def status(self, theme: Theme) -> Status | None:
        """Returns what stands beside the sentence while the inspector is closed."""
        states = self.states
        return (
            Status(grouped(states[0].step), _("expanded"), self.verdict(0, theme))
            if states
            else None
        )

    def should_ask(self, position: int) -> bool:
        return False

    def why_no_prediction(self) -> str | None:
        return _("Predict follows one search, not a race.") if self.setup.is_race else None

    @property
    def path(self) -> tuple[BoardGraph, Nodes]:
        """Returns the first pane's path and its graph. Call it only if `why_no_path` allows."""
        raise NotImplementedError

    def why_no_path(self) -> str | None:
        """Returns why there is no path to copy, or None if the first pane has one."""
        return _("Run a search first.")

    def why_no_editing(self) -> str | None:
        return None

    def pending_task(self) -> Task | None:
        return None

    def _fool_button(self, trace: SearchTrace) -> list[Command]:
        return [] if self._bench.in_lesson or trace.guarantee.holds else [self._context.fool]
