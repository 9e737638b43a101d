"""A check of a user's code on many cases, and its report."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from game.playback.functions.trial import Refusal, Trial
from game.recorder.protocol import Fault


class Verdict(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    UNRECOGNISED = "unrecognised"
    UNREADABLE = "unreadable"


class Property(NamedTuple):
    label: str  # marked with N_
    tried: int
    failed: int


class Report(NamedTuple):
    verdict: Verdict
    message: str
    function: str | None = None
    cases: int = 0
    fault: Fault | None = None
    counterexample: dict[str, Any] | None = None
    properties: Sequence[Property] = ()


def in_turn(faults: Mapping[str, Sequence[Fault]], found: Counter[str]) -> list[Property]:
    """Counts each property among the cases that had all the earlier ones, while any are left."""
    properties, tried = [], found.total()
    for label, kinds in faults.items():
        if tried:
            properties.append(Property(label, tried, sum(found[kind] for kind in kinds)))
            tried -= properties[-1].failed
    return properties


def refused(refusal: Refusal) -> Report:
    return Report(
        Verdict.UNREADABLE if refusal.is_unreadable else Verdict.UNRECOGNISED, refusal.text
    )


class Check(ABC):
    """It runs in a child process from the moment that it is made."""

    trial: Trial
    progress = 0.0

    @property
    def is_over(self) -> bool:
        return self.trial.ending is not None

    @property
    def report(self) -> Report:
        """Puts the result in words, in the current language. Ask only when it is over."""
        return refused(self.trial.refusal) if self.trial.refusal else self._report()

    @abstractmethod
    def _report(self) -> Report: ...
