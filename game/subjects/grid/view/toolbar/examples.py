"""Opening an example, whose rules last only as long as its board does."""

from dataclasses import fields, replace
from functools import partial
from typing import NamedTuple

from game.core.files.earlier_work import Worth
from game.core.i18n import _
from game.subjects.grid.files.format import Example, examples
from game.subjects.grid.model.rules import Rules
from game.subjects.grid.model.setup import GridSetup, moves_for
from game.subjects.grid.view.toolbar.search_picker import SearchPicker
from game.ui.commands import Command
from game.workbench.undo import Reason
from game.workbench.workbench import Workbench


class _Loan(NamedTuple):
    work_id: object  # of the example on the stage
    own: Rules
    lent: Rules


class Examples:
    def __init__(self, bench: Workbench[GridSetup], picker: SearchPicker) -> None:
        self._bench, self._picker = bench, picker
        self._loan: _Loan | None = None

    def commands(self) -> list[Command]:
        return [
            Command(each.title, partial(self._open, each), about=each.about) for each in examples()
        ]

    def leave(self) -> GridSetup:
        """Returns the setup with the user's own rules again, as its board is about to go."""
        setup, own = self._bench.setup, self._own_rules()
        self._loan, moves = None, moves_for(setup.searches, own.moves)
        if moves is not own.moves:
            self._picker.moves_given_up = own.moves
        if (rules := replace(own, moves=moves)) != setup.rules:
            text = _("You have left the example, so Options has your earlier settings again.")
            self._bench.services.messages.show(text)
        return replace(setup, rules=rules)

    def _own_rules(self) -> Rules:
        """Returns the rules from before the example, with any that the user has changed since."""
        now, loan = self._bench.setup.rules, self._loan
        if loan is None or loan.work_id is not self._bench.snapshot().work_id:
            return now
        names = (each.name for each in fields(Rules))
        untouched = (name for name in names if getattr(now, name) == getattr(loan.lent, name))
        return replace(now, **{name: getattr(loan.own, name) for name in untouched})

    def _open(self, example: Example) -> None:
        bench, own = self._bench, self._own_rules()
        bench.load(example.setup, Reason.REPLACE)
        bench.worth = Worth.GIVEN
        self._loan = _Loan(bench.snapshot().work_id, own, example.setup.rules)
        bench.services.messages.show(_(example.about))
