"""Properties of everything that reads a user's file."""

from hypothesis import given, settings
from hypothesis import strategies as st

from game.core.document import Document, document_json, parse_document
from game.core.errors import InputError
from game.core.files.source import Source
from game.core.resources import ASSETS
from game.subjects.grid.files.boards.options import ReadOptions
from game.subjects.grid.files.boards.reader import read_board, try_reading
from game.subjects.grid.files.boards.writer import BOARD_FORMATS, board_text, lost_in_text
from game.subjects.grid.files.scenarios import read_scenario
from game.subjects.grid.model.board import Board, Cell
from game.subjects.grid.model.setup import GridSetup
from game.workbench.lessons.lesson import read_lesson
from game.workbench.subject import read_document
from tests.files.test_saved import STORED

repeatable = settings(derandomize=True, deadline=None, database=None, max_examples=150)
SAMPLES = [
    *(file.read_bytes() for file in sorted(STORED.glob("[hfg]*.json"))),
    (ASSETS / "lessons" / "2-hanoi.toml").read_bytes()[:700],
    b"version 1\n0\ta.map\t2\t1\t0\t0\t1\t0\t1\n",
    b"type octile\nheight 1\nwidth 2\nmap\n..\n",
    b"S,#,12\n.,0,E\n",
]


@st.composite
def boards(draw):
    width, height = draw(st.integers(1, 6)), draw(st.integers(2, 6))
    costs = st.integers(0, draw(st.sampled_from([1, 9, 99])))
    cells = draw(st.lists(costs, min_size=width * height, max_size=width * height))
    places = draw(st.lists(st.integers(0, len(cells) - 1), min_size=2, max_size=3, unique=True))
    for place in places if draw(st.booleans()) else ():
        cells[place] = 1
    return Board(width, height, bytes(cells), *(Cell(i % width, i // width) for i in places))


@st.composite
def damaged(draw):
    sample = draw(st.sampled_from(SAMPLES))
    start = draw(st.integers(0, len(sample)))
    return sample[:start] + draw(st.binary(max_size=4)) + sample[start + draw(st.integers(0, 9)) :]


@repeatable
@given(boards())
def test_a_board_comes_back_exactly_from_json_and_from_text_unless_told_otherwise(board):
    document = Document("grid", GridSetup(board))
    assert parse_document(document_json(document)) == document
    from_text = read_board(Source("board", board_text(board).encode())).board
    assert (from_text == board) == (lost_in_text(board) is None)


@repeatable
@given(boards())
def test_the_other_kinds_of_file_keep_all_that_they_do_not_say_they_lose(board):
    for write, loss in BOARD_FORMATS.values():
        back = read_board(Source("board", write(board))).board
        assert ((back.terrain == 0) == (board.terrain == 0)).all()
        assert back == board or loss(board)


@repeatable
@given(st.binary() | st.text().map(str.encode) | damaged())
def test_any_bytes_are_read_or_refused_by_name(data):
    for read in (
        lambda source: read_document(source) or try_reading(source, ReadOptions()),
        read_scenario,
        read_lesson,
    ):
        try:
            assert read(Source("the file", data))
        except InputError as error:
            assert str(error).startswith("the file: ") and len(str(error)) < 400
