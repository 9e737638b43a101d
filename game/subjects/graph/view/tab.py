"""The graph scene's part of the Pathfinding tab, and what a lesson can notice in it."""

from game.core.i18n import N_, _
from game.subjects.graph.model.layout import positioned
from game.subjects.graph.model.rules import SEARCHES
from game.subjects.graph.model.setup import GraphSetup
from game.subjects.graph.view.cards import NAMES
from game.subjects.graph.view.controller import GraphController
from game.ui.camera import ViewTransform
from game.ui.canvas import Canvas
from game.ui.commands import Command
from game.ui.geometry import Rect
from game.workbench.scene import Thumbnail
from game.workbench.tab import UNCHANGED, Fact, HomeActions, SceneType, Tab

_TITLE = N_("Pathfinding")
_MOST_IN_THUMBNAIL = 200  # edges, and nodes


def _thumbnail(setup: GraphSetup) -> Thumbnail:
    graph, places = setup.graph, positioned(setup.graph, setup.start)
    xs, ys = zip(*places, strict=True)
    bounds = Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    def draw(canvas: Canvas, area: Rect) -> None:
        theme, area = canvas.theme, area.inset(8)
        scale = 1 / (max(bounds.width / area.width, bounds.height / area.height) or 1)
        at = ViewTransform.pinning(bounds.centre, area.centre, scale).to_window
        for edge in graph.edges[:: 1 + len(graph.edges) // _MOST_IN_THUMBNAIL]:
            canvas.stroke([at(places[edge.source]), at(places[edge.target])], theme.muted, 1)
        for place in places[:: 1 + len(places) // _MOST_IN_THUMBNAIL]:
            canvas.circle(at(place), 3, theme.first_leg)

    caption = _("Graph · nodes: {nodes:,} · edges: {edges:,}")
    return Thumbnail(caption.format(nodes=len(graph.names), edges=len(graph.edges)), draw)


def _is_fooled(scene: GraphController) -> bool:
    trace, survey = scene.trace, scene.timeline.survey
    if not (trace and survey and scene.player.at_end):
        return False
    return trace.cost is not None and not survey.is_cheapest(trace.cost)


def _is_cheapest(scene: GraphController) -> bool:
    trace, survey = scene.trace, scene.timeline.survey
    return bool(trace and survey and scene.player.at_end and survey.is_cheapest(trace.cost))


def _of_survey(name: str) -> Fact[GraphController]:
    return Fact(bool, lambda scene: getattr(scene.timeline.survey, name, None))


def _parts(setup: GraphSetup, count: int) -> dict[str, object]:
    """Only `count` nodes are compared, since a stray tap adds a node that changes no run."""
    graph = setup.graph
    links = [edge._replace(cost=0) for edge in graph.edges]
    return {
        "graph": (graph.names[:count], links, setup.start, setup.goals),
        "costs": [edge.cost for edge in graph.edges],
        "h": graph.h[:count] if any(graph.h) else (),
        "rules": [racer.rules_from(setup.rules) for racer in setup.racers],
    }


def _changed(scene: GraphController) -> list[str]:
    start = scene.bench.lesson_start
    now, before = (_parts(each, len(start.graph.names)) for each in (scene.setup, start))
    return [part for part in now if now[part] != before[part]]


def _is_unchanged(scene: GraphController) -> bool:
    """The reader may move nodes, and type an answer."""
    return scene.setup.racers == scene.bench.lesson_start.racers and not _changed(scene)


_FACTS: dict[str, Fact[GraphController]] = {
    "algorithms": Fact(
        {name: name for name in SEARCHES}, lambda scene: [it.name for it in scene.setup.racers]
    ),
    "marked_right": Fact(bool, lambda scene: bool(scene.mark and scene.mark.right)),
    "fooled": Fact(bool, _is_fooled),
    "cheapest": Fact(bool, _is_cheapest),
    "admissible": _of_survey("is_admissible"),
    "consistent": _of_survey("is_consistent"),
    "changed": Fact({part: part for part in ("graph", "costs", "h", "rules")}, _changed),
    UNCHANGED: Fact(bool, _is_unchanged),
}


def _home_commands(_scene: GraphController, home: HomeActions) -> list[Command]:
    return [Command(N_("Graph"), home.show, about=N_("Search a graph with named nodes"))]


TAB = Tab(
    _TITLE,
    [SceneType("graph", _TITLE, GraphController, _thumbnail, _FACTS, NAMES)],
    summary="",
    make_preview=None,
    commands=_home_commands,
)
