"""A first screen has few controls, and the inspector shows a few cards at a useful size."""

import pytest

from game.core.resources import ASSETS
from game.workbench.code_view import CodeView, Look
from game.workbench.inspector import _CardPanel
from tests.driver import Driver
from tests.scenes.test_text import texts_of

BUNDLED_CODE = sorted([*ASSETS.glob("functions/*.py"), *ASSETS.glob("starters/*.py")])


def panels(app):
    return [each for each in app.shell.controls.widgets if isinstance(each, _CardPanel)]


def cards_on_show(app):
    return [panel.card.name for panel in panels(app)]


@pytest.mark.parametrize(
    "words",
    [
        "",
        "hanoi",
        "hanoi --step 3",
        "fibonacci",
        "trace",
        "trace --example knapsack",
        "grid",
        "grid --algorithm bfs,dfs",
        "graph",
    ],
)
def test_no_first_screen_has_over_30_controls(words):
    app = Driver(*words.split()).wait(0.5)
    assert sum(each.focusable for each in app.shell.controls.widgets) <= 30


@pytest.mark.parametrize("argv", [["hanoi", "--step", 3], ["fibonacci"]], ids=str)
def test_the_code_and_the_stack_are_in_view_at_first(argv):
    shown = cards_on_show(Driver(*argv).wait(0.5))
    assert {"code", "stack"} <= set(shown) and len(shown) <= 3


@pytest.mark.parametrize("file", BUNDLED_CODE, ids=lambda file: file.stem)
def test_bundled_code_never_wraps(file):
    words = {"search": ["grid", "--algorithm"], "solver": ["hanoi", "--solver"]}
    app = Driver(*words.get(file.stem, ["trace"]), file)
    app.until(lambda: "code" in cards_on_show(app)).wait(0.5)
    bodies = (panel.card.body for panel in panels(app))
    code = next(it for it in bodies if isinstance(it, CodeView) and it.look is Look.FILE)
    assert len(code._rows) == len(file.read_text().splitlines())


def test_the_chosen_tab_and_a_closed_inspector_are_remembered(tmp_path):
    def launch():
        return Driver("fibonacci", "--step", 3, "--window", "800x600", data_folder=tmp_path).wait(
            0.5
        )

    app = launch()
    hidden = next(card for card in panels(app)[-1].cards if card.name not in cards_on_show(app))
    assert hidden.name in cards_on_show(app.click(hidden.title).wait(0.5))
    app = launch()
    assert hidden.name in cards_on_show(app)
    app.keys("Ctrl+I")
    assert not panels(launch())


def test_a_long_list_scrolls_by_a_drag_and_by_the_keys():
    app = Driver("fibonacci", 30, "--step", 28)
    stack = next(panel for panel in panels(app) if panel.card.name == "stack")
    x, y = stack.rect.centre
    app.drag((x, y), (x, y - 42))
    assert stack.card.body.first_row == 2
    app.shell.controls.focused = stack
    app.keys("Down Down Up")
    assert stack.card.body.first_row == 3


def test_a_message_is_drawn_over_a_dialog():
    app = Driver("fibonacci").keys("Ctrl+O").wait(0.5)
    app.shell.messages.show("Over the dialog")
    assert texts_of(app.move((0, 0)).wait(0.5))[-1][0] == "Over the dialog"
