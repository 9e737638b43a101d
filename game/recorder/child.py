"""The child's entry point: it reads its request, and does that job within the limits."""

import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from game.recorder.channel import Channel
from game.recorder.confinement import confine
from game.recorder.protocol import Job

_STACK_BYTES = 250 << 20


def main() -> NoReturn:
    channel = Channel()
    request = channel.greet()
    confine(channel, Path(request["working_folder"]), _STACK_BYTES)
    channel.keep_sending()
    threading.stack_size(_STACK_BYTES)
    (running := threading.Thread(target=_job(request["job"]), args=(channel, request))).start()
    threading.stack_size(0)
    running.join()
    os._exit(1)


def _job(name: str) -> Callable[[Channel, dict[str, Any]], None]:
    """Imports only what this job needs, so that it starts sooner."""
    if name == Job.TRACE:
        from game.recorder.tracing import trace

        return trace
    if name == Job.RUN_SOLVER:
        from game.recorder.solvers.jobs import run_solver

        return run_solver
    from game.recorder.searches.jobs import check_search, watch_search

    return check_search if name == Job.CHECK_SEARCH else watch_search
