"""The records of a search that was observed from outside, and so has no known queue or parents."""

from array import array

import numpy as np

from game.subjects.grid.model.fronts import uint_array
from game.subjects.grid.model.graph import Nodes, Pausable
from game.subjects.grid.model.revisiting import RevisitingFront


class ObservedFront(RevisitingFront):
    def prepare(self) -> Pausable[None]:
        yield from super().prepare()
        self.route: array[int] = uint_array()  # the legal part of the path that it returned
        self.has_arrived = False

    @property
    def found(self) -> bool:
        return self.has_arrived

    def observe(self, node: int) -> int:
        """Records one step. Its entry leaves the queue as it enters, so nothing seems to wait."""
        if self.expanded_places:
            self.add_entry(node)
        else:
            self.queued[0] = node
        return self.close_entry(node, len(self.queued) - 1)

    def route_from(self, node: int) -> Pausable[Nodes]:
        yield
        return np.frombuffer(self.route, np.uintc)[::-1]
