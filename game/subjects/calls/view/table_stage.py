"""The stage for a table: its cells, the arrows into the latest write, and the way back."""

import math
from collections.abc import Callable
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from game.core.i18n import N_, _
from game.recursion.recorded_tree import shortened
from game.recursion.tables import Place, Table
from game.ui.camera import Camera, ViewTransform
from game.ui.canvas import Align, Canvas
from game.ui.display_list import Bitmap
from game.ui.fonts import CODE, LABEL, Face, Style
from game.ui.geometry import Point, Rect, clamp
from game.ui.motion import Motion
from game.ui.theme import Color, Theme, mix
from game.ui.widgets.widget import Interaction
from game.workbench.legend import Swatch
from game.workbench.zoomable import ZoomableStage

_LARGEST_CELL = 76
_LEAST_READABLE = 15  # the height of a cell that shows its value
_MOST_READABLE = 1500  # cells in view; more would make a frame slow
_CHARACTER = 0.62  # the width of a monospaced one, as a part of its size
_LONGEST_KEY = 12  # characters
_TITLE, _LINE = 26, 18
_LOW = 170  # a lower view gives the room of its title and its second heading to the cells
_CHOICES = 60  # the height of Predict's choices on a touch screen
LEAST_HEIGHT_TO_PREDICT = _CHOICES + 100


class TableView(NamedTuple):
    table: Table
    writes: int
    is_over: bool = False
    is_asked: bool = False  # Predict asks for the value of the next write
    is_beside_tree: bool = False


class TableStage(ZoomableStage[Camera]):
    """On the camera's stage a cell is 1 high. The headings stay in view as it moves."""

    def __init__(self, motion: Motion, view_state: Callable[[], TableView | None]) -> None:
        camera = Camera(motion, 1.5 * _LARGEST_CELL)
        super().__init__(camera, N_("Show the whole table"), N_("Everything is in view."))
        self._view_state = view_state
        self._transform, self._shows_values = ViewTransform(), False  # of the frame being drawn
        self._followed: TableView | None = None
        self._grid, self._aspect = Rect(), 1.0  # the room for cells, and the width of one

    @property
    def _shown(self) -> TableView:
        assert self._followed
        return self._followed

    def swatches(self, theme: Theme) -> list[Swatch]:
        if not (shown := self._view_state()) or shown.is_beside_tree:  # which needs the room
            return []
        read = _("Read after the last write") if shown.is_over else _("Read for this step")
        return [Swatch(_("Written"), _written(theme)), Swatch(read, theme.path, hollow=True)]

    def legend_room(self) -> float:
        return 8 if (shown := self._view_state()) and shown.is_beside_tree else self.legend.height

    @property
    def _is_low(self) -> bool:
        return self.view.height < _LOW

    @property
    def _has_title(self) -> bool:
        return self._shown.is_beside_tree or not self._is_low

    def aim_camera(self, canvas: Canvas) -> None:
        before, self._followed = self._followed, self._view_state()
        table = self._shown.table
        rows, columns = len(table.rows), len(table.columns)
        last = self._heading(True, rows - 1)
        left = canvas.measure(max(last, self._heading(True, 0), key=len), CODE) + 12
        left += 8 * max(len(table.label(True, at)) for at in range(min(rows, 50))) + 8
        has_labels = any(table.label(False, at) for at in range(min(columns, 50)))
        top = _TITLE * self._has_title + _LINE * (1 + (has_labels and not self._is_low))
        covered = max(0, _CHOICES - self.legend_room()) * (self._is_low and self._shown.is_asked)
        room = self.view.inset(6, 4).cut_bottom(covered)[1]
        self._grid = grid = room.cut_top(top)[1].cut_left(left)[1]
        # Low cells are made wider if there is room, so that their values still fit.
        wanted = (8 * table.longest_text + 12) / clamp(grid.height / rows, _LEAST_READABLE, 44)
        is_roomy = grid.width / columns > grid.height / rows >= _LEAST_READABLE
        self._aspect = clamp(wanted if is_roomy else table.longest_text / 3.5, 1, 3)
        extent = Rect(0, 0, columns * self._aspect, rows)
        scale = max(1e-6, min(grid.width / extent.width, grid.height / rows, _LARGEST_CELL))
        self.camera.frame(grid, extent, ViewTransform.pinning(extent.centre, grid.centre, scale))
        if before is None or before.table is not table:
            self.camera.fit()
        elif before != self._shown and (write := self._write) is not None:
            row, column = table.place(write)
            self.camera.reveal(((column + 0.5) * self._aspect, row + 0.5), min(60, grid.height / 3))

    def backdrop(
        self, canvas: Canvas, interaction: Interaction
    ) -> tuple[object, Callable[[], None]]:
        self._transform = self.camera.transform
        needed = 12 * _CHARACTER * min(3, self._shown.table.longest_text) + 6
        self._shows_values = self._transform.scale >= max(_LEAST_READABLE, needed / self._aspect)
        return (self._shown, self._transform), lambda: self._draw_table(canvas)

    def draw_view(self, canvas: Canvas, interaction: Interaction) -> None:
        """All of it changes only with the step, so it is in the backdrop."""

    @property
    def _write(self) -> int | None:
        """Returns the write that is marked."""
        _table, writes, is_over, is_asked, _is_beside_tree = self._shown
        return writes if is_asked else None if is_over or not writes else writes - 1

    @property
    def _read(self) -> list[Place]:
        if self._shown.is_over:
            return self._shown.table.way_back
        return [] if self._write is None else self._shown.table.sources(self._write)

    def _heading(self, is_row: bool, position: int) -> str:
        table = self._shown.table
        keys = table.rows[position] if is_row else (table.columns[position],)
        return shortened(",".join(map(str, keys)), _LONGEST_KEY)

    def _box(self, place: Place) -> Rect:
        transform = self._transform
        corner = transform.to_window((place[1] * self._aspect, place[0]))
        return Rect(*corner, transform.scale * self._aspect, transform.scale)

    def _draw_table(self, canvas: Canvas) -> None:
        table, theme, grid = self._shown.table, canvas.theme, self._grid
        title = f"{shortened(table.name, 20)} · {' × '.join(map(str, table.shape))}"
        if self._has_title:
            canvas.text(title, (self.view.x + 12, self.view.y + 14), CODE, theme.muted)
        first = self._box((0, 0))
        rows = _in_view(grid.y - first.y, grid.height, first.height, len(table.rows))
        columns = _in_view(grid.x - first.x, grid.width, first.width, len(table.columns))
        if not (rows and columns):
            return
        self._draw_headings(canvas, rows, columns)
        is_readable = self._shows_values and len(rows) * len(columns) <= _MOST_READABLE
        with canvas.clipped(grid):
            if is_readable:
                written = table.written(self._shown.writes, np.array(rows), np.array(columns))
                marked = {*self._read, *([] if self._write is None else [table.place(self._write)])}
                for place, is_written in zip(product(rows, columns), written.flat, strict=True):
                    if place in marked:
                        continue
                    colors = (
                        (_written(theme), theme.text) if is_written else (theme.floor, theme.muted)
                    )
                    self._draw_cell(canvas, place, *colors)
            else:
                self._draw_overview(canvas, rows, columns)
            self._draw_marks(canvas)

    def _draw_overview(self, canvas: Canvas, rows: range, columns: range) -> None:
        first, theme = self._box((rows[0], columns[0])), canvas.theme
        area = Rect(first.x, first.y, first.width * len(columns), max(6, first.height * len(rows)))
        x, y, width, height = canvas.pixels(area)
        down, across = (np.array(each[:: math.ceil(len(each) / 600)]) for each in (rows, columns))
        shades = self._shown.table.written(self._shown.writes, down, across).astype(np.uint8)
        size = max(1, width), max(1, height)
        canvas.blit(Bitmap(size, shades, [theme.floor, _written(theme)]), x, y)

    def _draw_headings(self, canvas: Canvas, rows: range, columns: range) -> None:
        table, theme, first = self._shown.table, canvas.theme, self._box((0, 0))
        left, top = max(first.x, self._grid.x) - 6, max(first.y, self._grid.y) - 10
        room = 8 * max(len(table.label(True, at)) for at in rows[:50])
        every = math.ceil(_LEAST_READABLE / first.height)
        for row in rows[-rows[0] % every :: every]:
            if self._grid.y <= (y := self._box((row, 0)).centre_y) <= self._grid.bottom:
                canvas.text(table.label(True, row), (left, y), LABEL, theme.text, Align.RIGHT)
                at = left - room - 8 * bool(room), y
                canvas.text(self._heading(True, row), at, CODE, theme.muted, Align.RIGHT)
        labels = max(len(table.label(False, at)) for at in columns[:50])
        widest = max(labels, len(self._heading(False, columns[-1])))
        every = math.ceil((8 * widest + 8) / first.width)
        for column in columns[-columns[0] % every :: every]:
            if self._grid.x <= (x := self._box((0, column)).centre_x) <= self._grid.right:
                canvas.text(table.label(False, column), (x, top), LABEL, theme.text, Align.CENTRE)
                if not (labels and self._is_low):
                    at = x, top - _LINE * bool(labels)
                    canvas.text(self._heading(False, column), at, CODE, theme.muted, Align.CENTRE)

    def _draw_cell(
        self, canvas: Canvas, place: Place, fill: Color, ink: Color, text: str = ""
    ) -> Rect:
        box = self._box(place)
        box = (
            box.inset(min(2, box.height / 20)) if box.height > 6 else Rect.around(box.centre, 6, 6)
        )
        canvas.rect(box, fill, min(6, box.height / 6))
        if self._shows_values:
            text = text or self._shown.table.text(place, self._shown.writes)
            fitting = (box.width - 2) / _CHARACTER
            size = int(clamp(min(box.height / 3, fitting / max(1, len(text))), 12, 20))
            text = shortened(text, max(1, int(fitting / size)))
            canvas.text(text, box.centre, Style(Face.MONO, size), ink, Align.CENTRE)
        return box

    def _draw_marks(self, canvas: Canvas) -> None:
        shown, theme, write = self._shown, canvas.theme, self._write
        table = shown.table
        read = self._read
        is_large = self._transform.scale >= _LEAST_READABLE
        boxes = [*map(self._box, read)] if is_large or not shown.is_over else []
        for place, box in zip(read, boxes, strict=False):
            if self._grid.inset(-box.width).holds(box.centre):
                box = self._draw_cell(canvas, place, theme.tint(theme.path), theme.text)
                canvas.outline(box, theme.path, min(6, box.height / 6), 2)
        if write is not None:
            place = table.place(write)
            self._draw_cell(canvas, place, theme.accent, theme.on_accent, "?" * shown.is_asked)
            pairs = [(box, self._box(place)) for box in boxes]
        else:
            pairs = [*pairwise(boxes)]
        for start, end in pairs if is_large else ():
            if self._grid.holds(start.centre) or self._grid.holds(end.centre):
                _draw_arrow(canvas, start, end)
        if shown.is_over and not is_large and len(read) > 1:
            canvas.thin_stroke([self._box(each).centre for each in read], theme.path, 2)


def _written(theme: Theme) -> Color:
    return mix(theme.panel, theme.first_leg, 0.26)


def _in_view(start: float, length: float, size: float, count: int) -> range:
    return range(max(0, math.floor(start / size)), min(count, math.ceil((start + length) / size)))


def _draw_arrow(canvas: Canvas, start: Rect, end: Rect) -> None:
    """It keeps clear of the values, so one that passes cells of its own row runs above them."""
    right, down = end.centre_x - start.centre_x, end.centre_y - start.centre_y
    cells = max(abs(right) / start.width, abs(down) / start.height)
    lift = 0.3 * start.height * (cells > 1.5)
    x, y = start.centre_x - lift * (abs(right) < 1), start.centre_y - lift * (abs(down) < 1)
    tail, tip = ((x + right * part, y + down * part) for part in (0.28 / cells, 1 - 0.28 / cells))
    angle, barb = math.atan2(down, right), clamp(start.height / 7, 4, 9)

    def back(turn: float) -> Point:
        return tip[0] - barb * math.cos(angle + turn), tip[1] - barb * math.sin(angle + turn)

    width = clamp(start.height / 28, 1.5, 2.5)
    canvas.stroke([tail, tip], canvas.theme.path, width)
    canvas.stroke([back(0.7), tip, back(-0.7)], canvas.theme.path, width)
