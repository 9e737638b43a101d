"""Predict: the run stops at telling moments, and asks what comes next."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from game.i18n import N_, _
from game.playback.player import FORWARDS, Player
from game.ui.commands import Command
from game.ui.desk import Desk
from game.ui.sounds import Sound

_LOOK_AHEAD = 80  # steps
_SECONDS_BETWEEN = 0.8  # of play, however fast


class Verdict(NamedTuple):
    right: bool
    explanation: str


class Predict:
    """A scene says which steps are telling, takes the answer on its stage, and judges it."""

    def __init__(
        self,
        player: Player,
        desk: Desk,
        is_telling: Callable[[int], bool],
        why_not: Callable[[], str | None],
        run: Callable[[], None],
    ) -> None:
        """`is_telling` is asked of the step that leads on from a position."""
        self._player = player
        self._desk = desk
        self._is_telling = is_telling
        self._why_not = why_not
        self._run = run
        self.on = False
        self.right = self.asked = 0
        self._timeline = player.timeline
        self._searched = range(0)  # positions from which the barrier is the next question
        self._verdicts: dict[int, Verdict] = {}  # the first for each position
        self._latest: tuple[int, Verdict] | None = None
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
        """Whether the step from here is to be asked about, and so mustn't be given away."""
        return position == self._player.barrier

    @property
    def remark(self) -> str | None:
        """On the latest answer, while the run is still near it."""
        if self.on and self._latest and not self.asking:
            position, verdict = self._latest
            lingers = max(1, int(1.5 * self._player.rate)) if verdict.right else 1
            if 0 <= self._player.moment.begun - position <= lingers:
                return verdict.explanation
        return None

    def switch(self, on: bool) -> None:
        self.on, self.right, self.asked = on, 0, 0
        self._forget()
        self.keep_up()

    @contextmanager
    def suspended(self) -> Iterator[None]:
        was_on, self.on = self.on, False
        self.keep_up()
        try:
            yield
        finally:
            self.on = was_on

    def keep_up(self) -> None:
        """Keeps the barrier on the next question, wherever the player has been sent."""
        player = self._player
        if player.timeline is not self._timeline:
            self._forget()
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

    def answer(self, verdict: Verdict) -> None:
        """A right answer plays on. After a wrong one, the step is shown and the run waits."""
        player, position = self._player, self._player.position
        if position not in self._verdicts:
            self._verdicts[position] = verdict
            self.asked, self.right = self.asked + 1, self.right + verdict.right
        self._latest = position, verdict
        self._desk.messages.dismiss()
        self._desk.screen.play(Sound.SUCCESS if verdict.right else Sound.REFUSAL)
        self._find_next(position + 1, spaced=True)
        self._searched = range(position, self._searched.stop)
        player.play() if verdict.right else player.step(FORWARDS)

    def _find_next(self, position: int, spaced: bool) -> None:
        player = self._player
        first = position + (int(player.rate * _SECONDS_BETWEEN) if spaced else 0)
        ahead = range(first, min(first + _LOOK_AHEAD, player.timeline.length))
        player.barrier = next(filter(self._is_telling, ahead), None)
        last = first + _LOOK_AHEAD - 1 if player.barrier is None else player.barrier
        self._searched = range(position, last + 1)

    def _forget(self) -> None:
        self._timeline, self._searched = self._player.timeline, range(0)
        self._verdicts, self._latest = {}, None

    def _toggle(self) -> None:
        self.switch(not self.on)
        if self.on and not (self._player.playing or self.asking):
            self._run()

    def _label(self) -> str:
        if not (self.on and self.asked):
            return _("Predict")
        return _("{right} of {asked} right").format(right=self.right, asked=self.asked)
