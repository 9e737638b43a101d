"""Finds the search of a file that has none of its own, in a file beside it that it imports."""

from contextlib import suppress
from importlib.util import decode_source
from pathlib import Path
from typing import Any

from game.student.recorder.entries import likely_searches
from game.student.recorder.imports import imports, module_file
from game.student.recorder.syntax import call_graph, called_names, has_a_frontier, parse


def with_imported_search(request: dict[str, Any]) -> dict[str, Any]:
    """Returns a request to check the search that the file calls, or else the same request."""
    tree = parse(request["source"], request["name"])
    is_named = any(each.names_a_search for each in likely_searches(tree) if each.required[1:])
    has_its_own = has_a_frontier(tree) or is_named or call_graph(tree).recursive
    if has_its_own or request["function"] or not request["folder"]:
        return request
    folder, called = Path(request["folder"]), {*called_names(tree)}
    for file in filter(None, (module_file(each, folder) for each in imports(tree))):
        with suppress(OSError, SyntaxError, ValueError, RecursionError):
            source = decode_source(file.read_bytes())
            likely = (each for each in likely_searches(parse(source)) if each.names_a_search)
            names = [each.name for each in likely if each.node.name in called]
            if names and file.name != "__init__.py":
                inner = {"source": source, "name": file.name, "folder": str(file.parent)}
                return request | inner | {"called": names}
    return request
