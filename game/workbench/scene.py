"""The contract between the shell and a scene, and a small picture of a scene's work."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from game.core.timeline import HasTime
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
        """Says whether a tick would change anything."""
        return False

    @property
    def computing(self) -> bool:
        """Says whether `compute` has work to do."""
        return False

    @property
    def fade_key(self) -> Hashable:
        """Returns a value that changes when the picture would jump. The shell then fades to it."""
        return None

    @property
    def steady_key(self) -> object:
        """Returns a value that stays equal while a run plays and leaves the bars as they are."""
        return None

    def follow_run(self, canvas: Canvas) -> bool:
        """Updates only what a run changes. Returns False if the page must be arranged after all."""
        return False

    def message_area(self, window: Rect) -> Rect:
        """Returns the area at whose bottom a message shows."""
        return window.inset(16, 12)

    def compute(self, has_time: HasTime) -> None:
        """Does a little of a long computation. It is called in each frame."""
        return

    def tick(self, seconds: float) -> None:
        return

    def cancel_gesture(self) -> bool:
        """Cancels whatever the user had half done. Returns True if there was something."""
        return False


class Thumbnail(NamedTuple):
    caption: str
    draw: Callable[[Canvas, Rect], None]
