"""The window's services that scenes use."""

from collections.abc import Callable
from typing import NamedTuple

from game.core.files.data_folder import DataFolder
from game.ui.background import Background
from game.ui.messages import Messages, Tone
from game.ui.motion import Motion
from game.ui.screen import Screen
from game.ui.widgets.widget import Host


class Services(NamedTuple):
    motion: Motion
    messages: Messages
    host: Host
    screen: Screen
    data_folder: DataFolder
    background: Background

    def refuse(self, reason: str) -> None:
        self.messages.show(reason, Tone.REFUSAL)

    def copy(self, write: Callable[[], str], note: str, refusal: str) -> None:
        """Writes text in the background, puts it on the clipboard, and says how that went."""

        def copy(text: str) -> None:
            self.messages.show(note) if self.screen.copy(text) else self.refuse(refusal)

        self.background.run(write, copy, self.refuse)
