"""Drives the real app with pygame events and a clock that the test ticks by hand."""

import re

from game.app import App  # isort: skip (first, so that pygame is imported quietly)

import sys

import pygame

from game.cli.arguments import parse
from game.cli.opening import set_up
from game.cli.requests import request_for
from game.core.files.data_folder import DataFolder
from game.core.files.settings import Settings
from game.core.platform import use_platform
from game.platform.desktop.screen import SurfaceScreen
from game.platform.desktop.system import Desktop
from game.platform.desktop.window import THREAD_SWITCH
from game.ui.widgets.buttons import Button

use_platform(Desktop())
sys.setswitchinterval(THREAD_SWITCH)

_MODIFIERS = {"Ctrl": pygame.KMOD_LCTRL, "Shift": pygame.KMOD_LSHIFT}
_KEY_NAMES = {"Esc": "ESCAPE", "Enter": "RETURN", "+": "PLUS", "-": "MINUS", "?": "QUESTION"}
_KEY_NAMES |= {"[": "LEFTBRACKET", "]": "RIGHTBRACKET"}


class ScriptedScreen(SurfaceScreen):
    def __init__(self, size, density=1):
        super().__init__((0, 0))
        self.density = density
        self.queue = []
        self.resize(size)
        self.clipboard = None
        self.frames_shown = 0
        self.heard = []
        self.caret = None

    @property
    def size(self):
        return self._points

    def pygame_events(self):
        events, self.queue = self.queue, []
        return events

    def present(self, cursor, caret):
        self.frames_shown += 1
        self.caret = caret

    def copy(self, text):
        self.clipboard = text
        return True

    def sound(self, sound):
        self.heard.append(sound.name)

    def paste(self):
        return self.clipboard or ""

    def resize(self, size):
        self._points = tuple(size)
        self._surface = pygame.Surface([round(side * self.density) for side in size], depth=32)
        self.queue.append(pygame.event.Event(pygame.WINDOWSIZECHANGED))


class Driver:
    """Input is queued, and the next frame reads it. Points are in layout units."""

    waits_for_files = True  # after each frame, so that a test never races another thread

    def __init__(self, *argv, stopwatch=lambda: 0, data_folder=None, density=1):
        """The default stopwatch stands still, so a frame does all the work that there is."""
        flags = parse([str(word) for word in argv])
        self.now = 0.0
        self.screen = ScriptedScreen(flags.window or (1280, 800), density)
        self.app = App(self.screen, Settings(DataFolder(data_folder)), lambda: self.now, stopwatch)
        self.shell = self.app.shell
        self.pointer = (0, 0)
        self._held = set()
        set_up(self.shell, flags, request_for(flags), 0)
        self.frame(0)

    @property
    def scene(self):
        return self.shell.scenes.current

    @property
    def controller(self):
        return self.scene.controller

    @property
    def player(self):
        return self.scene.player

    @property
    def sentence(self):
        return self.scene.sentence().replace("**", "")

    @property
    def message(self):
        return self.shell.messages.current

    def frame(self, seconds=1 / 60):
        self.now += seconds
        self.app.frame()
        if self.waits_for_files:
            self.shell.background.deliver(has_time=lambda: True)
            self.shell.data_folder.wait()
        return self

    def wait(self, seconds, fps=10):
        for _ in range(round(seconds * fps)):
            self.frame(1 / fps)
        return self

    def post(self, kind, **attributes):
        self.screen.queue.append(pygame.event.Event(kind, attributes))
        return self

    def key_down(self, chord):
        *modifiers, name = re.split(r"\+(?=.)", chord)
        plain = name.lower() if len(name) == 1 else name.upper()
        key = getattr(pygame, "K_" + _KEY_NAMES.get(name, plain))
        mod = sum(_MODIFIERS[modifier] for modifier in modifiers)
        text = plain if len(name) == 1 else ""
        self._last_key = {"key": key, "scancode": 1000 + key % 1000, "mod": mod, "unicode": text}
        self.post(pygame.KEYDOWN, **self._last_key)
        return self.post(pygame.TEXTINPUT, text=text) if text and "Ctrl" not in modifiers else self

    def type(self, text):
        return self.post(pygame.TEXTINPUT, text=text).frame()

    def until(self, condition, fps=4):
        for _ in range(2000):
            if condition():
                return self
            self.frame(1 / fps)
        raise TimeoutError

    def drop(self, file):
        return self.post(pygame.DROPFILE, file=str(file)).frame()

    def key_up(self):
        return self.post(pygame.KEYUP, **self._last_key | {"mod": 0})

    def keys(self, chords):
        """All in one frame."""
        for chord in chords.split():
            self.key_down(chord).key_up()
        return self.frame()

    def move(self, point):
        self.pointer = tuple(part * self.screen.zoom for part in point)
        buttons = [button in self._held for button in (1, 2, 3)]
        return self.post(pygame.MOUSEMOTION, pos=self.pointer, buttons=buttons)

    def press(self, point, button=1):
        self.move(point)
        self._held.add(button)
        return self.post(pygame.MOUSEBUTTONDOWN, pos=self.pointer, button=button)

    def release(self, button=1, seen=True):
        self._held.discard(button)
        return self.post(pygame.MOUSEBUTTONUP, pos=self.pointer, button=button) if seen else self

    def click(self, target):
        """A point, or a control by its label or its tooltip."""
        point = self.control(target).rect.centre if isinstance(target, str) else target
        return self.press(point).release().frame()

    def drag(self, start, *points, button=1):
        self.press(start, button)
        for point in points:
            self.move(point)
        return self.release(button).frame()

    def scroll(self, point, notches, sideways=0):
        return self.move(point).post(pygame.MOUSEWHEEL, precise_x=sideways, precise_y=notches)

    def touch(self, kind, finger, point):
        x, y = (
            part * self.screen.zoom / side
            for part, side in zip(point, self.screen.size, strict=True)
        )
        return self.post(kind, touch_id=1, finger_id=finger, x=x, y=y)

    def control(self, name):
        for widget in reversed(self.shell.controls.widgets):
            tip = widget.tip()
            if (tip and tip.text == name) or (
                isinstance(widget, Button) and widget.command.title == name
            ):
                return widget
        raise LookupError(f"No control is called {name!r}")

    def draw_uncached(self):
        """The same frame again, with nothing copied from the last."""
        self.shell.draw(uncached=True)
        return self

    def pixels(self):
        return pygame.image.tobytes(self.screen.surface, "RGB")
