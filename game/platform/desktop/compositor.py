"""Paints only the parts of a frame that differ from the frame before."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from weakref import WeakKeyDictionary

import pygame

from game.platform.desktop.painter import is_solid, paint
from game.ui.display_list import Bitmap, DisplayList, Hairline, Operation, PixelBox, RoundedRect

_Item = Operation | DisplayList
_MOST_AREAS = 400  # any more are painted as one
_MERGING_SLACK = 6000  # pixels, which take about as long to paint as one more area does


class _Index:
    """Where the items of a display list are."""

    def __init__(self, operations: DisplayList) -> None:
        self.items: list[Operation | _Index] = []
        self.areas: list[pygame.Rect] = []  # one for each item
        # Hairlines come out differently where a clip cuts them, so these are painted in one piece.
        self.indivisible: list[pygame.Rect] = []
        for item in operations.items:
            if isinstance(item, DisplayList):
                self.items.append(inner := _index_of(item))
                self.areas.append(inner.area)
                self.indivisible += inner.indivisible
            else:
                self.items.append(item)
                self.areas.append(area := pygame.Rect(item[1:3], item[0].size).clip(item[4]))
                if type(item[0]) is Hairline:
                    self.indivisible.append(area)
        areas = [area for area in self.areas if area]
        self.area: pygame.Rect = areas[0].unionall(areas) if areas else pygame.Rect(0, 0, 0, 0)

    def touching(self, area: pygame.Rect) -> Iterator[tuple[Operation, pygame.Rect]]:
        """Yields each operation that touches an area, with its own area, front first."""
        for index in reversed(area.collidelistall(self.areas)):
            if isinstance(item := self.items[index], _Index):
                yield from item.touching(area)
            else:
                yield item, self.areas[index]


_INDEXES = WeakKeyDictionary[DisplayList, _Index]()


def _index_of(operations: DisplayList) -> _Index:
    if (index := _INDEXES.get(operations)) is None:
        index = _INDEXES[operations] = _Index(operations)
    return index


class Compositor:
    """Paints the frames of one screen, whose surface must still hold the last frame."""

    def __init__(self) -> None:
        self._last: DisplayList | None = None
        self._target: object = None

    def forget(self) -> None:
        """Makes the next frame paint everything."""
        self._last = None

    def paint(
        self, surface: pygame.Surface, frame: DisplayList, damage: Iterable[PixelBox]
    ) -> list[pygame.Rect]:
        """Returns the areas that it painted. `damage` is where a bitmap was changed in place."""
        last, self._last, index = self._last, frame, _index_of(frame)
        target, self._target = self._target, (surface, surface.get_size())
        if last is None or target != self._target:
            areas = [surface.get_rect()]
        else:
            changed = [*_differences(last.items, frame.items), *map(pygame.Rect, damage)]
            areas = _merged([area for area in changed if area])
        if index.indivisible:
            areas = _joined_with(index.indivisible[0].unionall(index.indivisible), areas)
        for area in areas:
            _paint_area(surface, index, area)
        surface.set_clip(None)
        return areas


def _paint_area(surface: pygame.Surface, frame: _Index, area: pygame.Rect) -> None:
    """Paints what is in an area, and skips what an opaque operation hides."""
    visible, uncovered = [], [area]
    for operation, bounds in frame.touching(area):
        visible += [(operation, part) for each in uncovered if (part := bounds.clip(each))]
        sprite, x, y, opacity, _clip = operation
        if opacity < 1:
            continue
        if type(sprite) is Bitmap:
            if bounds.contains(area):
                break
            uncovered = _around(bounds.clip(area), area) if len(uncovered) == 1 else uncovered
        elif type(sprite) is RoundedRect and bounds.contains(area):
            middle = pygame.Rect((x, y), sprite.size).inflate(0, -2 * sprite.radius)
            if middle.contains(area) and is_solid(sprite):
                break
    for operation, part in reversed(visible):
        paint(surface, operation, part)


def _around(inner: pygame.Rect, outer: pygame.Rect) -> list[pygame.Rect]:
    """Returns the strips of `outer` above, below, left and right of `inner`."""
    return [
        pygame.Rect(outer.x, outer.y, outer.w, inner.y - outer.y),
        pygame.Rect(outer.x, inner.bottom, outer.w, outer.bottom - inner.bottom),
        pygame.Rect(outer.x, inner.y, inner.x - outer.x, inner.h),
        pygame.Rect(inner.right, inner.y, outer.right - inner.right, inner.h),
    ]


def _size(area: pygame.Rect) -> int:
    return area.w * area.h


def _differences(old: list[_Item], new: list[_Item]) -> list[pygame.Rect]:
    """Returns the areas of the items that were added, removed or reordered."""
    while True:
        common = set(old).intersection(new)
        changed = [item for item in old + new if item not in common]
        if not any(type(item) is DisplayList for item in changed):
            break
        old, new = _expanded(old, common), _expanded(new, common)
    old, new = ([item for item in items if item in common] for items in (old, new))
    if old != new:
        changed += [item for pair in zip_longest(old, new) if pair[0] != pair[1] for item in pair]
    return [
        _index_of(item).area
        if isinstance(item, DisplayList)
        else pygame.Rect(item[1:3], item[0].size).clip(item[4])
        for item in changed
        if item
    ]


def _expanded(items: list[_Item], common: set[_Item]) -> list[_Item]:
    """Replaces each changed list with its items, since most of them may be the same."""
    expanded: list[_Item] = []
    for item in items:
        if isinstance(item, DisplayList) and item not in common:
            expanded += item.items
        else:
            expanded.append(item)
    return expanded


def _merged(areas: list[pygame.Rect]) -> list[pygame.Rect]:
    """Joins areas that overlap, where that adds little. The rest may still overlap."""
    if len(areas) > _MOST_AREAS:
        return [areas[0].unionall(areas)]
    merged: list[pygame.Rect] = []
    for area in sorted(areas, key=_size, reverse=True):
        for index in area.collidelistall(merged):
            other, union = merged[index], merged[index].union(area)
            if _size(union) <= _size(other) + _size(area) + _MERGING_SLACK:
                merged[index] = union
                break
        else:
            merged.append(area)
    return merged


def _joined_with(whole: pygame.Rect, areas: list[pygame.Rect]) -> list[pygame.Rect]:
    """Replaces the areas that touch `whole` with one that holds them and it."""
    touching = [area for area in areas if area.colliderect(whole)]
    others = [area for area in areas if not area.colliderect(whole)]
    return [*others, whole.unionall(touching)] if touching else areas
