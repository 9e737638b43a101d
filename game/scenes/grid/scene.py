"""The pathfinding sandbox."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from game.algorithms.grid.board import Board
from game.algorithms.grid.mazes import MAZES, SHORTEST_SIDE, Maze, new_seed
from game.algorithms.grid.searches import SEARCHES, Search
from game.algorithms.grid.setup import GridSetup
from game.i18n import N_, _
from game.playback.grid import MazeTimeline, SearchTimeline
from game.playback.player import Player
from game.playback.speed import Pace
from game.playback.timeline import END
from game.scenes.grid import panels
from game.scenes.grid.editor import Brush, Editor
from game.scenes.grid.stage import GridStage, Showing
from game.scenes.shell.cards import Card
from game.scenes.shell.transport import Run
from game.scenes.shell.undo import Undo
from game.scenes.shell.workbench import Workbench
from game.scenes.shell.zoomable import ZOOM_GESTURE
from game.ui.commands import Command, Gesture, Section
from game.ui.messages import Messages
from game.ui.motion import Motion
from game.ui.theme import Theme
from game.ui.widgets.buttons import Button, icon_button
from game.ui.widgets.groups import segments
from game.ui.widgets.menus import MenuButton
from game.ui.widgets.toolbar import Toolbar

TRACE_SECONDS = 1.4


class GridScene(Workbench):
    title = N_("Pathfinding")
    stage: GridStage

    def __init__(self, motion: Motion, messages: Messages) -> None:
        self._setup = GridSetup()
        self.timeline: SearchTimeline | MazeTimeline = SearchTimeline(self._setup)
        super().__init__(Player(self.timeline, self._pace), motion, messages)
        self.undo = Undo(lambda: self.setup, self._show, lambda setup: 2 * len(setup.board.cells))
        self.editor = Editor(
            motion,
            lambda: self.setup.board,
            self.undo.checkpoint,
            lambda board: self._show(replace(self.setup, board=board)),
        )
        self.stage = GridStage(motion, self.editor, self._showing)
        self._build_controls()

    @property
    def setup(self) -> GridSetup:
        """While a maze is being built, this has the finished maze."""
        if isinstance(self.timeline, MazeTimeline):
            return replace(self._setup, board=self.timeline.board)
        return self._setup

    @property
    def composition(self) -> Hashable:
        return super().composition, isinstance(self.timeline, MazeTimeline) and self.timeline

    def open(self, setup: GridSetup) -> None:
        self._edit(setup)
        self.player.jump(0)

    def build_maze(self, maze: Maze, seed: int) -> None:
        self.undo.checkpoint()
        self._setup = self.setup
        self.timeline = MazeTimeline(self._setup.board, maze, seed)
        self.player.load(self.timeline)
        self.player.play()

    def sentence(self) -> str:
        if isinstance(self.timeline, MazeTimeline):
            return panels.maze_sentence(self.timeline, self.moment.begun, self._setup.search)
        return panels.search_sentence(self.timeline, self.moment.begun)

    def cards(self, theme: Theme) -> Sequence[Card]:
        if isinstance(self.timeline, MazeTimeline):
            return panels.maze_cards(self.timeline, self.moment.begun)
        return panels.search_cards(self.timeline, self.moment.begun, theme)

    def next_run(self) -> Run:
        if isinstance(self.timeline, MazeTimeline) and not self.player.at_end:
            return Run(_("Build the maze"), self.player.play)
        return Run(_("Run {search}").format(search=self._setup.search.title), self._run_search)

    def _run_search(self) -> None:
        if isinstance(self.timeline, MazeTimeline):
            self._show(self.setup)
        self.player.play()

    def _pace(self) -> Pace:
        """Average and Fast take about as long whatever the length, but never crawl."""
        timeline = self.timeline
        if isinstance(timeline, MazeTimeline):
            return Pace(8, max(16, timeline.length / 4), max(32, timeline.length / 1))
        finale = TRACE_SECONDS if timeline.complete and timeline.run.path else 0
        return Pace(2, max(4, timeline.length / 8), max(10, timeline.length / 2), finale)

    def _showing(self) -> Showing:
        player, timeline = self.player, self.timeline
        board = self.setup.board if timeline.complete else self._setup.board
        running = player.playing and player.position < timeline.length - 1
        return Showing(board, timeline, self.moment, player.rate if running else 0)

    def _edit(self, setup: GridSetup) -> None:
        if setup != self.setup:
            self.undo.checkpoint()
        self._show(setup)

    def _show(self, setup: GridSetup) -> None:
        """A search starts again on the new board, and keeps its place in time."""
        player, old = self.player, self.timeline
        place = player.place
        finished = old.complete and place.begun >= old.length
        self._setup = setup
        self.timeline = player.timeline = SearchTimeline(setup)
        if isinstance(old, MazeTimeline):
            player.jump(0)
        elif finished:
            player.jump(END)
        else:
            player.seek(*place)

    def _clear(self, board: Board) -> None:
        self.open(replace(self.setup, board=board))

    def _search_command(self, search: Search) -> Command:
        return Command(
            search.label,
            lambda: self._edit(replace(self.setup, search=search)),
            chosen=lambda: self._setup.search is search,
        )

    def _maze_command(self, maze: Maze) -> Command:
        def too_small() -> str | None:
            if min(self._setup.board.width, self._setup.board.height) >= SHORTEST_SIDE:
                return None
            return _("A maze needs a board of {side}×{side} or more.").format(side=SHORTEST_SIDE)

        return Command(
            N_("New maze"),
            lambda: self.build_maze(maze, new_seed()),
            "dices",
            ("M",),
            too_small,
            about=lambda: _("New maze: {method}").format(method=maze.title),
        )

    def _brush_command(self, brush: Brush, label: str, icon: str, key: str, about: str) -> Command:
        def choose() -> None:
            self.editor.brush = brush

        return Command(
            label, choose, icon, (key,), chosen=lambda: self.editor.brush is brush, about=about
        )

    def _build_controls(self) -> None:
        searches = [self._search_command(search) for search in SEARCHES.values()]
        maze = self._maze_command(MAZES["division"])
        brushes = [
            self._brush_command(Brush.WALL, N_("Wall"), "brick-wall", "B", N_("Draw walls")),
            self._brush_command(Brush.ERASE, N_("Erase"), "eraser", "E", N_("Erase")),
        ]
        clears = [
            Command(N_("Clear path"), lambda: self.open(self.setup), "rotate-ccw", ("R",)),
            Command(
                N_("Clear walls"), lambda: self._clear(self.setup.board.cleared()), "eraser", ("C",)
            ),
        ]
        self.toolbar = Toolbar(
            [
                MenuButton(
                    N_("Choose the search"),
                    lambda: [searches],
                    N_("Algorithm"),
                    value=lambda: self._setup.search.title,
                ),
                segments(brushes),
                Button(maze),
            ],
            [
                *map(icon_button, self.undo.commands),
                MenuButton(N_("Clear the path or the walls"), lambda: [clears], N_("Clear")),
                icon_button(self.inspector_command),
            ],
        )
        self.own_shortcuts = Section(
            self.title,
            [
                *brushes,
                maze,
                *clears,
                *self.stage.view_commands,
                *self.undo.commands,
                self.inspector_command,
            ],
            [
                Gesture(N_("Drag"), N_("Draw walls, or move a marker")),
                Gesture(N_("Drag from a wall"), N_("Erase walls")),
                Gesture(N_("Right or middle drag"), N_("Pan the board")),
                ZOOM_GESTURE,
            ],
        )
