"""The `stepwell check` command."""

import json
import os
from argparse import Namespace
from collections import Counter, deque
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from game.core.errors import InputError
from game.core.files.paths import expanded
from game.core.files.source import read_source
from game.core.i18n import _
from game.core.terminal import csv_line, print_lines, print_note, run_with_progress
from game.student.check import Check, Report, Verdict
from game.student.code import OwnCode
from game.student.files import (
    SUFFIXES,
    imported_by,
    is_python,
    read_code,
    split_function,
)
from game.student.recorder.describing import clipped
from game.workbench.request import overrides
from game.workbench.subject import check_kinds

_COLUMNS = "file", "function", "verdict", "cases", "fault", "message", "counterexample"
_NOT_WRITTEN = "__pycache__", "__MACOSX", "site-packages"
_LONGEST_WAIT = 0.02  # seconds, for all the recorders together


class _Target(NamedTuple):
    file: str
    function: str = ""


def check_files(flags: Namespace) -> bool:
    """Prints a row for each search or solver, and says whether all passed."""
    for kind in check_kinds().values():
        kind.check_flags(flags)
    targets = [target for word in flags.files for target in _targets(word, flags)]
    results: list[list[Report]] = [[] for _target in targets]
    run_with_progress(_checking(targets, flags, results), _("Checking"))
    importers = imported_by([expanded(each.file).absolute() for each in targets])
    rows = [
        _row(target, _unless_a_module(report, importers.get(expanded(target.file).absolute())))
        for target, reports in zip(targets, results, strict=True)
        for report in reports
    ]
    verdicts = Counter(row["verdict"] for row in rows)
    total, passed = len(rows) - verdicts[Verdict.SKIPPED], verdicts[Verdict.PASSED]
    if flags.json:
        print_lines([json.dumps({"total": total, "passed": passed, "files": rows})])
    else:
        print_lines(_csv(rows) if flags.list else map(_line, rows))
    if total > 1 and not (flags.json or flags.list):
        print_note(_("{passed:,} of {total:,} passed.").format(passed=passed, total=total))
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
    if flags.against:  # the teacher's own file may be in the folder
        solution = expanded(split_function(flags.against)[0]).resolve()
        files = [each for each in files if each.resolve() != solution]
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
    """Keeps one recorder busy on each core, and yields the fraction of files done."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    waiting = deque(_checks(*each, flags) for each in zip(targets, results, strict=True))
    running = [waiting.popleft() for _core in range(min(cores or 1, len(waiting)))]
    try:
        while running:
            for file in running[:]:
                if check := next(file, None):
                    check.trial.read(_LONGEST_WAIT / len(running))
                else:
                    running.remove(file)
                    running += [waiting.popleft()] if waiting else []
            yield 1 - (len(waiting) + len(running)) / len(targets)
    finally:
        for file in running:
            file.close()


def _checks(
    target: _Target, reports: list[Report], flags: Namespace
) -> Generator[Check, None, None]:
    """Adds a report for each search or solver of a file. Yields the check that it waits for."""

    def finished(code: OwnCode) -> Generator[Check, None, Check]:
        code = replace(code, **overrides(seconds=flags.time_limit))
        check = kind.start(code.choosing(promise=flags.promise), flags)
        try:
            while not check.is_over:
                yield check
        finally:
            check.trial.stop()
        return check

    kind = check_kinds()[flags.kind]
    try:
        if (path := expanded(target.file)).exists() and not path.is_file():
            raise InputError(_("{file} isn’t an ordinary file.").format(file=target.file))
        source = read_source(target.file)
        if kind.judge_text and not is_python(source):
            reports.append(kind.judge_text(source, flags))
            return
        code = read_code(source, target.function)
    except InputError as error:
        reports.append(Report(Verdict.UNREADABLE, str(error)))
        return
    first = yield from finished(code)
    reports.append(first.report)
    for name in first.others:
        other = yield from finished(replace(code, function=name))
        reports.append(other.report._replace(function=name))


def _row(target: _Target, report: Report) -> dict[str, Any]:
    values = report._asdict() | {"file": target.file}
    values["message"] = "\n".join(filter(None, [report.message, report.adapter]))
    values["function"] = report.function or target.function or None
    return {name: values[name] for name in _COLUMNS}


def _line(row: dict[str, Any]) -> str:
    name = f"{row['file']}:{row['function']}" if row["function"] else row["file"]
    fault = f" ({row['fault']})" if row["fault"] else ""
    found = row["counterexample"] or {}
    case = found.get("board", found.get("graph", "")).replace("\n", " / ")
    message, *adapter = row["message"].split("\n")
    lines = [f"{row['verdict']:<12} {name}{fault}: {message} {case}".rstrip()]
    lines += (" " * 13 + each for each in adapter)
    # A name or a message must not steer the terminal.
    return "\n".join(clipped(each, 2000) for each in lines)


def _csv(rows: Sequence[dict[str, Any]]) -> Iterator[str]:
    yield ",".join(_COLUMNS)
    for row in rows:
        found = row["counterexample"] and json.dumps(row["counterexample"])
        yield csv_line((row | {"counterexample": found}).values())
