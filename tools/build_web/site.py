"""Writes the site. A file that a page loads has its hash in its name, so releases never mix."""

import gzip
import hashlib
import json
import re
import shutil
from pathlib import Path
from string import Template

from tools.build_web.parts import PAGE, BuildError, Files, Parts, files_in

_WORKER = "service-worker.js"
_OF_A_RELEASE = re.compile(r"\w+-[0-9a-f]{12}(\.pack)?")
_MANIFEST = {
    "name": "Stepwell",
    "start_url": ".",
    "display": "standalone",
    "background_color": "#0f1320",
    "theme_color": "#161b2d",
    "icons": [
        {"src": f"icon-{side}.png", "sizes": f"{side}x{side}", "purpose": "any maskable"}
        for side in (192, 512)
    ],
}


def check_folder(folder: Path) -> None:
    """Hidden files, such as .git, may be there, and stay."""
    worker = folder / _WORKER
    is_ours = worker.is_file() and b"stepwell" in worker.read_bytes()
    if not is_ours and folder.exists() and any(each.name[0] != "." for each in folder.iterdir()):
        raise BuildError(f"{folder} has other files in it. Give a new or empty folder.")


def write_site(folder: Path, parts: Parts) -> int:
    """Returns the bytes that a visitor loads before the first frame."""
    scripts = files_in(PAGE) | parts.scripts
    page, style, loader, worker = (
        scripts.pop(name).decode() for name in ("index.html", "style.css", "loader.js", _WORKER)
    )
    del scripts["worker.js"]  # it is in a pack
    scripts_folder = f"scripts-{_hash(scripts)}/"
    files = {scripts_folder + name: data for name, data in scripts.items()} | parts.plain
    files["manifest.json"] = json.dumps(_MANIFEST).encode()
    packs = {}
    for name, contents in parts.packs.items():
        packs[name] = file = f"{name}-{_hash(contents)}.pack"
        files[file] = _pack(contents)
    first_bytes = sum(len(files[file]) for name, file in packs.items() if name != "later")
    name = _hash(files | {"": (page + style + loader + worker).encode()})
    release: dict[str, object] = {"name": name, "scripts": scripts_folder, "packs": packs}
    release |= {"firstBytes": first_bytes, "words": parts.words}
    constants = f'const RELEASE = "{name}";\nconst FILES = {json.dumps(list(files))};\n\n'
    page = Template(page).substitute(style=style, loader=loader, release=json.dumps(release))
    files |= {"index.html": page.encode(), _WORKER: (constants + worker).encode()}

    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    for old in folder.iterdir():
        if _OF_A_RELEASE.fullmatch(old.name) and old.name not in (*files, scripts_folder[:-1]):
            shutil.rmtree(old) if old.is_dir() else old.unlink()
    return first_bytes + sum(map(len, scripts.values())) + len(page)


def _hash(files: Files) -> str:
    digest = hashlib.sha256(json.dumps(list(files)).encode())
    for data in files.values():
        digest.update(data)
    return digest.hexdigest()[:12]


def _pack(files: Files) -> bytes:
    """It is compressed here, since a plain host may not do that. `page/python.js` reads it."""
    index = json.dumps([(name, len(data)) for name, data in files.items()]).encode()
    whole = b"".join([len(index).to_bytes(4, "little"), index, *files.values()])
    return gzip.compress(whole, 7, mtime=0)
