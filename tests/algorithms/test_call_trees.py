"""Each call tree agrees with the plain recursive function that it stands for."""

from typing import NamedTuple

import pytest

from game.recursion.call_tree import CallTree
from game.subjects.calls.model.fibonacci import FibonacciTree
from game.subjects.hanoi.model.calls import HanoiTree
from game.subjects.hanoi.model.puzzle import Puzzle
from game.subjects.hanoi.model.solver import Solver


def hanoi_tree(disks):
    puzzle = Puzzle.parse(disks=disks)
    return HanoiTree(Solver(puzzle).plan(puzzle.start))


def walk(tree, call):
    yield call
    for child in tree.children(call):
        yield from walk(tree, child)


@pytest.mark.parametrize("disks", range(1, 6))
def test_hanois_calls_and_their_moves(disks):
    calls, moves = [], []

    def hanoi(n, src, spare, dst):
        calls.append(call := [f"hanoi({n}, {src}, {spare}, {dst})", len(moves) + 1])
        if n:
            hanoi(n - 1, src, dst, spare)
            moves.append(n)
            hanoi(n - 1, spare, src, dst)
        call.append(len(moves))

    hanoi(disks, *"ABC")
    tree = hanoi_tree(disks)
    assert [[*tree.labels(c), c.called_at, c.returned_at] for c in walk(tree, tree.root)] == calls
    depths = [len(tree.calls_during(step)) for step in range(1, len(moves) + 1)]
    assert depths == [disks + 1 - disk for disk in moves]


def test_huge_trees_are_measured_without_being_walked():
    tree = hanoi_tree(64)
    assert tree.shape(tree.root)[:3] == (2**65 - 1, 2**64, 64)
    tree, fib_90 = FibonacciTree(90, 1), 2_880_067_194_370_816_120
    assert tree.shape(tree.root)[:3] == (2 * fib_90 - 1, fib_90, 88)


class Node(NamedTuple):
    key: int
    depth: int
    called_at: int
    returned_at: int


class Compositions(CallTree):
    """f(n) calls f(0) to f(n - 1), so its calls have any number of children."""

    def __init__(self, n):
        self._n = n

    @property
    def root(self):
        return Node(self._n, 0, 1, 2 * 2**self._n)

    def children(self, call):
        first = call.called_at + 1
        return [
            Node(n, call.depth + 1, first + 2 * (2**n - 1), first + 4 * 2**n - 3)
            for n in range(call.key)
        ]

    def labels(self, call):
        return (f"f({call.key})",)


def test_a_call_may_have_any_number_of_children():
    tree = Compositions(4)
    assert tree.shape(tree.root)[:3] == (16, 8, 4)
    assert [call.key for call in tree.open_after(9)] == [4, 2, 0]
