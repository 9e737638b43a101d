"""What everything draws on. It takes layout units, and records operations in pixels."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from enum import Enum
from math import ceil, cos, floor, radians, sin

import numpy as np

from game.core.i18n import language
from game.ui import fonts
from game.ui.display_list import (
    Composite,
    Dash,
    DisplayList,
    Hairline,
    Icon,
    LruCache,
    PixelBox,
    Polyline,
    RoundedRect,
    Shadow,
    Size,
    Sketch,
    Sprite,
    Turned,
)
from game.ui.fonts import Style
from game.ui.geometry import Point, Rect
from game.ui.motion import Memo, Motion
from game.ui.screen import Screen
from game.ui.theme import Color, Theme

# The operations of a tiny one take about as much memory as 500 pixels do.
_SPRITES = LruCache[Composite | Sketch](8_000_000, lambda it: it.size[0] * it.size[1] + 500)
TOUCH_TARGET = 44
_LARGEST_SMALL_RECT = 96  # pixels; a longer one's radius is whole, which is faster to paint


class Align(float, Enum):
    LEFT = 0.0
    CENTRE = 0.5
    RIGHT = 1.0


class _Change:
    """Sets an attribute for a `with` block, in a third of the time that `contextmanager` takes."""

    def __init__(self, owner: object, name: str, value: object) -> None:
        self._undoing = owner, name, getattr(owner, name)
        setattr(owner, name, value)

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_error: object) -> None:
        setattr(*self._undoing)


class Canvas:
    def __init__(
        self, size: Size, scale: float, theme: Theme, motion: Motion, screen: Screen | None = None
    ) -> None:
        """Only a canvas for the next frame of a `screen` may reuse parts of the last frame."""
        self.has_time: Callable[[], bool] = lambda: True  # for detail that can wait for a frame
        self.size = size  # in pixels, as the clip is
        self.scale = scale
        self.theme = theme
        self.motion = motion
        self.screen = screen
        self.uses_caches = screen is not None
        self.is_steady = False  # since the last frame, a run has gone on and nothing else happened
        self.is_compact = self.is_upright = False  # as its screen is
        self.is_for_fingers = False  # its screen is compact, or is touched
        self.bounds = Rect(0, 0, size[0] / scale, size[1] / scale)
        self.clip: PixelBox = (0, 0, *size)
        self.operations = DisplayList()
        self.damaged: list[PixelBox] = []
        self._opacity = 1.0

    @property
    def state(self) -> object:
        """Returns all that its operations depend on, besides the arguments of each call."""
        return self.scale, self.theme, self.clip, self._opacity, self.is_for_fingers

    @property
    def control_height(self) -> float:
        return self.target(32)

    def target(self, side: float) -> float:
        """Returns the side of a control, made large enough for any finger that may touch it."""
        return max(side, TOUCH_TARGET) if self.is_for_fingers else side

    def recording(self, operations: DisplayList) -> _Change:
        """Records what is drawn in another list. Only `replay` adds that to the frame."""
        return _Change(self, "operations", operations)

    def replay(self, lists: Iterable[DisplayList]) -> None:
        self.operations.items += lists

    def damage(self, box: PixelBox) -> None:
        """Reports where a bitmap was changed in place."""
        self.damaged.append(self._within_clip(*box))

    def pixels(self, rect: Rect) -> PixelBox:
        """Converts a rectangle to pixels.

        The size is rounded separately from the position, so that a moving shape keeps its size.
        """
        scale, (x, y, width, height) = self.scale, rect
        return (
            floor(x * scale + 0.5),
            floor(y * scale + 0.5),
            floor(width * scale + 0.5) if width > 0 else 0,
            floor(height * scale + 0.5) if height > 0 else 0,
        )

    def clipped(self, rect: Rect) -> _Change:
        return _Change(self, "clip", self._within_clip(*self.pixels(rect)))

    def faded(self, opacity: float) -> _Change:
        return _Change(self, "_opacity", self._opacity * opacity)

    def composite(
        self, key: Hashable, width: float, height: float, draw: Callable[["Canvas"], None]
    ) -> Composite:
        """Returns what `draw` draws on a transparent canvas of that size.

        It is cached between frames, so the key must hold all that it depends on.
        """
        size = self._size(width, height)
        key = key, size, self.scale, self.theme
        if not isinstance(composite := _SPRITES.get(key), Composite):
            draw(canvas := Canvas(size, self.scale, self.theme, self.motion))
            _SPRITES.add(key, composite := Composite(size, canvas.operations))
            self._prepare(composite)
        return composite

    def has_composite(self, key: Hashable, width: float, height: float) -> bool:
        return (key, self._size(width, height), self.scale, self.theme) in _SPRITES

    def blit(self, sprite: Sprite, x: float, y: float) -> None:
        """Draws a sprite with its corner at a pixel."""
        x, y = floor(x + 0.5), floor(y + 0.5)
        left, top, across, down = clip = self.clip
        width, height = sprite.size
        is_in_view = -width < x - left < across and -height < y - top < down
        if is_in_view and width and height and across and down and self._opacity > 0:
            self.operations.items.append((sprite, x, y, self._opacity, clip))

    def stamp(self, sprite: Sprite, corners: Iterable[tuple[int, int]]) -> None:
        """Draws a sprite at many pixels, which are in view or near it."""
        if (opacity := self._opacity) > 0:
            self.operations.items += [(sprite, x, y, opacity, self.clip) for x, y in corners]

    def blit_centred(self, sprite: Sprite, centre: Point) -> None:
        width, height = sprite.size
        self.blit(sprite, centre[0] * self.scale - width / 2, centre[1] * self.scale - height / 2)

    def rect(self, rect: Rect, color: Color, radius: float = 0) -> None:
        x, y, width, height = self.pixels(rect)
        radius *= self.scale
        if self._opacity < 1:
            self.blit(RoundedRect((width, height), round(radius * 2) / 2, color), x, y)
        else:
            self.blit(filled_rect(width, height, radius, color), x, y)

    def outline(self, rect: Rect, color: Color, radius: float, width: float = 1) -> None:
        """Draws a border just inside the rectangle."""
        x, y, across, down = self.pixels(rect)
        self.blit(self.rounded((across, down), radius, color, width), x, y)

    def rounded(self, size: Size, radius: float, color: Color, border: float = 0) -> RoundedRect:
        """Returns the sprite of a rounded rectangle whose size is in pixels."""
        scale = self.scale
        return RoundedRect(size, round(radius * scale * 2) / 2, color, round(border * scale, 1))

    def circle(self, centre: Point, radius: float, color: Color) -> None:
        side = max(1, round(2 * radius * self.scale))
        self.blit_centred(self.rounded((side, side), side, color), centre)

    def shadow(self, rect: Rect, radius: float) -> None:
        (x, y, width, height), blur = self.pixels(rect), round(14 * self.scale) or 1
        shadow = Shadow((width + 2 * blur, height + 2 * blur), radius * self.scale, blur)
        self.blit(shadow, x - blur, y - blur * 0.65)

    def stroke(
        self, points: Sequence[Point], color: Color, width: float, dash: Dash | None = None
    ) -> None:
        scale, margin = self.scale, ceil(width * self.scale / 2) + 1
        xs, ys = [x * scale for x, _y in points], [y * scale for _x, y in points]
        left, top = floor(min(xs)) - margin, floor(min(ys)) - margin
        left, top, across, down = self._within_clip(
            left, top, int(max(xs) + margin + 1 - left), int(max(ys) + margin + 1 - top)
        )
        if across and down:
            # In quarters of a pixel from its own corner, so that one sprite serves in many places.
            inside = [
                (round((x - left) * 4) / 4, round((y - top) * 4) / 4)
                for x, y in zip(xs, ys, strict=True)
            ]
            dash = dash and (dash[0] * scale, dash[1] * scale)
            line = Polyline((across, down), (*inside,), width * scale, color, dash)
            self.blit(line, left, top)
            if len(inside) > 2:
                self._prepare(line)

    def thin_stroke(self, points: Sequence[Point], color: Color, width: float) -> None:
        """Draws a thin line with very many turns. It is never faded."""
        xs, ys = zip(*points, strict=True)
        bounds = Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
        x, y, across, down = self.pixels(bounds)
        margin = ceil(max(0, width * self.scale - 1) / 2) + 5
        size, pixels = (across + 2 * margin, down + 2 * margin), np.array(points) * self.scale
        line = Hairline(size, pixels.tobytes(), width * self.scale, color)
        with _Change(self, "_opacity", 1.0):
            self.blit(line, x - margin, y - margin)

    def sketch(
        self,
        key: Hashable,
        origin: Point,
        bounds: Rect,
        zoom: float,
        draw: Callable[[Sketch], None],
    ) -> None:
        """Draws a sketch within `bounds`, enlarged by `zoom`, with its own 0,0 at `origin`."""
        scale = round(zoom * self.scale, 2)
        if not (sketch := _SPRITES.get((key, bounds, scale))):
            draw(sketch := Sketch(bounds, scale))
            self._prepare(_SPRITES.add((key, bounds, scale), sketch))
        x, y = origin[0] * self.scale + bounds.x * scale, origin[1] * self.scale + bounds.y * scale
        self.blit(sketch, x, y)

    def measure(self, text: str, style: Style) -> float:
        return fonts.measure(text, style, self.scale)

    def text(
        self, text: str, at: Point, style: Style, color: Color, align: Align = Align.LEFT
    ) -> float:
        """Draws a line of text, the middle of its capitals level with `at`. Returns its width."""
        if not text:
            return 0
        scale = self.scale
        run, above_middle = fonts.text_run(text, style, scale, color, language())
        width = run.size[0]
        self.blit(run, at[0] * scale - width * align, at[1] * scale - above_middle)
        return width / scale

    def icon(self, name: str, centre: Point, size: float, color: Color) -> None:
        side = max(1, round(size * self.scale))
        self.blit_centred(Icon((side, side), fonts.icons()[name], color), centre)
        if name == "bomb":  # as an outline, it looks like the sign for male
            self.circle((centre[0] - size / 24, centre[1] + size / 24), size * 0.39, color)

    def _prepare(self, sprite: Sprite) -> None:
        if self.screen:
            self.screen.prepare(sprite)

    def _size(self, width: float, height: float) -> Size:
        return max(1, round(width * self.scale)), max(1, round(height * self.scale))

    def _within_clip(self, x: int, y: int, width: int, height: int) -> PixelBox:
        left, top, across, down = self.clip
        if x < left:
            x, width = left, width + x - left
        if y < top:
            y, height = top, height + y - top
        width, height = min(width, left + across - x), min(height, top + down - y)
        return (x, y, width, height) if width > 0 < height else (x, y, 0, 0)


def filled_rect(width: int, height: int, radius: float, color: Color) -> RoundedRect:
    """Returns the sprite of a rectangle whose measures are in pixels."""
    corner = radius and min(round(radius), width // 2, height // 2)
    is_small = width <= _LARGEST_SMALL_RECT >= height
    return RoundedRect(
        (width, height), round(radius * 2) / 2 if corner and is_small else corner, color
    )


def turned(composite: Composite, degrees: float) -> Sprite:
    """Returns the composite, turned anticlockwise, with room for its corners and a soft edge."""
    if not degrees:
        return composite
    along, across = (abs(round(part(radians(degrees)), 15)) for part in (cos, sin))
    x, y = (side / 2 + 2 for side in composite.size)
    reaches = (x, along * x + across * y), (y, across * x + along * y)
    width, height = (ceil(middle + reach) - floor(middle - reach) for middle, reach in reaches)
    return Turned((width, height), composite, degrees)


class RenderCache:
    """Reuses the drawing operations of a part of the last frame, while that part is unchanged."""

    def __init__(self) -> None:
        self._memo = Memo[DisplayList]()

    def draw(self, canvas: Canvas, rect: Rect, state: object, paint: Callable[[], None]) -> None:
        """Calls `paint`, unless `state` is unchanged. `state` must hold all that `paint` reads."""

        def paint_clipped() -> None:
            with canvas.clipped(
                rect.inset(-1 / canvas.scale)
            ):  # rounding may push it over the edge
                paint()

        def record() -> DisplayList:
            with canvas.recording(operations := DisplayList()):
                paint_clipped()
            return operations

        if canvas.uses_caches:
            key = rect, canvas.state, language(), state
            canvas.operations.items.append(self._memo.get(canvas.motion, key, record))
        else:
            paint_clipped()
