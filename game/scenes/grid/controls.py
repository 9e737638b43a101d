"""What the toolbar and its popups may ask of the pathfinding scene."""

from collections.abc import Callable
from typing import Protocol

from game.algorithms.grid.mazes.table import Maze
from game.algorithms.grid.setup import GridSetup
from game.scenes.grid.editor import Editor
from game.scenes.grid.stage import GridStage
from game.scenes.workbench.undo import Undo
from game.ui.commands import Command
from game.ui.services import Services


class GridControls(Protocol):
    title: str
    services: Services
    editor: Editor
    stage: GridStage
    undo: Undo[GridSetup]
    inspector_command: Command
    keep_work: Callable[[], None]
    solves_again: bool

    @property
    def setup(self) -> GridSetup: ...

    def change(self, setup: GridSetup, first: bool = True) -> None:
        """Keeps the run's place in time."""

    def edit(self, setup: GridSetup, position: int = 0) -> None:
        """Goes back to the start."""

    def start_over(self, setup: GridSetup, position: int = 0) -> None:
        """Does the same, and keeps the work that it replaces."""

    def build_maze(self, maze: Maze, seed: int) -> None: ...
