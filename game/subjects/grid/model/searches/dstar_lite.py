"""D* Lite: a walker that sees only nearby cells, and repairs its plan as it learns the map."""

from array import array
from collections.abc import Generator, Iterable
from itertools import chain
from operator import sub
from typing import cast

import numpy as np

from game.search.fronts import UNREACHED, Leg, Steps
from game.search.revisiting import ObservedFront
from game.search.space import Nodes, Pausable
from game.subjects.grid.model.board import FLOOR, Board
from game.subjects.grid.model.graph import BoardGraph, PathTotals, bands
from game.subjects.grid.model.planner import Planner
from game.subjects.grid.model.walk import NO_PLAN, Walk, WalkStop

_PAUSE_EVERY = 64  # moves, surprises, or cells of a plan


class Walker:
    """Walks every leg of a run, so that it still knows after the bomb what it saw before."""

    def __init__(self, graph: BoardGraph, start: int) -> None:
        self.walk = Walk(graph)
        self.here = start
        self.totals = PathTotals()
        self._graph = graph
        self._known = bytearray(np.pad(np.full_like(graph.board.terrain, FLOOR), 1).data)
        self._changes = graph.history.boards() if graph.history else iter(())
        self._next_change = next(self._changes, None)
        self._board: Board = graph.history.first if graph.history else graph.board
        self._must_look = True  # even if it has seen the whole board before
        self._moves = self._replans = 0
        # The plan, from the goal back to the walker: its links, and the place of each node.
        self._plan: list[int] = []
        self._places: dict[int, int] = {}

    def walk_leg(self, front: "WalkerFront", follows_goal: bool) -> Steps:
        """`follows_goal` says that the leg ends at the board's goal, which the user may move."""
        planner, is_first_stop = None, True
        while True:
            self._apply_change()
            goal = self._graph.node(self._board.goal) if follows_goal else front.root
            surprises = yield from self._look()
            is_new = planner is None or planner.goal != goal
            if planner is None or is_new:
                self._learn_is_open(goal)
                planner = Planner(self._graph, self._known, self.here, goal)
                yield from planner.prepare()
            if is_new or surprises:
                intact = yield from self._repair(planner, front, [] if is_new else surprises)
                has_changed = yield from self._replan(planner, 0 if is_new else intact)
                self._replans += has_changed and not is_first_stop
            self._record(front, planner, replaces_last=is_first_stop and len(self.walk) > 0)
            if self.here == goal or not self._plan:
                front.has_arrived = self.here == goal
                return
            self._step()
            is_first_stop = False
            if len(surprises) > _PAUSE_EVERY or not self._moves % _PAUSE_EVERY:
                yield None

    def _repair(
        self, planner: Planner, front: "WalkerFront", surprises: list[int]
    ) -> Generator[int | None, None, int]:
        """Returns how many nodes of the plan, from the goal, still have the same best next move."""
        planner.move_to(self.here)
        intact = len(self._plan)
        for first in range(0, len(surprises), _PAUSE_EVERY):
            touched = {*chain(*map(planner.around, surprises[first : first + _PAUSE_EVERY]))}
            for node in touched:
                planner.update(node)
            intact = self._first_place(touched, intact)
            if first:
                yield None
        for expansion in planner.repair():
            if expansion and surprises:
                intact = self._first_place(planner.around(expansion[0]), intact)
            yield expansion and front.expand(*expansion, planner.heuristic(expansion[0]))
        return intact

    def _first_place(self, nodes: Iterable[int], at_most: int) -> int:
        """Returns the lowest place in the plan that any of the nodes has, up to `at_most`."""
        return min([at_most, *(self._places[node] for node in nodes if node in self._places)])

    def _apply_change(self) -> None:
        if self._next_change and self._next_change[0] <= self._moves:
            self._board, self._must_look = self._next_change[1], True
            self._next_change = next(self._changes, None)

    def _learn_is_open(self, goal: int) -> None:
        """The user may have dragged the goal onto a wall that the walker remembers."""
        if not self._known[goal]:
            self._known[goal] = FLOOR
            self.walk.surprise_nodes.append(goal)
            self.walk.surprise_values.append(FLOOR)

    def _look(self) -> Pausable[list[int]]:
        """Learns the cells in sight. Returns those that surprise it, except on its first look."""
        graph, board, walk = self._graph, self._board, self.walk
        longest = max(board.width, board.height)
        sight, (x, y) = min(graph.rules.sight or longest, longest), graph.cell(self.here)
        if sight >= longest - 1 and not self._must_look:
            return []
        self._must_look, before = False, len(walk.surprise_nodes)
        top, bottom = max(0, y - sight), min(board.height, y + sight + 1)
        columns = slice(max(0, x - sight), min(board.width, x + sight + 1))
        known = np.frombuffer(self._known, np.uint8).reshape(graph.rows, graph.stride)[1:-1, 1:-1]
        for band in bands(bottom - top, columns.stop - columns.start):
            window = slice(top + band.start, top + band.stop), columns
            seen = walk.first_seen[1:-1, 1:-1][window]
            np.minimum(seen, self._moves, out=seen)
            ys, xs = np.nonzero(known[window] != board.terrain[window])
            if len(ys):
                ys, xs = ys + window[0].start, xs + columns.start
                nodes, values = (ys + 1) * graph.stride + xs + 1, board.terrain[ys, xs]
                # A wall that is drawn on the walker is open until it has left.
                real = (nodes != self.here) | (values != 0)
                self._must_look |= not real.all()
                known[ys[real], xs[real]] = values[real]
                walk.surprise_nodes.frombytes(nodes[real].astype(np.uintc).tobytes())
                walk.surprise_values.frombytes(values[real].tobytes())
            if band.start:
                yield
        return walk.surprise_nodes[before:].tolist() if len(walk) else []

    def _replan(self, planner: Planner, intact: int) -> Pausable[bool]:
        """Follows the costs down to the goal, or to where the old plan still holds.

        Returns True if the plan is a different one.
        """
        plan, places = self._plan, self._places
        if planner.g[self.here] == UNREACHED:
            had_one, self._plan, self._places = bool(plan), [], {}
            return had_one
        new, node = [], self.here
        while places.get(node, intact) >= intact:
            new.append(node)
            if node == planner.goal:
                break
            node = planner.best_next(node)
            if not len(new) % _PAUSE_EVERY:
                yield
        kept = 0 if new[-1:] == [planner.goal] else places[node] + 1
        new.reverse()
        return (yield from self._replace_plan(kept, new))

    def _replace_plan(self, kept: int, new: list[int]) -> Pausable[bool]:
        """Replaces all but the first `kept` nodes. Returns False if they are the same nodes."""
        plan, places, walk = self._plan, self._places, self.walk
        if kept + len(new) == len(plan):
            for place, node in enumerate(new, kept):
                if places.get(node) != place:
                    break
                if not (place + 1) % _PAUSE_EVERY:
                    yield
            else:
                return False
        while len(plan) > kept:
            del places[walk.link_nodes[plan.pop()]]
            if len(plan) % _PAUSE_EVERY == _PAUSE_EVERY - 1:
                yield
        for node in new:
            places[node] = len(plan)
            plan.append(walk.link(node, plan[-1] if plan else NO_PLAN))
            if not len(plan) % _PAUSE_EVERY:
                yield
        return True

    def _record(self, front: "WalkerFront", planner: Planner, replaces_last: bool) -> None:
        plan, surprises = self._plan[-1] if self._plan else NO_PLAN, len(self.walk.surprise_nodes)
        costs = self.totals.cost, planner.g[self.here]
        stop = WalkStop(self.here, plan, len(front.expanded), surprises, self._replans, *costs)
        self.walk.add(stop, replaces_last)

    def _step(self) -> None:
        del self._places[self.walk.link_nodes[self._plan.pop()]]
        node = self.walk.link_nodes[self._plan[-1]]
        weight = self._known[node]
        is_straight = abs(node - self.here) in (1, self._graph.stride)
        move = PathTotals(1, 0, weight, 0) if is_straight else PathTotals(0, 1, 0, weight)
        self.here, self.totals, self._moves = node, self.totals.plus(move), self._moves + 1


class WalkerFront(ObservedFront):
    """Lists the planner's expansions. Its path, and its route at any step, is the walk."""

    walker: Walker

    def prepare(self) -> Pausable[None]:
        yield from super().prepare()
        self._costs = array("d", [0])  # of each entry in `queued`

    def begin(self, walker: Walker) -> None:
        self.walker = walker
        self._first_move, self._totals_before = max(0, len(walker.walk) - 1), walker.totals

    @property
    def informed(self) -> bool:
        return True

    def expand(self, node: int, cost: float, heuristic: float) -> int:
        if self.expanded_places:
            self._costs.append(cost)
            self.queued_rank.append(cost + heuristic)
        else:
            self.queued_rank[0] = heuristic
        return self.observe(node)

    def cost_at(self, place: int) -> float:
        return self._costs[place]

    def heuristic_at(self, place: int) -> float:
        return self.queued_rank[place] - self._costs[place]

    def rank_at(self, place: int) -> float:
        return self.queued_rank[place]

    def route_of(self, place: int) -> Nodes:
        walk = self.walker.walk
        return walk.walked(walk.move_of(self.expanded_at[place]))[self._first_move :]

    def route_from(self, node: int) -> Pausable[Nodes]:
        yield
        return self.walker.walk.walked(len(self.walker.walk))[self._first_move :]

    def measure(self, path: Nodes) -> Pausable[PathTotals]:
        yield
        return PathTotals._make(map(sub, self.walker.totals, self._totals_before))


def dstar_lite(leg: Leg) -> Steps:
    graph, start, goal = cast(BoardGraph, leg.space), leg.forward.root, leg.forward.target
    earlier = leg.previous and leg.previous.forward
    walker = earlier.walker if isinstance(earlier, WalkerFront) else Walker(graph, start)
    yield None
    front = yield from leg.use_front(WalkerFront, backward=True)
    front.begin(walker)
    yield from walker.walk_leg(front, bool(graph.history) and goal == graph.node(graph.board.goal))
