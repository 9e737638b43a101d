"""What the toolbar and its popups may ask of the pathfinding scene."""

from typing import Protocol

from game.subjects.grid.model.mazes.table import Maze
from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.view.editor import Editor
from game.subjects.grid.view.own_searches import OwnSearches
from game.subjects.grid.view.stage import GridStage
from game.ui.services import Services
from game.workbench.workbench import Workbench


class GridControls(Protocol):
    bench: Workbench[GridSetup]
    services: Services
    editor: Editor
    own: OwnSearches
    stage: GridStage
    solves_again: bool
    shows_order: bool

    @property
    def setup(self) -> GridSetup: ...

    def why_no_editing(self) -> str | None: ...

    def build_maze(self, maze: Maze, seed: int) -> None: ...
