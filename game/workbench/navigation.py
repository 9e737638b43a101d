"""What a scene may ask of the rest of the window."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from game.core.document import Document
from game.core.files.source import Source


class Navigation(NamedTuple):
    show_named: Callable[[str], None]
    open: Callable[[Document[Any], Path | None], None]  # with the user's file; shows its scene too
    ask_to_open: Callable[[], None]
    paste: Callable[[], None]
    ask_to_save: Callable[[str], None]  # takes the suffix to suggest
    # These take a dialog's title. A file is read, or a new one is written, before it is used.
    ask_for_file: Callable[[str, Callable[[Source], None]], None]
    ask_for_new_file: Callable[[str, Source, Callable[[Source], None]], None]
