"""The pathfinding sandbox's tab."""

from game.core.i18n import N_
from game.subjects.grid.model.board import FLOOR, WALL
from game.subjects.grid.model.searches.table import SEARCHES
from game.subjects.grid.view import path_facts
from game.subjects.grid.view.controller import GridController
from game.subjects.grid.view.drawing.thumbnail import board_thumbnail
from game.subjects.grid.view.preview import GridPreview
from game.ui.commands import Command
from game.workbench.tab import Fact, HomeActions, SceneType, Tab

_TITLE = N_("Pathfinding")
_CARDS = "search", "code", "queue", "costs", "cells", "race", "maze"


def _weights(scene: GridController) -> int:
    cells = scene.setup.board.cells
    return len(cells) - cells.count(WALL) - cells.count(FLOOR)


_FACTS: dict[str, Fact[GridController]] = {
    "ended": Fact(bool, lambda scene: scene.mode.has_search and scene.bench.has_ended),
    "algorithms": Fact(SEARCHES, lambda scene: list(scene.setup.searches)),
    "heuristic_weight": Fact(float, lambda scene: scene.setup.rules.heuristic_weight),
    "walls": Fact(int, lambda scene: scene.setup.board.cells.count(WALL)),
    "weights": Fact(int, _weights),
    "heaviest": Fact(int, lambda scene: scene.setup.board.weight_range[1]),
    "maze": Fact(bool, lambda scene: scene.setup.origin is not None),
    "bomb": Fact(bool, lambda scene: scene.setup.board.bomb is not None),
    "start": Fact(list, lambda scene: list(scene.setup.board.start)),
    "goal": Fact(list, lambda scene: list(scene.setup.board.goal)),
    "guaranteed": Fact(bool, path_facts.is_guaranteed),
    "cost": Fact(float, path_facts.cost),
    "shortest_cost": Fact(float, path_facts.shortest_cost),
    "verdict": Fact(path_facts.PathVerdict, path_facts.verdict),
    "expanded": Fact(float, path_facts.expanded),
    "edited_on_the_way": Fact(bool, lambda scene: scene.setup.history is not None),
    "detour": Fact(bool, path_facts.is_detour),
    "rerouted": Fact(bool, path_facts.is_rerouted),
}


def _home_commands(scene: GridController, home: HomeActions) -> list[Command]:
    def open_sandbox() -> None:
        home.show()
        if scene.is_route:
            scene.routes.go_back()

    return [Command(N_("Open sandbox"), open_sandbox, about=N_("Search a grid"))]


TAB = Tab(
    _TITLE,
    [SceneType("grid", _TITLE, GridController, board_thumbnail, _FACTS, _CARDS)],
    N_("Draw walls, build mazes and race searches against each other."),
    GridPreview,
    _home_commands,
)
