"""How the pathfinding scene writes its numbers and cells."""

from decimal import Decimal

from game.core.i18n import local
from game.subjects.grid.model.board import Cell
from game.workbench.numerals import number


def format_distinct(one: float, other: float) -> tuple[str, str]:
    """Writes two numbers with as many figures as it takes to show that they differ."""
    decimals = next((n for n in range(2, 16) if number(one, n) != number(other, n)), 2)
    return number(one, decimals), number(other, decimals)


def equality_sign(first: str, second: str, total: str, factor: str = "1") -> str:
    """Returns the sign for first + factor × second, which rounding may have made inexact."""
    a, b, c, times = (
        Decimal(local(each).replace(",", "")) for each in (first, second, total, factor)
    )
    return "=" if a + times * b == c else "≈"


def place(cell: Cell | None) -> str:
    return "–" if cell is None else f"({cell.x}, {cell.y})"


def percent(fraction: float) -> str:
    """Writes a fraction as a percentage. A small one is never rounded down to zero."""
    if fraction >= 0.1:
        return local(f"{100 * fraction:,.0f}%")
    return local(f"{Decimal(f'{100 * fraction:.2g}'):f}%")
