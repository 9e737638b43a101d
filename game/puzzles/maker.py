"""The dialog in which the user makes a puzzle, by dragging disks into a start and a goal."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from game.core.errors import InputError
from game.core.i18n import N_, _, ngettext
from game.puzzles.progress import Progress
from game.subjects.hanoi.files import hanoi_line, new_game
from game.subjects.hanoi.model.puzzle import Puzzle
from game.subjects.hanoi.model.rules import PEG_COUNTS, Position, Rule
from game.subjects.hanoi.model.solver import Solver
from game.subjects.hanoi.view import labels, view
from game.subjects.hanoi.view.peg_layout import PegLayout
from game.subjects.hanoi.view.tween import AnimationFrame
from game.subjects.hanoi.view.variants import RULES, disk_commands, why_not_rule
from game.ui.canvas import Canvas
from game.ui.commands import Command
from game.ui.events import Cursor, MouseButton
from game.ui.fonts import BODY
from game.ui.geometry import Point, Rect
from game.ui.services import Services
from game.ui.theme import CARD_RADIUS
from game.ui.widgets.buttons import Button, Kind
from game.ui.widgets.dialog import Dialog, TextBlock
from game.ui.widgets.groups import Strip, segments, step_commands, stepper
from game.ui.widgets.text_field import TextField
from game.ui.widgets.widget import Interaction, Widget
from game.workbench.navigation import copy_command
from game.workbench.numerals import brief

_DRAG_THRESHOLD = 6


class _PositionEditor(Widget):
    """Any disk may be dragged to any peg, where it takes its place by size."""

    radius = CARD_RADIUS
    draggable = True

    def __init__(
        self, title: str, end: str, maker: "PuzzleMaker", submit: Callable[[], None]
    ) -> None:
        self._title, self._end, self._maker = title, end, maker
        self.field = TextField("", N_("Each disk’s peg, largest disk first"), submit, 150)
        self.field.edited = maker.read_fields
        self.layout = PegLayout(Rect(0, 0, 400, 250), 1, 3)
        self._held: int | None = None
        self._pressed_at = self._pointer = (0.0, 0.0)

    @property
    def position(self) -> Position:
        position: Position = getattr(self._maker.puzzle, self._end)
        return position

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        puzzle = self._maker.puzzle
        self.layout = PegLayout(rect, puzzle.disks, puzzle.pegs, has_bird=False)
        field = (
            rect.inset(10).cut_top(canvas.control_height)[0].cut_right(self.field.width(canvas))[0]
        )
        return super().place(canvas, rect) + self.field.place(canvas, field)

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        theme, layout, toward = canvas.theme, self.layout, canvas.motion.toward
        canvas.rect(self.rect, theme.background, self.radius)
        canvas.text(_(self._title), (self.rect.x + 14, self.rect.y + 26), BODY.strong, theme.text)
        aim = layout.peg_at(self._pointer) if self._held else None
        view.draw_pegs(canvas, layout, None, {} if aim is None else {aim: theme.accent})
        labels.draw_keys(canvas, layout)
        centres = {}
        for disk, (x, y) in layout.disk_centres(self.position).items():
            if disk != self._held:
                centres[disk] = toward((self, disk, "x"), x), toward((self, disk, "y"), y)
        if self._held:
            centres[self._held] = Rect(*self._pointer).kept_in(self.rect)[:2]
        view.draw_animation_frame(canvas, layout, AnimationFrame(centres))

    def cursor(self, at: Point) -> Cursor:
        return Cursor.HAND if self._held or self._disk_at(at) else Cursor.ARROW

    def press(self, at: Point, button: MouseButton) -> None:
        self._held, self._pressed_at, self._pointer = self._disk_at(at), at, at

    def drag(self, to: Point) -> None:
        self._pointer = to

    def release(self, at: Point) -> None:
        """A click, with no drag, sends the disk to the next peg."""
        disk, self._held, pegs = self._held, None, list(self.position.pegs)
        if disk is None:
            return
        is_click = math.dist(at, self._pressed_at) < _DRAG_THRESHOLD
        peg = (pegs[disk - 1] + 1) % len(self.layout.pegs) if is_click else self.layout.peg_at(at)
        if peg is not None:
            pegs[disk - 1] = peg
            change: dict[str, Any] = {self._end: Position(tuple(pegs))}
            self._maker.show(replace(self._maker.puzzle, **change))

    def cancel(self) -> None:
        self._held = None

    def _disk_at(self, point: Point) -> int | None:
        centres = self.layout.disk_centres(self.position).items()
        return next(
            (disk for disk, at in centres if self.layout.disk_rect(disk, at).holds(point)), None
        )


class _Editors(Widget):
    def __init__(self, editors: list[_PositionEditor]) -> None:
        self._editors = editors

    def height(self, canvas: Canvas, width: float) -> float:
        self.least_height = 340 if canvas.is_upright else 170
        return 412 if canvas.is_upright else 290

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        halves = rect.cut_top(rect.height / 2 - 6, 12) if canvas.is_upright else rect.columns(2, 12)
        slots = zip(self._editors, halves, strict=True)
        return [part for editor, slot in slots for part in editor.place(canvas, slot)]


class PuzzleMaker(Dialog):
    focuses_a_field = False

    def __init__(self, progress: Progress, services: Services) -> None:
        self._progress, self._host = progress, services.host
        self._problem = ""
        self.editors = [
            _PositionEditor(title, end, self, self._play)
            for title, end in ((N_("Start"), "start"), (N_("Goal"), "goal"))
        ]
        self.show(Puzzle.parse(disks=4))
        disks = disk_commands(lambda: self.puzzle.disks, self._set_disks, keys=())
        steps = N_("One peg fewer"), N_("One more peg")
        pegs = step_commands(steps, lambda: self.puzzle.pegs, self._set_pegs, self._why_no_pegs, ())
        settings = [
            stepper(N_("Disks"), lambda: self.puzzle.disks, *disks),
            stepper(N_("Pegs"), lambda: self.puzzle.pegs, *pegs),
            segments([self._choose_rule(rule) for rule in RULES]),
        ]
        copy = replace(
            copy_command(services, lambda: partial(hanoi_line, self.puzzle)),
            why_not=self._why_not_play,
        )
        super().__init__(
            N_("Make your own"),
            [Strip(settings), _Editors(self.editors), TextBlock(lambda: [self._status()])],
            [
                Button(Command(N_("Cancel"), services.host.close, keys=("Esc",))),
                Button(copy),
                Button(Command(N_("Play"), self._play, why_not=self._why_not_play), Kind.PRIMARY),
            ],
            width=940,
        )

    def show(self, puzzle: Puzzle) -> None:
        self.puzzle, self._problem = puzzle, ""
        for editor in self.editors:
            editor.field.fill(str(editor.position))

    def read_fields(self) -> None:
        """Shows the positions that are typed. One letter stands for every disk."""
        start, goal, old = *(editor.field.text for editor in self.editors), self.puzzle
        disks = old.disks if len(start) == len(goal) == 1 else None
        try:
            self.puzzle, self._problem = Puzzle.parse(start, goal, disks, old.pegs, old.rule), ""
        except InputError as error:
            self._problem = str(error)

    def _status(self) -> str:
        if reason := self._why_not_play():
            return reason
        text = _("Drag any disk to any peg.")
        if self.puzzle.pegs > 3:  # its par takes a search
            return text
        par = Solver(self.puzzle).par
        fewest = ngettext("It needs {moves} move.", "It needs {moves} moves.", par)
        return f"{text} {fewest.format(moves=brief(par))}"

    def _why_not_play(self) -> str | None:
        is_solved = self.puzzle.start == self.puzzle.goal
        return self._problem or (_("The start and the goal are the same.") if is_solved else None)

    def _choose_rule(self, rule: Rule) -> Command:
        return Command(
            RULES[rule][0],
            lambda: self.show(replace(self.puzzle, rule=rule)),
            why_not=lambda: why_not_rule(rule, self.puzzle.pegs),
            chosen=lambda: self.puzzle.rule is rule,
            about=RULES[rule][1],
        )

    def _play(self) -> None:
        if not self._why_not_play():
            self._host.close()
            self._progress.open(new_game(self.puzzle))

    def _set_disks(self, count: int) -> None:
        """Adds or removes the largest disk. A new one goes under the old largest."""
        ends = self.puzzle.start.pegs, self.puzzle.goal.pegs
        start, goal = (Position((*pegs, pegs[-1])[:count]) for pegs in ends)
        self.show(replace(self.puzzle, start=start, goal=goal))

    def _set_pegs(self, count: int) -> None:
        ends = self.puzzle.start.pegs, self.puzzle.goal.pegs
        start, goal = (Position(tuple(min(peg, count - 1) for peg in pegs)) for pegs in ends)
        self.show(replace(self.puzzle, start=start, goal=goal, pegs=count))

    def _why_no_pegs(self, count: int) -> str | None:
        if count not in PEG_COUNTS:
            text = _("A puzzle has from {fewest} to {most} pegs.")
            return text.format(fewest=PEG_COUNTS[0], most=PEG_COUNTS[-1])
        is_classic = self.puzzle.rule is Rule.CLASSIC
        return None if is_classic else _("More than three pegs need the Classic rule.")
