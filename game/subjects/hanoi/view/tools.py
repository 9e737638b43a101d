"""The Hanoi scene's commands, and the toolbar that holds them."""

from dataclasses import replace
from functools import partial

from game.core.i18n import N_, _
from game.subjects.hanoi.files import hanoi_line
from game.subjects.hanoi.model.rules import PEG_COUNTS, peg_name
from game.subjects.hanoi.view.code_position import HanoiDebugger, code_position
from game.subjects.hanoi.view.play import HanoiPlay
from game.subjects.hanoi.view.solver.controller import solver_commands
from game.subjects.hanoi.view.state_map import MOST_DISKS, has_map
from game.subjects.hanoi.view.variants import Variants, disk_commands
from game.ui.commands import Command, Gesture, Section
from game.ui.widgets.buttons import Button, icon_button
from game.ui.widgets.groups import segments, stepper
from game.ui.widgets.menus import Dropdown, menu
from game.ui.widgets.toolbar import Toolbar
from game.workbench.debugger import StepMenu
from game.workbench.navigation import copy_command, puzzle_command
from game.workbench.scoreboard import GameBar

_HINT_KEY = "H"
_HINT_COSTS = N_("Show the best next move. It costs the third star")
_BIRD_COSTS = N_("Let the bird make one move. It costs the third star")


class HanoiTools:
    def __init__(self, scene: HanoiPlay) -> None:
        self._scene, bench = scene, scene.bench
        undo, redo = bench.undo.commands
        replay = Command(
            N_("Playback bar"),
            partial(setattr, scene, "reviewing", True),
            "rewind",
            why_not=self._why_no_replay,
            about=N_("Go back through your moves"),
        )
        copy = copy_command(scene.services, lambda: partial(hanoi_line, scene.timeline.puzzle))
        variants = Variants(scene, copy)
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
        fewer, more = disk_commands(lambda: scene.timeline.puzzle.disks, variants.vary)
        hint = Command(
            N_("Hint"),
            scene.give_hint,
            "lightbulb",
            (_HINT_KEY,),
            self._why_no_hint,
            about=N_("Show the best next move"),
        )
        restart = Command(N_("Restart"), scene.restart, "rotate-ccw", ("R",))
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
            lambda: setattr(scene, "map_enlarged", not scene.map_enlarged),
            "maximize-2",
            ("M",),
            self._why_no_map,
            chosen=lambda: scene.map_enlarged and has_map(scene.timeline.puzzle),
            about=N_("Show the map of every position large"),
        )
        self.close_map = Command(N_("Close the map"), self.enlarge.action, "x", ("M",))
        tree = Command(
            N_("The solver’s tree"),
            lambda: setattr(scene, "shows_tree", not scene.shows_tree),
            "network",
            ("V",),
            self._why_no_tree,
            chosen=lambda: scene.shows_tree and scene.timeline.setup.watching,
            about=N_("Show the solver’s call tree under the disks"),
        )
        by_line = [self._with_flights(each) for each in bench.transport.line_commands]
        by_call = [
            replace(self._with_flights(each), why_not=self._why_no_call)
            for each in HanoiDebugger(scene.player, lambda: scene.timeline).commands()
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
        ask = Command(
            N_("Ask the bird"),
            scene.ask_the_bird,
            "bird",
            ("Shift+H",),
            self._why_no_bird,
            about=N_("Let the bird make one move"),
        )
        finish = Command(
            N_("Let the bird finish"),
            scene.let_the_bird_finish,
            "play",
            ("Space",),
            self._why_no_hint,
        )
        playing = hint, ask, play, watch, more, fewer, restart, undo, redo, review, self._next
        looking = *by_line, *by_call, self.enlarge, tree, bench.inspector_command
        self._keyed = [*playing, *looking]
        take_back = replace(undo, action=scene.take_back, why_not=self._why_no_take_back)
        offers = [
            replace(hint, action=partial(scene.offer, hint.action), about=_HINT_COSTS),
            replace(ask, action=partial(scene.offer, ask.action), about=_BIRD_COSTS),
        ]
        self.game_bar = GameBar([take_back, restart, *offers])

        def toolbar(last: Dropdown) -> Toolbar:
            left = [
                segments([play, watch]),
                Button(puzzle_command(self._title, bench.puzzles)),
                stepper(N_("Disks"), lambda: scene.timeline.puzzle.disks, fewer, more),
                variants.dropdown(),
                last,
            ]
            return Toolbar(scene.services.host, left, [icon_button(bench.inspector_command)])

        game = menu([undo, redo, restart], [*offers, finish], [replay, self.enlarge])
        self.game_toolbar = toolbar(
            Dropdown(N_("Go back in this game, or get help"), game, N_("Game"))
        )
        steps, views = [*by_line, *by_call, restart], [tree, self.enlarge]
        own = solver_commands(bench.navigation)
        if scene.services.screen.page:  # where it has no file to be opened from
            own.append(Command(N_("Your solver"), partial(bench.navigation.show_named, "solver")))
        solver = partial(StepMenu, [steps, views, own])
        self.watch_toolbar = toolbar(
            Dropdown(N_("Step through the solver, or write your own"), solver, N_("Solver"))
        )

    def after_a_win(self) -> list[Command]:
        bench, name = self._scene.bench, self._scene.timeline.puzzle.name
        onward = None if bench.in_lesson else bench.puzzles.next_after(name)
        sharing = [] if bench.in_lesson else bench.puzzles.sharing(name)
        return [*self._after_a_win, *sharing, onward or self._bigger]

    def _title(self) -> str:
        scene, puzzle = self._scene, self._scene.timeline.puzzle
        if scene.attempt.scrambled:
            return _("Random start")
        return scene.bench.puzzles.title(puzzle.name) or (
            _("Full tower") if puzzle.is_full_tower else _("Your own")
        )

    def _why_no_replay(self) -> str | None:
        return _("The playback bar is showing already.") if self._scene.has_playback else None

    def _why_no_tree(self) -> str | None:
        watching = self._scene.timeline.setup.watching
        return None if watching else _("The call tree is the bird’s. Choose Watch.")

    def _why_no_take_back(self) -> str | None:
        """The game's Undo button stays in this puzzle. Ctrl+Z also goes back to other work."""
        can_undo = self._scene.timeline.setup.played or self._scene.undo_stays_in_puzzle()
        return None if can_undo else _("There is nothing to undo.")

    def _why_no_next(self) -> str | None:
        if not self._scene.shows_win:
            return _("Finish this puzzle first, or choose another under Puzzle.")
        return self.after_a_win()[-1].why_not()

    def shortcuts(self) -> Section:
        """Returns the scene's shortcuts, with a key for each peg of the current puzzle."""
        commands = self._pegs[: self._scene.timeline.puzzle.pegs] + self._keyed
        gesture = Gesture(
            N_("Drag it, or click two pegs"), N_("Move a disk"), N_("Drag it, or tap two pegs")
        )
        return Section(self._scene.bench.title, commands, [gesture])

    def _peg(self, peg: int) -> Command:
        keys = tuple(key for key in (str(peg + 1), peg_name(peg)) if key != _HINT_KEY)
        return Command(
            lambda: _("Take from, then put on, peg {peg}").format(peg=peg_name(peg)),
            partial(self._scene.hand.choose, peg),
            keys=keys,
        )

    def _with_flights(self, command: Command) -> Command:
        return replace(command, action=partial(self._scene.with_flights, command.action))

    def _why_no_call(self) -> str | None:
        timeline, player = self._scene.timeline, self._scene.player
        running = timeline.complete and code_position(timeline, player, player.place).line
        return None if running else _("No call is open.")

    def _why_no_hint(self) -> str | None:
        scene = self._scene
        if scene.is_hiding_answer():
            return _("Make your prediction first.")
        finishing = scene.timeline.state(scene.count()) == scene.timeline.puzzle.goal
        return _("Every disk is at the goal already.") if scene.solved or finishing else None

    def _why_no_bird(self) -> str | None:
        watching = self._scene.timeline.setup.watching
        return _("The bird is playing already. Choose Play.") if watching else self._why_no_hint()

    def _next_wasted(self) -> None:
        wasted, player = self._scene.review.wasted, self._scene.player
        later = (position for position in wasted if position > player.place.position)
        self._scene.with_flights(partial(player.jump, next(later, min(wasted))))

    def _why_no_review(self) -> str | None:
        wasted = self._scene.review.wasted
        return None if wasted else _("There is no finished game with a wasted move in it.")

    def _why_no_map(self) -> str | None:
        text = _("The map is for three pegs and up to {most} disks.")
        return None if has_map(self._scene.timeline.puzzle) else text.format(most=MOST_DISKS)
