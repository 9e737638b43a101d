"""Reads the command line."""

import re
from argparse import (
    SUPPRESS,
    ArgumentParser,
    ArgumentTypeError,
    Namespace,
    RawDescriptionHelpFormatter,
)
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NoReturn

from game import __version__
from game.core.errors import InputError
from game.core.files.paths import expanded
from game.core.i18n import ENGLISH, LANGUAGES, _, set_language
from game.core.terminal import prepare_to_write
from game.student.recorder.protocol import Promise
from game.workbench import values
from game.workbench.request import Subcommand
from game.workbench.subject import check_kinds, subcommands
from game.workbench.values import Flag, choice, time_limit_flag

OPEN, PUZZLE, CHECK = "open", "puzzle", "check"
_EXAMPLES = {
    PUZZLE: ["crossings-4", "daily --json"],
    CHECK: ["function homework --against solution.py --call 'ways(4)' --list"],
    OPEN: ["maze.txt --algorithm bfs --export maze.png"],
}


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(
            _("{problem}\nSee '{command} --help'.").format(problem=message, command=self.prog)
        )

    def add(self, flags: Iterable[Flag], default: str | None = None) -> None:
        for name, metavar, read, about, *_rest, repeats in flags:
            if read is None:
                self.add_argument(name, action="store_const", const=True, help=about)
                continue
            if repeats:
                self.add_argument(name, action="append", type=read, metavar=metavar, help=about)
                continue
            count = None if name.startswith("-") else "?"
            self.add_argument(
                name, type=read, metavar=metavar, nargs=count, default=default, help=about
            )

    def add_switch(self, name: str, about: str) -> None:
        self.add_argument(name, action="store_true", help=about)


def command_names() -> tuple[str, ...]:
    return *subcommands(), PUZZLE, OPEN, CHECK


def examples(*commands: str) -> list[str]:
    known = {name: each.examples for name, each in subcommands().items()} | _EXAMPLES
    return [f"{name} {words}" for name in commands for words in known.get(name, ())]


def parse(argv: Sequence[str], usual_language: str = ENGLISH) -> Namespace:
    """Returns the flags. `scene` is the command, and a flag that wasn't given is None."""
    words = _normalized(argv)
    _apply_language_flag(words, usual_language)
    parser = _Parser(
        prog="stepwell",
        description=_(
            "Recursion and pathfinding, one step at a time.\nWith no scene, opens the home screen."
        ),
        epilog=_epilog(*command_names()),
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
            epilog=_epilog(name),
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
    off = dict.fromkeys(["json", "list", "run", "stage", "trust", "present", "from_link"], False)
    flags = Namespace(**unset, **off)
    if words and re.fullmatch(r"[^-].*\.\w+", words[0]):
        parser.error(_("To open a file, write: stepwell open {file}").format(file=words[0]))
    flags, unknown = parser.parse_known_args(words, flags)
    # Argparse misses a second word that follows a flag.
    for flag in _scene_flags(flags.scene):
        is_missed = not flag.name.startswith("-") and getattr(flags, flag.name) is None
        if is_missed and unknown and not unknown[0].startswith("--"):
            with suppress(ArgumentTypeError):
                setattr(flags, flag.name, flag.read(unknown[0]))
                del unknown[0]
    while unknown and flags.scene == CHECK and not unknown[0].startswith("--"):
        flags.files.append(unknown.pop(0))
    if unknown and flags.scene is None:
        problem = _("{flag} needs a scene before it: {scenes}.")
        parser.error(problem.format(flag=unknown[0], scenes=", ".join(command_names())))
    if unknown:
        command = commands.choices[flags.scene]
        problem = _("{word!r} is not an argument of {scene}.").format(
            word=unknown[0], scene=flags.scene
        )
        command.error(f"{problem}\n{command.format_usage().rstrip()}")
    return flags


def given(flags: Namespace, command: Subcommand) -> list[str]:
    """Returns the names of a command's own flags that are on the command line."""
    own = (flag for flag in command.flags() if flag.is_for_open or flags.scene != OPEN)
    return [flag.name for flag in own if getattr(flags, flag.attribute, None) is not None]


def read_shared_flags(flags: Namespace, command: Subcommand) -> None:
    """Reads the flags of `open` whose meaning depends on the scene that the file is for."""
    unread = {flag.name for flag in _scene_flags(OPEN) if flag.read is _unread}
    for flag in command.flags():
        text = getattr(flags, flag.attribute, None) if flag.is_for_open else None
        try:
            setattr(flags, flag.attribute, text)
            if text is not None and flag.name in unread:
                setattr(flags, flag.attribute, flag.read(text))
        except ArgumentTypeError as error:
            _Parser(prog=f"stepwell {OPEN}").error(f"argument {flag.name}: {error}")


def _unread(text: str) -> str:
    return text


def _scene_flags(command: str | None) -> list[Flag]:
    if command != OPEN:
        return subcommands()[command].flags() if command in subcommands() else []
    known: dict[str, Flag] = {}
    for flag in (flag for each in subcommands().values() for flag in each.flags()):
        if flag.is_for_open and (first := known.setdefault(flag.name, flag)) is not flag:
            known[flag.name] = first._replace(read=_unread)
    return list(known.values())


def _apply_language_flag(words: Sequence[str], usual: str) -> None:
    """Applies --lang before the full parse, so that help and errors are translated too."""
    early = _Parser(prog="stepwell", add_help=False, allow_abbrev=False)
    early.add_argument("--lang", type=values.name_among(LANGUAGES), default=usual)
    set_language(code := early.parse_known_args(words)[0].lang)
    prepare_to_write(LANGUAGES[code])


def _epilog(*commands: str) -> str:
    lines = (f"  stepwell {each}" for each in examples(*commands))
    return "\n".join([_("examples:"), *lines])


def _command_descriptions() -> dict[str, str]:
    return {
        **{name: _(command.about) for name, command in subcommands().items()},
        PUZZLE: _("choose a puzzle, or open one by its name"),
        OPEN: _("open a saved file, a board, a graph, a lesson or a Python file"),
        CHECK: _("check your own code, and find a small case that it gets wrong"),
    }


def _add_check_flags(parser: _Parser) -> None:
    kinds = check_kinds()
    parser.add_argument("kind", metavar="|".join(kinds), type=values.name_among(kinds))
    about = _("Python files, which are run, or folders of them")
    parser.add_argument("files", metavar="FILE[:FUNCTION]", nargs="+", help=about)
    promise = choice("--promise", list(Promise), _("whether the answer must be the shortest"))
    own = (flag for kind in kinds.values() for flag in kind.flags())
    parser.add([promise, *own, time_limit_flag()])
    parser.add_switch("--list", _("print the rows as CSV"))
    parser.add_switch("--json", _("print the result as JSON, with no window"))
    parser.add(_appearance_flags()[-1:], SUPPRESS)


def _add_command_flags(parser: _Parser, command: str) -> None:
    own = subcommands().get(command)
    if command == OPEN:
        parser.add_argument("file", metavar="FILE", help=_("or a link, or - for standard input"))
        parser.add_switch("--trust", _("let the Python code in the file run"))
    elif command == PUZZLE:
        about = _("such as towers-3, routes-1, daily or daily-2027-01-31")
        parser.add([Flag("name", "NAME", str, about)])
        parser.set_defaults(**{flag.attribute: None for flag in _scene_flags(OPEN)})
    elif own and own.file_about:
        parser.add([Flag("file", "FILE", str, _(own.file_about))])
    parser.add(_scene_flags(command))
    if own.runs_code if own else command == OPEN:
        parser.add([time_limit_flag()])
    if own is None or own.has_list:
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
    export = _(
        "save the window as .png, the run as .gif, or a graph or call tree as .svg, with no window"
    )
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
    any_text = {flag.name for flag in _scene_flags(OPEN) if flag.takes_any_text}
    for word in words:
        after_flag = bool(normalized) and re.fullmatch(r"--[a-z-]+", normalized[-1]) is not None
        if after_flag and (normalized[-1] in any_text or re.match(r"-[0-9]+[,x]", word)):
            normalized[-1] += f"={word}"
        elif word.lower() in command_names() and not set(normalized) & set(command_names()):
            normalized.append(word.lower())
        else:
            normalized.append(word)
    return normalized
