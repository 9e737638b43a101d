from dataclasses import replace
from itertools import pairwise, product

from game.subjects.grid.model.board import WALL, Board, Cell, line_between
from tests.oracles import board_of, painted


def test_a_line_has_no_gaps_and_keeps_close_to_the_true_one():
    for x, y in product(range(-7, 8), repeat=2):
        cells = list(line_between(Cell(0, 0), Cell(x, y)))
        assert (cells[0], cells[-1]) == ((0, 0), (x, y))
        assert all(abs(a.x - b.x) + abs(a.y - b.y) == 1 for a, b in pairwise(cells))
        assert all(2 * abs(cell.x * y - cell.y * x) <= abs(x) + abs(y) for cell in cells)


def test_markers_start_a_quarter_of_the_way_in():
    board = Board.empty(41, 23)
    assert (board.start, board.goal) == ((10, 11), (30, 11))


def test_painting_goes_under_markers_and_passes_over_cells_off_the_board():
    row = [Cell(x, 0) for x in range(-1, 5)]
    board = board_of("S..E/....")
    assert painted(board, row, WALL) == replace(board, cells=bytes([0, 0, 0, 0, 1, 1, 1, 1]))


def test_resizing_keeps_the_cells_and_brings_the_markers_in_apart():
    board = board_of("S#.../.9.!E/.....")
    assert board.resized(6, 4) == board_of("S#..../.9.!E./....../......")
    small = board.resized(3, 2)
    assert small.cells == bytes([1, 0, 1, 1, 9, 1])
    assert len(set(small.markers.values())) == 3


def test_reweighting_changes_only_weights():
    assert board_of("S2#/.7E").reweighted(5) == board_of("S5#/.5E")
