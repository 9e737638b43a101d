"""Reads the command line."""

import re
import sys
from argparse import (
    SUPPRESS,
    ArgumentParser,
    ArgumentTypeError,
    Namespace,
    RawDescriptionHelpFormatter,
)
from collections.abc import Iterable, Sequence
from typing import NoReturn

from game import __version__
from game.cli.scene_flags import Flag, check_flags, choice, time_limit_flag
from game.cli.subjects import SUBJECTS, command_of
from game.core.errors import InputError
from game.core.files.paths import expanded
from game.core.i18n import ENGLISH, LANGUAGES, _, set_language
from game.core.terminal import prepare_to_write
from game.workbench import values

OPEN, PUZZLE, CHECK = "open", "puzzle", "check"
COMMANDS = (*SUBJECTS, PUZZLE, OPEN, CHECK)
_TRACE_WORDS = "code", "call"
EXAMPLES = (
    "hanoi --disks 5 --run",
    "hanoi --from ACC --to CAA --list",
    "fibonacci 10 --method memoized --json",
    "fibonacci 4 --speed fast --stage --export tree.gif",
    "trace --example merge-sort --run",
    "trace --example partitions 'ways(6,4)' --memoize --json",
    "grid --algorithm astar,dijkstra --run",
    "grid --maze wilson --seed 7 --save maze.txt",
    "puzzle crossings-4",
    "puzzle daily --json",
    "open maze.txt --algorithm bfs --export maze.png",
)


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(
            _("{problem}\nSee '{command} --help'.").format(problem=message, command=self.prog)
        )

    def add(self, flags: Iterable[Flag], default: str | None = None) -> None:
        for name, metavar, read, about in flags:
            if read is None:
                self.add_argument(name, action="store_const", const=True, help=about)
                continue
            count = None if name.startswith("-") else "?"
            self.add_argument(
                name, type=read, metavar=metavar, nargs=count, default=default, help=about
            )

    def add_switch(self, name: str, about: str) -> None:
        self.add_argument(name, action="store_true", help=about)


def parse(argv: Sequence[str] | None) -> Namespace:
    """Returns the flags. `scene` is the command, and a flag that wasn't given is None."""
    words = _normalized(sys.argv[1:] if argv is None else argv)
    _apply_language_flag(words)
    parser = _Parser(
        prog="stepwell",
        description=_(
            "Recursion and pathfinding, one step at a time.\nWith no scene, opens the home screen."
        ),
        epilog=_examples(*COMMANDS),
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"stepwell {__version__}")
    # These may come before or after the scene's name. A default would overwrite the other side.
    parser.add(_appearance_flags(), SUPPRESS)
    commands = parser.add_subparsers(dest="scene", title=_("scenes"))
    for name, about in _command_descriptions().items():
        command = commands.add_parser(
            name,
            help=about,
            description=about,
            epilog=_examples(name),
            formatter_class=RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        if name == CHECK:
            _add_check_flags(command)
        else:
            _add_command_flags(command, name)
    unset = dict.fromkeys(
        ["file", "save", "step", "time_limit", *(flag.attribute for flag in _appearance_flags())]
    )
    flags = Namespace(
        **unset, json=False, list=False, run=False, stage=False, trust=False, present=False
    )
    if words and re.fullmatch(r"[^-].*\.\w+", words[0]):
        parser.error(_("To open a file, write: stepwell open {file}").format(file=words[0]))
    flags, unknown = parser.parse_known_args(words, flags)
    # Argparse misses a second word that follows a flag.
    if unknown and flags.scene == OPEN and flags.n is None and unknown[0].isdecimal():
        flags.n = _late_number(parser, unknown.pop(0))
    for name in _TRACE_WORDS if flags.scene == "trace" else ():
        if unknown and getattr(flags, name) is None and not unknown[0].startswith("--"):
            setattr(flags, name, unknown.pop(0))
    while unknown and flags.scene == CHECK and not unknown[0].startswith("--"):
        flags.files.append(unknown.pop(0))
    if unknown and flags.scene is None:
        problem = _("{flag} needs a scene before it: {scenes}.")
        parser.error(problem.format(flag=unknown[0], scenes=", ".join(COMMANDS)))
    if unknown:
        command = commands.choices[flags.scene]
        problem = _("{word!r} is not an argument of {scene}.").format(
            word=unknown[0], scene=flags.scene
        )
        command.error(f"{problem}\n{command.format_usage().rstrip()}")
    return flags


def _late_number(parser: _Parser, word: str) -> int:
    try:
        return values.integer(word)
    except ArgumentTypeError as error:
        parser.error(str(error))


def given(flags: Namespace, scene: str) -> list[str]:
    """Returns the names of a scene's own flags that are on the command line."""
    own = SUBJECTS[command_of(scene)].flags()
    return [flag.name for flag in own if getattr(flags, flag.attribute, None) is not None]


def _apply_language_flag(words: Sequence[str]) -> None:
    """Applies --lang before the full parse, so that help and errors are translated too."""
    early = _Parser(prog="stepwell", add_help=False, allow_abbrev=False)
    early.add_argument("--lang", type=values.name_among(LANGUAGES), default=ENGLISH)
    set_language(code := early.parse_known_args(words)[0].lang)
    prepare_to_write(LANGUAGES[code])


def _examples(*commands: str) -> str:
    lines = (f"  stepwell {each}" for each in EXAMPLES if each.split()[0] in commands)
    return "\n".join([_("examples:"), *lines])


def _command_descriptions() -> dict[str, str]:
    return {
        **{name: _(subject.about) for name, subject in SUBJECTS.items()},
        PUZZLE: _("choose a puzzle, or open one by its name"),
        OPEN: _("open a saved file, a board, a lesson or a Python file"),
        CHECK: _("check Hanoi solvers or searches, and find a small case that each gets wrong"),
    }


def _add_check_flags(parser: _Parser) -> None:
    parser.add_argument("kind", metavar="hanoi|search", type=values.name_among(["hanoi", "search"]))
    about = _("Python files, which are run, or folders of them")
    parser.add_argument("files", metavar="FILE[:FUNCTION]", nargs="+", help=about)
    parser.add(check_flags())
    parser.add_switch("--list", _("print the rows as CSV"))
    parser.add_switch("--json", _("print the result as JSON, with no window"))
    parser.add(_appearance_flags()[-1:], SUPPRESS)


def _add_command_flags(parser: _Parser, command: str) -> None:
    if command == OPEN:
        parser.add_argument("file", metavar="FILE", help=_("or - for standard input"))
        parser.add_switch("--trust", _("let the Python code in the file run"))
    elif command == PUZZLE:
        about = _("such as towers-3, routes-1, daily or daily-2027-01-31")
        parser.add([Flag("name", "NAME", str, about)])
        parser.set_defaults(
            **{flag.attribute: None for each in SUBJECTS.values() for flag in each.flags()}
        )
    elif SUBJECTS[command].takes_board:
        parser.add([Flag("file", "FILE", str, _("a board, or - for standard input"))])
    for scene, subject in SUBJECTS.items():
        if command in (scene, OPEN):
            own = subject.flags()  # under `open`, the file itself is the code
            parser.add(each for each in own if command == scene or each.name not in _TRACE_WORDS)
    if command not in (PUZZLE, "fibonacci"):
        parser.add([time_limit_flag()])
    if command in (OPEN, PUZZLE) or SUBJECTS[command].has_list:
        parser.add_switch(
            "--list", _("print the moves, the calls, or the expansions as CSV, with no window")
        )
    parser.add_switch("--json", _("print the result as JSON, with no window"))
    parser.add_switch("--stage", _("export the stage alone, not the whole window"))
    parser.add_switch("--present", _("show only the stage, the sentence and the cards, large"))
    parser.add_switch("--run", _("start playing at once"))
    step = _("the state after K steps (default 0 in a window or --save, otherwise the end)")
    save = _("save the scene as .json, or a board as .txt, .csv, .map or .png, with no window")
    parser.add(
        [
            Flag("--step", "K|end", values.step, step),
            Flag("--speed", "S", values.speed, _("slow, average, fast, or steps per second")),
            Flag("--save", "FILE", expanded, save),
        ]
    )
    parser.add(_appearance_flags(), SUPPRESS)


def _appearance_flags() -> list[Flag]:
    export = _("save the window as .png, or the run as .gif, without opening it")
    return [
        Flag("--export", "FILE", values.picture_file, export),
        Flag("--window", "WxH", values.window_size, _("the window's size (default 1280x800)")),
        Flag(
            "--scale", "F", values.scale, _("enlarges the interface, as far as the window allows")
        ),
        choice("--theme", ("dark", "light"), _("the colours")),
        Flag("--lang", "|".join(LANGUAGES), values.name_among(LANGUAGES), _("the language")),
    ]


def _normalized(words: Sequence[str]) -> list[str]:
    """Lowercases the scene's name, and joins a value such as -1,0 or -+| to its flag."""
    normalized: list[str] = []
    for word in words:
        after_flag = bool(normalized) and re.fullmatch(r"--[a-z-]+", normalized[-1]) is not None
        takes_any_text = after_flag and normalized[-1] in (
            "--walls",
            "--legend",
            "--layer",
            "--input",
        )
        if takes_any_text or (after_flag and re.match(r"-[0-9]+[,x]", word)):
            normalized[-1] += f"={word}"
        elif word.lower() in COMMANDS and not set(normalized) & set(COMMANDS):
            normalized.append(word.lower())
        else:
            normalized.append(word)
    return normalized
