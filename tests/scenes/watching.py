"""Sees what a frame really draws."""

from contextlib import ExitStack
from typing import NamedTuple
from unittest.mock import patch

from game.ui import canvas
from game.ui.canvas import Canvas
from game.ui.sprites import SpriteCache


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
    with patch.object(canvas, "_SPRITES", SpriteCache(capacity=0)):
        return app.draw_uncached()


def drawn(app):
    drawings = {}

    def on(surface):
        return drawings.setdefault(id(surface), (surface, Drawing([], [], [], [])))[1]

    notes = {
        "text": lambda to, text, at, *_: text and to.texts.append((text, at)),
        "stroke": lambda to, points, *_, **__: to.strokes.append(points),
        "rect": lambda to, rect, color, *_: to.fills.append((rect, color)),
        "blit_centred": lambda to, sprite, centre, *_: (
            id(sprite) in drawings and to.sprites.append((centre, on(sprite)))
        ),
    }

    def noting(method, note):
        def noted(self, *arguments, **more):
            note(on(self.surface), *arguments, **more)
            return method(self, *arguments, **more)

        return noted

    with ExitStack() as patches:
        for name, note in notes.items():
            patches.enter_context(patch.object(Canvas, name, noting(getattr(Canvas, name), note)))
        uncached(app)
    return on(app.screen.surface)


def written(app):
    return drawn(app).words
