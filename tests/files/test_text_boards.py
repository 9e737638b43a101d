import pytest

from game.subjects.grid.model.board import Board, Cell
from tests.files.reading import NAME, read, refusal, seen

TEXT = "S.#!\n.9.E\n"
BOARD = Board(4, 2, bytes([1, 1, 0, 1, 1, 9, 1, 1]), Cell(0, 0), Cell(3, 1), Cell(3, 0))


@pytest.mark.parametrize(
    "content",
    [
        TEXT,
        TEXT.lower(),
        TEXT.rstrip(),
        *(TEXT.replace("\n", end) for end in ("\r\n", "\r", "\u2028", " \t\n\n", ",\n", "\n\t\n")),
        "\n\n    S.#!\n    .9.E\n",
        "\tS.#!\n\t.9.E\n",
        "S #!\n 9 E",
        "S\xa0#!\n\xa09\xa0E",
        '"S.#!"\n".9.E"',
        *(TEXT.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
    ],
)
def test_the_way_that_it_was_saved_changes_nothing(content):
    assert read(content).board == BOARD


@pytest.mark.parametrize(
    ("content", "board"),
    [
        ("#%Xx@*█+-|\nA_ .2....B", "# # # # # # # # # # / S . . . 2 . . . . E"),
        *((f"{start}.{goal}", "S . E") for start, goal in ("ag", "Pf", "pG", "SF", "sb")),
        ("███\nS.E".encode("utf-16"), "# # # / S . E"),
        ("+-+-+\n|S E|\n+-+-+", "# # # # # / # S . E # / # # # # #"),
        ("%%%%%\n%P .%\n%%%%%", "# # # # # / # S . E # / # # # # #"),
        ("%%%%%%\n%.Po.%\n%G1. %", "# # # # # # / # . S . . # / # . . . E #"),
        ("%P.E%", "# S . E #"),
        ("#P.G#", "# S . E #"),
        ("0110\n0000", "S # # . / . . . E"),
        ("S1.\n.1E", "S # . / . # E"),
        ("S1E\n111", "S . E / . . ."),
        ("0130\n2100", ". # E . / S # . ."),
        ("0132\n2100", "# S 3 2 / 2 E # #"),
        ("S130\n210E", "S . 3 # / 2 . # E"),
        (".2.\n.3.", "S 2 . / . 3 E"),
        ("111 111\n101 101", "# # # S # # # / # . # . # E #"),
    ],
)
def test_other_people_s_symbols(content, board):
    assert seen(content) == board


@pytest.mark.parametrize(
    ("content", "walls", "board"),
    [
        ("0110\n1111", "0", "# S . # / . . . E"),
        ("0130\n2100", "0", "# . E # / S . # #"),
        ("0150\n0000", "1", "S # 5 . / . . . E"),
        ("ooTo\nS#5E", "T", ". . # . / S . 5 E"),
        ("oo\nSBoB\nooBE", "B", ". . . . / S # . # / . . # E"),
        ("My maze\n~~T\nS~E", "T", ". . # / S . E"),
        ("S,.\n.,E", ",", "S # . / . # E"),
        ("[]S\n[]E", "[]", "# # S / # # E"),
        ("S#E", "", "S . E"),
    ],
)
def test_named_walls_are_the_only_walls(content, walls, board):
    assert seen(content, walls) == board


@pytest.mark.parametrize(
    "above",
    [
        *("My maze", "Maze 1", "Map", "# Level 3", "Labyrinth\n=========", "迷宫", "Version 2"),
        *("4 2", "2 4", "4x2", "4 × 2", "2,4", "2", "Tiny maze\n2 4", "2 4\nTiny maze"),
        "My maze\n-------",
        *("width 4\nheight 2", 'Maze ("easy")', "[Maze one]", "BMW showroom, level two"),
    ],
)
def test_a_title_or_a_size_is_skipped_and_noted(above):
    reading = read(f"{above}\n{TEXT}")
    assert reading.board == BOARD
    assert "skipped" in reading.note


@pytest.mark.parametrize(
    ("title", "encoding"), [("Labyrinthe n°1, très facile", "cp1252"), ("迷宫一号", "gbk")]
)
def test_a_title_may_be_in_any_encoding(title, encoding):
    assert read(f"{title}\n{TEXT}".encode(encoding)).board == BOARD


def test_what_was_filled_in_is_noted():
    assert seen("#..\n.\n.!#") == "# S . / . . . / E ! #"
    reading = read("#..\n.\n.!#")
    assert (reading.note, reading.moves) == (
        f"{NAME}: 3×3 text board, short rows filled with floor, "
        "start chosen at 1,0, goal chosen at 0,2",
        None,
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("\n  S..\n  .?E", "Line 3, column 4: unknown symbol '?'"),
        ("█Sé", "Line 1, column 3: unknown symbol 'é'"),
        ("S.?.\n...E", "Line 1, column 3: unknown symbol '?'"),
        ("SoE\n.....", "Line 1, column 2: unknown symbol 'o'"),
        ("~~~~\nS..E", "Line 1, column 1: unknown symbol '~'"),
        ("S.,.\n....\n...E", "Line 1, column 3: unknown symbol ','"),
        ("Just some words\nand a few more", "Line 1, column 1: unknown symbol 'J'"),
        ("Tiny maze\nS.E\n.s.", "Line 3, column 2: a second start"),
        ("S!E!", "Line 1, column 4: a second bomb"),
        ("5 9\nS..E", "Line 1, column 1: this isn’t the size of the 4×1 board"),
        (" \n\t\n", "There is no board"),
        ("\t\n\t\n\t\nMade by Ann", "There is no board"),
        ("#S#", "There is no room"),
        (b"S.\xe9", "Line 1, column 3: this character can’t be read. Save the file as UTF-8"),
        ("█████\n█S E█\n█████".encode("cp437"), "Line 1, column 1: this character can’t be"),
        ("■■■■\n■□□■\n■■■■".encode("gbk"), "Line 1, column 1: this character can’t be"),
        (b"PK\3\4\0\0", "It isn’t text"),
        pytest.param("." * 4097, "A 4097×1 board is too large", id="wide"),
        pytest.param("." * 300_000, "Line 1, column 1: this row is too large", id="very wide"),
        pytest.param(".\n" * 4097, "A 1×4097 board is too large", id="tall"),
        pytest.param(".\n" * 9000, "It is too large: there are too many rows", id="very tall"),
        pytest.param("." * 4096 + "\n." * 1024, "A 4096×1025 board is too large", id="many cells"),
    ],
)
def test_a_bad_board_is_refused_by_place_and_cause(content, message):
    assert refusal(content).startswith(message)
