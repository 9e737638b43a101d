"""Finds the desktop's scaling under X11, which SDL 2 leaves to the program."""

import ctypes
import re
from contextlib import suppress

from game.ui.geometry import clamp

_USUAL_DPI = 96


def desktop_scaling() -> float:
    """Returns the pixels in a point, from the Xft.dpi setting that desktops publish."""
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
