"""Writes a display list as a vector picture, which needs no other file and none of our fonts."""

from base64 import b64encode
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, pairwise
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np

from game.core.platform import platform
from game.ui.display_list import (
    Bitmap,
    Composite,
    Dash,
    DisplayList,
    Ellipse,
    Hairline,
    Icon,
    Operation,
    PixelBox,
    Polygon,
    Polyline,
    RoundedRect,
    Segment,
    Shadow,
    Sketch,
    Sprite,
    TextRun,
    Turned,
)
from game.ui.fonts import Face, printable
from game.ui.outlines import ICON_SIDE, Knot, contours
from game.ui.theme import Color

_SANS = "Inter, 'Segoe UI', 'Helvetica Neue', Arial, sans-serif"
_MONO = "'JetBrains Mono', Menlo, 'DejaVu Sans Mono', Consolas, monospace"


def svg(frame: DisplayList, part: PixelBox) -> bytes:
    """Returns the file that shows a part of a frame. A unit of it is a pixel of the frame."""
    root = Element("svg", xmlns="http://www.w3.org/2000/svg")
    _set(root, width=part[2], height=part[3], viewBox=_numbers(part))
    root.set("style", "font-variant-ligatures: none")  # or <= in code may turn into one sign
    _Writer(SubElement(root, "defs")).add_all(root, frame, part)
    indent(root, "")
    file: bytes = tostring(root, "utf-8", xml_declaration=True)
    return file + b"\n"


class _Writer:
    def __init__(self, definitions: Element) -> None:
        self._definitions = definitions
        self._clips: dict[PixelBox, str] = {}

    def add_all(self, parent: Element, operations: DisplayList, part: PixelBox) -> None:
        # What is out of view is left out, or a worksheet would hold the answers on the cards.
        shown = (each for each in _flattened(operations) if _shows(each, part))
        for clip, run in groupby(shown, _needed_clip):
            group = _add(parent, "g", clip_path=self._clip_path(clip)) if clip else parent
            for sprite, x, y, opacity, _clip in run:
                self._add(_add(group, "g", opacity=opacity) if opacity < 1 else group, sprite, x, y)

    def _clip_path(self, clip: PixelBox) -> str:
        if clip not in self._clips:
            self._clips[clip] = f"clip-{'-'.join(map(str, clip))}"  # safe among pictures on a page
            path = _add(self._definitions, "clipPath", id=self._clips[clip])
            _add(path, "rect", x=clip[0], y=clip[1], width=clip[2], height=clip[3])
        return f"url(#{self._clips[clip]})"

    def _add(self, parent: Element, sprite: Sprite, x: float, y: float) -> None:
        match sprite:
            case RoundedRect():
                _add_rect(parent, sprite, x, y)
            case Polyline(_size, points, width, color, dash):
                _add_line(parent, np.add(points, (x, y)).flat, width, color, dash)
            case Hairline(_size, doubles, width, color):
                _add_line(parent, np.frombuffer(doubles).flat, max(1, width), color, None)
            case TextRun():
                _add_text(parent, sprite, x, y)
            case Icon((side, _height), glyph, color):
                outline = "".join(map(_curve, contours(glyph)))
                placing = _placing(x, y, side / ICON_SIDE)
                _add(parent, "path", transform=placing, fill=_hex(color), d=outline)
            case Sketch():
                _add_sketch(parent, sprite, x, y)
            case Bitmap():
                _add_bitmap(parent, sprite, x, y)
            case Composite(size, operations):
                self.add_all(_add(parent, "g", transform=_placing(x, y)), operations, (0, 0, *size))
            case Turned((across, down), composite, degrees):
                turning = f"{_placing(x + across / 2, y + down / 2)} rotate({_number(-degrees)})"
                left, top = (-side / 2 for side in composite.size)
                self._add(_add(parent, "g", transform=turning), composite, left, top)
            case _:
                assert isinstance(sprite, Shadow), sprite  # which paper does without


def _flattened(operations: DisplayList) -> Iterator[Operation]:
    for item in operations.items:
        yield from _flattened(item) if isinstance(item, DisplayList) else (item,)


def _shows(operation: Operation, part: PixelBox) -> bool:
    sprite, x, y, _opacity, clip = operation
    boxes = (x, y, *sprite.size), clip, part
    return all(
        max(box[axis] for box in boxes) < min(box[axis] + box[axis + 2] for box in boxes)
        for axis in (0, 1)
    )


def _needed_clip(operation: Operation) -> PixelBox | None:
    """Most sprites need none, and are then easier to edit in a drawing program."""
    sprite, x, y, _opacity, clip = operation
    (left, top, across, down), (width, height) = clip, sprite.size
    # A line's size has been cut to the clip, while its points may go on.
    margin = 1 if isinstance(sprite, Polyline) else 0
    fits_across = margin <= x - left <= across - width - margin
    return None if fits_across and margin <= y - top <= down - height - margin else clip


def _add_rect(parent: Element, rect: RoundedRect, x: float, y: float) -> None:
    (width, height), radius, color, border = rect
    half_side = min(width, height) / 2
    inset = border / 2 if border < half_side else 0  # a stroke lies on both sides of its edge
    shape = _add(parent, "rect", x=x + inset, y=y + inset)
    _set(shape, width=width - 2 * inset, height=height - 2 * inset)
    if radius > inset:
        _set(shape, rx=min(radius, half_side) - inset)
    if inset:
        _set(shape, fill="none", stroke=_hex(color), stroke_width=border)
    else:
        _set(shape, fill=_hex(color))


def _add_line(
    parent: Element, coordinates: Iterable[float], width: float, color: Color, dash: Dash | None
) -> None:
    line = _add(parent, "polyline", points=_numbers(coordinates), fill="none")
    _set(line, stroke=_hex(color), stroke_width=width)
    _set(line, stroke_linecap="round", stroke_linejoin="round")
    if dash:
        _set(line, stroke_dasharray=_numbers(dash))


def _add_text(parent: Element, run: TextRun, x: float, y: float) -> None:
    """Any font is fitted to our width. A program that can't do so still centres a label."""
    text = _add(parent, "text", x=x + run.size[0] / 2, y=y + run.baseline, text_anchor="middle")
    _set(text, textLength=run.size[0], lengthAdjust="spacingAndGlyphs", fill=_hex(run.color))
    _set(text, font_family=_MONO if run.font == Face.MONO else _SANS, font_size=run.em)
    if run.font == Face.STRONG:
        _set(text, font_weight=600)
    text.set("xml:space", "preserve")
    text.set("xml:lang", run.language)  # which chooses between the forms of Chinese characters
    text.text = printable(run.text)  # XML can't hold most control characters at all


def _add_sketch(parent: Element, sketch: Sketch, x: float, y: float) -> None:
    (left, top, *_size), scale = sketch.bounds, sketch.scale
    group = _add(parent, "g", transform=_placing(x - left * scale, y - top * scale, scale))
    for mark in sketch.marks:
        ink = _hex(mark.color)
        match mark:
            case Polygon(points):
                _add(group, "polygon", points=_numbers(chain(*points)), fill=ink)
            case Ellipse(centre, across, down):
                _add(group, "ellipse", cx=centre[0], cy=centre[1], rx=across, ry=down, fill=ink)
            case Segment((x1, y1), (x2, y2), width):
                _add(group, "line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=ink, stroke_width=width)


def _add_bitmap(parent: Element, bitmap: Bitmap, x: float, y: float) -> None:
    png = platform().indexed_png(bitmap.pixels, list(chain(*bitmap.palette)), "Stepwell")
    image = _add(parent, "image", x=x, y=y, width=bitmap.size[0], height=bitmap.size[1])
    _set(image, preserveAspectRatio="none", href=f"data:image/png;base64,{b64encode(png).decode()}")
    if not bitmap.is_smooth:
        _set(image, style="image-rendering: pixelated")


def _curve(knots: list[Knot]) -> str:
    """Between two knots that are off the curve, it passes through their middle."""
    pieces = []
    for (x, y, is_on), (next_x, next_y, is_next_on) in pairwise((*knots, knots[0])):
        if is_on:
            end = f"{x} {y}"
        else:
            end = _numbers((next_x, next_y) if is_next_on else ((x + next_x) / 2, (y + next_y) / 2))
        pieces.append(f"L{end}" if is_on else f"Q{x} {y} {end}")
    return f"M{end}{''.join(pieces)}Z"


def _add(parent: Element, tag: str, **attributes: str | float) -> Element:
    _set(element := SubElement(parent, tag), **attributes)
    return element


def _set(element: Element, **attributes: str | float) -> None:
    for name, value in attributes.items():
        element.set(name.replace("_", "-"), value if isinstance(value, str) else _number(value))


def _placing(x: float, y: float, scale: float = 1) -> str:
    return f"translate({_numbers((x, y))})" + (f" scale({scale:g})" if scale != 1 else "")


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def _numbers(values: Iterable[float]) -> str:
    return " ".join(map(_number, values))


def _hex(color: Color) -> str:
    return f"#{bytes(color).hex()}"
