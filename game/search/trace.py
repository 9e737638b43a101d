"""The search trace: with `TraceState`, everything that a view may know of a search, at any step.

It hides how the search keeps its records. A node may be expanded many times, in many rounds, and a
path is a list of waypoints. Steps count from 1, and step 0 is the state before the first.
"""

from collections.abc import Iterator
from typing import Generic, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.search.algorithms import Algorithm, QueueOrder
from game.search.fronts import Front, Leg
from game.search.histories import FrontHistory, NodeInfo, history_of
from game.search.run import SearchRun
from game.search.space import Name, Nodes, Space


class MoveCheck(NamedTuple, Generic[Name]):
    """What one expansion did with one neighbour."""

    name: Name
    queued: NodeInfo[Name] | None  # None if the search skipped it
    known: bool  # it was already in the queue
    closed: bool


class Side(NamedTuple, Generic[Name]):
    """The tree of routes that grows from one stop. A two-sided search has two at a time."""

    root: Name
    target: Name
    backward: bool
    has_partner: bool


class Trace(SearchRun[Name]):
    """A run whose steps can be read, in any order."""

    def __init__(self, space: Space[Name], search: Algorithm) -> None:
        super().__init__(space, search)
        self._histories: dict[Front, FrontHistory[Front]] = {}
        self._counts: tuple[int, NDArray[np.intc]] | None = None

    def advance(self, steps: int) -> None:
        super().advance(steps)
        if self.legs:
            recent = np.frombuffer(self.expanded[-2:], np.uintc)  # one of each side
            for history in self.histories(self.legs[-1]):
                history.update(self.step_count, recent)

    @property
    def uses_heuristic(self) -> bool:
        return any(leg.forward.informed for leg in self.legs[:1])

    def expansion(self, step: int) -> NodeInfo[Name]:
        return self.history_at(step).expanded_info(self.expanded[step - 1], step)

    def expansions(self) -> Iterator[tuple[int, NodeInfo[Name]]]:
        """Yields each step's number and node. It runs the search further when it needs to."""
        step = 0
        while step < self.step_count or not self.finished:
            if step == self.step_count:
                self.advance(64)
            else:
                yield (step := step + 1), self.expansion(step)

    def expanded_nodes(self, after: int, until: int) -> Nodes:
        """Returns the nodes expanded after step `after`, up to and including step `until`."""
        return np.frombuffer(self.expanded[max(0, after) : max(0, until)], np.uintc)

    def side(self, step: int) -> Side[Name]:
        """Describes the side that made a step."""
        front, name = self.history_at(step).front, self.space.name
        has_partner = len(self.legs_by(step)[-1].fronts) > 1
        return Side(name(front.root), name(front.target), front.backward, has_partner)

    def expansion_counts(self, step: int) -> NDArray[np.intc]:
        """Returns how often each node was expanded up to a step. The next call overwrites it."""
        counted, counts = self._counts or (0, np.zeros(self.space.size, np.intc))
        step = min(step, self.step_count)
        if step < counted - step:
            counted, counts = 0, np.zeros_like(counts)
        sign = np.intc(1 if step > counted else -1)
        np.add.at(counts, self.expanded_nodes(*sorted((counted, step))), sign)
        self._counts = step, counts
        return counts

    def leg_index(self, step: int) -> int:
        """Returns the leg that a step is in, counted from 0."""
        return max(0, len(self.legs_by(step)) - 1)

    def checks(self, step: int) -> list[MoveCheck[Name]]:
        """Returns what a step did with each neighbour, or each node that it jumped to."""
        history, node = self.history_at(step), self.expanded[step - 1]
        if node in history.front.goals:
            return []
        first, last = history.queued_by(step - 1), history.queued_by(step)
        queued = {
            history.front.queued[place]: history.queued_info(place) for place in range(first, last)
        }
        neighbours = [node + offset for offset, _length in history.front.moves(node)]
        if self.search.frontier is QueueOrder.NEWEST:
            neighbours.reverse()
        earlier, steps = history.waiting(step - 1, first).nodes, history.expansion_steps(step)
        return [
            MoveCheck(
                self.space.name(each), queued.get(each), each in earlier, bool(steps[each] < step)
            )
            for each in (queued if self.search.jumps else neighbours)
        ]

    # These are for `TraceState`, and not for views.

    def histories(self, leg: Leg) -> list[FrontHistory[Front]]:
        for front in leg.fronts:
            if front not in self._histories:
                self._histories[front] = history_of(front)
        return [self._histories[front] for front in leg.fronts]

    def legs_by(self, step: int) -> list[Leg]:
        """Returns the legs that have begun by a step. The first has begun at step 0."""
        first, later = self.legs[:1], self.legs[1:]
        return first + [leg for leg in later if self.histories(leg)[0].first_step <= step]

    def history_at(self, step: int) -> FrontHistory[Front]:
        """Returns the history of the side that made a step."""
        node, sides = self.expanded[step - 1], self.histories(self.legs_by(step)[-1])
        return next(history for history in sides if history.has_expanded(node, step))
