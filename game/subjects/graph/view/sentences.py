"""The sentence that explains each step of a search on a graph."""

from collections.abc import Sequence

from game.core.i18n import _
from game.search.algorithms import QueueOrder
from game.subjects.graph.model.guarantees import Survey
from game.subjects.graph.model.trace import Trace
from game.workbench.numerals import number

_MOST_NAMED = 6


def _listed(names: Sequence[str]) -> str:
    return ", ".join([*names[:_MOST_NAMED], *["…"] * (len(names) > _MOST_NAMED)])


def about_step(trace: Trace, step: int) -> str:
    node = trace.name(trace.taken[step - 1])
    if trace.racer.code:
        return _("Your search visits **{node}**.").format(node=node)
    now, children = trace.round(step), trace.children(step)
    opening = ""
    if now.limit is not None and trace.taken[step - 1] == now.root:
        text = _("Round {number}: f may be at most {limit}.")
        text = (
            text if trace.racer.uses_h else _("Round {number}: the depth may be at most {limit}.")
        )
        opening = text.format(number=now.number, limit=number(now.limit)) + " "
    return opening + _about_children(trace, node, children)


def _about_children(trace: Trace, node: str, children: range) -> str:
    queued = [each for each in children if not trace.is_cut[each]]
    for entry in queued:
        same = (trace.nodes[: children.start] == trace.node(entry)).nonzero()[0]
        same = same[(same >= trace.round(int(trace.made_at[entry])).root) & ~trace.is_cut[same]]
        same = same[trace.is_backward[same] == trace.is_backward[entry]]
        if len(same) and trace.g(entry) < (old := min(map(trace.g, same.tolist()))):
            text = _("Expanding **{node}** finds a cheaper way to **{other}**: {new}, not {old}.")
            new, before = number(trace.g(entry), 6), number(old, 6)
            return text.format(node=node, other=trace.name(entry), new=new, old=before)
    names = _listed([trace.name(each) for each in queued or children])
    if queued:
        text = _("Expanding **{node}** puts {names} in the queue.")
        if trace.racer.algorithm.frontier is QueueOrder.NEWEST:
            text = _("Expanding **{node}** puts {names} on the stack.")
        return text.format(node=node, names=names)
    if children:
        text = _("From **{node}**, the way to {names} is over the limit.")
        return text.format(node=node, names=names)
    return _("Expanding **{node}** adds no node.").format(node=node)


def about_result(trace: Trace, survey: Survey) -> str:
    if trace.failure:
        return trace.failure
    if trace.racer.code and trace.cost is None:
        return _("Your search has ended, and gave no path. Nodes visited: {count:,}.").format(
            count=trace.length
        )
    if not trace.setup.goals:
        text = _("There is no goal. The search reached {count:,} of the {total:,} nodes.")
        return text.format(count=len(trace.reached()), total=len(trace.graph.names))
    if trace.cost is None:
        if survey.optimal_cost is None:
            return _("**There is no path** from the start to a goal.")
        return _("The search gave no path, but one exists.")
    names = [trace.graph.names[node] for node in trace.path]
    names = names if len(names) <= _MOST_NAMED + 2 else [names[0], "…", names[-1]]
    if survey.is_cheapest(trace.cost):
        text = _("The path **{path}** costs {cost}. No path is cheaper.")
    else:
        text = _("The path **{path}** costs {cost}, but the cheapest costs {least}.")
    cost, least = number(trace.cost, 6), number(survey.optimal_cost, 6)
    return text.format(path=" → ".join(names or ["…"]), cost=cost, least=least)


def about_race(traces: Sequence[Trace], survey: Survey, step: int) -> str:
    if step < max(trace.length for trace in traces):
        return _("In each step, every search expands one node.")
    if survey.optimal_cost is None:
        return about_result(traces[0], survey)
    racers = zip(traces[0].setup.titles, traces, strict=True)
    missing = [title for title, trace in racers if not survey.is_cheapest(trace.cost)]
    if missing:
        text = _("The cheapest path costs {cost}. It was missed by: **{names}**.")
    else:
        text = _("Every search found a cheapest path, which costs {cost}.")
    return text.format(cost=number(survey.optimal_cost, 6), names=_listed(missing))
