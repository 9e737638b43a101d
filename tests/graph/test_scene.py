"""The graph scene, used with a mouse, a finger and keys."""

import random
from itertools import combinations

import pygame
import pytest

from game.core.document import document_json, parse_document
from game.subjects.graph.files.writer import graph_text
from game.subjects.graph.view.drawing.picture import Part
from tests.driver import Driver
from tests.graph.test_command import OWN_BFS, SIX
from tests.scenes.test_text import texts_of
from tests.scenes.watching import written


def at(app, name):
    return dict(app.controller.stage.pane(0).targets())[name].centre


def edges(app):
    graph = app.scene.setup.graph
    return {graph.edge_name(edge): edge.cost for edge in graph.edges}


def order(app):
    return "".join(app.scene.setup.graph.names[node] for node in app.controller.trace.order)


def empty_place(app):
    view = app.controller.stage.pane(0).view
    return view.centre_x, view.y + 60


def blank(**options):
    return Driver("graph", **options).keys("Shift+C").wait(0.5)


def test_a_graph_is_drawn_with_a_mouse_and_the_run_follows():
    app = blank()
    start, place = at(app, "S"), empty_place(app)
    app.click(place)
    assert at(app, "A") == pytest.approx(place, abs=1)
    app.drag(start, (start[0] + 20, start[1]), place).keys("Enter")  # the first asks for its cost
    app.drag(place, start, at(app, "G"))
    assert (edges(app), order(app)) == ({"S–A": 1, "A–G": 1}, "SAG")
    assert at(app, "S") == start
    app.drag(start, place, at(app, "G"))
    assert order(app) == "SAG"  # A and G tie, and A is first in the alphabet
    app.click(app.controller.stage.pane(0).drawing.box(Part(2, True)).centre).frame()
    app.type("0,5").keys("Enter")
    assert (edges(app)["S–G"], order(app)) == (0.5, "SG")
    app.keys("Ctrl+Z Ctrl+Z")
    assert edges(app) == {"S–A": 1, "A–G": 1}


def test_a_moved_node_stays_under_the_pointer_and_is_one_undo():
    app = Driver("graph")
    before, place, other = app.scene.setup, empty_place(app), at(app, "G")
    app.drag(at(app, "B"), (place[0], place[1] + 30), place).wait(0.5)
    assert at(app, "B") == pytest.approx(place, abs=1)
    assert at(app, "G") == other
    assert app.keys("Ctrl+Z").scene.setup == before


def test_a_finger_joins_two_nodes_on_a_phone():
    app = Driver("graph", "--window", "390x844")
    start, end = at(app, "B"), at(app, "G")
    app.touch(pygame.FINGERDOWN, 0, start).frame()
    for point in (start[0] + 30, start[1]), end:
        app.touch(pygame.FINGERMOTION, 0, point).frame()
    app.touch(pygame.FINGERUP, 0, end).frame().frame()
    assert edges(app)["B–G"] == 1


def test_a_graph_is_drawn_with_keys_alone():
    app = blank()
    while not app.controller.stage.has_focus:
        app.keys("Tab")
    app.keys("J N J Right Enter")
    assert edges(app) == {"S–A": 1, "A–G": 1}
    app.keys("Up Enter").frame().type("Hill").keys("Tab").type("4").keys("Enter")
    graph = app.scene.setup.graph
    assert (graph.names, graph.h) == (("S", "G", "Hill"), (0, 0, 4))
    assert edges(app.keys("Delete")) == {}


def test_the_forms_change_ends_and_directions_and_refuse_what_cant_be():
    app = Driver("graph")
    app.click(at(app, "B")).click("Start").click(at(app, "C")).click("Goal")
    before = app.scene.setup
    assert graph_text(before.graph, before.start, before.goals).startswith("start: B\ngoal: G, C")
    app.click(at(app, "A")).frame().type("S").keys("Enter")
    assert app.message == "Another node is already called S."
    assert app.type("um").keys("Esc").scene.setup == before
    cost = app.controller.stage.pane(0).drawing.box(Part(0, True)).centre
    app.click(cost).frame().type("-2").keys("Enter")
    assert "S–A costs -2" in app.message
    app.keys("Backspace Backspace").type("2").click("A → S")
    assert edges(app)["A→S"] == 2


def test_a_drawing_is_autosaved(tmp_path):
    app = blank(data_folder=tmp_path)
    drawn = app.click(empty_place(app)).scene.setup
    app.shell.close()
    assert Driver("graph", data_folder=tmp_path).scene.setup == drawn


def test_pasted_or_typed_edges_open_as_a_graph():
    app = Driver("grid")
    app.screen.copy(SIX)
    assert order(app.keys("Ctrl+V")) == "SACBDG"
    app.click("Examples and new graphs").click("Type the edges…").frame()
    assert edges(app.type("S A 2; A -> G 3").keys("Enter")) == {"S–A": 2, "A→G": 3}
    app.click("Examples and new graphs").click("Type the edges…").frame()
    assert len(edges(app.type(", S B 1, B G 1").keys("Enter"))) == 4
    app.screen.copy("S A 2\nA G -1\n")
    assert "-1" in app.keys("Ctrl+V").message
    assert app.click("Grid").scene.name == "grid"


def test_your_answer_is_marked_and_follows_the_rules():
    app = Driver("graph")
    app.click("The order in which you expect the nodes").type("S A C D G").keys("Enter")
    assert app.controller.mark.first_wrong == 4
    app.click("Options").click("Ties").click("Ties: newest first")
    assert app.controller.mark.right


def test_predict_takes_a_node_of_the_graph():
    app = Driver("graph").keys("Q")
    app.until(lambda: app.scene.predict.asking)
    assert "isn’t waiting" in app.click(at(app, "G")).message
    assert app.click(at(app, "A")).sentence == "Right! A is next."
    app.until(lambda: app.scene.predict.asking and app.player.position == 2)
    assert app.click(at(app, "B")).sentence.startswith("No:")
    assert (app.scene.predict.right, app.scene.predict.asked) == (1, 2)


def test_pointing_at_a_node_marks_it_in_the_tree_and_back():
    app = Driver("graph", "--step", 3).wait(0.5)
    stage, node = app.controller.stage, app.scene.setup.graph.names.index("B")
    assert app.move(at(app, "B")).frame().controller.stage.tree.pointed == node
    box = next(each.box for each in stage.tree.panes[0] if stage.tree.node_at(each.box.centre) == 0)
    app.move(box.centre).frame()
    assert stage.picture(0).pointed == Part(0)


def test_fool_it_shows_a_graph_on_which_the_search_misses():
    app = Driver("graph", "--algorithm", "dfs").click("Fool it").keys("End")
    assert "but the cheapest costs" in app.sentence


def test_a_users_search_waits_for_run():
    app = Driver("graph")
    app.screen.copy(OWN_BFS)
    assert app.keys("Ctrl+V").scene.code.waits_for_run
    app.click("Run this code").until(lambda: app.player.timeline.complete)
    assert "S → D → G costs 10" in app.keys("End").sentence


@pytest.mark.parametrize("seed", range(4))
def test_careless_use_keeps_a_graph_that_can_be_saved(seed):
    dice = random.Random(seed)
    app = Driver("graph", "--window", dice.choice(["1280x800", "390x844"]))
    keys = "Enter Delete N J Left Down Shift+Up Ctrl+Z Ctrl+Y V Q End Home Space Right 3"
    for _turn in range(150):
        stage = app.controller.stage
        places = [box.centre for _name, box in stage.pane(0).targets()] + [empty_place(app)]
        controls = [each for each in app.shell.controls.widgets if each.focusable]
        match dice.randrange(5):
            case 0:
                app.click(dice.choice(places))
            case 1:
                app.drag(*dice.choices(places, k=3))
            case 2 if app.shell.controls.popup:
                app.click(dice.choice(controls).rect.centre)
            case 3:
                app.shell.controls.focused = None if app.shell.controls.popup else stage.pane(0)
                app.keys(" ".join(dice.choices(keys.split(), k=3)))
        assert parse_document(document_json(app.scene.saved())).content == app.scene.setup


def test_long_names_are_whole_in_the_tree_and_apart_on_the_graph():
    app = Driver("graph", "--example", "romania", "--step", "end").wait(1)
    stage = app.controller.stage
    in_tree = {text for text, _style, box, _ in texts_of(app) if stage.tree.rect.holds(box.centre)}
    assert {"Timisoara", "Fagaras", "Bucharest", "Rimnicu Vilcea"} <= in_tree
    for one, other in combinations([node.box for node in stage.tree.panes[0]], 2):
        assert not one.overlaps(other)
    for one, other in combinations(stage.pane(0).drawing.labels.names, 2):
        assert not one.inset(-5).overlaps(other)


def test_the_queue_has_a_column_for_each_figure():
    """The figures are those of the book's A* on this map, after Fagaras."""
    words = " ".join(written(Driver("graph", "--example", "romania", "--step", 4).wait(0.5)))
    assert "f h g path" in words and "417 100 317" in words
    assert "671 380 291 Arad Sibiu Oradea" in words
