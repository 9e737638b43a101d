"""What the child process and Stepwell send each other: one JSON value on each line.

The child first sends its process id, and then reads one request. It answers with batches, each
{"events": [...], "output": text}, and at last with {"end": {...}}.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from enum import IntEnum, StrEnum
from typing import Any, NamedTuple, NoReturn

CHILD_FLAG = "--run-recorder"  # makes the packaged app be the child

USUAL_SECONDS = 10
MOST_CALLS = 200_000
MOST_OUTPUT = 1 << 20  # characters
MOST_MEMORY = 1 << 30  # bytes
STACK_BYTES = 250 << 20  # of the thread that runs the user's code
MOST_STEPS = 200_000  # moves of a solver, or expansions of a search on a small board
LINES_FOR_A_CASE = 500_000  # of a search, in a check
MOST_CELL_USES = 2_000_000  # reads and writes of tables; the run goes on after them, unwatched
MOST_TABLES = 200

ROW = 1 << 21  # a cell's number is its row times this, plus its column
NO_FRAME = -1
RULES = "classic", "adjacent", "cyclic"  # of the Tower of Hanoi

# A line's variables are one text, which is sent only when it has changed.
BETWEEN_VARIABLES, AFTER_NAME = "\n", "\t"


class JobKind(StrEnum):
    TRACE = "trace"
    RUN_SOLVER = "run solver"
    WATCH_SEARCH = "watch search"
    CHECK_SEARCH = "check search"
    RUN_ON_GRAPH = "run on graph"
    CHECK_FUNCTION = "check function"


class News(StrEnum):
    """The first item of an event, in every job but a trace."""

    ALIVE = "alive"  # the child is keeping to the time limit by itself
    CALLING = "calling"  # how the function is called, as an object
    PROGRESS = "progress"  # the fraction that is done
    STEP = "step"  # x and y of an expanded cell, and the line
    PATH = "path"  # x and y of the path's next cell
    RUN = "run"  # the number of disks of the moves that follow, or a function's next call
    FRAME = "frame"  # the index of its caller's frame, its call as text, and its line
    MOVE = "move"  # from which peg, to which, the disk or 0, and the index of its frame
    RUN_END = "run end"  # how that run ended, as an object


class Event(IntEnum):
    """The first item of a trace's event. Calls and their ends nest, like brackets."""

    CALL = 0  # the function's number, the arguments as text, and a number for their values
    LINE = 1  # the line's number, and the variables if they have changed
    RETURN = 2  # the value as text
    HIT = 3  # like RETURN, but a cache gave the value
    RAISE = 4  # the exception as text, and whether it was raised in this call
    PRINT = 5  # the length of all the output so far
    LINES_END = 6  # there are too many lines, and no more are recorded
    TABLE = 7  # a TableNews, the table's number, and more


class TableNews(IntEnum):
    BEGIN = 0  # its name, whether it is a dictionary, its depth, and its rolling rows
    ROW = 1  # the keys that lead to the next row
    COLUMN = 2  # the key of a dictionary's next column
    HOLDS = 3  # a row's first cell, some columns, and their values as text
    WRITE = 4  # the cell, value and line; if it is a memo's; the cells read; the cell's aliases
    LABELS = 5  # 0 for columns or 1 for rows, the offset of their index, and the labels
    WAY_BACK = 6  # the cells that were read after the last write, and those that were visited
    LIMIT = 7  # in place of a table's number, the TableLimit that was reached


class TableLimit(StrEnum):
    CELLS = "cells"
    TABLES = "tables"


class Outcome(StrEnum):
    RETURNED = "returned"
    RAISED = "raised"
    LIMIT = "limit"


class Limit(StrEnum):
    TIME = "time"
    CALLS = "calls"
    OUTPUT = "output"
    MEMORY = "memory"
    LINES = "lines"
    STEPS = "steps"  # expansions or moves
    STACK = "stack"  # a browser's, which is small
    WAITING = "waiting"  # it takes from an empty queue that nothing can fill


class Fault(StrEnum):
    ILLEGAL = "illegal"
    MISSED_PATH = "missed-path"
    UNFINISHED = "unfinished"
    NOT_SHORTEST = "not-shortest"
    WRONG_DISTANCE = "wrong-distance"
    WRONG_ORDER = "wrong-order"
    WRONG_VALUE = "wrong-value"
    NOT_RECURSIVE = "not-recursive"
    RAISED = "raised"
    OVER_LIMIT = "over-limit"


class Promise(StrEnum):
    SHORTEST = "shortest"
    ANY = "any"


class Puzzlement(StrEnum):
    """What was not understood about a solver or a search."""

    FUNCTION = "function"  # which one it is
    PARAMETERS = "parameters"  # what they are for
    VALUES = "values"  # what kind of board or pegs it takes
    ANSWER = "answer"
    GRAPH = "graph"  # it takes one, and no board


class Lack(StrEnum):
    """Why a function could not be checked."""

    EXAMPLES = "examples"
    INPUTS = "inputs"  # for the solution
    SOLUTION = "solution"  # that works on any of them
    FUNCTION = "function"  # with the name of the solution's
    CALL = "call"  # that the function can take


class Answer(StrEnum):
    """What a call is judged by."""

    VALUE = "value"
    PRINTED = "printed"
    ARGUMENTS = "arguments"  # as it leaves them
    RAISES = "raises"


class Case(NamedTuple):
    """A call of a function that was judged."""

    call: str
    expected: str
    got: str | None  # None if it did not return
    fault: Fault | None = None
    answer: Answer = Answer.VALUE
    ending: Mapping[str, Any] = {}  # its exception or its limit


class Obstacle(StrEnum):
    """A reason why a function's results can't be remembered."""

    ARGUMENTS_CHANGE = "arguments"
    GENERATOR = "generator"


class Channel(ABC):
    def __init__(self) -> None:
        self.events: list[Any] = []
        self.output: list[str] = []

    @abstractmethod
    def flush(self) -> None:
        """Sends the events and the output so far."""

    @abstractmethod
    def finish(self, **ending: object) -> NoReturn:
        """Ends the recorder at once, so that no `except` in the user's code can carry on."""

    @abstractmethod
    def keep_calling(self, watcher: Callable[[], object]) -> None:
        """Calls it about 20 times a second from now on, even while the user's code waits."""
