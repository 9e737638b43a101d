"""Saved files. Those in stored/ were written by version 1, and must open in every later one."""

import json
import random
from dataclasses import replace
from pathlib import Path

import pytest

from game.core.document import Document, document_json, parse_document
from game.core.errors import InputError
from game.core.timeline import END
from game.subjects.calls.model.fibonacci import FibonacciSetup, Method
from game.subjects.grid.model.board import Board, Cell
from game.subjects.grid.model.racers import racers_of
from game.subjects.grid.model.searches.table import SEARCHES
from game.subjects.grid.model.setup import GridSetup
from game.subjects.hanoi.model.puzzle import Puzzle
from game.subjects.hanoi.model.rules import Rule
from game.subjects.hanoi.model.timeline import Attempt, Game, HanoiSetup, HanoiTimeline
from tests.oracles import painted, random_board, random_rules

STORED = Path(__file__).parent / "stored"


def stored(name):
    return (STORED / f"{name}-1.json").read_bytes()


def test_a_version_1_hanoi_game_opens():
    scene, (setup, attempt), step = parse_document(stored("hanoi"))
    assert (scene, step, setup.puzzle.name) == ("hanoi", 4, "3 classic AAAA CCCC")
    timeline = HanoiTimeline(setup)
    positions = [str(timeline.state(made)) for made in range(timeline.length + 1)]
    assert positions == ["AAAA", "AAAB", "AACB", "AACC", "ABCC", "ABCA", "ABBA"]
    assert timeline.by_hand() == [0, 4, 5]
    assert attempt == Attempt(begun=True, seconds=12.5, helped=True)


def test_a_version_1_tree_opens():
    setup = FibonacciSetup(12, 0, Method.MEMOIZED, comparing=True)
    assert parse_document(stored("fibonacci")) == ("fibonacci", setup, 17)


def test_a_version_1_grid_opens():
    _scene, setup, step = parse_document(stored("grid"))
    cells = bytes([1, 0, 12, 1, 2, 1, 99, 1])
    assert (setup.board, step) == (Board(4, 2, cells, Cell(0, 0), Cell(3, 1), Cell(1, 1)), END)
    assert [search.name for search in setup.searches] == ["astar", "bfs"]
    rules = setup.rules
    assert (rules.moves, rules.heuristic.name, rules.heuristic_weight) == (
        "8-cut",
        "euclidean",
        1.5,
    )
    assert (rules.order, rules.ties) == ("LDRU", "oldest")
    assert (setup.origin.maze.name, setup.origin.seed, setup.published) == ("prim", 7, (3, 4.5))


@pytest.mark.parametrize("game", json.loads(stored("solver-runs")), ids=lambda game: game["from"])
def test_the_solver_still_makes_the_moves_that_saved_games_leave_out(game):
    """If this fails, a change to the solver would shut users out of their files."""
    setup = parse_document(json.dumps(game).encode()).content.setup
    timeline = HanoiTimeline(setup)
    assert timeline.length == game["step"]
    assert str(timeline.state(timeline.length)) == game["moves"][-1]["reaches"]


def random_game(dice):
    pegs, disks = dice.choice([(3, 5), (3, 64), (4, 4), (8, 12)])
    rule = dice.choice(list(Rule)) if pegs == 3 else Rule.CLASSIC
    timeline = HanoiTimeline(HanoiSetup(Puzzle.parse(None, None, disks, pegs, rule)))
    for _ in range(dice.randrange(5)):
        timeline = HanoiTimeline(replace(timeline.setup, watching=True), timeline)
        timeline.compute()
        setup = timeline.cut(at := dice.randint(timeline.solver_start, timeline.length))
        moves = [move for move in timeline.state(at).moves(pegs) if rule.allows(*move[1:])]
        setup = replace(setup, played=(*setup.played, dice.choice(moves)))
        timeline = HanoiTimeline(setup, timeline)
    return Game(timeline.setup, Attempt(seconds=dice.random(), helped=dice.random() < 0.5))


def random_grid(dice):
    board, search = random_board(dice.random()), dice.choice(list(SEARCHES.values()))
    heavy = painted(board, [Cell(0, 0), Cell(1, 1)], dice.choice([0, 9, 10, 99]))
    return GridSetup(heavy, racers_of((search,)), random_rules(dice.random(), search))


def test_a_round_trip_is_exact():
    dice = random.Random(1)
    works = [Document("hanoi", random_game(dice), dice.randrange(2**64)) for _ in range(16)]
    works += [Document("grid", random_grid(dice), dice.choice([0, 5, END])) for _ in range(100)]
    works += [Document("grid", GridSetup(Board(1, 2, bytes([12, 0]), Cell(0, 0), Cell(0, 1))))]
    for document in works:
        assert parse_document(document_json(document)) == document


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("grid", {"version": 2}, "version 2"),
        ("grid", {"format": "other"}, "isn’t a file of Stepwell’s"),
        ("grid", {"scene": "chess"}, "hanoi, solver, fibonacci, trace, grid"),
        ("grid", {"step": -1}, "“step” can’t be -1"),
        ("grid", {"rows": ["....", "..?."]}, "“rows.1” can’t be"),
        ("grid", {"rows": ["....", "..."]}, "has 4 cells"),
        ("grid", {"rows": ["." * 5000]}, "too large"),
        ("grid", {"goal": [9, 9]}, "off the board"),
        ("grid", {"bomb": [0, 0]}, "can’t share"),
        ("grid", {"start": [True, 0]}, "whole numbers"),
        ("grid", {"algorithms": ["jps"]}, "only with moves 8"),
        ("fibonacci", {"n": 91}, "from 0 to 90"),
        ("fibonacci", {"n": "7"}, "“n” can’t be"),
        ("hanoi", {"moves": ["AB", "AB"]}, "“moves.1” .* Disk 2 is larger"),
        ("hanoi", {"moves": ["BC"]}, "Only the top disk"),
        ("hanoi", {"moves": ["AD"]}, "two pegs’ letters"),
        ("hanoi", {"moves": [{"solver": 16, "reaches": "C"}]}, "not make that many moves"),
        ("hanoi", {"moves": [{"solver": 1, "reaches": "AAAC"}]}, "reaches AAAB"),
        ("hanoi", {"moves": [0] * 600_000}, "holds more than"),
    ],
)
def test_a_bad_field_is_refused_by_name_and_cause(name, change, message):
    with pytest.raises(InputError, match=message):
        parse_document(json.dumps(json.loads(stored(name)) | change).encode())


@pytest.mark.parametrize("name", ["hanoi", "fibonacci", "grid"])
def test_any_damage_gives_a_scene_or_a_message(name):
    dice, whole, refused = random.Random(name), stored(name), 0
    junk = [b"", b"null", b"-1", b"1e999", b"[]", b"{}", b'""', b'"\\ud800"', b"true", b"9" * 5000]
    tokens = whole.replace(b",", b" ,").split()
    for _ in range(600):
        damaged = list(tokens)
        damaged[dice.randrange(len(tokens))] = dice.choice([*junk, *tokens])
        try:
            document = parse_document(b" ".join(damaged))
        except InputError:
            refused += 1
        else:
            assert parse_document(document_json(document)) == document
    assert 300 < refused < 600
