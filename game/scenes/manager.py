"""The scene manager."""

from typing import Any

from game.scenes.fibonacci.scene import FibonacciScene
from game.scenes.filing.autosave import Autosave
from game.scenes.grid.scene import GridScene
from game.scenes.hanoi.scene import HanoiScene
from game.scenes.home import HomeScene
from game.scenes.scene import Scene
from game.scenes.workbench.workbench import Workbench
from game.ui.services import Services


class SceneManager:
    """Every scene keeps its state, and stands still, while another shows."""

    def __init__(self, services: Services) -> None:
        self._messages = services.messages
        self.hanoi = HanoiScene(services)
        self.fibonacci = FibonacciScene(services)
        self.grid = GridScene(services)
        self.subjects: tuple[Workbench[Any], ...] = (self.hanoi, self.fibonacci, self.grid)
        self.autosave = Autosave(services)
        self.home = HomeScene(self.show, self.autosave, self.hanoi, self.fibonacci, self.grid)
        self.current: Scene = self.home

    def show(self, scene: Scene) -> None:
        """Only input switches scenes, and input is read between ticks."""
        if scene is not self.current:
            self.current.cancel_gesture()
            self._messages.dismiss()
            self.current = scene
        if isinstance(scene, Workbench):
            self.autosave.resume(scene)

    def named(self, name: str) -> Workbench[Any]:
        return next(scene for scene in self.subjects if scene.name == name)

    @property
    def subject(self) -> Workbench[Any] | None:
        """The current scene, unless that is the home screen."""
        return self.current if isinstance(self.current, Workbench) else None
