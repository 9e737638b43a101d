"""A check of a user's code on many cases, and its report."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from game.core.i18n import _, ngettext
from game.student.code import OwnCode
from game.student.recorder.protocol import Fault
from game.student.trial import Refusal, Trial, files_in_the_way, missing_import


class Verdict(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    UNRECOGNISED = "unrecognised"
    UNREADABLE = "unreadable"
    SKIPPED = "skipped"  # a module that another file imports


class Property(NamedTuple):
    label: str  # marked with N_
    tried: int
    failed: int


class Report(NamedTuple):
    verdict: Verdict
    summary: str
    function: str | None = None
    cases: int = 0
    fault: Fault | None = None
    counterexample: dict[str, Any] | None = None
    properties: Sequence[Property] = ()
    adapter: str = ""
    details: Sequence[str] = ()  # how the code was called and read, and the cases left out
    ending: Mapping[str, Any] = {}  # of the call that failed

    @property
    def message(self) -> str:
        return " ".join([self.summary, *self.details])


def in_turn(faults: Mapping[str, Sequence[Fault]], found: Counter[str]) -> list[Property]:
    """Counts each property among the cases that had all the earlier ones, while any are left."""
    properties, tried = [], found.total()
    for label, kinds in faults.items():
        if tried:
            properties.append(Property(label, tried, sum(found[kind] for kind in kinds)))
            tried -= properties[-1].failed
    return properties


def refused(refusal: Refusal) -> Report:
    verdict = Verdict.UNREADABLE if refusal.is_unreadable else Verdict.UNRECOGNISED
    return Report(verdict, refusal.text, adapter=refusal.adapter)


class Check(ABC):
    """It runs in a child process from the moment that it is made."""

    code: OwnCode
    trial: Trial
    progress = 0.0

    @property
    def is_over(self) -> bool:
        return self.trial.ending is not None

    @property
    def report(self) -> Report:
        """Puts the result in words, in the current language. Ask only when it is over."""
        if self.trial.refusal or not self.trial.calling:
            return refused(self.trial.refusal or Refusal(""))
        report, found = self._report(), self.trial.calling.traits
        # An import within a function fails only when a case reaches it.
        late = {"needed": [report.ending]} if report.ending.get("is_import") else {}
        if report.verdict is Verdict.PASSED:
            remarks = list(_left_out(found))
        elif refusal := missing_import(found | late, self.code.seconds):
            return refused(refusal)._replace(function=report.function)
        else:
            remarks = files_in_the_way(found)
        return report._replace(summary=" ".join([report.summary, *remarks]))

    @property
    def others(self) -> list[str]:
        """Returns the file's other searches or solvers, each of which needs a check of its own."""
        return self.trial.calling.traits["others"] if self.trial.calling else []

    @abstractmethod
    def _report(self) -> Report: ...


def _left_out(found: dict[str, Any]) -> Iterator[str]:
    if lines := [str(failure["line"]) for failure in found["missing"]]:
        yield ngettext(
            "The import on line {line} fails here, and was left out.",
            "The imports on lines {line} fail here, and were left out.",
            len(lines),
        ).format(line=", ".join(lines))
    if names := found.get("undefined"):
        text = _("The file uses {names}, which it does not define or import.")
        yield text.format(names=", ".join(names))
    if found["drawing"]:
        yield _("Drawing with {names} was left out.").format(names=", ".join(found["drawing"]))
    for file in found["passed_over"]:
        text = _("{file} in its folder was not imported, since it lacks what the code needs.")
        yield text.format(file=file)
    if names := found.get("unchecked"):
        yield _("Stepwell did not check {names}.").format(names=", ".join(names))
