"""For any recursive run: cards that count and list its calls, and stepping over or out of one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.core.i18n import N_, _, ngettext
from game.core.player import Player
from game.recursion.call_tree import Call
from game.ui.canvas import Canvas
from game.ui.commands import Command
from game.ui.geometry import Rect
from game.ui.widgets.menus import Menu
from game.ui.widgets.widget import Widget
from game.workbench.cards import Card, Row, Rows, counts


class LineStop(NamedTuple):
    """A line of code within a step, at which line stepping can stop."""

    steps_made: int
    open_calls: int


class Debugger(ABC):
    """Moves the player by whole calls. A subject says where in its call tree the player is."""

    def __init__(self, player: Player) -> None:
        self._player = player

    @abstractmethod
    def innermost_call(self) -> Call | None: ...

    @abstractmethod
    def next_call(self) -> Call | None:
        """Returns the call that is about to begin, if one is."""

    @abstractmethod
    def step_on(self) -> None:
        """Runs the next line or step."""

    def line_stops(self, position: int) -> Sequence[LineStop]:
        """Returns the lines of the step after a position, if a call can end on one of them."""
        return ()

    def last_step(self) -> int:
        """Returns the step at which this run of calls ends, even if some are still open."""
        return self._player.timeline.length

    def commands(self) -> list[Command]:
        """Returns Step over and Step out."""
        over = Command(
            N_("Step over a call"),
            self.step_over,
            "redo-dot",
            ("Ctrl+Right",),
            lambda: _("This is the last step.") if self._player.at_end else None,
            repeats=True,
        )
        out = Command(
            N_("Step out of this call"),
            self.step_out,
            "arrow-up-from-dot",
            ("Ctrl+Up",),
            lambda: None if self.innermost_call() else _("No call is open."),
            repeats=True,
        )
        return [over, out]

    def step_over(self) -> None:
        if call := self.next_call():
            self._finish(call)
        else:
            self.step_on()

    def step_out(self) -> None:
        if call := self.innermost_call():
            self._finish(call)

    def _finish(self, call: Call) -> None:
        """Goes to the end of a call or, while line stepping, to the first line after it."""
        player, end = self._player, min(call.returned_at, self.last_step())
        line, now = player.line, player.place.position
        if line is not None:
            position = max(now, end - 1)
            for index, stop in enumerate(self.line_stops(position)):
                is_later = position > now or index > line
                if is_later and stop.steps_made >= end and stop.open_calls <= call.depth:
                    player.stop_at_line(position, index)
                    return
        player.jump(end)


class StepMenu(Menu):
    """Keeps clear of the inspector, whose code it steps through."""

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        share = 1 if canvas.is_compact else 0.66
        return super().place(canvas, rect.cut_left(round(rect.width * share))[0])


def progress_card(
    name: str, title: str, made: int, middle: tuple[int, str], depth: int, in_all: int
) -> Card:
    """Shows the calls that are made and those that are open, with another figure between them."""
    figures = [(made, ngettext("call", "calls", made)), middle, (depth, _("open now"))]
    return Card(name, title, counts(figures, in_all), minor=True)


def stack_card(title: str, depth: int, row: Callable[[int], Row], heights: range) -> Card:
    """`row` describes a frame, counted from the innermost. `heights` are in rows."""

    def rows(wanted: range) -> list[Row]:
        return list(map(row, wanted))

    body = Rows(depth, rows, heights.stop, _("No call is open."), least=heights.start)
    return Card("stack", title, body)
