"""The mazes that carve a spanning tree of rooms out of solid wall."""

from array import array
from collections.abc import Iterator
from itertools import count

import numpy as np

from game.algorithms.grid.board import FLOOR, WALL
from game.algorithms.grid.mazes.site import TRAIL, Change, Site

_MOST_ROOMS_WITH_TRAIL = 5000


def binary_tree(site: Site) -> Iterator[Change]:
    for room in range(site.rooms):
        if up_or_left := [each for each in site.neighbours(room) if each < room]:
            yield site.door(room, site.pick(up_or_left)), FLOOR
        yield site.cell(room), FLOOR


def backtracker(site: Site) -> Iterator[Change]:
    visited, stack = bytearray(site.rooms), [site.pick(range(site.rooms))]
    visited[stack[0]] = True
    yield site.cell(stack[0]), FLOOR
    while stack:
        if fresh := [each for each in site.neighbours(stack[-1]) if not visited[each]]:
            stack.append(site.pick(fresh))
            visited[stack[-1]] = True
            yield from site.tunnel(stack[-2], stack[-1])
        else:
            stack.pop()
            yield from site.pause()


def prim(site: Site) -> Iterator[Change]:
    visited, first = bytearray(site.rooms), site.pick(range(site.rooms))
    visited[first] = True
    yield site.cell(first), FLOOR
    doors = [(first, each) for each in site.neighbours(first)]
    while doors:
        inside, room = site.take(doors)
        if not visited[room]:
            visited[room] = True
            yield from site.tunnel(inside, room)
            doors += [(room, each) for each in site.neighbours(room) if not visited[each]]
        else:
            yield from site.pause()


def kruskal(site: Site) -> Iterator[Change]:
    # Two doors for each room, right and down, drawn one at a time: a shuffle would stall a frame.
    doors, regions, opened = _numbers(2 * site.rooms), _Regions(site.rooms), bytearray(site.rooms)
    while doors:
        room, down = divmod(site.take(doors), 2)
        neighbour = room + (site.columns if down else 1)
        exists = neighbour < site.rooms if down else neighbour % site.columns
        if exists and regions.join(room, neighbour):
            yield site.door(room, neighbour), FLOOR
            for each in room, neighbour:
                if not opened[each]:
                    opened[each] = True
                    yield site.cell(each), FLOOR
        else:
            yield from site.pause()


def eller(site: Site) -> Iterator[Change]:
    regions, entered_from_above = _Regions(site.rooms), set[int]()
    for first in range(0, site.rooms, site.columns):
        row = range(first, first + site.columns)
        last_row = row.stop == site.rooms
        for room in row:
            if room > first and (last_row or site.chance(0.5)) and regions.join(room - 1, room):
                yield site.door(room - 1, room), FLOOR
            if room not in entered_from_above:
                yield site.cell(room), FLOOR
        if last_row:
            return
        members: dict[int, list[int]] = {}
        for room in row:
            members.setdefault(regions.find(room), []).append(room)
        # Every region must go on down at least once, or it would be shut off.
        going_down = {site.pick(rooms) for rooms in members.values()}
        going_down |= {room for room in row if site.chance(0.25)}
        entered_from_above = {room + site.columns for room in going_down}
        for room in sorted(going_down):
            regions.join(room, room + site.columns)
            yield from site.tunnel(room, room + site.columns)


def wilson(site: Site) -> Iterator[Change]:
    in_maze, first = bytearray(site.rooms), site.pick(range(site.rooms))
    in_maze[first] = True
    yield site.cell(first), FLOOR
    # On a large board the wandering is too small to see, and too long to keep.
    shown, left_by = site.rooms <= _MOST_ROOMS_WITH_TRAIL, _numbers(site.rooms)
    start = 0
    while (start := in_maze.find(False, start)) >= 0:
        walk = [start]
        if shown:
            yield from _loop_erased_walk(site, walk, in_maze)
        else:
            yield from _unseen_walk(site, walk, in_maze, left_by)
        for index in range(len(walk) - 1, 0, -1):
            in_maze[walk[index - 1]] = True
            yield from site.tunnel(walk[index], walk[index - 1])


def _unseen_walk(
    site: Site, walk: list[int], in_maze: bytearray, left_by: "array[int]"
) -> Iterator[Change]:
    """Finds the same walk faster. The last way out of each room is the one that no loop erases."""
    room, columns, pick = walk[0], site.columns, site.pick
    offsets, last_inside = (-columns, columns, -1, 1), site.rooms - columns
    for steps in count(1):
        if in_maze[room]:
            break
        is_inside = columns <= room < last_inside and 0 < room % columns < columns - 1
        onward = room + pick(offsets) if is_inside else pick(site.neighbours(room))
        left_by[room] = room = onward
        if not steps % 2048:
            yield None
    while not in_maze[walk[-1]]:
        walk.append(left_by[walk[-1]])


def _loop_erased_walk(site: Site, walk: list[int], in_maze: bytearray) -> Iterator[Change]:
    """Extends the walk at random until it meets the maze, rubbing out each loop that it closes."""
    on_walk = set(walk)
    yield site.cell(walk[0]), TRAIL
    while not in_maze[walk[-1]]:
        room = site.pick(site.neighbours(walk[-1]))
        if room in on_walk:
            while walk[-1] != room:
                on_walk.remove(erased := walk.pop())
                yield site.cell(erased), WALL
                yield site.door(erased, walk[-1]), WALL
        else:
            yield site.door(walk[-1], room), TRAIL
            if not in_maze[room]:
                yield site.cell(room), TRAIL
            walk.append(room)
            on_walk.add(room)


class _Regions:
    """Which rooms are connected: union–find, with path halving."""

    def __init__(self, rooms: int) -> None:
        self._parents = _numbers(rooms)

    def find(self, room: int) -> int:
        parents = self._parents
        while parents[room] != room:
            parents[room] = parents[parents[room]]
            room = parents[room]
        return room

    def join(self, one: int, other: int) -> bool:
        """False if they were connected already."""
        older, newer = sorted((self.find(one), self.find(other)))
        self._parents[newer] = older
        return older != newer


def _numbers(length: int) -> "array[int]":
    return array("i", np.arange(length, dtype=np.intc).tobytes())
