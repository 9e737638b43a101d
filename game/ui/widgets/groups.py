"""Controls made of several buttons on one shared background."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from game.ui.canvas import Align, Canvas
from game.ui.commands import Command, Text, translate
from game.ui.fonts import BODY, COUNTER
from game.ui.geometry import Rect
from game.ui.widgets.buttons import Button, Kind
from game.ui.widgets.widget import (
    GAP,
    Host,
    Interaction,
    Widget,
    place_row,
    row_width,
    states,
    wrapped_rows,
)

_RIM = 2


def _rim(canvas: Canvas) -> int:
    return 0 if canvas.is_for_fingers else _RIM


class ButtonGroup(Widget):
    def __init__(self, parts: Sequence[Widget]) -> None:
        self._parts = parts
        for part in parts:
            part.radius = self.radius - _RIM

    def menu_commands(self, host: Host) -> Sequence[Command]:
        return [command for part in self._parts for command in part.menu_commands(host)]

    def state(self) -> object:
        return states(self._parts)

    def width(self, canvas: Canvas) -> float:
        return row_width(canvas, self._parts, gap=0) + 2 * _rim(canvas)

    def height(self, canvas: Canvas, width: float) -> float:
        return len(self._rows(canvas, width)) * canvas.control_height

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        """Its parts wrap if it has the height for that."""
        placed, rest = super().place(canvas, rect), rect.inset(_rim(canvas))
        wraps = rect.height >= 2 * canvas.control_height
        rows = self._rows(canvas, rect.width) if wraps else [list(self._parts)]
        height = rest.height / len(rows)
        for row in rows:
            line, rest = rest.cut_top(height)
            placed += place_row(canvas, row, line, gap=0)
        return placed

    def _rows(self, canvas: Canvas, width: float) -> list[list[Widget]]:
        return wrapped_rows(canvas, self._parts, width + 1, gap=0)

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        canvas.rect(self.rect, canvas.theme.raised, self.radius)


def segment(choice: Command) -> Button:
    return Button(choice, Kind.FLAT, padding=10)


def step_button(command: Command) -> Button:
    """Returns a small icon button, for a plus or a minus."""
    return Button(command, Kind.FLAT, labelled=False, padding=5)


def segments(choices: Sequence[Command]) -> ButtonGroup:
    """Returns a row of buttons for choosing one of a few options."""
    return ButtonGroup([segment(choice) for choice in choices])


def step_commands(
    labels: tuple[str, str],
    value: Callable[[], int],
    change: Callable[[int], object],
    why_not: Callable[[int], str | None],
    keys: Sequence[str] = ("-", "+"),
) -> tuple[Command, Command]:
    """Returns a stepper's minus and plus. `change` and `why_not` are given the new value."""

    def command(label: str, icon: str, key: Sequence[str], by: int) -> Command:
        action, limit = lambda: change(value() + by), lambda: why_not(value() + by)
        return Command(label, action, icon, tuple(key), limit, repeats=bool(key))

    return command(labels[0], "minus", keys[:1], -1), command(labels[1], "plus", keys[1:], 1)


class _Stepper(ButtonGroup):
    def __init__(self, parts: Sequence[Widget], value: Callable[[], int]) -> None:
        super().__init__(parts)
        self._value = value

    def menu_commands(self, host: Host) -> Sequence[Command]:
        """In a menu, each step also shows the number as it is now."""

        def label(step: Command) -> str:
            return f"{step.title} ({self._value()})"

        return [replace(step, label=partial(label, step)) for step in super().menu_commands(host)]


def stepper(label: Text, value: Callable[[], int], less: Command, more: Command) -> ButtonGroup:
    """Returns a control that shows a number between a minus and a plus button."""
    return _Stepper([Caption(label), step_button(less), _Number(value), step_button(more)], value)


class Caption(Widget):
    def __init__(self, label: Text) -> None:
        self._label = label

    def state(self) -> object:
        return translate(self._label)

    def width(self, canvas: Canvas) -> float:
        return canvas.measure(translate(self._label), BODY) + 12

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        at = self.rect.x + 10, self.rect.centre_y
        canvas.text(translate(self._label), at, BODY, canvas.theme.muted)


class _Number(Widget):
    def __init__(self, value: Callable[[], int]) -> None:
        self._value = value

    def state(self) -> object:
        return self._value()

    def width(self, canvas: Canvas) -> float:
        return canvas.measure("00", COUNTER) + 4

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        canvas.text(str(self._value()), self.rect.centre, COUNTER, canvas.theme.text, Align.CENTRE)


class Strip(Widget):
    """Controls side by side, with nothing behind them. They wrap if it has the height for that."""

    def __init__(self, parts: Sequence[Widget], align: Align = Align.LEFT) -> None:
        self._parts, self._align = parts, align

    def state(self) -> object:
        return states(self._parts)

    def width(self, canvas: Canvas) -> float:
        return row_width(canvas, self._parts)

    def height(self, canvas: Canvas, width: float) -> float:
        rows = wrapped_rows(canvas, self._parts, width)
        return sum(row[0].height(canvas, width) + GAP for row in rows) - GAP

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        placed, wraps = super().place(canvas, rect), rect.height >= 2 * canvas.control_height
        for row in wrapped_rows(canvas, self._parts, rect.width if wraps else math.inf):
            line, rect = rect.cut_top(
                row[0].height(canvas, rect.width) if wraps else rect.height, GAP
            )
            spare = line.width - row_width(canvas, row)
            if spare < 0 and len(row) == 1:
                placed += row[0].place(canvas, line)
            else:
                placed += place_row(canvas, row, line.cut_left(max(0, spare) * self._align)[1])
        return placed
