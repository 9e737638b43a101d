"""The pathfinding sandbox: which timeline is showing, and how an edit carries the run over."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import NamedTuple

from game.algorithms.grid.board import Board, Cell
from game.algorithms.grid.mazes.table import Maze
from game.algorithms.grid.replay import NeighbourCheck, Replay, SearchState
from game.algorithms.grid.setup import GridSetup, Origin
from game.i18n import N_, _
from game.playback.grid.maze import MazeTimeline
from game.playback.grid.packing import pack_setup
from game.playback.grid.search import LINES_BEFORE_LOOKS, SearchTimeline
from game.playback.player import Player
from game.playback.speed import Pace
from game.playback.timeline import END, HasTime, Moment
from game.scenes.grid import cards, quiz, sentences
from game.scenes.grid.editor import USUAL_WEIGHT, Brush, Editor
from game.scenes.grid.expansions import ExpansionTable
from game.scenes.grid.stage import GridStage, GridViewState
from game.scenes.grid.thumbnail import board_thumbnail
from game.scenes.grid.tools import GridTools
from game.scenes.workbench.cards import Card, hiding
from game.scenes.workbench.reason import Reason, adjustment
from game.scenes.workbench.thumbnail import Thumbnail
from game.scenes.workbench.transport import RunAction
from game.scenes.workbench.workbench import Workbench
from game.ui.messages import Tone
from game.ui.services import Services
from game.ui.theme import Theme
from game.ui.widgets.progress import Task
from game.ui.widgets.widget import Widget

TRACE_SECONDS = 1.4
_LONGEST_FREED_AT_ONCE = 1_100_000  # steps
_FEWEST_LESSON_CELLS_KEPT = 25  # a task's few walls must not push the user's own work out
_FASTEST_WITH_LIVE_LINES = 2.5  # steps a second


class _Place(NamedTuple):
    moment: Moment
    playing: bool


class GridScene(Workbench[GridSetup]):
    name = "grid"
    title = N_("Pathfinding")
    stage: GridStage

    def __init__(self, services: Services) -> None:
        self._setup = GridSetup()
        self.timeline: SearchTimeline | MazeTimeline = SearchTimeline(self._setup)
        player = Player(self.timeline, self._pace)
        super().__init__(player, services, pack_setup)
        self.solves_again = True  # after an edit to a finished run
        self._carried = _Place(Moment(0), playing=False)
        self._discarded: list[Replay] = []
        self.editor = Editor(services.motion, self._board_to_edit, self._paint, self._may_edit)
        self.stage = GridStage(
            services.motion, self.editor, self._view_state, lambda: self.setup, self._answer
        )
        self.table = ExpansionTable(self._listed_replay, player, services)
        tools = GridTools(self, [*self.transport.line_commands, self.table.toggle, self.table.copy])
        self.toolbar, self.own_shortcuts = tools.toolbar, tools.shortcuts

    @property
    def setup(self) -> GridSetup:
        """A maze joins it once it has been worked out, which is long before it has been shown."""
        timeline = self.timeline
        if isinstance(timeline, MazeTimeline) and timeline.complete:
            origin = Origin(timeline.maze, timeline.seed)
            return replace(self._setup.with_board(timeline.board), origin=origin)
        return self._setup

    @property
    def composition(self) -> Hashable:
        maze = isinstance(self.timeline, MazeTimeline) and self.timeline
        return super().composition, maze, len(self._setup.searches)

    def _show(self, setup: GridSetup, position: int, reason: Reason) -> None:
        is_adjustment = reason in (Reason.ADJUST, Reason.DRAG)
        if (
            is_adjustment
            and isinstance(self.timeline, MazeTimeline)
            and setup.board == self.setup.board
        ):
            self._setup = setup
            return
        if is_adjustment and setup == self.setup:
            return
        if not is_adjustment:
            self.editor.abandon()
        # Undo keeps the run's place too, unless that place is what is being undone.
        if is_adjustment or (reason is Reason.UNDO and setup != self.setup and self.saved_position):
            self._load(setup, self._place_after_edit(first=reason is not Reason.DRAG))
        else:
            self._load(setup, _Place(Moment(position), playing=False))
        if reason is Reason.REPLACE:
            self.stage.camera.fit()

    @property
    def saved_position(self) -> int:
        return self._place().moment.begun

    def discards_work(self, setup: GridSetup) -> bool:
        """Says whether the board is being cleared, or made too small for what is drawn on it."""
        old, new = self.setup.board, setup.board
        if (new.width, new.height) != (old.width, old.height):
            return new.drawn_cells < old.drawn_cells
        return not self.editor.in_stroke and old.drawn_cells > new.drawn_cells == 0

    def has_work_beyond(self, start: GridSetup) -> bool:
        return self.setup.board.drawn_cells - start.board.drawn_cells >= _FEWEST_LESSON_CELLS_KEPT

    def thumbnail(self, setup: GridSetup) -> Thumbnail:
        return board_thumbnail(setup)

    def is_worth_keeping(self, setup: GridSetup) -> bool:
        return setup != GridSetup()

    def compute(self, has_time: HasTime) -> None:
        if self._discarded:
            self._discarded.pop()
        self.editor.apply()
        super().compute(has_time)

    def reset_controls(self) -> Callable[[], None]:
        editor, put_the_rest_back = self.editor, super().reset_controls()
        before = editor.chosen_brush, editor.weight, self.solves_again
        editor.chosen_brush, editor.weight, self.solves_again = Brush.WALL, USUAL_WEIGHT, True

        def put_back() -> None:
            editor.chosen_brush, editor.weight, self.solves_again = before
            put_the_rest_back()

        return put_back

    def unfinished_work(self) -> Task | None:
        timeline = self.timeline
        return (
            None
            if isinstance(timeline, SearchTimeline) or timeline.complete
            else timeline.finishing()
        )

    def build_maze(self, maze: Maze, seed: int) -> None:
        self.editor.stop()
        if self.setup.origin is None:  # trying maze after maze must not push drawings out
            self.keep_work()
        self.undo.checkpoint()
        self._setup, self.file_stem = self.setup, ""
        self._discard_timeline()
        self.timeline = MazeTimeline(self._setup.board, maze, seed)
        self.player.load(self.timeline)
        self.player.play()

    def cancel_gesture(self) -> bool:
        carrying = self.editor.carried is not None
        self.editor.stop()
        return carrying

    def side_panel(self) -> Widget | None:
        return self.table if self.table.is_open else None

    def should_ask(self, position: int) -> bool:
        return isinstance(self.timeline, SearchTimeline) and quiz.should_ask(
            self.timeline, position
        )

    def why_no_prediction(self) -> str | None:
        return _("Predict follows one search, not a race.") if self._setup.is_race else None

    def sentence(self) -> str:
        if self.predict.asking:
            return quiz.question(self._states()[0])
        if self.services.host.focused is self.stage and not self.moment.begun:
            return sentences.about_cursor(carrying=self.editor.carried is not None)
        if isinstance(self.timeline, MazeTimeline):
            return sentences.about_maze(self.timeline, self.moment.begun)
        return sentences.about_search(self.timeline, self.moment.begun, self.player.line)

    def cards(self, theme: Theme) -> Sequence[Card]:
        timeline, states = self.timeline, self._states()
        if isinstance(timeline, MazeTimeline):
            return [cards.maze_card(timeline, self.moment.begun, theme)]
        if timeline.setup.is_race:
            return cards.race_cards(timeline, states, theme)
        shown = [
            cards.summary_card(timeline, states[0], theme),
            cards.code_card(timeline, states[0], self._live_line(), self.transport.line_commands),
            cards.queue_card(states[0], self.player.line is not None, [self.table.toggle]),
        ]
        return hiding(shown, quiz.GIVEAWAYS if self._hiding_answer() else ())

    def next_run(self) -> RunAction:
        setup = self._setup
        start = (
            _("Start the race")
            if setup.is_race
            else _("Run {search}").format(search=setup.searches[0].title)
        )
        if isinstance(self.timeline, SearchTimeline):
            return self.plain_run(start, _("Race again") if setup.is_race else _("Run again"))
        if self.player.at_end:
            return RunAction(start, self._run_on_maze)
        return RunAction(_("Build the maze"), self.player.play)

    def _hiding_answer(self) -> bool:
        return self.predict.is_next(self.moment.begun)

    def _answer(self, cell: Cell) -> bool:
        """Takes a cell as the answer to Predict's question. Returns False if there is none."""
        if not self.predict.asking:
            return False
        if verdict := quiz.judge(self._states()[0], cell):
            self.predict.answer(verdict)
        else:
            text = _("That cell isn’t waiting in the queue. Choose one on the frontier.")
            self.services.messages.show(text, Tone.REFUSAL)
        return True

    def _may_edit(self) -> bool:
        """Says whether a stroke may begin. If not, it tells the user why."""
        show = self.services.messages.show
        if isinstance(self.timeline, MazeTimeline) and not self.timeline.complete:
            # An edit would have to wait for the rest of it, with the window frozen.
            show(_("The maze is still being worked out. Draw on it in a moment."))
        elif not (self.predict.asking or self._is_between_questions()):
            return True
        elif not self.predict.remark:  # a double click must not cover the verdict
            show(_("Play on for the next question, or switch Predict off to draw."))
        return False

    def _is_between_questions(self) -> bool:
        """Says whether a click may be a late or second answer, which must not paint."""
        if (
            not self.predict.on
            or self.why_no_prediction()
            or isinstance(self.timeline, MazeTimeline)
        ):
            return False
        return bool(self.predict.remark) or not (self.player.at_start or self.player.at_end)

    def _run_on_maze(self) -> None:
        self.load(self.setup, Reason.RESTORE)
        self.player.play()

    def _board_to_edit(self) -> Board:
        return self.timeline.board if isinstance(self.timeline, MazeTimeline) else self._setup.board

    def _paint(self, board: Board, first: bool) -> None:
        self.load(self.setup.with_board(board), adjustment(first))

    def _place(self) -> _Place:
        """In the search. The end of one is the end of any other, however long."""
        timeline, player = self.timeline, self.player
        if isinstance(timeline, MazeTimeline):
            return _Place(Moment(0), playing=False)
        if timeline.complete and player.place.begun >= timeline.length:
            return _Place(Moment(END), playing=False)
        return _Place(
            player.place if player.playing else Moment(player.place.begun), player.playing
        )

    def _place_after_edit(self, first: bool) -> _Place:
        place = self._place()
        if place.moment.position != END:
            return place
        if not first and self._carried.moment.begun >= self.timeline.length:
            return self._carried  # the run didn't finish: a board earlier in this drag cut it short
        return place if self.solves_again else _Place(Moment(0), playing=False)

    def _load(self, setup: GridSetup, place: _Place) -> None:
        old, new = self._setup.board, setup.board
        if (old.width, old.height) != (new.width, new.height):
            self.stage.camera.fit()
        self._setup, self._carried = setup, place
        self._discard_timeline()
        self.timeline = self.player.timeline = SearchTimeline(setup)
        self.player.seek(*place.moment)
        self.player.playing = place.playing

    def _discard_timeline(self) -> None:
        """Lets a long race be freed one search in each frame. Freeing it all takes several."""
        if (
            isinstance(self.timeline, SearchTimeline)
            and self.timeline.length > _LONGEST_FREED_AT_ONCE
        ):
            self._discarded += self.timeline.replays

    def _pace(self) -> Pace:
        """Average and Fast take about as long whatever the length, but never crawl."""
        timeline = self.timeline
        if isinstance(timeline, MazeTimeline):
            return Pace(8, max(16, timeline.length / 5), max(32, timeline.length / 1.5))
        finale = TRACE_SECONDS if timeline.complete and timeline.runs[0].found else 0
        return Pace(2, max(4, timeline.length / 8), max(10, timeline.length / 2), finale)

    def _live_line(self) -> int | None:
        """Playing slowly passes through a step's lines. Any faster, they would only flicker."""
        player, (position, phase) = self.player, self.moment
        if player.playing and player.rate <= _FASTEST_WITH_LIVE_LINES and phase:
            lines = self.timeline.lines(position)
            return int(phase * lines) if lines > 1 else None
        return player.line

    def _states(self) -> list[SearchState]:
        timeline, line, step = self.timeline, self.player.line, self.moment.begun
        if isinstance(timeline, MazeTimeline):
            return []
        to_come = (
            self._looks_to_come()[1:]
            if (line or 0) >= LINES_BEFORE_LOOKS
            else self._looks_to_come()
        )
        return timeline.state(step, withheld=sum(look.queued is not None for look in to_come))

    def _looks_to_come(self) -> list[NeighbourCheck]:
        """While line stepping, the neighbour being looked at and those after it."""
        timeline, line = self.timeline, self.player.line
        if line is None or isinstance(timeline, MazeTimeline):
            return []
        return timeline.looks(self.player.position)[max(0, line - LINES_BEFORE_LOOKS) :]

    def _view_state(self) -> GridViewState:
        player, timeline = self.player, self.timeline
        moment = self.moment if player.line is None else Moment(self.moment.begun)
        running = player.playing and player.position < timeline.length - 1
        looked_at = (
            self._looks_to_come()[0].cell if (player.line or 0) >= LINES_BEFORE_LOOKS else None
        )
        rate = player.rate if running else 0
        return GridViewState(
            self.setup, timeline, moment, self._states(), rate, looked_at, self._hiding_answer()
        )

    def _listed_replay(self) -> Replay | None:
        if isinstance(self.timeline, MazeTimeline) or self._setup.is_race or self.predict.on:
            return None
        return self.timeline.replays[0]
