"""The flags."""

import re
import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Collection, Sequence
from typing import NoReturn

from game.algorithms.fibonacci.setup import LARGEST_N, FibonacciSetup, Method
from game.algorithms.grid.mazes.table import MAZES
from game.algorithms.grid.rules import HEURISTICS, MOST_HEURISTIC_WEIGHT, Moves, Rules, Ties
from game.algorithms.grid.searches.table import DEFAULT_SEARCH, SEARCHES
from game.algorithms.hanoi.puzzle import DEFAULT_DISKS
from game.algorithms.hanoi.rules import DISKS, PEGS, Rule
from game.cli import values
from game.errors import InputError
from game.i18n import _

_SCENES = ("hanoi", "fibonacci", "grid")
_THEMES = ("dark", "light")


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(
            _("{problem}\nSee '{command} --help'.").format(problem=message, command=self.prog)
        )

    def add_choice(
        self, flag: str, names: Collection[str], about: str, default: str | None
    ) -> None:
        self.add_argument(
            flag,
            type=values.name_among(names),
            metavar="|".join(names),
            default=default,
            help=about,
        )


def parse(argv: Sequence[str] | None) -> Namespace:
    parser = _Parser(
        prog="stepwell",
        description=_(
            "Recursion and pathfinding, one step at a time. With no scene, opens the home screen."
        ),
        allow_abbrev=False,
    )
    _add_appearance(parser)
    scenes = parser.add_subparsers(dest="scene", title=_("scenes"))
    for name, about, add_flags in (
        ("hanoi", _("play or watch the Tower of Hanoi"), _add_hanoi),
        ("fibonacci", _("grow the Fibonacci call tree"), _add_fibonacci),
        ("grid", _("search a grid"), _add_grid),
    ):
        scene = scenes.add_parser(name, help=about, description=about, allow_abbrev=False)
        add_flags(scene)
        _add_playback(scene)
        _add_appearance(scene)
    # Flags that work on both sides of the scene's name have no default there to overwrite these.
    defaults = Namespace(window=None, theme=_THEMES[0], export=None, json=False, list=False)
    flags, unknown = parser.parse_known_args(
        _tidied(sys.argv[1:] if argv is None else argv), defaults
    )
    if unknown and flags.scene is None:
        parser.error(
            _("{flag} needs a scene before it: {scenes}.").format(
                flag=unknown[0], scenes=", ".join(_SCENES)
            )
        )
    if unknown:
        scene = scenes.choices[flags.scene]
        problem = _("{word!r} is not an argument of {scene}.").format(
            word=unknown[0], scene=flags.scene
        )
        scene.error(f"{problem}\n{scene.format_usage().rstrip()}")
    return flags


def _tidied(words: Sequence[str]) -> list[str]:
    """Lets the scene's name be in any case, and a value such as -1,0 follow its flag."""
    tidied: list[str] = []
    for word in words:
        after_flag = bool(tidied) and re.fullmatch(r"--[a-z-]+", tidied[-1]) is not None
        if after_flag and re.match(r"-[0-9]+[,x]", word):
            tidied[-1] += f"={word}"
        elif word.lower() in _SCENES and not set(tidied) & set(_SCENES):
            tidied.append(word.lower())
        else:
            tidied.append(word)
    return tidied


def _add_appearance(parser: _Parser) -> None:
    parser.add_argument(
        "--export",
        type=values.picture_file,
        metavar="FILE.png",
        default=SUPPRESS,
        help=_("save a picture of the window, without opening it"),
    )
    parser.add_argument(
        "--window",
        type=values.window_size,
        metavar="WxH",
        default=SUPPRESS,
        help=_("the window's size (default 1280x800)"),
    )
    parser.add_choice("--theme", _THEMES, _("the colours"), SUPPRESS)


def _add_playback(parser: _Parser) -> None:
    parser.add_argument(
        "--json", action="store_true", help=_("print the result as JSON, with no window")
    )
    parser.add_argument(
        "--step",
        type=values.step,
        metavar="K|end",
        help=_("the state after K steps (default 0 in a window, otherwise the end)"),
    )
    parser.add_argument("--run", action="store_true", help=_("start playing at once"))
    parser.add_argument(
        "--speed",
        type=values.speed,
        metavar="S",
        default="average",
        help=_("slow, average, fast, or steps a second"),
    )


def _add_hanoi(parser: _Parser) -> None:
    between = _("from {least} to {most} (default {usual})").format
    parser.add_argument(
        "--disks",
        type=values.integer,
        metavar="N",
        help=between(least=DISKS[0], most=DISKS[-1], usual=DEFAULT_DISKS),
    )
    parser.add_argument(
        "--pegs",
        type=values.integer,
        metavar="P",
        default=PEGS[0],
        help=between(least=PEGS[0], most=PEGS[-1], usual=PEGS[0]),
    )
    parser.add_choice("--rule", list(Rule), _("which moves are allowed"), Rule.CLASSIC)
    parser.add_argument(
        "--from",
        dest="start",
        metavar="POSITION",
        help=_("each disk’s peg, largest disk first (default all on A)"),
    )
    parser.add_argument(
        "--to",
        dest="goal",
        metavar="POSITION",
        help=_("the same for the goal (default all on the last peg)"),
    )
    parser.add_argument("--list", action="store_true", help=_("print the solution, with no window"))


def _add_fibonacci(parser: _Parser) -> None:
    default = FibonacciSetup()
    parser.add_argument(
        "n",
        type=values.integer,
        metavar="N",
        nargs="?",
        default=default.n,
        help=_("from the base to {most} (default %(default)s)").format(most=LARGEST_N),
    )
    parser.add_choice("--method", list(Method), _("how it is worked out"), default.method)
    parser.add_argument(
        "--base",
        type=values.integer,
        metavar="0|1",
        default=default.base,
        help=_("start from fib(1) = fib(2) = 1, the default, or from fib(0) = 0"),
    )


def _add_grid(parser: _Parser) -> None:
    parser.add_argument(
        "file", metavar="FILE", nargs="?", help=_("a text board, or - for standard input")
    )
    parser.add_argument(
        "--algorithm",
        type=values.names_among(SEARCHES),
        metavar="A[,A...]",
        default=DEFAULT_SEARCH.name,
        help=_("{names} (default %(default)s); several are a race").format(
            names=", ".join(SEARCHES)
        ),
    )
    parser.add_choice(
        "--moves", list(Moves), _("the moves allowed (default 4, or 8 with jps)"), None
    )
    parser.add_choice(
        "--heuristic",
        HEURISTICS,
        _("the estimate of the cost left (default manhattan for 4 moves, else octile)"),
        None,
    )
    parser.add_argument(
        "--heuristic-weight",
        type=values.number,
        metavar="F",
        default=Rules().heuristic_weight,
        help=_("multiplies A*’s heuristic, from 0 to {most} (default 1)").format(
            most=MOST_HEURISTIC_WEIGHT
        ),
    )
    parser.add_argument(
        "--order",
        type=str.upper,
        metavar="URDL",
        default=Rules().order,
        help=_("the order in which neighbours are tried: up, right, down, left"),
    )
    parser.add_choice(
        "--ties", list(Ties), _("which of equal cells leaves the queue first"), Rules().ties
    )
    parser.add_argument(
        "--list", action="store_true", help=_("print the expansions as CSV, with no window")
    )
    parser.add_argument("--start", type=values.cell, metavar="X,Y", help=_("where the path starts"))
    parser.add_argument("--goal", type=values.cell, metavar="X,Y", help=_("where the path ends"))
    parser.add_argument("--bomb", type=values.cell, metavar="X,Y", help=_("a cell to visit first"))
    parser.add_argument(
        "--size", type=values.size, metavar="WxH", help=_("a new board (default 41x23)")
    )
    parser.add_choice("--maze", MAZES, _("fill the new board with a maze"), None)
    parser.add_argument(
        "--seed", type=values.integer, metavar="N", help=_("the same seed gives the same maze")
    )
