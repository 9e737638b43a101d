"""Runs a file's statements one by one, and remembers those that had to be passed over."""

import ast
import builtins
from types import CodeType
from typing import NamedTuple

from game.student.recorder.selection import ANY_NAME, names_bound, names_read, top_level

LINES_FOR_A_STATEMENT = 2_000_000


class Omission(NamedTuple):
    statement: ast.stmt
    error: BaseException


class Loader:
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
