"""How each subject is stored, in a saved file and on a lesson's page."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from game.core.files.versioned_json import Fields
from game.subjects.calls import fibonacci_files
from game.subjects.calls import files as functions
from game.subjects.grid.files import saved
from game.subjects.grid.files.boards.writer import BOARD_FORMATS
from game.subjects.grid.files.examples import as_saved
from game.subjects.hanoi import files, solver_files

Content = TypeVar("Content")


@dataclass(frozen=True)
class SubjectFormat(Generic[Content]):
    read: Callable[[Fields], Content]
    write: Callable[[Content], dict[str, object]]
    stage_keys: str  # that a lesson's stage may have, with spaces between
    expand_stage: Callable[[Fields], dict[str, Any]] = lambda stage: dict(stage.values)
    suffixes: tuple[str, ...] = (".json",)


FORMATS: dict[str, SubjectFormat[Any]] = {
    "hanoi": SubjectFormat(
        files.read, files.write, "disks pegs rule from to moves watching", files.expand_stage
    ),
    "solver": SubjectFormat(
        solver_files.read,
        solver_files.write,
        "disks pegs rule from to source name function choices move_list",
        files.expand_stage,
    ),
    "fibonacci": SubjectFormat(
        fibonacci_files.read, fibonacci_files.write, "n base method comparing"
    ),
    "trace": SubjectFormat(
        functions.read,
        functions.write,
        "function source name call input memoize comparing",
        functions.expand_stage,
        suffixes=(".json", ".py"),
    ),
    "grid": SubjectFormat(
        saved.read,
        saved.write,
        "board example rows start goal bomb algorithms moves heuristic heuristic_weight order ties "
        "sight",
        as_saved,
        suffixes=(".json", *BOARD_FORMATS),
    ),
}
