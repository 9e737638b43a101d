import random
from itertools import combinations, islice, product

import pytest

from game.core.errors import InputError
from game.subjects.hanoi.model import many_pegs
from game.subjects.hanoi.model.calls import LineEvent, LineVisit, run, trace
from game.subjects.hanoi.model.puzzle import Puzzle
from game.subjects.hanoi.model.rules import Move, Position, Rule
from game.subjects.hanoi.model.solver import Solver
from tests.oracles import hanoi_distances, hanoi_neighbours

VARIANTS = [(3, rule) for rule in Rule] + [(pegs, Rule.CLASSIC) for pegs in (4, 5, 8)]


def positions(disks, pegs=3):
    return [Position(each) for each in product(range(pegs), repeat=disks)]


def plan_of(puzzle):
    return Solver(puzzle).plan(puzzle.start)


def played_out(puzzle, plan):
    """Checks every move against the oracle's rules, and counts them."""
    position, moves = puzzle.start, 0
    for before, move, _stack in run(plan, position):
        assert before == position
        position, moves = position.after(move), moves + 1
        assert position.pegs in hanoi_neighbours(before.pegs, puzzle.pegs, puzzle.rule)
    assert (position, moves) == (puzzle.goal, plan.length)
    return moves


@pytest.mark.parametrize(
    ("pegs", "rule", "goal", "published"),
    [
        (3, "classic", "C", [2**n - 1 for n in range(1, 65)]),  # A000225
        (4, "classic", "D", [1, 3, 5, 9, 13, 17, 25, 33, 41, 49, 65, 81, 97, 113, 129]),  # A007664
        (5, "classic", "E", [1, 3, 5, 7, 11, 15, 19, 23, 27, 31]),  # A007665
        (3, "adjacent", "C", [3**n - 1 for n in range(1, 65)]),  # A024023
        (3, "cyclic", "B", [1, 5, 15, 43, 119, 327, 895, 2447]),  # A005665
        (3, "cyclic", "C", [2, 7, 21, 59, 163, 447, 1223, 3343]),  # A005666
    ],
)
def test_a_tower_takes_the_published_number_of_moves(pegs, rule, goal, published):
    for disks, moves in enumerate(published, 1):
        puzzle = Puzzle.parse("A", goal, disks, pegs, Rule(rule))
        plan = plan_of(puzzle)
        assert (played_out(puzzle, plan) if moves < 1000 else plan.length) == moves


def test_distances_have_the_published_sums():
    to_a_tower = [
        sum(plan_of(Puzzle(p, Position.tower(n, 2))).length for p in positions(n))
        for n in range(1, 7)
    ]
    assert to_a_tower == [2, 18, 126, 810, 5022, 30618]  # A060589
    in_pairs = [
        sum(plan_of(Puzzle(*pair)).length for pair in combinations(positions(n), 2))
        for n in range(1, 6)
    ]
    assert in_pairs == [3, 72, 1419, 26580, 487839]  # A290004


def test_the_largest_disk_may_have_to_move_twice():
    puzzle = Puzzle.parse("ACC", "CAA")
    assert [step.move.disk for step in run(plan_of(puzzle), puzzle.start)] == [3, 1, 2, 1, 3]


@pytest.mark.parametrize(
    ("disks", "pegs", "rule"),
    [
        *((4, 3, rule) for rule in Rule),
        (3, 4, Rule.CLASSIC),
        (2, 5, Rule.CLASSIC),
        (2, 8, Rule.CLASSIC),
    ],
)
def test_the_solver_agrees_with_breadth_first_search_on_every_pair(disks, pegs, rule):
    everywhere = positions(disks, pegs)
    shortest = {start: hanoi_distances(start.pegs, pegs, rule) for start in everywhere}
    for goal in everywhere:
        solver = Solver(Puzzle(goal, goal, pegs, rule))
        for index, start in enumerate(everywhere):
            plan = solver.plan(start)
            assert (plan.length, solver.is_shortest(start)) == (shortest[start][goal.pegs], True)
            if index % 7 == 0:
                played_out(Puzzle(start, goal, pegs, rule), plan)


@pytest.mark.parametrize(("disks", "pegs"), [(6, 4), (5, 5)])
def test_the_search_settles_larger_games_and_claims_beyond_it_are_true(disks, pegs, monkeypatch):
    dice = random.Random(1)
    goals = [Position.tower(disks, 1), *dice.sample(positions(disks, pegs), 2)]
    for goal in goals:
        shortest, searched = hanoi_distances(goal.pegs, pegs), Solver(Puzzle(goal, goal, pegs))
        with monkeypatch.context() as patch:
            patch.setattr("game.subjects.hanoi.model.search.MOST_POSITIONS", pegs**2)
            guessing = Solver(Puzzle(goal, goal, pegs))
        claims = set()
        near = [Position(each) for each, moves in shortest.items() if moves <= 4]
        for start in dice.sample(positions(disks, pegs), 60) + dice.sample(near, 40):
            puzzle = Puzzle(start, goal, pegs)
            assert played_out(puzzle, searched.plan(start)) == shortest[start.pegs]
            guess = played_out(puzzle, guessing.plan(start))
            claims.add(guessing.is_shortest(start))
            assert guess == shortest[start.pegs] or not guessing.is_shortest(start)
        assert claims == {True, False}


@pytest.mark.parametrize(
    ("disks", "pegs", "proven"),
    [(64, 4, True), (7, 5, True), (8, 5, False), (7, 8, True), (64, 8, False)],
)
def test_frame_stewart_is_called_shortest_only_with_proof(disks, pegs, proven):
    puzzle = Puzzle.parse(disks=disks, pegs=pegs)
    assert Solver(puzzle).is_shortest(puzzle.start) is proven


@pytest.mark.parametrize(("disks", "pegs"), [(14, 4), (30, 5), (64, 8)])
@pytest.mark.parametrize("scrambled", [False, True])
def test_one_move_off_the_route_costs_at_most_one_more_to_mend(disks, pegs, scrambled):
    dice, puzzle = random.Random(pegs), Puzzle.parse(disks=disks, pegs=pegs)
    puzzle = puzzle.scrambled(dice) if scrambled else puzzle
    solver = Solver(puzzle)
    plan = solver.plan(puzzle.start)
    for made in [0, *dice.sample(range(plan.length), 5)]:
        on_route = next(run(plan, puzzle.start, made)).before
        slip = dice.choice(on_route.moves(pegs))
        off_route = on_route.after(slip)
        # After a tower, the position alone is enough to find the route again.
        carried = solver.plan_after(plan.after(made), on_route, slip)
        mended = carried if scrambled else solver.plan(off_route)
        assert mended.length <= plan.length - made + 1
    played_out(Puzzle(off_route, puzzle.goal, pegs), mended)


def test_a_route_to_a_tower_is_recognised_all_along():
    dice = random.Random(2)
    for pegs in 4, 5, 7:
        start, goal = bytes(dice.randrange(pegs) for _ in range(13)), bytes(13)
        plan = many_pegs.on_pegs(bytes(range(pegs)), 1, start, goal)
        played_out(Puzzle(Position(tuple(start)), Position(tuple(goal)), pegs), plan)
        for made, step in enumerate(run(plan, Position(tuple(start)))):
            assert many_pegs.length(pegs, bytes(step.before.pegs), goal) <= plan.length - made


@pytest.mark.parametrize(("pegs", "rule"), VARIANTS)
@pytest.mark.parametrize(("start", "goal"), [("AAAA", "CCCC"), ("ACCB", "CABA")])
def test_skipping_gives_the_rest_of_the_same_run_and_its_lines(pegs, rule, start, goal):
    def plain(steps):
        return [
            (*step[:-1], [(f.call.title, f.line, f.first) for f in step.stack]) for step in steps
        ]

    puzzle = Puzzle.parse(start, goal, None, pegs, rule)
    plan = plan_of(puzzle)
    whole = list(trace(plan, puzzle.start))
    moves = [index for index, step in enumerate(whole) if not isinstance(step, LineVisit)]
    for skip in range(1, plan.length, 1 + plan.length // 20):
        assert plain(trace(plan, puzzle.start, skip)) == plain(whole[moves[skip] :])
    for step in whole:
        frame = step.stack[-1]
        source = frame.call.code.splitlines()[frame.line]
        assert isinstance(step, LineVisit) or ".push(" in source
        assert not (isinstance(step, LineVisit) and frame.part) or ".push(" not in source


def test_any_of_the_moves_of_64_disks_is_found_without_replay():
    puzzle = Puzzle.parse(disks=64)
    for number in 1, 2**63, 2**64 - 1, 0xDEADBEEF_00C0FFEE, 12345 << 40:
        (step,) = islice(run(plan_of(puzzle), puzzle.start, number - 1), 1)
        # The closed form, which swaps B and C for an even number of disks.
        source, target = (number & number - 1) % 3, ((number | number - 1) + 1) % 3
        assert step.move == Move((number & -number).bit_length(), -source % 3, -target % 3)
        assert len(step.stack) == 65 - step.move.disk


def test_the_lines_are_those_of_a_real_recursion():
    stack, seen = [], []

    def hanoi(n, src, spare, dst):
        stack.append(f"hanoi({n}, {src}, {spare}, {dst})")
        seen.append((LineEvent.ENTERED, list(stack)))
        for index, pegs in enumerate([(src, dst, spare), (spare, src, dst)] if n else []):
            seen.extend([("move", list(stack))] * index + [(LineEvent.CALLING, list(stack))])
            hanoi(n - 1, *pegs)
            seen.append((LineEvent.RETURNED, list(stack)))
        stack.pop()

    hanoi(4, *"ABC")
    puzzle = Puzzle.parse(disks=4)
    assert seen == [
        (getattr(step, "event", "move"), [frame.call.title for frame in step.stack])
        for step in trace(plan_of(puzzle), puzzle.start)
    ]


@pytest.mark.parametrize("rule", Rule)
def test_exactly_the_legal_moves_are_allowed(rule):
    for position in positions(3):
        moves = [Move(*move) for move in product((1, 2, 3), range(3), range(3))]
        allowed = [position.after(move).pegs for move in moves if not position.refusal(move, rule)]
        assert sorted(allowed) == sorted(hanoi_neighbours(position.pegs, 3, rule))


def test_notation_puts_the_largest_disk_first_and_one_letter_stands_for_all():
    puzzle = Puzzle.parse("acc", "b")
    assert (puzzle.start.pegs, str(puzzle.start), str(puzzle.goal)) == ((2, 2, 0), "ACC", "BBB")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"disks": 0}, "from 1 to 64"),
        ({"start": "A" * 65}, "from 1 to 64"),
        ({"pegs": 9}, "from 3 to 8"),
        ({"pegs": 4, "rule": Rule.CYCLIC}, "three pegs"),
        ({"start": "ABD"}, "from A to C"),
        ({"goal": ""}, "not a position"),
        ({"start": "AB", "goal": "ABC"}, "both 2 and 3"),
        ({"start": "AB", "disks": 4}, "both 2 and 4"),
    ],
)
def test_a_bad_puzzle_is_refused(arguments, message):
    with pytest.raises(InputError, match=message):
        Puzzle.parse(**arguments)
