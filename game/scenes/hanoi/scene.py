"""The Tower of Hanoi: one game, which the player and the solver can each carry on."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import partial

from game.algorithms.hanoi.rules import PEGS, Move, Position, peg_name
from game.algorithms.hanoi.setup import DISKS, HanoiSetup
from game.i18n import N_, _
from game.playback.hanoi import HanoiTimeline
from game.playback.player import Player
from game.playback.speed import Pace
from game.playback.timeline import END, HasTime
from game.scenes.hanoi import panels
from game.scenes.hanoi.finish import FinishCard
from game.scenes.hanoi.hand import Hand
from game.scenes.hanoi.rack import Rack, Spots
from game.scenes.hanoi.stage import HanoiStage, Showing
from game.scenes.hanoi.tween import moves_made, tableau
from game.scenes.shell.cards import Card
from game.scenes.shell.transport import Run
from game.scenes.shell.workbench import Workbench
from game.ui.commands import Command, Gesture, Section
from game.ui.desk import Desk
from game.ui.theme import Theme
from game.ui.widgets.buttons import Button, icon_button
from game.ui.widgets.groups import segments, stepper
from game.ui.widgets.toolbar import Toolbar

PACE = Pace(slow=1 / 3, average=1 / 1.2, fast=1 / 0.3)
DEMONSTRATION = HanoiSetup(disks=5, watching=True)


class HanoiScene(Workbench[HanoiSetup]):
    title = N_("Tower of Hanoi")

    def __init__(self, desk: Desk) -> None:
        self.timeline = HanoiTimeline(HanoiSetup())
        player = Player(self.timeline, lambda: PACE)
        super().__init__(player, desk, size_of=lambda setup: 300 + 8 * len(setup.played))
        self.inspector_open = False
        self.hand = Hand(self, self.setup.disks)
        self._won_at = 0.0
        self._build_controls()

    @property
    def setup(self) -> HanoiSetup:
        return self.timeline.setup

    @property
    def composition(self) -> Hashable:
        return super().composition, self.setup.disks, self.setup.watching

    def open(self, setup: HanoiSetup) -> None:
        self.edit(setup, 0)
        self.inspector_open = setup.watching

    def play(self) -> None:
        """Takes over from the solver, or starts again if it has finished."""
        if self.setup.watching:
            self._change_hands(watching=False)

    def watch(self) -> None:
        """Lets the solver carry on from here, or from the start if there is nothing left to do."""
        if not self.setup.watching:
            self._change_hands(watching=True)
        self.player.play()

    def demonstrate(self) -> None:
        self.open(DEMONSTRATION)
        self.player.play()

    def show(self, setup: HanoiSetup, position: int) -> None:
        before = self.hand.spots()
        self.hand.held = None
        self.inspector_open |= setup.watching and not self.setup.watching
        self.timeline = HanoiTimeline(setup)
        self.player.load(self.timeline, position)
        self.hand.fit(self.hand.rack.area, setup.disks)
        self.hand.fly_from(before)
        self.desk.messages.dismiss()

    def sentence(self) -> str:
        if held := self.hand.held:
            return panels.holding_sentence(held.disk)
        return panels.sentence(self.timeline, self.count())

    def cards(self, theme: Theme) -> Sequence[Card]:
        return panels.cards(self.timeline, self.count())

    def count(self) -> int:
        return moves_made(self.timeline, self.moment)

    def next_run(self) -> Run:
        if self.setup.watching:
            return self.plain_run(_("Let the bird fly"), _("Watch again"))
        if self.player.at_end and not self._solved():
            return Run(_("Let the bird finish"), self.watch)
        return Run(_("Replay"), self.player.play)

    def work(self, has_time: HasTime) -> None:
        self.hand.keep_up()

    def let_go(self) -> bool:
        return self.hand.let_go()

    # The hand's table.

    def resting_spots(self, rack: Rack) -> Spots:
        return tableau(rack, self.timeline, self.moment).spots

    def standing(self) -> Position | None:
        return None if self.player.moving else self.timeline.state(self.player.position)

    def hold_still(self) -> Position:
        self.player.jump(moves_made(self.timeline, self.player.place))
        return self.timeline.state(self.player.position)

    def make(self, move: Move) -> None:
        so_far = self.timeline.cut(self.player.position)
        self.edit(replace(so_far, played=(*so_far.played, move)), END)
        self._won_at = self.desk.motion.now
        if remark := panels.wrong_peg_remark(self.timeline, self.player.position):
            self.desk.messages.show(remark)

    def _solved(self) -> bool:
        return self.timeline.state(self.player.place.position) == self.setup.goal

    def _showing(self) -> Showing:
        won = (
            self.player.at_end
            and not self.player.moving
            and not self.setup.watching
            and self._solved()
        )
        return Showing(
            self.timeline, self.moment, self._won_at if won else None, self.player.reversing
        )

    def _change_hands(self, watching: bool) -> None:
        self.hold_still()
        solved = self._solved()
        position = 0 if solved else self.player.position
        self.edit(replace(self.timeline.cut(position), watching=watching), position)
        self.inspector_open = watching
        if solved and not watching:
            self.desk.messages.show(_("That tower was finished, so this is a new game."))

    def _start_afresh(self, more_disks: int = 0) -> None:
        self.edit(HanoiSetup(self.setup.disks + more_disks, watching=self.setup.watching), 0)

    def _build_controls(self) -> None:
        def disks_limit(more: int) -> str | None:
            if self.setup.disks + more in DISKS:
                return None
            return _("A tower has from {fewest} to {most} disks.").format(
                fewest=DISKS[0], most=DISKS[-1]
            )

        def change_disks(label: str, icon: str, key: str, more: int) -> Command:
            return Command(
                label, partial(self._start_afresh, more), icon, (key,), partial(disks_limit, more)
            )

        fewer = change_disks(N_("One disk fewer"), "minus", "-", -1)
        more = change_disks(N_("One more disk"), "plus", "+", 1)
        play = Command(
            N_("Play"),
            self.play,
            "hand",
            ("P",),
            chosen=lambda: not self.setup.watching,
            about=N_("Play it yourself"),
        )
        watch = Command(
            N_("Watch"),
            self.watch,
            "bird",
            ("W",),
            chosen=lambda: self.setup.watching,
            about=N_("Watch the bird solve it"),
        )
        restart = Command(N_("Restart"), self._start_afresh, "rotate-ccw", ("R",))
        pegs = [
            Command(
                partial(_peg_label, peg),
                partial(self.hand.choose, peg),
                keys=(str(peg + 1), peg_name(peg)),
            )
            for peg in range(PEGS)
        ]
        finish = FinishCard(replace(restart, label=N_("Play again")), more)
        self.stage = HanoiStage(self.hand, self._showing, finish)
        self.toolbar = Toolbar(
            self.desk.host,
            [segments([play, watch]), stepper(N_("Disks"), lambda: self.setup.disks, fewer, more)],
            [
                *map(icon_button, self.undo.commands),
                Button(restart),
                icon_button(self.inspector_command),
            ],
        )
        self.own_shortcuts = Section(
            self.title,
            [*pegs, play, watch, more, fewer, restart, *self.undo.commands, self.inspector_command],
            [Gesture(N_("Drag it, or click two pegs"), N_("Move a disk"))],
        )


def _peg_label(peg: int) -> str:
    return _("Take from, then put on, peg {peg}").format(peg=peg_name(peg))
