"""Something to draw frames on. On its own it needs no display, which is all that export wants."""

import pygame

from game.ui.widgets.widget import Cursor

DEFAULT_SIZE = (1280, 800)
_SMALLEST_LAYOUT = (800, 600)
_LARGEST_LAYOUT = (1920, 1200)


class Screen:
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
        """Shrinks the interface in a window too small for it, and enlarges it in a huge one."""
        width, height = (max(1, side) for side in self.size)
        shrunk = min(width / _SMALLEST_LAYOUT[0], height / _SMALLEST_LAYOUT[1])
        grown = min(width / _LARGEST_LAYOUT[0], height / _LARGEST_LAYOUT[1])
        return shrunk if shrunk < 1 else max(1, round(grown * 4) / 4)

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

    def copy(self, text: str) -> bool:
        """Puts text on the clipboard. False if there is none."""
        return False
