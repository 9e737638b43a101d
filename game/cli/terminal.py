"""Results go to standard output. Notes and progress go to standard error."""

import errno
import sys
from collections.abc import Generator, Iterable
from contextlib import closing, suppress

from game.errors import InputError
from game.i18n import _


def print_lines(lines: Iterable[str]) -> None:
    try:
        for line in lines:
            print(line)
        print(end="", flush=True)
    except OSError as error:
        # Windows gives EINVAL when the reader has closed the pipe.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise InputError(
                _("Can’t write to standard output: {reason}.").format(reason=error.strerror)
            ) from error


def print_note(message: str) -> None:
    with suppress(OSError):
        print(f"stepwell: {message}", file=sys.stderr)


def run_with_progress(task: Generator[float, None, None], title: str) -> None:
    """Runs a task that yields the fraction done. A progress bar shows only on a terminal."""
    from tqdm import tqdm  # slow to load

    layout = "{desc} {percentage:3.0f}% |{bar}| {remaining}"
    bar = tqdm(desc=title, total=1, bar_format=layout, leave=False, disable=None)
    with closing(task), bar:
        for share in task:
            bar.update(share - bar.n)
