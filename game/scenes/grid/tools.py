"""The pathfinding scene's commands, and the toolbar that holds them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from game.algorithms.grid.board import WEIGHTS, Board, Cell, Marker
from game.algorithms.grid.mazes.table import MAZES, SHORTEST_SIDE, Maze, new_seed
from game.algorithms.grid.rules import Moves
from game.algorithms.grid.searches.table import SEARCHES, Search
from game.algorithms.grid.setup import MOST_RACERS
from game.i18n import N_, _
from game.scenes.grid.editor import Brush
from game.scenes.grid.options import Options
from game.scenes.grid.sandbox import Sandbox
from game.scenes.shell.zoomable import ZOOM_GESTURE
from game.ui.commands import Command, Gesture, Section, Text
from game.ui.widgets.buttons import Button, icon_button
from game.ui.widgets.form import Field, Form
from game.ui.widgets.groups import Plate, Strip, nudger, segment
from game.ui.widgets.menus import Dropdown, Menu, menu
from game.ui.widgets.text_field import TextField
from game.ui.widgets.toolbar import Toolbar
from game.ui.widgets.widget import Widget

_GESTURES = (
    Gesture(N_("Drag"), N_("Paint, or move a marker")),
    Gesture(N_("Drag from a wall"), N_("Erase")),
    Gesture(N_("Right or middle drag"), N_("Pan the board")),
    ZOOM_GESTURE,
    Gesture(N_("The arrows"), N_("Move the cell cursor")),
    Gesture(N_("Enter, or Shift and the arrows"), N_("Paint at the cursor")),
    Gesture(N_("Enter on it"), N_("Pick up or drop a marker")),
)


class Tools:
    def __init__(self, sandbox: Sandbox, inspecting: Sequence[Command]) -> None:
        """`inspecting` are the commands of the inspector's cards."""
        self._sandbox = sandbox
        self._racers = tuple(SEARCHES[name] for name in ("astar", "dijkstra", "greedy", "bfs"))
        self._last_maze = MAZES["division"]
        self._moves_given_up: Moves | None = None  # for a search that insists on its own
        editor, options = sandbox.editor, Options(sandbox)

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
            lambda: _("Bomb") if sandbox.setup.board.bomb else _("Add bomb"),
            self._toggle_bomb,
            "bomb",
            ("X",),
            self._why_no_bomb,
            chosen=lambda: sandbox.setup.board.bomb is not None,
            about=N_("Add or remove a bomb, which the path must visit first"),
        )
        race = Command(
            N_("Race"),
            self._toggle_race,
            "columns-2",
            ("V",),
            chosen=lambda: sandbox.setup.is_race,
            about=N_("Race searches side by side"),
        )
        another = Command(
            N_("Another of the same"),
            lambda: self._build(self._latest_maze()),
            "dices",
            ("M",),
            self._why_no_maze,
            about=N_("Build a new maze"),
        )
        mazes = (
            [self._maze(each) for each in MAZES.values() if each.perfect is kind]
            for kind in (True, False)
        )
        clears = self._clears()

        self.toolbar = Toolbar(
            sandbox.desk.host,
            [
                Dropdown(
                    N_("Choose the search"),
                    self._search_menu,
                    self._search_label,
                    self._search_value,
                ),
                Dropdown(
                    N_("Moves, heuristic and ties"),
                    partial(Form, options.search_fields()),
                    N_("Options"),
                ),
                Dropdown(N_("Build a maze"), menu(*mazes, [another]), N_("Mazes")),
                Plate(
                    [
                        segment(wall),
                        segment(weight),
                        nudger(lighter),
                        nudger(heavier),
                        segment(erase),
                    ]
                ),
                Button(bomb),
            ],
            [
                Button(race),
                *map(icon_button, sandbox.undo.commands),
                Dropdown(N_("Clear the path, the walls or the board"), menu(clears), N_("Clear")),
                Dropdown(
                    N_("The board’s size and weights"),
                    partial(self._board_form, options.board_fields()),
                    N_("Board"),
                ),
                icon_button(sandbox.inspector_command),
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
            another,
            *clears,
            *sandbox.undo.commands,
        ]
        cursor = Command(N_("Put the cell cursor on the board"), self._focus_board, keys=("K",))
        viewing = [
            cursor,
            race,
            *inspecting,
            *sandbox.stage.view_commands,
            sandbox.inspector_command,
        ]
        self.shortcuts = Section(sandbox.title, editing + viewing, _GESTURES)

    def _focus_board(self) -> None:
        self._sandbox.desk.host.focused = self._sandbox.stage

    def _search_label(self) -> str:
        """A long name does without it, to leave room for the rest of the toolbar."""
        if self._sandbox.setup.is_race:
            return _("Racing")
        return _("Algorithm") if len(self._search_value()) < 10 else ""

    def _search_value(self) -> str:
        searches = self._sandbox.setup.searches
        return (
            searches[0].title
            if len(searches) == 1
            else _("{count} searches").format(count=len(searches))
        )

    def _search_menu(self, anchor: Widget) -> Widget:
        groups = [
            [self._search(each) for each in SEARCHES.values() if each.rare is rare]
            for rare in (False, True)
        ]
        return Menu(groups, anchor, stays_open=self._sandbox.setup.is_race)

    def _search(self, search: Search) -> Command:
        """In a race, it joins or leaves."""

        def after() -> tuple[Search, ...]:
            setup = self._sandbox.setup
            others = tuple(each for each in setup.searches if each is not search and setup.is_race)
            return others if setup.is_race and search in setup.searches else (*others, search)

        def why_not() -> str | None:
            if not self._sandbox.setup.is_race or 2 <= len(after()) <= MOST_RACERS:
                return None
            return _("A race has from 2 to {most} searches.").format(most=MOST_RACERS)

        return Command(
            search.label,
            lambda: self._choose(after()),
            why_not=why_not,
            chosen=lambda: search in self._sandbox.setup.searches,
        )

    def _choose(self, searches: tuple[Search, ...]) -> None:
        sandbox, moves = self._sandbox, self._sandbox.setup.rules.moves
        setup = sandbox.setup.with_searches(searches)
        forced = setup.rules.moves is not moves
        if forced:
            self._moves_given_up = moves
        elif self._moves_given_up and not any(search.only_moves for search in searches):
            if any(search.only_moves for search in sandbox.setup.searches):
                setup = replace(setup, rules=replace(setup.rules, moves=self._moves_given_up))
            self._moves_given_up = None
        sandbox.change(setup)
        if forced:
            sandbox.desk.messages.show(
                _("That search needs diagonals, so the moves are 8 ways while it is chosen.")
            )

    def _toggle_race(self) -> None:
        searches = self._sandbox.setup.searches
        if len(searches) > 1:
            self._racers = searches
            self._choose(searches[:1])
        else:
            self._choose(tuple(dict.fromkeys(searches + self._racers))[: max(2, len(self._racers))])

    def _brush(self, brush: Brush, label: Text, icon: str, key: str, about: str) -> Command:
        editor = self._sandbox.editor

        def choose() -> None:
            editor.chosen_brush = brush

        return Command(
            label, choose, icon, (key,), chosen=lambda: editor.brush is brush, about=about
        )

    def _hold(self, brush: Brush | None) -> None:
        self._sandbox.editor.held_brush = brush

    def _weight(self, label: str, icon: str, key: str, by: int) -> Command:
        editor = self._sandbox.editor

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
        board = self._sandbox.setup.board
        bomb = (
            None
            if board.bomb
            else board.place_for(Marker.BOMB, Cell(board.width // 2, board.height // 4))
        )
        self._sandbox.change(self._sandbox.setup.with_board(replace(board, bomb=bomb)))

    def _why_no_bomb(self) -> str | None:
        return (
            _("There is no room for a bomb.")
            if len(self._sandbox.setup.board.cells) < len(Marker)
            else None
        )

    def _maze(self, maze: Maze) -> Command:
        return Command(maze.label, partial(self._build, maze), why_not=self._why_no_maze)

    def _latest_maze(self) -> Maze:
        origin = self._sandbox.setup.origin
        return origin.maze if origin else self._last_maze

    def _build(self, maze: Maze, seed: int | None = None) -> None:
        self._last_maze = maze
        self._sandbox.build_maze(maze, new_seed() if seed is None else seed)

    def _board_form(self, fields: list[Field], anchor: Widget) -> Widget:
        desk, origin = self._sandbox.desk, self._sandbox.setup.origin

        def build() -> None:
            desk.host.close()
            self._build(self._latest_maze(), int(seed.text))

        def why_not() -> str | None:
            return self._why_no_maze() if seed.text.isdecimal() else _("A seed is a whole number.")

        command = Command(
            lambda: self._latest_maze().title,
            build,
            "dices",
            why_not=why_not,
            about=N_("Build this maze from the seed"),
        )
        seed = TextField(
            str(origin.seed if origin else 1),
            N_("The same seed and size give the same maze"),
            partial(desk.host.run, command),
            width=100,
        )
        return Form([*fields, Field(N_("Seed"), Strip([seed, Button(command)]))], anchor)

    def _why_no_maze(self) -> str | None:
        board = self._sandbox.setup.board
        if min(board.width, board.height) >= SHORTEST_SIDE:
            return None
        return _("A maze needs a board of {side}×{side} or more.").format(side=SHORTEST_SIDE)

    def _clears(self) -> list[Command]:
        sandbox = self._sandbox

        def clear(label: str, icon: str, key: str, how: Callable[[Board], Board]) -> Command:
            return Command(
                label,
                lambda: sandbox.edit(sandbox.setup.with_board(how(sandbox.setup.board))),
                icon,
                (key,),
            )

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
