"""The pathfinding scene's commands, and the toolbar that holds them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial

from game.core.files.earlier_work import Worth
from game.core.i18n import N_, _
from game.subjects.grid.files.format import Example, examples
from game.subjects.grid.model.board import Board
from game.subjects.grid.model.searches.table import WINDOW_OR_JSON_ONLY
from game.subjects.grid.model.trips import USUAL_TRIPS, Comparison
from game.subjects.grid.view.toolbar.board_options import BoardOptions
from game.subjects.grid.view.toolbar.controls import GridControls
from game.subjects.grid.view.toolbar.drawing_tools import DrawingTools
from game.subjects.grid.view.toolbar.maze_picker import MazePicker
from game.subjects.grid.view.toolbar.options import Options
from game.subjects.grid.view.toolbar.search_picker import SearchPicker
from game.subjects.grid.view.trips import show_comparison
from game.ui.commands import Command, Gesture, Section
from game.ui.widgets.buttons import Button, icon_button
from game.ui.widgets.form import Field, SidePanel
from game.ui.widgets.menus import ColumnMenu, Dropdown, Group, menu
from game.ui.widgets.toolbar import Toolbar
from game.ui.widgets.widget import Widget
from game.workbench.undo import Reason
from game.workbench.zoomable import VIEW_GESTURES

_GESTURES = (
    Gesture(N_("Drag"), N_("Paint, or move a marker")),
    Gesture(N_("Drag from a wall"), N_("Erase")),
    Gesture(N_("Right drag, or Ctrl and drag"), N_("Move the view of the board")),
    *VIEW_GESTURES,
    Gesture(N_("The arrow keys"), N_("Move the cell cursor")),
    Gesture(N_("Enter, or Shift and the arrow keys"), N_("Paint at the cursor")),
    Gesture(N_("Enter on it"), N_("Pick up or drop a marker")),
)


class GridTools:
    def __init__(self, scene: GridControls, inspecting: Sequence[Command], try_it: Command) -> None:
        """`inspecting` are the commands of the inspector's cards."""
        self._scene, self._try_it = scene, try_it
        self.panel: SidePanel | None = None  # the one that is open
        self._drawing, self._mazes = DrawingTools(scene), MazePicker(scene)
        self.rail = self._drawing.rail
        searches, clears = SearchPicker(scene), self._clears()
        options = self._panel_switch(
            N_("Options"), Options(scene, searches).fields, N_("Moves, heuristic and ties")
        )
        self._board = self._panel_switch(
            N_("Size and seed"),
            BoardOptions(scene, self._mazes).fields,
            N_("The board’s size and weights"),
        )
        compare = Command(
            lambda: _("Compare on {count} trips").format(count=USUAL_TRIPS),
            self._compare,
            "chart-bar",
            ("Shift+V",),
            lambda: _(WINDOW_OR_JSON_ONLY) if scene.setup.own_code else scene.why_no_editing(),
            about=N_("Run the searches between random cells of this board"),
        )
        self._compare_button = Button(compare)
        boards = Dropdown(N_("Mazes, examples and the board’s size"), self._boards, N_("Boards"))
        self._left = [searches.menu, Button(searches.race), Button(options), boards]
        inspector = replace(scene.bench.inspector_command, action=self._toggle_inspector)
        self._right: list[Widget] = [
            *map(icon_button, scene.bench.undo.commands),
            Dropdown(N_("Clear the path, the walls or the board"), menu(clears), N_("Clear")),
            icon_button(inspector),
        ]
        self._toolbar_with = cache(self._make_toolbar)
        cursor = Command(N_("Put the cell cursor on the board"), self._focus_board, keys=("K",))
        order = Command(
            N_("Number the expansions"),
            lambda: setattr(scene, "shows_order", not scene.shows_order),
            keys=("Shift+L",),
        )
        editing = [*self._drawing.commands, self._mazes.another, try_it, *clears]
        viewing = [cursor, searches.race, compare, order, *inspecting, *scene.stage.view_commands]
        commands = [*editing, *scene.bench.undo.commands, *viewing, inspector]
        self.shortcuts = Section(scene.bench.title, commands, _GESTURES)

    @property
    def toolbar(self) -> Toolbar:
        comparing = (self._compare_button,) * self._scene.setup.is_race
        return self._toolbar_with(comparing + self._drawing.settings())

    def close_panel(self) -> bool:
        """Returns True if one was open."""
        was_open, self.panel = self.panel is not None, None
        return self._scene.own.code.settings.close() or was_open

    def _make_toolbar(self, extras: tuple[Widget, ...]) -> Toolbar:
        return Toolbar(self._scene.services.host, [*self._left, *extras], self._right)

    def _panel_switch(
        self, title: str, fields: Callable[[], Sequence[Field]], about: str
    ) -> Command:
        panel = SidePanel(title, fields, self.close_panel)

        def toggle() -> None:
            self.panel = None if self.panel is panel else panel

        return Command(title, toggle, chosen=lambda: self.panel is panel, about=about)

    def _toggle_inspector(self) -> None:
        if not (self.close_panel() and self._scene.bench.inspector_open):
            self._scene.bench.inspector_command.action()

    def _boards(self, anchor: Widget) -> Widget:
        shown = [
            Command(each.title, partial(self._open_example, each), about=each.about)
            for each in examples()
        ]
        own = Group(N_("This board"), [self._board, self._try_it])
        columns = [[Group(N_("Mazes"), self._mazes.commands)], [Group(N_("Examples"), shown), own]]
        return ColumnMenu(columns, anchor)

    def _open_example(self, example: Example) -> None:
        self._scene.bench.load(example.setup, Reason.REPLACE)
        self._scene.bench.worth = Worth.GIVEN
        self._scene.services.messages.show(_(example.about))

    def _compare(self) -> None:
        show_comparison(self._scene.services.host, Comparison(self._scene.setup, USUAL_TRIPS))

    def _focus_board(self) -> None:
        self._scene.services.host.focused = self._scene.stage

    def _clears(self) -> list[Command]:
        scene = self._scene

        def clear(label: str, icon: str, key: str, how: Callable[[Board], Board]) -> Command:
            def action() -> None:
                cleared = scene.setup.with_board(how(scene.setup.board))
                scene.bench.load(replace(cleared, history=None), Reason.EDIT)

            return Command(label, action, icon, (key,))

        return [
            clear(N_("Clear path"), "rotate-ccw", "R", lambda board: board),
            clear(N_("Clear walls and weights"), "eraser", "C", Board.cleared),
            clear(
                N_("Clear board"),
                "trash-2",
                "Shift+C",
                lambda board: Board.empty(max(2, board.width), max(2, board.height)),
            ),
        ]
