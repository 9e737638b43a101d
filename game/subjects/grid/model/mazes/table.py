"""The table of mazes. The menu, the command line and the tests all read it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from game.core.i18n import N_, _
from game.subjects.grid.model.board import FLOOR, WALL
from game.subjects.grid.model.mazes import carving, obstacles
from game.subjects.grid.model.mazes.maze_grid import Change, MazeGrid

SHORTEST_SIDE = 5


@dataclass(frozen=True, eq=False)
class Maze:
    name: str  # on the command line
    label: str
    build: Callable[[MazeGrid], Iterator[Change]]
    ground: int  # what every cell is before it begins
    method: str  # one sentence
    perfect: bool = True  # exactly one way between any two passages
    density: float = 0.5  # roughly, the share of the cells that it changes

    @property
    def title(self) -> str:
        return _(self.label)


_TABLE = (
    Maze(
        "division",
        N_("Recursive division"),
        obstacles.recursive_division,
        FLOOR,
        N_("Each wall splits a room in two and leaves one gap."),
    ),
    Maze(
        "division-vertical",
        N_("Division, mostly vertical"),
        partial(obstacles.recursive_division, skew=6),
        FLOOR,
        N_("Each wall splits a room and leaves one gap. Most walls are vertical."),
    ),
    Maze(
        "division-horizontal",
        N_("Division, mostly horizontal"),
        partial(obstacles.recursive_division, skew=1 / 6),
        FLOOR,
        N_("Each wall splits a room and leaves one gap. Most walls are horizontal."),
    ),
    Maze(
        "binary-tree",
        N_("Binary tree"),
        carving.binary_tree,
        WALL,
        N_("Each room opens one door, up or left, at random."),
    ),
    Maze(
        "kruskal",
        N_("Kruskal"),
        carving.kruskal,
        WALL,
        N_("Doors open in a random order, but only between rooms that aren’t connected yet."),
    ),
    Maze(
        "prim",
        N_("Prim"),
        carving.prim,
        WALL,
        N_("The maze grows from one room, through a random door on its edge each time."),
    ),
    Maze(
        "eller",
        N_("Eller"),
        carving.eller,
        WALL,
        N_("Row by row, rooms join at random, and every group opens at least one door down."),
    ),
    Maze(
        "backtracker",
        N_("Recursive backtracker"),
        carving.backtracker,
        WALL,
        N_("It digs in random directions, and goes back when it can’t continue."),
    ),
    Maze(
        "wilson",
        N_("Wilson"),
        carving.wilson,
        WALL,
        N_("A random walk erases its own loops, and becomes a passage when it meets the maze."),
    ),
    Maze(
        "random-walls",
        N_("Random walls"),
        obstacles.random_walls,
        FLOOR,
        N_("Walls are put at random, except on one hidden path between the markers."),
        perfect=False,
        density=0.3,
    ),
    Maze(
        "random-weights",
        N_("Random weights"),
        obstacles.random_weights,
        FLOOR,
        N_("Weights from 2 to 9 are put at random."),
        perfect=False,
        density=0.4,
    ),
    Maze(
        "stair",
        N_("Stair pattern"),
        obstacles.stair,
        FLOOR,
        N_("A wall goes up and down across the board, like stairs."),
        perfect=False,
    ),
)
MAZES = {maze.name: maze for maze in _TABLE}
