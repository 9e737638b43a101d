"""Commands. One declaration supplies a shortcut, a button, a tooltip and a line of help."""

import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game.core.i18n import N_, _

# A message marked with N_, or a function that gives text already translated.
Text = str | Callable[[], str]

_KEY_NAMES = {
    "Left": "←",
    "Right": "→",
    "Up": "↑",
    "Down": "↓",
    "-": "−",
    "Ctrl": "Cmd" if sys.platform == "darwin" else "Ctrl",
}
SPACE = N_("Space")


def translate(text: Text) -> str:
    return text() if callable(text) else _(text)


@dataclass(frozen=True, eq=False)
class Command:
    label: Text
    action: Callable[[], object]
    icon: str | Callable[[], str] = ""
    keys: tuple[str, ...] = ()  # such as "Ctrl+Shift+Z"
    why_not: Callable[[], str | None] = lambda: None  # the reason that it is disabled, if it is
    chosen: Callable[[], bool] = lambda: False
    repeats: bool = False  # while its key is held
    release: Callable[[], object] | None = None  # ends what lasts only while its key is held
    about: Text = ""  # says more than the label, where there is room

    @property
    def title(self) -> str:
        return translate(self.label)

    @property
    def description(self) -> str:
        return translate(self.about or self.label)

    @property
    def icon_name(self) -> str:
        return self.icon() if callable(self.icon) else self.icon


class Gesture(NamedTuple):
    """A line of help for something that is not a command."""

    how: str
    what: str
    by_touch: str = ""  # how a finger does it, if one can


class Section(NamedTuple):
    """One part of the command table, under its heading on the help sheet."""

    title: Text
    commands: Sequence[Command]
    gestures: Sequence[Gesture] = ()


def key_label(chord: str) -> str:
    """Returns a key combination as it is shown to users."""
    names = re.split(r"\+(?=.)", chord)
    return "+".join(_(SPACE) if name == SPACE else _KEY_NAMES.get(name, name) for name in names)
