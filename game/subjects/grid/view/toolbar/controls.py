"""What the toolbar and its popups may ask of the pathfinding scene."""

from typing import Protocol

from game.core.files.earlier_work import Worth
from game.subjects.grid.model.mazes.table import Maze
from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.view.editing.editor import Editor
from game.subjects.grid.view.own_searches import OwnSearches
from game.subjects.grid.view.stage import GridStage
from game.ui.commands import Command
from game.ui.services import Services
from game.workbench.reason import Reason
from game.workbench.undo import Undo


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
