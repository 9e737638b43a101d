"""The transport bar, and the playback commands that every scene shares."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple
from weakref import ref

from game.core.i18n import N_, _, language, local
from game.core.player import BACKWARDS, FORWARDS, Player, Preset, Speed
from game.core.timeline import END, Moment
from game.ui.canvas import Canvas
from game.ui.commands import Command, Section
from game.ui.display_list import Sketch
from game.ui.geometry import Point, Rect
from game.ui.theme import CARD_RADIUS, Color
from game.ui.widgets.buttons import Button, Kind, icon_button
from game.ui.widgets.menus import Dropdown, menu
from game.ui.widgets.slider import Slider
from game.ui.widgets.widget import (
    Interaction,
    Tip,
    Widget,
    place_row,
    row_width,
    states,
)
from game.workbench.counter import StepCounter
from game.workbench.numerals import brief

_PRESET_LABELS = {Preset.SLOW: N_("Slow"), Preset.AVERAGE: N_("Average"), Preset.FAST: N_("Fast")}
_HALF_A_MINUTE = 30


class RunAction(NamedTuple):
    """What the run button will do next, while nothing is playing."""

    label: str
    action: Callable[[], None]


class _RunButton(Button):
    radius = 20

    def __init__(self, command: Command, player: Player) -> None:
        super().__init__(command, Kind.PRIMARY, padding=16)
        self._player = player
        self._run: object = None
        self._widest = 0.0

    def width(self, canvas: Canvas) -> float:
        """It never shrinks during a run, or the step buttons would move under the pointer."""
        if (run := (ref(self._player.timeline), language())) != self._run:
            self._run, self._widest = run, 150
        self._widest = max(self._widest, super().width(canvas))
        return round(canvas.motion.toward((self, "width"), self._widest))

    def draw_icon(self, canvas: Canvas, centre: Point, ink: Color) -> None:
        name = self.command.icon_name

        def draw(sketch: Sketch) -> None:
            if name == "pause":
                for x in -3.2, 3.2:
                    sketch.line((x, -4.6), (x, 4.6), 4, ink)
                return
            corners = [(-4.2, -5.2), (5, 0), (-4.2, 5.2)]
            sketch.polygon(corners, ink)
            for index, corner in enumerate(corners):
                sketch.line(corners[index - 1], corner, 3, ink)

        canvas.sketch((name, ink), centre, Rect(-8, -8, 16, 16), 1, draw)


class _Scrubber(Slider):
    animated = True

    def __init__(
        self, player: Player, shown: Callable[[], Moment], marks: Callable[[], Sequence[int]]
    ) -> None:
        self._player = player
        self._shown = shown
        self._marks = marks

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        track, length = self.track, self._player.timeline.length
        for x in {round(track.width * (position + 0.5) / length) for position in self._marks()}:
            canvas.rect(
                Rect.around((track.x + x, track.centre_y), 3, 20), canvas.theme.warning, 1.5
            )
        super().draw(canvas, interaction)

    def fraction(self) -> float:
        position, phase = self._shown()
        return (position + phase) / max(1, self._player.timeline.length)

    def slide(self, fraction: float) -> None:
        self._player.jump(round(Fraction(fraction) * self._player.timeline.length))

    def tip(self) -> Tip | None:
        return Tip(_("Drag to any step"), ("Left", "Right"))


class Transport(Widget):
    def __init__(
        self,
        player: Player,
        shown: Callable[[], Moment],
        counter: StepCounter,
        run_button_action: Callable[[], RunAction],
        marks: Callable[[], Sequence[int]],
    ) -> None:
        self._player = player
        self._counter = counter
        self._scrubber = _Scrubber(player, shown, marks)

        run = Command(
            lambda: _("Pause") if player.playing else run_button_action().label,
            lambda: player.pause() if player.playing else run_button_action().action(),
            icon=lambda: "pause" if player.playing else "play",
            keys=("Space",),
            about=N_("Play or pause"),
        )
        self._run = _RunButton(run, player)
        first, rewind, back, forward, last = self._travel_commands()
        self._buttons: list[Widget] = [
            *(icon_button(command, Kind.FLAT) for command in (first, back)),
            self._run,
            *(icon_button(command, Kind.FLAT) for command in (forward, last)),
        ]

        self.line_commands = [
            replace(
                command, label=label, action=partial(player.step_line, way), icon=icon, keys=(key,)
            )
            for command, label, way, icon, key in (
                (back, N_("One line of code back"), BACKWARDS, "arrow-up", "Shift+Left"),
                (forward, N_("One line of code forward"), FORWARDS, "arrow-down", "Shift+Right"),
            )
        ]

        presets = [self._preset_command(preset) for preset in Preset]
        nudges = self._nudge_commands()
        choices = menu(presets, [*nudges, self._hurry_command()], [rewind])
        about = N_("Speed, and playing backwards")
        self._speed = Dropdown(about, choices, value=self._speed_label)
        self._speed_icon = Dropdown(about, choices, icon="gauge", flat=True)
        self.shortcuts = Section(
            N_("Playback"),
            [run, rewind, forward, back, first, last, self._counter.command, *nudges],
        )

    @staticmethod
    def height_on(canvas: Canvas) -> int:
        return 96 if canvas.is_compact else 64

    def state(self) -> object:
        return states([*self._buttons, self._speed, self._counter])

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        self._run.labelled = not canvas.is_compact
        if canvas.is_compact:
            return super().place(canvas, rect) + self._place_in_two_rows(canvas, rect.inset(6, 0))
        row = rect.inset(16, 0).with_height(canvas.target(40))
        buttons, row = row.cut_left(row_width(canvas, self._buttons, gap=6), 8)
        speed, row = row.with_height(canvas.control_height).cut_right(self._speed.width(canvas), 8)
        count, row = row.cut_right(self._counter.width(canvas))
        return [
            *super().place(canvas, rect),
            *place_row(canvas, self._buttons, buttons, gap=6),
            *self._scrubber.place(canvas, row),
            *self._counter.place(canvas, count),
            *self._speed.place(canvas, speed),
        ]

    def _place_in_two_rows(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        top, rest = rect.cut_top(side := canvas.control_height, 2)
        count, track = top.cut_right(self._counter.width(canvas))
        placed = self._scrubber.place(canvas, track) + self._counter.place(canvas, count)
        buttons, row = [*self._buttons, self._speed_icon], rest.cut_top(side)[0]
        run = min(112, row.width - 5 * side)
        for button in buttons:
            slot, row = row.cut_left(run if button is self._run else (rect.width - run) / 5)
            placed += button.place(canvas, slot)
        return placed

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        is_in_column = canvas.is_compact and not canvas.is_upright
        canvas.rect(self.rect, canvas.theme.panel, CARD_RADIUS * is_in_column)

    def _travel_commands(self) -> list[Command]:
        player = self._player

        def rewinding() -> bool:
            return player.playing and player.direction == BACKWARDS

        def at_start() -> str | None:
            return _("This is the first step.") if player.at_start else None

        def at_end() -> str | None:
            return _("This is the last step.") if player.at_end else None

        return [
            Command(N_("First step"), partial(player.jump, 0), "skip-back", ("Home",), at_start),
            Command(
                N_("Play backwards"),
                lambda: player.pause() if rewinding() else player.play(BACKWARDS),
                "rewind",
                ("Shift+Space",),
                at_start,
                chosen=rewinding,
            ),
            Command(
                N_("One step back"),
                partial(player.step, BACKWARDS),
                "chevron-left",
                ("Left", "PageUp"),
                at_start,
                repeats=True,
            ),
            Command(
                N_("One step forward"),
                partial(player.step, FORWARDS),
                "chevron-right",
                ("Right", "PageDown"),
                at_end,
                repeats=True,
            ),
            Command(N_("Last step"), partial(player.jump, END), "skip-forward", ("End",), at_end),
        ]

    def _preset_command(self, preset: Preset) -> Command:
        return Command(
            _PRESET_LABELS[preset],
            partial(self._set_speed, preset),
            chosen=lambda: self._player.speed is preset,
        )

    def _nudge_commands(self) -> list[Command]:
        player = self._player

        def nudge(
            label: str, icon: str, key: str, to: Callable[[], Speed | None], limit: str
        ) -> Command:
            return Command(
                label,
                lambda: self._set_speed(to() or player.speed),
                icon,
                (key,),
                why_not=lambda: None if to() else _(limit),
                repeats=True,
            )

        def faster() -> Speed | None:
            return player.pace().faster(player.speed, player.timeline.length)

        def slower() -> Speed | None:
            return player.pace().slower(player.speed, player.timeline.length)

        return [
            nudge(N_("Faster"), "plus", "Up", faster, N_("This is the fastest speed.")),
            nudge(N_("Slower"), "minus", "Down", slower, N_("This is the slowest speed.")),
        ]

    def _hurry_command(self) -> Command:
        player = self._player

        def rate_needed() -> float:
            return (player.timeline.length - player.place.position) / _HALF_A_MINUTE

        def hurry() -> None:
            player.speed = rate_needed()
            player.play()

        def why_not() -> str | None:
            if not player.timeline.complete:
                return _("The length of this run is not known yet.")
            return None if rate_needed() > player.rate else _("It will end sooner than that.")

        return Command(N_("Finish in half a minute"), hurry, "zap", why_not=why_not)

    def _set_speed(self, speed: Speed) -> None:
        self._player.speed = speed

    def _speed_label(self) -> str:
        if isinstance(speed := self._player.speed, Preset):
            return _(_PRESET_LABELS[speed])
        rate = brief(round(speed)) if speed >= 10 else local(f"{speed:.2g}")
        return _("{rate}/s").format(rate=rate)
