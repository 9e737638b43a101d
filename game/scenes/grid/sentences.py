"""The sentence under the pathfinding stage."""

from game.algorithms.grid.replay import NeighbourCheck
from game.algorithms.grid.run import SearchRun
from game.algorithms.grid.searches.table import Weights
from game.algorithms.grid.setup import GridSetup
from game.i18n import _, ngettext
from game.playback.grid.maze import MazeTimeline
from game.playback.grid.search import LINES_BEFORE_LOOKS, SearchTimeline
from game.scenes.grid.figures import equals, number, percent, place, told_apart


def about_maze(timeline: MazeTimeline, position: int) -> str:
    if timeline.complete and position == timeline.length:
        return _("The board is ready. Run a search to find the way through.")
    if timeline.complete:
        return _(timeline.maze.method)
    progress = _("Working out the maze: {share:.0%}.").format(share=timeline.progress)
    return f"{_(timeline.maze.method)} {progress}"


def about_cursor(carrying: bool) -> str:
    if carrying:
        return _("The arrows carry the marker, and **Enter** puts it down.")
    return _(
        "The arrows move the cursor, and paint with **Shift**. "
        "**Enter** paints, or picks up a marker."
    )


def about_search(timeline: SearchTimeline, position: int, line: int | None) -> str:
    if position == 0:
        return _invitation(timeline.setup)
    if timeline.complete and position == timeline.length:
        if not timeline.runs[0].found:
            return _dead_end(timeline.runs[0])
        return _race_result(timeline) if timeline.setup.is_race else _result(timeline)
    if timeline.setup.is_race:
        return _("In each step, every search that is still going expands one cell.")
    entry = timeline.replays[0].expansion(position)
    if line is not None and line >= LINES_BEFORE_LOOKS:
        return _about_look(timeline.looks(position - 1)[line - LINES_BEFORE_LOOKS])
    if line:
        front = timeline.replays[0].front(position)
        if front.last != front.target:
            text = _("This side marks **{cell}** as expanded, and looks at its neighbours.")
            return text.format(cell=place(entry.cell))
        if timeline.runs[0].graph.cell(front.target) == entry.cell:
            return _("**{cell}** is the cell that this leg was looking for.").format(
                cell=place(entry.cell)
            )
        return _("The search doesn’t end at **{cell}**, so it looks onward from there.").format(
            cell=place(entry.cell)
        )
    figures = {"g": entry.g, "h": entry.h, "f": entry.f, "estimate": max(0, entry.f - entry.g)}
    written = {name: number(value) for name, value in figures.items()}
    written["equals"] = equals(written["g"], written["estimate"], written["f"])
    return _(timeline.runs[0].search.why).format(cell=place(entry.cell), **written)


def _invitation(setup: GridSetup) -> str:
    if setup.is_race:
        return _("Draw on any of the boards: they are all the same one. Then start the race.")
    text = _(
        "Drag to draw walls, or from a wall to erase. "
        "Drag the start or the goal. Then run **{search}**."
    )
    return text.format(search=setup.searches[0].title)


def _about_look(look: NeighbourCheck) -> str:
    if look.queued is None:
        if look.closed:
            text = _("**{cell}** has been expanded already, so it is passed over.")
        else:
            text = _("**{cell}** is waiting already, and this way there would rank it no better.")
        return text.format(cell=place(look.cell))
    if look.known:
        text = _(
            "**{cell}** is queued again, now by way of {parent}, with g = {g} and f = **{f}**."
        )
    else:
        text = _("**{cell}** is new, and is queued with g = {g} and f = **{f}**.")
    entry = look.queued
    return text.format(
        cell=place(entry.cell), parent=place(entry.parent), g=number(entry.g), f=number(entry.f)
    )


def _dead_end(run: SearchRun) -> str:
    if len(run.legs) < len(run.graph.board.markers) - 1:
        return _("**There is no path**: walls shut the bomb off from the start.")
    return _("**There is no path**: walls shut the goal off from the start.")


def _result(timeline: SearchTimeline) -> str:
    (run,), cheapest = timeline.runs, timeline.cheapest
    cells = len(run.expanded)
    if excess := run.excess(cheapest):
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
    cost, least = told_apart(run.cost or 0, (cheapest.cost if excess else run.cost) or 0)
    return text.format(
        search=run.search.title, cells=cells, excess=percent(excess or 0), cost=cost, least=least
    )


def _race_result(timeline: SearchTimeline) -> str:
    shortest = [run for run in timeline.runs if run.excess(timeline.cheapest) == 0]
    if not shortest:
        return _("None of them found the shortest path, which is dashed.")
    fewest = min(len(run.expanded) for run in shortest)
    winners = [run.search.title for run in shortest if len(run.expanded) == fewest]
    # Weights are the cause only if a path costs more although it is no longer.
    waders = [
        run.search.title
        for run in timeline.runs
        if run not in shortest
        and run.search.weights is Weights.IGNORED
        and run.length <= timeline.cheapest.length + 1e-9
    ]
    if len(winners) == len(timeline.runs):
        text = _("They all found a shortest path, and all expanded the same number of cells.")
    elif len(shortest) == len(timeline.runs):
        text = _("They all found a shortest path, and **{winners}** expanded the fewest cells.")
    elif waders:
        text = _(
            "**{waders}** ignored the weights, and paid more. The dashed line is a shortest path."
        )
    elif len(shortest) == 1:
        text = _("Only **{winners}** found a shortest path. The dashed line shows one.")
    else:
        text = _(
            "The dashed line is a shortest path. "
            "Of those that found one, **{winners}** expanded the fewest cells."
        )
    return text.format(winners=", ".join(winners), waders=", ".join(waders))
