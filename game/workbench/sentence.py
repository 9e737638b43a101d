"""The sentence that explains the current step."""

from collections.abc import Callable

from game.recursion.recorded_tree import shortened
from game.ui.canvas import Canvas
from game.ui.fonts import BODY, Style
from game.ui.messages import Messages
from game.ui.paragraph import Paragraph
from game.ui.widgets.widget import Interaction, Widget

_SMALLEST_SIZE = 12


def quoted(text: str, room: int = 48) -> str:
    """Shortens a user's text, and keeps it from being read as the mark for bold."""
    return shortened(text, room).replace("**", "* *").removesuffix("*")


class Sentence(Widget):
    """The sentence's widget. Its text shrinks to fit, and fades while a message shows."""

    HEIGHT = 48
    largest_size = 15

    def __init__(self, text: Callable[[], str], messages: Messages) -> None:
        self._text = text
        self._messages = messages

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        text = self._text()
        for size in range(self.largest_size, _SMALLEST_SIZE - 1, -1):
            words = Paragraph(canvas, text, Style(BODY.face, size), self.rect.width, markup=True)
            if words.height <= max(self.HEIGHT, self.rect.height):
                break
        with canvas.faded(1 - self._messages.opacity):
            words.draw(
                canvas, (self.rect.x, self.rect.centre_y - words.height / 2), canvas.theme.text
            )
