"""Random input to the real app, and the invariants that must hold after it."""

import random
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from unittest.mock import patch

import pygame

from game.workbench.filing import filming
from game.workbench.filing.browser import Browser
from game.workbench.own_code.checked_code import CheckedCode
from tests.driver import Driver

STORED = Path(__file__).parent.parent / "files" / "stored"
TEXTS = ["S.#\n.9E", "0,1\n1,0", "SE", "S?", "", "[[1,", '{"format": 1}', "迷宫", "7", "AB"]
TEXTS[:0] = ["def f(n):\n    return n and f(n - 1)\n"]
TEXTS[:0] = "Stepwell puzzle: route 8 /S.9/!.E/", "Stepwell puzzle: hanoi 3 cyclic AB CC"
STARTS = {
    "hanoi": ["hanoi"],
    "fibonacci": ["fibonacci"],
    "grid": ["grid"],
    "any function": ["trace", "--example", "permutations"],
    "own solver": ["open", STORED / "own-solver-1.json", "--trust"],
    "own search": ["open", STORED / "own-search-1.json", "--trust"],
    "presenting": ["grid", "--size", "9x5", "--present", "--numbered"],
    "lesson": ["open", STORED / "lesson-2.toml"],
    "route": ["puzzle", "routes-9"],
    "walker": ["grid", "--algorithm", "dstar-lite"],
    "crowd": ["grid", "--algorithm", "flow-field"],
}
TOUCHES = (pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERMOTION, pygame.FINGERUP)
HISTORY_KEYS = ("Ctrl+Z", "Ctrl+Y", "Ctrl+Shift+Z")


@contextmanager
def confined_to(folder):
    """Whatever it saves lands in this folder, and its GIFs are short."""
    go_to = Browser.go_to
    with (
        patch("game.workbench.filing.folders.working_folder", lambda: folder),
        patch("game.workbench.filing.picker.FilePicker._starting_folder", lambda _: folder),
        patch.object(Browser, "go_to", lambda browser, _elsewhere: go_to(browser, folder)),
        patch.multiple(filming, _LONGEST_RUN=0.1, _COLOR_SAMPLES=2),
    ):
        yield


class Monkey(Driver):
    def __init__(self, seed, folder, *argv):
        stopwatch = count(step=0.0004).__next__
        super().__init__(*argv, "--window", "900x620", stopwatch=stopwatch, data_folder=folder)
        self.dice, self.folder = random.Random(seed), folder
        self.files = [*sorted(STORED.iterdir()), folder / "missing.txt"]

    events = 0

    def post(self, kind, **attributes):
        self.events += 1
        return super().post(kind, **attributes)

    def turn(self):
        dice = self.dice
        for _ in range(dice.randint(1, 5)):
            self.act()
        self.frame(dice.choice([0.016, 0.016, 0.1, 0.25, 30]))
        self.check_invariants()
        if self.shell.controls.popup and dice.random() < 0.2:
            self.keys("Esc")
        elif not self.shell.scenes.bench:
            self.keys(f"Ctrl+{dice.randint(1, 3)}")
        elif dice.random() < 0.1:
            self.check_undo()
        elif dice.random() < 0.05:
            self.frame().frame().shell.draw()
            shows_nothing_stale = self.pixels() == self.draw_uncached().pixels()
            assert shows_nothing_stale

    def act(self):
        dice, (width, height) = self.dice, self.screen.size
        anywhere = dice.uniform(-30, width + 30), dice.uniform(-30, height + 30)
        own, everywhere = self.keys_of(slice(-2)), self.keys_of(slice(-2, None))
        controls = [each for each in self.shell.controls.widgets if each.focusable]
        if not controls:  # a dialog has opened since the last frame
            self.frame()
            return
        control = dice.choice(controls)
        actions = {
            lambda: self.key_down(dice.choice([*own, "Tab", "Enter", "Shift+Down"])).key_up(): 30,
            lambda: self.key_down(dice.choice(everywhere)).key_up(): 1.5,
            lambda: self.press(control.rect.centre).release(): 12,
            lambda: self.press(anywhere, dice.choice([1, 1, 1, 3])): 12,
            lambda: self.move(anywhere): 14,
            lambda: self.release(1).release(3): 10,
            lambda: self.scroll(anywhere, dice.randint(-4, 4)): 3,
            lambda: self.scroll(anywhere, dice.uniform(-2, 2), dice.uniform(-2, 2)): 1,
            lambda: self.touch(dice.choice(TOUCHES), dice.randint(1, 2), anywhere): 6,
            lambda: self.post(pygame.TEXTEDITING, text="mi", start=2, length=0).type(""): 0.3,
            lambda: self.post(dice.choice([pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED])): 1,
            lambda: self.post(pygame.DROPFILE, file=str(dice.choice(self.files))): 0.3,
            lambda: self.post(pygame.DROPTEXT, text=dice.choice(TEXTS)): 0.2,
            lambda: self.post(pygame.TEXTINPUT, text=dice.choice(TEXTS[-3:])): 1,
            lambda: self.screen.resize((dice.randint(300, 1300), dice.randint(300, 800))): 0.4,
        }
        dice.choices(list(actions), list(actions.values()))[0]()

    def keys_of(self, sections):
        commands = (each for section in self.shell.shortcuts[sections] for each in section.commands)
        return [key for command in commands for key in command.keys]

    def check_invariants(self):
        scenes = self.shell.scenes
        for scene in scenes.benches.values():
            assert (0, 0) <= scene.player.moment <= (scene.player.timeline.length, 0)
        markers = scenes.benches["grid"].setup.board.markers
        assert len(set(markers.values())) == len(markers)
        game, position = (
            scenes.benches["hanoi"].player.timeline,
            scenes.benches["hanoi"].player.position,
        )
        if position:
            before, move, *_rest = game.step(position - 1)
            assert before.refusal(move, game.puzzle.rule) is None
            assert before.after(move) == game.state(position)

    def check_undo(self):
        """Of one whole edit, by a key or a drag. A check may end between the edit and its undo."""
        scene, dice = self.scene, self.dice
        if self.release(1).release(3).frame().shell.controls.popup or self.scene is not scene:
            return
        self.shell.controls.focused = None
        if isinstance(scene.code, CheckedCode) and dice.random() < 0.5:
            self.keys("Ctrl+K")
        before, lesson_panel = edited(scene), scene.lesson_panel
        if dice.random() < 0.5:
            edit = dice.choice([key for key in self.keys_of(slice(1)) if key not in HISTORY_KEYS])
            self.keys(edit)
        else:
            x, y, width, height = scene.stage.rect
            edit = [(x + dice.random() * width, y + dice.random() * height) for _ in range(2)]
            self.drag(*edit)
        after = edited(scene)
        if after != before and scene.lesson_panel is lesson_panel and not self.shell.controls.popup:
            if scene.code:
                scene.code.update(has_time=lambda: True)
            for chord, expected in ("Ctrl+Z", before), ("Ctrl+Y", after):
                found = edited(self.keys(chord).scene)
                assert found == expected, f"{chord} after {edit} in {scene.name}: {found}"


def edited(scene):
    """What undo restores, which for Hanoi leaves out the timer."""
    for _progress in scene.work.pending() or ():
        pass
    return scene.setup.setup if scene.name == "hanoi" else scene.setup
