"""A real X desktop, and the program's window on it."""

import os
import re
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager

import pytest
from PIL import ImageGrab

from game.ui.geometry import Rect
from tests.driver import Driver

_TOOLS = ("Xvfb", "xdotool", "xclip", "xprop", "xwininfo")


def eventually(look, wanted=True, seconds=40):
    """Polls, so that a slow machine only takes longer."""
    deadline = time.monotonic() + seconds
    while (seen := look()) != wanted:
        assert time.monotonic() < deadline, f"{seen!r}, where {wanted!r} should be"
        time.sleep(0.05)


@contextmanager
def desktop(width, height):
    if not all(map(shutil.which, _TOOLS)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {', '.join(_TOOLS)}")
    with ExitStack() as processes:
        yield Desktop(width, height, processes)


class Desktop:
    def __init__(self, width, height, processes):
        self.rect, self._processes, self.display = Rect(0, 0, width, height), processes, ""
        screen = f"-screen 0 {width}x{height}x24 -nolisten tcp -noreset".split()
        self.display = f":{self.start('Xvfb', '-displayfd', 1, *screen).stdout.readline().strip()}"

    def start(self, *words, **environment):
        """The process ends with the desktop."""
        process = subprocess.Popen(
            [*map(str, words)],
            env=os.environ | {"DISPLAY": self.display} | environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            encoding="utf-8",
        )
        self._processes.enter_context(process)
        self._processes.callback(process.terminate)
        return process

    def run(self, *words, **environment):
        environment = os.environ | {"DISPLAY": self.display} | environment
        return subprocess.check_output(
            [*map(str, words)], env=environment, encoding="utf-8", timeout=90
        )

    def set_scaling(self, scaling):
        resources = f"Xft.dpi:\t{96 * scaling:g}"
        self.run(
            "xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", resources
        )

    def copy(self, text):
        with self.start("xclip", "-quiet", "-selection", "clipboard").stdin as pipe:
            pipe.write(text)
        eventually(self.clipboard, text)

    def clipboard(self):
        return self.start("xclip", "-out", "-selection", "clipboard").stdout.read()


class RealWindow:
    """Its points are in layout units, as those of a Driver are."""

    def __init__(self, desktop, scaling=1):
        self.desktop, self._scaling = desktop, scaling
        eventually(self._find, seconds=240)  # the README's command installs before it opens
        eventually(lambda: len(self.picture().getcolors(1 << 24)) > 100)
        self.xdotool("windowfocus", self.id)
        self.scale = self.twin().screen.scale

    @property
    def rect(self):
        """On the desktop, in pixels."""
        lines = self.desktop.run("xwininfo", "-id", self.id).splitlines()
        facts = dict(line.strip().split(":", 1) for line in lines if ":" in line)
        names = "Absolute upper-left X", "Absolute upper-left Y", "Width", "Height"
        return Rect(*(int(facts[name]) for name in names))

    def twin(self, *argv):
        """The same program in this process, which knows where everything should be."""
        width, height = (round(side / self._scaling) for side in self.rect[2:])
        return Driver(*argv, "--window", f"{width}x{height}", density=self._scaling)

    def xdotool(self, *words):
        return self.desktop.run("xdotool", *words)

    def picture(self):
        x, y, width, height = self.rect
        return ImageGrab.grab((x, y, x + width, y + height), xdisplay=self.desktop.display)

    def point_at(self, point):
        x, y = self._pixel(point)
        self.xdotool("mousemove", self.rect.x + x, self.rect.y + y)

    def drag(self, start, *points):
        self.point_at(start)
        self.xdotool("mousedown", 1)
        for point in points:
            self.point_at(point)
        self.xdotool("mouseup", 1)

    def wait_for(self, color, point):
        eventually(lambda: self.picture().getpixel(self._pixel(point)), tuple(color)[:3])

    def _find(self):
        tree = self.desktop.run("xwininfo", "-root", "-tree")
        for self.id in re.findall(r'(0x\w+) "Stepwell"', tree):
            if "IsViewable" in self.desktop.run("xwininfo", "-id", self.id):
                return True
        return False

    def _pixel(self, point):
        return round(point[0] * self.scale), round(point[1] * self.scale)
