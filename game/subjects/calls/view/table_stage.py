"""The stage for a table: its cells, the arrows into the latest write, and the way back."""

import math
from collections.abc import Callable
from functools import partial
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from game.core.i18n import N_, _
from game.recursion.recorded_tree import shortened
from game.recursion.tables import BRIEF, SHADES, Place, Table
from game.ui.camera import Camera, ViewTransform
from game.ui.canvas import Align, Canvas
from game.ui.display_list import Bitmap
from game.ui.fonts import CODE, LABEL, Face, Style
from game.ui.geometry import Point, Rect, clamp, curve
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


class _Wrap(NamedTuple):
    """How a table of one long row is broken into lines."""

    columns: int  # in a line
    pitch: float  # from one line to the next, in cells
    aspect: float


def _wrapped(table: Table, room: Rect, gap: float) -> _Wrap | None:
    """Returns None unless the values can be read only on several lines, and those fit."""
    count, least = len(table.columns), 12 * _CHARACTER * clamp(table.longest_text, 2, 9) + 10
    if len(table.rows) > 1 or count * least <= room.width:
        return None
    for width in 1.4 * least, least:
        lines = math.ceil(count / max(1, room.width // width))
        columns = math.ceil(count / lines)
        height = min(room.width / columns, 48, (room.height + gap) / lines - gap)
        if height >= _LEAST_READABLE:
            return _Wrap(columns, 1 + gap / height, room.width / columns / height)
    return None


class TableStage(ZoomableStage[Camera]):
    """On the camera's stage a cell is 1 high. The headings stay in view as it moves."""

    def __init__(self, motion: Motion, view_state: Callable[[], TableView | None]) -> None:
        camera = Camera(motion, 1.5 * _LARGEST_CELL)
        super().__init__(camera, N_("Show the whole table"), N_("Everything is in view."))
        self._view_state = view_state
        self._transform, self._shows_values = ViewTransform(), False  # of the frame being drawn
        self._followed: TableView | None = None
        self._grid, self._aspect = Rect(), 1.0  # the room for cells, and the width of one
        self._wrap: _Wrap | None = None

    @property
    def _shown(self) -> TableView:
        assert self._followed
        return self._followed

    def swatches(self, theme: Theme) -> list[Swatch]:
        if not (shown := self._view_state()) or shown.is_beside_tree:  # which needs the room
            return []
        end = _("The way back") if shown.table.way_back else _("Read after the last write")
        read = Swatch(end if shown.is_over else _("Read for this step"), theme.path, hollow=True)
        return [Swatch(_("Written"), _written(theme)), read]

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
        self._wrap = _wrapped(table, grid, _LINE * (1 + has_labels) + 14)
        if self._wrap:
            self._aspect, columns = self._wrap.aspect, self._wrap.columns
        bottom = self._corner((rows - 1, len(table.columns) - 1))[1] + 1
        extent = Rect(0, 0, columns * self._aspect, bottom)
        scale = max(1e-6, min(grid.width / extent.width, grid.height / bottom, _LARGEST_CELL))
        self.camera.frame(grid, extent, ViewTransform.pinning(extent.centre, grid.centre, scale))
        if before is None or before.table is not table:
            self.camera.fit()
        elif before != self._shown and (write := self._write) is not None:
            x, y = self._corner(table.place(write))
            self.camera.reveal((x + self._aspect / 2, y + 0.5), min(60, grid.height / 3))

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
            return self._shown.table.way_back or self._shown.table.read_at_end
        return [] if self._write is None else self._shown.table.sources(self._write)

    def _heading(self, is_row: bool, position: int) -> str:
        table = self._shown.table
        keys = table.rows[position] if is_row else (table.columns[position],)
        return shortened(",".join(map(str, keys)), _LONGEST_KEY)

    def _corner(self, place: Place) -> Point:
        if not self._wrap:
            return place[1] * self._aspect, place[0]
        line, column = divmod(place[1], self._wrap.columns)
        return column * self._aspect, line * self._wrap.pitch

    def _box(self, place: Place) -> Rect:
        transform = self._transform
        corner = transform.to_window(self._corner(place))
        return Rect(*corner, transform.scale * self._aspect, transform.scale)

    def _draw_table(self, canvas: Canvas) -> None:
        table, theme, grid = self._shown.table, canvas.theme, self._grid
        title = f"{shortened(table.name, 20)} · {' × '.join(map(str, table.shape))}"
        if self._has_title:
            canvas.text(title, (self.view.x + 12, self.view.y + 14), CODE, theme.muted)
        first = self._box((0, 0))
        rows = _in_view(grid.y - first.y, grid.height, first.height, len(table.rows))
        columns = _in_view(grid.x - first.x, grid.width, first.width, len(table.columns))
        if self._wrap:
            rows, columns = range(1), range(len(table.columns))
        if not (rows and columns):
            return
        self._draw_headings(canvas, rows, columns)
        has_edges = first.height > 6 and len(rows) * len(columns) <= _MOST_READABLE
        with canvas.clipped(grid):
            if has_edges:
                shades = table.shades(self._shown.writes, np.array(rows), np.array(columns))
                marked = {*self._read, *([] if self._write is None else [table.place(self._write)])}
                fills = _fills(theme)
                for place, shade in zip(product(rows, columns), shades.flat, strict=True):
                    if place in marked:
                        continue
                    text = table.text(place, self._shown.writes) if self._shows_values else ""
                    if shade and text and text != "False":
                        self._draw_cell(canvas, place, _written(theme), theme.text, text)
                    else:
                        self._draw_cell(canvas, place, fills[shade], theme.muted, text)
            else:
                self._draw_overview(canvas, rows, columns)
            self._draw_marks(canvas)

    def _draw_overview(self, canvas: Canvas, rows: range, columns: range) -> None:
        first, theme = self._box((rows[0], columns[0])), canvas.theme
        area = Rect(first.x, first.y, first.width * len(columns), max(6, first.height * len(rows)))
        x, y, width, height = canvas.pixels(area)
        down, across = (np.array(each[:: math.ceil(len(each) / 600)]) for each in (rows, columns))
        shades = self._shown.table.shades(self._shown.writes, down, across)
        size = max(1, width), max(1, height)
        canvas.blit(Bitmap(size, shades, _fills(theme)), x, y)

    def _draw_headings(self, canvas: Canvas, rows: range, columns: range) -> None:
        table, theme, first = self._shown.table, canvas.theme, self._box((0, 0))
        left = max(first.x, self._grid.x) - 6
        room = 8 * max(len(table.label(True, at)) for at in rows[:50])
        every = math.ceil(12 / first.height)
        for row in rows[-rows[0] % every :: every]:
            if self._grid.y <= (y := self._box((row, 0)).centre_y) <= self._grid.bottom:
                canvas.text(table.label(True, row), (left, y), LABEL, theme.text, Align.RIGHT)
                at = left - room - 8 * bool(room), y
                canvas.text(self._heading(True, row), at, CODE, theme.muted, Align.RIGHT)
        labels = max(len(table.label(False, at)) for at in columns[:50])
        if labels:
            self._draw_over(canvas, columns, partial(table.label, False), labels, 0, LABEL)
        if not (labels and self._is_low):
            keys, widest = partial(self._heading, False), len(self._heading(False, columns[-1]))
            self._draw_over(canvas, columns, keys, widest, _LINE * bool(labels), CODE)

    def _draw_over(
        self,
        canvas: Canvas,
        columns: range,
        text: Callable[[int], str],
        widest: int,
        lift: float,
        style: Style,
    ) -> None:
        """Draws one line of headings over as many of the columns as have room."""
        grid, ink = self._grid, canvas.theme.text if style is LABEL else canvas.theme.muted
        every = math.ceil((8 * widest + 5) / self._box((0, 0)).width)
        for column in columns[-columns[0] % every :: every]:
            box = self._box((0, column))
            top = box.y if self._wrap else max(box.y, grid.y)
            if grid.inset(0, -1).holds((box.centre_x, top)):
                canvas.text(text(column), (box.centre_x, top - 10 - lift), style, ink, Align.CENTRE)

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
            text = BRIEF.get(text, text) if 12 * len("False") > fitting else text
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
            pairs = [*pairwise(boxes)] if table.way_back else []
        for start, end in pairs if is_large else ():
            if self._grid.holds(start.centre) or self._grid.holds(end.centre):
                has_room = len(table.rows) == 1 and end.bottom + 36 <= self._grid.bottom
                _draw_arrow(canvas, start, end, has_room and not self._wrap)
        if shown.is_over and table.way_back and not is_large:
            canvas.thin_stroke([self._box(each).centre for each in read], theme.path, 2)


def _written(theme: Theme) -> Color:
    return mix(theme.panel, theme.first_leg, 0.26)


def _fills(theme: Theme) -> list[Color]:
    """Returns one for each shade, which stands in for a value that is too small to read."""
    parts = (0.1 + 0.5 * shade / SHADES for shade in range(SHADES))
    return [theme.floor, *(mix(theme.floor, theme.first_leg, part) for part in parts)]


def _in_view(start: float, length: float, size: float, count: int) -> range:
    return range(max(0, math.floor(start / size)), min(count, math.ceil((start + length) / size)))


def _draw_arrow(canvas: Canvas, start: Rect, end: Rect, may_curve: bool) -> None:
    """It keeps clear of the values that it passes. Along a lone row, it curves under them."""
    right, down = end.centre_x - start.centre_x, end.centre_y - start.centre_y
    cells = max(abs(right) / start.width, abs(down) / start.height)
    lift = 0.3 * start.height * (cells > 1.5)
    x, y = start.centre_x - lift * (abs(right) < 1), start.centre_y - lift * (abs(down) < 1)
    line = [(x + right * part, y + down * part) for part in (0.28 / cells, 1 - 0.28 / cells)]
    if may_curve and lift and abs(down) < 1:
        depth = start.bottom + min(start.height, 48) * min(0.9, 0.3 + 0.1 * cells)
        tail, tip = (start.centre_x, start.bottom - 1), (end.centre_x, end.bottom + 1)
        line = curve(tail, (tail[0], depth), (tip[0] - right / 8, depth), tip)
    (last_x, last_y), tip = line[-2:]
    angle, barb = math.atan2(tip[1] - last_y, tip[0] - last_x), clamp(start.height / 7, 4, 9)

    def back(turn: float) -> Point:
        return tip[0] - barb * math.cos(angle + turn), tip[1] - barb * math.sin(angle + turn)

    width = clamp(start.height / 28, 1.5, 2.5)
    canvas.stroke(line, canvas.theme.path, width)
    canvas.stroke([back(0.7), tip, back(-0.7)], canvas.theme.path, width)
