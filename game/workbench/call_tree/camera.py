"""The camera over a call tree. It follows the run until the user takes it."""

import math
from collections.abc import Sequence
from fractions import Fraction

from game.recursion.call_tree import Call
from game.ui.geometry import Point, clamp, lerp
from game.ui.motion import Motion, ease_out
from game.workbench.call_tree.layout import CameraView, TreeLayout

_GLIDE_SECONDS = 0.25
_CLOSEST = 2.2  # times natural size
_LONGEST_GLIDE = 4  # views across; any farther would be a blur, so it cuts


class TreeCamera:
    def __init__(self, motion: Motion, layout: TreeLayout, stack: Sequence[Call]) -> None:
        self._motion = motion
        self.layout = layout
        self.is_following = True
        self._origin = self._target = layout.following(stack)
        self._began = -math.inf

    @property
    def camera_view(self) -> CameraView:
        amount = ease_out(self._motion.progress(self._began, _GLIDE_SECONDS))
        if amount == 1:
            return self._target
        origin, target = self._origin, self._target
        # Sharing out the way by size keeps still the place that a zoom is centred on.
        slot = lerp(origin.slot, target.slot, amount)
        centre = origin.centre + (target.centre - origin.centre) * Fraction(
            amount * target.slot / slot
        )
        top = lerp(origin.top, target.top, amount)
        return CameraView(centre.limit_denominator(1 << 20), slot, top)

    @property
    def is_fully_zoomed_out(self) -> bool:
        return self._target == self.layout.whole

    def frame(self, layout: TreeLayout, stack: Sequence[Call]) -> None:
        resized = layout.view != self.layout.view
        has_changed, self.layout = layout.tree is not self.layout.tree, layout
        if self.is_following and (wanted := layout.following(stack)) != self._target:
            self._go(wanted, eased=not resized)
        elif (resized or has_changed) and not self.is_following:
            self._go(self._kept_on_tree(self._target), eased=False)

    def follow(self) -> None:
        self.is_following = True

    def zoom(self, factor: float, at: Point | None = None, eased: bool = True) -> None:
        layout, now = self.layout, self.camera_view
        across, along = layout.direction.point(*(at or layout.view.centre))
        across, along = across - layout.middle, along - layout.start
        slot = min(self._target.slot * factor, layout.direction.slot * _CLOSEST)
        place = now.centre + Fraction(across / now.slot)
        top = now.top + along / layout.pitch(now.slot) - along / layout.pitch(slot)
        if now.slot < min(slot, layout.direction.least_slot):
            # Folds open downwards, so go down with them.
            levels = (layout.length - layout.direction.fold_length) / layout.pitch(slot) - 1
            top = max(top, layout.deepest_level(place, slot) - levels)
        self._steer(CameraView(place - Fraction(across / slot), slot, top), eased)

    def pan(self, right: float, down: float, eased: bool = False) -> None:
        across, along = self.layout.direction.point(right, down)
        centre, slot, top = self._target if eased else self.camera_view
        top -= along / self.layout.pitch(slot)
        self._steer(CameraView(centre - Fraction(across / slot), slot, top), eased, panning=True)

    def _steer(self, camera_view: CameraView, eased: bool, panning: bool = False) -> None:
        self.is_following, whole = False, self.layout.whole
        zoomed_right_out = not panning and camera_view.slot <= whole.slot * 1.001
        self._go(whole if zoomed_right_out else self._kept_on_tree(camera_view), eased)

    def _kept_on_tree(self, camera_view: CameraView) -> CameraView:
        layout, slot = self.layout, max(camera_view.slot, self.layout.whole.slot)
        centre = max(Fraction(0), min(camera_view.centre, Fraction(layout.leaves)))
        half_view = layout.length / layout.pitch(slot) / 2
        lowest = max(layout.whole.top, layout.deepest_level(centre, slot) - min(2, half_view))
        top = clamp(camera_view.top, -half_view - 0.5, lowest)
        return CameraView(centre.limit_denominator(1 << 20), slot, top)

    def _go(self, target: CameraView, eased: bool) -> None:
        now = self.camera_view
        views = abs(target.centre - now.centre) * min(now.slot, target.slot) / self.layout.breadth
        near = views <= _LONGEST_GLIDE and abs(target.top - now.top) <= 10
        self._origin, self._target = now, target
        self._began = self._motion.now if eased and near else -math.inf


class Cameras:
    """Has a camera for each pane. The keys steer them all, and the pointer steers only one."""

    def __init__(self) -> None:
        self.each: list[TreeCamera] = []

    @property
    def is_fitted(self) -> bool:
        return all(camera.is_following for camera in self.each)

    @property
    def is_fully_zoomed_out(self) -> bool:
        return all(camera.is_fully_zoomed_out for camera in self.each)

    def fit(self) -> None:
        for camera in self.each:
            camera.follow()

    def zoom(self, factor: float, at: Point | None = None, eased: bool = True) -> None:
        for camera in self._under(at):
            camera.zoom(factor, at, eased)

    def pan(self, right: float, down: float, at: Point | None = None, eased: bool = True) -> None:
        for camera in self._under(at):
            camera.pan(right, down, eased)

    def _under(self, at: Point | None) -> list[TreeCamera]:
        return [camera for camera in self.each if at and camera.layout.view.holds(at)] or self.each
