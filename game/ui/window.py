"""The real window. All that differs between pygame and pygame-ce is here."""

import os
import sys
from contextlib import suppress
from typing import Any

import pygame

from game.errors import InputError
from game.i18n import _
from game.ui.screen import DEFAULT_SIZE, Screen
from game.ui.widgets.widget import Cursor

_TITLE = "Stepwell"
_SDL_SETTINGS = {
    "SDL_WINDOWS_DPI_SCALING": "1",
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",
    "SDL_VIDEO_ALLOW_SCREENSAVER": "1",
}


def open_window(size: tuple[int, int] | None, icon: pygame.Surface) -> Screen:
    """With no size, the default one, or less on a small desktop."""
    _start_display()
    if size is None:
        across, down = pygame.display.get_desktop_sizes()[0]
        size = min(DEFAULT_SIZE[0], across - 40), min(DEFAULT_SIZE[1], down - 90)
    # Only pygame-ce has a Window class, and only that gives every pixel of a dense display.
    window = _DenseWindow(size, icon) if hasattr(pygame, "Window") else _PlainWindow(size, icon)
    pygame.key.set_repeat(350, 60)
    return window


def _start_display() -> None:
    for name, value in _SDL_SETTINGS.items():
        os.environ.setdefault(name, value)
    with suppress(pygame.error):
        pygame.display.init()
        # Left to itself with no display, SDL picks a driver that shows nothing, and seems to hang.
        invisible = pygame.display.get_driver() in ("offscreen", "dummy", "evdev")
        if not invisible or os.environ.get("SDL_VIDEODRIVER"):
            return
    raise InputError(_("There is no display for a window. Use --json or --export FILE.png."))


class _Window(Screen):
    def __init__(self) -> None:
        self._cursor = Cursor.ARROW
        self._full_screen = False

    def events(self) -> list[pygame.event.Event]:
        return pygame.event.get()

    def present(self, cursor: Cursor) -> None:
        if cursor is not self._cursor:
            self._cursor = cursor
            with suppress(pygame.error):  # some drivers have no cursors
                pygame.mouse.set_cursor(cursor.value)

    def copy(self, text: str) -> bool:
        try:
            if hasattr(pygame.scrap, "put_text"):  # pygame-ce
                pygame.scrap.put_text(text)
            else:
                pygame.scrap.init()
                kind = "text/plain;charset=utf-8" if sys.platform != "win32" else pygame.SCRAP_TEXT
                pygame.scrap.put(kind, text.encode())
        except (pygame.error, NotImplementedError):
            return False
        return True


class _PlainWindow(_Window):
    def __init__(self, size: tuple[int, int], icon: pygame.Surface) -> None:
        super().__init__()
        self._windowed_size = size
        pygame.display.set_caption(_TITLE)
        pygame.display.set_icon(icon)
        pygame.display.set_mode(size, pygame.RESIZABLE)

    @property
    def surface(self) -> pygame.Surface:
        return pygame.display.get_surface()

    def present(self, cursor: Cursor) -> None:
        super().present(cursor)
        pygame.display.flip()

    def toggle_full_screen(self) -> None:
        self._full_screen = not self._full_screen
        if self._full_screen:
            self._windowed_size = self.size
            pygame.display.set_mode(pygame.display.get_desktop_sizes()[0], pygame.FULLSCREEN)
        else:
            pygame.display.set_mode(self._windowed_size, pygame.RESIZABLE)


class _DenseWindow(_Window):
    def __init__(self, size: tuple[int, int], icon: pygame.Surface) -> None:
        super().__init__()
        self._window: Any = vars(pygame)["Window"](
            _TITLE, size, resizable=True, allow_high_dpi=True
        )
        self._window.set_icon(icon)

    @property
    def surface(self) -> pygame.Surface:
        surface: pygame.Surface = self._window.get_surface()
        return surface

    @property
    def size(self) -> tuple[int, int]:
        width, height = self._window.size
        return width, height

    def present(self, cursor: Cursor) -> None:
        super().present(cursor)
        self._window.flip()

    def toggle_full_screen(self) -> None:
        self._full_screen = not self._full_screen
        if self._full_screen:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()
