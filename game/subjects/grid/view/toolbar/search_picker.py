"""Choosing the search, or the searches of a race."""

from collections.abc import Callable, Sequence
from functools import partial

from game.core.i18n import N_, _
from game.recursion.recorded_tree import shortened
from game.subjects.grid.model.racers import Racer, racers_of
from game.subjects.grid.model.rules import Moves
from game.subjects.grid.model.searches.table import SEARCHES, Family, OwnSearch, Search
from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.view.cards import MOVES
from game.subjects.grid.view.own_searches import OwnSearches
from game.ui.commands import Command
from game.ui.widgets.menus import Dropdown, Menu, submenu
from game.ui.widgets.widget import Host, Widget
from game.workbench.race import Race
from game.workbench.undo import Reason
from game.workbench.workbench import Workbench


def search_menu(
    host: Host,
    command: Callable[[Search], Command],
    anchor: Widget,
    stays_open: bool = False,
    own: Sequence[Command] = (),
) -> Widget:
    make = partial(Menu, anchor=anchor, stays_open=stays_open, explains=True)
    again = partial(search_menu, host, command, anchor, stays_open, own)
    groups = {
        family.value: [command(each) for each in SEARCHES.values() if each.family is family]
        for family in Family
    }
    textbook = groups.pop(Family.TEXTBOOK.value)
    others = [*groups.items(), (N_("Your own code"), own)]
    more = [submenu(host, label, items, make, again) for label, items in others if items]
    return make([textbook, more])


class SearchPicker:
    def __init__(self, bench: Workbench[GridSetup], own: OwnSearches) -> None:
        self._bench, self._own = bench, own
        self._racers = racers_of(SEARCHES[name] for name in ("astar", "dijkstra"))
        self.moves_given_up: Moves | None = None  # while a search needs other moves
        self.menu = Dropdown(N_("Choose the search"), self._menu, value=self._search_value)
        self.race = Race(
            lambda: bench.setup.racers, self.choose, self._toggle_race, lambda it: it.search.title
        )

    def choose(self, racers: tuple[Racer, ...]) -> None:
        bench, moves = self._bench, self._bench.setup.rules.moves
        setup = self._own.code.up_to_date(bench.setup.with_racers(racers))
        forced = setup.rules.moves is not moves
        if forced:
            self.moves_given_up = moves
        elif self.moves_given_up and not any(search.only_moves for search in setup.searches):
            if any(search.only_moves for search in bench.setup.searches):
                setup = setup.with_moves(self.moves_given_up)
            self.moves_given_up = None
        bench.load(setup, Reason.ADJUST)
        if forced:
            text = _("That search needs diagonal moves, so the board now has 8 directions.")
            bench.services.messages.show(text)
        elif setup.rules.moves is not moves:
            text = _("The board has its earlier moves again: {moves}.")
            bench.services.messages.show(text.format(moves=_(MOVES[setup.rules.moves])))

    def _menu(self, anchor: Widget) -> Widget:
        bench, own = self._bench, [*map(self._search, self._own.recent), *self._own.commands]
        return search_menu(bench.services.host, self._search, anchor, bench.setup.is_race, own)

    def _search_value(self) -> str:
        (first, *others), calling = self._bench.setup.racers, self._own.code.calling
        if calling and not others and isinstance(first.search, OwnSearch):
            names = (shortened(each, 20) for each in (calling.function, first.search.code.name))
            return _("{function} in {file}").format(function=next(names), file=next(names))
        return self.race.summary() or first.title

    def _search(self, search: Search) -> Command:
        return self.race.entry(
            Racer(search), lambda it: it.search == search, lambda: search.title, search.about
        )

    def _toggle_race(self) -> None:
        racers = self._bench.setup.racers
        if len(racers) > 1:
            self._racers = racers
            self.choose(racers[:1])
        elif racers[0] == self._racers[0]:
            self.choose(self._racers)
        else:
            chosen = list(dict.fromkeys(racers + self._racers))
            if len(chosen) > len(self._racers):  # a racer with settings of its own goes last
                chosen.remove(min(reversed(chosen[1:]), key=lambda each: bool(each.differences)))
            self.choose(tuple(chosen))
