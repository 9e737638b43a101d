"""The contract between the shell and a screen."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence

from game.playback.timeline import HasTime
from game.ui.canvas import Canvas
from game.ui.commands import Section
from game.ui.geometry import Rect
from game.ui.widgets.widget import Widget


class Scene(ABC):
    title: str  # marked with N_

    @abstractmethod
    def arrange(self, canvas: Canvas, area: Rect) -> list[Widget]:
        """Places the scene's widgets, and returns them from the back to the front."""

    @property
    def shortcuts(self) -> Sequence[Section]:
        return ()

    @property
    def moving(self) -> bool:
        """Whether a tick would change anything."""
        return False

    @property
    def computing(self) -> bool:
        """Whether there is work to do."""
        return False

    @property
    def composition(self) -> Hashable:
        """Changes when the picture would jump, so that the shell dissolves to it instead."""
        return None

    def compute(self, has_time: HasTime) -> None:
        """Long computing, a little in each frame."""
        return

    def tick(self, seconds: float) -> None:
        return

    def cancel_gesture(self) -> bool:
        """Abandons whatever the user had half done. True if there was something."""
        return False
