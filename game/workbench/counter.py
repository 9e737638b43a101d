"""The transport's step counter. A click on it asks for a step to go to."""

from collections.abc import Callable

from game.core.i18n import N_, _, grouped
from game.core.player import Player
from game.ui.canvas import Align, Canvas
from game.ui.commands import Command
from game.ui.fonts import COUNTER
from game.ui.messages import Tone
from game.ui.services import Services
from game.ui.widgets.buttons import Button, Kind, draw_highlight
from game.ui.widgets.form import Field, Form
from game.ui.widgets.groups import Strip
from game.ui.widgets.text_field import TextField
from game.ui.widgets.widget import Interaction
from game.workbench.numerals import brief

_LONGEST_ON_ONE_LINE = 99_999
_STACKED = COUNTER._replace(size=12)


class StepCounter(Button):
    animated = True

    def __init__(
        self,
        player: Player,
        count: Callable[[], int],
        go_to: Callable[[int], None],
        is_hidden: Callable[[], bool],
        services: Services,
    ) -> None:
        super().__init__(Command(N_("Go to a step by its number"), self._ask, keys=("Ctrl+G",)))
        self._is_hidden = is_hidden
        self._player = player
        self._count = count
        self._go_to = go_to
        self._services = services

    def state(self) -> object:
        """Returns the length of the total as text, since only that changes the width."""
        return len(brief(self._player.timeline.length))

    def width(self, canvas: Canvas) -> float:
        length = self._player.timeline.length
        if length > _LONGEST_ON_ONE_LINE:
            return canvas.measure(f"/ {brief(length)} ", _STACKED) + 16
        return canvas.measure(f"{grouped(length)} / {grouped(length)}", COUNTER) + 16

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        theme, timeline, (x, y) = (
            canvas.theme,
            self._player.timeline,
            (self.rect.right - 8, self.rect.centre_y),
        )
        draw_highlight(canvas, self.rect, self.radius, interaction)
        count, total = (
            brief(self._count()),
            f" / {brief(timeline.length) if timeline.complete else '…'}",
        )
        if self._is_hidden():
            canvas.icon("eye-off", self.rect.centre, 16, theme.muted)
        elif timeline.length > _LONGEST_ON_ONE_LINE:
            canvas.text(count, (x, y - 7), _STACKED, theme.text, Align.RIGHT)
            canvas.text(total, (x, y + 7), _STACKED, theme.muted, Align.RIGHT)
        else:
            x -= canvas.text(total, (x, y), COUNTER, theme.muted, Align.RIGHT)
            canvas.text(count, (x, y), COUNTER, theme.text, Align.RIGHT)

    def _ask(self) -> None:
        def go() -> None:
            if field.text.isdecimal():
                self._services.host.close()
                self._go_to(int(field.text))
            else:
                self._services.messages.show(
                    _("Type the step’s number, with digits only."), Tone.REFUSAL
                )

        field = TextField(
            "" if self._is_hidden() else str(self._count()),
            N_("A number that is too large goes to the last step"),
            go,
            width=290,
        )
        button = Button(Command(N_("Go"), go), Kind.PRIMARY)
        self._services.host.open(Form([Field(N_("Go to step"), Strip([field, button]))], self))
