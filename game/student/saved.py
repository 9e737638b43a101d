"""The fields of a user's saved solver or search. They hold its source, but no consent to run it."""

from collections.abc import Collection
from pathlib import Path

from game.core.files.versioned_json import Fields
from game.student.code import SETTINGS, OwnCode
from game.student.files import PASTED_NAME, checked_source
from game.student.recorder.protocol import RULES, Promise
from game.student.recorder.searches.judge import SIDES_NEEDED
from game.subjects.calls.files import one_line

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


def saved_code(fields: Fields) -> OwnCode:
    file = one_line(fields, "file", 4096)
    code = OwnCode(
        checked_source(fields.get("source", str)),
        one_line(fields, "name", 255) or PASTED_NAME,
        Path(file) if file else None,
        one_line(fields, "function", 255),
    )
    chosen = fields.part("choices") if fields.has("choices") else Fields({})
    choices = {name: one_line(chosen, name, 255) for name in SETTINGS if chosen.has(name)}
    for name, value in choices.items():
        if name in _ALLOWED and value not in _ALLOWED[name]:
            raise chosen.refusal(name)
    return code.choosing(**choices)
