import random
from dataclasses import replace

import pytest

from game.subjects.grid.files.boards.writer import board_text, lost_in_text
from game.subjects.grid.model.board import FLOOR, Board, Cell
from tests.files.reading import read
from tests.oracles import painted

BOARD = Board(3, 2, bytes([1, 9, 0, 1, 2, 1]), Cell(0, 0), Cell(2, 1), Cell(0, 1))


def test_a_table_is_written_only_for_a_weight_over_nine():
    assert board_text(BOARD) == "S9#\n!2E\n"
    assert board_text(painted(BOARD, [Cell(1, 0)], 10)) == "S,10,#\n!,2,E\n"


@pytest.mark.parametrize(
    "text",
    [
        "2,2\nS,10\n.,E\n",  # a size line
        "2,3\nS,10\n.,E\n.,.\n",
        "2\nS\nE\n",
        "2,\nS,\n10,\nE,\n",
        "22\nSE\n" + "..\n" * 21,
        ".,2,3,4\n2,S,.,10\n3,.,.,E\n",  # headers
        "S23E\n",  # markers
        "S,\n11,\nE,\n",  # walls
    ],
)
def test_a_board_that_looks_like_something_else(text):
    assert board_text(read(text).board) == text


def test_every_small_board_reads_back_the_same():
    chance = random.Random(1)
    for _board in range(400):
        width, height = chance.choice([(1, 3), (3, 1), (2, 2), (2, 3), (2, 4), (3, 4), (1, 5)])
        costs = chance.sample([0, 1, 2, 3, 4, 10, 11, 99], chance.randint(1, 3))
        cells = chance.choices(costs, k=width * height)
        places = chance.sample(range(len(cells)), chance.randint(2, 3))
        for index in places:
            cells[index] = FLOOR
        markers = (Cell(index % width, index // width) for index in places)
        board = Board(width, height, bytes(cells), *markers)
        assert (read(board_text(board)).board, lost_in_text(board)) == (board, None)


@pytest.mark.parametrize(
    ("change", "loss"),
    [
        ({"start": Cell(1, 0)}, "a weight or a wall under a marker"),
        ({"bomb": Cell(2, 0)}, "a weight or a wall under a marker"),
        ({"goal": BOARD.start}, "the goal is lost"),
        ({"bomb": BOARD.goal}, "the bomb is lost"),
    ],
)
def test_what_text_cannot_hold_is_named(change, loss):
    assert loss in lost_in_text(replace(BOARD, **change))
