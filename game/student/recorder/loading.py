"""Chooses the statements to run when only a file's definitions are wanted, by the names they use.

A script's own calls are left out, since they would take time and fill its caches. Those that build
something that the call needs are kept.
"""

import ast
import builtins
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from types import CodeType
from typing import NamedTuple

from game.student.recorder.syntax import call_graph, called_names, nodes_of

LINES_FOR_A_STATEMENT = 2_000_000
ANY_NAME = "*"
_DEFINITIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef
_DEFINING = *_DEFINITIONS, ast.Import, ast.ImportFrom


def statements_needed(module: ast.Module, call: ast.Expression) -> list[ast.stmt]:
    statements, graph = list(top_level(module)), call_graph(module)
    functions = graph.callees.keys()
    lead_to_call = graph.leading_to(called_names(call))
    given = names_read(call) - functions
    needed = given.union(*map(globals_read, graph.functions)) - functions
    times_bound = Counter(name for each in statements for name in names_bound(each))
    kept: list[ast.stmt] = []
    for statement in reversed(statements):
        calls, bound = set(called_names(statement)) & functions, names_bound(statement)
        if isinstance(statement, _DEFINING):
            kept.append(statement)
            continue
        if calls & lead_to_call:  # so it runs only for a value that nothing else gives
            only = {name for name in bound & needed if times_bound[name] == 1}
            is_needed = bool(only or bound & (given | functions))
        else:
            is_needed = not calls or bool((bound | names_read(statement)) & needed)
            is_needed |= bool(bound & functions)
        if is_needed:
            kept.append(statement)
        if is_needed and bound & needed:
            given |= names_read(statement) - functions
            needed |= given
    return kept[::-1]


def statements_to_repeat(statements: list[ast.stmt], names: Iterable[str]) -> list[ast.stmt]:
    """Returns those that set or change these globals, or any that they depend on."""
    setting: dict[str, list[ast.stmt]] = {}
    for statement in statements:
        for name in names_bound(statement) | names_changed(statement):
            setting.setdefault(name, []).append(statement)
    kept, waiting = set[ast.stmt](), [ANY_NAME, *names]
    while waiting:
        for statement in set(setting.pop(waiting.pop(), ())) - kept:
            kept.add(statement)
            waiting += globals_read(statement)
    return [each for each in statements if each in kept]


def top_level(module: ast.Module) -> Iterator[ast.stmt]:
    """Yields the file's statements, with those under its main guard in place of the guard."""
    for statement in module.body:
        if isinstance(statement, ast.If) and "__name__" in names_read(statement.test):
            yield from statement.body
        else:
            yield statement


class Omission(NamedTuple):
    statement: ast.stmt
    error: BaseException


class Loader:
    """Remembers the statements that had to be passed over."""

    def __init__(self, module: ast.Module, name: str) -> None:
        self.omissions: list[Omission] = []
        self._name = name
        self._futures = [each for each in module.body if getattr(each, "module", 0) == "__future__"]
        known = set(vars(builtins))
        for statement in top_level(module):
            if ANY_NAME not in known:
                _quote_unknown_annotations(statement, known)
            known |= names_bound(statement)

    def compiled(self, statement: ast.stmt) -> CodeType:
        code: CodeType = compile(ast.Module([*self._futures, statement], []), self._name, "exec")
        return code

    def cause_of(self, error: BaseException | None) -> Omission | None:
        """Returns the statement whose failure left a name undefined, if this error is for that."""
        found, earlier = None, self.omissions[:]
        while isinstance(error, NameError) and earlier:
            if names_bound((omission := earlier.pop()).statement) & {error.name, ANY_NAME}:
                found, error = omission, omission.error
        return found


def _quote_unknown_annotations(statement: ast.stmt, known: set[str]) -> None:
    """A function from a site of exercises often names a type that the site imports for it."""
    for node in ast.walk(statement):
        for field in "annotation", "returns":
            if (hint := getattr(node, field, None)) and names_read(hint) - known:
                setattr(node, field, ast.copy_location(ast.Constant(ast.unparse(hint)), hint))


def names_bound(node: ast.AST) -> set[str]:
    """Returns the names that a statement gives a value to in its own scope."""
    match node:
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            return {name}
        case ast.alias(name, other_name):
            return {other_name or name.partition(".")[0]}
        case ast.Name(name, ast.Store()):
            return {name}
        case ast.comprehension() | ast.Lambda():
            return set()
    return set().union(*map(names_bound, ast.iter_child_nodes(node)))


def names_bound_anywhere(tree: ast.Module) -> set[str]:
    return set().union(*map(names_bound, nodes_of(ast.stmt, ast.walk(tree))))


def undefined_names(tree: ast.Module) -> set[str]:
    """Returns the names that a file reads, and that nothing in any of its scopes defines."""
    bound = names_bound_anywhere(tree) | vars(builtins).keys()
    for node in ast.walk(tree):
        if not isinstance(getattr(node, "ctx", None), ast.Load):
            bound.update(str(getattr(node, field, "")) for field in ("id", "arg", "name", "rest"))
    unknown = names_read(tree) - bound if ANY_NAME not in bound else ()
    return {name for name in unknown if not name.startswith("__")}


def names_read(*nodes: ast.AST) -> set[str]:
    found = set()
    for each in chain.from_iterable(map(ast.walk, nodes)):
        match each:
            case ast.Name(name, ast.Load() | ast.Del()) | ast.AugAssign(ast.Name(name)):
                found.add(name)
    return found


def globals_read(node: ast.AST) -> set[str]:
    """Leaves out the names that are a function's own."""
    if isinstance(node, ast.ClassDef):
        return set().union(*map(globals_read, ast.iter_child_nodes(node)))
    if not isinstance(node, ast.FunctionDef):
        return names_read(node)
    own = {each.arg for each in ast.walk(node) if isinstance(each, ast.arg)}
    loops = (each.target for each in ast.walk(node) if isinstance(each, ast.comprehension))
    own = own.union(*map(names_bound, [*node.body, *loops]))
    own = own.difference(*(each.names for each in ast.walk(node) if isinstance(each, ast.Global)))
    heading = (node.args, *node.decorator_list, *filter(None, [node.returns]))
    return (set().union(*map(globals_read, node.body)) - own) | names_read(*heading)


def names_changed(statement: ast.stmt) -> set[str]:
    """Returns each name whose attribute or item is set, or whose method is called."""
    found = set()
    for each in () if isinstance(statement, _DEFINITIONS) else ast.walk(statement):
        match each:
            case (
                ast.Attribute(owner, _, ast.Store())
                | ast.Subscript(owner, _, ast.Store())
                | ast.Expr(ast.Call(ast.Attribute(owner)))
            ):
                found |= names_read(owner)
    return found
