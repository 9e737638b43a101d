"""The Tower of Hanoi: one game, which the player and the solver can each carry on."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary

from game.core.files.records import Best
from game.core.i18n import N_, _
from game.core.player import FORWARDS
from game.core.timeline import END, HasTime, Moment, advance
from game.subjects.hanoi.model.calls import first_move
from game.subjects.hanoi.model.puzzle import Puzzle
from game.subjects.hanoi.model.rules import Move, Position
from game.subjects.hanoi.model.timeline import (
    Attempt,
    AttemptId,
    Game,
    HanoiSetup,
    HanoiTimeline,
    Segment,
    SolverRun,
)
from game.subjects.hanoi.view import score, sentences
from game.subjects.hanoi.view.code_position import CodePosition, code_position
from game.subjects.hanoi.view.hand import Hand
from game.subjects.hanoi.view.peg_layout import DiskCentres, PegLayout
from game.subjects.hanoi.view.tween import animation_frame, too_fast_for_bird
from game.ui.commands import Command
from game.ui.sounds import Sound
from game.ui.widgets.dialog import ask
from game.workbench.finish import finish_sound
from game.workbench.stars import MOST_STARS
from game.workbench.undo import Reason
from game.workbench.workbench import Workbench


class _Attempts:
    """Keeps the time and the help of each attempt, which undo can't take back."""

    def __init__(self) -> None:
        self.current = Attempt()
        # The latest version of each attempt that the undo history still holds.
        self._latest: WeakKeyDictionary[AttemptId, Attempt] = WeakKeyDictionary()
        self._last_try: dict[Puzzle, Attempt] = {}  # at each puzzle, if it had help

    def update(self, **changes: Any) -> None:
        self.current = replace(self.current, **changes)

    def switch(self, old_puzzle: Puzzle, game: Game, in_lesson: bool) -> None:
        """Switches to a game's attempt. Any help that its puzzle has had since counts too."""
        old, (setup, attempt) = self.current, game
        self._latest[old.id] = replace(old, id=AttemptId())  # or the value would keep its key
        if not in_lesson:
            if old.helped or old.hinted:
                self._last_try[old_puzzle] = self._latest[old.id]
            else:
                self._last_try.pop(old_puzzle, None)
        self.current = now = replace(self._latest.get(attempt.id, attempt), id=attempt.id)
        if setup.played and not in_lesson and (last := self._last_try.get(setup.puzzle)):
            self.update(hinted=now.hinted or last.hinted, helped=now.helped or last.helped)
        if setup.watching:
            self.update(helped=True)


class _Review:
    """Finds the player's wasted moves in a finished game, a few in each frame."""

    def __init__(self, timeline: HanoiTimeline) -> None:
        self.wasted: dict[int, int] = {}  # the position moved from, and the moves that it cost
        won = timeline.state(timeline.length) == timeline.puzzle.goal
        self.complete = timeline.setup.watching or not won
        self._steps = self._judge(timeline)

    def compute(self, has_time: HasTime) -> None:
        self.complete = self.complete or advance(self._steps, has_time, batch=1)

    def _judge(self, timeline: HanoiTimeline) -> Iterator[None]:
        yield from timeline.solver.preparation
        for position in timeline.by_hand():
            cost = 1 + timeline.plan(position + 1).length - timeline.plan(position).length
            if cost > 0:
                self.wasted[position] = cost
            yield


class HanoiPlay:
    """What the commands and the hand can do to the game. Its controller shows it."""

    def __init__(self, bench: Workbench[Game]) -> None:
        self.bench, self.player, self.services = bench, bench.player, bench.services
        self.timeline = self.player.timeline = HanoiTimeline(HanoiSetup())
        self._attempts = _Attempts()
        self.review = _Review(self.timeline)
        self.hand = Hand(self, self.timeline.puzzle)
        self.bench.inspector_open = self.map_enlarged = self.shows_tree = False
        self.reviewing = False  # the playback bar is showing, in Play
        self._was_asked = False  # the bird is finishing the player's game, and not just watched
        self._hint_given_at: int | None = None
        self._knows_hint_costs = False
        self._won_at = 0.0

    @property
    def attempt(self) -> Attempt:
        return self._attempts.current

    @property
    def setup(self) -> Game:
        return Game(self.timeline.setup, self.attempt)

    @property
    def solved(self) -> bool:
        position = min(self.player.place.position, self.timeline.length)
        return self.timeline.state(position) == self.timeline.puzzle.goal

    @property
    def has_playback(self) -> bool:
        """Says whether the playback bar shows, in place of the game's."""
        watching, bench = self.timeline.setup.watching, self.bench
        return watching or self.reviewing or bench.predict.on or bench.in_lesson

    @property
    def shows_solution(self) -> bool:
        """Says whether the cards and the map may show the way on, which would spoil a game."""
        return self.timeline.setup.watching or self.attempt.won or self.bench.in_lesson

    def start(self, puzzle: Puzzle, scrambled: bool = False) -> None:
        """Starts a new puzzle, and stays in Play or in Watch."""
        self._was_asked = False
        self._begin(puzzle, scrambled, self.timeline.setup.watching)

    def restart(self) -> None:
        watching = self.timeline.setup.watching and not self._was_asked
        self._begin(self.timeline.puzzle, self.attempt.scrambled, watching)
        self.bench.puzzles.waiting.drop(self.timeline.puzzle.name)

    def take_back(self) -> None:
        """Undoes a move, even in a game that was opened and so has no history."""
        if self.undo_stays_in_puzzle():
            self.bench.undo.commands[0].action()
        else:
            earlier = self.timeline.cut(self.timeline.length - 1)
            self.bench.load(Game(earlier, self.attempt), Reason.RESTORE, END)

    def undo_stays_in_puzzle(self) -> bool:
        return self.bench.undo.leads_to(lambda game: game.setup.puzzle == self.timeline.puzzle)

    def play(self) -> None:
        """Takes over from the solver, or starts again if it has finished. It ends a review."""
        if self.timeline.setup.watching:
            self._set_watching(watching=False)
        elif self.reviewing:
            self.with_flights(lambda: self.player.jump(END))
            self.reviewing = False

    def watch(self) -> None:
        """Lets the solver carry on from here, or from the start if there is nothing left to do."""
        self._hand_over(opens_inspector=True)

    def let_the_bird_finish(self) -> None:
        self._hand_over(opens_inspector=False)

    def _hand_over(self, opens_inspector: bool) -> None:
        """Gives the game to the solver. If that would lose a game that counts, it asks first."""

        def proceed() -> None:
            if not self.timeline.setup.watching:
                was_open = self.bench.inspector_open
                self._set_watching(watching=True)
                self.bench.inspector_open = (
                    self.bench.inspector_open if opens_inspector else was_open
                )
                self._was_asked = not opens_inspector
            self.player.play()

        counts = self.can_win_stars() and not self.bench.predict.on
        if counts and self.timeline.setup.played:
            text = _("The bird will play the rest of this game. The game then wins no stars.")
            finish = Command(N_("Let the bird finish"), proceed)
            ask(self.services.host, N_("Let the bird finish?"), text, finish)
            return
        proceed()
        if counts and not opens_inspector:
            self.services.messages.show(
                _("The bird’s game wins no stars. Restart to try it yourself.")
            )

    def can_win_stars(self) -> bool:
        return not (self.attempt.helped or self.attempt.won or self.bench.lesson_panel)

    def _begin(self, puzzle: Puzzle, scrambled: bool, watching: bool) -> None:
        setup = HanoiSetup(puzzle, watching=watching)
        if self.timeline.setup.watching and not watching:
            self.bench.predict.switch(False)
        is_same = setup == self.timeline.setup and self.player.at_start  # so undo has no use for it
        self.bench.load(
            Game(setup, Attempt(scrambled)), Reason.RESTORE if is_same else Reason.REPLACE
        )

    def with_flights(self, change: Callable[[], object]) -> None:
        """Makes a sudden change, and lets the disks fly to their new places."""
        with self.hand.flights():
            change()

    def show(self, setup: Game, position: int, reason: Reason) -> None:
        game, was_watching = setup, self.timeline.setup.watching
        watching = game.setup.watching
        with self.hand.flights():
            self.hand.held = self._hint_given_at = None
            if reason is Reason.REPLACE:  # one document can be opened many times
                game = game._replace(attempt=replace(game.attempt, id=AttemptId()))
            self._attempts.switch(self.timeline.puzzle, game, in_lesson=self.bench.in_lesson)
            self.reviewing, self._was_asked = False, self._was_asked and watching
            self.timeline = HanoiTimeline(game.setup, self.timeline)
            if watching != was_watching or reason is Reason.REPLACE:
                self.bench.inspector_mode = " watch" * watching
                self.bench.inspector_open = self.bench.wants_inspector(usually=watching)
            self.map_enlarged &= watching or not was_watching
            self.review = _Review(self.timeline)
            self.player.load(self.timeline, position)
            self.hand.fit(self.hand.layout.area, self.timeline.puzzle)
        self.services.messages.dismiss()

    def count(self) -> int:
        return self._code_position().made

    def _update(self, has_time: HasTime) -> None:
        self.hand.update()
        self.reviewing |= not (self.timeline.setup.watching or self.player.at_end)
        if not self.timeline.is_planned:
            self.timeline.compute(has_time)
        self.review.compute(has_time)

    def _tick(self, seconds: float) -> None:
        attempt, is_live = self.attempt, self.services.host.page_is_live
        is_players_turn = self.player.at_end and not self.timeline.setup.watching
        if attempt.begun and is_players_turn and is_live and not self.solved:
            if int(attempt.seconds + seconds) > int(attempt.seconds):
                self.services.motion.request_frame()
            self._attempts.update(seconds=attempt.seconds + seconds)

    def _cancel_gesture(self) -> bool:
        had_hint, self._hint_given_at = self.hint is not None, None
        return self.hand.cancel_gesture() or had_hint

    # The best move from here: as a hint that the player asks for, or in the review of a game.

    @property
    def hint(self) -> Move | None:
        """Returns the hint, while the game rests at the position that it was given for."""
        position = self._hint_given_at
        if position is None or self.player.moving or self.player.moment != (position, 0):
            return None
        if self.is_hiding_answer():
            return None
        if not self.timeline.can_plan(position):
            return None  # it shows as soon as the search is done
        return self._best_move(position)

    @property
    def better_move(self) -> Move | None:
        """Returns the move that should have been made here, during the review."""
        position, phase = self.player.moment
        is_wasted = position in self.review.wasted and not (phase or self.player.moving)
        return self._best_move(position) if is_wasted else None

    def offer(self, give: Callable[[], object]) -> None:
        """Gives a hint of some kind. The first time that one would cost a star, it asks."""

        def proceed() -> None:
            self._knows_hint_costs = True
            give()

        stars = score.stars(self.timeline, self.count() + 1, self.attempt)
        if self.can_win_stars() and stars == MOST_STARS and not self._knows_hint_costs:
            text = _("This costs the third star. You can still win two stars in this game.")
            ask(self.services.host, N_("Get help?"), text, Command(N_("Get help"), proceed))
        else:
            give()

    def give_hint(self) -> None:
        with self.hand.flights():
            self.hand.held = None
            self.stop_at_whole_move()
        self._attempts.update(hinted=True)
        self._hint_given_at = self.player.position
        self.services.messages.dismiss()

    def ask_the_bird(self) -> None:
        """Lets the bird make one move, at the cost of a hint. The winning move is the player's."""
        self.give_hint()
        position, timeline = self.player.position, self.timeline
        if not (move := timeline.can_plan(position) and self._best_move(position)):
            return  # the hint shows as soon as there is a plan
        if (after := timeline.state(position).after(move)) == timeline.puzzle.goal:
            self.services.messages.show(_("Only one move is left. Make it yourself to win."))
            return
        self._attempts.update(begun=True)
        self._add(SolverRun(1, after), position)
        self.player.step(FORWARDS)

    def _add(self, segment: Segment, shown: int) -> None:
        """Adds to the game from where it rests, and goes to the position `shown`."""
        so_far, attempt = self.timeline.cut(self.player.position), self.attempt
        # Carrying on from a won game comes after its review has given the answers away.
        self._attempts.update(helped=attempt.helped or attempt.won)
        played = replace(so_far, played=(*so_far.played, segment))
        self.bench.load(Game(played, self.attempt), Reason.EDIT, shown)
        if not self.bench.lesson_panel:
            self.bench.puzzles.note_playing(so_far.puzzle.name)

    def _best_move(self, position: int) -> Move | None:
        return first_move(self.timeline.plan(position), self.timeline.state(position))

    # The methods of HandHost.

    def resting_centres(self, layout: PegLayout) -> DiskCentres:
        return animation_frame(layout, self.timeline, self._drawn_moment()).disk_centres

    def position_at_rest(self) -> Position | None:
        return None if self.player.moving else self.timeline.state(self.player.position)

    def stop_at_whole_move(self) -> Position:
        place = min(self.player.place, Moment(self.timeline.length))
        self.player.jump(code_position(self.timeline, self.player, place).made)
        return self.timeline.state(self.player.position)

    def lifted(self) -> None:
        self._attempts.update(begun=True)

    def make(self, move: Move) -> None:
        if self.bench.predict.asking:
            self.bench.predict.answer(
                sentences.judge_prediction(self.timeline, self.player.position, move)
            )
            return
        if self.bench.predict.remark and self.timeline.setup.watching:  # a second try at the answer
            self.services.messages.show(_("That question is answered. Continue for the next one."))
            return
        self._add(move, END)
        self.services.screen.play(Sound.MOVE)
        puzzle, moves, attempt = self.timeline.puzzle, self.timeline.length, self.attempt
        if self.solved and puzzle.start != puzzle.goal:
            self.services.screen.play(finish_sound(score.stars(self.timeline, moves, attempt)))
            self._won_at = self.services.motion.now
            result = Best(moves, int(attempt.seconds * 10) / 10)
            is_best = not self.bench.lesson_panel and self.bench.puzzles.submit(
                puzzle.name, result, score.most_stars(attempt)
            )
            self._attempts.update(won=True, set_best=is_best)
        elif remark := sentences.wrong_peg_remark(self.timeline, self.player.position):
            self.services.messages.show(remark)

    def _code_position(self) -> CodePosition:
        return code_position(self.timeline, self.player, self.bench.moment)

    def is_hiding_answer(self) -> bool:
        """Says whether the next move is hidden for Predict.

        It is hidden from when the previous disk lands, since the bird then flies to the next one.
        """
        return self.bench.predict.is_next(self.count())

    def _drawn_moment(self) -> Moment:
        """Returns the moment to draw. Line stepping and high speeds show whole positions only."""
        is_whole = self.player.line is not None or too_fast_for_bird(self.player)
        return Moment(self.count()) if is_whole else self.bench.moment

    @property
    def shows_win(self) -> bool:
        """Says whether the player's winning move is on the stage."""
        timeline, player = self.timeline, self.player
        if timeline.setup.watching or timeline.puzzle.start == timeline.puzzle.goal:
            return False
        return player.at_end and timeline.length > 0 and self.solved and not player.moving

    def _set_watching(self, watching: bool) -> None:
        self.stop_at_whole_move()
        solved = self.solved
        position = 0 if solved else self.player.position
        self._attempts.update(helped=self.attempt.helped or (watching and not solved))
        setup = replace(self.timeline.cut(position), watching=watching)
        if position:
            self.bench.load(Game(setup, self.attempt), Reason.EDIT, position)
        else:  # from the very start it is a new attempt, whatever was seen before
            self.bench.load(Game(setup, Attempt(self.attempt.scrambled)), Reason.REPLACE)
        if solved and not watching:
            self.services.messages.show(_("That puzzle was finished, so this is a new game."))
