"""Computes which nodes were waiting in a front's queue after any step."""

from bisect import bisect_right
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.search.fronts import Front
from game.search.space import Nodes

FEWEST_BETWEEN_CHECKPOINTS = 8192  # entries
MOST_LISTED = 150  # entries, up to which Python is faster than NumPy


class FrontierEntries(NamedTuple):
    """The entries of a frontier, oldest first."""

    nodes: NDArray[np.uintc]
    places: NDArray[np.uintc]  # each entry's index in `Front.queued`


class _Checkpoint(NamedTuple):
    step: int
    queued: int
    waiting: FrontierEntries


class Frontiers:
    """Rebuilds the frontier of any step from the latest checkpoint before it.

    It adds the nodes that were queued since the checkpoint, and removes those that were closed. So
    the time depends on the frontier's size, not on the run's length.
    """

    def __init__(self, front: Front) -> None:
        self._front = front
        self._checkpoints = [
            _Checkpoint(-1, 0, FrontierEntries(np.empty(0, np.uintc), np.empty(0, np.uintc)))
        ]
        self._latest = self._checkpoints[0]  # the frontier that was last asked for

    def checkpoint(self, step: int) -> None:
        """Saves this step's frontier, if enough entries were queued since the last checkpoint.

        This keeps the total size of the checkpoints proportional to that of the queue's log.
        """
        _step, before, waiting = self._checkpoints[-1]
        if len(self._front.queued) - before > max(FEWEST_BETWEEN_CHECKPOINTS, len(waiting.nodes)):
            queued = self._front.queued_by(step)
            self._checkpoints.append(_Checkpoint(step, queued, self.waiting(step, queued)))

    def waiting(self, step: int, queued: int) -> FrontierEntries:
        """Returns those of the first `queued` entries that were waiting after a step."""
        since, before, kept = self._latest
        if since <= step and before <= queued <= before + MOST_LISTED - len(kept.nodes):
            waiting = self._brought_forward(step, queued)
        else:
            waiting = self._rebuilt(step, queued)
        self._latest = _Checkpoint(step, queued, waiting)
        return waiting

    def _brought_forward(self, step: int, queued: int) -> FrontierEntries:
        """Updates a small frontier, as each frame of a run does."""
        (_step, before, kept), closed = self._latest, self._front.closed
        places = dict(zip(kept.nodes.tolist(), kept.places.tolist(), strict=True))
        for place, node in enumerate(self._front.queued[before:queued], before):
            places.pop(node, None)  # so that it goes to the end
            places[node] = place
        nodes = [node for node in places if closed[node] > step]
        return FrontierEntries(
            np.array(nodes, np.uintc), np.array([places[node] for node in nodes], np.uintc)
        )

    def _rebuilt(self, step: int, queued: int) -> FrontierEntries:
        earlier = bisect_right(
            self._checkpoints, max(-1, step - 1), key=lambda checkpoint: checkpoint.step
        )
        _step, before, kept = self._checkpoints[earlier - 1]
        # The slice is a copy, because an array can't grow while numpy has a view of it.
        since = np.frombuffer(self._front.queued[before:queued], np.uintc)
        nodes = np.concatenate([kept.nodes, since])
        places = np.concatenate([kept.places, np.arange(before, queued, dtype=np.uintc)])
        is_open = self._front.closed_steps[nodes] > step
        return latest_of_each(
            FrontierEntries(nodes[is_open], places[is_open]), self._front.space.scratch
        )


def latest_of_each(entries: FrontierEntries, latest_place: Nodes) -> FrontierEntries:
    """Keeps only the latest entry of a node that was queued more than once.

    It overwrites `latest_place`, which has room for every node.
    """
    nodes, places = entries
    latest_place[nodes] = places
    current = latest_place[nodes] == places
    return FrontierEntries(nodes[current], places[current])
