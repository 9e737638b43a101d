"""A solver or a search: how it is called, and the Check card, which follows its changes."""

import ast
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Generic, NamedTuple, TypeVar

from game.core.i18n import N_, _, language
from game.core.timeline import HasTime
from game.student.check import Check, Report, Verdict
from game.student.code import OwnCode
from game.student.recorder.entries import Entry
from game.student.recorder.protocol import Fault
from game.student.trial import Calling, Refusal
from game.ui.commands import Command
from game.ui.theme import Theme
from game.ui.widgets.buttons import Button, Kind
from game.ui.widgets.dialog import Dialog, TextBlock
from game.workbench.cards import Badge, Card
from game.workbench.own_code.call_settings import CallSettings
from game.workbench.own_code.findings import Findings, ProgressBar
from game.workbench.own_code.user_code import CodeHost, CodeRole, Setup, UserCode
from game.workbench.undo import Reason

AnyCheck = TypeVar("AnyCheck", bound=Check)

FAULTS = {
    Fault.ILLEGAL: N_("Illegal"),
    Fault.MISSED_PATH: N_("Misses a path"),
    Fault.UNFINISHED: N_("Not finished"),
    Fault.NOT_SHORTEST: N_("Not the shortest"),
    Fault.WRONG_DISTANCE: N_("Wrong distance"),
    Fault.WRONG_ORDER: N_("Wrong order"),
    Fault.WRONG_VALUE: N_("Wrong answer"),
    Fault.RAISED: N_("Exception"),
    Fault.OVER_LIMIT: N_("Over a limit"),
}


class Checking(NamedTuple, Generic[AnyCheck]):
    """What a scene knows of calling and checking its kind of code."""

    about: str  # marked with N_
    start: Callable[[OwnCode], AnyCheck]
    show_fault: Callable[[bool], None]  # is told whether the user asked for that check
    calling: Callable[[], Calling | Refusal | None]  # what the run on the stage has found
    functions: Callable[[ast.Module], list[Entry]]  # that are likely to be of this kind
    words: Mapping[str, str]  # for the values of its settings
    usual_options: Mapping[str, Sequence[str]]  # of its settings, while no call has worked


class CheckedCode(UserCode[Setup], Generic[Setup, AnyCheck]):
    def __init__(
        self, bench: CodeHost[Setup], role: CodeRole[Setup], checking: Checking[AnyCheck]
    ) -> None:
        super().__init__(bench, role)
        self.check: AnyCheck | None = None
        self._checking = checking
        self._calling: tuple[object, Calling] | None = None  # kept while that file runs again
        self._changes_at_check = 0
        self.settings = CallSettings(
            lambda: self.codes[0],
            lambda: self.calling,
            self._change,
            lambda code: code.functions(checking.functions),
            checking.words,
            checking.usual_options,
        )
        self._code: OwnCode | None = None
        self._was_asked = False
        self._report: tuple[str, Report] | None = None  # with its language
        self.command = Command(
            lambda: _("Check again") if self.check else _("Check"),
            lambda: self._start(was_asked=True),
            "circle-check",
            ("Ctrl+K",),
            lambda: None if self._code else _("Run your own code first."),
            about=N_("Check your code, and find a small case that it gets wrong"),
        )
        self._stop = Command(N_("Cancel"), self.close, "x")
        self._details = Command(N_("How it was checked"), self._show_details, "info")
        self._functions: list[str] = []  # that a check has found in the file
        self._next = Command(N_("Check the next"), self._go_to_next, "arrow-right")

    @property
    def calling(self) -> Calling | None:
        origin = next((code.file or code.source for code in self.codes), None)
        if found := self._checking.calling():
            self._calling = (origin, found) if isinstance(found, Calling) else None
        return self._calling[1] if self._calling and self._calling[0] == origin else None

    @property
    def is_busy(self) -> bool:
        return self.check is not None and not self.check.is_over

    @property
    def report(self) -> Report | None:
        if self.check is None or not self.check.is_over:
            return None
        if self._report is None or self._report[0] != language():
            self._report = language(), self.check.report
        return self._report[1]

    @property
    def _others(self) -> list[str]:
        """Returns the file's other searches or solvers, from the next one on."""
        name = self.report and self.report.function
        at = self._functions.index(name) if name in self._functions else None
        return [] if at is None else [*self._functions[at + 1 :], *self._functions[:at]]

    def note(self, setup: Setup, position: int) -> None:
        """A report never outlasts the code that it is about."""
        super().note(setup, position)
        codes = self._role.codes(setup)
        if not (codes and self.may_run(setup)):
            self.settings.close()
        # A check tries every mode, so it is not about the one on the stage.
        code = codes[0].choosing(mode="") if codes and self.live.allows(codes[0]) else None
        before, self._code = self._code, code
        if code != before and self.check:
            self.close()
            if code and before and (code.name, code.file) == (before.name, before.file):
                self._start(was_asked=False)

    def update(self, has_time: HasTime) -> None:
        super().update(has_time)
        while (check := self.check) and not check.is_over:
            self._bench.services.motion.request_frame()
            check.trial.read()
            if (report := self.report) and report.function and not check.code.function:
                self._functions = [report.function, *check.others]
            if report and report.counterexample and self._may_show_fault():
                self._checking.show_fault(self._was_asked)
            if not has_time():
                return

    def close(self) -> None:
        if self.check:
            self.check.trial.stop()
        self.check = self._report = None

    def card(self, theme: Theme, refusal: Refusal | None, more: Sequence[Command] = ()) -> Card:
        title, buttons = _("Check"), [self.command, *self.edit_commands()[:1], *more]
        if refusal and refusal.takes_graph:
            if not self.check:
                return Card("check", title, Findings(refusal.text), buttons=buttons)
        elif refusal:
            name = _("Can’t run") if refusal.is_unreadable else _("Not recognised")
            return Card(
                "check",
                title,
                Findings(refusal.text, Badge(name, theme.warning), code=refusal.adapter),
                buttons=self.edit_commands()[:1],
            )
        if self.check and not self.check.is_over:
            return Card("check", title, ProgressBar(self.check.progress), buttons=[self._stop])
        report = self.report
        body = findings(report, theme) if report else Findings(_(self._checking.about))
        if others := self._others:
            text = _("This says nothing about {names}, in the same file.")
            body.text += " " + text.format(names=", ".join(others))
            buttons.insert(1, self._next)
        has_more = report and (report.details or body.is_cut_short)
        return Card("check", title, body, [self._details] * bool(has_more), buttons=buttons)

    def _show_details(self) -> None:
        assert self.report
        host, parts = self._bench.services.host, [self.report.summary, *self.report.details]
        rows = [TextBlock(lambda: parts[:1]), TextBlock(lambda: parts[1:])]
        close = Button(Command(N_("Close"), host.close, keys=("Esc",)), Kind.PRIMARY)
        host.open(Dialog(N_("How it was checked"), rows, [close]))

    def _may_show_fault(self) -> bool:
        """It must not take the place of the user's next undo or redo, or of a dialog's subject."""
        undo = self._bench.undo
        is_untouched = (
            undo.changes == self._changes_at_check and not self._bench.services.host.popup
        )
        return is_untouched and (self._was_asked or not undo.history.can_redo)

    def _change(self, changed: OwnCode) -> None:
        first, role = self.codes[0], self._role
        setup = role.with_code(self._bench.setup, lambda each: changed if each == first else each)
        self._bench.load(setup, Reason.EDIT if role.is_the_work else Reason.ADJUST)

    def _go_to_next(self) -> None:
        assert self._code
        self._change(replace(self._code, function=self._others[0], choices=()))

    def _start(self, was_asked: bool) -> None:
        assert self._code
        self.close()
        self.check, self._was_asked = self._checking.start(self._code), was_asked
        self._changes_at_check = self._bench.undo.changes


def findings(report: Report, theme: Theme) -> Findings:
    if report.fault:
        badge = Badge(_(FAULTS[report.fault]), theme.error)
    elif report.verdict is Verdict.PASSED:
        badge = Badge(_("Passed"), theme.good)
    else:
        is_unreadable = report.verdict is Verdict.UNREADABLE
        badge = Badge(_("Can’t run") if is_unreadable else _("Not recognised"), theme.warning)
    return Findings(report.summary, badge, report.properties, report.adapter)
