"""The inspector's cards for a search on a graph."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from game.core.i18n import _, grouped
from game.search.algorithms import QueueOrder
from game.subjects.graph.model.guarantees import Survey
from game.subjects.graph.model.listings import listing
from game.subjects.graph.model.marking import Mark
from game.subjects.graph.model.trace import Trace
from game.subjects.graph.view.search_tree import figure
from game.ui.canvas import Align, Canvas
from game.ui.commands import Command
from game.ui.fonts import BODY, CODE, COUNTER, SMALL
from game.ui.geometry import Rect
from game.ui.paragraph import Paragraph, shortened
from game.ui.theme import CANDY, Color, Theme
from game.ui.widgets.text_field import TextField
from game.ui.widgets.widget import Widget
from game.workbench.cards import ROW_HEIGHT, Badge, Bar, Bars, Body, Card, Row, Rows
from game.workbench.code_view import CodeView, Look, source_card
from game.workbench.numerals import number

NAMES = "search", "answer", "queue", "steps", "code", "race"
_TAB = "\t"  # between the names of a path, and between figures
_NOTE = BODY._replace(size=13)
_LONGEST_ROUTE = 40  # names, which is more than a card can show


@dataclass
class _Verdict(Body):
    badge: Badge
    reason: str

    def heights(self, canvas: Canvas, width: float) -> tuple[float, float]:
        height = 28 + Paragraph(canvas, self.reason, _NOTE, width).height
        return height, height

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        self.badge.draw(canvas, Rect(rect.x, rect.y, self.badge.width(canvas), 22))
        words = Paragraph(canvas, self.reason, _NOTE, rect.width)
        words.draw(canvas, (rect.x, rect.y + 28), canvas.theme.muted)


@dataclass
class _Answer(Body):
    """The box to type an order in, and under it how that was marked."""

    field: TextField
    mark: Mark | None

    def heights(self, canvas: Canvas, width: float) -> tuple[float, float]:
        height = (
            canvas.control_height + 8 + 22 * bool(self.mark) + self._words(canvas, width).height
        )
        return height, height

    def widgets(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        return self.field.place(canvas, rect.cut_top(canvas.control_height)[0])

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        theme, x, y = canvas.theme, rect.x, rect.y + canvas.control_height + 8
        if self.mark:
            words, wrong = self.mark.words, self.mark.first_wrong or len(self.mark.words) + 1
            for step in range(
                max(0, min(wrong, len(words)) - self._fitting(canvas, rect)), len(words)
            ):
                if x + canvas.measure(words[step], COUNTER) > rect.right:
                    break
                ink = (
                    theme.good if step + 1 < wrong else theme.error if step < wrong else theme.muted
                )
                x += canvas.text(words[step], (x, y + 9), COUNTER, ink) + 8
            y += 22
        self._words(canvas, rect.width).draw(
            canvas, (rect.x, y), theme.text if self.mark else theme.muted
        )

    def _fitting(self, canvas: Canvas, rect: Rect) -> int:
        widest = max(canvas.measure(word, COUNTER) for word in self.mark.words) if self.mark else 1
        return max(1, int(rect.width // (widest + 8)))

    def _words(self, canvas: Canvas, width: float) -> Paragraph:
        if self.mark is None:
            text = _("Work the search out by hand. Type the nodes in the order of expansion.")
            return Paragraph(canvas, text, SMALL, width)
        return Paragraph(canvas, f"{self.mark.reason} {self.mark.advice}", _NOTE, width)


@dataclass
class _Queue(Rows):
    """Paths, with their figures in columns. A path that is too long shows its end."""

    columns: Sequence[str] = ()

    def hidden_rows(self, height: float) -> int:
        return super().hidden_rows(height - ROW_HEIGHT)

    def state(self, height: float) -> object:
        return self.columns, super().state(height - ROW_HEIGHT)

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        if self.count:
            heading, rect = rect.cut_top(ROW_HEIGHT)
            figures = (each for row in self._in_view(rect.height) for each in row.note.split(_TAB))
            self._column = canvas.measure("0" * max(2, *map(len, figures)), CODE) + 10
            row = Row(_("path"), _TAB.join(self.columns))
            self._draw_row(canvas, row, heading.inset(6, 0), canvas.theme.muted)
        super().draw(canvas, rect)

    def _draw_row(self, canvas: Canvas, row: Row, rect: Rect, ink: Color) -> None:
        for text in reversed(row.note.split(_TAB)):
            cell, rect = rect.cut_right(self._column)
            canvas.text(text, (cell.right, cell.centre_y), CODE, ink, Align.RIGHT)
        names = row.text.split(_TAB)
        ends = (" ".join(["…"] * bool(at) + names[at:]) for at in range(len(names)))
        fitting = (each for each in ends if canvas.measure(each, CODE) <= rect.width)
        path = next(fitting, None) or shortened(canvas, names[-1], CODE, rect.width)
        canvas.text(path, (rect.x, rect.centre_y), CODE, ink)


@dataclass
class _Tree(Body):
    pane: Widget

    def heights(self, canvas: Canvas, width: float) -> tuple[float, float]:
        return ROW_HEIGHT, math.inf

    def widgets(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        return self.pane.place(canvas, rect.inset(-12, 0))

    def draw(self, canvas: Canvas, rect: Rect) -> None: ...


def badge(theme: Theme, trace: Trace, survey: Survey) -> Badge:
    if survey.guarantee(trace.racer).holds:
        return Badge(_("Shortest path guaranteed"), theme.good)
    return Badge(_("Shortest path not guaranteed"), theme.warning)


def search_card(theme: Theme, trace: Trace, survey: Survey, fool: Command) -> Card:
    holds, reason = survey.guarantee(trace.racer)
    if trace.racer.uses_h and survey.about_h() not in reason:
        reason += " " + survey.about_h()
    body = _Verdict(badge(theme, trace, survey), reason)
    offers = not (holds or trace.racer.code) and survey.is_cheapest(trace.cost)
    return Card("search", trace.racer.title, body, minor=True, buttons=[fool] * offers)


def answer_card(field: TextField, mark: Mark | None) -> Card:
    return Card("answer", _("Your answer"), _Answer(field, mark), minor=mark is None)


def tree_card(pane: Widget) -> Card:
    return Card("tree", _("Tree"), _Tree(pane))


def run_cards(trace: Trace, step: int) -> list[Card]:
    def taken(wanted: range) -> list[Row]:
        steps = (step - back for back in wanted)
        return [
            Row(f"{at:,}  {trace.name(trace.taken[at - 1])}", note(trace.taken[at - 1]))
            for at in steps
        ]

    def note(entry: int) -> str:
        return "" if trace.racer.code else figure(trace, entry)

    steps = Card("steps", _("Steps"), Rows(step, taken, 12, _("Nothing has been expanded yet.")))
    if code := trace.racer.code:
        return [steps, source_card(code.name, code.source, None, False)]
    queue, source = trace.queue(step), listing(trace.racer, trace.setup.rules)

    columns = {"h": trace.h} if trace.racer.name == "greedy" else {"g": trace.g}
    if trace.racer.algorithm.adds_h and trace.graph.h:
        columns |= {"h": trace.h, "f": trace.f}

    def figures(entry: int) -> str:
        onward = " →" * bool(trace.is_backward[entry])  # to the goal
        return _TAB.join(number(column(entry)) + onward for column in columns.values())

    def waiting(wanted: range) -> list[Row]:
        entries = queue[wanted.start : wanted.stop].tolist()
        return [Row(_route(trace, entry), figures(entry)) for entry in entries]

    is_stack = trace.racer.algorithm.frontier is QueueOrder.NEWEST
    rows = _Queue(len(queue), waiting, 13, _("Nothing is waiting."), least=4, columns=[*columns])
    code_view = CodeView(source.source, source.line_for(trace, step), Look.LISTING)
    return [
        Card("queue", _("Stack") if is_stack else _("Queue"), rows),
        steps,
        Card("code", _("Code"), code_view),
    ]


def race_card(traces: Sequence[Trace], step: int) -> Card:
    def bar(index: int, trace: Trace) -> Bar:
        count, ended = min(step, trace.length), step >= trace.length
        cost = _(" · cost {cost}").format(cost=number(trace.cost)) if ended else ""
        return Bar(trace.setup.titles[index], count, CANDY[index], grouped(count) + cost)

    bars = [bar(*each) for each in enumerate(traces)]
    return Card("race", _("Nodes expanded"), Bars(bars, max(each.length for each in traces)))


def _route(trace: Trace, entry: int) -> str:
    names = [trace.name(entry)]
    while (entry := trace.entries.parents[entry]) and len(names) < _LONGEST_ROUTE:
        names.append(trace.name(entry))
    return _TAB.join(reversed(names))
