"""Judges a function by a solution: on the calls given, and on more inputs like them."""

import ast
import copy
import inspect
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, permutations
from typing import Any, NamedTuple

from game.student.recorder.functions.answers import (
    broken,
    differ,
    in_one_order,
    order_of,
    settled,
    written,
)
from game.student.recorder.functions.inputs import Arguments, Domain, extent, size
from game.student.recorder.functions.running import MOST_LINES, Candidate, Side, Solution
from game.student.recorder.limits import Result
from game.student.recorder.protocol import LINES_FOR_A_CASE, Answer, Case, Fault, Limit, News
from game.student.recorder.syntax import NO_VALUE, literal

_MOST_MADE = 300  # for each number of arguments
_LINES_FOR_ALL = 10_000_000  # after which only the calls that were given are tried
_MOST_ORDERS = 120  # of the arguments
_NO_ANSWERS = {"None", "-1", "inf", "-inf"}


class _Input(NamedTuple):
    text: str  # between the brackets of its call
    values: Arguments | None  # if they are all plain and given by position
    is_given: bool = False


class _Run(NamedTuple):
    result: Result
    answers: dict[Answer, object]
    has_changed_arguments: bool


class Comparison:
    def __init__(self, candidate: Candidate, solution: Solution, calls: Sequence[ast.Call]) -> None:
        self._candidate, self._solution, self._program = candidate, solution, candidate.program
        self.doubts: list[Case] = []  # faults on inputs that may not be meant
        self.has_other_order = False  # some answer was right, in an order of its own
        self.refused: list[tuple[str, dict[str, Any]]] = []  # given calls that the solution fails
        self.unmet: list[str] = []  # doubtful calls that the function does not lead to itself
        self.fails_only_on_nothing = False  # on a zero or an empty argument that no example has
        self._places: Sequence[int] = ()  # the order in which the function takes its arguments
        self._is_misused = False
        self._given: list[_Input] = []
        reached: list[Arguments] = []
        runs = []
        for given in map(self._given_input, calls):
            if (run := self._run(solution, given, MOST_LINES)) and run.result.has_returned:
                runs.append(run)
                self._given.append(given)
                reached += _like(given, solution.inner_calls)
            else:
                self.refused.append(self._refusal(given, run))
        self._answer = _what_counts(runs)
        self._shows_no_answer = any(
            written(self._program, run.answers[self._answer]) in _NO_ANSWERS for run in runs
        )
        plain = [each.values for each in self._given if each.values is not None]
        self._domains = {
            count: Domain([each for each in plain if len(each) == count], reached)
            for count in sorted({*map(len, plain)})
        }
        self._largest = max((_weight(each) for each in plain), default=0)
        self._reached = reached

    @property
    def has_inputs(self) -> bool:
        return bool(self._given)

    def cases(self, shown: Iterable[str]) -> Iterator[Case]:
        """Goes from small to large, up to a fault that is not only on a zero or an empty argument.

        Then judges the calls that are shown.
        """
        met: list[Arguments] = []
        for given in self._given:
            run = self._run(self._candidate, given, LINES_FOR_A_CASE // 10)
            self._is_misused |= bool(run and run.result.is_misuse)
            met += _like(given, self._candidate.inner_calls)
        inputs = {each.text: each for each in self._allowed([*self._reached, *met])}
        for domain in self._domains.values():
            made = {each.text: each for each in self._allowed(domain.made())}
            inputs |= list(made.items())[:: 1 + len(made) // _MOST_MADE]
        on_stage = {each.text: each for each in self._allowed(self._arguments_in(shown))}
        inputs |= on_stage | {each.text: each for each in self._given}
        own = {*on_stage, *map(_text, met)}
        has_failed = has_failed_on_nothing = False
        budget = self._program.lines_spent + _LINES_FOR_ALL
        for number, each in enumerate(sorted(inputs.values(), key=_order)):
            self._program.channel.events.append((News.PROGRESS, number / len(inputs)))
            is_nothing = self._has_new_nothing(each)
            is_known = has_failed or (has_failed_on_nothing and is_nothing)
            is_wanted = each.text in on_stage or not is_known
            is_affordable = self._program.lines_spent < budget or (each.is_given and not has_failed)
            if is_wanted and is_affordable and (case := self._judge(each)):
                if case.fault and (not self._is_certain(each) or self._is_convention(case)):
                    self.doubts.append(case)
                    self.unmet += [case.call] * (each.text not in own)
                    continue
                if case.fault and is_nothing and case.fault is not Fault.OVER_LIMIT:
                    has_failed_on_nothing = True
                elif case.fault:
                    has_failed = True
                yield case
        self.fails_only_on_nothing = has_failed_on_nothing and not has_failed

    def working_call(self) -> str | None:
        """Returns a call with the arguments in another order, if the examples then pass."""
        first = self._given[0]
        if not self._is_misused or first.values is None or len(self._domains) > 1:
            return None
        other = copy.copy(self)
        for places in islice(permutations(range(len(first.values))), 1, _MOST_ORDERS):
            other._places = places
            run = other._run(self._candidate, first, LINES_FOR_A_CASE)
            cases = map(other._judge, self._given)
            if run and run.result.has_returned and all(it and not it.fault for it in cases):
                return f"{self._candidate.callee}({_text([first.values[at] for at in places])})"
        return None

    def _has_new_nothing(self, tried: _Input) -> bool:
        values = tried.values
        return values is not None and self._domains[len(values)].has_new_nothing(values)

    def _is_convention(self, case: Case) -> bool:
        """How to say that there is no answer is free, unless an example shows it."""
        return {case.expected, case.got} <= _NO_ANSWERS and not self._shows_no_answer

    def _refusal(self, given: _Input, run: _Run | None) -> tuple[str, dict[str, Any]]:
        solution, call = self._solution, f"{self._solution.callee}({given.text})"
        names = solution.load()
        result = run.result if run else solution.run(call, lambda: eval(call, names), MOST_LINES)[0]
        if isinstance(result.error, NameError):
            imports = (each for each in solution.load_errors if isinstance(each.error, ImportError))
            result = next(imports, result)
        return call, self._program.ending(result) | {"most": MOST_LINES}

    def _is_certain(self, tried: _Input) -> bool:
        return tried.values is None or self._domains[len(tried.values)].is_certain(tried.values)

    def _judge(self, tried: _Input) -> Case | None:
        program, candidate = self._program, self._candidate
        right = self._run(self._solution, tried, MOST_LINES if tried.is_given else LINES_FOR_A_CASE)
        if not (right and right.result.has_returned):
            return None
        # A right function may be slower or go deeper, which only counts within the examples' size.
        is_within = tried.is_given or _weight(tried.values or ()) <= self._largest
        lines = MOST_LINES if is_within and self._is_certain(tried) else LINES_FOR_A_CASE
        if not (run := self._run(candidate, tried, lines)) or candidate.is_excused(run.result):
            return None
        call, expected = f"{candidate.callee}({tried.text})", right.answers[self._answer]
        wanted = written(program, expected)
        if not run.result.has_returned:
            is_large = run.result.is_endless or run.result.limit in (Limit.TIME, Limit.MEMORY)
            return None if is_large and not is_within else broken(program, call, wanted, run.result)
        got = run.answers[self._answer]
        is_wrong = differ(program, got, expected) and self._differ_in_any_order(got, expected)
        fault = Fault.WRONG_VALUE if is_wrong else None
        return Case(call, wanted, written(program, got), fault, self._answer)

    def _differ_in_any_order(self, *answers: Any) -> bool:
        if self._answer is Answer.PRINTED:
            answers = tuple(each.splitlines() for each in answers)
        order = order_of(self._solution.entry.node)
        pair = self._program.described(lambda: [in_one_order(each, order) for each in answers])
        if not (order and pair) or differ(self._program, *pair):
            return True
        self.has_other_order = True
        return False

    def _run(self, side: Side, tried: _Input, lines: int) -> _Run | None:
        """Returns None if the call can't be made. Each run has arguments of its own."""

        def prepare() -> tuple[Any, tuple[Any, ...], dict[str, Any]]:
            function = eval(side.callee, names)
            if tried.values is None:
                # The examples' values are the solution's, but each program has its own classes.
                classes = {name: each for name, each in names.items() if isinstance(each, type)}
                args, kwargs = _evaluated(tried.text, given | classes)
            else:
                args, kwargs = copy.deepcopy(tuple(tried.values)), {}
                if self._places and side is self._candidate:
                    args = tuple(args[at] for at in self._places)
            inspect.signature(function).bind(*args, **kwargs)
            return function, args, kwargs

        given = self._solution.load() if tried.values is None else {}
        names = side.load()
        if not (ready := self._program.described(prepare, LINES_FOR_A_CASE)):
            return None
        function, args, kwargs = ready
        call, before = f"{side.callee}({tried.text})", written(self._program, args)
        result, printed = side.run(call, lambda: settled(function(*args, **kwargs)), lines)
        answers = {
            Answer.VALUE: result.value,
            Answer.ARGUMENTS: args[0] if len(args) == 1 else args,
            Answer.PRINTED: "\n".join(map(str.rstrip, printed.rstrip().splitlines())),
        }
        return _Run(result, answers, written(self._program, args) != before)

    def _given_input(self, call: ast.Call) -> _Input:
        """Gives the arguments by position where it can, since the parameters' names are free."""

        def plain() -> Arguments | None:
            args, kwargs = _evaluated(text, names)
            bound = inspect.signature(eval(self._solution.callee, names)).bind(*args, **kwargs)
            is_plain = not bound.kwargs and ast.literal_eval(repr(bound.args)) == bound.args
            return bound.args if is_plain else None

        text = ", ".join(map(ast.unparse, [*call.args, *call.keywords]))
        names = self._solution.load()
        values = self._program.described(plain, LINES_FOR_A_CASE)
        return _Input(text if values is None else _text(values), values, is_given=True)

    def _allowed(self, inputs: Iterable[Arguments]) -> Iterator[_Input]:
        for values in inputs:
            if (domain := self._domains.get(len(values))) and domain.allows(values):
                yield _Input(_text(values), values)

    def _arguments_in(self, labels: Iterable[str]) -> Iterator[Arguments]:
        """A label is only read, and never run."""
        for name, _bracket, rest in (each.partition("(") for each in labels):
            with suppress(SyntaxError, ValueError):
                values = literal(ast.parse(f"[{rest[:-1]}]", mode="eval").body)
                if name == self._candidate.entry.node.name and values is not NO_VALUE:
                    yield values


def _like(given: _Input, inner_calls: Sequence[Arguments]) -> list[Arguments]:
    """Leaves out the parameters that the example left out, such as a memo."""
    return [] if given.values is None else [each[: len(given.values)] for each in inner_calls]


def _what_counts(runs: Sequence[_Run]) -> Answer:
    if all(run.result.value is None for run in runs):
        if any(run.has_changed_arguments for run in runs):
            return Answer.ARGUMENTS
        if any(run.answers[Answer.PRINTED] for run in runs):
            return Answer.PRINTED
    return Answer.VALUE


def _evaluated(text: str, names: dict[str, Any]) -> Any:
    return eval(f"(lambda *args, **kwargs: (args, kwargs))({text})", names)


def _text(values: Arguments) -> str:
    return ", ".join(map(repr, values))


def _weight(values: Arguments) -> float:
    return sum(size(extent(each)) for each in values)


def _order(tried: _Input) -> tuple[bool, float, int, str]:
    return tried.values is None, size(tried.values), len(tried.text), tried.text
