"""What the child process and Stepwell send each other: one JSON value on each line.

The child first sends its process id, and then reads one request. It answers with batches, each
{"events": [...], "output": text}, and at last with {"end": {...}}.
"""

from enum import IntEnum, StrEnum

CHILD_FLAG = "--run-recorder"  # makes the packaged app be the child

USUAL_SECONDS = 10
MOST_CALLS = 200_000
MOST_OUTPUT = 1 << 20  # characters
MOST_MEMORY = 1 << 30  # bytes

# A line's variables are one text, which is sent only when it has changed.
BETWEEN_VARIABLES, AFTER_NAME = "\n", "\t"


class Event(IntEnum):
    """The first item of an event. Calls and their ends nest, like brackets."""

    CALL = 0  # the function's number, the arguments as text, and a number for their values
    LINE = 1  # the line's number, and the variables if they have changed
    RETURN = 2  # the value as text
    HIT = 3  # like RETURN, but a cache gave the value
    RAISE = 4  # the exception as text, and whether it was raised in this call
    PRINT = 5  # the length of all the output so far
    LINES_END = 6  # there are too many lines, and no more are recorded


class Outcome(StrEnum):
    RETURNED = "returned"
    RAISED = "raised"
    LIMIT = "limit"


class Limit(StrEnum):
    TIME = "time"
    CALLS = "calls"
    OUTPUT = "output"
    MEMORY = "memory"


class Obstacle(StrEnum):
    """A reason why a function's results can't be remembered."""

    ARGUMENTS_CHANGE = "arguments"
    GENERATOR = "generator"
