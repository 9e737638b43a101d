"""The entry point."""

import gc
import json
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import game.subjects  # noqa: F401 (it registers them)
from game.cli.arguments import CHECK, PUZZLE
from game.cli.check import check_files
from game.cli.links import parse_with_link
from game.cli.requests import puzzle_names, request_for
from game.core.document import check_save, save, suffixes
from game.core.errors import InputError, MismatchError, UnexpectedError
from game.core.files.paths import check_kind, is_one_place
from game.core.files.source import forget_inputs
from game.core.i18n import _
from game.core.platform import use_platform
from game.core.terminal import (
    flush_streams,
    open_missing_streams,
    print_lines,
    print_note,
)
from game.core.timeline import END
from game.platform.desktop.system import Desktop
from game.workbench.request import Request
from game.workbench.subject import subcommand_of

SUCCESS, MISMATCH, BAD_INPUT, OUR_FAULT, INTERRUPTED = 0, 1, 2, 70, 130


def main(argv: Sequence[str] | None = None) -> int:
    forget_inputs()
    return exit_status(lambda: _dispatch(parse_with_link(sys.argv[1:] if argv is None else argv)))


def exit_status(answer: Callable[[], bool]) -> int:
    """Runs the program and reports any error. `answer` returns False for a mismatch."""
    open_missing_streams()
    use_platform(Desktop())
    try:
        return SUCCESS if answer() else MISMATCH
    except InputError as error:
        print_note(str(error))
        return MISMATCH if isinstance(error, MismatchError) else BAD_INPUT
    except UnexpectedError as error:
        print_note(str(error))
        return OUR_FAULT
    except KeyboardInterrupt:
        return INTERRUPTED
    finally:
        flush_streams()


def _dispatch(flags: Namespace) -> bool:
    """Returns False if a scenario's row doesn't match, or a file doesn't pass its check."""
    _check_outputs(flags)
    return check_files(flags) if flags.scene == CHECK else _run_command(flags)


def _run_command(flags: Namespace) -> bool:
    if flags.scene == PUZZLE and flags.name is None and (flags.json or flags.list):
        print_lines(puzzle_names(flags.json))
        if not flags.export:
            return True
    asked = request_for(flags)
    request = asked if isinstance(asked, Request) else None
    if request and flags.list and not subcommand_of(request.scene).has_list:
        raise InputError(_("--list is for hanoi, trace, grid and graph. Leave it out."))
    if request and flags.save:
        check_kind(flags.save, suffixes(request.scene))
        check_save(request.document(request.step(0)), flags.save)
    for note in request.notes + request.warnings if request else ():
        print_note(note)
    if request and (all_match := request.run_batch(flags)) is not None:
        return all_match
    if not (flags.json or flags.list or flags.save or flags.export):
        with _no_garbage_collection():
            from game.cli.display import run_window  # imported late, so --json never loads pygame

        run_window(flags, asked)
        return True
    if flags.export:
        from game.cli.display import export_picture

        export_picture(flags, asked)
    if request:
        _write(flags, request)
    return request is None or request.matches()


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """Saves time in a block, such as an import, whose objects all stay in use."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _check_outputs(flags: Namespace) -> None:
    if flags.json and flags.list:
        raise InputError(_("--json and --list both print to standard output. Choose one."))
    if flags.save and flags.export and is_one_place(flags.save, flags.export):
        raise InputError(_("--save and --export name the same file. Give each its own name."))
    if flags.stage and not flags.export:
        raise InputError(_("--stage is for a picture. Add --export FILE, or leave it out."))
    is_menu = flags.scene == PUZZLE and flags.name is None
    if is_menu and (flags.save or flags.run or flags.stage or flags.step is not None):
        raise InputError(_("--save, --run, --step and --stage are for one puzzle. Give its name."))
    if flags.export and flags.export.suffix.lower() == ".gif" and (is_menu or not flags.scene):
        raise InputError(_("A GIF shows a run, so it needs a scene before it."))


def _write(flags: Namespace, request: Request) -> None:
    if flags.save and (loss := save(request.document(request.step(0)), flags.save)):
        print_note(loss)
    if flags.json:
        print_lines([json.dumps(request.report(request.step(END)) | request.extras)])
    elif flags.list:
        print_lines(request.listing())
