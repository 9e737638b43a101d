"""Writes a user's values as short text, and tells whether two of them are the same.

A value can be huge or hold itself, and its own repr can be slow or can raise.
"""

import math
import sys
from collections import deque
from collections.abc import Collection, Iterable
from contextlib import suppress
from time import perf_counter
from types import MemberDescriptorType
from typing import Any

from game.student.recorder.protocol import MOST_OUTPUT

LONGEST = 60  # characters
_SLOWEST_REPR = 0.02  # seconds
_MOST_ITEMS_COMPARED = 2000
_DEEPEST, _MOST_FIELDS = 20, 3
_PLAIN = {int, float, bool, str, bytes, complex, range, type(None)}
_BRACKETS: dict[type, tuple[str, str]] = {
    list: ("[", "]"),
    tuple: ("(", ")"),
    set: ("{", "}"),
    frozenset: ("frozenset({", "})"),
    dict: ("{", "}"),
    deque: ("deque([", "])"),
}
_CONTAINERS = list, tuple, set, frozenset, dict, deque
_PAYLOADS = "val", "value", "data", "key", "item", "name"  # of a node in a list or a tree


class OutOfBudget(BaseException):
    """Stops user code that runs too long while it is not being recorded."""


def clipped(text: str, room: int = LONGEST) -> str:
    text = text if len(text) <= room else text[: room - 1] + "…"
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


class Describer:
    def __init__(self) -> None:
        self._troublesome: set[type] = set()
        self._alive: dict[int, object] = {}  # so that no later object gets the same id
        self._items_left = 0

    def brief(self, value: Any, room: int = LONGEST) -> str:
        kind = type(value)
        if kind is int:
            return str(value) if value.bit_length() < 190 else _huge(value)
        if kind is str or kind is bytes:
            return clipped(repr(value[:room]), room)
        if kind in _BRACKETS and value:
            return self._items(value, room)
        return clipped(self._own_repr(value), room)

    def in_full(self, value: object) -> str:
        text, users_limit = None, sys.get_int_max_str_digits()
        sys.set_int_max_str_digits(200_000)
        if type(value).__repr__ is not object.__repr__:
            with suppress(Exception, OutOfBudget):
                text = repr(value).encode(errors="replace").decode()
        sys.set_int_max_str_digits(users_limit)
        if text is None:
            return self.brief(value)
        return text if len(text) <= MOST_OUTPUT else text[:MOST_OUTPUT] + "…"

    def error(self, error: BaseException) -> str:
        message = ""
        with suppress(Exception, OutOfBudget):
            message = clipped(str(error), 300)
        return type(error).__name__ + (f": {message}" if message else "")

    def fingerprint(self, values: tuple[Any, ...]) -> object:
        """Returns something small that is equal for arguments that are the same now."""
        self._items_left = _MOST_ITEMS_COMPARED
        return hash(self._frozen(values, 0))

    def _frozen(self, value: Any, depth: int) -> str:
        kind = type(value)
        if kind in _PLAIN:
            return hex(value) if kind is int else f"s{hash(value)}" if kind is str else repr(value)
        if isinstance(value, _CONTAINERS) and len(value) <= self._items_left and depth < _DEEPEST:
            self._items_left -= len(value)
            items = value.items() if isinstance(value, dict) else value
            parts = [self._frozen(item, depth + 1) for item in items]
            ordered = sorted(parts) if isinstance(value, set | frozenset) else parts
            return f"{kind.__name__}({','.join(ordered)})"
        self._alive[id(value)] = value
        return f"@{id(value)}" + (f"+{len(value)}" if isinstance(value, _CONTAINERS) else "")

    def _items(self, items: Collection[Any], room: int) -> str:
        opening, closing = _BRACKETS[type(items)]
        room, parts = room - len(opening) - len(closing), []
        pairs: Iterable[Any] = items.items() if isinstance(items, dict) else items
        for item in pairs:
            if room < 4:
                parts.append("…")
                break
            if isinstance(items, dict):
                key = self.brief(item[0], room)
                text = f"{key}: {self.brief(item[1], max(4, room - len(key) - 2))}"
            else:
                text = self.brief(item, room)
            parts.append(text)
            room -= len(text) + 2
        comma = "," * (type(items) is tuple and len(items) == 1)
        return f"{opening}{', '.join(parts)}{comma}{closing}"

    def _own_repr(self, value: object) -> str:
        kind = type(value)
        if kind in _PLAIN:
            return repr(value)
        if kind in self._troublesome:
            return f"<{kind.__name__}>"
        began = perf_counter()
        try:
            text = self._without_address(value)
        except (Exception, OutOfBudget):
            began, text = -math.inf, f"<{kind.__name__}>"
        if perf_counter() - began > _SLOWEST_REPR:
            self._troublesome.add(kind)
        return text

    def _without_address(self, value: object) -> str:
        if type(value).__repr__ is not object.__repr__:
            return str(getattr(value, "__name__", "")) if callable(value) else repr(value)
        fields = {name: getattr(value, name, None) for name in _slots(type(value))}
        fields |= getattr(value, "__dict__", {})
        plain = {name: it for name, it in fields.items() if type(it) in _PLAIN and it is not None}
        shown = [plain[name] for name in _PAYLOADS if name in plain][:1] or list(plain.values())
        words = [type(value).__name__, *(self.brief(each, 20) for each in shown[:_MOST_FIELDS])]
        return " ".join(words) if shown else f"<{words[0]}>"


def _slots(kind: type) -> list[str]:
    return [name for name, it in vars(kind).items() if isinstance(it, MemberDescriptorType)]


def _huge(number: int) -> str:
    exponent, fraction = divmod(math.log10(abs(number)), 1)
    return f"≈{'-' * (number < 0)}{10**fraction:.3f}e{exponent:.0f}"
