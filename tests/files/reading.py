"""What the tests of the readers share."""

import os
from pathlib import Path

import pytest

from game.core.errors import InputError
from game.core.files.source import Source
from game.subjects.grid.files.boards.legend import parse_legend
from game.subjects.grid.files.boards.options import ReadOptions
from game.subjects.grid.files.boards.reader import read_board

NAME = "board {0}"  # which would break if it were ever used as a format string


def source_of(content):
    return Source(NAME, content if isinstance(content, bytes) else content.encode())


def read(content, walls=None, legend=None, **options):
    legend = parse_legend(legend) if legend else {}
    return read_board(source_of(content), ReadOptions(walls, legend, **options))


def seen(content, walls=None, **options):
    """The board that was read, a row to each slash, with markers and costs spelled out."""
    board = read(content, walls, **options).board
    cells = [{0: "#", 1: "."}.get(cost, str(cost)) for cost in board.cells]
    for marker, (x, y) in board.markers.items():
        under = cells[y * board.width + x]
        cells[y * board.width + x] = {"start": "S", "goal": "E", "bomb": "!"}[marker]
        cells[y * board.width + x] += under.strip(".")
    rows = (cells[start : start + board.width] for start in range(0, len(cells), board.width))
    return " / ".join(" ".join(row) for row in rows)


def refusal(content, walls=None, **options):
    """The message, less the name with which it must begin."""
    with pytest.raises(InputError) as caught:
        read(content, walls, **options)
    name, message = str(caught.value).split(": ", 1)
    assert name == NAME
    return message


def public_maps():
    if not os.environ.get("STEPWELL_MAPS"):
        pytest.skip("STEPWELL_MAPS doesn’t name a folder of Moving AI maps")
    return Path(os.environ["STEPWELL_MAPS"])
