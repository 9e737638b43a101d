"""Finds the player's place in the Hanoi solver's call tree."""

from collections.abc import Callable

from game.core.player import FORWARDS, Player
from game.subjects.hanoi.model.calls import LineEvent, SolverCall
from game.subjects.hanoi.model.timeline import HanoiTimeline
from game.subjects.hanoi.model.tree import HanoiCall, HanoiTree
from game.subjects.hanoi.view.code_position import CodePosition, code_position
from game.workbench.debugger import Debugger, LineStop


class HanoiDebugger(Debugger):
    def __init__(self, player: Player, timeline: Callable[[], HanoiTimeline]) -> None:
        super().__init__(player)
        self._timeline = timeline

    def innermost_call(self) -> HanoiCall | None:
        if not (stack := self._code_position().stack):
            return None
        return HanoiCall(stack[-1].call, len(stack) - 1, self._run().start + stack[-1].first)

    def next_call(self) -> HanoiCall | None:
        made, line = self._code_position()
        if line is None:
            return None
        if self._player.line is None:
            # The outermost call counts as begun, or one step would run the whole solution.
            tree = HanoiTree(line.stack[0].call, self._run().start)
            calls = tree.calls_during(made + 1)[1:]
            return next((call for call in calls if call.moves_before == made), None)
        part = line.stack[-1].part
        if line.event is LineEvent.CALLING and part and isinstance(part.what, SolverCall):
            return HanoiCall(part.what, len(line.stack), made)
        return None

    def step_on(self) -> None:
        made, line = self._code_position()
        if self._player.line is not None:
            self._player.step_line(FORWARDS)
        elif line:
            self._player.jump(made + 1)

    def line_stops(self, position: int) -> list[LineStop]:
        before, after = self._timeline().script(position)
        return [
            LineStop(position + moved, len(line.stack))
            for moved, lines in enumerate((before, after))
            for line in lines
        ]

    def last_step(self) -> int:
        return self._run().stop

    def _code_position(self) -> CodePosition:
        return code_position(self._timeline(), self._player, self._player.place)

    def _run(self) -> range:
        """Returns the steps of the solver's run that the code on show belongs to."""
        player = self._player
        return self._timeline().run_bounds(
            self._code_position().made if player.line is None else player.position
        )
