"""A box to type a number or a few letters in."""

from collections.abc import Callable

from game.i18n import _
from game.ui.canvas import Align, Canvas
from game.ui.fonts import COUNTER
from game.ui.geometry import Rect
from game.ui.widgets.buttons import touched
from game.ui.widgets.widget import Look, Tip, Widget

_LONGEST = 80


class TextField(Widget):
    """What it starts with is selected, so that typing replaces it. Enter submits."""

    focusable = takes_typing = True

    def __init__(
        self, text: str, about: str, submit: Callable[[], None], width: float = 260
    ) -> None:
        self.text = text
        self._about = about
        self._submit = submit
        self._width = width
        self._selected = True

    def width(self, canvas: Canvas) -> float:
        return self._width

    def draw(self, canvas: Canvas, look: Look) -> None:
        theme, inside = canvas.theme, self.rect.inset(10, 6)
        canvas.rect(
            self.rect, touched(theme.background, theme, look._replace(press=0)), self.radius
        )
        canvas.outline(self.rect, theme.line, self.radius)
        width = canvas.measure(self.text, COUNTER)
        end = min(inside.x + width, inside.right - 2)  # long text shows its end
        with canvas.clipped(inside):
            if look.focused and self._selected:
                canvas.rect(inside._replace(width=width), theme.selection, 3)
            canvas.text(self.text, (end, inside.centre_y), COUNTER, theme.text, Align.RIGHT)
            if look.focused:
                canvas.rect(Rect(end, inside.y, 2, inside.height), theme.accent)

    def tip(self) -> Tip | None:
        return Tip(_(self._about), ("Enter",))

    def key(self, chord: str) -> bool:
        symbol, kept = chord.removeprefix("Shift+"), "" if self._selected else self.text
        if symbol in ("Tab", "Up", "Down"):
            return False
        if chord == "Enter":
            self._submit()
        elif chord == "Ctrl+A":
            self._selected = True
        elif chord == "Backspace":
            self.text, self._selected = kept[:-1], False
        elif len(symbol) == 1:
            self.text, self._selected = (kept + symbol)[:_LONGEST], False
        return True
