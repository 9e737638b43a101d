"""The search tree, which grows beside the graph. It is laid out as a call tree is."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from game.core.i18n import _
from game.core.timeline import END, Moment
from game.recursion.call_tree import CallTree
from game.subjects.graph.model.rules import BOTH_WAYS
from game.subjects.graph.model.trace import GOAL_ROOT, Trace
from game.ui import fonts
from game.ui.canvas import Align, Canvas
from game.ui.fonts import CODE, LABEL, SMALL
from game.ui.geometry import Point, Rect, clamp, curve, lerp
from game.ui.motion import GENTLE, Motion, ease_out
from game.ui.theme import Theme, mix
from game.ui.widgets.widget import Interaction, Tip
from game.workbench.call_tree.layout import DOWN, CameraView, Node, Placed, TreeLayout
from game.workbench.call_tree.stage import TreeStage, TreeView
from game.workbench.call_tree.view import NO_SECRETS
from game.workbench.legend import Swatch
from game.workbench.numerals import number

MOST_SHOWN = 500  # entries
_HEADER = 26
_LEAST_GAP, _GAP = 4, 12  # between the boxes of a level
_LONGEST_SUM = 13  # characters


class Branch(NamedTuple):
    key: int  # its entry
    depth: int
    called_at: int  # the step that takes it, if that has been made
    returned_at: int = END


def figure(trace: Trace, entry: int) -> str:
    """Returns what the search ranks an entry by, or else its cost."""
    g, h = number(trace.g(entry)), number(trace.h(entry))
    if trace.racer.algorithm.adds_h and trace.graph.h:
        f = number(trace.f(entry))
        is_exact = all(round(part(entry), 2) == part(entry) for part in (trace.g, trace.h))
        return f"{g}+{h}={f}" if is_exact and len(g + h + f) <= _LONGEST_SUM else f"f {f}"
    if trace.is_backward[entry]:
        return f"{g} →"  # on to the goal
    return f"h {h}" if trace.racer.name == "greedy" else f"g {g}"


class SearchTree(CallTree[Branch]):
    """The entries that one root has led to, after a step."""

    def __init__(self, trace: Trace, step: int, root: int) -> None:
        self.trace, self.step, self._root = trace, step, root
        made = range(root + 1, trace.made(step).stop)
        self.is_cut_short = len(made) >= MOST_SHOWN
        self._children: dict[int, list[Branch]] = defaultdict(list)
        for entry in made[: MOST_SHOWN - 1]:
            self._children[trace.entries.parents[entry]].append(self._branch(entry))
        for entry in reversed(made[: MOST_SHOWN - 1]):  # so that a deep tree needs no recursion
            self.shape(self._branch(entry))

    @property
    def root(self) -> Branch:
        return self._branch(self._root)

    def children(self, call: Branch) -> Sequence[Branch]:
        return self._children.get(call.key, ())

    def labels(self, call: Branch) -> tuple[str, ...]:
        return (self.trace.name(call.key),)

    def result(self, call: Branch) -> str:
        return figure(self.trace, call.key)

    def open_after(self, step: int) -> list[Branch]:
        """Returns the path to the entry that was taken last, if that is in this tree."""
        line = self.trace.lineage(self.trace.taken[self.step - 1]) if self.step else []
        shown = [entry for entry in line if entry < self._root + MOST_SHOWN]
        return list(map(self._branch, shown)) if line[:1] == [self._root] else []

    def _branch(self, entry: int) -> Branch:
        taken_at = int(self.trace.taken_at[entry])
        return Branch(entry, self.trace.entries.depths[entry], taken_at * (taken_at <= self.step))


@lru_cache(maxsize=1)
def _trees_after(trace: Trace, step: int) -> list[SearchTree]:
    has_two = trace.racer.name == BOTH_WAYS and not trace.failure
    return [SearchTree(trace, step, at) for at in (trace.round(step).root, *[GOAL_ROOT] * has_two)]


class _Unfolded(TreeLayout):
    def _is_folded(self, children: list[Placed], slot: float) -> bool:
        return False

    def nodes(self, view: CameraView) -> Iterator[Node]:
        """In a tree that is squeezed into view, the entries of a level share that level's room."""
        if view.slot >= self.direction.slot or self.leaves * view.slot > self.breadth:
            yield from super().nodes(view)
            return
        levels: dict[int, list[Node]] = defaultdict(list)
        for node in super().nodes(view):
            levels[node.call.depth].append(node)
        middle = self.middle + (self.leaves / 2 - float(view.centre)) * view.slot
        for level in levels.values():
            yield from self._spread(level, middle - self.breadth / 2 + 10, self.breadth - 20)

    def _spread(self, level: list[Node], left: float, room: float) -> list[Node]:
        """Widens the boxes for their names and figures, or else for their names, if they fit."""

        def width(text: object, style: fonts.Style) -> int:
            return round(fonts.measure(str(text), style, 1)) + 12

        names = [width(self.tree.labels(it.call)[0], SMALL.strong) for it in level]
        sums = [width(self.tree.result(it.call), CODE) for it in level]
        least = [max(name, it.box.width) for name, it in zip(names, level, strict=True)]
        for widths in list(map(max, least, sums)), least, names:
            if (gap := min(_GAP, (room - sum(widths)) / max(1, len(level) - 1))) >= _LEAST_GAP:
                break
        else:
            return level
        starts, free = [], left
        for node, each in zip(level, widths, strict=True):
            starts.append(max(free, node.box.centre_x - each / 2))
            free = starts[-1] + each + gap
        free = left + room
        for at in reversed(range(len(level))):
            starts[at] = min(starts[at], free - widths[at])
            free = starts[at] - gap
        return [
            node._replace(box=node.box._replace(x=round(x), width=each))
            for node, x, each in zip(level, starts, widths, strict=True)
        ]

    def _framing(self, placed: Placed) -> CameraView:
        """The tree grows down from the top of the view, and is never enlarged."""
        view = super()._framing(placed)
        return view._replace(slot=min(view.slot, self.direction.slot), top=max(0, view.top))


class SearchTreePane(TreeStage):
    def __init__(
        self,
        motion: Motion,
        shown: Callable[[], tuple[Trace, int]],
        seek: Callable[[int], None],
        answer: Callable[[int], bool],
    ) -> None:
        """`answer` is offered each node that is clicked, and says whether it took it."""
        super().__init__(motion, self._tree_view, seek, _Unfolded)
        self._shown, self._answer = shown, answer
        self.is_in_card = False
        self.pointed: int | None = None  # a node of the graph
        self._boxes: dict[int, Rect] = {}  # of the entries, as they were last drawn
        self._before: dict[int, Rect] = {}  # as they were when the tree last changed
        self._changed: tuple[object, float] = None, 0

    def node_at(self, point: Point | None) -> int | None:
        found = self._node_at(point)
        return self._shown()[0].node(found[1].call.key) if found else None  # type: ignore[arg-type]

    def swatches(self, theme: Theme) -> list[Swatch]:
        return []

    def legend_room(self) -> float:
        return 0

    def aim_camera(self, canvas: Canvas) -> None:
        trace, step = self._shown()
        widest = max(map(len, trace.graph.names)), len(figure(trace, trace.dearest))
        slot = clamp(max(widest) * 7.9 + 24, DOWN.slot, 136)
        self.direction = DOWN._replace(slot=slot, least_pitch=54, lead=24)
        self.view = self.view.cut_top(_HEADER * bool(self._title()))[1]
        super().aim_camera(canvas)
        if self._changed[0] != (trace, step):
            self._before, self._changed = self._boxes, ((trace, step), canvas.motion.now)

    def backdrop(
        self, canvas: Canvas, interaction: Interaction
    ) -> tuple[object, Callable[[], None]]:
        amount = ease_out(canvas.motion.progress(self._changed[1], GENTLE))

        def draw() -> None:
            self._boxes = {}
            for camera, nodes in zip(self.camera.each, self.panes, strict=True):
                tree = camera.layout.tree
                assert isinstance(tree, SearchTree)
                with canvas.clipped(camera.layout.view):
                    self._draw_tree(canvas, tree, nodes, amount)

        return (self._framings, amount, self.pointed), draw

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        if self.is_in_card:  # which doesn't place it again while a run plays
            self.place(canvas, self.rect)
        super().draw(canvas, interaction)
        at = self.rect.x + 16, self.rect.y + 20
        canvas.text(self._title().upper(), at, LABEL, canvas.theme.muted)

    def _title(self) -> str:
        if _trees_after(*self._shown())[0].is_cut_short:
            return _("The first {count} paths").format(count=MOST_SHOWN)
        return "" if self.is_in_card else _("Search tree")

    def draw_view(self, canvas: Canvas, interaction: Interaction) -> None:
        self.draw_hovered(canvas, interaction)

    def release(self, at: Point) -> None:
        if (node := self.node_at(self._click)) is not None and self._answer(node):
            self._click = None
        super().release(at)

    def _views(self, count: int) -> list[Rect]:
        """The two trees of a search from both ends share the pane's longer side."""
        if count == 1 or self.view.width > self.view.height:
            return self.view.columns(count, 12)
        return list(self.view.cut_top(self.view.height / 2, 6))

    def _tree_view(self) -> TreeView:
        trace, step = self._shown()
        trees = _trees_after(trace, step)

        def about(_tree: object, branch: Branch) -> Tip:
            names = [trace.graph.names[node] for node in trace.route(branch.key)]
            route = " → ".join(names if len(names) < 12 else [*names[:3], "…", *names[-7:]])
            return Tip(route, aside=figure(trace, branch.key))

        titles = [""] * len(trees)
        return TreeView(trees, titles, Moment(step), (), about, trace, NO_SECRETS)  # type: ignore[arg-type]

    def _draw_tree(
        self, canvas: Canvas, tree: SearchTree, nodes: list[Node], amount: float
    ) -> None:
        """Each node moves from where it was, and a new one comes out of its parent."""
        theme, trace, boxes = canvas.theme, tree.trace, self._boxes
        entries: list[int] = [node.call.key for node in nodes]  # type: ignore[misc]
        line = {branch.key for branch in tree.open_after(tree.step)}
        for entry, node in zip(entries, nodes, strict=True):
            old = self._before.get(entry) or self._before.get(trace.entries.parents[entry])
            ends = zip(old or node.box, node.box, strict=True)
            boxes[entry] = Rect(*(lerp(*pair, amount) for pair in ends))
        for entry in sorted(entries, key=line.__contains__):
            if above := boxes.get(trace.entries.parents[entry]):
                start, end = (above.centre_x, above.bottom), (boxes[entry].centre_x, boxes[entry].y)
                middle = (start[1] + end[1]) / 2
                points = curve(start, (start[0], middle), (end[0], middle), end, 14)
                plain = mix(theme.line, theme.muted, 0.3)
                canvas.stroke(points, *((theme.path, 2.5) if entry in line else (plain, 1.3)))
        for entry in entries:
            if boxes[entry].overlaps(self.view):
                _draw_entry(canvas, tree, entry, boxes[entry])
                if trace.node(entry) == self.pointed:
                    canvas.outline(boxes[entry].inset(-4), theme.text, 12, 1.5)


def _draw_entry(canvas: Canvas, tree: SearchTree, entry: int, box: Rect) -> None:
    theme, trace, radius = canvas.theme, tree.trace, min(9, box.width / 3)
    taken_at, is_gone = trace.taken_at[entry], trace.left_at[entry] <= tree.step
    fill, rim, ink, small_ink = theme.panel, theme.frontier, theme.text, theme.muted
    if taken_at == tree.step:
        fill, rim, ink, small_ink = theme.accent, theme.accent, theme.on_accent, theme.on_accent
    elif taken_at < tree.step:
        fill, rim = theme.tint(theme.first_leg), theme.first_leg
    elif is_gone:
        rim, ink = theme.line, theme.muted
    canvas.rect(box, fill, radius)
    if is_gone:
        canvas.outline(box, rim, radius, 1.5)
    else:
        canvas.stroke(_rim(box.inset(0.75), radius), rim, 1.5, (3, 4))
    if is_gone and taken_at > tree.step:  # it was replaced, or was over the round's limit
        canvas.stroke([(box.x + 6, box.bottom - 5), (box.right - 6, box.y + 5)], theme.muted, 1)
    if box.width < 14 or box.height < 16:
        return
    below, room = figure(trace, entry), box.width - 4
    if canvas.measure(below, CODE) > room and not trace.is_backward[entry]:
        below = below.replace("=", " ").split()[-1]
    has_two_lines = box.height >= 32 and canvas.measure(below, CODE) <= room
    name = trace.name(entry)
    while len(name) > 1 and canvas.measure(name, SMALL.strong) > room:
        name = name.removesuffix("…")[:-1] + "…" * (len(name) > 4)
    at = box.centre_x, box.centre_y - 8 * has_two_lines
    canvas.text(name, at, SMALL.strong, ink, Align.CENTRE)
    if has_two_lines:
        canvas.text(below, (box.centre_x, box.centre_y + 8), CODE, small_ink, Align.CENTRE)


def _rim(box: Rect, radius: float) -> list[Point]:
    x, y, right, bottom = box.x, box.y, box.right, box.bottom
    corners = (
        ((right - radius, y), (right, y), (right, y + radius)),
        ((right, bottom - radius), (right, bottom), (right - radius, bottom)),
        ((x + radius, bottom), (x, bottom), (x, bottom - radius)),
        ((x, y + radius), (x, y), (x + radius, y)),
    )
    points = [point for start, at, end in corners for point in curve(start, at, at, end, 3)]
    return [*points, points[0]]
