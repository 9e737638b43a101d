"""The job that checks a function: it chooses the function and the way to judge it."""

import ast
from collections.abc import Sequence
from typing import Any

from game.student.recorder.entries import Entry, entries, entry_named
from game.student.recorder.functions.by_examples import judge_examples
from game.student.recorder.functions.by_solution import Comparison
from game.student.recorder.functions.examples import shown_calls, tested
from game.student.recorder.functions.running import Candidate, Solution
from game.student.recorder.program import Program
from game.student.recorder.protocol import Case, Channel, Lack, Limit, News
from game.student.recorder.syntax import call_graph, name_called, parse

_ENOUGH_TO_RECURSE = 20  # cases; a few examples may all be base cases


def check_function(channel: Channel, request: dict[str, Any]) -> None:
    program = Program(channel, request)
    program.if_stuck = lambda: channel.finish(limit=Limit.TIME)
    _introduce(program, None, [])
    program.load_first()
    if request["solution"]:
        _by_solution(program, request)
    names = tested(program.tree)
    name = program.function or next(iter(names), "")
    if not (name and (entry := entry_named(program.tree, name))):
        channel.finish(lack=Lack.EXAMPLES)
    _introduce(program, entry, [] if program.function else names[1:])
    candidate = Candidate(program, entry)
    cases = sorted(judge_examples(candidate), key=lambda case: (len(case.call), case.call))
    if not cases:
        channel.finish(lack=Lack.CALL if entry.name in names else Lack.EXAMPLES)
    _finish(candidate, cases)


def _by_solution(program: Program, request: dict[str, Any]) -> None:
    source, named, folder = request["solution"]
    tree, channel = parse(source), program.channel
    typed = [ast.parse(each, mode="eval") for each in request["calls"]]

    def calls_for(entry: Entry) -> list[ast.Call]:
        """A call may have the name that either program gives to the function."""
        names = [entry, *([own] if own and (named or not same) else [])]
        calls = [call for each in typed for name in names for call in _typed_call(name, each)]
        return calls + shown_calls(tree, entry) * (request["adds_examples"] or not typed)

    own = entry_named(program.tree, program.function) if program.function else None
    same = entry_named(tree, named or program.function) if named or program.function else None
    tasks = [each for each in ([same] if same else entries(tree)) if calls_for(each)]
    # A solution's helper is no part of the task, even if it has examples.
    tasks = [each for each in tasks if not any(_helps(each, other, tree) for other in tasks)]
    if not tasks:
        channel.finish(lack=Lack.INPUTS)
    # The function of a call that was typed comes first.
    task, *others = sorted(tasks, key=lambda each: not any(_typed_call(each, it) for it in typed))
    alike = (each for each in entries(program.tree) if each.node.name == task.node.name)
    entry = own or entry_named(program.tree, task.name) or next(alike, None)
    _introduce(program, entry, [] if own else [each.name for each in others])
    if not entry:
        channel.finish(lack=Lack.FUNCTION, name=task.name)
    candidate = Candidate(program, entry)
    comparison = Comparison(candidate, Solution(program, task, source, folder), calls_for(task))
    if not comparison.has_inputs:
        channel.finish(lack=Lack.SOLUTION, refused=comparison.refused)
    if not (cases := list(comparison.cases(request["shown"]))):
        channel.finish(lack=Lack.CALL, signature=f"{entry.name}({', '.join(entry.parameters)})")
    _finish(
        candidate,
        cases,
        doubts=comparison.doubts,
        unmet=comparison.unmet,
        only_on_nothing=comparison.fails_only_on_nothing,
        working_call=comparison.working_call(),
        other_order=comparison.has_other_order,
        refused=comparison.refused if typed and not request["adds_examples"] else [],
    )


def _typed_call(entry: Entry, typed: ast.AST) -> list[ast.Call]:
    """`f(4)` may mean a method, and `Solution().f(4)` a function."""
    calls = (each for each in ast.walk(typed) if isinstance(each, ast.Call))
    return [each for each in calls if name_called(each) == entry.node.name][:1]


def _helps(helper: Entry, other: Entry, tree: ast.Module) -> bool:
    return helper.node.name in other.reached(tree) and other.node.name not in helper.reached(tree)


def _introduce(program: Program, entry: Entry | None, others: Sequence[str]) -> None:
    calling = {
        "function": entry.name if entry else "",
        "call": "",
        "settings": {},
        "others": others,
        "needed": program.failed_imports(entry) if entry else [],
        "missing": program.failed_imports(),
        "drawing": [],
        "passed_over": [],
    }
    program.channel.events.append((News.CALLING, calling))
    program.channel.flush()


def _finish(candidate: Candidate, cases: Sequence[Case], **more: object) -> None:
    tree = candidate.program.tree
    may_recurse = candidate.entry.reached(tree) & call_graph(tree).recursive
    is_recursive = candidate.has_recursed or (may_recurse and len(cases) < _ENOUGH_TO_RECURSE)
    candidate.program.channel.finish(cases=cases, recursive=bool(is_recursive), **more)
