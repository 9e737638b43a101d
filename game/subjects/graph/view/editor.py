"""Edits a graph: the forms of a node and an edge, and the keys."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from game.core.errors import InputError, invalid
from game.core.files.source import narrowed
from game.core.i18n import N_, _
from game.subjects.graph.files.writer import written
from game.subjects.graph.model import edits
from game.subjects.graph.model.graph import Edge, Graph
from game.subjects.graph.model.layout import positioned
from game.subjects.graph.model.setup import GraphSetup
from game.subjects.graph.view.drawing.picture import Part
from game.ui.commands import Command, Gesture
from game.ui.geometry import Point, Rect
from game.ui.widgets.buttons import Button
from game.ui.widgets.form import Field, Form
from game.ui.widgets.groups import Strip, segments
from game.ui.widgets.text_field import TextField
from game.ui.widgets.widget import Host, Widget
from game.workbench.undo import Reason
from game.workbench.workbench import Workbench
from game.workbench.zoomable import ARROWS

MOST_DRAWN_BY_HAND = 300  # nodes; a larger graph is a map, on which only the ends can change
GESTURES = (
    Gesture(N_("Click an empty place, or N"), N_("Add a node"), N_("Tap an empty place")),
    Gesture(N_("Drag it, or Shift and the arrow keys"), N_("Move a node"), N_("Drag it")),
    Gesture(
        N_("Drag one onto the other, or J"), N_("Join two nodes"), N_("Drag one onto the other")
    ),
    Gesture(N_("Click it, or Enter"), N_("Change or delete a node or an edge"), N_("Tap it")),
    Gesture(N_("Tab to the graph, then the arrow keys"), N_("Choose a node")),
)
Change = Callable[[GraphSetup], GraphSetup]


class PartForm(Form):
    """What has been typed in it is used as it closes, unless Esc closes it."""

    def __init__(
        self, fields: Sequence[Field], box: Rect, typed: Change, closed: Callable[[Change], None]
    ) -> None:
        (anchor := Widget()).rect = box
        super().__init__(fields, anchor)
        self.typed, self._closed = typed, closed

    def confirm(self, host: Host) -> None:
        host.close()

    def closed(self) -> None:
        self._closed(self.typed)


def _number(text: str) -> float:
    try:
        return float(narrowed(text).strip().replace(",", ".", _is_decimal_comma(text)))
    except ValueError as error:
        raise invalid(text, _("a number, such as 1.5")) from error


def _is_decimal_comma(text: str) -> bool:
    """In 1,500 the comma could also stand between thousands."""
    return len(text.strip().partition(",")[2]) != 3


class Editor:
    def __init__(self, bench: Workbench[GraphSetup]) -> None:
        self._bench, self._host = bench, bench.services.host
        self._placed: tuple[Graph, Graph] | None = None  # the setup's, and it with positions
        self.selected: Part | None = None
        self.joining: int | None = None  # the node that the next chosen one is joined to
        self.preview: Graph | None = None  # while a node is dragged

    @property
    def setup(self) -> GraphSetup:
        """Returns the setup, with a position for each node."""
        setup = self._bench.setup
        if not (self._placed and self._placed[0] is setup.graph):
            places = positioned(setup.graph, setup.start)
            self._placed = setup.graph, replace(setup.graph, positions=places)
        return replace(setup, graph=self._placed[1])

    @property
    def is_map(self) -> bool:
        return len(self._bench.setup.graph.names) > MOST_DRAWN_BY_HAND

    def stop(self) -> bool:
        """Returns True if something was half done."""
        was_busy = self.joining is not None or self.preview is not None
        self.joining = self.preview = None
        return was_busy

    def change(self, change: Change) -> None:
        before = self._bench.setup if self.is_map else self.setup
        try:
            after = change(before)
        except InputError as error:
            self._bench.services.refuse(str(error))
            return
        if after != before:
            self._bench.load(after, Reason.ADJUST)

    def add(self, place: Point) -> None:
        """The node is also joined to the one that is waiting for that."""
        source, self.joining = self.joining, None
        if not self.is_map:
            new = len(self.setup.graph.names)
            grown = edits.with_node(self.setup, place)
            self.change(lambda _it: grown if source is None else edits.joined(grown, source, new))
            self.selected = Part(new)

    def join(self, source: int, target: int, box: Callable[[Part], Rect]) -> None:
        """Asks for the cost, unless the graph already has edges and they all cost 1."""
        graph, self.joining = self.setup.graph, None
        index = edits.edge_from(graph, source, target)
        if index is None:
            self.change(lambda setup: edits.joined(setup, source, target))
        if index is not None or not graph.edges or any(edge.cost != 1 for edge in graph.edges):
            self.open(Part(len(graph.edges) if index is None else index, True), box(Part(target)))

    def choose(self, part: Part, box: Callable[[Part], Rect]) -> None:
        if self.joining is not None and not part.is_edge:
            self.join(self.joining, part.index, box)
        elif not (self.is_map and part.is_edge):
            self.stop()
            self.open(part, box(part))

    def open(self, part: Part, box: Rect) -> None:
        fields, typed = (self._edge_form if part.is_edge else self._node_form)(part.index)

        def closed(typed: Change) -> None:
            if part.is_edge:
                self.selected = Part(self.setup.graph.edges[part.index].target)
            self.change(typed)

        def cancel() -> None:
            form.typed = lambda setup: setup
            self._host.close()

        form, self.selected = PartForm(fields, box, typed, closed), part
        form.back = Command(N_("Cancel"), cancel)
        form.focuses_a_field = not self._bench.services.screen.is_touched  # its keyboard is large
        self._host.open(form)

    def key(self, chord: str) -> bool:
        setup, selected = self.setup, self.selected
        node = selected.index if selected and not selected.is_edge else setup.start
        (x, y), way = setup.graph.positions[node], ARROWS.get(chord.removeprefix("Shift+"))
        if chord in ARROWS:
            self.selected = Part(_next_towards(setup.graph.positions, node, ARROWS[chord]))
        elif self.is_map:
            return False
        elif way:
            step = _spacing(setup.graph.positions) / 6
            self.change(lambda it: edits.moved(it, node, (x + way[0] * step, y + way[1] * step)))
        elif chord == "N":
            self.add(_free_place(setup.graph.positions, node))
        elif chord == "J":
            self.joining = node
        elif chord in ("Delete", "Backspace"):
            self.change(lambda it: edits.without_node(it, node))
        else:
            return False
        return True

    def _submit(self) -> bool:
        """Closes the form, unless something that was typed in it must be corrected first."""
        assert isinstance(self._host.popup, PartForm)
        try:
            self._host.popup.typed(self.setup)
        except InputError as error:
            self._bench.services.refuse(str(error))
            return False
        self._host.close()
        return True

    def _button(self, label: str | Callable[[], str], change: Change, **more: object) -> Command:
        def act() -> None:
            if self._submit():
                self.change(change)

        return Command(label, act, **more)  # type: ignore[arg-type]

    def _node_form(self, node: int) -> tuple[list[Field], Change]:
        setup, close = self.setup, self._submit
        name = TextField(setup.graph.names[node], N_("The node’s name"), close, 150)
        old_h = written(setup.graph.h[node] if setup.graph.h else 0)
        h = TextField(old_h, N_("An estimate of the cost from here to a goal"), close, 150)
        ends = [
            self._button(
                N_("Start"), partial(replace, start=node), chosen=lambda: setup.start == node
            ),
            self._button(
                N_("Goal"),
                lambda it: edits.with_goal_switched(it, node),
                chosen=lambda: node in setup.goals,
            ),
        ]
        if self.is_map:
            return [Field("", Strip(list(map(Button, ends))))], lambda it: it

        def begin_join() -> None:
            self.joining = node if close() else None

        join = Command(N_("Join"), begin_join, about=N_("Add an edge to the node that you choose"))
        delete = self._button(N_("Delete"), lambda it: edits.without_node(it, node))
        buttons = Field("", Strip(list(map(Button, [*ends, join, delete]))))
        fields = [Field(N_("Name"), name), Field(N_("Estimate h"), h), buttons]
        return fields, lambda it: edits.described(
            it, node, name.text.strip(), _number(h.text or "0")
        )

    def _edge_form(self, index: int) -> tuple[list[Field], Change]:
        graph = self.setup.graph
        edge = graph.edges[index]
        cost = TextField(written(edge.cost), N_("The edge’s cost"), self._submit, 150)

        def changed(setup: GraphSetup, **values: object) -> GraphSetup:
            new = setup.graph.edges[index]._replace(**values)  # type: ignore[arg-type]
            return edits.with_edge(setup, index, new)

        def way(source: int, target: int, one_way: bool) -> Command:
            ends = (graph.names[source][:8], graph.names[target][:8])
            return self._button(
                lambda: (" → " if one_way else " – ").join(ends),
                partial(changed, source=source, target=target, one_way=one_way),
                chosen=lambda: edge == Edge(source, target, edge.cost, one_way),
            )

        here, there = edge[:2]
        ways = [way(here, there, False), way(here, there, True)]
        ways += [way(there, here, True)] * (here != there)
        delete = self._button(N_("Delete"), lambda it: edits.with_edge(it, index, None))
        fields = [Field(N_("Cost"), cost), Field("", Strip([segments(ways), Button(delete)]))]
        return fields, lambda it: changed(it, cost=_number(cost.text))


def _spacing(places: Sequence[Point]) -> float:
    """Returns the usual distance from a node to the nearest other one."""
    nearest = sorted(
        min((gap for other in places if (gap := math.dist(place, other))), default=150)
        for place in places
    )
    return nearest[len(nearest) // 2] / (3 if len(places) == 2 else 1)


def _free_place(places: Sequence[Point], beside: int) -> Point:
    (x, y), reach = places[beside], _spacing(places)
    turns = (step * math.pi / 4 for step in (-1, 1, 0, -2, 2, -3, 3, 4))
    around = [(x + reach * math.cos(turn), y + reach * math.sin(turn)) for turn in turns]
    return max(around, key=lambda at: round(min(math.dist(at, it) for it in places) / reach, 1))


def _next_towards(places: Sequence[Point], node: int, way: tuple[int, int]) -> int:
    def remoteness(other: int) -> float:
        right, down = places[other][0] - places[node][0], places[other][1] - places[node][1]
        along, across = right * way[0] + down * way[1], abs(right * way[1] - down * way[0])
        return along + 2 * across if along > 0 else math.inf

    nearest = min(range(len(places)), key=remoteness)
    return nearest if remoteness(nearest) < math.inf else node
