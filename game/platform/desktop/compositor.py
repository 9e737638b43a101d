"""Paints only the parts of a frame that differ from the frame before."""

from collections.abc import Iterable
from weakref import WeakKeyDictionary

import pygame

from game.platform.desktop.painter import is_solid, paint
from game.ui.display_list import Bitmap, DisplayList, Hairline, Operation, PixelBox, RoundedRect

_Parts = list[tuple[Operation, pygame.Rect]]
_MOST_AREAS = 400  # any more are painted as one
_MERGING_SLACK = 6000  # pixels, which take about as long to paint as one more area does


class _Index:
    """Where the items of a display list are. An inner list is replaced by its own index."""

    def __init__(self, operations: DisplayList) -> None:
        self.items: list[Operation | _Index] = []
        self.areas: list[pygame.Rect] = []  # one for each item
        self.inner: dict[int, _Index] = {}  # by place
        # Hairlines come out differently where a clip cuts them, so these are painted in one piece.
        self.indivisible: list[pygame.Rect] = []
        for item in operations.items:
            if isinstance(item, DisplayList):
                inner = _INDEXES.get(item) or _INDEXES.setdefault(item, _Index(item))
                self.inner[len(self.items)] = inner
                self.items.append(inner)
                self.areas.append(inner.area)
                self.indivisible += inner.indivisible
                continue
            sprite, x, y, _opacity, clip = item
            self.items.append(item)
            self.areas.append(pygame.Rect((x, y), sprite.size).clip(clip))
            if type(sprite) is Hairline:
                self.indivisible.append(self.areas[-1])
        areas = list(filter(None, self.areas))
        self.area: pygame.Rect = areas[0].unionall(areas) if areas else pygame.Rect(0, 0, 0, 0)

    def gather(self, area: pygame.Rect, uncovered: list[pygame.Rect], visible: _Parts) -> bool:
        """Adds what is in an area to `visible`, front first. Returns True once it is all hidden.

        It takes a bitmap out of `uncovered`, so that nothing is painted under that.
        """
        for place in reversed(area.collidelistall(self.areas)):
            if isinstance(item := self.items[place], _Index):
                if item.gather(area, uncovered, visible):
                    return True
                continue
            bounds = self.areas[place]
            for each in uncovered:
                if part := bounds.clip(each):
                    visible.append((item, part))
            if bounds.contains(area):
                if _hides(item, area):
                    return True
            elif type(item[0]) is Bitmap and item[3] >= 1 and len(uncovered) == 1:
                uncovered[:] = _around(bounds.clip(area), area)
        return False


_Item = Operation | _Index
_INDEXES = WeakKeyDictionary[DisplayList, _Index]()


class Compositor:
    """Paints the frames of one screen, whose surface must still hold the last frame."""

    def __init__(self) -> None:
        self._last: _Index | None = None
        self._target: object = None

    def forget(self) -> None:
        """Makes the next frame paint everything."""
        self._last = None

    def paint(
        self, surface: pygame.Surface, frame: DisplayList, damage: Iterable[PixelBox]
    ) -> list[pygame.Rect]:
        """Returns the areas that it painted. `damage` is where a bitmap was changed in place."""
        index = _Index(frame)
        last, self._last = self._last, index
        target, self._target = self._target, (surface, surface.get_size())
        if last is None or target != self._target:
            areas = [surface.get_rect()]
        else:
            changed = [*_differences(last, index), *map(pygame.Rect, damage)]
            areas = _merged(list(filter(None, changed)))
        if index.indivisible:
            areas = _joined_with(index.indivisible[0].unionall(index.indivisible), areas)
        for area in areas:
            visible: _Parts = []
            index.gather(area, [area], visible)
            for operation, part in reversed(visible):
                paint(surface, operation, part)
        surface.set_clip(None)
        return areas


def _hides(operation: Operation, area: pygame.Rect) -> bool:
    """Says whether an operation is opaque all over an area that is within its bounds."""
    sprite, x, y, opacity, _clip = operation
    if type(sprite) is RoundedRect and opacity >= 1 and is_solid(sprite):
        return pygame.Rect((x, y), sprite.size).inflate(0, -2 * sprite.radius).contains(area)
    return type(sprite) is Bitmap and opacity >= 1


def _around(inner: pygame.Rect, outer: pygame.Rect) -> list[pygame.Rect]:
    """Returns the strips of `outer` above, below, left and right of `inner`."""
    return [
        pygame.Rect(outer.x, outer.y, outer.w, inner.y - outer.y),
        pygame.Rect(outer.x, inner.bottom, outer.w, outer.bottom - inner.bottom),
        pygame.Rect(outer.x, inner.y, inner.x - outer.x, inner.h),
        pygame.Rect(inner.right, inner.y, outer.right - inner.right, inner.h),
    ]


def _differences(last: _Index, frame: _Index) -> list[pygame.Rect]:
    """Returns the areas of the items that were added, removed or reordered."""
    opened, old_lists, new_lists = set[_Index](), {*last.inner.values()}, {*frame.inner.values()}
    # A list that only one frame has is opened, since most of its items may be the same.
    while changed_lists := (old_lists ^ new_lists) - opened:
        opened |= changed_lists
        for each in changed_lists:
            (old_lists if each in old_lists else new_lists).update(each.inner.values())
    (old, old_areas), (new, new_areas) = _flattened(last, opened), _flattened(frame, opened)
    if old == new:
        return []
    first_places = dict(zip(old[::-1], range(len(old))[::-1], strict=True))
    changed, following = [], 0
    for place, area in zip(map(first_places.get, new), new_areas, strict=True):
        if place == following:
            following += 1
        elif place is None or place < following:
            changed.append(area)
        else:
            changed += old_areas[following:place]
            following = place + 1
    return changed + old_areas[following:]


def _flattened(index: _Index, opened: set[_Index]) -> tuple[list[_Item], list[pygame.Rect]]:
    items, areas = index.items[:], index.areas[:]
    for place, inner in reversed(index.inner.items()):
        if inner in opened:
            items[place : place + 1], areas[place : place + 1] = _flattened(inner, opened)
    return items, areas


def _merged(areas: list[pygame.Rect]) -> list[pygame.Rect]:
    """Joins areas that overlap, where that adds little. The rest may still overlap."""
    if len(areas) > _MOST_AREAS:
        return [areas[0].unionall(areas)]
    merged: list[pygame.Rect] = []
    for area in sorted(areas, key=lambda area: -area.w * area.h):
        for index in area.collidelistall(merged):
            other, union = merged[index], merged[index].union(area)
            if union.w * union.h <= other.w * other.h + area.w * area.h + _MERGING_SLACK:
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
