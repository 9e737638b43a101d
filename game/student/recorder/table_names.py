"""Finds the names that may be tables, from what each function writes and reads."""

import ast
from collections.abc import Collection, Iterator

from game.student.recorder.memos import STORE_HOOK
from game.student.recorder.syntax import name_called, nodes_of

Loop = ast.For | ast.While


class Scope:
    """A function's own code, or the file's."""

    def __init__(self, node: ast.AST, recursive: Collection[str], wrapped: Collection[str]) -> None:
        self.node, self.nodes, self.wrapped = node, list(own_nodes(node)), wrapped
        self.recursive = recursive if getattr(node, "name", "") in recursive else ()
        self.loops = {it: [*own_nodes(it)] for it in self.nodes if isinstance(it, Loop)}
        self.values: dict[str, list[ast.expr]] = {}  # all that each variable is given
        self.stores: list[tuple[ast.expr, ast.expr]] = []
        for target, value in (pair for each in self.nodes for pair in assignments(each)):
            if isinstance(target, ast.Name):
                self.values.setdefault(target.id, []).append(value)
            elif subscripts(target)[1]:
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

    def loops_moving(self, target: ast.AST, keys: list[ast.expr]) -> list[Loop]:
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
                found, (index, shift) = self._read_by(owner, tables), shifted(part)
                yield (found[index][0], found[index][1] - shift) if index in found else None
        if isinstance(target, ast.Attribute):  # `append` gives the last index
            yield None

    def _read_by(self, owner: ast.AST, tables: Collection[str]) -> dict[str, tuple[str, int]]:
        found: dict[str, tuple[str, int]] = {}
        for node in owner, *own_nodes(owner):
            match node:
                case ast.Subscript(_, ast.Constant() | ast.UnaryOp(_, ast.Constant())):
                    pass
                case ast.Subscript(ast.Name(name), key, ast.Load()) if name not in tables:
                    found.setdefault(shifted(key)[0], (name, shifted(key)[1]))
                case ast.For(
                    ast.Tuple([ast.Name(index), _]),
                    ast.Call(ast.Name("enumerate"), [ast.Name(name), *start], named),
                ):
                    first = [*start, *(each.value for each in named), ast.Constant(0)][0]
                    if isinstance(first, ast.Constant) and isinstance(first.value, int):
                        found.setdefault(index, (name, -first.value))
        return found


def tables_in(scopes: list[Scope]) -> tuple[dict[str, int], dict[str, tuple[str, ...]]]:
    """Returns the number of subscripts of each table's cells, and the groups of rolling rows."""
    depths: dict[str, int] = {}
    rolling: dict[str, tuple[str, ...]] = {}
    for scope in scopes:
        for target, value in scope.stores:
            name, links = subscripts(target)
            rows = {n: subscripts(v[0])[0] for n, v in scope.values.items() if _is_row(v[0])}
            whole = rows.get(name, name)
            older = [n for n, v in scope.values.items() if n != name and name in map(_copied, v)]
            family = {name, whole, *older, *(n for n in rows if rows[n] == whole)}
            # A write that only a test of other cells leads to, as in a sieve, counts in a loop.
            is_loose = not scope.recursive and isinstance(target, ast.Subscript)
            nodes = scope.nodes if is_loose else scope.behind(value)
            is_fed = any(name_read(each) in family for each in nodes)
            if scope.is_move(value) or not (is_fed or scope.is_memo(value)):
                continue
            # After `dp[i].append`, dp[i] is a row only if some code looks inside it.
            deepest = max(
                (len(subscripts(each)[1]) for each in scope.nodes if name_read(each) == name),
                default=len(links),
            )
            depth = len(links) if isinstance(target, ast.Subscript) else min(len(links), deepest)
            depths[name] = max(depths.get(name, 0), depth)
            if whole != name:
                depths[whole] = len(links) + 1
            if depths[whole] == 2:
                used = {name_read(each) for each in scope.nodes}
                depths |= {n: 1 for n in rows if rows[n] == whole and n in used}
            if older and len(links) == 1:
                depths[older[0]] = 1
                rolling |= dict.fromkeys(pair := (older[0], name), pair)
    return depths, rolling


def _is_row(value: ast.expr) -> bool:
    return (
        len(subscripts(value)[1]) == 1 and isinstance(value, ast.Subscript) and not _copied(value)
    )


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


def own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Yields them in the order of the text. Annotations and patterns must stay as written."""
    waiting = [*ast.iter_child_nodes(node)][::-1]
    while waiting:
        if not isinstance(each := waiting.pop(), ast.FunctionDef | ast.arg | ast.Delete):
            yield each
            hint = getattr(each, "annotation", None)
            waiting += [part for part in ast.iter_child_nodes(each) if part is not hint][::-1]


def assignments(node: ast.AST) -> Iterator[tuple[ast.expr, ast.expr]]:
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


def subscripts(node: ast.AST) -> tuple[str, list[ast.Subscript | ast.Attribute]]:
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


def name_read(node: ast.AST) -> str:
    match node:
        case ast.Subscript(_, _, ast.Load()) | ast.Attribute(_, "get"):
            return subscripts(node)[0]
    return ""


def shifted(key: ast.expr) -> tuple[str, int]:
    """Splits `i - 1` into "i" and -1."""
    match key:
        case ast.BinOp(ast.Name(name), ast.Add() | ast.Sub() as sign, ast.Constant(int(number))):
            return name, number if isinstance(sign, ast.Add) else -number
    return key.id if isinstance(key, ast.Name) else ast.dump(key), 0
