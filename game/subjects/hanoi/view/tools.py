"""The Hanoi scene's commands, and the toolbar that holds them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Protocol

from game.core.i18n import N_, _
from game.core.player import Player
from game.subjects.hanoi.files import hanoi_line
from game.subjects.hanoi.model.rules import PEG_COUNTS, peg_name
from game.subjects.hanoi.model.setup import Game
from game.subjects.hanoi.view.attempts import Review
from game.subjects.hanoi.view.code_position import HanoiDebugger, code_position
from game.subjects.hanoi.view.hand import Hand
from game.subjects.hanoi.view.hints import Hints
from game.subjects.hanoi.view.solver.opening import solver_commands
from game.subjects.hanoi.view.state_map import MOST_DISKS, has_map
from game.subjects.hanoi.view.variants import PuzzleChooser, Variants, why_no_tower_of
from game.ui.commands import Command, Gesture, Section
from game.ui.widgets.buttons import Button, icon_button
from game.ui.widgets.groups import segments, stepper
from game.ui.widgets.toolbar import Toolbar
from game.ui.widgets.widget import Widget
from game.workbench.finish import GameResult
from game.workbench.navigation import copy_command, puzzle_command
from game.workbench.scoreboard import GameBar
from game.workbench.workbench import Workbench

_HINT_KEY = "H"
_HINT_COSTS = N_("Show the best next move. The game then wins no stars")


class HanoiControls(PuzzleChooser, Protocol):
    """What the commands may ask of the scene."""

    bench: Workbench[Game]
    player: Player
    hand: Hand
    hints: Hints
    review: Review
    map_enlarged: bool
    shows_tree: bool
    reviewing: bool

    @property
    def solved(self) -> bool: ...

    def count(self) -> int: ...

    def result(self) -> GameResult | None: ...

    def game_bar(self) -> GameBar | None: ...

    def restart(self) -> None: ...

    def ask_the_bird(self) -> None: ...

    def play(self) -> None: ...

    def watch(self) -> None: ...

    def take_back(self) -> None: ...

    def with_flights(self, change: Callable[[], object]) -> None: ...


class HanoiTools:
    def __init__(self, scene: HanoiControls) -> None:
        self._scene = scene
        play = Command(
            N_("Play"),
            scene.play,
            "hand",
            ("P",),
            chosen=lambda: not scene.timeline.setup.watching,
            about=N_("Play it yourself"),
        )
        watch = Command(
            N_("Watch"),
            scene.watch,
            "bird",
            ("W",),
            chosen=lambda: scene.timeline.setup.watching,
            about=N_("Watch the bird solve it"),
        )
        fewer = self._change_disks(N_("One disk fewer"), "minus", "-", -1)
        more = self._change_disks(N_("One more disk"), "plus", "+", 1)
        hint = Command(
            N_("Hint"),
            scene.hints.give,
            "lightbulb",
            (_HINT_KEY,),
            self._why_no_hint,
            about=N_("Show the best next move"),
        )
        restart = Command(
            N_("Restart"),
            scene.restart,
            "rotate-ccw",
            ("R",),
        )
        review = Command(
            N_("Review"),
            self._next_wasted,
            "search",
            ("N",),
            self._why_no_review,
            about=N_("Go to the next wasted move"),
        )
        self.enlarge = Command(
            N_("Large map"),
            self._toggle_map,
            "maximize-2",
            ("M",),
            self._why_no_map,
            chosen=lambda: scene.map_enlarged and has_map(scene.timeline.puzzle),
            about=N_("Show the map of every position large"),
        )
        tree = Command(
            N_("The solver’s tree"),
            lambda: setattr(scene, "shows_tree", not scene.shows_tree),
            "network",
            ("V",),
            lambda: (
                None
                if scene.timeline.setup.watching
                else _("The call tree is the bird’s. Choose Watch.")
            ),
            chosen=lambda: scene.shows_tree and scene.timeline.setup.watching,
            about=N_("Show the solver’s call tree under the disks"),
        )
        self.by_line = [
            replace(each, action=partial(scene.with_flights, each.action))
            for each in scene.bench.transport.line_commands
        ]
        debugger = HanoiDebugger(scene.player, lambda: scene.timeline)
        self.by_call = [
            self._by_call(N_("Step over a call"), debugger.step_over, "redo-dot", "Ctrl+Right"),
            self._by_call(
                N_("Step out of this call"), debugger.step_out, "arrow-up-from-dot", "Ctrl+Up"
            ),
        ]
        self._after_a_win = review, replace(restart, label=N_("Play again"))
        self._bigger = replace(more, keys=())
        self._next = Command(
            N_("Next puzzle"),
            lambda: self.after_a_win()[-1].action(),
            keys=("Enter",),
            why_not=self._why_no_next,
        )
        self._pegs = [self._peg(peg) for peg in range(PEG_COUNTS[-1])]
        self._keyed = [
            hint,
            play,
            watch,
            more,
            fewer,
            restart,
            *scene.bench.undo.commands,
            review,
            self._next,
            *self.by_line,
            *self.by_call,
            self.enlarge,
            tree,
            scene.bench.inspector_command,
        ]
        undo, redo = scene.bench.undo.commands
        ask = Command(
            N_("Ask the bird"),
            scene.ask_the_bird,
            "bird",
            ("Space",),
            lambda: _("Every disk is at the goal already.") if scene.solved else None,
            about=N_("Let the bird finish the game"),
        )
        self.game_bar = GameBar(
            [
                replace(undo, action=scene.take_back, why_not=self._why_no_take_back),
                restart,
                replace(hint, action=scene.hints.offer, about=_HINT_COSTS),
                ask,
            ]
        )
        copy = copy_command(scene.services, lambda: partial(hanoi_line, scene.timeline.puzzle))
        self._variants = Variants(
            scene,
            [redo, self._replay(), copy],
            solver_commands(scene.bench.navigation),
        )
        self.game_toolbar = self._toolbar(play, watch, fewer, more, [])
        self.toolbar = self._toolbar(
            play,
            watch,
            fewer,
            more,
            [
                Button(hint),
                *map(icon_button, scene.bench.undo.commands),
                Button(restart),
                icon_button(tree),
                icon_button(replace(self.enlarge, icon="triangle")),
            ],
        )

    def after_a_win(self) -> list[Command]:
        scene = self._scene
        onward = (
            None
            if scene.bench.in_lesson
            else scene.bench.puzzles.next_after(scene.timeline.puzzle.name)
        )
        return [*self._after_a_win, onward or self._bigger]

    def _toolbar(
        self, play: Command, watch: Command, fewer: Command, more: Command, right: list[Widget]
    ) -> Toolbar:
        scene = self._scene
        left = [
            segments([play, watch]),
            Button(puzzle_command(self._title, scene.bench.puzzles)),
            stepper(N_("Disks"), lambda: scene.timeline.puzzle.disks, fewer, more),
            self._variants.dropdown(),
        ]
        return Toolbar(
            scene.services.host, left, [*right, icon_button(scene.bench.inspector_command)]
        )

    def _title(self) -> str:
        scene, puzzle = self._scene, self._scene.timeline.puzzle
        if scene.attempt.scrambled:
            return _("Random start")
        return scene.bench.puzzles.title(puzzle.name) or (
            _("Full tower") if puzzle.is_full_tower else _("Your own")
        )

    def _replay(self) -> Command:
        def show() -> None:
            self._scene.reviewing = True

        def why_not() -> str | None:
            return _("The playback bar is showing already.") if not self._scene.game_bar() else None

        return Command(
            N_("Playback bar"),
            show,
            "rewind",
            why_not=why_not,
            about=N_("Go back through your moves"),
        )

    def _why_no_take_back(self) -> str | None:
        """The game's Undo button stays in this puzzle. Ctrl+Z also goes back to other work."""
        scene, setup = self._scene, self._scene.timeline.setup
        if setup.played or scene.bench.undo.leads_to(
            lambda game: game.setup.puzzle == setup.puzzle
        ):
            return None
        return _("There is nothing to undo.")

    def _why_no_next(self) -> str | None:
        if self._scene.result() is None:
            return _("Finish this puzzle first, or choose another under Puzzle.")
        return self.after_a_win()[-1].why_not()

    def shortcuts(self) -> Section:
        """Returns the scene's shortcuts, with a key for each peg of the current puzzle."""
        commands = self._pegs[: self._scene.timeline.puzzle.pegs] + self._keyed
        return Section(
            self._scene.bench.title,
            commands,
            [Gesture(N_("Drag it, or click two pegs"), N_("Move a disk"))],
        )

    def _peg(self, peg: int) -> Command:
        keys = tuple(key for key in (str(peg + 1), peg_name(peg)) if key != _HINT_KEY)
        return Command(
            lambda: _("Take from, then put on, peg {peg}").format(peg=peg_name(peg)),
            partial(self._scene.hand.choose, peg),
            keys=keys,
        )

    def _change_disks(self, label: str, icon: str, key: str, by: int) -> Command:
        def wanted() -> int:
            return self._scene.timeline.puzzle.disks + by

        return Command(
            label,
            lambda: self._variants.vary(wanted()),
            icon,
            (key,),
            lambda: why_no_tower_of(wanted()),
            repeats=True,
        )

    def _by_call(self, label: str, step: Callable[[], None], icon: str, key: str) -> Command:
        scene = self._scene

        def why_not() -> str | None:
            place = scene.player.place
            running = (
                scene.timeline.complete and code_position(scene.timeline, scene.player, place).line
            )
            return None if running else _("No call is open.")

        return Command(
            label,
            partial(scene.with_flights, step),
            icon,
            (key,),
            why_not,
            repeats=True,
        )

    def _why_no_hint(self) -> str | None:
        scene = self._scene
        if scene.bench.predict.is_next(scene.count()):
            return _("Make your prediction first.")
        finishing = scene.timeline.state(scene.count()) == scene.timeline.puzzle.goal
        return _("Every disk is at the goal already.") if scene.solved or finishing else None

    def _next_wasted(self) -> None:
        wasted, player = self._scene.review.wasted, self._scene.player
        later = (position for position in wasted if position > player.place.position)
        self._scene.with_flights(partial(player.jump, next(later, min(wasted))))

    def _why_no_review(self) -> str | None:
        return (
            None
            if self._scene.review.wasted
            else _("There is no finished game with a wasted move in it.")
        )

    def _toggle_map(self) -> None:
        self._scene.map_enlarged = not self._scene.map_enlarged

    def _why_no_map(self) -> str | None:
        text = _("The map is for three pegs and up to {most} disks.")
        return None if has_map(self._scene.timeline.puzzle) else text.format(most=MOST_DISKS)
