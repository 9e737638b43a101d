"""The recorder's process: its pipes, its limits, and the thread that runs the user's code."""

import json
import os
import shutil
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from time import sleep  # by name, because a check replaces time.sleep
from typing import Any, NoReturn

from game.student.recorder.jobs import do_job
from game.student.recorder.protocol import MOST_MEMORY, STACK_BYTES, Channel

_CALLS_EVERY = 0.05  # seconds
_MOST_IN_A_BATCH = 500  # events, so that Stepwell reads a batch in a small part of a frame


class _Pipes(Channel):
    """Nothing that the user prints or reads can reach them."""

    def __init__(self) -> None:
        super().__init__()
        self.requests = os.fdopen(os.dup(0), "rb")
        self.replies = os.fdopen(os.dup(1), "wb")
        nowhere = os.open(os.devnull, os.O_RDWR)
        for descriptor in 0, 1, 2:
            os.dup2(nowhere, descriptor)
        self._lock = threading.RLock()
        self._encode = json.JSONEncoder(separators=(",", ":")).encode

    def greet(self) -> dict[str, Any]:
        """Sends this process's id, and returns the request."""
        self._send(os.getpid())
        request: dict[str, Any] = json.loads(self.requests.readline())
        return request

    def keep_calling(self, watcher: Callable[[], object]) -> None:
        def repeat() -> None:
            while True:
                sleep(_CALLS_EVERY)
                watcher()

        threading.Thread(target=repeat, daemon=True).start()

    def flush(self) -> None:
        with self._lock:
            while self.events or self.output:
                events, output = self.events[:_MOST_IN_A_BATCH], self.output[:]
                del self.events[: len(events)], self.output[: len(output)]
                self._send({"events": events, "output": "".join(output)})

    def finish(self, **ending: object) -> NoReturn:
        with self._lock:
            self.flush()
            self._send({"end": ending})
            os._exit(0)

    def _send(self, value: object) -> None:
        self.replies.write(self._encode(value).encode() + b"\n")
        self.replies.flush()


def main() -> NoReturn:
    def work() -> None:
        threading.stack_size(0)
        do_job(channel, request)

    channel = _Pipes()
    request = channel.greet()
    _confine(channel, Path(request["scratch"]))
    channel.keep_calling(channel.flush)
    threading.stack_size(STACK_BYTES)
    join = (running := threading.Thread(target=work)).join  # before a trace replaces it
    running.start()
    join()
    os._exit(1)


def _confine(channel: _Pipes, folder: Path) -> None:
    """Starts a guard process. The user's code can't delay it, as it could a thread.

    Windows uses a job instead.
    """
    if sys.platform != "win32":
        import resource

        if os.getpgrp() != os.getpid():  # the guard ends this whole group, so it must be our own
            os.setsid()
        if os.fork() == 0:
            _guard(channel, folder)
        with suppress(ValueError, OSError):  # macOS doesn't enforce it
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY + STACK_BYTES,) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    channel.requests.close()


def _guard(channel: _Pipes, folder: Path) -> None:
    """Waits for Stepwell to close its pipe. It then ends the child, and all that that started."""
    if sys.platform != "win32":
        try:
            channel.replies.close()
            channel.requests.read()
            shutil.rmtree(folder, ignore_errors=True)
        finally:
            os.killpg(0, signal.SIGKILL)
