"""The `stepwell check` command."""

import csv
import io
import json
import os
from argparse import Namespace
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple

from game.core.errors import InputError
from game.core.files.paths import expanded
from game.core.files.source import decode, read_source
from game.core.i18n import _
from game.core.terminal import print_lines, run_with_progress
from game.student.check import Check, Report, Verdict
from game.student.code import OwnCode
from game.student.files import (
    SUFFIXES,
    checked_source,
    imported_by,
    is_python,
    read_code,
    split_function,
)
from game.student.recorder.describing import clipped
from game.subjects.grid.model.rules import Moves
from game.subjects.grid.timelines.check import SearchCheck
from game.subjects.hanoi.model.check import SolverCheck, check_move_list
from game.subjects.hanoi.model.puzzle import Puzzle
from game.workbench.request import overrides

HANOI, SEARCH = "hanoi", "search"
_COLUMNS = "file", "function", "verdict", "cases", "fault", "message", "counterexample"
_NOT_WRITTEN = "__pycache__", "__MACOSX", "site-packages"
_FORMULA_STARTS = tuple("=+-@\t\r")


class _Target(NamedTuple):
    file: str
    function: str = ""


def check_files(flags: Namespace) -> bool:
    """Prints a row for each search or solver, and says whether all passed."""
    if flags.moves and flags.kind == HANOI:
        raise InputError(_("--moves is for a search. Leave it out."))
    if flags.disks is not None and flags.kind == SEARCH:
        raise InputError(_("--disks is for a list of moves. Leave it out."))
    if flags.disks is not None:
        Puzzle.parse(disks=flags.disks)
    targets = [target for word in flags.files for target in _targets(word, flags)]
    results: list[list[Report]] = []
    run_with_progress(_checking(targets, flags, results), _("Checking"))
    importers = imported_by([expanded(each.file) for each in targets])
    rows = [
        _row(target, _unless_a_module(report, importers.get(expanded(target.file))))
        for target, reports in zip(targets, results, strict=True)
        for report in reports
    ]
    verdicts = Counter(row["verdict"] for row in rows)
    total, passed = len(rows) - verdicts[Verdict.SKIPPED], verdicts[Verdict.PASSED]
    if flags.json:
        print_lines([json.dumps({"total": total, "passed": passed, "files": rows})])
    else:
        print_lines(_csv(rows) if flags.list else map(_line, rows))
    return 0 < passed == total


def _targets(word: str, flags: Namespace) -> list[_Target]:
    name, function = (word, "") if os.path.lexists(word) else split_function(word)
    if not (folder := expanded(name)).is_dir():
        return [_Target(name, function)]
    suffixes = (*SUFFIXES, *[".txt"] * (flags.disks is not None))
    files = sorted(
        Path(place, each)
        for place, inner, names in os.walk(folder)
        for each in _written_by_people(inner, names)
        if each.lower().endswith(suffixes)
    )
    if not files:
        raise InputError(_("{folder} has no Python file in it.").format(folder=name))
    return [_Target(str(file), function) for file in files]


def _written_by_people(folders: list[str], files: list[str]) -> Iterator[str]:
    """Keeps the walk out of hidden folders, caches, installed packages and what macOS adds."""
    folders[:] = [each for each in folders if not (each.startswith(".") or each in _NOT_WRITTEN)]
    return (each for each in files if not each.startswith("._"))


def _unless_a_module(report: Report, importer: Path | None) -> Report:
    if importer is None or report.function or report.verdict is not Verdict.UNRECOGNISED:
        return report
    return Report(Verdict.SKIPPED, _("{file} imports it.").format(file=importer.name))


def _checking(
    targets: Sequence[_Target], flags: Namespace, results: list[list[Report]]
) -> Generator[float, None, None]:
    """Keeps one child process busy on each core, and yields the fraction of files done."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    cancelled = Event()
    with ThreadPoolExecutor(cores) as threads:
        futures = [threads.submit(_reports, target, flags, cancelled) for target in targets]
        try:
            while waiting := wait(futures, timeout=0.1).not_done:
                yield 1 - len(waiting) / len(futures)
        finally:
            cancelled.set()
            threads.shutdown(cancel_futures=True)
    results += (future.result() for future in futures)


def _reports(target: _Target, flags: Namespace, cancelled: Event) -> list[Report]:
    """Returns a report for each search or solver of a file."""

    def finished(code: OwnCode) -> Check:
        check = _start(code, flags)
        while not check.is_over:
            check.trial.read(0.1)
            if cancelled.is_set():
                check.trial.stop()
        return check

    try:
        if (path := expanded(target.file)).exists() and not path.is_file():
            raise InputError(_("{file} isn’t an ordinary file.").format(file=target.file))
        source = read_source(target.file)
        if flags.kind == HANOI and not is_python(source):
            text = checked_source(decode(source.data))
            return [check_move_list(text, flags.disks, flags.promise)]
        code = read_code(source, target.function)
    except InputError as error:
        return [Report(Verdict.UNREADABLE, str(error))]
    first = finished(code)
    others = ((name, finished(replace(code, function=name)).report) for name in first.others)
    return [first.report, *(report._replace(function=name) for name, report in others)]


def _start(code: OwnCode, flags: Namespace) -> Check:
    code = replace(code, **overrides(seconds=flags.time_limit))
    code = code.choosing(promise=flags.promise, moves=flags.moves)
    return (
        SolverCheck(code) if flags.kind == HANOI else SearchCheck(code, Moves(flags.moves or "4"))
    )


def _row(target: _Target, report: Report) -> dict[str, Any]:
    values = report._asdict() | {"file": target.file}
    values["message"] = "\n".join(filter(None, [report.message, report.adapter]))
    values["function"] = report.function or target.function or None
    return {name: values[name] for name in _COLUMNS}


def _line(row: dict[str, Any]) -> str:
    name = f"{row['file']}:{row['function']}" if row["function"] else row["file"]
    fault = f" ({row['fault']})" if row["fault"] else ""
    board = (row["counterexample"] or {}).get("board", "").replace("\n", " / ")
    message, *adapter = row["message"].split("\n")
    lines = [f"{row['verdict']:<12} {name}{fault}: {message} {board}".rstrip()]
    lines += (" " * 13 + each for each in adapter)
    # A name or a message must not steer the terminal.
    return "\n".join(clipped(each, 2000) for each in lines)


def _csv(rows: Sequence[dict[str, Any]]) -> Iterator[str]:
    yield ",".join(_COLUMNS)
    for row in rows:
        found = row["counterexample"] and json.dumps(row["counterexample"])
        line = io.StringIO()
        csv.writer(line).writerow(map(_as_text, (row | {"counterexample": found}).values()))
        yield line.getvalue().removesuffix("\r\n")


def _as_text(value: object) -> object:
    """Keeps a spreadsheet from reading a cell as a formula."""
    is_formula = isinstance(value, str) and (value.lstrip(" ") or " ").startswith(_FORMULA_STARTS)
    return f"'{value}" if is_formula else value
