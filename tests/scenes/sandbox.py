"""Drives the pathfinding scene in terms of cells."""

from game.subjects.grid.model.board import WALL
from game.subjects.grid.model.searches.table import SEARCHES, Family
from tests.driver import Driver


class Sandbox(Driver):
    def __init__(self, *argv, **options):
        super().__init__("grid", *argv, **options)

    @property
    def board(self):
        return self.scene.setup.board

    @property
    def walls(self):
        width = self.board.width
        return {
            (i % width, i // width) for i, value in enumerate(self.board.cells) if value == WALL
        }

    @property
    def path(self):
        graph, nodes = self.controller.mode.path
        return [graph.cell(node) for node in nodes]

    def at(self, x, y, pane=0):
        return self.controller.stage.tilings[pane].centre(x, y)

    def stroke(self, *cells):
        return self.drag(*(self.at(*cell) for cell in cells))

    def open_boards(self):
        return self.click("Mazes, examples and the board’s size")

    def choose_search(self, title):
        family = next(each.family for each in SEARCHES.values() if each.title == title)
        self.click("Choose the search")
        return (self if family is Family.TEXTBOOK else self.click(family.value)).click(title)

    def choose_maze(self, title):
        return self.open_boards().click("Mazes").click(title)

    def open_examples(self):
        return self.open_boards().click("Examples")

    def open_size(self):
        return self.open_boards().click("Size and seed")

    def choose(self, setting, choice):
        return self.click(setting).click(choice)

    def colour(self, x, y):
        return tuple(self.screen.surface.get_at([int(part) for part in self.at(x, y)]))[:3]
