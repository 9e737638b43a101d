"""The game of drawing a route: its input, its controls, its score and its finish."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from game.core.document import Document
from game.core.files.records import Best
from game.core.i18n import N_, _
from game.subjects.grid.files.format import route_line
from game.subjects.grid.model.board import Cell
from game.subjects.grid.model.drawn_route import DrawnRoute
from game.subjects.grid.model.rules import Moves
from game.subjects.grid.model.setup import GridSetup, blank_setup, is_blank
from game.subjects.grid.view.modes.route import RouteMode
from game.subjects.grid.view.stage import GridStage
from game.ui.canvas import Canvas
from game.ui.commands import Command, Gesture, Section
from game.ui.geometry import Rect
from game.ui.sounds import Sound
from game.ui.widgets.buttons import Button, icon_button
from game.ui.widgets.toolbar import Toolbar
from game.ui.widgets.widget import Interaction, Widget
from game.workbench.finish import FinishCard, GameResult, draw_confetti, finish_sound
from game.workbench.navigation import copy_command, puzzle_command
from game.workbench.numerals import number
from game.workbench.scoreboard import Figure, GameBar, Panel, draw_scoreboard
from game.workbench.stars import MOST_STARS, ROUTE_SLACK, stars_for
from game.workbench.undo import Reason, adjustment
from game.workbench.workbench import Workbench

SANDBOX = "sandbox"  # its key among the work that waits
_PAUSE_BEFORE_SEARCH = 1.4  # seconds, in which the stars appear
_STRAIGHT_KEYS = {
    "Up": (N_("Draw up"), 0, -1),
    "Down": (N_("Draw down"), 0, 1),
    "Left": (N_("Draw left"), -1, 0),
    "Right": (N_("Draw right"), 1, 0),
}
_DIAGONAL_KEYS = {
    "Home": (N_("Draw up and left"), -1, -1),
    "PageUp": (N_("Draw up and right"), 1, -1),
    "End": (N_("Draw down and left"), -1, 1),
    "PageDown": (N_("Draw down and right"), 1, 1),
}
_LEAST_BOARD = 170  # the height that a small screen must have left under the finish card


class _Overlay(Widget):
    def __init__(self, paint: Callable[[Canvas], None]) -> None:
        self._paint = paint

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        self._paint(canvas)


class RouteGame:
    """The controls that replace the sandbox's while the board is a puzzle."""

    mode: RouteMode  # of the latest puzzle

    def __init__(
        self, bench: Workbench[GridSetup], stage: GridStage, why_no_par: Callable[[], str | None]
    ) -> None:
        self._bench, self._stage, self._why_no_par = bench, stage, why_no_par

        self._is_first_change = True  # of a drag
        self._finished_at = -float("inf")
        self._search_due: float | None = None
        self._new_best: tuple[Cell, ...] | None = None
        self._panel, self._finish = Panel(), FinishCard(self.result)
        self._scoreboard, self._confetti = _Overlay(self._draw_score), _Overlay(self._draw_confetti)

        self.begin = Command(
            N_("Try it yourself"),
            lambda: bench.load(bench.setup.as_route_puzzle(), Reason.EDIT),
            "route",
            ("Y",),
            self._why_no_game,
            about=N_("Draw your own route on this board, and compare it with the cheapest"),
        )
        self._leave = Command(N_("Back to the sandbox"), self.go_back, "pencil", ("Y",))
        self._again = Command(N_("Restart"), self._restart, "rotate-ccw", ("R",))
        self._try_again = replace(self._again, label=N_("Play again"))
        self._show_answer = Command(
            N_("Show the answer"),
            bench.player.play,
            "eye",
            ("Space",),
            about=N_("Let A* find the cheapest route"),
        )
        self._back_up = Command(
            N_("One cell back"),
            lambda: self._change(self._route.backed_up(), Reason.ADJUST),
            "delete",
            ("Backspace",),
            lambda: None if len(self._route.cells) > 1 else _("The route has not left the start."),
            repeats=True,
        )
        self._choose = puzzle_command(self._title, bench.puzzles)
        copy = copy_command(bench.services, lambda: partial(route_line, bench.setup))
        undo, redo = bench.undo.commands
        self._bar = GameBar([replace(undo, why_not=self._why_no_undo), self._back_up, self._again])
        self.toolbar = Toolbar(
            bench.services.host,
            [Button(self._choose), Button(self._leave)],
            [Button(copy), icon_button(redo)],
        )

    @property
    def is_drawing(self) -> bool:
        return bool(self._route.cells) and not self._route.is_finished

    @property
    def bar(self) -> GameBar | None:
        return self._bar if self.is_drawing else None

    def side_panel(self) -> None: ...

    def note_change(self, setup: GridSetup) -> None:
        """Keeps the sandbox's board when a puzzle is about to replace it, until the puzzles end."""
        old, waiting = self._bench.setup, self._bench.puzzles.waiting
        if setup.route and not old.route and not is_blank(old):
            waiting.put(SANDBOX, Document("grid", old))
        elif old.route and not setup.route:
            waiting.drop(SANDBOX)

    @property
    def shortcuts(self) -> Sequence[Section]:
        bench, commands = self._bench, [self._again, self._leave]
        if self.is_drawing:
            keys = _STRAIGHT_KEYS | ({} if self._route.moves is Moves.FOUR else _DIAGONAL_KEYS)
            commands += [
                Command(label, partial(self._step, right, down), keys=(key,), repeats=True)
                for key, (label, right, down) in keys.items()
            ]
        elif onward := bench.puzzles.next_after(bench.setup.route_name):
            commands.append(onward)
        commands += [self._back_up, *bench.undo.commands, *self._stage.view_commands]
        drag = Gesture(N_("Drag"), N_("Draw the route, or go back along it"), N_("Drag"))
        playback = [] if self.is_drawing else [bench.transport.shortcuts]
        return [Section(N_("Routes"), commands, [drag]), *playback]

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        """Places the stage below the scoreboard, or below the finish card."""
        card = self._finish.place(canvas, rect)
        height = self._finish.rect.height + 18 if card else max(64, min(88, rect.height / 7))
        is_answering = (
            (result := self.result())
            and result.stars < MOST_STARS
            and not self._bench.player.at_start
        )
        if is_answering and canvas.is_compact and rect.height - height < _LEAST_BOARD:
            return self._stage.place(canvas, rect)  # the card comes back at the first step
        self._stage.left_margin = 0
        stage = self._stage.place(canvas, rect.cut_top(height)[1])

        over = [self._confetti, *card] if card else []
        under = [] if card else self._scoreboard.place(canvas, rect)
        return [*self._panel.place(canvas, rect), *under, *stage, *over]

    def update(self) -> None:
        """Starts the search after a perfect route. After any other, it would spoil the next try."""
        motion, player = self._bench.services.motion, self._bench.player
        if self._search_due is not None and motion.now >= self._search_due:
            self._search_due = None
            if (result := self.result()) and result.stars == MOST_STARS and player.at_start:
                player.play()

    def press(self, cell: Cell) -> None:
        self._is_first_change = True
        self.drag(cell)

    def drag(self, cell: Cell) -> None:
        if self.is_drawing and (route := self._route.dragged_to(cell)) != self._route:
            self._change(route, adjustment(self._is_first_change))
            self._is_first_change = False

    def result(self) -> GameResult | None:
        bench = self._bench
        if not bench.setup.route or self.is_drawing or (par := self.mode.par) is None:
            return None
        cost = self._route.cost
        if cost > par:
            verdict = _("The cheapest route costs {par}.").format(par=number(par))
        else:
            verdict = _("Perfect! No route costs less.")
        onward = bench.puzzles.next_after(bench.setup.route_name) or self._leave
        return GameResult(
            _("Your route costs {cost}").format(cost=number(cost)),
            verdict,
            _("Your best yet!") if self._route.cells == self._new_best else "",
            stars_for(cost, par, ROUTE_SLACK),
            self._finished_at,
            [*[self._show_answer] * (cost > par), self._try_again, onward],
        )

    @property
    def _route(self) -> DrawnRoute:
        return self._bench.setup.drawn_route

    def _title(self) -> str:
        return self._bench.puzzles.title(self._bench.setup.route_name) or _("Your own")

    def _draw_confetti(self, canvas: Canvas) -> None:
        if result := self.result():
            with canvas.clipped(area := self._panel.rect):
                draw_confetti(canvas, area.centre, area.height / 700, result.at, result.stars)

    def _draw_score(self, canvas: Canvas) -> None:
        mode = self.mode
        par, best = mode.par, self._bench.puzzles.best(mode.setup.route_name)
        lowest = number(par) if mode.timeline.complete else "…"
        figures = [Figure(_("cost / lowest"), number(mode.route.cost), lowest)]
        if best and par is not None:
            caption = _("best {cost}").format(cost=best.score)
            figures.append(Figure(caption, stars=stars_for(best.score, par, ROUTE_SLACK)))
        draw_scoreboard(canvas, self._panel.rect, figures, self._panel.rect.right)

    def _step(self, right: int, down: int) -> None:
        x, y = self._route.head
        if (route := self._route.moved_to(Cell(x + right, y + down))) == self._route:
            self._bench.services.screen.play(Sound.REFUSAL)
            return
        self._change(route, Reason.ADJUST)
        self._stage.camera.reveal((route.head.x + 0.5, route.head.y + 0.5), margin=60)

    def _change(self, route: DrawnRoute, reason: Reason) -> None:
        bench, key = self._bench, self._bench.setup.route_name
        bench.load(replace(bench.setup, route=route.cells), reason)
        bench.player.jump(0)
        bench.services.messages.dismiss()
        bench.puzzles.note_playing(key)
        result = self.result()
        bench.services.screen.play(finish_sound(result.stars) if result else Sound.MOVE)
        if route.is_finished:
            bench.services.host.cancel_drag()
            self._finished_at = bench.services.motion.now
            self._search_due = self._finished_at + _PAUSE_BEFORE_SEARCH
            is_ours = bench.puzzles.title(key) is not None
            is_best = is_ours and bench.puzzles.submit(key, Best(int(route.cost)))
            self._new_best = route.cells if is_best else None
        elif route.head == route.board.goal:
            bench.services.messages.show(_("Go to the bomb first, and then come back to the goal."))

    def _restart(self) -> None:
        self._bench.load(self._bench.setup.as_route_puzzle(), Reason.EDIT)

    def go_back(self) -> None:
        """Goes back to the user's own board. A pasted puzzle's board will do if there is none."""
        bench = self._bench
        waiting = None if bench.in_lesson else bench.puzzles.waiting.get(SANDBOX)
        if waiting and isinstance(waiting.content, GridSetup):
            sandbox = waiting.content
        elif bench.puzzles.title(bench.setup.route_name):
            sandbox = blank_setup(self._bench.services.screen.is_upright)
        else:
            sandbox = replace(bench.setup, route=None)
        is_same_board = sandbox.board == bench.setup.board
        if is_same_board and len(self._route.cells) > 1:
            bench.keep_work()
        bench.load(sandbox, Reason.EDIT if is_same_board else Reason.REPLACE)

    def _why_no_undo(self) -> str | None:
        """The game's Undo button stays in this puzzle. Ctrl+Z also goes back to other work."""
        undo, board = self._bench.undo, self._bench.setup.board
        is_here = undo.leads_to(lambda setup: bool(setup.route) and setup.board == board)
        return None if is_here else _("There is nothing to undo.")

    def _why_no_game(self) -> str | None:
        board = self._bench.setup.board
        if board.start == board.goal and not board.bomb:
            return _("The start and the goal are on one cell.")
        return self._why_no_par()
