"""Choosing a puzzle: its menu, the popup for one's own, and the popup for disks, pegs and rule."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any, Protocol

from game.algorithms.hanoi.puzzle import CHALLENGES, Puzzle
from game.algorithms.hanoi.rules import DISK_COUNTS, PEG_COUNTS, Rule
from game.algorithms.hanoi.setup import Attempt
from game.algorithms.hanoi.solver import Solver
from game.errors import InputError
from game.i18n import N_, _, ngettext
from game.playback.hanoi import HanoiTimeline
from game.ui.commands import Command
from game.ui.messages import Tone
from game.ui.services import Services
from game.ui.widgets.buttons import Button, Kind
from game.ui.widgets.form import Field, Form
from game.ui.widgets.groups import Caption, Strip, segments
from game.ui.widgets.menus import Dropdown, Menu
from game.ui.widgets.slider import NumberSlider
from game.ui.widgets.text_field import TextField
from game.ui.widgets.widget import Widget

_RULES = {
    Rule.CLASSIC: (N_("Classic"), N_("A disk may go to any peg")),
    Rule.ADJACENT: (N_("Adjacent"), N_("Only between A and B, or B and C. Takes three pegs")),
    Rule.CYCLIC: (N_("Cyclic"), N_("Only from A to B, B to C, or C to A. Takes three pegs")),
}


class PuzzleChooser(Protocol):
    services: Services
    timeline: HanoiTimeline
    attempt: Attempt

    def count(self) -> int: ...

    def start(self, puzzle: Puzzle, scrambled: bool = False) -> None: ...


class Puzzles:
    def __init__(self, scene: PuzzleChooser) -> None:
        self._scene = scene
        self._random = Random()
        self.menu = Dropdown(N_("Choose a puzzle"), self._menu, N_("Puzzle"), self._name)
        self.more = Dropdown(N_("Disks, pegs and the rule"), self._variants, self._variant_name)

    @property
    def _puzzle(self) -> Puzzle:
        return self._scene.timeline.puzzle

    @property
    def next_challenge(self) -> Puzzle | None:
        return (
            CHALLENGES[CHALLENGES.index(self._puzzle) + 1]
            if self._puzzle in CHALLENGES[:-1]
            else None
        )

    def vary(self, disks: int = 0, pegs: int = 0, rule: Rule | None = None) -> None:
        """Starts a puzzle with other disks, pegs or rule.

        A scramble stays a scramble. Any other puzzle becomes a full tower, unless only the rule
        changes.
        """
        old, scrambled = self._puzzle, self._scene.attempt.scrambled
        pegs = pegs or (old.pegs if rule in (None, Rule.CLASSIC) else 3)
        rule = rule or (old.rule if pegs == 3 else Rule.CLASSIC)
        puzzle = Puzzle.parse(disks=disks or old.disks, pegs=pegs, rule=rule)
        if (puzzle.disks, pegs) == (old.disks, old.pegs):
            puzzle = replace(old, rule=rule)
        elif scrambled:
            puzzle = puzzle.scrambled(self._random)
        if puzzle == old:
            return
        had_moves, notes = bool(self._scene.timeline.setup.played), []
        self._scene.start(puzzle, scrambled)
        if pegs != old.pegs and rule is not Rule.CLASSIC:
            notes.append(_("This rule needs three pegs, so there are now three."))
        elif pegs != old.pegs and old.rule is not Rule.CLASSIC:
            notes.append(_("More than three pegs need the Classic rule, so it is now in use."))
        if had_moves:
            notes.append(_("This is a new game. Undo brings the last one back."))
        if notes:
            self._scene.services.messages.show(" ".join(notes))

    def _variant_name(self) -> str:
        rule = self._puzzle.rule
        return _("More") if rule is Rule.CLASSIC else _(_RULES[rule][0])

    def _name(self) -> str:
        if self._scene.attempt.scrambled:
            return _("Scramble")
        if self._puzzle in CHALLENGES:
            return _("No. {number}").format(number=CHALLENGES.index(self._puzzle) + 1)
        return _("Full tower") if self._puzzle.is_full_tower else _("Your own")

    def _menu(self, anchor: Widget) -> Widget:
        scene, now = self._scene, self._puzzle
        tower = Puzzle.parse(disks=now.disks, pegs=now.pegs, rule=now.rule)
        kinds = [
            Command(N_("Full tower"), partial(scene.start, tower), chosen=lambda: now == tower),
            Command(
                N_("Scramble"), partial(scene.start, now.scrambled(self._random), True), "shuffle"
            ),
            Command(N_("Your own…"), self._ask_for_own, "pencil"),
        ]
        return Menu(
            [kinds, [self._challenge(number, each) for number, each in enumerate(CHALLENGES, 1)]],
            anchor,
        )

    def _challenge(self, number: int, puzzle: Puzzle) -> Command:
        par = Solver(puzzle).plan(puzzle.start).length
        text = ngettext(
            "{number}. {start} to {goal} in {par} move",
            "{number}. {start} to {goal} in {par} moves",
            par,
        )
        label = text.format(number=number, start=puzzle.start, goal=puzzle.goal, par=par)
        return Command(
            lambda: label, partial(self._scene.start, puzzle), chosen=lambda: self._puzzle == puzzle
        )

    def _ask_for_own(self) -> None:
        scene, now = self._scene, self._puzzle

        def begin() -> None:
            disks = now.disks if len(start.text) == len(goal.text) == 1 else None
            try:
                puzzle = Puzzle.parse(start.text, goal.text, disks, now.pegs, now.rule)
            except InputError as error:
                scene.services.messages.show(str(error), Tone.REFUSAL)
            else:
                scene.services.host.close()
                scene.start(puzzle)

        def with_button(field: TextField) -> Widget:
            def fill() -> None:
                field.fill(str(scene.timeline.state(scene.count())))

            return Strip(
                [
                    field,
                    Button(
                        Command(N_("As it is now"), fill, about=N_("Use the position on the stage"))
                    ),
                ]
            )

        about = N_("Each disk’s peg, largest disk first. One letter stands for all")
        start, goal = (
            TextField(str(end)[: None if end.tower_peg() is None else 1], about, begin)
            for end in (now.start, now.goal)
        )
        fields = [
            Field("", Caption(about)),
            Field(N_("Start"), with_button(start)),
            Field(N_("Goal"), with_button(goal)),
            Field("", Button(Command(N_("Set the puzzle"), begin), Kind.PRIMARY)),
        ]
        scene.services.host.open(Form(fields, self.menu))

    def _variants(self, anchor: Widget) -> Widget:
        def choice(label: str | Callable[[], str], about: str, **change: Any) -> Command:
            ((name, value),) = change.items()
            return Command(
                label,
                partial(self.vary, **change),
                chosen=lambda: getattr(self._puzzle, name) == value,
                about=about,
            )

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
        rules = [choice(*words, rule=rule) for rule, words in _RULES.items()]
        return Form(
            [
                Field(N_("Disks"), disks),
                Field(N_("Pegs"), segments(pegs)),
                Field(N_("Rule"), segments(rules)),
            ],
            anchor,
        )
