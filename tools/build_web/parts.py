"""Downloads what the site needs, and sorts it with Stepwell's own files into packs."""

import hashlib
import io
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

Files = dict[str, bytes]

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parents[1]
PAGE = CHECKOUT / "game" / "platform" / "web" / "page"
# NumPy's platform must be the one that the Pyodide in package.json was built for.
# PyYAML has no wheel without C, but works with that left out.
_WHEELS = {
    "numpy==2.6.0": "pyemscripten_2026_0_wasm32",
    "polib==1.2.0": "any",
    "pydot==4.0.1": "any",
    "pyparsing==3.3.4": "any",
    "pyyaml==6.0.5": "win_amd64",
}
_RUNTIME = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"
# Only Chinese text and a user's code need these, so they load after the first frame.
_LATER = ("assets/fonts/NotoSans", "numpy/random/", "numpy/fft/", "numpy/testing/")
_UNUSED = ("/tests/", ".pyi", ".h", ".a", ".pxd", ".pyd", "/f2py/", "/_examples/", ".dist-info/")


class BuildError(Exception):
    pass


class Parts(NamedTuple):
    packs: dict[str, Files]
    scripts: Files  # that are not ours
    plain: Files  # beside the page
    words: object  # of the loading screen, by language


def packs() -> Parts:
    folder = downloads()
    pyodide = folder / "node_modules" / "pyodide"
    wheels = _unzipped(*folder.glob("*.whl"))
    with tempfile.TemporaryDirectory(prefix="stepwell-") as name:
        stage = Path(name)
        _stage(stage, wheels)
        _run("node", HERE / "prepare.mjs", pyodide, stage, HERE / "prepare.py")
        made, library, own = (files_in(stage / each) for each in ("made", "library", "stepwell"))
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    runtime = {name: (pyodide / name).read_bytes() for name in _RUNTIME}
    runtime["pyodide-lock.json"] = json.dumps(lock).encode()
    runtime["python_stdlib.zip"] = _stored(_unzipped(pyodide / "python_stdlib.zip"), library)
    own |= {name: (PAGE / name).read_bytes() for name in ("worker.js", "python.js")}
    licences = {**_take(own, lambda name: "LICENSE" in name), **_take(wheels, _is_licence)}
    gif = (folder / "node_modules" / "omggif" / "omggif.js").read_bytes()
    return Parts(
        {
            "runtime": runtime,
            "later": _take(own, lambda name: name.startswith(_LATER)),
            "numpy": _take(own, lambda name: name.startswith("numpy/")),
            "stepwell": own,
        },
        {"omggif.js": gif + b"\nexport { GifWriter };\n"},
        _take(made, lambda name: name.endswith(".png")) | {"licences.txt": _joined(licences)},
        json.loads(made["words.json"]),
    )


def files_in(folder: Path) -> Files:
    files = sorted(each for each in folder.rglob("*") if each.is_file())
    return {each.relative_to(folder).as_posix(): each.read_bytes() for each in files}


def downloads() -> Path:
    """They are kept under build/, until a version changes."""
    package = (HERE / "package.json").read_bytes()
    versions = hashlib.sha256(package + repr(_WHEELS).encode()).hexdigest()[:12]
    if (folder := CHECKOUT / "build" / f"web-{versions}").is_dir():
        return folder
    folder.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as name:
        (draft := Path(name, "draft")).mkdir()
        (draft / "package.json").write_bytes(package)
        _run("npm", "install", "--omit=dev", "--ignore-scripts", "--prefix", draft)
        for wheel, platform in _WHEELS.items():
            only = "--no-deps", "--only-binary=:all:", "--python-version=3.14"
            pip = sys.executable, "-m", "pip", "download"
            _run(*pip, *only, f"--platform={platform}", "--dest", draft, wheel)
        draft.rename(folder)
    return folder


def _stage(stage: Path, wheels: Files) -> None:
    root, unwanted = stage / "stepwell", ("__pycache__", "desktop", "page")
    for name in "game", "assets":
        shutil.copytree(CHECKOUT / name, root / name, ignore=shutil.ignore_patterns(*unwanted))
    for name, data in wheels.items():
        if not any(name.endswith(part) or (part[-1] == "/" and part in name) for part in _UNUSED):
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(data)


def _run(program: str, *words: str | Path) -> None:
    if (found := shutil.which(program)) is None:
        raise BuildError(f"There is no {program}. Install Node.js 20 or later, with npm.")
    done = subprocess.run([found, *words], capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise BuildError(f"{Path(program).name} failed.\n{(done.stdout + done.stderr)[-3000:]}")


def _take(files: Files, is_wanted: Callable[[str], bool]) -> Files:
    return {name: files.pop(name) for name in list(files) if is_wanted(name)}


def _unzipped(*archives: Path) -> Files:
    files: Files = {}
    for path in sorted(archives):
        with zipfile.ZipFile(path) as archive:
            files |= {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}
    return files


def _stored(sources: Files, bytecode: Files) -> bytes:
    """Returns the standard library, not compressed, since its whole pack is."""
    files = {name: data for name, data in sources.items() if f"{name}c" not in bytecode} | bytecode
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, data in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), data)
    return file.getvalue()


def _is_licence(name: str) -> bool:
    return ".dist-info/" in name and any(word in name for word in ("LICEN", "COPYING"))


def _joined(licences: Files) -> bytes:
    heading = (
        b"This site has Pyodide, under the Mozilla Public License 2.0 (https://mozilla.org/MPL/2.0/).\n"
        b"Its source is at https://github.com/pyodide/pyodide. Pyodide has Python, under the PSF\n"
        b"License (https://docs.python.org/3/license.html). The licence of omggif is in its file.\n"
    )
    parts = (f"\n\n== {name}\n\n".encode() + text for name, text in licences.items())
    return heading + b"".join(parts)
