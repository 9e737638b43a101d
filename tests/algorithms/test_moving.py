"""The walker and the crowd, against fresh searches by networkx."""

import random
from dataclasses import replace
from itertools import pairwise

import networkx
import numpy as np
import pytest

from game.subjects.grid.model.board import Board, Cell
from game.subjects.grid.model.changes import BoardHistory
from game.subjects.grid.model.racers import parse_racer
from game.subjects.grid.model.rules import Moves, Rules
from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.timelines.moving import CrowdTimeline, WalkerTimeline
from tests import oracles
from tests.oracles import board_of, graph_of, open_neighbours, painted


def rough_board(seed):
    dice = random.Random(seed)
    cells = bytearray(dice.choice([0, 0, 1, 1, 1, 1, 1, 1, 2 + seed % 7]) for _ in range(15 * 11))
    cells[0] = cells[-1] = 1
    return Board(15, 11, bytes(cells), Cell(0, 0), Cell(14, 10))


def with_edits(board, seed):
    """Returns a history of random strokes and drags of the goal, and the board at each move."""
    dice, history, boards = random.Random(seed), BoardHistory(board), {0: board}
    for move in sorted(dice.sample(range(1, 20), seed % 5)):
        cells = [Cell(dice.randrange(15), dice.randrange(1, 11)) for _ in range(12)]
        edited = painted(board, cells, dice.choice([0, 0, 1, 6]))
        edited = replace(edited, goal=cells[0]) if dice.random() < 0.3 else edited
        history, board = history.edited(board, edited, move), edited
        boards[move] = board
    return history, lambda move: boards[max(each for each in boards if each <= move)]


def timeline_of(kind, name, history, rules):
    setup = GridSetup(history.first, (parse_racer(name),), rules).with_history(history)
    (timeline := kind(setup)).compute()
    return timeline


def costs_to(board, goal, moves):
    return networkx.single_source_dijkstra_path_length(graph_of(board, moves).reverse(), goal)


@pytest.mark.parametrize("moves", Moves)
def test_after_every_move_the_plan_costs_what_a_fresh_search_of_the_known_map_does(moves):
    replans, endings = 0, set()
    for seed in range(40):
        history, board_at = with_edits(rough_board(seed), seed)
        sight = [1, 2, 3, None][seed % 4]
        timeline = timeline_of(WalkerTimeline, "dstar-lite", history, Rules(moves, sight=sight))
        walk, cell_of = timeline.walk, timeline.trace.graph.cell
        known, plan, changed, cost = np.ones((11, 15), np.uint8), [], 0, 0
        for move in range(len(walk)):
            board, here = board_at(move), cell_of(walk[move].node)
            for y, x in np.ndindex(known.shape):
                is_seen = max(abs(x - here.x), abs(y - here.y)) <= (sight or 99)
                if is_seen and (board.terrain[y, x] or (x, y) != here):
                    known[y, x] = board.terrain[y, x]
            known[board.goal[::-1]] = max(1, known[board.goal[::-1]])
            assert (walk.known(move) == known).all()
            believed = replace(board, cells=known.tobytes())
            least = costs_to(believed, board.goal, moves).get(here, np.inf)
            rest, plan = plan[1:], [*map(cell_of, walk.plan(move, 999))]
            assert not move or rest[0] == here
            changed += bool(move) and plan != rest
            assert (walk[move].plan_cost, walk[move].cost) == pytest.approx((least, cost))
            assert walk[move].replans == changed
            assert bool(plan) == (least < np.inf)
            if plan[1:]:
                assert (plan[0], plan[-1]) == (here, board.goal)
                graph = graph_of(believed, moves)
                assert networkx.path_weight(graph, plan, "weight") == pytest.approx(least)
                cost += oracles.move_cost(believed, here, plan[1])
        assert timeline.trace.found == (here == board.goal)
        replans, endings = replans + changed, endings | {timeline.trace.found}
    assert replans > 40 and True in endings


def test_the_first_plan_shows_each_cell_with_its_cost_to_the_goal_and_its_distance_to_the_walker():
    board = rough_board(1)
    rules = Rules(Moves.FOUR, sight=None)
    timeline = timeline_of(WalkerTimeline, "dstar-lite", BoardHistory(board), rules)
    least, steps = costs_to(board, board.goal, Moves.FOUR), timeline.walk[0].expansions
    assert steps > 20
    for step in range(1, steps + 1):
        cell, g, h, f, _parent = timeline.trace.expansion(step)
        assert (g, h, f) == pytest.approx((least[cell], sum(cell), least[cell] + sum(cell)))


def test_a_repair_touches_few_cells():
    board = painted(Board.empty(41, 23), [Cell(20, 11)], 0)
    timeline = timeline_of(WalkerTimeline, "dstar-lite", BoardHistory(board), Rules(Moves.EIGHT))
    first, last = timeline.walk[0], timeline.walk[timeline.length - 1]
    assert last.replans == 1 and 0 < last.expansions - first.expansions < 41 * 23 / 10


@pytest.mark.parametrize("moves", Moves)
def test_every_arrow_is_on_a_cheapest_path_and_no_walker_enters_a_wall(moves):
    for seed in range(10):
        history, board_at = with_edits(rough_board(seed), seed)
        timeline = timeline_of(CrowdTimeline, "flow-field", history, Rules(moves))
        graph, first = timeline.search.traces[0].graph, timeline.search.length
        for tick in range(0, 24, 2):
            board, field = board_at(tick), timeline.field(tick)
            board = replace(board, cells=board.terrain.tobytes())
            least = costs_to(board, board.goal, moves)
            cells = {graph.cell(node): node for node in np.flatnonzero(field.arrows)}
            assert cells.keys() == least.keys() - {board.goal}
            for cell, node in cells.items():
                to = graph.cell(node + field.arrows[node])
                assert to in open_neighbours(board, cell, moves)
                assert least[cell] == pytest.approx(oracles.move_cost(board, cell, to) + least[to])
            assert all(board[graph.cell(to)] for to in timeline.state(first + tick + 1).targets)


def test_a_crowd_that_takes_over_from_an_earlier_one_is_the_same_as_a_fresh_one():
    history, board_at = with_edits(rough_board(4), 4)
    earlier = timeline_of(CrowdTimeline, "flow-field", history, Rules())
    earlier.state(earlier.length)
    history = history.edited(board_at(9), painted(board_at(9), [Cell(13, 9), Cell(7, 7)], 0), 9)
    fresh = timeline_of(CrowdTimeline, "flow-field", history, Rules())
    (reused := CrowdTimeline(fresh.search.setup.with_history(history), earlier)).compute()
    for position in fresh.length, fresh.search.length + 9:
        assert all(map(np.array_equal, fresh.state(position), reused.state(position)))


def test_an_edit_after_a_rewind_keeps_later_drawing_but_has_the_last_word_on_its_own_cells():
    boards = [board_of(rows) for rows in ("S...E", "S#..E", "S###E")]
    history = BoardHistory(boards[0])
    for move, (old, new) in zip((3, 7), pairwise(boards), strict=True):
        history = history.edited(old, new, move)
    history = history.edited(boards[1], board_of("S#5.E"), 5)
    assert [board for _move, board in history.boards()] == [
        board_of(rows) for rows in ("S#..E", "S#5.E", "S#5#E")
    ]
