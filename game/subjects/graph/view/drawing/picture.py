"""What is to be shown on a graph, and what any way of drawing one offers its stage."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from game.ui.camera import ViewTransform
from game.ui.canvas import Canvas
from game.ui.geometry import Point, Rect

UNSEEN, WAITING, EXPANDED = range(3)
NO_PARENT = -1


class Part(NamedTuple):
    """A node or an edge, by its index."""

    index: int  # type: ignore[assignment]
    is_edge: bool = False


class Picture(NamedTuple):
    key: object  # is equal for pictures of one graph that differ only by `phase`
    start: int
    goals: Sequence[int]
    states: NDArray[np.uint8]  # of each node
    parents: NDArray[np.intp]  # on the best way to each node so far
    current: int | None = None  # the node that this step expands
    fresh: Sequence[int] = ()  # the nodes that this step queues
    phase: float = 1  # how much of this step is done
    route: Sequence[int] = ()  # from the start to the current node, or the path that was found
    note: Callable[[int], str] = lambda _node: ""  # beside a node, such as "g 2 · h 4"
    longest_note: Callable[[int], str] = lambda _node: ""  # so that notes stay in their places
    number: Callable[[int], str] = lambda _node: ""  # the step that expanded a node
    pointed: Part | None = None  # it is under the pointer, or selected
    flaw: Part | None = None  # where h is not admissible, or not consistent


class Drawing(Protocol):
    """Draws one graph, whose nodes have positions."""

    @property
    def extent(self) -> Rect:
        """Returns the bounds of the nodes' positions."""

    @property
    def closest(self) -> float:
        """Returns the largest scale that is worth zooming to."""

    def fitted(self, canvas: Canvas, view: Rect) -> ViewTransform:
        """Returns the transform that shows all of it, with room for its labels."""

    def place(self, canvas: Canvas, view: Rect, transform: ViewTransform) -> None:
        """Is called in each frame, before the methods below."""

    def draw(self, canvas: Canvas, picture: Picture) -> None: ...

    def part_at(self, point: Point) -> Part | None: ...

    def box(self, part: Part) -> Rect:
        """Returns where a node, or an edge's cost, is in the window."""
