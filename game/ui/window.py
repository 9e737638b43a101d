"""The real window. All that differs between pygame and pygame-ce is here."""

import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

import pygame

from game.errors import InputError
from game.i18n import _
from game.ui.screen import DEFAULT_SIZE, Screen
from game.ui.sounds import Sound, Speaker
from game.ui.widgets.widget import Cursor

_TITLE = "Stepwell"
_PLAIN_TEXT = pygame.SCRAP_TEXT if sys.platform == "win32" else "text/plain;charset=utf-8"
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
    window = (_CommunityWindow if hasattr(pygame, "Window") else _PygameWindow)(size)
    window.handle.set_icon(icon)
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
    def __init__(self, handle: Any) -> None:
        self.handle = handle
        self._cursor = Cursor.ARROW
        self._full_screen = False
        self._speaker = Speaker()

    def events(self) -> list[pygame.event.Event]:
        return pygame.event.get()

    def present(self, cursor: Cursor) -> None:
        if cursor is not self._cursor:
            self._cursor = cursor
            with suppress(pygame.error):  # some drivers have no cursors
                pygame.mouse.set_cursor(cursor.value)

    def toggle_full_screen(self) -> None:
        self._full_screen = not self._full_screen
        if self._full_screen:
            self.handle.set_fullscreen(desktop=True)
        else:
            self.handle.set_windowed()

    def sound(self, sound: Sound) -> None:
        self._speaker.play(sound)

    def copy(self, text: str) -> bool:
        try:
            self._put_on_clipboard(text)
        except (pygame.error, NotImplementedError):
            return False
        return True

    def paste(self) -> str:
        try:
            return self._get_from_clipboard()
        except (pygame.error, NotImplementedError, UnicodeError):
            return ""

    def _put_on_clipboard(self, text: str) -> None:
        raise NotImplementedError

    def _get_from_clipboard(self) -> str:
        raise NotImplementedError


class _PygameWindow(_Window):
    def __init__(self, size: tuple[int, int]) -> None:
        pygame.display.set_caption(_TITLE)
        pygame.display.set_mode(size, pygame.RESIZABLE)
        # The display module can't come back from full screen to the size that it had.
        super().__init__(import_module("pygame._sdl2.video").Window.from_display_module())

    @property
    def surface(self) -> pygame.Surface:
        return pygame.display.get_surface()

    def present(self, cursor: Cursor) -> None:
        super().present(cursor)
        pygame.display.flip()

    def _put_on_clipboard(self, text: str) -> None:
        pygame.scrap.init()
        pygame.scrap.put(_PLAIN_TEXT, text.encode())

    def _get_from_clipboard(self) -> str:
        pygame.scrap.init()
        return (pygame.scrap.get(_PLAIN_TEXT) or b"").rstrip(b"\0").decode(errors="replace")


class _CommunityWindow(_Window):
    """pygame-ce's own Window class, which alone gives every pixel of a dense display."""

    def __init__(self, size: tuple[int, int]) -> None:
        super().__init__(vars(pygame)["Window"](_TITLE, size, resizable=True, allow_high_dpi=True))

    @property
    def surface(self) -> pygame.Surface:
        surface: pygame.Surface = self.handle.get_surface()
        return surface

    @property
    def size(self) -> tuple[int, int]:
        width, height = self.handle.size
        return width, height

    def present(self, cursor: Cursor) -> None:
        super().present(cursor)
        self.handle.flip()

    def _put_on_clipboard(self, text: str) -> None:
        vars(pygame.scrap)["put_text"](text)

    def _get_from_clipboard(self) -> str:
        return str(vars(pygame.scrap)["get_text"]())
