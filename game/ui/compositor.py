"""Paints only the parts of a frame that differ from the frame before."""

from collections.abc import Iterable
from itertools import zip_longest

import pygame

from game.ui import display_list
from game.ui.display_list import DisplayList, Operation

_Item = Operation | DisplayList

_MOST_AREAS = 400  # any more are painted as one
_MERGING_SLACK = 6000  # pixels, which take about as long to paint as one more area does
_OPAQUE = (display_list.fill, display_list.blit_opaque)


class Compositor:
    """Paints the frames of one screen, whose surface must still hold the last frame."""

    def __init__(self) -> None:
        self._last: DisplayList | None = None
        self._target: object = None

    def forget(self) -> None:
        """Makes the next frame paint everything."""
        self._last = None

    def paint(
        self, surface: pygame.Surface, frame: DisplayList, damage: Iterable[pygame.Rect]
    ) -> list[pygame.Rect]:
        """Returns the areas that it painted. `damage` is where a picture was changed in place."""
        last, self._last = self._last, frame
        target, self._target = self._target, (surface, surface.get_size())
        if last is None or target != self._target:
            areas = [surface.get_rect()]
        else:
            areas = _merged([*_differences(last.items, frame.items), *damage])
        if whole := frame.indivisible:
            areas = _joined_with(whole, areas)
        for area in areas:
            _paint_area(surface, frame, area)
        surface.set_clip(None)
        return areas


def _paint_area(surface: pygame.Surface, frame: DisplayList, area: pygame.Rect) -> None:
    """Paints what is in an area, and skips what an opaque operation hides."""
    visible, uncovered = [], [area]
    for operation, bounds in frame.touching(area):
        visible += [(operation, part) for each in uncovered if (part := bounds.clip(each))]
        if operation[0] in _OPAQUE and bounds.contains(area):
            break
        if operation[0] is display_list.blit_opaque and len(uncovered) == 1:
            uncovered = _around(bounds.clip(area), area)
    for operation, clip in reversed(visible):
        display_list.run(surface, operation, clip)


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
        item.area if isinstance(item, DisplayList) else pygame.Rect(item[1])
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
