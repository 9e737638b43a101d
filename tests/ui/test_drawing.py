import math

import numpy as np
import pytest

from game.platform.desktop import shapes
from game.platform.desktop.painter import surface_of
from game.platform.desktop.text import text_width
from game.ui import fonts
from game.ui.canvas import Canvas
from game.ui.display_list import Icon, LruCache
from game.ui.motion import Motion
from game.ui.paragraph import Paragraph
from game.ui.theme import CANDY, DARK, INK, THEMES, WHITE


def contrast(one, other):
    """As WCAG 2 defines it."""

    def luminance(color):
        linear = [
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4
            for c in (v / 255 for v in color)
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def alphas(sprite):
    width, height = sprite.get_size()
    return [sprite.get_at((x, y)).a for x in range(width) for y in range(height)]


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_text_has_enough_contrast(theme):
    signals = theme.accent, theme.good, theme.warning, theme.error
    grounds = (
        theme.background,
        theme.panel,
        theme.raised,
        theme.tint(theme.first_leg),
        *map(theme.tint, signals),
    )
    pairs = [(ink, ground) for ink in (theme.text, theme.muted) for ground in grounds]
    pairs += [(color, theme.tint(color)) for color in signals]
    pairs += [
        (theme.keyword, theme.selection),
        (theme.on_accent, theme.accent),
        (theme.on_accent, theme.path),
    ]
    pairs += [(INK, disk) for disk in CANDY]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


def test_shapes_cover_their_true_area_with_soft_edges():
    disc = alphas(shapes.rounded((40, 40), 20, WHITE))
    line = alphas(shapes.stroke((60, 60), [(10, 10), (40, 50)], 4, WHITE, None))
    for coverage, area in (disc, math.pi * 20**2), (line, 50 * 4 + math.pi * 2**2):
        assert sum(coverage) / 255 == pytest.approx(area, rel=0.02)
        assert len(set(coverage)) > 8


@pytest.mark.parametrize("name", ["x", "plus", "ban", "chevron-left"])
def test_icons_are_centred(name):
    ink = surface_of(Icon((24, 24), fonts.icons()[name], WHITE)).get_bounding_rect(64)
    assert ink.center == (12, 12)


def test_the_sprite_cache_keeps_only_what_was_used_last():
    cache, made = LruCache(25, lambda sprite: 10), []
    for key in "abacab":
        if not cache.get(key):
            made.append(cache.add(key, key))
    assert "".join(made) == "abcb"


def test_a_star_at_the_end_of_strong_text_is_kept():
    canvas = Canvas((200, 50), 1, DARK, Motion())
    marked = Paragraph(canvas, "**A***", fonts.BODY, 200, markup=True)
    assert marked.width == canvas.measure("A*", fonts.BODY.strong)


@pytest.mark.parametrize("width", [1, 2.5, 7])
@pytest.mark.parametrize("length", [0, 3.25, 57.5, -30.75])
@pytest.mark.parametrize("way", [(1, 0), (0, 1)])
def test_a_line_along_a_row_or_a_column_is_as_opaque_as_its_distance_says(way, length, width):
    start, size = (40.25, 40.5), (110, 105)
    end = start[0] + way[0] * length, start[1] + way[1] * length
    (left, right), (top, bottom) = map(sorted, zip(start, end, strict=True))
    distances = (
        math.hypot(max(left - x, 0, x - right), max(top - y, 0, y - bottom))
        for x in np.arange(size[0]) + 0.5
        for y in np.arange(size[1]) + 0.5
    )
    wanted = [255 * min(1, max(0, width / 2 + 0.5 - distance)) for distance in distances]
    drawn = alphas(shapes.stroke(size, [start, end], width, WHITE, None))
    assert np.abs(np.subtract(drawn, wanted)).max() <= 1


@pytest.mark.parametrize("size", [5, 7, 10, 12, 14, 20, 30])
def test_a_number_is_measured_as_the_font_measures_it(size):
    style = fonts.Style(fonts.Face.MONO, size)
    for number in range(0, 10_000, 37):
        written = f"({number:,}, {number % 10})"
        for text in written, str(number):
            assert fonts.measure(text, style, 1) == text_width(text, style.face, size, "en")
