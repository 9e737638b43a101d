"""A second platform, with no pygame and no threads. It reads each frame, and paints nothing."""

import json
import subprocess
import sys
from contextlib import nullcontext
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import get_args

import numpy as np

from game.app import App
from game.cli.arguments import parse
from game.cli.opening import set_up
from game.cli.requests import request_for
from game.core.files.data_folder import DataFolder
from game.core.files.settings import Settings
from game.core.platform import platform
from game.ui.display_list import Composite, DisplayList, FrameCopy, Sketch, Sprite, TextRun, Turned
from game.ui.events import Hover, Key, KeyRelease, MouseButton, Press, Release, Typed
from game.ui.screen import Screen

_RECORDER = (
    "import sys; sys.path.insert(0, sys.argv[1]); "
    "from game.platform.desktop.recorder_child import main; main()"
)


class Finished:
    """A job that ran as it was submitted."""

    def __init__(self, job):
        try:
            self._value, self._error = job(), None
        except Exception as error:
            self._error = error

    def is_done(self, within=0):
        return True

    def result(self):
        if self._error:
            raise self._error
        return self._value


class Replies:
    """Runs a recorder to its end, and then hands out what it said."""

    def __init__(self, request, folder):
        command = [sys.executable, "-c", _RECORDER, Path(__file__).parents[2]]
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=folder
        ) as child:
            child.stdin.write(json.dumps(request | {"scratch": str(folder)}).encode() + b"\n")
            child.stdin.flush()
            _process_id, *self._lines = child.stdout

    def reply(self, within):
        return self._lines.pop(0) if self._lines else None

    def stop(self):
        pass


class Paper:
    submit = Finished

    def __init__(self, folder):
        self._folder = folder

    def worker(self):
        return self

    def start_recorder(self, request, seconds, of_silence):
        return Replies(request, self._folder)

    def data_folder(self):
        return self._folder

    def lock(self, file, seconds):
        return nullcontext()

    def places(self):
        return dict.fromkeys(("desktop", "documents", "downloads"), self._folder)

    def locales(self):
        return []

    def text_width(self, text, font, em, language):
        return round(0.55 * em * len(text))

    def can_draw(self, letter):
        return True


def check_plain(value):
    """Fails for anything that could not be handed to JavaScript as data."""
    if isinstance(value, DisplayList):
        for item in value.items:
            if not isinstance(item, DisplayList):
                sprite, x, y, opacity, clip = item
                assert type(sprite) in get_args(Sprite) and 0 < opacity <= 1, item
                assert all(type(part) is int for part in (x, y, *clip, *sprite.size)), item
                hash(item)
            check_plain(item)
    elif isinstance(value, tuple | list):
        for part in value:
            check_plain(part)
    elif is_dataclass(value):
        check_plain([getattr(value, field.name) for field in fields(value)])
    elif isinstance(value, Sketch):
        check_plain(list(vars(value).values()))
    elif isinstance(value, np.ndarray):
        assert (value.dtype, value.ndim) == (np.uint8, 2)
    else:
        assert value is None or isinstance(value, int | float | str | bytes), value


def flattened(operations, left=0, top=0):
    """Yields each sprite with the point at its middle, from the back to the front."""
    for item in operations.items:
        if isinstance(item, DisplayList):
            yield from flattened(item, left, top)
            continue
        sprite, x, y, _opacity, _clip = item
        yield sprite, (left + x + sprite.size[0] / 2, top + y + sprite.size[1] / 2)
        inner = sprite.composite if isinstance(sprite, Turned) else sprite
        if isinstance(inner, Composite):
            yield from flattened(inner.operations, left + x, top + y)


class Sheet(Screen):
    pixel_size = (1280, 800)

    def __init__(self):
        self.queue, self.sprites, self.heard = [], [], []

    def events(self, now):
        events, self.queue = self.queue, []
        return events

    def paint(self, frame, damage):
        check_plain(frame)
        self.sprites = list(flattened(frame))

    def copy_frame(self):
        return FrameCopy(self.pixel_size)

    def off_screen(self):
        return Sheet()

    def camcorder(self, file, part):
        raise NotImplementedError

    def sound(self, sound):
        self.heard.append(sound.name)


class Visitor:
    """Knows the app only by what it paints, and acts on it only by events."""

    def __init__(self, *argv):
        flags, self._now, self.screen = parse(list(argv)), 0.0, Sheet()
        settings = Settings(DataFolder(platform().data_folder()))
        self._app = App(self.screen, settings, lambda: self._now, lambda: 0)
        set_up(self._app.shell, flags, request_for(flags), 0)
        self.wait()

    def all(self, kind):
        return [(sprite, at) for sprite, at in self.screen.sprites if isinstance(sprite, kind)]

    @property
    def words(self):
        return [run.text for run, _at in self.all(TextRun)]

    @property
    def text(self):
        return " ".join(" ".join(self.words).split())

    def place_of(self, text):
        return [at for run, at in self.all(TextRun) if run.text == text][-1]

    def cell(self, x, y):
        """Finds a cell of a board by the numbers on its axes, which are in the style of code."""
        labels = [
            (run.text, at) for run, at in self.all(TextRun) if run.em == 12 and "Mono" in run.font
        ]
        across = min((at for text, at in labels if text == str(x)), key=lambda at: at[1])
        return across[0], min(at for text, at in labels if text == str(y))[1]

    def wait(self, seconds=0.8):
        for _frame in range(round(seconds * 5)):
            self._now += 0.2
            self._app.frame()
        return self

    def send(self, *events):
        self.screen.queue += events
        return self.wait()

    def keys(self, chords):
        for chord in chords.split():
            self.send(Key(chord, repeated=False), KeyRelease(chord))
        return self

    def type(self, text):
        return self.send(Typed(text))

    def drag(self, *points):
        left = MouseButton.LEFT
        moves = (Hover(point, frozenset({left})) for point in points[1:])
        return self.send(Press(points[0], left), *moves, Release(points[-1], left))

    def click(self, text):
        return self.drag(self.place_of(text))
