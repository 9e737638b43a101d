"""The mode in which a maze is built."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from game.core.i18n import _
from game.core.player import Pace
from game.subjects.grid.model.setup import GridSetup, Origin
from game.subjects.grid.timelines.maze import MazeTimeline
from game.subjects.grid.view import cards, sentences
from game.subjects.grid.view.drawing.board_view import BoardView, Timing
from game.subjects.grid.view.modes.mode import Mode, ModeContext, RunPosition
from game.ui.canvas import Canvas
from game.ui.theme import Theme
from game.ui.widgets.dialog import Task
from game.workbench.cards import Card
from game.workbench.status import Status
from game.workbench.transport import RunAction
from game.workbench.undo import Reason


class MazeMode(Mode):
    timeline: MazeTimeline
    has_search = False

    def __init__(self, context: ModeContext, setup: GridSetup, origin: Origin) -> None:
        super().__init__(context, setup)
        self.timeline = MazeTimeline(setup.board, *origin)
        self._origin = origin

    @property
    def setup(self) -> GridSetup:
        """Returns the setup.

        It has the maze as soon as that is computed, long before all of it has been shown.
        """
        if self.timeline.complete and self._setup.board is not self.timeline.board:
            self._setup = replace(self._setup.with_board(self.timeline.board), origin=self._origin)
        return self._setup

    @property
    def fade_key(self) -> Hashable:
        return self.timeline

    @property
    def search_position(self) -> RunPosition:
        return RunPosition()

    def adjust(self, setup: GridSetup) -> bool:
        if keeps_board := setup.board == self.setup.board:
            self._setup = setup
        return keeps_board

    def pace(self) -> Pace:
        length = self.timeline.length
        return Pace(8, max(16, length / 5), max(32, length / 1.5))

    def sentence(self) -> str:
        return sentences.about_maze(self.timeline, self._bench.moment.begun)

    def cards(self, theme: Theme) -> Sequence[Card]:
        return [cards.maze_card(self.timeline, self._bench.moment.begun, theme)]

    def status(self, theme: Theme) -> Status:
        return Status("", cards.origin_text(self._origin))

    def run_button_action(self) -> RunAction:
        if self._bench.player.at_end:
            return RunAction(sentences.start_label(self.setup), self._start_searching)
        return RunAction(_("Build the maze"), self._bench.player.play)

    def draw(self, canvas: Canvas, view: BoardView, pane: int, timing: Timing) -> None:
        view.draw_maze(canvas, self.timeline, self.setup.searches[pane], timing)

    def why_no_editing(self) -> str | None:
        if self.timeline.complete:
            return None
        # An edit would have to wait for the rest of it, with the window frozen.
        return _("The maze is still being built. Draw on it in a moment.")

    def pending_task(self) -> Task | None:
        return None if self.timeline.complete else self.timeline.finishing()

    def _start_searching(self) -> None:
        self._bench.load(self.setup, Reason.RESTORE)
        self._bench.player.play()
