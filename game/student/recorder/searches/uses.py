"""Tells what a parameter may be from how the code uses it, whatever language its name is in."""

import ast
from itertools import pairwise

from game.student.recorder.searches.roles import Role
from game.student.recorder.syntax import is_ordering, last_name, name_called, nodes_of

ANY = Role.GRID, Role.START, Role.GOAL, Role.COORDINATE, Role.PROBLEM


class Uses:
    """It goes by name, since helpers mostly keep the names of what they are given."""

    def __init__(self, nodes: list[ast.AST]) -> None:
        self._ranges = set[str]()
        self.searched = set[str]()  # with `in`
        self.tables, self._indexes, self._bounds = set[str](), set[str](), set[str]()
        self.objects = {last_name(each.value) for each in nodes_of(ast.Attribute, nodes)}
        self._flags = {last_name(each) for each in truth_tests(nodes)}
        for node in nodes:
            match node:
                case ast.Subscript(value, index):
                    self._indexes.add(last_name(index))
                    if isinstance(value, ast.Subscript):
                        self.tables.add(last_name(value.value))
                case ast.Compare(_, [ast.In() | ast.NotIn()], [group]):
                    self.searched.add(last_name(group))
                case ast.Compare(left, _, others) if is_ordering(node):
                    self._bounds.update(last_name(getattr(e, "left", e)) for e in (left, *others))
                case ast.Call(_, args) if name_called(node) == "range":
                    self._ranges.update(map(last_name, args))

    def roles_of(self, name: str) -> tuple[Role, ...]:
        if name in self.tables:
            return ANY
        if name in (self._bounds | self._ranges) - self._indexes:
            limits = () if name in self._ranges else (Role.MANY, Role.ZERO)  # a size fills memory
            return Role.ROWS, Role.COLUMNS, Role.SIDE, Role.COORDINATE, *limits
        if name in self.searched:
            return *ANY, Role.WALLS, Role.OPEN_CELLS, Role.SET
        return (*ANY, Role.ZERO) if name in self._flags else (*ANY, Role.ONE, Role.ZERO)


def truth_tests(nodes: list[ast.AST]) -> list[ast.expr]:
    """Returns each expression that is only asked whether it is true."""
    found: list[ast.expr] = []
    for node in nodes:
        match node:
            case ast.If(test) | ast.IfExp(test) | ast.UnaryOp(ast.Not(), test):
                found.append(test)
            case ast.BoolOp(_, tests) | ast.comprehension(ifs=tests):
                found += tests
    return found


def steps_on_a_grid(code: ast.AST) -> bool:
    """Says whether it passes on both `x + 1, y` and `x, y + 1`, as no search on a graph would."""
    calls = nodes_of(ast.Call, ast.walk(code))
    pairs = {pair for each in calls for pair in pairwise(map(ast.unparse, each.args))}
    across = ((x.removesuffix(" + 1"), y) for x, y in pairs if x.endswith(" + 1"))
    return any((x, f"{y} + 1") in pairs for x, y in across)
