"""Something to draw frames on. On its own it needs no display, which is all that export wants."""

import pygame

from game.ui.sounds import Sound
from game.ui.widgets.widget import Cursor

DEFAULT_SIZE = (1280, 800)
_SMALLEST_LAYOUT = (800, 600)
_LARGEST_LAYOUT = (1920, 1200)


class Screen:
    magnification = 1.0  # the interface scale that the user chose
    muted = False

    def __init__(self, size: tuple[int, int]) -> None:
        self._surface = pygame.Surface(size, depth=32)

    @property
    def surface(self) -> pygame.Surface:
        return self._surface

    @property
    def size(self) -> tuple[int, int]:
        """In the units of pointer events, which on a dense display are larger than pixels."""
        return self.surface.get_size()

    @property
    def zoom(self) -> float:
        """The window's units in one layout unit."""
        return self.zoom_at(self.magnification)

    def zoom_at(self, magnification: float) -> float:
        """Enlarges the interface in a huge window, but never beyond what the window can hold."""
        width, height = (max(1, side) for side in self.size)
        shrunk = min(width / _SMALLEST_LAYOUT[0], height / _SMALLEST_LAYOUT[1])
        grown = min(width / _LARGEST_LAYOUT[0], height / _LARGEST_LAYOUT[1])
        return min(shrunk, max(1, round(grown * 4) / 4) * magnification)

    @property
    def scale(self) -> float:
        """Pixels in one layout unit."""
        return self.zoom * max(1, self.surface.get_width()) / max(1, self.size[0])

    def events(self) -> list[pygame.event.Event]:
        return []

    def present(self, cursor: Cursor) -> None:
        pass

    def toggle_full_screen(self) -> None:
        pass

    def play(self, sound: Sound) -> None:
        if not self.muted:
            self.sound(sound)

    def sound(self, sound: Sound) -> None:
        pass

    def copy(self, text: str) -> bool:
        """Puts text on the clipboard. False if there is none."""
        return False

    def paste(self) -> str:
        """The text on the clipboard, if there is any."""
        return ""
