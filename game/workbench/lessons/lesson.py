"""Lessons, which are TOML so that a teacher can write them."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from enum import StrEnum
from typing import Any, NamedTuple

from game.core.document import FORMATS, Document, document_in
from game.core.errors import InputError
from game.core.files.source import Source, errors_prefixed_with
from game.core.files.versioned_json import Fields, checked
from game.core.i18n import _
from game.core.player import Preset, Speed
from game.student.code import OwnCode, check_call
from game.student.files import checked_source
from game.workbench.inspector import NUMBERS, SENTENCE, STEPS
from game.workbench.lessons.text import normalised
from game.workbench.lessons.toml import TOO_LONG, parsed
from game.workbench.subject import LESSON_FORMAT, scene_types
from game.workbench.tab import SceneType

_VERSION = 2
_LONGEST_TEXT = 2000
_MOST_PAGES = 500
_MOST_CELLS = 1 << 24  # of all its boards, since a few lines of a level can give a huge one
_MOST_CHOICES = 6
_MOST_CALLS, _LONGEST_CALL = 8, 60  # so that a small window can show them all before they run
_PAGE_KEYS = {"title", "text", "task", "done", "stage", "cards", "until", "choices", "answer"}
_PAGE_KEYS_FROM_2 = {"feedback", "otherwise", "hide", "returns", "solution", "recursive"}
_TESTS = ("at_least", "at_most", "not")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([., ])[0-9]{3}(\1[0-9]{3})*")
_DECIMAL = re.compile(r"-?[0-9]+[.,][0-9]+")
_SEPARATOR = re.compile(r"->|[,;、→]")
_NUMBER_OR_WORD = re.compile(r"(?<!\w)-?[0-9]+(?:\.[0-9]+)?(?!\w)|\w+")
_SPACE_TO_IGNORE = re.compile(r"(?<![0-9]) | (?![0-9])")  # "1 23" is not "12 3"


class Condition(NamedTuple):
    fact: str
    test: str  # "is", or one of _TESTS
    value: Any

    def holds(self, actual: Any) -> bool:
        if self.test in ("is", "not"):
            return bool(actual == self.value) == (self.test == "is")
        return bool(actual >= self.value if self.test == "at_least" else actual <= self.value)


class Page(NamedTuple):
    title: str
    text: str
    task: str
    done: str  # shown in place of the task once that is done
    document: Document[Any]
    speed: Speed
    cards: tuple[str, ...]
    until: tuple[Condition, ...]
    choices: tuple[str, ...]  # with none, an answer is typed
    answers: tuple[str, ...]  # each of which is right
    feedback: Mapping[str, str]  # by a wrong answer
    otherwise: str  # the feedback for any other wrong answer
    hidden: tuple[str, ...]  # until the page is done
    returns: Mapping[str, str]  # the value that the reader's code must give for each call
    solution: OwnCode | None  # that the reader's code must agree with; its call is the stage's
    must_recurse: bool

    @property
    def has_tests(self) -> bool:
        return bool(self.returns or self.solution)

    def is_right(self, answer: str) -> bool:
        return any(self._matches(answer, each) for each in self.answers)

    def needs_digits(self, answer: str) -> bool:
        """Says whether a word was typed for a number, which is neither right nor wrong."""
        known = (*self.answers, *self.feedback)
        wants_number = not self.choices and all(map(is_whole_number, known))
        return wants_number and not any(map(str.isdecimal, answer))

    def why_wrong(self, answer: str) -> str:
        reasons = (text for each, text in self.feedback.items() if self._matches(answer, each))
        return next(reasons, self.otherwise)

    def _matches(self, given: str, written: str) -> bool:
        return given == written if self.choices else is_same_answer(given, written)


class Lesson(NamedTuple):
    title: str
    about: str
    pages: tuple[Page, ...]
    has_markup: bool  # lists and code, which version 1 shows as they are written


def read_lesson(source: Source) -> Lesson:
    with errors_prefixed_with(source.name):
        fields = checked(parsed(source.data), LESSON_FORMAT, _VERSION)
        pages: list[Page] = []
        is_new = fields.get("version", int) > 1
        for number, values in enumerate(fields.get("page", list), 1):
            with errors_prefixed_with(_("Page {number}").format(number=number)):
                if not isinstance(values, dict):
                    raise fields.refusal("page")
                pages.append(_page(Fields(values), pages[-1] if pages else None, is_new))
                if number > _MOST_PAGES or _cells_in(pages) > _MOST_CELLS:
                    raise InputError(_(TOO_LONG))
        if not pages:
            raise fields.refusal("page")
        return Lesson(_text(fields, "title", None), _text(fields, "about"), tuple(pages), is_new)


def _cells_in(pages: list[Page]) -> int:
    stages = {id(page.document): page.document for page in pages}  # pages can share one
    return sum(FORMATS[each.scene].size(each.content) for each in stages.values())


def _page(fields: Fields, previous: Page | None, is_new: bool) -> Page:
    """Reads a page. With no stage of its own, it starts as the page before did."""
    _refuse_unknown(fields.values, _PAGE_KEYS | _PAGE_KEYS_FROM_2 if is_new else _PAGE_KEYS)
    if previous and not fields.has("stage"):
        document, speed = previous.document, previous.speed
    else:
        document = _stage_document(stage := fields.part("stage"))
        speed = stage.choice("speed", {preset: preset for preset in Preset}, Preset.AVERAGE)
    until = fields.part("until") if fields.has("until") else Fields({})
    scene = scene_types()[document.scene]
    kinds, known_cards = scene.kinds_of_fact, scene.cards
    _refuse_unknown(until.values, kinds)
    conditions = tuple(_condition(until, fact, kinds[fact]) for fact in until.values)
    title, text, task, done = (
        _text(fields, name, has_markup=is_new) for name in ("title", "text", "task", "done")
    )
    _refuse_unknown(cards := _texts(fields, "cards"), known_cards)
    _refuse_unknown(hidden := _texts(fields, "hide"), [STEPS, SENTENCE, NUMBERS, *known_cards])
    question, returns = _question(fields, is_new), _returns(fields, scene)
    tests = returns, _solution(fields, scene, document), fields.get("recursive", bool, False)
    if fields.has("recursive") and not fields.has("solution"):
        raise fields.refusal("recursive", _("It needs a page that has a “solution”."))
    return Page(
        title, text, task, done, document, speed, cards, conditions, *question, hidden, *tests
    )


def _solution(fields: Fields, scene: SceneType[Any], stage: Document[Any]) -> OwnCode | None:
    if not fields.has("solution"):
        return None
    if not scene.traces_calls:
        raise fields.refusal("solution", _("It needs a stage whose scene is “trace”."))
    source = checked_source(fields.get("solution", str))
    solution = OwnCode(source, "solution.py", call=stage.content.code.call)
    with errors_prefixed_with("solution"):
        solution.check()
    return solution


def _returns(fields: Fields, scene: SceneType[Any]) -> dict[str, str]:
    if not fields.has("returns"):
        return {}
    calls = fields.part("returns").values
    if not scene.traces_calls:
        raise fields.refusal("returns", _("It needs a stage whose scene is “trace”."))
    if len(calls) > _MOST_CALLS or not all(
        len(call) <= _LONGEST_CALL and call.isprintable() for call in calls
    ):
        cause = _("Give at most {most} calls, each on one line of at most {longest} characters.")
        raise fields.refusal("returns", cause.format(most=_MOST_CALLS, longest=_LONGEST_CALL))
    for call in calls:
        check_call(call)
        _text(fields.part("returns"), call)  # only for its refusals: a value keeps its spaces
    return {call: value.strip() for call, value in calls.items()}


def _question(
    fields: Fields, is_new: bool
) -> tuple[tuple[str, ...], tuple[str, ...], dict[str, str], str]:
    """Returns the choices, the right answers, and what to say of the wrong ones."""
    choices, has_several = (
        _texts(fields, "choices"),
        is_new and isinstance(fields.values.get("answer"), list),
    )
    answers = _texts(fields, "answer") if has_several else (_text(fields, "answer"),)
    answers = tuple(filter(None, answers))
    if len(choices) > _MOST_CHOICES:
        raise fields.refusal("choices")
    if (choices or (answers and not is_new)) and not (answers and set(answers) <= set(choices)):
        raise fields.refusal(
            "answer", _("The answer must be one of the choices, written in the same way.")
        )
    given = fields.part("feedback") if fields.has("feedback") else Fields({})
    feedback = {normalised(each, False): _text(given, each) for each in given.values}
    if choices:
        _refuse_unknown(feedback, set(choices) - set(answers))
    return choices, answers, feedback, _text(fields, "otherwise")


def _stage_document(stage: Fields) -> Document[Any]:
    """Reads a stage, which has the keys of a saved file and three short forms.

    These are example, board and disks.
    """
    values = dict(stage.values)
    if stage.has("example"):
        known = {
            name: each for stored in FORMATS.values() for name, each in stored.examples().items()
        }
        values = stage.choice("example", known) | values
    given, stage = stage.values, Fields(values, "stage.")
    subject = stage.choice("scene", FORMATS)
    _refuse_unknown(given, ["scene", "step", "speed", *subject.stage_keys.split()])
    values = subject.expand_stage(stage)
    return document_in(Fields(values, "stage."))


def _condition(until: Fields, fact: str, kind: type | Mapping[str, object]) -> Condition:
    if not isinstance(until.values[fact], dict):
        return Condition(fact, "is", _value(until, fact, kind))
    tests = until.part(fact)
    _refuse_unknown(tests.values, _TESTS if kind in (int, float) else _TESTS[2:])
    if len(tests.values) != 1:
        raise until.refusal(fact)
    (test,) = tests.values
    return Condition(fact, test, _value(tests, test, kind))


def _value(fields: Fields, name: str, kind: type | Mapping[str, object]) -> object:
    if isinstance(kind, Mapping):
        return [fields.items(name).choice(place, kind) for place in fields.items(name).values]
    if issubclass(kind, StrEnum):
        return fields.choice(name, {each.value: each for each in kind})
    return fields.get(name, kind)


def _refuse_unknown(names: Collection[str], known: Collection[str]) -> None:
    for name in sorted(set(names) - set(known)):
        text = _("“{field}” isn’t known here. Use: {names}.")
        raise InputError(text.format(field=name[:40], names=", ".join(sorted(known))))


def _text(fields: Fields, name: str, default: str | None = "", has_markup: bool = False) -> str:
    if isinstance(fields.values.get(name), int | float | dict):
        raise fields.refusal(name, _("Put text in quotes, and also a key that has a dot in it."))
    if len(text := fields.get(name, str, default)) > _LONGEST_TEXT:
        cause = _("It is longer than {most:,} characters.").format(most=_LONGEST_TEXT)
        raise fields.refusal(name, cause)
    return normalised(text, has_markup)


def _texts(fields: Fields, name: str) -> tuple[str, ...]:
    items = fields.items(name) if fields.has(name) else Fields({})
    return tuple(_text(items, place, None) for place in items.values)


def is_same_answer(typed: str, written: str) -> bool:
    """Ignores case, spaces, the form of a number, and what separates the items of a list."""
    typed, written = _plain(typed), _plain(written)
    if _compact(typed) == _compact(written):
        return True
    wanted = _items(written)
    if len(wanted) < 2:
        return False
    if not all(map(_NUMBER_OR_WORD.fullmatch, wanted)):
        return _items(typed) == wanted
    given = _items(re.sub(r"(?<=\w)-|- ", " ", typed.strip("[]().")))
    is_run_together = all(len(each) == 1 for each in wanted) and given == ["".join(wanted)]
    return given == wanted or is_run_together


def is_whole_number(answer: str) -> bool:
    return _compact(_plain(answer)).isdecimal()


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("−", "-").split())


def _compact(text: str) -> str:
    if _GROUPED.fullmatch(text):
        return re.sub("[., ]", "", text)
    return text.replace(",", ".") if _DECIMAL.fullmatch(text) else _SPACE_TO_IGNORE.sub("", text)


def _items(text: str) -> list[str]:
    """Returns the numbers, the words and the other signs, without the separators."""
    return re.findall(rf"{_NUMBER_OR_WORD.pattern}|\S", _SEPARATOR.sub(" ", text))
