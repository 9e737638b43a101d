"""On a phone or a tablet, the interface is rearranged for a finger, and is never shrunk."""

from itertools import combinations

import pygame
import pytest

from game.core.resources import ASSETS
from game.subjects.hanoi.view.peg_layout import BIRD_HEIGHT
from game.ui.geometry import Rect
from game.ui.widgets.buttons import Button
from game.ui.widgets.menus import Dropdown
from game.ui.widgets.text_field import TextField
from game.workbench.call_tree.stage import TreeStage
from game.workbench.finish import FinishCard
from tests.driver import Driver
from tests.scenes.test_text import every_screen, in_every_language, screen, texts_of

PHONE, ON_ITS_SIDE, TABLET, WIDE_TABLET = (360, 640), (640, 360), (768, 1024), (1000, 680)


class Phone(Driver):
    """It has only a finger."""

    def __init__(self, *argv, size=PHONE):
        super().__init__(*argv, "--window", "x".join(map(str, size)))
        self.screen.is_touched = True
        self.wait(0.3)

    def slide(self, start, *points, lifts=True):
        self.touch(pygame.FINGERDOWN, 1, start).frame()
        for point in points:
            self.touch(pygame.FINGERMOTION, 1, point).frame(0.1)
        return self.touch(pygame.FINGERUP, 1, [start, *points][-1]).wait(0.3) if lifts else self

    def tap(self, *targets):
        for each in targets:
            self.slide(self.control(each).rect.centre if isinstance(each, str) else each)
        return self


def faults(app):
    """Returns what is out of reach, too small, cut off at the side, or on top of other text."""
    controls, found = app.shell.controls, []
    window = Rect(0, 0, *app.screen.size)
    if controls.popup and controls.popup.rect.height > window.height - 16:  # it scrolls
        window = window.inset(0, -5000)
    for widget in (each for each in controls.widgets if each.focusable):
        rect, name = getattr(widget, "whole", widget.rect), widget.tip() or widget
        if widget.rect.kept_in(window.inset(-1)) != widget.rect or rect.width > window.width:
            found.append(("out of reach", name))
        over = controls.widgets[controls.widgets.index(widget) + 1 :]
        if isinstance(widget, Button | Dropdown) and any(
            it.rect.holds(widget.rect.centre) for it in over
        ):
            found.append(("covered", name))
        if app.screen.is_touched and min(rect.width, rect.height) < 43.5:
            found.append(("too small to touch", name))
    stage, whole = getattr(app.scene, "stage", None), []
    for text, style, box, clip in texts_of(app):
        pans = isinstance(stage, TreeStage) and clip.kept_in(stage.view.inset(-2)) == clip
        pans |= any(
            isinstance(it, TextField) and it.rect.holds(clip.centre) for it in controls.widgets
        )
        if style.size < 12:
            found.append(("too small to read", text))
        if (
            not pans
            and box.y < app.screen.size[1]
            and (box.x < clip.x - 0.5 or box.right > clip.right + 0.5)
        ):
            found.append(("cut off", text))
        whole += [(text, box)] * (box.kept_in(clip) == box)
    pairs = combinations(whole, 2)
    return found + [(a, b) for (a, one), (b, other) in pairs if one.inset(0.5, 0).overlaps(other)]


def faults_everywhere(app, sizes=(PHONE, ON_ITS_SIDE)):
    found = {}
    for size in sizes:
        app.screen.resize(size)
        assert app.screen.zoom == 1
        for _ in in_every_language(app):
            found |= dict.fromkeys(faults(app), size)
    return found


@every_screen
def test_every_screen_fits(argv, keys):
    app = screen(argv, keys)
    assert not faults_everywhere(app, [(1280, 800)])
    app.screen.is_touched = True
    assert not faults_everywhere(app, (PHONE, ON_ITS_SIDE, TABLET, WIDE_TABLET))


@pytest.mark.parametrize("lesson", sorted(ASSETS.glob("lessons/*.toml")), ids=lambda it: it.stem)
def test_every_page_of_a_lesson_fits(lesson):
    app = Phone("open", lesson)
    for number in range(len(app.shell.tutor.progress.lesson.pages)):
        assert not faults_everywhere(app, (ON_ITS_SIDE, WIDE_TABLET, PHONE)), number
        app.keys("Ctrl+PageDown")


@pytest.mark.parametrize(("page", "keys", "cells"), [(3, "End", 10), (4, "Q", 20), (5, "End", 20)])
def test_the_table_lesson_has_room_for_every_cell_and_letter(page, keys, cells):
    app = Phone("open", ASSETS / "lessons" / "8-tables.toml")
    app.keys("Ctrl+PageDown " * (page - 1)).wait(0.5).keys(keys).wait(1)
    if keys == "Q":
        app.until(lambda: app.scene.predict.asking).wait(0.5)
    for _ in in_every_language(app):
        view = app.controller.table_stage.view
        drawn = [
            (text, box) for text, _style, box, _clip in texts_of(app) if view.holds(box.centre)
        ]
        assert {text for text, _box in drawn} >= {*"CATRS"}
        assert sum(text in ("0", "1", "2", "?") for text, _box in drawn) >= cells
        buttons = [each.rect for each in app.shell.controls.widgets if isinstance(each, Button)]
        assert not any(it.overlaps(box) for it in buttons for text, box in drawn if len(text) == 1)


def test_the_graph_lesson_has_room_for_every_cost_and_h():
    app = Phone("open", ASSETS / "lessons" / "7-graphs.toml")
    for page in app.shell.tutor.progress.lesson.pages:
        for _ in in_every_language(app):
            labels = app.controller.stage.pane(0).drawing.labels
            assert all(labels.costs), page.title
            assert all(labels.notes) or not app.scene.setup.graph.h, page.title
        app.keys("Ctrl+PageDown")


@pytest.mark.parametrize("scene", ["hanoi", "fibonacci", "trace", "grid", "puzzle"])
def test_every_menu_opens_at_a_tap_and_fits(scene):
    app = Phone(scene)
    assert sum(each.focusable and not each.scrolled_by for each in app.shell.controls.widgets) <= 30
    for menu in [each for each in app.shell.controls.widgets if isinstance(each, Dropdown)]:
        assert app.tap(menu.rect.centre).shell.controls.popup
        assert not faults(app), menu.tip()
        app.keys("Esc").wait(0.3)


@pytest.mark.parametrize("size", [PHONE, ON_ITS_SIDE, (844, 390)])
def test_the_finish_card_leaves_the_bird_in_view(size):
    app = Phone("hanoi", "--disks", 2, size=size).keys("a b a c b c").wait(4)
    (card,) = (each for each in app.shell.controls.widgets if isinstance(each, FinishCard))
    pegs = app.controller.hand.layout
    assert pegs.peg_top - BIRD_HEIGHT * pegs.bird_zoom >= card.rect.bottom and pegs.numbered


def test_a_game_is_won_by_touch():
    app = Phone().tap("Play")
    for peg in "ACABCBACBABCAC":
        app.tap(app.controller.hand.layout.lane("ABC".index(peg)).centre)
    assert app.wait(2).control("Next puzzle")


def test_a_new_board_has_the_shape_of_the_screen_and_is_drawn_on_and_solved_by_touch():
    app = Phone().tap("Grid")
    board, tiling = app.scene.setup.board, app.controller.stage.tilings[0]
    assert board.height > board.width
    app.slide(tiling.centre(3, 9), tiling.centre(11, 9)).tap("Last step").wait(1)
    # Round the wall: five cells to the side, ten up, and five back.
    assert app.controller.mode.states[0].trace.cost == 20


def test_the_cells_under_a_drawing_finger_are_shown_above_it():
    app = Phone().tap("Grid")
    tiling = app.controller.stage.tilings[0]
    x, y = tiling.centre(3, 12)
    app.slide(tiling.centre(1, 12), (x, y), lifts=False).wait(0.5)
    wall = app.shell.preferences.theme.wall
    assert app.screen.surface.get_at((round(x), round(y - 84)))[:3] == tuple(wall)[:3]


def test_a_menu_that_is_taller_than_the_screen_scrolls_by_a_swipe_and_follows_the_keys():
    app = Phone("fibonacci", size=ON_ITS_SIDE).tap("Choose the function")
    last = app.shell.controls.widgets[-1]
    assert last.rect.y > 360
    x = last.rect.centre_x
    for _ in range(3):
        app.slide((x, 330), (x, 300), (x, 30))
    assert last.rect.bottom <= 360
    assert app.keys("Down").frame().shell.controls.focused.rect.y >= 0


def test_the_inspector_is_a_sheet_under_the_stage():
    app = Phone("fibonacci")
    whole = app.scene.stage.rect
    app.tap("Inspector", "Call stack")
    assert app.scene.stage.rect.width == whole.width and app.scene.stage.rect.height < whole.height
    assert app.tap("Inspector").scene.stage.rect == whole


@pytest.mark.parametrize("size", [PHONE, ON_ITS_SIDE])
@pytest.mark.parametrize("item", ["Save…", "Export a picture…", "Earlier work…"])
def test_the_dialogs_of_the_file_menu_fit(size, item):
    app = Phone("grid", size=size).tap("Menu", "File…")
    app.control(item).activate(app.shell.controls)
    assert app.wait(0.5).shell.controls.popup.modal and not faults_everywhere(app, [size])


@pytest.mark.parametrize("size", [PHONE, ON_ITS_SIDE])
def test_the_drawing_tools_are_there_in_a_lesson(size):
    app = Phone("open", ASSETS / "lessons" / "3-sandbox.toml", size=size)
    assert app.tap("Paint weights").control("Paint weights").command.chosen()


def test_a_call_is_changed_from_the_toolbars_menu():
    app = Phone("trace").tap("More controls", "factorial(5)…").type("factorial(3)").tap("Go")
    assert app.scene.setup.code.call == "factorial(3)" and not app.shell.controls.popup


def test_the_controls_grow_once_a_large_screen_is_touched():
    app = Driver("grid")
    assert app.control("Options").rect.height == 32
    app.touch(pygame.FINGERDOWN, 1, (640, 10)).frame()
    assert app.control("Options").rect.height == 32
    app.touch(pygame.FINGERUP, 1, (640, 10)).frame()
    assert app.control("Options").rect.height == 44 and not faults(app)


@pytest.mark.parametrize("argv", [["grid"], ["open", ASSETS / "lessons" / "3-sandbox.toml"]])
def test_a_blank_board_is_upright_however_it_is_reached(argv):
    board = Phone(*argv).scene.setup.board
    assert board.height > board.width


def test_help_tells_a_finger_what_the_icons_do_and_names_no_key():
    app = Phone("grid").keys("F1").wait(0.3)
    drawn = {text for text, *_rest in texts_of(app)}
    assert {"Pinch", "Paint walls"} <= drawn and not [it for it in drawn if "Ctrl" in it]


@pytest.mark.parametrize("number", range(1, 13))
def test_a_route_shows_its_weights_on_a_phone(number):
    app = Phone("puzzle", f"routes-{number}", size=(390, 664))
    board, stage = app.scene.setup.board, app.controller.stage
    area = stage.panes[0].area
    shown = [text for text, _style, box, _clip in texts_of(app) if area.holds(box.centre)]
    assert {str(cost) for cost in board.cells if cost > 1} <= set(shown)


def test_watch_remembers_that_its_inspector_was_closed(tmp_path):
    app = Driver("hanoi", data_folder=tmp_path).click("Watch")
    assert app.scene.inspector_open
    app.keys("Ctrl+I").shell.close()
    assert not Driver("hanoi", "--run", data_folder=tmp_path).scene.inspector_open


def test_two_racers_fill_most_of_a_small_phones_width():
    app = Phone("grid", "--algorithm", "astar,bfs")
    assert all(each.side * 41 > 0.65 * PHONE[0] for each in app.controller.stage.tilings)
    assert not faults(app)


@pytest.mark.parametrize("size", [ON_ITS_SIDE, (844, 390)])
def test_a_finished_route_can_be_read_under_its_card(size):
    app = Phone("puzzle", "routes-2", size=size).keys("Right " * 8).wait(1)
    assert app.control("Show the answer").rect.y == app.control("Next puzzle").rect.y
    assert app.controller.stage.tilings[0].side >= 14


def test_the_pegs_stand_in_the_middle_of_an_upright_stage():
    layout = Phone("hanoi", size=(390, 844)).controller.hand.layout
    above, below = layout.peg_top - layout.area.y, layout.area.bottom - layout.base.bottom
    assert above / 2 < below < above < layout.area.height * 0.4


def test_the_search_tree_has_a_tab_among_the_cards_and_follows_the_run():
    app = Phone("graph", size=(390, 844)).tap("Inspector", "Tree").keys("Space")
    tree = app.controller.stage.tree
    app.until(lambda: app.player.position == 3).wait(0.3)
    assert tree.rect.y > app.controller.stage.rect.bottom and app.player.playing
    assert "5+2=7" in {text for text, _style, box, _ in texts_of(app) if tree.rect.holds(box[:2])}


@pytest.mark.parametrize("size", [PHONE, (390, 844), (1280, 800)])
def test_each_h_of_a_crowded_graph_is_beside_its_node_or_listed_but_not_both(size):
    app = Phone("graph", "--example", "romania", size=size)
    graph, drawn = app.scene.setup.graph, [text for text, *_rest in texts_of(app)]
    for name, h in zip(graph.names, graph.h, strict=True):
        is_beside = any(text.endswith(f"h {h:g}") for text in drawn)
        assert is_beside != any(f"{name.split()[-1]}={h:g}" in text for text in drawn), name
