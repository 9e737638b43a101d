"""The commands that choose what to draw and with which tool, and the rail that holds them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from game.core.i18n import N_, _
from game.subjects.grid.model.board import WEIGHTS, Cell, Marker
from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.view.editor import BRUSH_SIZES, Editor, Paint, Tool
from game.ui.canvas import Canvas
from game.ui.commands import Command, Text
from game.ui.geometry import Rect
from game.ui.theme import CARD_RADIUS
from game.ui.widgets.buttons import Kind, icon_button
from game.ui.widgets.groups import stepper
from game.ui.widgets.menus import Menu
from game.ui.widgets.widget import Interaction, Widget, states
from game.workbench.undo import Reason
from game.workbench.workbench import Workbench

_TOOLS = {
    Tool.BRUSH: (N_("Brush"), "brush", N_("Brush: draw by hand")),
    Tool.LINE: (N_("Line"), "slash", N_("Line: drag from one end to the other")),
    Tool.RECTANGLE: (
        N_("Rectangle"),
        "square",
        N_("Rectangle: a room of walls, or a solid area of weights or floor"),
    ),
    Tool.FILL: (N_("Fill"), "paint-bucket", N_("Fill: paint a whole area of cells that are alike")),
    Tool.PAN: (N_("Move the view"), "hand", N_("Move the view by dragging")),
}
_RIM = 4
_GROUP_GAP = 11
_TALLEST_BUTTON = 34


class DrawingTools:
    def __init__(self, bench: Workbench[GridSetup], editor: Editor) -> None:
        self._bench, self._editor = bench, editor
        tools = [self._tool(tool, str(number)) for number, tool in enumerate(Tool, 1)]
        paints = [
            self._paint(Paint.WALL, N_("Wall"), "brick-wall", "B", N_("Paint walls")),
            self._paint(
                Paint.WEIGHT,
                lambda: _("Weight {weight}").format(weight=editor.weight),
                "weight",
                "G",
                N_("Paint weights"),
            ),
            self._paint(Paint.ERASE, N_("Erase"), "eraser", "E", N_("Erase")),
        ]
        hold = Command(
            N_("Paint weights while held"),
            partial(setattr, editor, "held_paint", Paint.WEIGHT),
            keys=("W",),
            release=partial(setattr, editor, "held_paint", None),
        )
        bomb = Command(
            N_("Bomb"),
            self._toggle_bomb,
            "bomb",
            ("X",),
            self._why_no_bomb,
            chosen=lambda: bench.setup.board.bomb is not None,
            about=N_("Add or remove a bomb, which the path must visit first"),
        )
        weights = partial(self._step, "weight", WEIGHTS, N_("A weight is from {least} to {most}."))
        sizes = partial(self._step, "size", BRUSH_SIZES, N_("A size is from {least} to {most}."))
        lighter = weights(N_("A lower weight"), "-", -1)
        heavier = weights(N_("A higher weight"), "+", 1)
        smaller, larger = sizes(N_("A smaller brush"), "[", -1), sizes(N_("A larger brush"), "]", 1)
        self._weight = stepper(N_("Weight"), lambda: editor.weight, lighter, heavier)
        self._size = stepper(N_("Brush"), lambda: editor.size, smaller, larger)
        self._has_been_sized = False
        choose = Command(
            N_("Tools"),
            lambda: bench.services.host.open(
                Menu([tools, [larger, smaller], [heavier, lighter]], self.rail.buttons[-1])
            ),
            lambda: _TOOLS[editor.tool][1],
            chosen=lambda: editor.tool is Tool.PAN,
            about=N_("Choose the tool, and the brush’s size"),
        )
        self.rail: Rail = Rail([[*paints, bomb], [choose]])
        self.commands = [*tools, larger, smaller, *paints, hold, heavier, lighter, bomb]

    def settings(self) -> tuple[Widget, ...]:
        """Returns the toolbar's controls for the tool and the paint that are chosen."""
        editor = self._editor
        has_weight = editor.chosen_paint is Paint.WEIGHT and editor.tool is not Tool.PAN
        self._has_been_sized |= editor.size > 1  # so that it doesn't vanish under the pointer
        has_size = editor.has_size and self._has_been_sized
        return (self._weight,) * has_weight + (self._size,) * has_size

    def _tool(self, tool: Tool, key: str) -> Command:
        editor, (label, icon, about) = self._editor, _TOOLS[tool]
        choose = partial(setattr, editor, "tool", tool)
        return Command(label, choose, icon, (key,), chosen=lambda: editor.tool is tool, about=about)

    def _paint(self, paint: Paint, label: Text, icon: str, key: str, about: str) -> Command:
        editor = self._editor

        def choose() -> None:
            editor.chosen_paint = paint
            if editor.tool is Tool.PAN:
                editor.tool = Tool.BRUSH

        def is_chosen() -> bool:
            return editor.paint is paint and editor.tool is not Tool.PAN

        return Command(label, choose, icon, (key,), chosen=is_chosen, about=about)

    def _step(
        self, setting: str, allowed: range, limits: str, label: str, key: str, by: int
    ) -> Command:
        value: Callable[[], int] = partial(getattr, self._editor, setting)

        def why_not() -> str | None:
            is_allowed = value() + by in allowed
            return None if is_allowed else _(limits).format(least=allowed[0], most=allowed[-1])

        def change() -> None:
            setattr(self._editor, setting, value() + by)

        return Command(label, change, "plus" if by > 0 else "minus", (key,), why_not, repeats=True)

    def _toggle_bomb(self) -> None:
        board = self._bench.setup.board
        place = Cell(board.width // 2, board.height // 4)
        bomb = None if board.bomb else board.nearest_free_cell(Marker.BOMB, place)
        self._bench.load(self._bench.setup.with_board(replace(board, bomb=bomb)), Reason.ADJUST)

    def _why_no_bomb(self) -> str | None:
        has_room = len(self._bench.setup.board.cells) >= len(Marker)
        return None if has_room else _("There is no room for a bomb.")


class Rail(Widget):
    WIDTH = 44
    radius = CARD_RADIUS

    def __init__(self, groups: Sequence[Sequence[Command]]) -> None:
        self._groups = [[icon_button(each, Kind.FLAT) for each in group] for group in groups]
        self.buttons = [button for group in self._groups for button in group]

    def state(self) -> object:
        return states(self.buttons)

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        if canvas.is_compact:
            row = rect.cut_top(canvas.control_height)[0]
            across = (
                len(self.buttons) if rect.width > rect.height else round(row.width / row.height)
            )
            slots = row.columns(across)
            for index, button in enumerate(self.buttons):
                line, column = divmod(index, len(slots))
                button.rect = slots[column].moved(0, line * row.height)
            return [*super().place(canvas, rect), *self.buttons]
        spacing = (len(self._groups) - 1) * _GROUP_GAP + 2 * _RIM
        height = canvas.target(min(_TALLEST_BUTTON, (rect.height - spacing) // len(self.buttons)))
        self.rect = rect._replace(height=height * len(self.buttons) + spacing)
        rest = self.rect.inset(0 if canvas.is_for_fingers else _RIM, _RIM)
        for group in self._groups:
            for button in group:
                button.rect, rest = rest.cut_top(height, _GROUP_GAP * (button is group[-1]))
        return [self, *self.buttons]

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        canvas.rect(self.rect, canvas.theme.raised, self.radius)
        for first, *_others in () if canvas.is_compact else self._groups[1:]:
            line = Rect(first.rect.x + 4, first.rect.y - 6, first.rect.width - 8, 1)
            canvas.rect(line, canvas.theme.line)
