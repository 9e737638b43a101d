"""Guesses what each parameter of a search is for: by its name, its value in the file, its use."""

import ast
import re
from collections.abc import Iterator

from game.student.recorder.entries import Entry
from game.student.recorder.program import Program
from game.student.recorder.searches.convention import Convention
from game.student.recorder.searches.own_mazes import is_table
from game.student.recorder.searches.roles import (
    DRAWN_BOARDS,
    FUNCTIONS,
    NOTES,
    SELF,
    SIZES,
    Role,
    Slot,
    likeliest_role,
    names_the_goal,
    roles_by_name,
)
from game.student.recorder.searches.uses import ANY, Uses
from game.student.recorder.syntax import (
    NO_VALUE,
    call_graph,
    definitions,
    has_a_frontier,
    last_name,
    literal,
    name_called,
    nodes_of,
)

_MODE = re.compile(r"^a\W?$|star|dijk|ucs|uniform|[bd]fs|breadth|depth|greedy|queue|stack", re.I)

Options = dict[Slot, tuple[Role, ...]]  # the likeliest role is first


class Parameters:
    def __init__(self, program: Program, entry: Entry, reached: list[ast.AST]) -> None:
        self._program, self._entry, self._uses = program, entry, Uses(reached)
        self._tests = nodes_of(ast.Compare, entry.body_nodes(program.tree))
        is_recursive = entry.node.name in call_graph(program.tree).recursive
        repeats = is_recursive or has_a_frontier(entry.node)
        self.are_of_a_search = entry.names_an_algorithm or repeats
        attributes = " ".join(getattr(each, "attr", "") for each in ast.walk(program.tree))
        self._has_graph = entry.is_adapter("graph") or re.search(r"\bneighbou?rs\b", attributes)
        self._has_problem = re.search(r"\bget_?successors\b", attributes, re.I)

    def options(self, owner: str, callee: str, required: list[str], optional: list[str]) -> Options:
        own = self._program.own_calls.arguments(callee, [*required, *optional])
        for test in self._tests:
            match test:  # a parameter that chooses a variant
                case ast.Compare(left, [ast.Eq()], [ast.Constant(str()) as variant]):
                    if literal(own.get(name := last_name(left))) is NO_VALUE:
                        own[name] = variant
        modes = _default_modes(self._program.tree, callee) if owner == SELF else {}
        slots = [Slot(owner, name, own=(own | modes).get(name)) for name in (*required, *optional)]
        return {
            slot: self._if_optional(slot) if slot.name in optional else self._if_required(slot)
            for slot in slots
        } | {slot: (Role.OWN,) for slot in slots if slot.name in modes}

    def _if_optional(self, slot: Slot) -> tuple[Role, ...]:
        role = next(iter(_named(slot)), Role.DEFAULT)
        is_in_an_end = likeliest_role(slot.owner) in (Role.START, Role.GOAL)
        if is_in_an_end and Role.COORDINATE in _named(slot):
            return (Role.COORDINATE,)
        if role is Role.HEURISTIC and self._has_problem:  # CS188's default is to have none
            return (role,)
        if role in (*DRAWN_BOARDS, Role.WALLS, Role.START, Role.GOAL, *SIZES):
            return role, Role.DEFAULT
        if type(literal(slot.own)) is bool:
            return Role.DEFAULT, Role.OWN
        return (Role.DEFAULT, role) if role is Role.DRAWING else (Role.DEFAULT,)

    def _if_required(self, slot: Slot) -> tuple[Role, ...]:
        named, value, uses = _named(slot), literal(slot.own), self._uses
        roles = self._likeliest(slot)
        is_note = roles[0] in NOTES and value is not NO_VALUE and not is_table(value)
        if roles[0] is Role.HEURISTIC and slot.name in uses.tables:
            roles = (Role.ZEROS,)  # its own table suits only its own maze
        elif slot.own and (is_note or roles[0] in (Role.HEURISTIC, Role.ZERO)):
            roles = (Role.OWN, *roles)
        elif slot.owner and not named and slot.name in uses.objects:
            roles = (Role.DRAWING, *roles)  # such as the game that it is part of
        elif slot.owner and not named and Role.ONE not in roles:
            roles = (*roles, Role.ONE)
        may_list_moves = is_table(value) and len(value[0]) < 4 and Role.GRID not in named
        roles += (Role.OWN,) * may_list_moves
        if roles == (Role.GOAL,) and slot.name in uses.searched:
            roles = (Role.GOAL_LIST, *roles)
        if slot.owner == SELF and roles == (Role.COORDINATE,):  # it may be where to draw
            roles = (Role.ZERO, *roles)
        return tuple(each for each in roles if each is not Role.PROBLEM or self._has_problem)

    def _likeliest(self, slot: Slot) -> tuple[Role, ...]:
        named, calls = _named(slot), nodes_of(ast.Call, ast.walk(self._entry.node))
        is_called = any(getattr(each.func, "id", "") == slot.name for each in calls)
        if is_called and not slot.owner and not {*named} & {*FUNCTIONS}:
            named = FUNCTIONS
        by_use = self._uses.roles_of(slot.name) if self.are_of_a_search else ANY
        by_value = () if by_use[0] is Role.ROWS else _roles_by_value(slot.own)
        roles = named or by_value or (*by_use, *[Role.OWN] * (type(literal(slot.own)) is int))
        if roles[0] is Role.GRID:
            roles = (*[Role.GRAPH] * bool(self._has_graph), *roles)
            roles += (Role.OPEN_CELLS, Role.WALLS) * (slot.name in self._uses.searched)
            is_split = f"{slot.name}.split" in ast.unparse(self._entry.node)
            if slot.owner or is_split or isinstance(literal(slot.own), str):
                roles += Role.TEXT, Role.FILE
        return roles


def other_modes(program: Program, convention: Convention) -> Iterator[Convention]:
    """Yields it with each other name of an algorithm that a parameter is compared with or given."""
    entry, layout = convention.entry, convention.layout
    nodes = [*entry.body_nodes(program.tree)]
    tests: list[tuple[ast.AST, ast.AST]]
    tests = [(each.left, each.comparators[0]) for each in nodes_of(ast.Compare, nodes)]
    tests += ((e.subject, case.pattern) for e in nodes_of(ast.Match, nodes) for case in e.cases)
    every = nodes_of(ast.Call, ast.walk(program.tree))
    calls = [each for each in every if name_called(each) == entry.node.name]
    defaults = dict(zip(reversed(entry.optional), entry.node.args.defaults[::-1], strict=False))
    for at, (slot, role) in enumerate(layout.roles):
        own = slot.own if role is Role.OWN else defaults.get(slot.name)
        if role not in (Role.OWN, Role.DEFAULT) or type(literal(own)) is not str:
            continue
        sides = [side for value, side in tests if slot.name in map(last_name, ast.walk(value))]
        sides += calls if sides else []
        texts = (each for side in sides for each in nodes_of(ast.Constant, ast.walk(side)))
        names = {each.value: each for each in texts if _MODE.search(str(each.value))}
        for name in sorted(names.keys() - {literal(own)}, key=str):
            chosen = slot._replace(own=names[name]), Role.OWN
            roles = *layout.roles[:at], chosen, *layout.roles[at + 1 :]
            yield convention._replace(layout=layout._replace(roles=roles))


def _default_modes(tree: ast.Module, class_name: str) -> dict[str, ast.expr]:
    """Returns each default of a constructor that names an algorithm."""
    classes = (each for each in nodes_of(ast.ClassDef, tree.body) if each.name == class_name)
    inits = [e.args for each in classes for e in definitions(each) if e.name == "__init__"]
    pairs = (e for each in inits for e in zip(each.args[::-1], each.defaults[::-1], strict=False))
    texts = ((name.arg, value) for name, value in pairs if type(literal(value)) is str)
    return {name: value for name, value in texts if _MODE.search(literal(value))}


def _named(slot: Slot) -> tuple[Role, ...]:
    """The cell that `set_goal(cell)` takes is the goal."""
    named = roles_by_name(slot.name)
    is_of_the_goal = names_the_goal(slot.owner.rpartition(".")[2])
    return (Role.GOAL,) if is_of_the_goal and Role.START in named else named


def _roles_by_value(own: ast.expr | None) -> tuple[Role, ...]:
    value = literal(own)
    if isinstance(own, ast.Lambda):
        return (Role.DRAWING,)
    if is_table(value):
        return (Role.GRID,) if any(map(any, value)) else (Role.ZEROS, Role.GRID)
    if isinstance(value, tuple | list) and len(value) == 2:
        return Role.START, Role.GOAL
    if isinstance(value, str) and re.search(r"\n|\.\w+$", value):
        return (Role.TEXT if "\n" in value else Role.FILE,)
    if type(value) is int:
        return Role.COORDINATE, Role.OWN, Role.SIDE
    return () if value is NO_VALUE else (Role.OWN,)
