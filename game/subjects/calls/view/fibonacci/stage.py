"""What the stage shows of Fibonacci's call trees."""

from typing import Any

from game.core.i18n import _, ngettext
from game.core.timeline import Moment
from game.recursion.call_tree import Call, CallTree
from game.subjects.calls.model.fibonacci import FibonacciCall, FibonacciTree, Method
from game.subjects.calls.model.fibonacci_steps import FibonacciTimeline
from game.subjects.calls.view.fibonacci.cards import METHODS
from game.ui.widgets.widget import Tip
from game.workbench.call_tree.nodes import State
from game.workbench.call_tree.stage import TreeView
from game.workbench.call_tree.view import Secrets


def tree_view(timeline: FibonacciTimeline, moment: Moment, secrets: Secrets) -> TreeView:
    methods = timeline.setup.methods
    states = {State.REPEATED} if Method.RECURSIVE in methods else set()
    states |= {State.CACHED, State.SAVED} if Method.MEMOIZED in methods else set()
    titles = [_(METHODS[method]) for method in methods]
    return TreeView(timeline.trees, titles, moment, states, _about, timeline.trees, secrets)


def _about(tree: CallTree[Any], call: Call) -> Tip:
    assert isinstance(tree, FibonacciTree) and isinstance(call, FibonacciCall)
    calls = tree.calls_to(call.n)
    text = ngettext(
        "fib({n}) is called {calls:,} time in this run",
        "fib({n}) is called {calls:,} times in this run",
        calls,
    )
    more = _("The cache saves this call.") if call.saved else _("Click to go to this call.")
    return Tip(text.format(n=call.n, calls=calls), aside=more)
