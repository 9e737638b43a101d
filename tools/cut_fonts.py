"""Cuts the bundled fonts down to the characters and icons that Stepwell uses.

npm install --prefix DIR lucide-static \\
    @expo-google-fonts/{inter,jetbrains-mono,noto-sans-sc,noto-sans-tc}
python -m tools.cut_fonts DIR/node_modules

Run it when a Chinese translation gains a character.
To add an icon, add its Lucide name to assets/fonts/icons.json, with any number, and run this.
"""

import json
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

from game.core.i18n import LANGUAGES

FONTS = Path(__file__).resolve().parent.parent / "assets" / "fonts"

# Latin with its accents, Vietnamese included, then punctuation, superscripts, arrows and signs.
CHARACTERS = [
    *range(0x20, 0x7F),
    *range(0xA0, 0x1B1),
    *range(0x300, 0x324),
    *range(0x1EA0, 0x1EFA),
    *range(0x2010, 0x2027),
    *range(0x2070, 0x2080),
    *range(0x2190, 0x2195),
    *map(ord, "−√∞≈≠≤≥"),
]

TEXT_FONTS = {
    "Inter-Regular.ttf": "inter/400Regular/Inter_400Regular.ttf",
    "Inter-SemiBold.ttf": "inter/600SemiBold/Inter_600SemiBold.ttf",
    "JetBrainsMono-Regular.ttf": "jetbrains-mono/400Regular/JetBrainsMono_400Regular.ttf",
}
CHINESE_FONTS = {"zh-Hans": "SC", "zh-Hant": "TC"}
LICENCES = {
    "NotoSansSC-LICENSE.txt": "@expo-google-fonts/noto-sans-sc/LICENSE_FONT",
    "NotoSansTC-LICENSE.txt": "@expo-google-fonts/noto-sans-tc/LICENSE_FONT",
    "Inter-LICENSE.txt": "@expo-google-fonts/inter/LICENSE_FONT",
    "JetBrainsMono-LICENSE.txt": "@expo-google-fonts/jetbrains-mono/LICENSE_FONT",
    "Lucide-LICENSE.txt": "lucide-static/LICENSE",
}


def cut(source: Path, name: str, characters: Iterable[int]) -> None:
    # New bounding boxes would disagree with Lucide's bearings, and push its icons off centre.
    font = TTFont(source, recalcBBoxes=False, recalcTimestamp=False)
    # Ligatures would turn the code's `==` into one sign, and Lucide's break the subsetter.
    del font["GSUB"]
    # Without their own hints, the fonts measure the same on pygame and pygame-ce.
    cutter = subset.Subsetter(subset.Options(hinting=False, notdef_outline=True, name_IDs=["*"]))
    cutter.populate(unicodes=characters)
    cutter.subset(font)
    font.save(FONTS / name)


def main(packages: Path) -> None:
    for name, source in TEXT_FONTS.items():
        cut(packages / "@expo-google-fonts" / source, name, CHARACTERS)
    for language, script in CHINESE_FONTS.items():
        text = LANGUAGES[language] + (FONTS.parent / f"translations/{language}.po").read_text(
            "utf-8"
        )
        folder = packages / "@expo-google-fonts" / f"noto-sans-{script.lower()}"
        for number, weight in (400, "Regular"), (600, "SemiBold"):
            source_file = folder / f"{number}{weight}" / f"NotoSans{script}_{number}{weight}.ttf"
            characters = set(map(ord, text)) - set(CHARACTERS)
            cut(source_file, f"NotoSans{script}-{weight}.ttf", characters)
    for name, source in LICENCES.items():
        shutil.copyfile(packages / source, FONTS / name)

    lucide = packages / "lucide-static" / "font"
    codepoints = json.loads((lucide / "codepoints.json").read_text())
    index = FONTS / "icons.json"
    icons = {name: codepoints[name] for name in sorted(json.loads(index.read_text()))}
    cut(lucide / "lucide.ttf", "Lucide.ttf", icons.values())
    index.write_text(json.dumps(icons, indent=2) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
