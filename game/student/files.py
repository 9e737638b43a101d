"""Reads a user's Python from a file, a notebook or a saved scene. Reading never runs it.

A saved scene holds the source, but no consent to run it.
"""

import io
import json
import re
import textwrap
import tokenize
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from importlib.util import decode_source
from pathlib import Path

from game.core.errors import InputError
from game.core.files.source import Source, decode, errors_prefixed_with, read_source
from game.core.files.versioned_json import Fields
from game.core.i18n import _
from game.core.resources import ASSETS
from game.student.code import LONGEST_SOURCE, SETTINGS, OwnCode, outline, parsed
from game.student.recorder.imports import imports, module_file
from game.student.recorder.protocol import RULES, Promise
from game.student.recorder.searches.judge import SIDES_NEEDED

NOTEBOOK = ".ipynb"
SUFFIXES = ".py", ".pyw", NOTEBOOK
PASTED_NAME = "pasted.py"
_DEFINITION = re.compile(rb"^[ \t]*def[ \t]+[^\s(]+[ \t]*\(", re.MULTILINE)
_NOTEBOOK_KEYS = re.compile(rb'\s*\{\s*"(cells|nbformat)"\s*:')
_MAGIC = re.compile(r"^([ \t]*)([%!].*)", re.MULTILINE)
_NAMED_FUNCTION = re.compile(r"(.{2,}|\.):([^\W\d][\w.]*|<module>)", re.S)
_PYTHON_NAME = re.compile(r".+\.(pyw?|ipynb)(:[\w.]*|:<module>)?", re.I | re.S)
_OTHER_LANGUAGE = re.compile(r"\s*%%(?!time|capture|prun)")
_ALLOWED: dict[str, Collection[str]] = {
    "moves": SIDES_NEEDED,
    "rule": RULES,
    "promise": list(Promise),
}


def is_python(source: Source) -> bool:
    has_definition = bool(_DEFINITION.search(source.data[:65536]))
    return source.name.lower().endswith(SUFFIXES) or has_definition or _is_notebook(source)


def read_code(source: Source, function: str = "") -> OwnCode:
    """A syntax error is not found here."""
    with errors_prefixed_with(source.name):
        text = checked_source(_code_cells(source) if _is_notebook(source) else _decoded(source))
    if source.path is None:
        name = source.name if source.name.endswith(".py") else PASTED_NAME
        return OwnCode(textwrap.dedent(text.replace("\xa0", " ")), name, None, function)
    return OwnCode(text, source.path.name, source.path.absolute(), function)


def encoded(source: str) -> bytes:
    """Returns the bytes of a Python file, in the encoding that its `coding` line names."""
    try:
        return source.encode(tokenize.detect_encoding(io.BytesIO(source.encode()).readline)[0])
    except (SyntaxError, UnicodeError, LookupError) as error:
        raise InputError(_("The code doesn’t fit the encoding that it names.")) from error


def likeliest_call(source: str) -> str:
    """Returns the call to offer first, or no call if the file makes its own."""
    with suppress(InputError):
        if not (found := outline(source)).runs_as_script and found.calls:
            return found.calls[0]
    return ""


def checked_source(text: str) -> str:
    """Gives every line that Python would see a plain line end, so that none can hide."""
    if len(text) > LONGEST_SOURCE:
        raise InputError(_("It is longer than {most:,} characters.").format(most=LONGEST_SOURCE))
    return text.replace("\r\n", "\n").replace("\r", "\n").encode(errors="replace").decode()


def _decoded(source: Source) -> str:
    if source.path is None:  # pasted text, whatever encoding its file had
        return decode(source.data)
    try:
        return decode_source(source.data)
    except (SyntaxError, UnicodeError, LookupError) as error:
        raise InputError(_("Python can’t read its encoding. Save it as UTF-8.")) from error


def _is_notebook(source: Source) -> bool:
    has_cells = _NOTEBOOK_KEYS.match(source.data) and b'"cell_type"' in source.data
    return bool(has_cells) or source.name.lower().endswith(NOTEBOOK)


def _code_cells(source: Source) -> str:
    try:
        cells = json.loads(source.data)["cells"]
        texts = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise InputError(_("It isn’t a notebook that Stepwell can read.")) from error
    checked_source("".join(texts))
    kept = (each for each in texts if each.strip() and not _OTHER_LANGUAGE.match(each))
    return "\n\n".join(_without_magics(each).strip("\n") for each in kept) + "\n"


def _without_magics(cell: str) -> str:
    """Turns a notebook's own commands, such as %time and !ls, into comments."""
    try:
        parsed(cell)
    except InputError:
        return _MAGIC.sub(r"\1pass  # \2", cell)
    return cell


def names_python(text: str) -> bool:
    return _PYTHON_NAME.fullmatch(text.strip()) is not None


def split_function(text: str) -> tuple[str, str]:
    """Splits FILE:FUNCTION or FOLDER:FUNCTION. The colon of a Windows drive is left alone."""
    match = _NAMED_FUNCTION.fullmatch(text)
    return (match[1], match[2]) if match else (text, "")


def named_code(text: str) -> OwnCode:
    """Reads and checks the code that FILE.py or FILE.py:FUNCTION names."""
    name, function = split_function(text.strip().removesuffix(":"))
    code = read_code(read_source(name), function)
    with errors_prefixed_with(name):
        code.check()
    return code


def imported_by(files: Sequence[Path]) -> dict[Path, Path]:
    """Returns, for each of these files that another of them imports, one that does."""
    found: dict[Path, Path] = {}
    for file in (each for each in files if each.is_file()):
        with suppress(InputError):
            names = imports(parsed(read_code(read_source(str(file))).source))
            modules = (module_file(each, file.parent) for each in names)
            found |= dict.fromkeys(filter(None, modules), file)
    return {module: file for module, file in found.items() if module != file}


def starter(name: str) -> bytes:
    """Returns a short file to begin from: "solver" or "search"."""
    return (ASSETS / "starters" / f"{name}.py").read_bytes()


def write_code(code: OwnCode) -> dict[str, object]:
    return {
        "name": code.name,
        "file": code.file and str(code.file),
        "function": code.function,
        "choices": dict(code.choices),
        "source": code.source,
    }


def saved_source(fields: Fields) -> OwnCode:
    name, file = one_line(fields, "name", 255) or PASTED_NAME, one_line(fields, "file", 4096)
    return OwnCode(checked_source(fields.get("source", str)), name, Path(file) if file else None)


def saved_code(fields: Fields) -> OwnCode:
    """Reads a solver or a search, with how it is called."""
    code = replace(saved_source(fields), function=one_line(fields, "function", 255))
    chosen = fields.part("choices") if fields.has("choices") else Fields({})
    choices = {name: one_line(chosen, name, 255) for name in SETTINGS if chosen.has(name)}
    for name, value in choices.items():
        if name in _ALLOWED and value not in _ALLOWED[name]:
            raise chosen.refusal(name)
    return code.choosing(**choices)


def one_line(fields: Fields, name: str, longest: int) -> str:
    text = fields.get(name, str, "")
    if len(text) > longest or any(each < " " or "\ud800" <= each < "\ue000" for each in text):
        raise fields.refusal(name)
    return text
