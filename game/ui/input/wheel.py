"""Distinguishes a trackpad's scrolling, which pans a stage, from a wheel's, which zooms it."""

import math

import pygame

from game.ui.events import Scroll
from game.ui.input.keyboard import Keyboard

_LONGEST_PAUSE = 0.4  # seconds, within one stroke of the trackpad


class Wheel:
    def __init__(self, keyboard: Keyboard) -> None:
        self._keyboard = keyboard
        self._trackpad_until = -math.inf

    def read(self, event: pygame.event.Event, now: float) -> Scroll:
        right, down = -event.precise_x, event.precise_y
        # Only a trackpad goes sideways or by part of a notch, but it doesn't in every event.
        if from_trackpad := bool(right or down % 1 or now < self._trackpad_until):
            self._trackpad_until = now + _LONGEST_PAUSE
        # Windows reports a pinch on the trackpad as the wheel with Ctrl held.
        pans = (from_trackpad or self._keyboard.shift_held) and not self._keyboard.control_held
        return Scroll(right, down, wheel_zooms=not pans)
