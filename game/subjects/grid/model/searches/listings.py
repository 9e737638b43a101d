"""The code that the inspector shows for each search. A test runs it, and gets the same steps.

In a listing, `w * ` stands for the heuristic's factor.
"""

from dataclasses import dataclass

# The parts of a listing. Each is the line with the first of these texts that the listing has.
LOOP = "while stack", "while "
TAKE = (".pop_",)
GOAL_TEST = "cell == goal", "expanded.add"  # or what a two-sided search does in its place
FOUND = ("return path",)
SKIP_EXPANDED = "if nxt ", "if new >="
SKIP_WAITING = "if new <", "if new +", "if new >=", "if nxt "  # a neighbour that is in the queue
OVER_LIMIT = ("over[nxt] =",)  # of the round
PUSH = (".push(nxt",)


@dataclass(frozen=True)
class Listing:
    """Python source, and the lines of it that a step can stop at, counted from 0."""

    source: str

    def with_weight(self, weight: float) -> str:
        return self.source.replace("w * ", "" if weight == 1 else f"{weight:.15g} * ")

    def line_of(self, *texts: str) -> int:
        text = next(text for text in texts if text in self.source)
        return self.source.count("\n", 0, self.source.index(text))


def _first_parent_listing(take: str, rank: str = "") -> Listing:
    return Listing(f"""\
came_from[start] = None
queue.push(start{rank.format("start")})
while queue:
  cell = queue.{take}()
  if cell == goal: return path(cell)
  for nxt in neighbours(cell):
    if nxt not in came_from:
      came_from[nxt] = cell
      queue.push(nxt{rank.format("nxt")})""")


def _best_first_listing(
    score: str, step: str, estimate: str = "", around: str = "neighbours"
) -> Listing:
    first = estimate.format("start") or "0"
    rank = f"      f = new + {estimate.format('nxt')}\n" if estimate else ""
    return Listing(f"""\
{score}[start] = 0
queue.push(start, {first})
while queue:
  cell = queue.pop_lowest()
  if cell in expanded: continue
  if cell == goal: return path(cell)
  expanded.add(cell)
  for nxt in {around}(cell):
    if nxt in expanded: continue
    c = {"distance" if around == "jump_points" else "cost"}(cell, nxt)
    new = {score}[cell] + {step}
    if new < {score}[nxt]:
      {score}[nxt] = new
      came_from[nxt] = cell
{rank}      queue.push(nxt, {"f" if estimate else "new"})""")


def _bidirectional_listing(score: str, step: str, before: str, stop: str, after: str) -> Listing:
    return Listing(
        f"""\
for side in from_start, from_goal:
  side.{score}[side.root] = 0
  side.queue.push(side.root, 0)
side, other = from_start, from_goal
{before}while side.queue:
  cell = side.queue.pop_lowest()
  if cell in side.expanded: continue
  side.expanded.add(cell)
  for nxt in neighbours(cell):
    if nxt in side.expanded: continue
    c = side.cost(cell, nxt)
{step}
    new = side.{score}[cell] + c
    if new < side.{score}[nxt]:
      side.{score}[nxt] = new
      side.came_from[nxt] = cell
      side.queue.push(nxt, new)
{stop}
  side, other = other, side{after}""".replace("\n\n", "\n")
    )


def _deepening_listing(score: str, step: str, estimate: str = "") -> Listing:
    rank = f"      f = new + {estimate.format('nxt')}\n" if estimate else ""
    f = "f" if estimate else "new"
    return Listing(f"""\
limit = {estimate.format("start") or "0"}
while limit < inf:
  # Keep each cell's best {score},
  # or an open board never ends.
  {score}, over = table(), table()
  {score}[start] = 0
  stack.push(start, 0)
  while stack:
    cell, old = stack.pop_newest()
    if old > {score}[cell]: continue
    if cell == goal: return path(cell)
    around = neighbours(cell)
    for nxt in reversed(around):
      new = old + {step}
      if new >= {score}[nxt]: continue
{rank}      if {f} > limit:
        over[nxt] = min({f}, over[nxt])
      else:
        {score}[nxt] = new
        came_from[nxt] = cell
        stack.push(nxt, new)
  limit = inf
  for x in over:
    if {score}[x] == inf:
      limit = min(limit, over[x])""")


A_STAR = _best_first_listing("g", "c", "w * h({})")
DIJKSTRA = _best_first_listing("g", "c")
BREADTH_FIRST = _first_parent_listing("pop_oldest")
GREEDY = _first_parent_listing("pop_lowest", ", h({})")
SWARM = _best_first_listing("f", "(c + h(nxt)**2)")
CONVERGENT_SWARM = _best_first_listing("f", "c * h(nxt)**7")
DEPTH_FIRST = Listing("""\
stack.push(start)
while stack:
  cell = stack.pop_newest()
  if cell in expanded: continue
  if cell == goal: return path(cell)
  expanded.add(cell)
  around = neighbours(cell)
  for nxt in reversed(around):
    if nxt in expanded: continue
    came_from[nxt] = cell
    stack.push(nxt)""")
BIDIRECTIONAL_SWARM = _bidirectional_listing(
    "f",
    step="    c += side.h(nxt)**2",
    before="",
    stop="""\
  if other.f[cell] < inf:
    return path(cell)""",
    after="",
)
BIDIRECTIONAL_DIJKSTRA = _bidirectional_listing(
    "g",
    step="",
    before="best = inf\n",
    stop="""\
  for x in [cell, *neighbours(cell)]:
    total = side.g[x] + other.g[x]
    if total < best:
      best, meeting = total, x
  side.radius = side.g[cell]
  radii = side.radius + other.radius
  if radii >= best: break""",
    after="\nif best < inf: return path(meeting)",
)
JUMP_POINT = Listing(
    _best_first_listing("g", "c", "h({})", around="jump_points").source
    + """

def jump_points(cell):
  for way in ways_worth_trying(cell):
    if nxt := jump(cell, way):
      yield nxt

def jump(cell, way):
  while can_move(cell, way):
    cell = moved(cell, way)
    if cell == goal: return cell
    if is_diagonal(way):
      for part in straight_parts(way):
        if jump(cell, part): return cell
    elif a_wall_ends_beside(cell, way):
      return cell"""
)
ITERATIVE_DEEPENING = _deepening_listing("depth", "1")
IDA_STAR = _deepening_listing("g", "cost(cell, nxt)", "w * h({})")
THETA_STAR = Listing("""\
g[start], came_from[start] = 0, start
queue.push(start, w * h(start))
while queue:
  cell = queue.pop_lowest()
  if cell in expanded: continue
  if cell == goal: return path(cell)
  expanded.add(cell)
  for nxt in neighbours(cell):
    if nxt in expanded: continue
    via = came_from[cell]
    if not in_sight(via, nxt):
      via = cell
    new = g[via] + length(via, nxt)
    if new + 1e-9 < g[nxt]:
      g[nxt], came_from[nxt] = new, via
      f = new + w * h(nxt)
      queue.push(nxt, f)""")
FLOW_FIELD = Listing("""\
g[goal] = 0
queue.push(goal, 0)
while queue:
  cell = queue.pop_lowest()
  if cell in expanded: continue
  expanded.add(cell)
  for nxt in neighbours(cell):
    if nxt in expanded: continue
    new = g[cell] + cost(nxt, cell)
    if new < g[nxt]:
      g[nxt], arrow[nxt] = new, cell
      queue.push(nxt, new)
if start in expanded:
  return path(start)""")
DSTAR_LITE = Listing("""\
here, last, km = start, start, 0
look_around(here)
rhs[goal] = 0
queue.push(goal, key(goal))
repair()
while here != goal and g[here] < inf:
  here = walk_to(best_next(here))
  surprises = look_around(here)
  if surprises:
    km, last = km + h(last, here), here
    for cell in surprises:
      update_around(cell)
    repair()

def key(cell):
  best = min(g[cell], rhs[cell])
  return best + h(here, cell) + km, best

def update_around(centre):
  for cell in [centre, *around(centre)]:
    if cell != goal:
      rhs[cell] = min(
        cost(cell, nxt) + g[nxt]
        for nxt in around(cell))
    queue.remove(cell)
    if g[cell] != rhs[cell]:
      queue.push(cell, key(cell))

def repair():
  while queue and (
      queue.lowest() < key(here)
      or g[here] != rhs[here]):
    old = queue.lowest()
    cell = queue.pop_lowest()
    if old < key(cell):
      queue.push(cell, key(cell))
    else:
      expand(cell)

def expand(cell):
  if g[cell] > rhs[cell]:
    g[cell] = rhs[cell]
  else:
    g[cell] = inf
  update_around(cell)""")
