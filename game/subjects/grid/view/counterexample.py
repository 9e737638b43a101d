"""Puts a small board that shows a fault on the stage, and keeps the user's own one click away."""

from dataclasses import replace

from game.core.document import Document
from game.core.i18n import N_, _
from game.core.timeline import END
from game.subjects.grid.model.board import Board
from game.subjects.grid.model.rules import Moves
from game.subjects.grid.model.setup import GridSetup, moves_for
from game.subjects.grid.timelines.check import Fooling
from game.ui.commands import Command
from game.ui.widgets.buttons import Button
from game.ui.widgets.dialog import ProgressDialog
from game.workbench.undo import Reason, Snapshot
from game.workbench.workbench import Workbench


class Counterexamples:
    def __init__(self, bench: Workbench[GridSetup]) -> None:
        self._bench = bench
        self._own: Snapshot[GridSetup] | None = None
        self._shown: object = None  # the identity of the work that replaced it
        self.back = Button(Command(N_("Back to my board"), self.go_back, "undo-2"))
        self.fool = Command(
            N_("Fool it"),
            self._fool,
            "target",
            about=N_("Find a small board on which these settings miss the shortest path"),
        )

    @property
    def is_showing(self) -> bool:
        return self._own is not None and self._bench.snapshot().work_id is self._shown

    def show(self, board: Board, moves: Moves) -> None:
        bench, now = self._bench, self._bench.snapshot()
        if not self.is_showing:
            self._own = now
        rules = replace(now.setup.rules, moves=moves_for(now.setup.searches, moves))
        # It is borrowed, so that the autosave still has the user's own board.
        bench.borrow(Document(bench.name, GridSetup(board, now.setup.racers, rules), END))
        self._shown = bench.snapshot().work_id

    def go_back(self) -> None:
        assert self._own
        bench, before = self._bench, self._own
        own, now = before.setup, bench.setup
        history = own.history if own.searches == now.searches else None
        setup = replace(own, racers=now.racers, rules=now.rules, history=history)
        bench.load(setup, Reason.REPLACE)
        bench.file_stem, self._own = before.file_stem, None
        if before.is_borrowed:
            bench.mark_as_borrowed()
        bench.worth = before.worth

    def _fool(self) -> None:
        def finish() -> None:
            if fooling.board:
                self.show(fooling.board, setup.rules.moves)
            else:
                text = _("It found the shortest path on all {count:,} boards that were tried.")
                services.messages.show(text.format(count=fooling.tried))

        setup, services = self._bench.setup, self._bench.services
        rules = setup.rules_of(setup.racers[0])
        fooling = Fooling(setup.searches[0], rules, not setup.board.has_uniform_cost)
        title = N_("Looking for a board that fools it")
        services.host.open(ProgressDialog(title, fooling.steps(), services.host, finish))
