"""The pathfinding scene: which mode is showing, and how a run continues after an edit."""

from collections.abc import Callable, Sequence
from typing import Any

from game.core.files.earlier_work import Worth
from game.core.i18n import N_, _
from game.core.player import Pace
from game.core.timeline import END, HasTime, Moment, Timeline
from game.subjects.grid.model.board import FLOOR, Board, Cell
from game.subjects.grid.model.mazes.table import Maze
from game.subjects.grid.model.setup import GridSetup, Origin, blank_setup, is_blank, pack_setup
from game.subjects.grid.model.trace import SearchTrace
from game.subjects.grid.view import quiz, sentences
from game.subjects.grid.view.board_files import BoardFiles
from game.subjects.grid.view.counterexample import Counterexamples
from game.subjects.grid.view.editor import Editor
from game.subjects.grid.view.expansions import ExpansionTable
from game.subjects.grid.view.modes.maze import MazeMode
from game.subjects.grid.view.modes.mode import Mode, ModeContext, RunPosition
from game.subjects.grid.view.modes.moving import FlowMode, WalkerMode
from game.subjects.grid.view.modes.own_search import OwnMode
from game.subjects.grid.view.modes.route import RouteMode
from game.subjects.grid.view.modes.search import SearchMode
from game.subjects.grid.view.own_searches import OwnSearches
from game.subjects.grid.view.route_game import RouteGame
from game.subjects.grid.view.stage import GridStage, GridViewState
from game.subjects.grid.view.toolbar.boards import MazePicker
from game.subjects.grid.view.toolbar.tools import GridTools
from game.ui.commands import Section
from game.ui.messages import Tone
from game.ui.theme import Theme
from game.ui.widgets.buttons import Button
from game.ui.widgets.dialog import Task
from game.ui.widgets.toolbar import Toolbar
from game.workbench.cards import Card
from game.workbench.controller import Extras, Play, Quiz, Work
from game.workbench.inspector import NUMBERS
from game.workbench.status import Status
from game.workbench.undo import Reason, adjustment
from game.workbench.workbench import Workbench

_LONGEST_FREED_AT_ONCE = 1_100_000  # steps
_MOST_CELLS_OF_A_TASK = 24  # so that a lesson's few walls push no drawing out of Earlier work


class GridController:
    def __init__(self, bench: Workbench[GridSetup]) -> None:
        self.bench, self.player = bench, bench.player
        self.services = services = bench.services
        bench.inspector_open = False
        self._wrong_guess: tuple[Cell, int] | None = None  # and the step that it was for
        self._carried = RunPosition()  # from the setup before this one
        self._stroke_is_on_the_way = False
        self._discarded: list[SearchTrace] = []
        self.editor = Editor(services, lambda: self.mode.board, self._paint, self._may_edit)
        self.stage = GridStage(
            services.motion, self.editor, self._view_state, lambda: self.setup, self._answer
        )
        self.table = ExpansionTable(self._listed_trace, self.player, services)
        self.routes = RouteGame(bench, self.stage, self._why_no_par)
        counterexamples = Counterexamples(bench)
        self.own = OwnSearches(bench, counterexamples)
        mazes, try_it = MazePicker(bench, self.build_maze), self.routes.begin
        self.tools = GridTools(
            bench, self.stage, self.editor, self.own, self.table, mazes, try_it, self._why_no_board
        )
        self._controls: GridTools | RouteGame = self.tools
        self._context = ModeContext(bench, self.editor, self.table.toggle, counterexamples.fool)
        self.mode: Mode = SearchMode(self._context, blank_setup(services.screen.is_upright))
        self.player.timeline = self.mode.timeline
        self.boards = BoardFiles(bench, lambda: self.mode)
        self.extras = Extras(
            Work(
                pack_setup,
                is_worth_keeping=self._is_worth_keeping,
                worth_after=self._worth_after,
                discards_much=self._discards_work,
                goes_beyond=self._has_work_beyond,
                shaped=lambda it: blank_setup(services.screen.is_upright) if is_blank(it) else it,
                position=lambda: self.mode.search_position.moment.begun,
                pending=self._pending,
            ),
            Play(lambda: self._controls.bar, _unfinished_puzzle),
            Quiz(
                lambda position: self.mode.should_ask(position),
                lambda: self.mode.why_no_prediction(),
                lambda: not (self.setup.route or self.setup.own_code),
            ),
            self.own.code,
            self.boards.own_files,
            self.own.take,
            run_action=lambda: self.mode.run_button_action(),
            place_stage=lambda canvas, rect: self._controls.place(canvas, rect),
            side_panel=lambda: self._controls.side_panel(),
            button=lambda: counterexamples.back if counterexamples.is_showing else self._compare(),
            status=self._status,
            fade_key=lambda: (self.mode.fade_key, len(self.setup.racers)),
            update=self._update,
            cancel_gesture=self._cancel_gesture,
            reset_controls=self._reset_controls,
        )

    @property
    def setup(self) -> GridSetup:
        return self.mode.setup

    @property
    def timeline(self) -> Timeline[Any, Any]:
        return self.mode.timeline

    @property
    def toolbar(self) -> Toolbar:
        return self._controls.toolbar

    @property
    def shortcuts(self) -> Sequence[Section]:
        return self._controls.shortcuts

    def pace(self) -> Pace:
        return self.mode.pace()

    def show(self, setup: GridSetup, position: int, reason: Reason) -> None:
        is_adjustment = reason in (Reason.ADJUST, Reason.DRAG)
        if is_adjustment and self.mode.adjust(setup):
            return
        if self.setup.route and reason is not Reason.REPLACE and self.mode.adjust(setup):
            self.player.jump(position)
            return
        if _needs_cards(setup) and not _needs_cards(self.setup):
            self.bench.inspector_open = True
        if not is_adjustment:
            self.editor.abandon()
        elif self.setup.history and not setup.history and self.mode.is_on_the_way:
            text = _("This is a new run, with all your drawing there from the start.")
            self.services.messages.show(text)
        if not self.bench.in_lesson:
            self.routes.note_change(setup)
        if setup.route or setup.own_code:
            self.bench.predict.switch(False)
        # Undo keeps the run's place too, unless that place is what is being undone.
        is_undo = reason is Reason.UNDO and setup != self.setup and not setup.route
        if is_adjustment or (is_undo and self.bench.saved_position):
            self._carried = self._position_after_edit(first=reason is not Reason.DRAG)
        else:
            self._carried = RunPosition(Moment(position))
        if reason is Reason.REPLACE or setup.board.size != self.setup.board.size:
            self.stage.camera.fit()
        self._switch_mode(self._search_mode(setup))
        self.player.seek(*self._carried.moment)
        self.player.playing = self._carried.playing

    def _discards_work(self, setup: GridSetup, reason: Reason) -> bool:
        """Says whether the board is cleared or cropped, or code that has no file leaves it."""
        names = {code.name for code in setup.own_code}
        is_dropped = (not code.file and code.name not in names for code in self.setup.own_code)
        return any(is_dropped) or self._discards_drawing(setup, reason)

    def _discards_drawing(self, setup: GridSetup, reason: Reason) -> bool:
        old, new = self.setup.board, setup.board
        if new.size != old.size:
            return new.drawn_cells < old.drawn_cells
        is_stroke = self.editor.in_stroke and reason is not Reason.EDIT
        return not is_stroke and old.drawn_cells > new.drawn_cells == 0

    def _worth_after(self, setup: GridSetup, reason: Reason) -> Worth:
        old, new, is_other_work = self.setup.board, setup.board, reason is Reason.REPLACE
        known = [] if is_other_work else [code.source for code in self.setup.own_code]
        if any(not code.file and code.source not in known for code in setup.own_code):
            return Worth.MADE  # pasted code is nowhere else
        if is_other_work:
            if setup.route and self.bench.puzzles.title(setup.route_name):
                return Worth.SMALL
            return Worth.MADE if new.drawn_cells and not setup.origin else Worth.GIVEN
        if self._discards_drawing(setup, reason) and not new.drawn_cells:
            return Worth.GIVEN
        if new.size != old.size:
            return self.bench.worth
        if new.cells != old.cells:
            return Worth.MADE
        is_played = new.markers != old.markers or len(setup.route or ()) > 1
        return max(self.bench.worth, Worth.SMALL) if is_played else self.bench.worth

    def _has_work_beyond(self, start: GridSetup) -> bool:
        now, before = self.setup.board.terrain, start.board.terrain
        is_new = now != FLOOR if now.shape != before.shape else (now != FLOOR) & (now != before)
        return int(is_new.sum()) > _MOST_CELLS_OF_A_TASK

    def _is_worth_keeping(self, setup: GridSetup) -> bool:
        is_ours = setup.route and self.bench.puzzles.title(setup.route_name)
        return not is_blank(setup) and not (is_ours and not _unfinished_puzzle(setup))

    def _update(self, has_time: HasTime) -> None:
        if self._discarded:
            self._discarded.pop()
        self.editor.apply()
        self.routes.update()
        self.own.adopt_moves()

    def _reset_controls(self) -> Callable[[], None]:
        options, put_the_brush_back = self.tools.options, self.editor.reset()
        solved_again, options.solves_again = options.solves_again, True

        def put_back() -> None:
            options.solves_again = solved_again
            put_the_brush_back()

        return put_back

    def _pending(self) -> tuple[str, Task] | None:
        task = self.mode.pending_task()
        return (N_("Building the maze, to save it"), task) if task else None

    def build_maze(self, maze: Maze, seed: int) -> None:
        self.editor.stop()
        # A maze that is as it was built is not kept, or mazes would fill the list.
        if self.setup.origin is None or self.bench.worth > Worth.GIVEN:
            self.bench.keep_work()
        self.bench.undo.checkpoint()
        self.bench.file_stem, self.bench.worth = "", Worth.GIVEN
        self._switch_mode(MazeMode(self._context, self.tools.examples.leave(), Origin(maze, seed)))
        self.player.jump(0)
        self.player.play()

    def _cancel_gesture(self) -> bool:
        carrying = self.editor.carried is not None
        self.editor.stop()
        return carrying or self.tools.close_panel()

    def _why_no_board(self) -> str | None:
        return None if self.mode.has_search else self.mode.why_no_editing()

    def _why_no_par(self) -> str | None:
        return self.mode.why_no_path() if self.mode.has_search else self.mode.why_no_editing()

    def sentence(self) -> str:
        has_cursor = self.services.host.focused is self.stage and not self.stage.pen
        if has_cursor and not (self.bench.moment.begun or self.bench.predict.asking):
            return sentences.about_cursor(self.editor)
        return self.mode.sentence()

    def cards(self, theme: Theme) -> Sequence[Card]:
        return self.mode.cards(theme)

    def _status(self, theme: Theme) -> Status | None:
        return None if self.setup.is_race or self.setup.route else self.mode.status(theme)

    def _compare(self) -> Button | None:
        """Predict can't follow a race, so this has its place."""
        return self.tools.compare_button if self.setup.is_race else None

    def _search_mode(self, setup: GridSetup) -> Mode:
        search = None if setup.is_race else setup.searches[0]
        if setup.route:
            self.routes.mode = RouteMode(self._context, setup)
            return self.routes.mode
        if setup.own_code:
            return OwnMode(self._context, setup, self.own)
        if search and search.walks:
            return WalkerMode(self._context, setup)
        if search and search.is_field and not setup.board.bomb:
            return FlowMode(self._context, setup)
        return SearchMode(self._context, setup)

    def _switch_mode(self, mode: Mode) -> None:
        if self.timeline.length > _LONGEST_FREED_AT_ONCE:
            # Freeing a whole long race would take several frames, so each frame frees one search.
            self._discarded += (state.trace for state in self.mode.states)
        self.mode = mode
        self.stage.pen = game = self.routes if mode.setup.route else None
        self._controls = game or self.tools
        self.player.timeline = mode.timeline

    def _position_after_edit(self, first: bool) -> RunPosition:
        position = self.mode.search_position
        if position.moment.position != END:
            return position
        if not first and self.editor.in_stroke and self._stroke_is_on_the_way:
            # The walk ended in the middle of this stroke, which may let it go on.
            return RunPosition(Moment(self.timeline.length), self._carried.playing)
        if not first and self._carried.moment.begun >= self.timeline.length:
            return self._carried  # the run didn't finish: a board earlier in this drag cut it short
        return position if self.tools.options.solves_again else RunPosition()

    def _answer(self, cell: Cell) -> bool:
        """Takes a cell as the answer to Predict. Returns False if no question is being asked."""
        if not self.bench.predict.asking:
            return False
        if verdict := quiz.judge(self.mode.states[0], cell):
            self._wrong_guess = None if verdict.right else (cell, self.player.position + 1)
            self.bench.predict.answer(verdict)
        else:
            text = _("That cell isn’t waiting in the queue. Choose one on the frontier.")
            self.services.messages.show(text, Tone.REFUSAL)
        return True

    def _may_edit(self) -> bool:
        """Says whether a stroke may begin. If not, it tells the user why."""
        reason = self.mode.why_no_editing()
        if reason and not self.bench.predict.remark:  # a double click must not cover the verdict
            self.services.messages.show(reason)
        return not reason

    def _paint(self, board: Board, first: bool) -> None:
        if first:
            self._stroke_is_on_the_way = self.mode.is_on_the_way
        self.bench.load(self.mode.edited(board, self._stroke_is_on_the_way), adjustment(first))

    def _view_state(self) -> GridViewState:
        player, moment = self.player, self.bench.moment
        running = player.playing and player.position < self.timeline.length - 1
        guess, step = self._wrong_guess or (None, None)
        return GridViewState(
            self.mode,
            moment if player.line is None else Moment(moment.begun),
            player.rate if running else 0,
            self.bench.predict.is_next(moment.begun) or self.bench.is_hidden(NUMBERS),
            self.tools.options.shows_order,
            guess if moment == (step, 0) and self.bench.predict.remark else None,
            self.bench.layout.is_picture,
            self.bench.layout.is_stage_only,
            self.bench.in_lesson or self.bench.predict.on,
            not self.bench.in_lesson,
        )

    def _listed_trace(self) -> SearchTrace | None:
        return None if self.bench.predict.on or self.bench.in_lesson else self.mode.single_trace


def _needs_cards(setup: GridSetup) -> bool:
    """The user's code, and a scenario's published length, are only in the inspector."""
    return bool(setup.own_code or setup.published)


def _unfinished_puzzle(setup: GridSetup) -> str | None:
    route = setup.drawn_route
    return setup.route_name if len(route.cells) > 1 and not route.is_finished else None
