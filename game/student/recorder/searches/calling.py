"""Calls a user's search once, and keeps all that it leaves behind."""

import ast
import builtins
import re
import sys
from collections.abc import Callable, Iterator
from functools import cache
from itertools import groupby
from types import SimpleNamespace
from typing import Any

from game.student.recorder.limits import Result
from game.student.recorder.loading import names_bound, names_read
from game.student.recorder.modules import Drawing
from game.student.recorder.program import Program
from game.student.recorder.searches.cases import Case
from game.student.recorder.searches.convention import BoardForm, Convention
from game.student.recorder.searches.inputs import Inputs
from game.student.recorder.searches.nodes import node_class_named
from game.student.recorder.searches.own_mazes import LOCAL_HOOK
from game.student.recorder.searches.readings import (
    GOAL_NODE,
    PRINTED,
    RECORD_NAME,
    RETURNED,
    Remains,
)
from game.student.recorder.searches.roles import (
    ADDS_A_WALL,
    ANY_FILE,
    FUNCTIONS,
    GLOBAL,
    LOCAL,
    OPENED,
    SELF,
    SIZES,
    TYPED,
    Role,
    Slot,
)
from game.student.recorder.searches.stand_ins import (
    Observer,
)
from game.student.recorder.syntax import call_graph, definitions, returns_a_value

_EMPTY: dict[Role, Callable[[], object]] = {
    Role.LIST: list,
    Role.SET: set,
    Role.DICT: dict,
    Role.STRING: str,
    Role.ZERO: int,
    Role.DRAWING: Drawing,
}
_PATH_NAME = re.compile(r"path|route", re.I)


class SearchCall:
    """One call of the search, on a board that fits its assumptions."""

    def __init__(
        self, program: Program, convention: Convention, case: Case, observer: Observer | None = None
    ) -> None:
        """`observer` is told of each expansion or, on a grid, of each cell that is read."""
        self.program, self._convention, self.case = program, convention, case
        self.result, self._printed = Result(), list[str]()
        self._inputs = Inputs(convention, case, observer, program.scratch)
        self.graph = self._inputs.graph
        self.has_begun = convention.entry.is_whole_file  # its objects were made, and it was called
        self.remains = Remains({}, self._inputs.nodes, case, convention.is_xy)

    def run(self, lines: int, times: int = 1) -> "SearchCall":
        """A function that is called again gets new arguments, but the same object and globals."""
        self._times = times
        quiet, files = self.program.quiet, self._values(OPENED)
        quiet.read_instead, quiet.read_always = files, files.get(ANY_FILE)
        run = self._run_whole_file if self._convention.entry.is_whole_file else self._run_function
        self.result, quiet.read_always = run(lines), None
        return self

    def _run_function(self, lines: int) -> Result:
        program, entry, layout = self.program, self._convention.entry, self._convention.layout
        vars(builtins)[LOCAL_HOOK] = {}.get  # the file's own mazes, while it is loaded
        own = (slot.own for slot, role in layout.roles if role is Role.OWN and slot.own)
        wanted = [entry.global_name, self._convention.node_class]
        wanted += [*(name for _owner, name in layout.classes), *sorted(names_read(*own))]
        values, first = self._values(GLOBAL).items(), program.first_names
        given = {name: _like(first.get(name), each) for name, each in values}
        names, printed = program.load(tuple(wanted), given), self._printed
        program.on_print = printed.append
        result = program.run(lambda: self._call(names), lines)
        places = {RETURNED: result.value, PRINTED: "".join(printed)}
        places |= {f"{GLOBAL} {name}": names.get(name) for name in program.globals_of(entry)}
        self.remains.places.update(places, **{GOAL_NODE: self._inputs.goal_node})
        return result

    def _run_whole_file(self, lines: int) -> Result:
        program, printed = self.program, self._printed
        vars(builtins)[LOCAL_HOOK], program.on_print = self._values(LOCAL).get, printed.append
        sys.argv[1:] = filter(None, [self._values(OPENED).get(ANY_FILE)])
        result = program.run_file(self._typed(), lines)
        # A right table of distances must not excuse a wrong number that it prints.
        paths = ((name, each) for name, each in program.names.items() if _PATH_NAME.search(name))
        self.remains.places.update({f"{GLOBAL} {name}": each for name, each in paths})
        self.remains.places[PRINTED] = "".join(printed)
        return result

    def _typed(self) -> str:
        def words(role: Role) -> str:
            value = self._inputs.value(role)
            if role in (Role.TEXT, Role.ONE, *SIZES):
                return str(value)
            numbers = value if role in (Role.START, Role.GOAL) else [value]
            first = int(self._convention.kind is BoardForm.FROM_ONE)
            return " ".join(str(each + first) for each in numbers)

        typed = (each for each in self._convention.layout.roles if each[0].owner == TYPED)
        lines = (line for _own, line in groupby(typed, lambda each: each[0].own))
        return "".join(" ".join(words(role) for _slot, role in line) + "\n" for line in lines)

    def _call(self, names: dict[str, Any]) -> object:
        entry, layout, places = *self._convention[:2], self.remains.places
        has_own_nodes = any(slot.is_attribute and role is Role.GRID for slot, role in layout.roles)
        if (node_class := self._convention.node_class) and not has_own_nodes:
            nodes = node_class_named(self.program, node_class)
            roles = layout.slots_of(GLOBAL).items()
            given: dict[str, Role] = {name: role for name, role in roles if role is not Role.OWN}
            self._inputs.use_nodes(nodes, None, names, given)
        vars(builtins)[LOCAL_HOOK] = self._values(LOCAL).get
        objects: dict[str, Any] = {}
        for owner, name in layout.classes:
            objects[owner] = self._made(owner, name, objects)
        function = getattr(objects[SELF], entry.node.name) if entry.owner else names[entry.name]
        for _earlier in range(self._times - 1):
            args, kwargs = self._arguments("", objects)
            function(*args, **kwargs)
            self._printed.clear()
            self._inputs.forget()
        args, kwargs = self._arguments("", objects)
        frames = self.program.catch_frames(_keeping_paths(self.program.tree, entry.node))
        self.has_begun = True
        try:
            value = function(*args, **kwargs)
            return list(value) if isinstance(value, Iterator) else value
        finally:
            scopes = {owner: getattr(each, "__dict__", {}) for owner, each in objects.items()}
            variables = ((LOCAL, each.f_locals) for each in reversed(frames.values()))
            for owner, scope in [*scopes.items(), *variables]:
                places.update({f"{owner}.{name}": value for name, value in scope.items()})

    def _made(self, owner: str, class_name: str, objects: dict[str, Any]) -> object:
        kind = self.program.class_named(class_name) if class_name else SimpleNamespace
        args, kwargs = self._arguments(owner, objects)
        made = kind(*args, **kwargs)
        layout, node_class = self._convention.layout, self._convention.node_class
        for method in layout.setups if owner == SELF else ():
            (args, kwargs), name = self._arguments(method, {}), method.rpartition(".")[2]
            for each in zip(*args, strict=True) if ADDS_A_WALL.fullmatch(name) else [args]:
                getattr(made, name)(*each, **kwargs)
        attributes = (each for each in layout.roles if each[0].is_attribute)
        own = (each for each in attributes if each[0].owner == owner)
        for slot, role in sorted(own, key=lambda each: each[1] is not Role.GRID):
            name = f"_{kind.__name__}{slot.name}" if slot.name.startswith("__") else slot.name
            if role is Role.GRID and node_class:
                nodes, names = node_class_named(self.program, node_class), self.program.names
                self._inputs.use_nodes(nodes, getattr(made, name, None), names, {})
            value, is_a_getter = self._inputs.value(role), slot.own and role not in FUNCTIONS
            setattr(made, name, (lambda value=value: value) if is_a_getter else value)
        return made

    def _arguments(self, owner: str, objects: dict[str, Any]) -> tuple[list[Any], dict[str, Any]]:
        args, kwargs, has_gap = list[Any](), dict[str, Any](), False
        for slot, role in self._convention.layout.roles:
            if slot.owner != owner or slot.is_attribute:
                continue
            has_gap |= role is Role.DEFAULT
            if role is not Role.DEFAULT:
                value = objects[slot.name] if role is Role.OBJECT else self._given(slot, role)
                self.remains.places[f"{owner} {slot.name}"] = value
                kwargs.update({slot.name: value}) if has_gap else args.append(value)
        return args, kwargs

    def _given(self, slot: Slot, role: Role) -> Any:
        if role is Role.OWN:
            return self.program.value_of(slot.own)
        if role is Role.ZEROS:
            return [[0] * self.case.width for _row in range(self.case.height)]
        return _EMPTY[role]() if role in _EMPTY else self._inputs.value(role)

    def _values(self, owner: str) -> dict[str, Any]:
        roles = (each for each in self._convention.layout.roles if each[0].owner == owner)
        return {slot.name: self._given(slot, role) for slot, role in roles}


@cache
def _keeping_paths(tree: ast.Module, search: ast.FunctionDef) -> dict[int, str]:
    """Returns each function that may keep a path which is not returned, by its first line."""
    if returns_a_value(search):
        return {}
    found, reached = dict[int, str](), call_graph(tree).reached_from([search.name])
    for each in (each for each in definitions(tree) if each.name in reached):
        names = names_bound(ast.Module(each.body, [])) | {arg.arg for arg in each.args.args}
        has_docstring = bool(ast.get_docstring(each)) and len(each.body) > 1
        if any(map(RECORD_NAME.search, names)):
            found[each.body[has_docstring].lineno] = each.name
    return found


def _like(own: Any, value: Any) -> Any:
    """A cell that the file keeps in a named tuple stays one."""
    return own._make(value) if type(value) is tuple and hasattr(own, "_make") else value
