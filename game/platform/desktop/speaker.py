"""Plays sounds from a thread of its own, since an audio device can take seconds to answer."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from queue import SimpleQueue
from threading import Thread

import numpy as np

from game.platform.desktop import sdl
from game.ui.sounds import RATE, Sound, samples

_LATEST_START = 0.5  # seconds; any later, a sound would no longer belong to what caused it


class Speaker:
    """Opens the audio device at the first sound. With no device, it plays and reports nothing."""

    def __init__(self) -> None:
        self._requests: SimpleQueue[tuple[Sound, float]] = SimpleQueue()
        self._thread: Thread | None = None

    def play(self, sound: Sound) -> None:
        if self._thread is None:
            self._thread = Thread(target=self._serve, name="speaker", daemon=True)
            self._thread.start()
        if self._thread.is_alive():
            self._requests.put((sound, time.monotonic()))

    def _serve(self) -> None:
        try:
            with _without_library_messages():
                device = sdl.AudioDevice(RATE)
        except OSError:
            return
        queued = np.zeros(0, np.int32)
        while True:
            sound, asked_at = self._requests.get()
            if time.monotonic() - asked_at <= _LATEST_START:
                wave, rest = samples(sound), queued[max(0, len(queued) - device.samples_left) :]
                queued = np.zeros(max(len(wave), len(rest)), np.int32)
                queued[: len(wave)] += wave
                queued[: len(rest)] += rest
                device.replace_queue(queued.clip(-32768, 32767).astype(np.int16).tobytes())


@contextmanager
def _without_library_messages() -> Iterator[None]:
    """Hides what ALSA writes to standard error, from C, about each device that it can't find."""
    stream = sys.__stderr__
    if sys.platform != "linux" or stream is None or stream is not sys.stderr:
        yield
        return
    # Python's own messages go through a copy from now on, so that none is lost.
    sys.stderr = os.fdopen(os.dup(2), "w", 1, stream.encoding, stream.errors)
    with Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(sys.stderr.fileno(), 2)
