from itertools import count

import pygame
import pytest

from game.core.document import parse_document
from game.subjects.grid.model.board import Board, Cell
from game.subjects.grid.model.mazes.table import MAZES
from game.ui.theme import DARK
from tests.oracles import cheapest_cost
from tests.scenes.sandbox import Sandbox


def test_holding_w_paints_weights_until_it_is_let_go():
    grid = Sandbox().keys("- -").key_down("W").stroke((1, 1), (2, 1)).key_up().stroke((3, 1))
    assert [grid.board[Cell(x, 1)] for x in (1, 2, 3)] == [7, 7, 0]


def test_losing_the_focus_with_w_held_stops_the_weights():
    grid = Sandbox().key_down("W").post(pygame.WINDOWFOCUSLOST).stroke((3, 1))
    assert grid.walls == {(3, 1)}


def test_the_weight_has_limits_and_can_be_given_to_every_weighted_cell():
    grid = Sandbox().click("Weight 9").stroke((1, 1)).keys("- " * 8)
    assert grid.message == "A weight is from 2 to 99."
    grid.stroke((2, 1)).keys("+ " * 3).open_size().click("Make them all 5")
    assert [grid.board[Cell(x, 1)] for x in (1, 2, 3)] == [5, 5, 1]


@pytest.mark.parametrize("obstacle", ["wall", "marker"])
def test_the_bomb_goes_to_the_nearest_free_cell_and_comes_off_again(obstacle):
    spot = Sandbox().click("Bomb").board.bomb
    grid = Sandbox().stroke(spot) if obstacle == "wall" else Sandbox().stroke((10, 11), spot)
    x, y = grid.click("Bomb").board.bomb
    assert abs(x - spot.x) + abs(y - spot.y) == 1
    assert (x, y) in grid.path
    assert grid.click("Bomb").board.bomb is None


def test_the_start_stops_beside_the_bomb_and_gives_back_a_weight():
    grid = Sandbox("--bomb", "14,11").keys("G").stroke((13, 11)).stroke((10, 11), (14, 11))
    assert (grid.board.start, grid.board.bomb) == ((13, 11), (14, 11))
    assert grid.stroke((13, 11), (2, 2)).board[Cell(13, 11)] == 9


def test_a_short_board_in_mid_drag_does_not_lose_the_run():
    grid = Sandbox("--algorithm", "dijkstra", "--step", 200, "--run", "--speed", 1)
    grid.press(grid.at(30, 11)).move(grid.at(11, 11)).frame().frame()
    assert grid.player.at_end
    grid.move(grid.at(30, 11)).release().frame()
    assert (grid.player.position, grid.player.playing) == (200, True)


def test_guess_first_clears_a_finished_run_where_it_would_have_solved_again():
    grid = Sandbox("--step", "end").click("Choose the search").click("Dijkstra")
    assert grid.player.at_end
    grid.click("Moves, heuristic and ties").choose("After an edit", "Guess first").keys(
        "Esc"
    ).stroke((20, 11))
    assert grid.player.at_start


def test_every_kind_of_edit_undoes_and_redoes_with_the_run():
    grid, seen = Sandbox("--size", "11x7"), []
    edits = [
        lambda: grid.stroke((4, 1), (4, 5)),
        lambda: grid.keys("X"),
        lambda: grid.keys("V"),
        lambda: grid.keys("V"),
        lambda: grid.keys("M"),
        lambda: grid.open_size().click("Fit the window").keys("Esc"),
        lambda: grid.keys("C"),
        lambda: grid.keys("Shift+C"),
    ]
    for edit in edits:
        seen.append(grid.scene.setup)
        assert edit().scene.setup != seen[-1]
    cleared = grid.board
    assert cleared == Board.empty(cleared.width, cleared.height)
    assert [grid.keys("Ctrl+Z").scene.setup for _ in edits] == seen[::-1]
    assert grid.keys("Ctrl+Y " * len(edits)).board == cleared


@pytest.mark.parametrize("clear", ["R", "C"])
def test_undoing_a_clear_brings_the_path_back(clear):
    grid = Sandbox().stroke((20, 11)).keys("End").keys(clear)
    assert grid.player.at_start
    assert grid.keys("Ctrl+Z").player.at_end
    assert grid.walls == {(20, 11)}
    assert grid.keys("Ctrl+Y").player.at_start


def test_a_drag_of_the_width_slider_loses_nothing_and_undoes_as_one():
    grid = Sandbox().stroke((40, 0))
    before, track = (
        grid.board,
        grid.open_size().control("Cells across").track,
    )
    grid.press((track.x, track.centre_y)).frame()
    assert grid.board.width == 5
    grid.move((track.x + track.width * 0.6, track.centre_y)).release().frame()
    assert (grid.board.width > 41, grid.walls) == (True, {(40, 0)})
    assert grid.keys("Ctrl+Z").board == before


def test_the_keyboard_paints_and_carries_markers():
    grid = Sandbox().keys("K").keys("Up Enter Right Right Shift+Right Shift+Right")
    assert grid.walls == {(10, 10), (12, 10), (13, 10), (14, 10)}
    grid.keys("Down Left Left Left Left Enter Down Down Enter Down")
    assert (grid.board.start, grid.player.position) == ((10, 13), 0)
    assert grid.keys("Ctrl+Z Ctrl+Z").walls == {(10, 10)}


def test_the_view_follows_the_cursor_and_cannot_lose_the_board():
    grid = Sandbox("--window", "800x600").keys("I I I I I K").keys("Down " * 11).wait(0.5)
    assert grid.controller.stage.view.holds(grid.at(10, 22))
    for _ in range(8):
        grid.drag((100, 150), (500, 450), button=3)
    assert grid.controller.stage.view.holds(grid.at(0, 0))


@pytest.mark.parametrize("maze", MAZES.values(), ids=MAZES)
def test_each_maze_builds_from_the_menu_and_shows_the_seed_that_remakes_it(maze, report):
    grid = Sandbox("--size", "12x9").choose_maze(maze.title).wait(0.5)
    seed = grid.scene.cards(DARK)[0].body.figures[1][0]
    grid.keys("End Space End")
    assert f"seed {seed}" in grid.scene.cards(DARK)[0].body.notes[1]
    again = report("grid", "--size", "12x9", "--maze", maze.name, "--seed", seed)
    assert [tuple(cell) for cell in again["runs"][0]["path"]] == grid.path
    assert again["optimal_cost"] == cheapest_cost(grid.board)


def test_a_typed_seed_rebuilds_the_maze_that_the_command_line_made():
    grid = Sandbox("--maze", "wilson", "--seed", 42)
    first = grid.board.cells
    assert grid.keys("M").scene.setup.origin.maze.name == "wilson"
    grid.open_size().click("The same seed and size give the same maze")
    assert grid.keys("4 2 Enter").board.cells == first


def test_a_stroke_does_not_wait_for_a_large_maze_to_be_worked_out():
    grid = Sandbox("--size", "201x201", stopwatch=count().__next__).keys("M").stroke((9, 9))
    assert (grid.controller.timeline.complete, grid.message[:17]) == (False, "The maze is still")


def test_quitting_and_saving_do_not_hold_a_frame_up_for_a_maze(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    clock = count(step=0.004).__next__
    grid = Sandbox("--size", "61x61", "--window", "800x600", stopwatch=clock, data_folder=tmp_path)
    assert "Building the maze: " in grid.keys("X M").sentence
    grid.shell.scenes.autosave.close()  # as quitting does
    assert not grid.keys("Ctrl+S").type("maze").keys("Enter").controller.timeline.complete
    grid.until((tmp_path / "maze.json").exists)
    assert parse_document((tmp_path / "maze.json").read_bytes()).content.board == grid.board
    assert grid.scene.setup.origin
