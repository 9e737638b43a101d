"""A user who draws, and then does at random all that could lose a drawing.

`Drawings` is the oracle. It knows only the strokes that were made and the cells that showed, and
nothing of what the program takes to be worth keeping.

`python -m tests.scenes.careless_user FIRST LAST` plays a range of seeds.
"""

import errno
import json
import random
import re
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

from filelock import FileLock

from game.core.files import locks
from game.workbench.shell.rescue import rescue
from game.workbench.shell.shell import Shell
from tests.scenes.sandbox import Sandbox

WALL, FLOOR = 0, 1
# The manual promises the last 20 pieces of work, so a game makes fewer than that.
MOST_MADE = 18
FLOOD = 22
LESSONS = "A tour of the sandbox", "How searches differ"
FAILING_NAMES = {
    "every write": r".*",
    "earlier work": r"grid-.*",
    "the autosave": r"grid\.json",
    "the lock": r"",
}


def picture_of(cells, width):
    return frozenset((i % width, i // width, cost) for i, cost in enumerate(cells) if cost != FLOOR)


def picture_in(file):
    rows = json.loads(file.read_text())["rows"]
    rows = [row.split() if " " in row else row for row in rows]
    costs = [int({"#": WALL, ".": FLOOR}.get(symbol, symbol)) for row in rows for symbol in row]
    return picture_of(costs, len(rows[0]))


def only_lay_out(shell, has_time):
    """Painting would take half of the time."""
    shell._arrange(shell._canvas(shell.screen))
    return []


class Drawings:
    """Each drawing is the list of its versions since it last had time to reach the disk."""

    def __init__(self):
        self._drawings = []
        self._strokes = set()  # the pictures before and after each

    def stroke(self, before, after):
        self._strokes.add((before, after))
        if not self._change(before, after):
            self._drawings.append([None, after])

    def undo(self, before, after):
        if (after, before) in self._strokes:
            self._change(before, after if any(after == end for _, end in self._strokes) else None)

    def redo(self, before, after):
        if (before, after) in self._strokes:
            self.stroke(before, after)

    def settle(self):
        self._drawings = [versions[-1:] for versions in self._drawings]

    def lost(self, found):
        """Returns the drawings of which no version is found, nor what was drawn on from one."""
        while earlier := {start for start, end in self._strokes if end in found} - found:
            found = found | earlier
        left = [
            [each for each in versions if not each or each in found] for versions in self._drawings
        ]
        lost = [old[-1] for old, new in zip(self._drawings, left, strict=True) if not new]
        self._drawings = [versions[-1:] for versions in left]
        return lost

    def _change(self, before, after):
        changed = [versions for versions in self._drawings if versions[-1] == before]
        for versions in changed:
            versions.append(after)
        return bool(changed)


class CarelessUser:
    def __init__(self, seed, folder):
        self.dice, self.folder, self.data = random.Random(seed), folder, folder / "data"
        self.drawings, self.made, self.log = Drawings(), 0, []
        self.failing, self.lock = None, FileLock(self.data / "stepwell.lock")
        self.windows = [self.launch()]

    def play(self, turns=45):
        replace = Path.replace

        def replace_or_fail(draft, target):
            if self.failing and re.fullmatch(FAILING_NAMES[self.failing], target.name):
                raise OSError(errno.ENOSPC, "No space left on device")
            return replace(draft, target)

        actions = {
            **{self.draw: 10, self.move_a_marker: 1, self.crop: 1, self.open_earlier_work: 1},
            **{self.undo: 3, self.redo: 2, self.press_keys: 6, self.open_other: 3, self.flood: 1},
            **{self.lesson: 4, self.rest: 3, self.break_or_mend: 4, self.other_window: 1.5},
            self.restart: 3,
        }
        with (
            patch.object(Path, "replace", replace_or_fail),
            patch.object(Shell, "draw", only_lay_out),
            patch.object(locks, "PATIENCE", 0),
            patch("game.core.files.data_folder._PATIENCE_AT_EXIT", 0, create=True),
            patch(
                "game.subjects.grid.view.toolbar.boards.new_seed",
                lambda: self.dice.randrange(999),
            ),
        ):
            for action in self.dice.choices(list(actions), list(actions.values()), k=turns):
                self.log.append(action.__name__)
                action()
                self.back_to_the_board()
            self.fail(None)
            self.restart("close")
            self.app.shell.close()

    @property
    def app(self):
        return self.windows[0]

    @property
    def picture(self):
        return picture_of(self.app.board.cells, self.app.board.width)

    def choose(self, *choices):
        self.log.append(f"  {(choice := self.dice.choice(choices))}")
        return choice

    def may_make(self):
        self.made += 1
        return self.made <= MOST_MADE

    def launch(self, *flags):
        return Sandbox(*flags, "--window", "800x600", data_folder=self.data)

    def back_to_the_board(self):
        if self.app.shell.controls.popup:
            self.app.keys("Esc")
        if self.app.scene.name != "grid":
            self.app.keys("Ctrl+3")

    def draw(self):
        """Draws or erases part of a row."""
        app, dice, board, before = self.app, self.dice, self.app.board, self.picture
        markers = set(board.markers.values())
        y = dice.choice([board.start.y, dice.randrange(board.height)])
        left, right = sorted(dice.choices(range(board.width), k=2))
        if (left, y) in markers or not self.may_make():
            return
        cells = {(x, y) for x in range(left, right + 1)}
        expected = {each for each in before if each[:2] not in cells}
        if (left, y, WALL) not in before:
            expected |= {(*cell, WALL) for cell in cells}
        app.stroke((left, y), (right, y))
        if self.picture != before:  # a route puzzle or a question takes no walls
            assert self.picture == expected, self.story
            self.drawings.stroke(before, self.picture)

    def move_a_marker(self):
        board, before = self.app.board, self.picture
        if self.may_make():
            self.app.stroke(board.start, (self.dice.randrange(board.width), 0))
            assert self.picture == before, self.story

    def crop(self):
        if not self.app.controller.setup.route and self.may_make():
            app = self.app.open_size().click("Type the width").keys("Ctrl+A")
            app.type(self.choose("6", "12", "30")).keys("Enter").keys("Esc")

    def undo(self):
        for _ in range(self.choose(1, 1, 3)):
            before = self.picture
            self.app.keys("Ctrl+Z")
            self.drawings.undo(before, self.picture)

    def redo(self):
        before = self.picture
        self.app.keys("Ctrl+Y")
        self.drawings.redo(before, self.picture)

    def press_keys(self):
        keys = "M", "M End", "C", "Shift+C", "V", "Y", "K Up Enter Ctrl+1", "K Up Shift+Up C"
        for key in self.choose(*keys).split():
            before, paints = self.picture, key in ("Enter", "Shift+Up")
            if not paints or self.may_make():
                self.app.keys(key)
            if paints and self.picture != before:
                self.drawings.stroke(before, self.picture)

    def open_other(self, number=0):
        way = "file" if number else self.choose("file", "example", "paste")
        rows = (
            f"S{'.#' * (3 + number)}.\n{'..' * (3 + number)}.E\n" + f"{'..' * (4 + number)}\n" * 4
        )
        if way == "file":
            (file := self.folder / "board.txt").write_text(rows)
            self.app.drop(file)
        elif way == "example" and not self.app.controller.setup.route:
            self.app.open_examples().keys("Up Enter")
        elif way == "paste" and self.may_make():
            self.app.screen.clipboard = rows
            self.app.keys("Ctrl+V")

    def flood(self):
        """Looks at more boards than Earlier work has room for, and draws on none of them."""
        way = self.choose("M End C", "M Shift+C V", "files", "markers")
        if self.app.controller.setup.route or not self.may_make():
            return
        for number in range(1, FLOOD + 1):
            if way == "files":
                self.open_other(number)
                self.app.keys("V")
            elif way == "markers":
                cell = divmod(number, 4)[::-1]
                self.app.stroke(self.app.board.start, cell).keys("M").keys("Ctrl+Z")
            else:
                self.app.keys("M").keys(way[2:])

    def lesson(self):
        if not self.app.shell.tutor.progress:
            begin = {each.title.split(" ·")[0]: each for each in self.app.shell.tutor.commands()}
            self.app.click("Lessons").click(begin[self.choose(*LESSONS)].title)
        elif self.choose("turn", "turn", "leave") == "turn":
            self.app.keys(self.choose("Ctrl+PageDown", "Ctrl+PageDown", "Ctrl+PageUp"))
        else:
            self.app.click("Leave the lesson")
        self.back_to_the_board()
        self.draw()

    def tiles(self):
        self.app.click("Open, save and export").click("Earlier work…").frame()
        return [each for each in self.app.shell.controls.widgets if hasattr(each, "thumbnail")]

    def open_earlier_work(self):
        if self.may_make() and (tiles := self.tiles()):
            self.app.click(self.dice.choice(tiles).rect.centre)

    def rest(self):
        """Lets the two seconds pass within which the manual says that work is saved."""
        for window in self.windows:
            window.wait(2, fps=4)
        if not self.failing:
            self.drawings.settle()

    def break_or_mend(self):
        self.fail(None if self.failing else self.choose(*FAILING_NAMES))

    def fail(self, what):
        self.lock.release()
        if what == "the lock":
            self.lock.acquire()
        self.failing = what

    def other_window(self):
        self.windows = [self.windows[1] if self.windows[1:] else self.launch(), self.app]

    def restart(self, way=None):
        way = way or self.choose("close", "close", "error", "kill", "rest and kill")
        if way == "rest and kill":
            self.rest()
        for window in self.windows:
            if way == "close":
                window.shell.close()
            elif way == "error":
                window.shell.motion.now += 5  # or work that has just come back is blamed
                rescue(window.shell, RuntimeError())
        if way in ("close", "error") and self.failing not in ("every write", "earlier work"):
            self.drawings.settle()
        self.windows = [self.launch()]
        found = {self.picture, *(picture_in(tile.file.path) for tile in self.tiles())}
        lost = self.drawings.lost(found)
        assert not lost, f"Lost {sorted(lost[0])} after:\n{self.story}"
        self.app.keys("Esc")
        if flags := self.choose("", "", "--size 15x9", "--maze prim --seed 1").split():
            self.app.shell.close()
            self.windows = [self.launch(*flags)]

    @property
    def story(self):
        return "\n".join(self.log)


def main(first, last):
    failures = 0
    for seed in range(int(first), int(last) + 1):
        with tempfile.TemporaryDirectory() as folder:
            try:
                CarelessUser(seed, Path(folder)).play()
            except AssertionError as error:
                failures += 1
                print(f"Seed {seed}:", " ".join(str(error).split()), flush=True)
    return failures


if __name__ == "__main__":
    sys.exit(min(1, main(*sys.argv[1:])))
