"""What the toolbar and its popups may ask of the pathfinding scene."""

from typing import Protocol

from game.algorithms.grid.mazes.table import Maze
from game.algorithms.grid.setup import GridSetup
from game.files.earlier_work import Worth
from game.scenes.grid.editing.editor import Editor
from game.scenes.grid.own_searches import OwnSearches
from game.scenes.grid.stage import GridStage
from game.scenes.workbench.reason import Reason
from game.scenes.workbench.undo import Undo
from game.ui.commands import Command
from game.ui.services import Services


class GridControls(Protocol):
    title: str
    services: Services
    editor: Editor
    own: OwnSearches
    stage: GridStage
    undo: Undo[GridSetup]
    worth: Worth
    inspector_command: Command
    solves_again: bool
    shows_order: bool
    inspector_open: bool

    @property
    def setup(self) -> GridSetup: ...

    def load(self, setup: GridSetup, reason: Reason, position: int = 0) -> None: ...

    def why_no_editing(self) -> str | None: ...

    def build_maze(self, maze: Maze, seed: int) -> None: ...
