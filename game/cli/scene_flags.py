"""The flags of each scene. They have no defaults here, so a saved file can supply the values."""

from collections.abc import Collection
from typing import Any, NamedTuple

from game.core.files.source import narrowed
from game.core.i18n import _
from game.student.files import function_examples
from game.student.recorder.protocol import USUAL_SECONDS, Promise
from game.subjects.calls.model.fibonacci import LARGEST_N, FibonacciSetup, Method
from game.subjects.grid.model.mazes.table import MAZES
from game.subjects.grid.model.rules import HEURISTICS, MOST_HEURISTIC_WEIGHT, Moves, Ties
from game.subjects.grid.model.searches.table import DEFAULT_SEARCH, SEARCHES
from game.subjects.hanoi.model.puzzle import DEFAULT_DISKS
from game.subjects.hanoi.model.rules import DISK_COUNTS, PEG_COUNTS, Rule
from game.workbench import values


class Flag(NamedTuple):
    name: str
    metavar: str
    read: Any  # converts the flag's text to its value, or is None for a flag that takes none
    about: str

    @property
    def attribute(self) -> str:
        return self.name.lstrip("-").replace("-", "_")


def choice(name: str, names: Collection[str], about: str) -> Flag:
    return Flag(name, "|".join(names), values.name_among(names), about)


def hanoi_flags() -> list[Flag]:
    between = _("from {least} to {most} (default {usual})").format
    disks = between(least=DISK_COUNTS[0], most=DISK_COUNTS[-1], usual=DEFAULT_DISKS)
    start = _("each disk’s peg, largest disk first (default all on A)")
    return [
        Flag("--disks", "N", values.integer, disks),
        Flag(
            "--pegs",
            "P",
            values.integer,
            between(least=PEG_COUNTS[0], most=PEG_COUNTS[-1], usual=PEG_COUNTS[0]),
        ),
        choice("--rule", list(Rule), _("which moves are allowed")),
        Flag("--from", "POSITION", str, start),
        Flag("--to", "POSITION", str, _("the same for the goal (default all on the last peg)")),
        Flag("--solver", "FILE[:FUNCTION]", str, _("your Python solver, or a list of moves")),
    ]


def fibonacci_flags() -> list[Flag]:
    n = _("from the base to {most} (default {usual})")
    base = _("start from fib(1) = fib(2) = 1, the default, or from fib(0) = 0")
    return [
        Flag("n", "N", values.integer, n.format(most=LARGEST_N, usual=FibonacciSetup().n)),
        choice("--method", list(Method), _("how it is computed")),
        Flag("--base", "0|1", values.integer, base),
    ]


def time_limit_flag() -> Flag:
    about = _("stop your code after this long (default {usual})").format(usual=USUAL_SECONDS)
    return Flag("--time-limit", "SECONDS", values.seconds, about)


def check_flags() -> list[Flag]:
    moves = _("the moves that are allowed (default 4; on a list of lists, the search’s own moves)")
    return [
        choice("--promise", list(Promise), _("whether the answer must be the shortest")),
        choice("--moves", list(Moves), moves),
        Flag("--disks", "N", values.integer, _("how many disks a list of moves is for")),
        time_limit_flag(),
    ]


def trace_flags() -> list[Flag]:
    names = function_examples()
    return [
        Flag("code", "FILE.py", str, _("a Python file, which is run, or - for standard input")),
        Flag("call", "CALL", str, _("such as 'fib(5)'; with none, the file runs as a script")),
        Flag("--example", "NAME", values.name_among(names), ", ".join(names)),
        Flag("--memoize", "", None, _("remember the results of the recursive functions")),
        Flag("--input", "TEXT", str, _("what input() reads, with \\n between the lines")),
    ]


def grid_flags() -> list[Flag]:
    searches = _(
        "{names} (default {usual}); several are a race, and each can have its own settings, "
        "as in astar,astar:weight=2:ties=oldest; FILE.py[:FUNCTION] is your own search"
    ).format(names=", ".join(SEARCHES), usual=DEFAULT_SEARCH.name)
    moves = _("the moves allowed (default 4, or 8 for a .map file or with jps or theta-star)")
    heuristic = _("the estimate of the cost left (default manhattan for 4 moves, else octile)")
    weight = _("multiplies the heuristic of A*, IDA* and Theta*, from 0 to {most} (default 1)")
    order = _("the order in which neighbours are tried: up, right, down, left")
    legend = _("what symbols, numbers, tile ids or colours mean, such as W=wall,~=3,o=start")
    scenario = _("check every row of a Moving AI scenario file, with no window")
    return [
        Flag("--algorithm", "A[,A...]", values.racers, searches),
        choice("--moves", list(Moves), moves),
        choice("--heuristic", HEURISTICS, heuristic),
        Flag("--heuristic-weight", "F", values.number, weight.format(most=MOST_HEURISTIC_WEIGHT)),
        Flag("--order", "URDL", str.upper, order),
        choice("--ties", list(Ties), _("which cell leaves the queue first when several are equal")),
        Flag(
            "--sight", "N|all", values.sight, _("how many cells away dstar-lite sees (default 3)")
        ),
        Flag(
            "--trips",
            "N",
            values.positive,
            _("compare the racers on N random trips, with no window"),
        ),
        Flag(
            "--numbered", "", None, _("write the order of a finished search’s steps on the cells")
        ),
        Flag("--start", "X,Y", values.cell, _("where the path starts")),
        Flag("--goal", "X,Y", values.cell, _("where the path ends")),
        Flag("--bomb", "X,Y", values.cell, _("a cell to visit first")),
        Flag("--size", "WxH", values.size, _("a new board (default 41x23)")),
        choice("--maze", MAZES, _("fill the new board with a maze")),
        Flag(
            "--seed",
            "N",
            values.integer,
            _("the same seed gives the same maze, and the same trips"),
        ),
        Flag("--walls", "CHARS", narrowed, _("the symbols, or a table’s values, that are walls")),
        Flag("--legend", "S=M[,S=M...]", values.legend, legend),
        Flag("--cell", "PIXELS", values.positive, _("the side of one cell in a picture")),
        Flag("--layer", "NAME", str, _("the layer of a Tiled or LDtk level")),
        Flag("--scenario", "FILE", str, scenario),
        Flag("--row", "K", values.integer, _("open this row of the scenario instead, from 0")),
    ]
