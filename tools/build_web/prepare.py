"""The part of the build that runs under Pyodide: bytecode, icons and the loading screen's words.

Bytecode is larger than source, so only what a start imports is compiled.
"""

import json
import marshal
import sys
import zipfile
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path

import numpy as np

from game.core.i18n import LANGUAGES, _, set_language
from game.platform.web.pictures import indexed_png
from game.platform.web.tab import LOADING_WORDS
from game.ui.display_list import Segment
from game.ui.theme import DARK, mix
from game.workbench.shell.top_bar import window_icon
from game.workbench.subject import SUBJECTS

STAGE = Path("/stage")
_SHADES = 32  # of each colour of the icon, for its edges
_ICON_UNITS = 38  # across it; a phone may cut it to a circle


def compile_what_starts() -> None:
    for name in "game.cli.web", "game.platform.web.recorder_child", "numpy.ma":
        import_module(name)
    for subject in SUBJECTS:
        subject.tab()
    files = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
    files |= set(map(str, (STAGE / "stepwell" / "game").rglob("*.py")))
    with zipfile.ZipFile(
        library := next(each for each in sys.path if each.endswith(".zip"))
    ) as zipped:
        for file in (each for each in sorted(files) if each.endswith(".py")):
            if (name := file.removeprefix(library + "/")) != file:
                _write_bytecode(zipped.read(name), file, STAGE / "library" / f"{name}c")
            elif file.startswith(str(STAGE)):
                source, shown = Path(file).read_bytes(), file.removeprefix(str(STAGE))
                _write_bytecode(source, shown, Path(f"{file}c"))
                Path(file).unlink()


def _write_bytecode(source: bytes, name: str, file: Path) -> None:
    is_library = "/game/" not in name  # whose docstrings are much of its size
    code = compile(source, name, "exec", dont_inherit=True, optimize=2 * is_library)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(MAGIC_NUMBER + b"\1" + bytes(11) + marshal.dumps(code))  # never checked


def icon(side: int) -> bytes:
    y, x = (np.indices((side, side)) + 0.5 - side / 2) * _ICON_UNITS / side
    pixels, palette = np.zeros((side, side), np.uint8), list(DARK.panel)
    for bar in (each for each in window_icon().marks if isinstance(each, Segment)):
        distance = np.hypot(x - x.clip(bar.start[0], bar.end[0]), y - bar.start[1])
        cover = ((bar.width / 2 - distance) * side / _ICON_UNITS + 0.5).clip(0, 1)
        pixels[cover > 0] = len(palette) // 3 + cover[cover > 0] * (_SHADES - 1)
        for shade in range(_SHADES):
            palette += mix(DARK.panel, bar.color, shade / (_SHADES - 1))
    return indexed_png(pixels, palette, "Stepwell")


def words(language: str) -> dict[str, str]:
    set_language(language)
    return {name: _(text) for name, text in LOADING_WORDS.items()}


(made := STAGE / "made").mkdir()
for side in 192, 512:
    (made / f"icon-{side}.png").write_bytes(icon(side))
(made / "words.json").write_text(json.dumps({each: words(each) for each in LANGUAGES}))
compile_what_starts()
