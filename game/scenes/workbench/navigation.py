"""What a scene may ask of the rest of the window."""

from collections.abc import Callable
from typing import Any, NamedTuple

from game.playback.document import Document


class Navigation(NamedTuple):
    show_named: Callable[[str], None]
    open: Callable[[Document[Any]], None]  # shows its scene too
    ask_to_open: Callable[[], None]
    paste: Callable[[], None]
    ask_to_save: Callable[[str], None]  # takes the suffix to suggest
