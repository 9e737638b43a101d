"""The controls of the Options and Board popups."""

from dataclasses import replace
from functools import partial
from typing import Any

from game.algorithms.grid.mazes.table import SHORTEST_SIDE
from game.algorithms.grid.rules import HEURISTICS, MOST_HEURISTIC_WEIGHT, Heuristic, Moves, Ties
from game.algorithms.grid.setup import refusal
from game.i18n import N_, _
from game.scenes.grid.cards import MOVES, TIES
from game.scenes.grid.controls import GridControls
from game.scenes.workbench.reason import Reason, adjustment
from game.ui.commands import Command
from game.ui.widgets.buttons import Button
from game.ui.widgets.form import Field
from game.ui.widgets.groups import segments
from game.ui.widgets.slider import NumberSlider

_ABOUT_MOVES = {
    Moves.FOUR: N_("Up, right, down and left"),
    Moves.EIGHT: N_("Diagonals too, where both cells beside the move are free"),
    Moves.CUT: N_("Diagonals too, where one cell beside the move is free"),
    Moves.SQUEEZE: N_("Diagonals too, even between two walls"),
}
_ABOUT_TIES = N_("Which of equal cells leaves a priority queue first")
_DIRECTIONS = {"U": N_("Up"), "R": N_("Right"), "D": N_("Down"), "L": N_("Left")}
_HEURISTIC_WEIGHTS = [
    tenth / 10 for tenth in (*range(30), *range(30, 10 * MOST_HEURISTIC_WEIGHT + 1, 5))
]
_SIDES = [*range(SHORTEST_SIDE, 61), *range(61, 202, 10), *range(251, 502, 50)]
_FITTED_CELL = 22


class Options:
    def __init__(self, scene: GridControls) -> None:
        self._scene = scene
        self._before_resizing = scene.setup.board

    def search_fields(self) -> list[Field]:
        weight = NumberSlider(
            N_("Multiplies A*’s heuristic. Above 1 it hurries, and may miss the shortest path"),
            _HEURISTIC_WEIGHTS,
            lambda: self._scene.setup.rules.heuristic_weight,
            lambda weight, first: self._set(first, heuristic_weight=weight),
        )
        heuristics = [self._heuristic(heuristic) for heuristic in (None, *HEURISTICS.values())]
        return [
            Field(N_("Moves"), segments([self._moves(moves) for moves in Moves])),
            Field(N_("Heuristic"), segments(heuristics)),
            Field(N_("A*’s weight"), weight),
            Field(N_("Neighbour order"), segments([self._neighbour(index) for index in range(4)])),
            Field(N_("Ties"), segments([self._ties(ties) for ties in Ties])),
            Field(N_("After an edit"), segments([self._solving(True), self._solving(False)])),
        ]

    def board_fields(self) -> list[Field]:
        scene = self._scene
        width = NumberSlider(
            N_("Cells across"),
            _SIDES,
            lambda: scene.setup.board.width,
            lambda width, first: self._resize(int(width), scene.setup.board.height, first),
        )
        height = NumberSlider(
            N_("Cells down"),
            _SIDES,
            lambda: scene.setup.board.height,
            lambda height, first: self._resize(scene.setup.board.width, int(height), first),
        )
        fit = Command(
            N_("Fit the window"),
            self._fit_window,
            "scan",
            about=N_("As many cells as fill the stage"),
        )
        reweigh = Command(
            lambda: _("Make them all {weight}").format(weight=scene.editor.weight),
            lambda: scene.load(
                scene.setup.with_board(scene.setup.board.reweighted(scene.editor.weight)),
                Reason.ADJUST,
            ),
            "weight",
            why_not=lambda: (
                None if scene.setup.board.has_weights else _("There are no weights on the board.")
            ),
            about=N_("Give every weighted cell the brush’s weight"),
        )
        return [
            Field(N_("Width"), width),
            Field(N_("Height"), height),
            Field("", Button(fit)),
            Field(N_("Weights"), Button(reweigh)),
        ]

    def _set(self, first: bool = True, **rules: Any) -> None:
        setup = self._scene.setup
        self._scene.load(replace(setup, rules=replace(setup.rules, **rules)), adjustment(first))

    def _moves(self, moves: Moves) -> Command:
        return Command(
            MOVES[moves],
            partial(self._set, moves=moves),
            why_not=lambda: refusal(self._scene.setup.searches, moves),
            chosen=lambda: self._scene.setup.rules.moves is moves,
            about=_ABOUT_MOVES[moves],
        )

    def _heuristic(self, heuristic: Heuristic | None) -> Command:
        return Command(
            heuristic.label if heuristic else N_("Auto"),
            partial(self._set, chosen_heuristic=heuristic),
            chosen=lambda: self._scene.setup.rules.chosen_heuristic is heuristic,
            about=heuristic.about if heuristic else N_("Manhattan for 4 ways, and octile for 8"),
        )

    def _neighbour(self, index: int) -> Command:
        def label() -> str:
            return f"{index + 1}. {_(_DIRECTIONS[self._scene.setup.rules.order[index]])}"

        def bring_forward() -> None:
            order = list(self._scene.setup.rules.order)
            order.insert(index - 1 if index else len(order), order.pop(index))
            self._set(order="".join(order))

        return Command(
            label,
            bring_forward,
            about=N_("Try this one sooner") if index else N_("Try this one last"),
        )

    def _ties(self, ties: Ties) -> Command:
        return Command(
            TIES[ties],
            partial(self._set, ties=ties),
            chosen=lambda: self._scene.setup.rules.ties is ties,
            about=_ABOUT_TIES,
        )

    def _solving(self, again: bool) -> Command:
        def choose() -> None:
            self._scene.solves_again = again

        label, about = (
            (N_("Solve again"), N_("An edit to a finished run shows the new result at once"))
            if again
            else (
                N_("Guess first"),
                N_("An edit to a finished run clears it, until you run it again"),
            )
        )
        return Command(label, choose, chosen=lambda: self._scene.solves_again is again, about=about)

    def _resize(self, width: int, height: int, first: bool = True) -> None:
        """Resizes the board as it was when the drag began, so that shrinking is not permanent."""
        setup = self._scene.setup
        if first:
            self._before_resizing = setup.board
        self._scene.load(
            setup.with_board(self._before_resizing.resized(width, height)), adjustment(first)
        )

    def _fit_window(self) -> None:
        """Resizes the board to fill the stage. Its sides are odd, because that suits the mazes."""
        area = self._scene.stage.panes[0].area
        width, height = (
            max(SHORTEST_SIDE, (int(side // _FITTED_CELL) - 1) | 1) for side in area[2:]
        )
        self._resize(width, height)
