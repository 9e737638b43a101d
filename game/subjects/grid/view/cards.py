"""The pathfinding scene's inspector."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache

from game.core.i18n import N_, _, grouped, language, local, ngettext
from game.search.algorithms import QueueOrder
from game.subjects.grid.model.racers import ARROWS, TIES
from game.subjects.grid.model.rules import Moves, Rules
from game.subjects.grid.model.searches import listings
from game.subjects.grid.model.searches.table import Search, Weights
from game.subjects.grid.model.setup import GridSetup, Origin
from game.subjects.grid.model.trace import CellInfo, SearchState, SearchTrace
from game.subjects.grid.timelines.maze import MazeTimeline
from game.subjects.grid.timelines.search import LINES_BEFORE_CHECKS, SearchTimeline
from game.subjects.grid.view.figures import equality_sign, percent, place
from game.subjects.grid.view.sentences import why_missed
from game.ui.commands import Command
from game.ui.theme import Theme
from game.workbench.cards import Badge, Bar, Bars, Card, Figures, Row, Rows
from game.workbench.code_view import listing
from game.workbench.numerals import number

MOVES = {
    Moves.FOUR: N_("4 directions"),
    Moves.EIGHT: N_("8 directions"),
    Moves.CUT: N_("8, cutting corners"),
    Moves.SQUEEZE: N_("8, between walls"),
}
_WEIGHTS = {
    Weights.PARTLY_COUNTED: N_("Partly counts weights"),
    Weights.IGNORED: N_("Ignores weights"),
}
_QUEUE_ROWS = 10


def verdict(timeline: SearchTimeline, trace: SearchTrace, is_over: bool, theme: Theme) -> Badge:
    """Returns a badge for the search's guarantee, or for its result once the run is over."""
    if not (is_over and timeline.complete):
        if trace.guarantee.holds:
            return Badge(_("Shortest path guaranteed"), theme.good)
        return Badge(_("May not be shortest"), theme.warning)
    if trace.failure:
        return Badge(_("Stopped early"), theme.error)
    if not trace.found:
        return Badge(_("No path"), theme.error)
    if trace.graph.history:  # no one board has the shortest path that it could have taken
        return Badge(_("Arrived"), theme.good)
    if excess := trace.excess(timeline.cheapest):
        return Badge(_("{excess} over the shortest").format(excess=percent(excess)), theme.warning)
    if saving := trace.saving(timeline.cheapest):
        return Badge(_("{saving} under the grid path").format(saving=percent(saving)), theme.good)
    text = _("Same as the grid path") if trace.search.is_any_angle else _("Shortest")
    return Badge(text, theme.good)


def summary_card(timeline: SearchTimeline, state: SearchState, theme: Theme) -> Card:
    trace, search = state.trace, state.trace.search
    waiting = _("on the stack") if search.frontier is QueueOrder.NEWEST else _("in queue")
    cost = trace.cost if state.over else state.cost_so_far
    figures = [
        (grouped(state.step), _("expanded")),
        (grouped(len(state.frontier)), waiting),
        (number(cost), _("path cost") if state.over else _("cost so far")),
    ]
    if search.has_rounds and state.round and state.round.limit is not None:
        caption = _("limit, in round {round:,}").format(round=state.round.number)
        figures[1] = number(state.round.limit), caption
    badges = [verdict(timeline, trace, state.over, theme)]
    if search.weights in _WEIGHTS and trace.graph.board.has_weights:
        badges.insert(0, Badge(_(_WEIGHTS[search.weights]), theme.accent))
    notes = [trace.guarantee.reason, settings(timeline.setup, [trace])]
    if published := timeline.setup.comparable:
        caption = _("published, row {row}").format(row=published.row)
        figures = [figures[0], figures[2], (number(published.length), caption)]
        if state.over and published.matches(trace.cost):
            badges.append(Badge(_("Matches the published length"), theme.good))
        elif state.over:
            badges.append(Badge(_("Differs from the published length"), theme.error))
    if state.over and timeline.complete and not (trace.guarantee.holds or search.is_any_angle):
        if (excess := trace.excess(timeline.cheapest)) == 0:
            text = _("This path is a shortest one, but that is not guaranteed. {reason}")
            notes[0] = text.format(reason=notes[0])
        elif excess and search.takes_factor:
            notes[0] = why_missed(trace, timeline.cheapest)
    # Until the run starts, this card is what there is to read.
    return Card(
        "search",
        timeline.setup.named_racers[0].title,
        Figures(figures, badges, notes),
        minor=state.step > 0 and not (state.over or published or search.has_rounds),
    )


def code_card(
    timeline: SearchTimeline, state: SearchState, line: int | None, tools: Sequence[Command]
) -> Card:
    listing = state.trace.search.listing
    live = listing.line_of(*_live_part(timeline, state, line)) if state.step else None
    return listing_card(state.trace, live, tools)


def _live_part(timeline: SearchTimeline, state: SearchState, line: int | None) -> tuple[str, ...]:
    if line is None and state.over:
        return listings.FOUND if state.trace.found else listings.LOOP
    if line is None or line < LINES_BEFORE_CHECKS:
        return listings.GOAL_TEST if line else listings.TAKE
    if not (checks := timeline.checks(state.step - 1)[line - LINES_BEFORE_CHECKS :]):
        return listings.LOOP
    if checks[0].queued:
        return listings.PUSH
    if checks[0].closed:
        return listings.SKIP_EXPANDED
    is_over_limit = state.trace.search.has_rounds and not checks[0].known
    return listings.OVER_LIMIT if is_over_limit else listings.SKIP_WAITING


def listing_card(trace: SearchTrace, live_line: int | None, tools: Sequence[Command]) -> Card:
    source = trace.search.listing.with_weight(trace.graph.rules.heuristic_weight)
    return Card("code", _("Code"), listing(source, live_line), tools)


def sight_text(sight: int | None) -> str:
    if sight is None:
        return _("The whole board")
    return ngettext("{count} cell away", "{count} cells away", sight).format(count=sight)


def queue_card(state: SearchState, mid_step: bool, tools: Sequence[Command]) -> Card:
    if state.is_two_sided:
        title = _("This side’s queue") if mid_step else _("The next side’s queue")
    elif state.trace.search.frontier is QueueOrder.NEWEST:
        title = _("Stack · next first")
    else:
        title = _("Queue · next first")

    def rows(wanted: range) -> list[Row]:
        infos = state.queue(wanted.stop, mid_step)[wanted.start :]
        return [_queue_row(state.trace, info) for info in infos]

    count = state.queue_length(mid_step)
    return Card("queue", title, Rows(count, rows, _QUEUE_ROWS, _("No cell is waiting.")), tools)


def race_cards(
    timeline: SearchTimeline,
    states: Sequence[SearchState],
    theme: Theme,
    badge: Callable[[int, Theme], Badge],
) -> list[Card]:
    costs, cells = [], []
    for pane, (racer, state) in enumerate(zip(timeline.setup.named_racers, states, strict=True)):
        title, judged = racer.title, state.over and timeline.complete
        cost = state.trace.cost if judged else None
        color = badge(pane, theme).color if judged else theme.line
        costs.append(Bar(title, cost or 0, color, number(cost)))
        cells.append(Bar(title, state.step, theme.accent, grouped(state.step)))
    finished = sum(state.over for state in states)
    figures = [(f"{finished}", _("finished")), (f"{len(states) - finished}", _("not finished"))]
    notes = [settings(timeline.setup, timeline.traces)]
    return [
        Card("costs", _("Path cost"), Bars(costs, max(bar.value for bar in costs))),
        Card("cells", _("Cells expanded"), Bars(cells, timeline.length)),
        Card("race", _("Race"), Figures(figures, notes=notes)),
    ]


def racer_figures(state: SearchState) -> Figures:
    cost = state.trace.cost if state.over else state.cost_so_far
    caption = _("path cost") if state.over else _("cost so far")
    return Figures([(grouped(state.step), _("expanded")), (number(cost), caption)])


def racer_line(state: SearchState) -> str:
    """Says the same where there is room for only a few words."""
    cost = state.trace.cost if state.over else None
    text = _("{count:,} expanded") if cost is None else _("{count:,} expanded, cost {cost}")
    return text.format(count=state.step, cost=number(cost))


def maze_card(timeline: MazeTimeline, position: int, theme: Theme) -> Card:
    maze = timeline.maze
    figures = [(grouped(position), _("changes")), (str(timeline.seed), _("seed"))]
    if maze.perfect:
        badges = [Badge(_("Perfect maze"), theme.good)]
        note = _("By straight moves, there is exactly one path between any two passages.")
    else:
        badges = [Badge(_("Pattern"), theme.accent)]
        note = _("There is always a path between the markers.")
    again = _("To build it again, type its seed under Boards, Size and seed.")
    return Card("maze", maze.title, Figures(figures, badges, [note, again]))


def settings(setup: GridSetup, traces: Sequence[SearchTrace]) -> str:
    """Returns a line with the settings that affect these searches, and that they all share."""
    searches = tuple((trace.search, trace.graph.rules) for trace in traces)
    return _settings(searches, setup.origin, language())


def caption(setup: GridSetup) -> str:
    """Returns what a picture must say for its run to be made again."""
    searches = tuple((each.search, setup.rules_of(each)) for each in setup.racers)
    return _settings(searches, setup.origin, language())


@lru_cache(maxsize=1)
def _settings(searches: Sequence[tuple[Search, Rules]], origin: Origin | None, _code: str) -> str:
    heuristics = [search.heuristic(rules) for search, rules in searches]
    choices = (
        {_(MOVES[rules.moves]) for _search, rules in searches},
        {rules.order.translate(ARROWS) for _search, rules in searches},
        {_(TIES[rules.ties]) for search, rules in searches if search.takes_ties},
        {heuristic.title for heuristic in heuristics if heuristic},
        {
            _("Sees: {sight}").format(sight=sight_text(rules.sight))
            for search, rules in searches
            if search.walks
        },
    )
    parts = [values.pop() for values in choices if len(values) == 1]
    return " · ".join(parts + ([origin_text(origin)] if origin else []))


def origin_text(origin: Origin) -> str:
    return _("{maze}, seed {seed}").format(maze=origin.maze.title, seed=origin.seed)


def _queue_row(trace: SearchTrace, info: CellInfo) -> Row:
    g, h, f = (number(value, 1) for value in (info.g, info.h, info.f))
    if trace.search.frontier is not QueueOrder.LOWEST and not trace.search.adds_h:
        note = _("depth {moves}").format(moves=f)
    elif not trace.uses_heuristic:
        note = f"g {number(info.g)}"
    elif trace.search.adds_h and math.isclose(info.g + info.h, info.f):
        note = f"g {g} + h {h} {equality_sign(g, h, f)} {f}"
    elif trace.search.weights is Weights.COUNTED:
        weight = local(f"{trace.graph.rules.heuristic_weight:.15g}")
        note = f"g {g} + {weight}×{h} {equality_sign(g, h, f, weight)} {f}"
    else:
        note = f"h {h}, f {f}"
    return Row(place(info.name), note)
