"""The boards that a check tries, and how one that shows a fault is made smaller."""

import random
from collections.abc import Callable, Iterator
from functools import cache
from itertools import permutations, product
from typing import NamedTuple, TypeVar

WALL, FLOOR = 0, 1  # any other value is a weight
MOST_CELLS_IN_FULL = 6  # every board up to this size is tried
USUAL_COUNT = 5000
_MAZE_EVERY = 25  # of the larger boards
# Random boards almost never catch an A* that leaves a queued cell at its old priority. Turned and
# mirrored, these do, for the usual orders of neighbours and ways to break ties.
_TRAPS = (
    "#.S. #.#. .... .#.. .##. .... ##.# E..#",
    ".........# E##...##.S ....######",
    # For a search that always goes from corner to corner.
    "S..##..... #.#.#.###. ....##..#. .#...###.# .....#.##. "
    "..#...#### .#...##... ....###.## #.####...# .........E",
    # For a search that moves diagonally.
    ".E...#.. ...#..#. ........ ........ ........ ....##.. ........ ...#..S.",
)
_FIRST_TRAP = 300  # of the larger boards, so that a plainer fault shows on a plainer board

Point = tuple[int, int]  # x and y
AnyCase = TypeVar("AnyCase")


class Case(NamedTuple):
    width: int
    height: int
    cells: bytes  # the cost of entering each, row by row
    start: Point
    goal: Point

    @classmethod
    def parse(cls, text: str) -> "Case":
        """Reads rows of a board's usual symbols, with spaces between the rows."""
        rows = text.split()
        symbols, width = "".join(rows), len(rows[0])
        cells = bytes(int(each) if each.isdigit() else int(each != "#") for each in symbols)
        (y, x), (goal_y, goal_x) = (divmod(symbols.index(end), width) for end in "SE")
        return cls(width, len(rows), cells, (x, y), (goal_x, goal_y))

    @property
    def text(self) -> str:
        symbols = ["#."[cost] if cost <= FLOOR else str(cost) for cost in self.cells]
        for (x, y), symbol in (self.start, "S"), (self.goal, "E"):
            symbols[y * self.width + x] = symbol
        rows = (symbols[at : at + self.width] for at in range(0, len(symbols), self.width))
        return "\n".join(map("".join, rows))

    @property
    def size(self) -> tuple[int, int]:
        """Returns a key by which a smaller or plainer board comes first."""
        return len(self.cells), len(self.cells) - self.cells.count(FLOOR)

    @property
    def rows(self) -> list[bytes]:
        return [self.cells[at : at + self.width] for at in range(0, len(self.cells), self.width)]

    @property
    def upside_down(self) -> "Case":
        ends = ((x, self.height - 1 - y) for x, y in (self.start, self.goal))
        return Case(self.width, self.height, b"".join(reversed(self.rows)), *ends)

    @property
    def turned(self) -> "Case":
        """Returns it after half a turn."""
        ends = ((self.width - 1 - x, self.height - 1 - y) for x, y in (self.start, self.goal))
        return Case(self.width, self.height, self.cells[::-1], *ends)

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def cost_at(self, x: int, y: int) -> int:
        """A cell off the board counts as a wall."""
        is_inside = 0 <= x < self.width and 0 <= y < self.height
        return self.cells[y * self.width + x] if is_inside else WALL


def cases(weighted: bool, count: int = USUAL_COUNT, longest_side: int = 16) -> Iterator[Case]:
    """Yields every tiny board, and then seeded ones that grow. They are the same in every run."""
    tiny = _tiny_cases()
    yield from tiny[:count]
    dice, larger = random.Random(0), count - len(tiny)
    traps = dict(enumerate((each for text in _TRAPS for each in _images(text)), _FIRST_TRAP))
    for number in range(larger):
        # Most stay small, since those are fast to try and show most faults.
        share = number / larger
        side = round(4 + 5 * share + (longest_side - 9) * share**12)
        case = _random_case(dice, side, weighted and number % 3 > 0)
        case = case if number % _MAZE_EVERY else _maze(random.Random(number), 2 + round(5 * share))
        yield traps.get(number, case)


def is_trap(number: int) -> bool:
    """Says whether the board at a place in `cases` is one of the traps."""
    return 0 <= number - len(_tiny_cases()) - _FIRST_TRAP < 8 * len(_TRAPS)


def shrunk(
    case: AnyCase,
    still_fails: Callable[[AnyCase], bool],
    simpler_cases: Callable[[AnyCase], Iterator[AnyCase]],
) -> Iterator[AnyCase]:
    """Simplifies a case for as long as it fails. After each try, it yields the simplest so far."""
    while True:
        for simpler in simpler_cases(case):
            if still_fails(simpler):
                yield (case := simpler)
                break
            yield case
        else:
            return


@cache
def _tiny_cases() -> list[Case]:
    found: list[Case] = []
    for area in range(2, MOST_CELLS_IN_FULL + 1):
        for width in (each for each in range(area, 0, -1) if area % each == 0):
            for start, goal in permutations(range(area), 2):
                ends = ((at % width, at // width) for at in (start, goal))
                plain = Case(width, area // width, b"", *ends)
                choices = [[FLOOR] if at in (start, goal) else [FLOOR, WALL] for at in range(area)]
                found += (plain._replace(cells=bytes(each)) for each in product(*choices))
    return found


def _images(text: str) -> Iterator[Case]:
    """Yields a board in each of the eight ways that it can be turned and mirrored."""
    columns = " ".join(map("".join, zip(*text.split(), strict=True)))
    for case in map(Case.parse, (text, columns)):
        yield from (case, case.turned, case.upside_down, case.upside_down.turned)


def _random_case(dice: random.Random, longest_side: int, weighted: bool) -> Case:
    width, height = (dice.randint(max(3, longest_side // 2), longest_side) for _side in "xy")
    walls, weights = dice.uniform(0.05, 0.38), dice.uniform(0.05, 0.45) * weighted
    heaviest = dice.choice((2, 3, 9))
    rolls = (dice.random() for _cell in range(width * height))
    cells = bytearray(
        WALL if roll < walls else dice.randint(2, heaviest) if roll > 1 - weights else FLOOR
        for roll in rolls
    )
    # Of a few pairs of cells, the farthest apart is the likeliest to have more than one way.
    pairs = (dice.sample(range(len(cells)), 2) for _pair in range(3))
    ends = max(
        ([(at % width, at // width) for at in pair] for pair in pairs),
        key=lambda pair: abs(pair[0][0] - pair[1][0]) + abs(pair[0][1] - pair[1][1]),
    )
    for x, y in ends:
        cells[y * width + x] = FLOOR
    return Case(width, height, bytes(cells), *ends)


def _maze(dice: random.Random, rooms: int) -> Case:
    """Returns a large board with few ways through it. On half of them, one passage is shut."""
    side = 2 * rooms + 1
    cells, trail = bytearray([FLOOR]) + bytes(side * side - 1), [(0, 0)]
    while trail:
        x, y = trail[-1]
        around = (x + 2, y), (x - 2, y), (x, y + 2), (x, y - 2)
        inside = [(a, b) for a, b in around if 0 <= a < side and 0 <= b < side]
        if unvisited := [(a, b) for a, b in inside if cells[b * side + a] == WALL]:
            trail.append(to := dice.choice(unvisited))
            cells[to[1] * side + to[0]] = cells[(y + to[1]) // 2 * side + (x + to[0]) // 2] = FLOOR
        else:
            trail.pop()
    if dice.random() < 0.5:
        cells[-2] = cells[-1 - side] = WALL
    return Case(side, side, bytes(cells), (0, 0), (side - 1, side - 1))


def simpler_boards(case: Case) -> Iterator[Case]:
    columns, rows = range(case.width), range(case.height)
    smaller = [
        *(_without(case, None, y) for y in rows),
        *(_without(case, x, None) for x in columns),
        *(_without(case, x, y) for x in columns for y in rows),
    ]
    yield from dict.fromkeys(filter(None, smaller))
    for at, cost in enumerate(case.cells):
        for lower in [FLOOR] if cost == WALL else range(FLOOR, cost):
            yield case._replace(cells=case.cells[:at] + bytes([lower]) + case.cells[at + 1 :])


def _without(case: Case, column: int | None, row: int | None) -> Case | None:
    """Removes a column, a row or both. An end that stood there moves to the next cell."""
    columns = [x for x in range(case.width) if x != column]
    rows = [y for y in range(case.height) if y != row]
    start, goal = ((_place(x, columns), _place(y, rows)) for x, y in (case.start, case.goal))
    if start == goal or not (columns and rows):
        return None
    cells = bytearray(case.cost_at(x, y) for y in rows for x in columns)
    for x, y in start, goal:
        cells[y * len(columns) + x] = FLOOR
    return Case(len(columns), len(rows), bytes(cells), start, goal)


def _place(old: int, kept: list[int]) -> int:
    return min(sum(each < old for each in kept), len(kept) - 1)
