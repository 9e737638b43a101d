"""Finds what a recognised search assumes, whether it uses costs, how it moves, what it promises."""

import ast
import re
from collections.abc import Callable, Sequence
from itertools import chain, pairwise, permutations
from pathlib import Path
from typing import Any

from game.student.recorder.entries import Entry
from game.student.recorder.program import Program
from game.student.recorder.protocol import Promise
from game.student.recorder.searches.calling import SearchCall
from game.student.recorder.searches.cases import FLOOR
from game.student.recorder.searches.convention import NO_MARKS, Assumptions, Convention
from game.student.recorder.searches.judge import DIAGONAL_OFFENCES, FOUR, SIDES_NEEDED, Offence
from game.student.recorder.searches.probing import SHUT, Prober, Score, boards, probes_for
from game.student.recorder.searches.readings import AnswerForm
from game.student.recorder.searches.roles import DRAWN_BOARDS, GOALS, TABLES, Role
from game.student.recorder.searches.stand_ins import Problem
from game.student.recorder.searches.verdicts import Judged, judged
from game.student.recorder.syntax import NO_VALUE, last_name, literal, name_called, nodes_of

_BREADTH_FIRST = re.compile(r"bfs|breadth", re.I)
_NAMED_FOR_COSTS = re.compile(r"ucs|uniform|dijk|djik|cheapest|cost", re.I)
_A_STAR = re.compile(r"a_?star", re.I)

_COSTS = range(1, 10)
OBLONG = boards("S... ##.E", "S# .# .. #E")
_PASSAGES = boards("S.E..", "S . E . .", "..E.S")
_DIAGONAL = boards(
    *("S## #.# ##E", "##S #.# E##", "E## #.# ##S"),
    *("S.# #.. ##E", "S## ..# #.E", "S.. ... ..E", "..S ... E.."),
)
# On the last two, a weight must be crossed, and a cost is not the difference of two heights.
_WEIGHTED = boards("S9. .9. ..E", "S.. 99. ..E", "S9# 999 #9E", "S5. 39. 33E")
_LESS = re.compile(r"dfs|depth|greedy|gbf|backtrack|best_?first|weighted_?a|repeat|adaptive", re.I)
_SHORTEST = re.compile(r"star|estrel|etoile|dijk|djik|ucs|uniform|bfs|breadth|short|optimal", re.I)
_OTHER_COSTS = re.compile(r"(?<!re)turn|bend|penal|elevation|slope|clearance", re.I)
_CELL_VALUE = re.compile(r"(self\.)?((grid|maze|terrain|heights?)\[|get_cost|curr\w*_cost)")
_ESTIMATE = re.compile(r"h|h_?(cost|score|value)|\w*heuristic", re.I)
_FACTOR = re.compile(r"weight|epsilon|inflat|^w$", re.I)
_DEEPENS = re.compile(r"iddfs|deepening|\bida|\bids\b", re.I)
_QUEUE, _STACK = re.compile(r"popleft|heap(pop|push)|\w*Queue\w*|dequeue"), re.compile("Stack|Lifo")


def relaxed(prober: Prober, convention: Convention, score: Score) -> Convention:
    """Drops each assumption without which the probes go as well."""

    def does_as_well(other: Convention) -> bool:
        found = prober.scored(other, keeps_reading=True)
        oblong = OBLONG if other.assumptions.corners and not other.assumptions.square else []
        is_shapeless = all(each.is_legal for each in prober.answers(other, oblong))
        return bool(found and found[0] >= score and is_shapeless)

    is_needed = {"square": convention.layout.has(Role.SIDE), "walled": convention.assumptions.gaps}
    for name in "size", "walled", "square", "least_side":
        if name in convention.assumptions.named and not is_needed.get(name):
            fewer = convention.assuming(**{name: Assumptions._field_defaults[name]})
            layouts = dict.fromkeys([convention.layout, convention.layout.with_sizes_swapped])
            freer = (fewer._replace(layout=each) for each in layouts)
            convention = next(filter(does_as_well, freer), convention)
    return convention


def solves_another_problem(prober: Prober, convention: Convention) -> bool:
    """A search for a ball that rolls, say, can't stop in the middle of a passage."""
    if convention.assumptions.corners:
        return False
    answers = prober.answers(convention, _PASSAGES)
    return all(each.result.has_returned and not each.is_found for each in answers)


def misses_its_goal(prober: Prober, convention: Convention) -> bool:
    """Its goal was a guess, and no probe leads to a `return` in its loop, as a goal would."""
    loops = nodes_of(ast.While, ast.walk(convention.entry.node))
    returns = nodes_of(ast.Return, chain(*map(ast.walk, loops)))
    lines = {each.lineno for each in returns if each.value and literal(each.value) is NO_VALUE}
    if convention.layout.has(*GOALS) or not lines:
        return False
    calls = prober.run(convention, probes_for(convention))
    return lines.isdisjoint(prober.program.lines_run(lambda: list(calls)))


def graph_needs_weights(prober: Prober, convention: Convention) -> bool:
    name, layout = convention.entry.name, convention.layout
    if layout.has(Role.NEIGHBOURS, Role.ADJACENCY):
        return False
    if _NAMED_FOR_COSTS.search(name) or (layout.has(Role.PROBLEM) and _A_STAR.search(name)):
        return True
    if layout.has(*TABLES):
        return bool(_A_STAR.search(name)) or _finds_the_cheapest(prober, convention)
    call = SearchCall(prober.program, convention, _WEIGHTED[0])
    if isinstance(call.graph, Problem):
        call.graph.notice_sums()
    prober.probe(call)
    is_blind = _BREADTH_FIRST.search(name) and not _finds_the_cheapest(prober, convention)
    return call.graph.was_asked_for_costs and not is_blind


def with_costs(prober: Prober, convention: Convention, walls: list[Any]) -> Convention | None:
    """A grid's numbers may be costs. Returns None if neither its walls nor its costs are known."""

    def is_stopped(option: Convention) -> bool:
        answers = prober.answers(option, SHUT)
        return all(each.result.has_returned and not each.is_found for each in answers)

    has_no_walls = all(each.offence is Offence.WALL for each in prober.answers(convention, SHUT))
    has_digits = convention.layout.has(*DRAWN_BOARDS) and type(convention.floor) is int
    has_digits &= convention.reading.form is not AnswerForm.VERDICT
    if has_digits and not convention.node_class and convention.marks == NO_MARKS:
        weighted = convention._replace(floor=FLOOR, is_weighted=True)
        if has_no_walls or convention.assumptions.no_walls:
            free = (each for each in walls if each not in _COSTS)
            options = (weighted._replace(wall=each).assuming(no_walls=False) for each in free)
            weighted = next(filter(is_stopped, options), weighted.assuming(no_walls=True))
        may_be_costs = weighted.assumptions.no_walls or weighted.wall not in _COSTS
        is_by_costs = may_be_costs and _finds_the_cheapest(prober, weighted)
        if is_by_costs and with_moves(prober, weighted).moves == FOUR:
            return weighted
    return None if has_no_walls or convention.assumptions.no_walls else convention


def with_moves(prober: Prober, convention: Convention) -> Convention:
    """Finds the strictest moves that fit its answers."""
    form = convention.reading.form
    calls = [*prober.run(convention, _DIAGONAL + probes_for(convention))]
    promise = Promise.SHORTEST if form is AnswerForm.LENGTH else Promise.ANY

    def trials(option: Convention) -> list[Judged]:
        return [judged(call, option, promise) for call in calls]

    def faults(option: Convention) -> int:
        return sum(bool(each.fault) for each in trials(option))

    def mistakes(option: Convention) -> int:
        """A path shows its own moves. Of any other answer, only its faults show them."""
        if form >= AnswerForm.MARKS:
            return faults(option)
        return sum(each.answer.offence in DIAGONAL_OFFENCES for each in trials(option))

    best = min((convention._replace(moves=each) for each in SIDES_NEEDED), key=mistakes)
    one_way = best.assuming(forward=True)
    answers = [each.answer for each in trials(one_way)]
    steps = (step for each in answers if each.is_legal for step in pairwise(each.path or ()))
    goes_back = any(to[0] < at[0] or to[1] < at[1] for at, to in steps)
    goes_back |= any(each.offence is Offence.IMPOSSIBLE for each in answers)
    is_better = faults(one_way) < faults(best) and sum(each.is_legal for each in answers) > 2
    return one_way if is_better and not goes_back else best


def _finds_the_cheapest(prober: Prober, convention: Convention) -> bool:
    calls = prober.run(convention, _WEIGHTED)
    return not any(judged(call, convention, Promise.SHORTEST).fault for call in calls)


def promise_of(program: Program, convention: Convention) -> str:
    """It is if its name says so, or else if it uses a queue or a heap."""
    entry = convention.entry
    if convention.reading.form is AnswerForm.VERDICT:
        return Promise.ANY
    if chosen := program.choices.get("promise"):
        return chosen
    nodes = program.nodes_reached(entry)
    if any(map(_is_another_cost, nodes)) or _weights_its_heuristic(program.tree, nodes):
        return Promise.ANY
    probe = convention.assumptions.fit(probes_for(convention)[0])
    return promise_in_code(
        program,
        entry,
        lambda: probe and SearchCall(program, convention, probe).run(100_000),
        convention.variants,
        convention.reading.form is AnswerForm.LENGTH,
    )


def promise_in_code(
    program: Program,
    entry: Entry,
    run_once: Callable[[], object],
    variants: Sequence[str] = (),
    gives_a_length: bool = False,
) -> str:
    names = [*variants, entry.node.name, entry.owner]
    if promise := next(filter(None, map(_by_name, names)), None):
        return promise
    lines = program.lines_run(run_once)
    written = nodes_of(ast.Call, entry.body_nodes(program.tree))
    calls = [each for each in written if each.lineno in lines]
    own = entry.reached(program.tree) & {*map(name_called, calls)}
    named = {_by_name(name) for name in (*own, Path(program.name).stem)}
    if Promise.ANY in named or any(_STACK.search(name_called(each)) for each in calls):
        return Promise.ANY
    if any(ast.unparse(each).endswith("stack.pop()") for each in written):
        calls = [each for each in calls if name_called(each) != "pop"]  # its next neighbour
    dropped = {getattr(each, "value", 0) for each in nodes_of(ast.Expr, entry.node.body)}
    calls = [each for each in calls if name_called(each) != "pop" or each not in dropped]
    is_by_helper = any(map(_by_name, own)) or gives_a_length
    return Promise.SHORTEST if is_by_helper or any(map(_uses_a_queue, calls)) else Promise.ANY


def _is_another_cost(node: ast.AST) -> bool:
    """The cheapest path is not the shortest if a turn has a cost, or a climb from cell to cell."""
    match node:
        case ast.BinOp(left, ast.Sub(), right):
            return all(_CELL_VALUE.match(ast.unparse(each)) for each in (left, right))
        case ast.BinOp(_, ast.Add(), added) | ast.AugAssign(_, ast.Add(), added):
            is_a_count = literal(added) == 1
            return not is_a_count and any(map(_OTHER_COSTS.search, map(last_name, ast.walk(node))))
    return False


def _weights_its_heuristic(tree: ast.Module, nodes: list[ast.AST]) -> bool:
    """Says whether it multiplies h by a name to which the file gives a number over 1."""
    products = (each for each in nodes_of(ast.BinOp, nodes) if isinstance(each.op, ast.Mult))
    sides = (pair for each in products for pair in permutations([each.left, each.right]))
    of_h = (b for a, b in sides if _ESTIMATE.fullmatch(name_called(a) or last_name(a)))
    factors = {*filter(_FACTOR.search, map(last_name, of_h))}
    given = [(last_name(e.targets[0]), e.value) for e in nodes_of(ast.Assign, ast.walk(tree))]
    for each in nodes_of(ast.arguments, ast.walk(tree)):
        given += zip((arg.arg for arg in each.args[::-1]), each.defaults[::-1], strict=False)
    values = (literal(value) for name, value in given if name in factors)
    return any(type(each) in (int, float) and each > 1 for each in values)


def _by_name(name: str) -> Promise | None:
    if _LESS.search(name) and not _DEEPENS.search(name):
        return Promise.ANY
    plain = re.sub("start", "", name, flags=re.I)
    return Promise.SHORTEST if _SHORTEST.search(plain) or _DEEPENS.search(name) else None


def _uses_a_queue(call: ast.Call) -> bool:
    takes_first = name_called(call) == "pop" and bool(call.args) and literal(call.args[0]) == 0
    return takes_first or bool(_QUEUE.fullmatch(name_called(call)))
