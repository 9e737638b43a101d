"""Says what a graph shows at one step of a search."""

import math
from functools import lru_cache

import numpy as np

from game.core.timeline import Moment
from game.subjects.graph.model.rules import BOTH_WAYS
from game.subjects.graph.model.setup import GraphSetup
from game.subjects.graph.model.trace import Trace
from game.subjects.graph.view.drawing.picture import EXPANDED, NO_PARENT, WAITING, Picture
from game.workbench.numerals import number


def before_the_run(setup: GraphSetup) -> Picture:
    count = len(setup.graph.names)
    states, parents = np.zeros(count, np.uint8), np.full(count, NO_PARENT)
    return Picture((setup.start, setup.goals), setup.start, setup.goals, states, parents)


def picture_at(trace: Trace, moment: Moment) -> Picture:
    """A racer that has ended stays at its end."""
    moment = min(moment, Moment(trace.length))
    return _after(trace, moment.begun)._replace(phase=moment.phase or 1)


@lru_cache(maxsize=4)
def _after(trace: Trace, step: int) -> Picture:
    graph, made = trace.graph, trace.made(step)
    picture = before_the_run(trace.setup)
    entries = np.flatnonzero(~trace.is_cut[made]) + made.start
    if trace.rules.revisit in ("off-path", "always"):  # a node shows the cheapest of its entries
        entries = entries[np.argsort(-np.array(trace.entries.costs)[entries], kind="stable")]
    if trace.racer.name == BOTH_WAYS:  # it shows the side that expanded it, or else the start's
        entries = entries[
            np.lexsort([~trace.is_backward[entries], trace.taken_at[entries] <= step])
        ]
    nodes, taken = trace.nodes[entries], entries[trace.taken_at[entries] <= step]
    shown, latest = np.zeros((2, len(graph.names)), np.intp)
    shown[nodes] = entries  # NumPy keeps the last of each
    np.maximum.at(latest, trace.nodes[taken], trace.taken_at[taken])
    picture.states[nodes[trace.left_at[entries] > step]] = WAITING
    # A node that has been queued again looks as if it waits, unless it is for the other side.
    is_back = (picture.states == WAITING) & (trace.racer.name != BOTH_WAYS)
    picture.states[(latest > 0) & ~is_back] = EXPANDED
    parents = trace.parents[entries]
    picture.parents[nodes] = np.where(parents, trace.nodes[parents], NO_PARENT)
    shows_h = bool(graph.h) and (trace.racer.uses_h or bool(trace.racer.code))

    def written(node: int, g: str) -> str:
        cost = f"{g} →" if trace.is_backward[shown[node]] else f"g {g}"
        h = f"h {number(graph.h[node])}" if shows_h else ""
        return " · ".join(filter(None, (cost if g and not trace.racer.code else "", h)))

    decimals = min(2, round(math.log10(trace.units)))
    widest = "0" * (len(number(trace.g(trace.dearest), 0)) + decimals + bool(decimals))
    picture = picture._replace(
        key=(trace, step),
        note=lambda node: written(node, number(trace.g(shown[node])) if shown[node] else ""),
        longest_note=lambda node: written(node, widest * (node in trace.nodes[1:])),
        number=lambda node: str(latest[node] or ""),
    )
    if step == trace.length and trace.path:
        picture = picture._replace(route=trace.path)
    if not step:
        return picture
    fresh = [trace.node(each) for each in trace.children(step) if not trace.is_cut[each]]
    route = picture.route or trace.route(trace.taken[step - 1])
    return picture._replace(current=trace.order[step - 1], fresh=fresh, route=route)
