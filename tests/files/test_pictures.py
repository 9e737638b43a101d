import io
import struct

import numpy as np
import pytest
from PIL import Image

from tests.files.reading import NAME, read, refusal, seen

MAZE = "# S # # # / # . . . # / # # # . # / # . . . # / # # # E #"


def drawn(rows, block=1, margin=0):
    light = np.array([[cell != "#" for cell in row.split()] for row in rows.split("/")])
    pixels = np.pad(light.repeat(block, 0).repeat(block, 1), margin, constant_values=True)
    return Image.fromarray(pixels).convert("L")


def saved(image, file_format="PNG", **options):
    file = io.BytesIO()
    image.save(file, file_format, **options)
    return file.getvalue()


@pytest.mark.parametrize("file_format", ["PNG", "GIF", "BMP", "JPEG"])
@pytest.mark.parametrize(("block", "margin"), [(1, 0), (1, 2), (10, 0), (7, 3)])
def test_blocks_and_a_margin_change_nothing(file_format, block, margin):
    assert seen(saved(drawn(MAZE, block, margin), file_format)) == MAZE


@pytest.mark.parametrize("mode", ["1", "P", "RGB", "RGBA", "LA"])
def test_every_kind_of_colour(mode):
    assert seen(saved(drawn(MAZE).convert(mode))) == MAZE


def test_sixteen_bit_grey_is_scaled():
    levels = np.where(np.asarray(drawn(MAZE)), 60_000, 9000).astype(np.uint16)
    assert seen(saved(Image.fromarray(levels))) == MAZE


def test_transparent_is_floor_however_dark():
    black = Image.new("RGBA", (5, 5), "black")
    black.putalpha(drawn(MAZE).point(lambda level: 255 - level))
    assert seen(saved(black)) == MAZE
    indexed = drawn(MAZE).point(lambda level: level // 255).convert("P")
    indexed.putpalette([0, 0, 0, 9, 9, 9])
    assert seen(saved(indexed, "GIF", transparency=1)) == MAZE


def test_a_photograph_is_turned_the_right_way_up():
    exif = Image.Exif()
    exif[0x0112] = 3  # upside down
    assert seen(saved(drawn("# . . / . . .", 8), "JPEG", exif=exif)) == "S . . / . E #"


@pytest.mark.parametrize(
    "board", ["S . . . / . # . . / . . # . / . . . E", "S . . / . # . / . . E", "S . / . E"]
)
def test_the_open_ground_round_obstacles_is_no_margin(board):
    assert seen(saved(drawn(board))) == board


def test_the_note_says_what_was_done():
    assert read(saved(drawn(MAZE, 4, 5))).note == (
        f"{NAME}: 5×5 picture, dark is wall, margin cropped, one cell for each 4×4 pixels, "
        "start chosen at 1,0, goal chosen at 3,4"
    )


def test_blocks_may_be_wider_in_all_than_a_board():
    row = " ".join(["S", *"#." * 300, "E"])
    assert seen(saved(drawn(row, block=8))) == row


@pytest.mark.parametrize("side", [5000, 12_000, 60_000])
def test_a_huge_picture_is_refused_by_its_header(side):
    data = bytearray(saved(drawn(MAZE), "BMP"))
    struct.pack_into("<ii", data, 18, side, side)
    assert refusal(bytes(data)).startswith("The picture is too large")


def test_other_refusals():
    assert refusal(saved(drawn(MAZE, 20))[:60]).startswith("The picture is damaged")
    assert refusal(saved(drawn("# # / # #"))).startswith("There is no room")
    assert refusal(saved(drawn("# ." + " ." * 4095))).startswith("A 4097×1 board is too large")
    assert refusal(saved(drawn(MAZE)), walls="0").startswith("--walls is for text")
