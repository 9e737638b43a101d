"""A cached part is painted again when anything changes that its picture depends on."""

from contextlib import ExitStack

import pytest

from game.core.i18n import ENGLISH, set_language
from game.platform.desktop.screen import SurfaceScreen
from game.ui.canvas import Canvas, RenderCache
from game.ui.geometry import Rect
from game.ui.motion import Motion
from game.ui.theme import DARK, LIGHT


def is_painted(cache, scale=1, theme=DARK, clip=None, opacity=1, code=ENGLISH, x=10, state=0):
    motion, painted = Motion(), []
    canvas = Canvas((100, 100), scale, theme, motion, SurfaceScreen((100, 100)))
    with ExitStack() as stack:
        set_language(code)
        stack.enter_context(canvas.faded(opacity))
        if clip:
            stack.enter_context(canvas.clipped(clip))
        # The cache adds a pixel on each side, so this gives it one rectangle at every scale.
        cache.draw(canvas, Rect(x, 10, 20, 20).inset(1 / scale), state, lambda: painted.append(1))
    return bool(painted)


@pytest.mark.parametrize(
    "change",
    [
        {"scale": 2},
        {"theme": LIGHT},
        {"clip": Rect(0, 0, 20, 20)},
        {"opacity": 0.5},
        {"code": "vi"},
        {"x": 11},
        {"state": 1},
    ],
    ids=lambda change: next(iter(change)),
)
def test_each_change_alone_has_a_part_painted_again(change):
    cache = RenderCache()
    assert is_painted(cache) and not is_painted(cache)
    assert is_painted(cache, **change) and not is_painted(cache, **change)
