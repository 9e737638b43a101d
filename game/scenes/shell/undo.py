"""A scene's undo and redo commands."""

from collections.abc import Callable
from typing import Generic

from game.i18n import N_, _
from game.playback.history import History, Snapshot
from game.ui.commands import Command


class Undo(Generic[Snapshot]):
    def __init__(
        self,
        snapshot: Callable[[], Snapshot],
        restore: Callable[[Snapshot], None],
        size_of: Callable[[Snapshot], int],
    ) -> None:
        self._snapshot = snapshot
        self.history = history = History(size_of)
        self.commands = (
            Command(
                N_("Undo"),
                lambda: restore(history.undo(snapshot())),
                "undo-2",
                ("Ctrl+Z",),
                why_not=lambda: None if history.can_undo else _("There is nothing to undo."),
                repeats=True,
            ),
            Command(
                N_("Redo"),
                lambda: restore(history.redo(snapshot())),
                "redo-2",
                ("Ctrl+Y", "Ctrl+Shift+Z"),
                why_not=lambda: None if history.can_redo else _("There is nothing to redo."),
                repeats=True,
            ),
        )

    def checkpoint(self) -> None:
        """Call just before an edit."""
        self.history.record(self._snapshot())
