from itertools import count

import pygame
import pytest

from game.subjects.grid.model.board import Cell
from game.subjects.grid.model.searches.table import SEARCHES
from game.ui.theme import DARK
from tests.oracles import cheapest_cost
from tests.scenes.sandbox import Sandbox


def test_one_mouse_event_across_ten_cells_draws_ten_walls_and_one_undo_takes_them_back():
    grid = Sandbox().stroke((3, 2), (12, 2))
    assert grid.walls == {(x, 2) for x in range(3, 13)}
    assert grid.wait(0.5).colour(7, 2) == DARK.wall
    assert grid.keys("Ctrl+Z").walls == set()


def test_a_drag_from_a_wall_erases_and_so_does_the_eraser():
    grid = Sandbox().stroke((3, 2), (8, 2)).stroke((3, 2), (4, 2))
    assert grid.click("Erase").stroke((12, 2), (7, 2)).walls == {(5, 2), (6, 2)}


@pytest.mark.parametrize("how", ["released outside", "focus lost"])
def test_nothing_is_still_painting_on_coming_back(how):
    grid = Sandbox()
    grid.press(grid.at(3, 2))
    grid.release(seen=False) if how == "released outside" else grid.post(pygame.WINDOWFOCUSLOST)
    assert grid.move(grid.at(9, 2)).move(grid.at(9, 9)).frame().walls == {(3, 2)}


def test_a_wall_across_a_running_search_restarts_it_at_the_same_step():
    grid = Sandbox("--run").wait(2.1)
    position = grid.player.position
    grid.stroke((14, 4), (14, 18))
    assert (grid.player.position, grid.player.playing) == (position, True)
    assert not set(grid.keys("End").path) & grid.walls
    assert len(grid.path) - 1 == cheapest_cost(grid.board) == 36


def test_after_a_run_an_edit_is_solved_in_the_same_frame_however_slow_the_machine():
    grid = Sandbox("--step", "end", "--algorithm", "bfs", stopwatch=count().__next__).stroke(
        (30, 11), (30, 3)
    )
    assert grid.player.at_end
    assert grid.colour(*grid.path[14]) == DARK.path


def test_the_goal_opens_a_wall_while_it_covers_it_and_gives_it_back():
    grid = Sandbox("--step", "end").stroke((33, 11))
    grid.press(grid.at(30, 11)).move(grid.at(33, 11)).frame()
    assert grid.path[-1] == (33, 11)
    grid.move(grid.at(35, 11)).release().frame()
    assert (grid.board.goal, grid.walls) == ((35, 11), {(33, 11)})
    assert (33, 11) not in grid.path


def test_the_start_stops_beside_the_goal_and_is_still_the_one_being_dragged():
    grid = Sandbox()
    grid.press(grid.at(10, 11)).move(grid.at(30, 11)).frame()
    assert (grid.board.start, grid.board.goal) == ((29, 11), (30, 11))
    grid.move((5000, -300)).release().frame()
    assert (grid.board.start, grid.board.goal) == ((40, 0), (30, 11))


def test_no_path_is_said_plainly_and_only_at_the_end(board_file):
    grid = Sandbox(board_file("S..#E"), "--step", 2)
    assert "no path" not in grid.scene.sentence()
    assert "There is no path" in grid.keys("End").scene.sentence()


@pytest.mark.parametrize("name", [search.title for search in SEARCHES.values()])
def test_each_search_runs_from_the_menu(name):
    grid = Sandbox("--size", "9x7", "--speed", "fast").choose_search(name)
    endings = {"Theta*": "Its straight", "Flow field": "Each walker", "D* Lite": "The walk cost 4"}
    ending = endings.get(name, f"{name} found a ")
    assert grid.click(f"Run {name}").wait(4, fps=4).sentence.startswith(ending)


@pytest.mark.parametrize(("speed", "seconds"), [("average", 8), ("fast", 2)])
def test_a_run_takes_the_promised_time_and_then_the_path_traces_itself(speed, seconds):
    grid = Sandbox("--algorithm", "dijkstra", "--run", "--speed", speed).wait(seconds + 0.5, fps=4)
    assert (grid.colour(11, 11), grid.colour(28, 11) == DARK.path) == (DARK.path, False)
    assert grid.wait(1).colour(28, 11) == DARK.path


def test_a_maze_grows_rewinds_is_solved_and_undoes():
    grid = Sandbox().stroke((5, 5)).choose_maze("Recursive division").wait(1)
    assert (grid.colour(5, 0), grid.colour(38, 20) == DARK.wall) == (DARK.wall, False)
    assert grid.keys("Home").wait(0.5).colour(5, 0) == DARK.floor
    grid.keys("End").click("Run A*").keys("End")
    assert len(grid.path) - 1 == cheapest_cost(grid.board)
    assert grid.keys("Ctrl+Z").walls == {(5, 5)}


def test_clearing_the_path_keeps_the_walls_and_clearing_the_walls_undoes():
    grid = Sandbox().stroke((5, 5)).keys("End R")
    assert (grid.player.position, grid.walls) == (0, {(5, 5)})
    assert grid.keys("C").walls == set()
    assert grid.keys("Ctrl+Z").walls == {(5, 5)}


def test_the_cell_under_the_pointer_is_the_one_painted_after_a_zoom_and_pan():
    grid = Sandbox("--size", "300x200").scroll((300, 300), 9).wait(0.5)
    grid.drag((500, 400), (437, 371), button=2).click((611, 222)).wait(0.5)
    (wall,) = grid.walls
    assert grid.controller.stage.tilings[0].cell_at((611, 222)) == Cell(*wall)
    assert grid.colour(*wall) == DARK.wall


@pytest.mark.parametrize("wall_x", [700, 701, 702])
def test_zoomed_out_a_thin_wall_and_the_path_still_show(board_file, wall_x):
    row = "." * wall_x + "#" + "." * (2400 - wall_x)
    middle = "S" + "." * 2399 + "E"
    grid = Sandbox(board_file("/".join([row] * 60 + [middle] + [row] * 60)), "--step", "end")
    assert grid.controller.stage.tilings[0].pixels < 0.5
    beside_wall = [grid.colour(wall_x + dx, 20) for dx in range(-4, 5)]
    assert max(beside_wall)[0] - min(beside_wall)[0] > 15
    assert DARK.path in [grid.colour(1500, 60 + dy) for dy in range(-4, 5)]
