"""A scene that a lesson is using, and the state to restore afterwards."""

from typing import Any

from game.workbench.reason import Reason
from game.workbench.workbench import Workbench


class LessonSession:
    def __init__(self, scene: Workbench[Any]) -> None:
        self.scene = scene
        self._snapshot = scene.snapshot()
        self._history = scene.undo.set_aside()
        self._put_controls_back = scene.reset_controls()

    def give_back(self) -> None:
        self.scene.cancel_gesture()
        self.scene.load_snapshot(self._snapshot, Reason.RESTORE)
        self.scene.undo.history, self.scene.lesson_panel = self._history, None
        self._put_controls_back()
