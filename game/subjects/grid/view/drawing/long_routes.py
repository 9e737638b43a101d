"""Draws a route of very many cells by the pixel, at a cost that the size of the view limits."""

import math

import numpy as np
from numpy.typing import NDArray

from game.subjects.grid.model.board import Cell
from game.subjects.grid.model.graph import Graph, Nodes
from game.subjects.grid.view.drawing.tiles import Tiling
from game.ui import shapes
from game.ui.canvas import Canvas
from game.ui.theme import Color


def in_view(tiling: Tiling, graph: Graph, route: Nodes) -> NDArray[np.intp]:
    """Returns the places in a route whose cells are in view, or are next to one that is."""
    first, last = (
        graph.node(Cell(0, row)) for row in (tiling.rows.start - 1, tiling.rows.stop + 1)
    )
    places = np.flatnonzero((route >= max(0, first - 1)) & (route < last))
    columns = route[places] % np.uintc(graph.stride)  # one more than x
    return places[(columns >= tiling.columns.start) & (columns <= tiling.columns.stop + 1)]


def paint(
    canvas: Canvas, tiling: Tiling, graph: Graph, route: Nodes, color: Color, width: float
) -> None:
    route = route[:: max(1, int(1.5 / tiling.pixels))]  # the line is wider than that many cells
    places = in_view(tiling, graph, route)
    if not len(places):
        return
    area, thickness = canvas.clip, max(1, round(width * canvas.scale))
    transform, pixels = tiling.transform, np.float32(tiling.pixels)
    left, top = (
        np.float32(origin * canvas.scale - edge + (thickness + 1 - tiling.pixels) / 2)
        for origin, edge in ((transform.x, area.x), (transform.y, area.y))
    )

    def points(nodes: Nodes) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        rows = nodes // np.uintc(graph.stride)
        columns = nodes - rows * np.uintc(graph.stride)
        return columns.astype(np.float32) * pixels + left, rows.astype(np.float32) * pixels + top

    # It has a margin, where the points that are outside the view gather.
    marks = np.zeros((area.width + thickness + 1, area.height + thickness + 1), np.bool_)
    xs, ys = points(route[places])
    samples = math.ceil(tiling.pixels / thickness)
    to_xs, to_ys = (
        points(route[np.minimum(places + 1, len(route) - 1)]) if samples > 1 else (xs, ys)
    )
    for share in range(samples):
        x, y = (
            a + (b - a) * (share / samples) if share else a for a, b in ((xs, to_xs), (ys, to_ys))
        )
        columns, rows = x.clip(0, marks.shape[0] - 1), y.clip(0, marks.shape[1] - 1)
        marks.ravel()[columns.astype(np.intp) * marks.shape[1] + rows.astype(np.intp)] = True
    wide = np.logical_or.reduce([marks[1 + by :][: area.width] for by in range(thickness)])
    thick = np.logical_or.reduce([wide[:, 1 + by :][:, : area.height] for by in range(thickness)])
    canvas.blit(shapes.tinted(thick * np.uint8(255), color), area.topleft)
