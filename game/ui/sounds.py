"""Quiet sounds, synthesized as they are first needed."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import Enum
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

_RATE = 44_100
_LOUDEST = 0.12  # of full scale
_ATTACK = 0.004  # seconds, so that no note starts with a click


class _Note(NamedTuple):
    at: float
    hertz: float
    seconds: float


class Sound(Enum):
    MOVE = (_Note(0, 392, 0.07),)
    REFUSAL = (_Note(0, 220, 0.1), _Note(0.09, 175, 0.16))
    SUCCESS = (_Note(0, 659, 0.14), _Note(0.08, 880, 0.25))
    FINISH = (_Note(0, 523, 0.3), _Note(0.09, 659, 0.3), _Note(0.18, 784, 0.5))


def samples(sound: Sound) -> NDArray[np.int16]:
    """Each note is struck, like a wooden bar, and dies away to nothing."""
    times = (
        np.arange(round(_RATE * max(at + seconds for at, _hertz, seconds in sound.value))) / _RATE
    )
    wave = np.zeros_like(times)
    for at, hertz, seconds in sound.value:
        age = times - at
        loudness = (age / _ATTACK).clip(0, 1) * (1 - age / seconds).clip(0, 1) ** 3
        turn = 2 * np.pi * hertz * age
        wave += loudness * (np.sin(turn) + 0.2 * loudness * np.sin(4 * turn))
    return np.asarray(wave / np.abs(wave).max() * _LOUDEST * 32767, np.int16)


class Speaker:
    """With no audio device, it is silent about that too."""

    def __init__(self) -> None:
        self._sounds: dict[Sound, pygame.mixer.Sound] | None = None

    def play(self, sound: Sound) -> None:
        if self._sounds is None:
            self._sounds = {}
            with suppress(pygame.error, NotImplementedError), _without_standard_error():
                pygame.mixer.init(_RATE, -16, channels=1, buffer=1024, allowedchanges=0)
                self._sounds = {
                    each: pygame.mixer.Sound(buffer=samples(each).data) for each in Sound
                }
        if sound in self._sounds:
            self._sounds[sound].play()


@contextmanager
def _without_standard_error() -> Iterator[None]:
    """ALSA writes there, from C, about every device that it fails to find."""
    try:
        kept = os.dup(2)
    except OSError:  # there is none
        yield
        return
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    try:
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
        os.close(nowhere)
