"""The one figure and badge that stand beside the sentence while no card shows."""

from typing import NamedTuple

from game.ui.canvas import Align, Canvas, RenderCache
from game.ui.fonts import BODY
from game.ui.messages import Messages
from game.ui.widgets.widget import Interaction, Widget
from game.workbench.cards import Badge

_GAP = 14
_WIDEST_DIGITS = str.maketrans("123456789", "0" * 9)


class Status(NamedTuple):
    figure: str
    caption: str
    badge: Badge | None = None


class StatusLine(Widget):
    """Like the sentence, it fades while a message shows."""

    def __init__(self, messages: Messages) -> None:
        self._messages = messages
        self._status = Status("", "")
        self._cache = RenderCache()

    def fit(self, canvas: Canvas, status: Status, room: float) -> float:
        """Takes the status, and returns its width. With too little room, only the badge stays."""
        # The width changes only with the number of digits, so that the sentence keeps still.
        figure = canvas.measure(status.figure.translate(_WIDEST_DIGITS), BODY.strong)
        words = figure + canvas.measure(f" {status.caption}", BODY) + _GAP
        badge = status.badge.width(canvas) if status.badge else 0
        if badge and words + badge > room:
            status, words = status._replace(figure="", caption=""), 0
        self._status = status
        return words + badge

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        (figure, caption, badge), theme = self._status, canvas.theme
        pill, words = self.rect.cut_right(badge.width(canvas), _GAP) if badge else (None, self.rect)
        shown = 1 - self._messages.opacity

        def paint() -> None:
            if badge and pill:
                badge.draw(canvas, pill.with_height(22))
            canvas.text(caption, (words.right, words.centre_y), BODY, theme.muted, Align.RIGHT)

        with canvas.faded(shown):
            self._cache.draw(canvas, self.rect, (caption, badge, shown), paint)
            right = words.right - canvas.measure(f" {caption}", BODY)
            canvas.text(figure, (right, words.centre_y), BODY.strong, theme.text, Align.RIGHT)
