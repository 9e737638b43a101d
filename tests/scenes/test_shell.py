from collections import Counter

import pygame
import pytest

from game.core.player import Preset
from game.ui.theme import LIGHT
from tests.driver import Driver

SCENES = [
    ["hanoi", "--disks", 5, "--step", 10],
    ["fibonacci", "--step", 10],
    ["grid", "--step", 10],
]
SPEED = "Speed, and playing backwards"
every_scene = pytest.mark.parametrize("argv", SCENES, ids=lambda argv: argv[0])


@every_scene
@pytest.mark.parametrize(
    ("key", "button", "position"),
    [
        ("Right", "One step forward", 11),
        ("PageUp", "One step back", 9),
        ("Home", "First step", 0),
        ("End", "Last step", None),
        ("Space", "Play or pause", None),
    ],
)
def test_the_transport_works_alike_by_key_and_by_mouse(argv, key, button, position):
    for use in (lambda app: app.keys(key), lambda app: app.click(button)):
        app = use(Driver(*argv, "--speed", 200, "--window", "800x600")).wait(2, fps=4)
        assert app.player.position == (app.player.timeline.length if position is None else position)


@every_scene
def test_the_scrubber_follows_a_drag_past_its_ends(argv):
    app = Driver(*argv, "--run")
    x, y = app.control("Drag to any step").rect.centre
    app.press((x, y)).frame()
    assert abs(app.player.position - app.player.timeline.length / 2) <= 0.5
    assert app.move((-50, 0)).frame().player.at_start
    assert app.move((5000, 0)).frame().player.at_end


def test_a_run_plays_backwards_by_key_and_by_mouse():
    for use in (
        lambda app: app.keys("Shift+Space"),
        lambda app: app.click(SPEED).click("Play backwards"),
    ):
        assert use(Driver("fibonacci", "--step", 10, "--speed", 200)).wait(2).player.at_start


def test_a_long_run_can_finish_in_half_a_minute():
    app = Driver("hanoi", "--disks", 20, "--step", 1).click(SPEED).click("Finish in half a minute")
    assert not app.wait(29, fps=4).player.at_end
    assert app.wait(2, fps=4).player.at_end


def test_an_extreme_speed_stays_with_its_run():
    app = Driver("fibonacci", 20, "--step", 10, "--speed", 5000).keys("-")
    assert app.player.speed is Preset.AVERAGE
    assert (
        app.click(SPEED).click("Fast").keys("Right").wait(1).keys("-").player.speed is Preset.FAST
    )


def test_ctrl_q_quits_even_from_a_text_field():
    assert not Driver("fibonacci").keys("Ctrl+G").keys("Ctrl+Q").app.running


def test_speed_goes_past_the_presets_by_key_and_by_mouse():
    app = Driver("hanoi", "--step", 1).click(SPEED).click("Fast")
    assert app.keys("Up").player.rate > 3.4
    assert app.click(SPEED).click("Slower").player.speed is Preset.FAST


def test_a_held_arrow_repeats_and_a_held_space_does_not():
    app = Driver("fibonacci").key_down("Right").key_down("Right").key_down("Right").key_up()
    assert app.wait(1).player.position == 3
    assert app.key_down("Space").key_down("Space").frame().player.playing


def test_a_scene_stands_still_while_another_shows():
    app = Driver("hanoi", "--run").wait(0.5).keys("Ctrl+3")
    moment = app.shell.scenes.benches["hanoi"].player.moment
    assert app.wait(1).shell.scenes.benches["hanoi"].player.moment == moment
    assert app.click("Tower of Hanoi").wait(1).player.moment > moment


def test_escape_closes_one_thing_at_a_time_then_goes_home():
    app = Driver("hanoi").keys("a F1")
    hanoi = app.scene
    assert app.keys("Esc").shell.controls.popup is None
    assert hanoi.controller.hand.held
    assert app.keys("Esc").scene is hanoi
    assert app.keys("Esc").scene is app.shell.home


def test_a_click_outside_a_menu_only_closes_it():
    app = Driver("grid")
    board = app.scene.setup.board
    app.click("Choose the search").click((600, 300))
    assert (app.shell.controls.popup, app.scene.setup.board) == (None, board)


@every_scene
def test_tab_reaches_every_control_and_each_has_a_tooltip(argv):
    app = Driver(*argv, "--window", "800x600")
    controls = [widget for widget in app.shell.controls.widgets if widget.focusable]
    assert [app.keys("Tab").shell.controls.focused for _ in controls] == controls
    assert all(widget.tip() for widget in controls if widget is not app.controller.stage)


def test_a_menu_works_from_the_keyboard_and_gives_the_focus_back():
    app = Driver("grid")
    menu = app.control("Choose the search")
    while app.shell.controls.focused is not menu:
        app.keys("Tab")
    app.keys("Enter Down Down Enter")
    assert (app.scene.setup.searches[0].name, app.shell.controls.focused) == ("dijkstra", menu)


def test_a_press_that_slides_off_a_button_does_nothing():
    app = Driver()
    centre = app.click("Settings, language and help").control("Light theme").rect.centre
    assert app.drag(centre, (600, 70)).shell.preferences.theme is not LIGHT
    assert app.click(centre).shell.preferences.theme is LIGHT


def test_a_tooltip_appears_after_a_pause_with_no_further_input():
    app = Driver("hanoi")
    early = app.move(app.control("Undo").rect.centre).wait(0.4).pixels()
    assert app.wait(0.5).pixels() != early


@every_scene
def test_no_key_has_two_meanings(argv):
    sections = Driver(*argv).shell.shortcuts
    keys = Counter(key for section in sections for each in section.commands for key in each.keys)
    assert max(keys.values()) == 1


@pytest.mark.parametrize("size", [(1, 1), (200, 900), (640, 480), (3840, 2160)])
def test_clicks_still_land_after_any_resize(size):
    app = Driver()
    app.screen.resize(size)
    for name in "Tower of Hanoi", "Call tree", "Pathfinding":
        if app.frame().screen.is_compact:
            app.click("Choose a scene")
        assert app.click(name).scene is app.shell.scenes.tabs[name]


def test_the_wheel_is_not_also_a_click():
    app = Driver()
    app.drag(app.click("Settings, language and help").control("Light theme").rect.centre, button=4)
    assert app.shell.preferences.theme is not LIGHT


def test_letter_shortcuts_work_on_a_russian_layout():
    app = Driver("hanoi").keys("a c")
    ya = {"key": ord("я"), "unicode": "\x1a", "scancode": pygame.KSCAN_Z}
    assert app.post(pygame.KEYDOWN, mod=pygame.KMOD_LCTRL, **ya).frame().player.position == 0


@every_scene
def test_a_step_on_and_a_step_back_in_one_frame_cancel_out(argv):
    app = Driver(*argv).keys("Home").keys("Right Left").wait(1)
    assert (app.player.moment, app.message) == ((0, 0), None)


def test_a_control_that_has_been_clicked_keeps_its_tooltip_to_itself():
    app = Driver("hanoi", "--step", 1).click("One step back").wait(3)
    assert app.pixels() == app.wait(1).pixels()
