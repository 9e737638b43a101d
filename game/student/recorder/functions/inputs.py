"""Makes more inputs from a few examples, and says which inputs those examples suggest."""

import operator
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice, pairwise, permutations
from random import Random
from typing import Any

Arguments = Sequence[Any]

_LISTS = list, tuple, set, frozenset
_SIZED = str, dict, *_LISTS
_TRIES = 1500
_A_LITTLE = 2
_LARGEST_MADE = 12  # items
_WITH_A_LENGTH: list[Callable[[Any, Any], bool]] = [
    operator.eq,
    operator.le,
    operator.lt,
    lambda index, length: index == length - 1,
]


def size(value: Any) -> float:
    if isinstance(value, int | float):
        return abs(value) + 0.5 * (value < 0) if abs(value) < 1e300 else 1e300
    if isinstance(value, str) or not isinstance(value, _SIZED):
        return len(value) if isinstance(value, str) else 0
    return sum(10 + size(each) for each in value)


def extent(value: Any) -> Any:
    """Returns a number itself, or a length."""
    return len(value) if isinstance(value, _SIZED) else value if _is_number(value) else 0


class _Values:
    """What one parameter has been given, or the items of the lists that it has been given."""

    def __init__(self, shown: Sequence[Any], is_item: bool = False) -> None:
        self._shown, self._kinds = shown, {*map(type, shown)}
        lists = [each for each in shown if isinstance(each, _LISTS)]
        items = [item for each in lists for item in each]
        self._items = _Values(items, is_item=True) if items else None
        texts = [each for each in shown if isinstance(each, str)]
        self._letters = sorted({*"".join(texts)})
        # One letter is a name, such as a peg's. Signs suggest a syntax, such as a formula's.
        is_words = all(each.isalnum() or each == " " for each in self._letters)
        self._is_text = is_words and not is_item and any(len(each) > 1 for each in texts)
        extents = [*map(extent, shown)]
        self._least, self._most = min(extents), max(extents)
        # A zero in a list, such as a coin of 0, is seldom meant. Nor is a shorter row or pair.
        self._low = min(self._least, int(is_item))
        is_row = is_item or self._kinds == {tuple}
        self._is_record = bool(lists) and (
            (is_row and self._least == self._most)
            or any(len({*map(type, each)}) > 1 and isinstance(each, tuple) for each in lists)
        )
        self._is_sorted = any(len(each) > 1 for each in lists) and all(map(_is_sorted, lists))
        self._is_set = self._is_sorted and all(_is_sorted(each, operator.lt) for each in lists)
        self._is_square = bool(items) and all(map(_is_square, lists))
        self._is_matrix = not is_item and all(map(_is_matrix, shown))
        self._matrices: set[str] = set()  # that were made
        # Bits stay bits, and a first index or a total that always starts at 0 stays 0.
        is_bounded = self._most <= 1 if is_item else self._most == 0
        self._high = self._most + _A_LITTLE * (not is_bounded)
        if self._least < -1:  # which is no mere marker, so both signs are meant
            self._high = max(self._high, -self._least)

    def allows(self, value: Any) -> bool:
        if type(value) not in self._kinds:
            return False
        if value in self._shown:
            return True
        if self._is_matrix:
            return repr(value) in self._matrices
        if _is_number(value):
            return bool(self._low <= value <= self._high)
        if isinstance(value, str):
            return self._is_text and {*value} <= {*self._letters}
        if not isinstance(value, _LISTS) or self._is_record:
            return False
        if self._is_sorted and not _is_sorted(value, operator.lt if self._is_set else operator.le):
            return False
        if self._is_square and not _is_square(value):
            return False
        return all(self._items and self._items.allows(each) for each in value)

    def made(self, random: Random, scale: float) -> Any:
        """`scale` is from 0 to 1, and keeps the early inputs small."""
        like = random.choice(self._shown)
        if self._is_matrix:
            return self._made_matrix(like, random)
        if isinstance(like, float):
            return round(random.uniform(self._least / 2, self._most), 1) if scale > 0.2 else like
        if _is_number(like):
            top = self._high if random.random() < scale else min(self._high, 3 + 20 * scale)
            return random.randint(int(self._low), int(max(top, self._low)))
        length = random.randint(0, round(min(self._high, 2 + _LARGEST_MADE * scale)))
        if isinstance(like, str) and self._is_text:
            return "".join(random.choices(self._letters[: 2 + int(30 * scale)], k=length))
        if not (isinstance(like, _LISTS) and self._items) or self._is_record:
            return like
        items = [self._items.made(random, scale) for _item in range(length)]
        if self._is_sorted:
            items.sort()
        if self._is_set:
            items = [each for at, each in enumerate(items) if each not in items[:at]]
        return type(like)(items)

    def _made_matrix(self, like: Any, random: Random) -> Any:
        """It has the shape of the example's first rows, and stays square or sorted."""
        count, most = random.randint(1, len(like)), max(chain(*like)) + _A_LITTLE
        widths = [count if self._is_square else len(row) for row in like[:count]]
        cells = [random.randint(1, most) for _cell in range(sum(widths))]
        if all(map(_is_sorted, like)):
            cells = sorted(random.sample(range(1, most + len(cells)), len(cells)))
        rest = iter(cells)
        self._matrices.add(repr(rows := [[*islice(rest, width)] for width in widths]))
        return rows


class Domain:
    """`reached` are the calls that the solution made itself, which show more of what is meant."""

    def __init__(self, examples: Sequence[Arguments], reached: Sequence[Arguments]) -> None:
        self._examples = examples
        self._values = [_Values(column) for column in zip(*examples, strict=True)]
        known = [*examples, *filter(self._has_the_types, reached)]
        self._floors = [min(1, *map(extent, column)) for column in zip(*known, strict=True)]
        self._relations = [
            (first, second, relation)
            for first, second in permutations(range(len(self._values)), 2)
            for relation in _relations(examples[0][first], examples[0][second])
            if all(_holds(relation, each[first], each[second]) for each in known)
        ]

    def allows(self, arguments: Arguments) -> bool:
        return self._has_the_types(arguments) and all(
            _holds(relation, arguments[first], arguments[second])
            for first, second, relation in self._relations
        )

    def is_certain(self, arguments: Arguments) -> bool:
        """A zero, an empty list or a repeated item may not be meant, unless it has been seen."""
        return all(map(operator.ge, map(extent, arguments), self._floors)) and all(
            any(_repeats(example[at]) for example in self._examples)
            for at, each in enumerate(arguments)
            if _repeats(each)
        )

    def has_new_nothing(self, arguments: Arguments) -> bool:
        """Says whether it has a zero or an empty value where no example has one."""
        columns = zip(arguments, *self._examples, strict=True)
        return any(not each and all(shown) for each, *shown in columns)

    def made(self) -> Iterator[Arguments]:
        random = Random(0)
        for number in range(_TRIES):
            made = [each.made(random, number / _TRIES) for each in self._values]
            if number % 3 == 0:  # it differs from an example in one place
                changed, example = random.randrange(len(made) or 1), random.choice(self._examples)
                made = [made[at] if at == changed else each for at, each in enumerate(example)]
            yield made

    def _has_the_types(self, arguments: Arguments) -> bool:
        return len(arguments) == len(self._values) and all(
            map(_Values.allows, self._values, arguments)
        )


def _relations(first: Any, second: Any) -> Sequence[Callable[[Any, Any], bool]]:
    """Returns what may tie two arguments, such as an index and its list, or k and n."""
    if isinstance(second, _SIZED) and _is_number(first):
        return _WITH_A_LENGTH
    if isinstance(first, _SIZED) and isinstance(second, _SIZED):
        return [operator.eq]
    return [operator.le] if _is_number(first) and _is_number(second) else []


def _holds(relation: Callable[[Any, Any], bool], first: Any, second: Any) -> bool:
    return relation(extent(first), extent(second))


def _repeats(items: object) -> bool:
    return isinstance(items, list | tuple) and len({*map(repr, items)}) < len(items)


def _is_number(value: object) -> bool:
    return type(value) in (int, float)


def _is_sorted(items: Any, order: Callable[[Any, Any], bool] = operator.le) -> bool:
    try:
        return isinstance(items, list | tuple) and all(order(*each) for each in pairwise(items))
    except TypeError:
        return False


def _is_matrix(rows: Any) -> bool:
    """Says whether its cells seem free. A zero suggests a maze, and symmetry suggests distances."""
    if type(rows) is not list or len(rows) < 2 or {*map(type, rows)} != {list}:
        return False
    cells, columns = [*chain(*rows)], [*map(list, zip(*rows, strict=False))]
    if {*map(type, cells)} != {int} or min(cells) < 1 or max(cells) < 2 or columns == rows:
        return False
    # Sorted rows alone suggest intervals or edges.
    return all(map(_is_sorted, columns)) or not all(map(_is_sorted, rows))


def _is_square(rows: Any) -> bool:
    return all(isinstance(row, _LISTS) and len(row) == len(rows) for row in rows)
