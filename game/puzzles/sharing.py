"""A puzzle as one line of text, which is found even among the words of a message."""

import re

from game.core.errors import InputError
from game.core.files.source import Source, decode, errors_prefixed_with, opening
from game.core.i18n import _
from game.subjects.grid.files.boards.reader import read_board
from game.subjects.grid.files.boards.writer import board_text
from game.subjects.grid.model.rules import Moves, Rules
from game.subjects.grid.model.setup import GridSetup
from game.subjects.hanoi.model.puzzle import Puzzle
from game.subjects.hanoi.model.rules import Rule

_LEAD = "Stepwell puzzle:"  # the same in every language
_ANY = re.compile(r"stepwell\s+puzzle\s*:\s*", re.IGNORECASE)
_HANOI = re.compile(
    rf"hanoi\s+([0-9]{{1,2}})\s+({'|'.join(Rule)})\s+([A-Z]{{1,99}})\s+([A-Z]{{1,99}})\b",
    re.IGNORECASE,
)
_ROUTE = re.compile(rf"route\s+({'|'.join(Moves)})\s+/([#.0-9SE!,/]+)/", re.IGNORECASE)


def puzzle_line(content: Puzzle | GridSetup) -> str:
    if isinstance(content, Puzzle):
        return f"{_LEAD} hanoi {content.name}"
    rows = board_text(content.board).replace("\n", "/")
    return f"{_LEAD} route {content.rules.moves} /{rows}"


def is_puzzle_line(source: Source) -> bool:
    return _ANY.search(opening(source.data)) is not None


def read_puzzle_line(source: Source) -> Puzzle | GridSetup:
    with errors_prefixed_with(source.name):
        text = _ANY.split(decode(source.data), maxsplit=1)[-1]
        if hanoi := _HANOI.match(text):
            pegs, rule, start, goal = hanoi.groups()
            return Puzzle.parse(start, goal, len(start), int(pegs), Rule(rule.lower()))
        route = _ROUTE.match(text)
        # A line that is cut short may end at any slash, but then lacks a marker or has more after.
        if not (route and {"S", "E"} <= set(route[2].upper())) or text[route.end() :][:1] in list(
            "#0123456789"
        ):
            raise InputError(_("The puzzle’s line is not complete. Copy all of it again."))
    board = read_board(source._replace(data=route[2].replace("/", "\n").encode())).board
    return GridSetup(board, rules=Rules(Moves(route[1].lower())))
