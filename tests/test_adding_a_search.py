"""Runs the manual's example of a search."""

import json
import re
from pathlib import Path

import pytest

from game.cli.main import main
from game.search import searches
from game.subjects.grid.model.searches import table
from tests.scenes.sandbox import Sandbox

MANUAL = Path(__file__).parent.parent / "docs" / "architecture.md"
SMALL = "--size", "6x4", "--window", "800x600", "--algorithm", "hill-climbing"


@pytest.fixture(autouse=True)
def search(monkeypatch):
    generator, row = re.findall(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    exec(generator, names := vars(searches) | vars(table))
    monkeypatch.setitem(table.SEARCHES, "hill-climbing", search := eval(row, names))
    return search


def test_the_command_line_takes_it(capsys):
    assert (
        main(["grid", "--size", "9x7", "--bomb", "0,0", "--algorithm", "hill-climbing", "--json"])
        == 0
    )
    report = json.loads(capsys.readouterr().out)
    assert report["runs"][0]["cost"] == report["optimal_cost"]


@pytest.mark.parametrize("more", [(), ("--bomb", "0,0")])
def test_the_window_steps_through_it_by_line_and_back(more):
    app = Sandbox(*SMALL, *more)
    for key in ["Shift+Right"] * 40 + ["End"] + ["Left"] * 2:
        app.keys(key).wait(0.5, fps=4).shell.draw()
        assert app.pixels() == app.draw_uncached().pixels()
    assert "newest cell on the stack" in app.sentence
    app.keys("Home Q").until(lambda: app.scene.predict.asking)
    best = app.controller.mode.states[0].queue(1)[0].name
    assert app.click(app.at(*best)).scene.predict.right == 1
