"""A surface to draw frames on. This base class needs no display, so export can use it."""

from collections.abc import Sequence
from functools import cached_property

import pygame

from game.ui.compositor import Compositor
from game.ui.events import Cursor
from game.ui.geometry import Point, Rect
from game.ui.placement import WindowState
from game.ui.sounds import Sound

_SMALLEST_LAYOUT = (800, 600)
_LARGEST_LAYOUT = (1920, 1200)
_PRESENTED_LAYOUT = (960, 540)  # so that 14-point text is a fortieth of the picture's height


class Screen:
    """A target for frames.

    A point is a pixel at 100% scaling, and a layout unit is a point at the usual zoom.
    """

    magnification = 1.0  # the interface scale that the user chose
    muted = False
    is_presenting = False

    def __init__(self, size: tuple[int, int]) -> None:
        self._surface = pygame.Surface(size, depth=32)

    @cached_property
    def compositor(self) -> Compositor:
        return Compositor()

    @property
    def surface(self) -> pygame.Surface:
        return self._surface

    @property
    def size(self) -> tuple[int, int]:
        """Returns the size in points."""
        return self.pointer_size

    @property
    def pointer_size(self) -> tuple[int, int]:
        """Returns the size in the units of pointer events, which vary with the system."""
        return self.surface.get_size()

    @property
    def state(self) -> WindowState | None:
        """Returns what to remember of the window, or None if it is not an ordinary window now."""
        return None

    @property
    def zoom(self) -> float:
        """Returns the points in one layout unit."""
        return self.zoom_at(self.magnification)

    def zoom_at(self, magnification: float) -> float:
        """Returns the zoom, which grows in a huge window but never exceeds what fits."""
        width, height = (max(1, side) for side in self.size)
        if self.is_presenting:
            return min(width / _PRESENTED_LAYOUT[0], height / _PRESENTED_LAYOUT[1])
        shrunk = min(width / _SMALLEST_LAYOUT[0], height / _SMALLEST_LAYOUT[1])
        grown = min(width / _LARGEST_LAYOUT[0], height / _LARGEST_LAYOUT[1])
        return min(shrunk, max(1, round(grown * 4) / 4) * magnification)

    @property
    def scale(self) -> float:
        """Returns the pixels in one layout unit."""
        # Both widths are whole numbers, so their exact ratio would vary during a resize.
        density = round(max(1, self.surface.get_width()) / max(1, self.size[0]), 2)
        return self.zoom * density

    def layout_point(self, pointer: Point) -> Point:
        """Converts the place of a pointer event to layout units."""
        (width, height), (across, down) = self.surface.get_size(), self.pointer_size
        x, y = pointer[0] * width / max(1, across), pointer[1] * height / max(1, down)
        return x / self.scale, y / self.scale

    def events(self) -> list[pygame.event.Event]:
        return []

    def present(self, cursor: Cursor, areas: Sequence[pygame.Rect]) -> None:
        """Shows the areas of the surface that have changed."""

    def accept_text_at(self, caret: Rect | None) -> None:
        """Tells the input method where the caret is, or that no text field has the focus."""

    def hide(self) -> None:
        """Takes the window off the desktop."""

    @property
    def is_full_screen(self) -> bool:
        return False

    def toggle_full_screen(self) -> None:
        pass

    def play(self, sound: Sound) -> None:
        if not self.muted:
            self.sound(sound)

    def sound(self, sound: Sound) -> None:
        pass

    def copy(self, text: str) -> bool:
        """Puts text on the clipboard, and says whether that succeeded."""
        return False

    def paste(self) -> str:
        """Returns the text on the clipboard, or an empty string."""
        return ""
