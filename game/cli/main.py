"""The entry point."""

import json
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Sequence

from game.cli.arguments import parse
from game.cli.fibonacci import FibonacciRequest
from game.cli.grid import GridRequest
from game.cli.hanoi import HanoiRequest
from game.cli.request import Request
from game.errors import InputError
from game.i18n import _
from game.playback.timeline import END

BAD_INPUT = 2
INTERRUPTED = 130

REQUESTS: dict[str, Callable[[Namespace], Request]] = {
    "hanoi": HanoiRequest,
    "fibonacci": FibonacciRequest,
    "grid": GridRequest,
}


def main(argv: Sequence[str] | None = None) -> int:
    try:
        _answer(parse(argv))
    except InputError as error:
        _tell(str(error))
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0


def _answer(flags: Namespace) -> None:
    if flags.json and flags.list:
        raise InputError(_("--json and --list both print to standard output. Choose one."))
    request = REQUESTS[flags.scene](flags) if flags.scene else None
    for note in request.notes if request else ():
        _tell(note)
    if flags.export or not (flags.json or flags.list):
        from game.cli import display  # only now, so that JSON never imports pygame

        (display.export_picture if flags.export else display.run_window)(flags, request)
    if request and flags.json:
        _print([json.dumps(request.report(END if flags.step is None else flags.step))])
    elif request and flags.list:
        _print(request.listing())


def _print(lines: Iterable[str]) -> None:
    try:
        for line in lines:
            print(line)
        print(end="", flush=True)
    except OSError as error:
        # Python flushes again as it exits, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            raise InputError(
                _("Can’t write to standard output: {reason}.").format(reason=error.strerror)
            ) from error


def _tell(message: str) -> None:
    print(f"stepwell: {message}", file=sys.stderr)
