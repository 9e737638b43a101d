"""Measures the refusal of oversized boards: `python -m tests.benchmarks.refusals`.

Each file is given to `stepwell grid FILE --json` in a new process, which is measured whole.
Then come the times to read large boards that are within the limits. It needs Linux.
"""

import base64
import io
import os
import platform
import random
import subprocess
import sys
import tempfile
import time
import timeit
import zlib
from functools import partial
from pathlib import Path

from PIL import Image

from game.core.files.source import Source, read_source
from game.core.platform import use_platform
from game.platform.desktop.system import Desktop
from game.subjects.grid.files.boards.reader import read_board
from game.subjects.grid.model.board import Board
from game.subjects.grid.model.mazes.table import MAZES
from game.subjects.grid.timelines.maze import MazeTimeline

MOST_SECONDS, MOST_MEGABYTES = 2, 300
LARGE = 60 * 1024 * 1024
MAIN = Path(__file__).parents[2] / "main.py"

# A child starts with its parent's peak memory, so a small process must stand between them.
LAUNCHER = """
import resource, subprocess, sys
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
print(status, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def filled(unit, before="", encoding="utf-8"):
    piece = unit.encode(encoding)
    return before.encode(encoding) + piece * (LARGE // len(piece))


def picture(mode, side, file_format, noisy_rows=0, **options):
    """White, with noise at the top so that it has no blocks."""
    image = Image.new(mode, (side, side), "white")
    noise = random.Random(1).randbytes(side * noisy_rows * len(mode))
    image.paste(Image.frombytes(mode, (side, noisy_rows), noise))
    file = io.BytesIO()
    image.save(file, file_format, **options)
    return file.getvalue()


def map_header(side):
    return f"type octile\nheight {side}\nwidth {side}\nmap\n"


def table(cell, separator, width, height):
    return ((separator.join([cell] * width) + "\n") * height).encode()


def tiled(attributes, data, layers=1):
    layer = b"<layer><data " + attributes.encode() + b">" + data + b"</data></layer>"
    return b'<map width="2048" height="2048">' + layer * layers + b"</map>"


def deflated(length):
    packer = zlib.compressobj()
    parts = [packer.compress(bytes(1 << 20)) for _megabyte in range(length >> 20)]
    return base64.b64encode(b"".join(parts) + packer.flush())


def maze(side, symbols):
    terrain = MazeTimeline(Board.empty(side, side), MAZES["binary-tree"], 1).board.terrain
    table = symbols.encode().ljust(256)
    return b"\n".join(row.tobytes().translate(table) for row in terrain)


ZLIB = 'encoding="base64" compression="zlib"'
REFUSED = {
    "Over 64 MB": lambda: filled(".") * 2,
    "One line": lambda: filled("."),
    "Newlines": lambda: filled("\n"),
    "Windows newlines": lambda: filled("\r\n"),
    "Spaces": lambda: filled(" "),
    "Lines of one tab": lambda: filled("\t\n"),
    "Commas": lambda: filled(","),
    "Opening brackets": lambda: filled("["),
    "One column": lambda: filled(".\n"),
    "Text, 8,000 wide": lambda: filled("." * 8000 + "\n"),
    "Text, 4096×4096": lambda: table(".", "", 4096, 4096),
    "An emoji in each row": lambda: filled("😀" + "." * 16_000 + "\n"),
    "UTF-16": lambda: filled("." * 8000 + "\n", "\ufeff", "utf-16-le"),
    "Chinese, one line of UTF-16": lambda: filled("墙", "\ufeff", "utf-16-le"),
    "Chinese rows in UTF-16": lambda: filled("墙" * 8000 + "\n", "\ufeff", "utf-16-le"),
    "Chinese in a code fence": lambda: filled("墙", "\ufeff```\n", "utf-16-le") + b"`\0" * 3,
    "Chinese rows in UTF-8": lambda: filled("墙" * 4000 + "\n"),
    "Table, 4,000 wide": lambda: filled("0," * 4000 + "\n"),
    "Table, one column too many": lambda: table("1.00000000000", ",", 2049, 2048),
    "Spaced table, one column too many": lambda: table("1.00000000000", " ", 2049, 2048),
    "Tab table, a long last row": lambda: table("10", "\t", 2048, 2047) + b"1\t" * 5000,
    "List of short rows": lambda: filled("[0],", "["),
    "List of one row": lambda: filled("0,", "[["),
    "List of long rows": lambda: b"[" + filled("[" + "0," * 4000 + "],") + b"]",
    "List of comments": lambda: filled("#\n", "[[0],"),
    "Map with a huge header": lambda: filled(".", map_header(10**9)),
    "Map with too many rows": lambda: filled("." * 2048 + "\n", map_header(2048)),
    "Map of lines of one tab": lambda: filled("\t\n", "type octile\n"),
    "PNG, 12,000 a side": lambda: picture("L", 12_000, "PNG", 1),
    "PNG, 4,096 a side, no blocks": lambda: picture("RGBA", 4096, "PNG", 3800, compress_level=1),
    "BMP, 4,096 a side, no blocks": lambda: picture("RGB", 4096, "BMP", 4096),
    "GIF, 4,096 a side, no blocks": lambda: picture("L", 4096, "GIF", 4096),
    "JPEG, 4,096 a side, no blocks": lambda: picture("RGB", 4096, "JPEG", 4096, quality=95),
    "Progressive JPEG, the same": lambda: picture("CMYK", 4096, "JPEG", 900, progressive=True),
    "PGM as text, 4,096 a side": lambda: filled("0 ", "P2 4096 4096 255\n"),
    "PGM, 4,096 a side, no blocks": lambda: picture("L", 4096, "PPM", 4096),
    "XML of empty elements": lambda: filled("<a/>", "<map>"),
    "XML of nested elements": lambda: filled("<a>", "<map>"),
    "XML of one tag": lambda: filled('a="" ', "<map "),
    "XML of tile elements": lambda: filled("<tile/>", "<map><layer><data>"),
    "XML entities": lambda: filled("&a;", f'<!DOCTYPE map [<!ENTITY a "{"a" * 9999}">]><map>'),
    "Tiled, a long CSV layer": lambda: tiled('encoding="csv"', filled("1,")),
    "Tiled, a gigabyte compressed": lambda: tiled(ZLIB, deflated(1 << 30)),
    "Tiled, 900 compressed layers": lambda: tiled(ZLIB, deflated(4 << 22), layers=900),
    "JSON of numbers": lambda: b'{"layers": [' + b"999," * (5 << 20),
    "JSON of objects": lambda: b'{"levels": [' + b"{}," * (7 << 20),
    "pyamaze, too many rooms": lambda: filled('"(1, 1)",0,0,0,0\n', "cell,E,W,N,S\n"),
}
READ = {
    "A maze with no ends, 2047×2047": lambda: maze(2047, "10"),
    "The same in unknown symbols": lambda: maze(2047, "TO"),
    "Tiled, 2048×2048": lambda: tiled(ZLIB, deflated(4 << 22)),
    "Text, 2048×2048": lambda: table(".#", "", 1024, 2048),
    "Comma table, 1000×1000": lambda: table("12,1.0", ",", 500, 1000),
    "Spaced table, 1000×1000": lambda: table("0 1", " ", 500, 1000),
    "JSON list, 1000×1000": lambda: str([[0, 1] * 500] * 1000).encode(),
    "PNG, 2048×2048": lambda: picture("L", 2048, "PNG", 2048),
}


def refuse(path):
    """The exit status, the seconds and the peak megabytes."""
    command = [sys.executable, "-c", LAUNCHER, sys.executable, MAIN, "grid", path, "--json"]
    began = time.perf_counter()
    status, kilobytes = map(int, subprocess.run(command, capture_output=True).stdout.split())
    return status, time.perf_counter() - began, kilobytes / 1024


def print_refusals():
    print("| Refused | File, MB | Seconds | Peak MB | Within bounds |\n|---|--:|--:|--:|---|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "board"
        for name, make in REFUSED.items():
            size = path.write_bytes(make()) / 1024**2
            status, seconds, peak = refuse(path)
            within = status == 2 and seconds < MOST_SECONDS and peak < MOST_MEGABYTES
            verdict = "yes" if within else f"NO (status {status})"
            print(f"| {name} | {size:.1f} | {seconds:.2f} | {peak:.0f} | {verdict} |", flush=True)


def print_readings():
    print("| Read | Seconds, best of 3 |\n|---|--:|")
    sources = [Source(name, make()) for name, make in READ.items()]
    if maps := os.environ.get("STEPWELL_MAPS"):
        berlin = Path(maps) / "Berlin_0_1024.map"
        sources.append(read_source(str(berlin))._replace(name=berlin.name))
    for source in sources:
        seconds = min(timeit.repeat(partial(read_board, source), repeat=3, number=1))
        print(f"| {source.name} | {seconds:.3f} |")


if __name__ == "__main__":
    use_platform(Desktop())
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
    print_refusals()
    print()
    print_readings()
