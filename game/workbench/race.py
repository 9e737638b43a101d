"""The controls that choose the searches of a race, and whose settings the Options panel shows."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from game.core.i18n import N_, _
from game.search.racers import MOST_RACERS
from game.ui.commands import Command, Text
from game.ui.widgets.buttons import Button
from game.ui.widgets.form import Field
from game.ui.widgets.menus import chooser

Racer = TypeVar("Racer")


class Race(Generic[Racer]):
    def __init__(
        self,
        racers: Callable[[], tuple[Racer, ...]],
        choose: Callable[[tuple[Racer, ...]], None],
        toggle: Callable[[], None],
        title: Callable[[Racer], str],
    ) -> None:
        self._racers, self._choose, self._title = racers, choose, title
        self._chosen: int | None = None
        about = N_("Race searches side by side")
        self.switch = Command(
            N_("Race"), toggle, "columns-2", ("V",), chosen=self._is_on, about=about
        )
        self.whose = Field(N_("Settings of"), chooser(N_("Settings of"), self._whose_choices))
        about = N_("Add a copy of this search to the race, and give it other settings")
        self.copy = Button(
            Command(N_("Race a copy"), self._add_copy, "plus", why_not=self._why_full, about=about)
        )
        about = N_("Take it out of the race")
        self.remove = Button(Command(N_("Remove"), self._remove, "x", about=about))

    @property
    def index(self) -> int | None:
        """Returns the racer whose settings are showing, or None for the shared ones."""
        is_there = self._is_on() and self._chosen in range(len(self._racers()))
        return self._chosen if is_there else None

    @property
    def racer(self) -> Racer:
        """Returns that racer, or else the first."""
        return self._racers()[self.index or 0]

    def replacing(self, *replacements: Racer) -> tuple[Racer, ...]:
        """Returns the racers, with these in the place of `racer`."""
        racers, index = self._racers(), self.index or 0
        return *racers[:index], *replacements, *racers[index + 1 :]

    def summary(self) -> str:
        """Returns the number of racers in words, or nothing for a lone search."""
        return _("{count} searches").format(count=len(self._racers())) * self._is_on()

    def entry(
        self, new: Racer, is_like: Callable[[Racer], bool], label: Text, about: str
    ) -> Command:
        """Returns the command that chooses a search. In a race, it adds or removes the search."""

        def is_chosen() -> bool:
            return any(map(is_like, self._racers()))

        def after() -> tuple[Racer, ...]:
            if not self._is_on():
                return (new,)
            others = tuple(each for each in self._racers() if not is_like(each))
            return others if is_chosen() else (*others, new)

        def why_not() -> str | None:
            if not self._is_on() or 2 <= len(after()) <= MOST_RACERS:
                return None
            return _("A race has from 2 to {most} searches.").format(most=MOST_RACERS)

        return Command(
            label, lambda: self._choose(after()), why_not=why_not, chosen=is_chosen, about=about
        )

    def _is_on(self) -> bool:
        return len(self._racers()) > 1

    def _whose_choices(self) -> list[Command]:
        def choice(index: int | None, title: str) -> Command:
            choose = partial(setattr, self, "_chosen", index)
            return Command(lambda: title, choose, chosen=lambda: self.index == index)

        titles = enumerate(map(self._title, self._racers()))
        own = (choice(index, f"{index + 1}. {title}") for index, title in titles)
        return [choice(None, _("All the racers")), *own]

    def _add_copy(self) -> None:
        racers = self._racers()
        self._choose((*racers, self.racer))
        self._chosen = len(racers)

    def _remove(self) -> None:
        self._choose(self.replacing())
        self._chosen = None

    def _why_full(self) -> str | None:
        has_room = len(self._racers()) < MOST_RACERS
        return None if has_room else _("A race has at most {most}.").format(most=MOST_RACERS)
