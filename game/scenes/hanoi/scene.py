"""The Tower of Hanoi: one game, which the player and the solver can each carry on."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary

from game.algorithms.hanoi.puzzle import CHALLENGES, Puzzle
from game.algorithms.hanoi.rules import Move, Position
from game.algorithms.hanoi.setup import Attempt, AttemptId, Game, HanoiSetup
from game.files.records import Best, Records
from game.i18n import N_, _
from game.playback.document import Document
from game.playback.hanoi import HanoiTimeline
from game.playback.history import uncompressed_packer
from game.playback.player import Player
from game.playback.speed import Pace
from game.playback.timeline import END, HasTime, Moment
from game.scenes.hanoi import cards, quiz, sentences
from game.scenes.hanoi.code_position import CodePosition, code_position
from game.scenes.hanoi.finish import FinishCard, Result
from game.scenes.hanoi.hand import Hand
from game.scenes.hanoi.peg_layout import DiskCentres, PegLayout
from game.scenes.hanoi.review import Review
from game.scenes.hanoi.stage import HanoiStage, HanoiViewState
from game.scenes.hanoi.state_map import has_map
from game.scenes.hanoi.thumbnail import game_thumbnail
from game.scenes.hanoi.tools import HanoiTools
from game.scenes.hanoi.tween import animation_frame, moves_made
from game.scenes.workbench.cards import Card, hiding
from game.scenes.workbench.reason import Reason
from game.scenes.workbench.thumbnail import Thumbnail
from game.scenes.workbench.transport import RunAction
from game.scenes.workbench.workbench import Workbench
from game.ui.services import Services
from game.ui.sounds import Sound
from game.ui.theme import Theme

PACE = Pace(slow=1 / 3, average=1 / 1.2, fast=1 / 0.3)
_FASTEST_WITH_BIRD = 15  # moves a second
_FEWEST_MOVES_KEPT = 3  # when a game is rewound and then played differently


class HanoiScene(Workbench[Game]):
    name = "hanoi"
    title = N_("Tower of Hanoi")

    def __init__(self, services: Services) -> None:
        self.timeline = HanoiTimeline(HanoiSetup())
        player = Player(self.timeline, lambda: PACE)
        super().__init__(
            player, services, uncompressed_packer(lambda game: 300 + 8 * len(game.setup.played))
        )
        self.attempt = Attempt()
        # The latest version of each attempt that the undo history still holds.
        self._attempts: WeakKeyDictionary[AttemptId, Attempt] = WeakKeyDictionary()
        self.review = Review(self.timeline)
        self.hand = Hand(self, self.timeline.puzzle)
        self.inspector_open = self.map_enlarged = False
        self._records = Records(services.data_folder)
        self._hinted_at: int | None = None
        self._helped_puzzles: set[Puzzle] = set()
        self._won_at = 0.0
        self._tools = tools = HanoiTools(self)
        self.stage = HanoiStage(
            self.hand, self._view_state, FinishCard(self._result, *tools.after_a_win)
        )
        self.toolbar, self.own_shortcuts = tools.toolbar, tools.shortcuts()

    @property
    def setup(self) -> Game:
        return Game(self.timeline.setup, self.attempt)

    @property
    def fade_key(self) -> Hashable:
        return (
            super().fade_key,
            self.timeline.puzzle,
            self.timeline.setup.watching,
            self.map_enlarged,
        )

    @property
    def computing(self) -> bool:
        return super().computing or not (self.timeline.is_planned and self.review.complete)

    @property
    def solved(self) -> bool:
        return (
            self.timeline.state(min(self.player.place.position, self.timeline.length))
            == self.timeline.puzzle.goal
        )

    def edits_in(self, setup: Game) -> object:
        return setup.setup.puzzle, setup.setup.played

    def thumbnail(self, setup: Game) -> Thumbnail:
        return game_thumbnail(setup.setup)

    def is_worth_keeping(self, setup: Game) -> bool:
        puzzle = setup.setup.puzzle
        is_in_menu = puzzle.is_full_tower or puzzle in CHALLENGES or setup.attempt.scrambled
        return bool(setup.setup.played) or not is_in_menu

    def discards_work(self, setup: Game) -> bool:
        return len(self.timeline.setup.played) - len(setup.setup.played) >= _FEWEST_MOVES_KEPT

    def open(self, document: Document[Game]) -> None:
        setup, attempt = document.content
        super().open(document._replace(content=Game(setup, replace(attempt, id=AttemptId()))))
        self.inspector_open = setup.watching

    def start(self, puzzle: Puzzle, scrambled: bool = False) -> None:
        """Starts a new attempt, and stays in Play or Watch."""
        setup = HanoiSetup(puzzle, watching=self.timeline.setup.watching)
        game = Game(setup, Attempt(scrambled))
        if setup == self.timeline.setup and self.player.at_start:
            self.load(game, Reason.RESTORE)  # there is nothing for undo to bring back
        else:
            self.load(game, Reason.REPLACE)

    def play(self) -> None:
        """Takes over from the solver, or starts again if it has finished."""
        if self.timeline.setup.watching:
            self._set_watching(watching=False)

    def watch(self) -> None:
        """Lets the solver carry on from here, or from the start if there is nothing left to do."""
        if not self.timeline.setup.watching:
            self._set_watching(watching=True)
        self.player.play()

    def give_hint(self) -> None:
        before = self.hand.disk_centres()
        self.hand.held = None
        self.stop_at_whole_move()
        self.hand.fly_from(before)
        self._update_attempt(helped=True)
        self._hinted_at = self.player.position
        self.services.messages.dismiss()

    def with_flights(self, change: Callable[[], object]) -> None:
        """Makes a sudden change, and lets the disks fly to their new places."""
        before = self.hand.disk_centres()
        change()
        self.hand.fly_from(before)

    def _show(self, setup: Game, position: int, reason: Reason) -> None:
        before, was_watching = self.hand.disk_centres(), self.timeline.setup.watching
        self.hand.held = self._hinted_at = None
        self._switch_attempt(setup)
        self.timeline = HanoiTimeline(setup.setup, self.timeline)
        self.inspector_open |= setup.setup.watching and not was_watching
        self.review = Review(self.timeline)
        self.player.load(self.timeline, position)
        self.hand.fit(self.hand.layout.area, self.timeline.puzzle)
        self.hand.fly_from(before)
        self.own_shortcuts = self._tools.shortcuts()
        self.services.messages.dismiss()

    def sentence(self) -> str:
        if self._hint():
            return sentences.hint(self.timeline, self.player.position)
        if held := self.hand.held:
            return sentences.holding(held.disk, held.rule)
        if self._hiding_answer():
            return quiz.question()
        return sentences.about(self.timeline, self._code_position(), self.review)

    def cards(self, theme: Theme) -> Sequence[Card]:
        timeline, tools, view_state = self.timeline, self._tools, self._view_state()
        view, title = (
            view_state.code_position,
            _("Every position · {count:,}").format(count=3**timeline.puzzle.disks),
        )
        state_map = (
            [Card("map", title, view_state.state_map, [tools.enlarge])]
            if has_map(timeline.puzzle) and not view_state.large_map
            else []
        )
        shown = [
            cards.progress_card(timeline, view.made, self.player.rate),
            cards.code_card(timeline, view, tools.by_line),
            cards.stack_card(timeline, view, tools.by_call),
            *state_map,
            cards.log_card(timeline, view.made),
        ]
        return hiding(shown, quiz.CARDS_WITH_ANSWER if view_state.hiding_answer else ())

    def should_ask(self, position: int) -> bool:
        return quiz.should_ask(self.timeline, position)

    def steps_for_sound(self) -> int:
        return moves_made(self.timeline, self.player.moment)

    def count(self) -> int:
        return self._code_position().made

    def go_to(self, step: int) -> None:
        """Jumps to a step. The solver makes any moves after the player's last one."""
        timeline = self.timeline
        if step > timeline.length and timeline.state(timeline.length) != timeline.puzzle.goal:
            self.player.jump(END)
            if not timeline.setup.watching:
                self._set_watching(watching=True)
        super().go_to(step)

    def marks(self) -> Sequence[int]:
        return list(self.review.wasted)

    def run_button_action(self) -> RunAction:
        if self.timeline.setup.watching:
            return self.plain_run(_("Let the bird fly"), _("Watch again"))
        if self.player.at_end and not self.solved:
            return RunAction(_("Let the bird finish"), self.watch)
        return RunAction(_("Replay"), self.player.play)

    def compute(self, has_time: HasTime) -> None:
        self.hand.update()
        super().compute(has_time)
        if not self.timeline.is_planned:
            self.timeline.compute(has_time)
        self.review.compute(has_time)

    def tick(self, seconds: float) -> None:
        super().tick(seconds)
        attempt, is_players_turn = (
            self.attempt,
            self.player.at_end and not self.timeline.setup.watching,
        )
        if (
            attempt.begun
            and is_players_turn
            and self.services.host.page_is_live
            and not self.solved
        ):
            if int(attempt.seconds + seconds) > int(attempt.seconds):
                self.services.motion.request_frame()
            self._update_attempt(seconds=attempt.seconds + seconds)

    def cancel_gesture(self) -> bool:
        hinted, self._hinted_at = self._hint(), None
        return self.hand.cancel_gesture() or hinted is not None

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
        self._update_attempt(begun=True)

    def make(self, move: Move) -> None:
        if self.predict.asking:
            self.predict.answer(quiz.judge(self.timeline, self.player.position, move))
            return
        if self.predict.remark and self.timeline.setup.watching:  # a second try at the answer
            self.services.messages.show(_("That question is answered. Play on for the next one."))
            return
        so_far, attempt = self.timeline.cut(self.player.position), self.attempt
        # Carrying on from a won game comes after its review has given the answers away.
        self._update_attempt(helped=attempt.helped or attempt.won)
        played = replace(so_far, played=(*so_far.played, move))
        self.load(Game(played, self.attempt), Reason.EDIT, END)
        self.services.screen.play(Sound.MOVE)
        if self.solved and so_far.puzzle.start != so_far.puzzle.goal:
            self.services.screen.play(Sound.FINISH)
            self._won_at = self.services.motion.now
            result = Best(self.timeline.length, round(attempt.seconds, 1))
            counts = not (self.attempt.helped or self.lesson_panel)
            is_best = counts and self._records.submit(so_far.puzzle.name, result)
            self._update_attempt(won=True, set_best=is_best)
        elif remark := sentences.wrong_peg_remark(self.timeline, self.player.position):
            self.services.messages.show(remark)

    def _update_attempt(self, **changes: Any) -> None:
        self.attempt = replace(self.attempt, **changes)

    def _switch_attempt(self, game: Game) -> None:
        """Switches to a game's attempt. It counts as helped if its puzzle has had help since."""
        old, (setup, attempt) = self.attempt, game
        self._attempts[old.id] = replace(old, id=AttemptId())  # or the value would keep its key
        if not self.lesson_panel:
            if old.helped:
                self._helped_puzzles.add(self.timeline.puzzle)
            else:
                self._helped_puzzles.discard(self.timeline.puzzle)
        self.attempt = replace(self._attempts.get(attempt.id, attempt), id=attempt.id)
        had_help = setup.played and setup.puzzle in self._helped_puzzles and not self.lesson_panel
        if setup.watching or had_help:
            self._update_attempt(helped=True)

    def _code_position(self) -> CodePosition:
        return code_position(self.timeline, self.player, self.moment)

    def _hiding_answer(self) -> bool:
        """Says whether the next move is hidden for Predict.

        It is hidden from when the previous disk lands, since the bird then flies to the next one.
        """
        return self.predict.is_next(self.count())

    def _too_fast_for_bird(self) -> bool:
        return self.player.playing and self.player.rate > _FASTEST_WITH_BIRD

    def _drawn_moment(self) -> Moment:
        """Returns the moment to draw. Line stepping and high speeds show whole positions only."""
        return (
            Moment(self.count())
            if self.player.line is not None or self._too_fast_for_bird()
            else self.moment
        )

    def _hint(self) -> Move | None:
        if (
            self._hinted_at is None
            or self._hiding_answer()
            or self.player.moving
            or self.player.moment != (self._hinted_at, 0)
        ):
            return None
        if not self.timeline.can_plan(self._hinted_at):
            return None  # it shows as soon as the search is done
        best = sentences.best_move(self.timeline, self._hinted_at)
        return best.move if best else None

    def _better_move(self) -> Move | None:
        """Returns the move that should have been made here, during the review."""
        position, phase = self.player.moment
        reviewing = position in self.review.wasted and not (phase or self.player.moving)
        best = sentences.best_move(self.timeline, position) if reviewing else None
        return best.move if best else None

    def _result(self) -> Result | None:
        """Returns the game's result while the player's winning move shows, and otherwise None."""
        timeline, player, attempt = self.timeline, self.player, self.attempt
        if (
            timeline.setup.watching
            or player.moving
            or not (player.at_end and timeline.length and self.solved)
        ):
            return None
        solver, start = timeline.solver, timeline.puzzle.start
        if start == timeline.puzzle.goal:
            return None
        par, proven = solver.plan(start).length, solver.is_shortest(start)
        return Result(
            timeline.length,
            par,
            proven,
            attempt.seconds,
            attempt.helped,
            attempt.set_best,
            self._won_at,
        )

    def _view_state(self) -> HanoiViewState:
        result, best = self._result(), self._records.best(self.timeline.puzzle.name)
        return HanoiViewState(
            self.timeline,
            self._drawn_moment(),
            self._code_position(),
            won_at=result.at if result else None,
            reversing=self.player.reversing,
            too_fast_for_bird=self._too_fast_for_bird(),
            hint=self._hint() or self._better_move(),
            seconds=self.attempt.seconds,
            best=best.moves if best else None,
            large_map=self.map_enlarged and has_map(self.timeline.puzzle),
            hiding_answer=self._hiding_answer(),
        )

    def _set_watching(self, watching: bool) -> None:
        self.stop_at_whole_move()
        solved = self.solved
        position = 0 if solved else self.player.position
        self._update_attempt(helped=self.attempt.helped or (watching and not solved))
        setup = replace(self.timeline.cut(position), watching=watching)
        if position:
            self.load(Game(setup, self.attempt), Reason.EDIT, position)
        else:  # from the very start it is a new attempt, whatever was seen before
            self.load(Game(setup, Attempt(self.attempt.scrambled)), Reason.REPLACE)
        self.inspector_open = watching
        if solved and not watching:
            self.services.messages.show(_("That puzzle was finished, so this is a new game."))
