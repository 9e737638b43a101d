"""The reasons for which a setup is put on the stage, and a scene's undo and redo."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Generic, NamedTuple, TypeVar

from game.core.files.earlier_work import Worth
from game.core.history import History, Packed, Packer
from game.core.i18n import N_, _
from game.ui.commands import Command

Setup = TypeVar("Setup")


class Reason(Enum):
    EDIT = auto()  # can be undone, and the run goes to the given step
    ADJUST = auto()  # can be undone, and a search keeps its place
    DRAG = auto()  # continues the last edit or adjustment, and is undone with it
    REPLACE = auto()  # is other work; can be undone, and the old work is kept
    UNDO = auto()  # comes from the history, and a search keeps its place
    RESTORE = auto()  # is shown exactly as given, and cannot be undone

    @property
    def can_be_undone(self) -> bool:
        return self in (Reason.EDIT, Reason.ADJUST, Reason.REPLACE)


def adjustment(first: bool) -> Reason:
    """Returns the reason for one change of a drag. The whole drag is undone as one."""
    return Reason.ADJUST if first else Reason.DRAG


class Snapshot(NamedTuple, Generic[Setup]):
    setup: Setup
    position: int
    file_stem: str = ""  # of the file that it came from, or was saved as
    work_id: object = None  # is the same for all the edits of one piece of work
    is_borrowed: bool = False  # it is a file or flags, unchanged
    worth: Worth = Worth.MADE


class Undo(Generic[Setup]):
    def __init__(
        self,
        snapshot: Callable[[], Snapshot[Setup]],
        load: Callable[[Snapshot[Setup], Reason], None],
        pack: Packer[Setup],
    ) -> None:
        self._snapshot = snapshot
        self._load = load
        self._pack_setup = pack
        self.changes = 0  # counts the edits, the undos and the redos
        self.history = self._empty_history()
        self.commands = (
            Command(
                N_("Undo"),
                lambda: self._restore(self.history.undo(snapshot()), Reason.UNDO),
                "undo-2",
                ("Ctrl+Z",),
                why_not=lambda: None if self.history.can_undo else _("There is nothing to undo."),
                repeats=True,
            ),
            Command(
                N_("Redo"),
                lambda: self._restore(self.history.redo(snapshot()), Reason.RESTORE),
                "redo-2",
                ("Ctrl+Y", "Ctrl+Shift+Z"),
                why_not=lambda: None if self.history.can_redo else _("There is nothing to redo."),
                repeats=True,
            ),
        )

    def leads_to(self, is_wanted: Callable[[Setup], bool]) -> bool:
        """Says whether undo would bring back a setup that passes a test."""
        return (last := self.history.last) is not None and is_wanted(last.setup)

    def back_to(self, is_wanted: Callable[[Setup], bool]) -> bool:
        """Undoes one step if that brings back such a setup, and says whether it did."""
        if is_undone := self.leads_to(is_wanted):
            self._restore(self.history.undo(self._snapshot()), Reason.UNDO)
        return is_undone

    def checkpoint(self) -> None:
        """Records the current state for undo. Call this just before an edit."""
        self.changes += 1
        self.history.record(self._snapshot())

    def set_aside(self) -> History[Snapshot[Setup]]:
        """Starts an empty history, and returns the old one."""
        history, self.history = self.history, self._empty_history()
        return history

    def _restore(self, snapshot: Snapshot[Setup], reason: Reason) -> None:
        self.changes += 1
        self._load(snapshot, reason)

    def _empty_history(self) -> History[Snapshot[Setup]]:
        return History(self._pack)

    def _pack(
        self, snapshot: Snapshot[Setup], neighbour: Snapshot[Setup]
    ) -> Packed[Snapshot[Setup]]:
        rest = snapshot[1:]
        unpack, size = self._pack_setup(snapshot.setup, neighbour.setup)
        return Packed(lambda neighbour: Snapshot(unpack(neighbour.setup), *rest), size)
