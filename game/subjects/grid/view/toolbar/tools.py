"""The pathfinding scene's commands, and the toolbar that holds them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial

from game.core.i18n import N_, _
from game.subjects.grid.model.board import Board
from game.subjects.grid.model.searches.table import WINDOW_OR_JSON_ONLY
from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.model.trips import USUAL_TRIPS, Comparison
from game.subjects.grid.view.editor import Editor
from game.subjects.grid.view.expansions import ExpansionTable
from game.subjects.grid.view.own_searches import OwnSearches
from game.subjects.grid.view.stage import GridStage
from game.subjects.grid.view.toolbar.boards import BoardOptions, MazePicker
from game.subjects.grid.view.toolbar.drawing_tools import DrawingTools, Rail
from game.subjects.grid.view.toolbar.examples import Examples
from game.subjects.grid.view.toolbar.options import Options
from game.subjects.grid.view.toolbar.search_picker import SearchPicker
from game.subjects.grid.view.trips import show_comparison
from game.ui.canvas import Canvas
from game.ui.commands import Command, Gesture, Section
from game.ui.geometry import Rect
from game.ui.widgets.buttons import Button, icon_button
from game.ui.widgets.form import Field, SidePanel
from game.ui.widgets.menus import Dropdown, Menu, submenu
from game.ui.widgets.toolbar import CachedBar, Toolbar
from game.ui.widgets.widget import Widget
from game.workbench.navigation import SpaceSwitch
from game.workbench.undo import Reason
from game.workbench.workbench import Workbench
from game.workbench.zoomable import VIEW_GESTURES

_SHORTEST_ABOVE_RAIL = 220  # a small screen's sheet leaves less, and the rail is then at the side
_SHORTEST_RACE_ABOVE_RAIL = 440  # two racers stand one over another, and so lack height first
_GESTURES = (
    Gesture(N_("Drag"), N_("Paint, or move a marker"), N_("Drag")),
    Gesture(N_("Drag from a wall"), N_("Erase"), N_("Drag from a wall")),
    Gesture(N_("Right drag, or Ctrl and drag"), N_("Move the view of the board")),
    *VIEW_GESTURES,
    Gesture(N_("The arrow keys"), N_("Move the cell cursor")),
    Gesture(N_("Enter, or Shift and the arrow keys"), N_("Paint at the cursor")),
    Gesture(N_("Enter on it"), N_("Pick up or drop a marker")),
)


class GridTools:
    """The controls of the sandbox: its toolbar, its rail, its panels and its keys."""

    bar = None  # only a game has one

    def __init__(
        self,
        bench: Workbench[GridSetup],
        stage: GridStage,
        editor: Editor,
        own: OwnSearches,
        table: ExpansionTable,
        mazes: MazePicker,
        try_it: Command,
        why_no_board: Callable[[], str | None],
    ) -> None:
        self._bench, self._stage, self._own, self._table = bench, stage, own, table
        self._mazes, self._try_it = mazes, try_it
        self._panel: SidePanel | None = None  # the one that is open
        self._drawing, searches = DrawingTools(bench, editor), SearchPicker(bench, own)
        self._rail, self._clearing = CachedBar(self._drawing.rail), self._clears()
        self.examples = Examples(bench, searches)
        self.options = Options(bench, searches)
        options = self._panel_switch(
            N_("Options"), self.options.fields, N_("Moves, heuristic and ties")
        )
        self._board = self._panel_switch(
            N_("Size and seed"),
            BoardOptions(bench, editor, stage, mazes).fields,
            N_("The board’s size and weights"),
        )
        compare = Command(
            lambda: _("Compare on {count} trips").format(count=USUAL_TRIPS),
            self._compare,
            "chart-bar",
            ("Shift+V",),
            lambda: _(WINDOW_OR_JSON_ONLY) if bench.setup.own_code else why_no_board(),
            about=N_("Run the searches between random cells of this board"),
        )
        self.compare_button = Button(compare)
        boards = Dropdown(N_("Mazes, examples and the board’s size"), self._boards, N_("Boards"))
        switch = SpaceSwitch(bench.navigation, bench.name)
        self._left = [switch, searches.menu, Button(searches.race.switch), Button(options), boards]
        inspector = replace(bench.inspector_command, action=self._toggle_inspector)
        self._right: list[Widget] = [
            *map(icon_button, bench.undo.commands),
            icon_button(inspector),
        ]
        self._toolbar_with = cache(self._make_toolbar)
        cursor = Command(N_("Put the cell cursor on the board"), self._focus_board, keys=("K",))
        order = Command(
            N_("Number the expansions"),
            lambda: setattr(self.options, "shows_order", not self.options.shows_order),
            keys=("Shift+L",),
        )
        legend = Command(
            N_("Legend and rulers"),
            lambda: setattr(stage, "wants_legend", not stage.wants_legend),
            "info",
            ("Shift+K",),
            chosen=lambda: stage.wants_legend,
            about=N_("Show or hide the legend and the rulers"),
        )
        self._legend = legend
        editing = [*self._drawing.commands, self._mazes.another, try_it, *self._clearing]
        inspecting = [*bench.transport.line_commands, table.toggle, table.copy, own.code.command]
        viewing = [cursor, searches.race.switch, compare, order, *inspecting, legend]
        viewing += stage.view_commands
        commands = [*editing, *bench.undo.commands, *viewing, inspector]
        self._shortcuts = Section(bench.title, commands, _GESTURES)

    @property
    def toolbar(self) -> Toolbar:
        return self._toolbar_with(self._drawing.settings())

    @property
    def shortcuts(self) -> Sequence[Section]:
        return self._shortcuts, self._bench.playback_keys

    def place(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        """Places the stage, with the rail over its left edge, or under it on a small screen."""
        is_bare = self._bench.layout.is_bare
        self._stage.left_margin = 0 if is_bare or canvas.is_compact else Rail.WIDTH + 8
        if canvas.is_compact and not is_bare:
            side = canvas.control_height
            if rect.height < _SHORTEST_ABOVE_RAIL:
                column, rect = rect.cut_left(2 * side, 4)
                rail = column.cut_top(3 * side)[0]
            elif len(self._bench.setup.racers) == 2 and rect.height < _SHORTEST_RACE_ABOVE_RAIL:
                column, rect = rect.cut_left(side, 4)
                rail = column.cut_top(5 * side)[0]
            else:
                rail, rect = rect.cut_bottom(side, 4)
            return self._stage.place(canvas, rect) + self._rail.place(canvas, rail)
        stage = self._stage.place(canvas, rect)
        if is_bare:
            return stage
        view = self._stage.view
        rail = Rect(rect.x + 12, rect.y + 12, Rail.WIDTH, view.bottom - rect.y - 18)
        return stage + self._rail.place(canvas, rail)

    def side_panel(self) -> Widget | None:
        if self._panel or self._own.code.settings.is_open:
            return self._panel or self._own.code.settings.panel
        return self._table if self._table.is_open else None

    def close_panel(self) -> bool:
        """Returns True if one was open."""
        was_open, self._panel = self._panel is not None, None
        return self._own.code.settings.close() or was_open

    def _make_toolbar(self, extras: tuple[Widget, ...]) -> Toolbar:
        minor = [self._left[0], *self._left[2:4], *self._right[1:]]  # not search, Boards or Undo
        return Toolbar(self._bench.services.host, [*self._left, *extras], self._right, minor)

    def _panel_switch(
        self, title: str, fields: Callable[[], Sequence[Field]], about: str
    ) -> Command:
        panel = SidePanel(title, fields, self.close_panel)

        def toggle() -> None:
            self._panel = None if self._panel is panel else panel

        return Command(title, toggle, chosen=lambda: self._panel is panel, about=about)

    def _toggle_inspector(self) -> None:
        if not (self.close_panel() and self._bench.inspector_open):
            self._bench.inspector_command.action()

    def _boards(self, anchor: Widget) -> Widget:
        host, make = self._bench.services.host, partial(Menu, anchor=anchor)
        again, explaining = partial(self._boards, anchor), partial(make, explains=True)
        new = [
            submenu(host, N_("Examples"), self.examples.commands(), explaining, again, "lightbulb"),
            submenu(host, N_("Mazes"), self._mazes.commands, make, again, "layout-grid"),
            self._mazes.another,
        ]
        return make([new, [self._board, self._legend, self._try_it], self._clearing])

    def _compare(self) -> None:
        show_comparison(self._bench.services.host, Comparison(self._bench.setup, USUAL_TRIPS))

    def _focus_board(self) -> None:
        self._bench.services.host.focused = self._stage

    def _clears(self) -> list[Command]:
        bench = self._bench

        def clear(label: str, icon: str, key: str, how: Callable[[Board], Board] | None) -> Command:
            def action() -> None:
                board = bench.setup.board
                cleared = self.examples.leave().with_board(how(board)) if how else bench.setup
                bench.load(replace(cleared, history=None), Reason.EDIT)

            return Command(label, action, icon, (key,))

        return [
            clear(N_("Clear path"), "rotate-ccw", "R", None),
            clear(N_("Clear walls and weights"), "eraser", "C", Board.cleared),
            clear(N_("Clear board"), "trash-2", "Shift+C", _emptied),
        ]


def _emptied(board: Board) -> Board:
    return Board.empty(max(2, board.width), max(2, board.height))
