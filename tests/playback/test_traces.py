"""Racers with their own settings, paths of waypoints, and closing a timeline."""

import gc
import math
import weakref
from dataclasses import replace

import numpy as np
import pytest

from game.core.player import Player
from game.subjects.grid.model.board import Board, Cell
from game.subjects.grid.model.graph import BoardGraph
from game.subjects.grid.model.racers import Racer
from game.subjects.grid.model.rules import Moves, Rules
from game.subjects.grid.model.searches.table import SEARCHES
from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.model.trace import SearchTrace
from game.subjects.grid.timelines.search import SearchTimeline

A_STAR = SEARCHES["astar"]


def test_a_racer_has_its_own_settings_and_the_boards_moves():
    racers = Racer(A_STAR), Racer(A_STAR, heuristic_weight=0), Racer(SEARCHES["dijkstra"])
    timeline = SearchTimeline(GridSetup(racers=racers, rules=Rules(Moves.EIGHT)))
    timeline.compute()
    usual, without_h, dijkstra = (t.expanded_nodes(0, 9999).tolist() for t in timeline.traces)
    assert without_h == dijkstra and len(usual) < len(dijkstra)


def test_a_hop_at_any_angle_ends_where_it_should():
    graph = BoardGraph(Board.empty(9, 9), Rules())
    waypoints = np.array([graph.node(Cell(*at)) for at in [(0, 0), (5, 2), (7, 4)]], np.uintc)
    assert graph.coordinates(graph.filled_in(waypoints)) == [[0, 0], [5, 2], [6, 3], [7, 4]]


@pytest.mark.parametrize("weight", [1, 3])
def test_a_search_may_go_straight_to_the_goal(weight):
    def straight(leg):
        front = leg.forward
        front.reach(front.target, front.root, 1)
        yield front.close(front.root)
        yield front.close(front.target)

    board = Board(6, 3, bytes([weight]) * 18, Cell(0, 0), Cell(5, 2))
    trace = SearchTrace(BoardGraph(board, Rules()), replace(A_STAR, run=straight))
    assert trace.graph.coordinates(trace.path) == [[0, 0], [5, 2]]
    assert trace.cost == trace.expansion(2).g == pytest.approx(weight * math.hypot(5, 2))


def test_a_replaced_timeline_frees_its_search_at_once():
    (timeline := SearchTimeline(GridSetup())).compute()
    player, held = Player(timeline, lambda: None), weakref.ref(timeline.state(3)[0].trace)
    gc.disable()
    try:
        player.load(SearchTimeline(GridSetup()))
        assert held() is None
    finally:
        gc.enable()
