"""The program as a process, in a real X window, with a real pointer."""

import os
import shutil
import subprocess
import time

import pytest
from PIL import ImageGrab

from game.ui.theme import CANDY, DARK
from tests.driver import Driver

SOLUTION = [(0, 2), (0, 1), (2, 1), (0, 2), (1, 0), (1, 2), (0, 2)]


@pytest.fixture
def display():
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Xvfb and xdotool")
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1400x900x24",
        "-nolisten",
        "tcp",
        "-noreset",
    ]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


class RealWindow:
    def __init__(self, display, process):
        self.display = display
        self.id = self.xdotool("search", "--sync", "--onlyvisible", "--pid", process.pid).split()[0]

    def xdotool(self, *words):
        environment = os.environ | {"DISPLAY": self.display}
        return subprocess.check_output(
            ["xdotool", *map(str, words)], env=environment, text=True, timeout=60
        )

    def point_at(self, point):
        self.xdotool("mousemove", "--window", self.id, round(point[0]), round(point[1]))

    def wait_for(self, color, point):
        """Polls the screen, so that a slow machine only takes longer."""
        deadline = time.monotonic() + 30
        while True:
            geometry = dict(
                line.split("=")
                for line in self.xdotool("getwindowgeometry", "--shell", self.id).split()
            )
            pixel = int(geometry["X"]) + round(point[0]), int(geometry["Y"]) + round(point[1])
            seen = ImageGrab.grab(xdisplay=self.display).getpixel(pixel)
            if seen == color:
                return
            assert time.monotonic() < deadline, f"{seen} at {point}, where {color} should be"
            time.sleep(0.05)


def face_of(rack, disk, peg, level):
    x, y = rack.slot(peg, level)
    return CANDY[disk - 1], (x + rack.disk_width(disk) / 4, y)


def test_three_disks_are_won_with_real_drags_and_survive_a_resize(display, spawn):
    process = spawn(
        "hanoi", "--window", "1280x800", DISPLAY=display, SDL_FRAMEBUFFER_ACCELERATION="0"
    )
    window = RealWindow(display, process)
    rack, stacks = Driver("hanoi").scene.hand.rack, [[3, 2, 1], [], []]
    for source, target in SOLUTION:
        disk = stacks[source].pop()
        color, grip = face_of(rack, disk, source, len(stacks[source]))
        window.wait_for(color, grip)
        window.point_at(grip)
        window.xdotool("mousedown", 1)
        window.point_at(rack.above(source))
        window.point_at(rack.above(target))
        window.xdotool("mouseup", 1)
        window.wait_for(*face_of(rack, disk, target, len(stacks[target])))
        stacks[target].append(disk)

    won = Driver("hanoi", "--window", "900x700").keys("a c a b c b a c b a b c a c").wait(1)
    window.xdotool("windowsize", window.id, 900, 700)
    for level, disk in enumerate((3, 2, 1)):
        window.wait_for(*face_of(won.scene.hand.rack, disk, 2, level))
    offer = won.control("One more disk").rect  # only the finish card has it there
    window.wait_for(DARK.accent, (offer.x + 5, offer.centre_y))
    assert process.poll() is None
