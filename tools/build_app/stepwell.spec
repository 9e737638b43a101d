# PyInstaller's recipe. `python -m tools.build_app` runs it from the root of the checkout.
import shutil
import sys
from pathlib import Path

from game import __version__
from tools.build_app.icon import write_icon
from tools.build_app.licences import collect_licences

root, work = Path.cwd(), Path(workpath)
icon = str(write_icon(work))

# Stepwell uses none of these, and most would bring large libraries with them.
unused = ["tkinter", "setuptools", "pkg_resources", "ssl", "readline", "curses", "sqlite3"]
unused += [f"pygame.{name}" for name in ("mixer", "mixer_music", "sndarray", "imageext", "pypm")]
unused += ["pygame._sdl2", "PIL._avif", "PIL._imagingtk"]

# A user's own code may import these.
for_users = "array bisect cmath collections copy dataclasses datetime decimal enum fractions".split()
for_users += "functools heapq itertools json math numbers operator pprint queue random re".split()
for_users += "statistics string textwrap time timeit typing unittest doctest".split()

# They are imported by name.
subjects = [f"game.subjects.{each.parent.name}.subject" for each in root.glob("game/subjects/*/subject.py")]

found = Analysis(
    [str(root / "game" / "cli" / "packaged.py")],
    pathex=[str(root)],
    datas=[(str(root / "assets"), "game/assets")],
    excludes=unused,
    hiddenimports=[*for_users, *subjects],
)
# Every Linux desktop has these, and its graphics driver needs its own versions.
desktops = ("libX", "libxcb.", "libbsd.", "libmd.", "libstdc++.", "libgcc_s.")
# On Windows, these come with pygame-ce even without the modules that use them.
codecs = ("SDL2_image.", "SDL2_mixer.", "libjpeg-62.", "libtiff-5.", "libwebp-7.", "libwebpdemux-2.")
codecs += ("libogg-0.", "libopus-0.", "libopusfile-0.", "libwavpack-1.", "libxmp.", "portmidi.")
found.binaries = [each for each in found.binaries if not each[0].startswith(desktops + codecs)]
program = EXE(
    PYZ(found.pure),
    found.scripts,
    [("hash_seed=0", None, "OPTION")],  # the app ignores PYTHONHASHSEED, and sets need one order
    name="Stepwell",
    icon=None if sys.platform == "linux" else icon,
    console=False,
    exclude_binaries=True,
    upx=False,
)
folder = COLLECT(program, found.binaries, found.datas, name="Stepwell", upx=False)

licences = collect_licences(
    [Path(source) for _name, source, kind in found.binaries if kind == "BINARY"], work / "licences"
)
shutil.copytree(licences, Path(folder.name) / "licences")
if sys.platform == "linux":  # a program has no icon of its own there, but a launcher can use this
    shutil.copy(icon, folder.name)
if sys.platform == "darwin":
    any_file = {"CFBundleTypeRole": "Viewer", "LSHandlerRank": "None", "LSItemContentTypes": ["public.data"]}
    BUNDLE(
        folder,
        Tree(str(licences), prefix="licences"),
        name="Stepwell.app",
        icon=icon,
        version=__version__,
        info_plist={"NSHighResolutionCapable": True, "CFBundleDocumentTypes": [any_file]},
    )
