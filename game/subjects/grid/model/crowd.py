"""A crowd that follows the arrows of a flow field, one tick at a time."""

from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.search.space import Pausable
from game.subjects.grid.model.board import WALL
from game.subjects.grid.model.graph import bands
from game.subjects.grid.model.trace import SearchTrace

CROWD_SIZE = 200
TICKS = 360
_MOST_ENTRANCES = 2048


class FlowField:
    """What a crowd needs of a finished search from the goal. It is far smaller than the search."""

    def __init__(self, trace: SearchTrace) -> None:
        graph = trace.graph
        self.stride, self.goal = graph.stride, graph.node(graph.board.goal)
        self.weights = graph.padded.ravel()
        self.arrows = np.zeros(len(self.weights), np.int16)  # what leads to the next node, or 0
        self.path, self.cost, self.expanded = trace.path, trace.cost, trace.step_count
        # Walkers appear on cells from all over the field, except the goal.
        every = -(-trace.step_count // _MOST_ENTRANCES)
        self.entrances = trace.expanded_nodes(1, trace.step_count)[::every].astype(np.intp)

    def read_arrows(self, trace: SearchTrace) -> Pausable[None]:
        state = trace.state(trace.step_count)
        for band in bands(len(self.arrows), 1):
            self.arrows[band] = state.offsets_to_parents(np.arange(band.start, band.stop))
            yield


class Crowd(NamedTuple):
    """Each walker is `progress` of the way from one node to the next."""

    nodes: NDArray[np.intp]
    targets: NDArray[np.intp]
    progress: NDArray[np.float64]
    born: NDArray[np.intp]  # the tick in which each appeared
    tick: int = 0
    arrived: int = 0

    @classmethod
    def on(cls, field: FlowField) -> "Crowd":
        nodes = _entrances(field, 0)
        return cls(nodes, nodes + field.arrows[nodes], np.zeros(CROWD_SIZE), np.zeros_like(nodes))

    def places(self, stride: int) -> NDArray[np.float64]:
        """Returns each walker's x and y, in cells. Each keeps its own place within a cell."""
        here, there = (
            np.stack(np.divmod(nodes, stride)[::-1], 1) for nodes in (self.nodes, self.targets)
        )
        offsets = (_dice()[-2:].T - 0.5) * 0.56 - 1
        places: NDArray[np.float64] = here + (there - here) * self.progress[:, None] + offsets
        return places

    @property
    def waiting(self) -> int:
        """Counts the walkers that have no way to the goal."""
        return int(np.count_nonzero(self.nodes == self.targets))

    def advanced(self, field: FlowField) -> "Crowd":
        """Moves everyone on. A walker that arrives, or is buried by a wall, appears elsewhere."""
        nodes, targets, progress, weights = self.nodes, self.targets, self.progress, field.weights
        if (turning := weights[targets] == WALL).any():
            nodes, targets = np.where(turning, targets, nodes), np.where(turning, nodes, targets)
            progress = np.where(turning, 1 - progress, progress)
        hops, entered = np.abs(targets - nodes), weights[targets]
        lengths = np.where((hops > 1) & (hops != field.stride), np.sqrt(2), 1)
        progress = progress + (0.5 + 0.3 * _dice()[-3]) / (lengths * np.maximum(entered, 1))
        is_there = (progress >= 1) | (hops == 0)
        nodes = np.where(is_there, targets, nodes)
        is_home = is_there & (nodes == field.goal)
        is_new = is_home | (entered == WALL)
        nodes = np.where(is_new, _entrances(field, self.tick + 1), nodes)
        return Crowd(
            nodes,
            np.where(is_there | is_new, nodes + field.arrows[nodes], targets),
            np.where(is_new | (hops == 0), 0, progress % 1),
            np.where(is_new, self.tick + 1, self.born),
            self.tick + 1,
            self.arrived + int(np.count_nonzero(is_home & (hops > 0))),
        )


def _entrances(field: FlowField, tick: int) -> NDArray[np.intp]:
    if not len(field.entrances):
        return np.full(CROWD_SIZE, field.goal)
    chosen: NDArray[np.intp] = (_dice()[tick] * len(field.entrances)).astype(np.intp)
    return field.entrances[chosen]


@cache
def _dice() -> NDArray[np.float64]:
    """Returns a row of numbers for each tick, and three more. They are the same in every run."""
    # NumPy's own generators would add a fifteenth to what a browser loads.
    numbers = np.frombuffer(Random(0).randbytes(4 * (TICKS + 4) * CROWD_SIZE), "<u4")
    return np.asarray(numbers.reshape(-1, CROWD_SIZE) / 2.0**32, np.float64)
