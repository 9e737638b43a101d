"""No child process outlives its timeline, or Stepwell."""

import subprocess
import sys
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# It starts a process of its own, and then never lets another thread run.
STUBBORN = """\
import subprocess, sys
def f(file):
    beat = "import sys, time\\nwhile True: open(sys.argv[1], 'a').write('.'); time.sleep(0.02)"
    subprocess.Popen([sys.executable, "-c", beat, file])
    10**10**10
"""
PARENT = """\
import sys
from game.core.platform import use_platform
from game.platform.desktop.system import Desktop
from game.student.code import OwnCode
from game.subjects.calls.model.function import FunctionSetup, FunctionTimeline
use_platform(Desktop())
code = OwnCode(sys.argv[1], "a.py", call=sys.argv[2], seconds=600)
timeline = FunctionTimeline(FunctionSetup(code), True)
timeline.compute(lambda: False)
sys.stdin.readline()
timeline.close()
sys.stdin.readline()
"""


def wait_for(condition):
    for _try in range(600):
        if condition():
            return
        time.sleep(0.05)
    raise TimeoutError


@pytest.mark.parametrize("ending", ["closed", "killed"])
def test_the_child_and_all_that_it_started_end(ending, tmp_path):
    def has_stopped():
        size = beats.stat().st_size
        time.sleep(0.5)
        return beats.stat().st_size == size

    beats = tmp_path / "beats"
    words = [sys.executable, "-c", PARENT, STUBBORN, f"f({str(beats)!r})"]
    with subprocess.Popen(words, cwd=ROOT, stdin=subprocess.PIPE, bufsize=0) as parent:
        try:
            wait_for(lambda: beats.exists() and beats.stat().st_size > 3)
            parent.kill() if ending == "killed" else parent.stdin.write(b"\n")
            wait_for(has_stopped)
        finally:
            parent.kill()
