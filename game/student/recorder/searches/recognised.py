"""The search of a user's file: how it is called, its modes, and the file's other searches."""

import json
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from typing import Any, NoReturn

from game.student.recorder.entries import Entry, entries, is_one_search, likely_searches, whole_file
from game.student.recorder.program import Program
from game.student.recorder.protocol import News, Promise
from game.student.recorder.recognition import Tries
from game.student.recorder.searches.candidates import cells_text
from game.student.recorder.searches.cases import Case
from game.student.recorder.searches.checking import BoardsCheck
from game.student.recorder.searches.convention import Convention
from game.student.recorder.searches.judge import SIDES_NEEDED
from game.student.recorder.searches.parameters import other_modes
from game.student.recorder.searches.readings import PRINTED, RETURNED, AnswerForm
from game.student.recorder.searches.recognition import Recogniser
from game.student.recorder.searches.refining import promise_of
from game.student.recorder.searches.roles import (
    DRAWN_BOARDS,
    LOCAL,
    TABLES,
    Role,
)
from game.student.recorder.searches.symbols import USUAL_SYMBOLS
from game.student.recorder.syntax import call_graph, has_a_frontier

_MOST_CHECKS = 5  # each with another convention
_LINKS = re.compile(r"neighbo|successor", re.I)


class RecognisedSearch:
    def __init__(
        self, program: Program, request: dict[str, Any], last_resort: Callable[[Program], None]
    ) -> None:
        self._program, self._moves, self._called = program, request["moves"], request.get("called")
        self.recogniser: Recogniser
        self._attempts: Tries[Convention] = Tries(program)
        self._attempts.last_resort = last_resort
        likely, last = likely_searches(program.tree), whole_file(program.tree)
        if self._called:
            likely, last = [each for each in likely if each.name in self._called], None
        self.convention = self._attempts.first_found(likely, self._recognise, last)
        self.promise = promise_of(program, self.convention)
        self._modes = [*other_modes(program, self.convention)]
        self._mode_names = [each.mode for each in (self.convention, *self._modes)]
        self.checks: list[BoardsCheck] = []  # of its latest mode
        self._passed: list[str] = []  # its other modes
        self._others: dict[str, list[str]] = {"others": [], "unchecked": [], "beside": []}

    def find_others(self) -> None:
        """Finds the file's other searches. One like this counts even if it is not recognised."""
        first, recogniser = self.convention.entry, self.recogniser
        others = self._attempts.others(partial(is_one_search, self._program.tree))
        for entry in (each for each in others if each.names_a_search):
            is_alike = entry.names_an_algorithm and entry.required == first.required
            if is_alike or self._recognise(entry):
                self._others["beside" if self._called else "others"].append(entry.name)
            elif entry.names_an_algorithm:
                self._others["unchecked"].append(entry.name)
        # One that calls it with the same arguments is the whole search, and may add a fault.
        tree, named = self._program.tree, {first.name, *chain(*self._others.values())}
        for entry in entries(tree) if first.required and not self._program.function else ():
            is_alike = entry.required in (first.required, first.required[:2])
            if is_alike and entry.name not in named and first.node.name in entry.reached(tree):
                found = self._recognise(entry)
                is_checked = found and found.reading.place == RETURNED and not self._called
                self._others["others" if is_checked else "unchecked"].append(entry.name)
            elif entry in self._attempts.passed_over and entry.name not in named:
                is_a_caller = entry.names_a_search and first.node.name in entry.reached(tree)
                self._others["unchecked"] += [entry.name] * is_a_caller
        self.recogniser = recogniser
        self._others["unchecked"] += [] if self._program.function else self._searches_apart()

    def _searches_apart(self) -> list[str]:
        """Returns each other function that repeats as a search does, or uses this one's answer."""
        tree, first = self._program.tree, self.convention.entry
        every, named = entries(tree), {first.name, *chain(*self._others.values())}
        known = [first, *(each for each in every if each.name in named)]
        helpers = {name for each in known for name in each.reached(tree) - {each.node.name}}
        apart = (each for each in every if each.name not in named and each.node.name not in helpers)
        graph = call_graph(tree)

        def may_search(entry: Entry) -> bool:
            uses_it = entry.node.name in graph.callers.get(first.node.name, ())
            has_a_job = entry.names_a_search or (bool(entry.required) and entry.returns_a_value)
            repeats = entry.node.name in graph.recursive or has_a_frontier(entry.node)
            return repeats or (uses_it and has_a_job)

        return [each.name for each in apart if may_search(each) and not each.makes_or_shows]

    def modes(self) -> Iterator[None]:
        """Takes in turn each search that one function offers, as with `solve("bfs")`."""
        first, recogniser = self.convention, self.recogniser
        for other in self._modes:
            if not (found := recogniser.in_mode(other)):
                self._others["unchecked"].append(f"{first.entry.name}({other.mode})")
                continue
            self.convention, self.promise = found, promise_of(self._program, found)
            yield
            self._passed += found.layout.variants
        self.convention, self.promise = first, promise_of(self._program, first)
        yield

    def take_chosen_mode(self) -> None:
        """The choice is for one run on the stage. A check tries every mode."""
        chosen = (each for each in self._modes if each.mode == self._program.choices.get("mode"))
        if found := next(map(self.recogniser.in_mode, chosen), None):
            self.convention, self.promise = found, promise_of(self._program, found)

    def check(self) -> BoardsCheck:
        """Checks it, with another convention each time that one excuses a failure."""

        def progress(share: float) -> None:
            self._program.channel.events.append((News.PROGRESS, share))

        def is_excused() -> bool:
            return len(checks) < _MOST_CHECKS and self._excuse(checks[-1])

        checks = self.checks = [self.new_check()]
        while not checks[-1].run(progress, is_excused):
            checks.append(self.new_check())
        # Larger boards may only have put the same fault off. It is clearer on the smaller one.
        if first := next((each for each in checks[:-1] if each.is_failed_like(checks[-1])), None):
            self.convention = first.convention
            checks.append(self.new_check())
            checks[-1].run(progress, lambda: False)
        return checks[-1]

    def _excuse(self, check: BoardsCheck) -> bool:
        """Looks for another way to call it, in which the board that it has failed is no trouble."""
        assert check.failure
        case, trial = check.failure
        is_costly = trial.answer.result.is_costly
        rivals = () if is_costly else self.recogniser.rivals(self.convention, trial)
        found = next((each for each in rivals if self._passes(each, case)), None)
        self.convention = found or self.convention
        return found is not None

    def new_check(self) -> BoardsCheck:
        return BoardsCheck(self._program, self.convention, self.promise)

    def give_up(self) -> NoReturn:
        self._attempts.give_up(self.convention.entry)

    def announce(self) -> None:
        """Sends the convention, with the other choices that the user has."""
        found, layouts = self.convention, self.recogniser.candidates.every_layout
        place = found.reading.place
        alone = (each for each in self._attempts.passed_over if each.names_an_algorithm)
        links = (each for each in entries(self._program.tree) if _LINKS.search(each.node.name))
        replaces_links = found.layout.has(*TABLES, Role.NEIGHBOURS) or any(links)
        settings: dict[str, tuple[str, list[str]]] = {"promise": (self.promise, list(Promise))}
        if found.layout.text:
            texts = dict.fromkeys(each.text for each in layouts)
            settings["arguments"] = found.layout.text, [*texts]
        if self._modes:
            settings["mode"] = found.mode, self._mode_names
        if not found.takes_graph:
            settings["cells"] = cells_text(found.is_xy), [cells_text(False), cells_text(True)]
            settings["moves"] = found.moves, list(SIDES_NEEDED)
        if found.layout.has(*DRAWN_BOARDS) and not found.node_class:
            pairs = (found.wall, found.floor), *USUAL_SYMBOLS
            walls = [json.dumps(each, ensure_ascii=False, default=str) for each in pairs]
            settings["walls"] = walls[0], [*dict.fromkeys(walls)]
        self._attempts.announce(
            found.entry,
            [slot.name for slot, _role in found.layout.arguments],
            settings=settings,
            weighted=found.is_weighted,
            backward=found.reading.is_backward,
            omits_ends=found.reading.omits_ends,
            form=found.reading.form.name.lower(),
            counts_cells=found.reading.form is AnswerForm.LENGTH and found.reading.mark == 1,
            assumptions=found.assumptions.named,
            given=found.set_names,
            variants=found.variants + found.layout.settings,
            only_printed=place == PRINTED and found.entry.returns_a_value,
            made_graph=found.takes_graph and replaces_links,
            not_alone=[each.name for each in alone if found.entry.is_whole_file],
            passed_too=self._passed,
            untried=self.recogniser.candidates.symbols.untried(found),
            stand_ins=found.layout.stand_ins,
            file=self._called and self._program.name,
            variable=place.partition(".")[2] if place.startswith(LOCAL) else None,
            **self._others,
        )

    def _recognise(self, entry: Entry) -> Convention | None:
        self.recogniser = Recogniser(self._attempts, entry, self._moves)
        return self.recogniser.recognise()

    def _passes(self, convention: Convention, case: Case) -> bool:
        trial = BoardsCheck(self._program, convention, self.promise).attempt(case, is_patient=False)
        return not trial.fault if trial else convention.assumptions.fit(case) is None
