"""The real window."""

import os
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

import pygame

from game.core.errors import InputError
from game.core.i18n import _
from game.ui import placement
from game.ui.events import Cursor
from game.ui.geometry import Rect
from game.ui.placement import WindowState
from game.ui.screen import Screen
from game.ui.sounds import Sound
from game.ui.system import sdl, x11
from game.ui.system.framebuffers import Framebuffer, open_framebuffer
from game.ui.system.speaker import Speaker
from game.ui.system.text_input import TextInput

_SDL_SETTINGS = {
    "SDL_WINDOWS_DPI_SCALING": "1",
    "SDL_IME_SHOW_UI": "1",  # the input method's own list of candidates
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",
    "SDL_VIDEO_ALLOW_SCREENSAVER": "1",
    "SDL_VIDEO_X11_WMCLASS": "Stepwell",  # the name that a Linux dock shows
}
_MAY_ERASE_THE_WINDOW = (
    pygame.WINDOWEXPOSED,
    pygame.WINDOWSIZECHANGED,
    pygame.WINDOWSHOWN,
    pygame.WINDOWRESTORED,
    pygame.WINDOWMOVED,
)


def open_window(size: tuple[int, int] | None, last: WindowState, icon: pygame.Surface) -> Screen:
    """Opens a window of that size. With no size, it uses the last one, fitted to the desktop."""
    _start_display()
    if pygame.display.get_driver() == "x11":
        # Through OpenGL, SDL would redraw the whole window for any change, however small.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    # Other systems measure a window in points. X11 measures it in pixels.
    scaling = x11.desktop_scaling() if pygame.display.get_driver() == "x11" else 1
    desktop = Rect(*(part / scaling for part in sdl.usable_area()))
    place = placement.centred(size or placement.fitted(last.size, desktop), desktop)
    framebuffer = open_framebuffer(pygame.Rect([round(part * scaling) for part in place]), icon)
    if last.maximized and size is None:
        framebuffer.window.maximize()
    return Window(framebuffer, scaling)


def _start_display() -> None:
    for name, value in _SDL_SETTINGS.items():
        os.environ.setdefault(name, value)
    with suppress(pygame.error):
        pygame.display.init()
        # With no display, SDL picks a driver that shows nothing, and seems to hang.
        invisible = pygame.display.get_driver() in ("offscreen", "dummy", "evdev")
        if not invisible or os.environ.get("SDL_VIDEODRIVER"):
            sdl.remove_event_filter()
            return
    raise InputError(_("There is no display for a window. Use --json or --export FILE.png."))


class Window(Screen):
    def __init__(self, framebuffer: Framebuffer, scaling: float) -> None:
        """`scaling` is the number of the pointer's units in a point."""
        self._framebuffer = framebuffer
        self._handle = framebuffer.window
        self._scaling = scaling
        self._cursor = Cursor.ARROW
        self._was_maximized = False  # before it went to full screen
        self._speaker = Speaker()
        self._text_input = TextInput()

    @property
    def surface(self) -> pygame.Surface:
        return self._framebuffer.surface

    @property
    def pointer_size(self) -> tuple[int, int]:
        width, height = self._handle.size
        return width, height

    @property
    def size(self) -> tuple[int, int]:
        width, height = self.pointer_size
        return round(width / self._scaling), round(height / self._scaling)

    @property
    def state(self) -> WindowState | None:
        flags = sdl.window_flags(self._handle.id)
        if flags & (sdl.FULL_SCREEN | sdl.MINIMIZED):
            return None
        return WindowState(self.size, bool(flags & sdl.MAXIMIZED))

    def events(self) -> list[pygame.event.Event]:
        events = pygame.event.get()
        # pygame's event filter would have done this.
        for key, text in pairwise(events):
            if (key.type, text.type) == (pygame.KEYDOWN, pygame.TEXTINPUT):
                key.unicode = text.text
        if any(event.type == pygame.WINDOWFOCUSGAINED for event in events):
            self._text_input.refresh()  # SDL may have switched the input method back on
        if any(event.type in _MAY_ERASE_THE_WINDOW for event in events):
            self.compositor.forget()
        return events

    def present(self, cursor: Cursor, areas: Sequence[pygame.Rect]) -> None:
        if cursor is not self._cursor:
            self._cursor = cursor
            with suppress(pygame.error):  # some drivers have no cursors
                pygame.mouse.set_cursor(cursor.value)
        if areas:
            self._framebuffer.present(areas)

    def accept_text_at(self, caret: Rect | None) -> None:
        # On Windows, SDL wants this one rectangle in pixels.
        in_pixels = pygame.display.get_driver() == "windows"
        factor = self.scale if in_pixels else self.zoom * self._scaling
        self._text_input.follow(caret and pygame.Rect([round(part * factor) for part in caret]))

    def hide(self) -> None:
        self._handle.hide()

    @property
    def is_full_screen(self) -> bool:
        return bool(sdl.window_flags(self._handle.id) & sdl.FULL_SCREEN)

    def toggle_full_screen(self) -> None:
        if self.is_full_screen:
            self._handle.set_windowed()
            if self._was_maximized:
                self._handle.maximize()
        else:
            self._was_maximized = bool(sdl.window_flags(self._handle.id) & sdl.MAXIMIZED)
            self._handle.set_fullscreen(desktop=True)

    def sound(self, sound: Sound) -> None:
        self._speaker.play(sound)

    def copy(self, text: str) -> bool:
        return sdl.set_clipboard(text)

    def paste(self) -> str:
        return sdl.clipboard()
