"""The modes in which a walker or a crowd moves across the board."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from game.core.i18n import _, grouped
from game.core.player import Pace
from game.core.timeline import END, Moment
from game.search.space import Nodes
from game.subjects.grid.model.board import Board
from game.subjects.grid.model.crowd import CROWD_SIZE, TICKS
from game.subjects.grid.model.graph import BoardGraph
from game.subjects.grid.model.searches.guarantees import for_walker
from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.model.trace import SearchState
from game.subjects.grid.model.walk import NO_PLAN, WalkStop
from game.subjects.grid.timelines.moving import CrowdTimeline, WalkerTimeline
from game.subjects.grid.view import cards, sentences
from game.subjects.grid.view.drawing import key, tiles
from game.subjects.grid.view.drawing.board_view import BoardView, Timing
from game.subjects.grid.view.drawing.details import ROOM_FOR_F
from game.subjects.grid.view.drawing.fog import draw_walker
from game.subjects.grid.view.drawing.tiles import Tiling
from game.subjects.grid.view.figures import format_distinct, place
from game.subjects.grid.view.modes.mode import Mode, ModeContext, RunPosition
from game.subjects.grid.view.modes.search import SearchMode
from game.ui.canvas import Canvas
from game.ui.geometry import clamp
from game.ui.theme import Theme
from game.workbench.cards import Card, Figures
from game.workbench.legend import Swatch
from game.workbench.numerals import number
from game.workbench.status import Status

_CROWD_PACE = Pace(3, 8, 20)  # ticks a second


class _MovingMode(Mode):
    """Something moves across the board, and an edit on its way happens at that move."""

    timeline: WalkerTimeline | CrowdTimeline
    _shown: tuple[int, Board] | None = None

    @property
    @abstractmethod
    def _move(self) -> int:
        """Returns the number of the move that is under way, or was made last."""

    @property
    def board(self) -> Board:
        history = self.timeline.history
        if (count := history.count_by(self._move)) == len(history.changes):
            return self.setup.board
        if self._shown is None or self._shown[0] != count:
            self._shown = count, history.board_after(count)
        return self._shown[1]

    def edited(self, board: Board, on_the_way: bool) -> GridSetup:
        return self.setup.edited_at(self._move if on_the_way else 0, self.board, board)


class WalkerMode(_MovingMode):
    """A walker finds its way through fog, by D* Lite."""

    timeline: WalkerTimeline

    def __init__(self, context: ModeContext, setup: GridSetup) -> None:
        super().__init__(context, setup)

        self.timeline = WalkerTimeline(setup)

    @property
    def _move(self) -> int:
        return max(0, self._bench.player.place.begun - 1)

    @property
    def _has_arrived(self) -> bool:
        return self._bench.player.at_end and self.timeline.trace.found

    @property
    def board(self) -> Board:
        board = super().board
        if board is not self.setup.board and self._has_arrived:
            # It came before the last walls were drawn, which must still show.
            return replace(self.setup.board, goal=board.goal)
        return board

    @property
    def is_on_the_way(self) -> bool:
        return not self._has_arrived and 0 < self._move < END - 1

    @property
    def search_position(self) -> RunPosition:
        """A walker that is shut in waits where it is, and goes on when a way is opened."""
        player = self._bench.player
        if player.at_end and not self._has_arrived:
            return RunPosition(Moment(self.timeline.length), playing=True)
        return super().search_position

    @property
    def path(self) -> tuple[BoardGraph, Nodes]:
        return self.timeline.trace.graph, self.timeline.trace.path

    def why_no_path(self) -> str | None:
        if not self.timeline.complete:
            return _("The search is still being computed.")
        return None if self.timeline.trace.found else _("The search finds no path.")

    def why_no_prediction(self) -> str | None:
        return _("Predict asks about a queue, and the walker’s steps are moves.")

    def pace(self) -> Pace:
        length = self.timeline.length
        return Pace(1.5, max(4, length / 30), max(12, length / 5))

    def sentence(self) -> str:
        if (stop := self._stop()) is None and self.setup.history:
            return sentences.about_history()
        sees_all = for_walker(self.setup.board, self.setup.rules).holds
        if stop is None and sees_all:
            return _("The walker sees the whole board. Run it, and **draw walls** in front of it.")
        if stop is None:
            return _(
                "The walker knows only the cells near it. Run it, and **draw walls** in "
                "front of it."
            )
        if self._bench.player.at_end:
            return self._result(stop)
        before, cost = self._stop(back=1), number(stop.plan_cost)
        if before is None and sees_all:
            return _("Its first plan costs **{cost}**.").format(cost=cost)
        if before is None:
            text = _(
                "Its first plan costs **{cost}**. It assumes that each cell that it has "
                "not seen is floor."
            )
        elif stop.replans > before.replans:
            text = _(
                "At {cell} it sees a change. The new plan costs **{cost}**. Cells "
                "expanded: {count:,}."
            )
        elif stop.surprises > before.surprises:
            text = _("At {cell} it sees something new, but keeps its plan, which costs **{cost}**.")
        else:
            text = _("At {cell} it follows its plan. The rest of it costs **{cost}**.")
        cell = self.timeline.trace.graph.cell(stop.node)
        count = stop.expansions - (before.expansions if before else 0)
        return text.format(cell=place(cell), cost=cost, count=count)

    def cards(self, theme: Theme) -> Sequence[Card]:
        trace, stop = self.timeline.trace, self._stop() or WalkStop(0, NO_PLAN, 0, 0, 0, 0, 0)
        figures = [
            (grouped(stop.expansions), _("expanded")),
            (grouped(stop.replans), _("new plans")),
            (number(stop.cost), _("cost so far")),
        ]
        verdict = cards.verdict(self.timeline.search, trace, self._bench.player.at_end, theme)

        notes = [trace.guarantee.reason, cards.settings(self.setup, [trace])]
        title, fool = self.setup.named_racers[0].title, self._fool_button(trace)
        return [
            Card("search", title, Figures(figures, [verdict], notes), buttons=fool),
            cards.listing_card(trace, self._live_line(), ()),
        ]

    def status(self, theme: Theme) -> Status:
        timeline, stop = self.timeline, self._stop()
        verdict = cards.verdict(timeline.search, timeline.trace, self._bench.player.at_end, theme)
        return Status(grouped(stop.expansions if stop else 0), _("expanded"), verdict)

    def swatches(self, theme: Theme) -> list[Swatch]:
        colors = tiles.palette(theme)
        return [
            *key.board_swatches(theme, self.setup),
            Swatch(_("Not seen"), colors[tiles.FOGGY_WALL], fading_from=colors[tiles.FOG]),
            Swatch(_("Latest repair"), colors[tiles.REPAIRED]),
            Swatch(_("Plan"), theme.frontier, icon="ellipsis"),
            Swatch(_("Walked"), theme.path),
        ]

    def draw(self, canvas: Canvas, view: BoardView, pane: int, timing: Timing) -> None:
        draw_walker(canvas, view, self.timeline, self.board, timing.moment)

    def _stop(self, back: int = 0) -> WalkStop | None:
        """Returns where the walker last stood, and looked around."""
        moment = self._bench.moment
        position = min(moment.position or moment.begun, self.timeline.length) - back
        return self.timeline.state(max(0, position))

    def _live_line(self) -> int | None:
        listing, stop, before = self.timeline.trace.search.listing, self._stop(), self._stop(1)
        if stop is None:
            return None
        if before is None:
            return listing.line_of("repair()")
        is_surprised = stop.surprises > before.surprises
        return listing.line_of("    repair()" if is_surprised else "walk_to")

    def _result(self, stop: WalkStop) -> str:
        trace, cheapest = self.timeline.trace, self.timeline.search.cheapest
        if trace.failure:
            return trace.failure
        if not trace.found:
            return _(
                "**The walker knows of no path.** Erase a wall that it can see, so that "
                "it can continue."
            )
        lowest = (cheapest.cost or 0) if trace.excess(cheapest) else stop.cost
        cost, least = format_distinct(stop.cost, lowest)
        if self.setup.history:
            text = _(
                "The walk cost **{cost}**. **Clear path** puts all your walls there from the start."
            )
        elif trace.excess(cheapest):
            text = _("The walk cost **{cost}**. With the whole map it would have cost {least}.")
        else:
            text = _("The walk cost **{cost}**, which is as little as with the whole map.")
        return text.format(cost=cost, least=least)


class FlowMode(_MovingMode, SearchMode):
    """A flow field is worked out, and then a crowd follows it."""

    timeline: CrowdTimeline

    def __init__(self, context: ModeContext, setup: GridSetup) -> None:
        super().__init__(context, setup)
        playing = self._bench.player.timeline
        earlier = playing if isinstance(playing, CrowdTimeline) else None
        self.timeline = CrowdTimeline(setup, earlier)
        self.search = self.timeline.search

    @property
    def _move(self) -> int:
        """Returns the crowd's tick that is under way, or 0 during the search."""
        return self.timeline.tick_at(self._bench.player.place.begun)

    @property
    def is_on_the_way(self) -> bool:
        return 0 < self._move < TICKS

    @property
    def states(self) -> list[SearchState]:
        return [] if self._move else super().states

    @property
    def path(self) -> tuple[BoardGraph, Nodes]:
        return self.search.traces[0].graph, self.timeline.field(self._move).path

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
        if self._move >= TICKS:
            text = _("The arrows led **{count:,}** walkers to the goal.")
            return text.format(count=self.timeline.state(self.timeline.length).arrived)
        if self._move and self.timeline.state(self._bench.moment.position).waiting:
            return _("**Some walkers have no path to the goal**, so they wait.")
        if self.setup.history and self._bench.player.at_start:
            return sentences.about_history()
        if self._move:
            return _("Each walker follows the arrow under it. **Draw walls, or drag the goal.**")
        return super().sentence()

    def cards(self, theme: Theme) -> Sequence[Card]:
        if not self._move:
            return super().cards(theme)
        timeline = self.timeline
        crowd, field = timeline.state(self._bench.moment.position), timeline.field(self._move)
        figures = [
            (f"{CROWD_SIZE - crowd.waiting}", _("walking")),
            (grouped(crowd.arrived), _("arrived")),
            (number(field.cost), _("cost from the start")),
        ]
        notes = [
            _("Cells with an arrow: {count:,}.").format(count=field.expanded - 1),
            _("No walker searches. An edit needs one new search, for them all."),
        ]
        code = cards.listing_card(self.search.traces[0], None, ())
        return [Card("search", _("The crowd"), Figures(figures, notes=notes)), code]

    def status(self, theme: Theme) -> Status | None:
        if not self._move:
            return super().status(theme)
        crowd = self.timeline.state(self._bench.moment.position)
        return Status(grouped(crowd.arrived), _("arrived"))

    def swatches(self, theme: Theme) -> list[Swatch]:
        arrow = Swatch(_("The cheapest path to the goal"), theme.text, icon="arrow-right")
        if not self._move:
            return [*super().swatches(theme), arrow]
        return [*key.board_swatches(theme, self.setup), arrow, Swatch(_("Walker"), theme.accent)]

    def why_no_prediction(self) -> str | None:
        reason = _("Predict asks about the search. Go back to before the crowd.")
        return reason if self._move else None

    def draw(self, canvas: Canvas, view: BoardView, pane: int, timing: Timing) -> None:
        if not self._move:
            super().draw(canvas, view, pane, timing)
            return
        board, field = self.board, self.timeline.field(self._move)
        tiling = view.draw_terrain(canvas, board)
        view.arrows.draw(canvas, tiling, field.stride, field.arrows.__getitem__, 0.4)
        if tiling.side >= ROOM_FOR_F:
            view.draw_weights(canvas, board)
        self._draw_crowd(canvas, tiling, timing, field.stride)
        view.draw_markers(canvas, self.setup.searches[0])

    def should_ask(self, position: int) -> bool:
        return position < self.search.length and super().should_ask(position)

    def why_no_editing(self) -> str | None:
        return None if self._move else super().why_no_editing()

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
