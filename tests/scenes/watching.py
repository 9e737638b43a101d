"""Sees what a frame really draws."""

from unittest.mock import patch

from game.ui import canvas
from game.ui.canvas import Canvas
from game.ui.sprites import SpriteCache


def written_at(app):
    """Each piece of text in the frame, in the order drawn, with the point given for it."""
    pieces, text = [], Canvas.text

    def note(self, words, at, *style):
        pieces.append((words, at))
        return text(self, words, at, *style)

    with patch.object(Canvas, "text", note), patch.object(canvas, "_SPRITES", SpriteCache()):
        app.draw_afresh()
    return [(words, at) for words, at in pieces if words]


def written(app):
    return [words for words, _at in written_at(app)]
