"""Choosing the search, or the searches of a race."""

from dataclasses import replace

from game.algorithms.grid.rules import Moves
from game.algorithms.grid.searches.table import SEARCHES, Search
from game.algorithms.grid.setup import MOST_RACERS
from game.i18n import N_, _
from game.scenes.grid.controls import GridControls
from game.scenes.workbench.reason import Reason
from game.ui.commands import Command
from game.ui.widgets.menus import Dropdown, Menu
from game.ui.widgets.widget import Widget


class SearchPicker:
    def __init__(self, scene: GridControls) -> None:
        self._scene = scene
        self._racers = tuple(SEARCHES[name] for name in ("astar", "dijkstra", "greedy", "bfs"))
        self._moves_given_up: Moves | None = None  # while a search needs other moves
        self.menu = Dropdown(
            N_("Choose the search"), self._search_menu, self._search_label, self._search_value
        )
        self.race = Command(
            N_("Race"),
            self._toggle_race,
            "columns-2",
            ("V",),
            chosen=lambda: scene.setup.is_race,
            about=N_("Race searches side by side"),
        )

    def _search_label(self) -> str:
        return _("Racing") if self._scene.setup.is_race else ""

    def _search_value(self) -> str:
        searches = self._scene.setup.searches
        return (
            searches[0].title
            if len(searches) == 1
            else _("{count} searches").format(count=len(searches))
        )

    def _search_menu(self, anchor: Widget) -> Widget:
        groups = [
            [self._search(each) for each in SEARCHES.values() if each.rare is rare]
            for rare in (False, True)
        ]
        return Menu(groups, anchor, stays_open=self._scene.setup.is_race)

    def _search(self, search: Search) -> Command:
        """Returns the command that chooses a search. In a race, it adds or removes the search."""

        def after() -> tuple[Search, ...]:
            setup = self._scene.setup
            others = tuple(each for each in setup.searches if each is not search and setup.is_race)
            return others if setup.is_race and search in setup.searches else (*others, search)

        def why_not() -> str | None:
            if not self._scene.setup.is_race or 2 <= len(after()) <= MOST_RACERS:
                return None
            return _("A race has from 2 to {most} searches.").format(most=MOST_RACERS)

        return Command(
            search.label,
            lambda: self._choose(after()),
            why_not=why_not,
            chosen=lambda: search in self._scene.setup.searches,
        )

    def _choose(self, searches: tuple[Search, ...]) -> None:
        scene, moves = self._scene, self._scene.setup.rules.moves
        setup = scene.setup.with_searches(searches)
        forced = setup.rules.moves is not moves
        if forced:
            self._moves_given_up = moves
        elif self._moves_given_up and not any(search.only_moves for search in searches):
            if any(search.only_moves for search in scene.setup.searches):
                setup = replace(setup, rules=replace(setup.rules, moves=self._moves_given_up))
            self._moves_given_up = None
        scene.load(setup, Reason.ADJUST)
        if forced:
            scene.services.messages.show(
                _("That search needs diagonals, so the moves are 8 ways while it is chosen.")
            )

    def _toggle_race(self) -> None:
        searches = self._scene.setup.searches
        if len(searches) > 1:
            self._racers = searches
            self._choose(searches[:1])
        else:
            self._choose(tuple(dict.fromkeys(searches + self._racers))[: max(2, len(self._racers))])
