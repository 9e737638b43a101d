"""Limits the child on Linux and macOS, and ends it when Stepwell ends. Windows uses a job."""

import os
import shutil
import signal
import sys
from contextlib import suppress
from pathlib import Path

from game.student.recorder.channel import Channel
from game.student.recorder.protocol import MOST_MEMORY, STACK_BYTES


def confine(channel: Channel, folder: Path) -> None:
    """Starts a guard process. The user's code can't delay it, as it could a thread."""
    if sys.platform != "win32":
        import resource

        if os.getpgrp() != os.getpid():  # the guard ends this whole group, so it must be our own
            os.setsid()
        if os.fork() == 0:
            _guard(channel, folder)
        with suppress(ValueError, OSError):  # macOS doesn't enforce it
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY + STACK_BYTES,) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    channel.requests.close()


def _guard(channel: Channel, folder: Path) -> None:
    """Waits for Stepwell to close its pipe. It then ends the child, and all that that started."""
    if sys.platform != "win32":
        try:
            channel.replies.close()
            channel.requests.read()
            shutil.rmtree(folder, ignore_errors=True)
        finally:
            os.killpg(0, signal.SIGKILL)
