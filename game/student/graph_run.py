"""Runs a user's search once on a graph, in a child process."""

from collections.abc import Sequence

from game.core.i18n import N_, _
from game.student.code import OwnCode
from game.student.graph_report import about_offence
from game.student.recorder.protocol import JobKind
from game.student.runner import Ending, trouble
from game.student.trial import Trial, missing_import

_MISFITS = {
    "one_way": N_("This graph has a one-way edge, but your code makes every edge go both ways."),
    "start": N_("Your search takes no start, so it can only start at the first node."),
    "goal": N_("Your search needs a goal."),
}


class GraphRun:
    """It starts at once. Call `trial.read` until it is over. Nodes are indexes of `names`."""

    def __init__(
        self,
        code: OwnCode,
        names: Sequence[str],
        arcs: Sequence[tuple[int, int, float]],
        start: int,
        goal: int | None,
        h: Sequence[float] = (),
    ) -> None:
        """Arcs are one-way, in the order in which neighbours are given."""
        self._code, self._names = code, names
        graph = list(names), list(arcs), start, goal, list(h)
        self.trial = Trial(code, JobKind.RUN_ON_GRAPH, lambda _event: None, graph=graph)

    @property
    def is_over(self) -> bool:
        return self.trial.ending is not None

    @property
    def order(self) -> list[int]:
        """Returns the nodes that it listed, or else those whose neighbours it looked up."""
        return list(self._ending.get("order", ()))

    @property
    def path(self) -> list[int] | None:
        return self._ending.get("path")

    @property
    def distances(self) -> dict[int, float]:
        return dict(self._ending.get("distances", ()))

    @property
    def failure(self) -> str | None:
        ending, calling, seconds = self._ending, self.trial.calling, self._code.seconds
        if self.trial.refusal:
            return self.trial.refusal.text
        if "misfit" in ending:
            return _(_MISFITS[ending["misfit"]])
        if "offence" in ending:
            return about_offence(ending["offence"], [self._names[at] for at in ending["nodes"]])
        missing = missing_import(calling.traits, seconds) if calling and "error" in ending else None
        return missing.text if missing else trouble(ending, seconds)

    @property
    def _ending(self) -> Ending:
        return self.trial.ending or {}
