"""A scene lent to a lesson, with what must be put back."""

from typing import Any

from game.scenes.shell.workbench import Workbench


class Loan:
    def __init__(self, scene: Workbench[Any]) -> None:
        self.scene = scene
        self._work = scene.saved()
        self._history = scene.undo.set_aside()
        self._speed = scene.player.speed
        self._inspector_open = scene.inspector_open
        self._predicting = scene.predict.on

    def give_back(self) -> None:
        scene = self.scene
        scene.open(self._work)
        scene.undo.history = self._history
        scene.player.speed = self._speed
        scene.inspector_open = self._inspector_open
        scene.predict.switch(self._predicting)
        scene.guide = None
