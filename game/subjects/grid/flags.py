"""The flags of `stepwell grid`."""

from argparse import ArgumentTypeError

from game.core.errors import InputError
from game.core.files.source import narrowed
from game.core.i18n import _
from game.search.space import Ties
from game.student.files import named_code, names_python
from game.subjects.grid.files.boards.legend import Meanings, parse_legend
from game.subjects.grid.model.board import Cell
from game.subjects.grid.model.mazes.table import MAZES
from game.subjects.grid.model.racers import Racer, parse_racer
from game.subjects.grid.model.rules import HEURISTICS, MOST_HEURISTIC_WEIGHT, Moves
from game.subjects.grid.model.searches.table import DEFAULT_SEARCH, SEARCHES, own_search
from game.workbench import values
from game.workbench.values import INTEGER, Flag, choice, integers


def _legend(text: str) -> Meanings:
    try:
        return parse_legend(text)
    except InputError as error:
        raise ArgumentTypeError(str(error)) from error


def _racer(text: str) -> Racer:
    if not names_python(text):
        return parse_racer(text)
    return Racer(own_search(named_code(text)), written=text.strip())


def _racers(text: str) -> tuple[Racer, ...]:
    try:
        return tuple(map(_racer, text.split(",")))
    except InputError as error:
        raise ArgumentTypeError(str(error)) from error


def _sight(text: str) -> int | str:
    if text.strip().lower() == "all":
        return "all"
    return integers(r"\s*0*([1-9][0-9]{0,8})\s*", text, _("a whole number from 1, or all"))[0]


def _cell(text: str) -> Cell:
    return Cell(*integers(f"{INTEGER},{INTEGER}", text, _("a cell as x,y, such as 3,0")))


def _size(text: str) -> tuple[int, int]:
    width, height = integers(f"{INTEGER}[x×]{INTEGER}", text, _("a size as WxH, such as 41x23"))
    return width, height


def grid_flags() -> list[Flag]:
    searches = _(
        "{names} (default {usual}); several are a race, and each can have its own settings, "
        "as in astar,astar:weight=2:ties=oldest; FILE.py[:FUNCTION] is your own search"
    ).format(names=", ".join(SEARCHES), usual=DEFAULT_SEARCH.name)
    moves = _("the moves allowed (default 4, or 8 for a .map file or with jps or theta-star)")
    heuristic = _("the estimate of the cost left (default manhattan for 4 moves, else octile)")
    weight = _("multiplies the heuristic of A*, IDA* and Theta*, from 0 to {most} (default 1)")
    order = _("the order in which neighbours are tried: up, right, down, left")
    trips = _("compare the racers on N random trips, with no window")
    numbered = _("write the order of a finished search’s steps on the cells")
    seed = _("the same seed gives the same maze, and the same trips")
    walls = _("the symbols, or a table’s values, that are walls")
    legend = _("what symbols, numbers, tile ids or colours mean, such as W=wall,~=3,o=start")
    scenario = _("check every row of a Moving AI scenario file, with no window")
    return [
        Flag("--algorithm", "A[,A...]", _racers, searches),
        choice("--moves", list(Moves), moves),
        choice("--heuristic", HEURISTICS, heuristic),
        Flag("--heuristic-weight", "F", values.number, weight.format(most=MOST_HEURISTIC_WEIGHT)),
        Flag("--order", "URDL", str.upper, order),
        choice("--ties", list(Ties), _("which cell leaves the queue first when several are equal")),
        Flag("--sight", "N|all", _sight, _("how many cells away dstar-lite sees (default 3)")),
        Flag("--trips", "N", values.positive, trips),
        Flag("--numbered", "", None, numbered),
        Flag("--start", "X,Y", _cell, _("where the path starts")),
        Flag("--goal", "X,Y", _cell, _("where the path ends")),
        Flag("--bomb", "X,Y", _cell, _("a cell to visit first")),
        Flag("--size", "WxH", _size, _("a new board (default 41x23)")),
        choice("--maze", MAZES, _("fill the new board with a maze")),
        Flag("--seed", "N", values.integer, seed),
        Flag("--walls", "CHARS", narrowed, walls, takes_any_text=True),
        Flag("--legend", "S=M[,S=M...]", _legend, legend, takes_any_text=True),
        Flag("--cell", "PIXELS", values.positive, _("the side of one cell in a picture")),
        Flag("--layer", "NAME", str, _("the layer of a Tiled or LDtk level"), takes_any_text=True),
        Flag("--scenario", "FILE", str, scenario),
        Flag("--row", "K", values.integer, _("open this row of the scenario instead, from 0")),
    ]
