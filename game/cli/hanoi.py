"""`stepwell hanoi`."""

from argparse import Namespace
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from game.algorithms.hanoi.calls import run
from game.algorithms.hanoi.puzzle import Puzzle
from game.algorithms.hanoi.rules import Rule, peg_name
from game.algorithms.hanoi.setup import HanoiSetup
from game.algorithms.hanoi.solver import Solver
from game.cli.request import Request
from game.playback.hanoi import HanoiTimeline

if TYPE_CHECKING:
    from game.scenes.manager import SceneManager
    from game.scenes.shell.workbench import Workbench


class HanoiRequest(Request):
    def __init__(self, flags: Namespace) -> None:
        self._puzzle = Puzzle.written(
            flags.start, flags.goal, flags.disks, flags.pegs, Rule(flags.rule)
        )

    def report(self, step: int) -> dict[str, object]:
        puzzle, timeline = self._puzzle, HanoiTimeline(HanoiSetup(self._puzzle, watching=True))
        timeline.compute()
        step = min(step, timeline.length)
        return {
            "scene": "hanoi",
            "disks": puzzle.disks,
            "pegs": puzzle.pegs,
            "rule": puzzle.rule,
            "from": str(puzzle.start),
            "to": str(puzzle.goal),
            "length": timeline.length,
            "optimal": timeline.solver.is_shortest(puzzle.start),
            "step": step,
            "position": str(timeline.state(step)),
        }

    def listing(self) -> Iterator[str]:
        # Scripts read these lines, so they are the same in every language.
        start = self._puzzle.start
        for _before, (disk, source, target), _stack in run(Solver(self._puzzle).plan(start), start):
            yield f"Move disk {disk} from {peg_name(source)} to {peg_name(target)}"

    def open_in(self, scenes: "SceneManager", under_way: bool) -> "Workbench[Any]":
        scenes.hanoi.open(HanoiSetup(self._puzzle, watching=under_way))
        return scenes.hanoi
