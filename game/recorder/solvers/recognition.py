"""Finds a solver's convention, by trying each candidate with one, two and three disks."""

import ast
import re
from collections.abc import Iterator, Sequence
from itertools import permutations, product
from typing import NamedTuple

from game.recorder.entries import Entry
from game.recorder.program import Program
from game.recorder.protocol import Limit
from game.recorder.recognition import Attempts, call_text
from game.recorder.solvers.calling import PEGS, Call, Convention, Outlet, Pegs, Role
from game.recorder.solvers.move_text import USUAL_NAMES, Style, legal_count

_LINES_FOR_A_PROBE = 100_000
_MOST_MOVES_OF_A_PROBE = 2000
_PROBES = 1, 2, 3  # disks
_DISKS = re.compile(r"n|k|h|m|height|size|level|\w*(num|dis[ckq]|count|ring|plate)\w*", re.I)
_MOVES = re.compile(r"\w*(moves|steps|result|res|ans|answer|out|output|solution|log)", re.I)
_TOWERS = re.compile(r"towers|pegs|rods|stacks|poles|state", re.I)
# What the names of pegs suggest. They decide only where a solver is wrong with one disk.
_SOURCE = re.compile(r"\w*(from|src|source|start|orig|begin|init)\w*|fr|frm", re.I)
_TARGET = re.compile(r"to|to_?(rod|peg|pole|tower)?|\w*(dst|dest|target|end|goal|final)\w*", re.I)


class _Score(NamedTuple):
    solved: int  # of the probes
    is_consistent: bool  # it names the pegs as they were given


class Recogniser:
    def __init__(self, program: Program, attempts: Attempts, choices: dict[str, str]) -> None:
        self._program, self._attempts, self._choices = program, attempts, choices

    def recognise(self, entry: Entry) -> Convention | None:
        best: tuple[_Score, Convention] | None = None
        chosen = self._choices.get("arguments")
        for roles in orders(entry) if chosen else layouts(entry):
            for pegs in Pegs if {*PEGS, Role.TOWERS} & set(roles) else [Pegs.LETTERS]:
                if (
                    chosen not in (None, ", ".join(roles))
                    or self._choices.get("pegs", pegs) != pegs
                ):
                    continue
                for found in self._readings(Convention(entry, roles, pegs), may_reorder=not chosen):
                    best = found if best is None or found[0] > best[0] else best
                if best and best[0].solved == len(_PROBES):
                    return best[1]
        return best[1] if best else self._if_it_never_moves(entry)

    def _if_it_never_moves(self, entry: Entry) -> Convention | None:
        """With the usual names and no base case, it is clear, though no move shows the pegs."""
        roles = next(layouts(entry), ())
        names = dict(zip(roles, [*entry.required, *entry.optional], strict=False))
        patterns = {Role.DISKS: _DISKS, Role.SOURCE: _SOURCE, Role.TARGET: _TARGET}
        has_names = all(each.fullmatch(names.get(role, "?")) for role, each in patterns.items())
        if not (has_names or (len(roles) == 4 and "hano" in entry.name.lower())):
            return None
        call = Call(self._program, Convention(entry, roles), _PROBES[-1], _MOST_MOVES_OF_A_PROBE)
        result = call.run(_LINES_FOR_A_PROBE)
        is_endless = result.limit is Limit.LINES or isinstance(result.error, RecursionError)
        return Convention(entry, roles) if is_endless else None

    def rule(self, convention: Convention) -> str:
        """A solver is for the adjacent rule if it never moves between the two outer pegs."""
        moves = [move for call in self._probe(convention) for move in call.moves(convention)]
        is_adjacent = len(moves) > 8 and all(abs(each.source - each.target) == 1 for each in moves)
        return self._choices.get("rule", "adjacent" if is_adjacent else "classic")

    def _readings(
        self, given: Convention, may_reorder: bool
    ) -> Iterator[tuple[_Score, Convention]]:
        calls = self._probe(given)
        if may_reorder and (better := _reordered(given, calls)) != given:
            given, calls = better, self._probe(better)
        for each in self._ways_to_read(given):
            if not any(call.moves(each) for call in calls):
                continue
            has_pegs = bool(set(PEGS) & set(given.roles))
            is_as_given = each.outlet is Outlet.LISTS or each.names == _names(given)
            if not (has_pegs and is_as_given):
                each = each._replace(order=_order(calls, each))
            counts = [legal_count(call.disks, call.moves(each)) for call in calls]
            # A line of numbers may be about anything, so its first move must also be right.
            is_plain = each.outlet is Outlet.LISTS or not each.names[0].isdigit()
            is_consistent = is_as_given and (counts[0][1] or (is_plain and has_pegs))
            solved, legal = sum(done for _count, done in counts), sum(each[0] for each in counts)
            is_weak = solved < 2 and not is_consistent and (not solved or legal < 3 or not is_plain)
            # Any other style could make moves out of anything, so it must solve every probe.
            is_usual = each.style is Style.PLAIN or (each.style is Style.WITH_HEADINGS and solved)
            always_moves = all(call.moves(each) for call in calls[1:])
            has_moves = always_moves or each.outlet is Outlet.LISTS or not counts[0][1]
            if solved == len(_PROBES) or (is_usual and has_moves and not is_weak):
                yield _Score(solved, is_consistent), each

    def _ways_to_read(self, given: Convention) -> Iterator[Convention]:
        yield given._replace(outlet=Outlet.LISTS)
        has_pegs = len(set(PEGS) & set(given.roles)) == len(PEGS)
        own = [] if has_pegs else _written_names(self._program.tree)
        for names in dict.fromkeys([_names(given), *own, *USUAL_NAMES]):
            for style, outlet in product(Style, (Outlet.RETURNED, Outlet.PRINTED)):
                if style is not Style.RUN_TOGETHER or not names[0].isdigit():
                    yield given._replace(outlet=outlet, names=names, style=style)

    def _probe(self, convention: Convention) -> list[Call]:
        calls, text = [], call_text(convention.entry, argument_texts(convention))
        for disks in _PROBES:
            calls.append(Call(self._program, convention, disks, _MOST_MOVES_OF_A_PROBE))
            self._attempts.note(text)
            self._attempts.note(text, result := calls[-1].run(_LINES_FOR_A_PROBE))
            if result.is_costly:
                self._attempts.give_up()
        return calls


def layouts(entry: Entry) -> Iterator[tuple[Role, ...]]:
    """Yields where the number of disks might be. The pegs are in the order that their names say."""
    everything = [*entry.required, *entry.optional]
    counts = sorted(range(max(1, len(entry.required)), len(everything) + 1), reverse=True)
    for names in (everything[:count] for count in counts):
        extras = [_extra_role(name) for name in names]
        free = [at for at, role in enumerate(extras) if role is None]
        named = [at for at in free if _DISKS.fullmatch(names[at])]
        for place in sorted(named or free, key=lambda at: (at > 0, -at)):
            pegs = [names[at] for at in free if at != place]
            if len(pegs) in (0, 2, 3):
                roles = iter(_peg_roles(pegs))
                yield tuple(
                    Role.DISKS if at == place else role or next(roles)
                    for at, role in enumerate(extras)
                )


def orders(entry: Entry) -> list[tuple[Role, ...]]:
    """Returns every layout with its pegs in every order."""
    found = []
    for roles in layouts(entry):
        pegs = [role for role in roles if role in PEGS]
        for order in permutations(pegs):
            found.append(tuple(order[pegs.index(role)] if role in PEGS else role for role in roles))
    return list(dict.fromkeys(found))


def argument_texts(convention: Convention, disks: str = "n") -> list[str]:
    is_list = "lists" in convention.pegs
    pegs = (str(label) if is_list else repr(label) for label in convention.labels)
    texts = dict(zip(PEGS, pegs, strict=True)) | {Role.DISKS: disks, Role.MOVES: "[]"}
    return [texts.get(role, role) for role in convention.roles]


def _extra_role(name: str) -> Role | None:
    return (
        Role.MOVES if _MOVES.fullmatch(name) else Role.TOWERS if _TOWERS.fullmatch(name) else None
    )


def _peg_roles(names: Sequence[str]) -> list[Role]:
    if len(names) < len(PEGS):
        return [Role.SOURCE, Role.TARGET][: len(names)]

    def fits(roles: Sequence[Role]) -> int:
        source, target = (names[roles.index(role)] for role in (Role.SOURCE, Role.TARGET))
        return bool(_SOURCE.fullmatch(source)) + bool(_TARGET.fullmatch(target))

    return list(max(permutations(PEGS), key=fits))


def _names(convention: Convention) -> tuple[str, ...]:
    return tuple(map(str, convention.labels))


def _order(calls: Sequence[Call], convention: Convention) -> tuple[int, ...]:
    """The fewest disks that move show which peg is the source, and which the target."""
    moves = next(filter(None, (call.moves(convention) for call in calls)), [])
    if not moves:
        return 0, 1, 2
    is_chain = len(moves) == 2 and moves[0].target == moves[1].source
    source, target = moves[0].source, moves[is_chain].target
    if source == target:
        return 0, 1, 2
    return tuple(0 if peg == source else 2 if peg == target else 1 for peg in range(3))


def _reordered(given: Convention, calls: Sequence[Call]) -> Convention:
    """Returns the convention in which one disk goes from the first peg to the last."""
    if not set(PEGS) <= set(given.roles):
        return given
    for style, outlet in product((Style.WITH_HEADINGS, Style.PLAIN, Style.WITH_SPARE), Outlet):
        reading = given._replace(outlet=outlet, names=_names(given), style=style)
        if any(call.moves(reading) for call in calls):
            order = _order(calls, reading)
            roles = (
                PEGS[order[PEGS.index(each)]] if each in PEGS else each for each in given.roles
            )
            return given._replace(roles=tuple(roles))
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
