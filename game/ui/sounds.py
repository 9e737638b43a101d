"""Quiet sounds, synthesized as they are first needed."""

from enum import Enum
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

RATE = 44_100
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


@cache
def samples(sound: Sound) -> NDArray[np.int16]:
    """Returns a sound's samples. Each note starts sharply and fades to silence."""
    times = np.arange(round(RATE * max(at + seconds for at, _hertz, seconds in sound.value))) / RATE
    wave = np.zeros_like(times)
    for at, hertz, seconds in sound.value:
        age = times - at
        loudness = (age / _ATTACK).clip(0, 1) * (1 - age / seconds).clip(0, 1) ** 3
        phase = 2 * np.pi * hertz * age
        wave += loudness * (np.sin(phase) + 0.2 * loudness * np.sin(4 * phase))
    return np.asarray(wave / np.abs(wave).max() * _LOUDEST * 32767, np.int16)
