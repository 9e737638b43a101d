"""Chooses how to solve a puzzle from any position, and says whether that is proven shortest."""

from collections.abc import Iterator
from functools import lru_cache

from game.algorithms.hanoi import many_pegs, search, three_pegs
from game.algorithms.hanoi.calls import Part, Purpose, SolverCall, run, short_notation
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
        self._fresh_plan = lru_cache(maxsize=64)(self._plan)
        # Where it only guesses, it must carry its plan from move to move to be sure of progress.
        self.guesses = puzzle.pegs > 3 and puzzle.disks > self._searchable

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

    def plan(self, position: Position, known: SolverCall | None = None) -> SolverCall:
        """`known` is a way from the same position, which it will not do worse than."""
        fresh = self._fresh_plan(position)
        return known if known and known.length < fresh.length else fresh

    def plan_after(self, plan: SolverCall, position: Position, move: Move) -> SolverCall:
        """Once the player has made a move: the rest of the plan, or a way back to it, or better."""
        upcoming = next(run(plan, position), None)
        if upcoming and upcoming.move == move:
            known = plan.after(1)
        else:
            known = _Shortcut([Move(move.disk, move.target, move.source)], plan, self._goal)
        return self.plan(position.after(move), known)

    def _plan(self, position: Position) -> SolverCall:
        if self._distances is None:
            start = bytes(position.pegs)
            return three_pegs.on_three_pegs(self._rule, three_pegs.ABC, 1, start, self._goal)
        direct = self._direct(position)
        if self._between_towers(position) or self._is_searched(position):
            return direct
        # Beyond the search, looking one move ahead finds the way back onto a good route.
        move = min(position.moves(self._pegs), key=lambda move: self._length(position.after(move)))
        shortcut = _Shortcut([move], self._direct(position.after(move)), self._goal)
        return shortcut if shortcut.length < direct.length else direct

    def _direct(self, position: Position) -> SolverCall:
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


class _Shortcut(SolverCall):
    smallest = 1
    code = """\
def shortcut(goal):
  for src, dst in way_to_a_route():
    dst.push(src.pop())
  follow_the_route(goal)"""

    def __init__(self, moves: list[Move], then: SolverCall, goal: bytes) -> None:
        # One after another, not one inside another, however many wrong moves are to be taken back.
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
