"""Draws the lines on a board: routes, the traced path, and jumps."""

import math
from collections.abc import Sequence

import numpy as np

from game.algorithms.grid.graph import Graph
from game.algorithms.grid.replay import SearchState
from game.scenes.grid.tiles import Tiling
from game.ui.canvas import Canvas
from game.ui.geometry import Point, leading_part
from game.ui.motion import span

_MOST_JUMPS = 250


def turns(tiling: Tiling, graph: Graph, route: Sequence[int]) -> list[Point]:
    """The points at which a route starts, turns and ends."""
    # Where a long route's cells are smaller than the line is wide, most of them add nothing to it.
    every = math.ceil(2 / tiling.pixels) if len(route) > 2000 else 1
    nodes = np.array([*route[:-1:every], *route[-1:]], np.intp)
    if len(nodes) > 2:
        nodes = nodes[np.r_[True, np.diff(nodes, 2) != 0, True]]
    xs, ys = graph.places(nodes)
    return list(map(tiling.centre, xs.tolist(), ys.tolist()))


def draw_route(
    canvas: Canvas, tiling: Tiling, points: Sequence[Point], thickness: float = 0.17
) -> None:
    """In short lengths, which mostly repeat from frame to frame, and so are cached."""
    length = 1 + len(points) // 60
    for first in range(0, len(points) - 1, length):
        canvas.stroke(
            points[first : first + length + 1], canvas.theme.path, _width(canvas, tiling, thickness)
        )


def draw_shortest(canvas: Canvas, tiling: Tiling, points: Sequence[Point]) -> None:
    dash = max(2, min(tiling.side * 0.2, 8))
    canvas.stroke(
        points, canvas.theme.text, _width(canvas, tiling, 0.08, 1.5), (dash, dash * 1.6 + 1)
    )


def trace(canvas: Canvas, tiling: Tiling, legs: Sequence[Sequence[Point]], reach: float) -> None:
    """The final path as far as a fraction of its length, behind a head that turns with it.

    The leg after the bomb has a stripe, so that it can be told where it doubles back.
    """
    points = [point for leg in legs for point in leg]
    traced = leading_part(points, reach) if reach < 1 else points
    draw_route(canvas, tiling, traced, thickness=0.3)
    if len(second_leg := traced[len(legs[0]) :]) > 1:
        canvas.stroke(second_leg, canvas.theme.second_leg, _width(canvas, tiling, 0.11, 1))
    if reach == 1 or len(traced) < 2:
        return
    size, head = min(max(12, tiling.side * 1.05), 40), traced[-1]
    # Looking back a little way makes it swing round a corner, where it would otherwise snap.
    last_stretch = traced[:-4:-1]
    stretch = sum(map(math.dist, last_stretch, last_stretch[1:]))
    x, y = leading_part(last_stretch, min(1, tiling.side * 0.7 / max(stretch, 1e-9)))[-1]

    def draw(sprite: Canvas) -> None:
        sprite.circle(sprite.bounds.centre, size / 2, canvas.theme.path)
        sprite.icon("chevron-right", sprite.bounds.centre, size * 0.8, canvas.theme.on_accent)

    with canvas.faded(span(reach, 0, 0.01)):
        heading = math.degrees(math.atan2(y - head[1], head[0] - x))
        canvas.blit_centred(canvas.composite("path head", size, size, draw), head, heading)


def draw_jumps(canvas: Canvas, tiling: Tiling, state: SearchState) -> None:
    """The latest ones, each from its parent to the jump point that it found."""
    cell, width = state.run.graph.cell, _width(canvas, tiling, 0.07, 1)
    jumps = [
        (front.queued_from[place], front.queued[place])
        for leg in state.legs
        for front in leg.fronts
        for place in range(1, state.queued(front))[-_MOST_JUMPS:]
    ]
    with canvas.faded(0.6):
        for jump in jumps:
            canvas.stroke(
                [tiling.centre(*cell(node)) for node in jump], canvas.theme.frontier, width
            )


def _width(canvas: Canvas, tiling: Tiling, thickness: float, least: float = 2) -> float:
    """A share of a cell, which stops growing on large ones so as not to hide their numbers."""
    return max(least, round(min(tiling.side, 32) * thickness * canvas.scale) / canvas.scale)
