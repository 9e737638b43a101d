"""The check of a user's solver with one to eight disks, or of a list of moves."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from game.core.i18n import N_, _, ngettext
from game.student.check import Check, Report, Verdict, in_turn
from game.student.code import OwnCode
from game.student.recorder.protocol import USUAL_SECONDS, Fault, JobKind, News, Promise
from game.student.runner import Ending, trouble
from game.student.trial import Calling, Trial
from game.subjects.hanoi.model.judging import Claim, Judge, listed_moves, puzzle_of
from game.subjects.hanoi.model.puzzle import DEFAULT_DISKS, Puzzle
from game.subjects.hanoi.model.rules import Rule, peg_name
from game.subjects.hanoi.model.solver import Solver

_DISKS = range(1, 9)
_FEW_DISKS = 5
_PROPERTIES = {
    N_("Every move is legal"): (Fault.ILLEGAL,),
    N_("Ends with no error"): (Fault.RAISED, Fault.OVER_LIMIT),
    N_("Moves the whole tower"): (Fault.UNFINISHED,),
    N_("Uses the fewest moves"): (Fault.NOT_SHORTEST,),
}
_OF_A_COUNT = {
    N_("Ends with no error"): (Fault.RAISED, Fault.OVER_LIMIT),
    N_("Uses the fewest moves"): (Fault.UNFINISHED, Fault.NOT_SHORTEST),
}


@dataclass
class _TriedTower:
    judge: Judge
    ending: Ending = field(default_factory=dict)

    @property
    def moves(self) -> int:
        """A solver may give only their number."""
        return int(self.ending.get("count", self.judge.legal))

    @property
    def is_longer(self) -> bool:
        return self.moves > Solver(self.judge.puzzle).par

    def fault(self, promise: str | None, seconds: float) -> tuple[Fault, str] | None:
        judge = self.judge
        if reason := judge.why_illegal:
            return Fault.ILLEGAL, reason
        if reason := trouble(self.ending, seconds):
            return Fault.OVER_LIMIT if self.ending.get("limit") else Fault.RAISED, reason
        if "count" not in self.ending and (reason := judge.why_unfinished):
            return Fault.UNFINISHED, reason
        fewest = Solver(judge.puzzle).par
        if self.moves == fewest or (self.is_longer and promise == Promise.ANY):
            return None
        text = _("It takes {moves:,} moves, and the fewest possible is {fewest:,}.")
        fault = Fault.NOT_SHORTEST if self.is_longer else Fault.UNFINISHED
        return fault, text.format(moves=self.moves, fewest=fewest)


class SolverCheck(Check):
    def __init__(self, code: OwnCode) -> None:
        self.code = code
        self._cases: list[_TriedTower] = []
        self.trial = Trial(code, JobKind.RUN_SOLVER, self._take, disks=list(_DISKS))

    @property
    def rule(self) -> Rule:
        calling = self.trial.calling
        return Rule((calling and calling.value("rule")) or Rule.CLASSIC)

    def _take(self, event: Sequence[Any]) -> None:
        if event[0] == News.RUN:
            self._cases.append(_TriedTower(Judge(Puzzle.parse(disks=event[1], rule=self.rule))))
            self.progress = (event[1] - 1) / len(_DISKS)
        elif event[0] == News.MOVE:
            self._cases[-1].judge.add(Claim(*event[1:]))
        elif event[0] == News.RUN_END:
            self._cases[-1].ending = event[1]

    def _report(self) -> Report:
        calling = self.trial.calling
        cases = self._cases or [_TriedTower(Judge(Puzzle.parse(disks=1)))]
        assert calling
        cases[-1].ending = cases[-1].ending or self.trial.ending or {}
        # A drawing may have a colour for only a few disks, and was then not written for more.
        is_out_of_colours = cases[-1].ending.get("error", "").startswith("IndexError")
        is_too_many = is_out_of_colours and calling.traits["drawing"] and len(cases) > _FEW_DISKS
        # Nor was a solver that refuses them before its first move.
        is_refused = cases[-1].ending.get("is_deliberate") and not cases[-1].judge.claims
        is_too_many = is_too_many or (is_refused and len(cases) > DEFAULT_DISKS)
        reason = is_too_many and trouble(cases[-1].ending, self.code.seconds)
        cases = cases[:-1] if reason else cases
        passed = _("Passed with 1 to {most} disks.").format(most=len(cases))
        passed += " " + _with_disks(len(cases) + 1, reason) if reason else ""
        passed = " ".join([passed, *_remarks(calling)])
        if calling.value("promise") == Promise.ANY and any(each.is_longer for each in cases):
            passed += " " + _("It does not always use the fewest moves.")
        report = _report(cases, calling.value("promise"), self.code.seconds, passed)
        return report._replace(function=calling.function)


def _remarks(calling: Calling) -> Iterator[str]:
    """Yields what a pass assumes, and what it does not show."""
    traits = calling.traits
    if traits["outlet"] == "counted":
        yield _("Stepwell read only a number of moves, so no move was checked.")
    if calling.value("rule") == Rule.ADJACENT:
        yield _("It follows the adjacent rule.")
    if traits["ends_on"] not in (None, "C"):
        yield _ends_on(traits["ends_on"])
    lines = {
        "stray": _("In moves such as “{line}”, the number does not always say which disk moves."),
        "heading": _("Lines such as “{line}” were not read as moves."),
    }
    yield from (text.format(line=traits[name]) for name, text in lines.items() if traits.get(name))
    if traits["against_names"]:
        yield _("The tower goes to C only if it is called as {call}.").format(call=calling.call)
    if traits["two_pegs"]:
        yield _("The file’s own call gives only two pegs, and was left out.")
    if names := traits.get("given"):
        yield _("Stepwell set {names} for each tower.").format(names=", ".join(names))
    if traits.get("unread") and not traits["heading"]:
        yield _("What it prints was not checked.")
    if count := traits.get("other_count"):
        yield _("With {disks} disks it makes {moves} moves, but {name} is {count}.").format(**count)


def check_move_list(text: str, disks: int | None, promise: str | None) -> Report:
    judge = Judge(puzzle_of(claims := listed_moves(text), disks))
    for claim in claims:
        judge.add(claim)
    return report_on_moves(judge, promise)


def report_on_moves(judge: Judge, promise: str | None = None) -> Report:
    if not judge.claims:
        return Report(Verdict.UNRECOGNISED, _("No line of it is a move, such as A C."))
    passed = ngettext(
        "Its {moves:,} move solves the puzzle.",
        "Its {moves:,} moves solve the puzzle.",
        judge.legal,
    )
    passed, goal = passed.format(moves=judge.legal), judge.puzzle.goal.tower_peg()
    if goal not in (None, judge.puzzle.pegs - 1):
        passed += " " + _ends_on(peg_name(goal or 0))
    return _report([_TriedTower(judge)], promise, USUAL_SECONDS, passed)


def _with_disks(disks: int, reason: str) -> str:
    message = ngettext("With {disks} disk: {reason}", "With {disks} disks: {reason}", disks)
    return message.format(disks=disks, reason=reason)


def _ends_on(peg: str) -> str:
    return _("It takes the tower to peg {peg}.").format(peg=peg)


def _report(
    cases: Sequence[_TriedTower], promise: str | None, seconds: float, passed: str
) -> Report:
    failures = [(case, *found) for case in cases if (found := case.fault(promise, seconds))]
    kinds = {
        label: faults
        for label, faults in (_OF_A_COUNT if "count" in cases[0].ending else _PROPERTIES).items()
        if not (promise == Promise.ANY and Fault.NOT_SHORTEST in faults)
    }
    counts = Counter([*(each[1] for each in failures), *[""] * (len(cases) - len(failures))])
    properties = in_turn(kinds, counts)
    # After a failure so few towers are left that passing on them would say little.
    failed = [at for at, each in enumerate(properties, 1) if each.failed]
    properties = properties[: min(failed, default=None)]
    if not failures:
        return Report(Verdict.PASSED, passed, cases=len(cases), properties=properties)
    case, fault, reason = failures[0]
    disks = case.judge.puzzle.disks
    example = {"disks": disks, "move": case.judge.legal + 1 if fault is Fault.ILLEGAL else None}
    summary, ending = _with_disks(disks, reason), case.ending if fault is Fault.RAISED else {}
    report = Report(Verdict.FAILED, summary, None, len(cases), fault, example, properties)
    return report._replace(ending=ending)
