"""A box to type a line of text in."""

from collections.abc import Callable, Sequence

from game.core.i18n import N_, _
from game.ui.canvas import Canvas
from game.ui.commands import Command, translate
from game.ui.events import Composition, Cursor, MouseButton
from game.ui.fonts import BODY, COUNTER, Style
from game.ui.geometry import Point, Rect
from game.ui.widgets.buttons import Button, Kind, interaction_fill
from game.ui.widgets.form import Field, Form
from game.ui.widgets.groups import Strip
from game.ui.widgets.widget import Host, Interaction, Tip, Widget

_LONGEST = 600
_PASSED_ON = [
    "Tab",
    "Up",
    "Down",
    "PageUp",
    "PageDown",
    "Ctrl+PageUp",
    "Ctrl+PageDown",
    "F5",
    "F11",
]


class TextField(Widget):
    """A text box. Text given to `fill` is selected, so typing replaces it. Enter submits."""

    focusable = True
    placeholder = ""  # marked with N_
    line_break = ""  # stands for one in pasted text

    def __init__(
        self,
        text: str,
        about: str,
        submit: Callable[[], object],
        width: float = 260,
        style: Style = COUNTER,
    ) -> None:
        self._about = about
        self._submit = submit
        self._width = width
        self._style = style
        self._caret_x: Callable[[int], float] = float  # from a caret's index to its x
        self._has_focus = False
        self.caret = Rect()  # as it was last drawn
        self.edited: Callable[[], None] = lambda: None
        self.fill(text)

    def fill(self, text: str, selected: bool = True) -> None:
        self.text, self._caret, self._selected = text, len(text), selected
        self._composition = Composition()

    def menu_commands(self, host: Host) -> Sequence[Command]:
        """A copy of it opens in a popup, since the bar has no room."""

        def use() -> None:
            host.close()
            self.fill(copy.text)
            self._submit()

        copy = TextField(self.text, self._about, use, self._width, self._style)
        copy.placeholder = self.placeholder
        row = Strip([copy, Button(Command(N_("Go"), use), Kind.PRIMARY)])
        label = f"{self.text[:24] or translate(self.placeholder or self._about)}…"
        return [Command(lambda: label, lambda: host.open(Form([Field("", row)], self)), "pencil")]

    def width(self, canvas: Canvas) -> float:
        return self._width

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        theme, inside, style = canvas.theme, self.rect.inset(10, 4), self._style
        canvas.rect(
            self.rect,
            interaction_fill(theme.background, theme, interaction._replace(press=0)),
            self.radius,
        )
        canvas.outline(self.rect, theme.line, self.radius)
        self._has_focus = interaction.focused
        if not interaction.focused:
            self._composition = Composition()
        composed, caret_in_composed = self._composition
        # A composition will replace the selection, but only if it is not cancelled.
        text = "" if composed and self._selected else self.text
        before, after = text[: self._caret], text[self._caret :]
        to_caret = canvas.measure(before + composed[:caret_in_composed], style)
        # Long text keeps its caret in view, or its start while nobody types in it.
        left = min(
            inside.x, inside.right - 2 - to_caret * (interaction.focused or not self.placeholder)
        )
        self._caret_x = lambda caret: left + canvas.measure(self.text[:caret], style)
        line = inside.with_height(20)
        self.caret = Rect(left + to_caret, line.y, 2, line.height)
        with canvas.clipped(inside):
            if composed:
                start, end = (canvas.measure(part, style) for part in (before, before + composed))
                canvas.rect(Rect(left + start, line.bottom - 1, end - start, 1.5), theme.text)
            elif interaction.focused and self._selected:
                canvas.rect(line._replace(x=left, width=to_caret), theme.selection, 3)
            canvas.text(before + composed + after, (left, inside.centre_y), style, theme.text)
            if self.placeholder and not (self.text or composed):
                canvas.text(_(self.placeholder), (left, inside.centre_y), BODY, theme.muted)
            if interaction.focused:
                canvas.rect(self.caret, theme.accent)

    def tip(self) -> Tip | None:
        return Tip(_(self._about), ("Enter",))

    def cursor(self, at: Point) -> Cursor:
        return Cursor.TEXT

    def press(self, at: Point, button: MouseButton) -> None:
        """Moves the caret. The click that gives the field the focus selects all its text."""
        if not self._has_focus:
            self.fill(self.text)
            return
        self._selected = False
        carets = range(len(self.text) + 1)
        self._caret = min(carets, key=lambda caret: abs(self._caret_x(caret) - at[0]))

    @property
    def is_composing(self) -> bool:
        return bool(self._composition.text)

    def compose(self, composition: Composition) -> None:
        self._composition = composition

    def type_in(self, text: str) -> None:
        self._composition = Composition()
        text = self.line_break.join(text[:_LONGEST].strip("\r\n").splitlines())
        self._replace(self._caret, self._caret, "".join(filter(str.isprintable, text[:_LONGEST])))

    def key(self, chord: str) -> bool:
        name, caret, end = chord.removeprefix("Shift+"), self._caret, len(self.text)
        moves = {"Left": max(0, caret - 1), "Right": min(end, caret + 1), "Home": 0, "End": end}
        if name in _PASSED_ON:
            return False
        if name == "Enter":
            self._submit()
        elif name == "Ctrl+A":
            self.fill(self.text)
        elif name == "Backspace":
            self._replace(moves["Left"], caret, "")
        elif name == "Delete":
            self._replace(caret, moves["Right"], "")
        elif name in moves:
            self._caret, self._selected = moves[name], False
        return True

    def _replace(self, start: int, end: int, text: str) -> None:
        """Replaces the text from `start` to `end`, or all of the text while it is selected."""
        before, after = ("", "") if self._selected else (self.text[:start], self.text[end:])
        self.text, self._selected = (before + text + after)[:_LONGEST], False
        self._caret = min(len(before + text), len(self.text))
        self.edited()
