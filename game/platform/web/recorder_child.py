"""The recorder in its worker, which has no threads and a small stack."""

import functools
import importlib.util
import json
import os
import random
import signal
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from game.student.recorder import tracing  # noqa: F401 (a ready worker has every job loaded)
from game.student.recorder.jobs import do_job
from game.student.recorder.protocol import MOST_MEMORY, Channel, Limit, Outcome
from game.student.recorder.searches import jobs as _searches  # noqa: F401
from game.student.recorder.solvers import jobs as _solvers  # noqa: F401

_MOST_IN_A_BATCH = 500  # events, so that Stepwell reads a batch in a small part of a frame
_SCRATCH = "/scratch"


class _Messages(Channel):
    """`page/worker.js` raises SIGINT 20 times a second, which stands in for a thread."""

    def __init__(self, send: Callable[[str], object], memory: Callable[[], int]) -> None:
        super().__init__()
        self._post, self._memory = send, memory
        self._encode = json.JSONEncoder(separators=(",", ":")).encode
        self._watchers: list[Callable[[], object]] = [self.flush]
        self._is_sending = self._is_watching = False
        signal.signal(signal.SIGINT, self._watch)

    def keep_calling(self, watcher: Callable[[], object]) -> None:
        self._watchers.append(watcher)

    def flush(self) -> None:
        self._is_sending = True
        try:
            while self.events or self.output:
                events, output = self.events[:_MOST_IN_A_BATCH], self.output[:]
                self._post(self._encode({"events": events, "output": "".join(output)}))
                del self.events[: len(events)], self.output[: len(output)]
        finally:
            self._is_sending = False

    def finish(self, **ending: object) -> NoReturn:
        self._is_watching = True
        self.flush()
        self._post(self._encode({"end": ending}))
        os._exit(0)

    def _watch(self, *_signal: object) -> None:
        if self._is_sending or self._is_watching:
            return
        self._is_watching = True
        try:
            if self._memory() > MOST_MEMORY:
                self.finish(outcome=Outcome.LIMIT, limit=Limit.MEMORY)
            for watcher in self._watchers:
                watcher()
        except RecursionError:  # the code is at its limit, and will raise that by itself
            pass
        finally:
            self._is_watching = False


def main(
    request: str,
    send: Callable[[str], object],
    memory: Callable[[], int],
    start_ticking: Callable[[], object],
) -> NoReturn:
    Path(_SCRATCH).mkdir()
    random.seed()  # every worker starts from one copy of the memory
    importlib.invalidate_caches()
    _run_threads_at_once()
    _cache_in_python()
    channel = _Messages(send, memory)
    start_ticking()
    do_job(channel, json.loads(request) | {"scratch": _SCRATCH})
    os._exit(1)


def _run_threads_at_once() -> None:
    """Many programs start one thread, only for its larger stack."""

    def start(thread: threading.Thread) -> None:
        try:
            thread.run()
        except BaseException as error:
            threading.excepthook(threading.ExceptHookArgs([type(error), error, None, thread]))

    methods: dict[str, Any] = {"start": start, "join": lambda thread, timeout=None: None}
    for name, method in methods.items():
        setattr(threading.Thread, name, method)
    vars(threading).update(stack_size=lambda size=0: 0)


def _cache_in_python() -> None:
    """Recursion through the C version of `lru_cache` fills the browser's stack in 450 calls."""
    assert functools.__spec__ and functools.__spec__.loader
    accelerator, plain = (
        sys.modules["_functools"],
        importlib.util.module_from_spec(functools.__spec__),
    )
    sys.modules["_functools"] = None  # type: ignore[assignment]
    functools.__spec__.loader.exec_module(plain)
    sys.modules["_functools"] = accelerator
    vars(functools).update(_lru_cache_wrapper=plain._lru_cache_wrapper)
