"""The player's stars, and the ways from one puzzle to another."""

from datetime import date, timedelta
from functools import cache, cached_property
from typing import Any

from game.core.document import Document
from game.core.files.records import (
    DAILY_RECORDS,
    HANOI_RECORDS,
    HELPED_RECORDS,
    HINTED_RECORDS,
    ROUTE_RECORDS,
    Best,
    Records,
)
from game.core.files.settings import Settings
from game.core.i18n import N_, _, ngettext
from game.core.waiting_work import WaitingWork
from game.puzzles.catalogue import NamedPuzzle, all_puzzles, puzzle_of_the_day
from game.subjects.grid.model.setup import ROUTE_PREFIX
from game.subjects.hanoi.model.puzzle import Puzzle
from game.ui.commands import Command
from game.ui.services import Services
from game.workbench.manager import SceneManager
from game.workbench.navigation import Navigation
from game.workbench.stars import (
    HANOI_SLACK,
    MOST_AFTER_HELP,
    MOST_AFTER_HINT,
    MOST_STARS,
    ROUTE_SLACK,
    stars_for,
)

_PLAYING, _LAST_WON = "playing", "last_won"  # settings, each the key of a puzzle
_DAY = timedelta(days=1)


class Progress:
    def __init__(
        self, scenes: SceneManager, navigation: Navigation, services: Services, settings: Settings
    ) -> None:
        self._scenes = scenes
        self._services = services
        self._settings = settings
        self._hanoi = {  # by the most stars that their games could win
            MOST_STARS: Records(services.data_folder, HANOI_RECORDS),
            MOST_AFTER_HINT: Records(services.data_folder, HINTED_RECORDS),
            MOST_AFTER_HELP: Records(services.data_folder, HELPED_RECORDS),
        }
        self._days = Records(services.data_folder, DAILY_RECORDS)
        self._routes = Records(services.data_folder, ROUTE_RECORDS)
        self.waiting = WaitingWork(services.data_folder)
        self._noted: dict[str, str] = {}  # the settings written since the window was last entered
        self._leave_lesson = navigation.leave_lesson
        self._next_command = cache(self._make_next_command)
        self._share = Command(
            N_("Share"),
            self._share_daily,
            "link",
            about=N_("Copy your result, with a link to this puzzle"),
        )
        self.resume = Command(
            self._resume_label, self._resume, "play", about=N_("Continue from where you stopped")
        )

    @property
    def has_begun(self) -> bool:
        return bool(self._settings.get(_PLAYING, "") or self.total_stars)

    @property
    def total_stars(self) -> int:
        return sum(map(self.stars, all_puzzles()))

    @property
    def current(self) -> NamedPuzzle | None:
        """Returns the puzzle that Continue opens, or None if that is not one of ours."""
        if playing := self._settings.get(_PLAYING, ""):
            return self._find(playing)
        return self._onward()

    @property
    def days_solved(self) -> int:
        return len(self._days)

    @property
    def streak(self) -> int:
        """Counts the daily puzzles solved in a row. Today's does not break it until tomorrow."""
        today, days = date.today(), 0
        last = today if self.has_solved(today) else today - _DAY
        while self.has_solved(last - days * _DAY):
            days += 1
        return days

    def has_solved(self, day: date) -> bool:
        return self._days.best(day.isoformat()) is not None

    def streak_note(self, key: str) -> str:
        if key != puzzle_of_the_day(date.today()).key:
            return ""
        days = self.streak
        text = ngettext("Your streak is {days} day.", "Your streak is {days} days.", days)
        return text.format(days=days)

    def sharing(self, key: str) -> list[Command]:
        return [self._share] if key == puzzle_of_the_day(date.today()).key else []

    def _share_daily(self) -> None:
        puzzle, best = puzzle_of_the_day(today := date.today()), self._days.best(str(today))
        stars = ("★" * self.stars(puzzle)).ljust(MOST_STARS, "☆")
        text = _("Stepwell, {day}: {stars} in {moves} moves. The fewest is {par}.")
        result = text.format(day=today, stars=stars, moves=best and best.score, par=puzzle.par)
        link = f"{self._services.screen.site}#puzzle+{puzzle.name}"
        message = f"{result}\n{link}" if best else link
        note = _("Copied your result, with a link to this puzzle.")
        self._services.copy(lambda: message, note, _("There is no clipboard here."))

    def stars(self, puzzle: NamedPuzzle) -> int:
        slack, key = HANOI_SLACK if isinstance(puzzle.content, Puzzle) else ROUTE_SLACK, puzzle.key
        won = (
            min(most, stars_for(best.score, puzzle.par, slack))
            for most, records in self._records(key).items()
            if (best := records.best(key))
        )
        return max(won, default=0)

    def refresh(self) -> None:
        for records in *self._hanoi.values(), self._routes, self._days:
            records.refresh()
        self._noted.clear()

    def play(self, puzzle: NamedPuzzle) -> None:
        """Opens a puzzle. A game of it that is half played goes on."""
        if puzzle in self._after(self.current):  # so Continue keeps up, even before the first move
            self._set(_PLAYING, puzzle.key)
        if not self._show_unfinished(puzzle.key):
            self.open(puzzle.document())

    def open(self, document: Document[Any]) -> None:
        self._leave_lesson()
        self._scenes.show(scene := self._scenes.benches[document.scene])
        scene.predict.switch(False)
        scene.open(document)

    def title(self, key: str) -> str | None:
        return puzzle.title if (puzzle := self._find(key)) else None

    def next_after(self, key: str) -> Command | None:
        return self._next_command(key) if self._find(key) else None

    def best(self, key: str) -> Best | None:
        return self._records(key)[MOST_STARS].best(key)

    def submit(self, key: str, result: Best, most_stars: int = MOST_STARS) -> bool:
        self._set(_PLAYING, "")
        # Winning an earlier puzzle again, or one that is in no set, keeps the player's place.
        puzzle = self._by_key.get(key)
        if puzzle and (not self.stars(puzzle) or puzzle in self._after(self._reached())):
            self._set(_LAST_WON, key)
        today = date.today()
        for day in today, today - _DAY:  # a game can go on past midnight
            if puzzle_of_the_day(day).key == key:
                self._days.submit(day.isoformat(), result)
        return self._records(key)[most_stars].submit(key, result) and most_stars == MOST_STARS

    def note_playing(self, key: str) -> None:
        self._set(_PLAYING, key)
        self.waiting.drop(key)

    @cached_property
    def _by_key(self) -> dict[str, NamedPuzzle]:
        return {puzzle.key: puzzle for puzzle in all_puzzles()}

    def _find(self, key: str) -> NamedPuzzle | None:
        if key in self._by_key or not key or key.startswith(ROUTE_PREFIX):
            return self._by_key.get(key)
        daily = puzzle_of_the_day(date.today())
        return daily if daily.key == key else None

    def _after(self, puzzle: NamedPuzzle | None) -> list[NamedPuzzle]:
        puzzles = all_puzzles()
        return puzzles[puzzles.index(puzzle) + 1 :] if puzzle in puzzles else []

    def _reached(self) -> NamedPuzzle | None:
        """Returns the win that marks the player's place in the sets."""
        last_won = self._by_key.get(self._settings.get(_LAST_WON, ""))
        return last_won or next(filter(self.stars, reversed(all_puzzles())), None)

    def _onward(self) -> NamedPuzzle:
        """Returns the next puzzle that is not won. After the last, there is the daily one."""
        later = self._after(reached) if (reached := self._reached()) else all_puzzles()
        not_won = (each for each in later if not self.stars(each))
        return next(not_won, None) or puzzle_of_the_day(date.today())

    def _make_next_command(self, key: str) -> Command:
        def play_next() -> None:
            following = next(iter(self._after(self._find(key))), None) or self._onward()
            self.play(min(all_puzzles(), key=self.stars) if following.key == key else following)

        return Command(N_("Next puzzle"), play_next, "arrow-right", ("Enter",))

    def _records(self, key: str) -> dict[int, Records]:
        return {MOST_STARS: self._routes} if key.startswith(ROUTE_PREFIX) else self._hanoi

    def _set(self, setting: str, key: str) -> None:
        if self._noted.get(setting) != key:
            self._noted[setting] = key
            self._settings.set(setting, key)

    def _resume_label(self) -> str:
        if (puzzle := self.current) is None:
            return _("Continue")
        text = _("Continue: {puzzle}") if self.has_begun else _("Begin: {puzzle}")
        return text.format(puzzle=puzzle.title)

    def _resume(self) -> None:
        if not self._show_unfinished(self._settings.get(_PLAYING, "")):
            self.play(self.current or self._onward())

    def _show_unfinished(self, key: str) -> bool:
        """Shows the half-played game of a puzzle, and says whether there is one."""
        self._leave_lesson()
        scene = self._scenes.benches["grid" if key.startswith(ROUTE_PREFIX) else "hanoi"]
        self._scenes.autosave.resume(scene)
        # A file or a demonstration may be on the stage, with the game still in the autosave.
        game = (own := scene.own_work()) or self._scenes.autosave.saved(scene)
        if game is None or scene.extras.play.unfinished(game.content) != key:
            own, game = None, self.waiting.get(key)
        if game is None or game.scene != scene.name:
            return False
        self._scenes.show(scene)
        if own is None:
            self.open(game)
        return True
