"""The scene manager."""

from functools import cached_property
from typing import Any

from game.core.files.settings import Settings
from game.puzzles.progress import Progress
from game.subjects.grid.view.scene import GridScene
from game.ui.services import Services
from game.workbench.autosave import Autosave
from game.workbench.home import HomeScene
from game.workbench.scene import Scene
from game.workbench.subjects import SUBJECTS
from game.workbench.workbench import Workbench


class SceneManager:
    """Every scene keeps its state, and stands still, while another shows."""

    def __init__(self, services: Services, settings: Settings) -> None:
        self._services = services
        self._messages = services.messages
        self.subjects: list[Workbench[Any]] = [each.scene(services) for each in SUBJECTS.values()]
        self.tabs: dict[str, Workbench[Any]] = {}  # by title, the scene that each last showed
        for scene in self.subjects:
            self.tabs.setdefault(scene.tab or scene.title, scene)
        self.autosave = Autosave(services)
        self.progress = Progress(self, services, settings)
        for scene in self.subjects:
            scene.puzzles = self.progress
        self.home = HomeScene(self.show, self.autosave, self.subjects, self.progress)
        self.current: Scene = self.home

    def show(self, scene: Scene) -> None:
        """Switches to a scene. Only input does this, and input is read between ticks."""
        if scene is not self.current:
            self.current.cancel_gesture()
            self._messages.dismiss()
            self.current = scene
        if isinstance(scene, Workbench):
            scene.prepare()
            self.autosave.resume(scene)
            self.tabs[scene.tab or scene.title] = scene

    @cached_property
    def puzzle_screen(self) -> Scene:
        from game.puzzles.screen import PuzzleScreen  # most launches don't need it

        return PuzzleScreen(self.progress, self._services)

    def named(self, name: str) -> Workbench[Any]:
        return next(scene for scene in self.subjects if scene.name == name)

    @property
    def grid(self) -> GridScene:
        """Returns the scene that opens boards."""
        return next(scene for scene in self.subjects if isinstance(scene, GridScene))

    @property
    def subject(self) -> Workbench[Any] | None:
        """Returns the current scene, unless that is the home screen or the puzzles."""
        return self.current if isinstance(self.current, Workbench) else None
