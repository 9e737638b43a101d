"""The player's stars, and the ways from one puzzle to another."""

from datetime import date
from functools import cache, cached_property
from typing import Any

from game.core.document import Document
from game.core.files.records import HANOI_RECORDS, ROUTE_RECORDS, Best, Records
from game.core.files.settings import Settings
from game.core.i18n import N_, _
from game.core.waiting_work import WaitingWork
from game.puzzles.catalogue import NamedPuzzle, all_puzzles, puzzle_of_the_day
from game.subjects.grid.model.setup import ROUTE_PREFIX
from game.subjects.hanoi.model.puzzle import Puzzle
from game.ui.commands import Command
from game.ui.services import Services
from game.workbench.manager import SceneManager
from game.workbench.navigation import Navigation
from game.workbench.stars import HANOI_SLACK, ROUTE_SLACK, stars_for

_PLAYING, _LAST_WON = "playing", "last_won"  # settings, each the key of a puzzle


class Progress:
    def __init__(
        self, scenes: SceneManager, navigation: Navigation, services: Services, settings: Settings
    ) -> None:
        self._scenes = scenes
        self._services = services
        self._settings = settings
        self._hanoi = Records(services.data_folder, HANOI_RECORDS)
        self._routes = Records(services.data_folder, ROUTE_RECORDS)
        self.waiting = WaitingWork(services.data_folder)
        self._noted: dict[str, str] = {}  # the settings written since the window was last entered
        self._leave_lesson = navigation.leave_lesson
        self._next_command = cache(self._make_next_command)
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
        return self._following(self._find(self._settings.get(_LAST_WON, "")), skips_won=True)

    def stars(self, puzzle: NamedPuzzle) -> int:
        slack = HANOI_SLACK if isinstance(puzzle.content, Puzzle) else ROUTE_SLACK
        return stars_for(best.score, puzzle.par, slack) if (best := self.best(puzzle.key)) else 0

    def refresh(self) -> None:
        self._hanoi.refresh()
        self._routes.refresh()
        self._noted.clear()

    def play(self, puzzle: NamedPuzzle) -> None:
        """Opens a puzzle. A game of it that is half played goes on."""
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
        return self._records(key).best(key)

    def submit(self, key: str, result: Best) -> bool:
        self._set(_PLAYING, "")
        self._set(_LAST_WON, key)
        return self._records(key).submit(key, result)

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

    def _following(self, puzzle: NamedPuzzle | None, skips_won: bool) -> NamedPuzzle:
        """Returns the next puzzle. After the last, or a daily one, it is the first not yet won."""
        puzzles = all_puzzles()
        later = puzzles[puzzles.index(puzzle) + 1 :] if puzzle in puzzles else []
        if later and not skips_won:
            return later[0]
        return min(later + puzzles, key=self.stars)

    def _make_next_command(self, key: str) -> Command:
        def play_next() -> None:
            self.play(self._following(self._find(key), skips_won=False))

        return Command(N_("Next puzzle"), play_next, "arrow-right", ("Enter",))

    def _records(self, key: str) -> Records:
        return self._routes if key.startswith(ROUTE_PREFIX) else self._hanoi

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
            self.play(self.current or self._following(None, skips_won=True))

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
