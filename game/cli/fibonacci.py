"""`stepwell fibonacci`."""

from argparse import Namespace
from typing import TYPE_CHECKING

from game.algorithms.fibonacci.setup import FibonacciSetup, Method
from game.cli.request import Request
from game.playback.fibonacci import FibonacciTimeline

if TYPE_CHECKING:
    from game.scenes.manager import SceneManager
    from game.scenes.shell.workbench import Workbench


class FibonacciRequest(Request):
    def __init__(self, flags: Namespace) -> None:
        self._setup = FibonacciSetup(flags.n, flags.base, Method(flags.method))

    def report(self, step: int) -> dict[str, object]:
        timeline = FibonacciTimeline(self._setup)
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

    def open_in(self, scenes: "SceneManager", under_way: bool) -> "Workbench[FibonacciSetup]":
        scenes.fibonacci.edit(self._setup)
        return scenes.fibonacci
