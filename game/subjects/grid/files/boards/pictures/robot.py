"""Reads the YAML file that says which greys of a ROS occupancy map are free."""

import re
from pathlib import PureWindowsPath
from typing import NamedTuple

from game.core.errors import InputError
from game.core.files.source import Source, decode, opening, read_beside
from game.core.i18n import _
from game.subjects.grid.files.boards.options import Doubt

_MOST_BYTES = 1 << 14
_PICTURES = ".pgm", ".pbm", ".ppm", ".pnm", ".png", ".bmp", ".gif", ".jpg", ".jpeg"
_KEYS = re.compile(r"""(?=.*\bimage["' ]*:).*\b(?:resolution|free_thresh)["' ]*:""", re.DOTALL)


class Occupancy(NamedTuple):
    """The defaults are those that ROS's map_saver writes."""

    free_thresh: float = 0.196
    negate: bool = False
    mode: str = "trinary"
    image: str = ""

    def is_free(self, grey: float) -> bool:
        """`grey` is the mean of a pixel's red, green and blue."""
        if self.mode == "raw":
            return round(grey) == 0
        return (grey if self.negate else 255 - grey) / 255 < self.free_thresh


def describes_a_map(data: bytes) -> bool:
    return _KEYS.match(opening(data, _MOST_BYTES)) is not None


def read_occupancy(data: bytes) -> Occupancy:
    import yaml  # it is slow to load

    if len(data) > _MOST_BYTES:
        raise InputError(_("It is too large to be the YAML file of a robot’s map."))
    text = decode(data).replace("\t", " ")
    try:
        # Aliases can make a few lines stand for gigabytes.
        if any(isinstance(event, yaml.AliasEvent) for event in yaml.parse(text, yaml.SafeLoader)):
            raise InputError(_("It has a YAML alias. Write the value itself."))
        fields = yaml.safe_load(text)
    except InputError:
        raise
    except Exception as error:  # for a bad tag or date, PyYAML raises Python's own errors
        line = getattr(getattr(error, "problem_mark", None), "line", 0) + 1
        message = _("The YAML is broken, at line {line} or later.")
        raise InputError(message.format(line=line)) from error

    def field(name: str, pattern: str, example: str, default: str = "") -> str:
        value = fields.get(name, default) if isinstance(fields, dict) else None
        is_plain = isinstance(value, str | float) or value in (0, 1)
        if not (is_plain and re.fullmatch(pattern, str(value).strip(), re.IGNORECASE)):
            message = _("“{name}” is missing or wrong. Give a line such as {name}: {example}")
            raise InputError(message.format(name=name, example=example))
        return str(value).strip()

    return Occupancy(
        float(field("free_thresh", r"0?\.[0-9]+|[01](\.0*)?|[0-9](\.[0-9]+)?e-0?[1-9]", "0.196")),
        field("negate", r"[01](\.0)?|true|false", "0", "0")[0] in "1tT",
        field("mode", "trinary|scale|raw", "trinary", "trinary").lower(),
        field("image", ".+", "map.pgm"),
    )


def picture_named(source: Source, occupancy: Occupancy) -> bytes:
    """Reads a YAML file's picture. Its folder is often that of another computer."""
    name = PureWindowsPath(occupancy.image).name
    for each in occupancy.image, name:
        if data := read_beside(source, each, _PICTURES):
            return data
    text = _("Its picture {file} can’t be read. Put it in the same folder as this file.")
    raise InputError(text.format(file=name[-80:]))


def occupancy_beside(picture: Source) -> tuple[Occupancy | None, list[Doubt]]:
    """Reads the YAML file that has the picture's name, if it is about that picture."""
    for name in [picture.path.stem + each for each in (".yaml", ".yml")] if picture.path else ():
        data = read_beside(picture, name, (".yaml", ".yml")) or b""
        if not (picture.path and describes_a_map(data)):
            continue
        try:
            occupancy = read_occupancy(data)
        except InputError as error:
            text = _("{file} is not used. {cause}")
            return None, [Doubt(text.format(file=name, cause=error))]
        if PureWindowsPath(occupancy.image).name == picture.path.name:
            return occupancy, []
    return None, []
