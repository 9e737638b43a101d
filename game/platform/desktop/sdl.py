"""Calls the SDL 2 library that pygame has loaded, for what pygame leaves out or gets wrong.

A call through ctypes also lets other threads run, which a call through pygame may not.
"""

import ctypes
import sys
from collections.abc import Sequence
from ctypes import POINTER, c_char_p, c_int, c_uint8, c_uint16, c_uint32, c_void_p
from functools import cache
from importlib import import_module

import pygame

FULL_SCREEN, MINIMIZED, MAXIMIZED, HIGH_DPI = 0x1, 0x40, 0x80, 0x2000  # flags of a window

_AUDIO_SUBSYSTEM = 0x10
_SIGNED_16_BITS = 0x8010 if sys.byteorder == "little" else 0x9010


class _AudioSpec(ctypes.Structure):
    _fields_ = (
        ("freq", c_int),
        ("format", c_uint16),
        ("channels", c_uint8),
        ("silence", c_uint8),
        ("samples", c_uint16),
        ("padding", c_uint16),
        ("size", c_uint32),
        ("callback", c_void_p),
        ("userdata", c_void_p),
    )


# Each function's result, and then its arguments, where they are not all of type int.
_SIGNATURES = {
    "SDL_GetClipboardText": (c_void_p,),
    "SDL_GetWindowFlags": (c_uint32, c_void_p),
    "SDL_GetWindowFromID": (c_void_p, c_uint32),
    "SDL_OpenAudioDevice": (c_uint32, c_char_p, c_int, POINTER(_AudioSpec), c_void_p, c_int),
    "SDL_QueueAudio": (c_int, c_uint32, c_char_p, c_uint32),
    "SDL_SetClipboardText": (c_int, c_char_p),
    "SDL_SetEventFilter": (None, c_void_p, c_void_p),
    "SDL_UpdateWindowSurfaceRects": (c_int, c_void_p, c_void_p, c_int),
    "SDL_free": (None, c_void_p),
}


@cache
def _library() -> ctypes.CDLL:
    if sys.platform == "win32":
        # By its handle, since an app can hold a second copy of the file, which pygame didn't load.
        find = ctypes.WinDLL("kernel32").GetModuleHandleW
        find.restype = c_void_p
        library = ctypes.CDLL("SDL2", handle=find("SDL2.dll"))
    else:
        # Its name varies, but a module that links to it gives its functions too.
        library = ctypes.CDLL(import_module("pygame.base").__file__)
    for function, (result, *arguments) in _SIGNATURES.items():
        getattr(library, function).restype = result
        getattr(library, function).argtypes = arguments
    return library


def remove_event_filter() -> None:
    """Removes pygame's filter, which drops any scrolling of less than a whole notch."""
    _library().SDL_SetEventFilter(None, None)


def enable_text_events() -> None:
    """Lets keys report their characters, without starting the input method."""
    _library().SDL_EventState(pygame.TEXTINPUT, 1)


def usable_area() -> pygame.Rect:
    """Returns the part of the main display that the taskbar or the dock leaves free."""
    area = (c_int * 4)()
    if _library().SDL_GetDisplayUsableBounds(0, area) or not (area[2] > 0 < area[3]):
        return pygame.Rect((0, 0), pygame.display.get_desktop_sizes()[0])
    return pygame.Rect(*area)


def window_flags(window_id: int) -> int:
    return int(_library().SDL_GetWindowFlags(_library().SDL_GetWindowFromID(window_id)))


def update_window(window_id: int, areas: Sequence[pygame.Rect]) -> bool:
    """Shows some areas of a window's surface. Returns False if it could not."""
    rects = (c_int * (4 * len(areas)))(*(part for area in areas for part in area))
    window = _library().SDL_GetWindowFromID(window_id)
    return not _library().SDL_UpdateWindowSurfaceRects(window, rects, len(areas))


def set_clipboard(text: str) -> bool:
    """Returns False if the clipboard did not take the text."""
    return not _library().SDL_SetClipboardText(text.encode(errors="replace"))


def clipboard() -> str:
    if not (address := _library().SDL_GetClipboardText()):
        return ""
    try:
        return ctypes.string_at(address).decode(errors="replace")
    finally:
        _library().SDL_free(address)


class AudioDevice:
    """Plays a queue of 16-bit samples. Opening it can take seconds, and may raise OSError."""

    def __init__(self, rate: int) -> None:
        wanted = _AudioSpec(freq=rate, format=_SIGNED_16_BITS, channels=1, samples=1024)
        started = _library().SDL_InitSubSystem(_AUDIO_SUBSYSTEM) == 0
        self._id = started and _library().SDL_OpenAudioDevice(None, 0, wanted, None, 0)
        if not self._id:
            raise OSError("no audio device")
        _library().SDL_PauseAudioDevice(self._id, 0)

    @property
    def samples_left(self) -> int:
        return int(_library().SDL_GetQueuedAudioSize(self._id)) // 2

    def replace_queue(self, samples: bytes) -> None:
        _library().SDL_ClearQueuedAudio(self._id)
        _library().SDL_QueueAudio(self._id, samples, len(samples))
