"""Decides which module each import of a solver or a search gets.

A class's files share one folder, so a file there must not replace a library by accident.
"""

import ast
import builtins
import dis
import inspect
import sys
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.util import find_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from game.student.recorder.environment import forget_modules
from game.student.recorder.imports import imports, module_file, package_of
from game.student.recorder.loading import ANY_NAME, names_bound, names_bound_anywhere, names_read

_UNPACK = dis.opmap["UNPACK_SEQUENCE"]
_PLAIN = list, dict, set, deque, defaultdict, int, bool, type(None)
_DRAWING = "tkinter", "turtle", "matplotlib", "curses", "colorama"


class Drawing:
    """Stands in for whatever only draws. It accepts any use, and does nothing."""

    def __init__(self, *args: Any, **kwargs: Any) -> None: ...

    def __call__(self, *args: Any, **kwargs: Any) -> "Drawing":
        return self

    __getitem__ = __call__

    def __getattr__(self, name: str) -> "Drawing":
        if name.startswith("__"):
            raise AttributeError(name)
        return Drawing()

    def __iter__(self) -> Iterator[Any]:
        """It is empty, but it gives as many parts as `fig, ax = plt.subplots()` asks for."""
        frame = sys._getframe(1)
        operation, count = frame.f_code.co_code[frame.f_lasti : frame.f_lasti + 2]
        return iter([self] * count if operation == _UNPACK else ())

    def __str__(self) -> str:
        return ""

    def __add__(self, other: Any) -> Any:
        """It may stand for a colour's code, or for the width of a screen."""
        return other

    __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = __floordiv__ = __add__

    def __mro_entries__(self, bases: object) -> tuple[type]:
        return (Drawing,)


class Modules(MetaPathFinder, Loader):
    def __init__(
        self, tree: ast.Module, folder: str | None, stand_ins: Mapping[str, ModuleType]
    ) -> None:
        """`stand_ins` count as libraries."""
        self.replacing: dict[str, Path] = {}  # files beside it that are used in a library's place
        self.passed_over: list[str] = []  # those that lack what the code takes from that library
        self.drawing: set[str] = set()  # libraries that were imported, and do nothing
        self.trees: list[ast.Module] = []  # of the files beside it that it imports
        self.classes: dict[str, type] = {}  # which those define
        self.constants: dict[str, Any] = {}  # and their globals
        self.used: dict[Path, str] = {}  # each file of the user's, with the name that imports it
        self._state: list[tuple[object, str, object]] = []
        self._unbound = names_read(tree) - names_bound_anywhere(tree) - vars(builtins).keys()
        self.package = package_of(tree, Path(folder)) if folder else None
        self._top = self.package.top_name if self.package else ""
        waiting = [(tree, Path(folder))] if folder else []
        while waiting:
            importer, place = waiting.pop()
            for name, wanted in imports(importer).items():
                file = module_file(name, place if name[0] == "." else Path(folder or ""))
                if file and self._choose(file, name, wanted, name in stand_ins):
                    waiting.append((self.trees[-1], file.parent))
        forget_modules([*self.replacing, self._top])
        unused = stand_ins.keys() - {*self.used.values(), self._top}
        sys.modules.update({name: stand_ins[name] for name in unused})
        sys.meta_path.insert(0, self)
        sys.path += [folder] if folder else []

    def note_state(self) -> None:
        """Copies the plain data of the user's own modules, as importing them has left it."""
        loaded = filter(inspect.ismodule, [*sys.modules.values()])
        by_file = {vars(each).get("__file__"): each for each in loaded}
        modules = [by_file[str(file)] for file in self.used if str(file) in by_file]
        self.constants = {name: each for module in modules for name, each in vars(module).items()}
        self.classes = {
            name: each
            for module in modules
            for name, each in vars(module).items()
            if isinstance(each, type) and each.__module__ == module.__name__
        }
        for owner in [*modules, *self.classes.values()]:
            for name, value in vars(owner).items():
                if type(value) in _PLAIN and not name.startswith("_"):
                    with suppress(Exception):  # a list may hold anything
                        if (saved := deepcopy(value)) == value:
                            self._state.append((owner, name, saved))

    def restore_state(self) -> None:
        """One call must not find the cells that the one before it visited."""
        for owner, name, saved in self._state:
            with suppress(Exception):
                if getattr(owner, name) != saved:
                    setattr(owner, name, deepcopy(saved))

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name in self.replacing:
            return spec_from_file_location(name, self.replacing[name])
        if self.package and name == self._top:
            return self.package.top_spec()
        if name.partition(".")[0] not in _DRAWING:
            return None
        self.drawing.add(name.partition(".")[0])
        return ModuleSpec(name, self, is_package=True)

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(__getattr__=Drawing().__getattr__, __all__=sorted(self._unbound))

    def _choose(self, file: Path, name: str, wanted: set[str], has_stand_in: bool) -> bool:
        """Says whether a file of the user's is newly used. If so, its tree is now the last."""
        if file in self.used or file.name in self.passed_over or name in sys.builtin_module_names:
            return False
        tree = ast.Module([], [])
        with suppress(OSError, SyntaxError, ValueError, RecursionError):
            tree = ast.parse(file.read_bytes())
        may_collide = "." not in name and name != self._top
        if may_collide and (has_stand_in or name in sys.modules or find_spec(name)):
            if wanted - (own := names_bound(tree) | {ANY_NAME}) or len(own) == 1:
                self.passed_over.append(file.name)
                return False
            self.replacing[name] = file
        self.used[file] = name
        self.trees.append(tree)
        return True
