"""Judges one call of a search on a graph."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import pairwise
from math import inf, isclose
from typing import Any, NamedTuple

from game.student.recorder.entries import Entry
from game.student.recorder.graphs.answers import Form, Reading, claim_of, values_of
from game.student.recorder.graphs.calling import GraphCall
from game.student.recorder.graphs.cases import GraphCase
from game.student.recorder.protocol import Fault, Promise
from game.student.recorder.searches.judge import Offence
from game.student.recorder.searches.readings import PRINTED, RETURNED

_NO_COST = 99  # no path of a check costs so much, so this and more stand for infinity
_LINES_TO_READ = 10_000_000


class Order(StrEnum):
    BREADTH = "breadth"
    DEPTH = "depth"


class Finding(NamedTuple):
    fault: Fault
    nodes: Sequence[int] = ()  # that the sentence about it names
    expected: float | None = None
    got: float | None = None
    offence: str | None = None


def order_named(entry: Entry) -> Order | None:
    if re.search(r"deepen|iddfs|id_?dfs|limit|bi_?dir|best", entry.name, re.I):
        return None
    for name in entry.node.name, entry.owner:
        words = {Order.BREADTH: "bfs|breadth?", Order.DEPTH: "dfs|depth"}
        if named := [order for order, each in words.items() if re.search(each, name, re.I)]:
            return named[0] if len(named) == 1 else None
    return None


def claims_of(call: GraphCall, readings: Sequence[Reading]) -> dict[Reading, Any]:
    def read() -> dict[Reading, Any]:
        values = values_of(call)
        return {each: claim_of(call, each, values.get(each.key)) for each in readings}

    return call.program.described(read, _LINES_TO_READ) or dict.fromkeys(readings)


def has_failed(call: GraphCall) -> bool:
    error = call.result.error
    is_accident = error and not call.program.is_deliberate(error, call.convention.entry)
    return bool(call.result.limit or is_accident)


def finding_of(call: GraphCall, promise: str) -> Finding | None:
    if has_failed(call):
        return Finding(Fault.OVER_LIMIT if call.result.limit else Fault.RAISED)
    order, case = call.convention.order, call.case
    claims = claims_of(call, call.convention.readings)
    by_form: dict[Form, list[Finding | None]] = {}
    for reading, claim in claims.items():
        finding = next(faults(case, reading, claim, promise, order), None)
        by_form.setdefault(reading.form, []).append(finding)
    # Of several values of one form, any may be the answer.
    found = [each[0] if all(each) else None for each in by_form.values()]
    # Where there is no path, one part may say so while another holds what was left over.
    if case.goal is not None and case.distances()[case.goal] == inf and not all(found):
        return None
    return next(filter(None, found), None)


def faults(
    case: GraphCase, reading: Reading, claim: Any, promise: str, order: str | None
) -> Iterator[Finding]:
    if reading.form is Form.ORDER:
        yield from _order_faults(case, claim or [], order)
        return
    least = case.distances()
    most = (case.size - 1) * max((cost for *_ends, cost in case.arcs), default=0)
    for node in range(case.size) if case.goal is None else [case.goal]:
        said, best = (claim or {}).get(node), least[node]
        if isinstance(said, float):
            # A message may have any number in it, and a cost above all paths means no path.
            if best < inf or (reading.key[0] != PRINTED and said <= most):
                yield from _distance_faults(node, said, best, promise)
        elif best == inf:
            yield from _false_claims(case, reading, node, said)
        elif said is None and node != case.start:
            yield Finding(Fault.MISSED_PATH, [node], best)
        elif isinstance(said, list) and node != case.start:
            yield from (each._replace(expected=best) for each in path_faults(case, said, node))
            around = case.around()
            cost = sum(around[a].get(b, 0) for a, b in pairwise(said))
            if cost > best and promise != Promise.ANY:
                yield Finding(Fault.NOT_SHORTEST, said, best, cost)


def _distance_faults(node: int, said: float, best: float, promise: str) -> Iterator[Finding]:
    is_none = not 0 < said < _NO_COST
    if best == inf and not is_none:
        yield Finding(Fault.WRONG_DISTANCE, [node], None, said)
    elif 0 < best < inf and is_none:
        yield Finding(Fault.MISSED_PATH, [node], best)
    elif best < inf and not isclose(said, best) and (promise != Promise.ANY or said < best):
        yield Finding(Fault.WRONG_DISTANCE, [node], best, said if said < inf else None)


def _false_claims(case: GraphCase, reading: Reading, node: int, said: Any) -> Iterator[Finding]:
    """With no path, only a plain yes or a whole path is a claim. The rest may be left over."""
    is_whole = isinstance(said, list) and (said[0], said[-1]) == (case.start, node)
    if is_whole and reading.key[0] == RETURNED and not reading.omits_start:
        yield from path_faults(case, said, node)
    elif said is True:
        yield Finding(Fault.ILLEGAL, [node], offence=Offence.IMPOSSIBLE)


def path_faults(case: GraphCase, path: Sequence[int], end: int) -> Iterator[Finding]:
    around = case.around()
    if path[0] != case.start:
        yield Finding(Fault.ILLEGAL, path[:1], offence=Offence.NOT_FROM_START)
    for a, b in pairwise(path):
        if b not in around[a]:
            yield Finding(Fault.ILLEGAL, [a, b], offence=Offence.JUMP)
    if path[-1] != end:
        yield Finding(Fault.ILLEGAL, path[-1:], offence=Offence.NOT_TO_GOAL)


def begins_as(order: str | None, case: GraphCase, nodes: Sequence[int]) -> bool:
    """Says whether such a search can begin with these nodes, in some order of the neighbours."""
    if order == Order.DEPTH:  # books differ on when a node is marked
        return _is_depth_first(case, nodes, False) or _is_depth_first(case, nodes, True)
    depths = case._replace(arcs=tuple((a, b, 1) for a, b, _cost in case.arcs)).distances()
    is_by_level = [depths[each] for each in nodes] == sorted(depths)[: len(nodes)]
    return is_by_level and len({*nodes}) == len(nodes)


def _is_depth_first(case: GraphCase, nodes: Sequence[int], marks_when_pushed: bool) -> bool:
    around, stack, marked = case.around(), [{case.start}], {case.start}
    for at, node in enumerate(nodes):
        stack = [left for each in stack if (left := each - {*nodes[:at]})]
        if not stack or node not in stack[-1]:
            return False
        stack.append(around[node].keys() - (marked if marks_when_pushed else set()))
        marked |= stack[-1]
    return True


def _order_faults(case: GraphCase, nodes: list[int], order: str | None) -> Iterator[Finding]:
    reached = {node for node, cost in enumerate(case.distances()) if cost < inf}
    own = [each for each in nodes if each in reached]  # it may go on to the other parts
    if case.goal is not None:  # it may list each try, and test the goal early or late
        own = [*dict.fromkeys(own[: own.index(case.goal)] if case.goal in own else own)]
    if not begins_as(order, case, own) or (case.goal is None and len(own) < len(reached)):
        yield Finding(Fault.WRONG_ORDER, nodes, offence=order)
    elif case.goal in reached and not own:
        yield Finding(Fault.MISSED_PATH, [case.goal], case.distances()[case.goal])
