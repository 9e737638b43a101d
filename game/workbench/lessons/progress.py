"""Where the user is in a lesson, and what they have done on that page."""

from dataclasses import dataclass, field

from game.core.i18n import _
from game.workbench.lessons.examiner import Examiner
from game.workbench.lessons.lesson import Lesson, Page


@dataclass
class LessonProgress:
    lesson: Lesson
    number: int
    is_bundled: bool  # and so is translated. A teacher's own is shown as written
    achieved: bool = False
    tried: list[str] = field(default_factory=list)
    examiner: Examiner | None = None  # of the reader's latest code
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
        return (self.achieved or not (self.page.until or self.page.returns)) and self.is_answered

    @property
    def feedback(self) -> str:
        """Returns why the latest answer or code is wrong, until a right one is given."""
        if self.examiner and self.examiner.fault:
            return self.examiner.fault
        if self.is_answered or not self.tried:
            return ""
        return self.say(self.page.why_wrong(self.tried[-1])) or _("That is not right. Try again.")

    def say(self, text: str) -> str:
        return _(text) if self.is_bundled and needs_translating(text) else text


def needs_translating(text: str) -> bool:
    is_code = text.startswith("`") and text.endswith("`") and text.count("`") == 2
    return any(map(str.isalpha, text)) and not is_code
