"""Collects the licences of all that goes into the app."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from game.core.resources import ASSETS

_PACKAGES = (
    "colorama",
    "filelock",
    "numpy",
    "pillow",
    "platformdirs",
    "polib",
    "pydot",
    "pygame-ce",
    "pyparsing",
    "pyyaml",
    "tqdm",
)
_LICENCE = re.compile(r"licen[sc]e|copying|lgpl", re.IGNORECASE)
_INDEX = """\
This app holds the work of others. Each folder here has the licences of one part.

fonts        The fonts and the icons.
python       Python and its standard library.
pyinstaller  The program that starts the app.
system       Libraries from the computer that built the app.

The other folders are Python packages.

pygame-ce is under the GNU LGPL 2.1, and its source is at https://pyga.me. You can replace it
with your own build: its files are in the app's pygame folder. It brings these libraries:

- SDL and SDL_ttf, by Sam Lantinga and others, under the zlib licence. See https://libsdl.org.
- FreeType, HarfBuzz, Brotli, libpng and zlib. Their licences are in the pillow folder.
"""


def collect_licences(libraries: Iterable[Path], folder: Path) -> Path:
    """Fills a folder with licences, given the shared libraries that the app has."""
    parts = {name: _of_package(name) for name in (*_PACKAGES, "pyinstaller")} | {
        "fonts": {file.name: file for file in (ASSETS / "fonts").glob("*LICENSE*")},
        "python": {file.name: file for file in _of_python()},
        "system": dict(_of_system(libraries)),
    }
    for part, files in parts.items():
        for name, file in files.items():
            (folder / part).mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, folder / part / name)
    (folder / "README.txt").write_text(_INDEX, encoding="utf-8")
    return folder


def _of_package(name: str) -> dict[str, Path]:
    try:
        files = metadata.files(name) or []
    except metadata.PackageNotFoundError:  # colorama is only for Windows
        return {}
    found = {
        "-".join(part for part in file.parts[1:] if part != "licenses"): Path(file.locate())
        for file in files
        if _LICENCE.search(file.name) and file.suffix not in (".py", ".pyc")
    }
    if not found:
        raise SystemExit(f"{name} has no licence file, so it can't go into the app.")
    return found


def _of_python() -> list[Path]:
    folders = Path(sys.base_prefix), Path(sysconfig.get_path("stdlib"))
    if not (files := [file for folder in folders for file in folder.glob("LICENSE*.txt")]):
        raise SystemExit("This Python has no licence file, so it can't go into the app.")
    return files


def _of_system(libraries: Iterable[Path]) -> Iterator[tuple[str, Path]]:
    """Finds the licences of libraries from no Python package, and names any that it can't find."""
    for library in libraries:
        if library.is_relative_to(sys.prefix) or "python" in library.name.lower():
            continue
        if (package := _debian_package(library)) is not None:
            yield f"{package}.txt", Path("/usr/share/doc", package, "copyright")
        elif not library.is_relative_to(sys.base_prefix):
            print(f"Add the licence of {library.name} before you share the app.", file=sys.stderr)


def _debian_package(library: Path) -> str | None:
    if not shutil.which("dpkg-query"):
        return None
    query = ["dpkg-query", "--search", f"*/{library.name}"]
    package = subprocess.run(query, capture_output=True, text=True).stdout.partition(":")[0]
    return package if Path("/usr/share/doc", package, "copyright").is_file() else None
