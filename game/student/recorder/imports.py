"""Finds the user's own files that a file imports, and the package that it is in. It runs none."""

import ast
import sys
from collections import defaultdict
from contextlib import suppress
from importlib.machinery import ModuleSpec
from importlib.util import find_spec, spec_from_file_location
from pathlib import Path
from typing import NamedTuple

from game.student.recorder.environment import modules_in


class Package(NamedTuple):
    """Only its own top folder becomes importable, and nothing that lies beside that."""

    top: Path
    name: str  # of the file's own folder, such as "src.searches"

    @property
    def top_name(self) -> str:
        return self.name.partition(".")[0]

    def top_spec(self) -> ModuleSpec | None:
        if (first := self.top / "__init__.py").is_file():
            return spec_from_file_location(self.top_name, first)
        spec = ModuleSpec(self.top_name, None)
        spec.submodule_search_locations = [str(self.top)]
        return spec


def imports(tree: ast.Module) -> dict[str, set[str]]:
    """Returns each module that a file imports, with the names that it takes from it."""
    found: dict[str, set[str]] = defaultdict(set)
    attributes: dict[str, set[str]] = defaultdict(set)
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            attributes[node.value.id].add(node.attr)
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            module = "." * node.level + (node.module or "")
            found[module] |= {each.name for each in node.names}
            inner = (module + "." * bool(node.module) + each.name for each in node.names)
            found |= {name: found[name] for name in inner}  # each of which may be a module
        for each in node.names if isinstance(node, ast.Import) else ():
            found[each.name] |= attributes[each.asname or each.name]
    return {name.partition(".")[0]: set() for name in found if name[0] != "."} | found


def module_file(name: str, folder: Path) -> Path | None:
    """Returns the user's file that an import in this folder names, if there is one."""
    top = _top_of(name, folder)
    return _file_in((top if name[0] == "." else top.parent) if top else folder, name)


def package_of(tree: ast.Module, folder: Path) -> Package | None:
    """A file that has `from .grid import …`, or `import src.grid` in src, needs `python -m`."""
    tops = filter(None, (_top_of(name, folder) for name in imports(tree)))
    if not (top := min(tops, key=lambda each: len(each.parts), default=None)):
        return None
    first, *inner = (each.replace(".", "_") for each in (top.name, *folder.relative_to(top).parts))
    return Package(top, ".".join([first + "_" * _is_a_library(first), *inner]))


def _top_of(name: str, folder: Path) -> Path | None:
    """Returns the folder, this or one above it, that an import takes for a package."""
    above, first = [folder, *folder.parents][:-1], name.partition(".")[0]
    if level := len(name) - len(name.lstrip(".")):
        return above[level - 1] if level <= len(above) else None
    for top in (each for each in above if each.name == first):
        is_inside = (file := _file_in(top.parent, name)) and file.is_relative_to(top)
        if is_inside and not (_is_a_library(first) or _file_in(folder, first)):
            return top
    return None


def _is_a_library(name: str) -> bool:
    """Stepwell's own package is none, since a game's folder often has that name."""
    return name != "game" and bool(name in sys.modules or find_spec(name))


def _file_in(folder: Path, name: str) -> Path | None:
    place = folder.joinpath(*name.split("."))
    with suppress(OSError):
        if place != folder and (place.is_dir() or Path(f"{place}.py").is_file()):
            return modules_in(place.parent).get(place.name)  # capitals count, on any system
    return None
