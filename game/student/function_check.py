"""A check of any function, against its own examples or a solution, and the words for it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from game.core.i18n import N_, _, ngettext
from game.student.check import Check, Report, Verdict
from game.student.code import OwnCode
from game.student.recorder.protocol import Answer, Case, Fault, JobKind, Lack, Limit, News
from game.student.runner import trouble
from game.student.trial import Trial

_LACKS = {
    Lack.EXAMPLES: N_("It has no doctest and no assert to check. Add one, or give a solution."),
    Lack.INPUTS: N_("There is no call to try. Give a call, or add a doctest to the solution."),
    Lack.SOLUTION: N_("The solution itself fails on every call that was given."),
    Lack.FUNCTION: N_("There is no function called {name}. The functions are: {names}."),
    Lack.CALL: N_("The function can’t be called in the way that the examples show."),
}
_WRONG = {
    Answer.VALUE: N_("`{call}` must return `{wanted}`, but it returns `{got}`."),
    Answer.PRINTED: N_("`{call}` must print `{wanted}`, but it prints `{got}`."),
    Answer.ARGUMENTS: N_("`{call}` must change its arguments to `{wanted}`, but they are `{got}`."),
    Answer.RAISES: N_("`{call}` must raise `{wanted}`, but it returns `{got}`."),
}


class Task(NamedTuple):
    """What a function is checked against. With no solution, that is its own examples."""

    solution: OwnCode | None = None
    calls: Sequence[str] = ()  # with none, the solution's own examples
    adds_examples: bool = False  # the solution's own are used beside the calls
    must_recurse: bool = False


class FunctionCheck(Check):
    def __init__(self, code: OwnCode, task: Task, shown: Sequence[str] = ()) -> None:
        """`shown` are the calls of a tree, which are judged too where that is possible."""
        self.code, self._task = code, task
        self._running: str | None = None  # a call of the user's function, and not the solution's
        solution = task.solution
        folder = solution and solution.file and str(solution.file.parent)
        self.trial = Trial(
            code,
            JobKind.CHECK_FUNCTION,
            self._take,
            solution=solution and (solution.source, solution.function, folder),
            calls=list(task.calls),
            adds_examples=task.adds_examples,
            shown=list(shown),
        )

    @property
    def cases(self) -> list[Case]:
        """A doubtful fault counts only beside a certain one."""
        cases = self._listed("cases")
        return self._listed("doubts") + cases if any(each.fault for each in cases) else cases

    @property
    def first_fault(self) -> Case | None:
        """A doubtful wrong value shows where the mistake begins, if the function leads to it."""
        unmet = (self.trial.ending or {}).get("unmet", ())
        doubts = [it for it in self._listed("doubts") if it.got is None or it.call in unmet]
        faults = (each for each in self.cases if each.fault and each not in doubts)
        return min(faults, key=lambda each: len(each.call), default=None)

    @property
    def lacks_examples(self) -> bool:
        return (self.trial.ending or {}).get("lack") == Lack.EXAMPLES

    def _listed(self, name: str) -> list[Case]:
        return [Case(*each) for each in (self.trial.ending or {}).get(name, ())]

    def _take(self, event: Sequence[Any]) -> None:
        if event[0] == News.PROGRESS:
            self.progress = event[1]
        elif event[0] == News.RUN:
            self._running = event[1]

    def _report(self) -> Report:
        assert self.trial.calling
        ending, name = self.trial.ending or {}, self.trial.calling.function or None
        if text := self._about_lack(ending):
            return Report(Verdict.UNRECOGNISED, text, name)
        if not (cases := self.cases):
            text = trouble(ending, self.code.seconds) or ""
            if not self._running:
                return Report(Verdict.UNRECOGNISED, text, name)
            fault = Fault.OVER_LIMIT if ending.get("limit") else Fault.RAISED
            found = {"call": self._running, "expected": None, "got": None}
            return Report(Verdict.FAILED, f"{self._running}: {text}", name, 0, fault, found)
        if case := self.first_fault:
            assert case.fault
            text = about_case(case, mark="")
            if case.ending and case.ending.get("limit") != Limit.LINES:
                text = f"{case.call}: {trouble(dict(case.ending), self.code.seconds)}"
            if ending.get("only_on_nothing"):
                text += " " + _("It failed only on calls with a zero or an empty argument.")
            found = {"call": case.call, "expected": case.expected, "got": case.got}
            report = Report(Verdict.FAILED, text, name, len(cases), Fault(case.fault), found)
            return report._replace(ending=dict(case.ending or {}))
        if self._task.must_recurse and not ending["recursive"]:
            text = _("Its answers are right, but it does not use recursion.")
            return Report(Verdict.FAILED, text, name, len(cases), Fault.NOT_RECURSIVE)
        return Report(Verdict.PASSED, self._about_pass(len(cases)), name, len(cases))

    def _about_lack(self, ending: dict[str, Any]) -> str | None:
        if call := ending.get("working_call"):
            text = _("It seems to take its arguments in another order, as in {call}.")
            return text.format(call=call)
        if not (lack := ending.get("lack")):
            return None
        if not (names := ", ".join(self.code.functions()[:12])):
            return _("The file has no function.")
        text = _(_LACKS[lack]).format(name=ending.get("name"), names=names)
        for call, cause in ending.get("refused", [])[:1]:
            text += f" {call}: {trouble(cause, self.code.seconds)}"
        return f"{ending['signature']}: {text}" if "signature" in ending else text

    def _about_pass(self, count: int) -> str:
        if self._task.solution:
            text = ngettext(
                "It agrees with the solution on {count:,} call.",
                "It agrees with the solution on {count:,} calls.",
                count,
            )
        else:
            text = ngettext(
                "It passes {count:,} example from its file.",
                "It passes {count:,} examples from its file.",
                count,
            )
        remark = _("It differs on {call}, which was left out, since no example is like it.")
        remarks = [remark.format(call=each.call) for each in self._listed("doubts")[:1]]
        ending = self.trial.ending or {}
        remark = _("The solution itself fails on {call}, which was left out.")
        remarks += [remark.format(call=call) for call, _cause in ending.get("refused", [])[:1]]
        if ending.get("other_order"):
            remarks.insert(0, _("It gives the same items in another order."))
        return " ".join([text.format(count=count), *remarks])


def about_case(case: Case, mark: str = "`") -> str:
    """`mark` is put around each piece of code."""
    if case.got is not None:
        text = _(_WRONG[case.answer])
    elif "error" in case.ending:
        text = _("`{call}` must return `{wanted}`, but it raises `{got}`.")
    else:
        text = _("`{call}` must return `{wanted}`, but it was stopped before it returned.")
    parts = {"call": case.call, "wanted": case.expected, "got": case.ending.get("error", case.got)}
    safe = {name: str(each).replace("`", "'") for name, each in parts.items()}
    return text.replace("`", mark).format(**safe)
