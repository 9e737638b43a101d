from itertools import combinations

import pytest

from game.algorithms.fibonacci.setup import FibonacciSetup
from game.scenes.fibonacci.layout import TreeLayout
from game.ui.camera import Lens
from game.ui.geometry import Rect
from tests.driver import Driver
from tests.oracles import traced_fibonacci

EVERYWHERE = Rect(-1e6, -1e6, 2e6, 2e6)


@pytest.mark.parametrize("base", [0, 1])
@pytest.mark.parametrize("n", range(1, 13))
def test_the_tree_has_every_call_and_none_overlap(n, base):
    layout = TreeLayout(FibonacciSetup(n, base))
    trace = [[], *traced_fibonacci(n, base)[1]]
    views = Rect(0, 0, 470, 300), Rect(0, 0, 900, 520)
    for lens in [*map(layout.fitted, views), Lens(2.5, 2.5)]:
        nodes = list(layout.nodes(lens, EVERYWHERE))
        assert len(nodes) == len(trace) // 2
        assert not any(a.box.overlaps(b.box) for a, b in combinations(nodes, 2))
    met = set()
    for node in nodes:
        assert trace[node.called_at][-1] == node.n
        assert trace[node.returned_at] == trace[node.called_at][:-1]
        assert node.repeated == (node.n in met)
        met.add(node.n)
    for view in views:
        assert all(
            view.inset(-1).holds(node.box.centre)
            for node in layout.nodes(layout.fitted(view), view)
        )


def test_running_twice_grows_one_tree():
    tree = Driver("fibonacci", 3, "--speed", "fast")
    first = tree.keys("Space").wait(2).pixels()
    assert tree.keys("Space").wait(0.3).pixels() != first
    assert tree.wait(2).pixels() == first
    assert tree.scene.sentence() == "**fib(3) = 2**, after 3 calls."


def test_the_wheel_zooms_at_the_pointer_a_drag_pans_and_f_fits():
    tree = Driver("fibonacci", 9)
    camera, pointer = tree.scene.stage.camera, (300, 420)
    fitted, place = camera.lens, camera.lens.to_stage(pointer)
    tree.scroll(pointer, 5)
    for _ in range(3):
        assert tree.frame(0.1) and camera.lens.to_window(place) == pytest.approx(pointer)
    assert camera.lens.scale_x > 2 * fitted.scale_x
    tree.drag(pointer, (340, 400), button=3)
    assert camera.lens.to_window(place) == pytest.approx((340, 400))
    assert tree.keys("F").wait(0.5) and camera.lens == fitted


def test_n_and_the_convention_change_within_their_limits_and_undo():
    tree = Driver("fibonacci", 0, "--base", 0).keys("-")
    assert tree.message == "n goes from 0 to 12."
    tree.click("Where the sequence starts").click("fib(1) = fib(2) = 1").keys("+")
    assert tree.scene.setup == FibonacciSetup(2, 1)
    assert tree.keys("Ctrl+Z Ctrl+Z").scene.setup == FibonacciSetup(0, 0)


@pytest.mark.parametrize(("n", "base"), [(0, 0), (1, 0), (1, 1), (2, 1), (4, 0)])
def test_every_step_of_a_small_tree_has_its_own_picture(n, base):
    tree = Driver("fibonacci", n, "--base", base, "--window", "800x600")
    pictures = {tree.pixels()}
    while not tree.player.at_end:
        pictures.add(tree.keys("Right").wait(0.8).pixels())
    assert len(pictures) == tree.player.timeline.length + 1
