"""The stage for call trees: one, or two to compare."""

import math
from collections.abc import Callable, Iterator
from typing import Any

from game.algorithms.call_tree import CallTree
from game.algorithms.fibonacci.setup import Method
from game.algorithms.fibonacci.tree import FibonacciCall, FibonacciTree
from game.i18n import N_, _, ngettext
from game.playback.fibonacci import FibonacciTimeline
from game.playback.timeline import Moment
from game.scenes.call_tree.camera import Cameras, TreeCamera
from game.scenes.call_tree.layout import DOWN, Node, TreeLayout
from game.scenes.call_tree.nodes import BADGES, State, state_color
from game.scenes.call_tree.view import draw_changing, draw_resting
from game.scenes.fibonacci.cards import METHODS
from game.scenes.workbench.legend import Swatch
from game.scenes.workbench.zoomable import ZoomableStage
from game.ui.canvas import Canvas
from game.ui.events import MouseButton
from game.ui.fonts import BODY
from game.ui.geometry import Point, Rect
from game.ui.motion import Motion
from game.ui.theme import Theme
from game.ui.widgets.floating import draw_tip
from game.ui.widgets.widget import Cursor, Interaction, Tip

_LONGEST_CLICK = 5  # any farther is a pan
_STATES = {
    State.OPEN: N_("On the stack"),
    State.RETURNED: N_("Returned"),
    State.REPEATED: N_("Computed again"),
    State.CACHED: N_("From the cache"),
    State.SAVED: N_("Saved"),
    State.NOT_CALLED: N_("Not called yet"),
}


class TreeStage(ZoomableStage[Cameras]):
    def __init__(
        self,
        motion: Motion,
        view_state: Callable[[], tuple[FibonacciTimeline, Moment]],
        seek: Callable[[int], None],
        secret: Callable[[], int | None],
    ) -> None:
        """`secret` returns an argument whose value must not show."""
        super().__init__(Cameras(), N_("Follow the run"), N_("The view is following the run."))
        self.direction = DOWN
        self.panes: list[list[Node]] = []
        self._framings: object = None  # all that the panes were laid out from
        self._motion = motion
        self._view_state = view_state
        self._seek = seek
        self._secret = secret
        self._click: Point | None = None

    def swatches(self, theme: Theme) -> list[Swatch]:
        methods = self._view_state()[0].setup.methods
        unused = [State.REPEATED] * (Method.RECURSIVE not in methods)
        unused += [State.CACHED, State.SAVED] * (Method.MEMOIZED not in methods)
        return [
            Swatch(
                _(label),
                state_color(theme, state),
                state is State.NOT_CALLED,
                BADGES.get(state, ""),
            )
            for state, label in _STATES.items()
            if state not in unused
        ]

    def aim_camera(self, canvas: Canvas) -> None:
        timeline, moment = self._view_state()
        layouts = [
            TreeLayout(tree, view, self.direction)
            for tree, view in zip(timeline.trees, self._views(len(timeline.trees)), strict=True)
        ]
        stacks = [layout.tree.open_after(moment.begun) for layout in layouts]
        subjects = [(camera.layout.tree, camera.layout.direction) for camera in self.camera.each]
        if subjects != [(tree, self.direction) for tree in timeline.trees]:
            self.camera.each = [
                TreeCamera(self._motion, *each) for each in zip(layouts, stacks, strict=True)
            ]
        for camera, layout, stack in zip(self.camera.each, layouts, stacks, strict=True):
            camera.frame(layout, stack)
        framings = [
            (each.layout.tree, each.layout.view, self.direction, each.camera_view)
            for each in self.camera.each
        ]
        if framings != self._framings:
            self.panes = [
                list(camera.layout.nodes(camera.camera_view)) for camera in self.camera.each
            ]
            self._framings = framings

    def backdrop(
        self, canvas: Canvas, interaction: Interaction
    ) -> tuple[object, Callable[[], None]]:
        timeline, moment = self._view_state()
        hovered = self._hovered(interaction)
        secret = self._secret()
        lit = hovered[1].call.key if hovered else secret
        titles = [_(METHODS[tree.method]) for tree in timeline.trees]

        def draw() -> None:
            for title, (layout, nodes, now) in zip(titles, self._trees(), strict=True):
                with canvas.clipped(layout.view):
                    draw_resting(canvas, layout, nodes, now, lit, secret)
                if timeline.setup.comparing:
                    at = layout.view.x + 12, layout.view.y - 10
                    canvas.text(title, at, BODY.strong, canvas.theme.text)
            if timeline.setup.comparing:
                divider = Rect.around(self.view.centre, 1, self.view.height - 20)
                canvas.rect(divider, canvas.theme.line)

        return (self._framings, moment.position, moment.begun, lit, secret, titles), draw

    def draw_view(self, canvas: Canvas, interaction: Interaction) -> None:
        for layout, nodes, moment in self._trees():
            with canvas.clipped(layout.view):
                draw_changing(canvas, layout, nodes, moment, self._secret())
        if hovered := self._hovered(interaction):
            draw_tip(canvas, _about(*hovered), hovered[1].box.inset(-4), self.view)

    def cursor(self, at: Point) -> Cursor:
        found = None if self.panning else self._node_at(at)
        return Cursor.HAND if found and found[1].call.called_at else super().cursor(at)

    def press(self, at: Point, button: MouseButton) -> None:
        super().press(at, button)
        self._click = at if button is MouseButton.LEFT else None

    def drag(self, to: Point) -> None:
        if self._click is None or math.dist(self._click, to) > _LONGEST_CLICK:
            self._click = None
            super().drag(to)

    def release(self, at: Point) -> None:
        super().release(at)
        if (found := self._node_at(self._click)) and found[1].call.called_at:
            self._seek(found[1].call.called_at)

    def _trees(self) -> Iterator[tuple[TreeLayout, list[Node], Moment]]:
        """Yields each pane's layout, nodes and moment. A run that has ended stays at its end."""
        _timeline, moment = self._view_state()
        for camera, nodes in zip(self.camera.each, self.panes, strict=True):
            yield camera.layout, nodes, min(moment, Moment(camera.layout.tree.root.returned_at))

    def _hovered(self, interaction: Interaction) -> tuple[CallTree[Any], Node] | None:
        return None if self.panning else self._node_at(interaction.pointer)

    def _views(self, count: int) -> list[Rect]:
        if count == 1:
            return [self.view]
        return [view.cut_top(26)[1] for view in self.view.columns(count, 12)]

    def _node_at(self, point: Point | None) -> tuple[CallTree[Any], Node] | None:
        for camera, nodes in zip(self.camera.each, self.panes, strict=True):
            for node in nodes if point and camera.layout.view.holds(point) else ():
                if point and (node.box.holds(point) or (node.fold and node.fold.holds(point))):
                    return camera.layout.tree, node
        return None


def _about(tree: CallTree[Any], node: Node) -> Tip:
    assert isinstance(tree, FibonacciTree) and isinstance(node.call, FibonacciCall)
    n, calls = node.call.n, tree.calls_to(node.call.n)
    text = ngettext(
        "fib({n}) is called {calls:,} time in this run",
        "fib({n}) is called {calls:,} times in this run",
        calls,
    )
    more = _("The cache saves this call.") if node.call.saved else _("Click to go to this call.")
    return Tip(text.format(n=n, calls=calls), aside=more)
