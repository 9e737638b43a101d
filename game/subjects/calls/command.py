"""The commands `stepwell fibonacci` and `stepwell trace`."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

from game.core.document import Document
from game.core.errors import InputError
from game.core.files.source import errors_prefixed_with, read_source
from game.core.i18n import N_, _
from game.core.terminal import print_note
from game.core.timeline import END, Timeline
from game.recursion.recorded_tree import Counts
from game.recursion.run import FunctionRun, RunEnding
from game.student.code import check_call, outline
from game.student.files import read_code
from game.subjects.calls.model.fibonacci import LARGEST_N, FibonacciSetup, Method
from game.subjects.calls.model.fibonacci_steps import FibonacciTimeline
from game.subjects.calls.model.function import (
    FunctionSetup,
    FunctionTimeline,
    function_examples,
    is_harmless,
)
from game.workbench import values
from game.workbench.request import Request, Subcommand, overrides
from game.workbench.values import Flag, choice

_DEEPEST_INDENT = 2000  # levels


class FibonacciRequest(Request):
    scene = "fibonacci"

    def __init__(self, flags: Namespace, saved: Document[FibonacciSetup] | None = None) -> None:
        super().__init__(flags, saved)
        changes = overrides(n=flags.n, base=flags.base)
        if flags.method:
            changes |= {"method": Method(flags.method), "comparing": False}
        self._setup = replace(saved.content if saved else FibonacciSetup(), **changes)

    def document(self, step: int) -> Document[FibonacciSetup]:
        return Document(self.scene, self._setup, step)

    def report(self, step: int) -> dict[str, object]:
        timeline = FibonacciTimeline(replace(self._setup, comparing=False))
        (now,), (end,) = timeline.state(step), timeline.state(timeline.length)
        assert end.latest
        return {
            "scene": "fibonacci",
            "n": end.tree.n,
            "method": end.tree.method,
            "base": end.tree.base,
            "value": end.latest.value,
            "calls": end.calls,
            "cache_hits": end.tree.cache_hits,
            "max_depth": end.tree.depth,
            "step": now.made,
            "stack": [frame.n for frame in now.stack],
        }


class FunctionRequest(Request):
    scene = "trace"

    def __init__(self, flags: Namespace, saved: Document[FunctionSetup] | None = None) -> None:
        super().__init__(flags, saved)
        if saved and flags.example:
            raise InputError(_("--example replaces a file. Leave out one or the other."))
        setup = saved.content if saved else _named(flags)
        typed = flags.input and flags.input.replace("\\n", "\n")
        code = replace(setup.code, **overrides(input=typed, seconds=flags.time_limit))
        self._setup = replace(setup, code=code, **overrides(memoize=flags.memoize))
        self.trust(flags, is_named=saved is None)
        has_window = not (flags.json or flags.list or flags.export or flags.save)
        if flags.table is not None:
            self._setup = replace(self._setup, table=flags.table, comparing=False)
        elif not saved and (
            flags.json or flags.list or flags.save or flags.step not in (None, END)
        ):
            self._setup = replace(self._setup, table="")
        self._table_asked = flags.table
        if not is_harmless(code):
            self.check_may_run(flags, code.name)
        if not has_window or saved is None:
            with errors_prefixed_with(code.name):
                outline(code.source)
            check_call(code.call or "0")

    def document(self, step: int) -> Document[FunctionSetup]:
        return Document(self.scene, self._setup, step)

    def report(self, step: int) -> dict[str, object]:
        run, ending = self._finished
        tree = run.tree
        whole = tree.counts(run.steps) if tree else Counts(0, 0, 0, 0)
        step = in_tree = min(step, self._timeline.length)
        if tree and (table := self._timeline.table):
            in_tree = tree.step_of_write(table, step - 1) if 0 < step <= table.writes else 0
        tables = [
            {"name": each.name, "shape": each.shape, "writes": each.writes}
            | ({"limit": limit} if (limit := run.recording.tables.limit) else {})
            for each in self._timeline.tables
        ]
        has_returned = tree and not (ending.has_crashed or tree.has_raised(tree.root))
        return {
            "scene": self.scene,
            "call": self._setup.code.call or (tree and tree.label(tree.root)),
            "outcome": ending.outcome,
            "value": ending.value,
            "error": self._timeline.failure or ending.error,
            "calls": whole.calls,
            "repeated": whole.repeated,
            "cache_hits": whole.hits,
            "max_depth": tree.max_depth if tree else 0,
            "output": run.recording.output,
            "step": step,
            "stack": [tree.label(call) for call in tree.open_after(in_tree)] if tree else [],
            **({"tables": tables} if tables else {}),
            **({"limit": ending.limit} if ending.limit else {}),
            **({"line": ending.line} if ending.line else {}),
            **({"call_returned": True} if ending.error and has_returned else {}),
            **({"generator": True} if ending.is_generator else {}),
        }

    def listing(self) -> Iterator[str]:
        run, ending = self._finished
        if reason := self._timeline.failure or ending.error:
            print_note(reason)
        tree = run.tree
        calls = tree.calls() if tree else ()
        return (
            "  " * min(each.depth, _DEEPEST_INDENT) + tree.label(each) for each in calls if tree
        )

    def check_run(self, timeline: Timeline[Any, Any]) -> None:
        assert isinstance(timeline, FunctionTimeline)
        if timeline.unknown:
            raise InputError(timeline.unknown)
        if self._table_asked and not (timeline.table or timeline.failure):
            names = ", ".join(dict.fromkeys(each.name for each in timeline.tables)) or "–"
            text = _("This run has no table named {name}. Its tables are: {names}.")
            raise InputError(text.format(name=self._table_asked, names=names))

    @cached_property
    def _timeline(self) -> FunctionTimeline:
        wanted = replace(self._setup, comparing=False)
        (timeline := FunctionTimeline(wanted, may_run=True)).compute()
        return timeline

    @cached_property
    def _finished(self) -> tuple[FunctionRun, RunEnding]:
        (run,) = self._timeline.runs
        assert run.ending
        self.check_run(self._timeline)
        if reason := self._timeline.why_no_cache:
            print_note(" ".join([reason, _("This is the run without a cache.")]))
        if self._timeline.table_limit:
            print_note(self._timeline.table_limit)
        if run.ending.is_generator or run.ending.needs_display:
            print_note(run.ending.advice)
        return run, run.ending


def _named(flags: Namespace) -> FunctionSetup:
    """With --example, or with no file, there is only the call after the flags."""
    if flags.example and flags.call is not None:
        raise InputError(_("--example replaces a file. Leave out one or the other."))
    if flags.example or flags.code is None:
        examples = function_examples()
        setup, call = examples[flags.example or next(iter(examples))].setup, flags.code
    else:
        setup, call = FunctionSetup(read_code(read_source(flags.code))), flags.call
    if call is None:
        return setup
    return FunctionSetup(replace(setup.code, call=" ".join(call.strip().splitlines())))


def _fibonacci_flags() -> list[Flag]:
    n = _("from the base to {most} (default {usual})")
    base = _("start from fib(1) = fib(2) = 1, the default, or from fib(0) = 0")
    return [
        Flag("n", "N", values.integer, n.format(most=LARGEST_N, usual=FibonacciSetup().n)),
        choice("--method", list(Method), _("how it is computed")),
        Flag("--base", "0|1", values.integer, base),
    ]


def _trace_flags() -> list[Flag]:
    names = function_examples()
    code = _("a Python file, which is run, or - for standard input")
    call = _("such as 'fib(5)'; with none, the file runs as a script")
    typed = _("what input() reads, with \\n between the lines")
    return [
        Flag("code", "FILE.py", str, code, is_for_open=False),
        Flag("call", "CALL", str, call, is_for_open=False),
        Flag("--example", "NAME", values.name_among(names), ", ".join(names)),
        Flag("--memoize", "", None, _("remember the results of the recursive functions")),
        Flag("--table", "NAME", str, _("make each write to this table a step")),
        Flag("--input", "TEXT", str, typed, takes_any_text=True),
    ]


FIBONACCI_COMMAND = Subcommand(
    FibonacciRequest.scene,
    N_("grow the Fibonacci call tree"),
    _fibonacci_flags,
    FibonacciRequest,
    ["10 --method memoized --json", "4 --speed fast --stage --export tree.gif"],
    has_list=False,
    runs_code=False,
)
TRACE_COMMAND = Subcommand(
    FunctionRequest.scene,
    N_("run a Python function, and grow its call tree"),
    _trace_flags,
    FunctionRequest,
    ["--example merge-sort --run", "--example partitions 'ways(6,4)' --memoize --json"],
)
