"""The stage: a graph for each racer, and the search tree beside a single one."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial

from game.core.i18n import N_
from game.subjects.graph.model import edits
from game.subjects.graph.model.graph import Graph
from game.subjects.graph.model.guarantees import Survey
from game.subjects.graph.model.rules import Rules
from game.subjects.graph.model.setup import GraphSetup
from game.subjects.graph.model.trace import Trace
from game.subjects.graph.timeline import GraphTimeline
from game.subjects.graph.view.drawing import drawing_of
from game.subjects.graph.view.drawing.diagram import Diagram
from game.subjects.graph.view.drawing.picture import Drawing, Part, Picture
from game.subjects.graph.view.editor import Editor, PartForm
from game.subjects.graph.view.pictures import before_the_run, picture_at
from game.subjects.graph.view.search_tree import SearchTreePane
from game.ui.camera import Camera, ViewTransform
from game.ui.canvas import Canvas
from game.ui.commands import Command
from game.ui.events import Cursor, MouseButton
from game.ui.fonts import SMALL
from game.ui.geometry import Point, Rect
from game.ui.paragraph import Paragraph
from game.ui.theme import CARD_RADIUS, Theme
from game.ui.widgets.widget import GAP, Interaction, Widget
from game.workbench.inspector import NUMBERS
from game.workbench.legend import Swatch
from game.workbench.numerals import number
from game.workbench.workbench import Workbench
from game.workbench.zoomable import ZoomableStage

_LONGEST_CLICK = 6
_MOST_H_LISTED = 40
_MOST_NODES_OVER_TREE = 9  # in a lesson on a small screen, which has no card for the tree
_NARROWEST_WITH_TREE, _SHORTEST_WITH_TREE = 600, 470
_SHORTEST_WITH_LIST = 340  # of h
_SMALLEST_WITH_ALL_RULES, _ROOM_OF_AN_H = 115_000, 1000  # square points


class GraphPane(ZoomableStage[Camera]):
    """One racer's graph. Any pane edits the graph that they share."""

    def __init__(self, stage: "GraphStage", index: int) -> None:
        camera = Camera(stage.bench.services.motion, closest=1)
        super().__init__(camera, N_("Fit the graph"), N_("The whole graph is in view."))
        self._stage, self._editor, self._index = stage, stage.editor, index
        self._drawn: tuple[Graph, Drawing] | None = None
        self._fitted: tuple[object, ViewTransform] = None, ViewTransform()
        self.overhang = 0.0  # how far its captions may run on under the tree
        self._listed: tuple[object, set[str]] = None, set()
        self._held: Part | None = None  # what the pointer was pressed on
        self._is_click = False
        self._drop: Callable[[], None] | None = None  # what letting go of a node would do
        self._canvas: Canvas | None = None  # of the last frame, for input before the next

    @property
    def drawing(self) -> Drawing:
        graph = self._editor.preview or self._editor.setup.graph
        if not (self._drawn and self._drawn[0] is graph):
            like = self._drawn[1] if self._drawn and self._editor.preview else None
            self._drawn = graph, drawing_of(graph, like)
            if self._canvas:
                self._drawn[1].place(self._canvas, self.view, self.camera.transform)
        return self._drawn[1]

    def swatches(self, theme: Theme) -> Sequence[Swatch]:
        return ()

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        """Each h that has no room beside its node is listed under the graph, as in a book."""
        stage, graph = self._stage, self._stage.bench.setup.graph
        room = rect.width * rect.height - _ROOM_OF_AN_H * min(len(graph.h), _MOST_H_LISTED)
        text = stage.caption(self._index, room >= _SMALLEST_WITH_ALL_RULES)
        width, picture = rect.width + self.overhang - 32, stage.picture_with_h(self._index, rect)

        def place_with(listed: set[str]) -> list[Widget]:
            nodes = [at for at in range(len(graph.h) if listed else 0) if graph.names[at] in listed]
            nodes.sort(key=lambda at: graph.alphabetical_rank[at])
            pairs = ", ".join(f"{graph.names[at]}={number(graph.h[at], 6)}" for at in nodes)
            parts = filter(None, (pairs and f"h: {pairs}", text))
            self._captions = [Paragraph(canvas, each, SMALL, width) for each in parts]
            return super(GraphPane, self).place(canvas, rect)

        # An edit doesn't choose the list again, since the graph would jump.
        key = rect, text, stage.work, bool(picture), stage.is_picture and graph
        if self._listed[0] != key:
            self._listed = key, (listed := set[str]())
            while picture and isinstance(diagram := self.drawing, Diagram):
                place_with(listed)
                if (missing := diagram.without_notes(picture)) <= listed:
                    break
                listed |= missing  # which may leave less room for the others
        return place_with(self._listed[1])

    def legend_room(self) -> float:
        return sum(each.height + 4 for each in self._captions) + 6

    def aim_camera(self, canvas: Canvas) -> None:
        """The graph stays where it is while it is edited, unless a node would be out of view."""
        self._canvas, drawing, (key, fitted) = canvas, self.drawing, self._fitted
        x, y, width, height = extent = drawing.extent
        corners = map(fitted.to_window, ((x, y), (x + width, y + height)))
        is_in_view = self._editor.preview or all(map(self.view.inset(12).holds, corners))
        if key != (wanted := (self.view, self._stage.work)) or not is_in_view:
            self._fitted = wanted, (fitted := drawing.fitted(canvas, self.view))
        self.camera.closest = max(drawing.closest, 2 * fitted.scale)
        self.camera.frame(self.view, extent, fitted)
        drawing.place(canvas, self.view, self.camera.transform)

    def backdrop(
        self, canvas: Canvas, interaction: Interaction
    ) -> tuple[object, Callable[[], None]]:
        return None, lambda: None

    def draw_view(self, canvas: Canvas, interaction: Interaction) -> None:
        source, pointer = self._editor.joining, interaction.pointer
        if source is not None and pointer and self.view.holds(pointer):
            ends = [self.drawing.box(Part(source)).centre, pointer]
            canvas.stroke(ends, canvas.theme.accent, 2, (4, 6))
        self.drawing.draw(canvas, self._stage.picture(self._index))

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        super().draw(canvas, interaction)
        y = self.rect.bottom - self.legend_room()
        for caption in self._captions:
            caption.draw(canvas, (self.rect.x + 16, y), canvas.theme.muted)
            y += caption.height + 4

    def part_at(self, point: Point | None) -> Part | None:
        return self.drawing.part_at(point) if point and self.view.holds(point) else None

    def targets(self) -> Sequence[tuple[str, Rect]]:
        names = () if self._editor.is_map else self._editor.setup.graph.names
        return [(name, self.drawing.box(Part(node))) for node, name in enumerate(names)]

    def cursor(self, at: Point) -> Cursor:
        return Cursor.HAND if self._held or self.part_at(at) else super().cursor(at)

    def press(self, at: Point, button: MouseButton) -> None:
        super().press(at, button)
        self._is_click = button is MouseButton.LEFT
        self._held, self._drop = self.part_at(at) if self._is_click else None, None
        self._before_drag = self.drawing

    def drag(self, to: Point) -> None:
        if self._is_click and math.dist(self._pressed_at or to, to) <= _LONGEST_CLICK:
            return
        self._is_click, held, editor = False, self._held, self._editor
        if not held or held.is_edge or editor.is_map or self._stage.bench.predict.asking:
            super().drag(to)
            return
        other, setup = self._before_drag.part_at(to), editor.setup
        if other and not other.is_edge and other != held:
            is_new = edits.edge_from(setup.graph, held.index, other.index) is None
            editor.preview = (
                edits.joined(setup, held.index, other.index) if is_new else setup
            ).graph
            self._drop = partial(editor.join, held.index, other.index, self._box)
        else:
            place = self.camera.transform.to_stage(Rect(*to).kept_in(self.view.inset(34))[:2])
            editor.preview = (moved := edits.moved(setup, held.index, place)).graph
            self._drop = partial(editor.change, lambda _setup: moved)

    def release(self, at: Point) -> None:
        held, drop, is_click = self._held, self._editor.preview and self._drop, self._is_click
        self.cancel()
        if drop:
            drop()
        elif is_click and held:
            self._choose(held)
        elif is_click and self.view.inset(16).holds(at) and not self._stage.bench.predict.asking:
            self._editor.add(self.camera.transform.to_stage(at))

    def cancel(self) -> None:
        super().cancel()
        self._held = self._drop = self._editor.preview = None

    def key(self, chord: str) -> bool:
        if chord == "Enter":
            self._choose(self._editor.selected or Part(self._editor.setup.start))
        elif not self._editor.key(chord):
            return False
        if (part := self._editor.selected) and not part.is_edge:
            self.camera.reveal(self._editor.setup.graph.positions[part.index], 40)
        return True

    def _box(self, part: Part) -> Rect:
        return self.drawing.box(part)

    def _choose(self, part: Part) -> None:
        if not self._stage.bench.predict.asking:
            self._editor.choose(part, self._box)
        elif not part.is_edge:
            self._stage.answer(part.index)


class GraphStage(Widget):
    def __init__(
        self,
        bench: Workbench[GraphSetup],
        editor: Editor,
        timeline: Callable[[], GraphTimeline],
        answer: Callable[[int], bool],
    ) -> None:
        self.bench, self.editor, self.answer, self._timeline = bench, editor, answer, timeline
        self.work = object()  # changes when the graph is to be fitted again
        self.pane = cache(partial(GraphPane, self))
        self.tree = SearchTreePane(bench.services.motion, self._first, bench.player.jump, answer)
        self._panes: list[GraphPane] = []
        self._divider: Rect | None = None
        self._pointed: Part | None = None

    @property
    def view_commands(self) -> Sequence[Command]:
        return self.pane(0).view_commands

    @property
    def has_focus(self) -> bool:
        return self.bench.services.host.focused in self._panes

    @property
    def is_picture(self) -> bool:
        return self.bench.layout.is_picture

    @property
    def has_tree(self) -> bool:
        setup = self.bench.setup
        is_plain = not (setup.is_race or setup.own_code or self.editor.is_map)
        return is_plain and bool(self._timeline().traces)

    @property
    def has_tree_card(self) -> bool:
        """Says whether the tree is among the cards, since they leave it no room on the stage."""
        bench = self.bench
        has_cards = bench.inspector_open and not (bench.in_lesson or bench.side_panel())
        return self.has_tree and has_cards and bench.services.screen.is_compact

    def refit(self) -> None:
        self.work = object()
        for pane in self._panes:
            pane.camera.fit()

    def caption(self, index: int, has_room: bool) -> str:
        """With little room it leaves out the rules that are the usual ones."""
        setup, racer = self.bench.setup, self.bench.setup.racers[index]
        is_whole = has_room or self.is_picture
        usual = () if is_whole else replace(racer, own_rules=Rules()).rules_in_words(Rules())
        rules = (rule for rule in racer.rules_in_words(setup.rules) if rule not in usual)
        parts = [setup.titles[index], *rules]
        return " · ".join(parts) if is_whole or setup.is_race or len(parts) > 1 else ""

    def picture_with_h(self, index: int, room: Rect) -> Picture | None:
        """Returns a racer's picture, if it has h and there is room to list that."""
        setup, traces = self.bench.setup, self._timeline().traces
        has_h = setup.racers[index].uses_h and 0 < len(setup.graph.h) <= _MOST_H_LISTED
        has_room = self.is_picture or room.height >= _SHORTEST_WITH_LIST
        is_shown = traces and has_h and has_room and not self.bench.is_hidden(NUMBERS)
        return self.picture(index) if is_shown else None

    def picture(self, index: int) -> Picture:
        timeline, bench = self._timeline(), self.bench
        picture = before_the_run(bench.setup)
        if timeline.traces:
            picture = picture_at(timeline.traces[index], bench.moment)
        shows_flaw = bench.setup.racers[index].uses_h and not bench.is_hidden("search")
        if timeline.survey and shows_flaw and not self.editor.is_map:
            picture = picture._replace(flaw=_flaw(timeline.survey))
        if bench.is_hidden(NUMBERS):
            picture = picture._replace(key=(picture.key, NUMBERS), note=lambda _node: "")
        return picture._replace(pointed=self._pointed)

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        placed, setup = super().place(canvas, rect), self.bench.setup
        self._panes, self._divider = list(map(self.pane, range(len(setup.racers)))), None
        first, self.tree.is_in_card = self._panes[0], self.has_tree_card
        first.overhang, is_small = 0, len(setup.graph.names) <= _MOST_NODES_OVER_TREE
        if self.has_tree and not self.tree.is_in_card:
            if rect.width >= max(_NARROWEST_WITH_TREE, rect.height):
                tree, rect = rect.cut_right(round(rect.width * 0.36), 1)
                first.overhang = tree.width
                placed += first.place(canvas, rect)
                tree = tree.cut_bottom(first.legend_room())[1]
                self._divider = Rect(rect.right, rect.y + 16, 1, tree.height - 26)
                return placed + self.tree.place(canvas, tree)
            has_room = not canvas.is_compact or (is_small and self.bench.in_lesson)
            if rect.height >= _SHORTEST_WITH_TREE and has_room:
                tree, rect = rect.cut_bottom(round(rect.height * 0.38), 1)
                self._divider = Rect(rect.x + 16, rect.bottom, rect.width - 32, 1)
                return placed + first.place(canvas, rect) + self.tree.place(canvas, tree)
        for pane, slot in zip(self._panes, _slots(rect, len(self._panes)), strict=False):
            placed += pane.place(canvas, slot)
        return placed

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        """It is drawn before its panes, and tells them what the pointer is on."""
        pointer, editor = None if self.is_picture else interaction.pointer, self.editor
        parts = [pane.part_at(pointer) for pane in self._panes]
        if self._divider:
            canvas.rect(self.rect, canvas.theme.panel, CARD_RADIUS)
            canvas.rect(self._divider, canvas.theme.line)
            parts.append(None if (node := self.tree.node_at(pointer)) is None else Part(node))
        if self.has_focus or isinstance(self.bench.services.host.popup, PartForm):
            parts.insert(0, editor.selected or Part(self.bench.setup.start))
        if editor.joining is not None:
            parts.append(Part(editor.joining))
        self._pointed = part = next((each for each in parts if each is not None), None)
        self.tree.pointed = part.index if part and not part.is_edge else None

    def _first(self) -> tuple[Trace, int]:
        trace = self._timeline().traces[0]
        return trace, min(self.bench.moment.begun, trace.length)


def _flaw(survey: Survey) -> Part | None:
    if survey.too_high is not None:
        return Part(survey.too_high)
    edge = survey.too_steep and edits.edge_from(survey.setup.graph, *survey.too_steep[:2])
    return None if edge is None else Part(edge, is_edge=True)


def _slots(rect: Rect, count: int) -> list[Rect]:
    columns = 1 if count == 1 or (count == 2 and rect.width < rect.height * 1.2) else 2
    rows = math.ceil(count / columns)
    height = (rect.height + GAP) / rows - GAP
    lines = (rect.moved(0, row * (height + GAP))._replace(height=height) for row in range(rows))
    return [slot for line in lines for slot in line.columns(columns, GAP)]
