"""Command lines give the desktop's results and pictures, though a browser's Python is 32-bit."""

import io
import shlex
from urllib.parse import quote_plus

import numpy as np
from PIL import Image

from game.cli.main import main
from game.subjects.grid.model.mazes.table import MAZES
from game.subjects.grid.model.searches.table import SEARCHES

LINES = [
    "hanoi --disks 64 --step 12345678901234567890",
    "hanoi --disks 30 --pegs 8 --step 55",
    "hanoi --disks 40 --rule cyclic --step 3000000000000",
    "hanoi --from ABCAB --to CBACB",
    "fibonacci 90 --step 5000000000000000000",
    "fibonacci 90 --method memoized",
    "puzzle daily-2027-01-31",
    "puzzle routes-12",
    *(f"grid --maze {name} --seed 99999999999 --size 61x41" for name in MAZES),
    *(f"grid --maze {next(iter(MAZES))} --seed 3 --size 15x11 --algorithm {it}" for it in SEARCHES),
    "grid --size 300x300 --moves 8 --bomb 3,200 --algorithm astar,jps,dijkstra",
]
PICTURES = [
    "",
    "hanoi --disks 5 --step 9",
    "fibonacci 7 --step 30 --theme light",
    "grid --maze wilson --seed 7 --algorithm astar,bfs --step 90 --theme dark --lang zh-Hans",
    "grid --size 600x400 --maze kruskal --seed 1 --step end --lang vi",
    "grid --size 9x5 --step 6 --lang en",
]
REPORT = """
from game.cli.arguments import parse
from game.cli.requests import request_for
from game.core.timeline import END
request = request_for(parse({words}))
"""


def test_the_results_are_the_same(visit, report):
    app = visit()
    for words in map(shlex.split, LINES):
        result = "request.report(request.step(END)) | request.extras"
        assert app.value(result, REPORT.format(words=words)) == report(*words), words


def blocks(file):
    return np.asarray(Image.open(file).convert("RGB").reduce(16), int)


def test_the_pictures_are_the_same(visit, tmp_path):
    app, last = visit(reduced_motion="reduce"), None
    for line in PICTURES:
        app.go_to(quote_plus(line)).until(lambda: app.value("not shell.scenes.current.computing"))
        app.value("shell.messages.dismiss()")
        drawing = "list(shell.frame_renderer().export(file, bench, False)), file.read_bytes().hex()"
        before = "from pathlib import Path; file = Path('/tmp/page.png')"
        shown = blocks(io.BytesIO(bytes.fromhex(app.value(drawing, before)[1])))
        assert main([*shlex.split(line), "--export", str(tmp_path / "desktop.png")]) == 0
        difference = np.abs(shown - blocks(tmp_path / "desktop.png"))
        assert difference.mean() < 1 and (difference > 40).mean() < 0.004, line
        assert last is None or np.abs(shown - last).mean() > 2
        last = shown


def test_painting_only_what_changed_leaves_no_trace(visit):
    compare = """() => {
        const { painter } = stepwell.page, { width, height } = painter.canvas;
        const read = () => painter.context.getImageData(0, 0, width, height).data;
        const paint = painter.paint.bind(painter);
        return new Promise((done) => {
            painter.paint = (...frame) => {
                paint(...frame);
                const partly = read();
                painter.forget();
                paint(JSON.stringify([[], [], JSON.parse(frame[0])[2], null, []]), width, height);
                const whole = read();
                delete painter.paint;
                done(whole.filter((value, at) => Math.abs(value - partly[at]) > 48).length);
            };
        });
    }"""
    app = visit()
    for line in "hanoi --disks 5", "fibonacci 9", "grid --algorithm dijkstra,dfs":
        app.go_to(quote_plus(f"{line} --run --speed 4")).page.wait_for_timeout(1500)
        assert app.page.evaluate(compare) < 20, line
