"""The Tower of Hanoi: one game, which the player and the solver can each carry on."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from game.core.files.earlier_work import Worth
from game.core.files.records import Best
from game.core.history import uncompressed_packer
from game.core.i18n import N_, _
from game.core.player import Pace
from game.core.timeline import END, HasTime, Moment
from game.subjects.hanoi.model.puzzle import Puzzle
from game.subjects.hanoi.model.rules import Move, Position
from game.subjects.hanoi.model.setup import Attempt, AttemptId, Game, HanoiSetup
from game.subjects.hanoi.model.timeline import HanoiTimeline
from game.subjects.hanoi.view import cards, quiz, score, sentences
from game.subjects.hanoi.view.attempts import Attempts, Review
from game.subjects.hanoi.view.call_tree import SolverTrees
from game.subjects.hanoi.view.code_position import CodePosition, code_position
from game.subjects.hanoi.view.hand import Hand
from game.subjects.hanoi.view.hints import Hints
from game.subjects.hanoi.view.peg_layout import DiskCentres, PegLayout
from game.subjects.hanoi.view.solver.opening import take_solver
from game.subjects.hanoi.view.stage import HanoiStage, HanoiViewState
from game.subjects.hanoi.view.state_map import has_map
from game.subjects.hanoi.view.tools import HanoiTools
from game.subjects.hanoi.view.tween import FASTEST_WITH_BIRD, PACE, animation_frame, moves_made
from game.ui.canvas import Canvas
from game.ui.commands import Command, Section
from game.ui.geometry import Rect
from game.ui.sounds import Sound
from game.ui.theme import Theme
from game.ui.widgets.dialog import ask
from game.ui.widgets.toolbar import Toolbar
from game.ui.widgets.widget import Widget
from game.workbench.call_tree.stage import TreeStage
from game.workbench.cards import Card, hiding
from game.workbench.controller import Extras, Play, Quiz, Work
from game.workbench.finish import FinishCard, GameResult
from game.workbench.scoreboard import GameBar
from game.workbench.transport import RunAction
from game.workbench.undo import Reason
from game.workbench.workbench import Workbench

_FEWEST_MOVES_KEPT = 3  # when a game is rewound and then played differently


class HanoiController:
    def __init__(self, bench: Workbench[Game]) -> None:
        self.bench, self.player, self.services = bench, bench.player, bench.services
        self.timeline = self.player.timeline = HanoiTimeline(HanoiSetup())
        self._attempts = Attempts()
        self.review = Review(self.timeline)
        self.hand = Hand(self, self.timeline.puzzle)
        self.bench.inspector_open = self.map_enlarged = False
        self.reviewing = False  # the playback bar is showing, in Play
        self._was_asked = False  # the bird is finishing the player's game, and not just watched
        self.hints = Hints(self, self._attempts)
        self._won_at = 0.0
        self.shows_tree = False
        self._trees = SolverTrees()
        self._tree_stage = TreeStage(
            self.services.motion,
            lambda: self._trees.view(self.timeline, self._drawn_moment(), self.bench.predict.on),
            lambda half_step: self.with_flights(lambda: self.player.jump(half_step // 2)),
        )
        self._tools = HanoiTools(self)
        self.stage = HanoiStage(self.hand, self._view_state, FinishCard(self.result))
        self.extras = Extras(
            Work(
                uncompressed_packer(lambda game: 300 + 8 * len(game.setup.played)),
                lambda game: (game.setup.puzzle, game.setup.played),
                self._is_worth_keeping,
                self._worth_after,
                self._discards_work,
            ),
            Play(self.game_bar, self._unfinished_puzzle),
            Quiz(
                lambda position: quiz.should_ask(self.timeline, position), self._why_no_prediction
            ),
            take_code=partial(take_solver, bench.navigation),
            run_action=self._run_button_action,
            count=self.count,
            count_for_sound=lambda: moves_made(self.timeline, self.player.moment),
            go_to=self._go_to,
            marks=lambda: list(self.review.wasted),
            place_stage=self._place_stage,
            fade_key=lambda: (
                self.timeline.puzzle,
                self.timeline.setup.watching,
                self.map_enlarged,
                self.shows_tree,
            ),
            update=self._update,
            is_busy=lambda: not (self.timeline.is_planned and self.review.complete),
            tick=self._tick,
            cancel_gesture=self._cancel_gesture,
        )

    @property
    def toolbar(self) -> Toolbar:
        return self._tools.game_toolbar if self.game_bar() else self._tools.toolbar

    @property
    def shortcuts(self) -> Sequence[Section]:
        return self._tools.shortcuts(), self.bench.playback_keys

    def pace(self) -> Pace:
        return PACE

    @property
    def attempt(self) -> Attempt:
        return self._attempts.current

    @property
    def setup(self) -> Game:
        return Game(self.timeline.setup, self.attempt)

    @property
    def solved(self) -> bool:
        return (
            self.timeline.state(min(self.player.place.position, self.timeline.length))
            == self.timeline.puzzle.goal
        )

    def _is_worth_keeping(self, setup: Game) -> bool:
        puzzle = setup.setup.puzzle
        is_in_menu = (
            puzzle.is_full_tower or setup.attempt.scrambled or self.bench.puzzles.title(puzzle.name)
        )
        return bool(setup.setup.played) or not is_in_menu

    def _unfinished_puzzle(self, setup: Game) -> str | None:
        is_open = setup.setup.played and not (setup.attempt.won or setup.setup.watching)
        return setup.setup.puzzle.name if is_open else None

    def game_bar(self) -> GameBar | None:
        has_playback = self.timeline.setup.watching or self.reviewing or self.bench.predict.on
        return None if has_playback or self.bench.lesson_panel else self._tools.game_bar

    def _place_stage(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        if not (self.shows_tree and self._trees.tree(self.timeline)):
            return self.stage.place(canvas, rect)
        tree, disks = rect.cut_bottom(round(rect.height * 0.52), 8)
        return self.stage.place(canvas, disks) + self._tree_stage.place(canvas, tree)

    def _worth_after(self, setup: Game, reason: Reason) -> Worth:
        if any(isinstance(each, Move) for each in setup.setup.played):
            return Worth.MADE
        return Worth.GIVEN if setup.setup.puzzle.is_full_tower else Worth.SMALL

    def _discards_work(self, setup: Game, reason: Reason) -> bool:
        return len(self.timeline.setup.played) - len(setup.setup.played) >= _FEWEST_MOVES_KEPT

    def start(self, puzzle: Puzzle, scrambled: bool = False) -> None:
        """Starts a new puzzle in Play. Only a lesson's page stays in Watch."""
        self._begin(puzzle, scrambled, self.timeline.setup.watching and self.bench.in_lesson)

    def restart(self) -> None:
        watching = self.timeline.setup.watching and not self._was_asked
        self._begin(self.timeline.puzzle, self.attempt.scrambled, watching)
        self.bench.puzzles.waiting.drop(self.timeline.puzzle.name)

    def take_back(self) -> None:
        """Undoes a move, even in a game that was opened and so has no history."""
        timeline = self.timeline
        if self.bench.undo.leads_to(lambda game: game.setup.puzzle == timeline.puzzle):
            self.bench.undo.commands[0].action()
        else:
            self.bench.load(
                Game(timeline.cut(timeline.length - 1), self.attempt), Reason.RESTORE, END
            )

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

    def ask_the_bird(self) -> None:
        self._hand_over(opens_inspector=False)

    def _hand_over(self, opens_inspector: bool) -> None:
        """Gives the game to the solver. If that would lose a game that counts, it asks first."""

        def proceed() -> None:
            if not self.timeline.setup.watching:
                was_open = self.bench.inspector_open
                self._set_watching(watching=True)
                self.bench.inspector_open, self._was_asked = (
                    opens_inspector or was_open,
                    not opens_inspector,
                )
            self.player.play()

        counts = self.can_win_stars() and not self.bench.predict.on
        if counts and self.timeline.setup.played:
            text = _("The bird will play the rest of this game. The game then wins no stars.")
            ask(self.services.host, N_("Ask the bird?"), text, Command(N_("Ask the bird"), proceed))
            return
        proceed()
        if counts and not opens_inspector:
            self.services.messages.show(
                _("The bird’s game wins no stars. Restart to try it yourself.")
            )

    def can_win_stars(self) -> bool:
        return not (self.attempt.helped or self.attempt.won or self.bench.lesson_panel)

    def _why_no_prediction(self) -> str | None:
        if self.can_win_stars() and self.timeline.setup.played:
            return _("Predict would show the answers to your game. Choose Watch first.")
        return None

    def _begin(self, puzzle: Puzzle, scrambled: bool, watching: bool) -> None:
        setup = HanoiSetup(puzzle, watching=watching)
        if stops_watching := self.timeline.setup.watching and not watching:
            self.bench.predict.switch(False)
        stays_open = self.bench.inspector_open and not stops_watching
        is_same = setup == self.timeline.setup and self.player.at_start  # so undo has no use for it
        self.bench.load(
            Game(setup, Attempt(scrambled)), Reason.RESTORE if is_same else Reason.REPLACE
        )
        self.bench.inspector_open = stays_open

    def with_flights(self, change: Callable[[], object]) -> None:
        """Makes a sudden change, and lets the disks fly to their new places."""
        before = self.hand.disk_centres()
        change()
        self.hand.fly_from(before)

    def show(self, setup: Game, position: int, reason: Reason) -> None:
        before, was_watching = self.hand.disk_centres(), self.timeline.setup.watching
        self.hand.held = None
        self.hints.dismiss()
        if reason is Reason.REPLACE:  # one document can be opened many times
            setup = setup._replace(attempt=replace(setup.attempt, id=AttemptId()))
            self.bench.inspector_open = setup.setup.watching
        self._attempts.switch(self.timeline.puzzle, setup, in_lesson=self.bench.in_lesson)
        self.reviewing, self._was_asked = False, self._was_asked and setup.setup.watching
        self.timeline = HanoiTimeline(setup.setup, self.timeline)
        self.bench.inspector_open |= setup.setup.watching and not was_watching
        self.review = Review(self.timeline)
        self.player.load(self.timeline, position)
        self.hand.fit(self.hand.layout.area, self.timeline.puzzle)
        self.hand.fly_from(before)
        self.services.messages.dismiss()

    def sentence(self) -> str:
        if self.hints.move:
            return sentences.hint(self.timeline, self.player.position)
        if held := self.hand.held:
            return sentences.holding(held.disk, held.rule)
        if self.is_hiding_answer():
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

    def count(self) -> int:
        return self._code_position().made

    def _go_to(self, step: int) -> None:
        """Jumps to a step. The solver makes any moves after the player's last one."""
        timeline = self.timeline
        if step > timeline.length and timeline.state(timeline.length) != timeline.puzzle.goal:
            self.player.jump(END)
            if not timeline.setup.watching:
                self._set_watching(watching=True)
        self.player.jump(step)

    def _run_button_action(self) -> RunAction:
        if self._was_asked and self.player.at_end:
            return RunAction(_("Try it yourself"), self.restart)
        if self.timeline.setup.watching:
            return self.bench.plain_run(_("Start the bird"), _("Watch again"))
        if self.player.at_end and not self.solved:
            return RunAction(_("Ask the bird"), self.ask_the_bird)
        return RunAction(_("Replay"), self.player.play)

    def _update(self, has_time: HasTime) -> None:
        self.hand.update()
        self.reviewing |= not (self.timeline.setup.watching or self.player.at_end)
        if not self.timeline.is_planned:
            self.timeline.compute(has_time)
        self.review.compute(has_time)

    def _tick(self, seconds: float) -> None:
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
            self._attempts.update(seconds=attempt.seconds + seconds)

    def _cancel_gesture(self) -> bool:
        had_hint = self.hints.move is not None
        self.hints.dismiss()
        return self.hand.cancel_gesture() or had_hint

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
            self.bench.predict.answer(quiz.judge(self.timeline, self.player.position, move))
            return
        if self.bench.predict.remark and self.timeline.setup.watching:  # a second try at the answer
            self.services.messages.show(_("That question is answered. Continue for the next one."))
            return
        so_far, attempt = self.timeline.cut(self.player.position), self.attempt
        # Carrying on from a won game comes after its review has given the answers away.
        self._attempts.update(helped=attempt.helped or attempt.won)
        played = replace(so_far, played=(*so_far.played, move))
        self.bench.load(Game(played, self.attempt), Reason.EDIT, END)
        self.services.screen.play(Sound.MOVE)
        if not self.bench.lesson_panel:
            self.bench.puzzles.note_playing(so_far.puzzle.name)
        if self.solved and so_far.puzzle.start != so_far.puzzle.goal:
            self.services.screen.play(Sound.FINISH)
            self._won_at = self.services.motion.now
            result = Best(self.timeline.length, int(attempt.seconds * 10) / 10)
            counts = not (self.attempt.helped or self.bench.lesson_panel)
            is_best = counts and self.bench.puzzles.submit(so_far.puzzle.name, result)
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

    def _too_fast_for_bird(self) -> bool:
        return self.player.playing and self.player.rate > FASTEST_WITH_BIRD

    def _drawn_moment(self) -> Moment:
        """Returns the moment to draw. Line stepping and high speeds show whole positions only."""
        return (
            Moment(self.count())
            if self.player.line is not None or self._too_fast_for_bird()
            else self.bench.moment
        )

    def result(self) -> GameResult | None:
        """Returns the game's result while the player's winning move shows, and otherwise None."""
        timeline, player = self.timeline, self.player
        is_won = player.at_end and timeline.length and self.solved and not player.moving
        if timeline.setup.watching or not is_won or timeline.puzzle.start == timeline.puzzle.goal:
            return None
        return score.result(timeline, self.attempt, self._won_at, self._tools.after_a_win())

    def _view_state(self) -> HanoiViewState:
        timeline, result, view = self.timeline, self.result(), self._code_position()
        figures = []
        if not (timeline.setup.watching or result):
            best = self.bench.puzzles.best(timeline.puzzle.name)
            figures = score.figures(timeline, view.made, self.attempt, best)
        return HanoiViewState(
            timeline,
            self._drawn_moment(),
            view,
            won_at=result.at if result else None,
            reversing=self.player.reversing,
            too_fast_for_bird=self._too_fast_for_bird(),
            hint=self.hints.move or self.hints.better_move,
            score=figures,
            large_map=self.map_enlarged and has_map(timeline.puzzle),
            hiding_answer=self.bench.predict.is_next(view.made),
        )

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
        self.bench.inspector_open = watching
        if solved and not watching:
            self.services.messages.show(_("That puzzle was finished, so this is a new game."))
