"""A small picture of a user's code."""

from game.recursion.recorded_tree import shortened
from game.ui.canvas import Canvas
from game.ui.geometry import Rect
from game.workbench.thumbnail import Thumbnail

_MOST_LINES, _MOST_COLUMNS = 12, 40


def source_thumbnail(source: str, caption: str) -> Thumbnail:
    """Draws each of the first lines as a bar, which shows the shape of the code."""
    lines = [line.expandtabs(4) for line in source.split("\n") if line.strip()][:_MOST_LINES]

    def draw(canvas: Canvas, rect: Rect) -> None:
        area = rect.inset(10, 8)
        across, down = area.width / _MOST_COLUMNS, area.height / _MOST_LINES
        for row, line in enumerate(lines):
            first, last = (
                min(_MOST_COLUMNS, n) for n in (len(line) - len(line.lstrip()), len(line))
            )
            color = canvas.theme.accent if line.lstrip().startswith("def ") else canvas.theme.line
            bar = Rect(
                area.x + first * across, area.y + row * down, (last - first) * across, down - 2
            )
            canvas.rect(bar, color, 2)

    return Thumbnail(shortened(caption, 22), draw)
