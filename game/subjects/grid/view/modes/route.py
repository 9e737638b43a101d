"""The mode in which the player draws a route, and can then watch A* find the cheapest."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import replace

import numpy as np

from game.core.i18n import _
from game.core.timeline import Moment
from game.subjects.grid.model.board import Cell
from game.subjects.grid.model.drawn_route import DrawnRoute
from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.model.trace import SearchState
from game.subjects.grid.view.drawing import key, paths
from game.subjects.grid.view.drawing.board_view import BoardView, Timing
from game.subjects.grid.view.drawing.tiles import Tiling
from game.subjects.grid.view.modes.mode import RunPosition
from game.subjects.grid.view.modes.search import SearchMode
from game.ui.canvas import Canvas
from game.ui.theme import Theme
from game.workbench.cards import Card
from game.workbench.legend import Swatch
from game.workbench.numerals import number


class RouteMode(SearchMode):
    """The search is worked out from the start, for par, but is hidden until the route is done."""

    @property
    def route(self) -> DrawnRoute:
        return self.setup.drawn_route

    @property
    def par(self) -> float | None:
        """Returns the cheapest cost, or None if there is no path or it is not known yet."""
        par = self.search.traces[0].cost if self.search.complete else None
        # The same diagonals, added in another order, may differ in the last digit.
        return self.route.cost if par and math.isclose(par, self.route.cost) else par

    @property
    def states(self) -> list[SearchState]:
        return super().states if self.route.is_finished else []

    @property
    def writes_numbers(self) -> bool:
        return False

    @property
    def fade_key(self) -> Hashable:
        return self.setup.board, self.route.is_finished

    @property
    def search_position(self) -> RunPosition:
        return super().search_position if self.route.is_finished else RunPosition()

    def adjust(self, setup: GridSetup) -> bool:
        only_route = bool(setup.route) and replace(setup, route=self.setup.route) == self.setup
        if only_route:
            self._setup = setup
        return only_route

    def _about_finish(self) -> str:
        cost, par, player = self.route.cost, self.par, self._bench.player
        if par is not None and player.at_end:
            if cost <= par:
                text = _("A* finds nothing cheaper: its path costs **{par}** too.")
            else:
                text = _("The path of A* costs **{par}**, and your route costs **{cost}**.")
            return text.format(par=number(par), cost=number(cost))
        if par is not None and player.at_start and cost > par:
            return _("There is a cheaper route. Play again to find it, or let A* show it.")
        return _("Now A* searches the same board. It tries first the cells that seem best.")

    def sentence(self) -> str:
        if (route := self.route).is_finished:
            return self._about_finish()
        if self.search.complete and self.par is None:
            return _("There is no path on this board.")
        if route.needs_bomb:
            return _("Draw the cheapest route to the **bomb**, and then on to the goal.")
        if route.last_leg_start:
            return _("You have reached the bomb. Now go to the goal. You may cross your own route.")
        if len(route.cells) == 1 and route.board.has_weights:
            return _(
                "Drag from the start to the goal, by the cheapest route. A plain cell costs 1."
            )
        if len(route.cells) == 1:
            return _(
                "Draw the cheapest route to the goal. Drag from the start, or use the arrow keys."
            )
        if route.board.has_weights:
            return _("A plain cell costs 1, and a numbered cell costs its number. Go back to undo.")
        return _("Continue to the goal. Go back along your route to undo.")

    def cards(self, theme: Theme) -> Sequence[Card]:
        return ()

    def swatches(self, theme: Theme) -> list[Swatch]:
        own = Swatch(_("Your route"), theme.accent)
        if self.route.is_finished:
            return [*super().swatches(theme), own]
        return [*key.board_swatches(theme, self.setup), own]

    def draw(self, canvas: Canvas, view: BoardView, pane: int, timing: Timing) -> None:
        if not self.route.is_finished:
            timing = Timing(Moment(0))
        # The search's numbers would hide the two routes, which are what there is to compare.
        timing = timing._replace(hiding_answer=True, large_weights=not self.route.is_finished)
        state = self.states[0] if self.route.is_finished else self.search.state(0)[0]
        view.draw_search(canvas, self.search, state, timing, self._draw_route)

    def why_no_path(self) -> str | None:
        return super().why_no_path() if self.route.is_finished else _("Finish your route first.")

    def why_no_prediction(self) -> str:
        return _("Predict is for the sandbox.")

    def should_ask(self, position: int) -> bool:
        return False

    def _draw_route(self, canvas: Canvas, tiling: Tiling) -> None:
        route, graph, motion = self.route, self.search.traces[0].graph, canvas.motion
        xs, ys = np.array(route.cells).T
        nodes = (graph.node(Cell(0, 0)) + ys * graph.stride + xs).astype(np.uintc)
        legs = [nodes[: route.last_leg_start + 1], nodes[route.last_leg_start :]]
        paths.draw_own_route(canvas, tiling, graph, legs if route.last_leg_start else [nodes])
        if not route.is_finished:
            x, y = route.head
            head = motion.toward((self, "x"), x), motion.toward((self, "y"), y)
            paths.draw_route_head(canvas, tiling, head)
