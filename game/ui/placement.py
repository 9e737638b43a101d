"""Chooses the window's size and place, in points."""

from typing import NamedTuple

from game.ui.geometry import Rect

DEFAULT_SIZE = (1280, 800)
SMALLEST_SIDE = 320

_TITLE_BAR = 38
_BORDER = 6


class WindowState(NamedTuple):
    size: tuple[int, int] = DEFAULT_SIZE
    maximized: bool = False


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
