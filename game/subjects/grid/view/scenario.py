"""Asks what to do with a scenario file: open one row, or check them all."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from game.core.errors import InputError
from game.core.i18n import N_, _
from game.subjects.grid.files.scenario_check import ScenarioCheck, trips_of, with_row
from game.subjects.grid.files.scenarios import ScenarioRow
from game.subjects.grid.model.searches.table import WINDOW_OR_JSON_ONLY
from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.model.trips import Comparison
from game.subjects.grid.view.trips import show_comparison
from game.ui.commands import Command
from game.ui.widgets.buttons import Button, Kind
from game.ui.widgets.dialog import Dialog, ProgressDialog, TextBlock
from game.ui.widgets.groups import Caption, Strip
from game.ui.widgets.text_field import TextField
from game.ui.widgets.widget import Host


class ScenarioDialog(Dialog):
    def __init__(
        self,
        host: Host,
        setup: GridSetup,
        rows: Sequence[ScenarioRow],
        map_name: str,
        show: Callable[[GridSetup, str], None],
    ) -> None:
        self._host, self._setup, self._scenario_rows, self._show = host, setup, rows, show
        self._problem = ""
        last = len(rows) - 1
        about = _("Rows 0 to {last} are trips across {map}, each with its published length.")
        self._row_field = TextField(str(last), N_("The row to open"), self._open_row, width=100)
        check = Command(
            lambda: _("Check all with {search}").format(search=setup.searches[0].title), self._check
        )
        if setup.is_race:
            check = Command(
                N_("Compare the racers"),
                lambda: show_comparison(host, Comparison(setup, trips_of(rows))),
            )
        if setup.own_code:
            check = replace(check, why_not=lambda: _(WINDOW_OR_JSON_ONLY))
        super().__init__(
            N_("Scenario"),
            [
                TextBlock(lambda: [about.format(last=last, map=map_name)]),
                Strip([Caption(N_("Row")), self._row_field]),
                TextBlock(lambda: [self._problem], is_error=True),
            ],
            [
                Button(Command(N_("Cancel"), host.close)),
                Button(check),
                Button(Command(N_("Open the row"), self._open_row), Kind.PRIMARY),
            ],
            width=580,
        )

    def _open_row(self) -> None:
        try:
            if not (typed := self._row_field.text.strip()).isdecimal():
                raise InputError(_("Type the row’s number, with digits only."))
            setup = with_row(self._setup, self._scenario_rows, int(typed))
        except InputError as error:
            self._problem = str(error)
        else:
            self._host.close()
            self._show(setup, _("Row {row} is ready to run.").format(row=int(typed)))

    def _check(self) -> None:
        check, host = ScenarioCheck(self._setup, self._scenario_rows), self._host

        def sum_up() -> None:
            buttons = [
                Button(Command(N_("Open a row"), lambda: host.open(self))),
                Button(Command(N_("Close"), host.close), Kind.PRIMARY),
            ]
            host.open(Dialog(N_("Scenario"), [TextBlock(check.summary)], buttons, width=620))

        host.open(ProgressDialog(N_("Checking every row"), check.steps(), host, sum_up))
