"""Results go to standard output. Notes and progress go to standard error."""

import csv
import errno
import io
import os
import sys
from collections.abc import Generator, Iterable
from contextlib import closing, suppress
from typing import TextIO

from game.core.errors import InputError
from game.core.i18n import _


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


def open_missing_streams() -> None:
    """Points closed standard streams at the null device.

    An app with no console starts with all of them closed.
    """
    # Otherwise the next file opened would get that descriptor, and libraries would write to it.
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        pass
    os.close(descriptor)
    for name in "stdout", "stderr":
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115, PTH123


def prepare_to_write(sample: str) -> None:
    """Lets any text be written. A stream that can't hold this sample changes to UTF-8."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            is_fixed = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            keeps_encoding = is_fixed or _can_encode(sample, stream.encoding)
            stream.reconfigure(
                encoding=None if keeps_encoding else "utf-8", errors="backslashreplace"
            )


def flush_streams() -> None:
    """Flushes stdout and stderr now, because Python would report a failed flush at exit."""
    for stream in sys.stdout, sys.stderr:
        try:
            stream.flush()
        except OSError:
            _discard(stream)


def _discard(stream: TextIO) -> None:
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _can_encode(text: str, encoding: str) -> bool:
    try:
        text.encode(encoding)
    except UnicodeError:
        return False
    return True


def csv_line(cells: Iterable[object]) -> str:
    """Writes a row so that a spreadsheet reads no cell as a formula."""

    def as_text(cell: object) -> object:
        is_formula = isinstance(cell, str) and (cell.lstrip(" ") or " ")[0] in "=+-@\t\r"
        return f"'{cell}" if is_formula else cell

    csv.writer(line := io.StringIO()).writerow(map(as_text, cells))
    return line.getvalue().removesuffix("\r\n")
