"""The lessons that come with Stepwell, and how far the user has got in any lesson."""

from functools import cache
from typing import NamedTuple

from game.core.files.settings import Settings
from game.core.files.source import Source
from game.core.resources import ASSETS
from game.workbench.lessons.lesson import Lesson, read_lesson
from game.workbench.subjects import VOCABULARY


@cache
def bundled() -> list[Lesson]:
    """Returns the bundled lessons, in the order of their file names."""
    files = sorted((ASSETS / "lessons").glob("*.toml"))
    return [read_lesson(Source(file.name, file.read_bytes()), VOCABULARY) for file in files]


class Bookmark(NamedTuple):
    page: int = 0
    finished: bool = False


class Bookmarks:
    """The user's place in each lesson, stored in the settings under the lesson's title."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def __getitem__(self, lesson: Lesson) -> Bookmark:
        match self._all().get(lesson.title):
            case {"page": int(page), "finished": bool(finished)}:
                return Bookmark(page if 0 <= page < len(lesson.pages) else 0, finished)
        return Bookmark()

    def __setitem__(self, lesson: Lesson, bookmark: Bookmark) -> None:
        if bookmark != self[lesson]:
            self._settings.set("lessons", self._all() | {lesson.title: bookmark._asdict()})

    def _all(self) -> dict[str, object]:
        return self._settings.get("lessons", {})
