"""The map of every position on three pegs: the Sierpiński graph, with the game's route on it."""

import math
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from game.subjects.hanoi.model.calls import SolverCall, run
from game.subjects.hanoi.model.puzzle import Puzzle
from game.subjects.hanoi.model.rules import Position, Rule, peg_name, third_peg
from game.subjects.hanoi.model.timeline import HanoiTimeline
from game.ui.canvas import Align, Canvas
from game.ui.display_list import Sketch
from game.ui.fonts import CODE
from game.ui.geometry import Point, Rect, between, clamp
from game.ui.theme import mix
from game.workbench.cards import Body

MOST_DISKS = 7
_HEIGHT = math.sqrt(3) / 2
_CORNERS = (0.5, 0.0), (0.0, _HEIGHT), (1.0, _HEIGHT)  # the towers on A, B and C
_SHORTEST_LABELLED_EDGE = 44


def has_map(puzzle: Puzzle) -> bool:
    return puzzle.pegs == 3 and puzzle.disks <= MOST_DISKS


@lru_cache(maxsize=4096)
def point_of(position: Position) -> Point:
    """Returns a position's point in a triangle of side 1.

    Each disk chooses a third of the triangle, in which the other two pegs swap corners.
    """
    corners, x, y = list(_CORNERS), 0.0, 0.0
    for disk in range(position.disks, 0, -1):
        peg, share = position.peg_of(disk), 2 ** (disk - 1) / (2**position.disks - 1)
        x, y = x + corners[peg][0] * share, y + corners[peg][1] * share
        corners[peg - 1], corners[peg - 2] = corners[peg - 2], corners[peg - 1]
    return x, y


@dataclass
class StateMap(Body):
    timeline: HanoiTimeline
    moves_made: int
    move_progress: float = 0  # how far the next move has got
    shows_shortest_route: bool = True

    def heights(self, canvas: Canvas, width: float) -> tuple[float, float]:
        return 96, width * 0.7

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        theme, timeline, puzzle = canvas.theme, self.timeline, self.timeline.puzzle
        margin = 6 if rect.height < 260 else 22
        side = round(min(rect.width - 2 * margin, (rect.height - 2 * margin) / _HEIGHT))
        left, top = round(rect.centre_x - side / 2), round(rect.centre_y - side * _HEIGHT / 2)
        edge = side / (2**puzzle.disks - 1)
        width = clamp(edge / 3, 2, 4)

        def on_map(points: list[Point]) -> list[Point]:
            return [(left + x * side, top + y * side) for x, y in points]

        def draw_edges(sketch: Sketch) -> None:
            thickness, color = clamp(edge / 8, 0.5, 1.5), mix(theme.line, theme.muted, 0.4)
            for ends in _edges(puzzle.disks, puzzle.rule):
                start, end = ((x * side, y * side) for x, y in ends)
                sketch.line(start, end, thickness, color, capped=False)

        key = "atlas", puzzle.disks, puzzle.rule, theme
        canvas.sketch(key, (left, top), Rect(-2, -2, side + 4, side * _HEIGHT + 4), 1, draw_edges)
        taken, ahead = on_map(_route(timeline)[: self.moves_made + 1]), on_map(self._ahead())
        here = taken[-1]
        if self.move_progress:
            here = between(
                here, on_map([_route(timeline)[self.moves_made + 1]])[0], self.move_progress
            )
        if self.shows_shortest_route and len(ahead) > 1:
            canvas.stroke(ahead, theme.good, width * 0.7, dash=(2, 2 + width))
        canvas.stroke([*taken, here], theme.path, width)
        (goal,) = on_map([point_of(puzzle.goal)])
        canvas.outline(Rect.around(goal, 12, 12), theme.error, 6, 2)
        if edge >= _SHORTEST_LABELLED_EDGE:
            for position in _positions(puzzle.disks):
                ((x, y),) = on_map([point_of(position)])
                name = Rect.around((x, y), canvas.measure(str(position), CODE) + 8, 16)
                canvas.rect(name, theme.raised, 5)
                canvas.text(str(position), (x, y), CODE, theme.text, Align.CENTRE)
            canvas.outline(Rect.around(goal, name.width + 4, 20), theme.error, 7, 2)
            canvas.outline(Rect.around(here, name.width + 4, 20), theme.path, 7, 2)
            return
        canvas.circle(here, width + 2, theme.text)
        for peg, (x, y) in enumerate(on_map(list(_CORNERS))):
            canvas.text(
                peg_name(peg), (x + (-14 if peg < 2 else 14), y), CODE, theme.muted, Align.CENTRE
            )

    def _ahead(self) -> list[Point]:
        """Returns the points of the shortest route from here to the goal."""
        timeline = self.timeline
        if timeline.setup.watching and self.moves_made >= timeline.solver_start:
            return _route(timeline)[self.moves_made :]
        return _points_of_plan(
            timeline.plan(self.moves_made), timeline.state(self.moves_made), timeline.puzzle.goal
        )


def _positions(disks: int) -> list[Position]:
    return [Position(pegs) for pegs in product(range(3), repeat=disks)]


@lru_cache(maxsize=2)
def _edges(disks: int, rule: Rule) -> list[tuple[Point, Point]]:
    return [
        (point_of(position), point_of(position.after(move)))
        for position in _positions(disks)
        for move in position.moves(3)
        if move.source < move.target and not (rule is Rule.ADJACENT and third_peg(*move[1:]) == 1)
    ]


@lru_cache(maxsize=1)
def _route(timeline: HanoiTimeline) -> list[Point]:
    return [point_of(timeline.state(position)) for position in range(timeline.length + 1)]


@lru_cache(maxsize=1)
def _points_of_plan(plan: SolverCall, start: Position, goal: Position) -> list[Point]:
    return [point_of(step.before) for step in run(plan, start)] + [point_of(goal)]
