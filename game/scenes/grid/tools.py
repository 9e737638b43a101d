"""The pathfinding scene's commands, and the toolbar that holds them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from game.algorithms.grid.board import WEIGHTS, Board, Cell, Marker
from game.files.examples import examples
from game.i18n import N_, _
from game.scenes.grid.controls import GridControls
from game.scenes.grid.editor import Brush
from game.scenes.grid.maze_picker import MazePicker
from game.scenes.grid.options import Options
from game.scenes.grid.search_picker import SearchPicker
from game.scenes.workbench.reason import Reason
from game.scenes.workbench.zoomable import VIEW_GESTURES
from game.ui.commands import Command, Gesture, Section, Text
from game.ui.widgets.buttons import Button, icon_button
from game.ui.widgets.form import Form
from game.ui.widgets.groups import ButtonGroup, segment, step_button
from game.ui.widgets.menus import Dropdown, Menu, menu
from game.ui.widgets.toolbar import Toolbar
from game.ui.widgets.widget import Widget

_GESTURES = (
    Gesture(N_("Drag"), N_("Paint, or move a marker")),
    Gesture(N_("Drag from a wall"), N_("Erase")),
    Gesture(N_("Right drag, or Ctrl and drag"), N_("Pan the board")),
    *VIEW_GESTURES,
    Gesture(N_("The arrows"), N_("Move the cell cursor")),
    Gesture(N_("Enter, or Shift and the arrows"), N_("Paint at the cursor")),
    Gesture(N_("Enter on it"), N_("Pick up or drop a marker")),
)


class GridTools:
    def __init__(self, scene: GridControls, inspecting: Sequence[Command], try_it: Command) -> None:
        """`inspecting` are the commands of the inspector's cards."""
        self._scene, self._try_it = scene, try_it
        editor, options = scene.editor, Options(scene)
        searches, mazes = SearchPicker(scene), MazePicker(scene)

        wall = self._brush(Brush.WALL, N_("Wall"), "brick-wall", "B", N_("Paint walls"))
        weight = self._brush(
            Brush.WEIGHT,
            lambda: _("Weight {weight}").format(weight=editor.weight),
            "weight",
            "G",
            N_("Paint weights"),
        )
        erase = self._brush(Brush.ERASE, N_("Erase"), "eraser", "E", N_("Erase"))
        hold = Command(
            N_("Paint weights while held"),
            partial(self._hold, Brush.WEIGHT),
            keys=("W",),
            release=partial(self._hold, None),
        )
        lighter = self._weight(N_("A lighter weight"), "minus", "-", -1)
        heavier = self._weight(N_("A heavier weight"), "plus", "+", 1)
        bomb = Command(
            N_("Bomb"),
            self._toggle_bomb,
            "bomb",
            ("X",),
            self._why_no_bomb,
            chosen=lambda: scene.setup.board.bomb is not None,
            about=N_("Add or remove a bomb, which the path must visit first"),
        )
        clears = self._clears()

        self.toolbar = Toolbar(
            scene.services.host,
            [
                searches.menu,
                Dropdown(
                    N_("Moves, heuristic and ties"),
                    partial(Form, options.search_fields()),
                    N_("Options"),
                ),
                mazes.menu,
                ButtonGroup(
                    [
                        segment(wall),
                        segment(weight),
                        step_button(lighter),
                        step_button(heavier),
                        segment(erase),
                    ]
                ),
                Button(bomb),
                Dropdown(N_("Boards made to show something"), self._examples, N_("Examples")),
            ],
            [
                Button(searches.race),
                *map(icon_button, scene.undo.commands),
                Dropdown(N_("Clear the path, the walls or the board"), menu(clears), N_("Clear")),
                Dropdown(
                    N_("The board’s size and weights"),
                    lambda anchor: Form([*options.board_fields(), mazes.seed_field()], anchor),
                    N_("Board"),
                ),
                icon_button(scene.inspector_command),
            ],
        )
        editing = [
            wall,
            weight,
            hold,
            erase,
            heavier,
            lighter,
            bomb,
            mazes.another,
            try_it,
            *clears,
            *scene.undo.commands,
        ]
        cursor = Command(N_("Put the cell cursor on the board"), self._focus_board, keys=("K",))
        viewing = [
            cursor,
            searches.race,
            *inspecting,
            *scene.stage.view_commands,
            scene.inspector_command,
        ]
        self.shortcuts = Section(scene.title, editing + viewing, _GESTURES)

    def _examples(self, anchor: Widget) -> Widget:
        commands = [
            Command(
                each.title,
                partial(self._scene.load, each.setup, Reason.REPLACE),
                about=each.about,
            )
            for each in examples()
        ]
        return Menu([commands, [self._try_it]], anchor)

    def _focus_board(self) -> None:
        self._scene.services.host.focused = self._scene.stage

    def _brush(self, brush: Brush, label: Text, icon: str, key: str, about: str) -> Command:
        editor = self._scene.editor

        def choose() -> None:
            editor.chosen_brush = brush

        return Command(
            label, choose, icon, (key,), chosen=lambda: editor.brush is brush, about=about
        )

    def _hold(self, brush: Brush | None) -> None:
        self._scene.editor.held_brush = brush

    def _weight(self, label: str, icon: str, key: str, by: int) -> Command:
        editor = self._scene.editor

        def change() -> None:
            editor.weight += by

        def why_not() -> str | None:
            if editor.weight + by in WEIGHTS:
                return None
            return _("A weight is from {least} to {most}.").format(
                least=WEIGHTS[0], most=WEIGHTS[-1]
            )

        return Command(label, change, icon, (key,), why_not, repeats=True)

    def _toggle_bomb(self) -> None:
        board = self._scene.setup.board
        bomb = (
            None
            if board.bomb
            else board.nearest_free_cell(Marker.BOMB, Cell(board.width // 2, board.height // 4))
        )
        self._scene.load(self._scene.setup.with_board(replace(board, bomb=bomb)), Reason.ADJUST)

    def _why_no_bomb(self) -> str | None:
        return (
            _("There is no room for a bomb.")
            if len(self._scene.setup.board.cells) < len(Marker)
            else None
        )

    def _clears(self) -> list[Command]:
        scene = self._scene

        def clear(label: str, icon: str, key: str, how: Callable[[Board], Board]) -> Command:
            def action() -> None:
                scene.load(scene.setup.with_board(how(scene.setup.board)), Reason.EDIT)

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
