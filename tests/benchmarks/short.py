"""Compares short searches with another checkout's: `python -m tests.benchmarks.short FOLDER`.

In a short search, setting up and tracing the path take most of the time. The checkouts take turns,
and each keeps its least processor time.
"""

import json
import re
import statistics
import subprocess
import sys
import time
from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path

ROUNDS = 5
NAMES = "astar", "dijkstra", "bfs", "jps"
MAPS = "brc202d", "random512-10-0", "Berlin_0_1024"
QUERIES = 20


@cache
def find(pattern):
    """Imports a class or a table from whichever module has it, since checkouts differ in that."""
    for file in Path("game").rglob("*.py"):
        found = re.search(rf"^(?:class )?({pattern})(?:[(:]| =)", file.read_text("utf-8"), re.M)
        if found and {"grid", "search"} & set(file.parts):
            return getattr(import_module(".".join(file.with_suffix("").parts)), found[1])
    sys.exit(f"{Path.cwd()} has no {pattern}.")


def microseconds(graph_for, search, trips):
    """The mean of each trip's least time, with its path and its cost."""
    run_of, least = find("SearchRun"), {}
    for trip in trips * 3:
        began = time.process_time()
        run = run_of(graph_for(), search, trip)
        assert run.cost and len(run.path)
        least[trip] = min(least.get(trip, 1), time.process_time() - began)
    return 1e6 * statistics.fmean(least.values())


def measure():
    """Yields each case and its time, in the checkout that is the current folder."""
    from tests.benchmarks.report import public_map

    graph_of, rules = find("BoardGraph|Graph"), find("Rules")(find("Moves").EIGHT)
    cases = {}
    for size in (6, 4), (41, 23):
        board = find("Board").empty(*size)
        cases["Empty {}×{}, a new graph each time".format(*size)] = (
            lambda board=board: graph_of(replace(board), rules),
            [()] * QUERIES,
        )
    for name in MAPS:
        board, rows = public_map(name)
        rows = sorted((row for row in rows if row.length), key=lambda row: row.length)[:QUERIES]
        graph = graph_of(board, rules)
        cases[f"`{name}`, shortest rows"] = lambda g=graph: g, [(r.start, r.goal) for r in rows]
    for case, (graph_for, trips) in cases.items():
        for name in NAMES:
            yield f"{case}: {name}", microseconds(graph_for, find("SEARCHES")[name], trips)


def main(other):
    from tests.benchmarks.report import machine, table

    print(machine())
    script = (
        f"import json, runpy; print(json.dumps(dict(runpy.run_path({__file__!r})['measure']())))"
    )
    rounds = [
        [
            json.loads(subprocess.check_output([sys.executable, "-c", script], cwd=at))
            for at in (other, ".")
        ]
        for _round in range(ROUNDS)
    ]
    rows = []
    for case in rounds[0][0]:
        old, new = (min(each[side][case] for each in rounds) for side in (0, 1))
        rows.append([case, f"{old:.0f}", f"{new:.0f}", f"{new / old:.2f}"])
    table(["One query", "The other, µs", "This, µs", "Ratio"], rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
