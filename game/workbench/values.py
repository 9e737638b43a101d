"""Reads the values of flags. Each error says what a valid value is."""

import re
from argparse import ArgumentTypeError
from collections.abc import Callable, Collection
from pathlib import Path

from game.core.errors import InputError
from game.core.files.paths import expanded
from game.core.files.source import errors_prefixed_with, read_source
from game.core.i18n import _
from game.core.player import Preset, Speed
from game.core.timeline import END
from game.student.files import names_python, read_code, split_function
from game.subjects.grid.files.boards.legend import Legend, parse_legend
from game.subjects.grid.model.board import Cell
from game.subjects.grid.model.racers import Racer, parse_racer
from game.subjects.grid.model.searches.own import own_search

_WINDOW_SIDES = range(320, 8193)
_FASTEST = 1e30  # finishes any run in one tick
_NUMBER = r"\s*[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?\s*"
_INTEGER = r"\s*([-+]?[0-9]{1,60})\s*"


def _refusal(text: str, wanted: str) -> ArgumentTypeError:
    return ArgumentTypeError(
        _("{text!r} is not valid. Give {wanted}.").format(text=text, wanted=wanted)
    )


def _integers(pattern: str, text: str, wanted: str) -> list[int]:
    if match := re.fullmatch(pattern, text, re.IGNORECASE):
        return [int(group) for group in match.groups()]
    raise _refusal(text, wanted)


def integer(text: str) -> int:
    return _integers(_INTEGER, text, _("a whole number"))[0]


def positive(text: str) -> int:
    return _integers(r"\s*0*([1-9][0-9]{0,8})\s*", text, _("a whole number, from 1"))[0]


def legend(text: str) -> Legend:
    try:
        return parse_legend(text)
    except InputError as error:
        raise ArgumentTypeError(str(error)) from error


def name_among(names: Collection[str]) -> Callable[[str], str]:
    def name(text: str) -> str:
        if found := next((each for each in names if each.lower() == text.strip().lower()), None):
            return str(found)
        raise _refusal(text, _("one of: {names}").format(names=", ".join(names)))

    return name


def _racer(text: str) -> Racer:
    if not names_python(text):
        return parse_racer(text)
    name, function = split_function(text.strip().removesuffix(":"))
    code = read_code(read_source(name), function)
    with errors_prefixed_with(name):
        code.check()
    return Racer(own_search(code), written=text.strip())


def racers(text: str) -> tuple[Racer, ...]:
    try:
        return tuple(map(_racer, text.split(",")))
    except InputError as error:
        raise ArgumentTypeError(str(error)) from error


def sight(text: str) -> int | str:
    if text.strip().lower() == "all":
        return "all"
    return _integers(r"\s*0*([1-9][0-9]{0,8})\s*", text, _("a whole number from 1, or all"))[0]


def cell(text: str) -> Cell:
    return Cell(*_integers(f"{_INTEGER},{_INTEGER}", text, _("a cell as x,y, such as 3,0")))


def size(text: str) -> tuple[int, int]:
    width, height = _integers(f"{_INTEGER}[x×]{_INTEGER}", text, _("a size as WxH, such as 41x23"))
    return width, height


def window_size(text: str) -> tuple[int, int]:
    wanted = _("a size as WxH, such as 1280x800, with each side from {least} to {most}").format(
        least=_WINDOW_SIDES[0], most=_WINDOW_SIDES[-1]
    )
    width, height = _integers(f"{_INTEGER}[x×]{_INTEGER}", text, wanted)
    if width not in _WINDOW_SIDES or height not in _WINDOW_SIDES:
        raise _refusal(text, wanted)
    return width, height


def step(text: str) -> int:
    if text.lower() == "end":
        return END
    return _integers(r"\s*([0-9]{1,4000})\s*", text, _("a number of steps, from 0, or end"))[0]


def number(text: str) -> float:
    if re.fullmatch(_NUMBER, text) is None:
        raise _refusal(text, _("a number, such as 1.5"))
    return float(text)


def speed(text: str) -> Speed:
    if text.lower() in tuple(Preset):
        return Preset(text.lower())
    if re.fullmatch(_NUMBER, text) is None or not float(text) > 0:
        raise _refusal(text, _("slow, average, fast, or a number of steps per second above 0"))
    return min(float(text), _FASTEST)


def seconds(text: str) -> float:
    if re.fullmatch(_NUMBER, text) is None or not 0 < float(text) <= 3600:
        raise _refusal(text, _("a number of seconds above 0, and at most 3600"))
    return float(text)


def scale(text: str) -> float:
    if re.fullmatch(_NUMBER, text) is None or not 0.5 <= float(text) <= 4:
        raise _refusal(text, _("a number from 0.5 to 4"))
    return float(text)


def picture_file(text: str) -> Path:
    if Path(text).suffix.lower() not in (".png", ".gif"):
        raise _refusal(text, _("a file name that ends in .png or .gif"))
    return expanded(text)
