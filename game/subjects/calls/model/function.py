"""A run of any function, or of one call with and without a cache; and the examples to run."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain
from typing import NamedTuple

from game.core.errors import InputError
from game.core.i18n import _
from game.core.resources import ASSETS
from game.core.timeline import HasTime, Timeline
from game.recursion.recorded_tree import Counts, RecordedCall, RecordedTree
from game.recursion.run import FunctionRun
from game.recursion.tables import Table
from game.student.code import OwnCode, check_call, is_literal_call, outline
from game.student.recorder.protocol import (
    MOST_CELL_USES,
    MOST_TABLES,
    Limit,
    Obstacle,
    Outcome,
    TableLimit,
)
from game.student.runner import about_limit

ANY_TABLE = "*"  # the one that is read most, if the run has no recursion


@dataclass(frozen=True)
class FunctionSetup:
    code: OwnCode
    memoize: bool = False
    comparing: bool = False
    hidden: tuple[str, ...] = ()  # functions whose calls are left out of the tree
    table: str = ANY_TABLE  # whose writes are the steps; with none, they are calls and returns


class FunctionTimeline(Timeline[list[Counts], list[RecordedCall | None]]):
    """Nothing runs until `compute` is called, and nothing at all unless `may_run` is True."""

    def __init__(self, setup: FunctionSetup, may_run: bool) -> None:
        self.setup = setup
        self.may_run = may_run
        self.plain: FunctionRun | None = None
        self.memoized: FunctionRun | None = None
        self.refusal: str | None = None  # why the code can't even start
        self.refused_line: int | None = None
        try:
            outline(setup.code.source)
            check_call(setup.code.call or "0")
        except InputError as error:
            self.refusal, self.refused_line = str(error), getattr(error, "line", None)
        self.complete = not may_run or self.refusal is not None

    @property
    def runs(self) -> list[FunctionRun]:
        """Returns the runs on show. A cache that would change the answer is not shown."""
        if self.plain is None:
            return []
        if self.memoized is None or self.why_no_cache:
            return [self.plain]
        return [self.plain, self.memoized] if self.setup.comparing else [self.memoized]

    @property
    def trees(self) -> list[RecordedTree]:
        """Returns the trees on show, or none until every run has one."""
        trees = [run.tree for run in self.runs if run.tree]
        return trees if len(trees) == len(self.runs) else []

    @property
    def tables(self) -> list[Table]:
        """Returns the tables of the one run on show, once it has ended."""
        return self.runs[0].recording.tables.found if self.complete and len(self.runs) == 1 else []

    @property
    def table(self) -> Table | None:
        """Returns the table whose writes are the steps."""
        return self._chosen_table if self.tables else None

    @cached_property
    def _chosen_table(self) -> Table | None:
        name = self.setup.table
        if name == ANY_TABLE and not self.runs[0].recording.has_recursion():
            return max(self.tables, key=lambda each: (each.reads, each.writes), default=None)
        named = (each for each in self.tables if each.name == name)
        return max(named, key=lambda each: each.writes, default=None)

    @property
    def table_limit(self) -> str | None:
        limits = {run.recording.tables.limit for run in self.runs}
        if TableLimit.CELLS in limits:
            text = _("Tables are recorded only up to the limit of {most:,} reads and writes.")
            return text.format(most=MOST_CELL_USES)
        if TableLimit.TABLES in limits and self.tables:
            return _("Only the first {most} tables are recorded.").format(most=MOST_TABLES)
        return None

    @property
    def length(self) -> int:
        if self.table:
            return self.table.writes + 1  # the last step shows the way back, and the result
        if self.setup.table not in ("", ANY_TABLE) and not self.complete:
            return 0
        going = [run.steps for run in self.runs if run.ending is None]
        return min(going) if going else max((run.steps for run in self.runs), default=0)

    @property
    def why_no_cache(self) -> str | None:
        """Returns why the results can't be remembered, once both runs have shown that."""
        plain, cached = self.plain, self.memoized
        if not (plain and cached and cached.ending):
            return None
        if cached.ending.obstacle is Obstacle.ARGUMENTS_CHANGE:
            return _("Results can’t be remembered: the function changes its arguments.")
        if cached.ending.obstacle is Obstacle.GENERATOR:
            return _("Results can’t be remembered: a generator can be read only once.")
        if not plain.ending or not (hits := cached.recording.hits_before[-1]):
            return None
        if hits > plain.recording.hits_before[-1] and cached.ending.value == "None":
            return _(
                "Results can’t be remembered: the function does its work without returning it."
            )
        if plain.ending.outcome is not Outcome.LIMIT and plain.ending[:3] != cached.ending[:3]:
            return _("Results can’t be remembered: the answer would be different.")
        return None

    @property
    def unknown(self) -> str | None:
        """Returns a message if the call names something that the file doesn't define."""
        if not (self.plain and (ending := self.plain.ending) and ending.is_unknown):
            return None
        names = [*dict.fromkeys(function.name for function in self.plain.recording.functions)]
        text = _("{error}. The functions in {file} are: {names}.")
        return text.format(
            error=ending.error, file=self.setup.code.name, names=", ".join(names[:12]) or "–"
        )

    @property
    def failure(self) -> str | None:
        endings = (run.ending for run in self.runs if run.ending)
        ending = next((each for each in endings if each.limit or each.has_crashed), None)
        if ending is None:
            return None
        if ending.has_crashed:
            text = _("The Python process stopped unexpectedly. The run so far is kept.")
            return f"{text} {ending.error or ''}".rstrip()
        return about_limit(ending.limit or Limit.TIME, self.setup.code.seconds)

    def compute(self, has_time: HasTime = lambda: True) -> None:
        if self.complete:
            return
        if self.plain is None:
            self.plain = FunctionRun(self.setup.code, hidden=self.setup.hidden)
            if self.setup.memoize or self.setup.comparing:
                self.memoized = FunctionRun(self.setup.code, True, self.setup.hidden)
        while going := [run for run in (self.memoized, self.plain) if run and not run.ending]:
            for run in going:
                run.read()
            if not has_time():
                return
        for _index in self._preparing:
            if not has_time():
                return
        self.complete = True

    @cached_property
    def _preparing(self) -> Iterator[object]:
        tables = (table for run in self.runs for table in run.recording.tables.found)
        return chain.from_iterable(each.prepare() for each in tables)

    def close(self) -> None:
        for run in self.plain, self.memoized:
            if run:
                run.stop()

    def state(self, position: int) -> list[Counts]:
        none = Counts(0, 0, 0, 0)
        return [run.tree.counts(position) if run.tree else none for run in self.runs]

    def step(self, position: int) -> list[RecordedCall | None]:
        return [
            run.tree.step_call(position + 1) if run.tree and position < run.steps else None
            for run in self.runs
        ]

    def lines(self, position: int) -> int:
        (run, *others) = self.runs
        return 1 if others or self.table or not run.tree else run.tree.stop_count(position + 1)


class FunctionExample(NamedTuple):
    title: str
    about: str
    file_name: str
    source: str
    call: str  # if it is not the likeliest one
    ways: dict[str, str]  # the titles of its functions that solve the same problem, by name

    @property
    def setup(self) -> FunctionSetup:
        call = self.call or outline(self.source).calls[0]
        return FunctionSetup(OwnCode(self.source, self.file_name, call=call))


@cache
def function_examples() -> dict[str, FunctionExample]:
    listed = tomllib.loads((ASSETS / "functions.toml").read_text(encoding="utf-8"))
    examples = {}
    for name, words in listed.items():
        file = ASSETS / "functions" / f"{name.replace('-', '_')}.py"
        source = file.read_text(encoding="utf-8")
        examples[name] = FunctionExample(
            words["title"],
            words["about"],
            file.name,
            source,
            words.get("call", ""),
            words.get("ways", {}),
        )
    return examples


def example_in(code: OwnCode) -> FunctionExample | None:
    examples = function_examples().values() if code.file is None else ()
    return next((example for example in examples if example.source == code.source), None)


def is_harmless(code: OwnCode) -> bool:
    """Says whether it is our own code with plain values, which may run without asking."""
    return bool(example_in(code)) and (not code.call or is_literal_call(code.call, code.source))
