"""Pan and zoom."""

import math
from typing import NamedTuple

from game.ui.geometry import Point, Rect, clamp, lerp
from game.ui.motion import GENTLE, Motion, ease_out


class ViewTransform(NamedTuple):
    """Converts a stage's own coordinates to the window's."""

    scale: float = 1.0
    x: float = 0.0
    y: float = 0.0

    @classmethod
    def pinning(cls, place: Point, to: Point, scale: float) -> "ViewTransform":
        """Returns the transform that shows a place of the stage at a point of the window."""
        return cls(scale, to[0] - place[0] * scale, to[1] - place[1] * scale)

    def to_window(self, place: Point) -> Point:
        return self.x + place[0] * self.scale, self.y + place[1] * self.scale

    def to_stage(self, point: Point) -> Point:
        return (point[0] - self.x) / self.scale, (point[1] - self.y) / self.scale


class Camera:
    """Zooms from the fitted view in to `closest`."""

    def __init__(self, motion: Motion, closest: float) -> None:
        self._motion = motion
        self.closest = closest
        self._viewport = self._extent = Rect()
        self._fitted = self._origin = self._target = ViewTransform()
        self._began = -math.inf

    @property
    def transform(self) -> ViewTransform:
        # Easing all three numbers alike keeps the place under the pointer still.
        amount = ease_out(self._motion.progress(self._began, GENTLE))
        if amount == 1:
            return self._target
        return ViewTransform(
            *(lerp(a, b, amount) for a, b in zip(self._origin, self._target, strict=True))
        )

    @property
    def is_fitted(self) -> bool:
        return self._target == self._fitted

    @property
    def is_zooming(self) -> bool:
        return self.transform.scale != self._target.scale

    @property
    def is_fully_zoomed_out(self) -> bool:
        return self.is_fitted

    def frame(self, viewport: Rect, extent: Rect, fitted: ViewTransform) -> None:
        """Sets the viewport, the stage's extent, and the transform that shows the whole stage."""
        self._extent = extent
        if (viewport, fitted) != (self._viewport, self._fitted):
            was_fitted, place = self.is_fitted, self._target.to_stage(self._viewport.centre)
            self._viewport, self._fitted = viewport, fitted
            kept = self._zoomed(place, viewport.centre, self._target.scale)
            self._move_to(fitted if was_fitted else kept, eased=False)

    def fit(self) -> None:
        self._move_to(self._fitted, eased=True)

    def zoom(self, factor: float, at: Point | None = None, eased: bool = True) -> None:
        at = at or self._viewport.centre
        self._move_to(
            self._zoomed(self.transform.to_stage(at), at, self._target.scale * factor), eased
        )

    def pan(self, right: float, down: float, at: Point | None = None, eased: bool = True) -> None:
        target = self._target
        moved = self._kept_in_view(target._replace(x=target.x + right, y=target.y + down))
        self._move_to(moved, eased)

    def reveal(self, place: Point, margin: float) -> None:
        """Pans just far enough to bring a place of the stage well into view."""
        if not self.is_fitted:
            spot = Rect(*self._target.to_window(place))
            inside = spot.kept_in(self._viewport.inset(margin))
            self.pan(inside.x - spot.x, inside.y - spot.y)

    def _zoomed(self, place: Point, at: Point, scale: float) -> ViewTransform:
        scale = min(scale, self.closest)
        if scale <= self._fitted.scale * 1.001:
            return self._fitted
        return self._kept_in_view(ViewTransform.pinning(place, at, scale))

    def _kept_in_view(self, transform: ViewTransform) -> ViewTransform:
        """Returns the transform, moved so that the viewport's centre stays over the stage."""
        view, extent = self._viewport, self._extent
        x, y = transform.to_stage(view.centre)
        place = clamp(x, extent.x, extent.right), clamp(y, extent.y, extent.bottom)
        return ViewTransform.pinning(place, view.centre, transform.scale)

    def _move_to(self, target: ViewTransform, eased: bool) -> None:
        self._origin, self._target = self.transform, target
        self._began = self._motion.now if eased else -math.inf
