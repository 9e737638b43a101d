"""The `stepwell fibonacci` command."""

from argparse import Namespace
from dataclasses import replace

from game.algorithms.fibonacci.setup import FibonacciSetup, Method
from game.cli.request import Request, overrides
from game.playback.document import Document
from game.playback.fibonacci import FibonacciTimeline


class FibonacciRequest(Request):
    scene = "fibonacci"

    def __init__(self, flags: Namespace, saved: Document[FibonacciSetup] | None = None) -> None:
        super().__init__(flags, saved)
        changes = overrides(n=flags.n, base=flags.base)
        if flags.method:
            changes |= {"method": Method(flags.method), "comparing": False}
        self._setup = replace(saved.content if saved else FibonacciSetup(), **changes)

    def document(self, step: int) -> Document[FibonacciSetup]:
        return Document(self.scene, self._setup, step)

    def report(self, step: int) -> dict[str, object]:
        timeline = FibonacciTimeline(replace(self._setup, comparing=False))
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
