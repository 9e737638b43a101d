"""Choosing a maze to build."""

from functools import partial

from game.algorithms.grid.mazes.table import MAZES, SHORTEST_SIDE, Maze, new_seed
from game.i18n import N_, _
from game.scenes.grid.controls import GridControls
from game.ui.commands import Command
from game.ui.widgets.buttons import Button
from game.ui.widgets.form import Field
from game.ui.widgets.groups import Strip
from game.ui.widgets.menus import Dropdown, menu
from game.ui.widgets.text_field import TextField


class MazePicker:
    def __init__(self, scene: GridControls) -> None:
        self._scene = scene
        self._last_maze = MAZES["division"]
        self.another = Command(
            N_("Another of the same"),
            lambda: self._build(self._latest_maze()),
            "dices",
            ("M",),
            self._why_no_maze,
            about=N_("Build a new maze"),
        )
        mazes = (
            [self._maze(each) for each in MAZES.values() if each.perfect is kind]
            for kind in (True, False)
        )
        self.menu = Dropdown(N_("Build a maze"), menu(*mazes, [self.another]), N_("Mazes"))

    def _maze(self, maze: Maze) -> Command:
        return Command(maze.label, partial(self._build, maze), why_not=self._why_no_maze)

    def _latest_maze(self) -> Maze:
        origin = self._scene.setup.origin
        return origin.maze if origin else self._last_maze

    def _build(self, maze: Maze, seed: int | None = None) -> None:
        self._last_maze = maze
        self._scene.build_maze(maze, new_seed() if seed is None else seed)

    def seed_field(self) -> Field:
        """Returns a field that rebuilds the latest maze from a typed seed."""
        services, origin = self._scene.services, self._scene.setup.origin

        def build() -> None:
            services.host.close()
            self._build(self._latest_maze(), int(seed.text))

        def why_not() -> str | None:
            return self._why_no_maze() if seed.text.isdecimal() else _("A seed is a whole number.")

        command = Command(
            lambda: self._latest_maze().title,
            build,
            "dices",
            why_not=why_not,
            about=N_("Build this maze from the seed"),
        )
        seed = TextField(
            str(origin.seed if origin else 1),
            N_("The same seed and size give the same maze"),
            partial(services.host.run, command),
            width=100,
        )
        return Field(N_("Seed"), Strip([seed, Button(command)]))

    def _why_no_maze(self) -> str | None:
        board = self._scene.setup.board
        if min(board.width, board.height) >= SHORTEST_SIDE:
            return None
        return _("A maze needs a board of {side}×{side} or more.").format(side=SHORTEST_SIDE)
