"""The Check card: it starts a check, shows its progress, and repeats it when the code changes."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Generic, TypeVar

from game.core.i18n import N_, _, language
from game.core.timeline import HasTime
from game.student.check import Check, Report, Verdict
from game.student.code import OwnCode
from game.student.recorder.protocol import Fault
from game.student.trial import Refusal
from game.ui.commands import Command
from game.ui.theme import Theme
from game.workbench.cards import Badge, Card
from game.workbench.own_code.findings import Findings, ProgressBar

AnyCheck = TypeVar("AnyCheck", bound=Check)

FAULTS = {
    Fault.ILLEGAL: N_("Illegal"),
    Fault.MISSED_PATH: N_("Misses a path"),
    Fault.UNFINISHED: N_("Not finished"),
    Fault.NOT_SHORTEST: N_("Not the shortest"),
    Fault.RAISED: N_("Exception"),
    Fault.OVER_LIMIT: N_("Over a limit"),
}


class Checker(Generic[AnyCheck]):
    def __init__(
        self,
        about: str,
        make: Callable[[OwnCode], AnyCheck],
        found_fault: Callable[[AnyCheck, bool], None],
        change: Callable[[OwnCode], None],
    ) -> None:
        """`found_fault` is also told whether the user asked for that check. `about` has N_."""
        self.check: AnyCheck | None = None
        self._about, self._make, self._found_fault = about, make, found_fault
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
        self._cancel = Command(N_("Cancel"), self.stop, "x")
        self._functions: list[str] = []  # that a check has found in the file
        self._change = change
        self._next = Command(N_("Check the next"), self._go_to_next, "arrow-right")

    @property
    def is_running(self) -> bool:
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

    def follow(self, code: OwnCode | None) -> None:
        """Takes the code that may run now. A report never outlasts the code that it is about."""
        before, self._code = self._code, code
        if code != before and self.check:
            self.stop()
            if code and before and (code.name, code.file) == (before.name, before.file):
                self._start(was_asked=False)

    def compute(self, has_time: HasTime) -> None:
        while (check := self.check) and not check.is_over:
            check.trial.read()
            if (report := self.report) and report.function and not check.code.function:
                self._functions = [report.function, *check.others]
            if report and report.counterexample:
                self._found_fault(check, self._was_asked)
            if not has_time():
                return

    def stop(self) -> None:
        if self.check:
            self.check.trial.stop()
        self.check = self._report = None

    def card(self, theme: Theme, refusal: Refusal | None, more: Sequence[Command] = ()) -> Card:
        title, buttons = _("Check"), [self.command, *more]
        if refusal:
            name = _("Can’t run") if refusal.is_unreadable else _("Not recognised")
            return Card(
                "check",
                title,
                Findings(refusal.text, Badge(name, theme.warning), code=refusal.adapter),
            )
        if self.check and not self.check.is_over:
            return Card("check", title, ProgressBar(self.check.progress), buttons=[self._cancel])
        report = self.report
        body = findings(report, theme) if report else Findings(_(self._about))
        if others := self._others:
            text = _("This says nothing about {names}, in the same file.")
            body.text += " " + text.format(names=", ".join(others))
            buttons.insert(1, self._next)
        return Card("check", title, body, buttons=buttons)

    def _go_to_next(self) -> None:
        assert self._code
        self._change(replace(self._code, function=self._others[0], choices=()))

    def _start(self, was_asked: bool) -> None:
        assert self._code
        self.stop()
        self.check, self._was_asked = self._make(self._code), was_asked


def findings(report: Report, theme: Theme) -> Findings:
    if report.fault:
        badge = Badge(_(FAULTS[report.fault]), theme.error)
    elif report.verdict is Verdict.PASSED:
        badge = Badge(_("Passed"), theme.good)
    else:
        is_unreadable = report.verdict is Verdict.UNREADABLE
        badge = Badge(_("Can’t run") if is_unreadable else _("Not recognised"), theme.warning)
    return Findings(report.message, badge, report.properties, report.adapter)
