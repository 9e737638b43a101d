"""The call tree of any function."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from game.core.files.earlier_work import Worth
from game.core.history import Packer, uncompressed_packer
from game.core.i18n import N_, _, ngettext
from game.core.player import Player
from game.core.timeline import END, HasTime
from game.recursion.call_tree import Call, CallTree
from game.recursion.recorded_tree import RecordedCall, RecordedTree, shortened
from game.recursion.setup import FunctionSetup
from game.student.files import SUFFIXES, example_in, function_examples, is_harmless
from game.subjects.calls.model.function import FunctionTimeline
from game.subjects.calls.view.function import cards, quiz, sentences
from game.subjects.calls.view.function.layout import RecordedLayout
from game.subjects.calls.view.function.notices import notice_for
from game.subjects.calls.view.function.tools import TraceTools
from game.ui.canvas import Canvas
from game.ui.commands import Section
from game.ui.geometry import Rect
from game.ui.services import Services
from game.ui.theme import Theme
from game.ui.widgets.toolbar import Toolbar
from game.ui.widgets.widget import Tip, Widget
from game.workbench.call_tree.answers import Answers, Question
from game.workbench.call_tree.nodes import State
from game.workbench.call_tree.stage import PACE, TAB, TreeStage, TreeView, drawn_moment
from game.workbench.call_tree.view import Secrets
from game.workbench.cards import Card
from game.workbench.own_code.live_code import LiveCode
from game.workbench.own_code.review import Review, run_without_consent
from game.workbench.own_code.source_view import source_card
from game.workbench.own_code.thumbnail import source_thumbnail
from game.workbench.reason import Reason
from game.workbench.sentence import quoted
from game.workbench.thumbnail import Thumbnail
from game.workbench.transport import RunAction
from game.workbench.workbench import Workbench

_TITLES = N_("No cache"), N_("With a cache")


class TraceScene(Workbench[FunctionSetup]):
    name = "trace"
    title = N_("Any function")
    tab = TAB

    def __init__(self, services: Services) -> None:
        self.timeline = FunctionTimeline(FunctionSetup("", ""), may_run=False)
        packer: Packer[FunctionSetup] = uncompressed_packer(lambda setup: 300 + len(setup.source))
        super().__init__(Player(self.timeline, lambda: PACE), services, packer)
        self._live = LiveCode(self._reload)
        self._reason_shown: object = None
        self._waiting_step = 0  # to go to, once the code may run
        self._is_wide = False
        self.tree_stage = TreeStage(services.motion, self._view, self.player.jump, RecordedLayout)
        self.stage = self._review = Review(
            lambda: notice_for(self.timeline), self._run, self._cancel
        )
        self._answers = Answers(self._question, self.predict.answer)
        self._tools = TraceTools(self)
        self.own_shortcuts = self._tools.shortcuts

    def prepare(self) -> None:
        if not self.setup.name:
            self.load(_first_example(), Reason.RESTORE)

    @property
    def setup(self) -> FunctionSetup:
        return self.timeline.setup

    @property
    def trees(self) -> list[RecordedTree]:
        """Returns the trees on show, or none until every run has one."""
        trees = [run.tree for run in self.timeline.runs if run.tree]
        return trees if len(trees) == len(self.timeline.runs) else []

    @property
    def tree(self) -> RecordedTree | None:
        return next(iter(self.trees), None)

    @property
    def fade_key(self) -> Hashable:
        return super().fade_key, self.setup, len(self.trees)

    @property
    def shortcuts(self) -> Sequence[Section]:
        return [*([self._answers.shortcuts] if self.predict.asking else []), *super().shortcuts]

    def trust(self, setup: FunctionSetup) -> None:
        self._live.allow(setup)

    def note_opened(self, file: Path) -> None:
        super().note_opened(file)
        if file.absolute() == self.setup.file and self._live.note_opened(self.setup):
            self.load(self.setup, Reason.RESTORE)

    def note_resumed(self) -> None:
        self._live.note_resumed(self.setup)

    def close(self) -> None:
        self.timeline.close()

    def note_saved(self, file: Path) -> None:
        super().note_saved(file)
        if file.suffix.lower() in SUFFIXES:
            setup = replace(self.setup, file=file.absolute(), name=file.name)
            self._change(setup, self.saved_position)
            self._live.note_opened(setup)

    def edit(self, **changes: Any) -> None:
        """Makes a change that the user typed or chose. Code that waits for Run still waits."""
        self._change(replace(self.setup, **changes), 0)

    def _change(self, setup: FunctionSetup, position: int) -> None:
        if self.timeline.may_run:
            self._live.allow(setup)
        self.load(setup, Reason.EDIT, position)

    def _reload(self, file: Path, source: str) -> None:
        if source != self.setup.source:
            step, playing = (
                END if self.player.at_end and self.tree else self.saved_position,
                self.player.playing,
            )
            saved = replace(self.setup, source=source)
            if self._live.follows(self.setup):
                self._live.allow(saved)
            self.load(saved, Reason.EDIT, step)
            self.player.playing = playing

    def _run(self) -> None:
        self._live.allow(self.setup)
        self.load(self.setup, Reason.RESTORE, step := self._waiting_step)
        self.player.playing = not step

    def _cancel(self) -> None:
        if not self.undo.back_to(lambda each: self._live.allows(each) or is_harmless(each)):
            self.load(_first_example(), Reason.REPLACE)

    def _show(self, setup: FunctionSetup, position: int, reason: Reason) -> None:
        self.timeline = FunctionTimeline(setup, self._live.allows(setup) or is_harmless(setup))
        self._waiting_step = position
        self.player.load(self.timeline, position)
        self._tools.call_field.fill(setup.call)

    @property
    def saved_position(self) -> int:
        """Code that waits for Run, or that is broken for now, keeps the step that it was given."""
        return super().saved_position if self.trees else self._waiting_step

    def compute(self, has_time: HasTime) -> None:
        super().compute(has_time)
        timeline = self.timeline
        self._live.watch([self.setup], self.services.motion.now, has_time)
        if timeline is not self.timeline:
            self.services.motion.request_frame()
        elif (reason := timeline.why_no_cache) and timeline is not self._reason_shown:
            self._reason_shown = timeline
            self.services.messages.show(reason)

    def cancel_gesture(self) -> bool:
        host, field = self.services.host, self._tools.call_field
        if was_typing := host.focused is field:
            host.focused = None
            field.fill(self.setup.call)
        return was_typing

    def current_toolbar(self) -> Toolbar:
        is_live = self._live.follows(self.setup) and self._is_wide
        return self._tools.watching_toolbar if is_live else self._tools.toolbar

    def arrange(self, canvas: Canvas, area: Rect) -> list[Widget]:
        self.stage, self._is_wide = (
            self.tree_stage if self.trees else self._review,
            area.width >= 1200,
        )
        placed = super().arrange(canvas, area)
        if self.predict.asking:
            return self._answers.over_legend(
                canvas, placed, self.tree_stage, self.tree_stage.legend
            )
        return placed

    def thumbnail(self, setup: FunctionSetup) -> Thumbnail:
        return source_thumbnail(setup.source, setup.call or setup.name)

    def worth_after(self, setup: FunctionSetup, reason: Reason) -> Worth:
        return Worth.SMALL if setup.file else Worth.MADE  # pasted code is nowhere else

    def is_worth_keeping(self, setup: FunctionSetup) -> bool:
        return bool(setup.name) and not is_harmless(setup)

    def why_no_prediction(self) -> str | None:
        if self.setup.comparing:
            return _("Predict follows one run. Switch Compare off.")
        return None if self.timeline.may_run else _("Run the code first.")

    def should_ask(self, position: int) -> bool:
        return self.tree is not None and quiz.has_question(self.tree, position)

    def run_button_action(self) -> RunAction:
        if not self.timeline.may_run:
            return run_without_consent(self.services.messages)
        return self.plain_run(_("Run"), _("Run again"))

    def sentence(self) -> str:
        timeline, tree, step = self.timeline, self.tree, self._step
        if tree is None:
            return ""
        if self.predict.asking:
            return self._question().text
        if len(timeline.runs) > 1:
            return sentences.about_comparison(timeline.runs, step)
        if not step:
            example = example_in(self.setup)
            start = _("Run **{call}** to see its calls.").format(call=quoted(tree.label(tree.root)))
            return (
                timeline.why_no_cache or f"{_(example.about) if example else ''} {start}".lstrip()
            )
        ending = timeline.runs[0].ending
        if ending and step == timeline.length and self.player.line is None:
            return timeline.failure or sentences.about_end(tree, ending)
        return sentences.about_step(tree, step, self.player.line)

    def cards(self, theme: Theme) -> Sequence[Card]:
        trees, step, setup = self.trees, self._step, self.setup
        if len(trees) != 1:
            titles = [_(title) for title in _TITLES]
            shown = [
                cards.progress_card(tree, step, name, title)
                for tree, name, title in zip(trees, ("recursive", "memoized"), titles, strict=False)
            ]
            return [*shown, cards.savings_card(trees, titles, theme)] if trees else []
        (tree,), (run,) = trees, self.timeline.runs
        stop = tree.stop(step, self.player.line) if step else None
        is_raising = (
            bool(step)
            and step == (call := tree.step_call(step)).returned_at
            and tree.has_raised(call)
        )
        is_over = bool(run.ending) and step == tree.steps
        printed = len(run.recording.output) if is_over else stop.printed if stop else 0
        chain = sentences.endless_chain(tree) if is_over else None
        return [
            cards.progress_card(tree, step, "progress", _("Progress")),
            source_card(
                setup.name,
                setup.source,
                stop and stop.line,
                is_raising,
                self.transport.line_commands,
            ),
            cards.chain_card(tree, chain.ends, chain.depth)
            if chain
            else cards.stack_card(tree, step, self._tools.by_call),
            cards.variables_card(stop),
            cards.printed_card(run, printed),
        ]

    @property
    def _step(self) -> int:
        return min(self.moment.begun, self.timeline.length)

    def _question(self) -> Question:
        assert self.tree
        return quiz.question(self.tree, self.player.position)

    def _view(self) -> TreeView:
        trees, runs = self.trees, self.timeline.runs
        states = {State.REPEATED}
        if any(run.recording.hits_before[-1] for run in runs):
            states.add(State.CACHED)
        if any(run.recording.has_exception for run in runs):
            states.add(State.RAISED)
        return TreeView(
            trees,
            [_(title) for title in _TITLES][: len(trees)],
            drawn_moment(self.player, self.moment),
            states,
            _about,
            (self.setup.file or self.setup.name, self.setup.call, len(trees)),
            Secrets(hides_future=self.predict.on),
            [run.ending or run.steps.bit_length() for run in runs],
        )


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
