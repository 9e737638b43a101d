"""The best move from here: as a hint that the player asks for, or in the review of a game."""

from typing import Protocol

from game.core.i18n import N_, _
from game.core.player import Player
from game.subjects.hanoi.model.rules import Move, Position
from game.subjects.hanoi.model.timeline import HanoiTimeline
from game.subjects.hanoi.view import sentences
from game.subjects.hanoi.view.attempts import Attempts, Review
from game.subjects.hanoi.view.hand import Hand
from game.ui.commands import Command
from game.ui.services import Services
from game.ui.widgets.dialog import ask


class HintsHost(Protocol):
    services: Services
    player: Player
    timeline: HanoiTimeline
    review: Review
    hand: Hand

    def can_win_stars(self) -> bool: ...

    def is_hiding_answer(self) -> bool: ...

    def stop_at_whole_move(self) -> Position: ...


class Hints:
    def __init__(self, scene: HintsHost, attempts: Attempts) -> None:
        self._scene, self._attempts = scene, attempts
        self._given_at: int | None = None
        self._player_knows_cost = False

    @property
    def move(self) -> Move | None:
        """Returns the hint, while the game rests at the position that it was given for."""
        scene, position = self._scene, self._given_at
        if position is None or scene.player.moving or scene.player.moment != (position, 0):
            return None
        if scene.is_hiding_answer():
            return None
        if not scene.timeline.can_plan(position):
            return None  # it shows as soon as the search is done
        return self._best_move(position)

    @property
    def better_move(self) -> Move | None:
        """Returns the move that should have been made here, during the review."""
        player = self._scene.player
        position, phase = player.moment
        is_wasted = position in self._scene.review.wasted and not (phase or player.moving)
        return self._best_move(position) if is_wasted else None

    def offer(self) -> None:
        """Gives a hint. The first time that one would cost the stars, it asks."""

        def proceed() -> None:
            self._player_knows_cost = True
            self.give()

        if self._scene.can_win_stars() and not self._player_knows_cost:
            host, text = self._scene.services.host, _("After a hint, this game wins no stars.")
            ask(host, N_("Show a hint?"), text, Command(N_("Show the hint"), proceed))
        else:
            self.give()

    def give(self) -> None:
        scene = self._scene
        before = scene.hand.disk_centres()
        scene.hand.held = None
        scene.stop_at_whole_move()
        scene.hand.fly_from(before)
        self._attempts.update(helped=True)
        self._given_at = scene.player.position
        scene.services.messages.dismiss()

    def dismiss(self) -> None:
        self._given_at = None

    def _best_move(self, position: int) -> Move | None:
        best = sentences.best_move(self._scene.timeline, position)
        return best.move if best else None
