import math
import random
from dataclasses import replace
from itertools import pairwise, product

import pytest

from game.search import frontiers
from game.subjects.grid.model.board import Board, Cell
from game.subjects.grid.model.graph import BoardGraph
from game.subjects.grid.model.rules import HEURISTICS, Moves, Rules
from game.subjects.grid.model.searches.table import SEARCHES, Weights
from game.subjects.grid.model.trace import SearchState, SearchTrace
from tests import oracles
from tests.oracles import board_of, cheapest_cost, open_neighbours, random_board, random_rules

every_search = pytest.mark.parametrize("search", SEARCHES.values(), ids=SEARCHES)


def every_search_but(name):
    others = {each: search for each, search in SEARCHES.items() if each != name}
    return pytest.mark.parametrize("search", others.values(), ids=others)


def run_of(board, name, moves=None, **rules):
    board, search = board_of(board) if isinstance(board, str) else board, SEARCHES[name]
    moves = Moves(moves or search.only_moves or "4")
    return SearchTrace(BoardGraph(board, Rules(moves, **rules)), search).finish()


def path_of(run):
    return [run.graph.cell(node) for node in run.path]


@every_search_but("theta-star")
def test_a_legal_path_is_found_exactly_when_one_exists_and_guaranteed_is_never_wrong(search):
    outcomes = set()
    for seed in range(300):
        board, rules = random_board(seed), random_rules(seed, search)
        run, cheapest = (
            SearchTrace(BoardGraph(board, rules), search),
            cheapest_cost(board, rules.moves),
        )
        path = path_of(run)
        outcomes.add(run.found)
        assert run.found == bool(path) == (cheapest is not None)
        if path:
            assert (path[0], path[-1]) == (board.start, board.goal)
            assert board.bomb is None or board.bomb in path
            assert all(
                to in open_neighbours(board, cell, rules.moves) for cell, to in pairwise(path)
            )
            assert search.walks or all(len(set(leg.path)) == len(leg.path) for leg in run.legs)
            assert run.cost == pytest.approx(
                sum(oracles.move_cost(board, *hop) for hop in pairwise(path))
            )
        if path and run.guarantee.holds:
            assert run.cost == pytest.approx(cheapest)
    assert outcomes == {True, False}


def test_jump_point_search_is_shortest_on_larger_boards():
    for seed in range(60):
        dice = random.Random(seed)
        cells = bytearray(dice.random() > seed % 4 / 10 for _ in range(24 * 18))
        ends = dice.sample([i for i, free in enumerate(cells) if free], 2)
        board = Board(24, 18, bytes(cells), *(Cell(i % 24, i // 24) for i in ends))
        assert run_of(board, "jps").cost == pytest.approx(cheapest_cost(board, "8"))


@pytest.mark.parametrize("name", oracles.TEXTBOOK)
def test_expansions_and_past_queues_match_the_textbook(name):
    def rounded(entries):
        return [(cell, round(g, 6), parent) for cell, g, *_h_and_f, parent in entries]

    for seed in range(60):
        board, rules = replace(random_board(seed), bomb=None), random_rules(seed, SEARCHES[name])
        if name == "convergent-swarm":  # its huge sums would round differently on a diagonal
            rules = replace(rules, moves=Moves.FOUR)
        options = {"order": rules.order, "ties": rules.ties}
        trace = run_of(
            board, name, rules.moves, chosen_heuristic=HEURISTICS["manhattan"], **options
        )
        expected = list(oracles.textbook_search(board, name, rules.moves, **options))
        assert trace.step_count == len(expected)
        for step, (expansion, queue) in enumerate(expected, 1):
            assert rounded([trace.expansion(step)]) == rounded([expansion])
            assert rounded(SearchState(trace, step).queue(999)) == rounded(queue)


@every_search_but("dstar-lite")
def test_the_head_of_the_queue_is_the_next_cell_expanded(search):
    for seed in range(40):
        graph = BoardGraph(replace(random_board(seed), bomb=None), random_rules(seed, search))
        trace = SearchTrace(graph, search).finish()
        for step in range(trace.step_count):
            starts_round = step and trace.state(step + 1).round.first_step == step + 1
            head = [] if starts_round else [trace.expansion(step + 1)]
            assert SearchState(trace, step).queue(1) == head


@pytest.mark.parametrize("name", ["bidirectional-swarm", "bidirectional-dijkstra"])
def test_the_two_sides_take_turns(name):
    trace = run_of(Board.empty(21, 9), name)
    sides = [trace.side(step).backward for step in range(1, trace.step_count + 1)]
    assert sides == [index % 2 == 1 for index in range(len(sides))]
    assert trace.expansion(2).name == (15, 4)


@pytest.mark.parametrize(
    ("rows", "name", "moves", "cost"),
    [
        ("S2.E/....", "astar", "4", 4),
        ("S9E/...", "bidirectional-dijkstra", "4", 4),
        ("#....S/...#../E...../.....#", "astar", "8", 5.828),
        *(
            ("....../..#.#E/....#./.###../..S#..", name, "8", 11.414)
            for name in ("astar", "dijkstra", "jps")
        ),
        ("S#/.E", "astar", "8", 2),
        ("S#/.E", "astar", "8-cut", 1.414),
        ("S#/.E", "astar", "8-squeeze", 1.414),
        ("S#/#E", "astar", "8", None),
        ("S#/#E", "astar", "8-cut", None),
        ("S#/#E", "astar", "8-squeeze", 1.414),
    ],
)
def test_known_answers(rows, name, moves, cost):
    assert run_of(rows, name, moves).cost == pytest.approx(cost, abs=0.0005)


@pytest.mark.parametrize(
    ("rows", "name", "moves", "heuristic", "weight", "holds", "reason"),
    [
        ("#....S/...#../E...../.....#", "astar", "8", "manhattan", 1, False, "a diagonal"),
        ("S.E", "astar", "8", "manhattan", 0.7, True, "by 0.7, Manhattan distance is"),
        ("S9E", "astar", "4", "manhattan", 1, True, "is consistent"),
        *(
            ("S9E", "astar", "8-cut", h, 1, True, "is consistent")
            for h in ("octile", "euclidean", "chebyshev")
        ),
        ("S.E", "astar", "4", "chebyshev", 1.1, False, "Multiplied by 1.1"),
        ("S.E", "bfs", "4", None, 1, True, "the same"),
        ("S2E", "bfs", "4", None, 1, False, "cost more"),
        ("S.E", "bfs", "8", None, 1, False, "a diagonal"),
        ("S.E", "jps", "8", None, 5, True, "Octile"),
        ("S.E", "jps", "8", "manhattan", 1, False, "a diagonal"),
        ("S2E", "jps", "8", None, 1, False, "weights"),
        ("S2E", "swarm", "4", None, 1, False, "has h in it"),
    ],
)
def test_the_guarantee_and_its_reason(rows, name, moves, heuristic, weight, holds, reason):
    run = run_of(
        rows, name, moves, chosen_heuristic=HEURISTICS.get(heuristic), heuristic_weight=weight
    )
    assert run.guarantee.holds is holds
    assert reason in run.guarantee.reason


def test_the_heuristics():
    expected = {"manhattan": 7, "octile": 1 + 3 * math.sqrt(2), "euclidean": 5, "chebyshev": 4}
    for name, distance in expected.items():
        run = run_of(
            "S..../...../...../....E",
            "astar",
            chosen_heuristic=HEURISTICS[name],
            heuristic_weight=2,
        )
        first = run.expansion(1)
        assert (first.h, first.f) == pytest.approx((distance, 2 * distance))


@every_search
def test_a_second_search_finds_the_same(search):
    graph = run_of("S.E", search.name).graph
    assert [SearchTrace(graph, search).cost for _ in range(2)] == [2, 2]


@every_search
def test_start_on_the_goal_costs_nothing(search):
    run = run_of(replace(board_of("S.E"), goal=Cell(0, 0)), search.name)
    assert (run.cost, path_of(run), len(run.expanded)) == (0, [(0, 0)], 3 if search.is_field else 1)


@every_search
def test_the_second_leg_is_skipped_when_the_first_fails(search):
    run = run_of("SE#!", search.name)
    assert (run.cost, len(run.legs)) == (None, 1)


@every_search
def test_only_the_searches_that_say_so_ignore_weights(search):
    heeded = [
        run_of(board, search.name).expanded != run_of(board.reweighted(1), search.name).expanded
        for board in map(random_board, range(40))
    ]
    assert any(heeded) == (search.weights is not Weights.IGNORED)


def test_depth_first_returns_the_way_that_it_walked():
    assert path_of(run_of("S./E.", "dfs")) == [(0, 0), (1, 0), (1, 1), (0, 1)]


def test_equal_costs_tie_exactly_on_diagonals():
    for width, height in product((30, 77), (9, 41)):
        board = replace(
            Board.empty(width, height), start=Cell(0, 0), goal=Cell(width - 1, height - 1)
        )
        assert len(run_of(board, "astar", "8").expanded) == max(width, height)


@every_search
def test_a_frontier_found_from_an_earlier_one_is_the_same(search, monkeypatch):
    monkeypatch.setattr(frontiers, "FEWEST_BETWEEN_CHECKPOINTS", 2)
    for seed in range(8):
        graph = BoardGraph(random_board(seed), random_rules(seed, search))
        with_checkpoints, plain = SearchTrace(graph, search), SearchTrace(graph, search).finish()
        while not with_checkpoints.finished:
            with_checkpoints.advance(1)
        for step in range(plain.step_count + 1):
            assert SearchState(with_checkpoints, step).queue(999) == SearchState(plain, step).queue(
                999
            )
