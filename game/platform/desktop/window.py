"""The real window, and the loop that runs in it."""

import ctypes
import gc
import os
import re
import sys
import time
from contextlib import suppress
from itertools import pairwise

import pygame

from game.app import App
from game.core.errors import InputError
from game.core.i18n import _
from game.platform.desktop import sdl
from game.platform.desktop.framebuffers import Framebuffer, open_framebuffer
from game.platform.desktop.painter import surface_of
from game.platform.desktop.screen import SurfaceScreen
from game.platform.desktop.speaker import Speaker
from game.ui.display_list import Sketch
from game.ui.events import Cursor
from game.ui.geometry import Rect, clamp
from game.ui.screen import Screen, WindowState
from game.ui.sounds import Sound

# NumPy and pygame give way to other threads at each call. This is how soon a frame goes on.
THREAD_SWITCH = 0.0001
_FRAME = 1 / 60
_TITLE_BAR, _BORDER = 38, 6  # points
_USUAL_DPI = 96
_CURSORS = {
    Cursor.ARROW: pygame.SYSTEM_CURSOR_ARROW,
    Cursor.HAND: pygame.SYSTEM_CURSOR_HAND,
    Cursor.MOVE: pygame.SYSTEM_CURSOR_SIZEALL,
    Cursor.TEXT: pygame.SYSTEM_CURSOR_IBEAM,
    Cursor.DRAW: pygame.SYSTEM_CURSOR_CROSSHAIR,
}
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


def run(app: App) -> None:
    """Gives the app its frames until it ends."""
    sys.setswitchinterval(THREAD_SWITCH)
    gc.freeze()  # scanning all imported objects would make a collection take several frames
    gc.set_threshold(2000)  # as in Python 3.13; at 700, every frame's operations set one off
    app.restart_clock()
    due = time.perf_counter()
    while app.running:
        app.frame()
        due = max(due + _FRAME, time.perf_counter())
        time.sleep(max(0.0, due - time.perf_counter()))


def open_window(size: tuple[int, int] | None, last: WindowState, icon: Sketch) -> Screen:
    """Opens a window of that size. With no size, it uses the last one, fitted to the desktop."""
    _start_display()
    if pygame.display.get_driver() == "x11":
        # Through OpenGL, SDL would redraw the whole window for any change, however small.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    # Other systems measure a window in points. X11 measures it in pixels.
    scaling = desktop_scaling() if pygame.display.get_driver() == "x11" else 1
    desktop = Rect(*(part / scaling for part in sdl.usable_area()))
    place = centred(size or fitted(last.size, desktop), desktop)
    pixels = pygame.Rect([round(part * scaling) for part in place])
    framebuffer = open_framebuffer(pixels, surface_of(icon))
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


class Window(SurfaceScreen):
    def __init__(self, framebuffer: Framebuffer, scaling: float) -> None:
        """`scaling` is the number of the pointer's units in a point."""
        super().__init__((0, 0))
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

    def pygame_events(self) -> list[pygame.event.Event]:
        if not (events := pygame.event.get()):
            return events
        # pygame's event filter would have done this.
        for key, text in pairwise(events):
            if (key.type, text.type) == (pygame.KEYDOWN, pygame.TEXTINPUT):
                key.unicode = text.text
        if any(event.type == pygame.WINDOWFOCUSGAINED for event in events):
            self._text_input.refresh()  # SDL may have switched the input method back on
        if any(event.type in _MAY_ERASE_THE_WINDOW for event in events):
            self._compositor.forget()
        return events

    def present(self, cursor: Cursor, caret: Rect | None) -> None:
        self.accept_text_at(caret)
        if cursor is not self._cursor:
            self._cursor = cursor
            with suppress(pygame.error):  # some drivers have no cursors
                pygame.mouse.set_cursor(_CURSORS[cursor])
        if self.painted:
            self._framebuffer.present(self.painted)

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


class TextInput:
    """Switches the input method on inside a text field, and off outside one."""

    def __init__(self) -> None:
        self._caret: pygame.Rect | None = None
        self.refresh()

    def follow(self, caret: pygame.Rect | None) -> None:
        """Moves the input method to the focused field's caret, or turns it off for None."""
        if caret != self._caret:
            switched, self._caret = (caret is None) != (self._caret is None), caret
            if switched:
                self.refresh()
            elif caret:
                pygame.key.set_text_input_rect(caret)

    def refresh(self) -> None:
        if self._caret is not None:
            pygame.key.start_text_input()
            pygame.key.set_text_input_rect(self._caret)
            return
        pygame.key.stop_text_input()
        # Only a key's character says that it is + or ? on this layout. But on Linux, asking for
        # characters would hand every key to the input method again.
        if not _has_linux_input_method():
            sdl.enable_text_events()


def _has_linux_input_method() -> bool:
    named = os.environ.get("XMODIFIERS", "") + os.environ.get("SDL_IM_MODULE", "")
    return "fcitx" in named or "ibus" in named


def desktop_scaling() -> float:
    """Returns the pixels in a point, from X11's Xft.dpi setting, which SDL 2 leaves to us."""
    with suppress(OSError):
        if setting := re.search(rb"^Xft\.dpi:\s*([0-9]+(\.[0-9]+)?)", _resources(), re.MULTILINE):
            return clamp(float(setting[1]) / _USUAL_DPI, 1, 4)
    return 1


def _resources() -> bytes:
    xlib = ctypes.CDLL("libX11.so.6")
    xlib.XOpenDisplay.restype = ctypes.c_void_p
    xlib.XResourceManagerString.restype = ctypes.c_char_p
    if not (display := ctypes.c_void_p(xlib.XOpenDisplay(None))):
        return b""
    try:
        return xlib.XResourceManagerString(display) or b""
    finally:
        xlib.XCloseDisplay(display)


def fitted(size: tuple[int, int], desktop: Rect) -> tuple[int, int]:
    """Returns the size, reduced if the window and its frame would not fit on the desktop."""
    room = _room(desktop)
    return int(min(size[0], room.width)), int(min(size[1], room.height))


def centred(size: tuple[int, int], desktop: Rect) -> Rect:
    """Returns the window's place. Its title bar is on the desktop, however large it is."""
    room = _room(desktop)
    return Rect.around(room.centre, *size).kept_in(room)


def _room(desktop: Rect) -> Rect:
    return desktop.cut_top(_TITLE_BAR - _BORDER)[1].inset(_BORDER)
