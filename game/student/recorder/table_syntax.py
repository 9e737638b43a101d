"""Finds the names that may be tables, and passes their subscripts through a hook.

`dp[i][j]` becomes `hook(dp, site)[i][j]`, so Python still evaluates each part once, in its own
order. Code with no such name is left as it is, and runs no slower.
"""

import ast
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from game.student.recorder.instrument import WAY_HOOK, hook_statement
from game.student.recorder.memos import STORE_HOOK
from game.student.recorder.syntax import name_called, nodes_of

TABLE_HOOK = "__stepwell_table__"
_Loop = ast.For | ast.While


class Site(NamedTuple):
    """One use of a table in the code."""

    name: str
    keys: int  # subscripts that follow the name here
    depth: int  # subscripts that lead to a cell
    line: int  # of its statement
    method: str  # `append` or `get`, if one follows the subscripts
    rolling: tuple[str, ...]  # the names of rows that take each other's place, if it is one
    is_memo: bool = False  # it stores the result of a recursive call
    is_direct: bool = False  # its statement reads all the cells that its value comes from
    labels: tuple[tuple[str, int] | None, ...] = ()  # for each index, a sequence and an offset
    indices: tuple[str, ...] = ()  # the variables that say where a way back has got to
    # The site that starts each loop around a write, and the lines whose reads outlast a turn of it.
    loops: tuple[tuple[int, frozenset[int]], ...] = ()


class _Scope:
    """A function's own code, or the file's."""

    def __init__(self, node: ast.AST, recursive: Collection[str], wrapped: Collection[str]) -> None:
        self.node, self.nodes, self.wrapped = node, list(_own_nodes(node)), wrapped
        self.recursive = recursive if getattr(node, "name", "") in recursive else ()
        self.loops = {it: [*_own_nodes(it)] for it in self.nodes if isinstance(it, _Loop)}
        self.values: dict[str, list[ast.expr]] = {}  # all that each variable is given
        self.stores: list[tuple[ast.expr, ast.expr]] = []
        for target, value in (pair for each in self.nodes for pair in _assignments(each)):
            if isinstance(target, ast.Name):
                self.values.setdefault(target.id, []).append(value)
            elif _chain(target)[1]:
                self.stores.append((target, value))

    def behind(self, value: ast.expr) -> list[ast.AST]:
        """Returns the nodes of a value, and of the values of the variables that it uses."""
        nodes, seen = list(ast.walk(value)), set()
        for node in nodes:
            if isinstance(node, ast.Name) and node.id not in seen:
                seen.add(node.id)
                nodes += (part for each in self.values.get(node.id, ()) for part in ast.walk(each))
        return nodes

    def is_memo(self, value: ast.expr) -> bool:
        """A decorator's memo stores the result of the function that the decorator was given."""
        names = {*self.recursive, *(self.wrapped if name_called(value) == STORE_HOOK else ())}
        return any(name_called(each) in names for each in self.behind(value))

    def loops_moving(self, target: ast.AST, keys: list[ast.expr]) -> list[_Loop]:
        """Returns the loops around a write, down to the last that changes one of these indices."""
        names = {it.id for key in keys for it in nodes_of(ast.Name, ast.walk(key))}
        loops = [loop for loop, nodes in self.loops.items() if target in nodes]
        while loops and not any(
            it.id in names and isinstance(it.ctx, ast.Store)
            for it in nodes_of(ast.Name, self.loops[loops[-1]])
        ):
            loops.pop()
        return loops

    def is_move(self, value: ast.expr) -> bool:
        """A sort only moves its items about, which makes no table."""
        given = self.values.get(value.id, [value]) if isinstance(value, ast.Name) else [value]
        return all(isinstance(each, ast.Subscript) for each in given)

    def labels(
        self, target: ast.AST, keys: list[ast.expr], tables: Collection[str]
    ) -> Iterator[tuple[str, int] | None]:
        """Yields for each index the first other sequence that is read by it, in its own loop."""
        for key in keys:
            given = self.values.get(key.id, [key])[0] if isinstance(key, ast.Name) else key
            for part in given.elts if isinstance(given, ast.Tuple) else [key]:
                owner = [self.node, *self.loops_moving(target, [part])][-1]
                found, (index, shift) = self._read_by(owner, tables), _shifted(part)
                yield (found[index][0], found[index][1] - shift) if index in found else None
        if isinstance(target, ast.Attribute):  # `append` gives the last index
            yield None

    def _read_by(self, owner: ast.AST, tables: Collection[str]) -> dict[str, tuple[str, int]]:
        found: dict[str, tuple[str, int]] = {}
        for node in owner, *_own_nodes(owner):
            match node:
                case ast.Subscript(_, ast.Constant() | ast.UnaryOp(_, ast.Constant())):
                    pass
                case ast.Subscript(ast.Name(name), key, ast.Load()) if name not in tables:
                    found.setdefault(_shifted(key)[0], (name, _shifted(key)[1]))
                case ast.For(
                    ast.Tuple([ast.Name(index), _]),
                    ast.Call(ast.Name("enumerate"), [ast.Name(name), *start], named),
                ):
                    first = [*start, *(each.value for each in named), ast.Constant(0)][0]
                    if isinstance(first, ast.Constant) and isinstance(first.value, int):
                        found.setdefault(index, (name, -first.value))
        return found


def watch_tables(module: ast.Module, recursive: Collection[str]) -> list[Site]:
    """Adds the hooks, and returns their sites in the order of their numbers."""
    owners = (each for each in ast.walk(module) if isinstance(each, ast.Module | ast.FunctionDef))
    wrapped: dict[ast.AST, list[str]] = {
        inner: [each.arg for each in outer.args.args]
        for outer in nodes_of(ast.FunctionDef, ast.walk(module))
        for inner in nodes_of(ast.FunctionDef, outer.body)
    }
    scopes = [_Scope(each, recursive, wrapped.get(each, ())) for each in owners]
    depths, rolling = _tables_in(scopes)
    found: list[tuple[ast.Subscript | ast.Attribute, Site]] = []
    ways = [way for scope in scopes if depths for way in _ways_back(scope, depths)]
    turns: dict[_Loop, int] = {}
    for scope in scopes if depths else ():
        stored, inner, line = dict(scope.stores), set[ast.AST](), 0
        called = {each.func for each in scope.nodes if isinstance(each, ast.Call)}
        for node in scope.nodes:
            line = node.lineno if isinstance(node, ast.stmt) else line
            name, links = _chain(node)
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
                reads = {each for each in scope.behind(value) if _name_read(each) in depths}
                site = site._replace(
                    is_memo=scope.is_memo(value),
                    is_direct=bool(reads & own) and not _through_variable(scope, value, depths),
                    labels=tuple(scope.labels(node, keys, depths)),
                )
                # Reads for a cell that was then not written must not go to the next that is.
                is_tested = any(it.lineno == line for it in nodes_of(ast.If, scope.nodes))
                if not site.is_memo and (is_tested or not site.is_direct):
                    for loop in (loops := scope.loops_moving(node, keys)):
                        number = turns.setdefault(loop, len(ways) + len(turns))
                        lasting = _lasting(loop, loops[0], reads - own, line)
                        site = site._replace(loops=(*site.loops, (number, lasting)))
            found.append((links[0], site))
    ways += [(loop.body, Site("", 0, 0, 0, "", ())) for loop in turns]
    for number, (link, _site) in enumerate(found, len(ways)):
        hook = ast.Call(ast.Name(TABLE_HOOK, ast.Load()), [link.value, ast.Constant(number)], [])
        link.value = ast.fix_missing_locations(ast.copy_location(hook, link.value))
    for number, (body, _site) in enumerate(ways):
        has_docstring = isinstance(body[0], ast.Expr) and isinstance(body[0].value, ast.Constant)
        body.insert(has_docstring, hook_statement(WAY_HOOK, number, body[0]))
    return [site for _place, site in (*ways, *found)]


def _lasting(loop: _Loop, outermost: _Loop, reads: Collection[Any], write: int) -> frozenset[int]:
    """Returns the lines that may read for a write before the turn of the loop that makes it."""
    lines = {*range(outermost.lineno, loop.body[0].lineno), *(each.lineno for each in reads)}
    return frozenset(each for each in lines if not loop.body[0].lineno <= each <= write)


def _forks(scope: _Scope) -> bool:
    """Says whether one call can make two of its own, so that it walks a tree and not a path."""

    def calls(node: ast.AST) -> int:
        if isinstance(node, ast.IfExp):
            return max(calls(node.body), calls(node.orelse))
        parts = () if hasattr(node, "body") else ast.iter_child_nodes(node)
        return (name_called(node) in scope.recursive) + sum(map(calls, parts))

    owners = scope.node, *scope.nodes
    blocks = (getattr(each, part, None) for each in owners for part in ("body", "orelse"))
    return any(sum(map(calls, each)) > 1 for each in blocks if isinstance(each, list))


def _ways_back(scope: _Scope, depths: dict[str, int]) -> Iterator[tuple[list[ast.stmt], Site]]:
    """Finds each loop or recursion that reads a table around an index which it moves itself.

    Its reads are no path: they have the neighbours that it compares, and may lack its own cell.
    """
    owners: list[Any] = [*scope.loops]
    for owner in owners + [scope.node] * bool(scope.recursive and not _forks(scope)):
        nodes = list(_own_nodes(owner))
        targets = [target for each in nodes for target, _value in _assignments(each)]
        moved = {each.id for each in targets if isinstance(each, ast.Name)}
        if isinstance(owner, ast.FunctionDef):
            moved = {each.arg for each in owner.args.args}
        written, found = {_chain(each)[0] for each in targets}, dict[str, Site]()
        for name, links in map(_chain, nodes_of(ast.Subscript, nodes)):
            keys = [each.slice for each in links if isinstance(each, ast.Subscript)]
            parts = [
                it for key in keys for it in (key.elts if isinstance(key, ast.Tuple) else [key])
            ]
            indices = tuple(_shifted(each)[0] for each in parts)
            is_cell = name not in written and len(keys) == depths.get(name)
            if is_cell and all(map(str.isidentifier, indices)) and moved & {*indices}:
                found.setdefault(name, Site(name, 0, len(keys), 0, "", (), indices=indices))
        yield from ((owner.body, site) for site in found.values())


def _through_variable(scope: _Scope, value: ast.expr, tables: Collection[str]) -> bool:
    names = {each.id for each in ast.walk(value) if isinstance(each, ast.Name)} - {*tables}
    given = (each for name in names for each in scope.values.get(name, ()))
    return any(_name_read(part) in tables for each in given for part in scope.behind(each))


def _tables_in(scopes: list[_Scope]) -> tuple[dict[str, int], dict[str, tuple[str, ...]]]:
    """Returns the number of subscripts of each table's cells, and the groups of rolling rows."""
    depths: dict[str, int] = {}
    rolling: dict[str, tuple[str, ...]] = {}
    for scope in scopes:
        for target, value in scope.stores:
            name, links = _chain(target)
            rows = {n: _chain(v[0])[0] for n, v in scope.values.items() if _is_row(v[0])}
            whole = rows.get(name, name)
            older = [n for n, v in scope.values.items() if n != name and name in map(_copied, v)]
            family = {name, whole, *older, *(n for n in rows if rows[n] == whole)}
            # A write that only a test of other cells leads to, as in a sieve, counts in a loop.
            is_loose = not scope.recursive and isinstance(target, ast.Subscript)
            nodes = scope.nodes if is_loose else scope.behind(value)
            is_fed = any(_name_read(each) in family for each in nodes)
            if scope.is_move(value) or not (is_fed or scope.is_memo(value)):
                continue
            # After `dp[i].append`, dp[i] is a row only if some code looks inside it.
            deepest = max(
                (len(_chain(each)[1]) for each in scope.nodes if _name_read(each) == name),
                default=len(links),
            )
            depth = len(links) if isinstance(target, ast.Subscript) else min(len(links), deepest)
            depths[name] = max(depths.get(name, 0), depth)
            if whole != name:
                depths[whole] = len(links) + 1
            if depths[whole] == 2:
                used = {_name_read(each) for each in scope.nodes}
                depths |= {n: 1 for n in rows if rows[n] == whole and n in used}
            if older and len(links) == 1:
                depths[older[0]] = 1
                rolling |= dict.fromkeys(pair := (older[0], name), pair)
    return depths, rolling


def _is_row(value: ast.expr) -> bool:
    return len(_chain(value)[1]) == 1 and isinstance(value, ast.Subscript) and not _copied(value)


def _copied(value: ast.expr) -> str:
    """Returns the name of the list that a value is, or is a copy of."""
    match value:
        case (
            ast.Name(name)
            | ast.Subscript(ast.Name(name), ast.Slice())
            | ast.Call(ast.Attribute(ast.Name(name), "copy"))
            | ast.Call(ast.Name("list"), [ast.Name(name)])
        ):
            return name
    return ""


def _own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Yields them in the order of the text. Annotations and patterns must stay as written."""
    waiting = [*ast.iter_child_nodes(node)][::-1]
    while waiting:
        if not isinstance(each := waiting.pop(), ast.FunctionDef | ast.arg | ast.Delete):
            yield each
            hint = getattr(each, "annotation", None)
            waiting += [part for part in ast.iter_child_nodes(each) if part is not hint][::-1]


def _assignments(node: ast.AST) -> Iterator[tuple[ast.expr, ast.expr]]:
    match node:
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
            yield from zip(targets, values, strict=False)
        case ast.Assign([ast.Tuple(targets)], ast.Call() as value):
            yield from ((each, value) for each in targets if isinstance(each, ast.Name))
        case ast.Assign(targets, value):
            yield from ((each, value) for each in targets)
        case ast.AnnAssign(target, _, ast.expr() as value) | ast.NamedExpr(target, value):
            yield target, value
        case ast.For(ast.Name() as target, ast.Subscript() as value):
            yield target, value
        case ast.AugAssign(target, operator, value):
            yield target, ast.BinOp(target, operator, value)
        case ast.Call(ast.Attribute(_, "append") as target, [value]):
            yield target, value


def _chain(node: ast.AST) -> tuple[str, list[ast.Subscript | ast.Attribute]]:
    """Splits `self.dp[i].append` into its name and the links after it, the nearest first."""
    links: list[ast.Subscript | ast.Attribute] = []
    if isinstance(node, ast.Attribute) and node.attr in ("append", "get"):
        links, node = [node] if isinstance(node.ctx, ast.Load) else [], node.value
    while isinstance(node, ast.Subscript):
        links, node = [node, *links], node.value
    match node:
        case ast.Name(name):
            return name, links
        case ast.Attribute(ast.Name(owner), name):
            return f"{owner}.{name}", links
    return "", []


def _name_read(node: ast.AST) -> str:
    match node:
        case ast.Subscript(_, _, ast.Load()) | ast.Attribute(_, "get"):
            return _chain(node)[0]
    return ""


def _shifted(key: ast.expr) -> tuple[str, int]:
    """Splits `i - 1` into "i" and -1."""
    match key:
        case ast.BinOp(ast.Name(name), ast.Add() | ast.Sub() as sign, ast.Constant(int(number))):
            return name, number if isinstance(sign, ast.Add) else -number
    return key.id if isinstance(key, ast.Name) else ast.dump(key), 0
