import io
import struct

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageOps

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


@pytest.mark.parametrize("orientation", range(10))
def test_a_photograph_is_turned_the_right_way_up(orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    data = saved(drawn("# . . / . . .", 8), "JPEG", exif=exif)
    assert seen(data) == seen(saved(ImageOps.exif_transpose(Image.open(io.BytesIO(data)))))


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


def lined(rows, side, line, width=1):
    """Draws grid lines of one colour round every cell."""
    pixels = np.pad(np.array(drawn(rows, side)), (0, width))
    for offset in range(width):
        pixels[offset::side] = pixels[:, offset::side] = line
    return Image.fromarray(pixels)


@pytest.mark.parametrize("file_format", ["PNG", "JPEG"])
@pytest.mark.parametrize("line", [0, 90, 200])
@pytest.mark.parametrize(("side", "width"), [(10, 1), (24, 2), (50, 3)])
def test_grid_lines_are_neither_walls_nor_gaps(file_format, line, side, width):
    assert seen(saved(lined(MAZE, side, line, width), file_format)) == MAZE


@pytest.mark.parametrize("size", [(83, 83), (100, 100), (137, 131)])
@pytest.mark.parametrize("method", [Image.Resampling.NEAREST, Image.Resampling.BICUBIC])
def test_cells_that_were_resized_or_smoothed(size, method):
    picture = drawn(MAZE, 12).resize(size, method).filter(ImageFilter.GaussianBlur(method / 2))
    assert seen(saved(picture)) == MAZE


def test_sharp_rectangles_are_read_by_the_pixel_and_keep_their_door():
    picture = Image.new("L", (100, 100), 255)
    for box in (20, 0, 40, 100), (60, 20, 80, 80):
        ImageDraw.Draw(picture).rectangle(box, 0)
    ImageDraw.Draw(picture).rectangle((20, 50, 40, 51), 255)
    reading = read(saved(picture))
    assert (reading.board.width, reading.warnings) == (100, [])


@pytest.mark.parametrize(("side", "line", "width"), [(20, 200, 2), (32, 200, 1), (25, 160, 5)])
def test_grid_lines_give_the_cells_of_a_board_with_few_walls(side, line, width):
    board = "S . . . . . / . . # . . . / . . # # . . / . . . . . E"
    assert seen(saved(lined(board, side, line, width))) == board


def test_a_maze_of_thin_lines_is_read_by_the_pixel():
    thickness = np.array([1, 9] * 2 + [1])
    pixels = np.array(drawn(MAZE)).repeat(thickness, 0).repeat(thickness, 1)
    assert read(saved(Image.fromarray(pixels))).board.width == 21


def test_the_cell_size_can_be_given():
    assert read(saved(drawn(MAZE, 8)), cell_pixels=4).board.width == 10
    assert read(saved(drawn(MAZE, 8)), cell_pixels=1).board.width == 40


@pytest.mark.parametrize(("wall", "floor"), [(150, 255), (0, 100)])
def test_the_darker_of_two_colours_is_wall(wall, floor):
    assert seen(saved(drawn(MAZE, 3).point(lambda level: floor if level else wall))) == MAZE


@pytest.mark.parametrize("file_format", ["PNG", "JPEG"])
def test_coloured_dots_are_the_ends_unless_a_legend_says_otherwise(file_format):
    picture = drawn(MAZE, 20).convert("RGB")
    for x, y, colour in (1, 3, "#00c000"), (3, 1, "#ff0000"):
        ImageDraw.Draw(picture).ellipse([20 * x + 6, 20 * y + 6, 20 * x + 14, 20 * y + 14], colour)
    data = saved(picture, file_format, quality=95, subsampling=0)
    board, swapped = read(data).board, read(data, legend="#FF0000=start,#00c000=goal").board
    assert (board.start, board.goal) == (swapped.goal, swapped.start) == ((1, 3), (3, 1))


@pytest.mark.parametrize("file_format", ["PPM", "PNG"])
def test_a_robots_unknown_grey_is_a_wall_and_each_pixel_stays_a_cell(file_format):
    levels = np.array([[205, 254, 0], [205, 254, 254]], np.uint8).repeat(2, 0).repeat(2, 1)
    assert seen(saved(Image.fromarray(levels), file_format)) == (
        "# # S . # # / # # . . # # / # # . . . . / # # . . . E"
    )


@pytest.mark.parametrize(
    "content",
    [
        b"P1\n# made by hand\n3 2\n010\n000\n",
        b"P4 3 2\n\x40\x00",
        b"P2\n3 2\n15\n15 0 15\n15 15 15\n",
        b"P5\n3 2\n65535\n" + b"\xff\xff\0\0" + b"\xff\xff" * 4,
    ],
)
def test_pbm_and_pgm(content):
    assert seen(content) == "S # . / . . E"
