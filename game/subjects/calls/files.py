"""The saved files of call trees. A function's holds its source, but no consent to run it."""

from dataclasses import replace
from typing import Any

from game.core.document import Document, FileKind, Format
from game.core.files.source import Source
from game.core.files.versioned_json import Fields
from game.core.i18n import N_
from game.student.code import LONGEST_CALL
from game.student.files import (
    checked_source,
    encoded,
    is_python,
    likeliest_call,
    one_line,
    read_code,
    saved_source,
)
from game.subjects.calls.model.fibonacci import FibonacciSetup, Method
from game.subjects.calls.model.function import FunctionSetup, function_examples


def _write_function(setup: FunctionSetup) -> dict[str, object]:
    code = setup.code
    return {
        "name": code.name,
        "file": code.file and str(code.file),
        "call": code.call,
        "input": code.input,
        "memoize": setup.memoize,
        "comparing": setup.comparing,
        **({"hidden": " ".join(setup.hidden)} if setup.hidden else {}),
        **({"table": setup.table} if setup.table else {}),
        "source": code.source,
    }


def _read_function(fields: Fields) -> FunctionSetup:
    code = replace(
        saved_source(fields),
        call=one_line(fields, "call", LONGEST_CALL).strip(),
        input=checked_source(fields.get("input", str, "")),
    )
    switches = fields.get("memoize", bool, False), fields.get("comparing", bool, False)
    hidden = tuple(one_line(fields, "hidden", 4096).split())
    return FunctionSetup(code, *switches, hidden, one_line(fields, "table", LONGEST_CALL))


def _expand_stage(stage: Fields) -> dict[str, Any]:
    """A lesson may name one of the examples as its `function`."""
    example = stage.choice("function", function_examples()) if stage.has("function") else None
    return (_write_function(example.setup) if example else {}) | dict(stage.values)


def _write_fibonacci(setup: FibonacciSetup) -> dict[str, object]:
    return {"n": setup.n, "base": setup.base, "method": setup.method, "comparing": setup.comparing}


def _read_fibonacci(fields: Fields) -> FibonacciSetup:
    usual = FibonacciSetup()
    return FibonacciSetup(
        fields.get("n", int),
        fields.get("base", int, usual.base),
        fields.choice("method", {method: method for method in Method}, usual.method),
        fields.get("comparing", bool, usual.comparing),
    )


def read_python(source: Source) -> Document[FunctionSetup] | None:
    if not is_python(source):
        return None
    code = read_code(source)
    return Document("trace", FunctionSetup(replace(code, call=likeliest_call(code.source))))


FIBONACCI_FORMAT = Format(
    _read_fibonacci, _write_fibonacci, "n base method comparing", work=lambda _saved: []
)
FUNCTION_FORMAT = Format(
    _read_function,
    _write_function,
    "function source name call input memoize comparing table",
    _expand_stage,
    work=lambda saved: [saved["source"]],
    about=N_("The code, the call and the step"),
    kinds={
        ".py": FileKind(
            N_("Python"),
            N_("The code alone, to change in your editor"),
            lambda setup: encoded(setup.code.source),
            lambda old, new, _is_edited: old.data.splitlines() == new.splitlines(),
        )
    },
)
