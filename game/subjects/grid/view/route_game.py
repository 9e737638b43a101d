"""The game of drawing a route: its input, its controls, its score and its finish."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Protocol

from game.core.document import Document
from game.core.files.records import Best
from game.core.i18n import N_, _
from game.core.player import Player
from game.subjects.grid.files.format import route_line
from game.subjects.grid.model.board import Cell
from game.subjects.grid.model.drawn_route import DrawnRoute
from game.subjects.grid.model.rules import Moves
from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.view.figures import number
from game.subjects.grid.view.modes.mode import Mode
from game.subjects.grid.view.modes.route import RouteMode
from game.subjects.grid.view.toolbar.controls import GridControls
from game.ui.canvas import Canvas
from game.ui.commands import Command, Gesture, Section
from game.ui.geometry import Rect
from game.ui.sounds import Sound
from game.ui.widgets.buttons import Button, icon_button
from game.ui.widgets.toolbar import Toolbar
from game.ui.widgets.widget import Interaction, Widget
from game.workbench.finish import FinishCard, GameResult, draw_confetti
from game.workbench.navigation import copy_command, puzzle_command
from game.workbench.scoreboard import Figure, GameBar, Panel, draw_scoreboard
from game.workbench.stars import ROUTE_SLACK, stars_for
from game.workbench.undo import Reason, adjustment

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


class RouteHost(GridControls, Protocol):
    mode: Mode
    player: Player


class _Scoreboard(Widget):
    def __init__(self, figures: Callable[[], list[Figure]]) -> None:
        self._figures = figures

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        draw_scoreboard(canvas, self.rect, self._figures(), self.rect.right)


class _Confetti(Widget):
    began = 0.0
    area = Rect()

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        with canvas.clipped(self.area):
            draw_confetti(canvas, self.area.centre, self.area.height / 700, self.began)


class RouteGame:
    def __init__(self, scene: RouteHost) -> None:
        self._scene = scene
        self._is_first_change = True  # of a drag
        self._finished_at = -float("inf")
        self._search_due: float | None = None
        self._new_best: tuple[Cell, ...] | None = None
        self._panel, self._confetti = Panel(), _Confetti()
        self._scoreboard, self._finish = _Scoreboard(self._figures), FinishCard(self.result)

        self.begin = Command(
            N_("Try it yourself"),
            lambda: scene.bench.load(scene.setup.as_route_puzzle(), Reason.EDIT),
            "route",
            ("Y",),
            self._why_no_game,
            about=N_("Draw your own route on this board, and compare it with the cheapest"),
        )
        self._leave = Command(N_("Back to the sandbox"), self.go_back, "pencil", ("Y",))
        self._again = Command(N_("Restart"), self._restart, "rotate-ccw", ("R",))
        self._try_again = replace(self._again, label=N_("Play again"))
        self._back_up = Command(
            N_("One cell back"),
            lambda: self._change(self._route.backed_up(), Reason.ADJUST),
            "delete",
            ("Backspace",),
            lambda: None if len(self._route.cells) > 1 else _("The route has not left the start."),
            repeats=True,
        )
        self._choose = puzzle_command(self._title, scene.bench.puzzles)
        copy = copy_command(scene.services, lambda: partial(route_line, scene.setup))
        undo, redo = scene.bench.undo.commands
        self.bar = GameBar([replace(undo, why_not=self._why_no_undo), self._back_up, self._again])
        self.toolbar = Toolbar(
            scene.services.host,
            [Button(self._choose), Button(self._leave)],
            [Button(copy), icon_button(redo)],
        )

    @property
    def is_drawing(self) -> bool:
        mode = self._scene.mode
        return isinstance(mode, RouteMode) and not mode.route.is_finished

    def note_change(self, setup: GridSetup) -> None:
        """Keeps the sandbox's board when a puzzle is about to replace it, until the puzzles end."""
        old, waiting = self._scene.setup, self._scene.bench.puzzles.waiting
        if setup.route and not old.route and old != GridSetup():
            waiting.put(SANDBOX, Document("grid", old))
        elif old.route and not setup.route:
            waiting.drop(SANDBOX)

    def shortcuts(self) -> Section:
        scene, commands = self._scene, [self._again, self._leave]
        if self.is_drawing:
            keys = _STRAIGHT_KEYS | ({} if self._route.moves is Moves.FOUR else _DIAGONAL_KEYS)
            commands += [
                Command(label, partial(self._step, right, down), keys=(key,), repeats=True)
                for key, (label, right, down) in keys.items()
            ]
        elif onward := scene.bench.puzzles.next_after(scene.setup.route_name):
            commands.append(onward)
        return Section(
            N_("Routes"),
            [*commands, self._back_up, *scene.bench.undo.commands, *scene.stage.view_commands],
            [Gesture(N_("Drag"), N_("Draw the route, or go back along it"))],
        )

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        """Places the stage below the scoreboard, or below the finish card."""
        card = self._finish.place(canvas, rect)
        height = self._finish.rect.height + 18 if card else max(64, min(88, rect.height / 7))
        stage = self._scene.stage.place(canvas, rect.cut_top(height)[1])
        self._confetti.area, self._confetti.began = rect, self._finished_at
        under = self._panel.place(canvas, rect) + (
            [] if card else self._scoreboard.place(canvas, rect)
        )
        return [*under, *stage, *[self._confetti] * bool(card), *card]

    def update(self) -> None:
        """Starts the search once the stars have been seen, unless the user has done so already."""
        motion, player = self._scene.services.motion, self._scene.player
        if self._search_due is not None and motion.now >= self._search_due:
            self._search_due = None
            if self.result() and player.at_start:
                player.play()

    def press(self, cell: Cell) -> None:
        self._is_first_change = True
        self.drag(cell)

    def drag(self, cell: Cell) -> None:
        if self.is_drawing and (route := self._route.dragged_to(cell)) != self._route:
            self._change(route, adjustment(self._is_first_change))
            self._is_first_change = False

    def result(self) -> GameResult | None:
        mode, scene = self._scene.mode, self._scene
        if not isinstance(mode, RouteMode) or self.is_drawing or (par := mode.par) is None:
            return None
        cost = mode.route.cost
        if cost > par:
            verdict = _("The cheapest route costs {par}.").format(par=number(par))
        else:
            verdict = _("Perfect! No route costs less.")
        return GameResult(
            _("Your route costs {cost}").format(cost=number(cost)),
            verdict,
            _("Your best yet!") if mode.route.cells == self._new_best else "",
            stars_for(cost, par, ROUTE_SLACK),
            self._finished_at,
            [
                self._try_again,
                scene.bench.puzzles.next_after(scene.setup.route_name) or self._leave,
            ],
        )

    @property
    def _mode(self) -> RouteMode:
        assert isinstance(self._scene.mode, RouteMode)
        return self._scene.mode

    @property
    def _route(self) -> DrawnRoute:
        return self._mode.route

    def _title(self) -> str:
        return self._scene.bench.puzzles.title(self._scene.setup.route_name) or _("Your own")

    def _figures(self) -> list[Figure]:
        mode = self._mode
        par, best = mode.par, self._scene.bench.puzzles.best(mode.setup.route_name)
        unknown = "–" if mode.timeline.complete else "…"
        figures = [
            Figure(
                _("cost / lowest"), number(mode.route.cost), unknown if par is None else number(par)
            )
        ]
        if best and par is not None:
            caption = _("best {cost}").format(cost=best.score)
            figures.append(Figure(caption, stars=stars_for(best.score, par, ROUTE_SLACK)))
        return figures

    def _step(self, right: int, down: int) -> None:
        x, y = self._route.head
        if (route := self._route.moved_to(Cell(x + right, y + down))) == self._route:
            self._scene.services.screen.play(Sound.REFUSAL)
            return
        self._change(route, Reason.ADJUST)
        self._scene.stage.camera.reveal((route.head.x + 0.5, route.head.y + 0.5), margin=60)

    def _change(self, route: DrawnRoute, reason: Reason) -> None:
        scene, key = self._scene, self._scene.setup.route_name
        scene.bench.load(replace(scene.setup, route=route.cells), reason)
        scene.player.jump(0)
        scene.services.messages.dismiss()
        scene.bench.puzzles.note_playing(key)
        scene.services.screen.play(Sound.FINISH if route.is_finished else Sound.MOVE)
        if route.is_finished:
            scene.services.host.cancel_drag()
            self._finished_at = scene.services.motion.now
            self._search_due = self._finished_at + _PAUSE_BEFORE_SEARCH
            is_ours = scene.bench.puzzles.title(key) is not None
            is_best = is_ours and scene.bench.puzzles.submit(key, Best(int(route.cost)))
            self._new_best = route.cells if is_best else None
        elif route.head == route.board.goal:
            scene.services.messages.show(_("Go to the bomb first, and then come back to the goal."))

    def _restart(self) -> None:
        self._scene.bench.load(self._scene.setup.as_route_puzzle(), Reason.EDIT)

    def go_back(self) -> None:
        """Goes back to the user's own board. A pasted puzzle's board will do if there is none."""
        scene = self._scene
        waiting = None if scene.bench.in_lesson else scene.bench.puzzles.waiting.get(SANDBOX)
        if waiting and isinstance(waiting.content, GridSetup):
            sandbox = waiting.content
        elif scene.bench.puzzles.title(scene.setup.route_name):
            sandbox = GridSetup()
        else:
            sandbox = replace(scene.setup, route=None)
        is_same_board = sandbox.board == scene.setup.board
        if is_same_board and len(self._route.cells) > 1:
            scene.bench.keep_work()
        scene.bench.load(sandbox, Reason.EDIT if is_same_board else Reason.REPLACE)

    def _why_no_undo(self) -> str | None:
        """The game's Undo button stays in this puzzle. Ctrl+Z also goes back to other work."""
        board = self._scene.setup.board
        if self._scene.bench.undo.leads_to(
            lambda setup: bool(setup.route) and setup.board == board
        ):
            return None
        return _("There is nothing to undo.")

    def _why_no_game(self) -> str | None:
        board = self._scene.setup.board
        if board.start == board.goal and not board.bomb:
            return _("The start and the goal are on one cell.")
        mode = self._scene.mode
        return mode.why_no_path() if mode.has_search else mode.why_no_editing()
