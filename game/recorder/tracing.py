"""The job that records a call tree: it loads the user's file, and runs it or one call in it."""

import ast
import builtins
import functools
import io
import sys
import traceback
from contextlib import suppress
from types import FrameType
from typing import Any, NoReturn

from game.recorder.channel import Channel
from game.recorder.definitions import definitions, recursive_names
from game.recorder.environment import compiled, module_name, new_module, prepare
from game.recorder.instrument import DEFINE_HOOK, LINE_HOOK, instrument
from game.recorder.protocol import MOST_CALLS, Limit, Outcome
from game.recorder.recorder import Recorder
from game.recorder.selection import statements_needed

_LINES_FOR_A_STATEMENT = 2_000_000  # while the definitions load
_FRAMES_FOR_A_CALL = 6  # ours, a cache's, a comprehension's and the user's own


def trace(channel: Channel, request: dict[str, Any]) -> None:
    name, source = request["name"], request["source"]
    tree = ast.parse(source, name)
    call = ast.parse(request["call"], "<call>", "eval") if request["call"] else None
    kept = statements_needed(tree, call) if call else []
    recursive = recursive_names(tree) if request["memoize"] else set()
    functions = enumerate(definitions(tree))
    recorder = Recorder(channel, {number for number, each in functions if each.name in recursive})
    instrument(tree)
    prepare(request, recorder.print)
    _add_hooks(recorder)
    names = new_module(request, module_name(request) if call else "__main__")
    try:
        sys.stdin = io.TextIOWrapper(io.BytesIO(request["input"].encode(errors="replace")), "utf-8")
        _load(recorder, kept, name, names)
        with suppress(ValueError, OSError):  # the call reads the input from its start too
            sys.stdin.seek(0)
        code = compile(call, "<call>", "eval") if call else compiled(tree.body, name)
        recorder.is_recording = True
        value = eval(code, names)
    except MemoryError:
        recorder.finish(outcome=Outcome.LIMIT, limit=Limit.MEMORY)
    except BaseException as error:
        _finish_after(error, recorder, name, is_script=call is None)
    describe = recorder.describer.in_full
    text = recorder.quietly(describe, value, lines=10**6) if call else recorder.largest_value
    recorder.finish(outcome=Outcome.RETURNED, value=text)


def _add_hooks(recorder: Recorder) -> None:
    vars(builtins).update({LINE_HOOK: recorder.line, DEFINE_HOOK: recorder.define})
    set_real_limit, real_cache = sys.setrecursionlimit, functools.lru_cache

    def set_limit(limit: int) -> None:
        recorder.recursion_limit = limit
        set_real_limit(_FRAMES_FOR_A_CALL * min(max(limit, 1000), MOST_CALLS + 1000))

    def lru_cache(maxsize: Any = 128, typed: bool = False) -> Any:
        if callable(maxsize):
            return recorder.cached(real_cache(maxsize), maxsize)
        return lambda function: recorder.cached(real_cache(maxsize, typed)(function), function)

    set_limit(recorder.recursion_limit)
    vars(sys).update(
        setrecursionlimit=set_limit, getrecursionlimit=lambda: recorder.recursion_limit
    )
    vars(functools).update(lru_cache=lru_cache)


def _load(recorder: Recorder, kept: list[ast.stmt], name: str, names: dict[str, Any]) -> None:
    """Runs statements one by one, passing over those that fail, never end or ask for input."""
    for statement in kept:
        with suppress(BaseException):
            code = compiled([statement], name)
            recorder.quietly(exec, code, names, lines=_LINES_FOR_A_STATEMENT)


def _finish_after(error: BaseException, recorder: Recorder, name: str, is_script: bool) -> NoReturn:
    frames = [frame for frame, _line in traceback.walk_tb(error.__traceback__)]
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if _is_in(frame, name)]
    was_in_a_call = any(frame.f_code.co_name == "recorded" for frame in frames)
    ran_out_of_input = isinstance(error, EOFError) and recorder.calls and not was_in_a_call
    if is_script and (isinstance(error, SystemExit) or ran_out_of_input):
        recorder.finish(outcome=Outcome.RETURNED, value=recorder.largest_value)
    text = recorder.quietly(recorder.describer.error, error)
    is_unknown = isinstance(error, NameError | AttributeError) and not (is_script or lines)
    recorder.finish(
        outcome=Outcome.RAISED, error=text, line=lines[-1] if lines else None, unknown=is_unknown
    )


def _is_in(frame: FrameType, name: str) -> bool:
    return frame.f_code.co_filename == name
