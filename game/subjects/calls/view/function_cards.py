"""The inspector for a run of any function."""

from collections.abc import Sequence
from itertools import islice

from game.core.i18n import _, grouped, ngettext
from game.recursion.recorded_tree import RecordedCall, RecordedTree, Stop, shortened
from game.recursion.run import FunctionRun
from game.subjects.calls.model.ways import Tally, Work
from game.ui.theme import Theme
from game.workbench import debugger
from game.workbench.cards import Bar, Bars, Card, Row, Rows
from game.workbench.code_view import CodeView, Look

_LONGEST_ROW = 40  # characters
_MOST_PRINTED_SHOWN = 4000  # characters
_ENDS_OF_A_CHAIN = 3


def progress_card(tree: RecordedTree, step: int, name: str, title: str) -> Card:
    now, whole = tree.counts(step), tree.counts(tree.steps)
    middle = (now.hits, _("cache hits")) if whole.hits else (now.repeated, _("repeated"))
    return debugger.progress_card(name, title, now.calls, middle, now.open, whole.calls)


def stack_card(tree: RecordedTree, step: int) -> Card:
    def row(index: int) -> Row:
        callee, call = (None, *islice(tree.stack(step), index + 1))[-2:]
        assert call
        note = _latest_variable(tree, call, callee) if callee else ""
        label = shortened(tree.short_label(call), _LONGEST_ROW - min(len(note), 14), ")")
        return Row(label, shortened(note, max(10, _LONGEST_ROW - len(label))))

    depth = tree.counts(step).open
    title = _("Call stack") + (f" · {grouped(depth)}" if depth > 8 else "")
    return debugger.stack_card(title, depth, row, range(3, min(tree.max_depth, 8)))


def variables_card(stop: Stop | None) -> Card:
    rows = [
        Row(shortened(name, 16), shortened(value, _LONGEST_ROW - min(16, len(name))))
        for name, value in (stop.variables if stop else ())
    ]
    is_missing = stop is not None and stop.line is None
    empty = _("The run has too many lines to record them all.") if is_missing else _("None yet.")
    body = Rows.of(rows, 5, empty, least=2)
    body.lights_first = False
    return Card("variables", _("Variables"), body)


def printed_card(run: FunctionRun, length: int) -> Card:
    text = run.recording.output[max(0, length - _MOST_PRINTED_SHOWN) : length]
    if not text:
        return Card("printed", _("Printed"), Rows.of([], 1, _("Nothing yet.")), minor=True)
    body = CodeView(text, look=Look.TEXT, follows_end=True, most_rows=6)
    return Card("printed", _("Printed"), body)


def chain_card(tree: RecordedTree, chain: Sequence[RecordedCall], depth: int) -> Card:
    """Shows the first and the last calls of a chain that reached no base case."""
    first, last = chain[:_ENDS_OF_A_CHAIN], chain[_ENDS_OF_A_CHAIN:]
    rows = [
        Row(shortened(tree.label(call), 30, ")"), grouped(call.depth + 1)) if call else Row("…")
        for call in (*first, None, *last)
    ]
    body = Rows.of(rows, len(rows), "", least=len(rows))
    body.lights_first = False
    return Card("chain", _("Calls that never returned · {count:,}").format(count=depth), body)


def savings_card(trees: Sequence[RecordedTree], titles: Sequence[str], theme: Theme) -> Card:
    totals = [tree.counts(tree.steps).calls for tree in trees]
    colors = theme.warning, theme.first_leg
    bars = [Bar(*each, grouped(each[1])) for each in zip(titles, totals, colors, strict=True)]
    return Card("calls", _("Calls in all"), Bars(bars, max(totals)))


def work_cards(tally: Tally, call: str, theme: Theme) -> list[Card]:
    """Compares the ways of an example. The one on the stage stands out."""
    bars = []
    for way in tally.ways:
        work, color = tally.work.get(way.call), theme.accent if way.call == call else theme.muted
        bars.append(Bar(_(way.title), work.amount if work else 0, color, _about_work(work)))
    largest = max((each.value for each in bars), default=0)
    return [Card("work", _("Work in all"), Bars(bars, largest))] if bars else []


def _about_work(work: Work | None) -> str:
    if work is None:
        return "…"
    if work.is_writes:
        text = ngettext("{count:,} write", "{count:,} writes", work.amount)
    else:
        text = ngettext("{count:,} call", "{count:,} calls", work.amount)
    return "> " * work.is_cut + text.format(count=work.amount)


def _latest_variable(tree: RecordedTree, call: RecordedCall, callee: RecordedCall) -> str:
    name, value = (tree.callers_stop(callee).variables or [("", "")])[-1]
    return f"{name} = {value}" if name and name not in tree.function(call).parameters else ""
