"""Drawing a route."""

import random
from itertools import pairwise

import networkx
import pytest

from game.puzzles.catalogue import puzzle_named
from game.subjects.grid.model.board import Cell
from game.subjects.grid.model.drawn_route import DrawnRoute
from game.subjects.grid.model.rules import Moves
from tests.driver import Driver
from tests.files.test_puzzles import ROUTES
from tests.oracles import graph_of, random_board
from tests.scenes.test_puzzles import has_playback_bar, words

KEYS = {(0, -1): "Up", (0, 1): "Down", (-1, 0): "Left", (1, 0): "Right"}


def drag(app, *cells):
    return app.drag(*(app.controller.stage.tilings[0].centre(*cell) for cell in cells))


def cheapest_route(board):
    graph, route = graph_of(board), [board.start]
    for leg in pairwise(board.markers.values()):
        route += networkx.dijkstra_path(graph, *leg)[1:]
    return route


@pytest.mark.parametrize("puzzle", ROUTES, ids=lambda puzzle: puzzle.name)
@pytest.mark.parametrize("by_mouse", [False, True])
def test_the_cheapest_route_wins_three_stars(puzzle, by_mouse):
    app, route = Driver("puzzle", puzzle.name), cheapest_route(puzzle.content.board)
    if by_mouse:
        drag(app, *route)
    else:
        app.keys(" ".join(KEYS[b.x - a.x, b.y - a.y] for a, b in pairwise(route)))
    assert app.controller.routes.result().stars == app.shell.puzzles.stars(puzzle) == 3


@pytest.mark.parametrize("moves", Moves)
def test_any_drag_makes_a_legal_route_at_its_true_cost(moves):
    for seed in range(40):
        board, dice = random_board(seed), random.Random(seed)
        route, graph = DrawnRoute(board, moves, (board.start,)), graph_of(board, moves)
        for _drag in range(12):
            route = route.dragged_to(
                Cell(dice.randint(-1, board.width), dice.randint(-1, board.height))
            )
            assert route.cost == pytest.approx(networkx.path_weight(graph, route.cells, "weight"))


def test_the_cost_runs_and_backing_up_undoes():
    app = Driver("puzzle", "routes-1")
    assert {"6", " / 10"} <= set(words(drag(app, (1, 2), (3, 2))))
    assert drag(app, (3, 2), (2, 2), (2, 0)).controller.mode.route.cost == 3
    assert app.keys("Down").controller.mode.route.head == (2, 1)
    assert app.keys("Backspace").controller.mode.route.head == (2, 2)
    assert app.keys("Ctrl+Z").controller.mode.route.head == (2, 1)
    assert len(app.click("Restart").controller.mode.route.cells) == 1


def test_a_wall_stops_the_route_and_nothing_is_painted():
    app = Driver("puzzle", "routes-3")
    drag(app, (1, 2), (1, 0)).keys("Up B C M X")
    assert app.scene.setup == puzzle_named("routes-3").document().content


def test_the_search_is_hidden_until_it_is_asked_for_and_then_plays_beside_the_route():
    app = Driver("puzzle", "routes-2").keys("Space End").wait(1)
    assert not has_playback_bar(app) and app.player.at_start
    assert app.keys("Right " * 8).controller.routes.result().stars == 2
    assert app.wait(3).player.at_start and "There is a cheaper route" in app.sentence
    assert has_playback_bar(app) and app.click("Show the answer").player.playing
    assert app.wait(12).sentence == "The path of A* costs 14, and your route costs 16."
    theme, centre = app.shell.preferences.theme, app.controller.stage.tilings[0].centre
    colours = [tuple(app.screen.surface.get_at([*map(int, centre(5, y))]))[:3] for y in (1, 3)]
    assert colours == [theme.path, theme.accent]
    assert not has_playback_bar(app.click("Play again")) and "best 16" in words(app)


def test_the_goal_does_not_count_before_the_bomb_and_the_way_back_may_overlap(board_file):
    app = Driver("grid", board_file("S.E.!")).keys("Y").keys("Right Right")
    assert app.controller.routes.result() is None and "bomb first" in app.message
    assert (
        app.keys("Right Right Left Left").controller.routes.result().title == "Your route costs 6"
    )


def test_try_it_yourself_keeps_the_sandbox_as_it_was(board_file):
    app = Driver("grid", board_file("S../.#./..E"), "--algorithm", "bfs,dfs", "--moves", "8-cut")
    sandbox = app.scene.setup
    app.click("Mazes, examples and the board’s size").click("Try it yourself").keys(
        "Right PageDown Down"
    )
    assert app.controller.routes.result().stars == 3 and app.shell.puzzles.total_stars == 0
    assert app.click("Back to the sandbox").scene.setup == sandbox
    assert Driver("grid", board_file("S#E")).keys("Y").message == "The search finds no path."


def test_route_puzzles_do_not_push_a_drawing_out_of_earlier_work(tmp_path):
    app = Driver("grid", data_folder=tmp_path)
    drawing = drag(app, (2, 2), (9, 2)).scene.setup
    for puzzle in ROUTES[:3]:
        app.shell.puzzles.play(puzzle)
        drag(app.wait(0.5), *cheapest_route(puzzle.content.board))
    assert len(list((tmp_path / "earlier").iterdir())) == 1
    assert app.keys("Y").scene.setup == drawing


def test_the_sandbox_and_a_half_drawn_route_both_wait_through_a_relaunch(tmp_path):
    app = Driver("grid", data_folder=tmp_path)
    drawing = drag(app, (2, 2), (9, 2)).scene.setup
    app.shell.puzzles.play(ROUTES[0])
    route = app.frame().keys("Up Right").scene.setup
    app.shell.close()
    app = Driver(data_folder=tmp_path)
    assert app.click("Grid").scene.setup == drawing
    assert app.keys("Ctrl+P").click("Continue: Routes 1").scene.setup == route


def test_undo_does_not_call_a_worse_route_the_best():
    app = Driver("puzzle", "routes-2").keys("Right " * 8)
    worse = app.scene.setup
    drag(app.click("Play again"), *cheapest_route(worse.board))
    assert app.controller.routes.result().record == "Your best yet!"
    app.keys("Ctrl+Z Ctrl+Z")
    assert app.scene.setup == worse and app.controller.routes.result().record == ""


def test_a_new_maze_can_be_tried_before_it_is_searched():
    assert Driver("grid").keys("M").keys("End").keys("Y").controller.routes.is_drawing


def test_a_board_that_text_would_change_is_not_copied(board_file):
    app = drag(Driver("grid", board_file("S.9E/....")), (3, 0), (2, 0)).keys("Y")
    assert app.click("Copy the puzzle").screen.clipboard is None and "under a marker" in app.message
