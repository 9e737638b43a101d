"""Measures the site in Chromium: `python -m tests.benchmarks.web FOLDER [PART...]`.

FOLDER is a build. The parts are start, frames, drag, tables and memory, which takes ten minutes.
"""

import shutil
import statistics
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path
from urllib.parse import quote_plus

from playwright.sync_api import sync_playwright

from tests.benchmarks.report import machine, table
from tests.benchmarks.tables import large_call
from tests.driver import Driver
from tests.web.visitor import PHONE, Server, Visitor
from tools.build_web.parts import downloads

ROUNDS, FRAMES = 5, 120
RUNS = [
    "hanoi --disks 7 --run",
    "fibonacci 12 --run --speed fast",
    "grid --size 21x29 --algorithm dijkstra --run --speed 60",
    "grid --size 21x29 --algorithm astar,bfs --run --speed 30",
    "grid --size 21x29 --algorithm flow-field --step 620 --run",
]
BARE = """<script type="module">
import { loadPyodide } from "./pyodide.mjs";
const python = await loadPyodide();
await python.loadPackage("./{wheel}");
python.runPython("import numpy");
performance.mark("first frame");
</script>"""
FIRST_FRAME = "performance.getEntriesByName('first frame')[0]?.startTime"
# Reading a pixel makes the browser paint now, and not after the time is taken.
TIMED_FRAMES = """(count) => new Promise((done) => {
    const { tab, page: { painter } } = stepwell, frame = tab.frame, times = [];
    tab.frame = (events) => {
        const began = performance.now();
        frame(events);
        painter.context.getImageData(0, 0, 1, 1);
        if (times.push(performance.now() - began) === count) done((tab.frame = frame, times));
    };
})"""


def phone(browser, address):
    return Visitor(browser.new_context(**PHONE), address, is_phone=True)


def started(browser, address):
    """Waits until the recorder is ready too, so that it takes no time from the frames."""
    app = phone(browser, address).started()
    return app.go_to("trace+--step+end").says("120")


def start(browser, server):
    with tempfile.TemporaryDirectory() as name:
        shutil.copytree(downloads() / "node_modules" / "pyodide", name, dirs_exist_ok=True)
        wheel = Path(shutil.copy(next(downloads().glob("numpy*.whl")), name))
        Path(name, "index.html").write_text(BARE.replace("{wheel}", wheel.name))
        times, bare = [], Server(name)
        for _round in range(ROUNDS):
            for address in bare.root, f"{server.root}#grid":
                app = phone(browser, address)
                times.append(app.page.wait_for_function(FIRST_FRAME).json_value() / 1000)
                loaded = app.page.evaluate(
                    f"""performance.getEntries().filter((it) => it.startTime < {FIRST_FRAME})
                        .reduce((sum, it) => sum + (it.encodedBodySize ?? 0), 0)"""
                )
                app.context.close()
    ratio = statistics.median(ours / its for its, ours in zip(times[::2], times[1::2], strict=True))
    figures = loaded / 1e6, statistics.median(times[1::2]), statistics.median(times[::2]), ratio
    table(["MB", "First frame, s", "Bare Pyodide, s", "Ratio"], [[f"{it:.2f}" for it in figures]])


def desktop_frame(line):
    app = Driver(*line.split(), "--window", "390x844", density=3, stopwatch=time.perf_counter)
    app.waits_for_files, times = False, []
    for _frame in range(FRAMES):
        began = time.perf_counter()
        app.frame()
        times.append(1000 * (time.perf_counter() - began))
        time.sleep(max(0, began + 1 / 60 - time.perf_counter()))
    return statistics.median(times)


def frames(browser, server):
    app, rows = started(browser, server.root), []
    for line in RUNS:
        rounds = []
        for _round in range(ROUNDS):
            times = app.go_to(quote_plus(line)).page.evaluate(TIMED_FRAMES, FRAMES)
            assert app.value("bench.player.playing"), line
            app.go_to("puzzle")
            rounds.append((web := statistics.median(times), own := desktop_frame(line), web / own))
        rows.append([line, *(f"{statistics.median(it):.1f}" for it in zip(*rounds, strict=True))])
    table(["Run", "Browser, ms", "Desktop, ms", "Ratio"], rows)


def drag(browser, server):
    """How long after each move of the finger a frame with the disk there has been drawn."""
    app = started(browser, server.root).go_to("hanoi+--disks+5")
    (x, y), (far, _y) = app.value("bench.controller.hand.disk_centres()[1]"), app.peg("C")
    app.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    app.page.evaluate("""() => {
        const { tab } = stepwell, frame = tab.frame;
        let moved = 0;
        window.lags = [];
        addEventListener("pointermove", (event) => { moved ||= event.timeStamp; });
        tab.frame = (events) => {
            frame(events);
            if (moved) lags.push(performance.now() - moved);
            moved = 0;
        };
    }""")
    app.touch("touchStart", (x, y))
    for move in range(1, 301):
        app.touch("touchMove", at := (x + (far - x) * abs(move % 100 - 50) / 50, y - 80))
    held = app.settled().value("bench.controller.hand.held.pointer")
    assert max(abs(one - other) for one, other in zip(held, at, strict=True)) < 1
    lags = statistics.quantiles(app.page.evaluate("lags"), n=100)
    table(["Median lag, ms", "99th percentile"], [[f"{lags[49]:.0f}", f"{lags[98]:.0f}"]])


def tables(browser, server):
    """Records a table of 500 by 500, and drags a finger along its scrubber."""
    app, began = started(browser, server.root), time.perf_counter()
    app.go_to(quote_plus(f'trace --example edit-distance "{large_call()}"'))
    app.until(lambda: app.value("bool(bench.controller.timeline.table)"))
    seconds = time.perf_counter() - began
    writes, limit = app.value("run.table.writes, run.failure", "run = bench.controller.timeline")
    box = app.frame.get_by_role("slider").last.bounding_box()
    left, y = box["x"], box["y"] + box["height"] / 2
    app.page.evaluate(f"void (window.timed = ({TIMED_FRAMES})({FRAMES}))")
    app.touch("touchStart", (left + 20, y))
    for move in range(2 * FRAMES):
        app.touch("touchMove", (left + move * 37 % box["width"], y))
    app.touch("touchEnd")
    assert app.value("bench.player.position") > 0
    times = app.page.evaluate("timed")
    figures = (f"{each:.1f}" for each in (seconds, statistics.median(times), max(times)))
    table(
        ["Writes", "Limit", "Seconds", "Median frame, ms", "Longest"], [[writes, limit, *figures]]
    )


def memory(browser, server):
    app, rows = started(browser, server.root), []
    lines = cycle([*RUNS, "trace --example merge-sort --run"])
    app.devtools.send("Performance.enable")
    for minute in range(1, 11):
        for _run in range(6):
            app.go_to(quote_plus(next(lines))).page.wait_for_timeout(8500)
            app.go_to("grid+--size+15x19").drag(app.cell(1, minute), app.cell(12, minute))
        app.devtools.send("HeapProfiler.collectGarbage")
        metrics = app.devtools.send("Performance.getMetrics")["metrics"]
        used = {each["name"]: each["value"] for each in metrics}
        heap = app.page.evaluate("stepwell.python._module.HEAPU8.length")
        objects = app.value("len(gc.get_objects())", "import gc; gc.collect()")
        megabytes = (f"{each / 1e6:.1f}" for each in (heap, used["JSHeapUsedSize"]))
        rows.append([minute, *megabytes, objects, int(used["Nodes"])])
    table(["Minute", "WebAssembly, MB", "JavaScript, MB", "Python objects", "HTML nodes"], rows)


def main(folder, *names):
    parts = {each.__name__: each for each in (start, frames, drag, tables, memory)}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        print(f"Chromium {browser.version}, {machine()}")
        for name in names or parts:
            parts[name](browser, Server(folder))
            for context in browser.contexts:
                context.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
