"""The sentence under the Fibonacci stage."""

from game.core.i18n import _, ngettext
from game.subjects.calls.model.fibonacci import Method
from game.subjects.calls.model.fibonacci_steps import Action, RunState, Step
from game.workbench.numerals import brief


def about_run(progress: RunState, line: int | None) -> str:
    tree, step = progress.tree, progress.latest
    if step is None:
        text = _(
            "Each Fibonacci number is the sum of the two before it. "
            "Run **fib({n})** to see how it is found."
        )
        return text.format(n=tree.n)
    if progress.over:
        text = ngettext(
            "**fib({n}) = {value:,}**, after {calls:,} call.",
            "**fib({n}) = {value:,}**, after {calls:,} calls.",
            tree.calls,
        )
        return text.format(n=tree.n, value=step.value, calls=tree.calls)
    if tree.method is Method.LOOP:
        return _about_loop(step, line)
    if line is None:
        text = (_about_call if step.act is Action.CALL else _about_return)(progress, step)
    elif tree.method is Method.MEMOIZED and line == 0:
        text = _("**fib({n})** looks for its answer in the cache, and does not find it.")
    else:
        text = _("**fib({n})** is not a base case, so it continues.")
    n, a, b, value = tree.sum(step.n)
    numbers = {"value": value, "a": a, "b": b, "saved": tree.plain_calls(n) - 1}
    written = {name: brief(number, 10**12) for name, number in numbers.items()}
    return text.format(n=n, first=n - 1, second=n - 2, caller=step.stack[-1].n, **written)


def about_comparison(plain: RunState, memoized: RunState) -> str:
    if not plain.made:
        return _(
            "The same call runs twice: on the left with no cache, and on the right with a cache."
        )
    if plain.over:
        text = _(
            "Both find **{value:,}**. Calls made: **{plain:,}** with no cache, and "
            "**{memoized}** with a cache."
        )
    elif memoized.over:
        text = _(
            "The run with a cache has finished, after **{memoized}** calls. The other"
            " still has to make **{left:,}**."
        )
    elif memoized.repeats:
        text = _("The left run computes a number again. The right run finds it in the cache.")
    else:
        text = _("Nothing has been needed twice yet, so the two runs are the same.")
    value, left = plain.tree.result(plain.tree.root), plain.tree.calls - plain.calls
    return text.format(value=value, plain=plain.calls, memoized=memoized.calls, left=left)


def _about_call(progress: RunState, step: Step) -> str:
    tree = progress.tree
    if step.hit:
        if tree.is_leaf(step.n):
            return _("**fib({n})** is in the cache.")
        return _("**fib({n})** is in the cache, which saves the {saved} calls under it.")
    if tree.is_leaf(step.n):
        return _("**fib({n})** is a base case: it knows its answer without another call.")
    if tree.first_calls(progress.made) == tree.first_calls(progress.made - 1):
        return _("**fib({n})** was computed before, but with no cache it is computed again.")
    return _("**fib({n})** needs fib({first}) and fib({second}), and must wait for them.")


def _about_return(progress: RunState, step: Step) -> str:
    remembers = progress.tree.method is Method.MEMOIZED
    if step.hit:
        return _("**fib({n})** returns **{value}** to fib({caller}), directly from the cache.")
    if progress.tree.is_leaf(step.n):
        if remembers:
            return _("**fib({n})** puts **{value}** in the cache, and returns it to fib({caller}).")
        return _("**fib({n})** returns **{value}** to fib({caller}).")
    if remembers:
        return _(
            "**fib({n})** adds {a} + {b}, puts **{value}** in the cache, "
            "and returns it to fib({caller})."
        )
    return _("**fib({n})** adds {a} + {b} and returns **{value}** to fib({caller}).")


def _about_loop(step: Step, line: int | None) -> str:
    _n, a, b = step.stack[0]
    if step.act is Action.TURN:
        text = _(
            "a takes b’s value, **{a}**, and b becomes their sum, "
            "**{b}**. The rest can be forgotten."
        )
    elif line is None:
        text = _(
            "The loop holds only two numbers at a time, starting with a = **{a}** and b = **{b}**."
        )
    else:
        text = _("a and b are set to the first two numbers, **{a}** and **{b}**.")
    return text.format(a=brief(a or 0, 10**12), b=brief(b or 0, 10**12))
