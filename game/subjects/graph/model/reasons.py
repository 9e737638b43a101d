"""Says why a search did not take a node at some step."""

from game.core.i18n import N_, _
from game.search.algorithms import QueueOrder
from game.subjects.graph.model.rules import BOTH_WAYS
from game.subjects.graph.model.trace import GOAL_ROOT, Trace

_TIES = {
    "alphabetical": N_(
        "{right} and {wrong} both have {rank} = {value}, and {right} is first in the alphabet."
    ),
    "oldest": N_("{right} and {wrong} both have {rank} = {value}, and {right} was queued first."),
    "newest": N_("{right} and {wrong} both have {rank} = {value}, and {right} was queued later."),
}
_NEIGHBOURS = {
    "alphabetical": N_("{parent} leads to {right} and {wrong}. {right} is first in the alphabet."),
    "file": N_("{parent} leads to {right} and {wrong}. The edge to {right} is first in the file."),
    "reverse": N_(
        "{parent} leads to {right} and {wrong}. The edge to {right} is later in the file."
    ),
}
_NOT_AGAIN = {
    "never": N_("{node} was expanded in step {step}, and nodes never reopen."),
    "cheaper": N_("{node} was expanded in step {step}. No better path to it has been found since."),
    "off-path": N_("{node} was expanded in step {step}, and a path can’t have a node twice."),
    "always": N_("{node} was expanded in step {step}, and it is not in the queue now."),
}


def why_not(trace: Trace, step: int, node: int) -> str:
    """Says why `node` is not the one that a step expands. It is empty if it is that one."""
    if step > trace.length:
        return why_it_ended(trace)
    right = trace.taken[step - 1]
    if trace.node(right) == node:
        return ""
    if trace.racer.code:
        return _("Your own search chose {node}.").format(node=trace.name(right))
    if not trace.entries.parents[right]:
        return _why_a_root(trace, step)
    side = trace.is_backward[right]
    waiting = trace.queue(step - 1)
    own = waiting[trace.nodes[waiting] == node]
    if len(rivals := own[trace.is_backward[own] == side]):
        return _why_first(trace, right, int(rivals[0]))
    if trace.racer.name != BOTH_WAYS:
        return _why_not_waiting(trace, step, node)
    if side:
        text = _("It is the turn of the search from the goal, and {node} is not in its queue.")
    else:
        text = _("It is the turn of the search from the start, and {node} is not in its queue.")
    return text.format(node=trace.graph.names[node])


def why_it_ended(trace: Trace) -> str:
    if trace.failure:
        return trace.failure
    if trace.racer.code:
        return _("Your own search expands no more nodes.")
    if not trace.path:
        return _("The queue is empty.")
    if trace.racer.name == BOTH_WAYS:
        return _("The two searches have met, and no cheaper path can exist.")
    if len(trace.path) == 1:
        text = _("The start, {node}, is a goal.")
    elif trace.rules.goal_test == "queued":
        text = _("It stops as soon as it queues the goal, {node}.")
    else:
        text = _("It stops when it takes the goal, {node}.")
    return text.format(node=trace.graph.names[trace.path[-1]])


def _why_a_root(trace: Trace, step: int) -> str:
    root = trace.taken[step - 1]
    if step == 1:
        text = _("A search begins at the start, {node}.")
    elif trace.racer.name == BOTH_WAYS and root == GOAL_ROOT:
        text = _("The two searches take turns, and the second begins at the goal, {node}.")
    else:
        text = _("The queue is empty, so a new round begins at {node}, with a higher limit.")
    return text.format(node=trace.name(root))


def _why_first(trace: Trace, right: int, wrong: int) -> str:
    """Compares two entries that are both in the queue."""
    frontier = trace.racer.algorithm.frontier
    if frontier is QueueOrder.OLDEST:
        text = _("{right} was queued before {wrong}, and this search takes the oldest first.")
    elif frontier is QueueOrder.NEWEST:
        text = _("{right} was queued after {wrong}, and this search takes the newest first.")
    elif trace.ranks[right] == trace.ranks[wrong]:
        text = _(_TIES[trace.rules.ties])
    else:
        text = _("{right} has {rank} = {value}, which is lower than {rank} = {other} for {wrong}.")
    parent = trace.entries.parents[right]
    if frontier is not QueueOrder.LOWEST and parent == trace.entries.parents[wrong]:
        text = _(_NEIGHBOURS[trace.rules.order])
    value, other = (f"{trace.f(entry):.12g}" for entry in (right, wrong))
    if value == other and trace.ranks[right] != trace.ranks[wrong]:
        value, other = repr(trace.f(right)), repr(trace.f(wrong))
    return text.format(
        right=trace.name(right),
        wrong=trace.name(wrong),
        parent=trace.name(parent),
        rank={"astar": "f", "greedy": "h"}.get(trace.racer.name, "g"),
        value=value,
        other=other,
    )


def _why_not_waiting(trace: Trace, step: int, node: int) -> str:
    made, name = trace.made(step - 1), trace.graph.names[node]
    entries = (trace.nodes[made] == node).nonzero()[0] + made.start
    if not len(entries):
        if trace.racer.algorithm.has_rounds:
            return _("This round has not reached {node} yet.").format(node=name)
        return _("{node} is not in the queue: no expanded node leads to it.").format(node=name)
    last = int(entries[trace.left_at[entries].argmax()])
    if trace.is_cut[last]:
        if trace.racer.uses_h:
            text = _("The path {path} has f = {value:.12g}. This round’s limit is {limit:.12g}.")
        else:
            text = _("The path {path} has depth {value}. This round’s limit is {limit:.12g}.")
        names = [trace.name(entry) for entry in trace.lineage(last)]
        return text.format(
            path=" → ".join(names if len(names) < 8 else [names[0], "…", *names[-2:]]),
            value=trace.f(last) if trace.racer.uses_h else trace.entries.depths[last],
            limit=trace.round(step).limit,
        )
    revisit = trace.rules.revisit
    if revisit == "off-path" and node not in trace.route(trace.taken[step - 2]):
        revisit = "always"  # that rule is not what keeps it out
    return _(_NOT_AGAIN[revisit]).format(node=name, step=trace.taken_at[last])
