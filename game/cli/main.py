"""The entry point."""

import gc
import json
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from game.cli.arguments import CHECK, OPEN, PUZZLE, given, parse
from game.cli.check import check_files
from game.cli.puzzle import puzzle_names, puzzle_request
from game.cli.subjects import SUBJECTS, command_of
from game.core.document import Document
from game.core.errors import InputError, UnexpectedError
from game.core.files import inputs
from game.core.files.paths import check_kind, is_one_place
from game.core.files.source import Source, opening, read_source
from game.core.i18n import _
from game.core.terminal import (
    flush_streams,
    open_missing_streams,
    print_lines,
    print_note,
    run_with_progress,
)
from game.core.timeline import END
from game.puzzles.sharing import is_puzzle_line
from game.student.files import is_python
from game.subjects.grid.command import GridRequest, read_options
from game.subjects.grid.files.boards.reading import BoardReading
from game.subjects.grid.files.scenario_check import BlockedRowError, ScenarioCheck
from game.subjects.grid.files.scenarios import is_scenario, map_beside
from game.subjects.grid.trips_report import compare
from game.subjects.hanoi.solver_files import read_solver
from game.workbench.filing.opening import read_document_or_board
from game.workbench.filing.overwriting import check_save
from game.workbench.filing.saved import save, suffixes
from game.workbench.lessons.lesson import is_lesson
from game.workbench.request import Request

SUCCESS, MISMATCH, BAD_INPUT, OUR_FAULT, INTERRUPTED = 0, 1, 2, 70, 130


def main(argv: Sequence[str] | None = None) -> int:
    inputs.forget_all()
    return exit_status(lambda: _dispatch(parse(argv)))


def exit_status(answer: Callable[[], bool]) -> int:
    """Runs the program and reports any error. `answer` returns False for a mismatch."""
    open_missing_streams()
    try:
        return SUCCESS if answer() else MISMATCH
    except InputError as error:
        print_note(str(error))
        return MISMATCH if isinstance(error, BlockedRowError) else BAD_INPUT
    except UnexpectedError as error:
        print_note(str(error))
        return OUR_FAULT
    except KeyboardInterrupt:
        return INTERRUPTED
    finally:
        flush_streams()


def request_for(flags: Namespace) -> Request | Source | None:
    """Returns what to open: a scene's request, a lesson's source, or None for a menu screen."""
    if flags.scene == PUZZLE:
        return puzzle_request(flags)
    if flags.file is None:
        return SUBJECTS[flags.scene].request(flags, None) if flags.scene else None
    source = read_source(flags.file)
    if is_lesson(source):
        others = [name for scene in SUBJECTS for name in given(flags, scene)]
        if others or flags.json or flags.list or flags.save or flags.run or flags.step is not None:
            text = _("{file} is a lesson, which chooses its own scenes. Leave out the other flags.")
            raise InputError(text.format(file=source.name))
        return source
    if flags.scene == OPEN and flags.scenario is None and is_scenario(source):
        if (beside := map_beside(source)) is None:
            text = _(
                "{file} is a scenario, and its map isn’t beside it. "
                "Give the map, and this file after --scenario."
            )
            raise InputError(text.format(file=source.name))
        flags.file, flags.scenario = str(beside), flags.file
        source = read_source(flags.file)
    opened = _opened(source, flags)
    scene = command_of(opened.scene) if isinstance(opened, Document) else GridRequest.scene
    if flags.scene not in (OPEN, scene):
        text = _("{file} is saved from {scene}. Use: stepwell open {file}")
        raise InputError(text.format(file=source.name, scene=scene))
    if foreign := [name for other in SUBJECTS if other != scene for name in given(flags, other)]:
        text = _("{file} opens in {scene}, which doesn’t take {flag}. Leave it out.")
        raise InputError(text.format(file=source.name, scene=scene, flag=foreign[0]))
    if isinstance(opened, Document):
        return SUBJECTS[scene].request(flags, opened)
    return GridRequest(flags, opened)


def _opened(source: Source, flags: Namespace) -> Document[Any] | BoardReading:
    """With --disks, plain text is a list of moves, though a table of weights can look the same."""
    is_text = not (is_python(source) or opening(source.data).lstrip().startswith("{"))
    if flags.scene == OPEN and flags.disks is not None and is_text and not is_puzzle_line(source):
        with suppress(InputError):
            return Document("solver", read_solver(source, pegs=flags.pegs or 3))
    return read_document_or_board(source, read_options(flags))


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
    if request and flags.list and not SUBJECTS[command_of(request.scene)].has_list:
        raise InputError(_("--list is for hanoi, trace and grid. Leave it out."))
    if request and flags.save:
        check_kind(flags.save, suffixes(request.scene))
        check_save(request.document(request.step(0)), flags.save)
    for note in request.notes + request.warnings if request else ():
        print_note(note)
    if isinstance(request, GridRequest) and (flags.trips or (request.rows and flags.row is None)):
        return _run_trips(flags, request)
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
    return request is None or request.matches_published_length()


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


def _run_trips(flags: Namespace, request: GridRequest) -> bool:
    if comparison := request.comparison(flags):
        return compare(comparison, flags.json)
    check = ScenarioCheck(request.setup, request.rows)
    run_with_progress(check.steps(), _("Checking every row"))
    rows = [outcome._asdict() for outcome in check.outcomes]
    for row in rows:
        if not row["gave_up"]:
            del row["gave_up"]
    report = {"total": len(rows), "matched": len(rows) - len(check.misses), "rows": rows}
    print_lines([json.dumps(report)] if flags.json else check.summary())
    return not check.misses
