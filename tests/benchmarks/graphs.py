"""Dijkstra on a street map of 100,000 nodes: `python -m tests.benchmarks.graphs [ROUNDS]`.

Each side finds the distance and the parent of every node, with and without making its own tables.
Ours also keeps every step. Memory is the peak resident size, so this needs Linux.
"""

import gc
import math
import resource
import sys
import time
from dataclasses import replace
from random import Random
from statistics import median

import pygame

from game.core.document import Document
from game.subjects.graph.model.graph import Edge, Graph
from game.subjects.graph.model.guarantees import surveying
from game.subjects.graph.model.rules import SEARCHES, Racer
from game.subjects.graph.model.runs import traced, tracing
from game.subjects.graph.model.setup import GraphSetup
from tests.benchmarks.report import machine, table
from tests.driver import Driver

ACROSS, DOWN = 400, 250


def streets():
    """Blocks of about 100 m, with some streets missing, and ten-digit names as in OpenStreetMap."""
    random, nodes = Random(1), range(ACROSS * DOWN)
    points = tuple(
        (node % ACROSS * 100 + random.uniform(0, 60), node // ACROSS * 100 + random.uniform(0, 60))
        for node in nodes
    )
    edges = tuple(
        Edge(node, other, round(math.dist(points[node], points[other]) + 0.001, 3))
        for node in nodes
        for other, is_inside in ((node + 1, (node + 1) % ACROSS), (node + ACROSS, True))
        if is_inside and other in nodes and random.random() < 0.8
    )
    names = tuple(map(str, random.sample(range(10**9, 10**10), len(nodes))))
    h = tuple(math.dist(point, points[-ACROSS - 2]) for point in points)
    return GraphSetup(Graph(names, edges, h, points), ACROSS + 1, (len(nodes) - ACROSS - 2,))


def unused(setup):
    """Returns it without the tables that a graph keeps from its first search."""
    return replace(setup, graph=replace(setup.graph))


def seconds(work):
    gc.collect()
    began = time.process_time()
    work()
    return time.process_time() - began


def longest_pause(work):
    gc.collect()
    longest, last = 0, time.process_time()
    for _pause in work:
        longest, last = max(longest, time.process_time() - last), time.process_time()
    return max(longest, time.process_time() - last)


def race(flood, rounds):
    trace = traced(flood)
    ours = {node: trace.g(entry) for node, entry in trace.reached().items()}
    trace.queue(trace.length // 2)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    import networkx  # after our peak is read

    def built():
        graph = networkx.Graph()
        graph.add_weighted_edges_from(edge[:3] for edge in flood.graph.edges)
        return graph

    graph, search = built(), networkx.dijkstra_predecessor_and_distance
    sides = {
        "Ours": lambda: traced(flood),
        "networkx": lambda: search(graph, flood.start),
        "Ours, from the list of edges": lambda: traced(unused(flood)),
        "networkx, from the list of edges": lambda: search(built(), flood.start),
    }
    theirs = sides["networkx"]()[1]
    if ours.keys() != theirs.keys() or not all(math.isclose(ours[it], theirs[it]) for it in ours):
        sys.exit("The distances differ.")
    times = [[seconds(side) for side in sides.values()] for _ in range(rounds)]
    least = (f"{min(each):.3f}" for each in zip(*times, strict=True))
    table(["Dijkstra to every node", "Seconds"], zip(sides, least, strict=True))
    print(f"Both give the same {len(ours):,} distances. Our peak, with the graph: {peak:.0f} MB.\n")


def frames(setup):
    """Plays, pans and zooms the map in the real app, and paints every frame."""
    app, rows = Driver("graph", stopwatch=time.perf_counter), []
    middle = app.controller.stage.rect.centre
    setup = replace(setup, racers=(Racer("dijkstra"),))

    def timed(name, turns, act=lambda turn: None):
        times = []
        for turn in turns:
            began = time.perf_counter()
            act(turn)
            app.post(pygame.WINDOWEXPOSED).frame()
            times.append(1000 * (time.perf_counter() - began))
        rows.append([name, f"{median(times):.0f}", f"{max(times):.0f}"])

    timed("Opening", [Document("graph", setup)], app.scene.open)
    timed("Searching", iter(lambda: app.player.timeline.complete, True))
    app.player.speed = app.player.timeline.length / 3
    app.player.play()
    timed("Playing", range(150))
    camera = app.controller.stage.pane(0).camera
    timed("Zooming in", range(60), lambda _turn: camera.zoom(1.08, middle, eased=False))
    timed("Zooming out", range(40), lambda _turn: camera.zoom(1 / 1.08, middle, eased=False))
    timed("Panning", range(100), lambda turn: camera.pan(9 - turn // 50 * 18, 3, eased=False))
    table(["The map at 1280×800", "Median ms", "Longest ms"], rows)


def main(rounds=5):
    setup = streets()
    print(machine("networkx"))
    race(replace(setup, goals=(), racers=(Racer("dijkstra"),)), int(rounds))
    pauses = {name: longest_pause(tracing(unused(setup), Racer(name))) for name in SEARCHES}
    pauses["the survey of h"] = longest_pause(surveying(unused(setup)))
    rows = ([name, f"{pause * 1000:.0f}"] for name, pause in pauses.items())
    table(["On a new graph", "Most ms between two pauses"], rows)
    frames(setup)


if __name__ == "__main__":
    main(*sys.argv[1:])
