"""The records of a search that starts again in rounds, and may reach a cell many times in each."""

from game.subjects.grid.model.fronts import NEVER, NOWHERE, UNREACHED
from game.subjects.grid.model.graph import Pausable
from game.subjects.grid.model.revisiting import RevisitingFront, RoundStart

_MOST_ROUTES_CACHED = 100_000  # more than the longest route that a run can reach before it stops


class RoundsFront(RevisitingFront):
    """A front that computes an entry's g and f from its route, when they are asked for.

    `best_score` is the best of the current round. Expanding a node does not change it.
    """

    counts_moves = False  # a score is a number of moves, not a cost

    def prepare(self) -> Pausable[None]:
        yield from super().prepare()
        self._latest_place = {self.root: 0}
        self._measured: dict[int, tuple[float, int]] = {}

    def start_round(self, limit: float) -> None:
        """Forgets every node, and queues the root again."""
        if not self.expanded_places:
            self.rounds[0] = self.rounds[0]._replace(limit=limit)
            return
        for node in self._latest_place:
            self.best_score[node], self.closed[node] = UNREACHED, NEVER
        self._latest_place.clear()
        self.rounds.append(RoundStart(len(self._expanded) + 1, len(self.queued), limit))
        self.reach(self.root, NOWHERE, 0)

    def reach(self, node: int, parent: int, score: float) -> None:
        self.best_score[node], self._latest_place[node] = score, len(self.queued)
        self.add_entry(node, parent, self._latest_place.get(parent, 0))

    def close(self, node: int) -> int:
        return self.close_entry(node, self._latest_place[node])

    def cost_at(self, place: int) -> float:
        return self._cost_and_moves(place)[0]

    def rank_at(self, place: int) -> float:
        cost, moves = self._cost_and_moves(place)
        return (float(moves) if self.counts_moves else cost) + self.estimate[self.queued[place]]

    def _cost_and_moves(self, place: int) -> tuple[float, int]:
        """Follows an entry's route back to one that has been measured, and measures the rest."""
        if len(self._measured) > _MOST_ROUTES_CACHED:
            self._measured.clear()
        rest = []
        while place not in self._measured and self.queued_from[place] != NOWHERE:
            rest.append(place)
            place = self.parent_place[place]
        cost, moves = self._measured.get(place, (0.0, 0))
        for place in reversed(rest):
            cost += self.hop_cost(self.queued_from[place], self.queued[place])
            moves += 1
            self._measured[place] = cost, moves
        return cost, moves
