"""The child's entry point: it reads its request, and does that job within the limits."""

import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from game.student.recorder.channel import Channel
from game.student.recorder.confinement import confine
from game.student.recorder.protocol import STACK_BYTES, Job, Outcome


def main() -> NoReturn:
    def work() -> None:
        threading.stack_size(0)
        try:
            _job(request["job"])(channel, request)
        except Exception as error:  # a job catches those of the user's code
            channel.finish(outcome=Outcome.RAISED, crashed=True, ours=True, error=f"{error!r:.200}")

    channel = Channel()
    request = channel.greet()
    confine(channel, Path(request["scratch"]))
    channel.keep_sending()
    threading.stack_size(STACK_BYTES)
    join = (running := threading.Thread(target=work)).join  # before a trace replaces it
    running.start()
    join()
    os._exit(1)


def _job(name: str) -> Callable[[Channel, dict[str, Any]], None]:
    """Imports only what this job needs, so that it starts sooner."""
    if name == Job.TRACE:
        from game.student.recorder.tracing import trace

        return trace
    if name == Job.RUN_SOLVER:
        from game.student.recorder.solvers.jobs import run_solver

        return run_solver
    from game.student.recorder.searches.jobs import check_search, watch_search

    return check_search if name == Job.CHECK_SEARCH else watch_search
