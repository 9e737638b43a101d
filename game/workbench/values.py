"""Flags, and the readers of their values. Each error says what a valid value is."""

import re
from argparse import ArgumentTypeError
from collections.abc import Callable, Collection
from pathlib import Path
from random import randrange
from typing import Any, NamedTuple

from game.core.files.paths import expanded
from game.core.i18n import _
from game.core.player import Preset, Speed
from game.core.timeline import END
from game.student.recorder.protocol import USUAL_SECONDS
from game.workbench import values

_WINDOW_SIDES = range(320, 8193)
_FASTEST = 1e30  # finishes any run in one tick
_NUMBER = r"\s*[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?\s*"
INTEGER = r"\s*([-+]?[0-9]{1,60})\s*"


def _refusal(text: str, wanted: str) -> ArgumentTypeError:
    return ArgumentTypeError(
        _("{text!r} is not valid. Give {wanted}.").format(text=text, wanted=wanted)
    )


def integers(pattern: str, text: str, wanted: str) -> list[int]:
    if match := re.fullmatch(pattern, text, re.IGNORECASE):
        return [int(group) for group in match.groups()]
    raise _refusal(text, wanted)


def integer(text: str) -> int:
    return integers(INTEGER, text, _("a whole number"))[0]


def positive(text: str) -> int:
    return integers(r"\s*0*([1-9][0-9]{0,8})\s*", text, _("a whole number, from 1"))[0]


def name_among(names: Collection[str]) -> Callable[[str], str]:
    def name(text: str) -> str:
        if found := next((each for each in names if each.lower() == text.strip().lower()), None):
            return str(found)
        raise _refusal(text, _("one of: {names}").format(names=", ".join(names)))

    return name


def window_size(text: str) -> tuple[int, int]:
    wanted = _("a size as WxH, such as 1280x800, with each side from {least} to {most}").format(
        least=_WINDOW_SIDES[0], most=_WINDOW_SIDES[-1]
    )
    width, height = integers(f"{INTEGER}[x×]{INTEGER}", text, wanted)
    if width not in _WINDOW_SIDES or height not in _WINDOW_SIDES:
        raise _refusal(text, wanted)
    return width, height


def step(text: str) -> int:
    if text.lower() == "end":
        return END
    return integers(r"\s*([0-9]{1,4000})\s*", text, _("a number of steps, from 0, or end"))[0]


def new_seed() -> int:
    """Returns a random seed that is short enough to read aloud to a class."""
    return randrange(1, 100_000)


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
    if Path(text).suffix.lower() not in (".png", ".gif", ".svg"):
        raise _refusal(text, _("a file name that ends in .png, .gif or .svg"))
    return expanded(text)


class Flag(NamedTuple):
    """It has no default here, so that a saved file can supply the value."""

    name: str
    metavar: str
    read: Any  # converts the flag's text to its value, or is None for a flag that takes none
    about: str
    takes_any_text: bool = False  # even text that begins with a dash
    is_for_open: bool = True  # `stepwell open` takes it too
    repeats: bool = False  # its value is a list

    @property
    def attribute(self) -> str:
        return self.name.lstrip("-").replace("-", "_")


def choice(name: str, names: Collection[str], about: str) -> Flag:
    return Flag(name, "|".join(names), values.name_among(names), about)


def time_limit_flag() -> Flag:
    about = _("stop your code after this long (default {usual})").format(usual=USUAL_SECONDS)
    return Flag("--time-limit", "SECONDS", seconds, about)
