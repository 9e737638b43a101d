"""Starts the child process, and reads its replies on a thread so that no frame waits for it."""

import atexit
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Any

import game
from game.platform.desktop.windows_job import in_a_job
from game.student.recorder.protocol import CHILD_FLAG, Limit, Outcome

_LONGEST_REPLY = 32 << 20  # bytes
_SECONDS_TO_START = 60  # a virus scanner can hold a new process up for long
_START = (
    "import sys; sys.path.insert(0, sys.argv[1]); "
    "from game.platform.desktop.recorder_child import main; del sys.path[0]; main()"
)
_HEADLESS = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "MPLBACKEND": "Agg"}
# The first gives sets the same order in every run. The second keeps NumPy within the memory limit.
_STEADY = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}


class RecorderProcess:
    def __init__(self, request: dict[str, Any], seconds: float, of_silence: bool) -> None:
        self._of_silence = of_silence
        self._deadline = 0.0
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        self._process: subprocess.Popen[bytes] | None = None
        self._end_job: Callable[[], object] | None = None
        self._is_stopped = self._is_late = False
        self._lock = threading.Lock()
        self._thread = threading.Thread(target=self._run, args=(request, seconds), daemon=True)
        atexit.register(self._stop_and_wait)
        self._thread.start()

    def reply(self, within: float) -> bytes | None:
        try:
            return self._replies.get(timeout=within)
        except Empty:
            return None

    def stop(self) -> None:
        with self._lock, suppress(OSError):
            self._is_stopped = True
            if self._end_job:
                self._end_job()
            if self._process and sys.platform == "win32":
                self._process.kill()
            elif self._process and sys.platform != "win32":
                os.killpg(self._process.pid, signal.SIGKILL)

    def _stop_and_wait(self) -> None:
        self.stop()
        self._thread.join(2)

    def _run(self, request: dict[str, Any], seconds: float) -> None:
        ending: dict[str, object] = {"outcome": Outcome.RAISED, "crashed": True}
        try:
            with (
                tempfile.TemporaryDirectory(
                    prefix="stepwell-", ignore_cleanup_errors=True
                ) as folder,
                _start(folder) as process,
            ):
                try:
                    self._process = process
                    if not self._is_stopped:
                        self._converse(process, request | {"scratch": folder}, seconds)
                finally:
                    self.stop()
                    with self._lock:
                        self._process = None  # once it is waited for, its id may be another's
        except (OSError, ValueError) as error:
            ending["error"] = f"{type(error).__name__}: {error}"
        finally:
            late = {"outcome": Outcome.LIMIT, "limit": Limit.TIME}
            self._replies.put(json.dumps({"end": late if self._is_late else ending}).encode())
            atexit.unregister(self._stop_and_wait)

    def _converse(
        self, process: "subprocess.Popen[bytes]", request: dict[str, Any], seconds: float
    ) -> None:
        assert process.stdin and process.stdout
        with self._within(_SECONDS_TO_START):
            process_id = int(process.stdout.readline(100))
        with self._in_a_job(process_id), self._within(seconds):
            process.stdin.write(json.dumps(request).encode() + b"\n")
            process.stdin.flush()
            while (reply := process.stdout.readline(_LONGEST_REPLY)).endswith(b"\n"):
                self._replies.put(reply)
                if self._of_silence:
                    self._deadline = monotonic() + seconds
                if reply.startswith(b'{"end"'):
                    break

    @contextmanager
    def _in_a_job(self, process_id: int) -> Iterator[None]:
        """`stop` must end the whole job: a process that the child started may hold its pipe."""
        with in_a_job(process_id) as self._end_job:
            try:
                yield
            finally:
                with self._lock:
                    self._end_job = None

    @contextmanager
    def _within(self, seconds: float) -> Iterator[None]:
        def watch() -> None:
            while not done.wait(self._deadline - monotonic()):
                if monotonic() >= self._deadline:
                    self._is_late = True
                    self.stop()
                    return

        done, self._deadline = threading.Event(), monotonic() + seconds
        threading.Thread(target=watch, daemon=True).start()
        try:
            yield
        finally:
            done.set()


def _start(folder: str) -> "subprocess.Popen[bytes]":
    root = Path(game.__file__).parent.parent
    is_packaged = getattr(sys, "frozen", False)
    words = [CHILD_FLAG] if is_packaged else ["-B", "-P", "-W", "ignore", "-c", _START, str(root)]
    environment = {
        name: value for name, value in os.environ.items() if not name.endswith("DISPLAY")
    }
    python = sys.executable
    if sys.platform == "win32" and sys.prefix != sys.base_prefix:
        # A venv's python.exe only starts the real one. If it is killed while it does so, the real
        # one stays suspended for ever. So start that one directly, as multiprocessing does.
        python, environment["__PYVENV_LAUNCHER__"] = vars(sys)["_base_executable"], python
    return subprocess.Popen(
        [python, *words],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        cwd=folder,
        env=environment | _HEADLESS | _STEADY,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
