"""The Tower of Hanoi: one game, which the player and the solver can each carry on."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace

from game.algorithms.hanoi.puzzle import CHALLENGES, Puzzle
from game.algorithms.hanoi.rules import Move, Position
from game.algorithms.hanoi.setup import Attempt, Game, HanoiSetup
from game.files.records import Best, Records
from game.i18n import N_, _
from game.playback.hanoi import HanoiTimeline
from game.playback.history import whole
from game.playback.player import Player
from game.playback.speed import Pace
from game.playback.timeline import END, HasTime, Moment
from game.playback.work import Work
from game.scenes.hanoi import cards, quiz, sentences
from game.scenes.hanoi.atlas import has_map
from game.scenes.hanoi.finish import FinishCard, Result
from game.scenes.hanoi.hand import Hand
from game.scenes.hanoi.rack import Rack, Spots
from game.scenes.hanoi.review import Review
from game.scenes.hanoi.stage import HanoiStage, Showing
from game.scenes.hanoi.thumbnail import game_thumbnail
from game.scenes.hanoi.tools import Tools
from game.scenes.hanoi.tween import moves_made, tableau
from game.scenes.hanoi.viewpoint import Viewpoint, viewpoint
from game.scenes.shell.cards import Card, hiding
from game.scenes.shell.thumbnail import Thumbnail
from game.scenes.shell.transport import Run
from game.scenes.shell.workbench import Workbench
from game.ui.desk import Desk
from game.ui.sounds import Sound
from game.ui.theme import Theme

PACE = Pace(slow=1 / 3, average=1 / 1.2, fast=1 / 0.3)
_FASTEST_WITH_BIRD = 15  # moves a second


class HanoiScene(Workbench[Game]):
    name = "hanoi"
    title = N_("Tower of Hanoi")

    def __init__(self, desk: Desk) -> None:
        self.timeline = HanoiTimeline(HanoiSetup())
        player = Player(self.timeline, lambda: PACE)
        super().__init__(player, desk, whole(lambda game: 300 + 8 * len(game.setup.played)))
        self.attempt = Attempt()
        self.review = Review(self.timeline)
        self.hand = Hand(self, self.timeline.puzzle)
        self.inspector_open = self.map_enlarged = False
        self._records = Records(desk.data_folder)
        self._hinted_at: int | None = None
        self._helped_puzzles: set[Puzzle] = set()
        self._won_at = 0.0
        self._tools = tools = Tools(self)
        self.stage = HanoiStage(
            self.hand, self._showing, FinishCard(self._result, *tools.after_a_win)
        )
        self.toolbar, self.own_shortcuts = tools.toolbar, tools.shortcuts()

    @property
    def setup(self) -> Game:
        return Game(self.timeline.setup, self.attempt)

    @property
    def composition(self) -> Hashable:
        return (
            super().composition,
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

    def saved(self) -> Work[Game]:
        """With the attempt as it stands now."""
        return super().saved()._replace(content=Game(self.timeline.setup, replace(self.attempt)))

    def edits_in(self, setup: Game) -> object:
        return setup.setup.puzzle, setup.setup.played

    def thumbnail(self, setup: Game) -> Thumbnail:
        return game_thumbnail(setup.setup)

    def is_worth_keeping(self, setup: Game) -> bool:
        puzzle = setup.setup.puzzle
        is_on_offer = puzzle.is_full_tower or puzzle in CHALLENGES or setup.attempt.scrambled
        return bool(setup.setup.played) or not is_on_offer

    def open(self, work: Work[Game]) -> None:
        setup, attempt = work.content
        super().open(work._replace(content=Game(setup, replace(attempt))))
        self.inspector_open = setup.watching

    def start(self, puzzle: Puzzle, scrambled: bool = False) -> None:
        """A new attempt, in Play or Watch as before."""
        setup = HanoiSetup(puzzle, watching=self.timeline.setup.watching)
        game = Game(setup, Attempt(scrambled))
        if setup == self.timeline.setup and self.player.at_start:
            self.show(game, 0)  # there is nothing for undo to bring back
        else:
            self.start_over(game)

    def play(self) -> None:
        """Takes over from the solver, or starts again if it has finished."""
        if self.timeline.setup.watching:
            self._change_hands(watching=False)

    def watch(self) -> None:
        """Lets the solver carry on from here, or from the start if there is nothing left to do."""
        if not self.timeline.setup.watching:
            self._change_hands(watching=True)
        self.player.play()

    def give_hint(self) -> None:
        before = self.hand.spots()
        self.hand.held = None
        self.hold_still()
        self.hand.fly_from(before)
        self.attempt.helped, self._hinted_at = True, self.player.position
        self.desk.messages.dismiss()

    def with_flights(self, change: Callable[[], object]) -> None:
        """Makes a sudden change, and lets the disks fly to their new places."""
        before = self.hand.spots()
        change()
        self.hand.fly_from(before)

    def show(self, setup: Game, position: int) -> None:
        before, was_watching = self.hand.spots(), self.timeline.setup.watching
        self.hand.held = self._hinted_at = None
        self._carry_help_over_to(setup)
        self.timeline, self.attempt = HanoiTimeline(setup.setup, self.timeline), setup.attempt
        self.attempt.helped |= setup.setup.watching
        self.inspector_open |= setup.setup.watching and not was_watching
        self.review = Review(self.timeline)
        self.player.load(self.timeline, position)
        self.hand.fit(self.hand.rack.area, self.timeline.puzzle)
        self.hand.fly_from(before)
        self.own_shortcuts = self._tools.shortcuts()
        self.desk.messages.dismiss()

    def sentence(self) -> str:
        if self._hint():
            return sentences.hint(self.timeline, self.player.position)
        if held := self.hand.held:
            return sentences.holding(held.disk, held.rule)
        if self._concealing():
            return quiz.question()
        return sentences.about(self.timeline, self._viewpoint(), self.review)

    def cards(self, theme: Theme) -> Sequence[Card]:
        timeline, tools, showing = self.timeline, self._tools, self._showing()
        view, title = (
            showing.viewpoint,
            _("Every position · {count:,}").format(count=3**timeline.puzzle.disks),
        )
        atlas = (
            [Card("map", title, showing.atlas, [tools.enlarge])]
            if has_map(timeline.puzzle) and not showing.large_map
            else []
        )
        shown = [
            cards.progress_card(timeline, view.made, self.player.rate),
            cards.code_card(timeline, view, tools.by_line),
            cards.stack_card(timeline, view, tools.by_call),
            *atlas,
            cards.log_card(timeline, view.made),
        ]
        return hiding(shown, quiz.GIVEAWAYS if showing.concealing else ())

    def is_telling(self, position: int) -> bool:
        return quiz.is_telling(self.timeline, position)

    def steps_heard(self) -> int:
        return moves_made(self.timeline, self.player.moment)

    def count(self) -> int:
        return self._viewpoint().made

    def go_to(self, step: int) -> None:
        """The moves beyond the player's last are the bird's to make."""
        timeline = self.timeline
        if step > timeline.length and timeline.state(timeline.length) != timeline.puzzle.goal:
            self.player.jump(END)
            if not timeline.setup.watching:
                self._change_hands(watching=True)
        super().go_to(step)

    def marks(self) -> Sequence[int]:
        return list(self.review.wasted)

    def next_run(self) -> Run:
        if self.timeline.setup.watching:
            return self.plain_run(_("Let the bird fly"), _("Watch again"))
        if self.player.at_end and not self.solved:
            return Run(_("Let the bird finish"), self.watch)
        return Run(_("Replay"), self.player.play)

    def work(self, has_time: HasTime) -> None:
        self.hand.keep_up()
        super().work(has_time)
        if not self.timeline.is_planned:
            self.timeline.compute(has_time)
        self.review.compute(has_time)

    def tick(self, seconds: float) -> None:
        super().tick(seconds)
        attempt, at_the_pegs = self.attempt, self.player.at_end and not self.timeline.setup.watching
        if attempt.begun and at_the_pegs and self.desk.host.page_is_live and not self.solved:
            if int(attempt.seconds + seconds) > int(attempt.seconds):
                self.desk.motion.request_frame()
            attempt.seconds += seconds

    def let_go(self) -> bool:
        hinted, self._hinted_at = self._hint(), None
        return self.hand.let_go() or hinted is not None

    # The hand's table.

    def resting_spots(self, rack: Rack) -> Spots:
        return tableau(rack, self.timeline, self._drawn_moment()).spots

    def standing(self) -> Position | None:
        return None if self.player.moving else self.timeline.state(self.player.position)

    def hold_still(self) -> Position:
        place = min(self.player.place, Moment(self.timeline.length))
        self.player.jump(viewpoint(self.timeline, self.player, place).made)
        return self.timeline.state(self.player.position)

    def lifted(self) -> None:
        self.attempt.begun = True

    def make(self, move: Move) -> None:
        if self.predict.asking:
            self.predict.answer(quiz.judge(self.timeline, self.player.position, move))
            return
        if self.predict.remark and self.timeline.setup.watching:  # a second try at the answer
            self.desk.messages.show(_("That question is answered. Play on for the next one."))
            return
        so_far, attempt = self.timeline.cut(self.player.position), self.attempt
        # Carrying on from a won game comes after its review has given the answers away.
        attempt.helped |= attempt.won
        self.edit(Game(replace(so_far, played=(*so_far.played, move)), attempt), END)
        self.desk.screen.play(Sound.MOVE)
        if self.solved and so_far.puzzle.start != so_far.puzzle.goal:
            self.desk.screen.play(Sound.FINISH)
            self._won_at, attempt.won = self.desk.motion.now, True
            result = Best(self.timeline.length, round(attempt.seconds, 1))
            attempt.set_best = not (attempt.helped or self.guide) and self._records.submit(
                so_far.puzzle.name, result
            )
        elif remark := sentences.wrong_peg_remark(self.timeline, self.player.position):
            self.desk.messages.show(remark)

    def _carry_help_over_to(self, game: Game) -> None:
        """Marks a game that comes back, by undo or from a file, if its puzzle had help since."""
        if self.guide:
            return
        if self.attempt.helped:
            self._helped_puzzles.add(self.timeline.puzzle)
        else:
            self._helped_puzzles.discard(self.timeline.puzzle)
        if game.setup.played and game.setup.puzzle in self._helped_puzzles:
            game.attempt.helped = True

    def _viewpoint(self) -> Viewpoint:
        return viewpoint(self.timeline, self.player, self.moment)

    def _concealing(self) -> bool:
        """From when the disk before lands, since the bird then sets off for the next one."""
        return self.predict.is_next(self.count())

    def _hurrying(self) -> bool:
        return self.player.playing and self.player.rate > _FASTEST_WITH_BIRD

    def _drawn_moment(self) -> Moment:
        """Line stepping and great speed show whole positions only."""
        return (
            Moment(self.count())
            if self.player.line is not None or self._hurrying()
            else self.moment
        )

    def _hint(self) -> Move | None:
        if (
            self._hinted_at is None
            or self._concealing()
            or self.player.moving
            or self.player.moment != (self._hinted_at, 0)
        ):
            return None
        if not self.timeline.can_plan(self._hinted_at):
            return None  # it shows as soon as the search is done
        best = sentences.best_move(self.timeline, self._hinted_at)
        return best.move if best else None

    def _better_move(self) -> Move | None:
        """In the review, the one that should have been made here."""
        position, phase = self.player.moment
        reviewing = position in self.review.wasted and not (phase or self.player.moving)
        best = sentences.best_move(self.timeline, position) if reviewing else None
        return best.move if best else None

    def _result(self) -> Result | None:
        """While the player's winning move shows."""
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

    def _showing(self) -> Showing:
        result, best = self._result(), self._records.best(self.timeline.puzzle.name)
        return Showing(
            self.timeline,
            self._drawn_moment(),
            self._viewpoint(),
            won_at=result.at if result else None,
            reversing=self.player.reversing,
            hurrying=self._hurrying(),
            hint=self._hint() or self._better_move(),
            seconds=self.attempt.seconds,
            best=best.moves if best else None,
            large_map=self.map_enlarged and has_map(self.timeline.puzzle),
            concealing=self._concealing(),
        )

    def _change_hands(self, watching: bool) -> None:
        self.hold_still()
        solved, attempt = self.solved, self.attempt
        position = 0 if solved else self.player.position
        attempt.helped |= watching and not solved
        if not position:
            self.keep_work()
            # From the very start it is a fresh go, whatever was seen before.
            attempt = Attempt(attempt.scrambled)
        self.edit(Game(replace(self.timeline.cut(position), watching=watching), attempt), position)
        self.inspector_open = watching
        if solved and not watching:
            self.desk.messages.show(_("That puzzle was finished, so this is a new game."))
