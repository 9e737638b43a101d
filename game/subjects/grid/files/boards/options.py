"""What the user says about how to read a board, and the doubts that a reading can leave."""

import shlex
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple

from game.core.i18n import _
from game.subjects.grid.files.boards.legend import Meanings, legend_text
from game.subjects.grid.model.board import Cell, Marker


@dataclass(frozen=True)
class ReadOptions:
    walls: str | None = None
    legend: Meanings = field(default_factory=dict)
    cell_pixels: int | None = None  # the side of a cell in a picture
    layer: str | None = None
    markers: Mapping[Marker, Cell] = field(default_factory=dict)
    needs_ends: bool = True  # it does not when a scenario gives them
    squeezes: bool = False  # a path may pass diagonally between two walls

    @property
    def names_symbols(self) -> bool:
        return self.walls is not None or bool(self.legend)

    def updated(self, other: "ReadOptions") -> "ReadOptions":
        """Returns these options with the other's legend, cell size, layer and markers added."""
        return replace(
            self,
            legend={**self.legend, **other.legend},
            cell_pixels=other.cell_pixels or self.cell_pixels,
            layer=self.layer if other.layer is None else other.layer,
            markers={**self.markers, **other.markers},
        )

    @property
    def flags(self) -> str:
        """Returns the options as they would be typed."""
        values = {
            "walls": self.walls,
            "legend": legend_text(self.legend) if self.legend else None,
            "cell": self.cell_pixels,
            "layer": self.layer,
            **{marker.value: f"{x},{y}" for marker, (x, y) in self.markers.items()},
        }
        given = {name: str(value) for name, value in values.items() if value is not None}
        return " ".join(f"--{name} {_quoted(name, value)}" for name, value in given.items())


class Topic(Enum):
    """What a doubt is about, which decides what settles it."""

    SHAPE = auto()  # whether it is a board at all; marked ends or named symbols settle that
    LEGEND = auto()  # named symbols settle it
    ENDS = auto()  # placed markers settle it
    OTHER = auto()


class Doubt(NamedTuple):
    text: str  # says what is in doubt, and names no flag
    other: ReadOptions | None = None  # what to add to the options for the other reading
    topic: Topic = Topic.OTHER
    symbols: Collection[str] = ()  # whose meanings are guesses

    @property
    def warning(self) -> str:
        if self.other:
            remedy = _("For the other reading, add {flags}").format(flags=self.other.flags)
        else:
            flags = {Topic.LEGEND: "--legend", Topic.ENDS: "--start, --goal"}.get(self.topic)
            remedy = _("To change that, use {flags}.").format(flags=flags) if flags else ""
        return f"{self.text} {remedy}".rstrip()


def _quoted(flag: str, value: str) -> str:
    quoted = shlex.quote(value)
    return f"'{value}'" if flag == "legend" and quoted == value else quoted
