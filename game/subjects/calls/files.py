"""The fields of a saved run of any function. They hold its source, but no consent to run it."""

from pathlib import Path
from typing import Any

from game.core.files.versioned_json import Fields
from game.recursion.setup import LONGEST_CALL, FunctionSetup
from game.student.files import PASTED_NAME, checked_source, function_examples


def write(setup: FunctionSetup) -> dict[str, object]:
    return {
        "name": setup.name,
        "file": setup.file and str(setup.file),
        "call": setup.call,
        "input": setup.input,
        "memoize": setup.memoize,
        "comparing": setup.comparing,
        "source": setup.source,
    }


def read(fields: Fields) -> FunctionSetup:
    name, file = one_line(fields, "name", 255) or PASTED_NAME, one_line(fields, "file", 4096)
    return FunctionSetup(
        checked_source(fields.get("source", str)),
        name,
        one_line(fields, "call", LONGEST_CALL).strip(),
        Path(file) if file else None,
        checked_source(fields.get("input", str, "")),
        fields.get("memoize", bool, False),
        fields.get("comparing", bool, False),
    )


def expand_stage(stage: Fields) -> dict[str, Any]:
    """A lesson may name one of the examples as its `function`."""
    example = stage.choice("function", function_examples()) if stage.has("function") else None
    return (write(example.setup) if example else {}) | dict(stage.values)


def one_line(fields: Fields, name: str, longest: int) -> str:
    text = fields.get(name, str, "")
    if len(text) > longest or any(each < " " or "\ud800" <= each < "\ue000" for each in text):
        raise fields.refusal(name)
    return text
