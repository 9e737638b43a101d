"""Shows how the racers did on many trips, as three bar charts."""

from collections.abc import Callable, Sequence

from game.core.i18n import N_, _, ngettext
from game.subjects.grid.model.trips import Comparison, Tally
from game.subjects.grid.view.figures import number, percent
from game.ui.canvas import Canvas
from game.ui.commands import Command
from game.ui.fonts import LABEL
from game.ui.theme import Color, Theme
from game.ui.widgets.buttons import Button, Kind
from game.ui.widgets.dialog import Dialog, ProgressDialog, TextBlock
from game.ui.widgets.widget import Host, Interaction, Widget
from game.workbench.cards import Bar, Bars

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
        return ngettext("{count:,} scenario row", "{count:,} scenario rows", count).format(
            count=count
        )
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
    notes = []
    for tally in comparison.tallies:
        if tally.gave_up:
            text = _("{search} stopped early on {count:,} of the trips.")
            notes.append(text.format(search=tally.racer.title, count=tally.gave_up))
        elif tally.is_guaranteed and tally.misses:
            text = _("{search} missed {count:,} of the published lengths.")
            notes.append(text.format(search=tally.racer.title, count=tally.misses))
    if blind := comparison.blind_to_weights:
        names = ", ".join(dict.fromkeys(each.search.title for each in blind))
        notes.append(_("These ignore the weights: {names}.").format(names=names))
    return [" ".join(notes)]
