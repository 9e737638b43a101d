"""Trackpads and touch screens."""

import pygame
import pytest
from pygame import FINGERDOWN, FINGERMOTION, FINGERUP

from tests.driver import Driver
from tests.scenes.game import A, B, C, Game
from tests.scenes.sandbox import Sandbox

MIDDLE = (450, 380)


def slide(app, start, *points):
    app.touch(FINGERDOWN, 1, start)
    for point in points:
        app.touch(FINGERMOTION, 1, point)
    return app.touch(FINGERUP, 1, (start, *points)[-1]).frame()


def touched(app):
    """The controls have grown already, as they do after the first touch."""
    app.screen.is_touched = True
    return app.post(pygame.WINDOWEXPOSED).wait(0.5)


def two_fingers(app, first, second):
    """Each is where a finger lands and where it lifts. They move in turn, as real ones report."""
    fingers = {1: pygame.Vector2(first[0]), 2: pygame.Vector2(second[0])}
    for finger, point in fingers.items():
        app.touch(FINGERDOWN, finger, point)
    for step in range(1, 21):
        for finger, (start, end) in (1, first), (2, second):
            app.touch(FINGERMOTION, finger, pygame.Vector2(start).lerp(end, step / 20))
    return app.touch(FINGERUP, 1, first[1]).touch(FINGERUP, 2, second[1]).frame()


def landmarks(app):
    """Two places of the picture, in the window."""
    if app.scene.name == "grid":
        return [pygame.Vector2(app.controller.stage.tilings[0].centre(x, 10)) for x in (18, 22)]
    boxes = {node.call.called_at: node.box for node in app.controller.stage.panes[0]}
    return [pygame.Vector2(boxes[step].centre) for step in (1, 2)]


def width_of(app):
    one, other = landmarks(app)
    return abs(one.x - other.x)


@pytest.fixture(params=[["grid"], ["fibonacci", 5]], ids=lambda argv: argv[0])
def stage(request):
    return Driver(*request.param)


def test_ten_notches_in_tenths_scroll_a_list_as_far_as_ten_whole_ones():
    def row_reached(notches, times):
        grid = Sandbox("--algorithm", "bfs").keys("L")
        point = grid.controller.table.rect.centre
        for _ in range(times):
            grid.scroll(point, notches)
        return grid.click(point).player.position

    assert row_reached(-0.1, 100) == row_reached(-1, 10) == row_reached(0, 0) + 30


@pytest.mark.parametrize(("up", "right"), [(0.1, 0), (0, 0.1), (-0.05, -0.1), (0, 1)])
def test_a_trackpad_pans_in_every_direction_and_does_not_zoom(stage, up, right):
    before, notch = landmarks(stage), stage.controller.stage.scroll_per_notch
    for _ in range(times := 1 if right == 1 else 10):
        stage.scroll(MIDDLE, up, right)
    for was, now in zip(before, landmarks(stage.wait(0.5)), strict=True):
        assert tuple(now - was) == pytest.approx(
            (-right * times * notch, up * times * notch), abs=1
        )


def test_a_whole_notch_pans_within_a_stroke_of_the_trackpad_and_zooms_after_it(stage):
    width = width_of(stage)
    assert width_of(stage.scroll(MIDDLE, 0.2).scroll(MIDDLE, 1).wait(1)) == pytest.approx(width)
    assert width_of(stage.scroll(MIDDLE, 1).wait(1)) == pytest.approx(width * 1.25, abs=1)


def test_with_ctrl_a_trackpad_zooms_and_with_shift_a_wheel_pans(stage):
    width = width_of(stage)
    stage.key_down("Ctrl+J")
    for _ in range(10):
        stage.scroll(MIDDLE, 0.1)
    assert width_of(stage.key_up().wait(1)) == pytest.approx(width * 1.25, abs=1)
    before = landmarks(stage)[0]
    stage.key_down("Shift+J").scroll(MIDDLE, 1).key_up().wait(1)
    assert tuple(landmarks(stage)[0] - before) == pytest.approx(
        (0, stage.controller.stage.scroll_per_notch), abs=1
    )


def test_a_drag_with_ctrl_pans_the_board_and_a_click_with_it_still_presses_a_button():
    grid = Sandbox().key_down("Ctrl+J")
    x, y = grid.at(5, 5)
    grid.drag((x, y), (x + 40, y + 25))
    assert (grid.walls, grid.at(5, 5)) == (set(), pytest.approx((x + 40, y + 25), abs=1))
    assert grid.click("Bomb").board.bomb


def test_a_finger_plays_hanoi_by_sliding_and_by_tapping():
    game = Game("--disks", 2)
    slide(game, game.top_of(A), game.layout.above(A), game.layout.above(B))
    for peg in A, C, B, C:
        slide(game, game.layout.slot(peg, 0))
    assert game.position == "CC"


def test_a_finger_paints_and_presses_once_and_leaves_nothing_lit():
    grid = Sandbox()
    x, y = grid.at(3, 3)
    grid.post(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=1, touch=True)
    grid.post(pygame.MOUSEBUTTONUP, pos=(x, y), button=1, touch=True)
    slide(grid, (x, y), grid.at(4, 3), grid.at(5, 3))
    assert grid.walls == {(3, 3), (4, 3), (5, 3)}
    assert slide(grid, grid.control("Bomb").rect.centre).board.bomb
    assert grid.shell.controls.hovered is None


def test_two_fingers_pan_and_change_nothing(stage):
    before, setup = landmarks(touched(stage)), stage.scene.setup
    two_fingers(stage, ((400, 300), (450, 330)), ((500, 300), (550, 330)))
    for was, now in zip(before, landmarks(stage), strict=True):
        assert tuple(now - was) == pytest.approx((50, 30), abs=1)
    assert (stage.scene.setup, stage.player.position) == (setup, 0)


def test_two_fingers_zoom_about_the_point_between_them():
    grid = touched(Sandbox())
    (x, y), width = grid.at(20, 10), width_of(grid)
    two_fingers(grid, ((x - 50, y), (x - 100, y)), ((x + 50, y), (x + 100, y)))
    assert width_of(grid) == pytest.approx(2 * width, abs=2)
    assert (grid.at(20, 10), grid.walls) == (pytest.approx((x, y), abs=2), set())


def test_a_second_finger_ends_a_stroke_and_the_one_left_down_does_not_start_another():
    grid = Sandbox()
    grid.touch(FINGERDOWN, 1, grid.at(3, 3)).touch(FINGERMOTION, 1, grid.at(4, 3))
    grid.touch(FINGERDOWN, 2, grid.at(9, 9)).touch(FINGERUP, 2, grid.at(9, 9))
    grid.touch(FINGERMOTION, 1, grid.at(8, 3)).touch(FINGERUP, 1, grid.at(8, 3)).frame()
    assert grid.walls == {(3, 3), (4, 3)}


def test_a_finger_that_slides_over_a_list_scrolls_it_and_chooses_nothing():
    grid, other = (touched(Sandbox("--algorithm", "bfs").keys("L")) for _ in range(2))
    x, y = grid.controller.table.rect.centre
    assert slide(grid, (x, y + 105), (x, y)).player.position == 0
    unscrolled = slide(other, (x, y)).player.position
    assert slide(grid, (x, y)).player.position == unscrolled + 5
