"""Installs what the app is made from in an environment of its own, and runs PyInstaller there.

This file needs only Python, so that it runs from a fresh checkout.
"""

import subprocess
import sys
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD, DIST = ROOT / "build", ROOT / "dist"


def requirements() -> list[str]:
    """Returns the project's dependencies, with pygame-ce on every system."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [
        line.split(";")[0] if line.startswith("pygame-ce") else line
        for line in project["dependencies"]
        if line.startswith("pygame-ce") or not line.startswith("pygame")
    ]


def build() -> None:
    environment = BUILD / "environment"
    venv.create(environment, clear=True, with_pip=True, symlinks=sys.platform != "win32")
    python = environment / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    install = ["pip", "install", "-q", "--no-compile", "pyinstaller>=6", *requirements()]
    freeze = ["PyInstaller", "--noconfirm", "--clean", "--log-level", "WARN"]
    freeze += ["--workpath", str(BUILD), "--distpath", str(DIST)]
    for command in install, [*freeze, str(Path(__file__).with_name("stepwell.spec"))]:
        if subprocess.run([str(python), "-m", *command], cwd=ROOT).returncode:
            sys.exit(f"{command[0]} failed, so no app was built.")
    print(f"Built {DIST / ('Stepwell.app' if sys.platform == 'darwin' else 'Stepwell')}")


if __name__ == "__main__":
    build()
