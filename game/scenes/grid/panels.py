"""What the pathfinding scene says about its latest step: the sentence and the cards."""

from game.algorithms.grid.frontier import Entry
from game.algorithms.grid.run import SearchRun
from game.algorithms.grid.searches import Frontier, Search
from game.i18n import _, ngettext
from game.playback.grid import MazeTimeline, SearchTimeline
from game.scenes.shell.cards import Badge, Card, Code, Figures, Row, Rows
from game.ui.theme import Theme

_SOURCES = {
    Frontier.OLDEST: """\
while queue:
  cell = queue.pop_oldest()
  if cell == goal: return path
  for nxt in neighbours(cell):
    if nxt not in came_from:
      came_from[nxt] = cell
      queue.push(nxt)""",
    Frontier.NEWEST: """\
while stack:
  cell = stack.pop_newest()
  if cell == goal: return path
  visited.add(cell)
  for nxt in neighbours(cell):
    if nxt not in visited:
      came_from[nxt] = cell
      stack.push(nxt)""",
    Frontier.CHEAPEST: """\
while queue:
  cell = queue.pop_lowest()
  if cell == goal: return path
  for nxt in neighbours(cell):
    new = g[cell] + cost(nxt)
    if new < g[nxt]:
      g[nxt] = new
      queue.push(nxt, {priority})""",
}
_LOOP_LINE, _POP_LINE, _GOAL_LINE = range(3)
_QUEUE_ROWS = 10


def search_sentence(timeline: SearchTimeline, position: int) -> str:
    run = timeline.run
    if position == 0:
        return _(
            "Drag to draw walls, and drag the start or the goal. Then run **{search}**."
        ).format(search=run.search.title)
    if timeline.complete and position == timeline.length:
        return _outcome(run)
    (x, y), cost, estimate = timeline.step(position - 1)
    if run.search.informed:
        text = _(
            "Expanding **({x}, {y})**: its f = {g} + {h} = **{f}** is the lowest in the queue."
        )
    elif run.search.frontier is Frontier.CHEAPEST:
        text = _("Expanding **({x}, {y})**: its cost so far, **{g}**, is the lowest in the queue.")
    elif run.search.frontier is Frontier.OLDEST:
        text = _("Expanding **({x}, {y})**: it has waited longest in the queue.")
    else:
        text = _("Expanding **({x}, {y})**: it is the newest cell on the stack.")
    return text.format(x=x, y=y, g=_number(cost), h=_number(estimate), f=_number(cost + estimate))


def search_cards(timeline: SearchTimeline, position: int, theme: Theme) -> list[Card]:
    run, search, state = timeline.run, timeline.run.search, timeline.state(position)
    over = timeline.complete and position == timeline.length
    cost = "–" if over and not run.path else _number(run.graph.cost_of_entering(state.route[1:]))
    is_stack = search.frontier is Frontier.NEWEST
    figures = [
        (f"{position:,}", _("expanded")),
        (f"{len(state.waiting):,}", _("on the stack") if is_stack else _("in queue")),
        (cost, _("path cost") if over else _("cost so far")),
    ]
    badges = [
        Badge(_("Weighted") if search.weighted else _("Unweighted"), theme.accent),
        Badge(_("Shortest path guaranteed"), theme.good)
        if search.guarantees_shortest(run.board)
        else Badge(_("May not be shortest"), theme.warning),
    ]
    line = (_GOAL_LINE if run.path else _LOOP_LINE) if over else _POP_LINE
    source = _SOURCES[search.frontier].format(priority="new + h(nxt)" if search.informed else "new")
    waiting = [_queue_row(search, entry) for entry in state.queue(_QUEUE_ROWS + 1)]
    return [
        Card("search", search.title, Figures(figures, badges)),
        Card("code", _("Code"), Code(source, line if position else None)),
        Card(
            "queue",
            _("Stack · next first") if is_stack else _("Queue · next first"),
            Rows(waiting, _QUEUE_ROWS, _("No cell is waiting.")),
        ),
    ]


def maze_sentence(timeline: MazeTimeline, position: int, search: Search) -> str:
    if timeline.complete and position == timeline.length:
        return _("The maze is ready. Run **{search}** to find the way through.").format(
            search=search.title
        )
    return _(timeline.maze.method)


def maze_cards(timeline: MazeTimeline, position: int) -> list[Card]:
    figures = [(f"{position:,}", _("walls")), (str(timeline.seed), _("seed"))]
    return [Card("maze", timeline.maze.title, Figures(figures))]


def _outcome(run: SearchRun) -> str:
    if run.cost is None:
        if len(run.legs) < len(run.board.markers) - 1:
            return _("**There is no path**: walls shut the bomb off from the start.")
        return _("**There is no path**: walls shut the goal off from the start.")
    return ngettext(
        "{search} found a path that costs **{cost}**, after expanding {cells:,} cell.",
        "{search} found a path that costs **{cost}**, after expanding {cells:,} cells.",
        len(run.expanded),
    ).format(search=run.search.title, cost=_number(run.cost), cells=len(run.expanded))


def _queue_row(search: Search, entry: Entry) -> Row:
    (x, y), cost, estimate = entry
    if search.informed:
        note = f"g {_number(cost)} + h {_number(estimate)} = {_number(cost + estimate)}"
    elif search.weighted:
        note = f"g {_number(cost)}"
    else:
        note = _("depth {moves}").format(moves=_number(cost))
    return Row(f"({x}, {y})", note)


def _number(value: float) -> str:
    return f"{value:,.0f}"
