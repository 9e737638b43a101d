"""The browser's own Netpbm reader and PNG writer agree with Pillow."""

import io

import numpy as np
import pytest
from PIL import Image

from game.platform.desktop import pictures as desktop
from game.platform.web import pictures as web

LEVELS = np.random.RandomState(1).randint(0, 4, (5, 11, 3))


def plain(levels, between=b" "):
    return between.join(b"%d" % each for each in levels.ravel())


NETPBM = [
    b"P1\n# a comment\n11 5\n" + plain(LEVELS[..., 0] % 2, b""),
    b"P1 11 5\n" + plain(LEVELS[..., 0] % 2),
    b"P2 11 5 3\n" + plain(LEVELS[..., 0]),
    b"P3 11 5 255\n" + plain(LEVELS * 60, b"\r\n"),
    b"P4 11 5\n" + np.packbits(LEVELS[..., 0] % 2, axis=1).tobytes(),
    b"P5 11 5 255\n" + (LEVELS[..., 0] * 10).astype(np.uint8).tobytes(),
    b"P5 11 5 65535\n" + (LEVELS[..., 0] * 21845).astype(">u2").tobytes(),
    b"P6 11 5 255\n" + (LEVELS * 80).astype(np.uint8).tobytes(),
]


@pytest.mark.parametrize("data", NETPBM, ids=range(len(NETPBM)))
def test_netpbm(data):
    ((pixels, colours),) = web.open_picture(data, "PPM").strips(255, 16)
    with desktop.open_picture(data, "PPM") as picture:
        ((expected, known),) = picture.strips(255, 16)
    assert pixels.tolist() == expected.tolist() and sorted(colours) == sorted(known)
    with pytest.raises(ValueError):
        list(web.open_picture(data[:-9], "PPM").strips(255, 16))


def test_a_png_with_a_palette():
    pixels, palette = LEVELS[..., 0].astype(np.uint8), list(range(12))
    image = Image.open(io.BytesIO(web.indexed_png(pixels, palette, "Stepwell")))
    assert np.asarray(image).tolist() == pixels.tolist()
    assert (image.getpalette(), image.info["Software"]) == (palette, "Stepwell")
