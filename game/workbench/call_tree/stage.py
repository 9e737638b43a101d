"""The stage for call trees: one, or two to compare."""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, NamedTuple

from game.core.i18n import N_, _
from game.core.player import Pace, Player
from game.core.timeline import Moment
from game.recursion.call_tree import Call, CallTree
from game.ui.canvas import Align, Canvas
from game.ui.commands import Gesture
from game.ui.events import Cursor, MouseButton
from game.ui.fonts import BODY, CODE
from game.ui.geometry import Point, Rect
from game.ui.motion import Motion
from game.ui.paragraph import shortened
from game.ui.theme import Theme
from game.ui.widgets.floating import draw_tip
from game.ui.widgets.widget import Interaction, Tip
from game.workbench.call_tree.camera import Cameras, TreeCamera
from game.workbench.call_tree.layout import DOWN, Node, TreeLayout
from game.workbench.call_tree.nodes import BADGES, State, state_color
from game.workbench.call_tree.view import (
    Mistake,
    Secrets,
    draw_changing,
    draw_mistake,
    draw_resting,
)
from game.workbench.legend import Swatch
from game.workbench.zoomable import VIEW_GESTURES, ZoomableStage

PACE = Pace(slow=1 / 1.5, average=1 / 0.6, fast=1 / 0.15)
TREE_GESTURES = (
    Gesture(N_("Click it"), N_("Go to a call"), N_("Tap it")),
    Gesture(
        N_("Drag, or Tab to it and use the arrow keys"), N_("Move the view of the tree"), N_("Drag")
    ),
    *VIEW_GESTURES,
)

_FASTEST_ANIMATED = 30  # steps a second
_LONGEST_CLICK = 5  # any farther is a pan
_STATES = {
    State.OPEN: N_("On the stack"),
    State.RETURNED: N_("Returned"),
    State.REPEATED: N_("Computed again"),
    State.CACHED: N_("From the cache"),
    State.SAVED: N_("Avoided by the cache"),
    State.RAISED: N_("Ended by an exception"),
    State.WRONG: N_("Wrong answer"),
    State.NOT_CALLED: N_("Not called yet"),
}
_ALWAYS = State.OPEN, State.RETURNED, State.NOT_CALLED


class TreeView(NamedTuple):
    trees: Sequence[CallTree[Any]]
    titles: Sequence[str]  # shown if there are two trees
    moment: Moment
    states: Collection[State]  # that the legend needs, besides the usual three
    about: Callable[[CallTree[Any], Call], Tip]
    subject: object  # the camera starts again when this changes
    secrets: Secrets
    growth: object = None  # changes while the trees are still being recorded
    heading: str = ""  # the arguments that all the calls share
    mistake: Mistake | None = None


def drawn_moment(player: Player, moment: Moment) -> Moment:
    """Line stepping and great speed show whole steps only."""
    is_too_fast = player.playing and player.rate > _FASTEST_ANIMATED
    return Moment(moment.begun) if is_too_fast or player.line is not None else moment


class TreeStage(ZoomableStage[Cameras]):
    def __init__(
        self,
        motion: Motion,
        view_state: Callable[[], TreeView],
        seek: Callable[[int], None],
        layout: type[TreeLayout] = TreeLayout,
    ) -> None:
        super().__init__(Cameras(), N_("Follow the run"), N_("The view is following the run."))
        self.direction = DOWN
        self.panes: list[list[Node]] = []
        self._framings: object = None  # all that the panes were laid out from
        self._motion = motion
        self._view_state = view_state
        self._seek = seek
        self._layout = layout
        self._subject: object = None
        self._click: Point | None = None

    def swatches(self, theme: Theme) -> list[Swatch]:
        shown = *_ALWAYS, *self._view_state().states
        hollow = State.NOT_CALLED
        return [
            Swatch(_(label), state_color(theme, state), state is hollow, BADGES.get(state, ""))
            for state, label in _STATES.items()
            if state in shown
        ]

    def aim_camera(self, canvas: Canvas) -> None:
        shown = self._view_state()
        self._heading, self.view = self.view.cut_top(26 * bool(shown.heading))
        views = zip(shown.trees, self._views(len(shown.trees)), strict=True)
        layouts = [self._layout(tree, view, self.direction) for tree, view in views]
        stacks = [layout.stack_at(shown.moment.begun) for layout in layouts]
        if self._subject != (subject := (shown.subject, self.direction)):
            self._subject = subject
            self.camera.each = [
                TreeCamera(self._motion, *each) for each in zip(layouts, stacks, strict=True)
            ]
        for camera, layout, stack in zip(self.camera.each, layouts, stacks, strict=True):
            camera.frame(layout, stack)
        framings = [
            (each.layout.tree, each.layout.view, self.direction, each.camera_view, shown.growth)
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
        shown, hovered = self._view_state(), self._hovered(interaction)
        moment, secrets, titles = shown.moment, shown.secrets, shown.titles
        lit = hovered[1].call.key if hovered else secrets.value_of

        def draw() -> None:
            for title, (layout, nodes, now) in zip(titles, self._trees(), strict=True):
                with canvas.clipped(layout.view):
                    draw_resting(canvas, layout, nodes, now, secrets, lit)
                    if shown.mistake:
                        draw_mistake(canvas, layout, nodes, now, shown.mistake)
                if len(titles) > 1:
                    at = layout.view.x + 12, layout.view.y - 10
                    canvas.text(title, at, BODY.strong, canvas.theme.text)
            if len(titles) > 1:
                divider = Rect.around(self.view.centre, 1, self.view.height - 20)
                canvas.rect(divider, canvas.theme.line)

        marks = lit, shown.mistake, secrets
        return (self._framings, moment.position, moment.begun, marks, titles), draw

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        super().draw(canvas, interaction)
        if heading := self._view_state().heading:
            text = shortened(canvas, heading, CODE, self._heading.width - 24)
            canvas.text(
                text, self._heading.moved(0, 3).centre, CODE, canvas.theme.muted, Align.CENTRE
            )

    def draw_view(self, canvas: Canvas, interaction: Interaction) -> None:
        for layout, nodes, moment in self._trees():
            with canvas.clipped(layout.view):
                draw_changing(canvas, layout, nodes, moment, self._view_state().secrets)
        self.draw_hovered(canvas, interaction)

    def draw_hovered(self, canvas: Canvas, interaction: Interaction) -> None:
        if hovered := self._hovered(interaction):
            tree, node = hovered
            draw_tip(
                canvas, self._view_state().about(tree, node.call), node.box.inset(-4), self.view
            )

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
        moment = self._view_state().moment
        for camera, nodes in zip(self.camera.each, self.panes, strict=True):
            yield camera.layout, nodes, min(moment, Moment(camera.layout.tree.root.returned_at))

    def _hovered(self, interaction: Interaction) -> tuple[CallTree[Any], Node] | None:
        found = None if self.panning else self._node_at(interaction.pointer)
        shown = self._view_state()
        is_future = found and not 0 < found[1].call.called_at <= shown.moment.position
        return None if is_future and shown.secrets.hides_future else found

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
