"""The call tree of any function, from a recording."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from game.core.errors import InputError
from game.core.i18n import N_, _, ngettext
from game.core.timeline import HasTime
from game.recursion.call_tree import Call, CallTree
from game.recursion.recorded_tree import RecordedCall, RecordedTree, shortened
from game.student.code import outline
from game.subjects.calls.model.function import (
    FunctionSetup,
    FunctionTimeline,
    example_in,
    function_examples,
    is_harmless,
)
from game.subjects.calls.view import function_cards as cards
from game.subjects.calls.view import function_sentences as sentences
from game.subjects.calls.view import quiz, table_words
from game.subjects.calls.view.checking import CheckedFunction
from game.subjects.calls.view.controller import CallTreeController
from game.subjects.calls.view.recorded_layout import RecordedLayout
from game.subjects.calls.view.table_stage import LEAST_HEIGHT_TO_PREDICT, TableStage, TableView
from game.ui.canvas import Canvas
from game.ui.commands import Command
from game.ui.geometry import Rect
from game.ui.theme import Theme
from game.ui.widgets.buttons import Button, Kind, icon_button
from game.ui.widgets.dialog import Dialog, TextBlock
from game.ui.widgets.groups import Caption
from game.ui.widgets.menus import Dropdown, Group, Menu
from game.ui.widgets.text_field import TextField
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

_TITLES = N_("No cache"), N_("With a cache")
_MOST_CALLS_OFFERED = 7
_WIDE_PAGE = 1200  # has room to say that the file is watched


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
        about = N_("The call to run. Leave it empty to run the whole file")
        self._call_field = TextField(self.setup.code.call, about, self._use_call)
        self._call_field.placeholder = N_("The whole file")
        self._make_toolbars()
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
            update=self._tell_why_no_cache,
            cancel_gesture=self._stop_typing,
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
        is_live = self.code.live.follows(self.setup.code) and not self.bench.services.screen.page
        return self._toolbars[is_live and self.bench.layout.width >= _WIDE_PAGE]

    def show(self, setup: FunctionSetup, position: int, reason: Reason) -> None:
        self.timeline = FunctionTimeline(setup, self.code.may_run(setup))
        self.player.load(self.timeline, position)
        self._call_field.fill(setup.code.call)

    def edit(self, **changes: Any) -> None:
        self.code.edit(replace(self.setup, **changes))

    def edit_code(self, **changes: Any) -> None:
        self.edit(code=replace(self.setup.code, **changes))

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
            return timeline.failure or sentences.about_end(tree, ending)
        return sentences.about_step(tree, step, self.player.line)

    def cards(self, theme: Theme) -> Sequence[Card]:
        trees, step, code = self.trees, self._step, self.setup.code
        if self.timeline.table:
            return [*self.code.cards(theme), *table_words.cards(self.timeline, step)]
        if len(trees) != 1:
            titles = [_(title) for title in _TITLES]
            shown = [
                cards.progress_card(tree, step, name, title)
                for tree, name, title in zip(trees, ("recursive", "memoized"), titles, strict=False)
            ]
            shown += [cards.savings_card(trees, titles, theme)] if trees else []
            return [*self.code.cards(theme), *shown]
        (tree,), (run,) = trees, self.timeline.runs
        stop = tree.stop(step, self.player.line) if step else None
        call = tree.step_call(step) if step else None
        is_raising = call is not None and step == call.returned_at and tree.has_raised(call)
        is_over = bool(run.ending) and step == tree.steps
        printed = len(run.recording.output) if is_over else stop.printed if stop else 0
        chain = sentences.endless_chain(tree) if is_over else None
        progress = cards.progress_card(tree, step, "progress", _("Progress"))
        return [
            *(self.code.cards(theme) or [progress]),
            source_card(code.name, code.source, stop and stop.line, is_raising),
            cards.chain_card(tree, chain.ends, chain.depth)
            if chain
            else cards.stack_card(tree, step),
            cards.variables_card(stop),
            cards.printed_card(run, printed),
        ]

    @property
    def _step(self) -> int:
        return min(self.bench.moment.begun, self.timeline.length)

    def _view(self) -> TreeView:
        trees, runs, code = self.trees, self.timeline.runs, self.setup.code
        states = {State.REPEATED}
        if any(run.recording.hits_before[-1] for run in runs):
            states.add(State.CACHED)
        if any(run.recording.has_exception for run in runs):
            states.add(State.RAISED)
        if self.code.origin:
            states.add(State.WRONG)
        return TreeView(
            trees,
            [_(title) for title in _TITLES][: len(trees)],
            drawn_moment(self.player, self.bench.moment),
            states,
            _about,
            (code.file or code.name, code.call, len(trees)),
            Secrets(hides_future=self.bench.predict.on),
            [run.ending or run.steps.bit_length() for run in runs],
            trees[0].constants if trees else "",
            self.code.origin and self.code.origin.key,
        )

    def _table_view(self) -> TableView | None:
        """Returns the table whose writes are the steps, or else the memo of the tree on show."""
        step, trees = self._step, self.trees
        if table := self.timeline.table:
            is_asked = self.bench.predict.on and self.bench.predict.asking
            return TableView(table, step, step > table.writes, is_asked)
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

    def _tell_why_no_cache(self, has_time: HasTime) -> None:
        if (reason := self.timeline.why_no_cache) and self.timeline is not self._reason_shown:
            self._reason_shown = self.timeline
            self.bench.services.messages.show(reason)
            self.bench.services.motion.request_frame()

    def _make_toolbars(self) -> None:
        bench, about = self.bench, N_("Keep each result, and never compute it twice")
        remember = self._switch(N_("Remember results"), "memoize", "zap", "M", about)
        methods = [remember, self._compare]
        self._keyed = [*methods, self.code.command]
        code = [
            Command(N_("Input…"), self._ask_for_input, "keyboard", about=N_("What input() reads")),
            Command(
                N_("Save as a Python file…"), partial(bench.navigation.ask_to_save, ".py"), "save"
            ),
        ]
        left = [
            self._function_menu(self._title, self._calls),
            self._call_field,
            Button(self.code.command),
            Dropdown(
                N_("Choose the method"),
                lambda anchor: Menu([methods, *self._views()], anchor),
                value=self._method,
            ),
            Dropdown(
                N_("Give the code its input, or save it"),
                lambda anchor: Menu(
                    [[*self.code.edit_commands(), *code], bench.undo.commands], anchor
                ),
                N_("Code"),
            ),
            self._step_menu(),
        ]
        right = [icon_button(bench.inspector_command)]
        watching, host = Caption(N_("Runs again when you save")), bench.services.host
        self._toolbars = Toolbar(host, left, right), Toolbar(host, left, [watching, *right])

    def _views(self) -> list[list[Command]]:
        def choice(name: str) -> Command:
            return Command(
                lambda: _("Table {name}").format(name=name) if name else _("Call tree"),
                partial(self.edit, table=name),
                "table" if name else "network",
                chosen=lambda: name == (self.timeline.table.name if self.timeline.table else ""),
            )

        names = [*dict.fromkeys(each.name for each in self.timeline.tables)][:_MOST_CALLS_OFFERED]
        return [[*map(choice, ["", *names])]] if names else []

    def _method(self) -> str:
        if table := self.timeline.table:
            return _("Table {name}").format(name=shortened(table.name, 12))
        return _("Compare") if self.setup.comparing else _(_TITLES[self.setup.memoize])

    def _title(self) -> str:
        example = example_in(self.setup.code)
        return _(example.title) if example else shortened(self.setup.code.name, 20)

    def _calls(self) -> Sequence[Group]:
        def choice(call: str) -> Command:
            return Command(
                lambda: shortened(call, 34) or _("The whole file"),
                partial(self.edit_code, call=call),
                chosen=lambda: self.setup.code.call == call,
            )

        calls = [""]
        with suppress(InputError):
            calls += outline(self.setup.code.source).calls[:_MOST_CALLS_OFFERED]
        hiding = [Group(N_("Hide from the tree"), helpers)] if (helpers := self._helpers()) else []
        return [Group(N_("In this file"), list(map(choice, calls))), *hiding]

    def _helpers(self) -> list[Command]:
        def switch(name: str) -> Command:
            hidden = tuple(sorted({*self.setup.hidden} ^ {name}))
            return Command(
                lambda: shortened(name, 34),
                partial(self.edit, hidden=hidden),
                chosen=lambda: name in self.setup.hidden,
            )

        names = set(self.setup.hidden)
        for tree in self.trees:
            called = {tree.recording.functions[each].name for each in set(tree.recording.function)}
            names |= called - {tree.function(tree.root).name}
        return list(map(switch, sorted(names)[:_MOST_CALLS_OFFERED]))

    def _use_call(self) -> None:
        self.bench.services.host.focused = None
        self.edit_code(call=self._call_field.text.strip())

    def _stop_typing(self) -> bool:
        host = self.bench.services.host
        if was_typing := host.focused is self._call_field:
            host.focused = None
            self._call_field.fill(self.setup.code.call)
        return was_typing

    def _ask_for_input(self) -> None:
        def use() -> None:
            host.close()
            self.edit_code(input=field.text.replace("\\n", "\n"))

        host, about = self.bench.services.host, N_("What input() reads")
        field = TextField(self.setup.code.input.replace("\n", "\\n"), about, use)
        help_text = TextBlock(
            lambda: [_("Type what input() will read. Put \\n between the lines.")]
        )
        buttons = [
            Button(Command(N_("Cancel"), host.close, keys=("Esc",))),
            Button(Command(N_("Use this input"), use), Kind.PRIMARY),
        ]
        host.open(Dialog(N_("Input"), [help_text, field], buttons))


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
