"""Changing the puzzle's disks, pegs and rule."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from game.core.i18n import N_, _
from game.subjects.hanoi.model.puzzle import Puzzle
from game.subjects.hanoi.model.rules import DISK_COUNTS, PEG_COUNTS, Rule
from game.subjects.hanoi.view.play import HanoiPlay
from game.ui.commands import Command
from game.ui.widgets.buttons import Button
from game.ui.widgets.dialog import ask
from game.ui.widgets.form import Field, Form
from game.ui.widgets.groups import segments, step_commands
from game.ui.widgets.menus import Dropdown
from game.ui.widgets.slider import NumberSlider
from game.ui.widgets.widget import Widget

RULES = {
    Rule.CLASSIC: (N_("Classic"), N_("A disk may go to any peg")),
    Rule.ADJACENT: (N_("Adjacent"), N_("Only between A and B, or B and C. It needs three pegs")),
    Rule.CYCLIC: (N_("Cyclic"), N_("Only from A to B, B to C, or C to A. It needs three pegs")),
}


def disk_commands(
    disks: Callable[[], int], change: Callable[[int], object], keys: Sequence[str] = ("-", "+")
) -> tuple[Command, Command]:
    def why_not(count: int) -> str | None:
        text, counts = _("A tower has from {fewest} to {most} disks."), DISK_COUNTS
        return None if count in counts else text.format(fewest=counts[0], most=counts[-1])

    return step_commands((N_("One disk fewer"), N_("One more disk")), disks, change, why_not, keys)


def why_not_rule(rule: Rule, pegs: int) -> str | None:
    text = _("This rule needs three pegs, and this puzzle has {pegs}.")
    return None if rule is Rule.CLASSIC or pegs == 3 else text.format(pegs=pegs)


class Variants:
    def __init__(self, scene: HanoiPlay, copy: Command) -> None:
        self._scene, self._copy = scene, copy
        self._random = Random()

    def dropdown(self) -> Dropdown:
        return Dropdown(N_("Disks, pegs and the rule"), self._form, self._name)

    @property
    def _puzzle(self) -> Puzzle:
        return self._scene.timeline.puzzle

    def vary(self, disks: int = 0, pegs: int = 0, rule: Rule | None = None) -> None:
        """Starts a puzzle with other disks, pegs or rule. If another must change too, it asks."""
        old, host = self._puzzle, self._scene.services.host
        if rule and (text := why_not_rule(rule, old.pegs)):
            change = Command(N_("Use three pegs"), partial(self._start, old.disks, 3, rule))
            ask(host, N_("Change the pegs too?"), text, change)
        elif pegs > 3 and old.rule is not Rule.CLASSIC:
            text = _("More than three pegs need the Classic rule.")
            change = Command(
                N_("Use the Classic rule"), partial(self._start, old.disks, pegs, Rule.CLASSIC)
            )
            ask(host, N_("Change the rule too?"), text, change)
        else:
            self._start(disks or old.disks, pegs or old.pegs, rule or old.rule)

    def _start(self, disks: int, pegs: int, rule: Rule) -> None:
        """A scramble stays one. Any other puzzle becomes a tower, unless only the rule changes."""
        old, scrambled = self._puzzle, self._scene.attempt.scrambled
        puzzle = Puzzle.parse(disks=disks, pegs=pegs, rule=rule)
        if (disks, pegs) == (old.disks, old.pegs):
            puzzle = replace(old, rule=rule)
        elif scrambled:
            puzzle = puzzle.scrambled(self._random)
        if puzzle == old:
            return
        had_moves = bool(self._scene.timeline.setup.played)
        self._scene.start(puzzle, scrambled)
        if had_moves:
            self._scene.services.messages.show(
                _("This is a new game. Undo brings the last one back.")
            )

    def _name(self) -> str:
        rule = self._puzzle.rule
        return _("Rules") if rule is Rule.CLASSIC else _(RULES[rule][0])

    def _form(self, anchor: Widget) -> Widget:
        def choice(label: str | Callable[[], str], about: str, **change: Any) -> Command:
            ((name, value),) = change.items()
            return Command(
                label,
                partial(self.vary, **change),
                chosen=lambda: getattr(self._puzzle, name) == value,
                about=about,
            )

        def closing(command: Command) -> Button:
            def action() -> None:
                self._scene.services.host.close()
                command.action()

            return Button(replace(command, action=action))

        disks = NumberSlider(
            N_("The number of disks"),
            DISK_COUNTS,
            lambda: self._puzzle.disks,
            lambda disks, _first: self.vary(int(disks)),
        )
        pegs = [
            choice(partial(str, count), N_("The number of pegs"), pegs=count)
            for count in PEG_COUNTS
        ]
        rules = [choice(*words, rule=rule) for rule, words in RULES.items()]
        return Form(
            [
                Field(N_("Disks"), disks),
                Field(N_("Pegs"), segments(pegs)),
                Field(N_("Rule"), segments(rules)),
                Field("", closing(self._copy)),
            ],
            anchor,
        )
