"""The mazes that carve a spanning tree of rooms out of solid wall."""

from array import array
from collections.abc import Iterator
from itertools import count

import numpy as np

from game.subjects.grid.model.board import FLOOR, WALL
from game.subjects.grid.model.mazes.maze_grid import TRAIL, Change, MazeGrid

_MOST_ROOMS_WITH_TRAIL = 5000


def binary_tree(grid: MazeGrid) -> Iterator[Change]:
    for room in range(grid.rooms):
        if up_or_left := [each for each in grid.neighbours(room) if each < room]:
            yield grid.door(room, grid.pick(up_or_left)), FLOOR
        yield grid.cell(room), FLOOR


def backtracker(grid: MazeGrid) -> Iterator[Change]:
    visited, stack = bytearray(grid.rooms), [grid.pick(range(grid.rooms))]
    visited[stack[0]] = True
    yield grid.cell(stack[0]), FLOOR
    while stack:
        if unvisited := [each for each in grid.neighbours(stack[-1]) if not visited[each]]:
            stack.append(grid.pick(unvisited))
            visited[stack[-1]] = True
            yield from grid.tunnel(stack[-2], stack[-1])
        else:
            stack.pop()
            yield from grid.pause()


def prim(grid: MazeGrid) -> Iterator[Change]:
    visited, first = bytearray(grid.rooms), grid.pick(range(grid.rooms))
    visited[first] = True
    yield grid.cell(first), FLOOR
    doors = [(first, each) for each in grid.neighbours(first)]
    while doors:
        inside, room = grid.take(doors)
        if not visited[room]:
            visited[room] = True
            yield from grid.tunnel(inside, room)
            doors += [(room, each) for each in grid.neighbours(room) if not visited[each]]
        else:
            yield from grid.pause()


def kruskal(grid: MazeGrid) -> Iterator[Change]:
    # Each room has two doors, right and down. Pick one at a time: a shuffle would delay a frame.
    doors = _index_array(2 * grid.rooms)
    regions, opened = _DisjointSets(grid.rooms), bytearray(grid.rooms)
    while doors:
        room, down = divmod(grid.take(doors), 2)
        neighbour = room + (grid.columns if down else 1)
        exists = neighbour < grid.rooms if down else neighbour % grid.columns
        if exists and regions.join(room, neighbour):
            yield grid.door(room, neighbour), FLOOR
            for each in room, neighbour:
                if not opened[each]:
                    opened[each] = True
                    yield grid.cell(each), FLOOR
        else:
            yield from grid.pause()


def eller(grid: MazeGrid) -> Iterator[Change]:
    regions, entered_from_above = _DisjointSets(grid.rooms), set[int]()
    for first in range(0, grid.rooms, grid.columns):
        row = range(first, first + grid.columns)
        last_row = row.stop == grid.rooms
        for room in row:
            if room > first and (last_row or grid.chance(0.5)) and regions.join(room - 1, room):
                yield grid.door(room - 1, room), FLOOR
            if room not in entered_from_above:
                yield grid.cell(room), FLOOR
        if last_row:
            return
        members: dict[int, list[int]] = {}
        for room in row:
            members.setdefault(regions.find(room), []).append(room)
        # Every region needs at least one door down, or it would be disconnected.
        going_down = {grid.pick(rooms) for rooms in members.values()}
        going_down |= {room for room in row if grid.chance(0.25)}
        entered_from_above = {room + grid.columns for room in going_down}
        for room in sorted(going_down):
            regions.join(room, room + grid.columns)
            yield from grid.tunnel(room, room + grid.columns)


def wilson(grid: MazeGrid) -> Iterator[Change]:
    in_maze, first = bytearray(grid.rooms), grid.pick(range(grid.rooms))
    in_maze[first] = True
    yield grid.cell(first), FLOOR
    # On a large board the random walk is too small to see, and too long to store.
    shows_trail, last_exit = grid.rooms <= _MOST_ROOMS_WITH_TRAIL, _index_array(grid.rooms)
    start = 0
    while (start := in_maze.find(False, start)) >= 0:
        walk = [start]
        if shows_trail:
            yield from _loop_erased_walk(grid, walk, in_maze)
        else:
            yield from _walk_without_trail(grid, walk, in_maze, last_exit)
        for index in range(len(walk) - 1, 0, -1):
            in_maze[walk[index - 1]] = True
            yield from grid.tunnel(walk[index], walk[index - 1])


def _walk_without_trail(
    grid: MazeGrid, walk: list[int], in_maze: bytearray, last_exit: "array[int]"
) -> Iterator[Change]:
    """Extends the walk as `_loop_erased_walk` does, but faster and with no trail.

    It stores only the last exit from each room, because no loop erases that one.
    """
    room, columns, pick = walk[0], grid.columns, grid.pick
    offsets, last_inside = (-columns, columns, -1, 1), grid.rooms - columns
    for steps in count(1):
        if in_maze[room]:
            break
        is_inside = columns <= room < last_inside and 0 < room % columns < columns - 1
        onward = room + pick(offsets) if is_inside else pick(grid.neighbours(room))
        last_exit[room] = room = onward
        if not steps % 2048:
            yield None
    while not in_maze[walk[-1]]:
        walk.append(last_exit[walk[-1]])


def _loop_erased_walk(grid: MazeGrid, walk: list[int], in_maze: bytearray) -> Iterator[Change]:
    """Extends the walk at random until it meets the maze, erasing each loop that it makes."""
    on_walk = set(walk)
    yield grid.cell(walk[0]), TRAIL
    while not in_maze[walk[-1]]:
        room = grid.pick(grid.neighbours(walk[-1]))
        if room in on_walk:
            while walk[-1] != room:
                on_walk.remove(erased := walk.pop())
                yield grid.cell(erased), WALL
                yield grid.door(erased, walk[-1]), WALL
        else:
            yield grid.door(walk[-1], room), TRAIL
            if not in_maze[room]:
                yield grid.cell(room), TRAIL
            walk.append(room)
            on_walk.add(room)


class _DisjointSets:
    """The sets of connected rooms: union–find, with path halving."""

    def __init__(self, rooms: int) -> None:
        self._parents = _index_array(rooms)

    def find(self, room: int) -> int:
        parents = self._parents
        while parents[room] != room:
            parents[room] = parents[parents[room]]
            room = parents[room]
        return room

    def join(self, one: int, other: int) -> bool:
        """Connects two rooms' regions, and says whether they were separate before."""
        older, newer = sorted((self.find(one), self.find(other)))
        self._parents[newer] = older
        return older != newer


def _index_array(length: int) -> "array[int]":
    return array("i", np.arange(length, dtype=np.intc).tobytes())
