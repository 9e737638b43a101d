"""The dialogs for many trips: the rows of a scenario file, and how the racers did."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice

from game.core.errors import InputError
from game.core.i18n import N_, _, ngettext
from game.subjects.grid.files.scenario_check import ScenarioCheck, trips_of, with_row
from game.subjects.grid.files.scenarios import ScenarioRow
from game.subjects.grid.model.searches.table import WINDOW_OR_JSON_ONLY
from game.subjects.grid.model.setup import GridSetup
from game.subjects.grid.model.trips import Comparison, Tally
from game.subjects.grid.view.figures import percent
from game.ui.canvas import Canvas
from game.ui.commands import Command
from game.ui.fonts import LABEL
from game.ui.theme import Color, Theme
from game.ui.widgets.buttons import Button, Kind
from game.ui.widgets.dialog import Dialog, ProgressDialog, TextBlock
from game.ui.widgets.groups import Caption, Strip
from game.ui.widgets.text_field import TextField
from game.ui.widgets.widget import Host, Interaction, Widget
from game.workbench.cards import Bar, Bars
from game.workbench.numerals import number

_HEADING, _ROW = 20, 21
_Measure = Callable[[Tally, Theme], tuple[float, Color, str]]


class _Chart(Widget):
    def __init__(self, title: str, tallies: Sequence[Tally], measure: _Measure) -> None:
        self._title, self._tallies, self._measure = title, tallies, measure

    def height(self, canvas: Canvas, width: float) -> float:
        return _HEADING + _ROW * len(self._tallies)

    def draw(self, canvas: Canvas, interaction: Interaction) -> None:
        heading, rest = self.rect.cut_top(_HEADING)
        canvas.text(_(self._title).upper(), (heading.x, heading.y + 8), LABEL, canvas.theme.muted)
        bars = [Bar(each.racer.title, *self._measure(each, canvas.theme)) for each in self._tallies]
        Bars(bars, max(bar.value for bar in bars)).draw(canvas, rest)


def show_comparison(host: Host, comparison: Comparison) -> None:
    """Runs the trips behind a progress bar, and then shows the charts."""

    def show() -> None:
        tallies = comparison.tallies
        rows = [
            _Chart(N_("Cells expanded, on average"), tallies, _expanded),
            _Chart(N_("Time, on average"), tallies, _time),
            _Chart(N_("Cost over the shortest, on average"), tallies, _excess),
            TextBlock(lambda: _notes(comparison)),
        ]
        close = Button(Command(N_("Close"), host.close), Kind.PRIMARY)
        host.open(Dialog(lambda: _title(comparison), rows, [close], width=680))

    host.open(ProgressDialog(N_("Running the trips"), comparison.steps(), host, show))


def _title(comparison: Comparison) -> str:
    count = comparison.count
    if comparison.seed is None:
        text = ngettext("{count:,} scenario row", "{count:,} scenario rows", count)
        return text.format(count=count)
    return _("{count:,} random trips on this board").format(count=count)


def _expanded(tally: Tally, theme: Theme) -> tuple[float, Color, str]:
    return tally.mean_expanded, theme.accent, number(tally.mean_expanded, 1)


def _time(tally: Tally, theme: Theme) -> tuple[float, Color, str]:
    return tally.mean_ms, theme.first_leg, _("{time} ms").format(time=number(tally.mean_ms))


def _excess(tally: Tally, theme: Theme) -> tuple[float, Color, str]:
    mean, worst = tally.mean_excess, tally.worst_excess
    if mean is None or worst is None:
        return 0, theme.line, "–"
    if mean < 0:
        return 0, theme.good, _("{saving} less").format(saving=percent(-mean))
    if worst <= 0:
        return 0, theme.good, "0%"
    text = _("{mean} (worst {worst})").format(mean=percent(mean), worst=percent(worst))
    return mean, theme.warning, text


def _notes(comparison: Comparison) -> list[str]:
    """Returns at most one line, since the charts of four racers nearly fill a small window."""
    notes = [
        note for each in comparison.tallies for note in islice(each.shortfalls(each.racer.title), 1)
    ]
    if blind := comparison.blind_to_weights:
        names = ", ".join(dict.fromkeys(each.search.title for each in blind))
        notes.append(_("These ignore the weights: {names}.").format(names=names))
    return [" ".join(notes)]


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
