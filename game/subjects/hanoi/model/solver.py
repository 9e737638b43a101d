"""Chooses how to solve a puzzle from any position, and says whether that is proven shortest."""

from collections.abc import Iterator
from functools import lru_cache

from game.subjects.hanoi.model import many_pegs, search, three_pegs
from game.subjects.hanoi.model.calls import (
    Part,
    Purpose,
    SolverCall,
    first_move,
    short_notation,
)
from game.subjects.hanoi.model.puzzle import Puzzle
from game.subjects.hanoi.model.rules import Move, Position

_distances = lru_cache(maxsize=8)(search.Distances)


class Solver:
    def __init__(self, puzzle: Puzzle) -> None:
        self._rule, self._pegs, self._goal = puzzle.rule, puzzle.pegs, bytes(puzzle.goal.pegs)
        self._start = puzzle.start
        self._searchable_disks = search.most_disks(puzzle.pegs)
        # With four or more pegs, one search covers all positions whose larger disks are in place.
        searched = self._goal[: self._searchable_disks]
        self._distances = None if puzzle.pegs == 3 else _distances(puzzle.pegs, searched)
        self._cached_plan = lru_cache(maxsize=64)(self._plan)
        # A solver that guesses must keep its plan from move to move, or it may never finish.
        self.guesses = puzzle.pegs > 3 and puzzle.disks > self._searchable_disks

    @property
    def ready(self) -> bool:
        """Says whether the search is finished. Until then, a query that needs it blocks."""
        return self._distances is None or self._distances.ready

    @property
    def preparation(self) -> Iterator[None]:
        return self._distances.steps if self._distances else iter(())

    @property
    def par(self) -> int:
        """Returns the length of its plan from the puzzle's start."""
        return self.plan(self._start).length

    def can_plan(self, position: Position) -> bool:
        """Says whether `plan` can answer without waiting for the search."""
        return self.ready or self._between_towers(position)

    def is_shortest(self, position: Position) -> bool:
        """Says whether a theorem or a search proves that no plan from here is shorter."""
        start, goal = self._out_of_place(position)
        if self._distances is None or (self._pegs == 4 and self._between_towers(position)):
            return True  # four pegs: Bousch, 2014
        length = self.plan(position).length
        if len(start) <= self._searchable_disks:
            return length == self._distances[start]
        # A disk moves if it is out of place, and twice if the largest must pass beneath it.
        fewest_moves = [
            2
            if (here, home) == (start[-1], goal[-1]) or here == home in (start[-1], goal[-1])
            else here != home
            for here, home in zip(start[:-1], goal[:-1], strict=True)
        ]
        return length == 1 + sum(fewest_moves)

    def plan(self, position: Position, known: SolverCall | None = None) -> SolverCall:
        """Returns a plan from a position. It returns the `known` plan if that one is shorter."""
        computed = self._cached_plan(position)
        return known if known and known.length < computed.length else computed

    def plan_after(self, plan: SolverCall, position: Position, move: Move) -> SolverCall:
        """Returns the plan to follow after the player has made a move.

        This is the rest of `plan` or a route back to it, unless a new plan is at least as short.
        """
        if first_move(plan, position) == move:
            known = plan.after(1)
        else:
            known = _Shortcut([Move(move.disk, move.target, move.source)], plan, self._goal)
        return self.plan(position.after(move), known)

    def _plan(self, position: Position) -> SolverCall:
        if self._distances is None:
            start, trio = bytes(position.pegs), three_pegs.FIRST_THREE_PEGS
            return three_pegs.on_three_pegs(self._rule, trio, 1, start, self._goal)
        direct = self._plan_without_lookahead(position)
        start, _goal = self._out_of_place(position)
        if self._between_towers(position) or len(start) <= self._searchable_disks:
            return direct
        # The search doesn't cover this position, so look one move ahead for a better route.
        move = min(position.moves(self._pegs), key=lambda move: self._length(position.after(move)))
        shortcut = _Shortcut([move], self._plan_without_lookahead(position.after(move)), self._goal)
        return shortcut if shortcut.length < direct.length else direct

    def _plan_without_lookahead(self, position: Position) -> SolverCall:
        """Returns the Frame–Stewart plan, unless the search has found a shorter one.

        Frame–Stewart is preferred because its recursion is useful to watch.
        """
        start, goal = self._out_of_place(position)
        recursive = many_pegs.on_pegs(bytes(range(self._pegs)), 1, start, goal)
        distances = None if self._between_towers(position) else self._distances
        if distances and self._length(position) < recursive.length:
            return search.Descent(distances, start)
        return recursive

    def _length(self, position: Position) -> int:
        start, goal = self._out_of_place(position)
        if self._distances and len(start) <= self._searchable_disks:
            return self._distances[start]
        return many_pegs.length(self._pegs, start, goal)

    def _between_towers(self, position: Position) -> bool:
        return all(len(set(end)) <= 1 for end in self._out_of_place(position))

    def _out_of_place(self, position: Position) -> tuple[bytes, bytes]:
        return many_pegs.out_of_place(bytes(position.pegs), self._goal)


class _Shortcut(SolverCall):
    """A call that makes some single moves, and then follows another plan."""

    smallest = 1
    code = """\
def shortcut(goal):
  for source, target in way_to_a_route():
    target.push(source.pop())
  follow_the_route(goal)"""

    def __init__(self, moves: list[Move], then: SolverCall, goal: bytes) -> None:
        # Shortcuts are merged, not nested, so that many wrong moves don't make the stack deep.
        self._moves: list[Move] = moves + then._moves if isinstance(then, _Shortcut) else moves
        self._then: SolverCall = then._then if isinstance(then, _Shortcut) else then
        self.goal = goal
        self.length = len(self._moves) + self._then.length

    @property
    def title(self) -> str:
        return f"shortcut({short_notation(self.goal)})"

    def parts(self) -> list[Part]:
        moves = [Part(2, Purpose.REJOINING, move) for move in self._moves]
        return [*moves, Part(3, Purpose.FOLLOWING, self._then)]

    def after(self, made: int) -> SolverCall:
        if made < len(self._moves):
            return _Shortcut(self._moves[made:], self._then, self.goal)
        return self._then.after(made - len(self._moves))
