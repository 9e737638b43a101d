"""The catalogue, the daily puzzle, a puzzle's line of text, and the records."""

import shutil
import threading
from datetime import date, timedelta
from itertools import pairwise

import networkx
import pytest

from game.core.document import document_json, parse_document
from game.core.errors import InputError
from game.core.files.data_folder import DataFolder
from game.core.files.records import ROUTE_RECORDS, Best, Records
from game.puzzles.catalogue import all_puzzles, puzzle_named, puzzle_of_the_day, puzzle_sets
from game.subjects.grid.files.format import route_line
from game.subjects.grid.model.rules import Moves, Rules
from game.subjects.grid.model.setup import GridSetup
from game.subjects.hanoi.files import hanoi_line
from game.subjects.hanoi.model.puzzle import Puzzle
from game.workbench.subject import read_document
from tests.files.reading import source_of
from tests.files.test_saved import STORED
from tests.oracles import board_of, cheapest_cost, graph_of, hanoi_distances

ROUTES = [each for each in all_puzzles() if isinstance(each.content, GridSetup)]
FIRST_RELEASE = (
    "AB CC/ABB CCA/ACC CAA/AAB CAA/ABAB CCAC/ACCC CACA/AABB CABB/ACCAC CBBCB/AACBA CABAA/"
    "ACBAB CCCAA/ABACCB CCBBBA/AAACBB CAABBC"
)


def proven_par(content):
    if isinstance(content, GridSetup):
        return cheapest_cost(content.board)
    return hanoi_distances(content.start.pegs, content.pegs, content.rule)[content.goal.pegs]


@pytest.mark.parametrize("puzzle", all_puzzles(), ids=lambda puzzle: puzzle.name)
def test_every_par_is_proven(puzzle):
    assert puzzle.par == proven_par(puzzle.content)


def test_there_are_48_different_puzzles_with_the_twelve_of_the_first_release():
    assert len({each.key for each in all_puzzles()}) == len(all_puzzles()) >= 48
    crossings = [puzzle_named(f"crossings-{number}").content for number in range(1, 13)]
    assert crossings == [Puzzle.parse(*pair.split()) for pair in FIRST_RELEASE.split("/")]


def test_each_set_rises():
    for each in puzzle_sets():
        if each.puzzles[0] in ROUTES:
            boards = [puzzle.content.board for puzzle in each.puzzles]
            sizes = [(board.bomb is not None, len(board.cells)) for board in boards]
        else:
            sizes = [puzzle.par for puzzle in each.puzzles]
        assert sizes == sorted(sizes) and sizes[0] < sizes[-1]


@pytest.mark.parametrize("puzzle", ROUTES, ids=lambda puzzle: puzzle.name)
def test_no_route_with_the_fewest_steps_is_the_cheapest(puzzle):
    board = puzzle.content.board
    graph = graph_of(board)
    paths = (
        networkx.dijkstra_path(graph, *leg, lambda _from, _to, edge: 1000 + edge["weight"])
        for leg in pairwise(board.markers.values())
    )
    assert sum(networkx.path_weight(graph, path, "weight") for path in paths) > puzzle.par


def test_the_daily_puzzles_never_change():
    """Players compare their results, so these were fixed when the feature was released."""
    week = [puzzle_named(f"daily-2027-01-{day}").key for day in range(25, 32)]
    assert week == [
        *(
            "3 classic BBCB ABBA",
            "3 cyclic CCA BAC",
            "3 classic CCABA BABBB",
            "4 classic DACAD ACDDB",
        ),
        *("3 adjacent BBAB CCAB", "3 classic CCABB BBABB", "3 classic AABCAC BABCCB"),
    ]


def test_every_daily_par_is_proven():
    days = [date.min, date.max, *(date(2027, 2, 1) + timedelta(n) for n in range(28))]
    puzzles = [puzzle_of_the_day(day) for day in days]
    assert all(each.par == proven_par(each.content) >= 8 for each in puzzles)
    assert len({each.key for each in puzzles}) > 26


def test_any_puzzle_comes_back_from_its_line_inside_a_message():
    own = GridSetup(board_of("S,12,#/!,.,E"), rules=Rules(Moves.CUT))
    for content in own, *(each.content for each in all_puzzles()):
        is_route = isinstance(content, GridSetup)
        line = route_line(content) if is_route else hanoi_line(content)
        assert "\n" not in line
        read = read_document(source_of(f"Try this!\n> {line}. I did it in 9")).content
        assert read == content.as_route_puzzle() if is_route else read.setup.puzzle == content


@pytest.mark.parametrize(
    "rest",
    ["", "hanoi 3 classic", "hanoi 9 classic AB CC", "hanoi 3 classic AD CC", "route 4 /S../"],
)
def test_a_broken_line_is_refused(rest):
    with pytest.raises(InputError):
        read_document(source_of(f"Stepwell puzzle: {rest}"))


def test_a_stored_route_and_its_record_open(tmp_path):
    data = (STORED / "route-1.json").read_bytes()
    document = parse_document(data)
    assert document.content.route == ((1, 2), (1, 1), (2, 1))
    assert document_json(document) == data
    with pytest.raises(InputError, match="route"):
        parse_document(data.replace(b"1,1 ", b""))
    shutil.copy(STORED / "routes-1.json", tmp_path / "routes.json")
    assert Records(DataFolder(tmp_path), ROUTE_RECORDS).best(puzzle_named("routes-1").key) == (
        18,
        0,
    )


def test_copies_that_win_at_once_keep_every_record(tmp_path):
    def play(copy):
        records = Records(folder := DataFolder(tmp_path))
        for game in range(15):
            records.submit(f"{copy} {game}", Best(7))
        folder.wait()

    copies = [threading.Thread(target=play, args=[copy]) for copy in "abc"]
    for step in threading.Thread.start, threading.Thread.join:
        for copy in copies:
            step(copy)
    records = Records(DataFolder(tmp_path))
    assert all(records.best(f"{copy} {game}") for copy in "abc" for game in range(15))
