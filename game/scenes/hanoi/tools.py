"""The Hanoi scene's commands, and the toolbar that holds them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Protocol

from game.algorithms.hanoi.rules import DISK_COUNTS, PEG_COUNTS, peg_name
from game.algorithms.hanoi.setup import Game
from game.i18n import N_, _
from game.playback.player import Player
from game.scenes.hanoi import code_position
from game.scenes.hanoi.debugger import HanoiDebugger
from game.scenes.hanoi.hand import Hand
from game.scenes.hanoi.puzzles import PuzzleChooser, Puzzles
from game.scenes.hanoi.review import Review
from game.scenes.hanoi.state_map import MOST_DISKS, has_map
from game.scenes.workbench.predict import Predict
from game.scenes.workbench.transport import Transport
from game.scenes.workbench.undo import Undo
from game.ui.commands import Command, Gesture, Section
from game.ui.widgets.buttons import Button, icon_button
from game.ui.widgets.groups import segments, stepper
from game.ui.widgets.toolbar import Toolbar

_HINT_KEY = "H"


class HanoiControls(PuzzleChooser, Protocol):
    """What the commands may ask of the scene."""

    title: str
    player: Player
    transport: Transport
    undo: Undo[Game]
    inspector_command: Command
    hand: Hand
    predict: Predict
    review: Review
    map_enlarged: bool

    @property
    def solved(self) -> bool: ...

    def play(self) -> None: ...

    def watch(self) -> None: ...

    def give_hint(self) -> None: ...

    def with_flights(self, change: Callable[[], object]) -> None: ...


class HanoiTools:
    def __init__(self, scene: HanoiControls) -> None:
        self._scene = scene
        self._puzzles = puzzles = Puzzles(scene)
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
            scene.give_hint,
            "lightbulb",
            (_HINT_KEY,),
            self._why_no_hint,
            about=N_("Show the best next move"),
        )
        restart = Command(
            N_("Restart"),
            lambda: scene.start(scene.timeline.puzzle, scene.attempt.scrambled),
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
        self.by_line = [
            replace(each, action=partial(scene.with_flights, each.action))
            for each in scene.transport.line_commands
        ]
        debugger = HanoiDebugger(scene.player, lambda: scene.timeline)
        self.by_call = [
            self._by_call(N_("Step over a call"), debugger.step_over, "redo-dot", "Ctrl+Right"),
            self._by_call(
                N_("Step out of this call"), debugger.step_out, "arrow-up-from-dot", "Ctrl+Up"
            ),
        ]
        onward = Command(
            lambda: _("Next puzzle") if puzzles.next_challenge else more.title,
            lambda: (
                scene.start(puzzles.next_challenge) if puzzles.next_challenge else more.action()
            ),
            "plus",
            why_not=more.why_not,
        )
        self.after_a_win = review, replace(restart, label=N_("Play again")), onward
        self._pegs = [self._peg(peg) for peg in range(PEG_COUNTS[-1])]
        self._keyed = [
            hint,
            play,
            watch,
            more,
            fewer,
            restart,
            *scene.undo.commands,
            review,
            *self.by_line,
            *self.by_call,
            self.enlarge,
            scene.inspector_command,
        ]
        self.toolbar = Toolbar(
            scene.services.host,
            [
                segments([play, watch]),
                stepper(N_("Disks"), lambda: scene.timeline.puzzle.disks, fewer, more),
                puzzles.menu,
                puzzles.more,
            ],
            [
                Button(hint),
                *map(icon_button, scene.undo.commands),
                Button(restart),
                icon_button(replace(self.enlarge, icon="triangle")),
                icon_button(scene.inspector_command),
            ],
        )

    def shortcuts(self) -> Section:
        """Returns the scene's shortcuts, with a key for each peg of the current puzzle."""
        commands = self._pegs[: self._scene.timeline.puzzle.pegs] + self._keyed
        return Section(
            self._scene.title,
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

        def limit() -> str | None:
            text = _("A tower has from {fewest} to {most} disks.")
            return (
                None
                if wanted() in DISK_COUNTS
                else text.format(fewest=DISK_COUNTS[0], most=DISK_COUNTS[-1])
            )

        return Command(
            label, lambda: self._puzzles.vary(wanted()), icon, (key,), limit, repeats=True
        )

    def _by_call(self, label: str, step: Callable[[], None], icon: str, key: str) -> Command:
        scene = self._scene

        def why_not() -> str | None:
            place = scene.player.place
            running = (
                scene.timeline.complete
                and code_position.code_position(scene.timeline, scene.player, place).line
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
        if scene.predict.is_next(scene.count()):
            return _("Make your prediction first.")
        finishing = scene.timeline.state(scene.count()) == scene.timeline.puzzle.goal
        return _("Every disk is home already.") if scene.solved or finishing else None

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
