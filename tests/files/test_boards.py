import pytest

from game.algorithms.grid.board import Board, Cell
from game.errors import InputError
from game.files.atomic import replacing
from game.files.boards.reader import read_board
from game.files.source import read_source

TEXT = "S.#!\n.9.E\n"
BOARD = Board(4, 2, bytes([1, 1, 0, 1, 1, 9, 1, 1]), Cell(0, 0), Cell(3, 1), Cell(3, 0))


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "board {0}.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_board(read_source(str(path)))

    return read


@pytest.mark.parametrize(
    "content",
    [
        TEXT,
        TEXT.lower(),
        TEXT.rstrip(),
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.replace("\n", " \t\n\n"),
        "\n\n    S.#!\n    .9.E\n",
        "\tS.#!\n\t.9.E\n",
        "S #!\n 9 E",
        *(TEXT.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
    ],
)
def test_the_way_that_it_was_saved_changes_nothing(read, content):
    assert read(content).board == BOARD


def test_what_was_filled_in_is_noted(read):
    board, note, _moves = read("#..\n.\n.!#")
    assert (board.start, board.goal, board[Cell(2, 1)]) == ((1, 0), (0, 2), 1)
    assert note.endswith(
        "board {0}.txt: 3×3 text board, short rows filled with floor, "
        "start chosen at 1,0, goal chosen at 0,2"
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("\n  S..\n  .?E", r"Line 3, column 4: unknown symbol '\?'"),
        ("S.é", "Line 1, column 3: unknown symbol 'é'"),
        ("S.E\n.s.", "Line 2, column 2: a second start"),
        ("SEE", "Line 1, column 3: a second goal"),
        ("S!E!", "Line 1, column 4: a second bomb"),
        (" \n\n", "no board"),
        ("#S#", "no room"),
        (b"\x89PNG\r\n", "damaged"),
        pytest.param("." * 4097, "too large", id="wide"),
        pytest.param(".\n" * 4097, "too large", id="tall"),
        pytest.param("." * 4096 + "\n." * 1024, "too large", id="many cells"),
    ],
)
def test_a_bad_board_is_refused_by_name_place_and_cause(read, content, message):
    with pytest.raises(InputError, match=rf"board \{{0\}}\.txt: .*{message}"):
        read(content)


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    path = tmp_path / "picture.png"
    path.write_bytes(b"old")
    with pytest.raises(InputError, match="No space"), replacing(path) as file:
        file.write(b"half")
        raise OSError(28, "No space left on device")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]
