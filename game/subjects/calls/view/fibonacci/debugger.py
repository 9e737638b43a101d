"""Finds the player's place in the Fibonacci call tree."""

from game.subjects.calls.model.fibonacci import FibonacciCall, FibonacciSetup, FibonacciTree, Method
from game.workbench.debugger import Debugger
from game.workbench.workbench import Workbench


class FibonacciDebugger(Debugger):
    def __init__(self, scene: Workbench[FibonacciSetup]) -> None:
        super().__init__(scene.player)
        self._scene = scene

    def innermost_call(self) -> FibonacciCall | None:
        return self._innermost_after(self._player.place.begun)

    def next_call(self) -> FibonacciCall | None:
        call = self._innermost_after(step := self._player.place.begun + 1)
        return call if call and call.called_at == step else None

    def step_on(self) -> None:
        self._player.jump(self._player.place.begun + 1)

    def _innermost_after(self, step: int) -> FibonacciCall | None:
        setup = self._scene.setup
        tree = FibonacciTree(setup.n, setup.base, setup.methods[0])
        if tree.method is Method.LOOP:  # its one call lasts for the whole run
            return tree.root._replace(returned_at=tree.steps) if 0 < step < tree.steps else None
        return next(reversed(tree.open_after(step)), None)
