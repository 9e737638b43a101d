"""What a platform gives to draw on: a window, or a picture of one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import BinaryIO, NamedTuple, Protocol

from game.ui.display_list import DisplayList, FrameCopy, PixelBox, Size, Sprite
from game.ui.events import Cursor, Event
from game.ui.geometry import Rect
from game.ui.sounds import Sound

DEFAULT_SIZE = (1280, 800)
SMALLEST_SIDE = 320
_SMALLEST_DESKTOP = (800, 600)
_SMALLEST_TOUCHED_DESKTOP = (1000, 680)  # its controls are larger
_SMALLEST_PHONE = (360, 640)  # either way up
_LARGEST_LAYOUT = (1920, 1200)
_PRESENTED_LAYOUT = (960, 540)  # so that 14-point text is a fortieth of the picture's height


class WindowState(NamedTuple):
    size: Size = DEFAULT_SIZE
    maximized: bool = False


class Camcorder(Protocol):
    """Writes what a part of a screen shows, as one PNG or as a looping GIF."""

    def write_png(self) -> None: ...

    def sample_colors(self) -> None:
        """Notes the colours on show. A GIF chooses among those noted before its first frame."""

    def add_frame(self, milliseconds: int) -> None: ...

    def finish_gif(self) -> None: ...


class Page(Protocol):
    """What a web page has in place of folders and an editor. It downloads each file it saves."""

    def pick_file(self, use: Callable[[Path], None]) -> None: ...

    def edit_code(self, name: str, source: str, use: Callable[[str], None]) -> None: ...


class Screen(ABC):
    """A target for frames. What has a default here is what a platform may do without.

    A point is a pixel at 100% scaling, and a layout unit is a point at the usual zoom.
    """

    magnification = 1.0  # the interface scale that the user chose
    muted = False
    is_presenting = False
    is_touched = False  # the pointer is a finger
    prefers_light = prefers_reduced_motion = False  # the system's own settings
    page: Page | None = None
    site = ""  # the address that a shared link begins with

    @property
    @abstractmethod
    def pixel_size(self) -> Size: ...

    @abstractmethod
    def paint(self, frame: DisplayList, damage: Sequence[PixelBox] | None) -> None:
        """Replaces the last frame. It may paint only what differs, and where a bitmap is damaged.

        With None for `damage`, it must paint everything.
        """

    @abstractmethod
    def copy_frame(self) -> FrameCopy:
        """Keeps the pixels of the last frame, for as long as the result is in use."""

    @abstractmethod
    def off_screen(self) -> "Screen":
        """Returns a screen that nobody sees, with a pixel for each of this one's points."""

    @abstractmethod
    def camcorder(self, file: BinaryIO, part: PixelBox) -> Camcorder: ...

    @property
    def size(self) -> Size:
        """Returns the size in points."""
        return self.pixel_size

    @property
    def state(self) -> WindowState | None:
        """Returns what to remember of the window, or None if it is not an ordinary window now."""
        return None

    @property
    def is_compact(self) -> bool:
        """Says whether the interface is arranged for a phone or a small tablet."""
        across, down = self._smallest_desktop
        return not self.is_presenting and (self.size[0] < across or self.size[1] < down)

    @property
    def _smallest_desktop(self) -> Size:
        return _SMALLEST_TOUCHED_DESKTOP if self.is_touched else _SMALLEST_DESKTOP

    @property
    def is_upright(self) -> bool:
        """Says whether it is compact, and so narrow that its parts stand one above another."""
        return self.is_compact and self.size[0] < 1.2 * self.size[1]

    @property
    def zoom(self) -> float:
        """Returns the points in one layout unit."""
        return self.zoom_at(self.magnification)

    def zoom_at(self, magnification: float) -> float:
        """Returns the zoom, which grows in a huge window but never exceeds what fits."""
        width, height = self.size
        width, height = width or 1, height or 1
        if self.is_presenting:
            return min(width / _PRESENTED_LAYOUT[0], height / _PRESENTED_LAYOUT[1])
        shrunk = min(width / self._smallest_desktop[0], height / self._smallest_desktop[1])
        if self.is_compact:
            short, long = sorted((width, height))
            shrunk = min(short / _SMALLEST_PHONE[0], long / _SMALLEST_PHONE[1])
        grown = min(width / _LARGEST_LAYOUT[0], height / _LARGEST_LAYOUT[1])
        return min(shrunk, max(1, round(grown * 4) / 4) * magnification)

    @property
    def scale(self) -> float:
        """Returns the pixels in one layout unit."""
        # Both widths are whole numbers, so their exact ratio would vary during a resize.
        return self.zoom * round((self.pixel_size[0] or 1) / (self.size[0] or 1), 2)

    def events(self, now: float) -> Iterable[Event]:
        """Returns the input since it was last asked. `now` is in seconds."""
        return ()

    def prepare(self, sprite: Sprite) -> None:
        """Does now what would be slow in `paint`, so that `Canvas.has_time` counts it."""
        return

    def present(self, cursor: Cursor, caret: Rect | None) -> None:
        """Shows what was painted. The caret is that of the text field with the focus, if any."""
        return

    def hide(self) -> None:
        """Takes the window off the desktop."""
        return

    @property
    def is_full_screen(self) -> bool:
        return False

    def toggle_full_screen(self) -> None:
        return

    def play(self, sound: Sound) -> None:
        if not self.muted:
            self.sound(sound)

    def sound(self, sound: Sound) -> None:
        return

    def copy(self, text: str) -> bool:
        """Puts text on the clipboard, and says whether that succeeded."""
        return False

    def paste(self) -> str | None:
        """Returns the text on the clipboard, or None if that will come later, as an event."""
        return ""
