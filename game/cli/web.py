"""The entry point in a browser, where the address is the command line."""

from functools import partial
from typing import Any

from game.cli.opening import open_link
from game.platform.web.tab import Tab


def start(page: Any) -> Tab:
    tab = Tab(page, open_link)
    tab.app.shell.files.open_link = partial(open_link, tab.app.shell)
    return tab
