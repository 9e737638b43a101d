"""Sees what a frame really draws."""

from collections import defaultdict
from contextlib import ExitStack
from typing import NamedTuple
from unittest.mock import patch

from game.platform.desktop import painter
from game.ui import canvas
from game.ui.canvas import Canvas
from game.ui.display_list import Composite, LruCache, Turned


class Drawing(NamedTuple):
    """The whole frame, or one sprite of several shapes. Points are in its own coordinates."""

    texts: list  # each with the point given for it
    strokes: list  # the points of each
    fills: list  # each rectangle, with its colour
    sprites: list  # the centre and the drawing of each

    @property
    def words(self):
        return [text for text, _at in self.texts]

    def within(self, rect):
        return [text for text, at in self.texts if rect.holds(at)]

    def sprite_at(self, rect):
        (sprite,) = (sprite for centre, sprite in self.sprites if rect.holds(centre))
        return sprite


def uncached(app):
    """Draws the frame again with no cache of any kind."""
    empty = LruCache(0, lambda sprite: 1)
    with patch.object(canvas, "_SPRITES", empty), patch.object(painter, "_BY_VALUE", empty):
        return app.draw_uncached()


def drawn(app):
    drawings = defaultdict(lambda: Drawing([], [], [], []))  # by display list

    def note_sprite(to, sprite, centre):
        sprite = sprite.composite if isinstance(sprite, Turned) else sprite
        if isinstance(sprite, Composite):
            to.sprites.append((centre, drawings[sprite.operations]))

    notes = {
        "text": lambda to, text, at, *_: text and to.texts.append((text, at)),
        "stroke": lambda to, points, *_, **__: to.strokes.append(points),
        "rect": lambda to, rect, color, *_: to.fills.append((rect, color)),
        "blit_centred": note_sprite,
    }

    def noting(method, note):
        def noted(self, *arguments, **more):
            note(drawings[self.operations], *arguments, **more)
            return method(self, *arguments, **more)

        return noted

    with ExitStack() as patches:
        for name, note in notes.items():
            patches.enter_context(patch.object(Canvas, name, noting(getattr(Canvas, name), note)))
        paint = patches.enter_context(patch.object(app.screen, "paint", wraps=app.screen.paint))
        uncached(app)
    return drawings[paint.call_args.args[0]]


def written(app):
    return drawn(app).words
