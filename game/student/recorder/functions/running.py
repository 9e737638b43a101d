"""Runs the function that is checked, or the solution, and watches the calls that it makes."""

import ast
import copy
import inspect
import random
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from game.student.recorder.entries import Entry
from game.student.recorder.environment import modules_in
from game.student.recorder.instrument import instrument
from game.student.recorder.limits import Result
from game.student.recorder.loading import (
    LINES_FOR_A_STATEMENT,
    Loader,
    names_bound,
    statements_needed,
)
from game.student.recorder.program import Program
from game.student.recorder.protocol import News
from game.student.recorder.syntax import parse

MOST_LINES = 20_000_000  # for a call that a person wrote, or one that is no larger
_MOST_EVENTS_WATCHED = 4000  # in one run, since watching is slow


class Side(ABC):
    """One of the two programs."""

    def __init__(self, program: Program, entry: Entry, file: str) -> None:
        self.program, self.entry, self._file = program, entry, file
        self.callee = entry.name.replace(".", "().")
        self.has_recursed = False
        self.inner_calls: list[list[Any]] = []  # the parameters of each, in the latest run
        self._events_left = 0

    @abstractmethod
    def load(self) -> dict[str, Any]:
        """Returns new globals, so that no memo is kept from one case to the next."""

    def run(self, call: str, action: Callable[[], object], lines: int) -> tuple[Result, str]:
        """Also returns what it printed."""

        def watched() -> object:
            sys.setprofile(self._watch)
            try:
                return action()
            finally:
                sys.setprofile(None)

        printed: list[str] = []
        self.inner_calls, self._events_left = [], _MOST_EVENTS_WATCHED
        self.program.on_print = printed.append
        # If the process ends now, this says whose fault that was.
        self.program.channel.events.append((News.RUN, isinstance(self, Candidate) and call))
        self.program.channel.flush()
        result = self.program.run(watched, lines)
        self.program.on_print = len
        return result, "".join(printed)

    def _watch(self, frame: FrameType, event: str, _value: object) -> None:
        self._events_left -= 1
        if self._events_left < 0:
            sys.setprofile(None)
        code = frame.f_code
        if event != "call" or code.co_filename != self._file:
            return
        caller = frame.f_back
        while caller and not self.has_recursed:
            self.has_recursed, caller = caller.f_code is code, caller.f_back
        if code.co_qualname == self.entry.name and not code.co_flags & inspect.CO_GENERATOR:
            with suppress(Exception):
                values = [frame.f_locals[name] for name in self.entry.parameters]
                self.inner_calls.append(copy.deepcopy(values))


class Candidate(Side):
    def __init__(self, program: Program, entry: Entry) -> None:
        super().__init__(program, entry, program.name)

    def load(self) -> dict[str, Any]:
        # Loading a module's name again would repeat calls such as `doctest.testmod()`.
        names = self.program.first_names
        return self.program.load(tuple(it for it in names if not inspect.ismodule(names[it])))

    def is_excused(self, result: Result) -> bool:
        """Says whether it only lacks input, or a global from a statement that was left out."""
        error, bound = result.error, names_bound(self.program.tree)
        return isinstance(error, EOFError) or (type(error) is NameError and error.name in bound)


class Solution(Side):
    def __init__(self, program: Program, entry: Entry, source: str, folder: str | None) -> None:
        super().__init__(program, entry, "<solution>")
        self._folder = folder
        beside = modules_in(Path(folder)) if folder else {}
        self._beside = beside.keys() - {"__main__", *sys.stdlib_module_names}
        self.load_errors: list[Result] = []
        tree = parse(source, self._file)
        kept = statements_needed(tree, ast.parse(f"{entry.global_name}()", mode="eval"))
        loader = Loader(tree, self._file)
        instrument(tree)
        # The rest of a script is its demonstration or its tests.
        kept = [each for each in kept if not _only_runs(each)]
        self._codes: list[CodeType] = [*map(loader.compiled, kept)]

    def load(self) -> dict[str, Any]:
        names: dict[str, Any] = {"__name__": "__main__"}
        random.seed(0)
        with self._own_modules():
            for code in self._codes[:]:
                result = self.program.run(partial(exec, code, names), LINES_FOR_A_STATEMENT)
                if not result.has_returned:
                    self._codes.remove(code)
                    self.load_errors.append(result)
        return names

    def run(self, call: str, action: Callable[[], object], lines: int) -> tuple[Result, str]:
        with self._own_modules():
            return super().run(call, action, lines)

    @contextmanager
    def _own_modules(self) -> Iterator[None]:
        """A file beside the solution may have the name of one beside the function."""

        def take_out() -> dict[str, Any]:
            names = [each for each in sys.modules if each.partition(".")[0] in self._beside]
            return {name: sys.modules.pop(name) for name in names}

        theirs, path = take_out(), sys.path
        sys.path = [self._folder, *path] if self._folder else path
        try:
            yield
        finally:
            take_out()
            sys.modules.update(theirs)
            sys.path = path


def _only_runs(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(ast.Call(ast.Attribute(ast.Name("doctest" | "unittest")))):
            return True
    return isinstance(statement, ast.While | ast.Assert)
