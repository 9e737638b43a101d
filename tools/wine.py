"""Tries the last commit as a Windows program, under Wine: `python -m tools.wine FOLDER`.

It needs wine, micromamba, git, openbox, and the X tools of `tests/window/`. Everything that it
installs goes in FOLDER, which takes about 3 GB. Wine is not Windows: it finds many faults, not all.
"""

import argparse
import os
import select
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENTS = {"pygame": ".venv", "pygame-ce": ".venv-ce"}

_STEPS = ("install", "tests", "app", "windows")
# pip chooses dependencies for the system that it runs on, so Windows' own are named here.
_MORE_WHEELS = ("colorama", "editables", "hatchling", "pefile", "pyinstaller", "pywin32-ctypes")


class Wine:
    """A Windows installation in a folder, with Python and a clone of the project."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.python = self.folder / "python"
        self.wheels = self.folder / "wheels"
        self.checkout = self.folder / "prefix" / "drive_c" / "stepwell"

    @property
    def environment(self) -> dict[str, str]:
        own = {name: value for name, value in os.environ.items() if name in ("HOME", "PATH")}
        return own | {
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(self.folder / "prefix"),
            "WINEDEBUG": "-all",
            # No offers to install Mono or Gecko, no menu entries, and Python's own C library.
            "WINEDLLOVERRIDES": "mscoree=;mshtml=;winemenubuilder.exe=;winedbg.exe=;ucrtbase=n,b",
            "WINEPATH": ";".join(map(windows_path, (self.python, self.python / "Library" / "bin"))),
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": windows_path(self.wheels),
            "PIP_NO_COMPILE": "0",  # pip reads this flag the other way round
        }

    def start(self, words: Sequence[str], display: str, **more: str) -> subprocess.Popen[bytes]:
        """Starts a Windows program. Its streams are pipes, since Python fails there on files."""
        return subprocess.Popen(
            ["wine", *words],
            cwd=self.checkout if self.checkout.exists() else self.folder,
            env=self.environment | {"DISPLAY": display} | more,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )

    def run(self, words: Sequence[str], display: str) -> None:
        """Runs a Windows program and passes its output on. It raises an error if that fails."""
        self._server("--persistent=5", display)  # or the server would inherit the pipe and hold it
        with self.start(words, display) as process:
            for output in _output_of(process):
                print(output.decode(errors="replace"), end="", flush=True)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, words)

    def set_scaling(self, scaling: float, display: str) -> None:
        key = r"HKCU\Control Panel\Desktop"
        dots = str(round(96 * scaling))
        self.run(
            ["reg", "add", key, "/v", "LogPixels", "/t", "REG_DWORD", "/d", dots, "/f"], display
        )
        self.shut_down()

    def shut_down(self) -> None:
        """Ends every program of this installation, and no others."""
        self._server("--kill", "")
        self._server("--wait", "")

    def _server(self, flag: str, display: str) -> None:
        environment = self.environment | {"DISPLAY": display}
        quiet = subprocess.DEVNULL
        subprocess.run(["wineserver", flag], env=environment, stdout=quiet, stderr=quiet)
        if flag.startswith("--persistent"):
            subprocess.run(
                ["wine", "cmd", "/c", "exit"], env=environment, stdout=quiet, stderr=quiet
            )


def _output_of(process: subprocess.Popen[bytes]) -> Iterator[bytes]:
    """Stops when the process ends. Wine's console for a killed child can keep the pipe open."""
    assert process.stdout
    while True:
        has_ended = process.poll() is not None
        if select.select([process.stdout], [], [], 0.2)[0]:
            if not (output := os.read(process.stdout.fileno(), 4096)):
                return
            yield output
        elif has_ended:
            return


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def readme_command(ending: str) -> str:
    """Returns the README's own command for Windows. Only python.org's Python has `py`."""
    lines = (ROOT / "README.md").read_text(encoding="utf-8").splitlines()
    command = next(line for line in lines if line.startswith("py ") and line.endswith(ending))
    return "python" + command.removeprefix("py")


def _install(wine: Wine, display: str) -> None:
    if not wine.python.exists():  # 3.12 needs more than Wine 8 has
        where = ["--root-prefix", str(wine.folder / "mamba"), "--prefix", str(wine.python)]
        what = ["--platform", "win-64", "--channel", "conda-forge", "python=3.11"]
        subprocess.run(["micromamba", "create", "--yes", "--quiet", *where, *what], check=True)
        for name in "lib", "bin":  # to Wine, lib and Python's Lib are one name
            shutil.rmtree(wine.python / name, ignore_errors=True)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = [*project["dependencies"], *project["optional-dependencies"]["test"], *_MORE_WHEELS]
    target = ["--platform", "win_amd64", "--python-version", "3.11", "--only-binary", ":all:"]
    download = [sys.executable, "-m", "pip", "download", "-q", "--dest", str(wine.wheels), *target]
    subprocess.run([*download, *(line.split(";")[0] for line in wanted)], check=True)

    (wine.folder / "prefix").mkdir(exist_ok=True)
    wine.run(["winecfg", "-v", "win10"], display)
    shutil.rmtree(wine.checkout, ignore_errors=True)
    subprocess.run(["git", "clone", "--quiet", ROOT, wine.checkout], check=True)
    for package, name in ENVIRONMENTS.items():
        pip = [rf"{name}\Scripts\python.exe", "-m", "pip", "--quiet"]
        wine.run(["python", "-m", "venv", name], display)
        wine.run([*pip, "install", "-e", ".[test]"], display)
        if package != "pygame":
            wine.run([*pip, "uninstall", "--yes", "pygame"], display)
            wine.run([*pip, "install", package], display)


def _run_tests(wine: Wine, display: str) -> None:
    for name in ENVIRONMENTS.values():
        wine.run([rf"{name}\Scripts\python.exe", "-m", "pytest", "--ignore=tests/window"], display)


def _build_app(wine: Wine, display: str) -> None:
    wine.run(["python", "-m", "tools.build_app"], display)
    # Windows has this file. Wine's own lacks functions that NumPy calls.
    shutil.copy(wine.python / "ucrtbase.dll", wine.checkout / "dist" / "Stepwell")


def _try_windows(wine: Wine) -> None:
    command = [sys.executable, "-m", "pytest", "--numprocesses=0", "tests/window/test_wine.py"]
    environment = os.environ | {"STEPWELL_WINE": str(wine.folder)}
    subprocess.run(command, cwd=ROOT, env=environment, check=True)


@contextmanager
def _display() -> Iterator[str]:
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.wine", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", nargs="+", choices=_STEPS, default=_STEPS, help="some steps")
    flags = parser.parse_args()
    flags.folder.mkdir(parents=True, exist_ok=True)
    wine = Wine(flags.folder)
    with _display() as display:
        try:
            for name, step in ("install", _install), ("tests", _run_tests), ("app", _build_app):
                if name in flags.only:
                    print(f"== {name}", flush=True)
                    step(wine, display)
        finally:
            wine.shut_down()
    if "windows" in flags.only:
        _try_windows(wine)


if __name__ == "__main__":
    main()
