"""Gives each call of a recording a span across the tree, in characters, as the calls arrive.

A call's span holds those of its children and its own label, so no two nodes can overlap.
"""

from array import array
from functools import lru_cache

LONGEST_LABEL = 34  # characters in a node
_MARGIN = 4
_NARROWEST = 8
_OPEN = -1


class Spans:
    def __init__(self) -> None:
        self.left, self.width = array("i"), array("i")  # `width` is that of its own node
        self.levels: list[array[int]] = []  # the calls at each depth, from left to right
        self._right = array("i")
        self._end = 0

    def right(self, call: int) -> int:
        """Returns where a span ends. That of an open call grows as its children arrive."""
        if (right := self._right[call]) == _OPEN:
            return max(self._end, self.left[call] + self.width[call])
        return right

    def open(self, depth: int, label: str) -> None:
        if depth == len(self.levels):
            self.levels.append(array("i"))
        self.levels[depth].append(len(self.left))
        self.left.append(self._end)
        self.width.append(_width_of(label))
        self._right.append(_OPEN)

    def close(self, call: int, result: str) -> None:
        self.width[call] = width = max(self.width[call], _width_of(result))
        if (spare := self.left[call] + width - self._end) > 0:
            # This centres its descendants. Only a narrow subtree moves, so it can't happen often.
            for descendant in range(call + 1, len(self.left)):
                self.left[descendant] += spare // 2
                self._right[descendant] += spare // 2
            self._end += spare
        self._right[call] = self._end


@lru_cache(maxsize=4096)
def _width_of(text: str) -> int:
    wide = 0 if text.isascii() else sum(character >= "\u2e80" for character in text)
    return max(_NARROWEST, (min(len(text) + wide, LONGEST_LABEL) + _MARGIN + 1) // 2 * 2)
