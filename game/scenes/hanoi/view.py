"""Draws the pegs and the disks."""

import math
from collections.abc import Mapping

from game.scenes.hanoi.bird import draw_bird
from game.scenes.hanoi.rack import Rack
from game.scenes.hanoi.tween import Tableau
from game.ui.canvas import Align, Canvas
from game.ui.fonts import Face, Style
from game.ui.geometry import Point, Rect, curve
from game.ui.sketch import Sketch
from game.ui.theme import BLACK, CANDY, INK, Color, mix

_DISK_ROUNDNESS = 0.42


def disk_color(disk: int) -> Color:
    return CANDY[(disk - 1) % len(CANDY)]


def draw_rack(
    canvas: Canvas, rack: Rack, goal_peg: int | None, lit: Mapping[int, Color] = {}
) -> None:
    """`lit` gives some pegs a colour of their own."""
    theme, base = canvas.theme, rack.base
    if goal_peg is not None:
        _draw_flag(canvas, rack, goal_peg)
    width = 2 * round(base.height / 2)
    for peg in rack.pegs:
        rod = Rect(rack.peg_x(peg) - width / 2, rack.peg_top, width, base.bottom - rack.peg_top - 2)
        canvas.rect(rod, lit.get(peg, theme.line), width / 2)
    canvas.rect(base, theme.line, base.height / 2)


def draw_tableau(
    canvas: Canvas, rack: Rack, tableau: Tableau, tilts: Mapping[int, float] = {}
) -> None:
    if tableau.arc:
        with canvas.faded(0.5 * tableau.arc_opacity):
            canvas.stroke(tableau.arc, canvas.theme.muted, max(1, 2 * rack.zoom), dash=(3, 7))
    for disk, centre in tableau.spots.items():
        _draw_disk(canvas, rack, disk, centre, tilts.get(disk, 0))
    if tableau.bird:
        draw_bird(canvas, tableau.bird, rack.bird_zoom)


def draw_landing(canvas: Canvas, rack: Rack, disk: int, centre: Point, color: Color) -> None:
    """The dashed outline of a disk, where it would come to rest."""
    box = rack.disk_rect(disk, centre).inset(1, 2 * rack.numbered)
    radius = box.height * _DISK_ROUNDNESS
    inner = box.inset(radius)
    corners = (
        (inner.right, inner.bottom),
        (inner.x, inner.bottom),
        (inner.x, inner.y),
        (inner.right, inner.y),
    )
    outline = [
        (x + radius * math.cos(angle), y + radius * math.sin(angle))
        for quarter, (x, y) in enumerate(corners)
        for angle in ((quarter + i / 6) * math.pi / 2 for i in range(7))
    ]
    canvas.stroke([*outline, outline[0]], color, 2, dash=(5, 7))


def _draw_disk(canvas: Canvas, rack: Rack, disk: int, centre: Point, tilt: float) -> None:
    color = disk_color(disk)
    if not rack.numbered:
        sliver = rack.disk_rect(disk, centre)
        canvas.rect(sliver.with_height(max(1, int(sliver.height - 0.7))), color, sliver.height / 2)
        return

    def draw(sprite: Canvas) -> None:
        whole = sprite.bounds
        radius = whole.height * _DISK_ROUNDNESS
        face = whole._replace(height=whole.height * 0.86)
        sprite.rect(whole, mix(color, BLACK, 0.26), radius)
        sprite.rect(face, color, radius)
        style = Style(Face.STRONG, max(min(11, face.height * 0.85), face.height * 0.48))
        sprite.text(str(disk), face.centre, style, INK, Align.CENTRE)

    sprite = canvas.composite(("disk", disk), rack.disk_width(disk), rack.disk_height - 1, draw)
    canvas.blit_centred(sprite, centre, tilt)


def _draw_flag(canvas: Canvas, rack: Rack, peg: int) -> None:
    theme, top = canvas.theme, rack.flag_top(peg)

    def draw(sketch: Sketch) -> None:
        cloth = curve((1, 1), (12, -2), (18, 9), (32, 9)) + curve(
            (32, 9), (22, 18), (12, 16), (1, 21)
        )
        sketch.polygon(cloth, theme.error)
        sketch.line((0, 1), (0, 38), 2.6, theme.muted)

    canvas.sketch(("flag", theme), top, Rect(-4, -4, 40, 44), (rack.peg_top - top[1]) / 36, draw)
