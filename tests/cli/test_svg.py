"""The stage as a vector picture."""

import base64
import io
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from fontTools.ttLib import TTFont
from PIL import Image

from game.cli.main import main
from game.ui import fonts, outlines
from game.ui.canvas import Canvas
from game.ui.display_list import Bitmap
from game.ui.geometry import Rect
from game.ui.motion import Motion
from game.ui.svg import svg
from game.ui.theme import BLACK, DARK
from tests.driver import Driver


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def canvas():
    return Canvas((200, 100), 1, DARK, Motion())


def written(canvas):
    return ElementTree.fromstring(svg(canvas.operations, canvas.clip))


def labels(element, x=0.0, y=0.0):
    """Yields each text, with the middle of its baseline."""
    if element.tag.endswith("}text"):
        yield element.text, x + float(element.get("x")), y + float(element.get("y"))
    shift = element.get("transform", "translate(0 0)").removeprefix("translate(").split(")")[0]
    right, down = map(float, shift.split())
    for child in element:
        yield from labels(child, x + right, y + down)


def test_a_call_tree_has_its_labels_where_the_png_of_its_stage_has_them():
    command = ["fibonacci", "3", "--theme", "light", "--export"]
    assert main([*command, "a.SVG"]) == main([*command, "a.png", "--stage"]) == 0
    root, picture = ElementTree.parse("a.SVG").getroot(), Image.open("a.png").convert("L")
    assert (int(root.get("width")), int(root.get("height"))) == picture.size
    left, top, *_size = map(int, root.get("viewBox").split())
    found = list(labels(root, -left, -top))
    for text, x, y in found:  # so nothing of the cards or the toolbar is hidden in the file
        darkest, lightest = picture.crop((x - 5, y - 8, x + 5, y)).getextrema()
        assert 0 < darkest < 160 < lightest, text
    places = {text: (x, y) for text, x, y in found}
    first, caller, second = (places[f"fib({n})"] for n in (2, 3, 1))
    assert first[0] < caller[0] < second[0] and caller[1] < first[1] == second[1]


def test_a_recorded_function_is_exported_too():
    assert main(["trace", "--example", "factorial", "--lang", "zh-Hans", "--export", "a.svg"]) == 0
    assert "已返回" in [text for text, _x, _y in labels(ElementTree.parse("a.svg").getroot())]


def test_any_label_stays_text(canvas):
    canvas.text('<script>&"\0\x1b\ud800\uffff图', (100, 50), fonts.BODY, BLACK)
    assert [text for text, _x, _y in labels(written(canvas))] == ['<script>&"    图']


def test_a_line_is_clipped_faded_and_dashed(canvas):
    with canvas.clipped(Rect(10, 10, 50, 50)), canvas.faded(0.5):
        canvas.stroke([(0, 20), (150, 20)], BLACK, 2, (3, 4))
    clip = (root := written(canvas)).find(".//{*}clipPath")
    assert clip[0].attrib == {"x": "10", "y": "10", "width": "50", "height": "50"}
    line = root.find(f"*[@clip-path='url(#{clip.get('id')})']/*[@opacity='0.5']/*")
    assert (line.get("points"), line.get("stroke-dasharray")) == ("0 20 150 20", "3 4")


def test_a_bitmap_is_inside_the_file(canvas):
    canvas.blit(Bitmap((20, 10), np.array([[1, 0]], np.uint8), [BLACK, (1, 2, 3)]), 0, 0)
    data = written(canvas).find("{*}image").get("href").removeprefix("data:image/png;base64,")
    image = Image.open(io.BytesIO(base64.b64decode(data)))
    assert image.convert("RGB").tobytes() == bytes([1, 2, 3, *BLACK])


def test_every_icon_has_the_outline_that_fonttools_reads():
    font = TTFont(fonts.FONTS / fonts.Face.ICONS)
    side = font["head"].unitsPerEm
    for name, glyph in fonts.icons().items():
        points, lasts, flags = font["glyf"][font.getBestCmap()[ord(glyph)]].getCoordinates(None)
        knots = [(x, side - y, bool(flag & 1)) for (x, y), flag in zip(points, flags, strict=True)]
        contours = outlines.contours(glyph)
        assert [knot for contour in contours for knot in contour] == knots, name
        assert list(np.cumsum([len(contour) for contour in contours]) - 1) == lasts, name


@pytest.mark.parametrize("scene", [[], ["puzzle"], ["hanoi"], ["grid"]])
def test_other_scenes_are_refused(scene, capsys):
    assert main([*scene, "--export", "a.svg"]) == 2
    assert "Only a graph or a call tree" in capsys.readouterr().err
    assert not list(Path().iterdir())


def test_the_window_offers_it_only_where_it_works():
    app = Driver("fibonacci", 3).keys("Ctrl+E").click("For print").click("Export")
    while app.shell.controls.popup:
        app.frame()
    assert ElementTree.parse("fibonacci.svg").getroot().get("width") == str(
        round(app.scene.stage.rect.width)
    )
    chooser = Driver("hanoi").keys("Ctrl+E").shell.controls.popup
    chooser.field.fill("a.svg")
    assert chooser.suffix == ".png"


def test_a_memo_is_exported_with_its_tree(tmp_path):
    words = ["trace", "--example", "common-subsequence", "by_memo('CAT', 'ARTS')"]
    assert main([*words, "--export", str(file := tmp_path / "memo.svg")]) == 0
    assert "memo · 10" in "".join(ElementTree.parse(file).getroot().itertext())
