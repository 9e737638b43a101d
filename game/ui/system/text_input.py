"""Switches the input method on inside a text field, and off outside one."""

import os

import pygame

from game.ui.system import sdl


class TextInput:
    def __init__(self) -> None:
        self._caret: pygame.Rect | None = None
        self.refresh()

    def follow(self, caret: pygame.Rect | None) -> None:
        """Moves the input method to the focused field's caret, or turns it off for None."""
        if caret != self._caret:
            switched, self._caret = (caret is None) != (self._caret is None), caret
            if switched:
                self.refresh()
            elif caret:
                pygame.key.set_text_input_rect(caret)

    def refresh(self) -> None:
        if self._caret is not None:
            pygame.key.start_text_input()
            pygame.key.set_text_input_rect(self._caret)
            return
        pygame.key.stop_text_input()
        # Only a key's character says that it is + or ? on this layout. But on Linux, asking for
        # characters would hand every key to the input method again.
        if not _has_linux_input_method():
            sdl.enable_text_events()


def _has_linux_input_method() -> bool:
    named = os.environ.get("XMODIFIERS", "") + os.environ.get("SDL_IM_MODULE", "")
    return "fcitx" in named or "ibus" in named
