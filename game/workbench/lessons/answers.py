"""Compares what a reader types with an answer that a lesson gives."""

import re
import unicodedata

_GROUPED = re.compile(r"[1-9][0-9]{0,2}([., ])[0-9]{3}(\1[0-9]{3})*")
_DECIMAL = re.compile(r"-?[0-9]+[.,][0-9]+")
_SEPARATOR = re.compile(r"->|[,;、→]")
_NUMBER_OR_WORD = re.compile(r"(?<!\w)-?[0-9]+(?:\.[0-9]+)?(?!\w)|\w+")
_SPACE_TO_IGNORE = re.compile(r"(?<![0-9]) | (?![0-9])")  # "1 23" is not "12 3"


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
