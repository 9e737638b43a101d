"""Runs the code that the inspector shows for each solver, and compares it with the real run."""

import functools
import inspect
import random
from itertools import permutations

import pytest

from game.subjects.hanoi.model import many_pegs, search
from game.subjects.hanoi.model.calls import SolverCall
from game.subjects.hanoi.model.puzzle import Puzzle
from game.subjects.hanoi.model.rules import Position, Rule
from game.subjects.hanoi.model.timeline import HanoiSetup, HanoiTimeline
from game.subjects.hanoi.view.cards import code_card
from game.subjects.hanoi.view.code_position import CodePosition
from tests.oracles import hanoi_distances

distances_from = functools.cache(hanoi_distances)
ON_THE_STACK = ("hanoi", "arrange", "stewart", "regroup", "descend", "shortcut")


class Peg(list):
    def __init__(self, number, table):
        self.number, self.table = number, table

    def __hash__(self):
        return self.number

    def __eq__(self, other):
        return self is other

    def push(self, disk):
        assert not self or self[-1] > disk
        self.append(disk)
        self.table.note_move(disk, self)


class Table:
    """The pegs, and the helpers that the listings name. A goal is a peg, or a peg for each disk."""

    def __init__(self, puzzle):
        self.puzzle, self.moves = puzzle, []
        self.all = [Peg(number, self) for number in range(puzzle.pegs)]
        self.pegs = set(self.all)
        for disk in range(puzzle.disks, 0, -1):
            self.all[puzzle.start.peg_of(disk)].append(disk)
        self.goal = {disk: self.all[peg] for disk, peg in enumerate(puzzle.goal.pegs, 1)}

    def note_move(self, disk, peg):
        frame, stack = inspect.currentframe(), []
        while frame := frame.f_back:
            if frame.f_code.co_filename == "<string>" and frame.f_code.co_name in ON_THE_STACK:
                stack.append((frame.f_code.co_name, frame.f_locals.get("n"), frame.f_lineno - 1))
        self.moves.append((disk, peg.number, stack[::-1]))

    def ends(self, n, goal):
        """Where the n smallest disks on the pegs in use are, and where they must go."""
        disks = sorted((disk, peg) for peg in self.pegs for disk in peg)[:n]
        return [peg for _, peg in disks], [
            goal if isinstance(goal, Peg) else goal[d] for d, _ in disks
        ]

    def in_place(self, n, goal):
        return self.out_of_place(n, goal) == 0

    def out_of_place(self, n, goal):
        pairs = enumerate(zip(*self.ends(n, goal), strict=True), 1)
        return max((count for count, (here, home) in pairs if here is not home), default=0)

    def two_towers(self, n, goal):
        start, end = map(set, self.ends(n, goal))
        return (*start, *end) if len(start) == len(end) == 1 and start != end else None

    def third(self, one, other):
        (peg,) = self.pegs - {one, other}
        return peg

    def next_door(self, one, other):
        return abs(one.number - other.number) == 1

    def after(self, peg):
        return self.all[(peg.number + 1) % 3]

    def hops(self, n, goal):
        """The largest disk goes straight if that is on a shortest way, by a search of them all."""
        start, end = self.ends(n, goal)
        src, dst, trio = start[-1], end[-1], sorted(self.pegs, key=hash)
        if src is dst:
            return []
        aside = [self.third(src, dst)] * (n - 1)

        def far(one, other):
            one, other = (tuple(map(trio.index, each)) for each in (one, other))
            return distances_from(one, 3, self.puzzle.rule)[other]

        straight = far(start[:-1], aside) + far([*aside, src], [*aside, dst]) + far(aside, end[:-1])
        if straight == far(start, end) and far([src], [dst]) == 1:
            return [(src, dst)]
        return [(src, self.third(src, dst)), (self.third(src, dst), dst)]

    def best_split(self, n, goal):
        """The solver's own choice. tests/algorithms checks the lengths that it leads to."""
        numbers = [bytes(peg.number for peg in pegs) for pegs in self.ends(n, goal)]
        _length, k, park = many_pegs._split(bytes(sorted(map(hash, self.pegs))), *numbers)
        return k, self.all[park]

    def position(self):
        return tuple(peg.number for _, peg in sorted((d, peg) for peg in self.all for d in peg))

    def search_all_from(self, goal):
        return distances_from(tuple(peg.number for peg in goal.values()), len(self.all))

    def a_move_nearer(self, far):
        now = self.position()
        for src, dst in permutations(self.all, 2):
            if src and (not dst or src[-1] < dst[-1]):
                then = tuple(dst.number if d == src[-1] else peg for d, peg in enumerate(now, 1))
                if far[then] < far[now]:
                    return src, dst
        raise AssertionError


def listings_within(call):
    inner = (part.what for part in call.parts() if isinstance(part.what, SolverCall))
    return {call.code}.union(*map(listings_within, inner))


def run_listings(puzzle, plan):
    table = Table(puzzle)
    names = {name: getattr(table, name) for name in dir(table)}
    for source in listings_within(plan):
        exec(source, names)

    def begin(call):
        name, n = call.title.partition("(")[0], len(call.goal)
        ends = table.two_towers(n, table.goal)
        if name == "shortcut":
            # Which moves lead to a route is the solver's own choice too.
            *moves, rest = call.parts()
            hops = [(table.all[each.what.source], table.all[each.what.target]) for each in moves]
            names.update(way_to_a_route=lambda: hops, follow_the_route=lambda _: begin(rest.what))
        arguments = {
            "hanoi": ends and (n, ends[0], len(table.pegs) == 3 and table.third(*ends), ends[1]),
            "stewart": ends and (n, *ends),
            "descend": [table.goal],
            "shortcut": [table.goal],
        }
        names[name](*arguments.get(name, (n, table.goal)))

    begin(plan)
    return table.moves


def check(puzzle):
    """Returns the functions that made a move."""
    (timeline := HanoiTimeline(HanoiSetup(puzzle, watching=True))).compute()
    plan, shown = timeline.plan(0), []
    assert code_card(timeline, CodePosition(0, None)).body.source == plan.code
    for _before, move, stack, _own in map(timeline.step, range(timeline.length)):
        frames = []
        for call, part, _first in stack:
            name = call.title.partition("(")[0]
            assert call.code.startswith(f"def {name}(")
            frames.append((name, None if name in ON_THE_STACK[4:] else len(call.goal), part.line))
        shown.append((move.disk, move.target, frames))
    assert run_listings(puzzle, plan) == shown
    return {name for _disk, _peg, frames in shown for name, _n, _line in frames}


def random_puzzle(seed, disks, pegs=3, rule=Rule.CLASSIC):
    dice = random.Random(seed)
    start, goal = (Position(tuple(dice.randrange(pegs) for _ in range(disks))) for _ in range(2))
    return Puzzle(start, goal, pegs, rule)


@pytest.mark.parametrize("rule", Rule)
def test_on_three_pegs_the_code_makes_the_same_moves_from_the_same_calls_and_lines(rule):
    towers = [Puzzle.parse(*ends, 4, rule=rule) for ends in permutations("ABC", 2)]
    puzzles = towers + [random_puzzle(seed, 1 + seed % 5, rule=rule) for seed in range(80)]
    assert set().union(*map(check, puzzles)) == {"hanoi", "arrange"}


def test_on_more_pegs_too():
    puzzles = [random_puzzle(seed, 5, 4) for seed in range(30)]
    for pegs in range(4, 9):
        puzzles += [Puzzle.parse(disks=disks, pegs=pegs) for disks in (1, 2, 5, 13, 30)]
        puzzles += [random_puzzle(seed, 3, pegs) for seed in range(8)]
        puzzles += [random_puzzle(seed, search.most_disks(pegs) + 3, pegs) for seed in range(3)]
    assert set().union(*map(check, puzzles)) == set(ON_THE_STACK)
