"""The pathfinding scene: which mode is showing, and how a run continues after an edit."""

from collections.abc import Callable, Sequence
from typing import Any

from game.core.files.earlier_work import Worth
from game.core.i18n import N_, _
from game.core.player import Pace
from game.core.timeline import END, HasTime, Moment, Timeline
from game.student.code import OwnCode
from game.student.recorder.entries import looks_like_a_search
from game.subjects.grid.model.board import FLOOR, Board, Cell
from game.subjects.grid.model.drawn_route import DrawnRoute
from game.subjects.grid.model.mazes.table import Maze
from game.subjects.grid.model.setup import GridSetup, Origin, pack_setup
from game.subjects.grid.model.trace import SearchTrace
from game.subjects.grid.view import quiz, sentences
from game.subjects.grid.view.board_files import BoardFiles
from game.subjects.grid.view.counterexample import Counterexamples
from game.subjects.grid.view.editor import Editor
from game.subjects.grid.view.expansions import ExpansionTable
from game.subjects.grid.view.modes.flow import FlowMode
from game.subjects.grid.view.modes.maze import MazeMode
from game.subjects.grid.view.modes.mode import CardCommands, Mode, RunPosition
from game.subjects.grid.view.modes.own_search import OwnMode
from game.subjects.grid.view.modes.route import RouteMode
from game.subjects.grid.view.modes.search import SearchMode
from game.subjects.grid.view.modes.walker import WalkerMode
from game.subjects.grid.view.own_searches import OwnSearches
from game.subjects.grid.view.route_game import RouteGame
from game.subjects.grid.view.stage import GridStage, GridViewState
from game.subjects.grid.view.toolbar.drawing_tools import Rail
from game.subjects.grid.view.toolbar.tools import GridTools
from game.ui.canvas import Canvas
from game.ui.commands import Section
from game.ui.geometry import Rect
from game.ui.messages import Tone
from game.ui.theme import Theme
from game.ui.widgets.dialog import Task
from game.ui.widgets.toolbar import CachedBar, Toolbar
from game.ui.widgets.widget import Widget
from game.workbench.cards import Card
from game.workbench.controller import Extras, Play, Quiz, Work
from game.workbench.inspector import NUMBERS
from game.workbench.undo import Reason, adjustment
from game.workbench.workbench import Workbench

_LONGEST_FREED_AT_ONCE = 1_100_000  # steps
_MOST_CELLS_OF_A_TASK = 24  # so that a lesson's few walls push no drawing out of Earlier work


class GridController:
    def __init__(self, bench: Workbench[GridSetup]) -> None:
        self.bench, self.player = bench, bench.player
        self.services = services = bench.services
        self.mode: Mode = SearchMode(bench, GridSetup(), self._card_commands)
        self.player.timeline = self.mode.timeline
        self.solves_again = True  # after an edit to a finished run
        self._wrong_guess: tuple[Cell, int] | None = None  # and the step that it was for
        self.shows_order = False  # of a finished search's expansions, on its cells
        self._carried = RunPosition()  # from the setup before this one
        self._stroke_is_on_the_way = False
        self._discarded: list[SearchTrace] = []
        self.editor = Editor(services, lambda: self.mode.board, self._paint, self._may_edit)
        self.stage = GridStage(
            services.motion, self.editor, self._view_state, lambda: self.setup, self._answer
        )
        self.table = ExpansionTable(self._listed_trace, self.player, services)
        self.routes = RouteGame(self)
        self._counterexamples = Counterexamples(bench)
        self.own = OwnSearches(bench, self._counterexamples)
        self.stage.pen = lambda: self.routes if self.is_route else None
        inspecting = [*self.bench.transport.line_commands, self.table.toggle, self.table.copy]
        inspecting.append(self.own.code.command)
        self._tools = GridTools(self, inspecting, self.routes.begin)
        self._rail = CachedBar(self._tools.rail)
        self.boards = BoardFiles(bench, lambda: self.mode)
        self.extras = Extras(
            Work(
                pack_setup,
                is_worth_keeping=self._is_worth_keeping,
                worth_after=self._worth_after,
                discards_much=self._discards_work,
                goes_beyond=self._has_work_beyond,
                position=lambda: self.mode.search_position.moment.begun,
                pending=self._pending,
            ),
            Play(
                lambda: self.routes.bar if self.routes.is_drawing else None, self._unfinished_puzzle
            ),
            Quiz(
                lambda position: self.mode.should_ask(position),
                lambda: self.mode.why_no_prediction(),
                lambda: not (self.setup.route or self.setup.own_code),
            ),
            self.own.code,
            self.boards.own_files,
            self._take_code,
            run_action=lambda: self.mode.run_button_action(),
            place_stage=self._place_stage,
            side_panel=self._side_panel,
            button=lambda: self._counterexamples.back if self._counterexamples.is_showing else None,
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
    def is_route(self) -> bool:
        return self.setup.route is not None

    @property
    def toolbar(self) -> Toolbar:
        return self.routes.toolbar if self.is_route else self._tools.toolbar

    @property
    def shortcuts(self) -> Sequence[Section]:
        if not self.is_route:
            return self._tools.shortcuts, self.bench.playback_keys
        playback = [] if self.routes.is_drawing else [self.bench.transport.shortcuts]
        return [self.routes.shortcuts(), *playback]

    def pace(self) -> Pace:
        return self.mode.pace()

    def _place_stage(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        self.stage.left_margin = 0 if self.is_route or self.bench.layout.is_bare else Rail.WIDTH + 8
        if self.is_route:
            return self.routes.place(canvas, rect)
        stage = self.stage.place(canvas, rect)
        rail = Rect(rect.x + 12, rect.y + 12, Rail.WIDTH, self.stage.view.height - 6)
        return stage if self.bench.layout.is_bare else stage + self._rail.place(canvas, rail)

    def _take_code(self, code: OwnCode) -> bool:
        if is_taken := not self.is_route and code.looks_like(looks_like_a_search):
            self.own.use(code)
        return is_taken

    def _unfinished_puzzle(self, setup: GridSetup) -> str | None:
        route = DrawnRoute(setup.board, setup.rules.moves, setup.route or ())
        return setup.route_name if len(route.cells) > 1 and not route.is_finished else None

    def show(self, setup: GridSetup, position: int, reason: Reason) -> None:
        is_adjustment = reason in (Reason.ADJUST, Reason.DRAG)
        if is_adjustment and self.mode.adjust(setup):
            return
        if self.is_route and reason is not Reason.REPLACE and self.mode.adjust(setup):
            self.player.jump(position)
            return
        if not is_adjustment:
            self.editor.abandon()
        elif self.setup.history and not setup.history and self.mode.is_on_the_way:
            self.services.messages.show(
                _("This is a new run, with all your drawing there from the start.")
            )
        if not self.bench.in_lesson:
            self.routes.note_change(setup)
        if setup.route or setup.own_code:
            self.bench.predict.switch(False)
        # Undo keeps the run's place too, unless that place is what is being undone.
        if is_adjustment or (
            reason is Reason.UNDO and setup != self.setup and self.bench.saved_position
        ):
            self._carried = self._position_after_edit(first=reason is not Reason.DRAG)
        else:
            self._carried = RunPosition(Moment(position))
        if setup.route and reason is Reason.UNDO:
            self._carried = RunPosition(Moment(position))
        old, new = self.setup.board, setup.board
        if reason is Reason.REPLACE or (old.width, old.height) != (new.width, new.height):
            self.stage.camera.fit()
        self._switch_mode(self._search_mode(setup))
        self.player.seek(*self._carried.moment)
        self.player.playing = self._carried.playing

    def _discards_work(self, setup: GridSetup, reason: Reason) -> bool:
        """Says whether the board is being cleared, or made too small for what is drawn on it."""
        old, new = self.setup.board, setup.board
        if (new.width, new.height) != (old.width, old.height):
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
        if self._discards_work(setup, reason) and not new.drawn_cells:
            return Worth.GIVEN
        if (new.width, new.height) != (old.width, old.height):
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
        return setup != GridSetup() and not (is_ours and not self._unfinished_puzzle(setup))

    def _update(self, has_time: HasTime) -> None:
        if self._discarded:
            self._discarded.pop()
        self.editor.apply()
        self.routes.update()
        self.own.adopt_moves()

    def _reset_controls(self) -> Callable[[], None]:
        put_the_brush_back, solved_again = self.editor.reset(), self.solves_again
        self.solves_again = True

        def put_back() -> None:
            self.solves_again = solved_again
            put_the_brush_back()

        return put_back

    def _pending(self) -> tuple[str, Task] | None:
        task = self.mode.pending_task()
        return (N_("Building the maze, to save it"), task) if task else None

    def build_maze(self, maze: Maze, seed: int) -> None:
        self.editor.stop()
        if (
            self.setup.origin is None or self.bench.worth > Worth.GIVEN
        ):  # or mazes would fill the list
            self.bench.keep_work()
        self.bench.undo.checkpoint()
        self.bench.file_stem, self.bench.worth = "", Worth.GIVEN
        self._switch_mode(MazeMode(self.bench, self.setup, Origin(maze, seed)))
        self.player.jump(0)
        self.player.play()

    def _cancel_gesture(self) -> bool:
        carrying = self.editor.carried is not None
        self.editor.stop()
        return carrying or self._tools.close_panel()

    def _side_panel(self) -> Widget | None:
        if self.is_route:
            return None
        if self.own.code.settings.is_open and not self._tools.panel:
            return self.own.code.settings.panel
        return self._tools.panel or (
            self.table if self.table.is_open and not self.bench.in_lesson else None
        )

    def why_no_editing(self) -> str | None:
        return None if self.mode.has_search else self.mode.why_no_editing()

    def sentence(self) -> str:
        has_cursor = self.services.host.focused is self.stage and not self.is_route
        if has_cursor and not (self.bench.moment.begun or self.bench.predict.asking):
            return sentences.about_cursor(self.editor)
        return self.mode.sentence()

    def cards(self, theme: Theme) -> Sequence[Card]:
        return self.mode.cards(theme)

    def _search_mode(self, setup: GridSetup) -> Mode:
        search = None if setup.is_race else setup.searches[0]
        if setup.route:
            return RouteMode(self.bench, setup, self._card_commands)
        if setup.own_code:
            return OwnMode(self.bench, setup, self._card_commands, self.own)
        if search and search.walks:
            return WalkerMode(self.bench, setup, self._card_commands)
        if search and search.is_field and not setup.board.bomb:
            return FlowMode(self.bench, setup, self._card_commands, self.mode)
        return SearchMode(self.bench, setup, self._card_commands)

    def _card_commands(self) -> CardCommands:
        return CardCommands(self.table.toggle, self._counterexamples.fool, self.editor)

    def _switch_mode(self, mode: Mode) -> None:
        if self.timeline.length > _LONGEST_FREED_AT_ONCE:
            # Freeing a whole long race would take several frames, so each frame frees one search.
            self._discarded += (state.trace for state in self.mode.states)
        self.mode = mode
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
        return position if self.solves_again else RunPosition()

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
            self.shows_order,
            guess if moment == (step, 0) and self.bench.predict.remark else None,
        )

    def _listed_trace(self) -> SearchTrace | None:
        return None if self.bench.predict.on else self.mode.single_trace
