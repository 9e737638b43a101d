"""Does the job that a request names. A platform calls this, apart from the window."""

from collections.abc import Callable
from typing import Any

from game.student.recorder.protocol import Channel, JobKind, Outcome


def do_job(channel: Channel, request: dict[str, Any]) -> None:
    try:
        _job(request["job"])(channel, request)
    except Exception as error:  # a job catches those of the user's code
        channel.finish(outcome=Outcome.RAISED, crashed=True, ours=True, error=f"{error!r:.200}")


def _job(name: str) -> Callable[[Channel, dict[str, Any]], None]:
    """Imports only what this job needs, so that it starts sooner."""
    if name == JobKind.TRACE:
        from game.student.recorder.tracing import trace

        return trace
    if name == JobKind.RUN_SOLVER:
        from game.student.recorder.solvers.jobs import run_solver

        return run_solver
    if name == JobKind.CHECK_FUNCTION:
        from game.student.recorder.functions.jobs import check_function

        return check_function
    if name == JobKind.RUN_ON_GRAPH:
        from game.student.recorder.graphs.jobs import run_on_graph

        return run_on_graph
    from game.student.recorder.searches.jobs import check_search, watch_search

    return check_search if name == JobKind.CHECK_SEARCH else watch_search
