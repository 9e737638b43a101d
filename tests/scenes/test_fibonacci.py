import random
from itertools import combinations

import pytest

from game.subjects.calls.model.fibonacci import FibonacciSetup, FibonacciTree, Method
from game.ui.geometry import Rect
from game.ui.theme import DARK
from game.workbench.call_tree.layout import DOWN, SIDEWAYS, TreeLayout
from game.workbench.call_tree.nodes import State, state_of
from tests.driver import Driver

VIEWS = Rect(0, 0, 240, 290), Rect(0, 0, 490, 320), Rect(0, 0, 910, 535)
both_ways = pytest.mark.parametrize("direction", [DOWN, SIDEWAYS], ids=["down", "sideways"])


class Tree(Driver):
    def __init__(self, *argv):
        super().__init__("fibonacci", *argv)

    @property
    def nodes(self):
        return self.controller.tree_stage.panes[0]

    def node(self, called_at):
        return next(node for node in self.nodes if node.call.called_at == called_at)

    def card(self, name):
        return next(each.body for each in self.scene.cards(DARK) if each.name == name)


@both_ways
@pytest.mark.parametrize("base", [0, 1])
def test_at_every_n_nothing_overlaps_and_the_active_call_is_in_view(direction, base):
    dice = random.Random(base)
    for n in range(base, 91):
        tree, view = (
            FibonacciTree(n, base, dice.choice([Method.RECURSIVE, Method.MEMOIZED])),
            VIEWS[n % 3],
        )
        layout = TreeLayout(tree, view, direction)
        for step in 0, min(n // 3 + 1, tree.steps - 1), dice.randrange(tree.steps):
            stack = tree.open_after(step)
            nodes = list(layout.nodes(layout.following(stack)))
            boxes = [
                box for node in nodes for box in (node.box, node.fold) if box and box.overlaps(view)
            ]
            assert len(nodes) < 150
            assert not any(one.inset(0.1).overlaps(other) for one, other in combinations(boxes, 2))
            (active,) = (node for node in nodes if node.call == (stack or [tree.root])[-1])
            assert view.holds(active.box.centre)


@both_ways
@pytest.mark.parametrize("n", [3, 9, 15, 90])
def test_the_folds_and_the_nodes_account_for_every_call(direction, n):
    tree = FibonacciTree(n, 1)
    layout = TreeLayout(tree, VIEWS[2], direction)
    nodes = list(layout.nodes(layout.whole))
    assert sum(tree.plain_calls(node.call.n) if node.fold else 1 for node in nodes) == tree.calls


def test_a_subtree_deep_in_fib_90_is_laid_out_like_the_same_one_on_its_own():
    def shape(tree, step):
        layout, stack = TreeLayout(tree, VIEWS[2], DOWN), tree.open_after(step)
        top = next(site for site in stack if site.n in (7, 8))
        nodes = [
            node
            for node in layout.nodes(layout.following(stack))
            if top.called_at <= node.call.called_at < top.returned_at
        ]
        return top.n, [node.box.x - nodes[0].box.x for node in nodes]

    n, deep = shape(FibonacciTree(90, 1), 11 * 10**18)
    assert deep == pytest.approx(shape(FibonacciTree(n, 1), 1)[1], abs=1.01)
    assert len(deep) == FibonacciTree(n, 1).calls


def test_each_state_appears():
    def states(*argv):
        tree = Tree(*argv)
        return {
            state_of(tree.controller.timeline.trees[0], node.call, tree.player.position)
            for node in tree.nodes
        }

    common = {State.NOT_CALLED, State.OPEN, State.RETURNED}
    assert states("--step", 32) == common | {State.REPEATED}
    assert states("--method", "memoized", "--step", 14) == common | {State.CACHED, State.SAVED}


def test_running_twice_grows_one_tree():
    tree = Tree(3, "--speed", "fast")
    first = tree.keys("Space").wait(2).pixels()
    assert tree.keys("Space").wait(0.3).pixels() != first
    assert tree.wait(2).pixels() == first
    assert tree.scene.sentence() == "**fib(3) = 2**, after 3 calls."


def test_hovering_lights_the_same_argument_and_a_click_goes_to_the_call():
    tree = Tree()
    tree.move(tree.node(5).box.centre).frame()
    edges = [(node.call.n, (int(node.box.centre_x), int(node.box.y) - 3)) for node in tree.nodes]
    assert [n for n, edge in edges if tree.screen.surface.get_at(edge)[:3] == DARK.path] == [3] * 5
    assert tree.click(tree.node(32).box.centre).player.position == 32
    x, y = tree.node(5).box.centre
    assert tree.drag((x, y), (x + 40, y)).player.position == 32


def test_stepping_over_and_out():
    tree = Tree("--step", 1)
    assert [tree.keys("Ctrl+Right").player.position for _ in range(3)] == [31, 49, 50]
    assert tree.keys("Ctrl+Up").message == "No call is open."
    assert (
        Tree("--step", 3)
        .click("Step through the code, by line or by call")
        .click("Step out of this call")
        .player.position
        == 20
    )


def test_line_stepping_passes_the_tests_at_the_top_of_a_call():
    tree = Tree(3, "--method", "memoized")
    lines = [tree.keys("Shift+Right").card("code").live_line for _ in range(6)]
    assert lines == [2, 3, 4, 2, 3, 5]


@pytest.mark.parametrize("n", [9, 90])
def test_the_camera_follows_until_the_user_steers_and_f_brings_it_back(n):
    tree = Tree(n, "--step", 60 if n == 9 else 10**19)
    (camera,) = tree.controller.tree_stage.camera.each
    node = max(
        (each for each in tree.nodes if camera.layout.view.holds(each.box.centre)),
        key=lambda each: each.call.depth,
    )
    followed, pointer = camera.camera_view, node.box.centre
    tree.scroll(pointer, 2)
    for _ in range(4):
        assert tree.frame(0.08).node(node.call.called_at).box.centre_x == pytest.approx(
            pointer[0], abs=2
        )
    assert camera.camera_view.slot > 1.5 * followed.slot
    tree.drag((400, 300), (340, 300), button=3)
    assert tree.node(node.call.called_at).box.centre_x == pytest.approx(pointer[0] - 60, abs=2)
    steered = camera.camera_view
    assert tree.keys("Home").wait(0.5) and camera.camera_view == steered
    assert tree.keys("F").wait(0.5) and camera.camera_view == camera.layout.whole


def test_zooming_opens_the_folds_down_to_the_leaves_and_back_without_losing_the_tree():
    tree = Tree(90)
    view = tree.controller.tree_stage.view
    for notches in [12] * 16 + [-12] * 16:
        tree.scroll((600, 400), notches).frame().frame(0.25)
        assert sum(view.holds(node.box.centre) for node in tree.nodes) >= 3
        if notches > 0:
            deepest = min(node.call.n for node in tree.nodes)
    assert deepest == 1
    assert tree.controller.tree_stage.camera.is_fully_zoomed_out


def test_compare_runs_both_on_one_timeline_with_a_chart():
    tree = Tree(10).click("Choose the method").click("Compare").keys("End")
    assert [tree.card(name).figures[0][0] for name in ("recursive", "memoized")] == ["109", "17"]
    assert tree.card("growth").curve(Method.RECURSIVE) == [1, 1, 3, 5, 9, 15, 25, 41, 67, 109]
    assert tree.click("Choose the method").click("Loop").scene.setup == FibonacciSetup(
        10, 1, Method.LOOP
    )


def test_n_the_convention_and_the_direction_change_and_undo():
    tree = Tree(0, "--base", 0).keys("-")
    assert tree.message == "n goes from 0 to 90."
    more = "Any n, the first numbers, and the tree’s direction"
    tree.click(more).click("fib(1) = fib(2) = 1").keys("Esc + +")
    assert tree.scene.setup == FibonacciSetup(3, 1)
    tree.click(more).click("Left to right").keys("Esc")
    assert tree.node(1).box.right < tree.node(2).box.x
    assert tree.keys("Ctrl+Z Ctrl+Z Ctrl+Z").scene.setup == FibonacciSetup(0, 0)


@pytest.mark.parametrize("method", Method)
@pytest.mark.parametrize(("n", "base"), [(0, 0), (1, 1), (2, 1), (3, 0)])
def test_every_step_of_a_small_run_changes_the_stage(n, base, method):
    tree = Tree(n, "--base", base, "--method", method, "--window", "800x600")
    pictures = set()
    for _ in range(tree.player.timeline.length + 1):
        pictures.add(
            tree.screen.surface.subsurface(tree.controller.stage.rect).copy().get_buffer().raw
        )
        tree.keys("Right").wait(0.75, fps=4)
    assert len(pictures) == tree.player.timeline.length + 1
