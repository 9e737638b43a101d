"""How each subject is stored, in a saved file and on a lesson's page."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from game.files.boards.writer import BOARD_FORMATS
from game.files.examples import as_saved
from game.files.saved import fibonacci, functions, grid, hanoi, solver
from game.files.versioned_json import Fields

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
        hanoi.read, hanoi.write, "disks pegs rule from to moves watching", hanoi.expand_stage
    ),
    "solver": SubjectFormat(
        solver.read,
        solver.write,
        "disks pegs rule from to source name function choices move_list",
        hanoi.expand_stage,
    ),
    "fibonacci": SubjectFormat(fibonacci.read, fibonacci.write, "n base method comparing"),
    "trace": SubjectFormat(
        functions.read,
        functions.write,
        "function source name call input memoize comparing",
        functions.expand_stage,
        suffixes=(".json", ".py"),
    ),
    "grid": SubjectFormat(
        grid.read,
        grid.write,
        "board example rows start goal bomb algorithms moves heuristic heuristic_weight order ties "
        "sight",
        as_saved,
        suffixes=(".json", *BOARD_FORMATS),
    ),
}
