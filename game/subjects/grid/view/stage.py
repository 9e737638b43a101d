"""The pathfinding stage: draws a pane for each search, and passes input to the editor."""

import math
from collections.abc import Callable
from typing import NamedTuple, Protocol

from game.core.i18n import N_, _, language
from game.core.timeline import Moment
from game.subjects.grid.model.board import Cell, Marker
from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.model.trace import SearchState
from game.subjects.grid.view.drawing import details, key, tiles
from game.subjects.grid.view.drawing.board_view import BoardView, Timing
from game.subjects.grid.view.drawing.tiles import Tiling
from game.subjects.grid.view.editor import CellCursor, Editor, Tool
from game.subjects.grid.view.modes.mode import Mode
from game.subjects.grid.view.panes import TITLE_HEIGHT, Pane, draw_caption, draw_title, split
from game.ui.camera import Camera
from game.ui.canvas import Canvas
from game.ui.events import Cursor, MouseButton
from game.ui.fonts import BODY
from game.ui.geometry import Point, Rect
from game.ui.motion import GENTLE, Motion
from game.ui.theme import Theme
from game.ui.widgets.widget import Interaction, Widget
from game.workbench.legend import Swatch
from game.workbench.zoomable import ZoomableStage

_FASTEST_WITH_NOTES = 2.5  # steps a second
_LARGEST_OUTLINE = 800
_LONGEST_LEGEND, _LONGEST_ROUTE_LEGEND = 1500, 1100  # on one line, in any language
_SMALLEST_GRAB = 7  # a marker's reach, on a board whose cells are too small to aim at


class RoutePen(Protocol):
    """Takes the pointer in place of the editor."""

    def press(self, cell: Cell) -> None: ...

    def drag(self, cell: Cell) -> None: ...


class GridViewState(NamedTuple):
    mode: Mode
    moment: Moment
    rate: float  # steps a second, or 0 at rest
    hiding_answer: bool  # the cells' numbers, since the next one is to be predicted
    shows_order: bool = False
    wrong_guess: Cell | None = None  # in Predict, while its explanation shows
    is_picture: bool = False  # it is being exported
    stands_alone: bool = False  # in a picture with nothing around it
    names_cells: bool = False  # a lesson or a question does, so the rulers are needed
    shows_figures: bool = True  # of each racer


class GridStage(ZoomableStage[Camera]):
    # These are of the frame that is being drawn.
    _drawn: GridViewState
    _pointed_at: tuple[int, Cell] | None

    def __init__(
        self,
        motion: Motion,
        editor: Editor,
        view_state: Callable[[], GridViewState],
        setup: Callable[[], GridSetup],
        answer: Callable[[Cell], bool],
    ) -> None:
        """`answer` is offered a chosen cell before the editor, and says whether it took it."""
        camera = Camera(motion, closest=120)
        super().__init__(camera, N_("Fit the view"), N_("Everything is in view."))
        self._editor = editor
        self._view_state = view_state
        self._setup = setup
        self._answer = answer
        self.pen: RoutePen | None = None
        self.cell_cursor = CellCursor(editor)
        self.panes: list[Pane] = []
        self.tilings: list[Tiling] = []
        self._views: list[BoardView] = []
        self._pressed_pane = 0
        self._is_drawing = False  # with the pen
        self._swatches: list[Swatch] = []
        self.wants_legend = False
        self._is_captioned = self._is_compact = False
        self._placed_for: object = None  # all that `_placed` and the tilings were made from
        self._placed: list[Widget] = []

    def swatches(self, theme: Theme) -> list[Swatch]:
        return self._swatches

    def legend_room(self) -> float:
        return self.legend.height if self._is_compact else self.least_legend_height

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        """The legend's room depends only on the stage's width, so it never moves the board."""
        view_state, setup, camera = self._view_state(), self._setup(), self.camera
        has_legend = bool(self.wants_legend or self.pen or view_state.stands_alone)
        mode = view_state.mode
        plain = mode.swatches(canvas.theme) if has_legend else []
        ends = view_state.shows_order and [each.step for each in mode.states if each.over]
        placed_for = (
            (rect, self.left_margin, canvas.state, language(), setup, plain),
            (camera.transform, camera.is_fitted, camera.is_zooming),
            (type(mode), view_state.hiding_answer, ends),
            (has_legend, view_state.is_picture),
        )
        if placed_for == self._placed_for:
            return self._placed
        self._placed_for = placed_for
        longest = _LONGEST_ROUTE_LEGEND if self.pen else _LONGEST_LEGEND
        lines = math.ceil(longest / max(100, rect.width - 140))
        self._is_compact = canvas.is_compact
        self.least_legend_height = 20 * (1 if canvas.is_compact else lines + 1) * has_legend
        self._swatches, self._is_captioned = [], view_state.is_picture and not self.pen
        self._placed = super().place(canvas, rect)
        if has_legend:  # which depends on the cells' size
            self._swatches = self._with_numbers(plain, canvas.theme)
            self._placed = super().place(canvas, rect)
        return self._placed

    def _with_numbers(self, plain: list[Swatch], theme: Theme) -> list[Swatch]:
        """Adds to a legend what the numbers are that the cells show now."""
        view_state, tiling = self._view_state(), self.tilings[0]
        mode = view_state.mode
        swatches = key.with_weight_numbers(plain, mode.setup, tiling)
        if view_state.hiding_answer or not mode.states:
            return swatches
        if view_state.shows_order and (ends := [each.step for each in mode.states if each.over]):
            return [*swatches, key.order_swatch(theme, tiling, max(ends))]
        return swatches + key.number_swatches(theme, mode.setup, tiling) * mode.writes_numbers

    def aim_camera(self, canvas: Canvas) -> None:
        setup = self._setup()
        board = setup.board
        view = self.view.cut_top(TITLE_HEIGHT * self._is_captioned)[1]
        self.panes = split(canvas, view, setup)
        first = self.panes[0].area
        if len(self._views) != len(self.panes):
            self._views = [BoardView() for _pane in self.panes]
        camera, whole = self.camera, Rect(0, 0, board.width, board.height)
        camera.frame(first, whole, tiles.fitted(board, first, canvas.scale))
        shown, self.tilings = camera.transform, []
        for _title, area in self.panes:
            moved = shown._replace(x=shown.x + area.x - first.x, y=shown.y + area.y - first.y)
            self.tilings.append(Tiling(board, moved, area, canvas.scale, camera.is_zooming))

    def backdrop(
        self, canvas: Canvas, interaction: Interaction
    ) -> tuple[object, Callable[[], None]]:
        """Returns the rulers' state and a function that draws them. A race has no rulers."""
        tiling, area, pointed = self.tilings[0], self.panes[0].area, self._pointed_at
        is_wanted = pointed or self.least_legend_height or self._drawn.names_cells
        opacity = canvas.motion.toward((self, "rulers"), bool(is_wanted), GENTLE)
        if len(self.panes) > 1 or not opacity:
            return None, lambda: None

        def draw() -> None:
            with canvas.faded(opacity):
                details.draw_axes(canvas, tiling, area, pointed and pointed[1])

        return (tiling.transform, tiling.columns, tiling.rows, area, pointed, opacity), draw

    def draw_view(self, canvas: Canvas, interaction: Interaction) -> None:
        mode, moment, rate, hiding_answer, shows_order, guess = self._drawn[:6]
        motion = canvas.motion
        pop_steps = motion.toward((mode.timeline, "pop"), max(1, rate * 0.25), GENTLE)
        timing = Timing(moment, 1 if motion.reduced else pop_steps, hiding_answer, shows_order)
        pointed = self._pointed_at
        for index, (pane, tiling) in enumerate(zip(self.panes, self.tilings, strict=True)):
            with canvas.clipped(pane.area.inset(-3 * self.camera.is_fitted)):
                self._draw_board(canvas, index, mode, timing)
                if checked := mode.checked_cell:
                    canvas.outline(tiling.tile(checked).inset(-3), canvas.theme.path, 6, 2.5)
                if guess:
                    _draw_wrong_guess(canvas, tiling, guess, mode.states[0])
                if pointed:
                    self._draw_pointed(canvas, tiling, pointed[1], interaction.focused)
            if pane.title.height:
                draw_title(
                    canvas,
                    pane,
                    tiling,
                    mode,
                    index,
                    self.camera.is_fitted,
                    self._drawn.shows_figures,
                )
        if self._is_captioned:
            draw_caption(canvas, self.view, mode.setup)
        if pointed and canvas.is_for_fingers and (self._editor.in_stroke or self._is_drawing):
            details.draw_loupe(canvas, self.tilings[pointed[0]], mode.board, pointed[1])
        watching = rate > _FASTEST_WITH_NOTES  # a note would only be in the way
        if pointed and mode.states and not (watching or hiding_answer or self._editor.in_stroke):
            index, cell = pointed
            if facts := details.facts(mode.states[index], cell):
                details.draw_facts(canvas, facts, self.tilings[index].tile(cell), self.view)

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        self._drawn, self._pointed_at = self._view_state(), self._pointed(interaction)
        super().draw(canvas, interaction)
        no_path = bool(self.least_legend_height) and self._drawn.mode.has_no_path
        if opacity := canvas.motion.toward((self, "dead end"), no_path, GENTLE):
            with canvas.faded(opacity):
                self._draw_no_path(canvas)

    def cursor(self, at: Point) -> Cursor:
        index = self._pane_at(at)
        is_movable = self._marker_at(index, at) or self._editor.tool is Tool.PAN
        if self.panning or self._editor.carried or (is_movable and not self.pen):
            return Cursor.MOVE
        return Cursor.DRAW if self._cell_under(index, at) else Cursor.ARROW

    def press(self, at: Point, button: MouseButton) -> None:
        self._editor.stop()
        index = self._pressed_pane = self._pane_at(at)
        if button is not MouseButton.LEFT:
            super().press(at, button)
        elif self.pen:
            if cell := self._cell_under(index, at):
                self._is_drawing = True
                self.pen.press(cell)
        elif self.view.holds(at) and not self._answer(self.tilings[index].cell_at(at)):
            if (marker := self._marker_at(index, at)) or self._editor.tool is not Tool.PAN:
                self._editor.start(self.tilings[index].cell_at(at), marker)
            else:
                super().press(at, button)

    def drag(self, to: Point) -> None:
        super().drag(to)
        cell = self.tilings[self._pressed_pane].cell_at(to)
        if self._is_drawing and self.pen:
            self.pen.drag(cell)
        self._editor.move(cell)

    def release(self, at: Point) -> None:
        self.cancel()

    def cancel(self) -> None:
        super().cancel()
        self._is_drawing = False
        self._editor.stop()

    def zoom(self, at: Point, factor: float, eased: bool = False) -> None:
        area, first = self.panes[self._pane_at(at)].area, self.panes[0].area
        super().zoom((at[0] - area.x + first.x, at[1] - area.y + first.y), factor, eased)

    def key(self, chord: str) -> bool:
        if self.pen:
            return False  # the arrows draw the route
        if chord == "Enter" and self._answer(self.cell_cursor.cell):
            return True
        if not self.cell_cursor.key(chord):
            return False
        x, y = self.cell_cursor.cell
        self.camera.reveal((x + 0.5, y + 0.5), margin=max(40, self.tilings[0].side))
        return True

    def _pane_at(self, at: Point) -> int:
        """Returns the index of the pane under a point, or of the nearest pane."""
        if len(self.panes) == 1:
            return 0
        distances = [math.dist(Rect(*at).kept_in(area)[:2], at) for _title, area in self.panes]
        return distances.index(min(distances))

    def _cell_under(self, index: int, at: Point) -> Cell | None:
        cell = self.tilings[index].cell_at(at)
        return cell if self.panes[index].area.holds(at) and cell in self._setup().board else None

    def _marker_at(self, index: int, at: Point) -> Marker | None:
        tiling, under = self.tilings[index], self.tilings[index].cell_at(at)
        for marker, cell in self._editor.board().markers.items():
            if cell == under or math.dist(at, tiling.centre(*cell)) <= _SMALLEST_GRAB:
                return marker
        return None

    def _pointed(self, interaction: Interaction) -> tuple[int, Cell] | None:
        """Returns the pane and the cell under the keyboard cursor, or else under the pointer."""
        if interaction.focused and not self.pen:
            return 0, self.cell_cursor.cell
        if interaction.pointer is None or self.panning:
            return None
        index = self._pane_at(interaction.pointer)
        cell = self._cell_under(index, interaction.pointer)
        return (index, cell) if cell else None

    def _draw_board(self, canvas: Canvas, index: int, mode: Mode, timing: Timing) -> None:
        motion, view = canvas.motion, self._views[index]
        markers = {
            marker: (motion.toward((marker, "x"), x), motion.toward((marker, "y"), y))
            for marker, (x, y) in mode.board.markers.items()
        }
        painted = [
            (*cell, motion.progress(at, GENTLE), was)
            for cell, (was, at) in self._editor.recently_painted().items()
        ]
        view.place(self.tilings[index], markers, painted)
        mode.draw(canvas, view, index, timing)

    def _draw_pointed(self, canvas: Canvas, tiling: Tiling, cell: Cell, by_keyboard: bool) -> None:
        theme, tile = canvas.theme, tiling.tile(cell)
        if by_keyboard:
            color = theme.path if self._editor.carried else theme.accent
            canvas.outline(tile.inset(-4), color, 6, 2.5)
            return
        size = self._editor.size if self._editor.has_size and not self.pen else 1
        first = tiling.tile(Cell(cell.x - (size - 1) // 2, cell.y - (size - 1) // 2))
        if 6 <= (side := tile.width + (size - 1) * tiling.side) <= _LARGEST_OUTLINE:
            with canvas.faded(0.7):
                canvas.outline(Rect(first.x, first.y, side, side), theme.text, 3, 1.5)

    def _draw_no_path(self, canvas: Canvas) -> None:
        """Draws the "no path" notice over the legend, where it hides none of the board."""
        theme, text = canvas.theme, _("There is no path")
        strip = self.rect.cut_bottom(self.legend.height)[0].inset(10, 2).cut_right(104)[1]
        width = canvas.measure(text, BODY.strong) + 56
        pill = Rect.around((self.rect.centre_x, strip.centre_y - 1), width, 30)
        canvas.rect(strip, theme.panel)
        canvas.rect(pill, theme.tint(theme.warning), 15)
        canvas.icon("triangle-alert", (pill.x + 23, pill.centre_y), 17, theme.warning)
        canvas.text(text, (pill.x + 40, pill.centre_y), BODY.strong, theme.text)


def _draw_wrong_guess(canvas: Canvas, tiling: Tiling, guess: Cell, state: SearchState) -> None:
    """Outlines the guess, and the cell that was expanded in its place."""
    canvas.outline(tiling.tile(guess).inset(-2), canvas.theme.error, 6, 3)
    if state.step:
        right = state.trace.expansion(state.step).name
        canvas.outline(tiling.tile(right).inset(-2), canvas.theme.good, 6, 3)
