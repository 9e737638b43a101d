"""The job that records a call tree: it loads the user's file, and runs it or one call in it."""

import ast
import atexit
import builtins
import functools
import gc
import io
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import GeneratorType
from typing import Any, NoReturn

from game.student.recorder.environment import (
    Streams,
    error_details,
    error_line,
    forget_modules,
    modules_in,
    new_module,
    prepare,
)
from game.student.recorder.instrument import DEFINE_HOOK, LINE_HOOK, WAY_HOOK, instrument
from game.student.recorder.loading import LINES_FOR_A_STATEMENT, Loader, Omission, statements_needed
from game.student.recorder.memos import STORE_HOOK, habits_of
from game.student.recorder.protocol import MOST_CALLS, STACK_BYTES, Channel, Limit, Outcome
from game.student.recorder.recorder import Recorder
from game.student.recorder.syntax import CallGraph, parse
from game.student.recorder.table_syntax import TABLE_HOOK, watch_tables
from game.student.recorder.tables import TableWatcher

_FRAMES_FOR_A_CALL = 6  # ours, a cache's, a comprehension's and the user's own
_DEEPEST_ON_A_SMALL_STACK = 2000  # calls
_BUFFERED = io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom


def trace(channel: Channel, request: dict[str, Any]) -> None:
    _TraceJob(channel, request).run()


class _TraceJob:
    def __init__(self, channel: Channel, request: dict[str, Any]) -> None:
        self._request, self._name = request, request["name"]
        self._tree = parse(request["source"], self._name)
        graph = CallGraph(self._tree)
        recursive = graph.recursive if request["memoize"] else set()
        remembered = {at for at, each in enumerate(graph.functions) if each.name in recursive}
        hidden = {at for at, each in enumerate(graph.functions) if each.name in request["hidden"]}
        self._recorder = Recorder(channel, habits_of(graph), remembered, hidden)
        self._channel, self._recursive = channel, graph.recursive
        self._streams = Streams(channel, request, self._recorder.print)
        self._errors: list[BaseException] = []  # that ended a thread; the main one's comes first

    def run(self) -> NoReturn:
        prepare(self._request)
        if folder := self._request["folder"]:
            sys.path.insert(0, folder)
            forget_modules(modules_in(Path(folder)))
        _add_hooks(self._recorder, self._errors.append)
        names = new_module(self._request)
        self._streams.open()
        if self._request["call"]:
            self._call(names)
        self._script(names)

    def _script(self, names: dict[str, Any]) -> NoReturn:
        recorder, pause = self._recorder, _final_pause(self._tree)
        self._instrument()
        code = compile(self._tree, self._name, "exec")
        self._record(lambda: exec(code, names))
        atexit._run_exitfuncs()
        # Python now writes out the files that the script left open.
        for file in (each for each in gc.get_objects() if type(each) in _BUFFERED):
            with suppress(Exception):
                file.flush()
        self._streams.flush()
        for error in self._errors:
            line = error_line(error, self._name)
            is_pause = isinstance(error, EOFError) and line == pause
            if not (is_pause or (isinstance(error, SystemExit) and error.code in (None, 0))):
                self._finish_raised(error, line, value=recorder.largest_value)
        recorder.finish(outcome=Outcome.RETURNED, value=recorder.largest_value)

    def _call(self, names: dict[str, Any]) -> NoReturn:
        recorder, call = self._recorder, ast.parse(self._request["call"], "<call>", "eval")
        loader = self._load(call, names)
        self._streams.open()  # the call reads the input from its start too
        value = self._record(lambda: eval(compile(call, "<call>", "eval"), names))
        if is_generator := isinstance(value, GeneratorType):
            value = self._record(functools.partial(list, value))
        for error in self._errors:
            if omission := loader.cause_of(error):
                line = error_line(omission.error, self._name)
                self._finish_raised(omission.error, line or omission.statement.lineno)
            line = error_line(error, self._name)
            is_unknown = isinstance(error, NameError | AttributeError) and not line
            self._finish_raised(error, line, unknown=is_unknown)
        text = recorder.quietly(recorder.describer.in_full, value, lines=10**6)
        recorder.finish(outcome=Outcome.RETURNED, value=text, generator=is_generator)

    def _load(self, call: ast.Expression, names: dict[str, Any]) -> Loader:
        """Passes over the statements that fail, never end or ask for input."""
        kept, loader = statements_needed(self._tree, call), Loader(self._tree, self._name)
        self._instrument()
        for statement in kept:
            try:
                code = loader.compiled(statement)
                self._recorder.quietly(exec, code, names, lines=LINES_FOR_A_STATEMENT)
            except BaseException as error:
                if isinstance(error, Exception):
                    loader.omissions.append(Omission(statement, error))
        self._streams.flush()
        self._errors.clear()
        return loader

    def _instrument(self) -> None:
        sites = watch_tables(self._tree, self._recursive)
        self._tables = TableWatcher(self._channel, self._recorder, sites)
        vars(builtins).update({TABLE_HOOK: self._tables.watch, WAY_HOOK: self._tables.visit})
        instrument(self._tree)

    def _record(self, action: Callable[[], object]) -> Any:
        """Runs it, and then waits for the threads that it started, as Python does."""
        self._recorder.is_recording, value = True, None
        try:
            value = action()
        except MemoryError:
            self._recorder.finish(outcome=Outcome.LIMIT, limit=Limit.MEMORY)
        except BaseException as error:
            self._errors.insert(0, error)
        with suppress(KeyError):  # its idle threads wait to be told
            sys.modules["concurrent.futures.thread"]._python_exit()
        ours = threading.main_thread(), threading.current_thread()
        while going := [t for t in threading.enumerate() if not t.daemon and t not in ours]:
            going[0].join()
        self._streams.flush()
        self._tables.send_ways_back()
        return value

    def _finish_raised(self, error: BaseException, line: int | None, **more: object) -> NoReturn:
        details = self._recorder.quietly(error_details, error, self._recorder.describer)
        self._recorder.finish(outcome=Outcome.RAISED, line=line, **details, **more)


def _final_pause(node: Any) -> int:
    """Returns the line of an `input()` that only keeps a console open at the end, or else 0."""
    while isinstance(node, ast.Module | ast.If) and node.body:
        node = node.body[-1]
    match node:
        case ast.Expr(ast.Call(ast.Name("input"))):
            return node.lineno
    return 0


def _add_hooks(recorder: Recorder, note_error: Callable[[BaseException], object]) -> None:
    vars(builtins).update({LINE_HOOK: recorder.line, DEFINE_HOOK: recorder.define})
    vars(builtins)[STORE_HOOK] = recorder.store
    set_real_limit, real_cache = sys.setrecursionlimit, functools.lru_cache
    set_real_stack, real_join = threading.stack_size, threading.Thread.join

    def set_limit(limit: int) -> None:
        recorder.recursion_limit = limit
        set_real_limit(_FRAMES_FOR_A_CALL * min(max(limit, 1000), MOST_CALLS + 1000))
        # A recorded call takes more of a thread's stack than a plain one.
        set_real_stack(STACK_BYTES * (limit > _DEEPEST_ON_A_SMALL_STACK))

    def lru_cache(maxsize: Any = 128, typed: bool = False) -> Any:
        if callable(maxsize):
            return recorder.cached(real_cache(maxsize), maxsize)
        return lambda function: recorder.cached(real_cache(maxsize, typed)(function), function)

    def join(thread: threading.Thread, timeout: float | None = None) -> None:
        with recorder.following(thread.ident if timeout is None else None):
            real_join(thread, timeout)

    def thread_failed(failure: Any) -> None:
        if not isinstance(failure.exc_value, SystemExit):
            note_error(failure.exc_value)

    set_limit(recorder.recursion_limit)
    vars(sys).update(
        setrecursionlimit=set_limit, getrecursionlimit=lambda: recorder.recursion_limit
    )
    vars(functools).update(lru_cache=lru_cache)
    vars(threading).update(stack_size=lambda size=0: 0, excepthook=thread_failed)
    threading.Thread.join = join  # type: ignore[assignment, method-assign]
