"""The panel with the board's size, its weights and its maze's seed."""

from game.core.errors import InputError
from game.core.i18n import N_, _
from game.subjects.grid.model.board import check_size
from game.subjects.grid.model.mazes.table import SHORTEST_SIDE
from game.subjects.grid.view.toolbar.controls import GridControls
from game.subjects.grid.view.toolbar.maze_picker import MazePicker
from game.ui.commands import Command
from game.ui.messages import Tone
from game.ui.widgets.buttons import Button, icon_button
from game.ui.widgets.form import Field
from game.ui.widgets.groups import Strip
from game.ui.widgets.slider import NumberSlider
from game.ui.widgets.text_field import TextField
from game.workbench.undo import Reason, adjustment

_SIDES = [*range(SHORTEST_SIDE, 61), *range(61, 202, 10), *range(251, 502, 50)]
_FITTED_CELL = 22


class BoardOptions:
    def __init__(self, scene: GridControls, mazes: MazePicker) -> None:
        self._scene, self._mazes = scene, mazes
        self._before_resizing = scene.setup.board
        self._size_shown = 0, 0
        self._typed = [
            TextField("", about, self._use_typed, width=66)
            for about in (N_("Type the width"), N_("Type the height"))
        ]
        use = icon_button(Command(N_("Use this size"), self._use_typed, "check"))
        width = NumberSlider(
            N_("Cells across"),
            _SIDES,
            lambda: scene.setup.board.width,
            lambda width, first: self._resize(int(width), scene.setup.board.height, first),
        )
        height = NumberSlider(
            N_("Cells down"),
            _SIDES,
            lambda: scene.setup.board.height,
            lambda height, first: self._resize(scene.setup.board.width, int(height), first),
        )
        fit = Command(
            N_("Fit the window"),
            self._fit_window,
            "scan",
            about=N_("As many cells as fill the stage"),
        )
        reweigh = Command(
            lambda: _("Make them all {weight}").format(weight=scene.editor.weight),
            self._reweigh,
            why_not=lambda: (
                None if scene.setup.board.has_weights else _("There are no weights on the board.")
            ),
            about=N_("Give every weighted cell the brush’s weight"),
        )
        self._fields = [
            Field(N_("Size"), Strip([*self._typed, use])),
            Field(N_("Width"), width),
            Field(N_("Height"), height),
            Field("", Button(fit)),
            Field(N_("Weights"), Button(reweigh)),
        ]

    def fields(self) -> list[Field]:
        board = self._scene.setup.board
        if self._size_shown != (size := (board.width, board.height)):
            self._size_shown = size
            for field, side in zip(self._typed, size, strict=True):
                field.fill(str(side))
        return [*self._fields, *self._mazes.seed_fields()]

    def _use_typed(self) -> None:
        sides = [field.text.strip() for field in self._typed]
        try:
            if not all(side.isdecimal() and len(side) < 10 for side in sides):
                raise InputError(_("Type the width and the height, with digits only."))
            width, height = map(int, sides)
            check_size(width, height, shortest_side=2)
        except InputError as error:
            self._scene.services.messages.show(str(error), Tone.REFUSAL)
        else:
            self._resize(width, height)
            self._scene.services.host.focused = None

    def _reweigh(self) -> None:
        setup, weight = self._scene.setup, self._scene.editor.weight
        self._scene.bench.load(setup.with_board(setup.board.reweighted(weight)), Reason.ADJUST)

    def _resize(self, width: int, height: int, first: bool = True) -> None:
        """Resizes the board as it was when the drag began, so that shrinking is not permanent."""
        setup = self._scene.setup
        if first:
            self._before_resizing = setup.board
        resized = self._before_resizing.resized(width, height)
        self._scene.bench.load(setup.with_board(resized), adjustment(first))

    def _fit_window(self) -> None:
        """Resizes the board to fill the stage. Its sides are odd, because that suits the mazes."""
        area = self._scene.stage.panes[0].area
        width, height = (
            max(SHORTEST_SIDE, (int(side // _FITTED_CELL) - 1) | 1) for side in area[2:]
        )
        self._resize(width, height)
