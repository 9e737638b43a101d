"""Decides whether a search is held to the shortest path."""

import ast
import re
from pathlib import Path

from game.student.recorder.own_calls import literal, name_called
from game.student.recorder.program import Program
from game.student.recorder.protocol import Promise
from game.student.recorder.searches.answers import AnswerForm
from game.student.recorder.searches.calling import SearchCall
from game.student.recorder.searches.convention import Convention
from game.student.recorder.searches.probing import probes_for

_LESS = re.compile(r"dfs|depth|greedy|gbf|backtrack|best_?first|weighted_?a|repeat|adaptive", re.I)
_SHORTEST = re.compile(r"star|estrel|etoile|dijk|djik|ucs|uniform|bfs|breadth|short|optimal", re.I)
_DEEPENS = re.compile(r"iddfs|deepening|\bida|\bids\b", re.I)
_QUEUE, _STACK = re.compile(r"popleft|heap(pop|push)|\w*Queue\w*|dequeue"), re.compile("Stack|Lifo")


def promise_of(program: Program, convention: Convention, chosen: str | None) -> str:
    """It is if its name says so, or else if it uses a queue or a heap."""
    entry = convention.entry
    if convention.reading.form is AnswerForm.VERDICT:
        return Promise.ANY
    if chosen:
        return chosen
    names = [*convention.layout.variants, entry.node.name, entry.owner]
    if promise := next(filter(None, map(_by_name, names)), None):
        return promise
    probe = convention.assumptions.fit(probes_for(convention)[0])
    lines = program.lines_run(lambda: probe and SearchCall(program, convention, probe).run(100_000))
    nodes = (each for each in entry.body_nodes(program.tree) if isinstance(each, ast.Call))
    calls = [each for each in nodes if each.lineno in lines]
    own = entry.reached(program.tree) & {*map(name_called, calls)}
    named = {_by_name(name) for name in (*own, Path(program.name).stem)}
    if Promise.ANY in named or any(_STACK.search(name_called(each)) for each in calls):
        return Promise.ANY
    is_by_helper = any(map(_by_name, own)) or convention.reading.form is AnswerForm.LENGTH
    return Promise.SHORTEST if is_by_helper or any(map(_uses_a_queue, calls)) else Promise.ANY


def _by_name(name: str) -> Promise | None:
    if _LESS.search(name) and not _DEEPENS.search(name):
        return Promise.ANY
    plain = re.sub("start", "", name, flags=re.I)
    return Promise.SHORTEST if _SHORTEST.search(plain) or _DEEPENS.search(name) else None


def _uses_a_queue(call: ast.Call) -> bool:
    takes_first = name_called(call) == "pop" and bool(call.args) and literal(call.args[0]) == 0
    return takes_first or bool(_QUEUE.fullmatch(name_called(call)))
