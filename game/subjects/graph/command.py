"""The `stepwell graph` command."""

import math
import os
import re
from argparse import ArgumentTypeError, Namespace
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from game.core.document import Document, is_saved_file
from game.core.errors import InputError
from game.core.files.paths import expanded
from game.core.files.puzzle_line import puzzle_text
from game.core.files.source import Source, decode, errors_prefixed_with, opening, read_source
from game.core.i18n import N_, _
from game.core.terminal import csv_line, print_lines
from game.search.racers import MOST_RACERS
from game.student.files import is_python, named_code, names_python
from game.subjects.graph.files.format import example, example_fields, usual_setup
from game.subjects.graph.files.reader import looks_like_a_graph, read_graph, read_h
from game.subjects.graph.model.exercise import SIZES, random_exercise
from game.subjects.graph.model.graph import Graph
from game.subjects.graph.model.marking import Mark, mark
from game.subjects.graph.model.rules import BOTH_WAYS, RULES, SEARCHES, Racer, Rules, parse_racer
from game.subjects.graph.model.setup import GraphSetup
from game.subjects.graph.model.trace import Trace
from game.subjects.graph.timeline import GraphTimeline
from game.workbench import values
from game.workbench.request import Claim, Request, Subcommand, overrides
from game.workbench.values import Flag, choice, new_seed

_OURS = re.compile(r'"format"\s*:\s*"stepwell|"scene"\s*:\s*"[a-z]+"')
_PROGRAM = re.compile(r"^\s*(?:def|class|for|while) |\bprint\(", re.MULTILINE)


class GraphRequest(Request):
    scene = "graph"

    def __init__(self, flags: Namespace, opened: Document[GraphSetup] | Source | None) -> None:
        super().__init__(flags, opened if isinstance(opened, Document) else None)
        _check_combination(flags)
        setup = self._opened(flags, opened)
        graph = setup.graph
        if flags.goal is not None:
            setup = replace(setup, goals=_goals(graph, flags.goal))
        changes = overrides(
            start=None if flags.start is None else _node(graph, flags.start, "--start"),
            racers=flags.algorithm,
            rules=Rules(*(getattr(flags, rule) or "" for rule in Rules._fields)).over(setup.rules),
            answer=flags.mark,
        )
        limit = overrides(seconds=flags.time_limit)
        setup = replace(setup, **changes).with_code(lambda code: replace(code, **limit))
        self.setup = (
            setup if flags.h is None else replace(setup, graph=self._with_h(setup, flags.h))
        )
        self._is_marked = flags.mark is not None
        _check_searches(flags, self.setup)
        self.trust(flags, is_named=flags.algorithm)
        for code in self.setup.own_code:
            self.check_may_run(flags, code.name)

    def document(self, step: int) -> Document[GraphSetup]:
        return Document(self.scene, self.setup, step)

    def report(self, step: int) -> dict[str, object]:
        graph, survey = self.setup.graph, self._timeline.survey
        assert survey
        marks = self._mark._asdict() if self._mark else {}
        shown = "right", "first_wrong", "expected", "reason", "right_with"
        return {
            "scene": self.scene,
            "nodes": len(graph.names),
            "edges": len(graph.edges),
            "directed": graph.is_directed,
            "start": graph.names[self.setup.start],
            "goals": [graph.names[goal] for goal in self.setup.goals],
            "optimal_cost": _plain(survey.optimal_cost),
            "heuristic": {"admissible": survey.is_admissible, "consistent": survey.is_consistent},
            "runs": list(map(self._run_report, self._timeline.traces)),
            **({"mark": {key: marks[key] for key in shown}} if marks else {}),
            "warnings": self.warnings,
        }

    def listing(self) -> Iterator[str]:
        return map(csv_line, self._timeline.traces[0].rows())

    def matches(self) -> bool:
        return self._mark is None or self._mark.right

    def run_batch(self, flags: Namespace) -> bool | None:
        if not self._mark or flags.json or flags.list or flags.export or flags.save:
            return None
        print_lines([f"{self._mark.reason} {self._mark.advice}".rstrip()])
        return self._mark.right

    @cached_property
    def _timeline(self) -> GraphTimeline:
        (timeline := GraphTimeline(self.setup, self.is_trusted)).compute()
        return timeline

    @cached_property
    def _mark(self) -> Mark | None:
        return mark(self._timeline.traces[0], self.setup.answer) if self._is_marked else None

    def _opened(self, flags: Namespace, opened: Document[GraphSetup] | Source | None) -> GraphSetup:
        directed = True if flags.directed else False if flags.undirected else None
        if isinstance(opened, Source):
            reading = read_graph(opened, directed)
            self.notes.append(reading.note)
            self.warnings += reading.warnings
            return GraphSetup(*reading[:3])
        if directed is not None:
            raise InputError(_("--directed and --undirected are for a file of edges."))
        if opened:
            return opened.content
        if flags.random is None:
            return example(flags.example).setup if flags.example else usual_setup()
        seed = new_seed() if flags.seed is None else flags.seed
        if flags.seed is None:
            self.notes.append(f"--random {flags.random} --seed {seed}")
        return random_exercise(flags.random, seed)

    def _with_h(self, setup: GraphSetup, text: str) -> Graph:
        graph = setup.graph
        if text.strip().lower() == "straight":
            return replace(graph, h=_straight_lines(setup))
        is_file = "=" not in text or os.path.isfile(expanded(text))  # noqa: PTH113 (it never raises)
        with errors_prefixed_with("--h"):
            given = read_h(decode(read_source(text).data) if is_file else text)
        h = {_node(graph, name, "--h"): value for name, value in given.items()}
        if len(h) < len(graph.names):
            self.notes.append(_("h is 0 at each node that --h leaves out."))
        graph = replace(graph, h=tuple(h.get(node, 0) for node in range(len(graph.names))))
        graph.check()
        return graph

    def _run_report(self, trace: Trace) -> dict[str, object]:
        names, racer, survey = trace.graph.names, trace.racer, self._timeline.survey
        assert survey
        report: dict[str, object] = {
            "algorithm": racer.code.name if racer.code else racer.name,
            "label": racer.written or racer.text,
            "found": trace.cost is not None,
            **({"fault": trace.failure} if racer.code else {}),
            **({"gave_up": True} if trace.failure and not racer.code else {}),
            "cost": _plain(trace.cost),
            "path": [names[node] for node in trace.path],
            "order": [names[node] for node in trace.order],
            "expanded": trace.length,
            "optimal": survey.is_cheapest(trace.cost),
            "guaranteed": survey.guarantee(racer).holds and not trace.failure,
        }
        if racer.code and not self.setup.goals:
            costs = self._timeline.distances.get(trace, {}).items()
            report["reached"] = {
                names[node]: {"cost": _plain(cost), "parent": None}
                for node, cost in costs
                if math.isfinite(cost)
            }
        elif not self.setup.goals:
            parents = trace.entries.parents
            report["reached"] = {
                names[node]: {
                    "cost": _plain(trace.g(entry)),
                    "parent": trace.name(parents[entry]) if parents[entry] else None,
                }
                for node, entry in trace.reached().items()
            }
        return report


def _plain(number: float | None) -> float | None:
    return int(number) if number is not None and number % 1 == 0 else number


def _node(graph: Graph, name: str, flag: str) -> int:
    if (node := graph.node_named(name.strip())) is None:
        text = _("{flag}: there is no node {name!r}. The nodes are: {names}.")
        names = ", ".join([*graph.names[:12], *["…"] * (len(graph.names) > 12)])
        raise InputError(text.format(flag=flag, name=name[:50], names=names))
    return node


def _goals(graph: Graph, text: str) -> tuple[int, ...]:
    if text in graph.names:  # which may have a comma, or be "none"
        return (graph.names.index(text),)
    names = [] if text.strip().lower() == "none" else text.split(",")
    return tuple(dict.fromkeys(_node(graph, name, "--goal") for name in names))


def _straight_lines(setup: GraphSetup) -> tuple[float, ...]:
    if not ((places := setup.graph.positions) and setup.goals):
        raise InputError(_("--h straight needs a goal, and a graph whose nodes have positions."))
    # Rounded down, so that it is no more than an edge that costs its length.
    nearest = (min(math.dist(place, places[goal]) for goal in setup.goals) for place in places)
    return tuple(math.floor(distance * 1e6) / 1e6 for distance in nearest)


def _check_combination(flags: Namespace) -> None:
    if sum(each is not None for each in (flags.file, flags.example, flags.random)) > 1:
        raise InputError(_("Give only one of a file, --example and --random."))
    if flags.seed is not None and flags.random is None:
        raise InputError(_("--seed is for a random graph. Add --random N, or leave it out."))
    if flags.directed and flags.undirected:
        raise InputError(_("Give only one of --directed and --undirected."))


def _check_searches(flags: Namespace, setup: GraphSetup) -> None:
    if flags.list and setup.is_race:
        raise InputError(_("--list prints the expansions of one algorithm. Name only one."))
    if flags.mark is not None and (setup.is_race or setup.own_code):
        raise InputError(_("--mark needs one of Stepwell’s own searches. Name only one."))
    if len(setup.racers) > MOST_RACERS and (flags.export or flags.save or not flags.json):
        text = _("A window, a picture or a saved file races at most {most} algorithms. Name fewer.")
        raise InputError(text.format(most=MOST_RACERS))
    if len(setup.goals) != 1 and any(racer.name == BOTH_WAYS for racer in flags.algorithm or ()):
        raise InputError(_("A search from both ends needs exactly one goal."))


def _racers(text: str) -> tuple[Racer, ...]:
    try:
        return tuple(
            Racer(code=named_code(each), written=each.strip())
            if names_python(each)
            else parse_racer(each)
            for each in text.split(",")
        )
    except InputError as error:
        raise ArgumentTypeError(str(error)) from error


def _size(text: str) -> int:
    wanted = _("a number of nodes, from {least} to {most}").format(least=SIZES[0], most=SIZES[-1])
    return values.integers(rf"\s*({'|'.join(map(str, SIZES))})\s*", text, wanted)[0]


def _flags() -> list[Flag]:
    searches = _(
        "{names} (default astar); several are a race, and each can have its own rules, "
        "as in astar,astar:revisit=never; FILE.py[:FUNCTION] is your own search"
    ).format(names=", ".join(SEARCHES))
    about_rules = {
        "order": _("the order in which neighbours are tried"),
        "ties": _("which node leaves the queue first when several are equal"),
        "goal-test": _("whether a goal counts when it is taken from the queue, or put in it"),
        "revisit": _("when a node is queued again (the default depends on the search)"),
    }
    h = _("the estimates, as S=6,A=4, in a file, or as straight lines to the goal")
    seed = _("the same seed gives the same graph")
    marked = _("mark an order of expansion that was worked by hand, with no window")
    return [
        choice("--example", example_fields(), _("a bundled graph"))._replace(is_for_open=False),
        Flag("--random", "N", _size, _("a new exercise with N nodes"), is_for_open=False),
        Flag("--seed", "N", values.integer, seed, is_for_open=False),
        Flag("--algorithm", "A[,A...]", _racers, searches),
        Flag("--start", "NODE", str, _("where the path starts")),
        Flag("--goal", "NODE[,NODE...]|none", str, _("where the path ends")),
        *(choice(f"--{rule}", RULES[rule], about) for rule, about in about_rules.items()),
        Flag("--h", "S=6,A=4|FILE|straight", str, h),
        Flag("--directed", "", None, _("read every edge as one-way")),
        Flag("--undirected", "", None, _("read every edge as going both ways")),
        Flag("--mark", "ORDER", str, marked, takes_any_text=True),
    ]


def _claim(source: Source) -> Claim:
    is_ours = is_saved_file(source.data) and _OURS.search(opening(source.data, len(source.data)))
    if is_ours or puzzle_text(source) is not None:
        return Claim.NONE
    is_program = is_python(source) and _PROGRAM.search(opening(source.data, len(source.data)))
    return Claim.LIKELY if not is_program and looks_like_a_graph(source) else Claim.POSSIBLE


GRAPH_COMMAND = Subcommand(
    GraphRequest.scene,
    N_("search a graph with named nodes"),
    _flags,
    GraphRequest,
    ["--example romania --algorithm astar,greedy --run", "--random 8 --seed 3 --export key.svg"],
    file_about=N_("a graph, or - for standard input"),
    claim=_claim,
)
