"""Chooses how to solve a puzzle from any position, and says whether that is proven shortest."""

from collections.abc import Iterator
from functools import lru_cache

from game.algorithms.hanoi import many_pegs, search, three_pegs
from game.algorithms.hanoi.calls import Call, Part, Purpose, short_notation
from game.algorithms.hanoi.puzzle import Puzzle
from game.algorithms.hanoi.rules import Move, Position

_distances = lru_cache(maxsize=8)(search.Distances)


class Solver:
    def __init__(self, puzzle: Puzzle) -> None:
        self._rule, self._pegs, self._goal = puzzle.rule, puzzle.pegs, bytes(puzzle.goal.pegs)
        self._searchable = search.most_disks(puzzle.pegs)
        # With more than three pegs, one search settles every position whose larger disks are home.
        self._distances = (
            None if puzzle.pegs == 3 else _distances(puzzle.pegs, self._goal[: self._searchable])
        )
        self.plan = lru_cache(maxsize=64)(self._plan)

    @property
    def ready(self) -> bool:
        """Until it is, asking about a position that needs the search waits for all of it."""
        return self._distances is None or self._distances.ready

    @property
    def preparation(self) -> Iterator[None]:
        return self._distances.steps if self._distances else iter(())

    def can_plan(self, position: Position) -> bool:
        """Without waiting."""
        return self.ready or self._between_towers(position)

    def is_shortest(self, position: Position) -> bool:
        """Whether a theorem or a search proves that no plan from here is shorter."""
        start, goal = many_pegs.out_of_place(bytes(position.pegs), self._goal)
        if self._distances is None or (self._pegs == 4 and self._between_towers(position)):
            return True  # four pegs: Bousch, 2014
        length = self.plan(position).length
        if len(start) <= self._searchable:
            return length == self._distances[start]
        # A disk moves if it is out of place, and twice if the largest must pass beneath it.
        least = [
            2
            if (here, home) == (start[-1], goal[-1]) or here == home in (start[-1], goal[-1])
            else here != home
            for here, home in zip(start[:-1], goal[:-1], strict=True)
        ]
        return length == 1 + sum(least)

    def _plan(self, position: Position, came_by: Move | None = None) -> Call:
        """`came_by` is the player's last move. Taking it back is always among the choices."""
        if self._distances is None:
            return three_pegs.on_three_pegs(
                self._rule, three_pegs.ABC, 1, bytes(position.pegs), self._goal
            )
        best = self._direct(position)
        if self._between_towers(position) or self._is_searched(position):
            return best
        # Beyond the search, looking one move ahead finds the way back onto a good route.
        nearest = min(
            position.moves(self._pegs), key=lambda move: self._length(position.after(move))
        )
        choices = [best, _Shortcut(nearest, self._direct(position.after(nearest)), self._goal)]
        if came_by:
            back = Move(came_by.disk, came_by.target, came_by.source)
            choices.append(_Shortcut(back, self.plan(position.after(back)), self._goal))
        return min(choices, key=lambda plan: plan.length)

    def _direct(self, position: Position) -> Call:
        """Frame–Stewart, whose recursion is worth seeing, unless the search knows better."""
        start, goal = many_pegs.out_of_place(bytes(position.pegs), self._goal)
        recursive = many_pegs.on_pegs(bytes(range(self._pegs)), 1, start, goal)
        if (
            self._distances
            and not self._between_towers(position)
            and self._length(position) < recursive.length
        ):
            return search.Descent(self._distances, start)
        return recursive

    def _length(self, position: Position) -> int:
        start, goal = many_pegs.out_of_place(bytes(position.pegs), self._goal)
        if self._distances and len(start) <= self._searchable:
            return self._distances[start]
        return many_pegs.length(self._pegs, start, goal)

    def _is_searched(self, position: Position) -> bool:
        return bytes(position.pegs[self._searchable :]) == self._goal[self._searchable :]

    def _between_towers(self, position: Position) -> bool:
        ends = many_pegs.out_of_place(bytes(position.pegs), self._goal)
        return all(len(set(end)) <= 1 for end in ends)


class _Shortcut(Call):
    smallest = 1
    code = """\
def shortcut(goal):
  src, dst = best_first_move()
  dst.push(src.pop())
  solve(goal)"""

    def __init__(self, move: Move, then: Call, goal: bytes) -> None:
        self.goal = goal
        self.length = 1 + then.length
        self._parts = [Part(2, Purpose.SHORTENING, move), Part(3, Purpose.COVERING, then)]

    @property
    def title(self) -> str:
        return f"shortcut({short_notation(self.goal)})"

    def parts(self) -> list[Part]:
        return self._parts
