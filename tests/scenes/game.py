"""Drives the Hanoi scene in terms of pegs."""

from game.ui.theme import DARK
from tests.driver import Driver

SOLUTION = "a c a b c b a c b a b c a c"
A, B, C = range(3)


class Game(Driver):
    def __init__(self, *argv, **options):
        super().__init__("hanoi", *argv, **options)

    @property
    def position(self):
        return str(self.controller.timeline.state(self.player.position))

    @property
    def layout(self):
        return self.controller.hand.layout

    def top_of(self, peg):
        stack = self.controller.timeline.state(self.player.position).stack(peg)
        return self.layout.slot(peg, max(0, len(stack) - 1))

    @property
    def at_rest(self):
        resting = self.layout.disk_centres(self.controller.timeline.state(self.player.position))
        return self.controller.hand.held is None and self.controller.hand.disk_centres() == resting

    def card(self, name):
        return next(each.body for each in self.scene.cards(DARK) if each.name == name)

    @property
    def calls(self):
        stack = self.card("stack")
        return [row.text for row in stack.fetch(range(stack.count))]
