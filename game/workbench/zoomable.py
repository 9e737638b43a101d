"""A stage that pans and zooms, with its legend and its view buttons along the bottom."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, Protocol, TypeVar

from game.core.i18n import N_, _
from game.ui.canvas import Canvas, RenderCache
from game.ui.commands import Command, Gesture
from game.ui.events import Cursor, MouseButton
from game.ui.geometry import Point, Rect
from game.ui.theme import CARD_RADIUS, Theme
from game.ui.widgets.buttons import Button, Kind
from game.ui.widgets.widget import Interaction, Widget, place_row, row_width
from game.workbench.legend import Legend, Swatch

ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
VIEW_GESTURES = (
    Gesture(N_("Wheel, or pinch"), N_("Zoom in or out"), N_("Pinch")),
    Gesture(N_("Two fingers"), N_("Move the view"), N_("Two fingers")),
)

_PAN_PER_KEY = 80


class ViewButton(Button):
    """It is left out of a presentation, where the wheel and the keys do its work."""

    def __init__(self, command: Command) -> None:
        super().__init__(command, Kind.FLAT, labelled=False, padding=8, icon_size=18)

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        canvas.rect(self.rect, canvas.theme.panel)  # the view may be under it
        super().draw(canvas, interaction)


class PanZoomCamera(Protocol):
    @property
    def is_fitted(self) -> bool: ...

    @property
    def is_fully_zoomed_out(self) -> bool: ...

    def fit(self) -> None: ...

    def zoom(self, factor: float, at: Point | None = None, eased: bool = True) -> None: ...

    def pan(self, right: float, down: float, at: Point | None = None, eased: bool = True) -> None:
        """Moves the picture. `at` chooses among panes that each have their own view."""


AnyCamera = TypeVar("AnyCamera", bound=PanZoomCamera)


class ZoomableStage(Widget, ABC, Generic[AnyCamera]):
    radius = CARD_RADIUS
    focusable = True
    drags_with = tuple(MouseButton)
    wheel_zooms = True
    left_margin = 0  # beside the view, for tools
    least_legend_height = 0
    scroll_per_notch = (
        12 if sys.platform == "darwin" else 60
    )  # a Mac's trackpad counts far more notches

    def __init__(self, camera: AnyCamera, fit: str, fitted: str) -> None:
        """`fit` labels the command that fits the view.

        `fitted` is the message to show when the view is already fitted.
        """
        self.camera = camera
        self._pressed_at: Point | None = None
        self._last_drag_point: Point | None = None

        def widest() -> str | None:
            return _("Everything is in view.") if camera.is_fully_zoomed_out else None

        zoom_in, zoom_out = partial(camera.zoom, 1.5), partial(camera.zoom, 1 / 1.5)
        self.view_commands = (
            Command(N_("Zoom out"), zoom_out, "zoom-out", ("O",), widest, repeats=True),
            Command(N_("Zoom in"), zoom_in, "zoom-in", ("I",), repeats=True),
            Command(
                fit, camera.fit, "scan", ("F",), lambda: _(fitted) if camera.is_fitted else None
            ),
        )
        self._buttons = list(map(ViewButton, self.view_commands))
        self.view = Rect()  # the part of the stage that the camera looks at
        self.legend: Legend
        self._render_cache = RenderCache()

    @abstractmethod
    def swatches(self, theme: Theme) -> Sequence[Swatch]: ...

    @abstractmethod
    def aim_camera(self, canvas: Canvas) -> None:
        """Frames the camera, once `view` is known."""

    @abstractmethod
    def backdrop(
        self, canvas: Canvas, interaction: Interaction
    ) -> tuple[object, Callable[[], None]]:
        """Returns the state that the backdrop depends on, and a function that draws it.

        The backdrop is the part of the view that rarely changes.
        """

    @abstractmethod
    def draw_view(self, canvas: Canvas, interaction: Interaction) -> None:
        """Draws the rest of the view, over the backdrop."""

    def legend_room(self) -> float:
        return self.legend.height

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        buttons, beside = rect.moved(-8, 0).cut_right(row_width(canvas, self._buttons, gap=0))
        swatches = self.swatches(canvas.theme)
        room = rect.moved(-10, 0) if canvas.is_compact else beside.moved(8, 0)
        self.legend = Legend(canvas, swatches, room, self.least_legend_height)
        if canvas.is_compact and self.legend.height > rect.height / 4:
            self.legend = Legend(canvas, (), room)
        self.view = rect.cut_bottom(self.legend_room())[1].inset(6, 3).moved(0, 3)
        self.view = self.view.cut_left(self.left_margin)[1]
        self.aim_camera(canvas)
        shown = [] if self.camera.is_fitted else self._buttons  # the wheel or a pinch brings them
        row = buttons.cut_bottom(44)[0].with_height(canvas.control_height)
        if canvas.is_compact:  # the legend has the whole width
            row = row._replace(y=rect.y + 4)
        return super().place(canvas, rect) + place_row(canvas, shown, row, gap=0)

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        state, draw_backdrop = self.backdrop(canvas, interaction)

        def paint() -> None:
            canvas.rect(self.rect, canvas.theme.panel, self.radius)
            self.legend.draw(canvas)
            with canvas.clipped(self.view):
                draw_backdrop()

        self._render_cache.draw(canvas, self.rect, (self.legend.placed, state), paint)
        with canvas.clipped(self.view):
            self.draw_view(canvas, interaction)

    @property
    def panning(self) -> bool:
        return self._last_drag_point is not None

    def cursor(self, at: Point) -> Cursor:
        return Cursor.MOVE if self.panning else Cursor.ARROW

    def press(self, at: Point, button: MouseButton) -> None:
        self._pressed_at = self._last_drag_point = at

    def drag(self, to: Point) -> None:
        if self._last_drag_point:
            right, down = to[0] - self._last_drag_point[0], to[1] - self._last_drag_point[1]
            self.camera.pan(right, down, self._pressed_at, eased=False)
            self._last_drag_point = to

    def release(self, at: Point) -> None:
        self._last_drag_point = None

    def cancel(self) -> None:
        self._last_drag_point = None

    def scroll(self, at: Point, right: float, down: float, eased: bool = False) -> None:
        self.camera.pan(right, down, at, eased)

    def zoom(self, at: Point, factor: float, eased: bool = False) -> None:
        self.camera.zoom(factor, at, eased)

    def key(self, chord: str) -> bool:
        if chord in ARROWS:
            right, down = ARROWS[chord]
            self.camera.pan(-right * _PAN_PER_KEY, -down * _PAN_PER_KEY)
        return chord in ARROWS
