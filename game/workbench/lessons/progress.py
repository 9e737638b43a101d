"""The lessons that come with Stepwell, where the user is in each, and what they did on a page."""

from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from game.core.files.settings import Settings
from game.core.files.source import Source
from game.core.i18n import _
from game.core.resources import ASSETS
from game.workbench.lessons.examiner import Examiner
from game.workbench.lessons.lesson import Lesson, Page, read_lesson


@dataclass
class LessonProgress:
    lesson: Lesson
    number: int
    is_bundled: bool  # and so is translated. A teacher's own is shown as written
    achieved: bool = False
    tried: list[str] = field(default_factory=list)
    examiner: Examiner | None = None  # of the reader's latest code
    still_needed: str = ""  # what the task asks of that code, besides right answers
    may_examine: bool = False  # the page's calls are ours, or the reader has agreed to run them

    @property
    def page(self) -> Page:
        return self.lesson.pages[self.number]

    @property
    def is_last(self) -> bool:
        return self.number == len(self.lesson.pages) - 1

    @property
    def is_answered(self) -> bool:
        return not self.page.answers or any(map(self.page.is_right, self.tried))

    @property
    def is_done(self) -> bool:
        return (self.achieved or not (self.page.until or self.page.has_tests)) and self.is_answered

    @property
    def feedback(self) -> str:
        """Returns why the latest answer or code is wrong, until a right one is given."""
        if self.examiner and self.examiner.fault:
            return self.examiner.fault
        if self.still_needed:
            return self.still_needed
        if self.is_answered or not self.tried:
            return ""
        return self.say(self.page.why_wrong(self.tried[-1])) or _("That is not right. Try again.")

    def say(self, text: str) -> str:
        return _(text) if self.is_bundled and needs_translating(text) else text


def needs_translating(text: str) -> bool:
    is_code = text.startswith("`") and text.endswith("`") and text.count("`") == 2
    return any(map(str.isalpha, text)) and not is_code


@cache
def bundled() -> list[Lesson]:
    """Returns the bundled lessons, in the order of their file names."""
    files = sorted((ASSETS / "lessons").glob("*.toml"))
    return [read_lesson(Source(file.name, file.read_bytes())) for file in files]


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
