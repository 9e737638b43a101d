"""Finds a solver's convention, by trying each candidate with one, two and three disks."""

import ast
import re
from collections.abc import Iterator, Sequence
from itertools import chain, product
from typing import NamedTuple

from game.student.recorder.entries import Entry, entries, likely_solvers
from game.student.recorder.loading import names_bound, names_changed
from game.student.recorder.program import Program
from game.student.recorder.protocol import Promise
from game.student.recorder.recognition import Tries
from game.student.recorder.solvers.calling import (
    PEGS,
    Outlet,
    Pegs,
    SeenMove,
    SolverConvention,
    SolverInvocation,
    SolverRole,
)
from game.student.recorder.solvers.move_text import (
    USUAL_NAMES,
    MoveStyle,
    legal_count,
    read_moves,
    wording,
)
from game.student.recorder.solvers.roles import (
    NAMES_DISKS,
    USUAL_PARAMETERS,
    layouts,
    orders,
    own_values,
)
from game.student.recorder.solvers.watching import is_stack_class
from game.student.recorder.syntax import call_graph, literal, name_called

_LINES_FOR_A_PROBE = 100_000
_MOST_MOVES_OF_A_PROBE = 2000
_FROM_ZERO = re.compile(r"list\(range\(\w+\)\)")
_PROBES, _TALLEST = (1, 2, 3), 8  # disks


class _SolverScore(NamedTuple):
    solved: int  # of the probes
    is_consistent: bool  # it names the pegs as they were given


_Scored = tuple[_SolverScore, SolverConvention]


class SolverRecogniser:
    def __init__(self, attempts: Tries[SolverConvention]) -> None:
        self._attempts, self._program = attempts, attempts.program

    def recognise(self, entry: Entry) -> SolverConvention | None:
        if broken := self._if_its_own_call_fails(entry):
            return broken
        best = self._best(entry)
        if best and best[0].solved == len(_PROBES):
            return None if self._outgrows_its_own_tower(best[1]) else self._with_its_text(best[1])
        if not self._attempts.named and self._is_a_helper(entry):
            return None
        if best and _has_other_numbers(best[1]):
            return None
        # It gets disks that count from 1, and may wait for a tower whose disks count from 0.
        has_lists = best and (best[1].outlet is Outlet.LISTS or "lists" in best[1].pegs)
        if has_lists and _FROM_ZERO.search(ast.unparse(self._program.tree)):
            return None
        return best[1] if best else self._if_it_never_moves(entry)

    def only_counting(self, entry: Entry) -> SolverConvention | None:
        """It takes three pegs and writes no move. Its count is 1 for one disk, and then over 2."""
        own = own_values(self._program, entry)
        for roles in (each for each in layouts(self._program, entry) if {*PEGS} <= {*each}):
            calls = self._probe(given := SolverConvention(entry, roles, own=own))
            is_silent = not any(text for call in calls for text, _at in chain(*call.texts.values()))
            for name, count in calls[0].counts.items() if calls and is_silent else ():
                if count == 1 and calls[1].counts.get(name, 0) > 2:
                    return given._replace(outlet=Outlet.COUNTED, counter=name)
        return None

    def _best(self, entry: Entry) -> _Scored | None:
        best: _Scored | None = None
        program, chosen = self._program, self._program.choices.get("arguments")
        for roles in orders(program, entry) if chosen else layouts(program, entry):
            ways = self._with_pegs(entry, roles) if chosen in (None, ", ".join(roles)) else ()
            for given, setup in product(ways, [*_setups(program, entry), ""]):
                for found in self._readings(given._replace(setup=setup), may_reorder=not chosen):
                    best = found if best is None or found[0] > best[0] else best
                if best and best[0].solved == len(_PROBES):
                    return best
        return best

    def _with_its_text(self, right: SolverConvention) -> SolverConvention:
        """A solver may keep its lists right, and still print a wrong disk or peg."""
        printed = right._replace(
            outlet=Outlet.PRINTED, names=right.given_names, style=MoveStyle.PLAIN, order=(0, 1, 2)
        )
        # Numbers on a line may be disks as well as pegs.
        is_numbered = printed.names[0].isdigit()
        if right.outlet is Outlet.PRINTED or right.order != printed.order or is_numbered:
            return right
        for call in self._probe(right)[-1:]:
            made, said = call.moves(right), call.moves(printed)
            if not said or legal_count(call.disks, said)[1]:
                return right
            # Lines that trace the calls would have some move with neither of its pegs.
            pairs = zip(made, said, strict=True) if len(made) == len(said) else None
            if pairs and all(a.source == b.source or a.target == b.target for a, b in pairs):
                return printed
            lines = (text for text, _frame in call.texts[Outlet.PRINTED])
            line = next(each for each in lines if read_moves(each, printed.names))
            return right._replace(heading=wording(line, printed.names))
        return right

    def _outgrows_its_own_tower(self, right: SolverConvention) -> bool:
        """An object of the file that was left as it is may hold only as many disks as a probe."""
        program = self._program
        values = (program.first_names.get(name) for name in program.globals_of(right.entry))
        kinds = "list", "dict", *program.classes()
        has_own = any(type(each).__name__ in kinds for each in values)
        if not (has_own or SolverRole.OWN in right.roles) or program.modules.drawing:
            return False
        call = SolverInvocation(program, right, _TALLEST, _MOST_MOVES_OF_A_PROBE)
        has_run_out = isinstance(call.run(_LINES_FOR_A_PROBE).error, IndexError)
        return has_run_out and right.outlet is not Outlet.LISTS and not call.set_names

    def _is_a_helper(self, entry: Entry) -> bool:
        """A function that does part of the work is not a solver that stops too soon."""
        tree, name = self._program.tree, entry.node.name
        graph = call_graph(tree)
        callers = graph.functions_calling(name)
        is_called = any(each.name in graph.recursive or len(each.args.args) > 2 for each in callers)
        if is_called and name not in graph.recursive:
            return True
        others = (each for each in likely_solvers(tree) if each != entry)
        whole = (each for each in others if name in each.reached(tree))
        return any(found and found[0].solved == len(_PROBES) for found in map(self._best, whole))

    def _with_pegs(self, entry: Entry, roles: tuple[SolverRole, ...]) -> Iterator[SolverConvention]:
        plain = SolverConvention(entry, roles, own=own_values(self._program, entry))
        names = [literal(plain.own[at]) for at, role in enumerate(roles) if role in PEGS]
        has_names = all(type(each) is str for each in names) and len({*names}) == len(PEGS)
        stacks = [name for name, each in self._program.classes().items() if is_stack_class(each)]
        for pegs in Pegs if {*PEGS, SolverRole.TOWERS} & set(roles) else [Pegs.LETTERS]:
            is_possible = has_names or pegs is not Pegs.OWN_NAMES
            if is_possible and self._program.choices.get("pegs", pegs) == pegs:
                classes = stacks if pegs in (Pegs.STACKS, Pegs.EMPTY_STACKS) else [""]
                yield from (plain._replace(pegs=pegs, stack_class=each) for each in classes)

    def _if_its_own_call_fails(self, entry: Entry) -> SolverConvention | None:
        """An error of types is no wrong guess if the file itself gives such values."""
        program, own = self._program, own_values(self._program, entry)
        given = SolverConvention(entry, next(layouts(program, entry), ()), Pegs.OWN_NAMES, own=own)
        is_chosen = program.choices.keys() & {"arguments", "pegs"}
        if is_chosen or program.modules.drawing or self._is_a_guess(given):
            return None
        disks = own[given.roles.index(SolverRole.DISKS)]
        is_number = type(literal(disks)) is int or name_called(disks) == "int"
        has_names = {*map(type, given.labels)} <= {int, str} and len({*given.labels}) == len(PEGS)
        if not (is_number and has_names and len(own) == len(given.roles)):
            return None
        call = SolverInvocation(program, given, _PROBES[0], _MOST_MOVES_OF_A_PROBE)
        self._attempts.note(entry, result := call.run(_LINES_FOR_A_PROBE))
        if result.is_costly:
            self._attempts.give_up()
        return given._replace(names=given.given_names) if result.is_misuse else None

    def _if_it_never_moves(self, entry: Entry) -> SolverConvention | None:
        """With the usual names and no base case, it is clear, though no move shows the pegs."""
        roles = next(layouts(self._program, entry), ())
        plain = SolverConvention(entry, roles, own=own_values(self._program, entry))
        has_names = all(
            each.fullmatch(plain.parameter(role)) for role, each in USUAL_PARAMETERS.items()
        )
        if not (has_names or (len(roles) == 4 and "hano" in entry.name.lower())):
            return None
        calls = (SolverInvocation(self._program, plain, e, _MOST_MOVES_OF_A_PROBE) for e in _PROBES)
        first, *_between, last = (each.run(_LINES_FOR_A_PROBE) for each in calls)
        is_its_own = last.is_endless or self._program.is_typo(last.error)
        return plain if is_its_own and not first.is_misuse else None

    def rule(self, convention: SolverConvention) -> str:
        """A solver is for the adjacent rule if it never moves between the two outer pegs."""
        moves = self._moves_of_probes(convention)
        is_adjacent = len(moves) > 8 and all(abs(each.source - each.target) == 1 for each in moves)
        return self._program.choices.get("rule", "adjacent" if is_adjacent else "classic")

    def promise(self, convention: SolverConvention) -> str:
        """One whose moves all go one way round is for the cyclic puzzle, which needs more."""
        moves = self._moves_of_probes(convention)
        is_cyclic = len(moves) > 8 and len({(e.target - e.source) % 3 for e in moves}) == 1
        return self._program.choices.get("promise", Promise.ANY if is_cyclic else Promise.SHORTEST)

    def _moves_of_probes(self, convention: SolverConvention) -> list[SeenMove]:
        return [move for call in self._probe(convention) for move in call.moves(convention)]

    def noticed(self, convention: SolverConvention) -> dict[str, object]:
        """Says what was set for it, if its text was read, and if it counts its moves otherwise."""
        found: dict[str, object] = {}
        for call in self._probe(convention)[-1:]:
            moves, lines = len(call.moves(convention)), call.texts[Outlet.PRINTED]
            printed = convention._replace(outlet=Outlet.PRINTED, names=convention.given_names)
            said = call.moves(printed)
            is_unread = convention.outlet is not Outlet.PRINTED and len(lines) > moves > len(said)
            found = {"given": call.set_names, "unread": is_unread}
            found["stray"] = call.line_with_a_stray_number(convention)
            is_other = moves and moves not in call.counts.values()
            for name, count in call.counts.items() if is_other else ():
                if 0 < count < _MOST_MOVES_OF_A_PROBE:
                    other = {"disks": call.disks, "moves": moves, "name": name, "count": count}
                    found.setdefault("other_count", other)
        return found

    def _readings(self, given: SolverConvention, may_reorder: bool) -> Iterator[_Scored]:
        calls = self._probe(given)
        if may_reorder and (better := _reordered(given, calls)) != given:
            given, calls = better, self._probe(better)
        for each in self._ways_to_read(given, calls) if calls else ():
            if not any(call.moves(each) for call in calls):
                continue
            has_pegs = bool(set(PEGS) & set(given.roles))
            # The file's own names may stand for its own lists in any order.
            is_by_lists = each.outlet is Outlet.LISTS
            has_own_names = given.pegs is Pegs.OWN_NAMES
            is_as_given = not has_own_names if is_by_lists else each.names == given.given_names
            if not (has_pegs and is_as_given):
                each = each._replace(order=_order(calls, each))
            counts = [legal_count(call.disks, call.moves(each)) for call in calls]
            # A line of numbers may be about anything, so its first move must also be right.
            is_plain = is_by_lists or not each.names[0].isdigit()
            is_consistent = is_as_given and (counts[0][1] or (is_plain and has_pegs))
            solved, legal = sum(done for _count, done in counts), sum(each[0] for each in counts)
            is_weak = solved < 2 and not is_consistent and (not solved or legal < 3 or not is_plain)
            # Any other style could make moves out of anything, so it must solve every probe.
            has_headings = each.style is MoveStyle.WITH_HEADINGS and solved
            is_usual = each.style is MoveStyle.PLAIN or has_headings
            is_usual = is_usual and (not each.heading or _says_each_twice(calls[-1], each))
            always_moves = all(call.moves(each) for call in calls[1:])
            has_moves = always_moves or is_by_lists or not counts[0][1]
            if solved == len(_PROBES) or (is_usual and has_moves and not is_weak):
                yield _SolverScore(solved, is_consistent), each

    def _ways_to_read(
        self, given: SolverConvention, calls: Sequence[SolverInvocation]
    ) -> Iterator[SolverConvention]:
        yield given._replace(outlet=Outlet.LISTS)
        has_pegs = len(set(PEGS) & set(given.roles)) == len(PEGS)
        own = [] if has_pegs else _written_names(self._program.tree)
        for names in dict.fromkeys([given.given_names, *own, *USUAL_NAMES]):
            for style, outlet in product(MoveStyle, (Outlet.RETURNED, Outlet.PRINTED)):
                if style is not MoveStyle.RUN_TOGETHER or not names[0].isdigit():
                    yield given._replace(outlet=outlet, names=names, style=style)
        # With one disk there is one move, so of two different lines one may be a heading.
        names, lines = given.given_names, (text for text, _frame in calls[0].texts[Outlet.PRINTED])
        wordings = dict.fromkeys(wording(each, names) for each in lines if read_moves(each, names))
        for each in wordings if len(wordings) == 2 else ():
            yield given._replace(names=names, heading=each)

    def _probe(self, convention: SolverConvention) -> list[SolverInvocation]:
        """Returns no calls if it raises such an error as a wrong way to call it would."""
        calls = []
        for disks in _PROBES:
            calls.append(SolverInvocation(self._program, convention, disks, _MOST_MOVES_OF_A_PROBE))
            self._attempts.note(convention.entry, result := calls[-1].run(_LINES_FOR_A_PROBE))
            if result.is_costly:
                self._attempts.give_up()
            is_its_own = result.is_endless or self._program.is_typo(result.error)
            is_a_guess = result.error and not is_its_own and self._is_a_guess(convention)
            is_from_an_empty_peg = disks > 1 and isinstance(result.error, IndexError)
            if (result.is_misuse and disks == 1) or (is_a_guess and not is_from_an_empty_peg):
                return []
        return calls

    def _is_a_guess(self, convention: SolverConvention) -> bool:
        """Says whether it gets more than a number and three names."""
        is_plain = {*convention.roles} == {SolverRole.DISKS, *PEGS} and not convention.stack_class
        entry, program = convention.entry, self._program
        # An empty list may be waiting for code that has not run.
        values = (program.first_names.get(name) for name in program.globals_of(entry))
        is_all_there = all(each is not None and not _is_empty(each) for each in values)
        return not (is_plain and is_all_there) or bool(entry.owner)


def _setups(program: Program, entry: Entry) -> Iterator[str]:
    """Yields each function that takes the number of disks and fills a global of the solver."""
    used, reached = {*program.globals_of(entry)}, entry.reached(program.tree)
    for each in entries(program.tree):
        is_apart = each.name not in reached and entry.node.name not in each.reached(program.tree)
        takes_disks = len(each.required) == 1 and NAMES_DISKS.fullmatch(each.required[0])
        if is_apart and takes_disks and not each.owner:
            changed = (names_bound(line) | names_changed(line) for line in each.node.body)
            yield from [each.name] * any(used & names for names in changed)


def _has_other_numbers(given: SolverConvention) -> bool:
    """It may work out the third peg from the numbers of its own two, as in `10 - start - end`."""
    pairs = zip(given.roles, given.own, strict=False)
    own = [literal(each) for role, each in pairs if role in PEGS]
    return [*map(type, own)] == [int, int] and not {*own} <= {*given.labels}


def _is_empty(value: object) -> bool:
    parts = value.values() if type(value) is dict else value if type(value) is list else [0]
    return all(type(each) is list and not each for each in parts)


def _order(calls: Sequence[SolverInvocation], convention: SolverConvention) -> tuple[int, ...]:
    """The fewest disks that move show which peg is the source, and which the target."""
    moves = next(filter(None, (call.moves(convention) for call in calls)))
    is_chain = len(moves) == 2 and moves[0].target == moves[1].source
    source, target = moves[0].source, moves[is_chain].target
    if source == target:
        return 0, 1, 2
    return tuple(0 if peg == source else 2 if peg == target else 1 for peg in range(3))


def _says_each_twice(call: SolverInvocation, convention: SolverConvention) -> bool:
    """Says whether the lines that are left out only repeat the moves."""
    twice = [move[:2] for move in call.moves(convention) for _line in range(2)]
    return twice == [move[:2] for move in call.moves(convention._replace(heading=""))]


def _reordered(given: SolverConvention, calls: Sequence[SolverInvocation]) -> SolverConvention:
    """Returns the convention in which one disk goes from the first peg to the last."""
    if not (calls and set(PEGS) <= set(given.roles)) or given.pegs is Pegs.OWN_NAMES:
        return given
    styles = MoveStyle.WITH_HEADINGS, MoveStyle.PLAIN, MoveStyle.WITH_SPARE
    for style, outlet in product(styles, Outlet):
        reading = given._replace(outlet=outlet, names=given.given_names, style=style)
        # It may write other numbers than it is given, and then only some of its moves are read.
        telling = calls[:1] if reading.names[0].isdigit() else calls
        if any(call.moves(reading) for call in telling):
            real = {role: PEGS[at] for role, at in zip(PEGS, _order(calls, reading), strict=True)}
            return given._replace(roles=tuple(real.get(each, each) for each in given.roles))
    return given


def _written_names(module: ast.Module) -> list[tuple[str, ...]]:
    """Returns each three short strings that stand together, as in a call or a list."""
    found: list[tuple[str, ...]] = []
    for node in ast.walk(module):
        parts = (getattr(node, name, None) for name in ("args", "defaults", "elts", "keys"))
        for items in (each for each in parts if isinstance(each, list)):
            values = (getattr(item, "value", None) for item in items)
            names = tuple(each for each in values if isinstance(each, str) and 0 < len(each) < 30)
            found += [names] if len(names) == len(set(names)) == 3 else []
    return found[:8]
