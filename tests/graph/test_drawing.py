import math
import random
from dataclasses import replace
from itertools import combinations, pairwise

import numpy as np
import pytest

from game.subjects.graph.model.graph import Edge, Graph
from game.subjects.graph.model.layout import crossings, positioned
from game.subjects.graph.view.drawing import drawing_of, raster
from game.subjects.graph.view.drawing.figure import distances_to
from game.subjects.graph.view.drawing.picture import EXPANDED, NO_PARENT, Part, Picture
from game.ui.camera import ViewTransform
from game.ui.canvas import Canvas
from game.ui.display_list import Bitmap, Polyline, TextRun
from game.ui.fonts import SMALLEST_SIZE
from game.ui.geometry import Rect, between
from game.ui.motion import Motion
from game.ui.theme import DARK

DESKTOP, PHONE = Rect(20, 30, 900, 560), Rect(8, 90, 344, 300)
ROADS = "SA2 SB3 SD7 AC3 BD4 CD1 CG5 DG3"
SIX = Graph(
    tuple("SABCDG"),
    tuple(Edge("SABCDG".index(a), "SABCDG".index(b), int(cost)) for a, b, cost in ROADS.split()),
)


def laid_out(graph):
    return replace(graph, positions=positioned(graph))


def seeded(seed, count, prefix=""):
    """Has some one-way edges, and may have opposite edges and loops."""
    rng = random.Random(seed)
    pairs = {(rng.randrange(max(0, node - 3), node), node) for node in range(1, count)}
    pairs |= {(node, max(0, node - rng.randrange(4))) for node in range(0, count, 2)}
    edges = (Edge(a, b, rng.randint(2, 30), (b, a) in pairs) for a, b in sorted(pairs))
    return laid_out(Graph(tuple(f"{prefix}{node}" for node in range(count)), tuple(edges)))


def town(side):
    """Its positions are in degrees."""
    nodes = range(side * side)
    edges = [Edge(node, node + 1, 70) for node in nodes if (node + 1) % side]
    edges += [Edge(node, node + side, 90) for node in nodes[:-side]]
    positions = tuple((13.4 + node % side / 1e3, -52.5 + node // side / 1e3) for node in nodes)
    return Graph(tuple(f"n{node}" for node in nodes), tuple(edges), positions=positions)


def shown(graph, view=DESKTOP, close_to=None, fingers=False, **changes):
    """Returns a drawing, and the sprites that it drew."""
    count = len(graph.names)
    states, parents = np.zeros(count, np.uint8), np.full(count, NO_PARENT)
    picture = Picture(0, 0, [count - 1], states, parents, note=lambda _node: "g 12 · h 4")
    canvas, drawing = Canvas((1000, 700), 1, DARK, Motion()), drawing_of(graph)
    canvas.is_for_fingers = fingers
    transform = drawing.fitted(canvas, view)
    if close_to is not None:
        transform = ViewTransform.pinning(graph.positions[close_to], view.centre, drawing.closest)
    drawing.place(canvas, view, transform)
    drawing.draw(canvas, picture._replace(**changes))
    return drawing, [operation[0] for operation in canvas.operations.items]


def texts(sprites):
    return [sprite.text for sprite in sprites if isinstance(sprite, TextRun)]


def test_a_layout_is_repeatable_wide_and_untangled_with_the_start_on_the_left():
    positions = positioned(SIX)
    positioned.cache_clear()
    assert positioned(SIX) == positions
    assert crossings(SIX, positions) == 0
    width, height = np.ptp(positions, axis=0)
    assert width > height
    assert positions[0] == min(positions)
    assert positioned(SIX, 5)[5] == min(positioned(SIX, 5))


def test_every_graph_of_four_nodes_is_laid_out_with_no_node_on_an_edge():
    pairs = list(combinations(range(4), 2))
    for edges in (chosen for count in range(7) for chosen in combinations(pairs, count)):
        points = positioned(Graph(tuple("ABCD"), tuple(Edge(*pair) for pair in edges)))
        for a, b in edges:
            line = np.array([points[a] + points[b]])
            assert all(distances_to(line, points[node]) > 30 for node in {0, 1, 2, 3} - {a, b})


def test_the_diagonals_of_a_square_cross_once():
    edges = tuple(Edge(a, b) for a, b in combinations(range(4), 2))
    assert crossings(Graph(tuple("ABCD"), edges), ((0, 0), (1, 0), (1, 1), (0, 1))) == 1


@pytest.mark.parametrize("count", [1, 2, 3, 12, 40, 1000])
def test_a_layout_keeps_nodes_apart_even_in_unconnected_parts(count):
    rng = random.Random(count)
    edges = {Edge(rng.randrange(count), rng.randrange(count)) for _ in range(count * 2 // 3)}
    positions = positioned(Graph(tuple(map(str, range(count))), tuple(sorted(edges))))
    assert len(positions) == count
    assert all(math.dist(*pair) > 50 for pair in combinations(positions, 2))


@pytest.mark.parametrize("view", [DESKTOP, PHONE], ids=["desktop", "phone"])
@pytest.mark.parametrize("prefix", ["", "Town number "])
@pytest.mark.parametrize("seed", range(8))
def test_labels_are_readable_in_view_and_clear_of_each_other_and_of_nodes(seed, prefix, view):
    drawing, sprites = shown(seeded(seed, 6 + 2 * seed, prefix), view)
    labels = drawing.labels
    beside = [place for place in labels.names + labels.costs + labels.notes if place]
    for one, other in combinations(beside + [place for place in labels.badges if place], 2):
        assert not one.inset(0.01).overlaps(other)
    for place in beside:
        for centre in labels.figure.centres:
            assert math.dist(centre, Rect(*centre).kept_in(place)[:2]) >= labels.radius - 0.01
    assert all(sprite.em >= SMALLEST_SIZE for sprite in sprites if isinstance(sprite, TextRun))
    x, y = np.subtract(drawing.box(Part(0)).centre, labels.figure.centres[0])
    for place in (place.moved(x, y).inset(0.01) for place in beside):
        assert place == place.kept_in(view)


@pytest.mark.parametrize("seed", range(8))
def test_with_room_every_label_is_shown_and_none_is_on_an_edge(seed):
    graph = seeded(seed, 9, "Town ")
    labels = shown(graph)[0].labels
    assert all(labels.names + labels.costs + labels.notes)
    for edge, line in enumerate(labels.figure.lines):
        others = labels.names + labels.notes + labels.costs[:edge] + labels.costs[edge + 1 :]
        points = [between(*piece, at / 50) for piece in pairwise(line) for at in range(50)]
        assert not any(place.holds(point) for place in others for point in points)


def test_notes_go_before_names_and_costs_and_come_back_under_the_pointer():
    graph, view = laid_out(SIX), Rect(0, 0, 170, 130)
    assert sorted(texts(shown(graph, view)[1])) == sorted(ROADS[2::4] + "SABCDG")
    assert "g 12 · h 4" in texts(shown(graph, view, pointed=Part(4))[1])


def test_costs_are_left_out_if_all_are_1():
    graph = laid_out(replace(SIX, edges=tuple(edge._replace(cost=1) for edge in SIX.edges)))
    assert "1" not in texts(shown(graph)[1])


@pytest.mark.parametrize("fingers", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_each_part_is_found_where_its_box_is(seed, fingers):
    graph = seeded(seed, 10)
    drawing, _sprites = shown(graph, PHONE, fingers=fingers)
    parts = [*map(Part, range(10)), *(Part(edge, True) for edge in range(len(graph.edges)))]
    assert [drawing.part_at(drawing.box(part).centre) for part in parts] == parts


def test_a_finger_reaches_a_small_node_from_further_than_a_mouse_does():
    for fingers, found in (True, Part(0)), (False, None):
        drawing, _sprites = shown(town(7), PHONE, fingers=fingers)
        x, y = drawing.box(Part(0)).centre
        assert drawing.part_at((x - 21, y)) == found


@pytest.mark.parametrize("count", [1, 2, 500])
def test_nodes_may_all_be_at_one_place(count):
    edges = tuple(Edge(0, node, 2, one_way=True) for node in range(count))
    graph = Graph(tuple(map(str, range(count))), edges, positions=((5, 5),) * count)
    drawing, _sprites = shown(graph, route=[0, count - 1], current=0, fresh=[count - 1], phase=0.5)
    assert not drawing.part_at(DESKTOP.centre).is_edge


def test_a_fresh_edge_grows_with_the_phase():
    def grown(phase):
        sprites = shown(laid_out(SIX), current=0, fresh=[1], phase=phase)[1]
        lines = (it for it in sprites if isinstance(it, Polyline) and it.color == DARK.first_leg)
        return sum(math.dist(*line.points) for line in lines)

    assert 0 == grown(0) < grown(0.3) < grown(0.9)


def test_a_map_is_coloured_where_the_search_has_been():
    states = np.zeros(3600, np.uint8)
    states[:1800] = EXPANDED
    _drawing, (bitmap, *others) = shown(town(60), states=states)
    assert isinstance(bitmap, Bitmap)
    red, green, _blue = np.array(bitmap.palette)[bitmap.pixels].T
    rows = np.flatnonzero((green > 2 * red).any(0))
    assert rows.min() < 30 < DESKTOP.height / 2 - 20 < rows.max() < DESKTOP.height / 2
    assert not texts(others)


def test_a_map_has_names_and_costs_from_close_by():
    drawing, sprites = shown(town(60), close_to=1830, route=range(1800, 1860))
    assert {"n1830", "n1831", "70", "90"} <= set(texts(sprites))
    assert drawing.part_at(DESKTOP.centre) == Part(1830)
    assert drawing.part_at(drawing.box(Part(1800, True)).centre) == Part(1800, True)


def test_lines_are_rasterised_where_they_run_even_from_far_outside():
    lines = np.array([[-900, -440, 1100, 560], [70.5, 500, 70.5, -500], [-9, 5, 5, -9]], np.float32)
    pixels, owners, _levels = raster.rasterised(lines.T, (100, 80))
    ys, xs = np.divmod(pixels, 100)
    assert set(owners) == {0, 1}
    assert np.abs(ys + 0.5 - (xs + 0.5) / 2 - 10)[owners == 0].max() < 1
    assert set(xs[owners == 1]) == {70}
    assert set(xs) >= set(range(1, 98))
