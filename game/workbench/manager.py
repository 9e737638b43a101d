"""The scene manager."""

from typing import Any

from game.ui.services import Services
from game.workbench.autosave import Autosave
from game.workbench.controller import OwnFiles
from game.workbench.navigation import Navigation, PuzzleLinks
from game.workbench.scene import Scene
from game.workbench.tab import Tab
from game.workbench.workbench import Workbench


class SceneManager:
    """Every scene keeps its state, and stands still, while another shows."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self.autosave = Autosave(services)
        self.benches: dict[str, Workbench[Any]] = {}  # by name
        self.tabs: dict[str, Workbench[Any]] = {}  # by title, the scene that each last showed
        self._tab_of: dict[Scene, str] = {}
        self.current: Scene

    def add(self, tab: Tab, navigation: Navigation, puzzles: PuzzleLinks) -> None:
        for each in tab.scenes:
            self.benches[each.name] = bench = Workbench(
                each.name,
                each.title,
                each.controller,
                self._services,
                navigation,
                puzzles,
                self.autosave.keep,
            )
            self._tab_of[bench] = tab.title
            self.tabs.setdefault(tab.title, bench)

    def show(self, scene: Scene) -> None:
        """Switches to a scene. Only input does this, and input is read between ticks."""
        if scene is not self.current:
            self.current.cancel_gesture()
            self._services.messages.dismiss()
            self.current = scene
        if isinstance(scene, Workbench):
            self.autosave.resume(scene)
            self.tabs[self._tab_of[scene]] = scene

    @property
    def own_files(self) -> list[OwnFiles]:
        return [each.extras.files for each in self.benches.values() if each.extras.files]

    @property
    def bench(self) -> Workbench[Any] | None:
        """Returns the current scene, unless that is the home screen or the puzzles."""
        return self.current if isinstance(self.current, Workbench) else None
