"""A user's Python, what can be read from it without running it, and how to call it."""

import ast
import re
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain
from pathlib import Path
from threading import Lock
from typing import Any, Literal, NamedTuple

from game.core.errors import InputError
from game.core.i18n import _
from game.student.recorder.entries import Entry, entries, entry_named, with_script
from game.student.recorder.protocol import USUAL_SECONDS
from game.student.recorder.syntax import (
    NO_VALUE,
    call_graph,
    called_names,
    literal,
    name_called,
    parse,
    positional_parameters,
)

LONGEST_SOURCE = 200_000  # characters
LONGEST_CALL = 20_000
SETTINGS = "mode", "arguments", "cells", "walls", "moves", "pegs", "rule", "promise"
_PARSING = Lock()  # Python 3.11 raises SystemError if two threads build syntax trees at once
_PYTHON_2 = re.compile(r"""^\s*(?:.*:\s*)?(?:print\s+["'\w]|except\s+[\w.]+\s*,\s*\w+\s*:)""", re.M)
# What a parameter's name suggests, tried in order.
_GUESSES = (
    (r"(s|t|str\w*|text|word\w?|s\d|\w*string)", '"level"'),
    (r"(xs|arr\w*|\w*list\w*|lst|li|nums?|numbers|items|seq\w*|values|data|coins)", "[5, 2, 8, 1]"),
    (r"(i|j|l|lo|low|left|start|index|idx|pos|depth|acc|total)", "0"),
    (r"(r|hi|high|right|end)", "3"),
    (r"(memo|cache|dp)", "{}"),
)


@dataclass(frozen=True)
class OwnCode:
    source: str
    name: str  # of its file, as it is shown
    file: Path | None = None
    function: str = ""  # with none, the likeliest one that works
    choices: tuple[tuple[str, str], ...] = ()  # by setting; any other setting is found by trying
    call: str = ""  # to trace; with none, the file runs as a script
    input: str = ""
    seconds: float = USUAL_SECONDS

    @property
    def identity(self) -> tuple[str, str, Path | None]:
        """Returns all that decides which code a run executes. A function is only a name."""
        return self.source, self.call, self.file

    def choosing(self, **choices: str | None) -> "OwnCode":
        """Returns a copy with these choices. One that is None is left as it was."""
        given = {name: str(value) for name, value in choices.items() if value is not None}
        return replace(self, choices=tuple(sorted((dict(self.choices) | given).items())))

    def functions(self, among: Callable[[ast.Module], list[Entry]] = entries) -> list[str]:
        try:
            return [each.name for each in among(with_script(parsed(self.source)))]
        except SourceError:
            return []

    def looks_like(self, test: Callable[[ast.Module], bool]) -> bool:
        try:
            return test(parsed(self.source))
        except SourceError:
            return False

    def check(self) -> None:
        """Raises InputError if it is not Python, or doesn't have the function that it names."""
        if not entry_named(with_script(parsed(self.source)), self.function) and self.function:
            text = _("There is no function called {name}. The functions are: {names}.")
            names = ", ".join(self.functions()[:12]) or "–"
            raise InputError(text.format(name=self.function, names=names))


class SourceError(InputError):
    def __init__(self, message: str, line: int | None) -> None:
        super().__init__(message)
        self.line = line


class Function(NamedTuple):
    name: str
    line: int
    parameters: frozenset[str]


class Outline(NamedTuple):
    functions: list[Function]  # by the recorder's numbers
    calls: list[str]  # one for each function that can be called from outside, the likeliest first
    runs_as_script: bool  # its top level calls a function of its own, and asks for no input


@lru_cache(maxsize=8)
def parsed(source: str) -> ast.Module:
    """Raises SourceError if the source is not Python. Don't change the tree, since it is shared."""
    try:
        tree: ast.Module = _parsed(source, "exec")
    except SyntaxError as error:
        cause = error.msg.rstrip(".?")
        text = _("Line {line}: {cause}.").format(line=error.lineno or 1, cause=cause)
        if _PYTHON_2.search(source):
            text += " " + _("This looks like Python 2. Stepwell runs Python 3.")
        raise SourceError(text, error.lineno) from error
    return tree


@lru_cache(maxsize=8)
def outline(source: str) -> Outline:
    """Raises SourceError if the source is not Python."""
    graph = call_graph(tree := parsed(source))
    functions = [
        Function(each.name, each.lineno, frozenset(chain(*positional_parameters(each))))
        for each in graph.functions
    ]
    top = [each for each in tree.body if not isinstance(each, ast.FunctionDef | ast.ClassDef)]
    calls_own = {name for each in top for name in called_names(each)} & graph.callees.keys()
    asks = {"input", "raw_input", "readline"} & set(called_names(tree))
    return Outline(functions, list(_calls(tree)), bool(calls_own and not asks))


def check_call(call: str) -> None:
    try:
        _parsed(call, "eval")
    except SyntaxError as error:
        text = _("The call is not a Python expression: {cause}.")
        raise InputError(text.format(cause=error.msg.rstrip(".?"))) from error


def is_literal_call(call: str, source: str) -> bool:
    """Says whether it only calls one of the source's functions, with plain values."""
    try:
        node = _parsed(call, "eval").body
    except SyntaxError:
        return False
    if not (isinstance(node, ast.Call) and isinstance(node.func, ast.Name)):
        return False
    names = {function.name for function in outline(source).functions}
    return node.func.id in names and _has_literal_arguments(node)


def _parsed(text: str, mode: Literal["exec", "eval"]) -> Any:
    """Also compiles it, since some errors are found only then. Nothing is executed."""
    try:
        with _PARSING, warnings.catch_warnings(action="ignore"):
            tree: Any = parse(text) if mode == "exec" else ast.parse(text, mode=mode)
            compile(tree, "<file>", mode, dont_inherit=True)
    except (ValueError, RecursionError, MemoryError) as error:
        raise SyntaxError(str(error) or type(error).__name__) from error
    return tree


def _calls(tree: ast.Module) -> Iterator[str]:
    lead_to_recursion = call_graph(tree).leading_to(call_graph(tree).recursive)
    entries = [("", each) for each in tree.body if isinstance(each, ast.FunctionDef)]
    for owner in (each for each in tree.body if isinstance(each, ast.ClassDef)):
        methods = (each for each in owner.body if isinstance(each, ast.FunctionDef))
        entries += [(f"{owner.name}().", each) for each in methods if each.name[:2] != "__"]

    literal_calls = _literal_calls(tree)

    def written_call(function: ast.FunctionDef) -> str | None:
        inside = range(function.lineno, (function.end_lineno or 0) + 1)
        outside = (text for line, text in literal_calls[function.name] if line not in inside)
        return next(outside, None)

    def unlikeliness(entry: tuple[str, ast.FunctionDef]) -> tuple[bool, bool, bool]:
        function = entry[1]
        asks = "input" in called_names(function)
        return asks, function.name not in lead_to_recursion, written_call(function) is None

    for owner_call, function in sorted(entries, key=unlikeliness):
        names = [name for name in positional_parameters(function)[0] if name != "self"]
        arguments = written_call(function) or ", ".join(map(_guess, names))
        yield f"{owner_call}{function.name}({arguments})"


def _literal_calls(tree: ast.Module) -> dict[str, list[tuple[int, str]]]:
    """Returns the line and the arguments of each call with plain values, by the name called."""
    found = defaultdict(list)
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and _has_literal_arguments(node):
            text = ", ".join(map(ast.unparse, [*node.args, *node.keywords]))
            if 0 < len(text) < 200:
                found[name_called(node)].append((node.lineno, text))
    return found


def _has_literal_arguments(call: ast.Call) -> bool:
    values = *call.args, *(keyword.value for keyword in call.keywords)
    return all(literal(each) is not NO_VALUE for each in values)


def _guess(name: str) -> str:
    return next((value for names, value in _GUESSES if re.fullmatch(names, name.lower())), "4")
