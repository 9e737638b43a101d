"""The modules that a CS188 search imports, for a file that doesn't have them beside it."""

from collections import defaultdict
from collections.abc import Callable
from heapq import heapify, heappop, heappush
from types import ModuleType
from typing import Any, ClassVar, NoReturn


class Stack:
    def __init__(self) -> None:
        self.list: Any = []

    def push(self, item: Any) -> None:
        self.list.append(item)

    def pop(self) -> Any:
        return self.list.pop()

    def isEmpty(self) -> bool:
        return not self.list

    is_empty = isEmpty


class Queue(Stack):
    def push(self, item: Any) -> None:
        self.list.insert(0, item)  # the newest first, as students who look inside it expect


class PriorityQueue:
    """Of items with the same priority, the oldest leaves first."""

    def __init__(self) -> None:
        self.heap: list[tuple[Any, int, Any]] = []
        self.count = 0

    def push(self, item: Any, priority: Any) -> None:
        heappush(self.heap, (priority, self.count, item))
        self.count += 1

    def pop(self) -> Any:
        return heappop(self.heap)[2]

    def update(self, item: Any, priority: Any) -> None:
        """Adds an item, or lowers the priority of one that is waiting."""
        place = next((at for at, entry in enumerate(self.heap) if entry[2] == item), None)
        if place is None:
            PriorityQueue.push(self, item, priority)
        elif priority < self.heap[place][0]:
            self.heap[place] = priority, self.heap[place][1], item
            heapify(self.heap)

    def isEmpty(self) -> bool:
        return not self.heap

    is_empty = isEmpty


class PriorityQueueWithFunction(PriorityQueue):
    def __init__(self, priority: Callable[[Any], Any]) -> None:
        super().__init__()
        self._priority = priority

    def push(self, item: Any, priority: Any = None) -> None:
        super().push(item, self._priority(item))


class Counter(defaultdict[Any, Any]):
    def __init__(self) -> None:
        super().__init__(int)


class Directions:
    NORTH, EAST, SOUTH, WEST, STOP = "North", "East", "South", "West", "Stop"
    REVERSE: ClassVar = {NORTH: SOUTH, SOUTH: NORTH, EAST: WEST, WEST: EAST, STOP: STOP}
    LEFT: ClassVar = {NORTH: WEST, WEST: SOUTH, SOUTH: EAST, EAST: NORTH, STOP: STOP}
    RIGHT: ClassVar = {turned: facing for facing, turned in LEFT.items()}


def manhattanDistance(a: tuple[int, int], b: tuple[int, int]) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def raiseNotDefined() -> NoReturn:
    raise NotImplementedError("util.raiseNotDefined() was called")


def course_modules() -> dict[str, ModuleType]:
    queues = Stack, Queue, PriorityQueue, PriorityQueueWithFunction
    contents: dict[str, tuple[Any, ...]] = {
        "util": (*queues, Counter, manhattanDistance, raiseNotDefined),
        "game": (Directions,),
    }
    modules = {name: ModuleType(name) for name in contents}
    for name, members in contents.items():
        vars(modules[name]).update({member.__name__: member for member in members})
    return modules
