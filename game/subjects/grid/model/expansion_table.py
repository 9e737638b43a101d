"""The table of a search's expansions, as text."""

from collections.abc import Iterator

from game.subjects.grid.model.trace import SearchTrace


def expansion_table(trace: SearchTrace, separator: str = ",") -> Iterator[str]:
    """Yields a heading and a line for each expansion. Scripts read it, so it is not translated."""
    yield separator.join(("step", "x", "y", "g", "h", "f", "parent_x", "parent_y"))
    for step, (cell, g, h, f, parent) in trace.expansions():
        # Of a user's own search, only the cell was observed.
        numbers = ("" if trace.search.is_own else f"{round(each, 6):.15g}" for each in (g, h, f))
        yield separator.join(map(str, (step, *cell, *numbers, *(parent or ("", "")))))
