"""Long work, done a little in each frame, behind a bar and a Cancel button."""

from collections.abc import Callable, Generator

from game.core.i18n import N_
from game.ui.canvas import Align, Canvas
from game.ui.commands import Command, Text
from game.ui.fonts import COUNTER
from game.ui.widgets.buttons import Button
from game.ui.widgets.dialog import Dialog
from game.ui.widgets.widget import Host, Interaction, Widget

# Each step does a little of the work, and yields the fraction done. Closing the task cancels it.
Task = Generator[float, None, None]


class _Bar(Widget):
    share = 0.0

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        theme, track = canvas.theme, self.rect.cut_right(56)[1].with_height(8)
        canvas.rect(track, theme.line, 4)
        canvas.rect(track._replace(width=max(8, track.width * self.share)), theme.accent, 4)
        at = self.rect.right, self.rect.centre_y
        canvas.text(f"{self.share:.0%}", at, COUNTER, theme.text, Align.RIGHT)


class ProgressDialog(Dialog):
    def __init__(self, title: Text, task: Task, host: Host, then: Callable[[], None]) -> None:
        """`then` is called if the task runs to its end."""
        self._bar = _Bar()
        super().__init__(title, [self._bar], [Button(Command(N_("Cancel"), host.close))])
        self._task = task
        self._host = host
        self._then = then

    def compute(self, has_time: Callable[[], bool]) -> None:
        for share in self._task:
            self._bar.share = share
            if not has_time():
                return
        self._host.close()
        self._then()

    def confirm(self, host: Host) -> None:
        """Does nothing, so that Enter doesn't cancel the task."""

    def closed(self) -> None:
        self._task.close()
