"""Draws the pegs and the disks."""

import math
from collections.abc import Mapping

from game.subjects.hanoi.model.rules import Move, Position
from game.subjects.hanoi.view.bird import draw_bird
from game.subjects.hanoi.view.peg_layout import PegLayout
from game.subjects.hanoi.view.tween import AnimationFrame
from game.ui.canvas import Align, Canvas, turned
from game.ui.display_list import Sketch
from game.ui.fonts import SMALLEST_SIZE, Face, Style
from game.ui.geometry import Point, Rect, curve
from game.ui.theme import BLACK, CANDY, INK, Color, mix

_DISK_ROUNDNESS = 0.42


def disk_color(disk: int) -> Color:
    return CANDY[(disk - 1) % len(CANDY)]


def draw_pegs(
    canvas: Canvas, layout: PegLayout, goal_peg: int | None, lit: Mapping[int, Color] = {}
) -> None:
    """Draws the base, the pegs and the goal's flag. `lit` gives some pegs their own colour."""
    theme, base = canvas.theme, layout.base
    if goal_peg is not None:
        _draw_flag(canvas, layout, goal_peg)
    width = 2 * round(base.height / 2)
    for peg in layout.pegs:
        rod = Rect(
            layout.peg_x(peg) - width / 2, layout.peg_top, width, base.bottom - layout.peg_top - 2
        )
        canvas.rect(rod, lit.get(peg, theme.line), width / 2)
    canvas.rect(base, theme.line, base.height / 2)


def draw_animation_frame(
    canvas: Canvas, layout: PegLayout, frame: AnimationFrame, tilts: Mapping[int, float] = {}
) -> None:
    if frame.arc:
        with canvas.faded(0.5 * frame.arc_opacity):
            canvas.stroke(frame.arc, canvas.theme.muted, max(1, 2 * layout.zoom), dash=(3, 7))
    for disk, centre in frame.disk_centres.items():
        _draw_disk(canvas, layout, disk, centre, tilts.get(disk, 0))
    if frame.bird:
        draw_bird(canvas, frame.bird, layout.bird_zoom)


def draw_move(
    canvas: Canvas,
    layout: PegLayout,
    position: Position,
    move: Move,
    color: Color,
    lift: float = 16,
) -> None:
    """Draws an arrow between two pegs, `lift` above them, and where the disk would land."""
    disk, source, target = move
    if source != target:
        arc = layout.arc((layout.peg_x(source), layout.clear_y), layout.peg_x(target))
        arrow = [(x, y - lift * layout.zoom) for x, y in arc]
        x, y = arrow[-1]
        canvas.stroke(arrow, color, 3)
        canvas.stroke([(x - 7, y - 9), (x, y), (x + 7, y - 9)], color, 3)
    if disk:
        draw_landing(canvas, layout, disk, layout.landing(position, target), color)


def draw_landing(canvas: Canvas, layout: PegLayout, disk: int, centre: Point, color: Color) -> None:
    """Draws the dashed outline of a disk where it would land."""
    box = layout.disk_rect(disk, centre).inset(1, 2 * layout.numbered)
    radius = box.height * _DISK_ROUNDNESS
    inner = box.inset(radius)
    left, top, right, bottom = inner.x, inner.y, inner.right, inner.bottom
    corners = (right, bottom), (left, bottom), (left, top), (right, top)
    outline = [
        (x + radius * math.cos(angle), y + radius * math.sin(angle))
        for quarter, (x, y) in enumerate(corners)
        for angle in ((quarter + i / 6) * math.pi / 2 for i in range(7))
    ]
    canvas.stroke([*outline, outline[0]], color, 2, dash=(5, 7))


def draw_ban(canvas: Canvas, layout: PegLayout, centre: Point) -> None:
    """Marks a place where a disk may not land."""
    size = max(16, layout.disk_height * 0.6)
    canvas.circle(centre, size * 0.62, canvas.theme.panel)
    canvas.icon("ban", centre, size, canvas.theme.error)


def _draw_disk(canvas: Canvas, layout: PegLayout, disk: int, centre: Point, tilt: float) -> None:
    color = disk_color(disk)
    if not layout.numbered:
        sliver = layout.disk_rect(disk, centre)
        canvas.rect(sliver.with_height(max(1, int(sliver.height - 0.7))), color, sliver.height / 2)
        return

    def draw(sprite: Canvas) -> None:
        whole = sprite.bounds
        radius = whole.height * _DISK_ROUNDNESS
        face = whole._replace(height=whole.height * 0.86)
        sprite.rect(whole, mix(color, BLACK, 0.26), radius)
        sprite.rect(face, color, radius)
        style = Style(Face.STRONG, max(SMALLEST_SIZE, face.height * 0.48))
        sprite.text(str(disk), face.centre, style, INK, Align.CENTRE)

    sprite = canvas.composite(("disk", disk), layout.disk_width(disk), layout.disk_height - 1, draw)
    canvas.blit_centred(turned(sprite, tilt), centre)


def _draw_flag(canvas: Canvas, layout: PegLayout, peg: int) -> None:
    theme, top = canvas.theme, layout.flag_top(peg)

    def draw(sketch: Sketch) -> None:
        cloth = curve((1, 1), (12, -2), (18, 9), (32, 9))
        cloth += curve((32, 9), (22, 18), (12, 16), (1, 21))
        sketch.polygon(cloth, theme.error)
        sketch.line((0, 1), (0, 38), 2.6, theme.muted)

    canvas.sketch(("flag", theme), top, Rect(-4, -4, 40, 44), (layout.peg_top - top[1]) / 36, draw)
