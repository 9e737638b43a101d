"""The entry point in a browser, where the address is the command line."""

from typing import Any

from game.cli.opening import open_link
from game.platform.web.tab import Tab


def start(page: Any) -> Tab:
    return Tab(page, open_link)
