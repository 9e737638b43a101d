"""The sentence under the pathfinding stage."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from game.core.i18n import N_, _, grouped, ngettext
from game.subjects.grid.model.board import Cell
from game.subjects.grid.model.searches.table import Search, Weights
from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.model.trace import NeighbourCheck, SearchTrace
from game.subjects.grid.timelines.maze import MazeTimeline
from game.subjects.grid.timelines.search import LINES_BEFORE_CHECKS, SearchTimeline
from game.subjects.grid.view.editor import Editor, Paint, Tool
from game.subjects.grid.view.figures import equality_sign, format_distinct, percent, place
from game.workbench.numerals import number

_BY_DRAGGING = {
    Paint.WALL: N_("Drag to draw walls."),
    Paint.WEIGHT: N_("Drag to paint weights."),
    Paint.ERASE: N_("Drag to erase."),
}
_BY_FILLING = {
    Paint.WALL: N_("Choose a cell to fill its area with walls."),
    Paint.WEIGHT: N_("Choose a cell to fill its area with weights."),
    Paint.ERASE: N_("Choose a cell to erase its area."),
}
_ROUNDING = 1e-9  # as a share of a path's cost


def about_maze(timeline: MazeTimeline, position: int) -> str:
    if timeline.complete and position == timeline.length:
        return _("The board is ready. Run a search to find a path through it.")
    if timeline.complete:
        return _(timeline.maze.method)
    progress = _("Building the maze: {share:.0%}.").format(share=timeline.progress)
    return f"{_(timeline.maze.method)} {progress}"


def start_label(setup: GridSetup) -> str:
    if setup.is_race:
        return _("Start the race")
    return _("Run {search}").format(search=setup.searches[0].title)


def about_history() -> str:
    return _("Each edit appears at the step where you made it. **Clear path** shows them all now.")


def about_cursor(editor: Editor) -> str:
    if editor.carried:
        return _("The arrow keys move the marker, and **Enter** puts it down.")
    if editor.tool is Tool.FILL:
        return _("The arrow keys move the cursor. **Enter** fills an area, or picks up a marker.")
    return _(
        "The arrow keys move the cursor, and paint with **Shift**. **Enter** "
        "paints, or picks up a marker."
    )


def about_search(timeline: SearchTimeline, position: int, line: int | None) -> str:
    """Explains a step, of which the first is 1."""
    if timeline.complete and position == timeline.length:
        return _about_end(timeline)
    if timeline.setup.is_race:
        return _("In each step, every search that has not finished expands one cell.")
    info = timeline.traces[0].expansion(position)
    if line is not None and line >= LINES_BEFORE_CHECKS:
        check = timeline.checks(position - 1)[line - LINES_BEFORE_CHECKS]
        return _about_check(check, timeline.traces[0].search, info.name)
    if line:
        side = timeline.traces[0].side(position)
        if side.has_partner:
            text = _("This side marks **{cell}** as expanded, and looks at its neighbours.")
        elif side.backward:
            text = _("**{cell}** is marked as expanded, so its arrow is final.")
        elif side.target == info.name:
            text = _("**{cell}** is the cell that this part of the search was looking for.")
        else:
            text = _("**{cell}** is not where the search ends, so it looks at the neighbours.")
        return text.format(cell=place(info.name))
    figures = {"g": info.g, "h": info.h, "f": info.f, "estimate": max(0, info.f - info.g)}
    written = {name: number(value) for name, value in figures.items()}
    if round_ := timeline.state(position)[0].round:
        written |= {"round": grouped(round_.number), "limit": number(round_.limit or 0)}
    if "{equals}" in timeline.traces[0].search.why:
        written["equals"] = equality_sign(written["g"], written["estimate"], written["f"])
    return _(timeline.traces[0].search.why).format(cell=place(info.name), **written)


def _about_end(timeline: SearchTimeline) -> str:
    ended = [trace for trace in timeline.traces if not trace.failure]
    if timeline.failure and not ended:
        return timeline.failure
    if not ended[0].found:
        return _about_no_path(ended[0])
    return _race_result(timeline) if timeline.setup.is_race else _result(timeline)


def instructions(setup: GridSetup, editor: Editor) -> str:
    if setup.is_race:
        rest = _("The boards are all the same one. Start the race when you are ready.")
    else:
        rest = _("Drag the start or the goal. Then run **{search}**.")
    return f"{_about_tool(editor)} {rest.format(search=setup.searches[0].title)}"


def _about_tool(editor: Editor) -> str:
    paint = editor.held_paint or editor.chosen_paint
    if editor.tool is Tool.PAN:
        return _("Drag to move the view.")
    if (editor.tool, paint) == (Tool.BRUSH, Paint.WALL):
        return _("Drag to draw walls, or from a wall to erase.")
    return _((_BY_FILLING if editor.tool is Tool.FILL else _BY_DRAGGING)[paint])


def _about_check(check: NeighbourCheck, search: Search, expanding: Cell) -> str:
    if check.queued is None:
        by_cost = search.weights is Weights.COUNTED  # any other may pass over a cheaper path
        if search.has_rounds and (check.closed or check.known) and by_cost:
            text = _("This round already has a path to **{cell}** that is at least as good.")
        elif search.has_rounds and (check.closed or check.known):
            text = _("This round has already reached **{cell}** in as few moves, or fewer.")
        elif search.has_rounds:
            text = _("**{cell}** is over this round’s limit, so it is skipped.")
        elif check.closed:
            text = _("**{cell}** has been expanded already, so it is skipped.")
        elif by_cost:
            text = _("**{cell}** is already in the queue, and this path to it is not better.")
        else:
            text = _("**{cell}** is already in the queue, and it keeps the path that it has.")
        return text.format(cell=place(check.name))
    if search.is_any_angle and check.queued.parent != expanding:
        text = _(
            "**{parent}** can see **{cell}**, so a straight line joins them. Its f is **{f}**."
        )
    elif check.known or check.closed:
        text = _(
            "**{cell}** goes in the queue again, now from {parent}, with g = {g} and f = **{f}**."
        )
    else:
        text = _("**{cell}** is new, and goes in the queue with g = {g} and f = **{f}**.")
    info = check.queued
    return text.format(
        cell=place(info.name), parent=place(info.parent), g=number(info.g), f=number(info.f)
    )


def _about_no_path(trace: SearchTrace) -> str:
    if len(trace.leg_paths) < len(trace.graph.board.markers) - 1:
        return _("**There is no path**: walls separate the bomb from the start.")
    return _("**There is no path**: walls separate the goal from the start.")


def _result(timeline: SearchTimeline) -> str:
    (trace,), cheapest = timeline.traces, timeline.cheapest
    cells = trace.step_count
    excess, saving = trace.excess(cheapest), trace.saving(cheapest)
    if trace.search.is_any_angle and not excess:
        text = _(
            "Its straight lines cost **{cost}**. The dashed path, by grid moves, costs {least}."
        )
    elif excess:
        text = _(
            "{search} found a path that costs **{cost}**, "
            "{excess} over the shortest, which is dashed and costs {least}."
        )
    else:
        text = ngettext(
            "{search} found a shortest path, "
            "which costs **{cost}**, after expanding {cells:,} cell.",
            "{search} found a shortest path, "
            "which costs **{cost}**, after expanding {cells:,} cells.",
            cells,
        )
    compared = cheapest if excess or saving else trace
    cost, least = format_distinct(trace.cost or 0, compared.cost or 0)
    title = timeline.setup.named_racers[0].title
    return text.format(
        search=title, cells=cells, excess=percent(excess or 0), cost=cost, least=least
    )


def _race_result(timeline: SearchTimeline) -> str:
    racers = zip(timeline.traces, timeline.setup.named_racers, strict=True)
    titles = {trace: racer.title for trace, racer in racers}
    if straighter := [titles[trace] for trace in titles if trace.saving(timeline.cheapest)]:
        text = _("The straight lines of **{winners}** cost less than any path by grid moves.")
        return text.format(winners=", ".join(straighter))
    if stopped := [titles[trace] for trace in titles if trace.failure]:
        return _("**{search}** stopped before it found a path.").format(search=", ".join(stopped))
    shortest = [trace for trace in titles if trace.excess(timeline.cheapest) == 0]
    if not shortest:
        return _("None of them found the shortest path, which is dashed.")
    fewest = min(trace.step_count for trace in shortest)
    winners = [titles[trace] for trace in shortest if trace.step_count == fewest]
    # Weights are the cause only if a path costs more although it is no longer.
    ignoring = [
        titles[trace]
        for trace in timeline.traces
        if trace not in shortest
        and trace.search.weights is Weights.IGNORED
        and trace.path_length <= timeline.cheapest.path_length + 1e-9
    ]
    if len(winners) == len(timeline.traces):
        text = _("They all found a shortest path, and all expanded the same number of cells.")
    elif len(shortest) == len(timeline.traces):
        text = _("They all found a shortest path, and **{winners}** expanded the fewest cells.")
    elif ignoring:
        text = _(
            "**{waders}** ignored the weights, so the path costs more. The dashed "
            "line is a shortest path."
        )
    elif len(shortest) == 1:
        text = _("Only **{winners}** found a shortest path. The dashed line shows one.")
    else:
        text = _(
            "Of the searches that found a shortest path, **{winners}** expanded the fewest cells."
        )
    return text.format(winners=", ".join(winners), waders=", ".join(ignoring))


class _Overestimate(NamedTuple):
    cell: Cell
    estimate: float
    left: float


# It is asked for in every frame, and a path can be very long.
_known: WeakKeyDictionary[SearchTrace, _Overestimate | None] = WeakKeyDictionary()


def why_missed(trace: SearchTrace, cheapest: SearchTrace) -> str:
    if trace not in _known:
        _known[trace] = _overestimate(trace, cheapest)
    if (found := _known[trace]) is None:
        return _(
            "The heuristic is not consistent, so a cell was expanded before its cheapest "
            "path was found. This search never expands a cell twice."
        )
    estimate, left = format_distinct(found.estimate, found.left)
    text = _(
        "At {cell}, h times its factor is {estimate}, but the true cost left is {left}. "
        "It overestimates, so the dashed path seemed no cheaper."
    )
    return text.format(cell=place(found.cell), estimate=estimate, left=left)


def _overestimate(trace: SearchTrace, cheapest: SearchTrace) -> _Overestimate | None:
    """Returns a cell of the cheapest path whose f is no lower than the cost that was found.

    With no such cell, a search that may expand a cell again would have found a cheaper path.
    """
    graph, rules = trace.graph, trace.graph.rules
    for taken, best in zip(trace.leg_paths, cheapest.leg_paths, strict=True):
        xs, ys = graph.xs_and_ys(best)
        costs = np.hypot(np.diff(xs), np.diff(ys)) * graph.padded.ravel()[best[1:]]
        left = np.append(np.cumsum(costs[::-1])[::-1], 0)
        across, down = (np.abs(each - each[-1]).astype(float) for each in (xs, ys))
        estimates = rules.heuristic_weight * rules.heuristic.distance(across, down)
        worst, rounding = int(np.argmax(estimates - left)), _ROUNDING * left[0]
        lost = graph.totals(taken).cost - left[0]
        if rounding < lost <= estimates[worst] - left[worst] + rounding:
            return _Overestimate(graph.cell(int(best[worst])), estimates[worst], left[worst])
    return None
