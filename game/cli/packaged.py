"""The entry point of the packaged app, which is started from an icon and may have no console."""

import os
import sys
from collections.abc import Sequence

from game.student.recorder.protocol import CHILD_FLAG


def packaged_main(words: Sequence[str]) -> int:
    """Opens a file that was dropped on the app's icon. Other arguments are passed to `main`."""
    if list(words) == [CHILD_FLAG]:
        from game.platform.desktop import recorder_child

        recorder_child.main()
    from game.cli.arguments import command_names, parse  # the child must start without these
    from game.cli.main import exit_status, main

    if not words or words[0].lower() in command_names() or not all(map(os.path.lexists, words)):
        return main(words)

    def open_in_window() -> bool:
        from game.cli.display import run_window

        # The window opens the file, so that any error is shown there.
        run_window(parse([]), None, dropped=words[0])
        return True

    return exit_status(open_in_window)


if __name__ == "__main__":
    sys.exit(packaged_main(sys.argv[1:]))
