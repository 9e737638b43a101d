"""Guesses what each parameter of a solver is for."""

import ast
import re
from collections.abc import Iterator, Sequence
from itertools import permutations

from game.student.recorder.describing import clipped
from game.student.recorder.entries import Entry
from game.student.recorder.program import Program, parameters
from game.student.recorder.solvers.calling import (
    PEGS,
    SolverConvention,
    SolverRole,
    disk_globals,
)
from game.student.recorder.syntax import literal, name_called

NAMES_DISKS = re.compile(r"n|k|h|m|height|size|level|\w*(num|dis[ckq]|count|ring|plate)\w*", re.I)
_MOVES = re.compile(r"\w*(moves|steps|move_?list|res(ult)?|ans(wer)?|out(put)?|solution|log)", re.I)
_TOWERS = re.compile(r"\w*(towers|pegs|rods|stacks|poles|state|board|positions)", re.I)
_DRAWING = re.compile(r"pen|\w*(turtle|screen|canvas|window|draw)\w*|win", re.I)
_COUNTER = re.compile(r"\w*(steps?|moves?|count|counter|depth|indent)", re.I)
# What the names of pegs suggest. They decide only where a solver is wrong with one disk.
_SOURCE = re.compile(r"\w*(from|src|source|start|orig|begin|init)\w*|fr|frm", re.I)
_TARGET = re.compile(r"to|to_?(rod|peg|pole|tower)?|\w*(dst|dest|target|end|goal|final)\w*", re.I)
USUAL_PARAMETERS = {
    SolverRole.DISKS: NAMES_DISKS,
    SolverRole.SOURCE: _SOURCE,
    SolverRole.TARGET: _TARGET,
}


def layouts(program: Program, entry: Entry) -> Iterator[tuple[SolverRole, ...]]:
    """Yields where the number of disks might be. The pegs are in the order that their names say."""
    counts = range(len(entry.parameters), len(entry.required) - 1, -1)
    own, owner = own_values(program, entry), program.classes().get(entry.owner, object)
    has_disks_elsewhere = any(parameters(owner)) or disk_globals(program, entry)
    for names in (entry.parameters[:count] for count in counts):
        extras = [_extra_role(*each) for each in zip(names, own, strict=False)]
        free = [at for at, role in enumerate(extras) if role is None]
        named = [at for at in free if NAMES_DISKS.fullmatch(names[at])]
        places = sorted(named or free, key=lambda at: (at > 0, -at))
        for place in [*places, *[-1] * bool(has_disks_elsewhere and not free)]:
            pegs = [names[at] for at in free if at != place]
            if len(pegs) in (0, 2, 3):
                roles = iter(_peg_roles(pegs))
                yield tuple(
                    SolverRole.DISKS if at == place else role or next(roles)
                    for at, role in enumerate(extras)
                )
    # Any object that the file's own call gives may be passed as it is, but not its one tower.
    if any([*map(literal, getattr(each, "elts", ()))][1:] == [[], []] for each in own):
        return
    names, is_object = entry.required, [_is_an_object(each) for each in own]
    rest = [name for name, each in zip(names, is_object, strict=False) if not each]
    disks = next(filter(NAMES_DISKS.fullmatch, rest), None)
    pegs = [each for each in rest if each != disks]
    listed = [name for name, each in zip(names, own, strict=False) if _lists_disks(name, each)]
    if len(rest) < len(names) and len(pegs) in (0, 3) and (disks or listed or has_disks_elsewhere):
        by_name = dict(zip(pegs, _peg_roles(pegs), strict=True)) | {disks or "": SolverRole.DISKS}
        for known in [*(by_name | {each: SolverRole.ALL_DISKS} for each in listed), by_name]:
            yield tuple(known.get(name, SolverRole.OWN) for name in names)


def orders(program: Program, entry: Entry) -> list[tuple[SolverRole, ...]]:
    """Returns every layout with its pegs in every order."""
    found = []
    for roles in layouts(program, entry):
        pegs = [role for role in roles if role in PEGS]
        for order in permutations(pegs):
            found.append(tuple(order[pegs.index(role)] if role in PEGS else role for role in roles))
    return list(dict.fromkeys(found))


def argument_texts(convention: SolverConvention) -> list[str]:
    is_list = "lists" in convention.pegs or bool(convention.stack_class)
    pegs = (str(label) if is_list else repr(label) for label in convention.labels)
    texts = dict(zip(PEGS, pegs, strict=True)) | {SolverRole.DISKS: "n", SolverRole.MOVES: "[]"}
    roles = zip(convention.roles, convention.own, strict=False)
    return [
        clipped(ast.unparse(own), 20) if own and role is SolverRole.OWN else texts.get(role, role)
        for role, own in roles
    ]


def is_against_its_names(convention: SolverConvention) -> bool:
    """Says whether the tower ends on another argument than the one named as the target."""
    spare, target = map(convention.parameter, (SolverRole.SPARE, SolverRole.TARGET))
    return bool(_TARGET.fullmatch(spare) and not _TARGET.fullmatch(target))


def is_called_with_two_pegs(convention: SolverConvention) -> bool:
    """Says whether the file's own call repeats a peg, or leaves one out."""
    given = zip(convention.roles, convention.own, strict=False)
    required = len(convention.entry.required)
    pegs = [own for at, (role, own) in enumerate(given) if role in PEGS and (own or at < required)]
    names = [each.value for each in pegs if isinstance(each, ast.Constant)]
    return len(pegs) == len(names) + pegs.count(None) == len(PEGS) and len({*names}) == 2


def own_values(program: Program, entry: Entry) -> tuple[ast.expr | None, ...]:
    given = program.own_calls.arguments(entry.node.name, entry.parameters)
    return tuple(map(given.get, entry.parameters))


def _is_an_object(written: ast.expr | None) -> bool:
    is_made = isinstance(written, ast.Call) and name_called(written)[:1].isupper()
    return is_made or isinstance(written, ast.List | ast.ListComp | ast.Dict | ast.DictComp)


def _lists_disks(name: str, written: ast.expr | None) -> bool:
    """Three items may be the names of pegs, unless the parameter's name says otherwise."""
    items = own if type(own := literal(written)) is list else []
    least = 2 if NAMES_DISKS.fullmatch(name) else len(PEGS) + 1
    return {*map(type, items)} in ({int}, {str}) and len({*items}) >= least


def _extra_role(name: str, written: ast.expr | None) -> SolverRole | None:
    own, parts = literal(written), getattr(written, "values", getattr(written, "elts", ()))
    is_named = _TOWERS.fullmatch(name) and not (type(own) is int and name.startswith("n"))
    if is_named or [*map(literal, parts)][1:] == [[], []]:
        return SolverRole.TOWERS
    is_counter = (type(own) is list and len(own) == 1) or type(own) is bool
    if is_counter or (type(own) is int and _COUNTER.fullmatch(name) and own < 2):
        return SolverRole.OWN
    if _DRAWING.fullmatch(name) or "urtle" in name_called(written):
        return SolverRole.DRAWING
    return SolverRole.MOVES if _MOVES.fullmatch(name) else None


def _peg_roles(names: Sequence[str]) -> list[SolverRole]:
    if len(names) < len(PEGS):
        return [SolverRole.SOURCE, SolverRole.TARGET][: len(names)]

    def fits(roles: Sequence[SolverRole]) -> int:
        named = zip(roles, names, strict=True)
        return sum(
            bool(USUAL_PARAMETERS[role].fullmatch(name))
            for role, name in named
            if role in USUAL_PARAMETERS
        )

    return list(max(permutations(PEGS), key=fits))
