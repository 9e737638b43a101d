"""Times `stepwell check search` on a class of 100 files: `python -m tests.benchmarks.check`."""

import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

from tests.own_code.learners import CS188, GRAPH_A_STAR, GRID_BFS


def main():
    with tempfile.TemporaryDirectory() as folder:
        for number, source in zip(range(100), cycle([GRID_BFS, GRAPH_A_STAR, CS188])):
            Path(folder, f"student{number:03}.py").write_text(source)
        began = time.perf_counter()
        command = [sys.executable, "main.py", "check", "search", folder, "--json"]
        result = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    seconds = time.perf_counter() - began
    print(
        f"{result['passed']} of {result['total']} passed in {seconds:.0f} s, {os.cpu_count()} cores"
    )


if __name__ == "__main__":
    main()
