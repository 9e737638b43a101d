"""`stepwell fibonacci`."""

from argparse import Namespace
from typing import TYPE_CHECKING

from game.algorithms.fibonacci.recursion import Return
from game.algorithms.fibonacci.setup import FibonacciSetup
from game.cli.request import Request
from game.playback.fibonacci import FibonacciTimeline

if TYPE_CHECKING:
    from game.scenes.manager import SceneManager
    from game.scenes.shell.workbench import Workbench


class FibonacciRequest(Request):
    def __init__(self, flags: Namespace) -> None:
        self._setup = FibonacciSetup(flags.n, flags.base)
        self._method = flags.method

    def report(self, step: int) -> dict[str, object]:
        setup, timeline = self._setup, FibonacciTimeline(self._setup)
        step = min(step, timeline.length)
        last = timeline.step(timeline.length - 1)
        assert isinstance(last, Return)
        return {
            "scene": "fibonacci",
            "n": setup.n,
            "method": self._method,
            "base": setup.base,
            "value": last.value,
            "calls": setup.calls(setup.n),
            "cache_hits": 0,  # plain recursion has no cache
            "max_depth": setup.depth,
            "step": step,
            "stack": [frame.n for frame in timeline.state(step).stack],
        }

    def open_in(self, scenes: "SceneManager", under_way: bool) -> "Workbench[FibonacciSetup]":
        scenes.fibonacci.edit(self._setup)
        return scenes.fibonacci
