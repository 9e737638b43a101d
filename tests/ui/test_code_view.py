"""Which words of code are coloured."""

import pytest

from game.ui.geometry import Rect
from game.ui.theme import DARK
from game.workbench.code_view import CodeView


class Pen:
    """A canvas on which each character is 7 wide."""

    theme = DARK

    def __init__(self):
        self.written = []

    def measure(self, text, style):
        return 7 * len(text)

    def text(self, text, at, style, color, align=None):
        if align is None:  # and so it is no line number
            self.written.append((text, color))
        return 7 * len(text)


def coloured(source, color, width):
    view, pen = CodeView(source), Pen()
    view.heights(pen, width)
    view.draw(pen, Rect(0, 0, width, 900))
    assert "".join(text for text, _color in pen.written).replace(" ", "") == "".join(source.split())
    return " ".join(text for text, each in pen.written if each == color).split()


@pytest.mark.parametrize("width", [170, 900])
@pytest.mark.parametrize(
    ("source", "keywords", "comments"),
    [
        ('def f():\n    """Say if\n    it is."""\n    return None', "def return None", ""),
        ("x = 'if #' or y  # not this, nor that", "or", "# not this, nor that"),
        ("if é:\n\t\tone_long_name = another_name if 名 else third", "if if else", ""),
        ("if a:\n        b\n    c\nwhile d: pass", "if while pass", ""),
        ("x = (\nfor", "for", ""),
    ],
)
def test_only_real_keywords_and_comments_are_coloured(source, keywords, comments, width):
    assert coloured(source, DARK.keyword, width) == keywords.split()
    assert coloured(source, DARK.muted, width) == comments.split()
