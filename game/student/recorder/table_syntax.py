"""Passes the subscripts of tables through a hook, and marks the loops that walk back through one.

`dp[i][j]` becomes `hook(dp, site)[i][j]`, so Python still evaluates each part once, in its own
order. Code with no such name is left as it is, and runs no slower.
"""

import ast
from collections.abc import Collection, Iterator
from itertools import product
from typing import Any, NamedTuple

from game.student.recorder.instrument import WAY_HOOK, hook_statement
from game.student.recorder.memos import STORE_HOOK
from game.student.recorder.syntax import name_called, nodes_of
from game.student.recorder.table_names import (
    Loop,
    Scope,
    assignments,
    name_read,
    own_nodes,
    shifted,
    subscripts,
    tables_in,
)

TABLE_HOOK = "__stepwell_table__"


class Site(NamedTuple):
    """One use of a table in the code."""

    name: str
    keys: int  # subscripts that follow the name here
    depth: int  # subscripts that lead to a cell
    line: int  # of its statement
    method: str  # `append` or `get`, if one follows the subscripts
    rolling: tuple[str, ...]  # the names of rows that take each other's place, if it is one
    is_memo: bool = False  # it stores the result of a recursive call
    is_one_call: bool = False  # its whole value is that call, as in `memo[k] = f(k)`
    is_direct: bool = False  # its statement reads all the cells that its value comes from
    labels: tuple[tuple[str, int] | None, ...] = ()  # for each index, a sequence and an offset
    indices: tuple[str, ...] = ()  # the variables that say where a way back has got to
    # The site that starts each loop around a write, and the lines whose reads outlast a turn of it.
    loops: tuple[tuple[int, frozenset[int]], ...] = ()


def watch_tables(module: ast.Module, recursive: Collection[str]) -> list[Site]:
    """Adds the hooks, and returns their sites in the order of their numbers."""
    owners = (each for each in ast.walk(module) if isinstance(each, ast.Module | ast.FunctionDef))
    wrapped: dict[ast.AST, list[str]] = {
        inner: [each.arg for each in outer.args.args]
        for outer in nodes_of(ast.FunctionDef, ast.walk(module))
        for inner in nodes_of(ast.FunctionDef, outer.body)
    }
    scopes = [Scope(each, recursive, wrapped.get(each, ())) for each in owners]
    depths, rolling = tables_in(scopes)
    found: list[tuple[ast.Subscript | ast.Attribute, Site]] = []
    # The blocks that begin with WAY_HOOK: those of the ways back, and then the loops around writes.
    blocks = [way for scope in scopes if depths for way in _ways_back(scope, depths)]
    turns: dict[Loop, int] = {}
    for scope in scopes if depths else ():
        stored, inner, line = dict(scope.stores), set[ast.AST](), 0
        called = {each.func for each in scope.nodes if isinstance(each, ast.Call)}
        for node in scope.nodes:
            line = node.lineno if isinstance(node, ast.stmt) else line
            name, links = subscripts(node)
            if name not in depths or not links or node in inner:
                continue
            inner.update(links)
            keys = [each.slice for each in links if isinstance(each, ast.Subscript)]
            method = node.attr if isinstance(node, ast.Attribute) else ""
            if method and node not in called:  # the method itself is kept, as a value
                continue
            site = Site(name, len(keys), depths[name], line, method, rolling.get(name, ()))
            if isinstance(node, ast.expr) and (value := stored.get(node)):
                own = {*ast.walk(value)}
                reads = {each for each in scope.behind(value) if name_read(each) in depths}
                site = site._replace(
                    is_memo=scope.is_memo(value),
                    is_one_call=_unhooked(value) in scope.recursive,
                    is_direct=bool(reads & own) and not _through_variable(scope, value, depths),
                    labels=tuple(scope.labels(node, keys, depths)),
                )
                # Reads for a cell that was then not written must not go to the next that is.
                is_tested = any(it.lineno == line for it in nodes_of(ast.If, scope.nodes))
                if not site.is_memo and (is_tested or not site.is_direct):
                    for loop in (loops := scope.loops_moving(node, keys)):
                        number = turns.setdefault(loop, len(blocks) + len(turns))
                        lasting = _lasting(loop, loops[0], reads - own, line)
                        site = site._replace(loops=(*site.loops, (number, lasting)))
            found.append((links[0], site))
    blocks += [(loop.body, Site("", 0, 0, 0, "", ())) for loop in turns]
    for number, (link, _site) in enumerate(found, len(blocks)):
        hook = ast.Call(ast.Name(TABLE_HOOK, ast.Load()), [link.value, ast.Constant(number)], [])
        link.value = ast.fix_missing_locations(ast.copy_location(hook, link.value))
    for number, (body, _site) in enumerate(blocks):
        first = (body or module.body)[0]
        has_docstring = isinstance(first, ast.Expr) and isinstance(first.value, ast.Constant)
        body.insert(has_docstring, hook_statement(WAY_HOOK, number, first))
    return [site for _place, site in (*blocks, *found)]


def _unhooked(value: ast.expr) -> str:
    """Returns the name that a stored value calls, looking past a memo's hook."""
    if isinstance(value, ast.Call) and name_called(value) == STORE_HOOK:
        value = value.args[0]
    return name_called(value)


def _lasting(loop: Loop, outermost: Loop, reads: Collection[Any], write: int) -> frozenset[int]:
    """Returns the lines that may read for a write before the turn of the loop that makes it."""
    lines = {*range(outermost.lineno, loop.body[0].lineno), *(each.lineno for each in reads)}
    return frozenset(each for each in lines if not loop.body[0].lineno <= each <= write)


def _forks(scope: Scope) -> bool:
    """Says whether one call can make two of its own, so that it walks a tree and not a path."""

    def calls(node: ast.AST) -> int:
        if isinstance(node, ast.IfExp):
            return max(calls(node.body), calls(node.orelse))
        parts = () if hasattr(node, "body") else ast.iter_child_nodes(node)
        return (name_called(node) in scope.recursive) + sum(map(calls, parts))

    owners = scope.node, *scope.nodes
    blocks = (getattr(each, part, None) for each in owners for part in ("body", "orelse"))
    return any(sum(map(calls, each)) > 1 for each in blocks if isinstance(each, list))


def _ways_back(scope: Scope, depths: dict[str, int]) -> Iterator[tuple[list[ast.stmt], Site]]:
    """Finds each loop or recursion that reads a table around an index which it moves itself.

    Its reads are no path: they have the neighbours that it compares, and may lack its own cell.
    """
    owners: list[Any] = [*scope.loops]
    for owner in owners + [scope.node] * bool(scope.recursive and not _forks(scope)):
        nodes = list(own_nodes(owner))
        targets = [target for each in nodes for target, _value in assignments(each)]
        moved = _steered(owner, nodes)
        written, found = {subscripts(each)[0] for each in targets}, dict[str, Site]()
        for name, links in map(subscripts, nodes_of(ast.Subscript, nodes)):
            keys = [each.slice for each in links if isinstance(each, ast.Subscript)]
            parts = [
                it for key in keys for it in (key.elts if isinstance(key, ast.Tuple) else [key])
            ]
            indices = tuple(shifted(each)[0] for each in parts)
            is_cell = name not in written and len(keys) == depths.get(name)
            if is_cell and all(map(str.isidentifier, indices)) and moved & {*indices}:
                found.setdefault(name, Site(name, 0, len(keys), 0, "", (), indices=indices))
        blocks = [owner.body, owner.orelse] if isinstance(owner, ast.While) else [owner.body]
        yield from product(blocks, found.values())


def _steered(owner: ast.AST, nodes: list[ast.AST]) -> set[str]:
    """Returns the variables that a test or a value moves, and not those that only count up."""
    if isinstance(owner, ast.FunctionDef):
        return {each.arg for each in owner.args.args}

    def is_test(node: ast.AST) -> bool:
        if isinstance(node, ast.While):
            return any(isinstance(each, ast.Subscript) for each in ast.walk(node.test))
        return isinstance(node, ast.If)

    tested = {part for each in filter(is_test, (owner, *nodes)) for part in ast.walk(each)}
    return {
        target.id
        for each in nodes
        for target, value in assignments(each)
        if isinstance(target, ast.Name)
        and (each in tested or not (isinstance(value, ast.Constant) or shifted(value)[1]))
    }


def _through_variable(scope: Scope, value: ast.expr, tables: Collection[str]) -> bool:
    names = {each.id for each in ast.walk(value) if isinstance(each, ast.Name)} - {*tables}
    given = (each for name in names for each in scope.values.get(name, ()))
    return any(name_read(part) in tables for each in given for part in scope.behind(each))
