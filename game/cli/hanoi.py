"""`stepwell hanoi`."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from game.algorithms.hanoi.rules import PEGS, peg_name
from game.algorithms.hanoi.setup import HanoiSetup
from game.algorithms.hanoi.solver import solve
from game.cli.request import Request
from game.playback.hanoi import HanoiTimeline

if TYPE_CHECKING:
    from game.scenes.manager import SceneManager
    from game.scenes.shell.workbench import Workbench


class HanoiRequest(Request):
    def __init__(self, flags: Namespace) -> None:
        self._setup = HanoiSetup(flags.disks, watching=True)
        self._rule = flags.rule

    def report(self, step: int) -> dict[str, object]:
        setup, timeline = self._setup, HanoiTimeline(self._setup)
        step = min(step, timeline.length)
        return {
            "scene": "hanoi",
            "disks": setup.disks,
            "pegs": PEGS,
            "rule": self._rule,
            "from": str(setup.start),
            "to": str(setup.goal),
            "length": timeline.length,
            "optimal": timeline.length == setup.shortest,
            "step": step,
            "position": str(timeline.state(step)),
        }

    def listing(self) -> Iterator[str]:
        # Scripts read these lines, so they are the same in every language.
        for solved in solve(self._setup.start, self._setup.goal_peg):
            disk, source, target = solved.move
            yield f"Move disk {disk} from {peg_name(source)} to {peg_name(target)}"

    def open_in(self, scenes: "SceneManager", under_way: bool) -> "Workbench[HanoiSetup]":
        scenes.hanoi.open(replace(self._setup, watching=under_way))
        return scenes.hanoi
