"""Predict: the run stops at important steps, and asks what comes next."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from game.core.i18n import N_, _
from game.core.player import FORWARDS, Player
from game.ui.canvas import Canvas
from game.ui.commands import Command, Section
from game.ui.geometry import Rect
from game.ui.services import Services
from game.ui.sounds import Sound
from game.ui.theme import CARD_RADIUS
from game.ui.widgets.buttons import Button
from game.ui.widgets.widget import GAP, Interaction, Widget
from game.workbench.legend import Legend

_LOOK_AHEAD = 80  # steps
_FASTEST_UNSPACED = 8  # steps a second; a faster run gets a second of play between questions
_SECONDS_TO_READ = 1.5
MOST_CHOICES = 4
_LETTERS = "ABCD"


class Marking(NamedTuple):
    right: bool
    explanation: str


class Predict:
    """Stops the run for questions, and keeps the score.

    The scene chooses the steps to ask about, takes the answer on its stage, and judges it.
    """

    def __init__(
        self,
        player: Player,
        services: Services,
        should_ask: Callable[[int], bool],
        why_not: Callable[[], str | None],
        run: Callable[[], None],
    ) -> None:
        """`should_ask` says whether to ask about the step that starts at a position."""
        self._player = player
        self._services = services
        self._should_ask = should_ask
        self._why_not = why_not
        self._run = run
        self.on = False
        self.right = self.asked = 0
        self._timeline = player.timeline
        self._searched = range(0)  # positions from which the barrier is the next question
        self._scored: set[int] = set()  # positions, since the run last began
        self._plays_on_at: float | None = None
        self._latest: tuple[int, Marking] | None = None
        self.command = Command(
            self._label,
            self._toggle,
            "target",
            ("Q",),
            lambda: None if self.on else why_not(),
            chosen=lambda: self.on,
            about=N_("Predict: the run stops, and you say what comes next"),
        )

    @property
    def asking(self) -> bool:
        player = self._player
        return player.place == (player.barrier, 0) == player.moment and not player.playing

    def is_next(self, position: int) -> bool:
        """Says whether the step from a position is the next question, and so must stay hidden."""
        return position == self._player.barrier

    @property
    def remark(self) -> str | None:
        """Returns the explanation of the latest answer, while the run is still near it."""
        if self.on and self._latest and (self._plays_on_at or not self.asking):
            position, verdict = self._latest
            if 0 <= self._player.moment.begun - position <= 1:
                return verdict.explanation
        return None

    def switch(self, on: bool) -> None:
        self.on, self.right, self.asked = on, 0, 0
        self._forget()
        self.update()

    @contextmanager
    def suspended(self) -> Iterator[None]:
        was_on, self.on = self.on, False
        self.update()
        try:
            yield
        finally:
            self.on = was_on

    def update(self) -> None:
        """Keeps the barrier on the next question, wherever the player has been sent."""
        player = self._player
        if player.timeline is not self._timeline:
            self._forget()
        if player.at_start:
            self._scored.clear()
        self._play_on_when_due()
        if not (self.on and player.timeline.complete) or self._why_not():
            player.barrier, self._searched = None, range(0)
        elif (position := player.moment.begun) not in self._searched:
            passed = self._searched and position == self._searched.stop
            self._find_next(position, spaced=bool(passed))
            if (
                player.playing
                and player.direction == FORWARDS
                and player.moment == (player.barrier, 0)
            ):
                player.pause()

    def answer(self, verdict: Marking) -> None:
        """Scores an answer and shows the step.

        After a right answer the run soon continues. After a wrong one it waits.
        """
        player, position = self._player, self._player.position
        if position not in self._scored:
            self._scored.add(position)
            self.asked, self.right = self.asked + 1, self.right + verdict.right
        self._latest = position, verdict
        self._services.messages.dismiss()
        self._services.screen.play(Sound.SUCCESS if verdict.right else Sound.REFUSAL)
        # A question on the very next step would take a wrong answer's explanation away.
        self._find_next(position + (1 if verdict.right else 2), spaced=True)
        self._searched = range(position, self._searched.stop)
        self._plays_on_at = self._services.motion.now + _SECONDS_TO_READ if verdict.right else None
        player.step(FORWARDS)

    def _play_on_when_due(self) -> None:
        """Continues the run after a right answer, unless the user has moved the player since."""
        player, motion = self._player, self._services.motion
        if self._plays_on_at is None or self._latest is None:
            return
        if player.playing or player.place != (self._latest[0] + 1, 0):
            self._plays_on_at = None
        elif motion.now >= self._plays_on_at:
            self._plays_on_at = None
            motion.request_frame()
            if not (self.asking or player.at_end):
                player.play()

    def _find_next(self, position: int, spaced: bool) -> None:
        player = self._player
        first = position + (int(player.rate) if spaced and player.rate > _FASTEST_UNSPACED else 0)
        ahead = range(first, min(first + _LOOK_AHEAD, player.timeline.length))
        player.barrier = next(filter(self._should_ask, ahead), None)
        last = first + _LOOK_AHEAD - 1 if player.barrier is None else player.barrier
        self._searched = range(position, last + 1)

    def _forget(self) -> None:
        self._timeline, self._searched = self._player.timeline, range(0)
        self._scored, self._latest, self._plays_on_at = set(), None, None

    def _toggle(self) -> None:
        self.switch(not self.on)
        if self.on and not (self._player.playing or self.asking):
            self._run()

    def _label(self) -> str:
        if not (self.on and self.asked):
            return _("Predict")
        return _("{right} of {asked} right").format(right=self.right, asked=self.asked)


class Question(NamedTuple):
    text: str
    choices: Sequence[str]
    judge: Callable[[int], Marking]  # takes the index of a choice


class Answers(Widget):
    """The choices, on a sheet at the foot of the stage."""

    def __init__(
        self,
        asked: Callable[[], Question],
        legend: Callable[[], Legend],
        answer: Callable[[Marking], None],
    ) -> None:
        def label(index: int) -> str:
            return f"{_LETTERS[index]}:  {''.join(asked().choices[index : index + 1])}"

        def choose(index: int) -> None:
            answer(asked().judge(index))

        self.question, self._legend = asked, legend
        self._commands = [
            Command(partial(label, index), partial(choose, index), keys=(key,))
            for index, key in enumerate(_LETTERS)
        ]
        self._buttons = [Button(command, padding=16) for command in self._commands]
        self._buttons[0].focused_first = True

    @property
    def shortcuts(self) -> Section:
        """A choice of one digit answers to that digit too."""
        commands = [
            replace(command, keys=(*command.keys, text)) if text in list("0123456789") else command
            for command, text in zip(self._commands, self.question().choices, strict=False)
        ]
        return Section(N_("Predict"), commands)

    def over_legend(self, canvas: Canvas, placed: list[Widget], stage: Widget) -> list[Widget]:
        """Returns the widgets of a page, with the choices in the place of the stage's legend."""
        foot = stage.rect.cut_bottom(self._legend().height)[0]
        self._legend().placed.clear()
        kept = [each for each in placed if each is stage or not each.rect.overlaps(foot)]
        return kept + self.place(canvas, foot)

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        """Puts the choices in one row, or in more if one is too short."""
        buttons = self._buttons[: len(self.question().choices)]
        width = max(button.width(canvas) for button in buttons)
        fitting = (n for n in (len(buttons), 2) if n * (width + GAP) + GAP <= rect.width)
        columns = next(fitting, 1)
        height = -(-len(buttons) // columns) * (canvas.control_height + GAP) + GAP
        self.rect = rect.cut_bottom(max(height, rect.height))[0]
        left, top, *_size = Rect.around(self.rect.centre, columns * (width + GAP) + GAP, height)
        for index, button in enumerate(buttons):
            row, column = divmod(index, columns)
            x, y = left + column * (width + GAP), top + row * (canvas.control_height + GAP)
            button.place(canvas, Rect(x + GAP, y + GAP, width, canvas.control_height))
        return [self, *buttons]

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        canvas.rect(self.rect, canvas.theme.background, CARD_RADIUS)
        canvas.outline(self.rect, canvas.theme.path, CARD_RADIUS, 1.5)
