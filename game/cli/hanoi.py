"""The `stepwell hanoi` command."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace

from game.algorithms.hanoi.calls import run
from game.algorithms.hanoi.puzzle import Puzzle
from game.algorithms.hanoi.rules import Move, Position, Rule, peg_name
from game.algorithms.hanoi.setup import Attempt, Game, HanoiSetup
from game.algorithms.hanoi.solver import Solver
from game.cli.request import Request, overrides
from game.i18n import _
from game.playback.document import Document
from game.playback.hanoi import HanoiTimeline


class HanoiRequest(Request):
    scene = "hanoi"

    def __init__(self, flags: Namespace, saved: Document[Game] | None = None) -> None:
        self._puzzle = puzzle_for(flags, saved.content.setup.puzzle if saved else None)
        kept = saved if saved and saved.content.setup.puzzle == self._puzzle else None
        super().__init__(flags, kept)
        if saved and not kept and saved.content.setup.played:
            self.notes.append(_("This is another puzzle, so the saved moves are left out."))
        self._game = kept.content if kept else Game(HanoiSetup(self._puzzle), Attempt())
        self._wants_a_run = flags.run or (flags.export and flags.export.suffix.lower() == ".gif")

    def document(self, step: int) -> Document[Game]:
        """Returns the game. If a step or a run is wanted and no move is saved, the solver plays."""
        setup, attempt = self._game
        if not setup.played and (step or self._wants_a_run):
            setup = replace(setup, watching=True)
        return Document(self.scene, Game(setup, attempt), step)

    def report(self, step: int) -> dict[str, object]:
        puzzle, timeline = self._puzzle, HanoiTimeline(self.document(step).content.setup)
        timeline.compute()
        step = min(step, timeline.length)
        return puzzle_report(puzzle) | {
            "length": timeline.solver.plan(puzzle.start).length,
            "optimal": timeline.solver.is_shortest(puzzle.start),
            "step": step,
            "position": str(timeline.state(step)),
        }

    def listing(self) -> Iterator[str]:
        start = self._puzzle.start
        return (move_line(each.move) for each in run(Solver(self._puzzle).plan(start), start))


def move_line(move: Move) -> str:
    """Scripts read these lines, so they are the same in every language."""
    return f"Move disk {move.disk} from {peg_name(move.source)} to {peg_name(move.target)}"


def puzzle_report(puzzle: Puzzle) -> dict[str, object]:
    return {
        "scene": "hanoi",
        "disks": puzzle.disks,
        "pegs": puzzle.pegs,
        "rule": puzzle.rule,
        "from": str(puzzle.start),
        "to": str(puzzle.goal),
    }


def puzzle_for(flags: Namespace, saved: Puzzle | None) -> Puzzle:
    start, goal, rule = vars(flags)["from"], flags.to, flags.rule and Rule(flags.rule)
    given = overrides(start=start, goal=goal, disks=flags.disks, pegs=flags.pegs, rule=rule)
    if saved is None:
        return Puzzle.parse(**given)
    kept = overrides(start=_short_text(saved.start), pegs=saved.pegs, rule=saved.rule)
    if saved.goal.tower_peg() != saved.pegs - 1:  # otherwise the goal stays the last peg
        kept["goal"] = _short_text(saved.goal)
    if max(len(start or ""), len(goal or "")) <= 1:
        kept["disks"] = saved.disks
    return Puzzle.parse(**kept | given)


def _short_text(position: Position) -> str:
    """Returns a position as text. A tower is one letter, which suits any number of disks."""
    return str(position)[: None if position.tower_peg() is None else 1]
