"""The sentence, the cards and Predict's questions, while a table's writes are the steps."""

from random import Random

from game.core.i18n import _, ngettext
from game.recursion.recorded_tree import shortened
from game.recursion.tables import Table
from game.subjects.calls.model.function import FunctionTimeline, example_in
from game.subjects.calls.view.function_cards import printed_card, variables_card
from game.subjects.calls.view.function_sentences import about_error
from game.subjects.calls.view.quiz import question_with_choices
from game.workbench.cards import Card
from game.workbench.code_view import source_card
from game.workbench.predict import MOST_CHOICES, Question
from game.workbench.sentence import quoted

_MOST_NAMED = 3  # of the cells that were read
_NEARBY = 30  # writes on each side, whose values give the wrong choices


def sentence(timeline: FunctionTimeline, step: int) -> str:
    table, (run,) = timeline.table, timeline.runs
    assert table and run.ending
    if not step:
        example = example_in(timeline.setup.code)
        start = _("Run the code to fill the table **{name}**.").format(name=quoted(table.name))
        return f"{_(example.about) if example else ''} {start}".lstrip()
    if step <= table.writes:
        return _about(table, step - 1)
    if reason := timeline.failure or timeline.table_limit:
        return reason
    if run.ending.error:
        return about_error(run.ending)
    text = ngettext(
        "The table **{name}** is finished, after {writes:,} write.",
        "The table **{name}** is finished, after {writes:,} writes.",
        table.writes,
    )
    parts = [text.format(name=quoted(table.name), writes=table.writes)]
    if run.tree and run.tree.result(run.tree.root) and run.tree.step_of_write(table, 0):
        call, value = quoted(run.tree.label(run.tree.root)), quoted(run.tree.value(run.tree.root))
        parts.append(_("{call} returns **{value}**.").format(call=call, value=value))
    return " ".join(parts)


def cards(timeline: FunctionTimeline, step: int) -> list[Card]:
    """They show the line and the variables of a step's write, just before it is made."""
    table, (run,), code = timeline.table, timeline.runs, timeline.setup.code
    assert table and run.ending
    is_over, is_write = step > table.writes, 0 < step <= table.writes
    line = table.lines[step - 1] if is_write else run.ending.line if is_over else None
    stop = run.tree.stop_of_write(table, step - 1) if run.tree and is_write else None
    printed = len(run.recording.output) if is_over else stop.printed if stop else 0
    start = run.tree.function(run.tree.root).line if run.tree else 0
    source = source_card(code.name, code.source, line, is_over and bool(run.ending.error), start)
    if stop:  # the indices are among the latest, and the table itself is on the stage
        stop = stop._replace(variables=[it for it in stop.variables[::-1] if it[0] != table.name])
    variables = [variables_card(stop)] if stop or not step else []
    return [source, *variables, printed_card(run, printed)]


def has_question(table: Table, position: int) -> bool:
    """It asks at every third write, so that there is time to see each answer."""
    is_due = position < table.writes and position % 3 == 1
    return is_due and bool(table.sources(position)) and len(_choices(table, position)) > 1


def question(table: Table, position: int) -> Question:
    text = _("**{cell}** is written next. **What is its value?**")
    if old := quoted(table.old_value(position), 30):
        text = _("**{cell}** is {old}, and is written next. **What is its new value?**")
    answer = shortened(table.value(position), 30)
    cell, truth = quoted(table.cell_name(table.place(position))), _about(table, position)
    return question_with_choices(
        text, _choices(table, position), answer, "{told}", cell=cell, old=old, told=truth
    )


def _choices(table: Table, write: int) -> list[str]:
    writes = range(max(0, write - _NEARBY), min(table.writes, write + _NEARBY))
    nearby = map(table.value, sorted(writes, key=lambda each: abs(each - write)))
    choices = [*dict.fromkeys(shortened(each, 30) for each in nearby)][:MOST_CHOICES]
    Random(write).shuffle(choices)
    return choices


def _about(table: Table, write: int) -> str:
    names = [quoted(table.cell_name(each), 30) for each in table.sources(write)]
    if not names:
        text = _("**{cell}** becomes **{value}**.")
    elif len(names) == 1:
        text = _("**{cell}** becomes **{value}**, from {last}.")
    elif len(names) <= _MOST_NAMED:
        text = _("**{cell}** becomes **{value}**, from {others} and {last}.")
    else:
        text = _("**{cell}** becomes **{value}**, from {last} and other cells.")
    if table.old_value(write):
        text += " " + _("Its old value, {old}, was read too.")
    if table.shares_rows:
        text += " " + _("Some rows are the same list, so they change together.")
    return text.format(
        old=quoted(table.old_value(write), 30),
        cell=quoted(table.cell_name(table.place(write)), 30),
        value=quoted(table.value(write), 30),
        others=", ".join(names[:-1]),
        last="".join(names[-1:]),
    )
