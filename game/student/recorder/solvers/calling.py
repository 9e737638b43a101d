"""Calls a user's solver in one way of many, and keeps all that could be its moves."""

import ast
import re
from collections.abc import Iterator
from enum import StrEnum
from typing import Any, NamedTuple

from game.student.recorder.describing import clipped
from game.student.recorder.entries import Entry
from game.student.recorder.limits import Result
from game.student.recorder.loading import names_read
from game.student.recorder.modules import Drawing
from game.student.recorder.program import Program, parameters
from game.student.recorder.protocol import NO_FRAME, Limit
from game.student.recorder.solvers.move_text import (
    MoveStyle,
    as_legal,
    disk_named,
    disks_to_judge,
    has_no_direction,
    has_stray_numbers,
    moves_between_positions,
    read_moves,
    wording,
)
from game.student.recorder.solvers.watching import Log, Peg, Stacks, own_stack
from game.student.recorder.syntax import NO_VALUE, literal

_MOST_LINES_FOR_A_MOVE = 20  # of output
_COUNTS = re.compile(r"(?!.*call)\w*(moves?|steps?|count(er)?|cnt|contador|total)", re.I)
_HOLDS_DISKS = re.compile(
    r"n|size|height|((n|num|number|no|total)_?(of_?)?)?(dis[ck]|ring)s?(_?(count|num))?|num", re.I
)


class SolverRole(StrEnum):
    """What an argument is."""

    DISKS = "disks"
    ALL_DISKS = "list of disks"
    SOURCE = "from"
    SPARE = "spare"
    TARGET = "to"
    MOVES = "moves"  # a list to add the moves to
    TOWERS = "towers"  # all three lists of disks
    OWN = "as in the file"
    DRAWING = "drawing"


PEGS = SolverRole.SOURCE, SolverRole.SPARE, SolverRole.TARGET


class Pegs(StrEnum):
    """What is given for a peg."""

    LETTERS = "letters"
    FROM_ONE = "from 1"
    FROM_ZERO = "from 0"
    LISTS = "lists"
    LISTS_TOP_FIRST = "lists, top first"
    NAMED_LISTS = "named lists"
    OWN_NAMES = "its own names"
    STACKS = "stacks"  # of the file's own class
    EMPTY_STACKS = "empty stacks"  # which the solver fills


class Outlet(StrEnum):
    """Where the moves come out."""

    LISTS = "lists"
    RETURNED = "returned"  # or yielded, or added to a list
    PRINTED = "printed"
    COUNTED = "counted"  # it gives only how many there are


class SolverConvention(NamedTuple):
    entry: Entry
    roles: tuple[SolverRole, ...]
    pegs: Pegs = Pegs.LETTERS
    outlet: Outlet = Outlet.PRINTED
    names: tuple[str, ...] = tuple("ABC")  # in its text, of the source, the spare and the target
    style: MoveStyle = MoveStyle.PLAIN
    order: tuple[int, ...] = 0, 1, 2  # the peg that each of `names`, or each list, turns out to be
    own: tuple[ast.expr | None, ...] = ()  # what the file's own call gives each argument
    stack_class: str = ""
    heading: str = ""  # the wording of lines that only look like moves
    setup: str = ""  # a function that puts a number of disks on the file's own pegs
    counter: str = ""  # the name of its count, if it only counts

    @property
    def labels(self) -> tuple[Any, ...]:
        if self.pegs is Pegs.OWN_NAMES:
            return tuple(literal(self.own[self.roles.index(role)]) for role in PEGS)
        return {Pegs.FROM_ONE: (1, 2, 3), Pegs.FROM_ZERO: (0, 1, 2)}.get(self.pegs, tuple("ABC"))

    @property
    def given_names(self) -> tuple[str, ...]:
        return tuple(map(str, self.labels))

    def parameter(self, role: SolverRole) -> str:
        """Returns the name of the parameter that has a role, or else ""."""
        return dict(zip(self.roles, self.entry.parameters, strict=False)).get(role, "")


def disk_globals(program: Program, entry: Entry) -> list[str]:
    """Returns the globals from which a solver may read the number of disks."""
    named = filter(_HOLDS_DISKS.fullmatch, program.globals_of(entry))
    values = {name: program.first_names.get(name, 1) for name in named}
    return [name for name, value in values.items() if type(value) is int and value != 0]


class SeenMove(NamedTuple):
    source: int
    target: int
    disk: int  # 0 if the solver doesn't say
    frame: int


class SolverInvocation:
    """One call of the solver."""

    def __init__(
        self,
        program: Program,
        convention: SolverConvention,
        disks: int,
        most_moves: int,
        stacks: Stacks | None = None,
    ) -> None:
        self._program, self._convention, self.disks = program, convention, disks
        self._most_moves, self._stacks = most_moves, stacks
        self.texts: dict[Outlet, list[tuple[str, int]]] = {Outlet.PRINTED: [], Outlet.RETURNED: []}
        self._transfers: list[SeenMove] = []
        self._half_move: tuple[bool, int] | None = None
        self._unfinished_line = ""
        self._globals: list[list[Any]] = []
        self.set_names: list[str] = []  # the globals and attributes that were given this tower
        self.counts: dict[str, int] = {}  # what may be its own count of moves, by name

    def run(self, lines: int) -> Result:
        program, convention = self._program, self._convention
        entry, towers = convention.entry, [self._peg(peg) for peg in range(3)]
        used, given = program.globals_of(entry), zip(convention.roles, convention.own, strict=False)
        own = names_read(*(each for role, each in given if role is SolverRole.OWN and each))
        wanted = entry.global_name, convention.stack_class, convention.setup, *sorted(own)
        self.set_names = disk_globals(program, entry)
        names = program.load(wanted, dict.fromkeys(self.set_names, self.disks))

        def call() -> object:
            if convention.setup:
                program.on_print = lambda text: None
                names[convention.setup](self.disks)
                program.on_print = self._print
            else:
                self._adopt(names, used, towers)
            solver = self._made(names[entry.owner], towers) if entry.owner else None
            function = getattr(solver, entry.node.name) if entry.owner else names[entry.name]
            numbers = (each for each in used if type(names.get(each)) is int)
            counters = [each for each in numbers if _COUNTS.fullmatch(each) and not names[each]]
            value = function(*(arguments := self._arguments(towers)))
            counts = {each: names[each] for each in counters} | {f"{entry.name}(…)": value}
            named = zip(entry.parameters, arguments, strict=False)
            boxed = ((name, each) for name, each in named if type(each) is list and len(each) == 1)
            counts |= {f"{name}[0]": each[0] for name, each in boxed if _COUNTS.fullmatch(name)}
            self.counts = {name: each for name, each in counts.items() if type(each) is int}
            if not self.texts[Outlet.RETURNED]:
                self._give_all(value)
            for each in self._globals if not self.texts[Outlet.RETURNED] else ():
                self._give_all(each)
            return value

        program.on_print = self._print
        result = program.run(call, lines)
        self.texts[Outlet.PRINTED].append((self._unfinished_line, NO_FRAME))
        return result

    def moves(self, convention: SolverConvention) -> list[SeenMove]:
        """Reads the moves in the way that a convention says. It need not be the one that ran."""
        is_text, order = convention.outlet in self.texts, convention.order
        moves = self._moves_in_text(convention) if is_text else self._transfers
        moves = [SeenMove(order[source], order[to], *rest) for source, to, *rest in moves]
        texts = (text for text, _frame in self.texts.get(convention.outlet, ()))
        if has_no_direction(next((e for e in texts if read_moves(e, convention.names)), "")):
            turned = zip(as_legal(self.disks, moves), moves, strict=True)
            moves = [SeenMove(*pair, *move[2:]) for pair, move in turned]
        disks = disks_to_judge(self.disks, moves) if is_text else [each.disk for each in moves]
        return [move._replace(disk=disk) for move, disk in zip(moves, disks, strict=True)]

    def line_with_a_stray_number(self, convention: SolverConvention) -> str | None:
        """A bare number may be meant for the disk, or for anything else, so it is only named."""
        names, moves = convention.names, self.moves(convention)
        texts = (text for text, _frame in self.texts.get(convention.outlet, ()))
        lines = [each for each in texts if read_moves(each, names, convention.style)]
        if len(lines) != len(moves) or re.search("[0-9]", "".join(names)):
            return None
        return clipped(lines[0].strip()) if has_stray_numbers(self.disks, moves, lines) else None

    def _moves_in_text(self, convention: SolverConvention) -> list[SeenMove]:
        texts, names = self.texts[convention.outlet], convention.names
        skipped = convention.heading if convention.outlet is Outlet.PRINTED else ""
        if convention.style is MoveStyle.POSITIONS:
            found = moves_between_positions(text for text, _frame in texts)
            return [SeenMove(source, target, 0, texts[at][1]) for source, target, at in found]
        return [
            SeenMove(*pair, disk_named(text, names) * (len(pairs) == 1), frame)
            for text, frame in texts
            if not (skipped and wording(text, names) == skipped)
            for pairs in [read_moves(text, names, convention.style)]
            for pair in pairs
        ]

    def _arguments(self, towers: list[Peg]) -> list[Any]:
        convention = self._convention
        given: list[Any] = list(convention.labels)
        if convention.pegs in (Pegs.LISTS, Pegs.LISTS_TOP_FIRST):
            given = list(towers)
        elif convention.pegs is Pegs.NAMED_LISTS:
            given = list(zip(towers, given, strict=True))
        elif convention.stack_class:
            kind = self._program.class_named(convention.stack_class)
            is_filled = convention.pegs is Pegs.STACKS
            given = [own_stack(kind, each, self.disks, is_filled) for each in towers]
        by_label = dict(zip(convention.labels, towers, strict=True))
        is_indexed = convention.pegs is Pegs.FROM_ZERO or "lists" in convention.pegs
        values = dict(zip(PEGS, given, strict=True)) | {
            SolverRole.DISKS: self.disks,
            SolverRole.ALL_DISKS: self._all_disks(),
            SolverRole.MOVES: Log(self._give),
            SolverRole.DRAWING: Drawing(),
            SolverRole.TOWERS: towers if is_indexed else by_label,
        }
        roles = enumerate(convention.roles)
        return [
            self._program.value_of(convention.own[at]) if role is SolverRole.OWN else values[role]
            for at, role in roles
        ]

    def _all_disks(self) -> list[Any]:
        """Returns a list like the file's own, which is for only one number of disks."""
        given = dict(zip(self._convention.roles, self._convention.own, strict=False))
        first, *_rest, last = literal(own) if (own := given.get(SolverRole.ALL_DISKS)) else (1, 2)
        return [*map(type(first), sorted(range(1, self.disks + 1), reverse=first > last))]

    def _made(self, kind: type, towers: list[Peg]) -> object:
        """Makes the object whose method is the solver."""
        required, optional = parameters(kind)
        own = self._program.own_calls.arguments(kind.__name__, required)
        values = {name: literal(own.get(name)) for name in required}
        values = {name: self.disks if each is NO_VALUE else each for name, each in values.items()}
        values |= dict.fromkeys(filter(_HOLDS_DISKS.fullmatch, required + optional), self.disks)
        try:
            made = kind(**values)
        except Exception:  # it may set up a window, which the solver has no need of
            made = object.__new__(kind)
        # Its caller may make the list of moves.
        solver = ast.unparse(self._convention.entry.node)
        for name in {*re.findall(r"self\.(\w+)\.append", solver)} - {*dir(made)}:
            setattr(made, name, [])
        self._adopt(vars(made), [*vars(made)], towers)
        return made

    def _peg(self, peg: int) -> Peg:
        def changed(was_added: bool, disk: Any) -> None:
            if self._half_move is None or self._half_move[0] == was_added:
                self._half_move = was_added, peg
                return
            other, self._half_move = self._half_move[1], None
            ends = (other, peg) if was_added else (peg, other)
            number = disk if type(disk) is int and 0 < disk <= self.disks else 0
            self._keep(self._transfers, SeenMove(*ends, number, self._frame()), self._most_moves)

        disks = range(self.disks, 0, -1) if peg == 0 else range(0)
        is_top_first = self._convention.pegs is Pegs.LISTS_TOP_FIRST
        return Peg(reversed(disks) if is_top_first else disks, "ABC"[peg], changed)

    def _adopt(self, names: dict[str, Any], used: list[str], towers: list[Peg]) -> None:
        """Puts this many disks on the file's own three pegs, and notes its empty lists."""
        labels = self._convention.labels
        lists = [name for name, each in names.items() if name in used and type(each) is list]
        for three in zip(lists, lists[1:], lists[2:], strict=False):
            first, *others = (names[each] for each in three)
            if first and first == [*range(len(first), 0, -1)] and others == [[], []]:
                names.update(zip(three, towers, strict=True))
                self.set_names += three
        for name, value in [(name, names[name]) for name in used if name in names]:
            if type(value) in (dict, list) and len(value) == 3:
                keys = list(value) if isinstance(value, dict) else [0, 1, 2]
                keys = [*labels] if {*keys} == {*labels} else keys
                if all(type(value[key]) is list for key in keys) and not value[keys[2]]:
                    for key, tower in zip(keys, towers, strict=True):
                        value[key] = tower
                    self.set_names.append(name)
            elif type(value) is list and not value:
                self._globals.append(value)

    def _print(self, text: str) -> None:
        *lines, self._unfinished_line = (self._unfinished_line + text).split("\n")
        for line in lines:
            most = _MOST_LINES_FOR_A_MOVE * self._most_moves
            self._keep(self.texts[Outlet.PRINTED], (line, self._frame()), most)

    def _give_all(self, value: Any) -> None:
        if isinstance(value, tuple) and any(isinstance(each, list) for each in value):
            value = next(each for each in value if isinstance(each, list))
        if isinstance(value, str):
            value = value.splitlines()
        for item in value if isinstance(value, list | tuple | Iterator) else ():
            self._give(item, self._stacks.of_generator(value) if self._stacks else NO_FRAME)

    def _give(self, item: Any, frame: int | None = None) -> None:
        text = str(item), self._frame() if frame is None else frame
        self._keep(self.texts[Outlet.RETURNED], text, self._most_moves)

    def _frame(self) -> int:
        return self._stacks.current() if self._stacks else NO_FRAME

    def _keep(self, items: list[Any], item: Any, most: int) -> None:
        if len(items) >= most:
            self._program.stop(Limit.STEPS)
        items.append(item)
