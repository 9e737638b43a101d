"""The `stepwell fibonacci` command."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from game.core.document import Document
from game.core.errors import InputError
from game.core.files.source import errors_prefixed_with, read_source
from game.core.i18n import _
from game.core.terminal import print_note
from game.recursion.recorded_tree import Counts
from game.recursion.run import Ending, Run
from game.recursion.setup import FunctionSetup
from game.student.files import function_examples, is_harmless, read_python
from game.student.outline import check_call, outline
from game.subjects.calls.model.fibonacci import FibonacciSetup, Method
from game.subjects.calls.model.fibonacci_steps import FibonacciTimeline
from game.subjects.calls.model.function import FunctionTimeline
from game.workbench.request import Request, overrides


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


_DEEPEST_INDENT = 2000  # levels


class TraceRequest(Request):
    scene = "trace"

    def __init__(self, flags: Namespace, saved: Document[FunctionSetup] | None = None) -> None:
        super().__init__(flags, saved)
        if saved and flags.example:
            raise InputError(_("--example replaces a file. Leave out one or the other."))
        setup = saved.content if saved else _named(flags)
        typed = flags.input and flags.input.replace("\\n", "\n")
        changes = overrides(memoize=flags.memoize, input=typed, seconds=flags.time_limit)
        self._setup = replace(setup, **changes)
        self.is_trusted = saved is None or flags.trust
        has_window = not (flags.json or flags.list or flags.export or flags.save)
        if not is_harmless(self._setup):
            self.check_may_run(flags, setup.name)
        if not has_window or saved is None:
            with errors_prefixed_with(setup.name):
                outline(setup.source)
            check_call(setup.call or "0")

    def document(self, step: int) -> Document[FunctionSetup]:
        return Document(self.scene, self._setup, step)

    def report(self, step: int) -> dict[str, object]:
        run, ending = self._finished
        tree = run.tree
        whole, step = tree.counts(run.steps) if tree else Counts(0, 0, 0, 0), min(step, run.steps)
        has_returned = tree and not (ending.has_crashed or tree.has_raised(tree.root))
        return {
            "scene": self.scene,
            "call": self._setup.call or (tree and tree.label(tree.root)),
            "outcome": ending.outcome,
            "value": ending.value,
            "error": self._timeline.failure or ending.error,
            "calls": whole.calls,
            "repeated": whole.repeated,
            "cache_hits": whole.hits,
            "max_depth": tree.max_depth if tree else 0,
            "output": run.recording.output,
            "step": step,
            "stack": [tree.label(call) for call in tree.open_after(step)] if tree else [],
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

    @cached_property
    def _timeline(self) -> FunctionTimeline:
        wanted = replace(self._setup, comparing=False)
        (timeline := FunctionTimeline(wanted, may_run=True)).compute()
        return timeline

    @cached_property
    def _finished(self) -> tuple[Run, Ending]:
        (run,) = self._timeline.runs
        assert run.ending
        if unknown := self._timeline.unknown:
            raise InputError(unknown)
        if reason := self._timeline.why_no_cache:
            print_note(" ".join([reason, _("This is the run without a cache.")]))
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
        setup, call = read_python(read_source(flags.code)), flags.call
    return setup if call is None else replace(setup, call=" ".join(call.strip().splitlines()))
