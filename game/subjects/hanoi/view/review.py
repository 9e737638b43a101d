"""The review of a game that has been won."""

from collections.abc import Iterator

from game.core.timeline import HasTime, advance
from game.subjects.hanoi.model.timeline import HanoiTimeline


class Review:
    """Finds the player's wasted moves in a finished game, a few in each frame."""

    def __init__(self, timeline: HanoiTimeline) -> None:
        self.wasted: dict[int, int] = {}  # the position moved from, and the moves that it cost
        won = timeline.state(timeline.length) == timeline.puzzle.goal
        self.complete = timeline.setup.watching or not won
        self._steps = self._judge(timeline)

    def compute(self, has_time: HasTime) -> None:
        self.complete = self.complete or advance(self._steps, has_time, batch=1)

    def _judge(self, timeline: HanoiTimeline) -> Iterator[None]:
        yield from timeline.solver.preparation
        for position in timeline.by_hand():
            cost = 1 + timeline.plan(position + 1).length - timeline.plan(position).length
            if cost > 0:
                self.wasted[position] = cost
            yield
