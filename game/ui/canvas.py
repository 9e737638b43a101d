"""What everything draws on. It takes layout units, and draws at the screen's full resolution."""

import math
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from contextlib import contextmanager
from enum import Enum

import numpy as np
import pygame

from game.core.i18n import language
from game.ui import display_list, fonts, shapes
from game.ui.display_list import DisplayList
from game.ui.fonts import Style
from game.ui.geometry import Point, Rect
from game.ui.motion import Motion, MotionUsage
from game.ui.sketch import Sketch
from game.ui.sprites import SpriteCache
from game.ui.theme import Color, Theme

_SPRITES = SpriteCache()
_LARGEST_WHOLE_SPRITE = 96  # a longer rectangle is put together from its corners


class Align(Enum):
    LEFT = 0.0
    CENTRE = 0.5
    RIGHT = 1.0


class Canvas:
    def __init__(
        self,
        surface: pygame.Surface,
        scale: float,
        theme: Theme,
        motion: Motion,
        frame: DisplayList | None = None,
    ) -> None:
        """With a `frame`, the canvas only records there.

        Without one it draws at once, with no cache.
        """
        self.has_time: Callable[[], bool] = lambda: True  # for detail that can wait for a frame
        self.surface = surface
        self.scale = scale
        self.theme = theme
        self.motion = motion
        self.bounds = Rect(0, 0, surface.get_width() / scale, surface.get_height() / scale)
        self.clip = surface.get_rect()  # in pixels
        self.damaged: list[pygame.Rect] = []
        self._opacity = 1.0
        self._list = frame

    @property
    def is_recording(self) -> bool:
        return self._list is not None

    @property
    def state(self) -> object:
        """Returns all that its operations depend on, besides the arguments of each call."""
        return self.scale, self.theme, tuple(self.clip), self._opacity

    @contextmanager
    def recording(self) -> Iterator[DisplayList]:
        """Records what is drawn in a list of its own. Only `replay` adds that to the frame."""
        outer, self._list = self._list, DisplayList()
        try:
            yield self._list
        finally:
            self._list = outer

    def replay(self, lists: Collection[DisplayList]) -> None:
        assert self._list is not None
        self._list.items += lists
        self._list.areas += [each.area for each in lists]
        for each in lists:
            if each.indivisible:
                self._list.keep_whole(each.indivisible)

    def damage(self, area: pygame.Rect) -> None:
        """Reports pixels of a `picture` that were changed in place."""
        if area := area.clip(self.clip):
            self.damaged.append(area)

    def pixels(self, rect: Rect) -> pygame.Rect:
        """Converts a rectangle to pixels.

        The size is rounded separately from the position, so that a moving shape keeps its size.
        """
        x, y, width, height = [math.floor(part * self.scale + 0.5) for part in rect]
        return pygame.Rect(x, y, width if width > 0 else 0, height if height > 0 else 0)

    @contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        outer, self.clip = self.clip, self.pixels(rect).clip(self.clip)
        try:
            yield
        finally:
            self.clip = outer

    @contextmanager
    def faded(self, opacity: float) -> Iterator[None]:
        outer = self._opacity
        self._opacity *= opacity
        try:
            yield
        finally:
            self._opacity = outer

    def sprite(self, key: Hashable, make: Callable[[], pygame.Surface]) -> pygame.Surface:
        """Returns a sprite that is cached between frames.

        The key must hold all that it depends on.
        """
        return _SPRITES.get(key, make)

    def composite(
        self, key: Hashable, width: float, height: float, draw: Callable[["Canvas"], None]
    ) -> pygame.Surface:
        """Returns a cached sprite, which `draw` paints on a transparent canvas of that size."""
        size = self._size(width, height)

        def make() -> pygame.Surface:
            sprite = pygame.Surface(size, pygame.SRCALPHA)
            draw(Canvas(sprite, self.scale, self.theme, self.motion))
            return sprite

        return self.sprite((key, size, self.scale, self.theme), make)

    def has_composite(self, key: Hashable, width: float, height: float) -> bool:
        return (key, self._size(width, height), self.scale, self.theme) in _SPRITES

    def blit(self, sprite: pygame.Surface, pixel: Point) -> None:
        x, y = math.floor(pixel[0] + 0.5), math.floor(pixel[1] + 0.5)
        area = self.clip.clip(x, y, *sprite.get_size())
        if self._opacity >= 1:
            self._add(display_list.blit, area, sprite, x, y)
        elif self._opacity > 0:
            self._add(display_list.blit_faded, area, sprite, x, y, round(255 * self._opacity))

    def picture(self, picture: pygame.Surface, corner: tuple[int, int]) -> None:
        """Draws an opaque surface. Nothing behind it then needs to be painted."""
        area = self.clip.clip(corner, picture.get_size())
        self._add(display_list.blit_opaque, area, picture, *corner)

    def blit_centred(self, sprite: pygame.Surface, centre: Point, degrees: float = 0) -> None:
        if degrees:
            sprite = shapes.turned(sprite, degrees)
        width, height = sprite.get_size()
        self.blit(sprite, (centre[0] * self.scale - width / 2, centre[1] * self.scale - height / 2))

    def rect(self, rect: Rect, color: Color, radius: float = 0) -> None:
        area = self.pixels(rect)
        corner = min(round(radius * self.scale), area.width // 2, area.height // 2)
        if self._opacity < 1 or (corner and max(area.size) <= _LARGEST_WHOLE_SPRITE):
            self.blit(self.rounded(area.size, radius, color), area.topleft)
            return
        self._fill(area.inflate(0, -2 * corner), color)
        if corner:
            disc = self.rounded((2 * corner, 2 * corner), corner / self.scale, color)
            for y, row in (area.top, 0), (area.bottom - corner, corner):
                self._fill(pygame.Rect(area.left + corner, y, area.w - 2 * corner, corner), color)
                for x, column in (area.left, 0), (area.right - corner, corner):
                    quarter = self.clip.clip(x, y, corner, corner)
                    self._add(display_list.blit, quarter, disc, x - column, y - row)

    def outline(self, rect: Rect, color: Color, radius: float, width: float = 1) -> None:
        """Draws a border just inside the rectangle."""
        area = self.pixels(rect)
        self.blit(self.rounded(area.size, radius, color, width), area.topleft)

    def rounded(
        self, size: shapes.Size, radius: float, color: Color, border: float = 0
    ) -> pygame.Surface:
        """Returns the sprite of a rounded rectangle whose size is in pixels."""
        shape = size, round(radius * self.scale * 2) / 2, color, round(border * self.scale, 1)
        return self.sprite(shape, lambda: shapes.rounded(*shape))

    def circle(self, centre: Point, radius: float, color: Color) -> None:
        side = max(1, round(2 * radius * self.scale))
        self.blit_centred(self.rounded((side, side), side, color), centre)

    def shadow(self, rect: Rect, radius: float) -> None:
        area, blur = self.pixels(rect), round(14 * self.scale)
        shape = area.size, radius * self.scale, blur
        sprite = self.sprite(("shadow", shape), lambda: shapes.shadow(*shape))
        self.blit(sprite, (area.x - blur, area.y - blur * 0.65))

    def stroke(
        self, points: Sequence[Point], color: Color, width: float, dash: shapes.Dash | None = None
    ) -> None:
        scale, margin = self.scale, math.ceil(width * self.scale / 2) + 1
        xs, ys = [x * scale for x, _y in points], [y * scale for _x, y in points]
        left, top = math.floor(min(xs)) - margin, math.floor(min(ys)) - margin
        box = pygame.Rect(left, top, max(xs) + margin + 1 - left, max(ys) + margin + 1 - top)
        box = box.clip(self.clip)
        if box.width and box.height:
            shape = (
                tuple(
                    (round((x - box.x) * 4) / 4, round((y - box.y) * 4) / 4)
                    for x, y in zip(xs, ys, strict=True)
                ),
                box.size,
                width * scale,
                color,
                dash and (dash[0] * scale, dash[1] * scale),
            )
            self.blit(self.sprite(shape, lambda: shapes.stroke(*shape)), box.topleft)

    def thin_stroke(self, points: Sequence[Point], color: Color, width: float) -> None:
        """Draws a thin line with very many turns as a few hairlines. It is never faded."""
        spread = max(0, width * self.scale - 1) / 2
        pixels = np.array(points) * self.scale - 0.5
        # Diagonally apart, so that the line is as wide whichever way it runs.
        shifts = {(x * spread, y * spread) for x in (-1, 1) for y in (-1, 1)}
        shifts |= {(0, 0)} if spread > 0.5 else set()
        xs, ys = zip(*points, strict=True)
        bounds = Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
        margin = 2 * math.ceil(spread) + 10
        area = self.pixels(bounds).inflate(margin, margin).clip(self.clip)
        self._add(display_list.hairlines, area, color, pixels.tobytes(), tuple(shifts))
        if area and self._list is not None:
            self._list.keep_whole(area)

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

        def make() -> pygame.Surface:
            sketch = Sketch(bounds, scale)
            draw(sketch)
            return sketch.finish()

        x, y = origin[0] * self.scale + bounds.x * scale, origin[1] * self.scale + bounds.y * scale
        self.blit(self.sprite((key, bounds, scale), make), (x, y))

    def measure(self, text: str, style: Style) -> float:
        return fonts.measure(text, style, self.scale)

    def text(
        self, text: str, at: Point, style: Style, color: Color, align: Align = Align.LEFT
    ) -> float:
        """Draws a line of text, the middle of its capitals level with `at`. Returns its width."""
        if not text:
            return 0
        text_key = text, style.face, style.pixels(self.scale), color, language()
        sprite = self.sprite(text_key, lambda: fonts.render_text(*text_key))
        above = fonts.height_above_middle(style, self.scale)
        left = at[0] * self.scale - sprite.get_width() * align.value
        self.blit(sprite, (left, at[1] * self.scale - above))
        return sprite.get_width() / self.scale

    def icon(self, name: str, centre: Point, size: float, color: Color) -> None:
        icon = name, max(1, round(size * self.scale)), color
        self.blit_centred(self.sprite(icon, lambda: fonts.render_icon(*icon)), centre)

    def _size(self, width: float, height: float) -> shapes.Size:
        return max(1, round(width * self.scale)), max(1, round(height * self.scale))

    def _fill(self, area: pygame.Rect, color: Color) -> None:
        self._add(display_list.fill, area.clip(self.clip), color)

    def _add(self, function: Callable[..., None], area: pygame.Rect, *arguments: object) -> None:
        if not area:
            return
        operation = (function, tuple(area), *arguments)
        if self._list is None:
            display_list.run(self.surface, operation, area)
            self.surface.set_clip(None)
        else:
            self._list.items.append(operation)
            self._list.areas.append(area)


class RenderCache:
    """Reuses the drawing operations of a part of the last frame, while that part is unchanged."""

    def __init__(self) -> None:
        self._key: object = None
        self._operations = DisplayList()
        self._motion_usage = MotionUsage()

    def draw(self, canvas: Canvas, rect: Rect, state: object, paint: Callable[[], None]) -> None:
        """Calls `paint`, unless `state` is unchanged. `state` must hold all that `paint` reads."""
        rect = rect.inset(-1 / canvas.scale)  # for what rounding pushes over the edge
        if not canvas.is_recording:
            with canvas.clipped(rect):
                paint()
            return
        key = rect, canvas.state, language(), state
        if key == self._key and self._motion_usage.settled:
            canvas.motion.keep(self._motion_usage)
        else:
            self._key = key
            with (
                canvas.motion.watching() as self._motion_usage,
                canvas.clipped(rect),
                canvas.recording() as self._operations,
            ):
                paint()
        canvas.replay([self._operations])
