"""Choosing a maze to build, and the panel with the board's size, weights and seed."""

from collections.abc import Callable
from functools import partial

from game.core.errors import InputError
from game.core.i18n import N_, _
from game.subjects.grid.model.board import Board, check_size
from game.subjects.grid.model.mazes.table import MAZES, SHORTEST_SIDE, Maze
from game.subjects.grid.model.setup import GridSetup, Origin
from game.subjects.grid.view.editor import Editor
from game.subjects.grid.view.stage import GridStage
from game.ui.commands import Command
from game.ui.messages import Tone
from game.ui.widgets.buttons import Button, icon_button
from game.ui.widgets.form import Field
from game.ui.widgets.groups import Strip
from game.ui.widgets.slider import NumberSlider
from game.ui.widgets.text_field import TextField
from game.workbench.undo import Reason, adjustment
from game.workbench.values import new_seed
from game.workbench.workbench import Workbench

_SIDES = [*range(SHORTEST_SIDE, 61), *range(61, 202, 10), *range(251, 502, 50)]
_FITTED_CELL = 22
_NO_WEIGHTS = N_("There are no weights on the board.")


class MazePicker:
    def __init__(self, bench: Workbench[GridSetup], build: Callable[[Maze, int], None]) -> None:
        self._bench, self._start_building = bench, build
        self._last_maze = MAZES["division"]
        self.another = Command(
            N_("Another maze like this"),
            lambda: self._build(self._latest_maze()),
            "dices",
            ("M",),
            self._why_no_maze,
            about=N_("Build a new maze"),
        )
        mazes = sorted(MAZES.values(), key=lambda maze: not maze.perfect)
        self.commands = list(map(self._maze, mazes))
        rebuild = Command(
            lambda: self._latest_maze().title,
            lambda: self._build(self._latest_maze(), int(self._seed.text)),
            "dices",
            why_not=self._why_no_rebuilding,
            about=N_("Build this maze from the seed"),
        )
        about = N_("The same seed and size give the same maze")
        self._seed = TextField("1", about, partial(bench.services.host.run, rebuild))
        self._origin_shown: Origin | None = None
        self._seed_fields = [Field(N_("Seed"), self._seed), Field("", Button(rebuild))]

    def _maze(self, maze: Maze) -> Command:
        build = partial(self._build, maze)
        return Command(maze.label, build, why_not=self._why_no_maze, about=maze.method)

    def _latest_maze(self) -> Maze:
        origin = self._bench.setup.origin
        return origin.maze if origin else self._last_maze

    def _build(self, maze: Maze, seed: int | None = None) -> None:
        self._last_maze = maze
        if self._bench.services.host.focused is self._seed:
            self._bench.services.host.focused = None  # so that the keys work again
        self._start_building(maze, new_seed() if seed is None else seed)

    def seed_fields(self) -> list[Field]:
        """Returns the fields that build the latest maze again from a typed seed."""
        if (origin := self._bench.setup.origin) and origin != self._origin_shown:
            self._origin_shown = origin
            self._seed.fill(str(origin.seed))
        return self._seed_fields

    def _why_no_rebuilding(self) -> str | None:
        is_number = self._seed.text.isdecimal()
        return self._why_no_maze() if is_number else _("A seed is a whole number.")

    def _why_no_maze(self) -> str | None:
        board = self._bench.setup.board
        if min(board.width, board.height) >= SHORTEST_SIDE:
            return None
        return _("A maze needs a board of {side}×{side} or more.").format(side=SHORTEST_SIDE)


class BoardOptions:
    def __init__(
        self, bench: Workbench[GridSetup], editor: Editor, stage: GridStage, mazes: MazePicker
    ) -> None:
        self._bench, self._editor, self._stage, self._mazes = bench, editor, stage, mazes
        self._before_resizing: Board | None = None
        self._size_shown = 0, 0
        self._typed = [
            TextField("", about, self._use_typed, width=66)
            for about in (N_("Type the width"), N_("Type the height"))
        ]
        use = icon_button(Command(N_("Use this size"), self._use_typed, "check"))
        width = NumberSlider(
            N_("Cells across"),
            _SIDES,
            lambda: bench.setup.board.width,
            lambda width, first: self._resize(int(width), bench.setup.board.height, first),
        )
        height = NumberSlider(
            N_("Cells down"),
            _SIDES,
            lambda: bench.setup.board.height,
            lambda height, first: self._resize(bench.setup.board.width, int(height), first),
        )
        fit = Command(
            N_("Fit the window"),
            self._fit_window,
            "scan",
            about=N_("As many cells as fill the stage"),
        )
        reweigh = Command(
            lambda: _("Make them all {weight}").format(weight=editor.weight),
            self._reweigh,
            why_not=lambda: None if bench.setup.board.has_weights else _(_NO_WEIGHTS),
            about=N_("Give every weighted cell the brush’s weight"),
        )
        self._fields = [
            Field(N_("Size"), Strip([*self._typed, use])),
            Field(N_("Width"), width),
            Field(N_("Height"), height),
            Field("", Button(fit)),
            Field(N_("Weights"), Button(reweigh)),
        ]

    def fields(self) -> list[Field]:
        if self._size_shown != (size := self._bench.setup.board.size):
            self._size_shown = size
            for field, side in zip(self._typed, size, strict=True):
                field.fill(str(side))
        return [*self._fields, *self._mazes.seed_fields()]

    def _use_typed(self) -> None:
        sides = [field.text.strip() for field in self._typed]
        try:
            if not all(side.isdecimal() and len(side) < 10 for side in sides):
                raise InputError(_("Type the width and the height, with digits only."))
            width, height = map(int, sides)
            check_size(width, height, shortest_side=2)
        except InputError as error:
            self._bench.services.messages.show(str(error), Tone.REFUSAL)
        else:
            self._resize(width, height)
            self._bench.services.host.focused = None

    def _reweigh(self) -> None:
        setup, weight = self._bench.setup, self._editor.weight
        self._bench.load(setup.with_board(setup.board.reweighted(weight)), Reason.ADJUST)

    def _resize(self, width: int, height: int, first: bool = True) -> None:
        """Resizes the board as it was when the drag began, so that shrinking is not permanent."""
        setup = self._bench.setup
        if first or not self._before_resizing:
            self._before_resizing = setup.board
        resized = self._before_resizing.resized(width, height)
        self._bench.load(setup.with_board(resized), adjustment(first))

    def _fit_window(self) -> None:
        """Resizes the board to fill the stage. Its sides are odd, because that suits the mazes."""
        across, down = (int(side // _FITTED_CELL) - 1 for side in self._stage.panes[0].area[2:])
        self._resize(max(SHORTEST_SIDE, across | 1), max(SHORTEST_SIDE, down | 1))
