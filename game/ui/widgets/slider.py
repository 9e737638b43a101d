"""A knob on a track."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Callable, Sequence

from game.core.i18n import _, local
from game.ui.canvas import Align, Canvas
from game.ui.events import MouseButton
from game.ui.fonts import COUNTER
from game.ui.geometry import Point, Rect, clamp
from game.ui.theme import DARK, WHITE
from game.ui.widgets.widget import Interaction, Tip, Widget

_KNOB_RADIUS = 8


class Slider(Widget, ABC):
    focusable = draggable = True

    @abstractmethod
    def fraction(self) -> float:
        """Returns the knob's position, from 0 to 1."""

    @abstractmethod
    def slide(self, fraction: float) -> None: ...

    @property
    def track(self) -> Rect:
        return self.rect.inset(_KNOB_RADIUS + 2, 0).with_height(6)

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        theme, track = canvas.theme, self.track
        filled = track._replace(width=track.width * self.fraction())
        canvas.rect(track, theme.line, 3)
        canvas.rect(filled, theme.accent, 3)
        knob = filled.right, track.centre_y
        if halo := 0.2 * interaction.hover + 0.15 * interaction.press:
            with canvas.faded(halo):
                canvas.circle(knob, _KNOB_RADIUS + 6, theme.accent)
        canvas.circle(knob, _KNOB_RADIUS, WHITE if theme is DARK else theme.accent)

    def press(self, at: Point, button: MouseButton) -> None:
        self.drag(at)

    def drag(self, to: Point) -> None:
        self.slide(clamp((to[0] - self.track.x) / self.track.width))


class NumberSlider(Slider):
    """Chooses among some numbers, and shows the one chosen.

    `change` is told whether a number is the first of its drag, so that a drag can undo as one.
    """

    def __init__(
        self,
        about: str,
        numbers: Sequence[float],
        value: Callable[[], float],
        change: Callable[[float, bool], None],
    ) -> None:
        self._about = about
        self._numbers = numbers
        self._value = value
        self._change = change
        self._is_first_change = True

    @property
    def track(self) -> Rect:
        return super().track.cut_right(44)[1]

    def width(self, canvas: Canvas) -> float:
        return 300

    def fraction(self) -> float:
        return self._index() / (len(self._numbers) - 1)

    def slide(self, fraction: float) -> None:
        self._choose(round(fraction * (len(self._numbers) - 1)))

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        super().draw(canvas, interaction)
        at = self.rect.right - 4, self.rect.centre_y
        canvas.text(local(f"{self._value():g}"), at, COUNTER, canvas.theme.text, Align.RIGHT)

    def tip(self) -> Tip | None:
        return Tip(_(self._about), ("Left", "Right"))

    def press(self, at: Point, button: MouseButton) -> None:
        self._is_first_change = True
        super().press(at, button)

    def key(self, chord: str) -> bool:
        if by := {"Left": -1, "Right": 1}.get(chord, 0):
            self._is_first_change = True
            self._choose(min(max(self._index() + by, 0), len(self._numbers) - 1))
        return bool(by)

    def _index(self) -> int:
        return min(bisect_left(self._numbers, self._value()), len(self._numbers) - 1)

    def _choose(self, index: int) -> None:
        if self._numbers[index] != self._value():
            self._change(self._numbers[index], self._is_first_change)
            self._is_first_change = False
