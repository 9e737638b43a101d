"""Check, in the call tree: its card, the wrong calls, and the call in which a mistake begins."""

import ast
import re
from dataclasses import replace
from itertools import islice
from typing import Protocol

from game.core.files.source import Source, errors_prefixed_with
from game.core.i18n import N_, _
from game.core.timeline import END, HasTime
from game.recursion.recorded_tree import RecordedCall, RecordedTree
from game.student.code import OwnCode, is_literal_call, parsed
from game.student.files import read_code
from game.student.function_check import FunctionCheck, Task
from game.student.recorder.functions.examples import tested
from game.student.recorder.protocol import Answer, Case
from game.subjects.calls.model.function import FunctionSetup, FunctionTimeline
from game.ui.commands import Command
from game.ui.theme import Theme
from game.workbench.call_tree.view import Mistake
from game.workbench.cards import Card
from game.workbench.own_code.checked_code import findings
from game.workbench.own_code.findings import ProgressBar
from game.workbench.own_code.user_code import CodeRole, UserCode
from game.workbench.sentence import quoted
from game.workbench.workbench import Workbench

_MOST_CALLS_MARKED = 2000  # the first of a tree
_MOST_SEEN_AT_ONCE = 15  # calls


class _Scene(Protocol):
    timeline: FunctionTimeline


class CheckedFunction(UserCode[FunctionSetup]):
    """Once Check is pressed, it checks each new run of the same file, until its card is closed."""

    def __init__(
        self, bench: Workbench[FunctionSetup], role: CodeRole[FunctionSetup], scene: _Scene
    ) -> None:
        super().__init__(bench, role)
        self._workbench, self._scene = bench, scene
        self.check: FunctionCheck | None = None
        self.origin: RecordedCall | None = None  # wrong, though none of its own calls is marked
        self._is_origin_certain = False
        self._solution: OwnCode | None = None
        self._file: object = None  # whose solution that is
        self._is_on = self._was_asked = False
        self.command = Command(
            N_("Check"),
            self._ask,
            "circle-check",
            ("Ctrl+K",),
            lambda: None if self.may_run(bench.setup) else _("Run the code first."),
            about=N_("Check your code, and find a small case that it gets wrong"),
        )
        title = N_("Open a solution…")
        self._open = Command(
            title, lambda: bench.navigation.ask_for_file(title, self._use_solution), "folder-open"
        )
        self._forget = Command(N_("Use my examples"), self._use_examples)
        self._go = Command(N_("Go to the mistake"), self._go_to_origin, "arrow-right")
        self._hide = Command(N_("Close"), self._switch_off, "x")

    @property
    def is_busy(self) -> bool:
        return self.check is not None and not self.check.is_over

    @property
    def mistake(self) -> Mistake | None:
        return self.origin and Mistake(self.origin, self._is_origin_certain)

    def note(self, setup: FunctionSetup, position: int) -> None:
        super().note(setup, position)
        self.close()
        if self._file != (file := (setup.code.name, setup.code.file)):
            self._file, self._solution, self._is_on = file, None, False

    def close(self) -> None:
        if self.check:
            self.check.trial.stop()
        self.check = self.origin = None
        for tree in self._scene.timeline.trees:
            tree.corrections = {}

    def update(self, has_time: HasTime) -> None:
        super().update(has_time)
        timeline, solution = self._scene.timeline, self._solution
        if self._is_on and not (self.check or self.offered) and timeline.complete:
            if solution and not self.live.allows(solution):  # the user chose not to run it
                self._solution = None
            if timeline.may_run:
                self._start(timeline)
        while (check := self.check) and not check.is_over:
            self._workbench.services.motion.request_frame()
            check.trial.read()
            if check.is_over:
                self._show_result(check)
            if not has_time():
                return

    def cards(self, theme: Theme) -> list[Card]:
        if not (check := self.check):
            return []
        if not check.is_over:
            return [Card("check", _("Check"), ProgressBar(check.progress), [self._hide])]
        title = _("Check") + (f" · {self._solution.name}" if self._solution else "")
        buttons = [self._go] * bool(self.origin) + [self._forget if self._solution else self._open]
        body = findings(check.report, theme)
        if check.lacks_examples:  # which is no verdict on the code
            body.badge = None
        return [Card("check", title, body, [self._hide], buttons=buttons)]

    def origin_at(self, tree: RecordedTree, step: int) -> RecordedCall | None:
        """Returns the call in which the mistake starts, at its return and at the last step."""
        origin = self.origin
        return origin if origin and step in (origin.returned_at, tree.steps) else None

    def sentence(self, tree: RecordedTree, step: int) -> str | None:
        if not (origin := self.origin_at(tree, step)):
            return None
        text = _("**{call}** gives **{got}**, not **{wanted}**.").format(
            call=quoted(tree.short_label(origin), 40),
            got=quoted(tree.result(origin) or "None", 30),
            wanted=quoted(tree.corrections[origin], 30),
        )
        if self._is_origin_certain:
            return text + " " + _("The mistake starts in this call.")
        return text + " " + _("The mistake is in this call, or in a call that it makes.")

    def _ask(self) -> None:
        self.close()
        self._is_on = self._was_asked = self._workbench.inspector_open = True
        self._workbench.services.motion.request_frame()

    def _switch_off(self) -> None:
        self.close()
        self._is_on = False

    def _use_solution(self, source: Source) -> None:
        solution = read_code(source)
        with errors_prefixed_with(source.name):
            solution.check()
        self._solution = solution
        self.offer(solution)
        self._ask()

    def _use_examples(self) -> None:
        self._solution = None
        self._ask()

    def _start(self, timeline: FunctionTimeline) -> None:
        code, trees = timeline.setup.code, timeline.trees
        calls = [_asked(tree, call) for tree in trees[:1] for call in _first_calls(tree)]
        if trees and not self._solution:  # the function on the stage comes first
            code = replace(code, function=_checked_in(trees[0], code))
        task = Task(self._solution, [code.call] if code.call else [], adds_examples=True)
        self.check = FunctionCheck(code, task, list(dict.fromkeys(calls)))

    def _show_result(self, check: FunctionCheck) -> None:
        was_asked, self._was_asked = self._was_asked, False
        cases = {_without_owner(each.call): each for each in check.cases}
        timeline = self._scene.timeline
        for tree in () if timeline.table else timeline.trees[:1]:  # a table's steps are no calls
            judged = {
                call: cases.get(tree.label(call)) or cases.get(_asked(tree, call))
                for call in _first_calls(tree)
            }
            tree.corrections = wrong = {
                call: case.expected
                for call, case in judged.items()
                if case and _is_wrong(tree.value(call), case, check)
            }
            # The first to end has no wrong call below it.
            self.origin = min(wrong, key=lambda call: call.returned_at, default=None)
            if self.origin:
                self._is_origin_certain = all(map(judged.get, tree.children(self.origin)))
            if self.origin and was_asked:
                self._go_to_origin()
                if self._workbench.services.screen.is_compact:  # the cards would hide the call
                    self._workbench.inspector_open = False
                if len(judged) <= _MOST_SEEN_AT_ONCE:
                    self._workbench.player.jump(tree.steps)
        setup, fault = self._workbench.setup, check.first_fault
        is_free = was_asked and not (self.origin or self._workbench.services.host.popup)
        shown = (
            cases.get(timeline.trees[0].label(timeline.trees[0].root)) if timeline.trees else None
        )
        if is_free and timeline.table and shown and shown.fault:  # a smaller call may fill no table
            self._workbench.player.jump(timeline.length)
        elif is_free and fault and fault.call != setup.code.call and _is_a_call(fault.call, check):
            self.edit(replace(setup, code=replace(setup.code, call=fault.call)), END)

    def _go_to_origin(self) -> None:
        assert self.origin
        player = self._workbench.player
        player.playing = False
        player.jump(min(self.origin.returned_at, self._scene.timeline.length))


def _is_wrong(value: str, case: Case, check: FunctionCheck) -> bool:
    """Judges the value that a call has in the tree.

    The check began that call with an empty memo, so it may have seen another value.
    """
    if value in ("", case.expected):
        return False
    if case.fault or not check.first_fault or case.answer != Answer.VALUE:
        return bool(case.fault)
    try:
        return bool(ast.literal_eval(value) != ast.literal_eval(case.got or ""))
    except (SyntaxError, ValueError):  # one is cut short, or is an object
        return False


def _first_calls(tree: RecordedTree) -> list[RecordedCall]:
    return list(islice(tree.calls(), _MOST_CALLS_MARKED))


def _asked(tree: RecordedTree, call: RecordedCall) -> str:
    """Returns a call without the memo that is passed along, which the solution does not take."""
    return re.sub(r", (\w+=)?\{.*\}\)$", ")", tree.label(call))


def _checked_in(tree: RecordedTree, code: OwnCode) -> str:
    """Returns the tree's first function, if the file has examples for it."""
    name = tree.function(tree.root).name
    return next((each for each in tested(parsed(code.source)) if _without_owner(each) == name), "")


def _without_owner(call: str) -> str:
    return re.sub(r"^\w+(\(\))?\.", "", call)


def _is_a_call(text: str, check: FunctionCheck) -> bool:
    """An example may be any statement, and may need those before it."""
    return is_literal_call(_without_owner(text), check.code.source) and (
        text == _without_owner(text) or "()." in text
    )
