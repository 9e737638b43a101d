"""The code that is shown for a search under its rules. A test runs it, and gets the same steps.

The queue holds paths. `best` gives inf for a node that it doesn't have.
"""

from dataclasses import dataclass
from textwrap import indent

from game.search.algorithms import QueueOrder
from game.subjects.graph.model.rules import BOTH_WAYS, Racer, Rules
from game.subjects.graph.model.trace import Trace

_IN_ORDER = {"alphabetical": "sorted({})", "file": "{}", "reverse": "reversed({})"}
_RANKS = {"astar": "g + h({})", "ida-star": "g + h({})", "greedy": "h({})", "dijkstra": "g"}


@dataclass(frozen=True)
class Listing:
    source: str

    def line_for(self, trace: Trace, step: int) -> int | None:
        """Returns the line, from 1, that does the main thing in a step."""
        if not 0 < step <= trace.length:
            return None
        is_cut = trace.is_cut[trace.children(step)]
        if step == trace.length and trace.path:
            texts = ["return join", "return new", "return path"]
        elif not is_cut.all():
            texts = ["children.append", ".push(new"]
        else:
            texts = ["over = min" if len(is_cut) else ".pop_"]
        text = next(text for text in texts if text in self.source)
        return self.source.count("\n", 0, self.source.index(text)) + 1


def listing(racer: Racer, shared: Rules) -> Listing:
    """Returns the listing of one of our own searches."""
    rules = racer.rules_from(shared)
    if racer.name == BOTH_WAYS:
        return Listing(_from_both_ends(rules))
    source = _one_round(racer, rules)
    if racer.algorithm.has_rounds:
        source = _lines(
            f"limit = {'h(start)' if racer.uses_h else 0}",
            "while limit < inf:",
            _inside("over = inf", source, "limit = over"),
        )
    early = rules.goal_test == "queued" and "if start in goals: return [start]"
    return Listing(_lines(early, source))


def _lines(*parts: str | bool) -> str:
    """Joins the parts that are there. `condition and text` is one that may not be."""
    return "\n".join(part for part in parts if isinstance(part, str) and part)


def _inside(*parts: str | bool) -> str:
    return indent(_lines(*parts), "  ")


def _one_round(racer: Racer, rules: Rules) -> str:
    frontier, tests_early = racer.algorithm.frontier, rules.goal_test == "queued"
    is_stack, is_ranked = frontier is QueueOrder.NEWEST, frontier is QueueOrder.LOWEST
    queue, rank = "stack" if is_stack else "queue", _RANKS.get(racer.name, "")
    score = "depth" if racer.name == "iterative-deepening" else "g"
    is_by_cost = racer.name in ("astar", "dijkstra")
    closes = rules.revisit == "never" and (is_stack or is_by_cost)
    keeps_first = rules.revisit == "never" and not closes
    keeps_best = rules.revisit == "cheaper" or (closes and is_by_cost)
    first_rank = f", {'h(start)' if racer.uses_h else 0}" if is_ranked else ""
    push = f"queue.push(new, {rank.format('nxt')})" if is_ranked else "queue.push(new)"
    bound = "f" if racer.uses_h else "depth"
    each_neighbour = _inside(
        closes and "if nxt in closed: continue",
        keeps_first and "if nxt in reached: continue",
        rules.revisit == "off-path" and "if nxt in path: continue",
        "new = path + [nxt]",
        score == "depth" and "depth = len(new) - 1",
        score == "g" and (keeps_best or "g" in rank) and "g = cost(new)",
        keeps_best and f"if {score} >= best[nxt]: continue",
        racer.name == "ida-star" and f"f = {rank.format('nxt')}",
        racer.algorithm.has_rounds
        and _lines(f"if {bound} > limit:", _inside(f"over = min(over, {bound})", "continue")),
        tests_early and "if nxt in goals: return new",
        keeps_first and "reached.add(nxt)",
        keeps_best and f"best[nxt] = {score}",
        (keeps_best or closes) and f"{queue}.drop_path_to(nxt)",
        "children.append(new)" if is_stack else push,
    )
    return _lines(
        closes and "closed = set()",
        keeps_first and "reached = {start}",
        keeps_best and "best = table({start: 0})",
        is_ranked and f'queue.ties = "{rules.ties}"',
        f"{queue}.push([start]{first_rank})",
        f"while {queue}:",
        _inside(
            f"path = {queue}.pop_{frontier.name.lower()}()",
            "node = path[-1]",
            not tests_early and "if node in goals: return path",
            closes and "closed.add(node)",
            is_stack and "children = []",
            f"for nxt in {_IN_ORDER[rules.order].format('graph[node]')}:",
            each_neighbour,
            is_stack and "for new in reversed(children):\n  stack.push(new)",
        ),
    )


def _from_both_ends(rules: Rules) -> str:
    return f"""\
for side in from_start, from_goal:
  side.best = table({{side.root: 0}})
  side.queue.ties = "{rules.ties}"
  side.queue.push([side.root], 0)
  side.radius = 0
side, other = from_start, from_goal
cheapest = inf
while side.queue:
  path = side.queue.pop_lowest()
  node = path[-1]
  around = side.graph[node]
  for nxt in {_IN_ORDER[rules.order].format("around")}:
    new = path + [nxt]
    g = side.cost(new)
    if g >= side.best[nxt]: continue
    side.best[nxt] = g
    side.queue.drop_path_to(nxt)
    side.queue.push(new, g)
  for x in [node, *{_IN_ORDER[rules.order].format("around")}]:
    g = side.best[x] + other.best[x]
    if g < cheapest:
      cheapest, meeting = g, x
  side.radius = side.best[node]
  radii = side.radius + other.radius
  if radii >= cheapest: break
  side, other = other, side
if cheapest < inf:
  return join_at(meeting)"""
