"""Finds the functions of a file that could be its solver or its search, without running it."""

import ast
import re
from collections.abc import Iterator
from itertools import chain, dropwhile
from typing import NamedTuple

from game.student.recorder.loading import names_bound
from game.student.recorder.syntax import (
    NO_VALUE,
    call_graph,
    called_names,
    has_a_frontier,
    literal,
    positional_parameters,
    returns_a_value,
)

SCRIPT = "<module>"  # as Python calls the top of a file
_SOLVER_NAME = re.compile(r"hano|to[uw]e?r|toh|torre|t[uü]rm|solve|mov", re.I)
# The likeliest first.
_ALGORITHMS = (
    r"a_?star|estrel|etoile",
    r"dijk|djik|ucs|uniform",
    r"bfs|breadth|shortest",
    r"dfs|depth|greedy|best_?first|deepening",
)
_SEARCH_NAMES = (
    r"^search$",
    *_ALGORITHMS,
    rf"search|sol[vu]|find|path|route|algo|maze|rat\b|plan|{SCRIPT}",
    r"^lee|wave|busca|navigat|escape|^can_?(get|reach|go|exit)",
)
# These searches promise less than a path of single moves.
_PROMISES_LESS = r"theta|jps|jump|rrt|smooth|dls|limited|beam|hill|random"
# And the others make or show a board.
_MAKES_OR_SHOWS = (
    r"^_*(test|draw|show|visuali|display|plot|reset|clear|generate|create|make|carve|main$)"
)
_NO_SEARCH = re.compile(rf"{_MAKES_OR_SHOWS}|heuristic|neighbo|reconstruct|{_PROMISES_LESS}", re.I)
_SWITCH = re.compile(r"diag|eight|algo|method|mode|strateg|heur|kind|type|search", re.I)
_TAKING = {"pop", "popleft", "heappop", "put"}
_DEFINING = ast.FunctionDef, ast.ClassDef, ast.ImportFrom, ast.AnnAssign


class Entry(NamedTuple):
    """A function or a method."""

    name: str  # such as bfs, or Solution.bfs
    required: list[str]  # parameters
    optional: list[str]
    node: ast.FunctionDef

    @property
    def owner(self) -> str:
        """Returns the name of a method's class."""
        return self.name.rpartition(".")[0]

    @property
    def global_name(self) -> str:
        """Returns the name of a method's class, or of a function itself."""
        return self.owner or self.name

    @property
    def parameters(self) -> list[str]:
        return self.required + self.optional

    @property
    def switches(self) -> list[str]:
        """Returns each default that may choose another kind of search, such as diagonal=False."""
        values = self.node.args.defaults[::-1]
        pairs = zip(reversed(self.optional), map(literal, values), strict=False)
        chosen = (each for each in pairs if type(each[1]) in (bool, str))
        return [f"{name}={value!r}" for name, value in chosen if _SWITCH.search(name)][::-1]

    def is_adapter(self, board: str) -> bool:
        """Says whether it is written as the manual shows, for a "grid" or a "graph"."""
        return self.name == "search" and self.required == [board, "start", "goal"]

    @property
    def is_whole_file(self) -> bool:
        return not self.node.body

    @property
    def names_an_algorithm(self) -> bool:
        return bool(re.search("|".join(_ALGORITHMS), self.node.name, re.I))

    @property
    def names_a_search(self) -> bool:
        return bool(re.search("|".join(_SEARCH_NAMES), self.node.name, re.I))

    @property
    def makes_or_shows(self) -> bool:
        names = rf"{_MAKES_OR_SHOWS}|^print|reconstruct|^_*(gener|break|add)"
        return bool(re.search(names, self.node.name, re.I))

    @property
    def is_likely(self) -> bool:
        """Says whether its name or its many parameters suggest a search or a solver."""
        return self.names_a_search or bool(_SOLVER_NAME.search(self.name)) or len(self.required) > 2

    @property
    def returns_a_value(self) -> bool:
        return returns_a_value(self.node)

    @property
    def yields(self) -> bool:
        return any(isinstance(each, ast.Yield) for each in ast.walk(self.node))

    @property
    def is_unwritten(self) -> bool:
        """Says whether it is still as a course's template left it."""
        values = (getattr(each, "value", each) for each in self.node.body)
        return all(isinstance(e, ast.Pass | None) or literal(e) is not NO_VALUE for e in values)

    def reached(self, module: ast.Module) -> set[str]:
        """Returns its own name, and those of the functions that it can lead to."""
        graph = call_graph(module)
        return {*graph.callees} if self.is_whole_file else graph.reached_from([self.node.name])

    def has_a_class_that_searches(self, module: ast.Module) -> bool:
        """Says whether making its object runs this search, or another that may use up its queue."""
        started = call_graph(module).reached_from(["__init__"])
        own = (each for each in entries(module) if each.owner == self.owner != "")
        own = (each for each in own if each.node.name in started)
        return any(e == self or (e.names_a_search and has_a_frontier(e.node)) for e in own)

    @property
    def gives_up_with_one_cell(self) -> bool:
        """Says whether it has `return [start]` after its loop."""
        after = [*dropwhile(lambda each: not isinstance(each, ast.While), self.node.body)][1:]
        values = (e.value for e in chain(*map(ast.walk, after)) if isinstance(e, ast.Return))
        return any(isinstance(each, ast.List) and len(each.elts) == 1 for each in values)

    def body_nodes(self, module: ast.Module) -> Iterator[ast.AST]:
        """Yields the syntax nodes of this function, and of those that it can lead to."""
        if self.is_whole_file:
            yield from ast.walk(module)
            return
        names = self.reached(module) - {self.node.name}
        for function in call_graph(module).functions:
            if function is self.node or function.name in names:
                yield from ast.walk(function)


def entries(module: ast.Module) -> list[Entry]:
    """Where a name is defined twice, the later one counts, as in Python."""
    found = {}
    blocks = (each.body if isinstance(each, ast.If) else [each] for each in module.body)
    for node in chain.from_iterable(blocks):
        if isinstance(node, ast.FunctionDef):
            found[node.name] = _entry(node.name, node, 0)
        for each in node.body if isinstance(node, ast.ClassDef) else ():
            if isinstance(each, ast.FunctionDef) and each.name[:2] != "__":
                name = f"{getattr(node, 'name', '')}.{each.name}"
                found[name] = _entry(name, each, int(not _is_static(each)))
    return list(found.values())


def with_script(module: ast.Module) -> ast.Module:
    """Makes a function of a search that is written at the top of a file, from its loop on."""
    if rest := _script(module):
        names = sorted(set().union(*map(names_bound, rest)))
        shared = [ast.copy_location(ast.Global([name]), rest[0]) for name in names]
        return ast.Module([*module.body[: -len(rest)], _function([*shared, *rest], rest)], [])
    return module


def whole_file(module: ast.Module) -> Entry | None:
    """Returns an entry for running a file as Python does, if what it prints can be one answer."""
    names = " ".join(call_graph(module).callees)
    kinds = sum(bool(re.search(each, names, re.I)) for each in _ALGORITHMS)
    if kinds > 1 or re.search(_PROMISES_LESS, names, re.I):
        return None
    if "print" not in called_names(module) or "'pygame'" in ast.dump(module):  # it would wait
        return None
    return Entry(SCRIPT, [], [], _function([], module.body))


def entry_named(module: ast.Module, name: str) -> Entry | None:
    """A method may be named without its class, and a function by a second name, as in CS188."""
    for node in module.body:
        match node:
            case ast.Assign([ast.Name(alias)], ast.Name(original)) if alias == name:
                name = original
    named = (each for each in entries(module) if name in (each.name, each.node.name))
    default = whole_file(module) if name == SCRIPT else None
    return min(named, key=lambda each: each.name != name, default=default)


def likely_solvers(module: ast.Module) -> list[Entry]:
    """A recursive function comes before any that only starts it, and may print a heading."""
    graph = call_graph(module)
    lead_to_recursion = graph.leading_to(graph.recursive)

    def rank(entry: Entry) -> tuple[bool, ...]:
        name = entry.node.name
        asks, is_adapter = "input" in called_names(entry.node), entry[:2] == ("solver", ["disks"])
        return not is_adapter, asks, name not in graph.recursive, not _SOLVER_NAME.search(name)

    def may_solve(entry: Entry) -> bool:
        has_loop = any(isinstance(each, ast.While | ast.For) for each in ast.walk(entry.node))
        repeats = has_loop or entry.node.name in lead_to_recursion or entry.name == "solver"
        return repeats and bool(entry.parameters or entry.owner)

    unfinished = (each for each in entries(module) if len(each.required) == 4)
    return sorted([*filter(may_solve, entries(module))] or unfinished, key=rank)


def likely_searches(module: ast.Module) -> list[Entry]:
    """Of two with equally likely names, one that the other calls comes second."""
    graph = call_graph(module)

    def by_name(name: str) -> int:
        matches = (re.search(each, name, re.I) for each in _SEARCH_NAMES)
        return next((index for index, match in enumerate(matches) if match), len(_SEARCH_NAMES))

    def rank(entry: Entry) -> tuple[bool, int, bool]:
        name = entry.node.name
        callers = [each for each in graph.callers[name] - {name} if not _NO_SEARCH.search(each)]
        is_called = any(by_name(each) < len(_SEARCH_NAMES) for each in callers)
        return is_called and name in graph.recursive, by_name(name), is_called

    def may_search(entry: Entry) -> bool:
        """One that prints every path recurses. One that only shows a path does not."""
        name = entry.node.name
        only_prints = name.startswith("print") and not entry.reached(module) & graph.recursive
        plain = name.replace("heuristic", "") if name in graph.recursive else name
        return not (only_prints or _NO_SEARCH.search(plain))

    return sorted(filter(may_search, entries(module)), key=rank)


def is_one_search(module: ast.Module, caller: Entry, callee: Entry) -> bool:
    are_named = caller.names_an_algorithm and callee.names_an_algorithm
    is_recursive = callee.node.name in call_graph(module).recursive
    return (caller.required != callee.required and is_recursive) or callee.yields or not are_named


def looks_like_a_solver(module: ast.Module) -> bool:
    return any(
        _SOLVER_NAME.search(each.name) or len(each.required) == 4 for each in likely_solvers(module)
    )


def looks_like_a_search(module: ast.Module) -> bool:
    words = re.compile(r"grid|maze|board|graph|problem|start|goal", re.I)
    return bool(_script(module)) or any(
        words.search(" ".join([each.owner, *each.required])) or each.names_an_algorithm
        for each in entries(module)
    )


def _script(module: ast.Module) -> list[ast.stmt]:
    """Returns the statements from a loop that empties a queue, if they could be in a function."""

    def is_before(statement: ast.stmt) -> bool:
        return not (isinstance(statement, ast.While) and _TAKING & {*called_names(statement)})

    rest = list(dropwhile(is_before, module.body))
    return [] if any(isinstance(n, _DEFINING) for each in rest for n in ast.walk(each)) else rest


def _function(body: list[ast.stmt], place: list[ast.stmt]) -> ast.FunctionDef:
    no_arguments = ast.arguments([], [], None, [], [], None, [])
    function = ast.FunctionDef(SCRIPT, no_arguments, body, [], None, None)
    ast.copy_location(function, place[0]).end_lineno = place[-1].end_lineno
    return function


def _is_static(function: ast.FunctionDef) -> bool:
    return any(getattr(each, "id", "") == "staticmethod" for each in function.decorator_list)


def _entry(name: str, function: ast.FunctionDef, skipped: int) -> Entry:
    required, optional = positional_parameters(function)
    return Entry(name, required[skipped:], optional[0 if required else skipped :], function)
