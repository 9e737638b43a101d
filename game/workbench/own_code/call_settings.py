"""Shows how the user's function is called, and lets them correct that."""

import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from game.core.i18n import N_, _
from game.recursion.recorded_tree import shortened
from game.student.code import SETTINGS, OwnCode
from game.student.trial import Calling
from game.ui.commands import Command
from game.ui.widgets.buttons import Button
from game.ui.widgets.form import Field, SidePanel
from game.ui.widgets.groups import Strip
from game.ui.widgets.menus import Dropdown, Menu
from game.workbench.cards import Card
from game.workbench.own_code.findings import CallAndNotes

_FUNCTION = "function"
_TITLE = N_("How it is called")
_LABELS = {
    _FUNCTION: N_("Function"),
    "mode": N_("Mode"),
    "arguments": N_("Arguments"),
    "cells": N_("A cell is"),
    "walls": N_("The grid"),
    "moves": N_("Moves"),
    "pegs": N_("A peg is"),
    "rule": N_("Rule"),
    "promise": N_("Must find"),
}
_VALUES = {
    "row, column": N_("(row, column)"),
    "x, y": "(x, y)",
    "shortest": N_("The shortest"),
    "any": N_("Any answer"),
}
_MOST_FUNCTIONS = 12


class CallSettings:
    def __init__(
        self,
        code: Callable[[], OwnCode],
        calling: Callable[[], Calling | None],
        change: Callable[[OwnCode], None],
        functions: Callable[[OwnCode], Sequence[str]],
        words: Mapping[str, str],
        usual_options: Mapping[str, Sequence[str]],
    ) -> None:
        """`words` name the subject's values. `usual_options` serve while no call has worked."""
        self._code, self._calling, self._change = code, calling, change
        self._functions, self._words, self._usual = functions, {**_VALUES, **words}, usual_options
        self.is_open = False
        self.panel = SidePanel(_TITLE, self._fields, self.close)
        self._open = Command(
            N_("Change how it is called"), partial(setattr, self, "is_open", True), "pencil"
        )
        self._controls = {
            name: Field(label, self._dropdown(name, label)) for name, label in _LABELS.items()
        }
        forget = Command(
            N_("Let Stepwell choose"),
            lambda: change(replace(code(), function="", choices=())),
            "rotate-ccw",
        )
        self._forget = Field("", Strip([Button(forget)]))

    def close(self) -> bool:
        """Returns True if it was open."""
        was_open, self.is_open = self.is_open, False
        return was_open

    def card(self, notes: Sequence[str]) -> Card:
        call = calling.call if (calling := self._calling()) else "…"
        body = CallAndNotes(shortened(call, 90), " · ".join(notes))
        return Card("calling", _(_TITLE), body, [self._open], minor=True)

    def value_text(self, name: str) -> str:
        return self._text(name, self._value(name))

    def _fields(self) -> list[Field]:
        shown = (name for name in (_FUNCTION, *SETTINGS) if self._options(name))
        return [*map(self._controls.__getitem__, shown), self._forget]

    def _options(self, name: str) -> Sequence[str]:
        if name == _FUNCTION:
            return self._functions(self._code())[:_MOST_FUNCTIONS]
        if calling := self._calling():
            return calling.settings[name].options if name in calling.settings else ()
        return self._usual.get(name, ())

    def _value(self, name: str) -> str:
        code, calling = self._code(), self._calling()
        if name == _FUNCTION:
            return calling.function if calling else code.function
        return (calling and calling.value(name)) or dict(code.choices).get(name, "")

    def _text(self, name: str, value: str) -> str:
        if name == "walls":
            with suppress(ValueError, TypeError):
                wall, floor = map(repr, json.loads(value))
                return _("{wall} is a wall, {floor} is open").format(wall=wall, floor=floor)
        is_named = name != _FUNCTION and value in self._words
        return _(self._words[value]) if is_named else value or "–"

    def _choose(self, name: str, value: str) -> None:
        code = self._code()
        if name == _FUNCTION:
            self._change(replace(code, function=value, choices=()))
        else:
            self._change(replace(code.choosing(**{name: value}), function=self._value(_FUNCTION)))

    def _dropdown(self, name: str, label: str) -> Dropdown:
        def choice(value: str) -> Command:
            return Command(
                lambda: shortened(self._text(name, value), 48),
                partial(self._choose, name, value),
                chosen=lambda: self._value(name) == value,
            )

        return Dropdown(
            label,
            lambda anchor: Menu([list(map(choice, self._options(name)))], anchor),
            value=lambda: shortened(self.value_text(name), 22),
        )
