"""Draws what a walker knows: the fog, its latest repair, its plan and the way that it has come."""

from functools import partial

import numpy as np

from game.core.timeline import Moment
from game.subjects.grid.model.board import FLOOR, WALL, Board
from game.subjects.grid.timelines.moving import WalkerTimeline
from game.subjects.grid.view.drawing import paths, tiles
from game.subjects.grid.view.drawing.board_view import BoardView, Pick
from game.subjects.grid.view.drawing.tiles import Shades, Tiling
from game.ui.canvas import Canvas
from game.ui.geometry import Point, Rect, between, clamp

_LONGEST_PLAN_DRAWN = 3000  # cells

_FOGGY = np.full(256, tiles.FOGGY_WEIGHT, np.uint8)
_FOGGY[[WALL, FLOOR]] = tiles.FOGGY_WALL, tiles.FOG


def draw_walker(
    canvas: Canvas, view: BoardView, timeline: WalkerTimeline, board: Board, moment: Moment
) -> None:
    search, graph = timeline.trace.search, timeline.trace.graph
    if not (moment.begun and timeline.length):
        view.draw_terrain(canvas, board)
        view.draw_weights(canvas, board)
        view.draw_markers(canvas, search)
        return
    walk, move = timeline.walk, max(0, min(moment.position, timeline.length) - 1)
    tiling = view.draw_terrain(canvas, board, partial(_shades, timeline, move, board))
    is_moving = moment.position and move + 1 < len(walk)
    here, there = (graph.cell(walk.trail[each]) for each in (move, move + bool(is_moving)))
    at = between(here, there, moment.phase)
    paths.draw_plan(canvas, tiling, graph, walk.plan(move, _LONGEST_PLAN_DRAWN))
    paths.draw_walk(canvas, tiling, graph, walk.walked(move), at)
    view.draw_weights(canvas, board)
    view.draw_markers(canvas, search)
    _draw_eye(canvas, tiling, at, graph.rules.sight, board)


def _shades(timeline: WalkerTimeline, move: int, board: Board, pick: Pick) -> Shades:
    walk, graph = timeline.walk, timeline.trace.graph
    terrain, known = pick(board.terrain), pick(walk.known(move))
    is_known = (pick(walk.first_seen[1:-1, 1:-1]) <= move) & (known == terrain)
    shades = np.where(is_known, tiles.bare(terrain), _FOGGY[terrain])
    repaired = np.zeros((graph.rows, graph.stride), np.uint8)
    repaired.ravel()[timeline.latest_repair(move)] = 1
    shades[(pick(repaired[1:-1, 1:-1]) > 0) & (terrain != WALL)] = tiles.REPAIRED
    return shades


def _draw_eye(canvas: Canvas, tiling: Tiling, at: Point, sight: int | None, board: Board) -> None:
    theme, centre = canvas.theme, tiling.centre(*at)
    if sight and (side := (2 * sight + 1) * tiling.side) < canvas.bounds.height:
        box = Rect.around(centre, side, side)
        left, top = map(max, box[:2], tiling.transform.to_window((0, 0)))
        right, bottom = map(min, (box.right, box.bottom), tiling.transform.to_window(board.size))
        box = Rect(left, top, right - left, bottom - top)
        for edge in box.cut_top(1), box.cut_bottom(1), box.cut_left(1), box.cut_right(1):
            canvas.rect(edge[0], theme.accent)
    radius = clamp(tiling.side * 0.55, 7, 18)
    canvas.circle(centre, radius, theme.accent)
    canvas.icon("eye", centre, radius * 1.3, theme.on_accent)
