"""The mode in which a flow field is worked out, and then a crowd follows it."""

from collections.abc import Callable, Sequence

import numpy as np

from game.core.i18n import _, grouped
from game.core.player import Pace
from game.search.space import Nodes
from game.subjects.grid.model.board import Board
from game.subjects.grid.model.crowd import CROWD_SIZE, TICKS
from game.subjects.grid.model.graph import BoardGraph
from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.model.trace import SearchState
from game.subjects.grid.timelines.moving import CrowdTimeline
from game.subjects.grid.view import cards, sentences
from game.subjects.grid.view.drawing import key
from game.subjects.grid.view.drawing.board_view import BoardView, Timing
from game.subjects.grid.view.drawing.details import ROOM_FOR_F
from game.subjects.grid.view.drawing.tiles import Tiling
from game.subjects.grid.view.figures import number
from game.subjects.grid.view.modes.mode import CardCommands, Mode
from game.subjects.grid.view.modes.search import SearchMode
from game.ui.canvas import Canvas
from game.ui.geometry import clamp
from game.ui.theme import Theme
from game.workbench.cards import Card, Figures
from game.workbench.legend import Swatch
from game.workbench.workbench import Workbench

_CROWD_PACE = Pace(3, 8, 20)  # ticks a second


class FlowMode(SearchMode):
    timeline: CrowdTimeline

    def __init__(
        self,
        bench: Workbench[GridSetup],
        setup: GridSetup,
        commands: Callable[[], CardCommands],
        earlier: Mode,
    ) -> None:
        super().__init__(bench, setup, commands)
        self.timeline = CrowdTimeline(
            setup, earlier.timeline if isinstance(earlier, FlowMode) else None
        )
        self.search = self.timeline.search
        self._shown: tuple[int, Board] | None = None

    @property
    def _tick(self) -> int:
        """Returns the crowd's tick that is under way, or 0 during the search."""
        return self.timeline.tick_at(self._bench.player.place.begun)

    @property
    def board(self) -> Board:
        history = self.timeline.history
        if (count := history.count_by(self._tick)) == len(history.changes):
            return self.setup.board
        if self._shown is None or self._shown[0] != count:
            self._shown = count, history.board_after(count)
        return self._shown[1]

    @property
    def is_on_the_way(self) -> bool:
        return 0 < self._tick < TICKS

    def edited(self, board: Board, on_the_way: bool) -> GridSetup:
        return self.setup.edited_at(self._tick if on_the_way else 0, self.board, board)

    @property
    def states(self) -> list[SearchState]:
        return [] if self._tick else super().states

    @property
    def path(self) -> tuple[BoardGraph, Nodes]:
        return self.search.traces[0].graph, self.timeline.field(self._tick).path

    def why_no_path(self) -> str | None:
        if not self.timeline.complete:
            return _("The search is still being computed.")
        return None if len(self.path[1]) else _("The search finds no path.")

    def pace(self) -> Pace:
        player, steps = self._bench.player, self.search.length
        if self.search.complete and (player.position, player.direction > 0) >= (steps, True):
            return _CROWD_PACE
        return Pace(2, max(4, steps / 4), max(10, steps / 1.5), until=steps)

    def sentence(self) -> str:
        if self._tick >= TICKS:
            text = _("The arrows led **{count:,}** walkers to the goal.")
            return text.format(count=self.timeline.state(self.timeline.length).arrived)
        if self._tick and self.timeline.state(self._bench.moment.position).waiting:
            return _("**Some walkers have no path to the goal**, so they wait.")
        if self.setup.history and self._bench.player.at_start:
            return sentences.about_history()
        if self._tick:
            return _("Each walker follows the arrow under it. **Draw walls, or drag the goal.**")
        return super().sentence()

    def cards(self, theme: Theme) -> Sequence[Card]:
        if not self._tick:
            return super().cards(theme)
        timeline = self.timeline
        crowd, field = timeline.state(self._bench.moment.position), timeline.field(self._tick)
        figures = [
            (f"{CROWD_SIZE - crowd.waiting}", _("walking")),
            (grouped(crowd.arrived), _("arrived")),
            ("–" if field.cost is None else number(field.cost), _("cost from the start")),
        ]
        notes = [
            _("Cells with an arrow: {count:,}.").format(count=field.expanded - 1),
            _("No walker searches. An edit needs one new search, for them all."),
        ]
        code = cards.listing_card(self.search.traces[0], None, ())
        return [Card("search", _("The crowd"), Figures(figures, notes=notes)), code]

    def swatches(self, theme: Theme) -> list[Swatch]:
        arrow = Swatch(_("The cheapest path to the goal"), theme.text, icon="arrow-right")
        if not self._tick:
            return [*super().swatches(theme), arrow]
        return [*key.board_swatches(theme, self.setup), arrow, Swatch(_("Walker"), theme.accent)]

    def why_no_prediction(self) -> str | None:
        return (
            _("Predict asks about the search. Go back to before the crowd.") if self._tick else None
        )

    def draw(self, canvas: Canvas, view: BoardView, pane: int, timing: Timing) -> None:
        if not self._tick:
            super().draw(canvas, view, pane, timing)
            return
        board, field = self.board, self.timeline.field(self._tick)
        tiling = view.draw_terrain(canvas, board)
        view.arrows.draw(canvas, tiling, field.stride, field.arrows.__getitem__, 0.4)
        if tiling.side >= ROOM_FOR_F:
            view.draw_weights(canvas, board)
        self._draw_crowd(canvas, tiling, timing, field.stride)
        view.draw_markers(canvas, self.setup.searches[0])

    def should_ask(self, position: int) -> bool:
        return position < self.search.length and super().should_ask(position)

    def why_no_editing(self) -> str | None:
        return None if self._tick else super().why_no_editing()

    def _draw_crowd(self, canvas: Canvas, tiling: Tiling, timing: Timing, stride: int) -> None:
        position, phase = max(timing.moment, (self.search.length, 0.0))
        now, then = self.timeline.state(position), self.timeline.state(position + (phase > 0))
        is_leaving = then.born != now.born
        here = now.places(stride)
        places = here + (then.places(stride) - here) * (phase * ~is_leaving)[:, None]
        sizes = np.where(is_leaving, 1 - phase, np.minimum(1, (now.tick + phase - now.born) / 2))
        diameter = clamp(tiling.side * 0.42, 5, 16) * canvas.scale
        sides = np.rint(sizes * diameter).astype(int)
        centres = places * tiling.side + tiling.centre(0, 0)
        corners = centres * canvas.scale - sides[:, None] / 2
        dots = {
            side: canvas.rounded((side, side), side, canvas.theme.accent)
            for side in set(sides.tolist()) - {0}
        }
        for side, corner in zip(sides.tolist(), corners.tolist(), strict=True):
            if side:
                canvas.blit(dots[side], *corner)
