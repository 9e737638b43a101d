"""The speaker's thread, and the device behind it."""

import threading
from queue import SimpleQueue

import numpy as np
import pytest

from game.platform.desktop import sdl, speaker
from game.platform.desktop.speaker import Speaker
from game.ui.sounds import Sound, samples
from tests.conftest import ROOT

PLAY_A_SOUND = """
import sys, time
from game.ui.sounds import Sound
from game.platform.desktop import sdl, speaker
played = []
queue = sdl.AudioDevice.replace_queue
sdl.AudioDevice.replace_queue = lambda *given: (queue(*given), played.append(given[0].samples_left))
speaker._LATEST_START = 60
(one := speaker.Speaker()).play(Sound.FINISH)
while one._thread.is_alive() and not played:
    time.sleep(0.01)
print(any(played), file=sys.stderr)
"""


@pytest.fixture
def device(monkeypatch):
    class SlowDevice:
        answered, queues, samples_left = threading.Event(), SimpleQueue(), 0

        def __init__(self, rate):
            assert self.answered.wait(30)

        def replace_queue(self, data):
            self.samples_left = len(data) // 2
            self.queues.put(np.frombuffer(data, np.int16))

    monkeypatch.setattr(sdl, "AudioDevice", SlowDevice)
    monkeypatch.setattr(speaker, "_LATEST_START", 60)
    return SlowDevice


def test_playing_does_not_wait_for_the_device_and_sounds_overlap(device):
    (one := Speaker()).play(Sound.MOVE)
    one.play(Sound.FINISH)
    assert device.queues.empty()
    device.answered.set()
    move, both = (device.queues.get(timeout=30) for _ in range(2))
    assert (move == samples(Sound.MOVE)).all()
    assert (both - samples(Sound.FINISH) == np.pad(move, (0, len(both) - len(move)))).all()


def test_a_sound_that_would_come_late_is_dropped(device):
    (one := Speaker())._requests.put((Sound.REFUSAL, -1e9))
    one.play(Sound.MOVE)
    device.answered.set()
    assert len(device.queues.get(timeout=30)) == len(samples(Sound.MOVE))


@pytest.mark.parametrize(("driver", "plays"), [("dummy", True), ("alsa", False), ("none", False)])
def test_it_plays_where_it_can_and_never_complains(driver, plays, spawn):
    process = spawn(
        python_flags=["-c", PLAY_A_SOUND],
        SDL_AUDIODRIVER=driver,
        AUDIODEV="missing",
        PYTHONPATH=str(ROOT),
    )
    assert process.communicate(timeout=60) == ("", f"{plays}\n")
