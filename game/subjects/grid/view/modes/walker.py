"""The mode in which a walker finds its way through fog, by D* Lite."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from game.core.i18n import _, grouped
from game.core.player import Pace
from game.core.timeline import END, Moment
from game.search.space import Nodes
from game.subjects.grid.model.board import Board
from game.subjects.grid.model.graph import BoardGraph
from game.subjects.grid.model.searches.guarantees import for_walker
from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.model.walk import NO_PLAN, WalkStop
from game.subjects.grid.timelines.moving import WalkerTimeline
from game.subjects.grid.view import cards, sentences
from game.subjects.grid.view.drawing import key, tiles
from game.subjects.grid.view.drawing.board_view import BoardView, Timing
from game.subjects.grid.view.drawing.fog import Fog
from game.subjects.grid.view.figures import format_distinct, number, place
from game.subjects.grid.view.modes.mode import CardCommands, Mode, RunPosition, run_position
from game.ui.canvas import Canvas
from game.ui.theme import Theme
from game.workbench.cards import Card, Figures
from game.workbench.legend import Swatch
from game.workbench.transport import RunAction
from game.workbench.workbench import Workbench


class WalkerMode(Mode):
    timeline: WalkerTimeline

    def __init__(
        self, bench: Workbench[GridSetup], setup: GridSetup, commands: Callable[[], CardCommands]
    ) -> None:
        super().__init__(bench, setup)
        self._commands = commands
        self.timeline = WalkerTimeline(setup)
        self._fog = Fog(self.timeline)
        self._shown: tuple[int, Board] | None = None

    @property
    def _move(self) -> int:
        """Returns the number of the move that is under way, or was made last."""
        return max(0, self._bench.player.place.begun - 1)

    @property
    def _has_arrived(self) -> bool:
        return self._bench.player.at_end and self.timeline.trace.found

    @property
    def board(self) -> Board:
        history = self.timeline.history
        if (count := history.count_by(self._move)) == len(history.changes):
            return self.setup.board
        if self._shown is None or self._shown[0] != count:
            self._shown = count, history.board_after(count)
        if self._has_arrived:  # earlier than when the last walls were drawn, which must still show
            return replace(self.setup.board, goal=self._shown[1].goal)
        return self._shown[1]

    @property
    def is_on_the_way(self) -> bool:
        return not self._has_arrived and 0 < self._move < END - 1

    def edited(self, board: Board, on_the_way: bool) -> GridSetup:
        return self.setup.edited_at(self._move if on_the_way else 0, self.board, board)

    @property
    def search_position(self) -> RunPosition:
        """A walker that is shut in waits where it is, and goes on when a way is opened."""
        player = self._bench.player
        if player.at_end and not self._has_arrived:
            return RunPosition(Moment(self.timeline.length), playing=True)
        return run_position(player)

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

    def run_button_action(self) -> RunAction:
        return self._bench.plain_run(sentences.start_label(self.setup), _("Run again"))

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
        cell, count = self.timeline.trace.graph.cell(stop.node), self._repaired(stop)
        return text.format(cell=place(cell), cost=cost, count=count)

    def cards(self, theme: Theme) -> Sequence[Card]:
        trace, stop = self.timeline.trace, self._stop() or WalkStop(0, NO_PLAN, 0, 0, 0, 0, 0)
        figures = [
            (grouped(stop.expansions), _("expanded")),
            (grouped(stop.replans), _("new plans")),
            (number(stop.cost), _("cost so far")),
        ]
        verdict = cards.verdict(self.timeline.search, trace, self._bench.player.at_end, theme)
        fool = [] if self._bench.in_lesson else self._commands().for_guarantee(trace)
        notes = [trace.guarantee.reason, cards.settings(self.setup, [trace])]
        title = self.setup.named_racers[0].title
        return [
            Card("search", title, Figures(figures, [verdict], notes), buttons=fool),
            cards.listing_card(trace, self._live_line(), ()),
        ]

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
        self._fog.draw(canvas, view, self.board, timing.moment)

    def _stop(self, back: int = 0) -> WalkStop | None:
        """Returns where the walker last stood, and looked around."""
        moment = self._bench.moment
        position = min(moment.position or moment.begun, self.timeline.length) - back
        return self.timeline.state(max(0, position))

    def _repaired(self, stop: WalkStop) -> int:
        before = self._stop(back=1)
        return stop.expansions - (before.expansions if before else 0)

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
        cost, least = format_distinct(
            stop.cost, (cheapest.cost or 0) if trace.excess(cheapest) else stop.cost
        )
        if self.setup.history:
            text = _(
                "The walk cost **{cost}**. Press **R** to have all your walls there from the start."
            )
        elif trace.excess(cheapest):
            text = _("The walk cost **{cost}**. With the whole map it would have cost {least}.")
        else:
            text = _("The walk cost **{cost}**, which is as little as with the whole map.")
        return text.format(cost=cost, least=least)
