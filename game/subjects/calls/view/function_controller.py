"""The call tree of any function, from a recording."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from game.core.i18n import N_, _, ngettext
from game.core.timeline import HasTime
from game.recursion.call_tree import Call, CallTree
from game.recursion.recorded_tree import RecordedCall, RecordedTree, shortened
from game.subjects.calls.model.function import (
    FunctionSetup,
    FunctionTimeline,
    example_in,
    function_examples,
    is_harmless,
)
from game.subjects.calls.model.ways import Tally
from game.subjects.calls.view import function_cards as cards
from game.subjects.calls.view import function_sentences as sentences
from game.subjects.calls.view import quiz, table_words
from game.subjects.calls.view.checking import CheckedFunction
from game.subjects.calls.view.controller import CallTreeController
from game.subjects.calls.view.function_toolbar import CACHE_TITLES, FunctionToolbar
from game.subjects.calls.view.recorded_layout import RecordedLayout
from game.subjects.calls.view.table_stage import LEAST_HEIGHT_TO_PREDICT, TableStage, TableView
from game.ui.canvas import Canvas
from game.ui.geometry import Rect
from game.ui.theme import Theme
from game.ui.widgets.toolbar import Toolbar
from game.ui.widgets.widget import Tip, Widget
from game.workbench.call_tree.nodes import State
from game.workbench.call_tree.stage import TreeStage, TreeView, drawn_moment
from game.workbench.call_tree.view import Secrets
from game.workbench.cards import Card
from game.workbench.code_view import source_card
from game.workbench.controller import Extras, Work, code_work
from game.workbench.own_code.review import Notice
from game.workbench.own_code.user_code import CodeRole
from game.workbench.predict import Question
from game.workbench.sentence import quoted
from game.workbench.undo import Reason
from game.workbench.workbench import Workbench


class FunctionController(CallTreeController[FunctionSetup]):
    def __init__(self, bench: Workbench[FunctionSetup]) -> None:
        compares = N_("Run it with and without a cache, side by side")
        super().__init__(bench, RecordedLayout, compares)
        self.timeline = self.player.timeline = FunctionTimeline(_first_example(), may_run=True)
        self._reason_shown: object = None
        self.table_stage = TableStage(bench.services.motion, self._table_view)
        self.code = CheckedFunction(
            bench,
            CodeRole(
                lambda setup: [setup.code],
                lambda setup, change: replace(setup, code=change(setup.code)),
                lambda _setup, code: is_harmless(code),
                lambda: bench.load(_first_example(), Reason.REPLACE),
                self._trouble,
            ),
            self,
        )
        self._bar = FunctionToolbar(self, self.code, lambda: self.timeline)
        self._keyed = [*self._bar.caches, self.code.command]
        self._tally = Tally()
        work: Work[FunctionSetup] = code_work(lambda setup: setup.code)
        self.extras = Extras(
            replace(work, is_worth_keeping=lambda setup: not is_harmless(setup.code)),
            quiz=self._quiz(
                self._has_question,
                self._question,
                self._why_no_prediction,
            ),
            code=self.code,
            place_stage=self._place_stage,
            least_stage_height=lambda: (
                LEAST_HEIGHT_TO_PREDICT if self.timeline.table and bench.predict.on else 0
            ),
            has_svg=True,
            fade_key=lambda: (self.setup, len(self.trees)),
            update=self._update,
            is_busy=lambda: self._tally.is_busy,
            cancel_gesture=self._bar.stop_typing,
        )

    @property
    def setup(self) -> FunctionSetup:
        return self.timeline.setup

    @property
    def trees(self) -> list[RecordedTree]:
        return [] if self.timeline.table else self.timeline.trees

    @property
    def stage(self) -> TreeStage | TableStage:
        return self.table_stage if self.timeline.table else self.tree_stage

    @property
    def toolbar(self) -> Toolbar:
        return self._bar.widget

    def show(self, setup: FunctionSetup, position: int, reason: Reason) -> None:
        self.timeline = FunctionTimeline(setup, self.code.may_run(setup))
        self.player.load(self.timeline, position)
        self._bar.call_field.fill(setup.code.call)

    def edit(self, **changes: Any) -> None:
        self.code.edit(replace(self.setup, **changes))

    def sentence(self) -> str:
        if self.timeline.table:
            return table_words.sentence(self.timeline, self._step)
        timeline, tree, step = self.timeline, self.trees[0], self._step
        if len(timeline.runs) > 1:
            return sentences.about_comparison(timeline.runs, step)
        if not step:
            example = example_in(self.setup.code)
            start = _("Run **{call}** to see its calls.").format(call=quoted(tree.label(tree.root)))
            return (
                timeline.why_no_cache or f"{_(example.about) if example else ''} {start}".lstrip()
            )
        if mistake := self.code.sentence(tree, step):
            return mistake
        ending = timeline.runs[0].ending
        if ending and step == timeline.length and self.player.line is None:
            end = sentences.about_end(tree, ending)
            return timeline.failure or f"{end} {timeline.table_limit or ''}".rstrip()
        return sentences.about_step(tree, step, self.player.line)

    def cards(self, theme: Theme) -> Sequence[Card]:
        trees, step, code = self.trees, self._step, self.setup.code
        on_stage = "" if self.setup.memoize else code.call
        first = self.code.cards(theme) or cards.work_cards(self._tally, on_stage, theme)
        if self.timeline.table:
            return [*first, *table_words.cards(self.timeline, step + self._is_asked)]
        if len(trees) != 1:
            titles = [_(title) for title in CACHE_TITLES]
            shown = [
                cards.progress_card(tree, step, name, title)
                for tree, name, title in zip(trees, ("recursive", "memoized"), titles, strict=False)
            ]
            shown += [cards.savings_card(trees, titles, theme)] if trees else []
            return [*self.code.cards(theme), *shown]
        (tree,), (run,) = trees, self.timeline.runs
        stop = tree.stop(step, self.player.line) if step else None
        if origin := self.code.origin_at(tree, step):  # its last line, in place of its caller's
            stop = tree.stop(origin.returned_at - 1) if self.player.line is None else stop
        call = tree.step_call(step) if step else None
        is_raising = call is not None and step == call.returned_at and tree.has_raised(call)
        is_over = bool(run.ending) and step == tree.steps
        printed = len(run.recording.output) if is_over else stop.printed if stop else 0
        chain = sentences.endless_chain(tree) if is_over else None
        progress = cards.progress_card(tree, step, "progress", _("Progress"))
        start = tree.function(tree.root).line
        return [
            *(first or [progress]),
            source_card(code.name, code.source, stop and stop.line, is_raising, start),
            cards.chain_card(tree, chain.ends, chain.depth)
            if chain
            else cards.stack_card(tree, step),
            cards.variables_card(stop),
            cards.printed_card(run, printed),
        ]

    @property
    def _step(self) -> int:
        return min(self.bench.moment.begun, self.timeline.length)

    @property
    def _is_asked(self) -> bool:
        return self.bench.predict.on and self.bench.predict.asking

    def _view(self) -> TreeView:
        trees, runs, code = self.trees, self.timeline.runs, self.setup.code
        states = {State.REPEATED}
        if any(run.recording.hits_before[-1] for run in runs):
            states.add(State.CACHED)
        if any(run.recording.has_exception for run in runs):
            states.add(State.RAISED)
        if self.code.mistake:
            states.add(State.WRONG)
        return TreeView(
            trees,
            [_(title) for title in CACHE_TITLES][: len(trees)],
            drawn_moment(self.player, self.bench.moment),
            states,
            _about,
            (code.file or code.name, code.call, len(trees)),
            Secrets(hides_future=self.bench.predict.on),
            [run.ending or run.steps.bit_length() for run in runs],
            trees[0].constants if trees else "",
            self.code.mistake,
        )

    def _table_view(self) -> TableView | None:
        """Returns the table whose writes are the steps, or else the memo of the tree on show."""
        step, trees = self._step, self.trees
        if table := self.timeline.table:
            return TableView(table, step, step > table.writes, self._is_asked)
        for table in self.timeline.tables if trees else ():
            before, made, whole = (
                trees[0].writes_by(table, at) for at in (0, step, trees[0].steps)
            )
            if table.is_memo and whole > before:
                return TableView(table, made, is_beside_tree=True)
        return None

    def _place_stage(self, canvas: Canvas, rect: Rect) -> list[Widget]:
        if self.timeline.table or not (memo := self._table_view()):
            return self.stage.place(canvas, rect)
        if len(memo.table.rows) > 1 and rect.width > 1.3 * rect.height:
            beside, rest = rect.cut_right(round(0.36 * rect.width))
            rest = rest.cut_right(8)[1]
        else:
            beside, rest = rect.cut_bottom(
                round(min(0.48 * rect.height, 80 + 44 * len(memo.table.rows)))
            )
            rest = rest.cut_bottom(8)[1]
        return self.tree_stage.place(canvas, rest) + self.table_stage.place(canvas, beside)

    def _trouble(self) -> Notice | None:
        timeline, source = self.timeline, self.setup.code.source
        if timeline.refusal:
            return Notice(_("This can’t run yet"), timeline.refusal, source, timeline.refused_line)
        if self.trees or timeline.table or not timeline.may_run:
            return None
        if not (timeline.complete and (ending := timeline.runs[0].ending)):
            return Notice(_("Running…"), "", source)
        if timeline.unknown:
            text = timeline.unknown
        elif timeline.failure or ending.error:
            text = timeline.failure or sentences.about_error(ending).replace("**", "")
        else:
            text = _("Type a call in the box above, or choose one under Function.")
        return Notice(_("No function was called"), text, source, ending.line)

    def _question(self, position: int) -> Question:
        if table := self.timeline.table:
            return table_words.question(table, position)
        return quiz.function_question(self.trees[0], position)

    def _has_question(self, position: int) -> bool:
        if table := self.timeline.table:
            return table_words.has_question(table, position)
        return bool(self.trees) and quiz.has_function_question(self.trees[0], position)

    def _why_no_prediction(self) -> str | None:
        if self.setup.comparing:
            return _("Predict follows one run. Switch Compare off.")
        return None if self.timeline.may_run else _("Run the code first.")

    def _update(self, has_time: HasTime) -> None:
        is_seen = self.bench.inspector_open and not self.bench.in_lesson
        self._tally.follow(self.setup.code if is_seen else None)
        if self._tally.is_busy:
            self._tally.compute(has_time)
            self.bench.services.motion.request_frame()
        if (reason := self.timeline.why_no_cache) and self.timeline is not self._reason_shown:
            self._reason_shown = self.timeline
            self.bench.services.messages.show(reason)
            self.bench.services.motion.request_frame()


def _first_example() -> FunctionSetup:
    return next(iter(function_examples().values())).setup


def _about(tree: CallTree[Any], call: Call) -> Tip:
    assert isinstance(tree, RecordedTree) and isinstance(call, RecordedCall)
    if call.siblings > 1:
        return Tip(_("Zoom in to see these calls."))
    times = tree.times_called(call)
    text = ngettext(
        "Called {times:,} time in this run.", "Called {times:,} times in this run.", times
    )
    return Tip(shortened(tree.label(call), 170), aside=text.format(times=times))
