"""The window's services that scenes use."""

from typing import NamedTuple

from game.core.files.data_folder import DataFolder
from game.ui.background import Background
from game.ui.messages import Messages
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
