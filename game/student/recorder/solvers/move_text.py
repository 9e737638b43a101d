"""Reads moves from text. A move is the last two names of pegs on a line."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import cache
from itertools import pairwise

USUAL_NAMES = [tuple("ABC"), tuple("123"), tuple("012"), tuple("abc")]

_HEADING = re.compile(r"dis[ck]\(?s|rings|solving|tower of|hanoi|call", re.I)
_UNSPACED = re.compile(r"(?<=[A-Z])to(?=[A-Z])")
_TARGET_FIRST = re.compile(r"\bto\b.*\bfrom\b", re.I)

# Such a line names the two pegs of the one legal move, and not its direction.
_EITHER_WAY = re.compile(r"\b(between|tussen|zwischen|entre|между|giữa)\b|<-+>|↔|之[间間]", re.I)

_LIST = re.compile(r"\[([0-9, ]*)\]")
_DISK = re.compile(
    r"(?:\b(?:dis[ckq]\w*|ring|plate|scheibe|диск|đĩa)|[盘盤]子?|원[반판])"
    r"\s*(?:no\.?|number|[#:])?\s*([0-9]{1,2})(?![0-9])"
    # "1 disk" may be how many, so a number that comes first must be an ordinal.
    r"|(?<![0-9])([0-9]{1,2})(?:(?:st|nd|rd|th) (?:dis[ck]|ring)|번째? ?원[반판])"
    r"|第 ?([0-9]{1,2}) ?[个個号號]?[圆圓]?[盘盤]",
    re.I,
)

Pair = tuple[int, int]  # from which peg, and to which


class MoveStyle(Enum):
    """How the lines of a text are read."""

    PLAIN = auto()  # a line that names all three pegs shows a call or a position
    WITH_HEADINGS = auto()  # and a line about several disks is no move either
    WITH_SPARE = auto()  # a move's line names the spare peg too, last
    RUN_TOGETHER = auto()  # a line has any number of moves
    POSITIONS = auto()  # the text shows the three pegs after each move


def read_moves(line: str, names: Sequence[str], style: MoveStyle = MoveStyle.PLAIN) -> list[Pair]:
    spaced = _UNSPACED.sub(" to ", line)
    pegs = [names.index(each) for each in _pattern(tuple(names)).findall(spaced)]
    if style is MoveStyle.RUN_TOGETHER:
        return list(zip(pegs[::2], pegs[1::2], strict=False))
    if len(pegs) < 2 or (style is MoveStyle.WITH_HEADINGS and _HEADING.search(line)):
        return []
    if len(set(pegs)) > 2 and not names[0].isdigit():
        return [(pegs[0], pegs[1])] if style is MoveStyle.WITH_SPARE else []
    return [(pegs[-1], pegs[-2]) if _TARGET_FIRST.search(line) else (pegs[-2], pegs[-1])]


def has_no_direction(line: str) -> bool:
    return bool(_EITHER_WAY.search(line))


def as_legal(disks: int, moves: Iterable[Sequence[int]]) -> Iterator[Pair]:
    """Turns each move so that the smaller disk moves."""
    pegs: list[list[int]] = [list(range(disks, 0, -1)), [], []]
    for move in moves:
        source, target = sorted(move[:2], key=lambda peg: min(pegs[peg], default=disks + 1))
        pegs[target] += [pegs[source].pop()] if pegs[source] else []
        yield source, target


def wording(line: str, names: Sequence[str]) -> str:
    """Returns what is left of a line without its pegs and its numbers."""
    return re.sub("[0-9]+", "…", _pattern(tuple(names)).sub("…", line)).strip()


def moves_between_positions(lines: Iterable[str]) -> list[tuple[int, int, int]]:
    """Reads a text that shows three lists of disks after each move. Each move has its line."""
    joined = (line.replace("\n", " ") for line in lines)
    found = [(at, each) for at, line in enumerate(joined) for each in _LIST.findall(line)]
    pegs = [{*re.findall("[0-9]+", each)} for _at, each in found]
    positions = list(zip(pegs[::3], pegs[1::3], pegs[2::3], strict=False))
    start = set[str]().union(*pegs[:3]), set[str](), set[str]()
    moves = []
    for number, (before, after) in enumerate(pairwise([start, *positions])):
        left = [at for at in range(3) if before[at] - after[at]]
        came = [at for at in range(3) if after[at] - before[at]]
        if len(left) == len(came) == 1 and len(before[left[0]] - after[left[0]]) == 1:
            moves.append((left[0], came[0], found[3 * number + 2][0]))
        elif left or came:
            break
    return moves


def disk_named(line: str, names: Sequence[str]) -> int:
    """Returns the number in "disk 3", plus one so that 0 can mean that none is named."""
    if not (found := _DISK.search(line)):
        return 0
    is_a_peg = names[0].isdigit() and len(re.findall("[0-9]+", line[found.end() :])) < 2
    return 0 if is_a_peg else int("".join(found.groups(""))) + 1


def disks_to_judge(disks: int, moves: Sequence[Sequence[int]], pegs: int = 3) -> list[int]:
    """Takes each move's two pegs and `disk_named`. Returns its disk, or 0 if that is not judged.

    A text may number its disks in any way, as long as each has one number of its own.
    """
    is_usual = bool(moves) and moves[0][2] == 2  # the first to move is called disk 1
    is_judged = is_usual and not _numbers_its_disks(disks, moves, pegs)
    return [max(0, each[2] - 1) * is_judged for each in moves]


def has_stray_numbers(disks: int, moves: Sequence[Sequence[int]], lines: Sequence[str]) -> bool:
    """Says whether each move's line has a number, which is neither its disk's nor its own."""
    columns = [*zip(*(map(int, re.findall("[0-9]{1,9}", each)) for each in lines), strict=False)]
    others = [each for each in columns if {b - a for a, b in pairwise(each)} != {1}]
    numbered = ([(*m[:2], n + 1) for m, n in zip(moves, each, strict=True)] for each in others)
    return bool(others) and not any(_numbers_its_disks(disks, each) for each in numbered)


def _numbers_its_disks(disks: int, moves: Sequence[Sequence[int]], pegs: int = 3) -> bool:
    towers: list[list[int]] = [list(range(disks, 0, -1)), *([] for _peg in range(pegs - 1))]
    pairs = set()
    for source, target, named, *_rest in moves:
        if not towers[source] or towers[source][-1] > min(towers[target], default=disks):
            break
        towers[target].append(towers[source].pop())
        pairs |= {(towers[target][-1], named)} if named else set()
    return len(pairs) == len(dict(pairs)) == len({named for _disk, named in pairs})


def legal_count(disks: int, moves: Iterable[Sequence[int]]) -> tuple[int, bool]:
    """Counts the moves before the first illegal one, and says whether all end on the last peg.

    A move is two pegs, and its disk or 0.
    """
    pegs, count = [list(range(disks, 0, -1)), [], []], 0
    for source, target, disk, *_rest in moves:
        top, below = (min(pegs[peg], default=disks + 1) for peg in (source, target))
        if top >= below or disk not in (0, top):
            return count, False
        pegs[target].append(pegs[source].pop())
        count += 1
    return count, len(pegs[2]) == disks


@cache
def _pattern(names: tuple[str, ...]) -> re.Pattern[str]:
    """A name must not be part of a longer word. Chinese and Japanese put no space around it."""
    beside = "0-9" if names[0].isdigit() else "A-Za-z\u00c0-\u024f\u1e00-\u1eff"
    choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.compile(f"(?<![{beside}])(?:{choices})(?![{beside}])")
