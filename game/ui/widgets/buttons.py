"""Buttons."""

from collections.abc import Sequence
from enum import Enum, auto

from game.ui.canvas import Canvas
from game.ui.commands import Command
from game.ui.events import Cursor
from game.ui.fonts import BODY, Style
from game.ui.geometry import Point, Rect
from game.ui.theme import Color, Theme, mix
from game.ui.widgets.widget import Host, Interaction, Tip, Widget

ICON_SIZE = 16
_ICON_GAP = 6


class Kind(Enum):
    PRIMARY = auto()  # the accent colour
    RAISED = auto()
    FLAT = auto()  # no fill until the pointer is on it


def interaction_fill(color: Color, theme: Theme, interaction: Interaction) -> Color:
    """Returns a control's fill, stronger under the pointer and fainter when pressed."""
    return mix(
        mix(color, theme.text, 0.1 * interaction.hover), theme.background, 0.25 * interaction.press
    )


def draw_highlight(canvas: Canvas, rect: Rect, radius: float, interaction: Interaction) -> None:
    """Draws the hover and press highlight of a control that has no fill of its own."""
    if interaction.hover or interaction.press:
        with canvas.faded(0.09 * interaction.hover + 0.08 * interaction.press):
            canvas.rect(rect, canvas.theme.text, radius)


class Button(Widget):
    """Runs a command, and is filled with the accent colour while the command is chosen."""

    focusable = True

    def __init__(
        self,
        command: Command,
        kind: Kind = Kind.RAISED,
        labelled: bool = True,
        padding: float = 12,
        icon_size: float = ICON_SIZE,
    ) -> None:
        self.command = command
        self.kind = kind
        self.labelled = labelled
        self._padding = padding
        self._icon_size = icon_size

    def menu_commands(self, host: Host) -> Sequence[Command]:
        return (self.command,)

    def state(self) -> object:
        command = self.command
        return command.title, command.icon_name, command.chosen(), command.why_not() is None

    def width(self, canvas: Canvas) -> float:
        # A flat button is bold while chosen, and mustn't push its neighbours when that changes.
        style = BODY if self.kind is Kind.RAISED else BODY.strong
        return canvas.target(round(self._content_width(canvas, style)) + 2 * self._padding)

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        theme, motion = canvas.theme, canvas.motion
        lit = motion.toward((self, "lit"), self.kind is Kind.PRIMARY or self.command.chosen())
        disabled = motion.toward((self, "disabled"), self.command.why_not() is not None)
        interaction = Interaction() if disabled else interaction
        if self.kind is Kind.FLAT:
            draw_highlight(canvas, self.rect, self.radius, interaction)
            ink = mix(theme.muted, theme.text, interaction.hover)
            if lit:
                with canvas.faded(lit):
                    canvas.rect(
                        self.rect, interaction_fill(theme.accent, theme, interaction), self.radius
                    )
        else:
            fill = mix(mix(theme.raised, theme.accent, lit), theme.raised, disabled)
            canvas.rect(self.rect, interaction_fill(fill, theme, interaction), self.radius)
            ink = theme.text
        ink = mix(mix(ink, theme.on_accent, lit), mix(theme.muted, theme.raised, 0.55), disabled)
        bold = self.kind is not Kind.RAISED and lit > 0.5
        self._draw_content(canvas, BODY.strong if bold else BODY, ink)

    def draw_icon(self, canvas: Canvas, centre: Point, ink: Color) -> None:
        canvas.icon(self.command.icon_name, centre, self._icon_size, ink)

    def tip(self) -> Tip | None:
        command = self.command
        return Tip(command.description, command.keys, command.why_not())

    def cursor(self, at: Point) -> Cursor:
        return Cursor.ARROW if self.command.why_not() else Cursor.HAND

    def activate(self, host: Host) -> None:
        host.run(self.command)

    def _content_width(self, canvas: Canvas, style: Style) -> float:
        if not self.labelled:
            return self._icon_size
        icon = self._icon_size + _ICON_GAP if self.command.icon else 0
        return icon + canvas.measure(self.command.title, style)

    def _draw_content(self, canvas: Canvas, style: Style, ink: Color) -> None:
        x, y = self.rect.centre_x - self._content_width(canvas, style) / 2, self.rect.centre_y
        if self.command.icon:
            self.draw_icon(canvas, (x + self._icon_size / 2, y), ink)
            x += self._icon_size + _ICON_GAP
        if self.labelled:
            canvas.text(self.command.title, (x, y), style, ink)


def icon_button(command: Command, kind: Kind = Kind.RAISED) -> Button:
    if kind is Kind.FLAT:
        return Button(command, kind, labelled=False, padding=8, icon_size=18)
    return Button(command, kind, labelled=False)
