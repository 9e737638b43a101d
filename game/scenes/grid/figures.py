"""How the pathfinding scene writes its numbers and cells."""

from game.algorithms.grid.board import Cell


def number(value: float, decimals: int = 2) -> str:
    if value >= 1e7:
        return f"{value:.2e}".replace("e+0", "e").replace("e+", "e")
    written = f"{value:,.{decimals}f}"
    return written.rstrip("0").rstrip(".") if decimals else written


def place(cell: Cell | None) -> str:
    return "–" if cell is None else f"({cell.x}, {cell.y})"


def percent(fraction: float) -> str:
    """Never rounded down to nothing."""
    return f"{100 * fraction:,.0f}%" if fraction >= 0.1 else f"{100 * fraction:.2g}%"
