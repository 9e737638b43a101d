"""Choosing a maze to build."""

from functools import partial

from game.core.i18n import N_, _
from game.subjects.grid.model.mazes.table import MAZES, SHORTEST_SIDE, Maze, new_seed
from game.subjects.grid.model.setup import Origin
from game.subjects.grid.view.toolbar.controls import GridControls
from game.ui.commands import Command
from game.ui.widgets.buttons import Button
from game.ui.widgets.form import Field
from game.ui.widgets.text_field import TextField


class MazePicker:
    def __init__(self, scene: GridControls) -> None:
        self._scene = scene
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
        self.commands = [*map(self._maze, mazes), self.another]
        rebuild = Command(
            lambda: self._latest_maze().title,
            lambda: self._build(self._latest_maze(), int(self._seed.text)),
            "dices",
            why_not=self._why_no_rebuilding,
            about=N_("Build this maze from the seed"),
        )
        about = N_("The same seed and size give the same maze")
        self._seed = TextField("1", about, partial(scene.services.host.run, rebuild))
        self._origin_shown: Origin | None = None
        self._seed_fields = [Field(N_("Seed"), self._seed), Field("", Button(rebuild))]

    def _maze(self, maze: Maze) -> Command:
        return Command(maze.label, partial(self._build, maze), why_not=self._why_no_maze)

    def _latest_maze(self) -> Maze:
        origin = self._scene.setup.origin
        return origin.maze if origin else self._last_maze

    def _build(self, maze: Maze, seed: int | None = None) -> None:
        self._last_maze = maze
        if self._scene.services.host.focused is self._seed:
            self._scene.services.host.focused = None  # so that the keys work again
        self._scene.build_maze(maze, new_seed() if seed is None else seed)

    def seed_fields(self) -> list[Field]:
        """Returns the fields that build the latest maze again from a typed seed."""
        if (origin := self._scene.setup.origin) and origin != self._origin_shown:
            self._origin_shown = origin
            self._seed.fill(str(origin.seed))
        return self._seed_fields

    def _why_no_rebuilding(self) -> str | None:
        return (
            self._why_no_maze() if self._seed.text.isdecimal() else _("A seed is a whole number.")
        )

    def _why_no_maze(self) -> str | None:
        board = self._scene.setup.board
        if min(board.width, board.height) >= SHORTEST_SIDE:
            return None
        return _("A maze needs a board of {side}×{side} or more.").format(side=SHORTEST_SIDE)
