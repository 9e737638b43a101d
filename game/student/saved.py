"""The fields of a user's saved code. They hold its source, but no consent to run it."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from game.core.files.versioned_json import Fields
from game.student.code import SETTINGS, OwnCode
from game.student.files import PASTED_NAME, checked_source
from game.student.recorder.protocol import RULES, Promise
from game.student.recorder.searches.judge import SIDES_NEEDED

_ALLOWED: dict[str, Collection[str]] = {
    "moves": SIDES_NEEDED,
    "rule": RULES,
    "promise": list(Promise),
}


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
