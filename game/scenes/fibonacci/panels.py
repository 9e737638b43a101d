"""What the Fibonacci scene says about its latest step: the sentence and the cards."""

from game.algorithms.fibonacci.recursion import Frame, Return
from game.algorithms.fibonacci.setup import fibonacci
from game.i18n import _, ngettext
from game.playback.fibonacci import FibonacciTimeline
from game.scenes.shell.cards import Bar, Card, Code, Columns, Figures, Row, Rows
from game.ui.theme import Theme

_SOURCE = """\
def fib(n):
  {base_case}
  a = fib(n - 1)
  b = fib(n - 2)
  return a + b"""
_BASE_CASES = {0: "if n <= 1: return n", 1: "if n <= 2: return 1"}


def sentence(timeline: FibonacciTimeline, position: int) -> str:
    setup = timeline.setup
    if position == 0:
        return _(
            "Each Fibonacci number is the sum of the two before it. "
            "Run **fib({n})** to see every call."
        ).format(n=setup.n)
    step, calls = timeline.step(position - 1), timeline.state(position).calls
    if position == timeline.length:
        text = ngettext(
            "**fib({n}) = {value}**, after {calls} call.",
            "**fib({n}) = {value}**, after {calls} calls.",
            calls.total(),
        )
    elif isinstance(step, Return) and setup.is_leaf(step.n):
        text = _("**fib({n})** returns **{value}** to fib({caller}).")
    elif isinstance(step, Return):
        text = _("**fib({n})** adds {a} + {b} and returns **{value}** to fib({caller}).")
    elif setup.is_leaf(step.n):
        text = _("**fib({n})** is a base case: it knows its answer without another call.")
    elif calls[step.n] > 1:
        text = _(
            "**fib({n})** was worked out already, "
            "but plain recursion has no memory and starts over."
        )
    else:
        text = _("**fib({n})** needs fib({first}) and fib({second}), and must wait for them.")
    n = step.n
    return text.format(
        n=n,
        value=fibonacci(n),
        calls=calls.total(),
        caller=step.stack[-1].n if step.stack else n,
        first=n - 1,
        second=n - 2,
        a=fibonacci(n - 1),
        b=fibonacci(n - 2),
    )


def cards(timeline: FibonacciTimeline, position: int, theme: Theme) -> list[Card]:
    setup, progress = timeline.setup, timeline.state(position)
    figures = [
        (f"{progress.calls.total():,}", _("calls")),
        (f"{progress.repeated:,}", _("repeated")),
        (f"{len(progress.stack)}", _("open now")),
    ]
    source = _SOURCE.format(base_case=_BASE_CASES[setup.base])
    frames = [
        Row(f"fib({frame.n})", _locals(timeline, frame)) for frame in reversed(progress.stack)
    ]
    arguments = range(setup.n, setup.base - 1, -1)
    counts = [progress.calls[n] for n in arguments]
    bars = [
        Bar(str(n), count, theme.warning if count > 1 else theme.first_leg)
        for n, count in zip(arguments, counts, strict=True)
    ]
    most = max(setup.calls_to(n, within=setup.n) for n in arguments)
    return [
        Card("progress", _("Progress"), Figures(figures), minor=True),
        Card("code", _("Code"), Code(source, _live_line(timeline, position))),
        Card("stack", _("Call stack"), Rows(frames, setup.depth, _("No call is open."), least=5)),
        Card("repeats", _("Calls for each n"), Columns(bars, most)),
    ]


def _live_line(timeline: FibonacciTimeline, position: int) -> int | None:
    """The line that the innermost open call runs next."""
    stack = timeline.state(position).stack
    if not stack:
        return None
    n, a, b = stack[-1]
    return 1 if timeline.setup.is_leaf(n) else 2 + (a is not None) + (b is not None)


def _locals(timeline: FibonacciTimeline, frame: Frame) -> str:
    if timeline.setup.is_leaf(frame.n):
        return _("base case")
    if frame.a is None:
        return "a = ?"
    return f"a = {frame.a}, b = {'?' if frame.b is None else frame.b}"
