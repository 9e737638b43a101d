"""The code that the inspector shows for a search."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Listing:
    """Every listing opens with these three lines, and ends by queueing a neighbour.

    In it, `w * ` stands for the heuristic's weight.
    """

    source: str

    loop_line = 0
    take_line = 1
    goal_line = 2

    @property
    def check_line(self) -> int:
        """The test that passes over a neighbour."""
        lines = self.source.splitlines()
        return max(number for number, line in enumerate(lines) if line.lstrip().startswith("if"))

    @property
    def queue_line(self) -> int:
        return self.source.count("\n")


def first_come(take: str, push: str) -> Listing:
    return Listing(f"""\
while queue:
  cell = queue.{take}()
  if cell == goal: return path
  for nxt in neighbours(cell):
    if nxt not in came_from:
      came_from[nxt] = cell
      queue.push({push})""")


def cheapest_way(
    score: str, added: str, priority: str = "new", neighbours: str = "neighbours"
) -> Listing:
    return Listing(f"""\
while queue:
  cell = queue.pop_lowest()
  if cell == goal: return path
  for nxt in {neighbours}(cell):
    new = {score}[cell] + {added}
    if new < {score}[nxt]:
      {score}[nxt] = new
      queue.push(nxt, {priority})""")


def from_both_ends(listing: Listing, stop: str) -> Listing:
    source = listing.source.replace("while queue", "for queue in cycle(both_ends)")
    return Listing(source.replace("cell == goal", stop))


DEPTH_FIRST = Listing("""\
while stack:
  cell = stack.pop_newest()
  if cell == goal: return path
  visited.add(cell)
  for nxt in neighbours(cell):
    if nxt not in visited:
      came_from[nxt] = cell
      stack.push(nxt)""")
