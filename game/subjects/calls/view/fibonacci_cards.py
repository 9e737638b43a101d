"""The Fibonacci scene's inspector."""

import math
from dataclasses import dataclass

from game.core.i18n import N_, _
from game.subjects.calls.model.fibonacci import FibonacciSetup, FibonacciTree, Method
from game.subjects.calls.model.fibonacci_steps import Locals, RunState
from game.ui.canvas import Align, Canvas
from game.ui.fonts import CODE, SMALL
from game.ui.geometry import Point, Rect
from game.ui.theme import Color, Theme
from game.workbench import debugger
from game.workbench.cards import Bar, Bars, Body, Card, Row, Rows
from game.workbench.code_view import listing
from game.workbench.numerals import brief

METHODS = {
    Method.RECURSIVE: N_("Recursive"),
    Method.MEMOIZED: N_("Memoized"),
    Method.LOOP: N_("Loop"),
}
_SOURCES = {
    Method.RECURSIVE: """\
def fib(n):
  if n <= {last_leaf}: return {leaf}
  a = fib(n - 1)
  b = fib(n - 2)
  return a + b""",
    Method.MEMOIZED: """\
def fib(n):
  if n in cache: return cache[n]
  if n <= {last_leaf}: return keep(n, {leaf})
  a = fib(n - 1)
  b = fib(n - 2)
  return keep(n, a + b)

def keep(n, value):
  cache[n] = value
  return value""",
    Method.LOOP: """\
def fib(n):
  a, b = {base}, 1
  for _ in range({turns}):
    a, b = b, a + b
  return a""",
}
_MOST_ROWS = 10


def progress_card(progress: RunState, name: str = "progress", title: str = N_("Progress")) -> Card:
    tree = progress.tree
    if tree.method is Method.LOOP:
        middle = min(max(0, progress.made - 1), tree.steps - 2), _("turns")
    else:
        is_memoized = tree.method is Method.MEMOIZED
        middle = progress.repeats, _("cache hits") if is_memoized else _("repeated")
    depth = len(progress.stack)
    return debugger.progress_card(name, _(title), progress.calls, middle, depth, tree.calls)


def code_card(progress: RunState, line: int | None) -> Card:
    base = progress.tree.base
    source = _SOURCES[progress.tree.method].format(
        base=base, last_leaf=base + 1, leaf=1 if base else "n", turns="n - 1" if base else "n"
    )
    code = listing(source, _next_line(progress) if line is None else line + 1)
    return Card("code", _("Code"), code)


def stack_card(progress: RunState) -> Card:
    stack, tree, latest = progress.stack, progress.tree, progress.latest

    def row(index: int) -> Row:
        frame, is_hit = stack[-1 - index], latest and latest.hit and latest.value is None
        return Row(
            f"fib({frame.n})", _("in the cache") if is_hit and not index else _locals(tree, frame)
        )

    heights = range(4, min(tree.depth, _MOST_ROWS))
    return debugger.stack_card(_("Call stack"), len(stack), row, heights)


def cache_card(progress: RunState) -> Card:
    cache = progress.latest.cache if progress.latest else ()
    rows = [Row(f"cache[{n}]", brief(value, 10**12)) for n, value in cache[::-1]]
    most = min(progress.tree.depth + 1, _MOST_ROWS)
    return Card("cache", _("Cache · newest first"), Rows.of(rows, most, _("It is empty."), least=5))


def calls_card(setup: FibonacciSetup, theme: Theme) -> Card:
    calls = {method: FibonacciTree(setup.n, setup.base, method).calls for method in Method}
    bars = [
        Bar(_(METHODS[method]), count, _color(theme, method), brief(count))
        for method, count in calls.items()
    ]
    title = _("Calls for n = {n}").format(n=setup.n)
    return Card("calls", title, Bars(bars, max(calls.values())), minor=True)


def growth_card(setup: FibonacciSetup) -> Card:
    return Card("growth", _("Calls for each n"), Growth(setup))


@dataclass
class Growth(Body):
    """The calls that each method needs for every n up to this one."""

    setup: FibonacciSetup

    def heights(self, canvas: Canvas, width: float) -> tuple[float, float]:
        return 110, 220

    def curve(self, method: Method) -> list[int]:
        base = self.setup.base
        return [FibonacciTree(n, base, method).calls for n in range(base, self.setup.n + 1)]

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        theme, setup, small = canvas.theme, self.setup, CODE
        curves = {method: self.curve(method) for method in setup.methods}
        most = curves[Method.RECURSIVE][-1]
        # Past this, a plain scale would flatten all but the last few points.
        logarithmic = most > 2000
        plot = rect.cut_bottom(18)[1].cut_top(6)[1].inset(4, 0)
        canvas.stroke(
            [(plot.x, plot.y), (plot.x, plot.bottom), (plot.right, plot.bottom)], theme.line, 1.5
        )
        for n, x, align in (setup.base, plot.x, Align.LEFT), (setup.n, plot.right, Align.RIGHT):
            canvas.text(f"n = {n}", (x, plot.bottom + 12), small, theme.muted, align)
        if logarithmic:
            canvas.text(
                _("log scale"), (plot.centre_x, plot.bottom + 12), SMALL, theme.muted, Align.CENTRE
            )

        def point(index: int, calls: int) -> Point:
            share = math.log(calls) / math.log(most) if logarithmic else calls / most
            x = plot.x + plot.width * index / max(1, setup.n - setup.base)
            return x, plot.bottom - plot.height * share

        for row, (method, curve) in enumerate(curves.items()):
            color, points = _color(theme, method), [point(*each) for each in enumerate(curve)]
            dash = (4, 5) if method is Method.MEMOIZED else None
            canvas.stroke([points[0], *points], color, 2.5, dash)
            canvas.circle(points[-1], 4, color)
            y = plot.y + 6 + 18 * row
            canvas.stroke([(plot.x + 10, y), (plot.x + 24, y)], color, 2.5, dash)
            width = canvas.text(_(METHODS[method]), (plot.x + 32, y), SMALL, theme.muted)
            canvas.text(brief(curve[-1]), (plot.x + 38 + width, y), small, theme.text)


def _color(theme: Theme, method: Method) -> Color:
    return {
        Method.RECURSIVE: theme.warning,
        Method.MEMOIZED: theme.first_leg,
        Method.LOOP: theme.accent,
    }[method]


def _next_line(progress: RunState) -> int | None:
    """Returns the line that the innermost open call runs next."""
    tree, step = progress.tree, progress.latest
    if step is None or not step.stack:
        return None
    if tree.method is Method.LOOP:
        return 4 if progress.made == tree.steps - 1 else 3
    if step.hit and step.value is None:
        return 1
    n, a, b = step.stack[-1]
    return (tree.method is Method.MEMOIZED) + (
        1 if tree.is_leaf(n) else 2 + (a is not None) + (b is not None)
    )


def _locals(tree: FibonacciTree, frame: Locals) -> str:
    if frame.a is None:
        return _("base case") if tree.is_leaf(frame.n) else "a = ?"
    return f"a = {brief(frame.a)}, b = {'?' if frame.b is None else brief(frame.b)}"
