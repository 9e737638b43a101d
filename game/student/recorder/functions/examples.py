"""Finds a file's doctests and top-level asserts, and the function that each is about."""

import ast
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from game.student.recorder.entries import Entry, entries
from game.student.recorder.loading import top_level
from game.student.recorder.syntax import name_called

if TYPE_CHECKING:
    from doctest import Example as Doctest

_DEFINITIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef


class Example(NamedTuple):
    """A statement. One that is about no function only prepares for those after it."""

    statement: ast.stmt
    function: str
    doctest: "Doctest | None"


def sessions(tree: ast.Module) -> list[list[Example]]:
    """Returns the statements of each docstring, and then those of the file itself."""
    known = entries(tree)
    owners: dict[ast.AST, str] = {each.node: each.name for each in known}
    found = [
        list(_doctests(ast.get_docstring(node) or "", owners.get(node, ""), known))
        for node in _documented(tree)
    ]
    return [*found, list(_asserts(tree, known))]


def tested(tree: ast.Module) -> list[str]:
    """Returns the functions that have examples."""
    names = (each.function for session in sessions(tree) for each in session)
    return [*filter(None, dict.fromkeys(names))]


def calls_to(entry: Entry, node: ast.AST) -> list[ast.Call]:
    calls = (each for each in ast.walk(node) if isinstance(each, ast.Call))
    return [
        each
        for each in calls
        if name_called(each) == entry.node.name
        and isinstance(each.func, ast.Attribute) == bool(entry.owner)
    ]


def shown_calls(tree: ast.Module, entry: Entry) -> list[ast.Call]:
    """Returns the calls of a function in the file's doctests and at its top level."""
    statements = (each.statement for session in sessions(tree) for each in session)
    outside = (each for each in statements if not isinstance(each, _DEFINITIONS))
    return [call for each in outside for call in calls_to(entry, each)]


def _documented(node: ast.Module | ast.ClassDef) -> Iterator[Any]:
    """Like doctest, it leaves out the functions inside a function."""
    yield node
    for each in node.body:
        if isinstance(each, ast.ClassDef):
            yield from _documented(each)
        elif isinstance(each, ast.FunctionDef):
            yield each


def _called(node: ast.AST, known: Collection[Entry]) -> str:
    """Of `show(build(3))`, it is the outer one."""
    places = {call: each.name for each in known for call in calls_to(each, node)}
    return next((places[each] for each in ast.walk(node) if each in places), "")


def _doctests(text: str, owner: str, known: Collection[Entry]) -> Iterator[Example]:
    import doctest  # it is slow to import, and the window starts without it

    latest = ""
    # What follows a badly written example may depend on it.
    with suppress(ValueError, SyntaxError):
        for example in doctest.DocTestParser().get_examples(text):
            statements = [] if example.options.get(doctest.SKIP) else ast.parse(example.source).body
            for statement in statements:
                called = _called(statement, known)
                latest = owner or called or latest
                is_last = statement is statements[-1]
                is_test = (is_last and example.want) or called or isinstance(statement, ast.Assert)
                shown = example if is_last else doctest.Example(example.source, "")
                yield Example(statement, latest if is_test else "", shown)


def _asserts(tree: ast.Module, known: Collection[Entry]) -> Iterator[Example]:
    latest = ""
    for statement in top_level(tree):
        if isinstance(statement, _DEFINITIONS):
            yield Example(statement, "", None)
        else:
            latest = _called(statement, known) or latest
            is_test = any(isinstance(each, ast.Assert) for each in ast.walk(statement))
            yield Example(statement, latest if is_test else "", None)
