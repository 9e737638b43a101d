from itertools import islice, product

import pytest

from game.algorithms.hanoi.rules import Move, Position
from game.algorithms.hanoi.setup import HanoiSetup
from game.algorithms.hanoi.solver import Stage, distance, solve
from game.errors import InputError
from tests.oracles import hanoi_distances, hanoi_neighbours


def positions(disks):
    return [Position(pegs) for pegs in product(range(3), repeat=disks)]


@pytest.mark.parametrize("disks", range(1, 11))
def test_a_tower_takes_the_published_number_of_moves(disks):
    a000225 = [1, 3, 7, 15, 31, 63, 127, 255, 511, 1023]
    assert len(list(solve(Position.tower(disks, 0), 2))) == a000225[disks - 1]


def test_distances_to_a_tower_have_the_published_sums():
    sums = [sum(distance(position, 2) for position in positions(n)) for n in range(1, 7)]
    assert sums == [2, 18, 126, 810, 5022, 30618]  # A060589


@pytest.mark.parametrize(("disks", "target"), list(product(range(1, 6), range(3))))
def test_the_solver_takes_a_shortest_legal_way_from_every_position(disks, target):
    shortest = hanoi_distances((target,) * disks)
    for position in positions(disks):
        assert distance(position, target) == shortest[position.pegs]
        for solved in solve(position, target):
            assert solved.before == position
            after = position.after(solved.move)
            assert after.pegs in set(hanoi_neighbours(position.pegs))
            assert shortest[after.pegs] == shortest[position.pegs] - 1
            position = after
        assert position == Position.tower(disks, target)


def test_skipping_gives_the_rest_of_the_same_run():
    for position in positions(4):
        whole = list(solve(position, 2))
        for skip in range(len(whole) + 1):
            assert list(solve(position, 2, skip)) == whole[skip:]


def test_the_middle_move_of_64_disks_needs_no_replay():
    before, middle = islice(solve(Position.tower(64, 0), 2, skip=2**63 - 2), 2)
    assert (before.move.disk, middle.move) == (1, Move(64, 0, 2))
    assert str(middle.before) == "A" + "B" * 63


def test_the_stack_is_that_of_a_real_recursion():
    stack, seen = [], []

    def hanoi(n, source, spare, target):
        if n:
            stack.append([n, source, spare, target, Stage.CLEARING])
            hanoi(n - 1, source, target, spare)
            stack[-1][-1] = Stage.MOVING
            seen.append([tuple(call) for call in stack])
            stack[-1][-1] = Stage.COVERING
            hanoi(n - 1, spare, source, target)
            stack.pop()

    hanoi(5, 0, 1, 2)
    assert seen == [
        [(call.disk, call.source, call.spare, call.target, call.stage) for call in solved.stack]
        for solved in solve(Position.tower(5, 0), 2)
    ]


def test_exactly_the_legal_moves_are_allowed():
    for position in positions(3):
        moves = [Move(*move) for move in product((1, 2, 3), range(3), range(3))]
        allowed = [position.after(move).pegs for move in moves if not position.refusal(move)]
        assert sorted(allowed) == sorted(hanoi_neighbours(position.pegs))


def test_notation_puts_the_largest_disk_first():
    assert str(Position((2, 2, 0))) == "ACC"


@pytest.mark.parametrize("disks", [-1, 0, 11])
def test_a_setup_refuses_too_few_or_too_many_disks(disks):
    with pytest.raises(InputError, match="from 1 to 10"):
        HanoiSetup(disks)
