"""The pathfinding stage: draws a pane for each search, and passes input to the editor."""

import math
from collections.abc import Callable
from typing import NamedTuple, Protocol

from game.core.i18n import N_, _, language
from game.core.timeline import Moment
from game.subjects.grid.model.board import Board, Cell, Marker
from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.model.trace import SearchState
from game.subjects.grid.view import cards
from game.subjects.grid.view.drawing import details, key, tiles
from game.subjects.grid.view.drawing.board_view import BoardView, Timing
from game.subjects.grid.view.drawing.tiles import Tiling
from game.subjects.grid.view.editor import CellCursor, Editor, Tool
from game.subjects.grid.view.modes.mode import Mode
from game.ui.camera import Camera
from game.ui.canvas import Align, Canvas
from game.ui.events import Cursor, MouseButton
from game.ui.fonts import BODY, SMALL
from game.ui.geometry import Point, Rect
from game.ui.motion import GENTLE, Motion
from game.ui.paragraph import Paragraph, shortened
from game.ui.theme import Theme
from game.ui.widgets.widget import Interaction, Widget
from game.workbench.cards import fitted
from game.workbench.legend import Swatch
from game.workbench.zoomable import ZoomableStage

_FASTEST_WITH_NOTES = 2.5  # steps a second
_LARGEST_OUTLINE = 800
_LONGEST_LEGEND, _LONGEST_ROUTE_LEGEND = 1500, 1100  # on one line, in any language
_FIGURES_HEIGHT = 62
_SMALLEST_GRAB = 7  # a marker's reach, on a board whose cells are too small to aim at
_PANE_GAP = 14
_TITLE_HEIGHT = 28
_SUBTITLE_HEIGHT = 16
_AXIS_HEIGHT = 15


class RoutePen(Protocol):
    """Takes the pointer in place of the editor."""

    def press(self, cell: Cell) -> None: ...

    def drag(self, cell: Cell) -> None: ...


class Pane(NamedTuple):
    title: Rect  # of no height for a lone search
    area: Rect  # where the board is drawn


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
        axis_width = round(canvas.measure("0" * len(str(board.height)), details.AXIS)) + 6
        differ = canvas.is_compact or any(racer.differences for racer in setup.named_racers)
        view = self.view.cut_top(_TITLE_HEIGHT * self._is_captioned)[1]
        self.panes = _split(view, board, len(setup.racers), axis_width, differ)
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
        for index, ((title, area), tiling) in enumerate(zip(self.panes, self.tilings, strict=True)):
            with canvas.clipped(area.inset(-3 * self.camera.is_fitted)):
                self._draw_board(canvas, index, mode, timing)
                if checked := mode.checked_cell:
                    canvas.outline(tiling.tile(checked).inset(-3), canvas.theme.path, 6, 2.5)
                if guess:
                    _draw_wrong_guess(canvas, tiling, guess, mode.states[0])
                if pointed:
                    self._draw_pointed(canvas, tiling, pointed[1], interaction.focused)
            if title.height:
                self._draw_title(canvas, index, mode)
        if self._is_captioned:
            self._draw_caption(canvas, mode.setup)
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

    def _draw_title(self, canvas: Canvas, index: int, mode: Mode) -> None:
        (title, area), tiling, theme = self.panes[index], self.tilings[index], canvas.theme
        racer = mode.setup.named_racers[index]
        name, own = racer.search.title, racer.differences
        # Over the board itself, where that is narrower than its pane but leaves room for words.
        left, top = tiling.transform.to_window((0, 0))
        row = title.inset(max(0, min(left - area.x, (title.width - 340) / 2)), 0)
        y = title.y + 16 + (top - area.y) * self.camera.is_fitted
        verdict = mode.verdict(index, theme)
        if canvas.is_compact:  # a line for the racer, and one for how it did
            for at, (text, ink) in enumerate([(racer.title, theme.text), *filter(None, [verdict])]):
                text = shortened(canvas, text, SMALL.strong, row.width)
                canvas.text(text, (row.x, y + at * _SUBTITLE_HEIGHT), SMALL.strong, ink)
            return
        own = shortened(canvas, own, SMALL.strong, row.width)
        canvas.text(own, (row.x, y + _SUBTITLE_HEIGHT + 1), SMALL.strong, theme.accent)
        used = _draw_name(canvas, name, (row.x, y), row.width * 0.6)
        if mode.states and self._drawn.shows_figures:
            state = mode.states[index]
            bottom = top + mode.board.height * tiling.side
            if area.bottom - bottom >= _FIGURES_HEIGHT and self.camera.is_fitted:
                under = Rect(row.x, round(bottom) + 14, min(row.width, 260), _FIGURES_HEIGHT)
                cards.racer_figures(state).draw(canvas, under)
            else:
                line, taken = cards.racer_line(state), verdict.width(canvas) if verdict else 0
                if used + canvas.measure(line, SMALL) + taken <= row.width:
                    used += 10 + canvas.text(line, (row.x + used + 10, y), SMALL, theme.muted)
        if verdict:
            text, color = verdict
            style, ink = (SMALL.strong, color) if mode.states[index].over else (SMALL, theme.muted)
            text = shortened(canvas, text, style, row.width - used - 8)
            canvas.text(text, (row.right, y), style, ink, Align.RIGHT)

    def _draw_caption(self, canvas: Canvas, setup: GridSetup) -> None:
        """Names the search and its settings, in a picture. Racers have their own titles."""
        row, theme = self.view.cut_top(_TITLE_HEIGHT)[0].inset(16, 0), canvas.theme
        if not setup.is_race:
            name = setup.named_racers[0].title
            used = _draw_name(canvas, name, (row.x, row.centre_y), row.width / 2)
            row = row.cut_left(used, 12)[1]
        words = Paragraph(canvas, cards.caption(setup), SMALL, row.width)
        words.draw(canvas, (row.x, max(row.y - 2, row.centre_y - words.height / 2)), theme.muted)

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


def _draw_name(canvas: Canvas, name: str, at: Point, width: float) -> float:
    style = fitted(canvas, [name], BODY.strong, width)
    return canvas.text(shortened(canvas, name, style, width), at, style, canvas.theme.text)


def _draw_wrong_guess(canvas: Canvas, tiling: Tiling, guess: Cell, state: SearchState) -> None:
    """Outlines the guess, and the cell that was expanded in its place."""
    canvas.outline(tiling.tile(guess).inset(-2), canvas.theme.error, 6, 3)
    if state.step:
        right = state.trace.expansion(state.step).name
        canvas.outline(tiling.tile(right).inset(-2), canvas.theme.good, 6, 3)


def _split(
    view: Rect, board: Board, count: int, axis_width: float, has_subtitles: bool
) -> list[Pane]:
    """Returns a pane for each search, in the number of columns that makes the board largest.

    Every pane shows the same part of the board.
    """
    if count == 1:
        area = view.cut_top(_AXIS_HEIGHT)[1].cut_left(axis_width)[1].cut_bottom(8)[1]
        return [Pane(Rect(), area)]

    def cell_side(panes: list[Pane]) -> float:
        return min(panes[0].area.width / board.width, panes[0].area.height / board.height)

    title = _TITLE_HEIGHT + _SUBTITLE_HEIGHT * has_subtitles
    inner = view.inset(10, 0)
    layouts = (_pane_grid(inner, count, columns, title) for columns in range(1, count + 1))
    return max(layouts, key=cell_side)


def _pane_grid(view: Rect, count: int, columns: int, title: float) -> list[Pane]:
    height = view.height // math.ceil(count / columns)
    row = view._replace(height=height)
    slots = [slot._replace(x=round(slot.x)) for slot in row.columns(columns, _PANE_GAP)]
    return [
        Pane(*slots[index % columns].moved(0, index // columns * height).cut_top(title))
        for index in range(count)
    ]
