"""Registers the call tree."""

from typing import TYPE_CHECKING

from game.subjects.calls.check import FUNCTION_CHECK
from game.subjects.calls.command import FIBONACCI_COMMAND, TRACE_COMMAND
from game.subjects.calls.files import FIBONACCI_FORMAT, FUNCTION_FORMAT, read_python
from game.workbench.subject import Subject

if TYPE_CHECKING:
    from game.workbench.tab import Tab


def _tab() -> "Tab":
    from game.subjects.calls.view.tab import TAB

    return TAB


SUBJECT = Subject(
    {"fibonacci": FIBONACCI_FORMAT, "trace": FUNCTION_FORMAT},
    [FIBONACCI_COMMAND, TRACE_COMMAND],
    _tab,
    read_python,
    {"function": FUNCTION_CHECK},
)
