"""Reads the boards that come with Stepwell, without loading the readers for other people's."""

from game.subjects.grid.model.board import FLOOR, WALL, Board, Cell


def plain_board(text: str) -> Board:
    """Reads equal rows of #, dots and digits, which have one S, one E and perhaps a !."""
    rows = text.split()
    symbols, width = "".join(rows), len(rows[0])
    costs = bytes(
        WALL if each == "#" else int(each) if each.isdigit() else FLOOR for each in symbols
    )
    markers = (divmod(symbols.index(each), width) for each in "SE!" if each in symbols)
    return Board(width, len(rows), costs, *(Cell(x, y) for y, x in markers))
