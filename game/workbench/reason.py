"""Why a setup is put on the stage. This decides what undo and Earlier work do with the old one."""

from enum import Enum, auto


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
