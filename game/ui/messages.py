"""Short messages that show for a few seconds. A new one replaces the last."""

import math
from collections.abc import Callable
from enum import Enum

from game.ui.canvas import Canvas
from game.ui.fonts import BODY
from game.ui.geometry import Rect
from game.ui.motion import GENTLE, Motion
from game.ui.paragraph import Paragraph
from game.ui.sounds import Sound

_LEAST_REFUSAL_SECONDS = 1.2
_LONGEST = 600


class Tone(Enum):
    """The kind of a message. Each has its own icon, so that colour is not the only sign."""

    NOTE = "info"
    REFUSAL = "ban"


class Messages:
    def __init__(self, motion: Motion, play: Callable[[Sound], None]) -> None:
        self._play = play
        self._motion = motion
        self._text = ""
        self._tone = Tone.NOTE
        self._shown_at = self._until = -math.inf

    @property
    def current(self) -> str | None:
        return self._text if self._motion.now < self._until else None

    @property
    def opacity(self) -> float:
        if self.current:
            self._motion.request_frame(self._until)
        return self._motion.toward(self, bool(self.current), GENTLE)

    def show(self, text: str, tone: Tone = Tone.NOTE) -> None:
        if len(text) > _LONGEST:
            text = f"{text[: _LONGEST // 4]}…{text[-_LONGEST * 3 // 4 :]}"
        reading_time = 2 + len(text.encode(errors="replace")) / 20  # Chinese is denser
        self._text, self._tone, self._until = text, tone, self._motion.now + reading_time
        self._shown_at = self._motion.now
        if tone is Tone.REFUSAL:
            self._play(Sound.REFUSAL)

    def dismiss(self) -> None:
        self._until = -math.inf

    def dismiss_soon(self) -> None:
        """Ends the message, so that the next step's sentence can show.

        A refusal first stays long enough to be seen.
        """
        least_seconds = _LEAST_REFUSAL_SECONDS if self._tone is Tone.REFUSAL else 0
        self._until = min(self._until, max(self._motion.now, self._shown_at + least_seconds))

    def draw(self, canvas: Canvas, area_in: Callable[[Rect], Rect]) -> None:
        """Draws the message, centred at the bottom of an area of the window."""
        if not (opacity := self.opacity):
            return
        theme, area = canvas.theme, area_in(canvas.bounds)
        color = theme.error if self._tone is Tone.REFUSAL else theme.accent
        words = Paragraph(canvas, self._text, BODY, area.width - 58)
        width, height = words.width + 58, words.height + 16
        box = Rect(
            area.centre_x - width / 2, area.bottom - height + 6 * (1 - opacity), width, height
        )
        with canvas.faded(opacity):
            canvas.rect(box, theme.tint(color), 18)
            canvas.outline(box, color, 18)
            canvas.icon(self._tone.value, (box.x + 22, box.centre_y), 18, color)
            words.draw(canvas, (box.x + 40, box.y + 8), theme.text)
