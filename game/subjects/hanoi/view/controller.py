"""The Tower of Hanoi's scene: what the workbench shows and keeps of a game."""

from collections.abc import Sequence
from functools import partial

from game.core.files.earlier_work import Worth
from game.core.history import uncompressed_packer
from game.core.i18n import _
from game.core.player import Pace
from game.core.timeline import END
from game.subjects.hanoi.model.rules import Move
from game.subjects.hanoi.model.timeline import Game
from game.subjects.hanoi.view import cards, score, sentences
from game.subjects.hanoi.view.call_tree import solver_tree, tree_view
from game.subjects.hanoi.view.play import HanoiPlay
from game.subjects.hanoi.view.solver.controller import take_solver
from game.subjects.hanoi.view.stage import HanoiStage, HanoiViewState
from game.subjects.hanoi.view.state_map import has_map
from game.subjects.hanoi.view.tools import HanoiTools
from game.subjects.hanoi.view.tween import PACE, moves_made, too_fast_for_bird
from game.ui.canvas import Canvas
from game.ui.commands import Section
from game.ui.geometry import Rect
from game.ui.theme import Theme
from game.ui.widgets.toolbar import Toolbar
from game.ui.widgets.widget import Widget
from game.workbench.call_tree.stage import TreeStage
from game.workbench.cards import Card, hiding
from game.workbench.controller import Extras, Play, Quiz, Work
from game.workbench.finish import FinishCard, GameResult
from game.workbench.transport import RunAction
from game.workbench.undo import Reason
from game.workbench.workbench import Workbench

_FEWEST_MOVES_KEPT = 3  # when a game is rewound and then played differently
_CARDS_WITH_ANSWER = ("code", "stack", "map")  # that would reveal the answer to Predict

_SHORTEST_FOR_TREE_AND_PEGS = 330


class HanoiController(HanoiPlay):
    def __init__(self, bench: Workbench[Game]) -> None:
        super().__init__(bench)
        self._tree_stage = TreeStage(
            self.services.motion,
            lambda: tree_view(self.timeline, self._drawn_moment(), self.bench.predict.on),
            lambda half_step: self.with_flights(lambda: self.player.jump(half_step // 2)),
        )
        self._tools = HanoiTools(self)
        self.stage = HanoiStage(
            self.hand, self._view_state, FinishCard(self.result), self._tools.close_map
        )
        self.extras = Extras(
            Work(
                uncompressed_packer(lambda game: 300 + 8 * len(game.setup.played)),
                lambda game: (game.setup.puzzle, game.setup.played),
                self._is_worth_keeping,
                self._worth_after,
                self._discards_work,
            ),
            Play(
                lambda: None if self.has_playback else self._tools.game_bar, self._unfinished_puzzle
            ),
            Quiz(self._should_ask, self._why_no_prediction),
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
        return (
            self._tools.watch_toolbar if self.timeline.setup.watching else self._tools.game_toolbar
        )

    @property
    def shortcuts(self) -> Sequence[Section]:
        return self._tools.shortcuts(), self.bench.playback_keys

    def pace(self) -> Pace:
        return PACE

    def sentence(self) -> str:
        if self.hint:
            return sentences.hint(self.timeline, self.player.position)
        if held := self.hand.held:
            return sentences.holding(held.disk, held.rule)
        if self.is_hiding_answer():
            return _("**What should the bird do next?** Make that move yourself.")
        return sentences.about(self.timeline, self._code_position(), self.review.wasted)

    def cards(self, theme: Theme) -> Sequence[Card]:
        timeline, tools, view_state = self.timeline, self._tools, self._view_state()
        view, state_map = view_state.code_position, []
        if has_map(timeline.puzzle) and not view_state.large_map:
            title = _("Every position · {count:,} in all").format(count=3**timeline.puzzle.disks)
            state_map = [Card("map", title, view_state.state_map, [tools.enlarge])]
        shown: list[Card] = []
        if self.shows_solution:
            shown += cards.code_card(timeline, view), cards.stack_card(timeline, view)
        shown += [
            cards.progress_card(timeline, view.made, self.player.rate, self.shows_solution),
            *state_map,
            cards.log_card(timeline, view.made),
        ]
        return hiding(shown, _CARDS_WITH_ANSWER if view_state.hiding_answer else ())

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
            stars_won=result.stars if result else 0,
            reversing=self.player.reversing,
            too_fast_for_bird=too_fast_for_bird(self.player),
            hint=self.hint or self.better_move,
            score=figures,
            large_map=self.map_enlarged and has_map(timeline.puzzle),
            hiding_answer=self.bench.predict.is_next(view.made),
            shows_solution=self.shows_solution,
        )

    def _place_stage(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        if not (self.shows_tree and solver_tree(self.timeline)):
            return self.stage.place(canvas, rect)
        if rect.height < _SHORTEST_FOR_TREE_AND_PEGS:
            return self._tree_stage.place(canvas, rect)
        tree, disks = rect.cut_bottom(round(rect.height * 0.52), 8)
        return self.stage.place(canvas, disks) + self._tree_stage.place(canvas, tree)

    def _is_worth_keeping(self, setup: Game) -> bool:
        puzzle = setup.setup.puzzle
        is_in_menu = (
            puzzle.is_full_tower or setup.attempt.scrambled or self.bench.puzzles.title(puzzle.name)
        )
        return bool(setup.setup.played) or not is_in_menu

    def _unfinished_puzzle(self, setup: Game) -> str | None:
        is_open = setup.setup.played and not (setup.attempt.won or setup.setup.watching)
        return setup.setup.puzzle.name if is_open else None

    def _worth_after(self, setup: Game, reason: Reason) -> Worth:
        if any(isinstance(each, Move) for each in setup.setup.played):
            return Worth.MADE
        return Worth.GIVEN if setup.setup.puzzle.is_full_tower else Worth.SMALL

    def _discards_work(self, setup: Game, reason: Reason) -> bool:
        return len(self.timeline.setup.played) - len(setup.setup.played) >= _FEWEST_MOVES_KEPT

    def _should_ask(self, position: int) -> bool:
        """Says whether Predict asks about a move.

        It asks about the solver's first move, a large disk's move, and the move that starts the
        next smaller tower.
        """
        timeline = self.timeline
        if position <= timeline.solver_start:
            return position == timeline.solver_start
        recent = (timeline.step(each).move.disk for each in (position, position - 1))
        return any(disk >= min(3, timeline.puzzle.disks) for disk in recent)

    def _why_no_prediction(self) -> str | None:
        if self.can_win_stars() and self.timeline.setup.played:
            return _("Predict would show the answers to your game. Choose Watch first.")
        return None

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
            return RunAction(_("Let the bird finish"), self.let_the_bird_finish)
        return RunAction(_("Replay"), self.player.play)

    def result(self) -> GameResult | None:
        if not self.shows_win:
            return None
        bench, commands = self.bench, self._tools.after_a_win()
        streak = "" if bench.in_lesson else bench.puzzles.streak_note(self.timeline.puzzle.name)
        return score.result(self.timeline, self.attempt, self._won_at, streak, commands)
