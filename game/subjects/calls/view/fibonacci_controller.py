"""The call tree of Fibonacci, from formulas, since no recording reaches n = 90."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from game.core.i18n import N_, _, ngettext
from game.recursion.call_tree import Call, CallTree
from game.subjects.calls.model.fibonacci import (
    LARGEST_N,
    FibonacciCall,
    FibonacciSetup,
    FibonacciTree,
    Method,
)
from game.subjects.calls.model.fibonacci_steps import FibonacciTimeline
from game.subjects.calls.view import fibonacci_cards as cards
from game.subjects.calls.view import fibonacci_sentences as sentences
from game.subjects.calls.view import quiz
from game.subjects.calls.view.controller import FIBONACCI, CallTreeController
from game.subjects.calls.view.sequence import SequenceStage
from game.ui.commands import Command
from game.ui.theme import Theme
from game.ui.widgets.buttons import Button, icon_button
from game.ui.widgets.form import Field, Form
from game.ui.widgets.groups import Strip, segments, step_commands, stepper
from game.ui.widgets.menus import Dropdown, menu
from game.ui.widgets.slider import NumberSlider
from game.ui.widgets.toolbar import Toolbar
from game.ui.widgets.widget import Tip
from game.workbench.call_tree.layout import DOWN, SIDEWAYS, Direction, TreeLayout
from game.workbench.call_tree.nodes import State
from game.workbench.call_tree.stage import TreeStage, TreeView, drawn_moment
from game.workbench.call_tree.view import Secrets
from game.workbench.cards import Card, hiding
from game.workbench.controller import Extras, Work
from game.workbench.undo import Reason
from game.workbench.workbench import Workbench

_CONVENTIONS = {1: "fib(1) = fib(2) = 1", 0: "fib(0) = 0, fib(1) = 1"}


class FibonacciController(CallTreeController[FibonacciSetup]):
    def __init__(self, bench: Workbench[FibonacciSetup]) -> None:
        super().__init__(bench, TreeLayout, N_("Run recursive and memoized side by side"))
        self.timeline = self.player.timeline = FibonacciTimeline(FibonacciSetup())
        self._sequence_stage = SequenceStage(
            lambda: (self.timeline, drawn_moment(self.player, bench.moment)), self.player.jump
        )
        self._restart = replace(self._restart, action=self.edit)
        self.toolbar = self._make_toolbar()
        self.extras: Extras[FibonacciSetup] = Extras(
            Work(is_worth_keeping=lambda setup: setup != FibonacciSetup()),
            quiz=self._quiz(
                lambda position: quiz.has_fibonacci_question(self.timeline, position),
                lambda position: quiz.fibonacci_question(self.timeline, position),
            ),
            has_svg=True,
            run_action=lambda: bench.plain_run(
                _("Run fib({n})").format(n=self.setup.n), _("Run again")
            ),
            fade_key=lambda: (self.setup, self.tree_stage.direction),
        )

    @property
    def setup(self) -> FibonacciSetup:
        return self.timeline.setup

    @property
    def trees(self) -> Sequence[FibonacciTree]:
        return self.timeline.trees

    @property
    def stage(self) -> TreeStage | SequenceStage:
        return self._sequence_stage if self.timeline.is_loop else self.tree_stage

    def show(self, setup: FibonacciSetup, position: int, reason: Reason) -> None:
        self.timeline = FibonacciTimeline(setup)
        self.player.load(self.timeline, position)

    def edit(self, **changes: Any) -> None:
        self.bench.load(replace(self.setup, **changes), Reason.EDIT)

    def sentence(self) -> str:
        runs = self.timeline.state(self.bench.moment.begun)
        if self.setup.comparing:
            return sentences.about_comparison(*runs)
        return sentences.about_run(runs[0], self.player.line)

    def cards(self, theme: Theme) -> Sequence[Card]:
        setup, runs = self.setup, self.timeline.state(self.bench.moment.begun)
        if setup.comparing:
            shown = [
                cards.progress_card(run, run.tree.method, cards.METHODS[run.tree.method])
                for run in runs
            ]
            shown += cards.growth_card(setup), cards.cache_card(runs[1])._replace(minor=True)
        else:
            has_cache = setup.method is Method.MEMOIZED
            shown = [
                cards.progress_card(runs[0]),
                cards.code_card(runs[0], self.player.line),
                cards.stack_card(runs[0]),
                cards.cache_card(runs[0]) if has_cache else cards.calls_card(setup, theme),
            ]
        return hiding(shown, () if self._asked() is None else quiz.CARDS_WITH_ANSWER)

    def _asked(self) -> int | None:
        """Returns the n whose value is to be predicted next, from one step before the question."""
        is_next = self.bench.predict.is_next(position := self.bench.moment.begun)
        return quiz.argument(self.timeline, position) if is_next else None

    def _view(self) -> TreeView:
        moment, asked, methods = self.bench.moment, self._asked(), self.setup.methods
        is_call = asked is not None and quiz.is_about_call(self.timeline, moment.begun)
        secrets = Secrets(None if is_call else asked, hides_future=self.bench.predict.on)
        states = {State.REPEATED} if Method.RECURSIVE in methods else set()
        states |= {State.CACHED, State.SAVED} if Method.MEMOIZED in methods else set()
        titles = [_(cards.METHODS[each]) for each in methods]
        drawn = drawn_moment(self.player, moment)
        return TreeView(self.trees, titles, drawn, states, _about, self.trees, secrets)

    def _make_toolbar(self) -> Toolbar:
        bench = self.bench
        labels = N_("A smaller n"), N_("A larger n")
        less, more = step_commands(labels, lambda: self.setup.n, self._set_n, self._why_not_n)
        methods = [self._choose_method(method, str(key)) for key, method in enumerate(Method, 1)]
        self._keyed = [*methods, self.compare, more, less]
        directions = [
            self._choose_direction(N_("Top down"), DOWN),
            self._choose_direction(N_("Left to right"), SIDEWAYS),
        ]
        any_n = NumberSlider(
            N_("Which number to compute"), range(LARGEST_N + 1), lambda: self.setup.n, self._set_n
        )
        fields = [
            Field(N_("Any n"), any_n),
            Field(N_("First numbers"), segments(list(map(self._choose_base, _CONVENTIONS)))),
            Field(N_("Direction"), segments(directions)),
            Field("", Strip([Button(command) for command in bench.undo.commands])),
        ]
        about = N_("Any n, the first numbers, and the tree’s direction")
        left = [
            self.function_menu(lambda: _(FIBONACCI)),
            stepper(lambda: "n", lambda: self.setup.n, less, more),
            Dropdown(N_("Choose the method"), menu(methods, [self.compare]), value=self._method),
            Dropdown(about, partial(Form, fields), N_("Options")),
            self.step_menu(),
        ]
        return Toolbar(bench.services.host, left, [icon_button(bench.inspector_command)])

    def _method(self) -> str:
        return _("Compare") if self.setup.comparing else _(cards.METHODS[self.setup.method])

    def _set_n(self, n: float, first: bool = True) -> None:
        setup = replace(self.setup, n=max(int(n), self.setup.base))
        self.bench.load(setup, Reason.EDIT if first else Reason.DRAG)

    def _why_not_n(self, n: int) -> str | None:
        allowed, text = self.setup.arguments, _("n goes from {least} to {most}.")
        return None if n in allowed else text.format(least=allowed[0], most=allowed[-1])

    def _choose_base(self, base: int) -> Command:
        return Command(
            lambda: _CONVENTIONS[base],
            lambda: self.edit(n=max(self.setup.n, base), base=base),
            chosen=lambda: self.setup.base == base,
        )

    def _choose_method(self, method: Method, key: str) -> Command:
        def is_chosen() -> bool:
            return self.setup.methods == (method,)

        return Command(
            cards.METHODS[method],
            lambda: None if is_chosen() else self.edit(method=method, comparing=False),
            keys=(key,),
            # Someone who types their answer mustn't lose the run by it.
            why_not=lambda: _("Make your prediction first.") if self.bench.predict.asking else None,
            chosen=is_chosen,
        )

    def _choose_direction(self, label: str, direction: Direction) -> Command:
        choose = partial(setattr, self.tree_stage, "direction", direction)
        return Command(label, choose, chosen=lambda: self.tree_stage.direction is direction)


def _about(tree: CallTree[Any], call: Call) -> Tip:
    assert isinstance(tree, FibonacciTree) and isinstance(call, FibonacciCall)
    calls = tree.calls_to(call.n)
    text = ngettext(
        "fib({n}) is called {calls:,} time in this run",
        "fib({n}) is called {calls:,} times in this run",
        calls,
    )
    more = _("The cache saves this call.") if call.saved else _("Choose it to go to this call.")
    return Tip(text.format(n=call.n, calls=calls), aside=more)
