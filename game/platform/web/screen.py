"""A screen that is a canvas: the page's own, or one that nobody sees."""

import base64
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from game.core.i18n import _
from game.platform.camcorder import LEAVE_IN_PLACE, UNCHANGED, PatchCamcorder, Pixels
from game.platform.web.encoder import Encoder, address
from game.ui.display_list import DisplayList, FrameCopy, PixelBox, Size
from game.ui.events import Cursor, Event
from game.ui.geometry import Rect
from game.ui.screen import Screen
from game.ui.sounds import RATE, Sound, samples


class CanvasScreen(Screen):
    def __init__(self, page: Any, painter: Any, size: Size) -> None:
        self._page, self._painter, self._pixel_size = page, painter, size
        self._encoder = Encoder()

    @property
    def pixel_size(self) -> Size:
        return self._pixel_size

    def paint(self, frame: DisplayList, damage: Sequence[PixelBox] | None) -> None:
        self._painter.paint(self._encoder.encode(frame, damage), *self._pixel_size)

    def copy_frame(self) -> FrameCopy:
        """The painter takes the copy as it meets the sprite, before it paints the next frame."""
        self._encoder.number(copy := FrameCopy(self.pixel_size))
        return copy

    def off_screen(self) -> "CanvasScreen":
        return CanvasScreen(self._page, self._page.offScreen(), self.size)

    def camcorder(self, file: BinaryIO, part: PixelBox) -> "_Camcorder":
        return _Camcorder(file, self._page.film(self._painter, *part), part[2:])


class PageScreen(CanvasScreen):
    def __init__(self, page: Any) -> None:
        super().__init__(page, page.painter, (1, 1))
        self.page, self.site = self, page.site
        self.queue: list[Event] = []
        self.has_new_frame = False
        # What to do with the file or the code that the user has been asked for.
        self.use_file: Callable[[Path], None]
        self.use_code: Callable[[str], None]
        self._size, self._cursor = self.pixel_size, Cursor.ARROW

    @property
    def size(self) -> Size:
        return self._size

    def resize(self, size: Size, pixel_size: Size) -> None:
        self._size, self._pixel_size = size, pixel_size

    def events(self, now: float) -> Iterable[Event]:
        events, self.queue = self.queue, []
        return events

    def present(self, cursor: Cursor, caret: Rect | None) -> None:
        self.has_new_frame = True
        if cursor is not self._cursor:
            self._cursor = cursor
            self._page.setCursor(cursor.value)

    @property
    def is_full_screen(self) -> bool:
        return bool(self._page.isFullScreen())

    def toggle_full_screen(self) -> None:
        if not self._page.toggleFullScreen() and not self.is_presenting:
            self._page.warn(_("This browser doesn’t let the page fill the screen."), _("Close"))

    def sound(self, sound: Sound) -> None:
        self._page.play(address(wave := samples(sound)), len(wave), RATE)

    def copy(self, text: str) -> bool:
        return bool(self._page.copy(text))

    def paste(self) -> None:
        self._page.paste(_("Paste it here"), _("Open"), _("Cancel"))

    def pick_file(self, use: Callable[[Path], None]) -> None:
        self.use_file = use
        self._page.pickFile()

    def edit_code(self, name: str, source: str, use: Callable[[str], None]) -> None:
        self.use_code = use
        self._page.editCode(name, source, _("Use this code"), _("Cancel"))


class _Camcorder(PatchCamcorder):
    def __init__(self, file: BinaryIO, film: Any, size: Size) -> None:
        super().__init__(file)
        self._film, self._size = film, size

    def write_png(self) -> None:
        self._file.write(base64.b64decode(self._film.png()))

    def _pixels(self) -> Pixels:
        self._film.read(address(rgba := np.empty(self._size[::-1], ">u4")))
        return (rgba >> 8).astype(np.uint32)

    def _write_header(self, palette: bytes) -> None:
        self._file.write(self._film.header(palette.hex()).to_bytes())

    def _write_patch(
        self, patch: NDArray[np.uint8], corner: tuple[int, int], milliseconds: int
    ) -> None:
        box = *corner, *patch.shape[::-1]
        frame = self._film.frame(address(patch), *box, milliseconds, UNCHANGED, LEAVE_IN_PLACE)
        self._file.write(frame.to_bytes())
