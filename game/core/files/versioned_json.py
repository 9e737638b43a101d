"""What all our JSON files share: a format's name, a version, and fields that are checked."""

import io
import json
import math
from collections.abc import Mapping
from typing import Any, TypeVar

from game.core.errors import InputError
from game.core.files.source import decode
from game.core.i18n import _

_Value = TypeVar("_Value")

# Parsing needs many times a file's size in memory. Our own files are well within both limits.
_MOST_MEGABYTES = 16
_MOST_VALUES = 500_000
_MOST_BITS = 300


class NewerVersionError(InputError):
    """A newer Stepwell wrote the file. It isn't damaged, so it must be left as it is."""


class Fields:
    """A JSON object whose fields are checked as they are read. Each error names the field."""

    def __init__(self, values: Mapping[str, Any], within: str = "") -> None:
        self.values = values
        self._within = within

    def has(self, name: str) -> bool:
        return self.values.get(name) is not None

    def get(self, name: str, kind: type[_Value], default: _Value | None = None) -> _Value:
        """Returns a field of the given type. With no default, the field is required."""
        value = self.values.get(name)
        if value is None and default is not None:
            return default
        if name not in self.values:
            raise InputError(_("“{field}” is missing.").format(field=self._within + name))
        if type(value) is int and value.bit_length() > _MOST_BITS:
            raise self.refusal(name)
        if kind is float and type(value) is int:
            value = float(value)
        if type(value) is not kind or (isinstance(value, float) and not math.isfinite(value)):
            raise self.refusal(name)
        return value

    def count(self, name: str, default: int | None = None) -> int:
        if (value := self.get(name, int, default)) < 0:
            raise self.refusal(name)
        return value

    def amount(self, name: str, default: float | None = None) -> float:
        if (value := self.get(name, float, default)) < 0:
            raise self.refusal(name)
        return value

    def choice(
        self, name: str, choices: Mapping[str, _Value], default: _Value | None = None
    ) -> _Value:
        if default is not None and not self.has(name):
            return default
        if (value := self.get(name, str)) not in choices:
            text = _("“{field}” can’t be {value}. It is one of: {names}.")
            raise InputError(
                text.format(field=self._within + name, value=brief(value), names=", ".join(choices))
            )
        return choices[value]

    def part(self, name: str) -> "Fields":
        return Fields(self.get(name, dict), f"{self._within}{name}.")

    def items(self, name: str) -> "Fields":
        """Returns a list as fields whose names are its indexes."""
        values = {str(place): value for place, value in enumerate(self.get(name, list))}
        return Fields(values, f"{self._within}{name}.")

    def refusal(self, name: str, cause: str = "") -> InputError:
        text = _("“{field}” can’t be {value}.").format(
            field=self._within + name, value=brief(self.values.get(name))
        )
        return InputError(f"{text} {cause}".rstrip())


def brief(value: object) -> str:
    try:
        written = json.dumps(value, default=str)
    except (ValueError, RecursionError):
        return "…"
    return written if len(written) <= 30 else written[:29] + "…"


def read_versioned_json(data: bytes, format_name: str, version: int) -> Fields:
    """Parses a file and checks its format. `version` is the newest that can be read."""
    if len(data) > _MOST_MEGABYTES << 20 or sum(map(data.count, b",[{")) > _MOST_VALUES:
        raise InputError(_("It holds more than any file that Stepwell saves."))
    try:
        values = json.loads(decode(data))
    except json.JSONDecodeError as error:
        text = _("Line {line}, column {column}: the JSON is broken or not complete.")
        raise InputError(text.format(line=error.lineno, column=error.colno)) from error
    except (ValueError, RecursionError) as error:
        raise InputError(_("It holds more than any file that Stepwell saves.")) from error
    return checked(values, format_name, version)


def checked(values: object, format_name: str, version: int) -> Fields:
    if not isinstance(values, dict) or values.get("format") != format_name:
        text = _("It isn’t a file of Stepwell’s, whose “format” would be “{format}”.")
        raise InputError(text.format(format=format_name))
    fields = Fields(values)
    if (found := fields.get("version", int)) > version:
        text = _("It is version {found}, and this Stepwell reads up to {known}. Use a newer one.")
        raise NewerVersionError(text.format(found=brief(found), known=version))
    if found < 1:
        raise fields.refusal("version")
    return fields


def versioned_json(format_name: str, version: int, values: Mapping[str, object]) -> bytes:
    whole = {"format": format_name, "version": version, **values}
    # Piece by piece, since one long operation on a string would hold up the window's thread.
    data = io.BytesIO()
    for piece in json.JSONEncoder(indent=1).iterencode(whole):
        data.write(piece.encode())
    data.write(b"\n")
    if data.tell() > _MOST_MEGABYTES << 20:  # it could never be opened
        text = _("It is too large to save. A saved file has at most {most} MB.")
        raise InputError(text.format(most=_MOST_MEGABYTES))
    return data.getvalue()
