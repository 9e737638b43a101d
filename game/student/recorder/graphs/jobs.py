"""The jobs for a search on a graph: to check it on many graphs, and to run it on one."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from math import inf
from typing import Any, NoReturn

from game.student.recorder.entries import Entry, entries, is_one_search, likely_searches
from game.student.recorder.graphs import shapes
from game.student.recorder.graphs.answers import Form, Reading
from game.student.recorder.graphs.calling import GraphCall, GraphConvention, Naming
from game.student.recorder.graphs.cases import GraphCase
from game.student.recorder.graphs.checking import GraphsCheck
from game.student.recorder.graphs.judge import (
    Order,
    claims_of,
    has_failed,
    order_named,
    path_faults,
)
from game.student.recorder.graphs.layouts import conventions
from game.student.recorder.graphs.recognition import is_a_search, promise_of, recognised
from game.student.recorder.limits import UNLIMITED, Result
from game.student.recorder.program import Program
from game.student.recorder.protocol import MOST_STEPS, Channel, Limit, News, Promise, Puzzlement
from game.student.recorder.recognition import Tries
from game.student.recorder.searches.convention import Convention
from game.student.recorder.searches.course import course_modules
from game.student.recorder.searches.readings import RETURNED
from game.student.recorder.searches.roles import STARTS, Role
from game.student.recorder.syntax import call_graph, returns_a_value

_MOST_RIVALS = 30
_OURS = shapes.GRAPH, shapes.PROBLEM
_NO_DISTANCE = 1e9  # and more
_TINY = 2**-40  # keeps two cells apart, and changes no sum of usual costs by much

Found = tuple[GraphConvention, bool]


class _Recognised:
    """The search of a file that takes a graph, if there is one."""

    def __init__(self, tries: Tries[Any]) -> None:
        self._tries, self._program = tries, tries.program
        likely = likely_searches(self._program.tree)
        rest = (each for each in entries(self._program.tree) if each not in likely)
        likely += [each for each in rest if re.match("main$|print", each.node.name)]
        likely = [each for each in likely if is_a_search(self._program, each)]
        self.rivals: Iterator[Found] = iter(())
        self.found: Found | None = tries.find(likely, self._recognise)

    def announce(self, convention: GraphConvention, **more: object) -> None:
        self._tries.announce(
            convention.entry,
            [slot.name for slot, _role in convention.layout.arguments],
            settings={"promise": (promise_of(self._program, convention), list(Promise))},
            given=convention.layout.set_names,
            **{"others": [], **more},
        )

    def others(self) -> dict[str, list[str]]:
        program, found = self._program, {"others": list[str](), "unchecked": list[str]()}
        for entry in self._tries.others(lambda *both: is_one_search(program.tree, *both)):
            if next(recognised(program, entry), None):
                found["others"].append(entry.name)
            elif entry.names_an_algorithm:
                found["unchecked"].append(entry.name)
        # A yes or no may be only the first half of a search that goes on to make the path.
        if self.found and not (own := self.found[0].entry).returns_a_value:
            callers = call_graph(program.tree).functions_calling(own.node.name)
            names = (each.name for each in callers if returns_a_value(each) and "path" in each.name)
            found["unchecked"] += [each for each in names if each not in chain(*found.values())]
        return found

    def _recognise(self, entry: Entry) -> Found | None:
        self.rivals = recognised(self._program, entry)
        return next(self.rivals, None) if is_a_search(self._program, entry) else None


def check_on_graphs(program: Program) -> None:
    """Ends the job, if the file has a search that takes a graph."""

    def progress(share: float) -> None:
        program.channel.events.append((News.PROGRESS, share))

    def new_check(found: Found) -> GraphsCheck:
        return GraphsCheck(program, *found, promise_of(program, found[0]))

    if (search := _Recognised(Tries(program, is_loaded=True))).found is None:
        return
    check = new_check(search.found).run(progress)
    # It fails only if it fails in every way that it may have been meant to be called.
    for rival in islice(search.rivals, _MOST_RIVALS if check.first_missed else 0):
        is_fair = rival[1] == search.found[1] and rival[0].has_goal == check.convention.has_goal
        if is_fair and (other := new_check(rival)).does_better_than(check, progress):
            check = other
        if not check.first_missed:
            break
    if check.is_telling:
        search.announce(check.convention, **search.others())
        program.channel.finish(graphs=check.report())


def refuse_a_graph_search(program: Program) -> None:
    """Ends the job, if the file has a search that takes a graph and so can't run on a board."""
    if found := _Recognised(Tries(program, is_loaded=True)).found:
        program.channel.finish(puzzlement=Puzzlement.GRAPH, function=found[0].entry.name)


def check_further(program: Program, on_boards: Convention, promise: str) -> dict[str, Any]:
    """Looks for the faults that no board can show, in a search that has passed on boards."""
    entry, is_ours = on_boards.entry, on_boards.layout.has(Role.GRAPH, Role.PROBLEM)
    uses_costs = (is_ours or on_boards.takes_graph) and on_boards.is_weighted
    if not (uses_costs or (on_boards.takes_graph and order_named(entry) is Order.DEPTH)):
        return {}
    found = (each for each in recognised(program, entry) if (each[0].shape in _OURS) == is_ours)
    for convention, is_one_way in islice(found, 1):
        check = GraphsCheck(
            program, convention._replace(is_weighted=uses_costs), is_one_way, promise
        )
        if (uses_costs or check.is_misnamed) and check.run(lambda _share: None).is_telling:
            return {"graphs": check.report()}
    return {}


def run_on_graph(channel: Channel, request: dict[str, Any]) -> None:
    def finish(result: Result) -> NoReturn:
        call.result = result
        channel.finish(**_seen(call))

    tries: Tries[Any] = Tries(program := Program(channel, request, stand_ins=course_modules()))
    search = _Recognised(tries)
    convention = search.found[0] if search.found else _documented(tries) or tries.give_up()
    search.announce(convention)
    names, arcs, start, goal, h = request["graph"]
    case = GraphCase(len(names), tuple(map(tuple, arcs)), start, goal)
    if misfit := _misfit(convention, case):
        channel.finish(misfit=misfit)
    h = h or [0] * case.size
    program.if_stuck = lambda: finish(Result(limit=Limit.TIME))
    for given in _names_to_try(convention.naming, names, h):
        call = GraphCall(program, convention, case, given, h)
        if not call.run(UNLIMITED).result.is_misuse:
            break
    finish(call.result)


def _documented(tries: Tries[Any]) -> GraphConvention | None:
    """Code that is written as the manual shows is run even if it is wrong on every probe."""
    for entry in [tries.named] if tries.named else likely_searches(tries.program.tree):
        if entry.is_adapter("graph") or entry.required == ["problem"]:
            for each in (each for each in conventions(tries.program, entry) if each.shape in _OURS):
                path = Reading((RETURNED,), Form.PATH, omits_start=each.shape == shapes.PROBLEM)
                return each._replace(readings=(path,))
    return None


def _misfit(convention: GraphConvention, case: GraphCase) -> str | None:
    if convention.is_undirected and 2 * len(case.edges) != len(case.arcs):
        return "one_way"
    if case.start and not convention.layout.has(*STARTS):
        return "start"
    return "goal" if convention.has_goal and case.goal is None else None


def _names_to_try(naming: Naming, names: list[str], h: list[float]) -> Iterator[list[Any]]:
    """A cell is as far from the goal's as h says, so that a heuristic for a grid gives h."""
    if naming is Naming.CELLS:
        yield [(each, at * _TINY) for at, each in enumerate(h)]
    if naming is not Naming.LETTERS:
        yield naming.names(len(names))
    elif all(re.fullmatch("[A-Z]", each) for each in names):
        yield names
    else:  # names that can be found in what it prints, and that sort as the real ones do
        plain = naming.names(26) if len(names) <= 26 else [f"N{at:06}" for at in range(len(names))]
        given = dict(zip(sorted(names), plain, strict=False))
        yield [given[each] for each in names]


def _seen(call: GraphCall) -> dict[str, Any]:
    case, is_ours = call.case, call.convention.shape in _OURS
    order = call.expanded if is_ours else [*dict.fromkeys(call.expanded)]
    seen: dict[str, Any] = {"order": order[:MOST_STEPS], "distances": []}
    if has_failed(call):
        return seen | call.program.ending(call.result)
    least = case.distances()
    claims = claims_of(call, call.convention.readings)
    paths = {reading.key for reading in claims if reading.form is Form.PATH}
    for reading, claim in claims.items():
        if reading.form is Form.ORDER:
            if not (order and reading.key in paths):  # a path can look like a short order
                seen["order"] = claim or seen["order"]
        elif reading.form in (Form.LENGTH, Form.DISTANCES):
            costs = (claim or {}).items()
            kept = [(node, c) for node, c in costs if 0 <= c < _NO_DISTANCE and least[node] < inf]
            seen["distances"] += kept
        elif case.goal is not None and isinstance(path := (claim or {}).get(case.goal), list):
            fault = next(path_faults(case, path, case.goal), None)
            seen |= {"offence": fault.offence, "nodes": fault.nodes} if fault else {"path": path}
    return seen
