import pytest

from game.core.errors import InputError
from game.core.files.source import read_source
from game.subjects.grid.files.boards.reader import read_board
from game.subjects.grid.files.scenarios import ScenarioRow, check_fits, is_scenario, read_scenario
from game.subjects.grid.model.board import WALL, Board, Cell
from game.subjects.grid.model.rules import Moves
from tests.files.reading import NAME, public_maps, read, refusal, seen, source_of

MAP = "type octile\nheight 2\nwidth 4\nmap\n@.GT\nSOW.\n"
SCENARIO = "version 1\n0\tmaps/a b.map\t4\t2\t1\t0\t3\t1\t2.41421\n\n3 x.map 4 2 9 9 0 1 0\n"


@pytest.mark.parametrize(
    "content",
    [
        *(MAP, MAP.lower(), MAP.rstrip(), MAP.encode("utf-16")),
        *(MAP.replace("\n", end) for end in ("\r\n", " \t\n\n  ")),
        MAP.replace("height 2\nwidth 4", "width 4\nheight 2"),
    ],
)
def test_a_map_has_no_markers_and_eight_moves(content):
    assert seen(content) == "# S . # / . # # E"
    assert read(content).moves is Moves.EIGHT


def test_named_walls_replace_a_map_s_own():
    assert seen(MAP, walls="@O") == "# S . . / . # . E"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("octile", "octile-corner", "Line 1, column 1: maps of type 'octile-corner'"),
        ("width 4", "width four", "Line 3, column 1: the header is broken"),
        ("map\n", "", "Line 4, column 1: the header is broken"),
        ("height 2", "height 99999999999", "A 4×99999999999 board is too large"),
        ("height 2", "height 3", "Line 6, column 1: the height is 3, but the number of rows is 2"),
        ("height 2", "height 1", "Line 6, column 1: the height is 1, but the number of rows is 2"),
        ("SOW.", "SO", "Line 6, column 3: the width is 4, but this row’s is 2"),
        ("SOW.", "SO?.", "Line 6, column 3: unknown symbol '?'"),
        (MAP, SCENARIO, "It is a scenario file"),
    ],
)
def test_a_bad_map_is_refused_by_place_and_cause(old, new, message):
    assert refusal(MAP.replace(old, new)).startswith(message)


@pytest.mark.parametrize(
    "content",
    [SCENARIO, SCENARIO.replace("1\n", "1.0\r\n", 1).rstrip(), SCENARIO.encode("utf-16")],
)
def test_a_scenario_s_rows_keep_their_lines(content):
    assert is_scenario(source_of(content))
    assert not is_scenario(source_of(MAP))
    assert read_scenario(source_of(content)) == [
        ScenarioRow(0, 2, 4, 2, Cell(1, 0), Cell(3, 1), 2.41421, "maps/a b.map"),
        ScenarioRow(1, 4, 4, 2, Cell(9, 9), Cell(0, 1), 0, "x.map"),
    ]


@pytest.mark.parametrize(
    ("goal", "length", "matching", "other"),
    [
        (Cell(5, 5), 7.07, [7.07, 7.075, 7.065], [7.076, 7.064, None]),
        (Cell(5, 5), 2000, [2000.011], [2000.013]),
        (Cell(5, 5), 0, [None], [0, 7.07]),
        (Cell(0, 0), 0, [0], [None, 1]),
    ],
)
def test_which_costs_match(goal, length, matching, other):
    row = ScenarioRow(0, 2, 9, 9, Cell(0, 0), goal, length, "x.map")
    assert [cost for cost in matching + other if row.published.matches(cost)] == matching


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (MAP, "It isn’t a scenario file"),
        ("", "It isn’t a scenario file"),
        ("version 2\n", "It is a version 2 scenario file"),
        ("version 1\n", "There are no rows"),
        ("version 1\n0 x.map 4 2 1 0 3", "Line 2, column 18: the row is too short"),
        ("version 1\n0 x.map 4 2 1 0 3 1 nan", "Line 2, column 21: 'nan' doesn’t belong"),
        ("version 1\n0 x.map 4 2 1.5 0 3 1 2", "Line 2, column 13: '1.5' doesn’t belong"),
    ],
)
def test_a_bad_scenario_is_refused_by_place_and_cause(content, message):
    with pytest.raises(InputError) as caught:
        read_scenario(source_of(content))
    assert str(caught.value).startswith(f"{NAME}: {message}")


def test_a_scenario_fits_only_a_map_of_its_size():
    rows = read_scenario(source_of(SCENARIO))
    check_fits(rows, Board.empty(4, 2), "trips")
    with pytest.raises(InputError, match="trips: Line 2 is for a 4×2 map, but the board is 2×4"):
        check_fits(rows, Board.empty(2, 4), "trips")


@pytest.mark.parametrize(
    ("name", "size", "count"), [("arena", (49, 49), 160), ("Berlin_0_256", (256, 256), 930)]
)
def test_public_scenarios_start_and_end_on_their_map_s_floor(name, size, count):
    board = read_board(read_source(str(public_maps() / f"{name}.map"))).board
    rows = read_scenario(read_source(str(public_maps() / f"{name}.map.scen")))
    check_fits(rows, board, name)
    assert ((board.width, board.height), len(rows)) == (size, count)
    assert all(board[row.start] != WALL and board[row.goal] != WALL for row in rows)
