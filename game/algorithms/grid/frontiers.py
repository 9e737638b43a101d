"""Works out which nodes were waiting in a front's queue after any step."""

from bisect import bisect_right
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.algorithms.grid.fronts import Front
from game.algorithms.grid.graph import Graph

FEWEST_BETWEEN_CHECKPOINTS = 8192  # entries


class Waiting(NamedTuple):
    """A frontier, oldest first."""

    nodes: NDArray[np.uintc]
    places: NDArray[np.uintc]  # among all that the front has queued


class _Checkpoint(NamedTuple):
    step: int
    queued: int
    waiting: Waiting


class Frontiers:
    """A frontier is an earlier one, plus what has been queued since, less what has been closed.

    Keeping one now and then makes the cost of any other follow its size, not the run's length.
    """

    def __init__(self, front: Front) -> None:
        self._front = front
        self._checkpoints = [
            _Checkpoint(-1, 0, Waiting(np.empty(0, np.uintc), np.empty(0, np.uintc)))
        ]

    def checkpoint(self, step: int) -> None:
        """Seldom enough that the stocks together stay in proportion to the log."""
        _step, before, waiting = self._checkpoints[-1]
        if len(self._front.queued) - before > max(FEWEST_BETWEEN_CHECKPOINTS, len(waiting.nodes)):
            queued = self._front.queued_by(step)
            self._checkpoints.append(_Checkpoint(step, queued, self.waiting(step, queued)))

    def waiting(self, step: int, queued: int) -> Waiting:
        """Among the first `queued` entries."""
        earlier = bisect_right(
            self._checkpoints, max(-1, step - 1), key=lambda checkpoint: checkpoint.step
        )
        _step, before, kept = self._checkpoints[earlier - 1]
        # A copy of the log, since a view would stop it growing.
        since = np.frombuffer(self._front.queued[before:queued], np.uintc)
        nodes = np.concatenate([kept.nodes, since])
        places = np.concatenate([kept.places, np.arange(before, queued, dtype=np.uintc)])
        is_open = self._front.stamps[nodes] > step
        return latest_of_each(Waiting(nodes[is_open], places[is_open]), self._front.graph)


def latest_of_each(entries: Waiting, graph: Graph) -> Waiting:
    """Keeps only the latest entry of a node that was queued more than once."""
    (nodes, places), latest_place = entries, graph.scratch
    latest_place[nodes] = places
    current = latest_place[nodes] == places
    return Waiting(nodes[current], places[current])
