"""Makes pictures of a scene off screen, for the window and the command line alike."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from game.core.files.atomic import temporary_file_for
from game.core.player import Preset
from game.core.timeline import Moment
from game.ui.canvas import Canvas
from game.ui.motion import Motion
from game.ui.screen import Camcorder, Screen
from game.ui.svg import svg
from game.ui.widgets.dialog import Task
from game.workbench.workbench import Workbench

# With the pauses, and the tracing of a path, these come to under 30 seconds.
_LONGEST_RUN = 25.0
_LONGEST_TWO_PART_RUN = 14
_FIRST_PAUSE, _LAST_PAUSE = 800, 2000  # milliseconds
_EASING_SECONDS = 0.3  # seconds, for the interface's own easing
# A run that skips many steps a frame has no motion to keep smooth, and each frame is large.
_SMOOTH_FRAME, _SKIPPING_FRAME = 40, 100  # milliseconds
_FASTEST_SMOOTH = 10_000  # steps a second
_COLOR_SAMPLES = 9


def suffixes_for(scene: Workbench[Any]) -> tuple[str, ...]:
    return (".png", ".gif", ".svg") if scene.extras.has_svg else (".png", ".gif")


class FrameRenderer:
    def __init__(
        self, screen: Screen, motion: Motion, draw_page: Callable[[Screen], Canvas]
    ) -> None:
        """Copies the screen's current size, so that a later resize does not change the pictures."""
        self._screen = screen.off_screen()
        self._screen.magnification = screen.magnification
        self._screen.is_presenting = screen.is_presenting
        self._motion = motion
        self._draw_page = draw_page
        self._now = motion.now

    def export(self, file: Path, scene: Workbench[Any] | None, stage_only: bool) -> Task:
        """Returns a task that writes a GIF of the run, or a PNG or an SVG of this moment.

        Only a PNG can be made with no scene. An SVG is always of the stage alone.
        """
        stage_only = stage_only or file.suffix.lower() == ".svg"
        with scene.layout.as_picture(stage_only) if scene else nullcontext():
            yield from self._export(file, scene, stage_only)

    def _export(self, file: Path, scene: Workbench[Any] | None, stage_only: bool) -> Task:
        canvas = self._draw_settled()
        with canvas.clipped(scene.stage_area if scene and stage_only else canvas.bounds):
            part = canvas.clip
        with temporary_file_for(file) as draft:
            if file.suffix.lower() == ".svg":
                draft.file.write(svg(canvas.operations, part))
            elif scene and file.suffix.lower() == ".gif":
                with _restoring_player(scene):
                    yield from self._film(self._screen.camcorder(draft.file, part), scene)
            else:
                self._screen.camcorder(draft.file, part).write_png()
            for _attempt in draft.commit():
                yield 1

    def _film(self, camcorder: Camcorder, scene: Workbench[Any]) -> Task:
        player = scene.player
        while not player.timeline.complete:
            scene.compute(has_time=lambda: False)
            yield 0
        length = player.timeline.length
        for sample in range(_COLOR_SAMPLES):
            player.jump(length * sample // (_COLOR_SAMPLES - 1), phase=0.5)
            self._draw_settled()
            camcorder.sample_colors()
            yield 0

        player.jump(0)
        first_part = player.pace().until  # a run with two paces keeps both, and is cut short
        if first_part is None and length / player.rate > _LONGEST_RUN:
            player.speed = length / _LONGEST_RUN
        elif first_part and first_part / player.rate > _LONGEST_RUN / 2:
            player.speed = Preset.AVERAGE
        milliseconds = _SKIPPING_FRAME if player.rate > _FASTEST_SMOOTH else _SMOOTH_FRAME
        frames_left = _LONGEST_TWO_PART_RUN * 1000 // milliseconds if first_part else math.inf
        self._draw_settled()
        camcorder.add_frame(_FIRST_PAUSE)
        player.play()
        while player.playing and (frames_left := frames_left - 1) >= 0:
            player.tick(milliseconds / 1000)
            self._draw(milliseconds / 1000)
            camcorder.add_frame(milliseconds)
            yield Moment(0).steps_to(player.moment) / max(1, length)
        player.jump(player.position if first_part else length)
        for _frame in range(math.ceil(1000 * _EASING_SECONDS / milliseconds)):
            self._draw(milliseconds / 1000)
            camcorder.add_frame(milliseconds)
        self._draw_settled()
        camcorder.add_frame(_LAST_PAUSE)
        camcorder.finish_gif()

    def _draw_settled(self) -> Canvas:
        """Draws twice: the first drawing starts any easing, and the other shows its end."""
        self._draw(0)
        return self._draw(10 * _EASING_SECONDS)

    def _draw(self, seconds_later: float) -> Canvas:
        self._now += seconds_later
        self._motion.now, self._motion.blend = self._now, 1
        canvas = self._draw_page(self._screen)
        self._screen.paint(canvas.operations, canvas.damaged)
        return canvas


@contextmanager
def _restoring_player(scene: Workbench[Any]) -> Iterator[None]:
    player = scene.player
    place, speed = player.place, player.speed
    try:
        with scene.predict.suspended():
            yield
    finally:
        player.speed = speed
        player.jump(*place)
