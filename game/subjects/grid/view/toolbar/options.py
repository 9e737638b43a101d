"""The Options panel: the rules that all the searches share, and each racer's own."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from game.core.i18n import N_, _
from game.search.space import Ties
from game.subjects.grid.model.racers import ARROWS, TIES, Racer
from game.subjects.grid.model.rules import (
    HEURISTICS,
    MOST_HEURISTIC_WEIGHT,
    Heuristic,
    Moves,
    Rules,
)
from game.subjects.grid.model.searches.table import Search
from game.subjects.grid.model.setup import GridSetup, moves_for, refusal
from game.subjects.grid.view.cards import MOVES, sight_text
from game.subjects.grid.view.toolbar.search_picker import SearchPicker, search_menu
from game.ui.commands import Command, Text
from game.ui.widgets.buttons import Button
from game.ui.widgets.form import Field
from game.ui.widgets.groups import Strip, segments
from game.ui.widgets.menus import Dropdown, chooser
from game.ui.widgets.slider import NumberSlider
from game.workbench.undo import Reason, adjustment
from game.workbench.workbench import Workbench

_ABOUT_MOVES = {
    Moves.FOUR: N_("Up, right, down and left"),
    Moves.EIGHT: N_("Diagonals too, where both cells beside the move are free"),
    Moves.CUT: N_("Diagonals too, where one cell beside the move is free"),
    Moves.SQUEEZE: N_("Diagonals too, even between two walls"),
}
_AFTER_AN_EDIT = (
    (True, N_("Solve again"), N_("An edit to a finished run shows the new result at once")),
    (False, N_("Guess first"), N_("An edit to a finished run clears it, until you run it again")),
)
_NUMBERS = (False, N_("Show g, h and f")), (True, N_("Number the expansions"))
_ABOUT_NUMBERS = N_("What is written on the cells of a finished search")
_FACTORS = [tenth / 10 for tenth in (*range(30), *range(30, 10 * MOST_HEURISTIC_WEIGHT + 1, 5))]
_SIGHTS = (1, 2, 3, 5, 8, 12, 20, None)


class Options:
    def __init__(self, bench: Workbench[GridSetup], picker: SearchPicker) -> None:
        self._bench, self._picker = bench, picker
        self._race = race = picker.race
        self.solves_again = True  # after an edit to a finished run
        self.shows_order = False  # of a finished search's expansions, on its cells
        factor = NumberSlider(
            N_("Multiplies the heuristic. Above 1 it can be faster, but miss the shortest path"),
            _FACTORS,
            lambda: self._rules.heuristic_weight,
            lambda factor, first: self._set("heuristic_weight", factor, first),
        )
        search = Dropdown(
            N_("This racer’s search"),
            partial(search_menu, bench.services.host, self._search),
            value=lambda: self._race.racer.search.title,
        )
        self._search_field = Field(N_("Search"), search)
        self._moves = _choice(N_("Moves"), lambda: list(map(self._moves_choice, Moves)))
        self._heuristic = _choice(
            N_("Heuristic"), lambda: list(map(self._heuristic_choice, (None, *HEURISTICS.values())))
        )
        self._factor = Field(N_("Heuristic’s factor"), factor)
        self._order = Field(N_("Neighbour order"), segments(list(map(self._neighbour, range(4)))))
        self._ties = _choice(N_("Ties"), lambda: list(map(self._ties_choice, Ties)))
        self._sight = _choice(N_("Walker sees"), self._sight_choices)
        after = [self._switch("solves_again", *choice) for choice in _AFTER_AN_EDIT]
        self._after = _choice(N_("After an edit"), lambda: after)
        numbers = [self._switch("shows_order", *choice, _ABOUT_NUMBERS) for choice in _NUMBERS]
        self._numbers = _choice(N_("At the end"), lambda: numbers)
        self._copy_or_remove = Field("", Strip([race.copy, race.remove]))
        reset = Command(
            N_("Reset"),
            self._reset,
            "rotate-ccw",
            why_not=self._why_no_reset,
            about=N_("Go back to the usual settings"),
        )
        self._reset_field = Field("", Strip([Button(reset)]))
        self._copy = Field("", Strip([race.copy, Button(reset)]))

    def fields(self) -> list[Field]:
        setup = self._bench.setup
        if self._race.index is None:
            sight = [self._sight] * any(search.walks for search in setup.searches)
            shared = [self._moves, self._heuristic, self._factor, self._order, self._ties, *sight]
            return [
                *[self._race.whose] * setup.is_race,
                *shared,
                self._after,
                self._numbers,
                self._copy,
            ]
        search = self._race.racer.search
        return [
            self._race.whose,
            self._search_field,
            *[self._heuristic] * search.takes_heuristic,
            *[self._factor] * search.takes_factor,
            *[self._order] * (not search.is_own),
            *[self._ties] * search.takes_ties,
            self._copy_or_remove,
            self._reset_field,
        ]

    @property
    def _rules(self) -> Rules:
        setup = self._bench.setup
        is_shared = setup.is_race and self._race.index is None
        return setup.rules if is_shared else setup.rules_of(self._race.racer)

    def _set(self, name: str, value: Any, first: bool = True) -> None:
        """Changes a setting. A racer keeps as its own only what differs from the shared rules."""
        setup, index = self._bench.setup, self._race.index
        if index is None:
            setup = replace(setup, rules=replace(setup.rules, **{name: value}))
        if hasattr(self._race.racer, name) and (index is not None or not setup.is_race):
            own: Any = None if value == getattr(setup.rules, name) else value
            racer = replace(self._race.racer, **{name: own}, written="")
            setup = replace(setup, racers=self._race.replacing(racer))
        self._bench.load(setup, adjustment(first))

    def _usual(self) -> GridSetup:
        """Returns the setup without the settings that are showing."""
        setup = self._bench.setup
        if self._race.index is not None or not setup.is_race:
            setup = replace(setup, racers=self._race.replacing(Racer(self._race.racer.search)))
        if self._race.index is None:
            setup = replace(setup, rules=Rules(moves_for(setup.searches, Rules().moves)))
        return setup

    def _reset(self) -> None:
        if self._race.index is None:
            self.solves_again, self.shows_order, self._picker.moves_given_up = True, False, None
        self._bench.load(self._usual(), Reason.ADJUST)

    def _why_no_reset(self) -> str | None:
        is_switched = self._race.index is None and (self.shows_order or not self.solves_again)
        is_usual = not is_switched and self._usual() == self._bench.setup
        return _("These are the usual settings.") if is_usual else None

    def _option(self, name: str, value: object, label: Text, about: str = "") -> Command:
        return Command(
            label,
            partial(self._set, name, value),
            chosen=lambda: getattr(self._rules, name) == value,
            about=about,
        )

    def _search(self, search: Search) -> Command:
        return Command(
            lambda: search.title,
            lambda: self._picker.choose(self._race.replacing(Racer(search))),
            chosen=lambda: self._race.racer.search == search,
            about=search.about,
        )

    def _moves_choice(self, moves: Moves) -> Command:
        choice = self._option("moves", moves, MOVES[moves], _ABOUT_MOVES[moves])
        return replace(choice, why_not=lambda: refusal(self._bench.setup.searches, moves))

    def _heuristic_choice(self, heuristic: Heuristic | None) -> Command:
        if heuristic:
            return self._option("chosen_heuristic", heuristic, heuristic.label, heuristic.about)
        about = N_("Manhattan for 4 directions, octile for 8, and Euclidean for Theta*")
        return self._option("chosen_heuristic", None, N_("Auto"), about)

    def _ties_choice(self, ties: Ties) -> Command:
        about = N_("Which cell leaves the queue first when several have the same priority")
        return self._option("ties", ties, TIES[ties], about)

    def _sight_choices(self) -> list[Command]:
        sights = sorted({*_SIGHTS, self._rules.sight}, key=lambda sight: sight or math.inf)
        return [self._option("sight", each, partial(sight_text, each)) for each in sights]

    def _neighbour(self, index: int) -> Command:
        def bring_forward() -> None:
            order = list(self._rules.order)
            order.insert(index - 1 if index else len(order), order.pop(index))
            self._set("order", "".join(order))

        return Command(
            lambda: f"{index + 1} {self._rules.order[index].translate(ARROWS)}",
            bring_forward,
            about=N_("Try this one sooner") if index else N_("Try this one last"),
        )

    def _switch(self, name: str, value: bool, label: str, about: str) -> Command:
        choose = partial(setattr, self, name, value)
        return Command(label, choose, chosen=lambda: getattr(self, name) is value, about=about)


def _choice(label: str, choices: Callable[[], Sequence[Command]]) -> Field:
    return Field(label, chooser(label, choices))
