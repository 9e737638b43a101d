"""A knob on a track."""

from abc import ABC, abstractmethod

from game.ui.canvas import Canvas
from game.ui.events import MouseButton
from game.ui.geometry import Point, Rect, clamp
from game.ui.theme import DARK, WHITE
from game.ui.widgets.widget import Look, Widget

_KNOB_RADIUS = 8


class Slider(Widget, ABC):
    focusable = True

    @abstractmethod
    def fraction(self) -> float:
        """Where the knob is, from 0 to 1."""

    @abstractmethod
    def slide(self, fraction: float) -> None: ...

    @property
    def track(self) -> Rect:
        return self.rect.inset(_KNOB_RADIUS + 2, 0).with_height(6)

    def draw(self, canvas: Canvas, look: Look) -> None:
        theme, track = canvas.theme, self.track
        filled = track._replace(width=track.width * self.fraction())
        canvas.rect(track, theme.line, 3)
        canvas.rect(filled, theme.accent, 3)
        knob = filled.right, track.centre_y
        with canvas.faded(0.2 * look.hover + 0.15 * look.press):
            canvas.circle(knob, _KNOB_RADIUS + 6, theme.accent)
        canvas.circle(knob, _KNOB_RADIUS, WHITE if theme is DARK else theme.accent)

    def press(self, at: Point, button: MouseButton) -> None:
        self.drag(at)

    def drag(self, to: Point) -> None:
        self.slide(clamp((to[0] - self.track.x) / self.track.width))
